"""A paper board for playing with coins, one line with Melee in the middle as on the screen."""

from PySide6.QtCore import QRectF

from dorms_desktop.printing.lettering import Style
from dorms_desktop.printing.page import TINT, Align, Page, Paper, grid, split_across, take_top
from dorms_desktop.printing.panels import Column, Panel, stack, titled_box
from dorms_desktop.rules.model.positions import (
    FEET,
    PLACES,
    Position,
    Side,
    position_of,
    range_between,
    range_penalty,
)
from dorms_desktop.rules.model.state import State

_MEANINGS = {Position.MELEE: "striking range", Position.OUT: "out of earshot"}
_SHARES = {Position.MELEE: 2.0, Position.OUT: 0.85}
_ROUNDS = 12


def range_board(state: State, paper: Paper) -> Page:
    page = Page("Range board", paper, landscape=True)
    board, foot = take_top(page.body, page.body.height() - 86)
    _line(page, board)
    across, missiles, rounds = split_across(foot, 1.15, 1, 0.85)
    stack(page, across, [[_across_the_melee(state)]])
    stack(page, missiles, [[missile_panel(state)]])
    _round_track(page, rounds)
    return page


def _line(page: Page, box: QRectF) -> None:
    sides, box = take_top(box, 14, gap=2)
    positions = [position_of(place) for place in PLACES]
    columns = split_across(box, *(_SHARES.get(each, 1) for each in positions), gap=3)
    for side, half in ((Side.PARTY, columns[:5]), (Side.FOES, columns[-5:])):
        band = QRectF(half[0].left(), sides.top(), half[-1].right() - half[0].left(), 14)
        page.box(band, 0, TINT, 4)
        page.write(band, f"{side.possessive} side".upper(), Style(8, bold=True), Align.CENTER)
    for position, column in zip(positions, columns, strict=True):
        is_melee = position is Position.MELEE
        title, rest = take_top(column, 24, gap=0)
        meaning, zone = take_top(rest, 12, gap=2)
        page.write(title, _short(position), Style(17 if is_melee else 13, title=True), Align.CENTER)
        words = _MEANINGS.get(position) or f"{FEET[position]} ft"
        page.write(meaning, words, Style(7.5, grey=True), Align.CENTER)
        page.box(zone, 2.2 if is_melee else 1.1, radius=9)
        number = Style(15, bold=True, grey=True)
        page.line(zone.adjusted(0, 5, 0, 0), str(position.value), number, Align.CENTER)


def _short(position: Position) -> str:
    return "Out" if position is Position.OUT else position.label


def _across_the_melee(state: State) -> Panel:
    steps, across = range(1, 5), state.settings.across_melee
    labels = [Position(step + 1).label for step in steps]
    columns = [Column(bold=True), *(Column(label, align=Align.CENTER) for label in labels)]
    rows = [
        [label, *(_short(range_between(-mine, theirs, across)) for theirs in steps)]
        for label, mine in zip(labels, steps, strict=True)
    ]
    return Panel("Range across the melee", rows, columns, "on one side, count the steps")


def missile_panel(state: State, aside: str = "to hit, by range") -> Panel:
    """A row for each reach that a weapon of the campaign has."""
    reaches = sorted({kind.range for kind in state.tables.weapons if kind.range})
    columns = [Column("Weapon", 1.1, bold=True)]
    columns += [Column(_short(position), align=Align.CENTER) for position in Position]
    rows = [
        [_short(reach), *(str(range_penalty(reach, distance)) for distance in Position)]
        for reach in reaches
    ]
    return Panel("Missiles", rows, columns, aside)


def _round_track(page: Page, box: QRectF) -> None:
    inside = titled_box(page, box, "Round").adjusted(0, 3, 0, 0)
    for number, cell in enumerate(grid(inside, _ROUNDS // 2, 2, gap=2), start=1):
        side = min(cell.width(), cell.height())
        ring = QRectF(0, 0, side, side)
        ring.moveCenter(cell.center())
        page.box(ring, 0.5, radius=side / 2)
        page.write(ring, str(number), Style(10, grey=True), Align.CENTER)
