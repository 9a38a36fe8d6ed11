"""A table model of ready-made cells, which signals only the rows that differ."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from dorms_desktop.ui.campaign.editors import Editor
from dorms_desktop.ui.theme import colors, font
from dorms_desktop.ui.widgets.parts import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_MOST_LETTERS = 300


class Cell(Struct, frozen=True):
    """`tone` names one of the theme's colors. `share` draws a bar filled that far."""

    text: str = ""
    tip: str = ""
    tone: str = ""
    bold: bool = False
    value: Any = None
    editor: Editor | None = None
    ticked: bool | None = None
    share: float | None = None


class Heading(Struct, frozen=True):
    title: str
    tip: str = ""


class Grid(QAbstractTableModel):
    def __init__(self, headings: Sequence[Heading], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._headings = headings
        self._rows: list[tuple[Cell, ...]] = []

    def edit(self, row: int, column: int, value: Any) -> bool:
        """Asks for a change; the cells change once `show` is given it."""
        raise NotImplementedError

    def show(self, rows: Sequence[tuple[Cell, ...]]) -> None:
        old = self._rows
        shared = min(len(old), len(rows))
        first = next((n for n in range(shared) if old[n] != rows[n]), shared)
        if (extra := len(rows) - len(old)) > 0:
            self.beginInsertRows(_ROOT, first, first + extra - 1)
            old[first:first] = rows[first : first + extra]
            self.endInsertRows()
        elif extra < 0:
            self.beginRemoveRows(_ROOT, first, first - extra - 1)
            del old[first : first - extra]
            self.endRemoveRows()
        for number, row in enumerate(rows):
            if old[number] != row:
                old[number] = row
                self.dataChanged.emit(self.index(number, 0), self.index(number, len(row) - 1))

    def cell(self, index: Index) -> Cell:
        return self._rows[index.row()][index.column()] if index.isValid() else Cell()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is Qt.Orientation.Vertical or not 0 <= section < len(self._headings):
            return None
        if role == Role.ToolTipRole:
            return tooltip(self._headings[section].tip)
        return self._headings[section].title if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        cell, flags = self.cell(index), Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if cell.ticked is not None:
            return flags | Qt.ItemFlag.ItemIsUserCheckable
        return flags | Qt.ItemFlag.ItemIsEditable if cell.editor else flags

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        cell = self.cell(index)
        if role in (Role.DisplayRole, Role.EditRole):
            return " ".join(cell.text[:_MOST_LETTERS].splitlines())
        if role == Role.ToolTipRole:
            return tooltip(cell.tip or (cell.text if len(cell.text) > 20 else ""))
        if role == Role.ForegroundRole and cell.tone:
            return QColor(getattr(colors(), cell.tone))
        if role == Role.FontRole and cell.bold:
            return font(bold=True)
        if role == Role.CheckStateRole and cell.ticked is not None:
            return Qt.CheckState.Checked if cell.ticked else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        cell = self.cell(index)
        if role == Role.CheckStateRole and cell.ticked is not None:
            ticked = Qt.CheckState(value) is Qt.CheckState.Checked
            return self.edit(index.row(), index.column(), ticked)
        is_edit = role == Role.EditRole and cell.editor is not None
        return is_edit and self.edit(index.row(), index.column(), value)
