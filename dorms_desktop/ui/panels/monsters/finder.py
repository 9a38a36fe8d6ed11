"""A search box over the table of monsters, from which rows are chosen or dragged."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from dorms_desktop.dice.labels import split_count
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.panels.monsters.model import Column, MonsterModel
from dorms_desktop.ui.panels.searching import SearchTable

_WIDTHS = {Column.HIT_DICE: 3.1, Column.ARMOR_CLASS: 2.8, Column.XP: 3.2, Column.SOURCE: 4.6}
_LEAST_NAME_WIDTH = 8


class MonsterFinder(SearchTable):
    current_changed = Signal()
    chosen = Signal()  # By Enter or a double click.
    counted = Signal(str)  # The 6 of a search for "6 goblins" has changed, or gone.

    def __init__(self, session: Session, columns: Sequence[Column]) -> None:
        self.monsters = MonsterModel(session)
        super().__init__("monster", self.monsters)
        self.monsters.marks_namesakes = Column.SOURCE not in columns
        self._columns = columns
        self.count = ""
        self._kept_id = ""
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.chosen)
        self.activated.connect(self.chosen)
        self.setDragDropMode(QTableView.DragDropMode.DragOnly)
        self._set_up_header(columns)
        self.selectionModel().currentRowChanged.connect(self.current_changed)
        self.monsters.modelAboutToBeReset.connect(self._keep_current)
        self.monsters.modelReset.connect(self._restore_current)
        self.monsters.rowsMoved.connect(self._scroll_to_current)
        self.monsters.rowsInserted.connect(self._select_something)
        self.monsters.rowsRemoved.connect(self._select_something)
        self._select_something()

    def _set_up_header(self, columns: Sequence[Column]) -> None:
        header = self.horizontalHeader()
        # With the table's own, each repaint would ask every selected row for its flags.
        header.setSelectionModel(QItemSelectionModel(self.monsters, header))
        header.setSortIndicator(Column.NAME, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        for column in Column:
            header.setSectionHidden(column, column not in columns)
            if column in _WIDTHS:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
                header.resizeSection(column, em(_WIDTHS[column]))
            else:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where names would be cut short, the source gives up its column."""
        wanted = sum(_WIDTHS.get(column, _LEAST_NAME_WIDTH) for column in self._columns)
        hidden = Column.SOURCE not in self._columns or self.width() < em(wanted)
        self.monsters.marks_namesakes = hidden
        self.setColumnHidden(Column.SOURCE, hidden)
        super().resizeEvent(event)

    def _search(self, text: str) -> None:
        count, words = split_count(text)
        if count and self.monsters.has_name_starting(text):
            count, words = "", text
        self.monsters.set_search(words)
        if words.strip() and self.monsters.rowCount():
            self._select_row(0)
        if count != self.count:
            self.count = count
            self.counted.emit(count)

    def _keep_current(self) -> None:
        self._kept_id = self.current_id()

    def _restore_current(self) -> None:
        if not self.select(self._kept_id):
            self._select_something()
            self.current_changed.emit()

    def _select_something(self) -> None:
        if self.monsters.rowCount() and not self.selectionModel().hasSelection():
            self._select_row(max(0, self.currentIndex().row()))
