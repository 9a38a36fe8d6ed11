"""What the GM sets by hand on a creature in play."""

from typing import ClassVar

from msgspec.structs import replace

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.encounter.initiative import set_surprised
from dorms_desktop.rules.engine.command import Command, chosen
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.engine.standing_answers import ANSWERS, TITLES
from dorms_desktop.rules.figures.arms import attack_key
from dorms_desktop.rules.figures.wording import names
from dorms_desktop.rules.mechanics.attachments import part_from_mount
from dorms_desktop.rules.mechanics.conditions import add_condition, remove_condition
from dorms_desktop.rules.mechanics.moments import end_effects
from dorms_desktop.rules.mechanics.numbering import introduce, take_back_numbers
from dorms_desktop.rules.mechanics.wounds import report, set_hit_points
from dorms_desktop.rules.model.creature import Condition, Does, Effect, Topic
from dorms_desktop.rules.model.fight import Degree
from dorms_desktop.rules.model.monster import Monster, Spawn
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.rules.model.record import HIT_POINT_BOUNDS
from dorms_desktop.rules.powers.lasting import with_innate_effects


class SetHitPoints(Command, frozen=True):
    """Passes every limit of the rules, death included. The maximum rises to fit."""

    aside: ClassVar[bool] = True
    who: str
    hp: int

    def apply(self, game: Game) -> str:
        creature = game.state.creature(self.who)
        if self.hp > HIT_POINT_BOUNDS[1]:
            raise DormsError(f"Nobody can have more than {HIT_POINT_BOUNDS[1]:,} hit points.")
        if self.hp != creature.hp or (creature.dead and self.hp > 0):
            entry = game.say(f"{creature.name}'s hit points are set by hand", secret=True)
            game.edit(self.who, max_hp=max(creature.max_hp, self.hp))
            set_hit_points(game, self.who, self.hp)
            report(game, self.who, entry)
        return f"hit points of {creature.name}"


# These are effects, as from a power: they sit on the creature, and can outlast its token.
AFFLICTIONS = (
    Condition.PARALYZED,
    Condition.PETRIFIED,
    Condition.CHARMED,
    Condition.BLINDED,
    Condition.INVISIBLE,
    Condition.STUCK,
    Condition.SWALLOWED,
    Condition.SILENCED,
    Condition.POISONED,
    Condition.DISEASED,
    Condition.CURSED,
)


class SetCondition(Command, frozen=True):
    """`by` is who has swallowed them."""

    who: tuple[str, ...]
    condition: Condition
    on: bool = True
    by: str | None = None

    def apply(self, game: Game) -> str:
        state, word = game.state, self.condition.value
        hiding = Does.UNSEEN in self.condition.does
        if hiding:
            (take_back_numbers if self.on else introduce)(game, chosen(self.who))
        for who in chosen(self.who):
            change = f"{state.name(who)} is {'' if self.on else 'no longer '}{word}"
            private = Does.PRIVATE in self.condition.does and who in state.spawns
            game.say(change, who, secret=hiding or private)
            if self.on and self.condition in AFFLICTIONS:
                add_condition(game, who, Effect(name=word, condition=self.condition, by=self.by))
            else:
                (add_condition if self.on else remove_condition)(game, who, self.condition)
        return f"{'' if self.on else 'end '}{word}: {names(state, self.who)}"


class SetSurprised(Command, frozen=True):
    """Overrules the surprise roll. It lasts to the end of the round, as surprise does."""

    who: tuple[str, ...]
    on: bool = True

    def apply(self, game: Game) -> str:
        for who in chosen(self.who):
            set_surprised(game, who, self.on)
            game.say(f"{game.state.name(who)} is {'' if self.on else 'not '}surprised", who)
        return f"surprise of {names(game.state, self.who)}"


class SetCover(Command, frozen=True):
    who: tuple[str, ...]
    degree: Degree
    concealment: bool = False

    def apply(self, game: Game) -> str:
        what = "concealment" if self.concealment else "cover"
        for who in chosen(self.who):
            game.edit_combatant(who, **{what: self.degree})
            game.say(f"{game.state.name(who)} has {self.degree.label} {what}", who)
        return f"{what}: {names(game.state, self.who)}"


class SetSide(Command, frozen=True):
    who: tuple[str, ...]
    side: Side

    def apply(self, game: Game) -> str:
        for who in chosen(self.who):
            mount, rider = game.state.combatant(who).mount, game.state.combatant(who).rider
            if (
                rider
                and rider not in self.who
                and game.state.combatant(rider).side is not self.side
            ):
                part_from_mount(game, who)
            for one in filter(None, (who, mount)):
                game.edit_combatant(one, side=self.side)
            game.say(f"{game.state.name(who)} is on the {self.side.possessive} side", who)
        return f"side of {names(game.state, self.who)}"


class EndEffect(Command, frozen=True):
    who: str
    name: str

    def apply(self, game: Game) -> str:
        effects = game.state.creature(self.who).effects
        end_effects(game, self.who, [effect for effect in effects if effect.name == self.name])
        return f"end {self.name}"


class SetStandingAnswer(Command, frozen=True):
    """An `answer` of None goes back to asking."""

    aside: ClassVar[bool] = True
    who: tuple[str, ...]
    topic: Topic
    answer: str | None

    def apply(self, game: Game) -> str:
        if self.answer not in (None, *(option.value for option in ANSWERS[self.topic])):
            raise DormsError(f"“{self.answer}” is no answer for {TITLES[self.topic].lower()}.")
        for who in chosen(self.who):
            answers = dict(game.state.creature(who).standing_answers)
            answers.pop(self.topic, None)
            if self.answer is not None:
                answers[self.topic] = self.answer
            game.edit(who, standing_answers=answers)
        return f"standing answer of {names(game.state, self.who)}"


class EditSpawn(Command, frozen=True):
    """Changes one monster in play, and leaves the bestiary alone."""

    aside: ClassVar[bool] = True
    who: str
    name: str
    hp: int
    max_hp: int
    monster: Monster
    armor_damage: int
    uses_wounds: bool

    def apply(self, game: Game) -> str:
        spawn = game.state.creature(self.who)
        if not isinstance(spawn, Spawn):
            raise DormsError(f"{spawn.name} is edited on the character sheet.")
        if not self.name.strip():
            raise DormsError("A monster needs a name.")
        self.monster.check()
        _follow_attacks(game, spawn, self.monster)
        game.edit(
            self.who,
            name=self.name,
            max_hp=max(self.max_hp, self.hp),
            monster=self.monster,
            effects=with_innate_effects(game.state, replace(spawn, monster=self.monster)).effects
            if self.monster.powers != spawn.monster.powers
            else spawn.effects,
            armor_damage=self.armor_damage,
            uses_wounds=self.uses_wounds,
        )
        SetHitPoints(self.who, self.hp).apply(game)
        return f"edit {spawn.name}"


def _follow_attacks(game: Game, spawn: Spawn, edited: Monster) -> None:
    """A fight knows attacks by their index, which an edit can shift. Names show where to."""
    before, after = ([attack.name for attack in m.attacks] for m in (spawn.monster, edited))
    if before == after:
        return
    moved = {
        index: after.index(name) if name in after else index
        for index, name in enumerate(before)
        if name in after or (len(before) == len(after) and after[index] not in before)
    }
    keys = {attack_key(old): attack_key(new) for old, new in moved.items()}
    game.edit(spawn.id, unloaded=frozenset(moved[i] for i in spawn.unloaded if i in moved))
    if (token := game.state.combatants.get(spawn.id)) is None:
        return
    if mark := token.mark(Condition.SET):
        remove_condition(game, spawn.id, Condition.SET)
        if mark.about in keys:
            add_condition(game, spawn.id, replace(mark, about=keys[mark.about]))
    left = tuple(keys[key] for key in token.budget.strikes_left if key in keys)
    game.edit_budget(spawn.id, strikes_left=left)
    markers = (
        replace(marker, weapon=keys[marker.weapon]) if marker.owner == spawn.id else marker
        for marker in game.state.current_fight().markers
        if marker.owner != spawn.id or marker.weapon in keys
    )
    game.edit_fight(markers=tuple(markers))


class RenameFight(Command, frozen=True):
    aside: ClassVar[bool] = True
    name: str

    def apply(self, game: Game) -> str:
        game.edit_fight(name=self.name.strip() or game.state.current_fight().name)
        return "rename the fight"
