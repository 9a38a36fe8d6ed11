"""Turns what was typed into a field's value, or raises a `DormsError` that says what to type."""

import re
from collections.abc import Callable

from dorms_desktop.errors import DormsError

_WHOLE_NUMBER = re.compile(r"[+-]?([0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3})")


def read_name(text: str) -> str:
    if not text.strip():
        raise DormsError("This cannot be empty.")
    return text.strip()


def number_reader(
    bounds: tuple[int, int], *, optional: bool = False
) -> Callable[[str], int | None]:
    def read(text: str) -> int | None:
        plain = re.sub("[−–—]", "-", text.strip())
        if optional and not plain:
            return None
        if _WHOLE_NUMBER.fullmatch(plain):
            number = int(plain.replace(",", ""))
            if bounds[0] <= number <= bounds[1]:
                return number
        ending = ", or leave it empty." if optional else "."
        raise DormsError(f"Write a whole number from {bounds[0]:,} to {bounds[1]:,}{ending}")

    return read
