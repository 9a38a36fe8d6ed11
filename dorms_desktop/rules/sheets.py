"""Adding, editing, rolling up and deleting characters."""

from typing import ClassVar

from msgspec.structs import replace

from dorms_desktop.dice.expression import Dice, plus
from dorms_desktop.dice.notation import parse
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.abilities import SCORE_DICE, modifier
from dorms_desktop.rules.arms import weapon_key
from dorms_desktop.rules.character import Character
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.creature import Ability
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.library import DeletedCharacter
from dorms_desktop.rules.roster import Leave


def check_character(character: Character) -> None:
    if not character.name.strip():
        raise DormsError("A character needs a name.")
    for item in character.gear:
        if item.heals:
            parse(item.heals)


def settled(old: Character, new: Character) -> Character:
    """`new`, with what follows from the edit: full health stays full, new armor is whole."""
    if new.max_hp != old.max_hp and new.hp == old.hp:
        new = replace(new, hp=new.max_hp if old.hp == old.max_hp else min(new.hp, new.max_hp))
    if (old.armor and old.armor.kind) != (new.armor and new.armor.kind):
        new = replace(new, armor_damage=0)
    main_hand = new.main_hand if new.weapon(new.main_hand) else None
    off_hand = new.off_hand if new.weapon(new.off_hand) and new.off_hand != main_hand else None
    return replace(new, main_hand=main_hand, off_hand=off_hand)


class SaveCharacters(Command, frozen=True):
    """Adds them, or replaces those with the same ids. Current hit points have `SetHitPoints`."""

    aside: ClassVar[bool] = True
    characters: tuple[Character, ...]
    label: str

    def apply(self, game: Game) -> str:
        state = game.state
        for character in self.characters:
            check_character(character)
            state.put(settled(state.characters.get(character.id, character), character))
            if state.fight and state.fight.markers:
                keys = {weapon_key(weapon.id) for weapon in character.weapons}
                markers = state.fight.markers
                kept = (m for m in markers if m.owner != character.id or m.weapon in keys)
                game.edit_fight(markers=tuple(kept))
        return self.label


class RollAbilities(Command, frozen=True):
    who: str

    def apply(self, game: Game) -> str:
        name = game.state.character(self.who).name
        entry = game.say(f"{name}'s abilities are rolled")
        scores = {}
        for ability in Ability:
            roll = game.roll(SCORE_DICE, ability.value, self.who)
            entry.add(f"{ability.value}: {roll}")
            scores[ability] = roll.total
        game.edit(self.who, scores=scores)
        return f"roll {name}'s abilities"


class RollHitPoints(Command, frozen=True):
    """Rolls every level afresh, or with `new_level` gains a level and rolls for that alone."""

    who: str
    new_level: bool = False

    def apply(self, game: Game) -> str:
        character, tables = game.state.character(self.who), game.state.tables
        kind = tables.character_class(character.class_name)
        if kind is None:
            raise DormsError(f"Choose a class for {character.name} first: it gives the hit die.")
        dice = plus(Dice(1, kind.hit_die), modifier(character, Ability.CON, tables))
        level = character.level + self.new_level
        entry = game.say("")
        gained = 0
        for each in [level] if self.new_level else range(1, max(1, level) + 1):
            roll = game.roll(dice, f"hit points for level {each}", self.who)
            entry.add(f"Level {each}: {roll}")
            gained += max(tables.defaults.least_hit_points_per_level, roll.total)
        max_hp = max(1, gained + (character.max_hp if self.new_level else 0))
        grown = replace(character, level=level, max_hp=max_hp)
        if self.new_level and not character.is_down:
            grown = replace(grown, hp=character.hp + gained)
        game.state.put(settled(character, grown))
        entry.headline = f"{character.name} has {max_hp} hit points at level {level}"
        return (
            f"level up {character.name}"
            if self.new_level
            else f"roll {character.name}'s hit points"
        )


class DeleteCharacter(Command, frozen=True):
    """The sheet is kept in the file, to be brought back at any time."""

    who: str

    def apply(self, game: Game) -> str:
        state = game.state
        if self.who in state.combatants:
            Leave((self.who,)).apply(game)
        character = state.character(self.who)
        del state.characters[self.who]
        now = state.clock.now
        game.shelve(
            DeletedCharacter(id=self.who, name=character.name, deleted_at=now, character=character)
        )
        return f"delete {character.name}"


class RestoreCharacter(Command, frozen=True):
    """No game time has passed for a deleted character."""

    aside: ClassVar[bool] = True
    deleted: DeletedCharacter

    def apply(self, game: Game) -> str:
        character = self.deleted.character
        if character.id in game.state.characters:
            raise DormsError(f"{character.name} is already back.")
        away = game.state.clock.now - self.deleted.deleted_at

        def later(time: int | None) -> int | None:
            return None if time is None else time + away

        effects = tuple(
            replace(e, ends_at=later(e.ends_at), anchor=None) for e in character.effects
        )
        bleeds_at, wakes_at = later(character.bleeds_at), later(character.wakes_at)
        game.state.put(replace(character, bleeds_at=bleeds_at, wakes_at=wakes_at, effects=effects))
        game.unshelve(DeletedCharacter, self.deleted.id)
        return f"bring back {character.name}"
