"""Rolls that the GM calls for, which change nothing but the log."""

from dorms_desktop.dice.notation import parse
from dorms_desktop.rules.abilities import modifiers
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.creature import Ability
from dorms_desktop.rules.d20 import DIFFICULTY, check_name, roll_check
from dorms_desktop.rules.fight import Situation
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.log import EntryKind

IN_THE_BOX = "In the Box: "


class RollDice(Command, frozen=True):
    """`who` lends the ability modifiers. A `secret` roll is made in the Box."""

    expression: str
    who: str | None = None
    name: str = ""
    secret: bool = False

    def apply(self, game: Game) -> str:
        state, expression = game.state, parse(self.expression)
        abilities = modifiers(state.creature(self.who), state.tables) if self.who else None
        what = self.name or str(expression)
        roll = game.roll(expression, what, self.who, abilities)
        about = (self.who,) if self.who else ()
        roller = f"{state.name(self.who)} rolls " if self.who else ""
        headline = f"{roller}{what}: {roll.total}"
        entry = game.say(headline, *about, secret=self.secret, kind=EntryKind.ROLL)
        entry.add(f"{IN_THE_BOX if self.secret else ''}{roll}")
        return f"roll {what}"


class RollCheck(Command, frozen=True):
    who: tuple[str, ...]
    ability: Ability | None = None
    is_save: bool = False
    difficulty: int = DIFFICULTY
    situation: Situation = Situation()
    secret: bool = False

    def apply(self, game: Game) -> str:
        what = check_name(self.ability, self.is_save)
        for who in self.who:
            roll = roll_check(game, who, self.ability, self.is_save, self.situation)
            result = "succeeds" if roll.total >= self.difficulty else "fails"
            headline = f"{game.state.name(who)}'s {what} {result}"
            entry = game.say(headline, who, secret=self.secret, kind=EntryKind.ROLL)
            entry.add(f"{IN_THE_BOX if self.secret else ''}{roll.text} against {self.difficulty}")
        return f"roll {what}"
