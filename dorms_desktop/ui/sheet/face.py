"""A character's round picture, or their initials."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QAbstractButton, QMenu

from dorms_desktop.ui.board.token_art import initials
from dorms_desktop.ui.portraits import choose_picture, portrait_pixmap, set_portrait
from dorms_desktop.ui.sheet.draft import Draft
from dorms_desktop.ui.theme import colors, em, font
from dorms_desktop.ui.widgets.parts import action


def paint_face(painter: QPainter, rect: QRectF, name: str, picture: QPixmap | None) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors().party_token))
    painter.drawEllipse(rect)
    if picture is None:
        painter.setPen(QColor(colors().on_token))
        painter.setFont(font(rect.height() / em(2.3), bold=True))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, initials(name))
    else:
        painter.setBrush(_cover(picture, rect, painter.device().devicePixelRatio()))
        painter.drawEllipse(rect)
    painter.restore()


def _cover(picture: QPixmap, rect: QRectF, ratio: float) -> QBrush:
    """The square that is kept of a tall picture is its top, where the face is."""
    side, pixels = min(picture.width(), picture.height()), round(rect.width() * ratio)
    square = picture.copy((picture.width() - side) // 2, 0, side, side)
    brush = QBrush(square.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation))
    brush.setTransform(QTransform(1 / ratio, 0, 0, 1 / ratio, rect.x(), rect.y()))
    return brush


class PortraitButton(QAbstractButton):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.setFixedSize(em(4.6), em(4.6))
        self.setAccessibleName("Portrait")
        self.setToolTip("Click to choose a portrait, or drop a picture on the sheet")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.menu = QMenu(self)
        self.menu.addAction(action(self, "Choose another picture…", self._choose))
        self.menu.addAction(action(self, "Remove the portrait", self._remove))
        self.clicked.connect(self._clicked)
        draft.updated.connect(self.update)

    def _clicked(self) -> None:
        if self._draft.character.portrait is None:
            self._choose()
        else:
            self.menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _choose(self) -> None:
        if path := choose_picture(self):
            set_portrait(self._draft.session, self._draft.id, path)

    def _remove(self) -> None:
        set_portrait(self._draft.session, self._draft.id, None)

    def paintEvent(self, event: QPaintEvent) -> None:
        character, rect = self._draft.character, QRectF(self.rect()).adjusted(2, 2, -2, -2)
        picture = portrait_pixmap(self._draft.session, character.portrait)
        invites = self.hasFocus() or self.underMouse()
        with QPainter(self) as painter:
            paint_face(painter, rect, "+" if invites else character.name, picture)
            if invites:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(colors().accent_text), 2))
                painter.drawEllipse(rect)
