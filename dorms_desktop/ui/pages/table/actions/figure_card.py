"""A figure with the terms behind it. Each term is a link to its rule."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dorms_desktop.rules.model.terms import Total
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.widgets.parts import tooltip

_JOINT = " · "


class Phrase(Struct, frozen=True):
    """`full` is the wording with its reason, for the tooltip."""

    text: str
    full: str = ""
    rule: str = ""
    struck: bool = False
    starts_line: bool = False


def phrases(total: Total) -> list[Phrase]:
    return [
        Phrase(str(replace(term, counted=True, note="")), str(term), term.rule, not term.counted)
        for term in total.terms
    ]


class FigureCard(QWidget):
    """Painted by hand: it changes on every click, and rich-text labels would relayout the page."""

    rule_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.caption = self.figure = ""
        self.phrases: tuple[Phrase, ...] = ()
        self._small, self._large, self._capitals = font(0.9), font(1.4, True), font(0.8, True)
        self._struck = font(0.9)
        self._struck.setStrikeOut(True)
        self.boxes: list[tuple[QRect, Phrase]] = []
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(em(6), em(4.9))

    def show_figure(self, caption: str, figure: str, parts: Iterable[Phrase]) -> None:
        shown = caption, figure, tuple(parts)
        if shown != (self.caption, self.figure, self.phrases):
            self.caption, self.figure, self.phrases = shown
            self.setAccessibleName(f"{caption}: {figure}")
            self.setAccessibleDescription(self.explanation())
            self.setToolTip("")
            self.update()

    def explanation(self) -> str:
        return "\n".join(phrase.full or phrase.text for phrase in self.phrases)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit = colors(), em()
        room = self.rect().adjusted(10, 6, -8, -2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.card))
            painter.drawRoundedRect(self.rect(), 6, 6)
            for text, text_font, color, lines in (
                (self.caption.upper(), self._capitals, theme.muted, 0.85),
                (self.figure, self._large, theme.text, 1.55),
            ):
                painter.setFont(text_font)
                painter.setPen(QColor(color))
                cut = painter.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideRight, room.width()
                )
                painter.drawText(room, cut)
                room.setTop(room.top() + round(unit * lines))
            painter.setPen(QColor(theme.muted))
            self._paint_phrases(painter, room)

    def _paint_phrases(self, painter: QPainter, room: QRect) -> None:
        metrics = QFontMetrics(self._small)
        line, joint = metrics.height(), metrics.horizontalAdvance(_JOINT)
        x, y, self.boxes = room.left(), room.top(), []
        for phrase in self.phrases:
            text = metrics.elidedText(phrase.text[:200], Qt.TextElideMode.ElideRight, room.width())
            width = metrics.horizontalAdvance(text)
            painter.setFont(self._small)
            if x > room.left() and (phrase.starts_line or x + joint + width > room.right()):
                if y + 2 * line > room.bottom() + 2:
                    painter.drawText(x, y + metrics.ascent(), " …")
                    return
                x, y = room.left(), y + line
            elif x > room.left():
                painter.drawText(x, y + metrics.ascent(), _JOINT)
                x += joint
            if phrase.struck:
                painter.setFont(self._struck)
            painter.drawText(x, y + metrics.ascent(), text)
            self.boxes.append((QRect(x, y, width, line), phrase))
            x += width

    def _rule_at(self, point: QPoint) -> str:
        return next((phrase.rule for box, phrase in self.boxes if box.contains(point)), "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        linked = self._rule_at(event.position().toPoint())
        self.setCursor(Qt.CursorShape.PointingHandCursor if linked else Qt.CursorShape.ArrowCursor)
        link = f"\n\nClick for the rule: {linked}" if linked else ""
        self.setToolTip(tooltip(self.explanation() + link))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if rule := self._rule_at(event.position().toPoint()):
            self.rule_wanted.emit(rule)
