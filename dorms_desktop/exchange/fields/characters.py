"""A character from a row, and as one."""

import re

from dorms_desktop.exchange.columns import Field
from dorms_desktop.exchange.fields.dates import as_date
from dorms_desktop.exchange.fields.figures import is_nothing, leading_number
from dorms_desktop.exchange.fields.gear import item_text, list_text, listed, read_outfit, table_name
from dorms_desktop.exchange.fields.reading import Reading
from dorms_desktop.exchange.fields.table_names import TableNames
from dorms_desktop.exchange.text import one_line, quoted
from dorms_desktop.rules.figures.armor_class import armor_class
from dorms_desktop.rules.figures.arms import enchanted
from dorms_desktop.rules.model.character import AVERAGE_SCORE, Character, Coins
from dorms_desktop.rules.model.creature import Ability
from dorms_desktop.rules.model.record import (
    AMOUNT_BOUNDS,
    HIT_POINT_BOUNDS,
    LEVEL_BOUNDS,
    SCORE_BOUNDS,
)
from dorms_desktop.rules.model.tables import Tables

# The columns of an export, each with the parts of a record that it shows.
CHARACTER_COLUMNS: dict[Field, tuple[str, ...]] = {
    Field.NAME: ("name",),
    Field.PLAYER: ("player",),
    Field.CLASS: ("class_name",),
    Field.LEVEL: ("level",),
    **{Field(ability.value): ("scores",) for ability in Ability},
    Field.HP: ("hp", "dead", "bleeds_at", "wakes_at", "subdued", "weakened"),
    Field.MAX_HP: ("max_hp",),
    Field.AC: (),
    Field.ARMOR: ("armor", "armor_damage"),
    Field.SHIELD: ("shield",),
    Field.WEAPONS: ("weapons", "main_hand", "off_hand"),
    Field.MAGIC_ITEMS: ("magic_items",),
    Field.GEAR: ("gear",),
    Field.GP: ("coins",),
    Field.SP: ("coins",),
    Field.CP: ("coins",),
    Field.SPELLS: ("spells",),
    Field.TALENTS: ("talents",),
    Field.XP: ("xp",),
    Field.NOTES: ("notes",),
    Field.GM_NOTES: ("gm_notes",),
}
_SCORES = {ability: Field(ability.value) for ability in Ability}
_PURSE = {"gp": Field.GP, "sp": Field.SP, "cp": Field.CP}
_COIN_NAMES = {"gold": "gp", "silver": "sp", "copper": "cp", "g": "gp", "s": "sp", "c": "cp"}
_COINS = re.compile(
    r"(?<![\w.,])([0-9]{1,3}(?:[,. ][0-9]{3})+|[0-9]{1,4}(?:\.[0-9])?k|[0-9]{1,8}) ?"
    r"(?:([gscpe]p|gold|silver|copper|platinum|electrum)(?: pieces| coins)?|([gsc]))\b",
    re.IGNORECASE,
)
_PART_GOLD = re.compile(r"([0-9]{1,8})[.,]([0-9])([0-9])?(?: ?gp)?", re.IGNORECASE)
_COIN_FIRST = re.compile(r"\b([gscpe]p):? ?([0-9]+(?:,[0-9]{3})*)", re.IGNORECASE)


def read_character(reading: Reading, names: TableNames) -> Character:
    name = reading.name()
    class_name, level = _class_and_level(reading, names)
    hp, max_hp = _hit_points(reading)
    scores = {
        ability: reading.number(field, SCORE_BOUNDS, f"it is {AVERAGE_SCORE}", vital=True)
        for ability, field in _SCORES.items()
    }
    outfit = read_outfit(reading, names)
    return Character(
        id="",
        name=name,
        player=one_line(reading.text(Field.PLAYER)),
        class_name=class_name,
        level=level,
        xp=reading.number(Field.XP, AMOUNT_BOUNDS, "XP is 0") or 0,
        scores={ability: score for ability, score in scores.items() if score is not None},
        hp=hp,
        max_hp=max_hp,
        armor=outfit.armor,
        shield=outfit.shield,
        weapons=tuple(outfit.weapons),
        main_hand=outfit.weapons[0].id if outfit.weapons else None,
        magic_items=tuple(outfit.magic_items),
        gear=tuple(outfit.gear),
        coins=_coins(reading),
        spells=tuple(listed(reading, Field.SPELLS)),
        talents=tuple(listed(reading, Field.TALENTS)),
        gm_notes=reading.text(Field.GM_NOTES),
        notes=reading.notes(),
    )


def check_armor_class(reading: Reading, character: Character, tables: Tables) -> str:
    """A character's AC is worked out, never set. Returns a note if the file has another."""
    text = reading.figure(Field.AC)
    if not text:
        return ""
    worked_out = armor_class(character, tables).value
    if (found := leading_number(text)) and (found[0] == worked_out or f"[{worked_out}]" in text):
        return ""
    reading.warn(Field.AC, f"The file has {quoted(text)}, but DEX and gear give {worked_out}.")
    return f"{reading.heading(Field.AC)}: {reading.text(Field.AC)}"


def _class_and_level(reading: Reading, names: TableNames) -> tuple[str, int]:
    name = one_line(reading.text(Field.CLASS))
    level = reading.number(Field.LEVEL, LEVEL_BOUNDS, "it is 1", vital=True)
    if not name and (after := re.fullmatch(r"[0-9]+ (\D{3,40})", reading.figure(Field.LEVEL))):
        name = after[1]
    both = re.fullmatch(r"(\D{1,40}?)[ /,(]*(?:level |lvl )?([0-9]{1,2})\)?", name)
    if both and level is None:
        name, level = both[1], int(both[2])
    lack = "it has no attack bonus until the class is added there"
    name = "" if is_nothing(name) else table_name(reading, Field.CLASS, name, names.classes, lack)
    return name, 1 if level is None else level


def _typed_hit_points(reading: Reading) -> str:
    """7/12 may have become a date, and the lower figure is what is left of the higher."""
    text = reading.figure(Field.HP)
    date = as_date(text, serials=True)
    if date is None:
        return text
    made = f"A spreadsheet made this the date {quoted(text)}"
    typed = "{}/{}".format(*date.parts)
    if date.month_and_year:
        other = "{}/{}".format(*date.month_and_year)
        if date.is_recent:
            cause = f"{made}, from {typed} or {other}: type it again in a text cell."
            raise reading.fault(Field.HP, cause)
        typed = other
    reading.warn(Field.HP, f"{made}, which was read as {typed}.")
    return typed


def _hit_points(reading: Reading) -> tuple[int, int]:
    most = reading.number(Field.MAX_HP, (1, HIT_POINT_BOUNDS[1]), "HP stands for it", vital=True)
    both = re.fullmatch(r"(-?[0-9]{1,4}) ?(?:/|of) ?([1-9][0-9]{0,3})", _typed_hit_points(reading))
    if both:
        if most not in (None, int(both[2])):
            reading.keep(Field.HP, f"It does not agree with the maximum of {most}.")
        now, most = int(both[1]), most or int(both[2])
    else:
        given = reading.number(Field.HP, HIT_POINT_BOUNDS, f"it is {most or 1}", vital=True)
        now = most or 1 if given is None else given
    if most is None and not reading.text(Field.HP) and reading.has_column(Field.HP, Field.MAX_HP):
        reading.warn(Field.HP, "None are given, so it has 1 until they are rolled on the sheet.")
    if most is not None and now > most:
        reading.keep(Field.HP, f"{now} is above the maximum, so it is {most}.")
        now = most
    return now, most or max(1, now)


def _coins(reading: Reading) -> Coins:
    amounts = dict.fromkeys(_PURSE, 0)
    for coin, field in _PURSE.items():
        text = reading.figure(field, ", ")
        if field is Field.GP and (part := _PART_GOLD.fullmatch(text)):
            text = f"{part[1]} gp {part[2]} sp {part[3] or 0} cp"
        if _COIN_FIRST.match(text):
            text = _COIN_FIRST.sub(r"\2 \1", text)
        if not _COINS.search(text):
            amounts[coin] += reading.number(field, AMOUNT_BOUNDS, "it counts as 0") or 0
            continue
        rest = text
        for match in _COINS.finditer(text):
            named = (match[2] or match[3]).lower()
            named, found = _COIN_NAMES.get(named, named), leading_number(match[1])
            if found and named in amounts:
                amounts[named] += found[0]
                rest = rest.replace(match[0], "", 1)
        reading.leave(field, re.sub(r"^(?:\W|and\b)+|(?:[ ,;+&]|\band)+$", "", rest))
    return Coins(**{coin: min(amount, AMOUNT_BOUNDS[1]) for coin, amount in amounts.items()})


def character_cells(character: Character, tables: Tables) -> dict[Field, str | int | None]:
    armor, shield = character.armor, character.shield
    weapons = [
        enchanted(weapon.kind, weapon.plus) + ("" if weapon.ammo is None else f" ({weapon.ammo})")
        for weapon in sorted(character.weapons, key=lambda each: each.id != character.main_hand)
    ]
    return {
        Field.NAME: character.name,
        Field.PLAYER: character.player,
        Field.CLASS: character.class_name,
        Field.LEVEL: character.level,
        **{field: character.scores.get(ability) for ability, field in _SCORES.items()},
        Field.HP: character.hp,
        Field.MAX_HP: character.max_hp,
        Field.AC: armor_class(character, tables).value,
        Field.ARMOR: enchanted(armor.kind, armor.plus) if armor else "",
        Field.SHIELD: "no"
        if shield is None
        else enchanted("Shield" if shield.plus else "yes", shield.plus),
        Field.WEAPONS: list_text(weapons),
        Field.MAGIC_ITEMS: list_text([item.name for item in character.magic_items]),
        Field.GEAR: list_text([item_text(item) for item in character.gear]),
        **{field: getattr(character.coins, coin) for coin, field in _PURSE.items()},
        Field.SPELLS: list_text(list(character.spells)),
        Field.TALENTS: list_text(list(character.talents)),
        Field.XP: character.xp,
        Field.NOTES: character.notes,
        Field.GM_NOTES: character.gm_notes,
    }
