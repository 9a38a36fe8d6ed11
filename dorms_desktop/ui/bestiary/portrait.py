"""A monster's picture, which is clicked to choose another or has a file dropped on it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton

from dorms_desktop.ui.portraits import choose_picture, dropped_picture, portrait_pixmap
from dorms_desktop.ui.session import Session
from dorms_desktop.ui.theme import colors, em, font
from dorms_desktop.ui.widgets.parts import action, tooltip


class PortraitButton(QPushButton):
    """`on_choice` gets a picture file, or None to take the picture away."""

    def __init__(self, session: Session, on_choice: Callable[[Path | None], object]) -> None:
        super().__init__()
        self._session, self._on_choice = session, on_choice
        self.portrait_id: str | None = None
        self.setAccessibleName("Portrait")
        self.setToolTip(tooltip("Click to choose a picture, or drop one here."))
        self.setFixedSize(em(3.6), em(3.6))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.setAcceptDrops(True)
        self._menu = QMenu(self)
        self._menu.addAction(action(self, "Choose another picture…", self._choose))
        self._menu.addAction(action(self, "Remove the picture", lambda: on_choice(None)))
        self.clicked.connect(self._clicked)

    def show_portrait(self, portrait_id: str | None) -> None:
        self.portrait_id = portrait_id
        self.update()

    def _clicked(self) -> None:
        if self.portrait_id:
            self._menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        else:
            self._choose()

    def _choose(self) -> None:
        if path := choose_picture(self):
            self._on_choice(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_picture(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_picture(event.mimeData()):
            event.acceptProposedAction()
            self._on_choice(path)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        pixmap = portrait_pixmap(self._session, self.portrait_id)
        with QPainter(self) as painter:
            if pixmap is None:
                painter.setFont(font(0.82))
                painter.setPen(QColor(colors().muted))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Add\nportrait")
                return
            hint = QPainter.RenderHint
            painter.setRenderHints(hint.Antialiasing | hint.SmoothPixmapTransform)
            inside = self.rect().adjusted(1, 1, -1, -1)
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(inside), 5, 5)
            painter.setClipPath(outline)
            side = min(pixmap.width(), pixmap.height())
            square = QRect((pixmap.width() - side) // 2, (pixmap.height() - side) // 2, side, side)
            painter.drawPixmap(inside, pixmap, square)
