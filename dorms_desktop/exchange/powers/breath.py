"""A breath: its dice, kind, reach, save and uses, from the sentences about it."""

import re

from dorms_desktop.exchange.powers.passages import Name, words_of
from dorms_desktop.exchange.powers.words import (
    DICE,
    DOUBT,
    HALF,
    SAVE,
    SAVE_MODIFIER,
    SPAN,
    dice,
    kinds_in,
    lowered,
    read_range,
    read_save,
    read_uses,
)
from dorms_desktop.rules.model.creature import Ability
from dorms_desktop.rules.model.harm import PowerTag
from dorms_desktop.rules.model.monster import MonsterAttack, Power
from dorms_desktop.rules.model.positions import Position
from dorms_desktop.rules.model.power_parts import DealDamage, Growth, Shape, Uses, Whom

BREATH = re.compile(r"\b(?:breath(?:e|es|ing)?|exhales?)\b")
_DAMAGE = re.compile(
    rf"({DICE})(?! ?(?:rounds?|turns?|times|hours?|days?|feet|ft|'|[0-9]))"
    r"((?: points)?(?: of)?(?: \w+)??(?: damage)? ?(?:per|/|for)(?: each)? ?(?:hit di[c]?e|hd))?"
)
_NOT_A_WEAPON = re.compile(
    r"immun|resist|unharmed|vulnerab|\bfrom\b.*breath|holds? \w+ breath|water|\bair\b|\bheals?\b"
    r"|equal to|current|(?:per|each|every|a|/) ?round|\b(?:die|dies|death|sleep|asleep|stone)\b"
    r"|paraly|petrif|\bper (?:head|age)"
)
_ONE_TARGET = re.compile(r"\b(?:one|single|1) (?:target|foe|opponent|creature|victim)")
_PLAIN = re.compile(
    r"(?:\W|[0-9]+|\b(?:breath\w*|weapon|exhales?|fire|fiery|flames?|cold|frost|ice|lightning|acid"
    r"|poison\w*|gas|cone|line|long|wide|ft|feet|foot"
    r"|damage|dmg|points|for|of|a|an|the|it|its|in|at"
    r"|to|up|per|day|daily|times?|once|twice|three|two|x|can|deals?|does|doing|dealing|range|close"
    r"|medium|far|instead|attacking|and|with|on|one|foe|target)\b)*+"
)
_USUAL_USES = Uses(count=3)
_MOST_HIT_DICE = 30
_BEFORE_BREATH = frozenset(
    words_of(
        "a an the it its they their this these he she his her can may will also has have is are "
        "of with use uses head heads mouth once twice two three times per each day x instead "
        "attacking attack and or cone line cloud gas deadly powerful"
    )
)


def _is_own(text: str, name: Name) -> bool:
    """Not "Rides a dragon that breathes fire"."""
    before = words_of(BREATH.split(text)[0])
    return all(w in _BEFORE_BREATH or w.isdigit() or name.owns(w) or kinds_in(w) for w in before)


def read_breath(text: str, name: Name) -> tuple[Power, bool] | None:
    """The power, and whether the text says nothing more."""
    text = re.sub(r"recharge [0-9]-[0-9]", "recharge", text)
    saves = SAVE.findall(text)
    bare = SAVE.sub(" ", text)
    damages, kinds = _DAMAGE.findall(bare), kinds_in(bare)
    if len(damages) != 1 or len(kinds) > 1 or len(saves) > 1 or not BREATH.search(bare):
        return None
    if DOUBT.search(bare) or _NOT_A_WEAPON.search(bare) or SAVE_MODIFIER.search(bare):
        return None
    if not _is_own(bare, name):
        return None
    amount, uses = dice(damages[0][0]), read_uses(bare)
    is_damage = kinds or re.search(r"damage|dmg|weapon", bare) or saves
    if not amount or not is_damage or (not uses and re.search(r"\b(?:day|times|once)\b", bare)):
        return None
    if SPAN.search(re.sub(r"\ba day", "", bare)):
        return None
    growth = Growth(most=_MOST_HIT_DICE) if damages[0][1] else None
    is_single = _ONE_TARGET.search(bare)
    half = bool(HALF.search(bare)) or not re.search(r"\bor\b|negat|avoid|none", bare)
    power = Power(
        name=f"{next(iter(kinds)).title()} breath" if kinds else "Breath",
        whom=Whom(
            shape=Shape.CHOSEN if is_single else Shape.BURST if "cloud" in bare else Shape.LINE,
            range=max(read_range(bare) or Position.CLOSE, Position.CLOSE),
        ),
        save=read_save(saves[0] if saves else "", Ability.DEX, half=half),
        does=(DealDamage(dice=amount, kinds=kinds, growth=growth),),
        uses=uses or (None if "at will" in bare else _USUAL_USES),
    )
    return power, bool(_PLAIN.fullmatch(HALF.sub(" ", _DAMAGE.sub(" ", bare))))


def is_breath(attack: MonsterAttack, power: Power, name: Name) -> bool:
    """Whether the attack says nothing that the power does not."""
    harm, called = power.does[0], attack.name.lower()
    if PowerTag.GAZE in power.tags or not isinstance(harm, DealDamage):
        return False
    if attack.count > 1 or attack.bonus is not None:
        return False
    if attack.note:
        text = lowered(f"{called} {attack.damage} {attack.note}")
        return read_breath(text, name) == (power, True)
    is_its_name = called in ("breath", "breath weapon", power.name.lower())
    return is_its_name and attack.damage in ("", harm.dice)
