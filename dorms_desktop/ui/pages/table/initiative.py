"""The initiative list: a card for each combatant, which can be dragged to reorder."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QPainter,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from dorms_desktop.ui.base.icons import painting
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.models.combatants import CombatantModel
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.widgets.faces.token_art import fitted, fitted_name, paint_bar, side_shape
from dorms_desktop.ui.widgets.item_models import Index

_Align = Qt.AlignmentFlag
_LEFT = _Align.AlignLeft | _Align.AlignVCenter
_RIGHT = _Align.AlignRight | _Align.AlignVCenter
_Key = Qt.Key
_LIST_KEYS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_Home, _Key.Key_End)
_MOST_PICTURES = 60
_SMALL, _REMARK_SCALES, _LEAST_POINTS = 0.86, (0.78, 0.7, 0.62), 7.5


def font_that_fits(text: str, width: float) -> QFont:
    """Or the smallest. Beside a large system font the list is at its narrowest."""
    smaller = (each for each in map(font, _REMARK_SCALES) if each.pointSizeF() >= _LEAST_POINTS)
    for chosen in (font(_SMALL), *smaller):
        if QFontMetricsF(chosen).horizontalAdvance(text) <= width:
            break
    return chosen


class _Cards(QStyledItemDelegate):
    def __init__(self, view: QListView, model: CombatantModel, selection: Selection) -> None:
        super().__init__(view)
        self._model, self._selection = model, selection
        self._name, self._small, self._number = font(bold=True), font(_SMALL), font(1.15, bold=True)
        self._unit = em()
        self._pictures: dict[str, tuple[object, QPixmap]] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, round(self._unit * 3.55))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Each card's picture is kept, for scrolling and a change of order."""
        who, area = self._model.id_at(index.row()), option.rect  # type: ignore[attr-defined]
        ratio, model = painter.device().devicePixelRatioF(), self._model
        row, selected = model.row(who), who in self._selection.ids
        order = row.token.initiative, row.token.side, row.active, selected
        look = row.creature, model.state.tables, model.remarks(who), order
        key = (*look, area.size(), ratio, colors())
        if who not in self._pictures or self._pictures[who][0] != key:
            if len(self._pictures) > _MOST_PICTURES:
                self._pictures.clear()
            with painting(area.size(), ratio, colors().panel) as (picture, fresh):
                self._paint_card(fresh, QRectF(1, 1, area.width() - 2, area.height() - 4), who)
            self._pictures[who] = key, picture
        painter.drawPixmap(area.topLeft(), self._pictures[who][1])

    def _paint_card(self, painter: QPainter, card: QRectF, who: str) -> None:
        theme, unit = colors(), self._unit
        row = self._model.row(who)
        creature, token = row.creature, row.token
        selected = who in self._selection.ids
        outline = theme.accent_text if row.active else theme.text if selected else theme.card
        painter.setPen(QPen(QColor(outline), 2 if row.active else 1))
        painter.setBrush(QColor(theme.selected if selected else theme.card))
        painter.drawRoundedRect(card, 6, 6)

        def write(box: QRectF, align: Qt.AlignmentFlag, text: str, color: str) -> None:
            painter.setPen(QColor(color))
            painter.drawText(box, align, text)

        painter.setFont(self._number)
        number = "–" if token.initiative is None or token.rider else str(token.initiative)
        margin = QRectF(card.left(), card.top() + unit * 0.3, unit * 2.1, unit * 1.5)
        write(margin, _Align.AlignCenter, number, theme.accent_text if row.active else theme.muted)
        mark = QRectF(0, 0, unit * 0.55, unit * 0.55)
        mark.moveCenter(margin.center())
        painter.fillPath(
            side_shape(mark.translated(0, unit * 1.2), token.side), theme.side(token.side)
        )

        remarks = " · ".join(self._model.remarks(who))
        if creature.is_down:
            # The word takes the place of the empty bar, which leaves room for the countdown.
            remarks = " · ".join(filter(None, [row.tags[0].detail, *self._model.remarks(who)[1:]]))
        top = card.top() + unit * (0.15 if remarks else 0.55)
        line = QRectF(margin.right(), top, card.right() - margin.right() - unit * 0.4, unit * 1.1)
        painter.setFont(self._name)
        name = fitted_name(creature.name, self._name, line.width() - unit * 2.4)
        write(line, _LEFT, name, theme.muted if creature.is_down else theme.text)
        painter.setFont(self._small)
        write(line, _RIGHT, f"AC {self._model.armor_class(who)}", theme.muted)
        line.translate(0, unit * 0.98)
        write(line, _RIGHT, f"{creature.hp}/{creature.max_hp}", theme.text)
        track = QRectF(line.left(), line.center().y() - 2.5, line.width() - unit * 3.1, 5)
        if creature.is_down:
            write(line, _LEFT, row.tags[0].word, theme.danger)
        else:
            paint_bar(painter, track, row.health, token.side)
        if remarks:
            line.translate(0, unit * 0.9)
            painter.setFont(small := font_that_fits(remarks, line.width()))
            write(line, _LEFT, fitted(remarks, small, line.width()), theme.accent_text)


class InitiativeList(QListView):
    menu_wanted = Signal(QPoint)

    def __init__(self, model: CombatantModel, selection: Selection) -> None:
        super().__init__()
        self._model, self._selection = model, selection
        self._shown: tuple[str, ...] = ()
        self._following = False
        self.setAccessibleName("Initiative")
        self.setModel(model)
        self.setItemDelegate(_Cards(self, model, selection))
        self.setUniformItemSizes(True)
        self.setUpdateThreshold(1)  # Finding many rows' rectangles costs more than painting all.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self._chosen_here)
        # A row on its way out leaves the selection, which is no choice of the GM's.
        model.about_to_refresh.connect(self._stop_listening)
        selection.changed.connect(self._follow)
        selection.turn_started.connect(self.show_actor)
        model.layoutChanged.connect(self._keep_actor_in_view)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """A list view would repaint every card. Only a rider's and a mount's name another."""
        QAbstractItemView.dataChanged(self, first, last, roles)
        token = self._model.row(self._model.id_at(first.row())).token
        if partner := token.mount or token.rider:
            self.update(self._model.index_of(partner))

    def _stop_listening(self) -> None:
        self._following = True

    def _chosen_here(self) -> None:
        if not self._following:
            ids = tuple(self._model.id_at(index.row()) for index in self.selectedIndexes())
            self._shown = ids
            self._selection.select(ids)

    def _follow(self) -> None:
        self._following = True
        if (chosen := self._selection.ids) != self._shown:
            self._shown, ranges = chosen, QItemSelection()
            for index in map(self._model.index_of, chosen):
                ranges.select(index, index)
            self.selectionModel().select(ranges, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if len(chosen) == 1:
                self._make_current(chosen[0])
        self._following = False

    def _make_current(self, who: str | None) -> None:
        """For a screen reader. The list stays where it is, on whose turn it is."""
        index = self._model.index_of(who)
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.setAutoScroll(True)

    def _keep_actor_in_view(self) -> None:
        """The dead go to the end, and a fireball can leave nothing else to see."""
        index = self._model.index_of(self._selection.actor)
        if index.isValid() and not self._selection.ids:
            self.scrollTo(index)

    def show_actor(self) -> None:
        """With whoever comes next in view too."""
        index = self._model.index_of(self._selection.actor)
        if index.isValid():
            self.scrollTo(index.siblingAtRow(index.row() + 1))
            self.scrollTo(index)
            self._make_current(self._selection.actor)
        else:
            self.scrollToTop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._selection.subjects:
            self.menu_wanted.emit(event.globalPos())
