"""What a list says while it has no rows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QAbstractItemView

from dorms_desktop.ui.theme import colors, em


def explain_if_empty(view: QAbstractItemView, hint: str) -> None:
    """For the end of the view's `paintEvent`."""
    if view.model().rowCount() == 0:
        with QPainter(view.viewport()) as painter:
            painter.setPen(QColor(colors().muted))
            room = view.viewport().rect().adjusted(em(1), 0, -em(1), 0)
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, hint)
