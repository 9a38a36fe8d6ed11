"""What dialogs have in common."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.parts import button


class Dialog(QDialog):
    """It is deleted when it closes, unless it is `kept` to be shown again."""

    def __init__(self, parent: QWidget | None, title: str, kept: bool = False) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, not kept)

    def take_room(self, width: float, height: float) -> None:
        """In lines of text, or as much as the screen has inside a window's frame."""
        room = self.screen().availableSize() - QSize(em(1), em(3))
        self.resize(QSize(em(width), em(height)).boundedTo(room))


def default_button(text: str, on_click: Callable[[], object]) -> QPushButton:
    """The one that Enter presses."""
    widget = button(text, on_click, "primary")
    widget.setDefault(True)
    return widget
