"""Paints the board from the combatant model, and repaints only what a change touched."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QMargins, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.fight import Combatant
from dorms_desktop.rules.model.log import Blow
from dorms_desktop.rules.model.monster import Spawn
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.icons import icon_pixmap, painting
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import colors, em
from dorms_desktop.ui.board.field_art import (
    Ruler,
    between_the_sides,
    measure,
    paint_field,
    paint_ruler,
    ruler_band,
)
from dorms_desktop.ui.board.flashes import Flashes, flashes_between
from dorms_desktop.ui.board.placement import Placement
from dorms_desktop.ui.board.sprites import Sprites
from dorms_desktop.ui.models.combatants import CombatantModel
from dorms_desktop.ui.models.selection import Aiming, Selection
from dorms_desktop.ui.widgets.faces.token_art import paint_dropped_weapon

# The size, in lines of text, past which everything on the board grows with it.
_ROOMY = (52, 25)
# Narrower than this, the headings would not fit, so the lines shrink.
_LEAST_WIDE = 48
# At a scale such as 125%, a picture reaches into the pixels next to its rectangle.
BLEED = QMargins(2, 2, 2, 2)


class BoardCanvas(QWidget):
    """While there is a `drop_place`, ranges are measured from there, for one of `drop_side`."""

    def __init__(self, session: Session, model: CombatantModel, selection: Selection) -> None:
        super().__init__()
        self.session, self.model, self.selection = session, model, selection
        self.placement = Placement()
        self.sprites = Sprites(session, model, selection)
        self.drop_place: int | None = None
        self.drop_side = Side.PARTY
        self.ruler: Ruler | None = None
        self._picture = QPixmap()
        self._field = QPixmap()
        self._painted: tuple[dict[int, QRect], list[int]] = {}, []
        self._marked = {selection.target or ""}
        self._flashed = model.state
        self.flashes = Flashes(self, self.placement.cell, lambda: self.placement.zones)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.placement.follow(model.state, model.state.combatants)
        model.rows_differ.connect(self._rows_changed)
        selection.changed.connect(self._selection_changed)
        selection.aiming_changed.connect(self._aiming_changed)
        session.changed.connect(self._flash)

    def minimumSizeHint(self) -> QSize:
        return QSize(em(24), em(7))

    def _measure(self) -> Ruler | None:
        tokens, crowds = self.model.state.combatants, self.placement.crowds
        across = self.model.state.settings.across_melee
        if self.drop_place is not None:
            return measure(crowds, self.drop_place, self.drop_side, across)
        # A target that is clicked is measured to, not from.
        subjects = (who for who in self.selection.ids if who != self.selection.target)
        if (subject := next(subjects, self.selection.actor)) is None:
            return between_the_sides(crowds, across)
        target = (
            tokens.get(self.selection.target or "") if subject == self.selection.actor else None
        )
        token = tokens[subject]
        target = None if self.selection.aiming else target
        return measure(crowds, token.place, token.side, across, target.place if target else None)

    def light_up(self, place: int | None, side: Side) -> None:
        if (place, side) != (self.drop_place, self.drop_side):
            for each in (self.drop_place, place):
                if each is not None:
                    self.update(self.placement.zones[each] + BLEED)
            self.drop_place, self.drop_side = place, side
            self._refresh_ruler()

    def _refresh_ruler(self) -> None:
        before, self.ruler = self.ruler, self._measure()
        if self.ruler != before and self.placement.zones:
            self.update(ruler_band(self.placement.zones, self.placement.unit) + BLEED)

    def _with_riders(self, ids: Iterable[str]) -> set[str]:
        tokens = self.model.state.combatants
        return {*ids, *(tokens[who].rider or who for who in ids if who in tokens)}

    def _rows_changed(self, ids: set[str]) -> None:
        placement = self.placement
        stirred = placement.follow(self.model.state, ids)
        stale = self.sprites.review(self._with_riders(ids) | self.sprites.relabel())
        if self._painted != (placement.zones, placement.melees):
            self._picture = QPixmap()
            self.update()
        elif not self._picture.isNull():
            zones = [placement.zones[place] for place in stirred]
            self._redraw([*zones, *filter(None, map(placement.cell, stale))])

    def _flash(self, change: Change) -> None:
        old, self._flashed = self._flashed, self.model.state
        blows = (fact for row in change.logged if isinstance(fact := row.entry.fact, Blow))
        ids = change.ids(Combatant, Character, Spawn)
        if self.isVisible() and self.session.flashes:
            self.flashes.show(flashes_between(old, self._flashed, ids, blows))

    def _selection_changed(self) -> None:
        marked = {*self.selection.ids, self.selection.target or ""}
        stale = self.sprites.review(self._with_riders(marked | self._marked))
        self._marked = marked
        if stale and not self._picture.isNull():
            self._redraw(list(filter(None, map(self.placement.cell, stale))))
        self._refresh_ruler()

    def _aiming_changed(self) -> None:
        self._selection_changed()
        self.update()

    def _redraw(self, areas: list[QRect]) -> None:
        self._draw_tokens(areas)
        for area in areas:
            self.update(area + BLEED * 2)

    def _draw_tokens(self, areas: list[QRect]) -> None:
        """Into the kept picture, so that a frame of a drag costs the same with any crowd."""
        placement = self.placement
        with QPainter(self._picture) as painter:
            for area in areas:
                painter.setClipRect(area + BLEED)
                painter.drawPixmap(0, 0, self._field)
                for who, cell in placement.within(area + BLEED * 2):
                    if who in placement.markers:
                        glyph = icon_pixmap("sword", colors().accent_text)
                        paint_dropped_weapon(painter, QRectF(cell), glyph)
                    else:
                        painter.drawPixmap(cell.topLeft(), self.sprites.picture(who, cell.size()))

    def _start_afresh(self) -> None:
        placement, ratio = self.placement, self.devicePixelRatioF()
        self.sprites.pictures.use_look(ratio)
        self._painted = placement.zones, placement.melees
        with painting(self.size(), ratio, colors().panel) as (self._field, painter):
            paint_field(painter, placement.zones, placement.unit, placement.melees)
        self._picture = QPixmap(self._field)
        self._draw_tokens([self.rect()])

    def resizeEvent(self, event: QResizeEvent) -> None:
        growth = min(self.width() / em(_ROOMY[0]), self.height() / em(_ROOMY[1]))
        self.placement.resize(self.rect(), min(em() * max(1.0, growth), self.width() / _LEAST_WIDE))
        self._picture = QPixmap()
        self._refresh_ruler()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange):
            self._picture = QPixmap()
            self.update()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture.isNull():
            self._start_afresh()
        zones, unit = self.placement.zones, self.placement.unit
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.ruler and ruler_band(zones, unit).intersects(event.rect()):
                paint_ruler(painter, zones, unit, self.ruler)
            if self.selection.aiming:
                self._paint_aim(painter, self.selection.aiming)
            self.flashes.paint(painter, unit, self.placement.within)
            self.paint_over(painter)

    def _paint_aim(self, painter: QPainter, aiming: Aiming) -> None:
        from dorms_desktop.ui.board.aim_art import paint_aim

        riders = {x.id: x.rider for x in self.model.state.combatants.values() if x.rider}
        paint_aim(painter, self.placement, aiming, riders)

    def paint_over(self, painter: QPainter) -> None:
        """For whatever the mouse carries."""
