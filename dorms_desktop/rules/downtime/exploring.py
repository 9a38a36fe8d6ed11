"""Going places, spending time there, and searching, listening and forcing doors."""

from enum import StrEnum

from msgspec.structs import replace

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.downtime.meetings import Wanderers, bring_meeting, still_waiting
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.figures.exploring import (
    best_at,
    check_interval,
    last_light,
    marching,
    needs_light,
    turn_rounds,
    until_check,
)
from dorms_desktop.rules.figures.status import why_unable
from dorms_desktop.rules.figures.wording import names
from dorms_desktop.rules.mechanics.d20 import roll_check
from dorms_desktop.rules.mechanics.passing_time import check_span, let_pass, objections_to_time
from dorms_desktop.rules.model.clock import REST_ROUNDS, counted, in_units
from dorms_desktop.rules.model.creature import Ability
from dorms_desktop.rules.model.expedition import Pause, Site
from dorms_desktop.rules.model.fight import Situation
from dorms_desktop.rules.model.log import EntryKind, Explored
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.model.story import Arrived
from dorms_desktop.rules.model.tables import Defaults

# Time stops after so many quiet checks, so that no odds and no span can make the work endless.
MOST_CHECKS = 1_000


class GoTo(Command, frozen=True):
    """Keeps the site among the campaign's places. None is nowhere in particular."""

    site: Site | None

    def apply(self, game: Game) -> str:
        before, site = game.state.exploring, self.site
        if site is None:
            game.state.expedition = replace(before, site=None, spent=0, meeting=None, pause=None)
            if before.site:
                game.say(f"The party leaves {before.site.name}", kind=EntryKind.HEADING)
            return "leave the place"
        site.check()
        game.shelve(site)
        stays = before.site is not None and before.site.id == site.id
        after = before if stays else replace(before, spent=0, meeting=None, pause=None)
        game.state.expedition = replace(after, site=site)
        arrives = not (stays and before.site and before.site.level == site.level)
        if arrives:
            game.say(site.title, kind=EntryKind.HEADING).fact = Arrived(site.title)
        if game.state.stashed.unclaimed:
            from dorms_desktop.rules.mechanics.awards import claim_if_safe

            claim_if_safe(game)
        return f"go to {site.title}" if arrives else f"edit {site.name}"


class SetMarchingOrder(Command, frozen=True):
    """Moves one to a place in the line, counted from 0 at the front."""

    who: str
    place: int

    def apply(self, game: Game) -> str:
        state = game.state
        order = [one.id for one in marching(state)]
        if self.who not in order:
            raise DormsError(f"{state.name(self.who)} is not with the party.")
        order.remove(self.who)
        order.insert(max(0, self.place), self.who)
        state.expedition = replace(state.exploring, order=tuple(order))
        return "marching order"


def pause_now(state: State) -> Pause | None:
    """The time that was cut short, for as long as no other has passed."""
    pause = state.exploring.pause
    return pause if pause and pause.at == state.clock.now else None


def rest_left(state: State) -> int:
    """The rounds that would complete 8 hours of rest."""
    pause = pause_now(state)
    return REST_ROUNDS - (pause.rested if pause else 0) % REST_ROUNDS


def _check_for_wanderers(game: Game, rounds: int) -> tuple[int, list[int], bool]:
    """How many of the rounds pass, the faces rolled, and whether the last brought something."""
    state, defaults = game.state, game.state.tables.defaults
    first = until_check(state)
    faces: list[int] = []
    if first is None or state.fighting:
        return rounds, faces, False
    for due in range(first, rounds + 1, check_interval(state)):
        faces += game.faces(1, defaults.wandering_die, "wandering monsters", None, "wandering")
        if (comes := faces[-1] <= defaults.wandering_up_to) or len(faces) == MOST_CHECKS:
            return due, faces, comes
    return rounds, faces, False


def _log_checks(game: Game, faces: list[int], comes: bool) -> None:
    checks = "Wandering check" if len(faces) == 1 else counted(len(faces), "wandering check")
    entry = game.say(f"{checks}: {'something comes' if comes else 'nothing'}", secret=True)
    shown = " ".join([f"[{face}]" for face in faces])
    entry.add(f"In the Box: d{game.state.tables.defaults.wandering_die} {shown}")


class PassTime(Command, frozen=True):
    """Passes time where the party is, and stops at the first check that brings something."""

    rounds: int
    rest: bool = False
    wanderers: Wanderers = Wanderers()

    def apply(self, game: Game) -> str:
        check_span(self.rounds)
        state = game.state
        # Before any die, so that "Never mind" cannot throw away a check.
        game.forbid([*objections_to_time(state, self.rounds), *still_waiting(state)])
        return self.spend(game)

    def spend(self, game: Game) -> str:
        state, earlier = game.state, pause_now(game.state)
        rested = earlier.rested if earlier and self.rest else 0
        rounds, faces, comes = _check_for_wanderers(game, self.rounds)
        let_pass(game, rounds, self.rest, rested)
        pause = None
        if left := self.rounds - rounds:
            rested = rested + rounds if self.rest else 0
            pause = Pause(at=state.clock.now, left=left, rest=self.rest, rested=rested)
        if (now := state.exploring).site or now.meeting:
            state.expedition = replace(now, spent=now.spent + rounds, meeting=None, pause=pause)
        if faces:
            _log_checks(game, faces, comes)
        if comes:
            bring_meeting(game, self.wanderers)
        span = in_units(rounds)
        return f"rest for {span}" if self.rest else f"pass {span}"


class Task(StrEnum):
    SEARCH = "search"
    LISTEN = "listen"
    FORCE = "force a door"

    @property
    def ability(self) -> Ability:
        return {Task.SEARCH: Ability.INT, Task.LISTEN: Ability.WIS, Task.FORCE: Ability.STR}[self]

    def difficulty(self, defaults: Defaults) -> int:
        figure: int = getattr(defaults, f"{self.name.lower()}_difficulty")
        return figure

    def turns(self, defaults: Defaults) -> int:
        figure: int = getattr(defaults, f"{self.name.lower()}_turns")
        return figure


_OUTCOMES = {
    Task.SEARCH: ("finds nothing", "finds what there is to find"),
    Task.LISTEN: ("hears nothing", "hears what there is to hear"),
    Task.FORCE: ("cannot shift the door", "forces the door"),
}


class TryTask(Command, frozen=True):
    """A check in the Box for each of `who`, or with nobody named for the best at it."""

    task: Task
    who: tuple[str, ...] = ()
    situation: Situation = Situation()
    wanderers: Wanderers = Wanderers()

    def apply(self, game: Game) -> str:
        state, task, defaults = game.state, self.task, game.state.tables.defaults
        best = best_at(state, task.ability)
        triers = list(dict.fromkeys(self.who or ([best.id] if best else [])))
        if not triers:
            raise DormsError(f"Nobody in the party can {task}.")
        rounds = task.turns(defaults) * turn_rounds(state)
        reasons = [f"{state.name(w)} is {why}." for w in triers if (why := why_unable(state, w))]
        if rounds:
            reasons += [*objections_to_time(state, rounds), *still_waiting(state)]
        game.forbid(reasons)
        dark = task is Task.SEARCH and needs_light(state) and last_light(state) is None
        situation = replace(self.situation, disadvantage=True) if dark else self.situation
        rolls = {who: roll_check(game, who, task.ability, False, situation) for who in triers}
        if rounds:
            PassTime(rounds, wanderers=self.wanderers).spend(game)
        needed = task.difficulty(defaults)
        passed = [who for who, roll in rolls.items() if roll.total >= needed]
        first = (passed or triers)[0]
        subject = state.name(first) if passed or len(triers) == 1 else "The party"
        entry = game.say(f"{subject} {_OUTCOMES[task][bool(passed)]}", *triers, secret=True)
        entry.fact = Explored(task.value, bool(passed))
        for who, roll in rolls.items():
            entry.add(f"{state.name(who)}, {task.ability} in the Box: {roll.text} against {needed}")
        if dark:
            entry.add("At a disadvantage in the dark.")
        return f"{task} with {names(state, triers)}"
