"""Paints one token into a cell of any size, from a plain value that is safe to show anyone."""

from functools import lru_cache
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap

from dorms_desktop.rules.figures.labels import is_serial
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.ui.base.icons import icon_pixmap, painting
from dorms_desktop.ui.base.theme import colors, font

_CENTER = Qt.AlignmentFlag.AlignCenter
_LEAST_EMBLEM = 20
_LEAST_TEXT_PIXELS = 6
_LEAST_BADGE_CELL = 38


class TokenFace(Struct, frozen=True, kw_only=True):
    """`health` runs from 0 to 1, or is None for no bar. `badge` is the most pressing condition."""

    name: str
    side: Side
    label: str
    emblem: str = ""
    health: float | None = None
    hit_points: str = ""
    badge: str = ""
    time_left: str = ""
    countdown: str = ""
    portrait: str | None = None
    mount: str = ""
    mount_health: float | None = None
    fallen: bool = False
    dead: bool = False
    hidden: bool = False
    active: bool = False
    selected: bool = False
    targeted: bool = False


def sized_font(pixels: float, bold: bool = False, title: bool = False) -> QFont:
    return QFont(_kept_font(max(1, round(pixels)), bold, title))


@lru_cache(128)
def _kept_font(pixels: int, bold: bool, title: bool) -> QFont:
    """Copies share its typeface, which a new font would have to look up."""
    result = font(bold=bold, title=title)
    result.setPixelSize(pixels)
    QFontMetricsF(result).height()
    return result


def fitted(text: str, text_font: QFont, width: float, keep_end: bool = False) -> str:
    mode = Qt.TextElideMode.ElideMiddle if keep_end else Qt.TextElideMode.ElideRight
    return QFontMetricsF(text_font).elidedText(" ".join(text[:200].split()), mode, width)


def fitted_name(name: str, text_font: QFont, width: float) -> str:
    """The number that tells namesakes apart is never cut."""
    stem, _, serial = name.rpartition(" ")
    metrics = QFontMetricsF(text_font)
    if not (stem and is_serial(serial)) or metrics.horizontalAdvance(name[:200]) <= width:
        return fitted(name, text_font, width)
    return f"{fitted(stem, text_font, width - metrics.horizontalAdvance(f' {serial}'))} {serial}"


def paint_pill(
    painter: QPainter,
    center: QRectF,
    text: str,
    pixels: float,
    color: str,
    outline: str = "",
    fill: str = "",
    tail: str = "",
) -> None:
    """As wide as its text, but no wider than `center`, in whose middle it sits.

    Only the text is cut to fit, and never the `tail` after it.
    """
    text, width = _pill_text(text, tail and f" {tail}", pixels, center.width())
    pill = QRectF(0, 0, width, pixels * 1.4)
    pill.moveCenter(center.center())
    painter.setPen(QColor(outline or colors().line))
    painter.setBrush(QColor(fill or colors().field))
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
    painter.setFont(sized_font(pixels))
    painter.setPen(QColor(color))
    painter.drawText(pill, _CENTER, text)


def stamp_pill(
    painter: QPainter,
    center: QRectF,
    text: str,
    pixels: float,
    color: str,
    outline: str,
    fill: str,
) -> None:
    """Like `paint_pill`, from a kept picture: for the few that are painted again and again."""
    ratio = painter.device().devicePixelRatioF()
    text, width = _pill_text(text, "", pixels, center.width())
    picture = _pill_picture(text, pixels, width, color, outline, fill, ratio)
    box = QRectF(QPointF(), picture.deviceIndependentSize())
    box.moveCenter(center.center())
    painter.drawPixmap(box.topLeft().toPoint(), picture)


@lru_cache(128)
def _pill_picture(
    text: str, pixels: float, width: float, color: str, outline: str, fill: str, ratio: float
) -> QPixmap:
    box = QRect(0, 0, ceil(width) + 3, round(pixels * 1.4) + 3)  # Its outline is on whole pixels.
    with painting(box.size(), ratio) as (picture, painter):
        paint_pill(painter, QRectF(box), text, pixels, color, outline, fill)
    return picture


def pill_fits(text: str, pixels: float, width: float) -> bool:
    return _pill_text(text, "", pixels, width)[0] == text


@lru_cache(512)
def _pill_text(text: str, tail: str, pixels: float, most: float) -> tuple[str, float]:
    """With the pill's width. Measuring takes longer than painting."""
    text_font = sized_font(pixels)
    metrics = QFontMetricsF(text_font)
    text = fitted(text, text_font, most - pixels * 0.6 - metrics.horizontalAdvance(tail)) + tail
    return text, min(metrics.horizontalAdvance(text) + pixels, most)


def paint_bar(painter: QPainter, track: QRectF, health: float, side: Side) -> None:
    radius = track.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors().line))
    painter.drawRoundedRect(track, radius, radius)
    if health > 0:
        filled = QRectF(track)
        filled.setWidth(max(track.height(), track.width() * min(1, health)))
        painter.setBrush(colors().side(side))
        painter.drawRoundedRect(filled, radius, radius)


def side_shape(box: QRectF, side: Side) -> QPainterPath:
    """Round for the party and square for foes, so that color is not the only sign."""
    path = QPainterPath()
    if side is Side.PARTY:
        path.addEllipse(box)
    else:
        path.addRoundedRect(box, box.width() * 0.2, box.width() * 0.2)
    return path


def _grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)


def paint_token(
    painter: QPainter, cell: QRectF, face: TokenFace, portrait: QPixmap | None = None
) -> None:
    """A tall cell gets a name, a wide one a countdown, and a square one is compact."""
    if face.countdown and cell.width() > cell.height():
        _paint_countdown(painter, cell.adjusted(cell.height() + 2, 0, 0, 0), face.countdown)
        cell = QRectF(cell.left(), cell.top(), cell.height(), cell.height())
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    named, height = cell.height() > cell.width(), cell.height()
    size = height * (0.5 if named else 0.66)
    body = QRectF(cell.center().x() - size / 2, cell.top() + size * 0.17, size, size)
    if face.selected:
        painter.setPen(QPen(QColor(colors().text), 1))
        painter.setBrush(QColor(colors().hover))
        painter.drawRoundedRect(_grown(cell, -0.5), size * 0.16, size * 0.16)
    if face.mount:
        _paint_mount(painter, body, face)
    pictured = _paint_body(painter, body, face, portrait)
    _paint_rings(painter, body, face)
    if pictured:
        _paint_label(painter, cell, body, face, named)
    text_pixels = size * 0.2 + 3.4
    track = QRectF(body.left(), body.bottom() + size * 0.17, size, max(1.5, size * 0.09))
    if face.health is not None and not face.fallen:
        paint_bar(painter, track, face.health, face.side)
    if named:
        _paint_captions(painter, cell, body, face, text_pixels)
    elif face.badge and not (face.dead or face.countdown):
        _paint_compact_badge(painter, cell, body, face)
    painter.restore()


def paint_emblem(painter: QPainter, body: QRectF, emblem: str, side: Side, color: str) -> None:
    box = _grown(body, -body.width() * (0.17 if side is Side.PARTY else 0.11))
    pixels = round(box.width() * painter.device().devicePixelRatio())
    glyph = icon_pixmap(emblem, color, pixels, "emblems")
    painter.drawPixmap(box, glyph, QRectF(glyph.rect()))


def _paint_body(painter: QPainter, body: QRectF, face: TokenFace, portrait: QPixmap | None) -> bool:
    """Whether a picture took the place of the label."""
    theme, shape = colors(), side_shape(body, face.side)
    hollow = face.fallen or face.hidden
    fill = theme.party_token if face.side is Side.PARTY else theme.foes_token
    painter.fillPath(shape, QColor(theme.card if hollow else fill))
    ink = theme.muted if hollow else theme.on_token
    if portrait is not None and not hollow:
        square = min(portrait.width(), portrait.height())
        part = QRectF((portrait.width() - square) / 2, 0, square, square)
        painter.save()
        painter.setClipPath(shape)
        painter.drawPixmap(body, portrait, part)
        painter.restore()
        painter.strokePath(shape, QPen(theme.side(face.side), body.width() * 0.05))
        return True
    if hollow:
        style = Qt.PenStyle.DotLine if face.hidden else Qt.PenStyle.SolidLine
        painter.strokePath(shape, QPen(theme.side(face.side), max(1, body.width() * 0.04), style))
    if face.emblem and not face.fallen and body.width() >= _LEAST_EMBLEM:
        paint_emblem(painter, body, face.emblem, face.side, ink)
        return True
    pixels = max(body.width() * 0.38, min(11, body.width() * 0.52))
    pixels *= min(1, 2.6 / len(face.label))
    if pixels >= _LEAST_TEXT_PIXELS:
        text_font = sized_font(pixels, bold=True)
        text_font.setStrikeOut(face.dead)
        painter.setFont(text_font)
        painter.setPen(QColor(ink))
        painter.drawText(_grown(body, body.width()), _CENTER, face.label)
    return False


def _paint_label(
    painter: QPainter, cell: QRectF, body: QRectF, face: TokenFace, named: bool
) -> None:
    """Over a picture: the number where the name is written out, and otherwise the whole label."""
    size, number = body.width(), face.name.rpartition(" ")[2]
    if named and number != face.name and is_serial(number):
        pixels = size * 0.2 + 3.4
        corner = QRectF(body.left() - size * 0.36, cell.top() + 1, size * 0.72, pixels * 1.3)
        # In either theme, the reverse of the hit points at the other corner.
        paint_pill(painter, corner, number[-3:], pixels, colors().field, fill=colors().text)
    elif not named and size >= _LEAST_EMBLEM / 2:
        pixels = max(8, size * 0.3)
        band = QRectF(cell.left(), body.bottom() - pixels * 1.1, cell.width(), pixels * 1.4)
        paint_pill(painter, band, face.label, pixels, colors().text)


def _paint_mount(painter: QPainter, body: QRectF, face: TokenFace) -> None:
    """A saddle of the mount's own color, wider than its rider, with the mount's own bar."""
    size = body.width()
    saddle = QRectF(body.left() - size * 0.24, body.top() + size * 0.42, size * 1.48, size * 0.62)
    painter.setPen(QPen(colors().side(face.side), max(1, size * 0.04)))
    painter.setBrush(QColor(colors().card))
    painter.drawRoundedRect(saddle, size * 0.2, size * 0.2)
    if face.mount_health is not None:
        filled = QRectF(saddle)
        filled.setTop(saddle.bottom() - saddle.height() * face.mount_health)
        painter.save()
        painter.setClipRect(filled)
        painter.setBrush(colors().side(face.side))
        painter.drawRoundedRect(saddle, size * 0.2, size * 0.2)
        painter.restore()


def _paint_rings(painter: QPainter, body: QRectF, face: TokenFace) -> None:
    ring, width = side_shape(_grown(body, body.width() * 0.11), face.side), body.width() * 0.055
    if face.active:
        painter.strokePath(ring, QPen(QColor(colors().accent_text), max(1.5, width)))
    if face.targeted:
        painter.strokePath(ring, QPen(QColor(colors().text), max(1.5, width), Qt.PenStyle.DashLine))


def _paint_captions(
    painter: QPainter, cell: QRectF, body: QRectF, face: TokenFace, pixels: float
) -> None:
    size, theme = body.width(), colors()
    text_font = sized_font(pixels, bold=face.active)
    line = QRectF(cell.left(), body.bottom() + size * 0.28, cell.width(), pixels * 1.45)
    painter.setFont(text_font)
    painter.setPen(QColor(theme.text))
    painter.drawText(line, _CENTER, fitted_name(face.name, text_font, cell.width() - 2))
    if badge := face.badge or (face.mount and f"on {face.mount}"):
        band = QRectF(cell.left() + 1, body.bottom() - size * 0.17, cell.width() - 2, size * 0.3)
        paint_pill(painter, band, badge, pixels * 0.9, theme.accent_text, tail=face.time_left)
    if face.hit_points:
        width = min(size * 0.8, cell.right() - body.right() + size * 0.3)
        corner = QRectF(body.right() - size * 0.3, cell.top() + 1, width, pixels * 1.3)
        paint_pill(painter, corner, face.hit_points, pixels * 0.85, theme.text)


def _paint_countdown(painter: QPainter, room: QRectF, countdown: str) -> None:
    text_font = sized_font(min(room.height() * 0.33, room.width() / 8))
    lines = (fitted(line, text_font, room.width()) for line in countdown.split(", "))
    painter.setFont(text_font)
    painter.setPen(QColor(colors().accent_text))
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, "\n".join(lines))


def _paint_compact_badge(painter: QPainter, cell: QRectF, body: QRectF, face: TokenFace) -> None:
    """The word where it can be read, and otherwise a dot that says there is one."""
    if cell.width() >= _LEAST_BADGE_CELL:
        pixels = max(8, cell.width() * 0.17)
        band = QRectF(cell.left(), cell.top() + 0.5, cell.width(), pixels * 1.4)
        paint_pill(painter, band, face.badge, pixels, colors().accent_text, tail=face.time_left)
        return
    size = body.width() * 0.4
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors().accent))
    painter.drawEllipse(QRectF(body.right() - size * 0.6, body.top() - size * 0.3, size, size))


def paint_dropped_weapon(painter: QPainter, cell: QRectF, glyph: QPixmap) -> None:
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.drawPixmap(_grown(cell, -cell.width() * 0.18), glyph, QRectF(glyph.rect()))
    painter.restore()
