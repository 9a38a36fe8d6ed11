"""Attacks told in sentences: "Club. Melee Weapon Attack: +5 to hit. Hit: 10 (2d6 + 3)"."""

import re

from msgspec import Struct

from dorms_desktop.exchange.fields.figures import DICE, NUMBER_WORDS
from dorms_desktop.exchange.text import plain
from dorms_desktop.rules.figures.plurals import singular

_NAMED = r"(?:^|(?<=[\n.]))[ \t]*+(?P<name>[A-Z][^.:()\n]{0,40}?)(?: ?\([^()]{0,80}\))?[.:]\s+"
_ATTACK = re.compile(
    rf"{_NAMED}(?:(?P<manner>Melee|Ranged)[\w\s]{{0,30}}:\s+)?(?P<bonus>[+-][0-9]{{1,2}})"
    r"(?:\s+to\s+hit|,\s+(?:reach|range))(?s:.{0,150}?)Hit:\s+(?P<harm>[^.]{0,300})"
)
_SEVERAL = re.compile(r"Multiattack[^.:]{0,40}[.:]\s+([^.]{0,300})")
_AVERAGED = re.compile(rf"[0-9]+ ?\(({DICE})\)")
_CERTAIN = re.compile(r"(.*?)(?:,? (?:and|or|if|in melee)\b.*)?")
_COUNTED = re.compile(
    rf"\b({'|'.join(NUMBER_WORDS)}|[1-9]|once|twice)\b(?: attacks?)?(?: with(?: its| his| her)?)? "
    r"((?:(?!and |or )[a-z]+ ?){1,3})"
)
_EMPHASIS = re.compile(r"(?<![0-9])\*+|(?<!\w)_+|_+(?!\w)")
# 5etools marks up the parts of the sentence, as in {@hit 3} and {@damage 1d6}.
_TAG = re.compile(r"\{@(\w+) ?([^{}|]*)[^{}]*\}")
_TIMES = {**NUMBER_WORDS, "once": 1, "twice": 2}


class Actions(Struct):
    """`attacks` is in the notation of an Attacks cell. `bonus` is that of the first."""

    attacks: str = ""
    bonus: int | None = None
    doubt: str = ""


def tells_of_a_hit(text: str) -> bool:
    return "Hit:" in text or "{@h}" in text or "Hit*:" in text or "Hit_:" in text


def _untagged(tag: re.Match[str]) -> str:
    kind, words = tag.groups()
    if kind.startswith("atk"):
        return "Melee Attack:" if "m" in words else "Ranged Attack:"
    if kind == "hit":
        return words if words.startswith(("+", "-")) else f"+{words}"
    return "Hit: " if kind == "h" else words


def read_actions(text: str) -> Actions:
    if not tells_of_a_hit(text):
        return Actions()
    text = "\n".join(map(plain, _EMPHASIS.sub("", _TAG.sub(_untagged, text)).split("\n")))
    found = {match["name"].lower(): match for match in _ATTACK.finditer(text)}
    if not found:
        return Actions()
    bonus = int(next(iter(found.values()))["bonus"])
    phrases = {name: _phrase(match, bonus) for name, match in found.items()}
    several = _SEVERAL.search(text)
    counts = _routine(plain(several[1]).lower(), list(found)) if several else {}
    routine = ", ".join(f"{count} × {phrases.pop(name)}" for name, count in counts.items())
    listed = [f"[{each}]" for each in (routine, *phrases.values()) if each]
    doubt = "Its Multiattack was not understood, so it makes one attack." if several else ""
    doubt = "" if counts else doubt
    if missed := max(0, text.count("Hit:") - len(found)):
        doubt = f"{doubt} Of its attacks, {missed} could not be read: see the notes.".strip()
    return Actions(" or ".join(listed), bonus, doubt)


def _phrase(attack: re.Match[str], usual_bonus: int) -> str:
    """Only the damage of every hit. The rest of the sentence is kept with the text."""
    name = re.sub(r"[,;/&]| or | and ", " ", attack["name"])
    certain = _CERTAIN.fullmatch(_AVERAGED.sub(r"\1", plain(attack["harm"])))
    damage = re.sub(r"[()\[\]]| damage\b", "", certain[1] if certain else "").strip(" ,")
    words = (
        name,
        "" if int(attack["bonus"]) == usual_bonus else f"{attack['bonus']} to hit",
        "ranged" if attack["manner"] == "Ranged" else "",
        f"({damage})" if damage[:1].isdigit() else "",
    )
    return " ".join(filter(None, words))


def _routine(sentence: str, names: list[str]) -> dict[str, int]:
    """From "makes three attacks: one with its bite and two with its claws", and the like."""
    counts: dict[str, int] = {}
    total = 0
    for number, words in _COUNTED.findall(re.split(r"\bor\b", sentence)[0]):
        count = _TIMES.get(number) or int(number)
        said = {singular(word) for word in words.split()}
        named = (name for name in names if singular(name.split()[-1]) in said)
        if name := next(named, None):
            counts.setdefault(name, count)
        else:
            total = total or count
    return counts or ({names[0]: total} if total else {})
