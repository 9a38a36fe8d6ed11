"""All that a character's sheet says. What is not copied here, GM notes above all, cannot print."""

from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from dorms_desktop.rules.figures import abilities
from dorms_desktop.rules.figures.armor_class import armor_class, flanked_armor_class
from dorms_desktop.rules.figures.arms import (
    block_die,
    enchanted,
    initiative_bonus,
    main_arm,
    off_arm,
)
from dorms_desktop.rules.figures.encumbrance import load
from dorms_desktop.rules.figures.power_words import power_sentence
from dorms_desktop.rules.figures.spellbook import by_level, undefined_spells
from dorms_desktop.rules.figures.status import health_tag
from dorms_desktop.rules.figures.weapon_figures import WeaponLine, weapon_lines
from dorms_desktop.rules.model.character import Character, Item, MagicItem
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.creature import Ability, Modifiers
from dorms_desktop.rules.model.monster import Power
from dorms_desktop.rules.model.spell import KnownSpell
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.model.tables import Tables, WeaponTrait
from dorms_desktop.rules.model.terms import Total

Rows = tuple[tuple[str, ...], ...]
_MOST_TICKS = 12


class AbilityWords(NamedTuple):
    score: str = ""
    modifier: str = ""
    save: str = ""


class LevelWords(NamedTuple):
    """`slots`, and the first of each pair in `spells`, are ticks."""

    level: str
    slots: str
    spells: tuple[tuple[str, str], ...]


def ticks(count: int, spent: int) -> str:
    return ("x" * min(count, spent)).ljust(count, "o")[:_MOST_TICKS]


class SheetWords(Struct, frozen=True, kw_only=True):
    """With nothing filled in, it is a blank sheet."""

    campaign: str = ""
    name: str = ""
    class_name: str = ""
    level: str = ""
    xp: str = ""
    player: str = ""
    abilities: dict[Ability, AbilityWords] = field(default_factory=dict)
    armor_class: str = ""
    armor_terms: Total | None = None
    flanked: str = ""
    block: str = ""
    max_hp: str = ""
    health: str = ""
    attack_bonus: str = ""
    initiative: str = ""
    save_bonus: str = ""
    hit_die: str = ""
    weapons: Rows = ()
    in_hand: str = ""
    gear: Rows = ()
    load: str = ""
    coins: tuple[str, str, str] = ("", "", "")
    magic_items: Rows = ()
    spells: Rows = ()
    spellbook: tuple[LevelWords, ...] = ()
    talents: Rows = ()
    powers: Rows = ()
    injuries: Rows = ()
    notes: str = ""


def sheet_words(character: Character, state: State) -> SheetWords:
    tables, coins = state.tables, character.coins
    kind = tables.character_class(character.class_name)
    armor = armor_class(character, tables)
    carried = load(character, tables, state.settings.coin_weight)
    maneuvers = [f"{m} {bonus:+d}" for m, bonus in character.maneuver_bonuses.items() if bonus]
    training = [f"Maneuvers: {', '.join(maneuvers)}"] if maneuvers else []
    magic = [*_enchanted_armor(character), *map(_magic_item, character.magic_items)]
    lines = weapon_lines(character, tables)
    held = next(line for line in lines if line.arm.key == main_arm(character, tables).key)
    burden = "overloaded: " if carried.overloaded else ""
    return SheetWords(
        campaign=state.settings.name,
        name=character.name,
        class_name=character.class_name,
        level=str(character.level),
        xp=f"{character.xp:,}",
        player=character.player,
        abilities={ability: _ability(character, ability, tables) for ability in Ability},
        armor_class=str(armor.value),
        armor_terms=armor,
        flanked=str(flanked_armor_class(character, tables).value),
        block=f"shield blocks with d{block_die(character, tables)}" if character.shield else "",
        max_hp=str(character.max_hp),
        health=_health(character, state),
        attack_bonus=f"{abilities.attack_bonus(character, tables):+d}",
        initiative=f"{initiative_bonus(character, tables).value:+d}",
        save_bonus=f"{abilities.save(character, None, tables).value:+d}",
        hit_die=f"d{kind.hit_die}" if kind else "",
        weapons=tuple(_weapon(character, line, tables) for line in lines),
        in_hand=f"{held.arm.name}: {held.to_hit.value:+d}, {held.damage}",
        gear=_gear(character, tables, state.settings.coin_weight),
        load=f"{burden}{_pounds(carried.pounds)} of {carried.limit:,} lb",
        coins=(f"{coins.gp:,}", f"{coins.sp:,}", f"{coins.cp:,}"),
        magic_items=tuple((item,) for item in magic),
        spells=tuple((spell,) for spell in character.spells),
        talents=tuple((talent,) for talent in (*character.talents, *training)),
        spellbook=_spellbook(character, state),
        powers=tuple((_power(each, character),) for each in character.powers),
        injuries=tuple((injury,) for injury in character.injuries),
        notes=character.notes,
    )


def _spellbook(character: Character, state: State) -> tuple[LevelWords, ...]:
    """The prepared come first. It is empty where there are only names."""

    def boxes(count: int, spent: int) -> str:
        return ticks(count, spent) if state.settings.track_spells else ""

    def order(known: KnownSpell) -> tuple[int, str]:
        return -len(boxes(known.prepared, 0)), known.written.casefold()

    levels = [
        LevelWords(
            str(level.level),
            ticks(level.slots, level.spent * state.settings.track_spells),
            tuple(
                (boxes(known.prepared, known.spent), known.written)
                for known in sorted(level.spells, key=order)
            ),
        )
        for level in by_level(character, state.tables)
    ]
    if levels and (names := undefined_spells(character)):
        levels.append(LevelWords("–", "", tuple(("", name) for name in names)))
    return tuple(levels)


def _power(power: Power, character: Character) -> str:
    return f"{power.name}. {power_sentence(power, max(1, character.level))}"


def _ability(character: Character, ability: Ability, tables: Tables) -> AbilityWords:
    modifier = abilities.modifier(character, ability, tables)
    save = abilities.save(character, ability, tables)
    return AbilityWords(str(character.score(ability)), f"{modifier:+d}", f"{save.value:+d}")


def _health(character: Character, state: State) -> str:
    tag = health_tag(state, character)
    return f"{character.hp} when printed{f', {tag.word}' if tag else ''}"


def _weapon(character: Character, line: WeaponLine, tables: Tables) -> tuple[str, ...]:
    arm = line.arm
    ranged = line.thrown or arm.is_missile
    notes = []
    if not line.thrown:
        second = off_arm(character, tables)
        if arm.key == main_arm(character, tables).key and not arm.natural:
            notes.append("in hand")
        elif second and arm.key == second.key:
            notes.append("off hand")
        obvious = (WeaponTrait.THROWN, WeaponTrait.MISSILE, WeaponTrait.BOW)
        notes += [trait for trait in WeaponTrait if trait in arm.traits and trait not in obvious]
        notes += ["subdual"] if arm.natural else []
        notes += [arm.note] if arm.note else []
        notes += [power_sentence(each, character.level).rstrip(".") for each in arm.powers]
    if ranged and arm.ammo is not None:
        notes.append(f"{arm.ammo:,} left")
    return (
        f"{arm.name}, thrown" if line.thrown else arm.name,
        f"{line.to_hit.value:+d}",
        str(line.damage),
        arm.range.label if ranged and arm.range else "Melee",
        " · ".join(filter(None, [", ".join(notes), str(line.to_hit)])),
    )


def _pounds(weight: float) -> str:
    return f"{weight:,.2f}".rstrip("0").rstrip(".")


def _gear(character: Character, tables: Tables, coin_weight: bool) -> Rows:
    """Arms and armor come first, so that the column of weights adds up to the load."""
    arms = load(replace(character, gear=()), tables, coin_weight).parts
    weightless = [(name, 0.0) for name in _weightless_arms(character, tables)]
    pack = [(_item(item), item.weight * item.count) for item in character.gear]
    carried = (*arms, *weightless, *pack)
    return tuple((name, _pounds(weight) if weight else "") for name, weight in carried)


def _weightless_arms(character: Character, tables: Tables) -> list[str]:
    """They are carried, though they are no part of the load."""
    armor = character.armor
    worn = [(armor.kind, tables.armor_kind(armor.kind))] if armor else []
    held = [(weapon.kind, tables.weapon(weapon.kind)) for weapon in character.weapons]
    shield = ["Shield"] if character.shield and not tables.defaults.shield_weight else []
    weights = {name: kind.weight for name, kind in worn if kind}
    weights |= {name: kind.weight for name, kind in held if kind}
    return [*shield, *(name for name, _ in (*worn, *held) if not weights.get(name))]


def _enchanted_armor(character: Character) -> list[str]:
    armor, shield = character.armor, character.shield
    worn = [(armor.kind, armor.plus)] if armor else []
    worn += [("Shield", shield.plus)] if shield else []
    return [enchanted(name, plus) for name, plus in worn if plus]


def _item(item: Item) -> str:
    count = "" if item.count == 1 else f" × {item.count:,}"
    notes = [f"heals {item.heals}"] if item.heals else []
    notes += [] if item.charges is None else [counted(item.charges, "charge")]
    return f"{item.name}{count}" + (f" ({', '.join(notes)})" if notes else "")


def _magic_item(item: MagicItem) -> str:
    notes = [*_modifiers(item.modifiers), *([] if item.worn else ["not worn"])]
    return f"{item.name} ({', '.join(notes)})" if notes else item.name


def _modifiers(modifiers: Modifiers) -> list[str]:
    amounts = {
        "AC": modifiers.armor_class,
        "to hit": modifiers.to_hit,
        "damage": modifiers.damage,
        "saves": modifiers.saves,
    }
    return [enchanted(name, amount) for name, amount in amounts.items() if amount]
