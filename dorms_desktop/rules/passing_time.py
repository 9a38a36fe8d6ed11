"""Moving the clock, with all that follows it. The work does not grow with the time passed."""

from collections.abc import Callable

from msgspec.structs import replace

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.abilities import modifier
from dorms_desktop.rules.clock import REST_ROUNDS, ROUNDS_PER_DAY, Timer, duration, time_of_day
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.creature import Ability, Effect
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.log import EntryKind
from dorms_desktop.rules.state import AnyCreature, State
from dorms_desktop.rules.status import bleeding_interval, death_time, uses_wounds
from dorms_desktop.rules.wounds import kill, report, restore

MAX_ROUNDS = 1000 * 365 * ROUNDS_PER_DAY


def advance_clock(game: Game, rounds: int, resting: bool = False) -> None:
    state = game.state
    now = state.clock.now + rounds
    over = [timer for timer in state.clock.timers if timer.ends_at <= now]
    running = tuple(timer for timer in state.clock.timers if timer.ends_at > now)
    state.clock = replace(state.clock, now=now, timers=running)
    for timer in over:
        game.say(f"{timer.name} runs out", secret=True)
    for creature in state.creatures():
        if creature.bleeds_at is not None:
            _bleed(game, creature, rounds)
        if creature.subdued:
            _wake_if_due(game, creature.id)
        if resting and (not state.characters.get(creature.id) or _is_with_party(game, creature.id)):
            _rest(game, creature.id, rounds // REST_ROUNDS)
        _wake_if_due(game, creature.id)
    # An effect tied to a turn waits for that turn, unless its whole last round has gone by.
    end_effects(game, lambda e: e.ends_at is not None and e.ends_at + bool(e.anchor) <= now)


def _is_with_party(game: Game, who: str) -> bool:
    return game.state.characters[who].in_party


def end_effects(game: Game, is_over: Callable[[Effect], bool]) -> None:
    for creature in game.state.creatures():
        if over := [effect for effect in creature.effects if is_over(effect)]:
            game.edit(creature.id, effects=tuple(e for e in creature.effects if e not in over))
            for effect in over:
                game.say(f"{effect.name} ends for {creature.name}", creature.id)


def _bleed(game: Game, creature: AnyCreature, rounds: int) -> None:
    now, hp, due = game.state.clock.now, creature.hp, creature.bleeds_at or 0
    if not uses_wounds(game.state, creature):
        game.edit(creature.id, bleeds_at=due + rounds)
    elif (death_time(creature) or 0) <= now:
        game.say(f"{creature.name} bleeds to death", creature.id)
        kill(game, creature.id)
    elif due <= now:
        while due <= now:
            hp -= 1
            due += bleeding_interval(hp)
        game.edit(creature.id, hp=hp, bleeds_at=due)
        report(game, creature.id, game.say(f"{creature.name} bleeds", creature.id))


def _wake_if_due(game: Game, who: str) -> None:
    creature = game.state.creature(who)
    if creature.wakes_at is not None and creature.wakes_at <= game.state.clock.now:
        restore(game, who, 1)
        report(game, who, game.say(f"{creature.name} wakes", who))


def _rest(game: Game, who: str, periods: int) -> None:
    creature = game.state.creature(who)
    needs_it = creature.hp < creature.max_hp or creature.weakened
    if periods and needs_it and not creature.dead and creature.bleeds_at is None:
        rate = max(1, 1 + modifier(creature, Ability.CON, game.state.tables))
        restore(game, who, periods * rate)
        entry = game.say(f"{creature.name} rests", who)
        entry.add(private=f"{rate} HP for each 8 hours.")
        report(game, who, entry)


def would_die(state: State, rounds: int) -> list[str]:
    """A warning for each creature that this much time would kill."""
    now = state.clock.now
    return [
        f"{creature.name} will bleed to death in {duration(end - now)}."
        for creature in state.creatures()
        if (end := death_time(creature)) and end <= now + rounds and uses_wounds(state, creature)
    ]


def _check_span(rounds: int) -> None:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise DormsError("A span of time runs from one round to 1,000 years.")


class PassTime(Command, frozen=True):
    rounds: int
    rest: bool = False

    def apply(self, game: Game) -> str:
        _check_span(self.rounds)
        state = game.state
        fighting = ["A fight is under way."] if state.fighting else []
        game.forbid([*would_die(state, self.rounds), *fighting])
        span = duration(self.rounds)
        headline = f"The party rests for {span}" if self.rest else f"Time passes: {span}"
        entry = game.say(headline, kind=EntryKind.HEADING)
        advance_clock(game, self.rounds, self.rest)
        entry.add(time_of_day(state.clock.now))
        return f"rest for {span}" if self.rest else f"pass {span}"


class StartTimer(Command, frozen=True):
    name: str
    rounds: int

    def apply(self, game: Game) -> str:
        _check_span(self.rounds)
        if not self.name.strip():
            raise DormsError("A timer needs a name.")
        clock = game.state.clock
        timers = (*clock.timers, Timer(self.name, clock.now + self.rounds))
        game.state.clock = replace(clock, timers=tuple(sorted(timers, key=lambda t: t.ends_at)))
        game.say(f"{self.name} will last {duration(self.rounds)}", secret=True)
        return f"start timer {self.name}"


class StopTimer(Command, frozen=True):
    timer: Timer

    def apply(self, game: Game) -> str:
        timers = list(game.state.clock.timers)
        if self.timer not in timers:
            raise DormsError(f"{self.timer.name} is no longer running.")
        timers.remove(self.timer)
        game.state.clock = replace(game.state.clock, timers=tuple(timers))
        return f"stop timer {self.timer.name}"
