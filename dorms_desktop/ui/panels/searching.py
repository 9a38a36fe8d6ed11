"""A search box, and a table of records that has one."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView, QWidget

from dorms_desktop.ui.widgets.item_models import RecordTable, make_plain
from dorms_desktop.ui.widgets.keys import LIST_KEYS, CampaignUndo
from dorms_desktop.ui.widgets.parts import action, field


def search_field(name: str, placeholder: str = "") -> QLineEdit:
    search = field(name, placeholder or name)
    search.setClearButtonEnabled(True)
    CampaignUndo(search)  # The keyboard stays here through a click on Delete.
    return search


def add_search_key(screen: QWidget, search: QLineEdit) -> None:
    """Ctrl+F goes to `search` for as long as `screen` is on show."""

    def start() -> None:
        search.setFocus()
        search.selectAll()

    screen.addAction(action(screen, "Search", start, QKeySequence.StandardKey.Find))


class SearchTable(QTableView):
    """Its owner lays out `search`, where the arrow keys move through the table."""

    def __init__(self, noun: str, model: RecordTable) -> None:
        super().__init__()
        self._records = model
        self.search = search_field(f"Search {noun}s")
        self.search.installEventFilter(self)
        model.setParent(self)
        make_plain(self, f"{noun.title()}s", model, 1.65)

    def current_id(self) -> str:
        index = self.currentIndex()
        return self._records.record_at(index.row()).id if index.isValid() else ""

    def selected(self) -> list[Any]:
        """The selected rows or, with none, the current one."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        rows = rows or {self.currentIndex().row()} - {-1}
        return [self._records.record_at(row) for row in sorted(rows)]

    def select(self, record_id: str) -> bool:
        """Whether it is in the table as filtered."""
        row = self._records.row_of(record_id)
        if row is not None:
            self._select_row(row)
        return row is not None

    def _select_row(self, row: int) -> None:
        # `selectRow` would extend the selection while Ctrl or Shift is held for a shortcut.
        selection = self.selectionModel()
        flags = selection.SelectionFlag.ClearAndSelect | selection.SelectionFlag.Rows
        selection.setCurrentIndex(self._records.index(row, 0), flags)
        self._scroll_to_current()

    def _scroll_to_current(self) -> None:
        self.scrollTo(self.currentIndex())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() is QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and watched is self.search:
            if event.key() in LIST_KEYS:
                return QApplication.sendEvent(self, event)
            if event.key() == Qt.Key.Key_Escape and self.search.text():
                self.search.clear()
                return True
        return super().eventFilter(watched, event)
