"""Lays out an encounter roster, with a box to tick for each hit point."""

from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from dorms_desktop.printing import lettering
from dorms_desktop.printing.lettering import SMALLEST, Style
from dorms_desktop.printing.page import BLACK, GAP, Page, Paper, brief, grid, split_across, take_top
from dorms_desktop.printing.panels import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    left_off,
    prose,
    shelf_height,
    stack,
    titled_box,
)
from dorms_desktop.printing.roster_words import Kind, Member, Roster

_POINTS_PER_BOX = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_BUNDLE = 5
_LEAST_NOTES = 80


class _Density(NamedTuple):
    size: float
    most_lines: int = 60
    most_boxes: int = 150


# Type shrinks first; then a box stands for several points; then descriptions are cut.
_DENSITIES = (
    *map(_Density, (10, 9.5, 9, 8.5, 8, 7.5, SMALLEST)),
    _Density(SMALLEST, most_boxes=20),
    _Density(SMALLEST, most_lines=4),
    _Density(SMALLEST, most_lines=4, most_boxes=20),
)


def lay_out_roster(roster: Roster, paper: Paper) -> Page:
    page = Page(roster.name, paper)
    room = page.heading(roster.name, roster.aside)
    notes = [prose("Notes", roster.notes, spare=1)]
    wanted = shelf_height(notes, room, SMALLEST) + GAP if roster.notes.strip() else 0
    kept = min(wanted, _LEAST_NOTES)
    blocks = _fitted_blocks(roster, room, wanted)
    missing: list[Member] = []
    for block in blocks:
        rows = 0 if missing else block.rows_within(room.height() - kept)
        missing += block.kind.members[rows * block.across :]
        if rows:
            box, room = take_top(room, block.height(rows))
            block.draw(page, box, rows)
    if missing:
        page.notice(left_off([member.name for member in missing]))
        words = f"(and {len(missing):,} more)"
        page.line(page.body.translated(0, page.body.height() + 1), words, Style(SMALLEST))
    if kept or room.height() > 50:
        stack(page, room, [notes])
    return page


def _fitted_blocks(roster: Roster, room: QRectF, notes_height: float) -> list["_Block"]:
    for density in _DENSITIES:
        blocks = [_Block(kind, room.width(), density) for kind in roster.kinds]
        notes = notes_height if density.size > SMALLEST else min(notes_height, _LEAST_NOTES)
        if sum(block.height(block.rows) + GAP for block in blocks) + notes <= room.height():
            break
    return blocks


class _Block:
    """One kind of monster, at one size of type."""

    def __init__(self, kind: Kind, width: float, density: _Density) -> None:
        size, most_lines, most_boxes = density
        self.kind, self.style = kind, Style(size)
        self.width = width - FRAME_WIDTH
        lines = [
            line for text in kind.lines for line in lettering.wrap(text, self.style, self.width)
        ]
        self.lines, self.is_cut = lines[:most_lines], len(lines) > most_lines
        most = max(member.boxes for member in kind.members)
        self.per_box = next(n for n in _POINTS_PER_BOX if most <= n * most_boxes)
        self.side = size + 0.5
        self.bundle_width = self.side * (_BUNDLE + 0.5)
        bundles = ceil(most / self.per_box / _BUNDLE)
        caption = max(
            lettering.width(brief(f"{member.name}  {member.note}", 80), Style(size, bold=True))
            for member in kind.members
        )
        wanted = max(bundles * self.bundle_width, caption * 0.95) + GAP
        self.across = max(1, min(len(kind.members), int((self.width + GAP) // wanted)))
        self.cells = grid(QRectF(0, 0, self.width, 0), self.across)
        self.bundles_across = int((self.cells[0].width() + self.side / 2) // self.bundle_width)
        self.rows = ceil(len(kind.members) / self.across)
        box_lines = ceil(bundles / self.bundles_across)
        self.row_height = self.style.leading + box_lines * (self.side + 2) + size - 4

    def height(self, rows: int) -> float:
        return FRAME_HEIGHT + 7 + len(self.lines) * self.style.leading + rows * self.row_height

    def rows_within(self, height: float) -> int:
        return max(0, min(self.rows, int((height - self.height(0)) / self.row_height + 1e-6)))

    def draw(self, page: Page, box: QRectF, rows: int) -> None:
        scale = f"each box is {self.per_box} HP" if self.per_box > 1 else ""
        aside = " · ".join(filter(None, (self.kind.entrance, scale)))
        room = titled_box(page, box, self.kind.name, aside)
        room.adjust(0, 3, 0, 0)
        lines = list(self.lines)
        if self.is_cut:
            lines[-1] = lettering.trail_off(lines[-1], self.style, self.width)
            page.notice(f"the end of the description of {brief(self.kind.name)} is left off.")
        for index, line in enumerate(lines):
            strip, room = take_top(room, self.style.leading, gap=0)
            if index:
                page.line(strip, line, self.style)
            else:
                page.write(strip, line, Style(self.style.size, bold=True), what="figures")
        for index, member in enumerate(self.kind.members[: rows * self.across]):
            down, across = divmod(index, self.across)
            cell = self.cells[across].translated(room.left(), room.top() + down * self.row_height)
            self._draw_member(page, cell.translated(0, 4), member)

    def _draw_member(self, page: Page, cell: QRectF, member: Member) -> None:
        strip, _ = take_top(cell, self.style.leading)
        bold, grey = Style(self.style.size, bold=True), Style(self.style.size, grey=True)
        name_width = min(lettering.width(brief(member.name, 200), bold) + 1, strip.width() * 0.6)
        name, note = split_across(strip, name_width, strip.width() - name_width - 4, gap=4)
        page.write(name, member.name, bold, what=f"name of {brief(member.name)}")
        page.write(note, member.note, grey, what=f"state of {brief(member.name)}")
        outlines, crosses = QPainterPath(), QPainterPath()
        count = ceil(member.boxes / self.per_box)
        left_standing = ceil((member.boxes - member.lost) / self.per_box)
        for index in range(count):
            bundle, within = divmod(index, _BUNDLE)
            down, across = divmod(bundle, self.bundles_across)
            left = strip.left() + across * self.bundle_width + within * self.side
            tick = QRectF(left, strip.bottom() + 1 + down * (self.side + 2), self.side, self.side)
            outlines.addRect(tick)
            if index >= left_standing:
                crosses.moveTo(tick.topLeft())
                crosses.lineTo(tick.bottomRight())
                crosses.moveTo(tick.topRight())
                crosses.lineTo(tick.bottomLeft())
        page.shape(outlines, 0.5)
        page.shape(crosses, 0.6, BLACK)
