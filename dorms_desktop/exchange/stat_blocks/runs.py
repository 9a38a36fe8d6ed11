"""Cuts text into runs of labelled fields, with prose between the runs."""

import re
from collections.abc import Iterator

from msgspec import Struct

from dorms_desktop.exchange.columns import Field
from dorms_desktop.exchange.limits import MAX_FIGURE
from dorms_desktop.exchange.stat_blocks.labels import NUMBERED, Label, find_labels

VITALS = frozenset({Field.AC, Field.ASCENDING_AC, Field.DESCENDING_AC, Field.HD, Field.HP})
CORE = VITALS | {Field.ATTACKS, Field.DAMAGE, Field.THAC0, Field.MORALE, Field.MOVE}

_STOP = re.compile(r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|[)\];\n]|(?<!\bvs)(?<!\bft)[.!?](?=\s)")
_PLAIN_VALUE = re.compile(r"[^()\[\];\n.!?]++(?:; )?")
_UNFINISHED = re.compile(r"(?:[,/+×(&-]|\b(?:or|and|by|x))[ \t]*$")
# The rest of a line, and then any fields under labels that are not known.
_STRAY_LINES = re.compile(r"(?:[^\n]*\n)(?:[^\n:]{1,30}:[^\n]+\n)*")
_OWN_LABEL = re.compile(r"[^\n:()]{1,30}:|[A-Z]{4,}\b")
_BRACKET = re.compile(r"[()\[\]]")
_ANOTHER_WAY = re.compile(r"(?i);\s[^\n;:a-z]*(?:ft\.? )?\(?(?:fl[yi]|swim|burrow|climb)")
_MORE_DICE = re.compile(r"; [^\n;:]{0,30}?[0-9]d[0-9]")
_EDGES = " \t\n,;.|•"


class Run(Struct):
    """`fields` are as written. `asides` is what stood between them and belongs to none."""

    start: int
    end: int
    fields: dict[str, str]
    asides: list[str]


def find_runs(text: str) -> Iterator[Run]:
    labels = _outer_labels(text)
    label, following, run = next(labels, None), next(labels, None), None
    while label:
        third = next(labels, None)
        if run is None or _breaks(run, text[run.end : label.start], label):
            if run:
                yield run
            run = Run(label.start, label.start, {}, [])
        elif aside := text[run.end : label.start].strip(_EDGES):
            run.asides.append(aside)
        heading = following.heading if following else ""
        starts_anew = heading == label.heading or heading in run.fields
        if (
            following
            and third
            and heading not in CORE
            and third.heading in (*run.fields, label.heading)
        ):
            # The next block may open with a label that this one lacks.
            between = text[following.end : third.start].rstrip(" \t")
            is_next = between.count("\n") == between.endswith("\n") and ":" not in between
            starts_anew |= is_next and "\n" in text[label.end : following.start].strip()
        run.end = _value_end(text, label, following, starts_anew)
        run.fields[label.heading] = text[label.end : run.end].strip(_EDGES)
        label, following = following, third
    if run:
        yield run


def _outer_labels(text: str) -> Iterator[Label]:
    last = None
    for label in find_labels(text):
        if last is None or not _is_within_value(text, last, label):
            yield (last := label)


def _breaks(run: Run, gap: str, label: Label) -> bool:
    if label.heading in run.fields:
        return True
    if not gap.strip(_EDGES) or _STRAY_LINES.fullmatch(gap):
        return False
    return "\n" in gap or gap.count(")") > gap.count("(") or gap.rstrip().endswith((":", "("))


def _is_within_value(text: str, label: Label, following: Label) -> bool:
    """As the hp of "HD 2 (hp 9)" is, or the Special of "Damage: Special"."""
    if following.start - label.end > MAX_FIGURE:
        return False
    between = text[label.end : following.start]
    if not between:
        return following.heading not in CORE
    if "(" not in between and "[" not in between:
        return False
    opened = max(between.rfind("("), between.rfind("["))
    if _BRACKET.search(between, opened + 1):
        return False
    closing = _BRACKET.search(text, following.end, following.end + 80)
    ended = any(len(stop[0]) == 1 for stop in _STOP.finditer(between, 0, opened))
    return closing is not None and closing[0] in ")]" and not ended


def _value_end(text: str, label: Label, following: Label | None, starts_anew: bool) -> int:
    limit = following.start if following else len(text)
    if _PLAIN_VALUE.fullmatch(text, label.end, limit):
        return limit
    for stop in _STOP.finditer(text, label.end, limit):
        at, sign = stop.start(), stop[0]
        if len(sign) > 1:
            continue
        if sign == "\n":
            is_between = following and not starts_anew and label.heading not in NUMBERED
            if is_between and _is_rest_of_value(text[at : min(limit, at + 400)], limit - at):
                continue
            if not _carries_on(text, label.end, at, limit, starts_anew):
                return at
        elif sign == ";" and _lists_more(text, label, at, limit):
            continue
        elif sign != ";" or label.heading in CORE or starts_anew:
            return at
    return limit


def _lists_more(text: str, label: Label, at: int, limit: int) -> bool:
    """Whether a semicolon parts two items of a value, and not the value from what follows."""
    rest = text[at : min(limit, at + 80)]
    if label.heading == Field.MOVE:
        return bool(_ANOTHER_WAY.match(rest))
    has_own_line = text[label.start - 1 : label.start] == "\n" and (
        "\n" in rest or limit == len(text)
    )
    is_armed = label.heading in (Field.ATTACKS, Field.DAMAGE)
    return is_armed and has_own_line and bool(_MORE_DICE.match(rest))


def _is_rest_of_value(lines: str, length: int) -> bool:
    """Whether the lines that stand between two fields go on with the first."""
    rest = lines.strip()
    if not rest or length > len(lines) or _OWN_LABEL.match(rest) or rest[-1] in ":(.!?":
        return False
    is_double_spaced = lines.startswith("\n\n") and lines.endswith("\n\n") and len(rest) < 80
    return ("\n\n" not in lines or is_double_spaced) and (lines[-1] == "\n" or rest[-1] in ",;")


def _carries_on(text: str, start: int, at: int, limit: int, starts_anew: bool) -> bool:
    """Whether a value that began at `start` goes on past the line break at `at`."""
    so_far = text[max(start, at - 20) : at]
    line, is_whole, _ = text[at + 1 : min(limit, at + 300)].partition("\n")
    line = line.strip()
    if not so_far.strip():
        return bool(line) or at - start < 2
    is_last = limit - at < 300 and text[at:limit].strip() == line
    if not line or line.endswith(":") or (starts_anew and is_last):
        return False
    if _UNFINISHED.search(so_far) or line[0].islower() or line[0] in "([+/×":
        return True
    return not is_whole and limit < len(text) and line.endswith((",", ";"))
