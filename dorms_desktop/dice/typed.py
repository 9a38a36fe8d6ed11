"""Reads what the GM types for real dice."""

import re

from dorms_desktop.dice.expression import DiceError

# How real ten-sided and percentile dice write their top face.
_ZEROS = {10: "0", 100: "00"}


def read_faces(text: str, count: int, sides: int) -> tuple[int, ...]:
    """Accepts a face for each die, or their total."""
    words = re.split(r"[\s,;+]+", text.strip(" ,;+"))
    if not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        raise DiceError("Type the number that the dice show.")
    faces = tuple(sides if _ZEROS.get(sides) == word else int(word) for word in words)
    check_faces(faces, count, sides)
    return faces


def check_faces(faces: tuple[int, ...], count: int, sides: int) -> None:
    if len(faces) == count:
        for face in faces:
            if not 1 <= face <= sides:
                raise DiceError(f"A d{sides} shows 1 to {sides}, not {face}.")
    elif len(faces) != 1:
        wanted = "one number" if count == 1 else f"{count} faces or their total"
        raise DiceError(f"Type {wanted} for {count}d{sides}.")
    elif not count <= faces[0] <= count * sides:
        raise DiceError(f"{count}d{sides} comes to {count} to {count * sides}, not {faces[0]}.")
