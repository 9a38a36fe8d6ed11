"""Shows a `Grid`, and edits its cells."""

from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractItemModel, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import colors, em
from dorms_desktop.ui.widgets.grid.editors import OptionList, value_in
from dorms_desktop.ui.widgets.grid.model import Cell, Grid
from dorms_desktop.ui.widgets.item_models import Index, make_plain
from dorms_desktop.ui.widgets.keys import is_enter
from dorms_desktop.ui.widgets.number_field import NumberField

_BAR_EMS = 5


class Refusal(Struct, frozen=True):
    """The latest edit that was not taken, kept so that it can be mended instead of typed again."""

    row: int
    column: int
    cell: Cell
    typed: Any

    def is_at(self, index: Index) -> bool:
        return (self.row, self.column) == (index.row(), index.column())


class CellDelegate(QStyledItemDelegate):
    def __init__(self, session: Session, view: "GridView") -> None:
        super().__init__(view)
        self._session = session
        self._view = view
        self._grid = view.grid
        self._open: QWidget | None = None
        self._committing = False
        self.refusal: Refusal | None = None

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell = self._grid.cell(index)
        assert cell.editor is not None
        title = self._grid.headerData(index.column(), Qt.Orientation.Horizontal)
        self._open = editor = cell.editor.open(title, self._value_to_open(index))
        editor.setParent(parent)
        if isinstance(editor, OptionList):
            editor.clicked.connect(self.finish)
        return editor

    def _value_to_open(self, index: Index) -> Any:
        """What was refused there, for as long as the cell is as it was then."""
        cell = self._grid.cell(index)
        if self.refusal and self.refusal.is_at(index) and self.refusal.cell == cell:
            return self.refusal.typed
        return cell.value

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if self._open is editor:
            self._open = None
        super().destroyEditor(editor, index)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """An editor opens with its value, which Qt's item data would not hand back unchanged."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        cell, value = self._grid.cell(index), value_in(editor)
        if isinstance(editor, NumberField) and not editor.settle():
            self._session.refused.emit(editor.problem)
            self.refusal = Refusal(index.row(), index.column(), cell, cell.value)
            return
        self._committing = True
        try:
            stored = value == cell.value or self._grid.setData(index, value)
        finally:
            self._committing = False
        self.refusal = None
        if not stored and self._session.prompt is None:
            self.refusal = Refusal(index.row(), index.column(), cell, value)

    def finish(self) -> None:
        """Commits and closes the open editor, if there is one."""
        if (editor := self._open) and not self._committing:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        room, box = self._view.viewport().rect(), self._view.visualRect(index)
        if isinstance(editor, OptionList):
            box.setWidth(max(box.width(), editor.sizeHintForColumn(0) + em(1)))
            box.setHeight(min(room.height(), editor.sizeHintForRow(0) * editor.count() + 4))
        else:
            box.setWidth(max(box.width(), em(5.5)))
        box.moveBottom(min(box.bottom(), room.bottom()))
        box.moveRight(min(box.right(), room.right()))
        editor.setGeometry(box)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        size = super().sizeHint(option, index)
        bar = 0 if self._grid.cell(index).share is None else em(_BAR_EMS)
        return QSize(size.width() + em(0.7) + bar, size.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cell, box = self._grid.cell(index), self._view.visualRect(index)
        painter.save()
        if cell.share is not None:
            _paint_bar(painter, box, cell.share)
        if self._view.hasFocus() and index == self._view.currentIndex():
            painter.setPen(QColor(colors().accent_text))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        painter.restore()


def _paint_bar(painter: QPainter, box: QRect, share: float) -> None:
    width, height = em(_BAR_EMS - 0.6), em(0.4)
    track = QRectF(box.right() - em(_BAR_EMS), box.center().y() + 1 - height / 2, width, height)
    filled = QRectF(track.x(), track.y(), width * max(0, min(1, share)), height)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for part, color in ((track, colors().line), (filled, colors().party)):
        painter.setBrush(QColor(color))
        painter.drawRoundedRect(part, height / 2, height / 2)


class GridView(QTableView):
    """Columns fit their cells, and the last takes what is left."""

    def __init__(self, session: Session, grid: Grid, name: str, widest: float = 15) -> None:
        super().__init__()
        self.grid = grid
        self._widest = widest
        grid.setParent(self)
        make_plain(self, name, grid, 1.45)
        self._cells = CellDelegate(session, self)
        self.setItemDelegate(self._cells)
        session.about_to_act.connect(self._cells.finish)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setAlternatingRowColors(True)
        columns = self.horizontalHeader()
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        columns.setDefaultSectionSize(em(3.5))
        columns.setSectionsClickable(False)
        columns.setStretchLastSection(True)

    def closeEditor(self, editor: QWidget, hint: CellDelegate.EndEditHint) -> None:
        """After Enter or Tab a refused edit stays open. Esc gives it up."""
        refusal, hints = self._cells.refusal, CellDelegate.EndEditHint
        if hint is hints.RevertModelCache:
            self._cells.refusal = None
        elif hint is not hints.NoHint and refusal and refusal.is_at(self.currentIndex()):
            return
        super().closeEditor(editor, hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_idle = self.state() is QAbstractItemView.State.NoState
        if is_enter(event) and is_idle and self.grid.cell(self.currentIndex()).editor:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def fit_columns(self) -> None:
        header = self.horizontalHeader()
        for number in range(self.grid.columnCount() - 1):
            wanted = max(self.sizeHintForColumn(number), header.sectionSizeHint(number) + em(0.4))
            header.resizeSection(number, min(wanted, em(self._widest)))
