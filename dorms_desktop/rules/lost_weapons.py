"""Weapons that leave their owner's hands: dropped on the board, fetched back or destroyed."""

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.arms import Arm, arms, key_number, wielding
from dorms_desktop.rules.budget import spend_major
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.fight import Action, Marker
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.state import State


def is_lost(state: State, owner: str, key: str) -> bool:
    markers = state.fight.markers if state.fight else ()
    return any(marker.owner == owner and marker.weapon == key for marker in markers)


def _empty_hand(game: Game, owner: str, key: str) -> None:
    character = game.state.characters.get(owner)
    if character and character.main_hand == key_number(key):
        game.edit(owner, main_hand=character.off_hand, off_hand=None)
    elif character and character.off_hand == key_number(key):
        game.edit(owner, off_hand=None)


def drop_weapon(game: Game, owner: str, arm: Arm, place: int) -> None:
    _empty_hand(game, owner, arm.key)
    if game.state.combatant(owner).set_weapon == arm.key:
        game.edit_combatant(owner, set_weapon=None)
    if not is_lost(game.state, owner, arm.key):
        marker = Marker(owner=owner, weapon=arm.key, name=arm.name.lower(), place=place)
        game.edit_fight(markers=(*game.state.current_fight().markers, marker))


def destroy_weapon(game: Game, owner: str, key: str) -> None:
    _empty_hand(game, owner, key)
    weapons = game.state.character(owner).weapons
    game.edit(owner, weapons=tuple(weapon for weapon in weapons if weapon.id != key_number(key)))


def take_marker(game: Game, marker: Marker) -> None:
    markers = game.state.current_fight().markers
    if marker not in markers:
        raise DormsError(f"The {marker.name} is not on the board.")
    game.edit_fight(markers=tuple(other for other in markers if other != marker))


def pick_up(game: Game, marker: Marker) -> None:
    take_marker(game, marker)
    owner = game.state.creature(marker.owner)
    for arm in arms(owner, game.state.tables):
        if arm.key == marker.weapon:
            game.state.put(wielding(owner, arm))
    game.say(f"{owner.name} picks up the {marker.name}", owner.id)


class Retrieve(Command, frozen=True):
    marker: Marker

    def apply(self, game: Game) -> str:
        state, marker = game.state, self.marker
        if state.fighting:
            too_far = abs(state.combatant(marker.owner).place - marker.place) > 1
            reasons = [f"The {marker.name} lies more than one position away."] if too_far else []
            spend_major(game, marker.owner, Action.OTHER, also=reasons)
        pick_up(game, marker)
        return f"pick up {marker.name}"
