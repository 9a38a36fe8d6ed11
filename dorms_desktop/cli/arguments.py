"""The subcommands and their options."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from dorms_desktop import APP_NAME, __version__
from dorms_desktop.cli import campaigns, dice
from dorms_desktop.errors import DormsError

_KINDS = ("characters", "monsters")
_NEGATIVE_ROLL = re.compile(r"-(?!h$|-[a-z]{2}|-$)")


class UsageError(DormsError):
    """The command line itself is wrong."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[:1].upper()}{message[1:]} (see {self.prog} --help).")


def parse_arguments(argv: Sequence[str]) -> Namespace:
    words = list(argv)
    if words[:1] in (["roll"], ["odds"]):
        # A leading space stops argparse from taking -1d4 for an option.
        words = [f" {word}" if _NEGATIVE_ROLL.match(word) else word for word in words]
    return _parser().parse_args(words)


def _parser() -> ArgumentParser:
    parser = _Parser(prog="dorms", description=f"{APP_NAME} for scripts. It needs no display.")
    parser.add_argument("--version", action="version", version=f"dorms {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[Namespace], object], does: str) -> ArgumentParser:
        each = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        each.set_defaults(run=run)
        if name in ("roll", "odds"):
            each.add_argument("dice", metavar="EXPR", nargs="+", help="dice, such as 4d6kh3+1")
        else:
            each.add_argument("file", metavar="FILE", type=Path, help="the campaign, NAME.dorms")
        if name in ("roll", "odds", "list"):
            each.add_argument("--json", action="store_true", help="answer in JSON")
        if name in ("export", "print"):
            each.add_argument(
                "-o", "--output", metavar="OUT", type=Path, required=True, help="the file to write"
            )
        return each

    new = command("new", campaigns.run_new, "create a campaign, never over an existing file")
    start = new.add_mutually_exclusive_group()
    start.add_argument("--sample", action="store_true", help="with a party and a fight under way")

    roll = command("roll", dice.run_roll, "roll dice")
    roll.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same roll")
    command("odds", dice.run_odds, "work out the exact odds of a roll")

    listing = command("list", campaigns.run_list, "list the campaign's own entries by name")
    listing.add_argument("kind", choices=_KINDS, type=str.lower)

    printing = command("print", campaigns.run_print, "print character sheets to a PDF")
    printing.add_argument("--character", metavar="NAME", help="only this character")
    printing.add_argument("--paper", choices=("a4", "letter"), type=str.lower, default="a4")
    command("check", campaigns.run_check, "exit with 0 only if the file is whole")
    return parser
