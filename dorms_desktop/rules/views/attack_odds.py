"""Exact odds of a planned attack.

A block is taken as tried, a second weapon as re-rolled when that is better on average, no
shield as given up, and a fumble as harmless.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm, prod

from msgspec.structs import replace

from dorms_desktop.dice.expression import DiceError
from dorms_desktop.rules.actions.attack import AttackPlan
from dorms_desktop.rules.actions.damage_odds import (
    TOO_MANY_OUTCOMES,
    dealt_odds,
    highest_damage,
    mean_taken,
)
from dorms_desktop.rules.actions.defenses import can_block
from dorms_desktop.rules.actions.engagement import engage
from dorms_desktop.rules.actions.strike_plan import Strike, plan_strike
from dorms_desktop.rules.engine.game import scratch_game
from dorms_desktop.rules.figures.status import DEAD_AT, uses_wounds
from dorms_desktop.rules.mechanics.conditions import end_conditions
from dorms_desktop.rules.mechanics.d20 import EDGE_DIE
from dorms_desktop.rules.model.creature import Does
from dorms_desktop.rules.model.record import Record
from dorms_desktop.rules.model.state import State

_MAX_STEPS = 150_000
_CRITICAL = Fraction(1, 20)
# A creature's wear is twice the hit points that it has lost, plus one if it has tried a block.
# A path is everyone's wear side by side in one number, which is much quicker than tuples.
_WEAR_BITS = 64
_WEAR = 2**_WEAR_BITS - 1


class AttackOdds(Record):
    """`hit` is for the first blow or, of a crowd, any. `drop` is None for one already down."""

    hit: Fraction
    mean_damage: Fraction
    drop: Fraction | None
    cannot_harm: bool = False


class _Outcomes(Record):
    """Hit points lost, whether a block was tried, and the weight of that, from the least loss."""

    weights: list[tuple[int, bool, int]]
    whole: int
    damage: int


def hit_chance(strike: Strike) -> Fraction:
    if strike.automatic:
        return Fraction(1)
    extras = [strike.edge * face for face in range(1, EDGE_DIE + 1)] if strike.edge else [0]
    bonus = strike.to_hit.value
    misses = sum(_faces_that_miss(strike, bonus + extra) for extra in extras)
    return Fraction(20 * len(extras) - misses, 20 * len(extras))


def _faces_that_miss(strike: Strike, bonus: int) -> int:
    return bisect_left(range(1, 21), True, key=lambda face: strike.hits(face, face + bonus))


def gets_through(counter: Strike | None) -> Fraction:
    return 1 - hit_chance(counter) if counter else Fraction(1)


def _amounts(strike: Strike) -> dict[tuple[int, int], Fraction]:
    """The chance of each amount before any block, and what defenses leave of it."""
    damage, second = strike.damage, strike.second_damage
    if damage is None:
        return {}
    if strike.automatic:
        highest = strike.dealt(highest_damage(damage))
        return {(highest, damage.taken(highest)): Fraction(1)}
    amounts: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for critical, weight in ((False, hit_chance(strike) - _CRITICAL), (True, _CRITICAL)):
        first = dealt_odds(strike, damage, critical).chances()
        if second:
            average = mean_taken(strike, second, critical)
            rerolled = sum(first.pop(n) for n in list(first) if damage.taken(n) < average)
            for amount, chance in dealt_odds(strike, second, critical).chances().items():
                amounts[amount, second.taken(amount)] += weight * rerolled * chance
        for amount, chance in first.items():
            amounts[amount, damage.taken(amount)] += weight * chance
    return amounts


@lru_cache(64)
def _outcomes(strike: Strike) -> _Outcomes:
    amounts = _amounts(strike)
    outcomes = [(0, False, 1 - sum(amounts.values(), Fraction()))]
    for (amount, lost), chance in amounts.items():
        if strike.block_die and can_block(strike, amount):
            blocked = Fraction(strike.block_die - amount, strike.block_die)
            outcomes += [(0, True, chance * blocked), (lost, True, chance * (1 - blocked))]
        else:
            outcomes.append((lost, False, chance))
    whole = lcm(*(chance.denominator for _, _, chance in outcomes))
    weights = sorted((lost, tried, int(c * whole)) for lost, tried, c in outcomes if c)
    return _Outcomes(weights, whole, sum(lost * weight for lost, _, weight in weights))


def _case(wear: int) -> tuple[bool, bool]:
    """Whether it is hurt, and whether it has tried a block."""
    return wear > 1, wear & 1 == 1


def _later_strike(state: State, plan: AttackPlan, index: int, hurt: bool, tried: bool) -> Strike:
    """After its first blow the attacker is in plain sight, and a wounded sleeper is awake."""
    strike = plan.strikes[index]
    hurt = hurt and Does.ENDS_ON_DAMAGE in state.status(strike.target)
    if not (index or hurt or tried):
        return strike
    game = scratch_game(state)
    if index:
        end_conditions(game, strike.attacker, Does.ENDS_ON_ATTACKING)
    if hurt:
        end_conditions(game, strike.target, Does.ENDS_ON_DAMAGE)
    blow = engage(game.state, strike.attacker, plan.aimed_at, strike.arm, plan.options)
    later = plan_strike(game.state, blow)
    return replace(later, block_die=None) if tried and state.fighting else later


def _enough(state: State, strike: Strike) -> int | None:
    """The loss that ends the routine: it fells the standing, or kills the fallen."""
    target = state.creature(strike.target)
    if not target.is_down:
        return target.hp
    if target.dead:
        return 0
    if strike.subdual:
        return None
    return target.hp - DEAD_AT if uses_wounds(state, target) else 1


def _any_hit(state: State, plans: Sequence[AttackPlan]) -> Fraction:
    def hits(plan: AttackPlan) -> Fraction:
        blows = (_later_strike(state, plan, n, False, False) for n in range(len(plan.strikes)))
        return gets_through(plan.counter) * (1 - prod(1 - hit_chance(blow) for blow in blows))

    return 1 - prod((1 - hits(plan) for plan in plans), start=Fraction(1))


class _Paths:
    """Every way that the blows so far can have gone.

    They are weighed in whole numbers out of `whole`, since fractions are ten times slower.
    """

    def __init__(self, state: State, struck: list[str]) -> None:
        self._state, self._struck = state, struck
        self.open = {0: 1}
        self.whole, self.damage, self.drop, self._steps = 1, 0, 0, 0

    def _rescale(self, scale: int) -> None:
        self.whole, self.damage, self.drop = (
            self.whole * scale,
            self.damage * scale,
            self.drop * scale,
        )

    def attack(self, plan: AttackPlan) -> None:
        through, before = gets_through(plan.counter), self.open
        self._rescale(through.denominator)
        self.open = {path: weight * through.numerator for path, weight in before.items()}
        whole = self.whole
        known: dict[tuple[str, bool, bool, bool], _Outcomes] = {}
        for index, strike in enumerate(plan.strikes):
            shift, cases = _WEAR_BITS * self._struck.index(strike.target), {}
            for case in {_case(path >> shift & _WEAR) for path in self.open}:
                if (key := (strike.arm.key, index > 0, *case)) not in known:
                    known[key] = _outcomes(_later_strike(self._state, plan, index, *case))
                cases[case] = known[key]
            self._strike(shift, _enough(self._state, strike), cases)
        if stopped := (through.denominator - through.numerator) * (self.whole // whole):
            for path, weight in before.items():
                self.open[path] = self.open.get(path, 0) + weight * stopped

    def _strike(
        self, shift: int, enough: int | None, cases: dict[tuple[bool, bool], _Outcomes]
    ) -> None:
        self._steps += len(self.open) * max((len(x.weights) for x in cases.values()), default=0)
        if self._steps > _MAX_STEPS:
            raise DiceError(TOO_MANY_OUTCOMES)
        scale = lcm(*(each.whole for each in cases.values()))
        self._rescale(scale)
        paths, reached = self.open, defaultdict[int, int](int)
        for path, path_weight in paths.items():
            wear = path >> shift & _WEAR
            outcomes = cases[_case(wear)]
            share, left = path_weight * (scale // outcomes.whole), outcomes.whole
            self.damage += share * outcomes.damage
            for lost, tried, weight in outcomes.weights:
                if enough is not None and (wear >> 1) + lost >= enough:
                    break
                reached[(path + (2 * lost << shift)) | (tried << shift)] += share * weight
                left -= weight
            if shift == 0:
                self.drop += share * left
        self.open = reached


def attack_odds(state: State, *plans: AttackPlan) -> AttackOdds:
    """Of one attacker, or of several in turn on one target, who stop when it falls.

    Raises `DiceError` where there are too many outcomes to work out at once.
    """
    first = plans[0].strikes[0]
    paths = _Paths(state, list(dict.fromkeys(x.target for plan in plans for x in plan.strikes)))
    for plan in plans:
        paths.attack(plan)
    hit = (
        _any_hit(state, plans) if plans[1:] else gets_through(plans[0].counter) * hit_chance(first)
    )
    drop = None if state.creature(first.target).is_down else Fraction(paths.drop, paths.whole)
    harmful = [strike for plan in plans for strike in plan.strikes if strike.damage]
    cannot_harm = bool(harmful) and all(strike.cannot_harm for strike in harmful)
    return AttackOdds(hit, Fraction(paths.damage, paths.whole), drop, cannot_harm)
