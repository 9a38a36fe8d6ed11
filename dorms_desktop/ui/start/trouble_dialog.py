"""Says what is wrong with a file, and offers the ways forward."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from dorms_desktop.ui.base.icons import icon_pixmap
from dorms_desktop.ui.base.theme import colors, em
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, label, row


class Way(NamedTuple):
    text: str
    take: Callable[[], object]


class TroubleDialog(Dialog):
    """The first of the `ways` is the one advised."""

    def __init__(
        self, parent: QWidget, title: str, cause: str, advice: str = "", ways: Sequence[Way] = ()
    ) -> None:
        super().__init__(parent, title)
        self.setAccessibleDescription(f"{cause} {advice}")
        sign = QLabel()
        sign.setPixmap(icon_pixmap("triangle-alert", colors().danger, em(6)))
        sign.setScaledContents(True)
        sign.setFixedSize(em(2.2), em(2.2))
        self.cause = label(cause, wrap=True)
        self.cause.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.advice = label(advice, "muted", wrap=True)
        self.ways = [
            button(way.text, partial(self._take, way), "" if number else "primary")
            for number, way in enumerate(ways)
        ]
        leave = button("Not now" if ways else "Close", self.reject)
        words = column(label(title, "title"), self.cause, self.advice, STRETCH)
        top = row(column(sign, STRETCH), (words, 1), spacing=em(0.9))
        layout = column((top, 1), row(STRETCH, *self.ways, leave), spacing=em(1), margin=em(1.3))
        self.setLayout(layout)
        first = (*self.ways, leave)[0]
        first.setDefault(True)
        first.setFocus()
        width = max(em(34), layout.minimumSize().width())
        self.setFixedSize(width, layout.totalHeightForWidth(width))

    def _take(self, way: Way) -> None:
        self.accept()
        way.take()
