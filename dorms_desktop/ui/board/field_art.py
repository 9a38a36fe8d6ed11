"""Paints the board under the tokens: the zones, their headings, and the ruler of ranges."""

from collections.abc import Container, Mapping
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from dorms_desktop.rules.model.positions import FEET, Position, Side, position_of, range_between
from dorms_desktop.ui.base.theme import colors
from dorms_desktop.ui.board.geometry import CAPTION_LINES, HEADING_LINES, RULER_LINES, Crowd
from dorms_desktop.ui.widgets.faces.token_art import pill_fits, sized_font, stamp_pill

_CENTER = Qt.AlignmentFlag.AlignCenter
_FADE_PER_STEP = 0.13
_TITLE_SIZES = (1.0, 0.85, 0.72)


class Ruler(Struct, frozen=True):
    """The range from `origin` to each place where an opponent stands."""

    origin: int
    side: Side
    ranges: dict[int, Position]
    aimed_at: int | None = None


def measure(
    crowds: Mapping[int, Crowd], origin: int, side: Side, across: bool, aimed_at: int | None = None
) -> Ruler:
    other = Side.FOES if side is Side.PARTY else Side.PARTY
    ranges = {at: range_between(origin, at, across) for at, x in crowds.items() if x.of(other)}
    return Ruler(origin, side, ranges, aimed_at)


def between_the_sides(crowds: Mapping[int, Crowd], across: bool) -> Ruler | None:
    """For while nobody is acting: from the foremost of the party."""
    front = max((place for place, crowd in crowds.items() if crowd.party), default=None)
    return None if front is None else measure(crowds, front, Side.PARTY, across)


def paint_field(
    painter: QPainter, zones: dict[int, QRect], unit: float, melees: Container[int] = ()
) -> None:
    """`unit` is the height of a line of text. `melees` are the places where both sides stand."""
    theme = colors()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for place, zone in zones.items():
        fill = QColor(theme.foes_zone if place > 0 else theme.party_zone if place else theme.card)
        fill.setAlphaF(1 - _FADE_PER_STEP * max(0, abs(place) - 1))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.melee_zone) if place in melees else fill)
        painter.drawRoundedRect(zone, unit / 3, unit / 3)
        _paint_heading(painter, zone, position_of(place), unit)
        feet = FEET.get(position_of(place))
        caption = "in melee" if place in melees else f"{feet} ft" if feet else ""
        painter.setFont(sized_font(unit * 0.7, bold=place in melees))
        painter.setPen(QColor(theme.accent_text if place in melees else theme.muted))
        line = QRectF(zone.left(), zone.top() + 1, zone.width(), CAPTION_LINES * unit)
        painter.drawText(line, _CENTER, caption)
    painter.setFont(sized_font(unit * 0.62, bold=True))
    for side, text in ((Side.PARTY, "PARTY'S SIDE"), (Side.FOES, "FOES' SIDE")):
        half = QRectF(zones[side.homeward].united(zones[5 * side.homeward]))
        line = QRectF(half.left(), half.top() - HEADING_LINES * unit, half.width(), unit * 0.85)
        painter.setPen(theme.side(side))
        painter.drawText(line, _CENTER, text)
    painter.restore()


@lru_cache(64)
def _title_width(title: str, pixels: float) -> float:
    return QFontMetricsF(sized_font(pixels, title=True)).horizontalAdvance(title)


def _paint_heading(painter: QPainter, zone: QRect, position: Position, unit: float) -> None:
    line = QRectF(zone.left() - 1, zone.top() - unit * 1.35, zone.width() + 2, unit * 1.3)
    fits = _title_width(position.label, unit) <= line.width()
    title = position.label if fits else position.name.title()
    for size in _TITLE_SIZES:
        if _title_width(title, unit * size) <= line.width():
            break
    painter.setFont(sized_font(unit * size, title=True))
    painter.setPen(QColor(colors().text))
    painter.drawText(line, _CENTER | Qt.TextFlag.TextDontClip, title)


def ruler_band(zones: dict[int, QRect], unit: float) -> QRect:
    line = zones[-5].united(zones[5])
    return QRect(line.left(), line.bottom() + 1, line.width(), round(RULER_LINES * unit))


def paint_ruler(painter: QPainter, zones: dict[int, QRect], unit: float, ruler: Ruler) -> None:
    """A line under the zones, from a dot at the origin to a label at each group of opponents."""
    theme, middle = colors(), QRectF(ruler_band(zones, unit)).center().y() + unit * 0.1
    stops = [zones[at].center().x() for at in (ruler.origin, *ruler.ranges)]
    edges = zones[-5].left(), zones[5].right()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(line := theme.side(ruler.side), unit / 8))
    painter.setBrush(line)
    painter.drawLine(QLineF(min(stops), middle, max(stops), middle))
    painter.drawEllipse(QPointF(stops[0], middle), unit * 0.25, unit * 0.25)
    for x, (place, distance) in zip(stops[1:], ruler.ranges.items(), strict=True):
        # A label may spread halfway to the next one, and as far as the board's edge.
        gaps = (abs(stop - x) for stop in stops if stop != x)
        width = min(*gaps, *(2 * abs(edge - x) for edge in edges))
        room = QRectF(x - width / 2, middle - 1, width, 2)
        text = "Out of range" if distance is Position.OUT else f"{distance.label} range"
        if not pill_fits(text, unit * 0.72, width):
            text = distance.name.title()
        ink = theme.accent_text if place == ruler.aimed_at else theme.text
        stamp_pill(painter, room, text, unit * 0.72, ink, line.name(), theme.field)
    painter.restore()
