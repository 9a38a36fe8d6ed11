"""The labels of a stat block's fields, in the dialects that adventures use."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from dorms_desktop.exchange.columns import Field

_NUMBER_OF = r"(?:#|No\.?|Num\.?|Number) ?(?:of )?"
# Each heading with its short labels, then those that are also everyday words or single letters.
_LABELS: dict[str, tuple[str, str]] = {
    Field.ASCENDING_AC: ("AAC", "Ascending AC"),
    Field.DESCENDING_AC: ("DAC", "Descending AC"),
    Field.AC: ("AC", "Armou?r Class|Armou?r"),
    Field.HD: ("HD", "Hit Dic?e|LV"),
    Field.HP: ("hps?", "Hit Points|Hits"),
    Field.ATTACK_BONUS: ("BAB|BHB", "Attack Bonus|AB|To[ -]Hit"),
    Field.THAC0: ("THAC[0OØ]", ""),
    Field.ATTACKS: (
        f"{_NUMBER_OF}At(?:tacks?|tks?|ks?|ts?)?|Att|Atks?|Attk",
        r"(?:Melee )?Attacks?|AT",
    ),
    Field.MISSILE_ATTACKS: ("", "(?:Missile|Ranged) Attacks?"),
    Field.DAMAGE: ("Dmg", "Damage(?: ?/ ?| per )Attacks?|Damage|Dam|Dg|D"),
    Field.MORALE: ("ML", "Morale|Mor"),
    Field.MOVE: ("MV", "Movement(?: Rate)?|Move|Speed|Spd"),
    Field.XP: (
        "(?:CL|HDE) ?/ ?XP|XP",
        r"(?:Challenge )?Level ?/ ?X\.?P\.?(?: Value)?|XP Value|Experience(?: Points)?|EXP|X\.P",
    ),
    Field.LEVEL: ("", "Level"),
    "Special attacks": ("", "Special Attacks?|SA"),
    "Special defenses": ("", "Special Defen[cs]es?|SD"),
    "Special": ("", "Special(?: Abilities| Qualities)?|SQ|SP"),
    "Saves": ("SV", "Saving Throws?|Save As|Saves?"),
    "Alignment": ("", "Alignment|AL"),
    "Number appearing": ("", f"{_NUMBER_OF}(?:Appearing|App|Encountered|Enc)|NA"),
    "Treasure": ("", "Treasure(?: Type)?|Hoard Class|TT|Loot"),
    "Initiative": ("", "Initiative|Init"),
    "Action dice": ("", "Act"),
    "Critical hits": ("", "Crit"),
    "Challenge": ("", "Challenge(?: Rating)?|CR"),
    "Senses": ("", "Senses"),
    "Size": ("", "Size|SZ"),
    "Intelligence": ("", "Intelligence|Int"),
    "Magic resistance": ("", "Magic Resistance|MR"),
    "Frequency": ("", "Frequency"),
    "Terrain": ("", "Climate ?/ ?Terrain"),
    "In lair": ("", "(?:%|Pct) in Lair|Lair Probability|Lair Chance"),
    "Equipment": ("", "Equipment|Gear"),
    "Source": ("", "Source"),
}
_FIGURES = frozenset(Field)
_NUMERIC = {
    Field.HP,
    Field.THAC0,
    Field.ATTACK_BONUS,
    Field.XP,
    Field.LEVEL,
    "Initiative",
    "Action dice",
    "Critical hits",
    "Challenge",
}
NUMBERED = _NUMERIC | {Field.AC, Field.ASCENDING_AC, Field.DESCENDING_AC, Field.HD, Field.MORALE}
_PATTERNS = [
    (str(heading), is_word, re.compile(pattern, re.IGNORECASE))
    for heading, patterns in _LABELS.items()
    for is_word, pattern in enumerate(patterns)
    if pattern
]
# Of labels that start alike the longer must be tried first, so phrases come before short forms.
_ANY = "|".join(
    [_LABELS[heading][1] for heading in (Field.XP, Field.ATTACK_BONUS)]
    + [pattern.pattern for _, _, pattern in _PATTERNS]
)
# The first letters of all the labels, which spares most words a hundred tries.
_STARTS = (
    r"[#%]|a[abclrst]|b[ah]b|c[hlr]|d[aegm]|d\b|d[0-9]|e[qx]|fr|ge|h[dipo]|in|l[aeov]|m[aeilorv]|"
    r"n[aou]|pc|ra|s[adeiopqvz]|t[ehort]|x"
)
_LABEL = re.compile(
    rf"(?<![\w#/'’-])(?={_STARTS})(?P<label>{_ANY})(?![^\W\d]|['’/])\.?"
    r"(?P<colon> ?[:=]|;(?= [0-9]+/[0-9]))?[ \t]*+",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"\s{0,3}[-+−–—\[]?(?:[0-9０-９½¼]|(?:[A-Z]|[IVX]{1,4}|<1) ?/ ?[0-9])")
_AFTER_ITS_FIGURE = re.compile(r"(?:^|[\n(,]|[a-z] )[ ]?[0-9]{1,2}(?:[+-][0-9])?\** ?$")
_NAME_GOES_ON = re.compile(r"\)|(?::|\n| ?[-–—] | (?=[A-Z(])|$)(?!\s*[0-9½¼])")
_ENDS_A_TITLE = re.compile(r" [0-9+-]{1,5}\)[:\n]")
_SENTENCE = re.compile(r"\.\s+(?:Melee|Ranged)[\w ]{0,24}$")
_DICE_SOON = re.compile(r".{0,30}\([0-9]*d[0-9]")
_LOWER_WORD = re.compile(r"[a-z]{2}")


class Label(Struct, frozen=True):
    heading: str
    start: int
    end: int


@lru_cache(maxsize=1024)
def _meaning(label: str) -> tuple[str, bool]:
    return next((name, bool(word)) for name, word, form in _PATTERNS if form.fullmatch(label))


def find_labels(text: str) -> Iterator[Label]:
    for match in _LABEL.finditer(text):
        (heading, is_word), (start, end) = _meaning(match[1]), match.span()
        is_sure = not is_word and text[end : end + 1].isdecimal() and text[start - 1] != "("
        if is_sure or _is_label(match, heading, is_word):
            yield Label(heading, start, end)


def _is_label(match: re.Match[str], heading: str, is_word: bool) -> bool:
    """Whether it labels a field here, and is not a word of the prose."""
    text, label = match.string, match["label"]
    before = text[max(0, match.start() - 12) : match.start()].rstrip(" \t")[-1:]
    opens_clause = before in "\n;,.:(|[•–—-"
    has_figure = bool(_FIGURE.match(text, match.end()))
    if heading in (Field.HD, Field.ATTACKS, Field.MISSILE_ATTACKS) and _is_in_words(match, heading):
        return False
    if len(label) == 1:
        # Neither the d of dice nor the D of saves such as "D12 W13", nor that of DEX.
        spaced = match.end() > match.end("label") or text.startswith("\n", match.end())
        return (
            label == "D" and spaced and before in "\n;," and not _is_one_of_a_row(text, match.end())
        )
    if (heading in _NUMERIC or label.lower() in ("armor", "armour")) and not has_figure:
        return False
    if match["colon"]:
        return opens_clause or has_figure or not label.islower()
    if not is_word:
        return (
            has_figure or opens_clause or not (label.islower() or heading in (Field.AC, Field.HD))
        )
    if heading == Field.LEVEL:
        return before in "\n;" and not label.islower()
    if label.islower():
        return has_figure and before in "\n;," and len(label) > 2 and heading in _FIGURES
    if heading not in _FIGURES and (before.isdigit() or before in ")'’\""):
        return True
    if has_figure:
        return opens_clause or heading in _FIGURES
    is_sentence = before in "\n.•-" and _LOWER_WORD.match(text, match.end())
    if is_sentence and not label.isupper() and not (" " in label and label.istitle()):
        return heading == Field.ATTACKS and bool(_DICE_SOON.match(text, match.end()))
    return opens_clause


def _is_in_words(match: re.Match[str], heading: str) -> bool:
    """As in the name "Hydra, 5 HD", or in "Bite. Melee Weapon Attack: +4 to hit"."""
    text, start, end = match.string, match.start(), match.end("label")
    if heading != Field.HD:
        return bool(match["colon"] and _SENTENCE.search(text, max(0, start - 40), end))
    if text[start - 1] == "(" and _ENDS_A_TITLE.match(text, end):
        return not any(map(str.isdigit, text[max(0, start - 40) : start].rpartition("\n")[2]))
    if not _NAME_GOES_ON.match(text, end):
        return False
    return bool(_AFTER_ITS_FIGURE.search(text[max(0, start - 12) : start]))


def label_heading(text: str) -> str | None:
    """The heading of a text that is a label and no more."""
    match = _LABEL.fullmatch(text)
    return _meaning(match["label"])[0] if match else None


def _is_one_of_a_row(text: str, position: int) -> bool:
    return bool(
        re.match(r"[0-9]+,? W ?[0-9]|[+-]?[0-9]+,? Co?:? ?[+0-9-]", text[position : position + 12])
    )
