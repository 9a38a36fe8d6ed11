"""What importing a file and pasting text share: the GM's choices, the preview and the import."""

from concurrent.futures import wait

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from dorms_desktop.campaign.transfer import BACKUP_REASON, import_command, own_names
from dorms_desktop.exchange.columns import Field, Matching, guess_kind, match_columns
from dorms_desktop.exchange.fields.armor_class import SYSTEM_NAMES
from dorms_desktop.exchange.importing import Choices, Preview, preview, some_of
from dorms_desktop.exchange.limits import in_bulk
from dorms_desktop.exchange.source import AcSystem, Form, Kind, Source
from dorms_desktop.rules.edits.library import Shelve
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.record_pages import SPELL
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.tools.transfer.outcome_model import has_powers
from dorms_desktop.ui.tools.transfer.preview_panel import PreviewPanel
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import Picker, button, column, field, frame, label, row, tooltip
from dorms_desktop.ui.widgets.worker import Worker

BY_DIALECT = "dialect"
_NAMED_SYSTEMS = [(name, system) for system, name in SYSTEM_NAMES.items()]
_UNCHOSEN = ("Choose…", None)
_BLOCK_SYSTEMS = [_UNCHOSEN, ("As each block's style suggests", BY_DIALECT), *_NAMED_SYSTEMS]
_TABLE_SYSTEMS = [(SYSTEM_NAMES[AcSystem.ASCENDING], None), *_NAMED_SYSTEMS[1:]]
_MOST_NOTICES = 3
_MOST_GROUPS = 50
_GLANCE_SECONDS = 0.05


class _Stopped(Exception):
    """Rolls back an import that is being saved."""


class ReviewDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget | None, title: str) -> None:
        super().__init__(parent, title)
        self.session = session
        self.source: Source | None = None
        self._saving = self._stopping = False
        self._opened: Source | None = None
        self.matching: Matching = {}
        self.preview: Preview | None = None
        self._own_systems: dict[int, AcSystem] = {}
        self._names: dict[Kind, set[str]] = {}

        self.title = ElidedLabel(title)
        self.title.setFont(label("", "title").font())
        self.kind = Picker("Import as", [(kind.title(), kind) for kind in Kind])
        self.system = Picker("AC system", _TABLE_SYSTEMS)
        self._kind_box = frame(row(label("These are", "muted"), self.kind))
        self._system_box = frame(row(label("A bare AC is", "muted"), self.system))
        self.panel = PreviewPanel(session.state.tables)
        self.notices = label(wrap=True)
        self.by_dialect = button("Go by each block's style", self._go_by_dialect)
        self._notice_box = frame(row((self.notices, 1), self.by_dialect, margin=8), "question")
        self.worker = Worker(self.fail)
        self.summary = ElidedLabel(role="muted")
        self.as_encounter = QCheckBox("Also save as an encounter:")
        self.encounter_name = field("Name of the encounter")
        self.encounter_name.setFixedWidth(em(12))
        self._encounter_box = frame(row(self.as_encounter, self.encounter_name))
        self.cancel = button("Cancel", self.reject)
        self.go = default_button("Import", self.take_in)

        self.kind.activated.connect(self.match_afresh)
        self.system.activated.connect(self.refresh)
        self.panel.system_chosen.connect(self._set_own_system)
        self.encounter_name.textEdited.connect(lambda: self.as_encounter.setChecked(True))
        self.finished.connect(self.worker.cancel)
        session.commit_drafts()

    def lay_out(self, left: QLayout, *beside_title: QWidget) -> None:
        top = row((self.title, 1), *beside_title, self._kind_box, self._system_box, spacing=16)
        self.left = frame(left)
        middle = row((self.left, 34), (column(self._notice_box, (self.panel, 1)), 66), spacing=16)
        buttons = row(self.cancel, self.go)
        bottom = row(self.worker, (self.summary, 1), self._encounter_box, buttons, spacing=16)
        self.setLayout(column(top, (middle, 1), bottom, spacing=10, margin=14))
        self.take_room(74, 39)

    def wait(self, text: str, role: str = "muted") -> None:
        """Shows a message, and nothing that could be imported."""
        self.source = self.preview = None
        self.panel.say(text, role)
        self.summary.setText("")
        self.go.setText("Import")
        self.go.setEnabled(False)
        for box in (self._kind_box, self._system_box, self._notice_box, self._encounter_box):
            box.hide()

    def fail(self, cause: str) -> None:
        self.wait(cause, "error")

    def show_source(self, source: Source) -> None:
        """A monster's own AC system outlasts an edit of the text, by the monster's name."""
        earlier = self.source.rows if self.source else []
        chosen = self._own_systems.items() if earlier else ()
        named = {earlier[index].cells.get(Field.NAME): system for index, system in chosen}
        self._own_systems = {
            index: named[name]
            for index, each in enumerate(source.rows if named else ())
            if (name := each.cells.get(Field.NAME)) in named
        }
        is_blocks = source.form is Form.STAT_BLOCKS
        self.source = source
        self.kind.set_value(guess_kind(source) or Kind.MONSTERS)
        is_text = is_blocks or source.form in (Form.SHEETS, Form.SPELLS)
        self._opened = source
        self._kind_box.setVisible(not is_text or source.otherwise is not None)
        self.system.set_choices(_BLOCK_SYSTEMS if is_text else _TABLE_SYSTEMS)
        self.match_afresh()

    def match_afresh(self) -> None:
        if self.source and self._opened:
            self.source = self._opened.read_as(self.kind.value())
            self.matching = match_columns(self.source.headings, self.kind.value())
            self.refresh()

    def _go_by_dialect(self) -> None:
        self.system.set_value(BY_DIALECT)
        self.refresh()

    def _set_own_system(self, index: int, system: str | None) -> None:
        self._own_systems.pop(index, None)
        if system is not None:
            self._own_systems[index] = AcSystem(system)
        self.refresh()

    def refresh(self) -> None:
        source, system, tables = self.source, self.system.value(), self.session.state.tables
        if source is None:
            return
        by_row = dict(self._own_systems)
        if system == BY_DIALECT:
            suggested = {i: each.dialect for i, each in enumerate(source.rows) if each.dialect}
            system, by_row = None, suggested | by_row
        choices = Choices(self.kind.value(), self.matching, system, by_row)
        self.go.setEnabled(False)
        self.summary.setText(f"Reading {counted(len(source.rows), 'record')}…")
        self.worker.start(lambda progress: preview(source, choices, tables, progress), self._show)

    def _show(self, result: Preview) -> None:
        self.preview, outcomes = result, result.outcomes
        good, undecided = len(result.records), len(result.undecided)
        if not outcomes:
            self.panel.say(f"There are no {result.kind} here.")
        elif not result.has_names:
            self.panel.say("On the left, choose Name for the column that holds the names.")
        else:
            self.panel.show_preview(result, self._own_systems)
        doubtful = sum(bool(each.record and each.remarks) for each in outcomes)
        counts = {
            "ready": good - doubtful,
            "to check": doubtful,
            "waiting for an AC system": undecided,
            "left out": len(outcomes) - good - undecided,
        }
        tally = (f"{n:,} {what}" for what, n in counts.items() if n and result.has_names)
        gifted = sum(map(has_powers, result.records))
        self.summary.setText(" · ".join((*tally, *[f"{gifted:,} with powers"] * bool(gifted))))
        coming = good + undecided
        self.go.setText(f"Import {result.kind.counted(coming)}" if coming else "Import")
        self.go.setEnabled(good > 0 and not undecided)
        self._system_box.setVisible(any(each.bare_ac is not None for each in outcomes))
        if undecided and self.system.findText(_UNCHOSEN[0]) < 0:
            self.system.set_choices([_UNCHOSEN, *_NAMED_SYSTEMS])
        self._show_notices(result)
        has_counts = any(each.count for each in outcomes) and len(outcomes) <= _MOST_GROUPS
        self._encounter_box.setVisible(has_counts)
        self.encounter_name.setPlaceholderText(outcomes[0].name[:60] if has_counts else "")

    def _show_notices(self, result: Preview) -> None:
        notices = list(result.notices)
        if result.kind not in self._names:
            self._names[result.kind] = set(own_names(self.session.campaign, result.kind))
        known = self._names[result.kind]
        if twins := [each.name for each in result.records if each.name in known]:
            notices.append(f"The campaign already has {some_of(twins, 3)}: nothing is replaced.")
        if undecided := result.undecided:
            names = some_of([each.name for each in undecided], 3)
            notices.insert(
                0, f"Which system is the AC of {names} in? Choose for all above, or for each below."
            )
        more = [f"And {len(notices) - _MOST_NOTICES} more: point here to read them."]
        shown = notices[:_MOST_NOTICES] + more if len(notices) > _MOST_NOTICES + 1 else notices
        self.notices.setText("\n".join(shown))
        self.notices.setToolTip(tooltip("\n".join(notices)))
        has_styles = self.source is not None and self.source.form is Form.STAT_BLOCKS
        self.by_dialect.setVisible(has_styles and bool(undecided) and self.system.value() is None)
        self._notice_box.setVisible(bool(notices))

    def take_in(self) -> None:
        result, session = self.preview, self.session
        if result is None or self._saving:
            return
        name = self.encounter_name.text().strip() or self.encounter_name.placeholderText()
        wanted = self.as_encounter.isChecked() and not self._encounter_box.isHidden()
        backup = session.campaign.back_up(BACKUP_REASON)
        if result.kind is Kind.MONSTERS:
            # A list that is already open is handed the new ones. One opened later reads them all.
            session.show_page.emit(Page.BESTIARY.value, "")
        try:
            self._set_saving(True)
            # The write would wait for the backup too, but with the window frozen.
            while wait([backup], _GLANCE_SECONDS).not_done:
                self._watch(0)
            encounter = name if wanted else ""
            command = import_command(session.campaign, result.kind, result.outcomes, encounter)
            with in_bulk():
                done = session.run(command, progress=self._watch)
        except _Stopped:
            self.summary.setText("Cancelled: nothing was imported.")
            return
        finally:
            self._set_saving(False)
        if not done:
            self.summary.setText("Nothing was imported: the main window says why.")
            return
        if isinstance(command, Shelve):
            lead = SPELL if result.kind is Kind.SPELLS else ""
            session.show_page.emit(Page.BESTIARY.value, lead + command.records[0].id)
        else:
            session.show_page.emit(Page.CHARACTERS.value, command.characters[0].id)
        told = f"Imported {result.kind.counted(len(result.records))}"
        told += f", and saved the encounter “{name[:60]}”." if wanted else "."
        failure = backup.exception()
        session.notice.emit(f"{told} No backup was made first: {failure}" if failure else told)
        self._names.clear()
        self.imported()

    def _set_saving(self, is_saving: bool) -> None:
        """Meanwhile only Cancel answers."""
        self._saving, self._stopping = is_saving, False
        for child in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if child not in (self.cancel, self.worker, self.summary):
                child.setEnabled(not is_saving)
        if is_saving:
            self.summary.setText("Saving…")
        else:
            self.worker.hide()

    def _watch(self, share: float) -> None:
        self.worker.show_share(share)
        if self._stopping:
            raise _Stopped

    def reject(self) -> None:
        if self._saving:
            self._stopping = True
        else:
            super().reject()

    def imported(self) -> None:
        self.accept()
