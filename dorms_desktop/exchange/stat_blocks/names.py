"""Finds a block's name and count in the text that leads up to it."""

import re
from collections.abc import Container

from msgspec import Struct

from dorms_desktop.exchange.fields.figures import NUMBER_WORDS
from dorms_desktop.exchange.text import one_line

_WORDS = "|".join(NUMBER_WORDS)
_AMOUNT = r"[0-9]{0,3}d[0-9]{1,3}(?:\+[0-9]{1,3})?|[0-9]{1,3}(?: ?[-–] ?[0-9]{1,3})?"
_LEADING = re.compile(rf"({_AMOUNT}|{_WORDS})(?: ?[×x])? (?=\w)", re.IGNORECASE)
_TRAILING = re.compile(rf" ?(?:\([×x]? ?({_AMOUNT})\)|(?:×| x) ?({_AMOUNT})\b|, ({_AMOUNT})$)")
_IN_SENTENCE = re.compile(
    rf"\b(?:({_AMOUNT}|{_WORDS})|an?|the|their|his|her|its) (?=\w)", re.IGNORECASE
)
_PROSE = re.compile(
    r"\b(?:is|are|has|have|by|lives?|lurks?|holds?|contains?|stands?|waits?|here)\b|^(?:and|with) "
)
_CLASS = (
    r"(?:Ftr|Fighter|Clr|Cleric|Thf|Thief|MU|M-U|Magic-User|Pal|Rgr|Drd|Mnk|Asn|Elf|Dwarf|"
    r"Halfling|[FCTMED]) ?[0-9]{1,2}"
)
_CLASS_LEVEL = re.compile(
    rf" ?\((?:({_CLASS}(?:/{_CLASS})*)|([0-9]{{1,2}})(?:st|nd|rd|th)[ -]level [^()]*)\)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bMrs)[.!?:;)] (?=[^(\[×x])")
_HIT_DICE = re.compile(r"(?<![\w+])([0-9]{1,2}(?:[+-][0-9])?)\** ?-?HD\b|\(HD ([0-9+-]{1,5})\)")
_LEVEL = re.compile(r" ?\((?:LVL?|Level) ?([0-9]{1,2})\)", re.IGNORECASE)
_NO_NAME = re.compile(
    r"(?i)(?:(?:game |combat |monster )?stat(?:s|istics| ?block)|combat|description|attributes):?$"
    r"|(?:tiny|small|medium|large|huge|gargantuan) [a-z ()]+, "
    r"(?:any|unal|lawf|chao|neut|typi)"
)
_LONGEST_LEAD = 300
_TITLE_SEARCH = 15


class Heading(Struct):
    """`before` is text that belongs to the block before, `notes` to this one."""

    name: str = ""
    count: str = ""
    level: str = ""
    hit_dice: str = ""
    before: str = ""
    notes: str = ""
    guessed: bool = False


def read_heading(lead: str, marked: Container[str] = ()) -> Heading:
    """`marked` are the lines that the page itself shows to be titles."""
    above, _, line = lead.rpartition("\n")
    title = line.rstrip(" \t:.,;([–—-|").lstrip(" \t.,;)]")
    if title:
        ends = list(_SENTENCE_END.finditer(title, max(0, len(title) - _LONGEST_LEAD)))
        cut = ends[-1].end() if ends else 0
        heading = _read_title(title[cut:])
        earlier = title[:cut].strip()
        if above or lead[:1] in " \t.,;)]":
            heading.before = above if above else earlier
            earlier = earlier if above else ""
        heading.notes = "\n".join(filter(None, (earlier, heading.notes)))
        return heading
    lines = above.rstrip().split("\n")
    near = [each.strip() for each in reversed(lines[-_TITLE_SEARCH:])]
    titles = [
        back
        for back, each in enumerate(near, 1)
        if _is_title(each, back == 1) and not _NO_NAME.match(each)
    ]
    # A name right above the block beats a heading, and a heading beats a line of description.
    if marked and (titles[:1] != [1] or above.endswith("\n")):
        found = enumerate((each.strip() for each in reversed(lines)), 1)
        titles = [
            back for back, each in found if each in marked and not _NO_NAME.match(each)
        ] or titles
    if not titles:
        return Heading(before=above)
    back = titles[0]
    heading = _read_title(lines[-back].strip(" \t:."))
    heading.before = "\n".join(lines[:-back])
    heading.notes = "\n".join(filter(None, (heading.notes, *lines[len(lines) - back + 1 :])))
    return heading


def _is_title(line: str, is_nearest: bool) -> bool:
    words = len(line.split())
    if not any(map(str.isalpha, line)) or len(line) > 80 or words > 8:
        return False
    if line.endswith("."):
        return is_nearest and words <= 2 and not line[0].islower()
    is_field = ": " in line and not line.lower().startswith("name:")
    return not is_field and line[-1] not in ",;!?" and (is_nearest or not line[0].islower())


def _read_title(title: str) -> Heading:
    heading, name = Heading(), one_line(title)
    name = re.sub(r"(?i)^name: ", "", name)
    if _PROSE.search(name) or len(name.split()) > 9:
        heading.notes, heading.guessed = name, True
        name = name[-_LONGEST_LEAD:]
        starts = list(_IN_SENTENCE.finditer(name))
        if starts:
            name = name[starts[-1].start() if starts[-1][1] else starts[-1].end() :]
        name = " ".join(name.split()[-6 if starts else -3 :])
        name = name[:1].upper() + name[1:]
    if level := _CLASS_LEVEL.search(name):
        heading.level = max(re.findall("[0-9]+", level[1] or level[2]), key=int)
        heading.notes = heading.notes or level[0].strip(" ()")
        name = name.replace(level[0], "")
    if level := _LEVEL.search(name):
        heading.hit_dice, name = level[1], name.replace(level[0], "")
        heading.notes = heading.notes or level[0].strip(" ()")
    if dice := _HIT_DICE.search(name):
        heading.hit_dice = dice[1] or dice[2]
    if count := _TRAILING.search(name):
        heading.count, name = count[1] or count[2] or count[3], name.replace(count[0], "", 1)
    elif (count := _LEADING.match(name)) and not _HIT_DICE.match(name):
        word = count[1].lower()
        heading.count = str(NUMBER_WORDS.get(word, word))
        name = name[count.end() :]
        name = name[:1].upper() + name[1:]
    heading.name = name.strip(" *†‡")
    if name.rstrip().endswith(("*", "†", "‡")) and not heading.notes:
        heading.notes = f"Listed as {name}"
    return heading
