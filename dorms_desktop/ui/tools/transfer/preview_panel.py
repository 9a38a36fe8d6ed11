"""What an import would bring in, with the chosen record in full."""

import html

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTableView, QTextEdit, QWidget

from dorms_desktop.exchange.columns import Field
from dorms_desktop.exchange.exact import Portable, readable_cells
from dorms_desktop.exchange.fields.armor_class import SYSTEM_NAMES
from dorms_desktop.exchange.importing import Outcome, Preview
from dorms_desktop.exchange.source import AcSystem, Kind
from dorms_desktop.rules.figures.power_words import unplayed
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.tables import Tables
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.tools.transfer.outcome_model import OutcomeModel, has_powers, played, verdict
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.item_models import make_plain
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, column, frame, label, row, set_role

_PARAGRAPHS = (Field.SPECIALS, Field.NOTES, Field.GM_NOTES, Field.TEXT)
_MOST_LETTERS = 3_000


class PreviewPanel(QWidget):
    system_chosen = Signal(int, object)  # A row of the source, and its AcSystem or None.

    def __init__(self, tables: Tables) -> None:
        super().__init__()
        self._tables = tables
        self._preview = Preview(Kind.MONSTERS, [], [])
        self._own_systems: dict[int, AcSystem] = {}
        self._current: int | None = None
        self.model = OutcomeModel(tables)
        self.table = make_plain(QTableView(), "Records to import", self.model, 1.6)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.message = label("", "muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(em(2))
        self.only_remarked = QCheckBox("Only the remarks")
        self.name = ElidedLabel()
        self.name.setFont(font(1.1, bold=True))
        self.system = Picker("AC system of this monster")
        self._system_label = label("", "muted")
        self.details = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("The chosen record in full")
        self.details.document().setDocumentMargin(0)
        set_role(self.details, "plain")
        top = row((self.name, 1), self._system_label, self.system)
        self._card = frame(column(top, self.details, spacing=2, margin=8), "card")
        self._card.setFixedHeight(em(9.5))
        title = row(label("Preview", "caption"), STRETCH, self.only_remarked)
        self.setLayout(column(title, (self.table, 1), (self.message, 1), self._card, spacing=4))

        self.only_remarked.toggled.connect(self._fill)
        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.system.activated.connect(self._choose_system)

    def say(self, text: str, role: str = "muted") -> None:
        """In place of the records."""
        self.message.setText(text)
        set_role(self.message, role)
        self._show_records(False)

    def _show_records(self, shown: bool) -> None:
        self.message.setVisible(not shown)
        for widget in (self.table, self._card, self.only_remarked):
            widget.setVisible(shown)

    def show_preview(self, preview: Preview, own_systems: dict[int, AcSystem]) -> None:
        self._preview, self._own_systems = preview, own_systems
        self._show_records(True)
        has_remarks = any(outcome.remarks for outcome in preview.outcomes)
        self.only_remarked.setEnabled(has_remarks)
        self._fill()

    def _fill(self) -> None:
        only = self.only_remarked.isChecked() and self.only_remarked.isEnabled()
        scrolled = self.table.verticalScrollBar().value()
        self.model.show(self._preview, only)
        header = self.table.horizontalHeader()
        for section, width in enumerate(self.model.widths.values()):
            mode = QHeaderView.ResizeMode
            header.setSectionResizeMode(section, mode.Fixed if width else mode.Stretch)
            if width:
                header.resizeSection(section, em(width))
        self.table.verticalScrollBar().setValue(scrolled)
        self.table.setCurrentIndex(self.model.index(self.model.row_of(self._current), 0))

    def _show_current(self) -> None:
        shown = self.table.currentIndex().row()
        if shown < 0:
            return
        outcome, self._current = self.model.outcome(shown), self.model.rows[shown]
        self.name.setText(outcome.name or outcome.place)
        self.details.setHtml(self._described(outcome))
        self._system_label.setText(f"Its AC {outcome.bare_ac} is")
        own = self._own_systems.get(self._current)
        above = f": {SYSTEM_NAMES[outcome.system]}" if outcome.system and not own else ""
        shared = "Choose…" if outcome.undecided else f"As above{above}"
        self.system.set_choices([(shared, None), *((name, s) for s, name in SYSTEM_NAMES.items())])
        self.system.set_value(own)
        for widget in (self._system_label, self.system):
            widget.setVisible(outcome.bare_ac is not None)

    def _choose_system(self) -> None:
        self.system_chosen.emit(self._current, self.system.value())

    def _described(self, outcome: Outcome) -> str:
        lines = [_colored(str(remark), verdict(outcome)[2]) for remark in outcome.remarks[:20]]
        if record := outcome.record or outcome.undecided:
            cells = readable_cells(record, self._tables)
            if outcome.undecided:
                del cells[Field.AC]
            del cells[Field.NAME]
            parts = {
                field: f"{_colored(field, colors().muted)}&nbsp;{_escaped(str(cell))}"
                for field, cell in cells.items()
                if cell != ""
            }
            paragraphs = [parts.pop(field) for field in _PARAGRAPHS if field in parts]
            lines += [" &nbsp; ".join(parts.values()), *_powers(record), *paragraphs]
        return "".join(f"<p style='margin:0 0 3px'>{line}</p>" for line in lines)


def _powers(record: Portable) -> list[str]:
    if isinstance(record, Character) or not has_powers(record):
        return []
    lines = [f"{_colored('Plays', colors().good)}&nbsp;{_escaped(x)}" for x in played(record)[:20]]
    if left := unplayed(record):
        lines.append(f"{_colored('Left to you', colors().accent_text)}&nbsp;{_escaped(left)}")
    return lines


def _escaped(text: str) -> str:
    shown = text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…"
    return html.escape(shown).replace("\n", " · ")


def _colored(text: str, color: str) -> str:
    return f"<span style='color:{color}'>{_escaped(text)}</span>"
