"""Spell cards, nine to a page, to be cut apart."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from dorms_desktop.errors import DormsError
from dorms_desktop.printing import lettering
from dorms_desktop.printing.lettering import SMALLEST, Style
from dorms_desktop.printing.page import (
    BLACK,
    CAPTION,
    TINT,
    Align,
    Page,
    Paper,
    brief,
    grid,
    take_left,
    take_top,
)
from dorms_desktop.printing.sheet_words import ticks
from dorms_desktop.rules.figures.power_words import flavor, spell_rules
from dorms_desktop.rules.figures.spellbook import book, undefined_spells
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.spell import Spell

_ACROSS = _DOWN = 3
_LARGEST = 11.0
_PARAGRAPH_GAP = 6.0
_MOST_TICKS = 8


class Card(Struct, frozen=True, kw_only=True):
    """`rules` are what the app plays. A card with no words has lines to write on."""

    name: str
    level: str = ""
    rules: tuple[str, ...] = ()
    text: str = ""
    foot: str = ""
    ticks: str = ""


def _card(spell: Spell, level: int, foot: str, caster: int | None, boxes: str = "") -> Card:
    rules = tuple(spell_rules(spell, caster))
    text = flavor(spell, rules)
    return Card(name=spell.name, level=str(level), rules=rules, text=text, foot=foot, ticks=boxes)


def library_cards(spells: Sequence[Spell]) -> list[Card]:
    def lists(spell: Spell) -> str:
        return ", ".join(f"{each} {spell.level_for(each)}" for each in spell.lists)

    return [_card(spell, spell.level, lists(spell), None) for spell in spells]


def character_cards(character: Character) -> list[Card]:
    """With the dice as they are at the character's level."""
    level = max(1, character.level)
    foot = f"{brief(character.name, 22)}, level {level}"
    known = sorted(book(character), key=lambda each: (each.level, each.written.casefold()))
    return [
        *(_card(each.spell, each.level, foot, level, ticks(each.prepared, 0)) for each in known),
        *(Card(name=name, foot=foot) for name in undefined_spells(character)),
    ]


def card_pages(cards: Sequence[Card], paper: Paper) -> list[Page]:
    if not cards:
        raise DormsError("There are no spells to make cards of.")
    pages = []
    for first in range(0, len(cards), _ACROSS * _DOWN):
        pages.append(page := Page("Spell cards", paper))
        for card, place in zip(cards[first:], grid(page.body, _ACROSS, _DOWN), strict=False):
            _draw(page, place, card)
    return pages


def _draw(page: Page, box: QRectF, card: Card) -> None:
    page.box(box, 1.0, radius=8)
    head, rest = take_top(box.adjusted(10, 8, -10, -7), 34, gap=8)
    name, badge = take_left(head, head.width() - 30, gap=4)
    page.write(name, card.name, Style(15, title=True), what=f"name “{brief(card.name)}”")
    badge = QRectF(badge.left(), badge.top() + 3, 26, 26)
    page.box(badge, 0.5, TINT, 13)
    page.write(badge, card.level, Style(13, bold=True), Align.CENTER)
    page.rule(head.bottomLeft(), head.bottomRight(), 1.2, BLACK)
    body, foot = take_top(rest, rest.height() - 14, gap=4)
    _words(page, body, card)
    boxes = card.ticks[:_MOST_TICKS]
    owner, slots = take_left(foot, foot.width() - 9 * len(boxes), gap=0)
    page.write(owner, card.foot, CAPTION, what=f"foot of “{brief(card.name)}”")
    page.ticks(slots, boxes, 9, Align.RIGHT)


def _words(page: Page, box: QRectF, card: Card) -> None:
    def paragraphs(size: float) -> list[tuple[tuple[str, ...], Style]]:
        parts = [(text, Style(size)) for text in card.rules]
        parts += [(card.text, Style(size, grey=bool(card.rules)))] if card.text.strip() else []
        return [(lettering.wrap(text, style, box.width()), style) for text, style in parts]

    def height(size: float) -> float:
        return sum(len(lines) * s.leading + _PARAGRAPH_GAP for lines, s in paragraphs(size))

    size, top = _LARGEST, box.top()
    while size > SMALLEST and height(size) > box.height():
        size -= 0.5
    for lines, style in paragraphs(size):
        for line in lines:
            place = QRectF(box.left(), top, box.width(), 0)
            if top + style.leading > box.bottom() - style.leading * (height(size) > box.height()):
                page.line(place, "(cut short)", CAPTION, Align.RIGHT)
                page.notice(f"the end of “{brief(card.name)}” is left off.")
                return
            page.line(place, line, style)
            top += style.leading
        top += _PARAGRAPH_GAP
    if top == box.top():
        for level in range(int(top) + 15, int(box.bottom()), 15):
            page.rule(QPointF(box.left(), level), QPointF(box.right(), level))
