"""Immunities, what alone harms it, regeneration and being undead."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dorms_desktop.exchange.powers.passages import Name, Passage, stem, words_of
from dorms_desktop.exchange.powers.words import (
    DICE,
    DOUBT,
    KIND,
    KINDS,
    NUMBER,
    dice,
    kinds_in,
    number,
)
from dorms_desktop.rules.model.harm import NO_DEFENSES, Defenses, HarmKind, PowerTag, Regeneration

_HARMED = r"(?:harm|hurt|hit|damag|injur|wound|struck)(?:e?d)?(?: \(damaged\))?"
_LEADS = {
    "only_by": rf"only (?:be )?{_HARMED} (?:by|with)|{_HARMED} only (?:by|with)",
    "immune": r"immun(?:e|ity|ities)(?: to| from)?|(?:unharmed|unaffected|undamaged) by|ignores?"
    rf"|impervious to|(?:takes?|suffers?) no damage from|(?:cannot|can't) be {_HARMED} by"
    r"|not (?:harmed|affected) by",
    "half": r"(?:(?:takes?|suffers?) )?(?:only )?(?:half|1/2)(?: damage)? from",
    "double": r"(?:(?:takes?|suffers?) )?(?:double|2x|x2)(?: damage)? (?:from|when attacked by)",
}
_LEAD = re.compile("|".join(rf"\b(?P<{key}>{words})\b:?" for key, words in _LEADS.items()))
_LABELS = {
    "immune to": re.compile(r"(?:damage ?|condition ?)?immun(?:e|ity|ities)(?: to)?"),
    "half from": re.compile(r"damage ?resistances?"),
    "double from": re.compile(r"damage ?vulnerabilit(?:y|ies)"),
}
_NOT_SILVER, _NOT_MAGIC = "(?:non|un)silver(?:ed)?", "(?:nonmagic(?:al)?|normal|mundane)"
_AND = "(?:,? |,? (?:and|or) |/)"
_MARKED_AC = re.compile(r"(?:ac|armou?r ?class) [0-9]+ \(([ms])\)")
_REWORDED = (
    (
        re.compile(r"^only (.{3,60}?) (?:can |will )?(?:harm|hurt|hit|damage)s? (?:it|them|h\w+)$"),
        r"harmed only by \1",
    ),
    (
        re.compile(
            r"(^|[,;] )(?:needs? |requires? )?(?:an? )?((?:silver or )?(?:\+[1-5]|magic"
            r"(?:al)?|silver)[\w +]{0,25}? weapons?) (?:needed |required )?to (?:be )?hit\b"
        ),
        r"\1harmed only by \2",
    ),
    (
        re.compile(r"bludgeoning, piercing,? and slashing (?:damage )?from nonmagical attacks$"),
        "nonmagical weapons",
    ),
    (re.compile(r"^(fire|cold|lightning|acid|poison) immunity$"), r"immune to \1"),
    (re.compile(r"\bnon[- ]"), "non"),
    (
        re.compile(
            rf"{_NOT_SILVER}{_AND}{_NOT_MAGIC} (?:weapon|attack)s?"
            rf"|{_NOT_MAGIC}{_AND}{_NOT_SILVER} (?:weapon|attack)s?"
        ),
        "nonmagical weapons nonsilver",
    ),
    (re.compile(r"immune to damage from"), "immune to"),
    (re.compile(r"^(?:however|also|further(?:more)?|moreover|finally), "), ""),
    (re.compile(r" or (?:better|greater|higher)"), ""),
)
_PADDING = re.compile(
    r"\b(?:all|any|both|either|forms?|types?|kinds?|of|the|effects?|attacks?|damage|based|by)\b|-"
)
_TAGS = {
    PowerTag.SLEEP: "sleep",
    PowerTag.CHARM: "charm(?:s|ed)?",
    PowerTag.FEAR: "fear|frightened",
    PowerTag.POISON: "poison(?:s|ed)?",
    PowerTag.PARALYSIS: "paraly[sz](?:is|ation|ed)|hold",
    PowerTag.GAZE: "gazes?",
}
_HARMS = KINDS | {HarmKind.SPELL: "spells?"}
_MEANS = _HARMS | {
    HarmKind.SILVER: "silver(?:ed)?(?: weapons?)?",
    HarmKind.MAGIC: r"(?:magic(?:al)?|enchanted|\+[1-5](?: magic(?:al)?)?)(?: weapons?)?",
}
_MUNDANE = re.compile(r"(?:nonmagic(?:al)?|mundane|normal|ordinary)( weapons?)?( nonsilver)?")
_JOINT = re.compile(r",? (?:and|or|&) |, ?|/")
_PLACED = re.compile(r"\b(?:in|at|on|from|under|within|against|for|but|with|only|once|after)\b")
_SUBJECTS = frozenset(["it", "they", "he", "she"])
_BEFORE_A_VERB = _SUBJECTS | frozenset(
    words_of(
        "a an the this these all is are can may be has have also completely totally entirely "
        "creature creatures monster monsters thus will starts"
    )
)
_OTHERS = re.compile(
    r"\b(?:victims?|targets?|those|anyone|whoever|who|which|that|riders?|wearer|allies|characters?"
    r"|opponents?|foes?|grants?|makes?|summons?|creates?|controls?|commands?|raises?)\b"
)
_OPENING = re.compile(
    r"^(?:like|as with|as|being|due to|because of|in addition|on the other)\b[^,]*, "
)
_NATURE = re.compile(
    r"(?:(?:tiny|small|medium|large|huge|incorporeal|corporeal|mindless) )*(?:undead|mindless)"
    r"(?: (?:immunities|traits|creature|monster))?"
)
_IS_UNDEAD = re.compile(
    r"\b(?:is|are) (?:(?:an?|the|\w+(?:less|al|ful|ent|ous|ted)"
    r"|free-willed),? ){0,3}undead\b(?![- ](?:hunt|slay|kill))"
)
_AMONG_UNDEAD = re.compile(r"(?:like|as with) (?:all|other|all other) undead(?: \w+)?, (.*)")
_REGAINS = re.compile(
    rf"\b(?:regenerat(?:es?|ion|ing)|regain(?:s|ing)?|heals?|recovers?):? \(?({NUMBER}) ?"
    r"(?:hps?|hit ?points?|points?|damage)?(?: of damage)? ?"
    r"(?:(?:/|per|a|each|every) ?(?:combat |melee )?(?:round|rd|rnd)\b|at the start of its turn)\)?"
    r"|\bregeneration:? \(?([0-9]{1,2})\)?(?=$|[,;]| \()"
)
_ABOUT_STOPPING = re.compile(r"regenerat|\bstays\b|\bheal|doesn't function|regain")
_STOPS = re.compile(r"\b(?:not|cannot|except|unless|stop|prevent|stays|halt|negat|but)|n't")
_RISES = re.compile(
    r"(?:(?:rises from 0|fight again|rises again) (?:in|after)|\b0 (?:hp|hit points).*disabled for)"
    rf" ({DICE}) rounds"
)
_ONLY_A_LIMIT = re.compile(
    rf"(?:\W|\b(?:{KIND}|except|but|not|for|from|by|of|and|or|damage|stops?|it|this)\b)*+"
)


class Found(Struct):
    """`whole` says whether the clause holds nothing more."""

    defenses: Defenses
    whole: bool


def joined(one: Defenses, other: Defenses) -> Defenses:
    """Two sentences on what alone harms it come to what they share, if anything."""
    only_by = one.only_by & other.only_by or one.only_by | other.only_by
    return replace(one.plus(other), only_by=only_by)


def read_defenses(passage: Passage, clause: str, name: Name) -> Found | None:
    """`clause` is a part of the passage that stands by itself."""
    if passage.attack is not None:
        return None
    for lead, label in _LABELS.items():
        if label.fullmatch(passage.label) and not _LEAD.search(clause):
            clause = f"{lead} {clause}"
    if passage.label.startswith("regenerat") and not _REGAINS.search(clause):
        clause = f"regenerates {clause}"
    for pattern, instead in _REWORDED:
        clause = pattern.sub(instead, clause)
    found = [*_nature(passage, clause, name), *_listed(passage, clause, name)]
    found += _regeneration(passage, clause, name)
    defenses, left = NO_DEFENSES, clause
    for each, said in found:
        defenses, left = joined(defenses, each), left.replace(said, " ", 1)
    rest = (word for word in words_of(left) if word != "and" and word not in _BEFORE_A_VERB)
    return Found(defenses, all(map(name.owns, rest))) if defenses != NO_DEFENSES else None


def marked_means(passages: Sequence[Passage]) -> frozenset[HarmKind]:
    """Basic Fantasy marks the AC of a monster that only magic, or silver too, can hit."""
    for each in passages:
        if mark := _MARKED_AC.match(f"{each.label} {each.text}"):
            return frozenset((HarmKind.MAGIC, *([HarmKind.SILVER] if mark[1] == "s" else ())))
    return frozenset()


def is_list_of_kinds(text: str) -> bool:
    return bool(_LEAD.search(text))


def _is_subject(text: str, name: Name) -> bool:
    named = [word for word in words_of(text) if word not in _BEFORE_A_VERB]
    return all(map(name.owns, named)) and (not named or name.head in map(stem, named))


def _is_own(passage: Passage, before: str, name: Name) -> bool:
    """Whether what follows these words is said of the monster itself, and without a condition."""
    before = _OPENING.sub("", before)
    plain = _LEAD.sub("", before)
    if DOUBT.search(plain) or _OTHERS.search(plain) or re.match(r"(?:in|at|under|on|by) ", plain):
        return False
    if re.match(r"(?:they|it)\b", before) and _OTHERS.match(passage.follows):
        return False
    first, *others = re.split(r"[,(]|\band\b", before)
    if not others:
        return _is_subject(first, name)
    subject = re.split(r"\b(?:is|are|can|may|ha(?:s|ve)|takes?|suffers?)\b", first)[0]
    nearest = others[-1].replace("like all undead", "")
    return _is_subject(nearest, name) and (passage.terse or _is_subject(subject, name))


def _nature(passage: Passage, clause: str, name: Name) -> Iterator[tuple[Defenses, str]]:
    def of(said: str) -> Defenses:
        return Defenses(undead=True) if "undead" in said else Defenses(mindless=True)

    if _NATURE.fullmatch(passage.label):
        yield of(passage.label), ""
    is_type = passage.label in ("type", "creature type", "category", "kind", "tags")
    if is_type or (not passage.label and (passage.terse or _NATURE.fullmatch(passage.text))):
        # Later in a list it may be an object: "Hates elves, undead".
        items = re.split(r", ?| ?\(", clause)
        for at, item in enumerate(items):
            acts_on = at and re.match(r"(?!regen|\w+less|\w+ous )\w+s (?!only)[a-z]", items[0])
            is_object = acts_on or (_LEAD.search(", ".join(items[:at])) and at < len(items) - 1)
            if _NATURE.fullmatch(item) and not is_object and not DOUBT.search(clause):
                yield of(item), item
    if found := _IS_UNDEAD.search(clause):
        if _is_own(passage, clause[: found.start()], name):
            yield Defenses(undead=True), found[0]
    elif found := _AMONG_UNDEAD.match(clause):
        subject = re.split(r"\b(?:is|are|can|may|ha(?:s|ve))\b", found[1])[0]
        if _is_subject(subject, name):
            yield Defenses(undead=True), clause[: found.start(1)]


def _listed(passage: Passage, clause: str, name: Name) -> Iterator[tuple[Defenses, str]]:
    leads = list(_LEAD.finditer(clause))
    for lead, after in zip(leads, [*leads[1:], None], strict=False):
        tail = clause[lead.end() : after.start() if after else None]
        if after:
            tail = re.sub(r",? (?:and |but )?(?:(?:is|are|can|it|they) )*$", "", tail)
        is_plain = not (DOUBT.search(tail) or "includ" in tail)
        is_plain = is_plain and _is_own(passage, clause[: lead.start()], name)
        if is_plain and (found := _of_list(lead.lastgroup or "", tail.strip(" ()"), passage.terse)):
            yield found[0], clause[lead.start() : lead.end() + len(tail)] if found[1] else ""


def _of_list(key: str, tail: str, terse: bool) -> tuple[Defenses, bool] | None:
    """What the list names, and whether that was all of it."""
    said = _JOINT.split(tail)
    items = [" ".join(_PADDING.sub(" ", item).split()) for item in said]
    if key == "only_by":
        return _only_by(items, tail, terse)
    if any(_PLACED.search(item) and not _REGAINS.search(item) for item in items):
        return None
    defenses, whole, narrowed = NO_DEFENSES, True, False
    for item in items:
        bare = re.sub(r"(?<=.) (?:spells?|magics?)$", "", item)
        harms = frozenset(kind for kind, words in _HARMS.items() if re.fullmatch(words, bare))
        tags = frozenset(tag for tag, words in _TAGS.items() if re.fullmatch(words, bare))
        mundane = _MUNDANE.fullmatch(item)
        if key == "immune" and mundane and (mundane[1] or len(items) == 1):
            # What is no weapon, such as a torch's fire, still harms it.
            means = frozenset((HarmKind.MAGIC, *(KINDS if mundane[1] else ())))
            means |= {HarmKind.SILVER} if mundane[2] else set()
            defenses = joined(defenses, Defenses(only_by=means))
            continue
        # "Normal fire and cold" may be normal cold, and "fire spells" are not all fire.
        narrowed |= bool(re.match(r"normal|natural|nonmagic|magical|mundane", item))
        harms = frozenset() if narrowed or item != bare else harms
        tags = tags if key == "immune" else frozenset()
        whole &= bool(harms or tags)
        defenses = joined(defenses, replace(Defenses(ignores=tags), **{key: harms}))
    return defenses, whole


def _only_by(items: list[str], tail: str, terse: bool) -> tuple[Defenses, bool] | None:
    """One means that is not understood would be shut out, so all must be."""
    means = [
        next((kind for kind, words in _MEANS.items() if re.fullmatch(words, item)), None)
        for item in items
    ]
    known = means[: means.index(None)] if None in means else means
    if None in means:
        # In a list of abilities, a comma after "silver or magic" begins the next one.
        closed = tail.partition(",")[0]
        if not (
            terse and len(_JOINT.split(closed)) == len(known) and " or " not in tail[len(closed) :]
        ):
            return None
        if _PLACED.match(items[len(known)]):
            return None
    if HarmKind.MAGIC in known:
        known = [kind for kind in known if kind is not HarmKind.SPELL]
    whole = None not in means and not re.search(r"\+[2-5]", tail)
    return Defenses(only_by=frozenset(filter(None, known))), whole


def _regeneration(passage: Passage, clause: str, name: Name) -> list[tuple[Defenses, str]]:
    found = _REGAINS.search(clause)
    if found is None or not (amount := number(found[1] or found[2])):
        return []
    before = re.sub(r"^\w+ rounds? after being \w+, ", "", clause[: found.start()])
    after = re.sub(r"if it has at least 1 hit point|after being \w+", "", clause[found.end() :])
    after = after.partition(",")[0] if passage.terse and not DOUBT.search(after) else after
    said = found[0]
    if kinds_in(after) and _STOPS.search(after):
        said, after = said + after if _ONLY_A_LIMIT.fullmatch(after) else said, ""
    if DOUBT.search(after) or _PLACED.search(after) or re.match(r" ?(?:to|of)\b", after):
        return []
    if not _is_own(passage, before, name):
        return []
    return [(Defenses(regeneration=Regeneration(amount=amount)), said)]


def with_limits(regeneration: Regeneration, passages: Sequence[Passage]) -> Regeneration:
    """What stops it, and whether it rises, may stand in any other sentence."""
    for each in passages:
        text = f"{each.label} {each.text}"
        for clause in text.split(";"):
            about = _ABOUT_STOPPING.search(clause) or each.label.startswith("regenerat")
            if (about and _STOPS.search(clause)) or re.search(
                r"(?:stop|prevent)s? (?:it|this)", clause
            ):
                clause = re.sub(rf"(?:{_LEAD.pattern})[^,]*", "", clause)
                stopped_by = regeneration.stopped_by | kinds_in(clause)
                regeneration = replace(regeneration, stopped_by=stopped_by)
        if found := _RISES.search(text):
            regeneration = replace(regeneration, rises_in=dice(found[1]) or "")
    return regeneration
