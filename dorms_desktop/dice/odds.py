"""Exact odds of a dice expression, in whole-number arithmetic."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import comb
from operator import sub

from msgspec import Struct

from dorms_desktop.dice.expression import (
    OPERATIONS,
    AbilityName,
    Bracket,
    Dice,
    DiceError,
    Expression,
    Negative,
    Number,
)

MAX_WORK = 6_000_000
MAX_TOTALS = 100_000
# Python will not print a whole number of more than 4,300 digits.
MAX_BITS = 12_000

Ways = dict[int, int]


class Odds(Struct, frozen=True):
    """`ways` maps each possible total, rising, to how many of `outcomes` rolls give it."""

    ways: Ways
    outcomes: int

    @property
    def lowest(self) -> int:
        return next(iter(self.ways))

    @property
    def highest(self) -> int:
        return next(reversed(self.ways))

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.outcomes)

    def chances(self) -> dict[int, Fraction]:
        return {total: Fraction(ways, self.outcomes) for total, ways in self.ways.items()}

    def at_least(self, target: int) -> Fraction:
        return Fraction(sum(w for total, w in self.ways.items() if total >= target), self.outcomes)


def odds(expression: Expression, abilities: Mapping[str, int] | None = None) -> Odds:
    """Raises `DiceError` before starting any step that would pass the limit on work."""
    ways = _Counter(abilities).ways(expression)
    return Odds(dict(sorted(ways.items())), sum(ways.values()))


class _Counter:
    def __init__(self, abilities: Mapping[str, int] | None) -> None:
        self._abilities = abilities
        self._work = 0
        self._bits = 0

    def _spend(self, work: int, totals: int) -> None:
        self._work += work * (1 + self._bits // 1000)
        if self._work > MAX_WORK or totals > MAX_TOTALS or self._bits > MAX_BITS:
            raise DiceError("That has too many outcomes for exact odds, though it can be rolled.")

    def ways(self, node: Expression) -> Ways:
        if isinstance(node, Number):
            return {node.value: 1}
        if isinstance(node, AbilityName):
            return {node.look_up(self._abilities): 1}
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, Bracket):
            return self.ways(node.inner)
        if isinstance(node, Negative):
            return {-total: ways for total, ways in self.ways(node.inner).items()}
        return self._combine(self.ways(node.left), node.sign, self.ways(node.right))

    def _combine(self, left: Ways, sign: str, right: Ways) -> Ways:
        if sign == "/" and 0 in right:
            raise DiceError("That could divide by zero, so it has no odds.")
        pairs = len(left) * len(right)
        self._spend(2 * pairs, pairs if sign == "×" else 0)
        operation = OPERATIONS[sign]
        result: Ways = defaultdict(int)
        for a, a_ways in left.items():
            for b, b_ways in right.items():
                result[operation(a, b)] += a_ways * b_ways
        self._spend(0, len(result))
        return result

    def _dice(self, dice: Dice) -> Ways:
        count, sides, keep = dice.count, dice.sides, dice.keep or dice.count
        self._bits += count * (sides - 1).bit_length()
        if keep == count:
            self._spend(count * count * sides // 5, count * sides)
            row = [1]
            for _ in range(count):
                row = _add_die(row, sides)
            return dict(enumerate(row, count))
        self._spend(keep * keep * sides * sides // 2 + 4 * keep * sides * count, keep * sides)
        highest = _keep_highest(count, sides, keep)
        if dice.keep_lowest:
            return {keep * (sides + 1) - total: ways for total, ways in highest.items()}
        return highest


def _add_die(row: list[int], sides: int) -> list[int]:
    """Each new entry is a sliding sum of `sides` old ones."""
    running = list(accumulate(row + [0] * (sides - 1)))
    return list(map(sub, running, [0] * sides + running))


def _keep_highest(count: int, sides: int, keep: int) -> Ways:
    """Splits the rolls by the lowest kept face, and by how many dice show more than it."""
    result: Ways = defaultdict(int)
    for face in range(1, sides + 1):
        row = [1]
        for above in range(keep if face < sides else 1):
            if above:
                row = _add_die(row, sides - face)
            rest = count - above
            arrangements = comb(count, above) * sum(
                comb(rest, below) * (face - 1) ** below for below in range(count - keep + 1)
            )
            for total, ways in enumerate(row, keep * face + above):
                result[total] += ways * arrangements
    return result
