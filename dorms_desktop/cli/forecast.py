"""`dorms forecast`."""

import random
import sys
from argparse import Namespace
from collections.abc import Sequence
from difflib import get_close_matches
from typing import TypeVar

from msgspec.structs import replace

from dorms_desktop.campaign.bestiary import own_then_shipped
from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.encounters import as_it_is_now
from dorms_desktop.cli.console import Commands, say, say_json, say_table
from dorms_desktop.dice.labels import split_count
from dorms_desktop.errors import DormsError
from dorms_desktop.forecast.runner import DEFAULT_RUNS, Forecast
from dorms_desktop.forecast.setups import Setup, encounter_setup
from dorms_desktop.forecast.tally import Tally
from dorms_desktop.forecast.wording import cost, headline, percent, sureness, undecided_causes
from dorms_desktop.forecast.workers import Workers
from dorms_desktop.rules.model.library import Encounter, Group
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.positions import Position, Side
from dorms_desktop.rules.model.state import AnyCreature
from dorms_desktop.rules.random_tables.names import Index

Named = TypeVar("Named", bound=Monster | Encounter | AnyCreature)
_BAR = 30


def _find(among: Sequence[Named], name: str) -> Named | None:
    return Index(((each.name, each) for each in among), plurals=True).get(name)


def _named(among: Sequence[Named], name: str, what: str) -> Named:
    if found := _find(among, name):
        return found
    names, typed = {each.name.casefold(): each.name for each in among}, name.casefold()
    near = [*get_close_matches(typed, names), *(each for each in names if typed in each)]
    hint = ", ".join(f"“{names[each]}”" for each in list(dict.fromkeys(near))[:3])
    raise DormsError(f"No {what} is named “{name[:60]}”{hint and f'. The nearest: {hint}'}.")


def _encounter(campaign: Campaign, arguments: Namespace) -> Encounter:
    if arguments.encounter is not None:
        prepared = campaign.library.records(Encounter)
        return as_it_is_now(campaign, _named(prepared, arguments.encounter, "encounter"))
    monsters = own_then_shipped(campaign)
    place, groups = Position[(arguments.range or "close").upper()] - 1, []
    for text in arguments.foes:
        count, name = ("", text) if _find(monsters, text) else split_count(text)
        monster = _named(monsters, name, "monster")
        groups.append(Group(monster=monster, count=count or "1", place=place))
    return Encounter(id="", name="Forecast", groups=tuple(groups), party_place=0)


def _setup(arguments: Namespace) -> Setup:
    with Campaign.open(arguments.file) as campaign:
        state, encounter = campaign.state, _encounter(campaign, arguments)
    if arguments.surprise:
        encounter = replace(encounter, surprise=frozenset(Side))
    everyone = [*state.party_and_companions(), *state.characters.values()]
    party = [_named(everyone, name, "character") for name in arguments.party or ()]
    if dead := [each.name for each in party if each.dead]:
        raise DormsError(f"{dead[0]} is dead.")
    return encounter_setup(state, encounter, [each.id for each in party] or None, arguments.thrifty)


def _play(forecast: Forecast) -> Tally:
    shows_bar = sys.stderr.isatty()
    try:
        with Workers() as workers:
            workers.start(forecast)
            while not forecast.wait(0.1):
                if shows_bar:
                    bar = "#" * int(forecast.progress * _BAR)
                    print(f"\r[{bar:.<{_BAR}}] {forecast.progress:4.0%}", end="", file=sys.stderr)
    finally:
        if shows_bar:
            print(f"\r{' ' * (_BAR + 7)}\r", end="", file=sys.stderr, flush=True)
    if forecast.error:
        raise forecast.error
    return forecast.tallies[0]


def _forecast(arguments: Namespace) -> None:
    setup = _setup(arguments)
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    runs = DEFAULT_RUNS if arguments.runs is None else arguments.runs
    tally = _play(Forecast([setup], runs, seed))
    party = [
        (each.name, tally.per_run(tally.down[each.id]), tally.per_run(tally.dead[each.id]))
        for each in setup.members
    ]
    if arguments.json:
        figures = "runs party_wins party_falls undecided any_death margin mean_rounds verdict"
        spent = "hit_points", "slots", "items", "bandages"
        say_json(
            {name: getattr(tally, name) for name in figures.split()}
            | {
                "seed": seed,
                "party": [{"name": name, "down": down, "dies": dies} for name, down, dies in party],
                "spent": {name: tally.per_run(getattr(tally, name)) for name in spent},
                "left_out": setup.left_out,
            }
        )
        return
    say(headline(tally))
    say("")
    shares = {"The party wins": tally.party_wins, "It falls": tally.party_falls}
    shares |= {"Undecided": tally.undecided} if tally.undecided else {}
    shares |= {"A character dies": tally.any_death}
    say_table([(name, f"{percent(share):>4}") for name, share in shares.items()])
    say("")
    rows = [(name, f"{percent(down):>4}", f"{percent(dies):>4}") for name, down, dies in party]
    say_table([("", "Down", "Dies"), *rows])
    say("")
    for line in (cost(tally), *undecided_causes(tally), f"{sureness(tally)} Seed {seed}."):
        say(line)
    for line in setup.left_out:
        say(f"Left out: {line}")


COMMANDS: Commands = {"forecast": _forecast}
