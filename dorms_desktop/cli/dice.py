"""`dorms roll` and `dorms odds`."""

from argparse import Namespace

from dorms_desktop.cli.console import Commands, say, say_json, say_table
from dorms_desktop.dice.expression import Expression, roll
from dorms_desktop.dice.notation import parse
from dorms_desktop.dice.odds import odds
from dorms_desktop.dice.rollers import RandomRoller


def _expression(arguments: Namespace) -> Expression:
    return parse(" ".join(word.strip() for word in arguments.dice))


def _roll(arguments: Namespace) -> None:
    expression = _expression(arguments)
    result = roll(expression, RandomRoller(arguments.seed))
    if arguments.json:
        say_json({"expression": str(expression), "total": result.total, "text": result.text})
    else:
        say(str(result))


def _odds(arguments: Namespace) -> None:
    expression = _expression(arguments)
    result = odds(expression)
    if arguments.json:
        say_json(
            {
                "expression": str(expression),
                "min": result.lowest,
                "max": result.highest,
                "mean": float(result.mean),
                "exact_mean": str(result.mean),
                "chances": {
                    str(total): f"{chance.numerator}/{chance.denominator}"
                    for total, chance in result.chances().items()
                },
            }
        )
        return
    mean = f"{float(result.mean):.3f}".rstrip("0").rstrip(".")
    say(f"{expression}: {result.lowest} to {result.highest}, mean {mean}")
    rows: list[tuple[object, ...]] = [("Total", "Chance", "At least", "Exactly")]
    left = result.outcomes
    for total, chance in result.chances().items():
        rows.append((total, f"{float(chance):7.2%}", f"{left / result.outcomes:7.2%}", chance))
        left -= result.ways[total]
    say_table(rows)


COMMANDS: Commands = {"roll": _roll, "odds": _odds}
