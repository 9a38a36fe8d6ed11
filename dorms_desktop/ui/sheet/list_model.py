"""One of a character's lists, such as gear or spells, as a table."""

from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from dorms_desktop.ui.sheet.draft import Draft
from dorms_desktop.ui.sheet.fields import Field, Path
from dorms_desktop.ui.widgets.parts import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_MOST_LETTERS = 200


class Column(Struct, frozen=True):
    """`path` is within one entry. `kind` is str, int, float or bool, and picks the editor."""

    heading: str
    path: Path = ()
    kind: type = str
    bounds: tuple[int, int] = (0, 0)
    width: float = 0
    tip: str = ""

    @property
    def signed(self) -> bool:
        return self.bounds[0] < 0

    def text(self, value: Any) -> str:
        if self.kind is str:
            return " ".join(value[:_MOST_LETTERS].splitlines())
        if self.kind is bool or (self.signed and not value):
            return ""
        return f"{value:+d}" if self.signed else f"{value:.7g}"


class ListModel(QAbstractTableModel):
    def __init__(self, draft: Draft, field: Field, columns: tuple[Column, ...]) -> None:
        super().__init__(draft)
        self.columns = columns
        self._draft, self._field = draft, field
        self._entries: tuple[Any, ...] = ()
        draft.switched.connect(self._reset)
        draft.updated.connect(self._follow)

    def _reset(self) -> None:
        self.beginResetModel()
        self._entries = self._field.get(self._draft.character)
        self.endResetModel()

    def _follow(self) -> None:
        """Rows come and go at the first that differs, so the selection stays on its entry."""
        old, new = self._entries, self._field.get(self._draft.character)
        if new == old:
            return
        pairs = enumerate(zip(old, new, strict=False))
        first = next((place for place, (a, b) in pairs if a != b), min(len(old), len(new)))
        gained = len(new) - len(old)
        if gained > 0:
            self.beginInsertRows(_ROOT, first, first + gained - 1)
            self._entries = (*old[:first], *new[first : first + gained], *old[first:])
            self.endInsertRows()
        elif gained < 0:
            self.beginRemoveRows(_ROOT, first, first - gained - 1)
            self._entries = (*old[:first], *old[first - gained :])
            self.endRemoveRows()
        if self._entries != new:
            self._entries = new
            self.dataChanged.emit(
                self.index(first, 0), self.index(len(new) - 1, len(self.columns) - 1)
            )

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._entries)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation is Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.TextAlignmentRole:
            return _alignment(column)
        if role == Role.ToolTipRole:
            return column.tip or None
        return column.heading if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        if not index.isValid():
            return flag.NoItemFlags
        is_tick = self.columns[index.column()].kind is bool
        changeable = flag.ItemIsUserCheckable if is_tick else flag.ItemIsEditable
        return flag.ItemIsEnabled | flag.ItemIsSelectable | changeable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in _ANSWERED:
            return None
        column = self.columns[index.column()]
        value = Field("", (index.row(), *column.path)).get(self._entries)
        if role == Role.CheckStateRole:
            state = Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
            return state if column.kind is bool else None
        if role == Role.TextAlignmentRole:
            return _alignment(column)
        if role == Role.ToolTipRole:
            return tooltip(value if column.kind is str and value else column.tip) or None
        return value if role == Role.EditRole else column.text(value)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid():
            return False
        column = self.columns[index.column()]
        if role != (Role.CheckStateRole if column.kind is bool else Role.EditRole):
            return False
        field = Field(self._field.label, (*self._field.path, index.row(), *column.path))
        if column.kind is bool:
            self._draft.edit(field, Qt.CheckState(value) is Qt.CheckState.Checked)
            self._draft.finish()
        else:
            self._draft.edit(field, value)
        return True


_ANSWERED = frozenset(
    (Role.DisplayRole, Role.EditRole, Role.CheckStateRole, Role.TextAlignmentRole, Role.ToolTipRole)
)


def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignLeft if column.kind is str else Qt.AlignmentFlag.AlignHCenter
    return side | Qt.AlignmentFlag.AlignVCenter
