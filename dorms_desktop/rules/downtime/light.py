"""Torches and lanterns, which come out of the party's packs and burn as timers."""

import re

from msgspec.structs import replace

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.figures.exploring import in_turns, marching, turn_rounds
from dorms_desktop.rules.figures.remembered import remembered
from dorms_desktop.rules.mechanics.pack import change_count
from dorms_desktop.rules.model.character import Character, Item, ItemKind
from dorms_desktop.rules.model.clock import Light, Timer
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.model.tables import Tables

_TORCH = re.compile(r"\btorch(es)?\b", re.IGNORECASE)
_LAMP = re.compile(r"\b(lantern|lamp)s?\b", re.IGNORECASE)
_OIL = re.compile(r"\boils?\b(?! (lantern|lamp))", re.IGNORECASE)


def _is_fuel(item: Item, light: Light) -> bool:
    """Lamp oil is oil, and an oil lamp is not."""
    words = _TORCH if light is Light.TORCH else _OIL
    return item.kind is ItemKind.GEAR and bool(words.search(item.name))


def _packs(state: State) -> list[Character]:
    return [one for one in marching(state) if isinstance(one, Character)]


@remembered
def _fuel_carried(character: Character, _: Tables, light: Light) -> int:
    return sum(item.count for item in character.gear if _is_fuel(item, light))


def fuel_left(state: State, light: Light) -> int:
    """The party's torches, or its flasks of oil."""
    party = (one for one in state.characters.values() if one.in_party)
    return sum(_fuel_carried(one, state.tables, light) for one in party)


def _lantern_bearers(state: State) -> list[Character]:
    """One for each lantern."""
    return [
        one
        for one in _packs(state)
        for item in one.gear
        if _LAMP.search(item.name) and not _is_fuel(item, Light.LANTERN)
        for _ in range(item.count)
    ]


def burn_time(state: State, light: Light) -> int:
    defaults = state.tables.defaults
    turns = defaults.torch_turns if light is Light.TORCH else defaults.lantern_turns
    return turns * turn_rounds(state)


def _pile(state: State, light: Light, preferred: str | None) -> tuple[Character, int] | None:
    """Oil that was made for throwing is burned last."""
    piles = [
        (one, index)
        for one in _packs(state)
        for index, item in enumerate(one.gear)
        if item.count and _is_fuel(item, light)
    ]
    return min(
        piles, key=lambda p: (bool(p[0].gear[p[1]].powers), p[0].id != preferred), default=None
    )


def take_lights_home(game: Game, who: str) -> None:
    clock = game.state.clock
    kept = tuple(timer for timer in clock.timers if not (timer.light and timer.bearer == who))
    if kept != clock.timers:
        game.state.clock = replace(clock, timers=kept)
        game.say(f"{game.state.name(who)}'s light is put out")


class LightUp(Command, frozen=True):
    """From `who`'s pack if it has any. With every lantern lit, a flask fills the lowest."""

    light: Light
    who: str | None = None

    def apply(self, game: Game) -> str:
        if self.light is Light.SPELL:
            raise DormsError("A spell's light comes by casting it.")
        state, is_torch = game.state, self.light is Light.TORCH
        pile, lanterns = _pile(state, self.light, self.who), _lantern_bearers(state)
        lacking = ["lantern"] * (not is_torch and not lanterns)
        lacking += ["torches" if is_torch else "oil"] * (pile is None)
        game.forbid(f"The party has no {what}." for what in lacking)
        if pile:
            change_count(game, pile[0].id, pile[1], -1)
        timers = list(state.clock.timers)
        lit = [timer for timer in timers if timer.light is Light.LANTERN]
        if not is_torch and lit and len(lit) >= len(lanterns):
            timers.remove(lit[0])
            timer = replace(lit[0], ends_at=lit[0].ends_at + burn_time(state, self.light))
            headline, label = "The lantern is filled", "fill the lantern"
        else:
            bearer = (pile and pile[0]) if is_torch else next(iter(lanterns[len(lit) :]), None)
            name = self.light.title() + (f" ({bearer.name})" if bearer else "")
            ends_at = state.clock.now + burn_time(state, self.light)
            timer = Timer(name, ends_at, self.light, bearer.id if bearer else None)
            headline, label = f"A {self.light} is lit", f"light a {self.light}"
        timers = sorted((*timers, timer), key=lambda each: each.ends_at)
        state.clock = replace(state.clock, timers=tuple(timers))
        left = f"{'Torches' if is_torch else 'Flasks of oil'} left: {fuel_left(state, self.light)}"
        burns = in_turns(state, timer.ends_at - state.clock.now)
        game.say(headline).add(f"It burns for {burns}. {left}.")
        return label
