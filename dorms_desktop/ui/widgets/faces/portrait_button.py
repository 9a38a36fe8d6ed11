"""The button that shows a creature's face, and changes it."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QMenu

from dorms_desktop.rules.model.positions import Side
from dorms_desktop.ui.base.portraits import (
    choose_picture,
    dropped_picture,
    portrait_pixmap,
    take_picture,
)
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import colors, em
from dorms_desktop.ui.widgets.faces.emblem_picker import EmblemPicker
from dorms_desktop.ui.widgets.faces.face import paint_face
from dorms_desktop.ui.widgets.faces.token_art import side_shape
from dorms_desktop.ui.widgets.parts import action


class PortraitButton(QAbstractButton):
    chosen = Signal(object)  # A picture's Path, or None to take the portrait away.
    emblem_chosen = Signal(object)  # None follows the name.

    def __init__(self, session: Session, side: Side, size: float) -> None:
        """`size` is in lines of text."""
        super().__init__()
        self.portrait_id: str | None = None
        self._session, self._side, self._name, self._emblem = session, side, "", ""
        self.setFixedSize(em(size), em(size))
        self.setAccessibleName("Portrait")
        self.setToolTip("Click to choose a portrait or an emblem, or drop a picture here")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAcceptDrops(True)
        self.menu = QMenu(self)
        self.menu.addAction(action(self, "Choose a picture…", self._choose))
        self.menu.addAction(action(self, "Choose an emblem…", self._choose_emblem))
        self._removal = action(self, "Remove the portrait", self._remove)
        self.menu.addAction(self._removal)
        self.clicked.connect(self._clicked)

    def show_face(self, name: str, portrait_id: str | None, emblem: str) -> None:
        self._name, self.portrait_id, self._emblem = name, portrait_id, emblem
        self.update()

    def _clicked(self) -> None:
        self._removal.setEnabled(self.portrait_id is not None)
        self.menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _choose_emblem(self) -> None:
        EmblemPicker(self, self.emblem_chosen.emit).open()

    def _choose(self) -> None:
        if path := choose_picture(self):
            self.chosen.emit(path)

    def _remove(self) -> None:
        self.chosen.emit(None)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_picture(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := take_picture(event):
            self.chosen.emit(path)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        picture = portrait_pixmap(self._session, self.portrait_id)
        invites = self.hasFocus() or self.underMouse()
        with QPainter(self) as painter:
            name, emblem = ("+", "") if invites else (self._name or "+", self._emblem)
            paint_face(painter, rect, name, picture, emblem, self._side)
            if invites:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                outline = QPen(QColor(colors().accent_text), 2)
                painter.strokePath(side_shape(rect, self._side), outline)
