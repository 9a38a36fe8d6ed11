"""A list of two-line rows: a name, and what is worth knowing at a glance."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from dorms_desktop.ui.theme import colors, em, font
from dorms_desktop.ui.widgets.parts import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_MOST_LETTERS = 200


class Summary(NamedTuple):
    id: str
    title: str
    detail: str


class SummaryModel(QAbstractListModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: list[Summary] = []

    def set_rows(self, rows: Sequence[Summary]) -> None:
        if [row.id for row in rows] != [row.id for row in self.rows]:
            self.beginResetModel()
            self.rows = list(rows)
            self.endResetModel()
        elif list(rows) != self.rows:
            self.rows = list(rows)
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == Role.DisplayRole:
            return row.title[:_MOST_LETTERS]
        if role == Role.AccessibleDescriptionRole:
            return row.detail[:_MOST_LETTERS]
        return tooltip(f"{row.title}\n{row.detail}") if role == Role.ToolTipRole else None


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(em(8), em(3.1))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, box = colors(), option.rect.adjusted(1, 2, -1, -2)  # type: ignore[attr-defined]
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:  # type: ignore[attr-defined]
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.accent_text))
            painter.setBrush(QColor(theme.selected))
            painter.drawRoundedRect(box, 6, 6)
        box.adjust(em(0.55), em(0.35), -em(0.55), -em(0.35))
        align = Qt.AlignmentFlag
        for role, face, color, edge in (
            (Role.DisplayRole, font(bold=True), theme.text, align.AlignTop),
            (Role.AccessibleDescriptionRole, font(0.9), theme.muted, align.AlignBottom),
        ):
            text = " ".join(index.data(role).split())
            painter.setFont(face)
            painter.setPen(QColor(color))
            elided = QFontMetrics(face).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, align.AlignLeft | edge, elided)
        painter.restore()


class SummaryList(QListView):
    """Whenever it has rows, one of them is current."""

    current_changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.summaries = SummaryModel(self)
        self.setModel(self.summaries)
        self.setItemDelegate(_TwoLines(self))
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentChanged.connect(self.current_changed)

    def current_id(self) -> str:
        index = self.currentIndex()
        return self.summaries.rows[index.row()].id if index.isValid() else ""

    def set_rows(self, rows: Sequence[Summary]) -> None:
        """If the current row goes, the one now in its place takes over."""
        kept, place = self.current_id(), max(0, self.currentIndex().row())
        with QSignalBlocker(self):
            self.summaries.set_rows(rows)
            if rows and not self.select(kept):
                self.select(rows[min(place, len(rows) - 1)].id)
        if self.current_id() != kept:
            self.current_changed.emit()

    def select(self, row_id: str) -> bool:
        """Whether there is such a row."""
        selection = self.selectionModel()
        for place, row in enumerate(self.summaries.rows):
            if row.id == row_id:
                index = self.summaries.index(place)
                selection.setCurrentIndex(index, selection.SelectionFlag.ClearAndSelect)
                return True
        return False
