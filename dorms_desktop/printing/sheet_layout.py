"""Where everything goes on a character sheet."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainterPath

from dorms_desktop.printing import lettering
from dorms_desktop.printing.lettering import SMALLEST, Style
from dorms_desktop.printing.page import (
    BLACK,
    CAPTION,
    GAP,
    TINT,
    WHITE,
    Align,
    Page,
    Paper,
    Picture,
    grid,
    split_across,
    take_left,
    take_top,
)
from dorms_desktop.printing.panels import (
    Column,
    Panel,
    prose,
    rows_that_fit,
    shelf_height,
    stack,
    titled_box,
)
from dorms_desktop.printing.sheet_words import AbilityWords, LevelWords, SheetWords
from dorms_desktop.rules.figures.armor_class import BASE
from dorms_desktop.rules.model.creature import Ability
from dorms_desktop.rules.model.terms import Total

_PORTRAIT_SIDE = 132.0
_PURSE = 30.0
_TICK_SHARE = 9.3
_MOST_IN_TWO_COLUMNS = 16
_WEAPON_COLUMNS = (
    Column("Weapon", 23, bold=True),
    Column("To hit", 7, Align.CENTER, bold=True),
    Column("Damage", 12, Align.CENTER, bold=True),
    Column("Range", 9),
    Column("Notes", 49, grey=True),
)
_GEAR_COLUMNS = (Column("Item", 5), Column("lb", 1.2, Align.RIGHT))
_MORE_GEAR_COLUMNS = (Column(share=9), Column(align=Align.RIGHT))


def lay_out_sheet(words: SheetWords, portrait: QImage, paper: Paper) -> Page:
    page = Page(words.name or "Blank sheet", paper)
    body, foot = take_top(page.body, page.body.height() - 11, gap=2)
    top, body = take_top(body, _PORTRAIT_SIDE)
    top, picture = take_left(top, top.width() - _PORTRAIT_SIDE - GAP)
    identity, abilities = take_top(top, 63)
    _identity(page, identity, words)
    _abilities(page, abilities, words)
    _portrait(page, picture, portrait)
    combat, body = take_top(body, 84)
    armor, health, figures = split_across(combat, 1.45, 1.1, 0.85)
    figures.setLeft(picture.left())
    health.setRight(picture.left() - GAP)
    _armor_class(page, armor, words)
    _hit_points(page, health, words)
    _figures(page, figures, words)
    _lists(page, body, words)
    left, right = split_across(foot, 3, 1)
    page.write(left, words.campaign, Style(SMALLEST, grey=True), what="campaign's name")
    page.write(right, "Dorms and Dragons", Style(8, title=True, grey=True), Align.RIGHT)
    return page


def _identity(page: Page, box: QRectF, words: SheetWords) -> None:
    name, details = take_top(box, 34, gap=3)
    page.write(name, words.name, Style(26, title=True), what="name")
    page.rule(name.bottomLeft(), name.bottomRight(), 1.6, BLACK)
    if not words.name:
        page.line(name.adjusted(0, 23, 0, 0), "NAME", CAPTION)
    fields = {"class": words.class_name, "level": words.level, "XP": words.xp}
    fields["player"] = words.player
    places = split_across(details, 3, 1.2, 2.2, 3.6)
    for (caption, value), place in zip(fields.items(), places, strict=True):
        line, under = take_top(place, 18, gap=0.5)
        page.write(line, value, Style(10.5), what=caption)
        page.rule(line.bottomLeft(), line.bottomRight(), 0.5, BLACK)
        page.line(under, caption.upper(), CAPTION)


def _abilities(page: Page, box: QRectF, words: SheetWords) -> None:
    for ability, place in zip(Ability, grid(box, 6, gap=5), strict=True):
        score, modifier, save = words.abilities.get(ability, AbilityWords())
        page.box(place, 1.2, radius=6)
        name, rest = take_top(place.adjusted(0, 3, 0, 0), 11, gap=0)
        figure, lower = take_top(rest, 24, gap=0)
        page.write(name, ability.value, Style(8.5, bold=True), Align.CENTER)
        page.write(figure, score, Style(18, bold=True), Align.CENTER)
        halves = split_across(lower.adjusted(3, 0, -3, -1), 1, 1, gap=2)
        for caption, value, half in zip(("mod", "save"), (modifier, save), halves, strict=True):
            chip, under = take_top(half, 13.5, gap=0)
            page.box(chip, 0, TINT, 3)
            page.write(chip, value, Style(9, bold=True), Align.CENTER)
            page.line(under, caption, Style(SMALLEST, grey=True), Align.CENTER)


def _portrait(page: Page, box: QRectF, portrait: QImage) -> None:
    page.box(box, 1.2, radius=6)
    inside = box.adjusted(4, 4, -4, -4)
    if portrait.isNull():
        page.box(inside, 0.3, radius=3)
        page.line(inside.adjusted(0, inside.height() - 12, 0, 0), "PORTRAIT", CAPTION, Align.CENTER)
        return
    size = portrait.size().toSizeF().scaled(inside.size(), Qt.AspectRatioMode.KeepAspectRatio)
    place = QRectF(QPointF(), size)
    place.moveCenter(inside.center())
    page.marks.append(Picture(place, portrait))


def _shield(box: QRectF) -> QPainterPath:
    def at(across: float, down: float) -> QPointF:
        return box.topLeft() + QPointF(across * box.width(), down * box.height())

    path = QPainterPath(at(0.5, 0))
    path.quadTo(at(0.72, 0.12), at(1, 0.12))
    path.cubicTo(at(1.02, 0.6), at(0.86, 0.84), at(0.5, 1))
    path.cubicTo(at(0.14, 0.84), at(-0.02, 0.6), at(0, 0.12))
    path.quadTo(at(0.28, 0.12), at(0.5, 0))
    path.closeSubpath()
    return path


def _armor_class(page: Page, box: QRectF, words: SheetWords) -> None:
    inside = titled_box(page, box, "Armor class", words.block).adjusted(1, 4, 0, -1)
    emblem, rest = take_left(inside, 52)
    page.shape(_shield(emblem), 1.6, fill=WHITE)
    page.shape(_shield(emblem.adjusted(3, 3.5, -3, -3.5)), 0.4)
    page.write(
        emblem.adjusted(6, 14, -6, -19), words.armor_class, Style(22, bold=True), Align.CENTER
    )
    terms, flanked = take_top(rest, rest.height() - 16, gap=1)
    _armor_terms(page, terms, words.armor_terms)
    chip, caption = take_left(flanked, 26, gap=4)
    page.box(chip, 0, TINT, 3)
    page.write(chip, words.flanked, Style(10, bold=True), Align.CENTER)
    page.write(caption, "flanked, prone or stunned", Style(7.5, grey=True))


def _armor_terms(page: Page, box: QRectF, total: Total | None) -> None:
    """A box for each term; as a sentence where they are many, or need explaining."""
    cells = [("base", str(BASE)), *((each, "") for each in ("DEX", "armor", "shield", "magic"))]
    if total is not None:
        first, *others = total.terms
        cells = [(first.source, str(first.amount))]
        cells += [(term.source, f"{term.amount:+d}") for term in others]
    caption_style = Style(SMALLEST, grey=True)
    widths = [max(20, lettering.width(caption, caption_style)) for caption, _ in cells]
    spare = box.width() - sum(widths) - 4 * (len(cells) - 1)
    if total is not None and (spare < 0 or any(term.note for term in total.terms)):
        page.write(box, str(total), Style(9), what="list of AC terms")
        return
    box = box.adjusted(0, 4, -max(0, spare - 10 * len(cells)), 0)
    for (caption, amount), place in zip(cells, split_across(box, *widths, gap=4), strict=True):
        cell, under = take_top(place, 22, gap=1)
        page.box(cell, 0.5, radius=3)
        page.write(cell, amount, Style(10), Align.CENTER)
        page.line(under, lettering.one_line(caption), caption_style, Align.CENTER)


def _hit_points(page: Page, box: QRectF, words: SheetWords) -> None:
    inside = titled_box(page, box, "Hit points").adjusted(0, 4, 0, -1)
    most, now = take_left(inside, 40, gap=5)
    page.box(most, 0, TINT, 3)
    figure, under = take_top(most, most.height() - 12, gap=0)
    page.write(figure.adjusted(2, 12, -2, -12), words.max_hp, Style(18, bold=True), Align.CENTER)
    page.line(under, "MAX", CAPTION, Align.CENTER)
    page.line(now, "NOW", CAPTION)
    note = now.adjusted(0, now.height() - 18, 0, 0)
    page.write(note, words.health, Style(SMALLEST, grey=True), Align.RIGHT)


def _figures(page: Page, box: QRectF, words: SheetWords) -> None:
    figures = {
        "ATTACK": words.attack_bonus,
        "INITIATIVE": words.initiative,
        "SAVES": words.save_bonus,
        "HIT DIE": words.hit_die,
    }
    for (caption, value), place in zip(figures.items(), grid(box, 2, 2, gap=5), strict=True):
        page.box(place)
        figure, under = take_top(place.adjusted(2, 3, -2, 0), place.height() - 15, gap=0)
        page.write(figure, value, Style(15, bold=True), Align.CENTER)
        page.line(under, caption, CAPTION, Align.CENTER)


def _lists(page: Page, box: QRectF, words: SheetWords) -> None:
    weapons = [Panel("Weapons", words.weapons, _WEAPON_COLUMNS, spare=1)]
    gear = [Panel("Gear", words.gear, _GEAR_COLUMNS, words.load, spare=1)]
    talents = Panel("Talents", words.talents + words.powers, spare=2)
    magic = Panel("Magic items", words.magic_items, spare=1)
    injuries, notes = Panel("Injuries", words.injuries, spare=1), prose("Notes", words.notes, 3)
    if words.spellbook:
        others = [[_spellbook(words.spellbook)], [talents, magic], [injuries, notes]]
    else:
        others = [[talents, Panel("Spells", words.spells, spare=2)], [magic, injuries], [notes]]
    # Weapons give up their spare lines, and then their large type, to much gear or many spells.
    left, right = split_across(box, 1, 1.75)
    beside = _PURSE + sum(GAP + shelf_height(shelf, right, SMALLEST) for shelf in others)
    needed = max(shelf_height(gear, left, SMALLEST), beside if words.spellbook else 0)
    not_needed = box.height() - GAP - needed
    roomy = max(shelf_height(weapons, box) + 18, 122)
    tight = min(shelf_height(weapons, box, SMALLEST), box.height() * 0.4)
    strip, box = take_top(box, max(tight, min(roomy, not_needed, box.height() * 0.4)))
    stack(page, strip, [weapons])
    left, right = split_across(box, 1, 1.75)
    fitting = max(1, rows_that_fit(gear[0], left))
    stack(page, left, [[replace(gear[0], rows=words.gear[:fitting])]])
    if rest := words.gear[fitting:]:
        others.insert(0, [Panel("More gear", rest, _MORE_GEAR_COLUMNS)])
    purse, right = take_top(right, _PURSE)
    _coins(page, purse, words)
    stack(page, right, others)


def _spellbook(levels: Sequence[LevelWords]) -> Panel:
    """Each level's slots, and its spells with a box for each time that one is prepared."""
    across = 2 if sum(len(level.spells) for level in levels) <= _MOST_IN_TWO_COLUMNS else 3
    rows = []
    for level, slots, spells in levels:
        for first in range(0, max(1, len(spells)), across):
            cells = [cell for spell in spells[first : first + across] for cell in spell]
            rows.append(["", "", *cells] if first else [level, slots, *cells])
    columns = [Column("Lvl", 12, Align.CENTER, bold=True), Column("Slots", 38, ticks=True)]
    for place in range(across):
        most = max((len(cell) for row in rows for cell in row[2 + 2 * place :][:1]), default=0)
        boxes = Column(share=1 + _TICK_SHARE * min(most, 4), align=Align.RIGHT, ticks=True)
        columns += [boxes, Column("" if place else "Known", 200 / across)]
    aside = "a box before a name: prepared"
    return Panel("Spells", rows, columns, aside, spare=1, named=range(3, 2 + 2 * across, 2))


def _coins(page: Page, box: QRectF, words: SheetWords) -> None:
    for coin, amount, place in zip(("gp", "sp", "cp"), words.coins, grid(box, 3), strict=True):
        page.box(place, radius=place.height() / 2)
        face, rest = take_left(place.adjusted(4, 4, -10, -4), place.height() - 8, gap=5)
        page.box(face, 0.5, TINT, face.height() / 2)
        page.write(face.translated(0, -1), coin, Style(9, bold=True), Align.CENTER)
        page.write(rest, amount, Style(11))
