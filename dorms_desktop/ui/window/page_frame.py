"""Holds one page, and scrolls it as a last resort, such as under a huge font on a small screen."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QWidget


class PageFrame(QScrollArea):
    """Qt's own resizing would give wrapped text its preferred height, and so scroll too soon."""

    def __init__(self, stack: QStackedWidget, page: QWidget) -> None:
        super().__init__(stack)  # Each change of parent restyles every widget below.
        self.page = page
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Asked for a widget that Qt made, PySide loads every widget class to find its type.
        self.setViewport(QWidget())
        self.setWidget(page)
        page.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        stack.addWidget(self)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.page.resize(self.viewport().size().expandedTo(self.page.minimumSizeHint()))
        return super().viewportEvent(event)
