"""The monsters that ship with the app, and the campaign's own.

An edit of a shipped monster is stored in the campaign under the same id, and stands in for it.
"""

from collections.abc import Collection
from functools import cache
from itertools import chain, count

import msgspec

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.content import monster_bodies, with_powers_of
from dorms_desktop.rules.figures.power_words import monster_sentences
from dorms_desktop.rules.model.monster import Monster


@cache
def _shipped_by_id() -> dict[str, Monster]:
    return {monster.id: monster for monster in msgspec.convert(monster_bodies(), list[Monster])}


def shipped_monsters() -> tuple[Monster, ...]:
    return tuple(_shipped_by_id().values())


def shipped_monster(monster_id: str) -> Monster | None:
    return _shipped_by_id().get(monster_id)


def find_monster(campaign: Campaign, monster_id: str) -> Monster | None:
    return campaign.library.record(Monster, monster_id) or shipped_monster(monster_id)


def _is_copy(monster: Monster, of: Monster) -> bool:
    """One that was renamed is known by its text."""
    name = monster.name.casefold().rstrip("0123456789 ").removesuffix(" copy")
    has_abilities = monster.specials or any(attack.note for attack in monster.attacks)
    has_its_text = (monster.notes, monster.specials) == (of.notes, of.specials)
    return name == of.name.casefold() or bool(has_abilities and monster.notes and has_its_text)


def with_shipped_powers(monster: Monster) -> Monster | None:
    """What to offer for an edited copy of a shipped monster that has no powers yet."""
    sources = (each for each in shipped_monsters() if _is_copy(monster, each))
    original = shipped_monster(monster.id) or next(sources, None)
    if original is None or monster.all_powers or monster_sentences(monster):
        return None
    offered = msgspec.convert(with_powers_of(original.id, msgspec.to_builtins(monster)), Monster)
    return offered if offered.all_powers or monster_sentences(offered) else None


def unused_name(name: str, taken: Collection[str]) -> str:
    """The name itself, or the first of "Name 2", "Name 3"… that is free."""
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def _by_name(monster: Monster) -> tuple[str, str]:
    return monster.name.casefold(), monster.id


def own_then_shipped(campaign: Campaign) -> list[Monster]:
    """In the order in which to look up a name."""
    own = campaign.library.records(Monster)
    edited = {monster.id for monster in own}
    return own + sorted((x for x in shipped_monsters() if x.id not in edited), key=_by_name)


def all_monsters(campaign: Campaign) -> list[Monster]:
    """Shipped and own, by name."""
    return sorted(own_then_shipped(campaign), key=_by_name)
