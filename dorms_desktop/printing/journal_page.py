"""A journal page on as many sheets as it takes."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF

from dorms_desktop.campaign.journal.markup import Block, Run
from dorms_desktop.printing import lettering
from dorms_desktop.printing.lettering import Style
from dorms_desktop.printing.page import GREY, Align, Page, Paper, grid

_TEXT = Style(10.5)
_HEADINGS = {1: Style(17, title=True), 2: Style(14, title=True)}
_SMALL_HEADING = Style(11, bold=True)
_INDENT, _SIDE = 18.0, 24.0
_MOST_DEPTH = 8

# Each stretch of one style, after how far from the left it starts.
_Line = list[tuple[float, str, Style]]


def _words(runs: Sequence[Run], style: Style, room: float) -> Iterator[tuple[str, Style]]:
    for text, bold in runs:
        face = replace(style, bold=True) if bold else style
        for word in re.findall(r"\n|[^\S\n]+|\S{1,2000}", text):
            if word.isspace():
                yield ("\n" if word == "\n" else " "), face
            else:
                yield from ((piece, face) for piece in lettering.wrap(word, face, room))


def _wrapped(runs: Sequence[Run], style: Style, room: float) -> list[_Line]:
    lines: list[_Line] = [[]]
    reached = 0.0
    for word, face in _words(runs, style, room):
        width = lettering.width(word, face)
        if word == "\n" or (word != " " and reached + width > room and lines[-1]):
            lines.append([])
            reached = 0
        line = lines[-1]
        if word.isspace() and not line:
            continue
        if line and line[-1][2] == face:
            line[-1] = line[-1][0], line[-1][1] + word, face
        else:
            line.append((reached, word, face))
        reached += width
    return lines


class _Flow:
    def __init__(self, title: str, aside: str, paper: Paper) -> None:
        self._title, self._paper = title, paper
        self._shape: tuple[int, bool, int] | None = None
        self.pages = [Page(title, paper)]
        self._body = self.pages[0].body.adjusted(0, 0, -_SIDE, -16)
        self._top = self.pages[0].heading(title, aside).top() + 4

    def _make_room(self, height: float) -> None:
        if self._top + height > self._body.bottom():
            self.pages.append(Page(self._title, self._paper))
            self._top = self._body.top()

    def add(self, block: Block) -> None:
        style = _HEADINGS.get(block.heading, _SMALL_HEADING) if block.heading else _TEXT
        shape = min(block.depth, 1), block.quoted, len(block.cells)
        self._top += 5 * (self._shape not in (None, shape) and not block.heading)
        self._shape = None if block.heading else shape
        if block.heading:
            self._top += 8
            self._make_room(style.leading + 3 * _TEXT.leading)  # Never last on its sheet.
        box = self._body.adjusted(_INDENT * min(block.depth + block.quoted, _MOST_DEPTH), 0, 0, 0)
        columns = grid(box, len(block.cells), gap=min(7, 200 / len(block.cells)))
        cells = [_wrapped(r, style, c.width()) for r, c in zip(block.cells, columns, strict=True)]
        for number in range(max(map(len, cells))):
            self._make_room(style.leading)
            page, top = self.pages[-1], self._top
            if block.bullet and not number:
                margin = QRectF(box.left() - _INDENT, top, _INDENT - 5, 0)
                page.line(margin, block.bullet, style, Align.RIGHT)
            if block.quoted:
                bar = box.left() - _INDENT / 2 - _INDENT * bool(block.depth)
                page.rule(QPointF(bar, top), QPointF(bar, top + style.leading), 1.5, GREY)
            for column, lines in zip(columns, cells, strict=True):
                for left, text, face in lines[number] if number < len(lines) else ():
                    page.line(QRectF(column.left() + left, top, 0, 0), text.rstrip(), face)
            self._top += style.leading
        if len(cells) > 1 or not any(cells[0]):
            under = self._top + 1.5
            self.pages[-1].rule(QPointF(box.left(), under), QPointF(box.right(), under))
        self._top += 3 if block.depth else 5


def journal_sheets(title: str, aside: str, blocks: Iterable[Block], paper: Paper) -> list[Page]:
    flow = _Flow(title, aside, paper)
    for block in blocks:
        flow.add(block)
    for number, page in enumerate(flow.pages if flow.pages[1:] else (), 1):
        foot = QRectF(page.body.left(), page.body.bottom() - 10, page.body.width(), 0)
        page.line(foot, f"{number} of {len(flow.pages)}", Style(8, grey=True), Align.RIGHT)
    return flow.pages
