"""The XP that a level takes, and what a level changes."""

from msgspec.structs import replace

from dorms_desktop.rules.figures.abilities import attack_bonus, save_bonus
from dorms_desktop.rules.figures.remembered import remembered
from dorms_desktop.rules.figures.spellbook import slots
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.record import LEVEL_BOUNDS
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.model.tables import Tables


@remembered
def next_level_xp(character: Character, tables: Tables) -> int | None:
    """None at the highest level, and for a class that is not in the table."""
    kind, level = tables.character_class(character.class_name), character.level + 1
    if kind is None or level > LEVEL_BOUNDS[1]:
        return None
    last = tables.defaults.xp_doubles_to
    doubled: int = kind.level_2_xp * 2 ** min(level, last) // 4
    return doubled + max(0, level - last) * (doubled // 2)


def has_earned_a_level(character: Character, tables: Tables) -> bool:
    needed = next_level_xp(character, tables)
    return needed is not None and character.xp >= needed and not character.dead


def due_a_level(state: State) -> list[Character]:
    return [one for one in state.party() if has_earned_a_level(one, state.tables)]


def level_changes(character: Character, tables: Tables) -> list[str]:
    """What the next level brings besides hit points, such as "attack +1 to +2"."""
    grown = replace(character, level=character.level + 1)
    changes = [
        f"{name} {figure(character, tables):+d} to {figure(grown, tables):+d}"
        for name, figure in (("attack", attack_bonus), ("saves", save_bonus))
        if figure(character, tables) != figure(grown, tables)
    ]
    before, after = ("/".join(map(str, slots(c, tables).values())) for c in (character, grown))
    return changes + [f"spell slots {before or 0} to {after or 0}"] * (before != after)
