"""The lists that things are dragged between: someone's things, and the party."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QMimeData, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDrag,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from dorms_desktop.rules.figures.things import count_of, name_of, sale_price
from dorms_desktop.rules.mechanics.purse import coins_text, from_copper
from dorms_desktop.rules.model.character import Item, Weapon
from dorms_desktop.rules.model.tables import Tables
from dorms_desktop.rules.model.treasure import Pile, Suit, Thing
from dorms_desktop.ui.base.theme import colors, em
from dorms_desktop.ui.widgets.empty import explain_if_empty
from dorms_desktop.ui.widgets.item_models import Index, Role, RowTable, make_plain
from dorms_desktop.ui.widgets.keys import is_enter
from dorms_desktop.ui.widgets.parts import Part, column, frame, label, tooltip

THING_TYPE = "application/x-dorms-thing"
_Flag = Qt.ItemFlag
_MOST_LETTERS = 200


class Line(NamedTuple):
    """`key` is an id or a name. With `ticked` the line has a tick box."""

    cells: tuple[str, ...]
    key: str = ""
    ticked: bool | None = None
    dim: bool = False
    tip: str = ""


class _Lines(RowTable):
    ticked = Signal(str)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line, is_first = self.rows[index.row()], index.column() == 0
        if role == Role.DisplayRole:
            return " ".join(line.cells[index.column()][:_MOST_LETTERS].split())
        if role == Role.ToolTipRole:
            return tooltip(line.tip or " · ".join(filter(None, line.cells)))
        if role == Role.CheckStateRole and is_first and line.ticked is not None:
            return Qt.CheckState.Checked if line.ticked else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole and line.dim:
            return QColor(colors().muted)
        if role == Role.TextAlignmentRole and not is_first:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Role.TextAlignmentRole and section:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | _Flag.ItemIsUserCheckable | _Flag.ItemIsDragEnabled

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self.ticked.emit(self.rows[index.row()].key)
        return role == Role.CheckStateRole

    def mimeTypes(self) -> list[str]:
        return [THING_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        """The panel knows which list the drag began in, and its current line is the thing."""
        data = QMimeData()
        data.setData(THING_TYPE, str(id(self)).encode())
        return data


class LineList(QTableView):
    """Enter or a double click `chooses` the current line. A drop gives its source, and the row."""

    chosen = Signal()
    moved_to = Signal()
    dropped = Signal(object, int)

    def __init__(self, name: str, headings: Sequence[str] | int, hint: str = "") -> None:
        super().__init__()
        self.hint, self.enter_chooses = hint, True
        self.lines = _Lines(headings, self)
        self._sources: list[LineList] = []
        self._onto_a_row = False
        make_plain(self, name, self.lines, 1.7)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.horizontalHeader()
        header.setVisible(not isinstance(headings, int))
        header.setMinimumSectionSize(0)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.doubleClicked.connect(self.chosen)
        self.selectionModel().currentRowChanged.connect(self.moved_to)

    def take_drops(self, *sources: "LineList", onto_a_row: bool = False) -> None:
        self._sources, self._onto_a_row = list(sources), onto_a_row
        self.setAcceptDrops(True)
        self.viewport().setAcceptDrops(True)
        for source in sources:
            source.setDragEnabled(True)

    @property
    def at(self) -> int:
        """The current row, or -1."""
        return self.currentIndex().row()

    @property
    def key(self) -> str | None:
        return self.lines.rows[self.at].key if 0 <= self.at < len(self.lines.rows) else None

    def go_to(self, row: int) -> None:
        self.setCurrentIndex(self.lines.index(row, 0))

    def show_lines(self, lines: Sequence[Line]) -> None:
        """The cursor stays with its key, or else where it was, ready for the next thing."""
        at, key = self.at, self.key
        self.lines.show_rows(lines)
        self._fit_columns()
        keys = [line.key for line in lines]
        wanted = keys.index(key) if key and key in keys else min(max(at, 0), len(lines) - 1)
        if wanted != self.at or not self.selectionModel().hasSelection():
            self.go_to(wanted)

    def _fit_columns(self) -> None:
        """Qt would measure only the rows in view, and leave no air between the columns."""
        measure, headings = self.fontMetrics().horizontalAdvance, self.lines.headings
        for at in range(1, len(headings)):
            texts = {headings[at].title, *(line.cells[at][:30] for line in self.lines.rows)}
            widest = max(map(measure, texts))
            self.setColumnWidth(at, widest and widest + em(0.4 + 0.2 * len(headings)))

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Qt's own picture of the row would cover the name of whoever is to get it."""
        if self.at < 0:
            return
        tag = label(self.lines.rows[self.at].cells[0][:40], "accent")
        tag.setMargin(4)
        drag = QDrag(self)
        drag.setMimeData(self.lines.mimeData([self.currentIndex()]))
        drag.setPixmap(tag.grab())
        drag.setHotSpot(QPoint(-em(1.2), tag.height() // 2))
        drag.exec(Qt.DropAction.CopyAction)

    def began(self, data: QMimeData) -> bool:
        """Whether the drag that carries this began here."""
        return bytes(data.data(THING_TYPE).data()) == str(id(self.lines)).encode()

    def _source(self, event: QDropEvent) -> "LineList | None":
        return next((each for each in self._sources if each.began(event.mimeData())), None)

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(self._source(event) is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        row = self.rowAt(round(event.position().y()))
        event.setAccepted(self._source(event) is not None and (row >= 0 or not self._onto_a_row))
        if self._onto_a_row and row >= 0:
            # Only the highlight moves: the current row decides whose things are being dragged.
            flags = self.selectionModel().SelectionFlag
            self.selectionModel().select(
                self.lines.index(row, 0), flags.ClearAndSelect | flags.Rows
            )

    def dragLeaveEvent(self, event: object) -> None:
        self.go_to(self.at)

    def dropEvent(self, event: QDropEvent) -> None:
        row = self.rowAt(round(event.position().y()))
        self.go_to(self.at)
        if (source := self._source(event)) and (row >= 0 or not self._onto_a_row):
            event.accept()
            self.dropped.emit(source, row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self.enter_chooses and self.receivers("2chosen()"):
            if not event.isAutoRepeat():
                self.chosen.emit()
        elif event.key() == Qt.Key.Key_Space and self.key is not None:
            if self.lines.rows[self.at].ticked is not None:
                self.lines.ticked.emit(self.key)
        elif event.text() and event.text().isprintable():
            event.ignore()  # Letters and digits are the panel's keys, and no search.
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        explain_if_empty(self, self.hint)
        if self.hasFocus() and self.at >= 0:
            # Lists side by side each have a current line, and the keys go to only one.
            top, width = self.rowViewportPosition(self.at), self.viewport().width()
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colors().accent_text))
                painter.drawRect(0, top, width - 1, self.rowHeight(self.at) - 1)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()


def card(*parts: Part) -> QFrame:
    return frame(column(*parts, spacing=4, margin=7), "card")


def money(copper: int | None, tables: Tables) -> str:
    return "" if copper is None else coins_text(from_copper(copper, tables.defaults))


def thing_line(thing: Thing, tables: Tables, priced: bool = False) -> Line:
    """Unless all are `priced`, only gems and goods show what they would fetch."""
    name, count = name_of(thing), count_of(thing)
    if isinstance(thing, Pile):
        return Line((name, f"{count:,}"))
    if isinstance(thing, Item) and thing.charges is not None:
        name += f" ({thing.charges})"
    elif isinstance(thing, Weapon) and thing.ammo is not None:
        name += f" ({thing.ammo})"
    elif isinstance(thing, Suit) and thing.damage:
        name += " (damaged)"
    name += f" × {count:,}" * (count > 1)
    price = money(sale_price(thing, tables), tables)
    shown = price if priced or (isinstance(thing, Item) and thing.worth) else ""
    return Line((name, shown), tip=f"{name}\nSells for {price}." if price else "")
