"""Gives a monster the powers that its text plainly describes. The text itself is never changed."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from dorms_desktop.errors import DormsError
from dorms_desktop.exchange.powers.breath import is_breath
from dorms_desktop.exchange.powers.passages import Name, name_within
from dorms_desktop.exchange.powers.reader import AS_GAZE, OF_AFFLICTIONS, OF_DEFENSES, Reader
from dorms_desktop.exchange.powers.words import CONDITION, KIND
from dorms_desktop.rules.model.harm import NO_DEFENSES, Defenses
from dorms_desktop.rules.model.monster import Monster, MonsterAttack, Power
from dorms_desktop.rules.model.positions import Position

_CLUES = (*OF_AFFLICTIONS, *OF_DEFENSES, "breath", "exhale")
_ANY_CLUE = re.compile("|".join(map(re.escape, _CLUES)))
_MOST_TEXT = 20_000
_PART_END = re.compile(r"(?<=[;.!])(?<![Vv]s\.)(?= )")
# Without a clue of their own, these can still add to one or take it back.
_GOES_WITH_A_CLUE = re.compile(
    rf"sav|\bdc\b|\bstop|prevent|\bstays|\bris(?:es|ing)|again|disabled|function|\b(?:{KIND})\b"
    rf"|gaze|\beye|\)|^ ?{CONDITION.pattern}"
)


def with_powers_read(monster: Monster) -> Monster:
    """The monster itself, if it has powers already or its text gives none."""
    noted = "\n".join([attack.note for attack in monster.attacks])
    if len(monster.specials) + len(monster.notes) + len(noted) > _MOST_TEXT:
        return monster
    if not any(map(_has_clue, (monster.specials, noted, monster.notes, *_names(monster)))):
        return monster
    if monster.powers or monster.played or monster.defenses != NO_DEFENSES:
        return monster
    if any(attack.powers for attack in monster.attacks):
        return monster
    specials, prose = _telling(monster.specials), _telling(monster.notes)
    name = name_within(monster.name, f"{specials}\n{prose}\n{noted}".lower())
    gains = _gains(name, tuple(map(_outline, monster.attacks)), specials, prose)
    if gains is None:
        return monster
    attacks = [
        replace(attack, powers=riders) if riders else attack
        for attack, riders in zip(monster.attacks, gains.riders, strict=True)
    ]
    return replace(
        monster,
        attacks=_without_breath(attacks, gains.powers, name),
        powers=gains.powers,
        defenses=gains.defenses,
        played=_apart(gains.played, f"{monster.specials}\n{noted}"),
    )


def _without_breath(
    attacks: list[MonsterAttack], powers: tuple[Power, ...], name: Name
) -> tuple[MonsterAttack, ...]:
    """Left among the attacks, it could be used without limit or save.

    One that is made along with others stays, and so does a monster's only attack.
    """
    routines = [attack.routine for attack in attacks]
    others = tuple(
        attack
        for attack in attacks
        if routines.count(attack.routine) > 1 or not any(is_breath(attack, p, name) for p in powers)
    )
    return others or tuple(attacks)


def _names(monster: Monster) -> list[str]:
    return [attack.name for attack in monster.attacks if attack.note]


@lru_cache(maxsize=1024)
def _has_clue(text: str) -> bool:
    return _ANY_CLUE.search(text.lower()) is not None


@lru_cache(maxsize=1024)
def _telling(text: str) -> str:
    """Each line as far as its last word on a power, since the rest only costs time."""
    lines = []
    for line in text.split("\n"):
        is_one = "breath" in line.lower() or (
            ": " in line and _tells(line.partition(": ")[0].lower())
        )
        parts = [line] if is_one else _PART_END.split(line)
        while parts and not _tells(parts[-1].lower()):
            parts.pop()
        if parts:
            lines.append("".join(parts))
    return "\n".join(lines)


def _tells(part: str) -> bool:
    return bool(_ANY_CLUE.search(part) or _GOES_WITH_A_CLUE.search(part))


_Outline = tuple[str, str, bool, Position | None, str]


def _outline(attack: MonsterAttack) -> _Outline:
    """Only what bears on its powers, so that monsters that differ in figures share one reading."""
    damage = attack.damage
    if damage and "breath" not in attack.name.lower():
        damage = "1d6+1d6" if damage.count("d") > 1 else "1d6"
    return attack.name, damage, attack.natural, attack.range, attack.note


class _Gains(Struct, frozen=True):
    riders: tuple[tuple[Power, ...], ...]
    powers: tuple[Power, ...]
    defenses: Defenses
    played: tuple[str, ...]


@lru_cache(maxsize=4096)
def _gains(name: Name, outlines: tuple[_Outline, ...], specials: str, notes: str) -> _Gains | None:
    attacks = tuple(
        MonsterAttack(name=word, damage=damage, natural=natural, range=reach, note=note)
        for word, damage, natural, reach, note in outlines
    )
    reader = Reader(name, attacks, specials, notes)
    defenses, breaths, afflictions = reader.defenses(), reader.breaths(), reader.afflictions()
    if defenses == NO_DEFENSES and not breaths and not afflictions:
        return None
    armed = tuple(
        replace(attack, powers=tuple(each.power(attack) for each in afflictions.get(at, ())))
        for at, attack in enumerate(attacks)
    )
    powers = (*breaths, *(each.power(None) for each in afflictions.get(AS_GAZE, ())))
    try:
        Monster(id="", name="?", attacks=armed, powers=powers, defenses=defenses).check()
    except DormsError:
        return None
    riders = tuple(attack.powers for attack in armed)
    return _Gains(riders, powers, defenses, tuple(reader.played))


@lru_cache(maxsize=1024)
def _apart(played: tuple[str, ...], left: str) -> tuple[str, ...]:
    """A passage is struck wherever it stands, so one that unread text also holds stays."""
    kept = []
    for passage in sorted(dict.fromkeys(played), key=len, reverse=True):
        if 0 < left.count(passage) <= played.count(passage):
            kept.append(passage)
            left = left.replace(passage, "\n")
    return tuple(kept)
