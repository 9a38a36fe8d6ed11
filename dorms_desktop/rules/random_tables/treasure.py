"""Rolling treasure, and turning what the rows name into things that work."""

from collections.abc import Iterator

from msgspec.structs import replace

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.figures.arms import enchanted
from dorms_desktop.rules.figures.things import STASH, copper, in_words, piles, worth_of
from dorms_desktop.rules.figures.wording import listed
from dorms_desktop.rules.mechanics.awards import count_treasure
from dorms_desktop.rules.mechanics.holdings import edit_stash, put
from dorms_desktop.rules.mechanics.purse import in_copper
from dorms_desktop.rules.model.character import Item, MagicItem, Shield, Weapon
from dorms_desktop.rules.model.creature import Modifiers
from dorms_desktop.rules.model.record import COUNT_BOUNDS
from dorms_desktop.rules.model.story import TreasureFound
from dorms_desktop.rules.model.tables import Tables
from dorms_desktop.rules.model.treasure import Pile, Suit, Thing
from dorms_desktop.rules.random_tables.drawing import FoundItem, draw_with
from dorms_desktop.rules.random_tables.pieces import Drawable

_MOST_SINGLE = 100
_PROTECTING = ("Ring of protection", "Cloak of protection")


def known_things(tables: Tables, magic: tuple[Item, ...] = ()) -> dict[str, Thing]:
    """One of each, by name. Gear that is named as one of the `magic` items works as it."""
    known: dict[str, Thing] = {item.name: item for item in magic}
    for gear in tables.gear:
        like = known.get(gear.name)
        item = like if isinstance(like, Item) else Item(name=gear.name)
        known[gear.name] = replace(item, weight=gear.weight)
    known |= {name: MagicItem(name=name) for name in _PROTECTING}
    known |= {armor.name: Suit(kind=armor.name) for armor in tables.armor}
    for kind in tables.weapons:
        known[f"Silver {kind.name.lower()}"] = Weapon(id=0, kind=kind.name, silver=True)
    known |= {kind.name: Weapon(id=0, kind=kind.name) for kind in tables.weapons}
    return known | {"Shield": Shield()}


def several(thing: Thing, count: int) -> list[Thing]:
    stacks = isinstance(thing, Item) and thing.charges is None
    most = COUNT_BOUNDS[1] if stacks else _MOST_SINGLE
    if not 1 <= count <= most:
        raise DormsError(f"{in_words(thing)[:60]}: the number must be from 1 to {most:,}.")
    return [replace(thing, count=count)] if stacks else [thing] * count


def _as_things(found: FoundItem, known: dict[str, Thing], tables: Tables) -> list[Thing]:
    thing, rates = known.get(found.name), tables.defaults
    worth = in_copper(found.worth, rates) / copper(1, rates) if found.worth else 0.0
    if isinstance(thing, MagicItem):
        plus = found.plus or 1
        bonus = Modifiers(armor_class=plus, saves=plus)
        thing = MagicItem(name=enchanted(thing.name, plus), modifiers=bonus)
    elif isinstance(thing, Weapon | Suit | Shield) and (found.plus or not worth):
        thing = replace(thing, plus=found.plus)
    else:
        item = thing if isinstance(thing, Item) else Item(name=found.name)
        thing = replace(item, name=enchanted(item.name, found.plus), worth=worth)
    return several(thing, found.count)


class FindTreasure(Command, frozen=True):
    """Rolls on each table, into the stash. `magic` holds the items that their rows name.

    `encounters` are the prepared ones whose treasure this is.
    """

    tables: tuple[Drawable, ...]
    magic: tuple[Item, ...] = ()
    encounters: tuple[str, ...] = ()

    def apply(self, game: Game) -> str:
        state, entry = game.state, game.say("")
        known = known_things(state.tables, self.magic)
        found: list[Thing] = []
        texts, rolls = list[str](), list[str]()
        for table in self.tables:
            drawn = draw_with(game.roll, table)
            texts.append(drawn.text)
            rolls += drawn.rolls[table.tables[0].dice == "1" :]
            found += piles(drawn.coins)
            for item in drawn.items:
                found += _as_things(item, known, state.tables)
        before = state.stashed.coins
        for thing in found:
            put(game, STASH, thing)
        if self.encounters:
            edit_stash(game, looted=state.stashed.looted.union(self.encounters))
        now = state.stashed.coins
        coins = replace(now, gp=now.gp - before.gp, sp=now.sp - before.sp, cp=now.cp - before.cp)
        items = tuple(_named(found))
        words = listed([*map(in_words, piles(coins)), *items])
        entry.headline = f"Treasure for the stash: {words}" if found else "No treasure"
        for line in (", ".join(texts), " · ".join(rolls)):
            if line and line != words:
                entry.add(private=line)
        entry.fact = TreasureFound(coins, items)
        count_treasure(game, sum(worth_of(thing, state.tables.defaults) for thing in found))
        return "find treasure"


def _named(found: list[Thing]) -> Iterator[str]:
    names = [in_words(thing) for thing in found if not isinstance(thing, Pile)]
    for name in dict.fromkeys(names):
        yield name if names.count(name) == 1 else f"{names.count(name)} × {name}"
