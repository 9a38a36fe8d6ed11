"""A list of two-line rolls, for the history and for saved rolls."""

from PySide6.QtCore import QAbstractItemModel, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from dorms_desktop.ui.sheet.empty_hint import explain_if_empty
from dorms_desktop.ui.sheet.list_model import Index
from dorms_desktop.ui.theme import colors, em, font


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(em(6), em(2.5))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, palette = option.rect, colors()  # type: ignore[attr-defined]
        head, _, detail = index.data().rpartition("\n")
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:  # type: ignore[attr-defined]
            painter.fillRect(rect, QColor(palette.selected))
        line = rect.adjusted(em(0.3), em(0.2), -em(0.3), 0)
        # A headline ends in its result, so it gives way in the middle.
        for text, face, color, cut in (
            (head, font(bold=True), palette.text, Qt.TextElideMode.ElideMiddle),
            (detail, font(0.9), palette.muted, Qt.TextElideMode.ElideRight),
        ):
            painter.setFont(face)
            painter.setPen(QColor(color))
            painter.drawText(line, 0, painter.fontMetrics().elidedText(text, cut, line.width()))
            line.translate(0, em(1.1))
        painter.restore()


class RollList(QListView):
    """A click takes a roll up, and a double click or Enter also makes it."""

    taken = Signal(int)
    thrown = Signal(int)

    def __init__(self, name: str, model: QAbstractItemModel, when_empty: str) -> None:
        super().__init__()
        self._when_empty = when_empty
        self.setAccessibleName(name)
        self.setModel(model)
        self.setItemDelegate(_TwoLines(self))
        self.setUniformItemSizes(True)
        self.setMinimumHeight(em(3))
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: self.taken.emit(index.row()))
        self.doubleClicked.connect(lambda index: self.thrown.emit(index.row()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.thrown.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        explain_if_empty(self, self._when_empty)
