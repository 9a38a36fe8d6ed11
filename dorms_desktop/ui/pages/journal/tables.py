"""The random tables: a list, the form for the current one, and the button that rolls it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from dorms_desktop.campaign.random_tables import (
    all_tables,
    linker,
    save_command,
    shipped_table,
    shipped_tables,
)
from dorms_desktop.dice.expression import DiceError
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.random_table import RandomTable
from dorms_desktop.rules.model.tables import Tables
from dorms_desktop.rules.random_tables.linking import Linker
from dorms_desktop.rules.random_tables.names import name_key
from dorms_desktop.rules.random_tables.spans import spread
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import Problems, name_field, read_name
from dorms_desktop.ui.pages.journal.result import ResultCard
from dorms_desktop.ui.pages.journal.table_form import TableForm
from dorms_desktop.ui.panels.shelf import Shelf
from dorms_desktop.ui.panels.shelf_tab import ShelfTab
from dorms_desktop.ui.panels.table_rolls import roll_table
from dorms_desktop.ui.tools.transfer.tables_dialog import TablesDialog
from dorms_desktop.ui.widgets.empty import form_or_empty
from dorms_desktop.ui.widgets.parts import action, button, column, frame, row
from dorms_desktop.ui.widgets.splitter import Splitter
from dorms_desktop.ui.widgets.two_lines import Summary


class _TableDraft(RecordDraft):
    def settled(self, before: RandomTable, after: RandomTable) -> RandomTable:
        """A plain list that is given dice has their totals dealt out."""
        if after.dice and not before.dice and not any(each.span for each in after.rows):
            with suppress(DiceError):
                return replace(after, rows=spread(after.rows, after.dice))
        return after


def _summary(table: RandomTable) -> Summary:
    shipped = shipped_table(table.id)
    origin = "" if shipped is None else "shipped" if shipped == table else "edited"
    detail = filter(None, (table.dice, counted(len(table.rows), "row"), origin))
    return Summary(table.id, table.name, " · ".join(detail))


class TablesTab(ShelfTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session, all_tables(session.campaign))
        self._linker: Linker | None = None
        self._shown: RandomTable | None = None
        # Before the draft, which reads the tables that this keeps up to date.
        session.changed.connect(self._follow)
        self.draft = _TableDraft(session, lambda key: self._records.get(key), self._save, self)
        paste = button("Paste…", self.paste, tip="From a PDF, a web page or a spreadsheet")
        files = button("Import…", self.choose_files, tip="From text, Markdown, CSV or XLSX files")
        self.shelf = Shelf("table", self.new_table, self._delete, paste, files)
        self.shelf.list.activated.connect(self._roll)
        self.shelf.search.returnPressed.connect(self.shelf.list.setFocus)
        first = button("New table", self.new_table, "primary")
        self._detail = form_or_empty(self._panel(), "No table has those words.", first)
        self.setLayout(row(Splitter("journal", (self.shelf, em(17), 0), (self._detail, em(60), 1))))
        self.setFocusProxy(self.shelf)
        self.shelf.list.current_changed.connect(self._open_current)
        self.draft.opened.connect(self.result.hide)
        self.draft.shown.connect(self._show)
        session.changed.connect(self._list_again)
        self._list()

    def _panel(self) -> QWidget:
        self.name = name_field(self.draft, self._read_name)
        self.roll = button("Roll", self._roll, "primary", tip="Roll in the Box (Ctrl+R)")
        self.roll.setMinimumWidth(em(5))
        self.duplicate = button("Duplicate", self._duplicate, icon_name="copy")
        self.delete = button("Delete", self._delete, icon_name="trash-2")
        top = frame(row((self.name, 1), self.roll, self.duplicate, self.delete, spacing=6))
        problems = Problems(top)
        problems.watch_fields()
        self.form, self.result = TableForm(self.draft), ResultCard(self._session)
        self.name.returnPressed.connect(self.form.start_typing)
        panel = frame(column(top, problems, self.result, (self.form, 1), margin=12), "panel")
        panel.addAction(action(self, "Roll", self._roll, "Ctrl+R"))
        return panel

    def _read_name(self, text: str) -> str:
        """Rows call a table by its name. A shipped table's may be taken over."""
        others = (x for x in self._records.values() if x.id != self.draft.id)
        if any(name_key(x.name) == name_key(text) and not shipped_table(x.id) for x in others):
            raise DormsError("Another table has that name.")
        return read_name(text)

    def _save(self, before: Any, after: RandomTable, what: str) -> Command:
        table = self.draft.settled(before, after)
        return save_command(self._session.campaign, table, f"{what} of {table.name[:60]}")

    def _follow(self, change: Change) -> None:
        if change.touches(RandomTable):
            self._records = {table.id: table for table in all_tables(self._session.campaign)}
        if change.touches(RandomTable, Monster, Tables):
            self._linker = self._shown = None

    def _list_again(self, change: Change) -> None:
        if change.touches(RandomTable):
            self._list()

    def _list(self) -> None:
        """An edit of a shipped table leaves it where it is."""
        own = [table for table in self._records.values() if not shipped_table(table.id)]
        tables = [*own, *(self._records[table.id] for table in shipped_tables())]
        self.shelf.set_rows([(_summary(x), " ".join(r.text for r in x.rows)) for x in tables])

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show()

    def _show(self) -> None:
        table = self.draft.record
        self._detail.setCurrentIndex(0 if table else 1)
        if table and table != self._shown and self.isVisible():
            self._shown = table
            self._linker = self._linker or linker(self._session.campaign)
            self.form.show_table(table, self._linker)
            shipped = shipped_table(table.id)
            self.delete.setText("Restore" if shipped and shipped != table else "Delete")
            self.delete.setEnabled(shipped != table)

    def _roll(self) -> None:
        self._session.commit_drafts()
        if self.draft.record:
            roll_table(self._session, self.draft.record)

    def new_table(self) -> None:
        self._add(RandomTable(id="", name="New table"))

    def _delete(self) -> None:
        table = self.draft.record
        if table and table != (shipped := shipped_table(table.id)):
            self._unshelve("restore" if shipped else "delete")

    def paste(self) -> TablesDialog:
        return self.import_files([])

    def choose_files(self) -> None:
        from dorms_desktop.ui.tools.transfer.choosers import choose_sources

        if paths := choose_sources(self):
            self.import_files(paths)

    def import_files(self, paths: list[Path]) -> TablesDialog:
        dialog = TablesDialog(self._session, self, paths)
        dialog.accepted.connect(lambda: self.shelf.show_record(dialog.results[0].table.id))
        dialog.open()
        return dialog
