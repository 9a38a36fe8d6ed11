"""The bundled SVG icons, in the theme's colors."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

from dorms_desktop.bundled import resource
from dorms_desktop.ui.base.theme import colors, em


@contextmanager
def painting(
    size: QSize, pixel_ratio: float = 1, ground: str = "transparent"
) -> Iterator[tuple[QPixmap, QPainter]]:
    """A picture filled with `ground`, and a smooth painter on it."""
    picture = QPixmap(size * pixel_ratio)
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(QColor(ground))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield picture, painter


@lru_cache(256)
def icon_pixmap(name: str, color: str, size: int = 48, folder: str = "icons") -> QPixmap:
    source = resource(folder, f"{name}.svg").read_bytes().replace(b"currentColor", color.encode())
    with painting(QSize(size, size)) as (pixmap, painter):
        QSvgRenderer(QByteArray(source)).render(painter)
    return pixmap


def icon(name: str) -> QIcon:
    return QIcon(icon_pixmap(name, colors().text))


def put_icon(button: QAbstractButton, name: str) -> None:
    """Qt sets a button's text tight against its icon, so the gap is drawn into the icon."""
    pixmap, size = icon_pixmap(name, colors().text), QSize(em(), em())
    if button.text():
        with painting(QSize(pixmap.width() * 5 // 4, pixmap.height())) as (wider, painter):
            painter.drawPixmap(0, 0, pixmap)
        pixmap, size = wider, QSize(em(1.25), em())
    button.setProperty("icon_name", name)
    button.setIcon(QIcon(pixmap))
    button.setIconSize(size)


def app_icon() -> QIcon:
    return QIcon(icon_pixmap("app", "", 128))
