"""What the GM sets by hand on a creature in play."""

from typing import ClassVar

from msgspec.structs import replace

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.bonds import add_condition, part_from_mount, remove_condition
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.creature import Condition, Topic
from dorms_desktop.rules.fight import Degree
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.monster import Spawn
from dorms_desktop.rules.positions import Side
from dorms_desktop.rules.wording import names
from dorms_desktop.rules.wounds import report, set_hit_points


class SetHitPoints(Command, frozen=True):
    """Passes every limit of the rules, death included. The maximum rises to fit."""

    aside: ClassVar[bool] = True
    who: str
    hp: int

    def apply(self, game: Game) -> str:
        creature = game.state.creature(self.who)
        if self.hp != creature.hp or (creature.dead and self.hp > 0):
            entry = game.say(f"{creature.name}'s hit points are set by hand", secret=True)
            game.edit(self.who, max_hp=max(creature.max_hp, self.hp))
            set_hit_points(game, self.who, self.hp)
            report(game, self.who, entry)
        return f"hit points of {creature.name}"


class SetCondition(Command, frozen=True):
    who: tuple[str, ...]
    condition: Condition
    on: bool = True

    def apply(self, game: Game) -> str:
        state, word = game.state, self.condition.value
        hiding = self.condition is Condition.HIDDEN
        for who in self.who:
            change = f"{state.name(who)} is {'' if self.on else 'no longer '}{word}"
            game.say(change, who, secret=hiding)
            mount = state.combatant(who).mount if hiding else None
            for one in filter(None, (who, mount)):
                (add_condition if self.on else remove_condition)(game, one, self.condition)
        return f"{'' if self.on else 'end '}{word}: {names(state, self.who)}"


class SetCover(Command, frozen=True):
    who: tuple[str, ...]
    degree: Degree
    concealment: bool = False

    def apply(self, game: Game) -> str:
        what = "concealment" if self.concealment else "cover"
        for who in self.who:
            game.edit_combatant(who, **{what: self.degree})
            game.say(f"{game.state.name(who)} has {self.degree.label} {what}", who)
        return f"{what}: {names(game.state, self.who)}"


class SetSide(Command, frozen=True):
    who: tuple[str, ...]
    side: Side

    def apply(self, game: Game) -> str:
        for who in self.who:
            mount = game.state.combatant(who).mount
            if game.state.combatant(who).rider:
                part_from_mount(game, who)
            for one in filter(None, (who, mount)):
                game.edit_combatant(one, side=self.side)
            game.say(f"{game.state.name(who)} is on the {self.side.possessive} side", who)
        return f"side of {names(game.state, self.who)}"


class EndEffect(Command, frozen=True):
    who: str
    name: str

    def apply(self, game: Game) -> str:
        creature = game.state.creature(self.who)
        game.edit(self.who, effects=tuple(e for e in creature.effects if e.name != self.name))
        game.say(f"{self.name} ends for {creature.name}", self.who)
        return f"end {self.name}"


class SetStandingAnswer(Command, frozen=True):
    """An `answer` of None goes back to asking."""

    aside: ClassVar[bool] = True
    who: tuple[str, ...]
    topic: Topic
    answer: str | None

    def apply(self, game: Game) -> str:
        for who in self.who:
            answers = dict(game.state.creature(who).standing_answers)
            answers.pop(self.topic, None)
            if self.answer is not None:
                answers[self.topic] = self.answer
            game.edit(who, standing_answers=answers)
        return f"standing answer of {names(game.state, self.who)}"


class EditSpawn(Command, frozen=True):
    """Changes one monster on the board, and leaves the bestiary alone."""

    who: str
    name: str
    hp: int
    max_hp: int
    armor_class: int
    armor_damage: int
    uses_wounds: bool

    def apply(self, game: Game) -> str:
        spawn = game.state.creature(self.who)
        if not isinstance(spawn, Spawn):
            raise DormsError(f"{spawn.name} is edited on the character sheet.")
        if not self.name.strip():
            raise DormsError("A monster needs a name.")
        game.edit(
            self.who,
            name=self.name,
            max_hp=max(self.max_hp, self.hp),
            monster=replace(spawn.monster, armor_class=self.armor_class),
            armor_damage=self.armor_damage,
            uses_wounds=self.uses_wounds,
        )
        SetHitPoints(self.who, self.hp).apply(game)
        return f"edit {spawn.name}"


class RenameFight(Command, frozen=True):
    aside: ClassVar[bool] = True
    name: str

    def apply(self, game: Game) -> str:
        game.edit_fight(name=self.name.strip() or game.state.current_fight().name)
        return "rename the fight"
