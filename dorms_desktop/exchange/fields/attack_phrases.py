"""The parts of phrases such as "2 claws (1d4), bite or breath" and "1-4/1-4/2-8 + poison"."""

import re
from functools import lru_cache

from msgspec import Struct, field

from dorms_desktop.exchange.fields.figures import DICE, NUMBER_WORDS, RANGE, rollable
from dorms_desktop.rules.figures.plurals import singular

_KIND = (
    r"acid|fire|flame|heat|cold|frost|ice|lightning|electric(?:al|ity)?|shock|poison|necrotic|"
    r"radiant|force|psychic|thunder|sonic|energy|(?:un)?holy|piercing|slashing|bludgeoning|blunt"
)
_FILLER = {"by", "or", "per", "the", "and", "each", "see", "below"}
_PER = r"(?! ?(?:rounds?|rd|turns?|day|touch|hit|level|attack)\b)"
_ATTACK_JOINTS = re.compile(
    rf"[(\[]|[)\]]|,? or |[,;&]|/{_PER}| and (?!{DICE} (?:{_KIND})(?: damage)?(?:$|[,;]))|"
    r" (?:\+|plus) (?=[0-9]+ ?[×x]? ?[a-z]{2})| ?\+ ?(?=[a-z]{2})| plus (?=[a-z]{2})",
    re.IGNORECASE,
)
_DAMAGE_JOINTS = re.compile(
    rf"[(\[]|[)\]]|,? or |[,;]|/{_PER}| and (?=[0-9][^ ]*+(?! (?:{_KIND})\b))", re.IGNORECASE
)
_AMOUNT = re.compile(rf"(?<![\w/+-])(?:{DICE}|{RANGE})")
# Words that only say what kind of damage dice deal.
KINDS = re.compile(rf"(?: ?\b(?:{_KIND}|damage|dmg|points?|hp|of|from|extra)\b)*", re.IGNORECASE)
_FLAT = re.compile(
    rf"[0-9]{{1,3}}(?: (?:points?|pts?|hp|damage)\b|(?= [+(]|$|[;,]| (?i:{_KIND}|plus)\b))"
)
_ADDED = re.compile(
    rf"(?P<kind>{KINDS.pattern}),? ?(?P<open>\()?(?:\+|plus |and |& ) ?"
    rf"(?P<dice>{DICE}|{RANGE}|[0-9]{{1,2}}(?= (?:{_KIND})\b))"
    r"(?P<words>[^,;()+]*?)(?= plus | and [0-9]|[,;()+]|$)(?(open)\))",
    re.IGNORECASE,
)
_LINKING = rf"(?:or|and|plus|to|per|for|with|then|if|on|at|in|of|every|up|x|{_KIND})\b"
_NEXT_ATTACK = rf"(?!{_LINKING})(?:[0-9]+ ?[×x]? ?)?[a-z]{{2}}[a-z' -]{{0,24}}?"
# Where one attack ends and the next begins, with nothing written between them.
_UNMARKED_JOINTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(\((?:{DICE}|{RANGE}|[0-9]+(?=\)| \+))[^()]*\)) ?"
        rf"(?={_NEXT_ATTACK}(?: [+-][0-9]+[a-z ]*)? ?\((?:[0-9]|d[0-9]))",
        rf"(?<=[a-z] )({DICE}|{RANGE}) (?={_NEXT_ATTACK} (?:{DICE}|{RANGE}))(?![^(]*\))",
        rf"((?:^|(?<= ))[0-9]+ ?[×x]? (?!{_LINKING})[a-z]{{3,}}) "
        r"(?=[0-9]+ ?[×x]? (?!rounds?|turns?|times|points?|damage|dmg|feet|per)[a-z]{3})"
        r"(?![^(]*\))",
    )
]
_UNMARKED_DAMAGE = re.compile(
    rf"((?:{DICE}|{RANGE})(?: (?!{_LINKING})[a-z]{{3,}})?) (?=[0-9]+[d-][0-9])(?![^(]*\))"
)
_COUNT = re.compile(
    rf"([0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})(?: ?×| ?x(?= )|x|(?= |$)) ?", re.IGNORECASE
)
_VARYING_COUNT = re.compile(rf"(?:{DICE}|{RANGE})(?: ?[×x])? (?=[a-z]{{2}})")
_TIMES = re.compile(r"(?:^| ?×| x) ?([0-9]{1,2})$|(?: ?×| x) ?([0-9]{1,2})\b")
_BONUS = re.compile(r"(?:^| )([+-][0-9]{1,2})(?![\w/])")
_OPENING_BONUS = re.compile(r"([+-][0-9]{1,2})(?: to[ -]hit)?[,:]? (?:with )?(?!to[ -]hit)(?=\S)")
_TO_HIT = re.compile(r" ?([+-][0-9]{1,2}) to[ -]hit")
_SQUARE = re.compile(rf"(?<=[a-z0-9])( ?)\[((?:{DICE}|{RANGE})(?! ?[×x])[^\[\]()]*)\]")
_MANNER = re.compile(r"\b(?:melee|ranged|missile fire|missile$)", re.IGNORECASE)
_ASIDE = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]?")


class Phrase(Struct):
    """One attack or one damage. `joint` is "or" where it is an alternative to what came before.

    `opened` says that `bonus` stood before the name. `plus` is a signed number after the name,
    which may yet prove to be either the bonus or the enchantment. `added` are further dice, as in
    "1d8 + 2d4 acid", and `riders` are what follows a hit, as in "bite + crush".
    """

    joint: str = ""
    name: str = ""
    count: int | None = None
    damage: str = ""
    bonus: int | None = None
    opened: bool = False
    plus: int | None = None
    enchantment: int = 0
    ranged: bool = False
    note: str = ""
    doubtful: bool = False
    added: "list[Phrase]" = field(default_factory=list)
    riders: "list[Phrase]" = field(default_factory=list)

    def remark(self, text: str) -> None:
        if text:
            self.note = "; ".join(filter(None, (self.note, _tidy(text))))


@lru_cache(maxsize=1024)
def stems(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d_]+", text.lower())
    return frozenset(singular(word)[:4] for word in words if word not in _FILLER)


def _tidy(note: str) -> str:
    note = re.sub(r"^\+ ?(?=[^\d ])", "", note.strip(" ,;"))
    return re.sub(r"^/", "per ", re.sub(r"^\(([^()]*)\)$", r"\1", note))


def split_outside_brackets(text: str, joints: re.Pattern[str]) -> list[tuple[str, str]]:
    pieces, depth, start, joint = [], 0, 0, ""
    for match in joints.finditer(text):
        if match[0] in "([":
            depth += 1
        elif match[0] in ")]":
            depth = max(0, depth - 1)
        elif depth == 0:
            pieces.append((joint, text[start : match.start()].strip()))
            start, joint = match.end(), match[0].strip(", ").lower().replace("plus", "+")
    pieces.append((joint, text[start:].strip()))
    return [(joint, piece) for joint, piece in pieces if piece]


def attack_phrases(text: str, enchanted: bool = False) -> list[Phrase]:
    """A signed number that opens the text is the bonus of every attack, up to the next such.

    Where it is known to be `enchanted`, the number is only its own weapon's plus.
    """
    phrases: list[Phrase] = []
    bonus = None
    text = _SQUARE.sub(r"\1(\2)", text).replace(" @ ", " ")
    for unmarked in _UNMARKED_JOINTS:
        text = unmarked.sub(r"\1, ", text)
    if not enchanted and (opening := _OPENING_BONUS.match(text)):
        bonus, text = int(opening[1]), text[opening.end() :]
    for joint, piece in split_outside_brackets(text, _ATTACK_JOINTS):
        if phrases and bonus is not None and (opening := _OPENING_BONUS.match(piece)):
            bonus, piece = int(opening[1]), piece[opening.end() :]
        listing = re.fullmatch(r"[0-9]+(?: or [0-9]+)? ?\(([^()]*[a-zA-Z]{3}[^()]*)\)", piece)
        if piece.startswith("[") and piece.endswith("]"):
            inner = [_attack(*each) for each in split_outside_brackets(piece[1:-1], _ATTACK_JOINTS)]
            for phrase in inner:
                phrase.count = phrase.count or 1
        elif listing:
            # Labyrinth Lord gives the total, then the attacks: "3 (2 claws, 1 bite)".
            inner = [_attack(*each) for each in split_outside_brackets(listing[1], _ATTACK_JOINTS)]
            total = _attack("", piece.partition("(")[0].strip()).count
            if len(inner) == 1 and inner[0].count is None:
                inner[0].count = total
            elif inner and all(each.joint not in ("or", "+") for each in inner):
                inner[0].doubtful |= total != sum(each.count or 1 for each in inner)
        else:
            inner = [_attack(joint, piece)]
        if inner:
            inner[0].joint = joint
        for phrase in inner:
            if phrase.bonus is None and bonus is not None:
                phrase.bonus, phrase.opened = bonus, True
        phrases += inner
    return phrases


def _attack(joint: str, text: str) -> Phrase:
    phrase = Phrase(joint)
    asides = _ASIDE.findall(text)
    name = " ".join(_ASIDE.sub(" ", text).split())
    varying = _VARYING_COUNT.match(name)
    if varying and (asides or name.endswith("s")):
        phrase.remark(name)
        phrase.doubtful, name = True, name[varying.end() :]
    elif not _AMOUNT.match(name) and (count := _COUNT.match(name)):
        phrase.count = NUMBER_WORDS.get(count[1].lower()) or int(count[1])
        name = name[count.end() :]
    if times := _TIMES.search(name):
        phrase.count, name = int(times[1] or times[2]), name.replace(times[0], "", 1)
    for aside in asides:
        if times := re.fullmatch(r"[×x] ?([0-9]{1,2})|([0-9]{1,2}) ?[×x]", aside):
            phrase.count = (phrase.count or 1) * int(times[1] or times[2])
            continue
        if _BONUS.fullmatch(aside) and not phrase.damage and not _BONUS.search(name):
            phrase.plus = int(aside)
            continue
        if listed := re.match(r"([+-][0-9]{1,2})(?: to hit)?[,;] ", aside):
            phrase.bonus, aside = int(listed[1]), aside[listed.end() :]
        rest = aside if phrase.damage else _take_damage(phrase, aside)
        phrase.remark("" if rest == "each" else rest)
    if not phrase.damage and (amount := _AMOUNT.search(name)):
        name, rest = name[: amount.start()], _take_damage(phrase, name[amount.start() :])
        if name:
            phrase.remark(rest)
        name = name or rest
    if not name and phrase.count and phrase.damage and re.fullmatch("[a-z]+", phrase.note):
        name, phrase.note = phrase.note, ""  # As in "2 @ 1d4 (claws)".
    manner = _MANNER.search(name)
    if to_hit := _TO_HIT.search(name):
        phrase.bonus, name = int(to_hit[1]), name.replace(to_hit[0], "", 1)
    elif bonus := _BONUS.search(name):
        if manner or name == bonus[0]:
            phrase.bonus = int(bonus[1])
        elif bonus.start() == 0:
            phrase.enchantment = int(bonus[1])
        else:
            phrase.plus = int(bonus[1])
        name = name.replace(bonus[0], "", 1)
    phrase.ranged = manner is not None and manner[0].lower() != "melee"
    phrase.name = " ".join(_MANNER.sub("", name).split()).strip(" :+-×").removeprefix("by ")
    return phrase


def _take_damage(phrase: Phrase, text: str) -> str:
    """Returns what is left of the text."""
    amount = _FLAT.match(text) or _AMOUNT.search(text)
    if amount is None or re.match(r" ?(?:rounds?|turns?|days?|')", text[amount.end() :]):
        return text
    dice = rollable(amount[0].split(" ")[0] if amount.re is _FLAT else amount[0])
    if dice is None:
        phrase.doubtful = True
        return text
    phrase.damage = dice
    before, after, kinds = text[: amount.start()].strip(" ,;:"), text[amount.end() :], []
    while (added := _ADDED.match(after)) and (dice := rollable(added["dice"])):
        phrase.added.append(Phrase(name=added["words"].strip(), damage=dice))
        kinds.append(added["kind"].strip())
        after = after[added.end() :]
    return " ".join(filter(None, (before, *kinds, after.strip(" ,;"))))


def holds_dice(text: str) -> bool:
    return _AMOUNT.search(text.replace("+", " ")) is not None


def damage_phrases(text: str, blows: int = 0) -> list[Phrase]:
    """The words beside the dice may name an attack, so they are both `name` and `note`.

    While any of the monster's `blows` lacks damage, "by weapon" is that blow's.
    """
    phrases: list[Phrase] = []
    if " " in text:
        text = _UNMARKED_DAMAGE.sub(r"\1, ", text)
    for joint, piece in split_outside_brackets(text, _DAMAGE_JOINTS):
        phrase = Phrase(joint)
        rest = _take_damage(phrase, piece)
        if times := re.match(r"\(?[×x] ?([0-9]{1,2})\)?", rest):
            phrase.count, rest = int(times[1]), rest[times.end() :]
        phrase.name = phrase.note = rest.strip()
        is_rider = re.match(r"(?i)by |per |all |plus |\+|see |weapon\b", piece)
        is_blow = joint != "or" and len(phrases) < blows and piece.lower().startswith("by weapon")
        if phrases and is_rider and not phrase.damage and not is_blow:
            phrases[-1].remark(f"{'or ' if joint == 'or' else ''}{piece}")
        else:
            phrases.append(phrase)
    return phrases
