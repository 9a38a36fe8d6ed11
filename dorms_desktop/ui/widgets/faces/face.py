"""A creature's picture or emblem in the shape of its token."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPixmap, QTransform

from dorms_desktop.rules.figures.labels import initials
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.widgets.faces.token_art import paint_emblem, side_shape


def paint_face(
    painter: QPainter,
    rect: QRectF,
    name: str,
    picture: QPixmap | None,
    emblem: str,
    side: Side = Side.PARTY,
) -> None:
    theme, shape = colors(), side_shape(rect, side)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(shape, QColor(theme.party_token if side is Side.PARTY else theme.foes_token))
    if picture is None and emblem:
        paint_emblem(painter, rect, emblem, side, theme.on_token)
    elif picture is None:
        painter.setPen(QColor(theme.on_token))
        painter.setFont(font(rect.height() / em(2.3), bold=True))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, initials(name))
    else:
        painter.fillPath(shape, _cover(picture, rect, painter.device().devicePixelRatio()))
    painter.restore()


def _cover(picture: QPixmap, rect: QRectF, ratio: float) -> QBrush:
    """The square that is kept of a tall picture is its top, where the face is."""
    side, pixels = min(picture.width(), picture.height()), round(rect.width() * ratio)
    square = picture.copy((picture.width() - side) // 2, 0, side, side)
    brush = QBrush(square.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation))
    brush.setTransform(QTransform(1 / ratio, 0, 0, 1 / ratio, rect.x(), rect.y()))
    return brush
