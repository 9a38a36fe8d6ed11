"""What a list or a page says while there is nothing in it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStackedWidget, QWidget

from dorms_desktop.ui.base.theme import colors, em
from dorms_desktop.ui.widgets.parts import STRETCH, column, frame, label, row


def explain_if_empty(view: QAbstractItemView, hint: str) -> None:
    """For the end of the view's `paintEvent`."""
    if view.model().rowCount() == 0:
        with QPainter(view.viewport()) as painter:
            painter.setPen(QColor(colors().muted))
            room = view.viewport().rect().adjusted(em(1), 0, -em(1), 0)
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, hint)


def form_or_empty(form: QWidget, text: str, way_out: QWidget) -> QStackedWidget:
    """The form is at index 0, and what stands in for it at 1."""
    message = label(text, "muted", wrap=True)
    message.setAlignment(Qt.AlignmentFlag.AlignCenter)
    middle = row(STRETCH, way_out, STRETCH)
    stack = QStackedWidget()
    stack.addWidget(form)
    stack.addWidget(
        frame(column(STRETCH, message, middle, STRETCH, spacing=12, margin=12), "panel")
    )
    return stack
