"""Learning, preparing and editing spells."""

from typing import ClassVar

from msgspec.structs import replace

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.figures.spellbook import book, by_level, learning
from dorms_desktop.rules.figures.wording import listed
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.record import COUNT_BOUNDS, clamp
from dorms_desktop.rules.model.spell import KnownSpell, Spell


def known_as(character: Character, written: str) -> KnownSpell:
    for known in book(character):
        if known.written == written:
            return known
    raise DormsError(f"{written[:60]} is not in {character.name}'s spellbook.")


def rewrite(game: Game, who: str, new: KnownSpell) -> None:
    known = book(game.state.character(who))
    game.edit(who, spellbook=tuple(new if k.written == new.written else k for k in known))


def _update_books(game: Game, spell: Spell) -> None:
    """A line that was just the spell's name takes its new one."""
    state = game.state
    for who, character in list(state.characters.items()):
        for known in book(character):
            if known.spell.id == spell.id:
                state.put(learning(state.character(who), spell, state.tables, known.written))
                lines = state.character(who).spells
                if known.written == known.spell.name and spell.name not in lines:
                    game.edit(
                        who,
                        spells=tuple(spell.name if x == known.written else x for x in lines),
                        spellbook=tuple(
                            replace(k, written=spell.name) if k.written == known.written else k
                            for k in state.character(who).spellbook
                        ),
                    )


class LearnSpells(Command, frozen=True):
    """With `written`, the one spell defines that line of the sheet."""

    aside: ClassVar[bool] = True
    who: str
    spells: tuple[Spell, ...]
    written: str = ""

    def apply(self, game: Game) -> str:
        state = game.state
        if not self.spells:
            raise DormsError("Choose a spell first.")
        for spell in self.spells:
            spell.check()
            state.put(learning(state.character(self.who), spell, state.tables, self.written))
        return f"learn {listed([spell.name for spell in self.spells])}"


class ForgetSpell(Command, frozen=True):
    aside: ClassVar[bool] = True
    who: str
    written: str

    def apply(self, game: Game) -> str:
        character = game.state.character(self.who)
        left = replace(character, spells=tuple(s for s in character.spells if s != self.written))
        game.state.put(replace(left, spellbook=tuple(book(left))))
        return f"forget {self.written[:60]}"


class PrepareSpell(Command, frozen=True):
    """Sets how many slots a spell fills. A spent slot is not free until a rest."""

    who: str
    written: str
    count: int

    def apply(self, game: Game) -> str:
        state = game.state
        known = known_as(state.character(self.who), self.written)
        name, count = state.name(self.who), clamp(self.count, COUNT_BOUNDS)
        rewrite(game, self.who, replace(known, prepared=count, spent=min(known.spent, count)))
        problems = []
        if count < known.spent:
            problems.append(f"{name} has cast {known.spell.name}; its slot is free after a rest.")
        elif count < known.prepared and state.fighting and self.who in state.combatants:
            problems.append(f"{name} cannot change prepared spells in a fight.")
        for level in by_level(state.character(self.who), state.tables):
            if (
                level.level == known.level
                and count > known.prepared
                and level.prepared > level.slots
            ):
                has = counted(level.slots, "slot") if level.slots else "no slots"
                problems.append(f"{name} has {has} for spells of level {level.level}.")
        game.forbid(problems)
        return f"prepare {known.spell.name}"


class SetSpent(Command, frozen=True):
    """Ticks a spell's slots off, or gives them back, by hand."""

    aside: ClassVar[bool] = True
    who: str
    written: str
    count: int

    def apply(self, game: Game) -> str:
        known = known_as(game.state.character(self.who), self.written)
        rewrite(game, self.who, replace(known, spent=clamp(self.count, (0, known.prepared))))
        return f"mark {known.spell.name}"


class SaveSpell(Command, frozen=True):
    """Stores it in the library. Those who know it, know it as it now is."""

    aside: ClassVar[bool] = True
    spell: Spell
    label: str

    def apply(self, game: Game) -> str:
        self.spell.check()
        game.shelve(self.spell)
        _update_books(game, self.spell)
        return self.label


class DefineSpell(Command, frozen=True):
    """Stores it in the library, as what the line `written` of a sheet plays as."""

    aside: ClassVar[bool] = True
    who: str
    written: str
    spell: Spell

    def apply(self, game: Game) -> str:
        LearnSpells(self.who, (self.spell,), self.written).apply(game)
        return SaveSpell(self.spell, f"define {self.written[:60]}").apply(game)


class DropSpells(Command, frozen=True):
    """Takes them out of the library. A book keeps its copy, or gets one of the `originals`."""

    aside: ClassVar[bool] = True
    ids: tuple[str, ...]
    originals: tuple[Spell, ...]
    label: str

    def apply(self, game: Game) -> str:
        for spell_id in self.ids:
            game.unshelve(Spell, spell_id)
        for spell in self.originals:
            _update_books(game, spell)
        return self.label
