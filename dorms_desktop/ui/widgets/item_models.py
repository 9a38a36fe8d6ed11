"""What the item models have in common."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.parts import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


class Heading(NamedTuple):
    title: str
    tip: str = ""
    centred: bool = False

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        across = Qt.AlignmentFlag.AlignHCenter if self.centred else Qt.AlignmentFlag.AlignLeft
        return across | Qt.AlignmentFlag.AlignVCenter


class RowTable(QAbstractTableModel):
    """A row for each of `rows`. `columns` are headings, or how many there are without any."""

    def __init__(
        self, columns: int | Sequence[Heading | str], parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.rows: list[Any] = []
        titles = [""] * columns if isinstance(columns, int) else columns
        self.headings = [Heading(each) if isinstance(each, str) else each for each in titles]

    def reset_rows(self, rows: Iterable[Any]) -> None:
        self.beginResetModel()
        self.rows = list(rows)
        self.endResetModel()

    def place_row(self, old: int | None, new: int | None, row: Any) -> None:
        """Moves one row and shows what it now holds. From None it is added, and to None removed."""
        if old is None and new is not None:
            self.beginInsertRows(ROOT, new, new)
            self.rows.insert(new, row)
            self.endInsertRows()
        elif old is not None and new is None:
            self.beginRemoveRows(ROOT, old, old)
            del self.rows[old]
            self.endRemoveRows()
        elif old is not None and new is not None:
            self.rows[old] = row
            self.dataChanged.emit(self.index(old, 0), self.index(old, len(self.headings) - 1))
            if new != old:
                self.beginMoveRows(ROOT, old, old, ROOT, new + (new > old))
                self.rows.insert(new, self.rows.pop(old))
                self.endMoveRows()

    def show_rows(self, rows: Sequence[Any]) -> None:
        """Rows come and go at the first that differs, so the selection stays on its entry."""
        old = self.rows
        shared = min(len(old), len(rows))
        first = next((n for n in range(shared) if old[n] != rows[n]), shared)
        if (extra := len(rows) - len(old)) > 0:
            self.beginInsertRows(ROOT, first, first + extra - 1)
            old[first:first] = rows[first : first + extra]
            self.endInsertRows()
        elif extra < 0:
            self.beginRemoveRows(ROOT, first, first - extra - 1)
            del old[first : first - extra]
            self.endRemoveRows()
        for number in range(first, len(rows)):
            if old[number] != rows[number]:
                self.place_row(number, number, rows[number])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is Qt.Orientation.Vertical or not 0 <= section < len(self.headings):
            return None
        if role == Role.TextAlignmentRole:
            return self.headings[section].alignment
        if role == Role.ToolTipRole:
            return tooltip(self.headings[section].tip)
        return self.headings[section].title if role == Role.DisplayRole else None


class RecordTable(RowTable):
    """Each row is a record with an id."""

    def record_at(self, row: int) -> Any:
        return self.rows[row]

    def row_of(self, record_id: str) -> int | None:
        return next((at for at, each in enumerate(self.rows) if each.id == record_id), None)


def make_plain(view: QTableView, name: str, model: RowTable, row_height: float) -> QTableView:
    """No grid and no row numbers, whole rows are selected, and Tab leaves it."""
    view.setAccessibleName(name)
    view.setModel(model)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    view.verticalHeader().setMinimumSectionSize(em())
    view.verticalHeader().setDefaultSectionSize(em(row_height))
    view.horizontalHeader().setHighlightSections(False)
    return view
