"""Where on a character one control's value lives."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dorms_desktop.rules.character import Character

Path = tuple[str | int, ...]


class Field(Struct, frozen=True):
    """`path` runs through attributes, tuple indexes and dictionary keys.

    `label` names the undo step. `missing` stands in where the path ends early.
    """

    label: str
    path: Path
    missing: Any = None

    def get(self, holder: object) -> Any:
        value: Any = holder
        for step in self.path:
            value = _child(value, step)
            if value is None:
                return self.missing
        return value

    def put(self, character: Character, value: Any) -> Character:
        edited: Character = _with(character, self.path, value)
        return edited


def _child(holder: Any, step: str | int) -> Any:
    if isinstance(step, int):
        return holder[step] if step < len(holder) else None
    return holder.get(step) if isinstance(holder, dict) else getattr(holder, step)


def _with(holder: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    step = path[0]
    inner = _with(_child(holder, step), path[1:], value)
    if isinstance(step, int):
        return (*holder[:step], inner, *holder[step + 1 :])
    if isinstance(holder, dict):
        # An entry of nothing, such as a bonus of 0, is not worth a key.
        return {key: each for key, each in {**holder, step: inner}.items() if each}
    return replace(holder, **{step: inner})
