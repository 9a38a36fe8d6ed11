"""A page as a list of marks, laid out once and painted alike in preview, PDF and print."""

from enum import Enum, StrEnum

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPageSize, QPainterPath

from dorms_desktop.printing import lettering
from dorms_desktop.printing.lettering import SMALLEST, Style

BLACK, GREY, RULE, TINT, WHITE = "#000000", "#484848", "#b4b4b4", "#ececec", "#ffffff"
CAPTION = Style(SMALLEST, bold=True, grey=True)
GAP = 7.0
_MARGIN = 32.0


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> QPageSize:
        ids = QPageSize.PageSizeId
        return QPageSize(ids.A4 if self is Paper.A4 else ids.Letter)


class Align(Enum):
    """The share of the spare room that goes before the text."""

    LEFT = 0.0
    CENTER = 0.5
    RIGHT = 1.0


class Text(Struct, frozen=True):
    box: QRectF
    line: str
    style: Style


class Shape(Struct, frozen=True):
    path: QPainterPath
    weight: float
    ink: str
    fill: str | None


class Picture(Struct, frozen=True):
    box: QRectF
    image: QImage


def split_across(box: QRectF, *shares: float, gap: float = GAP) -> list[QRectF]:
    unit = (box.width() - gap * (len(shares) - 1)) / sum(shares)
    parts, left = [], box.left()
    for share in shares:
        parts.append(QRectF(left, box.top(), share * unit, box.height()))
        left += share * unit + gap
    return parts


def grid(box: QRectF, across: int, down: int = 1, gap: float = GAP) -> list[QRectF]:
    """Cells of one size, row by row."""
    turned = split_across(QRectF(box.top(), 0, box.height(), 0), *[1] * down, gap=gap)
    rows = (QRectF(box.left(), part.left(), box.width(), part.width()) for part in turned)
    return [cell for row in rows for cell in split_across(row, *[1] * across, gap=gap)]


def take_top(box: QRectF, height: float, gap: float = GAP) -> tuple[QRectF, QRectF]:
    """The strip, and what is left under it."""
    return QRectF(box.x(), box.y(), box.width(), height), box.adjusted(0, height + gap, 0, 0)


def take_left(box: QRectF, width: float, gap: float = GAP) -> tuple[QRectF, QRectF]:
    return QRectF(box.x(), box.y(), width, box.height()), box.adjusted(width + gap, 0, 0, 0)


def brief(text: str, most: int = 40) -> str:
    line = lettering.one_line(text[: 4 * most])
    return line if len(line) <= most else f"{line[: most - 1]}…"


class Page:
    """`body` is the room within the margins. `title` names the page in its notices."""

    def __init__(self, title: str, paper: Paper, landscape: bool = False) -> None:
        self.title = brief(title)
        self.paper = paper
        self.landscape = landscape
        upright = paper.size.sizePoints().toSizeF()
        self.size = upright.transposed() if landscape else upright
        self.body = QRectF(QPointF(), self.size).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        self.marks: list[Text | Shape | Picture] = []
        self._notices: list[str] = []

    @property
    def texts(self) -> list[Text]:
        return [mark for mark in self.marks if isinstance(mark, Text)]

    def notice(self, text: str) -> None:
        self._notices.append(text)

    def notices(self) -> list[str]:
        found = list(dict.fromkeys(self._notices))
        letters = dict.fromkeys(letter for text in self.texts for letter in text.line)
        if missing := [letter for letter in letters if not lettering.has_glyph(letter)]:
            codes = ", ".join(f"U+{ord(letter):04X}" for letter in missing[:4])
            more = f" and {len(missing) - 4} more" if len(missing) > 4 else ""
            found.append(f"no font on this computer can print {codes}{more}.")
        return [f"{self.title}: {text}" for text in found]

    def shape(
        self, path: QPainterPath, weight: float = 0.9, ink: str = BLACK, fill: str | None = None
    ) -> None:
        """A `weight` of 0 leaves out the outline."""
        self.marks.append(Shape(path, weight, ink, fill))

    def box(
        self, box: QRectF, weight: float = 0.9, fill: str | None = None, radius: float = 4
    ) -> None:
        path = QPainterPath()
        path.addRoundedRect(box, radius, radius)
        self.shape(path, weight, fill=fill)

    def rule(self, start: QPointF, end: QPointF, weight: float = 0.4, ink: str = RULE) -> None:
        path = QPainterPath(start)
        path.lineTo(end)
        self.shape(path, weight, ink)

    def ticks(self, box: QRectF, ticks: str, pitch: float, align: Align = Align.LEFT) -> None:
        """A box for each letter, at the top of `box`. That of an "x" is crossed off."""
        left = box.left() + (box.width() - pitch * len(ticks)) * align.value
        top, side = box.top() + 0.2 * pitch, 0.78 * pitch
        for index, tick in enumerate(ticks):
            square = QRectF(left + index * pitch, top, side, side)
            self.box(square, 0.6, radius=1)
            if tick == "x":
                self.rule(square.topLeft(), square.bottomRight(), 0.6, BLACK)
                self.rule(square.bottomLeft(), square.topRight(), 0.6, BLACK)

    def line(self, box: QRectF, line: str, style: Style, align: Align = Align.LEFT) -> None:
        """One line that is known to fit, at the top of `box`."""
        if line:
            width = lettering.width(line, style)
            left = box.left() + (box.width() - width) * align.value
            self.marks.append(Text(QRectF(left, box.top(), width, style.leading), line, style))

    def write(
        self, box: QRectF, text: str, style: Style, align: Align = Align.LEFT, what: str = "text"
    ) -> None:
        """Centers the text in the height of `box`. It shrinks to fit, and then is cut."""
        text = lettering.one_line(text)
        while True:
            lines = list(lettering.wrap(text, style, box.width()))
            room = max(1, int(box.height() / style.leading))
            if len(lines) <= room or style.size <= SMALLEST:
                break
            style = replace(style, size=max(SMALLEST, round(style.size * 0.92, 1)))
        if len(lines) > room:
            lines[room - 1 :] = [lettering.trail_off(lines[room - 1], style, box.width())]
            self.notice(f"the end of the {what} is left off.")
        top = (box.height() - len(lines) * style.leading) / 2
        for index, line in enumerate(lines):
            self.line(box.translated(0, top + index * style.leading), line, style, align)

    def heading(self, title: str, aside: str) -> QRectF:
        """Heads a handout, and gives the room under the heading."""
        strip, rest = take_top(self.body, 28)
        left, right = split_across(strip, 3, 2)
        self.write(left, title, Style(20, title=True), what="title")
        self.write(right, aside, Style(9, grey=True), Align.RIGHT, "subtitle")
        self.rule(strip.bottomLeft(), strip.bottomRight(), 1.4, BLACK)
        return rest
