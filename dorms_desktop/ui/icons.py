"""The bundled SVG icons, in the theme's colors."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from dorms_desktop.bundled import resource
from dorms_desktop.ui.theme import colors


@cache
def icon_pixmap(name: str, color: str, size: int = 48) -> QPixmap:
    source = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", color.encode())
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(source)).render(painter)
    return pixmap


def icon(name: str) -> QIcon:
    return QIcon(icon_pixmap(name, colors().text))


def app_icon() -> QIcon:
    return QIcon(icon_pixmap("app", "", 128))
