"""Reads and replaces one value deep inside a frozen record."""

from typing import Any

from msgspec.structs import replace

# Attribute names, tuple indexes and dictionary keys, such as ("attacks", 0, "damage").
FieldPath = tuple[str | int, ...]


def value_at(holder: Any, path: FieldPath) -> Any:
    """Raises `LookupError` where the path leads through a missing row or key, or through None."""
    if holder is None:
        raise LookupError(path)
    for step in path:
        if holder is None:
            raise LookupError(path)
        if isinstance(step, int) or isinstance(holder, dict):
            holder = holder[step]
        else:
            holder = getattr(holder, step)
    return holder


def with_value(holder: Any, path: FieldPath, value: Any) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    inner = with_value(value_at(holder, (step,)), rest, value) if rest else value
    if isinstance(step, int):
        return (*holder[:step], inner, *holder[step + 1 :])
    if isinstance(holder, dict):
        # An entry of nothing, such as a bonus of 0, is not worth a key.
        return {key: each for key, each in {**holder, step: inner}.items() if each}
    return replace(holder, **{step: inner})
