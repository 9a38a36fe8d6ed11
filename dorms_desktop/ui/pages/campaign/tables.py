"""The tables that the GM can edit, each with the buttons that suit it."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QWidget

from dorms_desktop.campaign.starting import starting_tables
from dorms_desktop.rules.edits.table_edits import AddRow, DeleteRow, ResetTables
from dorms_desktop.rules.edits.table_fields import NAMED_TABLES, Table
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.pages.campaign.table_models import FiguresModel, RowsModel, deleted_characters
from dorms_desktop.ui.panels.following import Following
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.grid.view import GridView
from dorms_desktop.ui.widgets.keys import add_delete_key
from dorms_desktop.ui.widgets.parts import button, column, label, row

_HINT = "Double-click a cell, or type over it."


def _reset(session: Session, table: Table | None) -> None:
    session.run(ResetTables(starting_tables(), table, deleted_characters(session)))


class TableEditor(Following):
    def __init__(self, session: Session, table: Table) -> None:
        super().__init__(session, "panel")
        self.table = table
        self.model = FiguresModel(session) if table is Table.DEFAULTS else RowsModel(session, table)
        self.view = GridView(session, self.model, table.label)
        self.add = button("Add", self._add, icon_name="plus")
        self.duplicate = button(
            "Duplicate", self._duplicate, icon_name="copy", tip="Add a copy of this row"
        )
        self.delete = button("Delete", self._delete, icon_name="trash-2")
        self.reset = button(
            "Reset", lambda: _reset(session, table), tip="Back to the starting table"
        )
        buttons = (self.add, self.duplicate, self.delete, self.reset)
        top = row(label(table.label, "caption"), (ElidedLabel(_HINT, "muted"), 1), *buttons)
        self.setLayout(column(top, (self.view, 1), spacing=4, margin=10))
        grows = table in (*NAMED_TABLES, Table.MODIFIERS, Table.SLOTS)
        self.add.setVisible(grows)
        self.delete.setVisible(grows)
        self.duplicate.setVisible(table in NAMED_TABLES)
        if grows:
            add_delete_key(self.view, "Delete row", self._delete)
        self.view.selectionModel().currentChanged.connect(self._enable)

    def refresh(self) -> None:
        self.model.refresh()
        self.view.fit_columns()
        self._enable()

    def _enable(self) -> None:
        for widget in (self.duplicate, self.delete):
            widget.setEnabled(self.view.currentIndex().isValid())
        now, starting = map(self.table.rows, (self.session.state.tables, starting_tables()))
        self.reset.setEnabled(now != starting)

    def _duplicate(self) -> None:
        self._add(self.view.currentIndex().row())

    def _add(self, like: int | None = None) -> None:
        self.session.commit_drafts()
        before = self.table.rows(self.session.state.tables)
        if self.session.run(AddRow(self.table, like)):
            after = self.table.rows(self.session.state.tables)
            added = (n for n, each in enumerate(after) if each not in before)
            new = self.model.index(next(added, len(before)), 0)
            self.view.setFocus()
            self.view.setCurrentIndex(new)
            self.view.edit(new)

    def _delete(self) -> None:
        self.session.commit_drafts()
        if (current := self.view.currentIndex()).isValid():
            self.session.run(DeleteRow(self.table, current.row()))


class _TableList(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "panel")
        self.names = QListWidget()
        self.names.setAccessibleName("Tables")
        for table in Table:
            QListWidgetItem(table.label, self.names).setSizeHint(QSize(0, em(1.8)))
        self.reset_all = button("Reset all", lambda: _reset(session, None))
        note = label(
            "These belong to this campaign. Sheets follow them at once.", "muted", wrap=True
        )
        self.setLayout(column((self.names, 1), note, self.reset_all, margin=10))
        self.setFixedWidth(em(11.5))

    def refresh(self) -> None:
        tables, starting = self.session.state.tables, starting_tables()
        for number, table in enumerate(Table):
            edited = table.rows(tables) != table.rows(starting)
            self.names.item(number).setText(f"{table.label} · edited" if edited else table.label)
        self.reset_all.setEnabled(tables != starting)


class TablesSection(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.editors: dict[Table, TableEditor] = {}
        self._stack = QStackedWidget()
        self.list = _TableList(session)
        self.setLayout(row(self.list, (self._stack, 1)))
        self.list.names.currentRowChanged.connect(self._chosen)
        self.list.names.setCurrentRow(0)

    def _chosen(self, number: int) -> None:
        self._session.commit_drafts()
        table = list(Table)[number]
        if table not in self.editors:
            self.editors[table] = TableEditor(self._session, table)
            self._stack.addWidget(self.editors[table])
        self._stack.setCurrentWidget(self.editors[table])
