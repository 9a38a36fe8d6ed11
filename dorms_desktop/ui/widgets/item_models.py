"""What the item models have in common."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


class RowTable(QAbstractTableModel):
    """A table with a row for each of `rows`, which signals only those that differ."""

    def __init__(self, column_count: int, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: list[Any] = []
        self._column_count = column_count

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
                old[number] = rows[number]
                last = self.index(number, self._column_count - 1)
                self.dataChanged.emit(self.index(number, 0), last)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._column_count
