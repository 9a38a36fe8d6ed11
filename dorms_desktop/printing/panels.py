"""Titled lists and tables that share the room on a page: they shrink, and then are cut."""

from collections.abc import Sequence
from itertools import accumulate, count, takewhile
from textwrap import wrap

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath

from dorms_desktop.printing import lettering
from dorms_desktop.printing.lettering import SMALLEST, Style
from dorms_desktop.printing.page import (
    CAPTION,
    GAP,
    TINT,
    Align,
    Page,
    brief,
    grid,
    split_across,
    take_left,
    take_top,
)

_BAND = 14.0
_INSET = 5.0
_FOOT = 3.0
_PENCIL_LINE = 15.0
_LARGEST = 9.0
FRAME_WIDTH = 2 * _INSET
FRAME_HEIGHT = _BAND + _FOOT


class Column(Struct, frozen=True):
    title: str = ""
    share: float = 1
    align: Align = Align.LEFT
    bold: bool = False
    grey: bool = False
    ticks: bool = False  # Its letters are boxes to tick, as for `Page.ticks`.


class Panel(Struct, frozen=True):
    """A `prose` panel is running text. `spare` is its claim on room left over, to write in."""

    title: str
    rows: Sequence[Sequence[str]]
    columns: Sequence[Column] = (Column(),)
    aside: str = ""
    prose: bool = False
    spare: float = 0
    named: Sequence[int] = (0,)  # The cells that name what is left off.


Shelf = Sequence[Panel]  # Side by side, and equally wide.


def prose(title: str, text: str, spare: float = 0) -> Panel:
    return Panel(title, [[text.strip()]] if text.strip() else [], prose=True, spare=spare)


def titled_box(page: Page, box: QRectF, title: str, aside: str = "") -> QRectF:
    """Draws the frame, and gives the room inside it."""
    band, inside = take_top(box, _BAND, gap=0)
    outline, top = QPainterPath(), QPainterPath()
    outline.addRoundedRect(box, 4, 4, Qt.SizeMode.AbsoluteSize)
    top.addRect(band)
    page.shape(outline.intersected(top), 0, fill=TINT)
    page.shape(outline)
    words, style = band.adjusted(_INSET, 0.5, -_INSET, 0), Style(7.5, bold=True)
    aside_width = min(lettering.width(aside, Style(7.5)) + 1, words.width() * 0.75)
    left, right = take_left(words, words.width() - aside_width - 4, gap=4)
    page.write(left, title.upper(), style, what=f"heading “{brief(title)}”")
    page.write(right, aside, Style(7.5), Align.RIGHT, f"figures of “{brief(title)}”")
    return inside.adjusted(_INSET, 0, -_INSET, -_FOOT)


class _Setting:
    """One panel at one width and size of type."""

    def __init__(self, panel: Panel, width: float, size: float) -> None:
        self.panel = panel
        inside = QRectF(0, 0, width - FRAME_WIDTH, 0)
        self.cells = split_across(inside, *(column.share for column in panel.columns), gap=4)
        self.styles = [Style(size, column.bold, grey=column.grey) for column in panel.columns]
        self.leading = Style(size).leading
        self.padding = 0.6 + 1.4 * (size - SMALLEST)
        self.head = 11.0 if any(column.title for column in panel.columns) else 1.0

    def lines(self, row: Sequence[str]) -> list[tuple[str, ...]]:
        cells = zip(row, self.styles, self.cells, self.panel.columns, strict=False)
        return [
            tuple(wrap(text, max(1, int(cell.width() / style.size))))
            if column.ticks
            else lettering.wrap(text, style, cell.width())
            for text, style, cell, column in cells
        ]

    def row_height(self, row: Sequence[str]) -> float:
        return max(1, *map(len, self.lines(row))) * self.leading + self.padding

    def height(self, limit: float) -> float:
        """Stops measuring once it is past `limit`."""
        height = FRAME_HEIGHT + self.head + (0 if self.panel.rows else _PENCIL_LINE)
        for row in self.panel.rows:
            height += self.row_height(row)
            if height > limit:
                break
        return height


def shelf_height(shelf: Shelf, box: QRectF, size: float = _LARGEST) -> float:
    width = grid(box, len(shelf))[0].width()
    return max(_Setting(panel, width, size).height(box.height()) for panel in shelf)


def rows_that_fit(panel: Panel, box: QRectF) -> int:
    """In the smallest type."""
    setting = _Setting(panel, box.width(), SMALLEST)
    bottoms = accumulate(map(setting.row_height, panel.rows))
    room = box.height() - FRAME_HEIGHT - setting.head
    return sum(1 for _ in takewhile(lambda bottom: bottom <= room, bottoms))


def fitting_size(shelves: Sequence[Shelf], box: QRectF, largest: float = _LARGEST) -> float:
    """The largest type in which all of it fits, or else the smallest that is legible."""
    room = box.height() - GAP * (len(shelves) - 1)
    size = largest
    while size > SMALLEST and sum(shelf_height(each, box, size) for each in shelves) > room:
        size -= 0.25
    return size


def stack(page: Page, box: QRectF, shelves: Sequence[Shelf], largest: float = _LARGEST) -> None:
    """Fills `box` from the top down, all in one size of type."""
    size = fitting_size(shelves, box, largest)
    room = box.height() - GAP * (len(shelves) - 1)
    heights = _fair_shares([shelf_height(shelf, box, size) for shelf in shelves], room)
    claims = [max(panel.spare for panel in shelf) for shelf in shelves]
    claims = claims if any(claims) else heights
    left_over = room - sum(heights)
    for shelf, height, claim in zip(shelves, heights, claims, strict=True):
        strip, box = take_top(box, height + left_over * claim / sum(claims))
        for panel, place in zip(shelf, grid(strip, len(shelf)), strict=True):
            _draw(page, place, _Setting(panel, place.width(), size))


def _fair_shares(wants: list[float], room: float) -> list[float]:
    """The modest get all they want, so one huge list never crowds out a short one."""
    shares = list(wants)
    for done, index in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        shares[index] = min(wants[index], room / (len(wants) - done))
        room -= shares[index]
    return shares


def _draw(page: Page, box: QRectF, setting: _Setting) -> None:
    panel = setting.panel
    inside = titled_box(page, box, panel.title, panel.aside)
    for column, cell in zip(panel.columns, setting.cells, strict=True):
        page.line(
            cell.translated(inside.left(), inside.top() + 2), column.title, CAPTION, column.align
        )
    top, bottom = inside.top() + setting.head, inside.bottom() + 0.01
    overflows = setting.height(box.height() + 0.01) > box.height() + 0.01
    bottom -= setting.leading if overflows else 0
    for index, row in enumerate(panel.rows):
        if not panel.prose and (index or setting.head > 1):
            page.rule(QPointF(inside.left(), top), QPointF(inside.right(), top))
        room = max(0, int((bottom - top - setting.padding) / setting.leading + 1e-6))
        whole = top + setting.row_height(row) <= bottom
        # A row that is cut short is still worth printing if a good part of it shows.
        if whole or room > 1 or (room and not index):
            shown = _draw_row(page, QPointF(inside.left(), top), row, setting, room)
        else:
            shown = []
        if not whole:
            foot = QRectF(inside.left(), bottom, inside.width(), setting.leading)
            _report_cut(page, foot, panel, index, shown)
            return
        top += setting.row_height(row)
    if panel.spare:
        _pencil_lines(page, inside, top, after_text=bool(panel.rows) and not panel.prose)


def _draw_row(
    page: Page, corner: QPointF, row: Sequence[str], setting: _Setting, room: int
) -> list[str]:
    shown = []
    parts = setting.lines(row), setting.styles, setting.cells, setting.panel.columns
    for lines, style, cell, column in zip(*parts, strict=False):
        for index, line in enumerate(lines[:room]):
            down = setting.padding / 2 + index * setting.leading
            place = cell.translated(corner).translated(0, down)
            if column.ticks:
                page.ticks(place, line, style.size, column.align)
                continue
            if index == room - 1 and len(lines) > room:
                line = lettering.trail_off(line, style, cell.width())
            page.line(place, line, style, column.align)
            shown.append(line)
    return shown


def _report_cut(page: Page, foot: QRectF, panel: Panel, index: int, shown: list[str]) -> None:
    where = f"“{panel.title}”"

    def names(rows: Sequence[Sequence[str]]) -> list[str]:
        return [row[cell] for row in rows for cell in panel.named if cell < len(row)]

    missing = names(panel.rows[index + bool(shown) :])
    if panel.prose:
        last_words = " ".join(" ".join(shown).rstrip("…").split()[-5:])[-40:]
        page.notice(f"under {where}, everything after “{last_words}” is left off.")
    elif shown:
        cut = "; ".join(names([panel.rows[index]]))
        page.notice(f"under {where}, the end of “{brief(cut)}” is left off.")
    if missing:
        page.notice(f"under {where}, {left_off(missing)}")
    words = f"and {len(missing):,} more" if missing else "cut short"
    page.line(foot, f"({words})", Style(SMALLEST, grey=True), Align.RIGHT)


def left_off(names: Sequence[str], most: int = 12) -> str:
    listing = "; ".join(map(brief, names[:most]))
    rest = f"; and {len(names) - most:,} more" if len(names) > most else ""
    return f"{len(names):,} left off: {listing}{rest}."


def _pencil_lines(page: Page, inside: QRectF, top: float, after_text: bool) -> None:
    for index in count(0 if after_text else 1):
        level = top + index * _PENCIL_LINE
        if level > inside.bottom() - 7:
            return
        page.rule(QPointF(inside.left(), level), QPointF(inside.right(), level))
