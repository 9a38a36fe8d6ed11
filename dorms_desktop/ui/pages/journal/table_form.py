"""The form for one random table: its dice, its rows and what is wrong with them."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QMenu, QSizePolicy, QWidget

from dorms_desktop.campaign.random_tables import all_tables
from dorms_desktop.errors import DormsError
from dorms_desktop.exchange.random_tables.reading import read_text
from dorms_desktop.rules.model.random_table import RandomTable, TableRow
from dorms_desktop.rules.random_tables.linking import Linker
from dorms_desktop.rules.random_tables.spans import spread, totals
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import LineField, NotesField, Problems
from dorms_desktop.ui.forms.menus import drop_down
from dorms_desktop.ui.pages.journal.rows import CHANCE, FINDS, SPAN, TEXT, RowsGrid, next_row
from dorms_desktop.ui.widgets.grid.view import GridView
from dorms_desktop.ui.widgets.keys import add_delete_key
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    action,
    button,
    column,
    label,
    literal,
    row,
    set_role,
)

_MOST_FAULTS = 3


def _read_dice(text: str) -> str:
    if text.strip():
        totals(text)
    return text.strip()


class _RowsView(GridView):
    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next row, so a table is typed straight down."""
        super().closeEditor(editor, hint)
        entered = hint is QAbstractItemDelegate.EndEditHint.SubmitModelCache
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if entered and self.state() is self.State.NoState and below.isValid():
            self.setCurrentIndex(below)


class TableForm(QWidget):
    def __init__(self, draft: RecordDraft) -> None:
        super().__init__()
        self._draft = draft
        self.dice = LineField(
            draft, ("dice",), "Dice", _read_dice, 9, "Such as d6, 2d6, d66 or d100"
        )
        self.dice.setPlaceholderText("None: all rows alike")
        self.spread = button(
            "Spread evenly", self._spread, tip="Deal the totals out among the rows"
        )
        self.nest = button("Nest a table", tip="Make the current row roll on another table")
        drop_down(self.nest, self._offer_tables).setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.grid = RowsGrid(draft)
        self.view = _RowsView(draft.session, self.grid, "Rows")
        self._equip_view()
        up = button("", partial(self._move, -1), icon_name="chevron-up", tip="Move up (Alt+Up)")
        down = button(
            "", partial(self._move, 1), icon_name="chevron-down", tip="Move down (Alt+Down)"
        )
        self.remove = button("", self._remove, icon_name="x", tip="Remove the row (Del)")
        tools = (self.spread, STRETCH, self.nest, up, down, self.remove)
        self.faults, problems = label(role="error", wrap=True), Problems(self)
        self.notes = NotesField(draft, ("notes",), "Notes", "Notes")
        self.notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.notes.setFixedHeight(em(3.2))
        top = row(label("Dice"), self.dice, *tools, spacing=6)
        self.setLayout(column(top, problems, (self.view, 1), self.faults, self.notes))
        problems.watch_fields()
        self.dice.returnPressed.connect(self.start_typing)

    def _equip_view(self) -> None:
        view, header = self.view, self.view.horizontalHeader()
        view.verticalHeader().setDefaultSectionSize(em(1.6))
        header.setStretchLastSection(False)
        header.setSectionResizeMode(TEXT, QHeaderView.ResizeMode.Stretch)
        for number, width in ((SPAN, 4.6), (FINDS, 13), (CHANCE, 4.2)):
            header.resizeSection(number, em(width))
        for text, run, key in (
            ("Insert a row", self._insert, "Ins"),
            ("Move up", partial(self._move, -1), "Alt+Up"),
            ("Move down", partial(self._move, 1), "Alt+Down"),
            ("Paste rows", self._paste, QKeySequence(QKeySequence.StandardKey.Paste).toString()),
        ):
            view.addAction(entry := action(view, text, run, key))
            entry.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        add_delete_key(view, "Remove the row", self._remove)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def show_table(self, table: RandomTable, linker: Linker) -> None:
        faults = linker.faults(table) if table.rows else []
        self.grid.show_table(table, linker.rows(table), faults)
        lines = [fault.sentence(table)[:300] for fault in faults[:_MOST_FAULTS]]
        more = [f"And {len(faults) - _MOST_FAULTS:,} more."] * (len(faults) > _MOST_FAULTS)
        self.faults.setText("\n".join(lines + more))
        set_role(self.faults, "accent" if all(fault.doubt for fault in faults) else "error")
        self.faults.setVisible(bool(faults))
        self.spread.setEnabled(bool(table.dice and table.rows))
        if not self.view.currentIndex().isValid():
            self._go_to(0)

    def start_typing(self) -> None:
        self._go_to(len(self._rows()))
        self.view.setFocus()

    def _go_to(self, at: int) -> None:
        self.view.setCurrentIndex(self.grid.index(at, TEXT))

    def _rows(self) -> list[TableRow]:
        self._draft.session.commit_drafts()
        return list(self._draft.record.rows)

    def _store(self, rows: list[TableRow], current: int) -> None:
        if self._draft.set(("rows",), tuple(rows), "rows"):
            self._go_to(current)
            self.view.setFocus()

    def _spread(self) -> None:
        self._store(list(spread(self._rows(), self._draft.record.dice)), 0)

    def _insert(self) -> None:
        rows, at = self._rows(), max(0, self.view.currentIndex().row())
        self._store([*rows[:at], TableRow(""), *rows[at:]], at)

    def _remove(self) -> None:
        rows, at = self._rows(), self.view.currentIndex().row()
        if 0 <= at < len(rows):
            self._store([*rows[:at], *rows[at + 1 :]], at)

    def _move(self, step: int) -> None:
        """The text moves, and the ranges stay in order."""
        rows, at = self._rows(), self.view.currentIndex().row()
        if min(at, at + step) >= 0 and max(at, at + step) < len(rows):
            this, other = rows[at], rows[at + step]
            rows[at], rows[at + step] = (
                replace(this, text=other.text),
                replace(other, text=this.text),
            )
            self._store(rows, at + step)

    def _paste(self) -> None:
        """Rows go at the end. An empty table takes the dice of what is pasted too."""
        rows = self._rows()
        try:
            pasted = read_text(QGuiApplication.clipboard().text(), "Pasted").tables
        except DormsError as error:
            self._draft.session.refused.emit(str(error))
            return
        table: RandomTable = self._draft.record
        if not rows and pasted[0].dice:
            table = replace(table, dice=pasted[0].dice)
        for each in (each for one in pasted for each in one.rows):
            added = each if each.span else next_row(table, each.text)
            table = replace(table, rows=(*table.rows, added))
        self._draft.set((), table, "rows")

    def _offer_tables(self, menu: QMenu) -> None:
        for table in all_tables(self._draft.session.campaign):
            if table.id != self._draft.id:
                menu.addAction(action(menu, literal(table.name), partial(self._nest, table.name)))

    def _nest(self, name: str) -> None:
        rows, at = self._rows(), max(0, self.view.currentIndex().row())
        text = rows[at].text if at < len(rows) else ""
        self.grid.edit(at, TEXT, f"{text} [[{name.replace('[', '(').replace(']', ')')}]]")
        self._go_to(at)
