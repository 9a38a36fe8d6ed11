"""Rolling against the d20 package, and exact odds against icepool."""

import subprocess
import sys
import timeit
from pathlib import Path

import d20

from dorms_desktop.dice.expression import roll
from dorms_desktop.dice.notation import parse
from dorms_desktop.dice.rollers import RandomRoller
from tests.benchmarks.figures import Row

_COMMON = ("1d20", "1d20+5", "2d6+3", "4d6kh3", "1d20+1d4+2", "8d6", "(1d8+2)*3")
_ODDS = {
    "4d6kh3": "icepool.d(6).highest(4, 3)",
    "20d6": "20 @ icepool.d(6)",
    "10d10kh3": "icepool.d(10).highest(10, 3)",
    "100d6": "100 @ icepool.d(6)",
}
_OUR_IMPORTS = (
    "from dorms_desktop.dice.notation import parse; from dorms_desktop.dice.odds import odds"
)


def _microseconds_each(roll_one):
    def roll_all():
        for expression in _COMMON:
            roll_one(expression)

    return min(timeit.repeat(roll_all, number=100, repeat=7)) / 100 / len(_COMMON) * 1e6


def _first_call_ms(imports, call):
    """In a new process each time, where no cache can help."""
    code = (
        f"{imports}\nimport time\nt = time.perf_counter()\n{call}\nprint(time.perf_counter() - t)"
    )
    command, root = [sys.executable, "-c", code], Path(__file__).parents[2]
    return min(float(subprocess.check_output(command, cwd=root)) for _ in range(3)) * 1000


def rows(_files):
    roller, theirs = RandomRoller(1), d20.Roller()

    def ours_afresh(expression):
        parse.cache_clear()
        return roll(parse(expression), roller)

    def theirs_afresh(expression):
        theirs._parse_cache.clear()
        return theirs.roll(expression)

    cached = (lambda expression: roll(parse(expression), roller)), theirs.roll
    for how, pair in (("repeated", cached), ("new", (ours_afresh, theirs_afresh))):
        figures = map(_microseconds_each, pair)
        yield Row(f"Parsing and rolling a {how} expression, against d20", *figures, "µs", 0.5)
    for expression, call in _ODDS.items():
        ours = _first_call_ms(_OUR_IMPORTS, f"odds(parse('{expression}'))")
        baseline = _first_call_ms("import icepool", call)
        yield Row(f"Odds of {expression}, against icepool", ours, baseline, "ms", 1)
