"""Output that survives any console, and the exit statuses."""

import io
import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


class Status(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    PARTLY_DONE = 3
    INTERRUPTED = 130


Commands = dict[str, Callable[[Namespace], Status | None]]


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def silence_output() -> None:
    """Otherwise Python would try the dead stream again on its way out, and report that."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def one_line(text: str) -> str:
    """A name from a file must neither break a line nor steer the terminal."""
    return _CONTROLS.sub(" ", text)


def say(text: str) -> None:
    print(one_line(text))


def complain(text: str) -> None:
    with suppress(OSError):
        print(one_line(text), file=sys.stderr)


def say_json(value: object) -> None:
    """In ASCII with escapes, which reads the same in every console encoding."""
    print(json.dumps(value, indent=2))


def say_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [min(40, max(map(len, column))) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
