"""Exact odds of a planned attack.

A block is taken as tried, a second weapon as re-rolled when that is better on average, no
shield as given up, and a fumble as harmless.
"""

from collections import defaultdict
from fractions import Fraction

from msgspec.structs import replace

from dorms_desktop.dice.expression import DiceError
from dorms_desktop.rules.attack import AttackPlan
from dorms_desktop.rules.bonds import remove_condition
from dorms_desktop.rules.creature import Condition
from dorms_desktop.rules.d20 import EDGE_DIE
from dorms_desktop.rules.defenses import can_block
from dorms_desktop.rules.game import scratch_game
from dorms_desktop.rules.record import Record
from dorms_desktop.rules.state import State
from dorms_desktop.rules.strike import dealt_chances, highest_damage, mean
from dorms_desktop.rules.strike_plan import Strike, plan_strike

_MAX_STEPS = 60_000
_CRITICAL = Fraction(1, 20)


class AttackOdds(Record):
    """`hit` is for the first blow. `drop` is None for a target that is already down."""

    hit: Fraction
    mean_damage: Fraction
    drop: Fraction | None


class _Wear(Record):
    """What earlier blows of the routine have done to one creature."""

    lost: int = 0
    block_tried: bool = False


def hit_chance(strike: Strike) -> Fraction:
    if strike.automatic:
        return Fraction(1)
    extras = [strike.edge * face for face in range(1, EDGE_DIE + 1)] if strike.edge else [0]
    bonus = strike.to_hit.value
    hits = sum(strike.hits(face, face + bonus + e) for face in range(1, 21) for e in extras)
    return Fraction(hits, 20 * len(extras))


def gets_through(counter: Strike | None) -> Fraction:
    return 1 - hit_chance(counter) if counter else Fraction(1)


def _amounts(strike: Strike) -> dict[int, Fraction]:
    """The chance of each amount of damage before any block. The rest is the chance of none."""
    if strike.damage is None:
        return {}
    if strike.automatic:
        return {strike.dealt(highest_damage(strike.damage)): Fraction(1)}
    amounts: dict[int, Fraction] = defaultdict(Fraction)
    for critical, weight in ((False, hit_chance(strike) - _CRITICAL), (True, _CRITICAL)):
        first = dealt_chances(strike, strike.damage, critical)
        if strike.second_damage:
            second = dealt_chances(strike, strike.second_damage, critical)
            average = mean(second)
            rerolled = sum(first.pop(amount) for amount in list(first) if amount < average)
            for amount, chance in second.items():
                amounts[amount] += weight * rerolled * chance
        for amount, chance in first.items():
            amounts[amount] += weight * chance
    return amounts


def _outcomes(strike: Strike) -> list[tuple[int, bool, Fraction]]:
    """Hit points lost, whether a block was tried, and the chance of that."""
    amounts = _amounts(strike)
    outcomes = [(0, False, 1 - sum(amounts.values(), Fraction()))]
    for amount, chance in amounts.items():
        if strike.block_die and can_block(strike, amount):
            blocked = Fraction(strike.block_die - amount, strike.block_die)
            outcomes += [(0, True, chance * blocked), (amount, True, chance * (1 - blocked))]
        else:
            outcomes.append((amount, False, chance))
    return [outcome for outcome in outcomes if outcome[2]]


def _later_strike(state: State, plan: AttackPlan, strike: Strike, wear: _Wear) -> Strike:
    """After the first blow the attacker is in plain sight, and a wounded sleeper is awake."""
    game = scratch_game(state)
    remove_condition(game, strike.attacker, Condition.HIDDEN)
    if wear.lost:
        remove_condition(game, strike.target, Condition.ASLEEP)
    later = plan_strike(game.state, strike.attacker, plan.aimed_at, strike.arm, plan.options)
    return replace(later, block_die=None) if wear.block_tried and state.fighting else later


def attack_odds(state: State, plan: AttackPlan) -> AttackOdds:
    """Raises `DiceError` where there are too many outcomes to work out at once."""
    first = plan.strikes[0]
    struck = list(dict.fromkeys(strike.target for strike in plan.strikes))
    through = gets_through(plan.counter)
    paths = {tuple(_Wear() for _ in struck): through}
    mean_damage, drop, steps = Fraction(), Fraction(), 0
    for index, strike in enumerate(plan.strikes):
        slot, hp = struck.index(strike.target), state.creature(strike.target).hp
        known: dict[tuple[bool, bool], list[tuple[int, bool, Fraction]]] = {}
        next_paths: dict[tuple[_Wear, ...], Fraction] = defaultdict(Fraction)
        for path, path_chance in paths.items():
            wear = path[slot]
            case = (wear.lost > 0, wear.block_tried)
            if case not in known:
                known[case] = _outcomes(
                    _later_strike(state, plan, strike, wear) if index else first
                )
            if (steps := steps + len(known[case])) > _MAX_STEPS:
                raise DiceError("This attack has too many outcomes for exact odds.")
            for lost, tried, chance in known[case]:
                reached = path_chance * chance
                mean_damage += reached * lost
                if 0 < hp <= wear.lost + lost:
                    drop += reached if slot == 0 else 0
                else:
                    worn = _Wear(wear.lost + lost, wear.block_tried or tried)
                    next_paths[(*path[:slot], worn, *path[slot + 1 :])] += reached
        paths = next_paths
    is_down = state.creature(first.target).is_down
    return AttackOdds(through * hit_chance(first), mean_damage, None if is_down else drop)
