"""Paints a `PublicView`, at a size that follows the window. It has no way to the campaign."""

from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QEvent, QRect, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from dorms_desktop.rules.figures.labels import unique_labels
from dorms_desktop.rules.model.positions import PLACES, place_name
from dorms_desktop.rules.views.public import PublicToken, PublicView
from dorms_desktop.ui.base.emblems import emblem_of
from dorms_desktop.ui.base.icons import icon_pixmap, painting
from dorms_desktop.ui.base.theme import colors
from dorms_desktop.ui.board.field_art import (
    Ruler,
    between_the_sides,
    measure,
    paint_field,
    paint_ruler,
)
from dorms_desktop.ui.board.flashes import Flash, Flashes, blow_flashes
from dorms_desktop.ui.board.geometry import Crowd, arrange, crowded_zones
from dorms_desktop.ui.board.pictures import TokenPictures
from dorms_desktop.ui.tools.player import panels
from dorms_desktop.ui.tools.player.camp import light_text, paint_camp
from dorms_desktop.ui.widgets.faces.token_art import TokenFace, paint_dropped_weapon

_GLIDE_MILLISECONDS = 500
# The screen, in lines of text: few enough to read from across a room.
_ACROSS, _DOWN = 60, 33
_ORDER_WIDTH, _BANNER_HEIGHT = 12.5, 3.2
_BLANK_HINT = "#767676"


class Stage(QWidget):
    """With no `view` it is blank. `cells` are where the tokens stand once they have glided."""

    def __init__(self, portrait: Callable[[str], QPixmap | None]) -> None:
        super().__init__()
        self.view: PublicView | None = None
        self.cells: dict[str, QRect] = {}
        self._portrait = portrait
        self._pictures = TokenPictures(portrait)
        self._crowds = {place: Crowd() for place in PLACES}
        self._starts: dict[str, QRectF] = {}
        self._backdrop = QPixmap()
        self.flashes = Flashes(self, lambda key: self.cells.get(key), self._zones)
        self.glide = QVariantAnimation(self)
        self.glide.setStartValue(0.0)
        self.glide.setEndValue(1.0)
        self.glide.setDuration(_GLIDE_MILLISECONDS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(self._next_frame)
        self.setAccessibleName("The fight as the players see it")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_view(self, view: PublicView | None, flashes: bool = True) -> None:
        if view == self.view:  # Not even a flicker tells that something secret has happened.
            return
        starts = {key: self.cell_now(key) for key in self.cells}
        before, self.view = self.view, view
        self.setAccessibleDescription(_spoken(view) if view else "")
        self._lay_out()
        self.flashes.show(_flashes(before, view) if flashes and before and view else {})
        moved = any(starts.get(key, cell) != cell for key, cell in self._targets().items())
        if moved and flashes:
            self._starts = starts
            self.glide.start()

    def _targets(self) -> dict[str, QRectF]:
        return {key: QRectF(cell) for key, cell in self.cells.items()}

    def cell_now(self, key: str) -> QRectF:
        cell = QRectF(self.cells[key])
        if self.glide.state() is not QVariantAnimation.State.Stopped and key in self._starts:
            way_left = self._starts[key].center() - cell.center()
            cell.translate(way_left * (1 - self.glide.currentValue()))
        return cell

    @property
    def _unit(self) -> float:
        return max(4.0, min(self.width() / _ACROSS, self.height() / _DOWN))

    def _areas(self) -> tuple[QRectF, QRectF, QRectF]:
        """The order, the board and the rolls."""
        unit, gap = self._unit, self._unit * 0.4
        room = QRectF(self.rect()).adjusted(gap, _BANNER_HEIGHT * unit, -gap, -gap)
        order = QRectF(room.left(), room.top(), _ORDER_WIDTH * unit, room.height())
        board = room.adjusted(order.width() + gap, 0, 0, -panels.ROLL_HEIGHT * unit - gap)
        return (
            order,
            board,
            QRectF(board.left(), board.bottom() + gap, board.width(), panels.ROLL_HEIGHT * unit),
        )

    def _zones(self) -> dict[int, QRect]:
        unit, (_, board, _) = self._unit, self._areas()
        inset = unit * 0.35
        field = board.adjusted(inset, inset, -inset, -inset / 2)
        return crowded_zones(field.toRect(), unit, self._crowds)

    def _lay_out(self) -> None:
        self.glide.stop()
        view = self.view or PublicView()
        self._crowds = crowds = {place: Crowd() for place in PLACES}
        for token in view.tokens:
            crowd = crowds[token.place]
            (crowd.aside if token.down else crowd.of(token.side)).append(token.key)
        for index, place in enumerate(view.dropped_weapons):
            crowds[place].aside.append(_weapon_key(index))
        self.cells = {}
        for place, zone in self._zones().items():
            self.cells |= arrange(zone, crowds[place], self._unit)
        self._backdrop = QPixmap()
        self.update()

    def _next_frame(self) -> None:
        self.update(self._areas()[1].toAlignedRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange):
            self._backdrop = QPixmap()
            self.update()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.view is None:
                self._paint_blank(painter)
                return
            if self._backdrop.isNull():
                self._paint_backdrop(self.view)
            painter.drawPixmap(0, 0, self._backdrop)
            for index in range(len(self.view.dropped_weapons)):
                glyph = icon_pixmap("sword", colors().accent_text, 128)
                paint_dropped_weapon(painter, self.cell_now(_weapon_key(index)), glyph)
            self._pictures.use_look(self.devicePixelRatioF())
            labels = unique_labels(tuple(token.name for token in self.view.tokens))
            for token, label in zip(self.view.tokens, labels, strict=True):
                face = _face(token, label, token.key == self.view.active)
                picture = self._pictures.picture(face, self.cells[token.key].size())
                painter.drawPixmap(self.cell_now(token.key).topLeft().toPoint(), picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.flashes.paint(painter, self._unit)

    def _paint_blank(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), Qt.GlobalColor.black)
        painter.setPen(QColor(_BLANK_HINT))
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        inset = round(self._unit)
        painter.drawText(self.rect().adjusted(0, 0, -inset, -inset), corner, "F10 shows the table")

    def _paint_backdrop(self, view: PublicView) -> None:
        """All that holds still while tokens glide."""
        theme, unit, ratio = colors(), self._unit, self.devicePixelRatioF()
        order, board, rolls = self._areas()
        with painting(self.size(), ratio, theme.window) as (self._backdrop, painter):
            if view.phase is None:
                room = QRectF(order.left(), 0, rolls.right() - order.left(), rolls.bottom())
                paint_camp(painter, room, view, unit, self._portrait)
            else:
                for below, text, pixels, ink in (
                    (order, panels.round_text(view), 1.5, theme.text),
                    (board, panels.headline(view), 2.1, theme.accent_text),
                ):
                    banner = QRectF(below.left(), 0, below.width(), below.top())
                    panels.paint_title(painter, banner, text, unit * pixels, ink)
                panels.paint_order(painter, order, view, unit)
                panels.paint_card(painter, board, unit, theme.panel)
                self._paint_field(painter, view)
                panels.paint_rolls(painter, rolls, view, unit)

    def ruler(self, view: PublicView) -> Ruler | None:
        """From whoever is acting."""
        if token := next((token for token in view.tokens if token.key == view.active), None):
            return measure(self._crowds, token.place, token.side, view.across_melee)
        return between_the_sides(self._crowds, view.across_melee)

    def _paint_field(self, painter: QPainter, view: PublicView) -> None:
        melees = [place for place, crowd in self._crowds.items() if crowd.is_melee]
        paint_field(painter, self._zones(), self._unit, melees)
        if ruler := self.ruler(view):
            paint_ruler(painter, self._zones(), self._unit, ruler)


def _weapon_key(index: int) -> str:
    return f"weapon {index}"


def _flashes(before: PublicView, now: PublicView) -> dict[str, Flash]:
    """The new blows, and any other change of health, in the words that players are given."""
    was = {token.key: token.health for token in before.tokens}
    changed = (x for x in now.tokens if was.get(x.key, x.health).share != x.health.share)
    # After an undo the earlier rolls do not follow on, and none is new.
    overlaps = (
        n for n in range(len(now.rolls)) if now.rolls[n:] == before.rolls[: len(now.rolls) - n]
    )
    new = next(overlaps, 0 if before.rolls else len(now.rolls))
    blows = blow_flashes(filter(None, now.blows[:new]))
    return {token.key: Flash(words=token.health.text) for token in changed} | blows


def _face(token: PublicToken, label: str, active: bool) -> TokenFace:
    """A monster that has no condition wears its hurt as its badge."""
    words = token.conditions
    badge = f"{words[0]} +{len(words) - 1}" if words[1:] else "".join(words)
    is_hurt = not token.is_character and 0 < token.health.share < 1
    return TokenFace(
        name=token.name,
        side=token.side,
        label=label,
        emblem=emblem_of(token.emblem, token.class_name if token.is_character else token.name),
        health=token.health.share,
        badge=badge or (token.health.text if is_hurt else ""),
        portrait=token.portrait,
        mount=token.mount.name if token.mount else "",
        mount_health=token.mount.health.share if token.mount else None,
        fallen=token.down,
        dead=token.dead,
        active=active,
    )


def _spoken(view: PublicView) -> str:
    lines = [panels.round_text(view), panels.headline(view), view.time, light_text(view)]
    lines += [f"{one.name}: {'; '.join((one.health.text, *one.conditions))}" for one in view.party]
    for token in view.tokens:
        facts = [token.health.text, place_name(token.place), *panels.standing(token)]
        lines.append(f"{token.name}: {'; '.join(facts)}")
    return "\n".join(filter(None, [*lines, *(roll[0] for roll in view.rolls[:1])]))
