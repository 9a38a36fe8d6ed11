"""Keeping what was filled in by hand, as a power."""

from typing import ClassVar

from msgspec.structs import replace

from dorms_desktop.rules.edits.spellbook import LearnSpells, known_as, rewrite
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.monster import Monster, Power
from dorms_desktop.rules.model.spell import Spell


def _beside(powers: tuple[Power, ...], power: Power) -> tuple[Power, ...]:
    """In the place of a namesake that takes an action. Uses are counted by place."""
    for index, old in enumerate(powers):
        if (old.name.casefold(), old.when) == (power.name.casefold(), power.when):
            return (*powers[:index], power, *powers[index + 1 :])
    return (*powers, power)


def with_power(character: Character, power: Power, item: str = "") -> Character:
    """As what the `item` of that name does, or else as the character's own."""
    if not item:
        return replace(character, powers=_beside(character.powers, power))
    gear = (
        replace(x, powers=_beside(x.powers, power)) if x.name == item else x for x in character.gear
    )
    return replace(character, gear=tuple(gear))


class KeepPower(Command, frozen=True):
    """All monsters in play of `who`'s kind gain it, and so does the bestiary's `entry`."""

    aside: ClassVar[bool] = True
    who: str
    power: Power
    item: str = ""
    entry: Monster | None = None

    def apply(self, game: Game) -> str:
        state = game.state
        self.power.check()
        owner = state.creature(self.who)
        if isinstance(owner, Character):
            state.put(with_power(owner, self.power, self.item))
            return f"save {self.power.name}"
        for spawn in list(state.spawns.values()):
            kind = spawn.monster
            if (kind.id, kind.name) == (owner.monster.id, owner.monster.name):
                game.edit(spawn.id, monster=replace(kind, powers=_beside(kind.powers, self.power)))
        if self.entry:
            game.shelve(replace(self.entry, powers=_beside(self.entry.powers, self.power)))
        return f"save {self.power.name}"


class KeepSpell(Command, frozen=True):
    """Into the library and the caster's book, where it defines the line of its name.

    It was about to be cast, so it is prepared.
    """

    aside: ClassVar[bool] = True
    who: str
    spell: Spell

    def apply(self, game: Game) -> str:
        name, lines = self.spell.name, game.state.character(self.who).spells
        written = next((line for line in lines if line.casefold() == name.casefold()), name)
        LearnSpells(self.who, (self.spell,), written).apply(game)
        game.shelve(self.spell)
        known = known_as(game.state.character(self.who), written)
        rewrite(game, self.who, replace(known, prepared=max(1, known.prepared)))
        return f"save {name}"
