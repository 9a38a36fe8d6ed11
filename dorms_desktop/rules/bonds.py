"""Conditions on a token, and the ties between two combatants that they can break."""

from dorms_desktop.rules.creature import Condition
from dorms_desktop.rules.game import Game


def add_condition(game: Game, creature_id: str, condition: Condition) -> None:
    combatant = game.state.combatant(creature_id)
    game.edit_combatant(creature_id, conditions=combatant.conditions | {condition})
    if condition is Condition.PRONE:
        unseat(game, creature_id)


def remove_condition(game: Game, creature_id: str, condition: Condition) -> None:
    """Also ends any timed effect that brings it."""
    combatant = game.state.combatants.get(creature_id)
    if combatant and condition in combatant.conditions:
        game.edit_combatant(creature_id, conditions=combatant.conditions - {condition})
    if combatant and combatant.slow_to_stand and condition is Condition.PRONE:
        game.edit_combatant(creature_id, slow_to_stand=False)
    effects = game.state.creature(creature_id).effects
    kept = tuple(effect for effect in effects if effect.condition is not condition)
    if kept != effects:
        game.edit(creature_id, effects=kept)


def part_from_mount(game: Game, creature_id: str) -> None:
    """Takes either the rider or the mount."""
    combatant = game.state.combatant(creature_id)
    if other := combatant.mount or combatant.rider:
        for one in (creature_id, other):
            game.edit_combatant(one, mount=None, rider=None, startled_through=None)


def unseat(game: Game, creature_id: str) -> None:
    """Rider or mount has gone down. When it is the mount, the rider lands prone."""
    rider = game.state.combatant(creature_id).rider
    part_from_mount(game, creature_id)
    if rider:
        add_condition(game, rider, Condition.PRONE)
        game.say(f"{game.state.name(rider)} falls prone with the mount", rider)


def release_holds(game: Game, creature_id: str) -> None:
    combatant = game.state.combatant(creature_id)
    for holder, held in ((creature_id, combatant.holding), (combatant.held_by, creature_id)):
        if holder and held:
            game.edit_combatant(holder, holding=None)
            game.edit_combatant(held, held_by=None, held_fast=False)
