"""Numbers and dice as books print them."""

import re
from functools import lru_cache

from dorms_desktop.dice.expression import DiceError
from dorms_desktop.dice.notation import parse_plain

_DECIMAL = re.compile(r"[+-]?[0-9]{1,12}(?:[.,][0-9]{1,15})?(?:e[+-]?[0-9]{1,2})?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. '])[0-9]{3}(?:\1[0-9]{3}){0,3}(?![0-9])")
_LEADING = re.compile(r"([+-]?) ?([0-9]{1,12})(?![0-9]|\.[0-9]|,[0-9]$|[dD][0-9])")
_THOUSANDS = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?k\b", re.IGNORECASE)
_NOTHING = re.compile(r"(?i)n/?a|none|nil|null|no|nothing|[-?.]+")
_VAGUE = re.compile(r"(?i)varies|variable|var\.?|special|unknown|any")
_DIE_SIZES = (4, 6, 8, 10, 12, 20, 3, 2)
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
DICE = (
    r"(?:[0-9]{1,3} ?)?[dD][0-9]{1,3}(?![0-9])"
    r"(?: ?[+-] ?[0-9]{1,3}(?![0-9dD%/]|-in|-[0-9]| ?(?:point|pt|level|per\b|d[0-9])))*"
)
RANGE = r"[0-9]{1,3} ?(?:-|to) ?[0-9]{1,3}(?![0-9d])(?: ?\+ ?[0-9]{1,2}(?![0-9d%/-]| ?point))?"


def is_nothing(text: str) -> bool:
    return not text or bool(_NOTHING.fullmatch(text))


def is_prose(text: str) -> bool:
    """Words that a book prints in place of a figure, as against a slip of the keyboard."""
    wordy = " " in text and not any(map(str.isdigit, text))
    return wordy or is_nothing(text) or bool(_VAGUE.fullmatch(text))


def as_typed(text: str) -> str:
    """Undoes a spreadsheet's 12.0 and 1.2E+01."""
    if not text.isdigit() and _DECIMAL.fullmatch(text) and not _GROUPED.fullmatch(text):
        value = float(text.replace(",", "."))
        return f"{value:.15g}"
    return text


def leading_number(text: str) -> tuple[int, str] | None:
    """The whole number that the text starts with, and what follows it."""
    if text.isdecimal() and text.isascii() and len(text) < 12:
        return int(text), ""
    if match := _THOUSANDS.match(text):
        return round(float(match[1].replace(",", ".")) * 1000), text[match.end() :].strip()
    if match := _GROUPED.match(text):
        return int(re.sub("[^0-9]", "", match[0])), text[match.end() :].strip()
    text = as_typed(text)
    match = _LEADING.match(text)
    return (int(match[1] + match[2]), text[match.end() :].strip()) if match else None


def range_dice(low: int, high: int) -> str:
    """The dice that a range such as 2-7 stands for."""
    if low >= high:
        return str(low)
    if low and high % low == 0 and high // low in _DIE_SIZES[:-1]:
        return f"{low}d{high // low}"
    span = high - low
    fits = ((n, sides) for n in range(1, 13) for sides in _DIE_SIZES if n * (sides - 1) == span)
    count, sides = next(fits, (1, span + 1))
    return f"{count}d{sides}{low - count:+d}".removesuffix("+0")


@lru_cache(maxsize=2048)
def rollable(text: str) -> str | None:
    """Dice, a range or a number as dice notation."""
    text = text.replace(" ", "").lower()
    if match := re.fullmatch(r"([0-9]{1,3})(?:-|to)([0-9]{1,3})(\+[0-9]{1,2})?", text):
        low, high, bonus = int(match[1]), int(match[2]), int(match[3] or 0)
        if low > high:
            return None
        dice = range_dice(low, high)
        return range_dice(low + bonus, high + bonus) if "+" in dice else dice + (match[3] or "")
    try:
        parse_plain(text)
    except DiceError:
        return None
    return f"1{text}" if text.startswith("d") else text
