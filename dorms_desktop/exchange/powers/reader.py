"""Reads one monster's sentences together, and settles which attack each power is on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from dorms_desktop.exchange.powers.afflictions import (
    GAZE,
    NAMED,
    Affliction,
    Reading,
    is_on_any_hit,
    limbs,
    names_a_limb,
    read_affliction,
    telling_limbs,
)
from dorms_desktop.exchange.powers.breath import BREATH, read_breath
from dorms_desktop.exchange.powers.defenses import (
    is_list_of_kinds,
    joined,
    marked_means,
    read_defenses,
    with_limits,
)
from dorms_desktop.exchange.powers.passages import Name, Passage, passages
from dorms_desktop.exchange.powers.words import (
    CONDITION,
    DOUBT,
    NO_SAVE,
    SAVE,
    SAVE_MODIFIER,
    kinds_in,
    lowered,
)
from dorms_desktop.rules.model.harm import NO_DEFENSES, Defenses
from dorms_desktop.rules.model.monster import MonsterAttack, Power

# Most text has none of these, and is passed over at once.
OF_AFFLICTIONS = ("poison", "venom", "paraly", "petrif", "to stone", "drain", "maximum hp")
OF_DEFENSES = (
    *("immun", "unaffected", "undamaged", "impervious", "ignore", "undead", "mindless", "regen"),
    *("regain", "heal ", "heals", "recover", "resistanc", "vulnerab", "harm", "hurt", "only b"),
    *("only with", "only hit", "only dam", "only inj", "only wound", "only struck", "hit it"),
    *("hit them", "damage it", "damage from", "half from", "2 from", "x from", "double "),
    *("weapon to", "weapons to", "ed to hit", "be hit", "affected by", "damaged by"),
    *("(m)", "(s)"),
)
_LINES_APART = 100_000
AS_GAZE = -1
_ANY_SEMICOLON = re.compile(";")
# A condition belongs with what stands before it.
_BEGINS_A_PART = rf"(?![^(]*\))(?! ?{CONDITION.pattern})"
_SEMICOLON = re.compile(f";{_BEGINS_A_PART}")
_COMMA = re.compile(f",{_BEGINS_A_PART}")
_LAST_CLAUSE = re.compile(r".*(?:, (?:and|but|for|so)|such that|so that) ")


class _Said(Struct):
    """A reading, with the part of a passage that it came from, and the attacks that it names."""

    reading: Reading
    passage: Passage
    written: str
    text: str
    targets: list[int]


def _parts(
    passage: Passage, separator: re.Pattern[str], written: str = ""
) -> list[tuple[str, str]]:
    """Each as written, with its closing mark, and as it is read."""
    whole = written or passage.written
    cuts = [0, *(found.end() for found in separator.finditer(whole)), len(whole)]
    pieces = [whole[start:end].strip() for start, end in pairwise(cuts)]
    read = [lowered(piece).strip(" .,;!") for piece in pieces]
    if passage.lead and whole.startswith(passage.lead):
        read[0] = lowered(pieces[0][len(passage.lead) :]).strip(" .,;!")
    return [pair for pair in zip(pieces, read, strict=True) if pair[1]]


class Reader:
    def __init__(
        self, name: Name, attacks: tuple[MonsterAttack, ...], specials: str, notes: str
    ) -> None:
        self._name, self._attacks = name, attacks
        self._limbs = [limbs(attack.name.lower()) for attack in attacks]
        self._all_limbs = frozenset[str]().union(*self._limbs)
        self._carriers = [at for at, attack in enumerate(attacks) if _can_carry(attack)]
        found = [*passages(specials, name, 0, True), *passages(notes, name, _LINES_APART, False)]
        for at, attack in enumerate(attacks):
            found += passages(attack.note, name, (at + 2) * _LINES_APART, True, at)
        self._passages = [each for each in found if not each.aside]
        self._asides = [each.text for each in found if each.aside]
        self.played: list[str] = []

    def _play(self, passage: Passage, written: str) -> None:
        if passage.terse:
            self.played.append(written)

    def _with(self, clues: tuple[str, ...]) -> Iterator[Passage]:
        for each in self._passages:
            if any(map(f"{each.label} {each.text}".__contains__, clues)):
                yield each

    def defenses(self) -> Defenses:
        defenses = NO_DEFENSES
        for passage in self._with(OF_DEFENSES):
            before = ""
            for written, clause in _parts(passage, _SEMICOLON):
                within = replace(passage, follows=before or passage.follows)
                if found := read_defenses(within, clause, self._name):
                    defenses = joined(defenses, found.defenses)
                    for part in [written] if found.whole else self._whole_items(within, written):
                        self._play(passage, part)
                before = clause
        if defenses.regeneration:
            regeneration = with_limits(defenses.regeneration, self._passages)
            defenses = replace(defenses, regeneration=regeneration)
        return replace(
            defenses,
            mindless=defenses.mindless and not defenses.undead,
            only_by=defenses.only_by or marked_means(self._passages),
        )

    def _whole_items(self, passage: Passage, written: str) -> Iterator[str]:
        """Not the start of "Immune to sleep, webs", without which the rest would be a riddle."""
        items = _parts(passage, _COMMA, written) if passage.terse else []
        for number, (item, text) in enumerate(items, 1):
            found = read_defenses(passage, text, self._name)
            if found and found.whole and (number == len(items) or not is_list_of_kinds(text)):
                yield item

    def breaths(self) -> list[Power]:
        """Two that differ may be a choice, or by age, so then there is none."""
        found: dict[Power, list[tuple[Passage, str]]] = {}
        for _, group in groupby(self._passages, lambda each: each.line):
            line = list(group)
            for parts, text in self._about_breath(line):
                if read := read_breath(text, self._name):
                    found.setdefault(read[0], []).extend((line[0], p) for p in parts if read[1])
                    break
        if len(found) != 1:
            return []
        for passage, written in next(iter(found.values())):
            self._play(passage, written)
        return list(found)

    def _about_breath(self, line: list[Passage]) -> Iterator[tuple[list[str], str]]:
        """The stretch of a line that describes a breath, with its parts as written."""
        first = line[0]
        if first.attack is not None:
            attack = self._attacks[first.attack]
            is_told = SAVE.search(first.text) or kinds_in(first.text)
            if BREATH.search(attack.name.lower()) and is_told:
                text = " ".join((attack.name.lower(), attack.damage, *(p.text for p in line)))
                yield [], text
            return
        if BREATH.search(first.label):
            yield [p.written for p in line], " ".join((first.label, *(p.text for p in line)))
            return
        if not any(BREATH.search(each.text) for each in line):
            return
        parts = [part for each in line for part in _parts(each, _SEMICOLON)]
        about = [at for at, (_, text) in enumerate(parts) if BREATH.search(SAVE.sub("", text))]
        if not about:
            return
        end = about[-1] + 1
        goes_on = (
            r"(?:victims may |an? |successful )*(?:sav|dc )"
            r"|(?:usable )?\w+(?: times)?(?: a |/| per )day"
        )
        while end < len(parts) and re.match(goes_on, parts[end][1]):
            end += 1
        stretch = parts[about[0] : end]
        text = " ".join(text for _, text in stretch)
        if first.terse and len(stretch) == 1:
            # In a list of abilities, the others stand between the same commas.
            items = _parts(first, _COMMA, stretch[0][0])
            own = [each for each in items if BREATH.search(each[1]) or not _is_other(each[1])]
            stretch, text = own, " ".join(text for _, text in own)
        yield [written for written, _ in stretch], text

    def afflictions(self) -> dict[int, list[Reading]]:
        """By the index of the attack, or `AS_GAZE`."""
        said: list[_Said] = []
        unread = [text for text in self._asides if SAVE.search(text)]
        for passage in self._with(OF_AFFLICTIONS):
            said += self._said_in(passage, unread)
        by_target: dict[tuple[int, Affliction], list[_Said]] = defaultdict(list)
        for each in said:
            for target in each.targets or self._unnamed_targets(each, said):
                by_target[target, each.reading.what].append(each)
        found = defaultdict(list)
        for (target, what), all_said in by_target.items():
            detailed = [each for each in all_said if each.reading.detailed]
            own = [each for each in detailed if each.passage.attack is not None]
            readings = {each.reading for each in own or detailed or all_said}
            is_explained = any(NAMED[what].search(text) for text in unread)
            # A bare word gets the usual figures only where nothing else says what it means.
            if len(readings) != 1 or (
                not detailed and is_explained and what is not Affliction.DRAIN
            ):
                continue
            reading = readings.pop()
            others = (e.reading for (at, _), v in by_target.items() if at == target for e in v)
            if not detailed and what is Affliction.POISON:
                is_its_damage = self._attacks[target].damage.count("d") > 1
                if is_its_damage or any(e.poisonous and e.what is not what for e in others):
                    continue
            denials = (each for each in self._passages if NO_SAVE.match(each.text))
            is_certain = any(NAMED[what].search(each.follows) for each in denials)
            found[target].append(replace(reading, save=None) if is_certain else reading)
            for each in all_said if reading.whole else ():
                if each.reading == reading or not each.reading.detailed:
                    self._play(each.passage, each.written)
        return found

    def _said_in(self, passage: Passage, unread: list[str]) -> Iterator[_Said]:
        """Tries the sentence whole, then its clauses, then the items of a list."""
        waiting = [(passage.written, passage.text, 0)]
        while waiting:
            written, text, depth = waiting.pop(0)
            reading = self._reading(passage, text, depth)
            if reading and (targets := self._named_targets(passage, text)) is not None:
                yield _Said(reading, passage, written, text, targets)
                continue
            is_list = passage.terse and not DOUBT.search(text) and (depth == 0 or _is_list(text))
            if depth == 0 and (is_list or not passage.terse):
                separator = _SEMICOLON if passage.attack is None else _ANY_SEMICOLON
                waiting += [(*part, 1) for part in _parts(passage, separator)]
            elif depth == 1 and is_list:
                waiting += [(*part, 2) for part in _parts(passage, _COMMA, written)]
            elif _explains(passage, text):
                unread.append(f"{passage.label} {text}")

    def _reading(self, passage: Passage, text: str, depth: int) -> Reading | None:
        bonus = 0
        if not passage.terse:
            last = _LAST_CLAUSE.sub("", text)
            lead = passage.text.partition(text)[0] + text.removesuffix(last)
            if DOUBT.search(lead) or not depth:
                return None
            text = last
        is_list = depth == 0 and passage.attack is None and not passage.label and ";" in text
        if is_list and not re.search(r"; (?:sav|dc )", text):
            return None
        if depth < 2:
            # A weak poison's bonus often has a clause or a sentence of its own.
            after = [each.text for each in self._passages if each.follows == passage.text]
            for other in (*passage.text.partition(text)[2].split(";"), *after[:1]):
                if "sav" in other and " or " not in other and (said := SAVE_MODIFIER.search(other)):
                    bonus = int(said[0])
        reading = read_affliction(passage, text, self._name, self._all_limbs, bonus)
        return reading if reading and (passage.terse or reading.detailed) else None

    def _named_targets(self, passage: Passage, text: str) -> list[int] | None:
        """None where it is on something that the monster has no attack for."""
        everyone = self._carriers
        if passage.attack is not None:
            if GAZE.search(self._attacks[passage.attack].name.lower()):
                return [AS_GAZE]
            if passage.attack not in everyone:
                return None
            return everyone if text.startswith("all ") else [passage.attack]
        text = f"{passage.label} {text}"
        if GAZE.search(text):
            return [AS_GAZE]
        said = telling_limbs(text) - self._name.stems
        named = [at for at in everyone if self._limbs[at] & said]
        return named or (None if names_a_limb(text) and len(everyone) != 1 else [])

    def _unnamed_targets(self, said: _Said, all_said: list[_Said]) -> list[int]:
        what = said.reading.what
        marked = [
            target
            for each in all_said
            if each.reading.what is what
            or (each.reading.what is Affliction.POISON and said.reading.poisonous)
            for target in each.targets
            if each.passage.attack is not None
        ]
        if marked or not (said.passage.terse or said.passage.label):
            return list(dict.fromkeys(marked))
        text = f"{said.passage.label} {said.text}"
        able = self._carriers
        is_placed = any(each.targets for each in all_said if each.reading.what is what)
        if is_placed and "touch" not in text:
            return []
        if is_on_any_hit(text):
            return [at for at in able if self._attacks[at].range is None]
        if what is Affliction.PETRIFICATION:  # It may as well be by a gaze or a breath.
            is_by_sight = any(re.search(r"gaze|eye|look|sight", x.text) for x in self._passages)
            if is_by_sight or len(self._attacks) > 1 or not said.reading.detailed:
                return []
        is_all_body = all(each.natural and each.range is None for each in self._attacks)
        if len(self._attacks) == 1 or (what is not Affliction.POISON and is_all_body):
            return able if len(able) == len(self._attacks) else []
        stings, bites = (
            [at for at in able if limb in self._limbs[at]] for limb in ("sting", "bit")
        )
        return stings or bites if what is Affliction.POISON else []


def _can_carry(attack: MonsterAttack) -> bool:
    name = attack.name.lower()
    return not (GAZE.search(name) or BREATH.search(name) or re.search("cloud|spore|spell", name))


def _is_other(item: str) -> bool:
    return any(map(item.__contains__, (*OF_AFFLICTIONS[2:], *OF_DEFENSES))) or item[:2] == "fl"


def _is_list(text: str) -> bool:
    """Not "Immune to sleep, poison" or "Detects gold, poison", whose items are objects."""
    items = _COMMA.split(text)
    for at, item in enumerate(items[:-1]):
        takes_objects = re.search(
            r"\b(?:to|by|from|vs|against|immun\w+|ignores)\b|^ ?\w+s [a-z]", item
        )
        if takes_objects and not any(map(str.isdigit, item)):
            later = ",".join(items[at + 1 :])
            return bool(SAVE.search(later) or names_a_limb(later) or "drain" in later)
    return True


def _explains(passage: Passage, text: str) -> bool:
    """Whether unread words may say what an affliction does, or when."""
    text = f"{passage.label} {text}"
    return not re.search(r"immun|ignores|unaffected", text) and (
        passage.terse or bool(SAVE.search(text) or DOUBT.search(text) or re.search("[0-9]", text))
    )
