"""Rolls one planned blow: to hit, splinter, damage, second weapon, block, hit points."""

from fractions import Fraction

from msgspec.structs import replace

from dorms_desktop.dice.expression import roll
from dorms_desktop.dice.odds import odds
from dorms_desktop.dice.rollers import HighestRoller
from dorms_desktop.rules.arms import key_number, wielding
from dorms_desktop.rules.bonds import add_condition, remove_condition
from dorms_desktop.rules.character import Character
from dorms_desktop.rules.creature import Condition, Topic
from dorms_desktop.rules.d20 import roll_d20
from dorms_desktop.rules.defenses import blocks, splinters
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.log import EntryDraft
from dorms_desktop.rules.lost_weapons import drop_weapon
from dorms_desktop.rules.questions import Choice
from dorms_desktop.rules.record import Record
from dorms_desktop.rules.standing import (
    ANSWERS,
    DISARMED,
    FALLS,
    IF_BETTER,
    OTHER,
    REROLL,
    WOUNDS_SELF,
)
from dorms_desktop.rules.strike_plan import Damage, Strike
from dorms_desktop.rules.tables import WeaponTrait
from dorms_desktop.rules.wounds import harm


class Aim(Record):
    hit: bool
    critical: bool
    entry: EntryDraft


def roll_to_hit(game: Game, strike: Strike, what: str, missed: str) -> Aim:
    """Takes the weapon in hand, gives the attacker away, and deals with a fumble."""
    state = game.state
    state.put(wielding(state.creature(strike.attacker), strike.arm))
    for revealed in filter(None, (strike.attacker, state.combatant(strike.attacker).mount)):
        remove_condition(game, revealed, Condition.HIDDEN)
    if strike.ranged:
        _spend_missile(game, strike)
    entry = game.say(missed, strike.target)
    if strike.automatic:
        entry.add(f"{strike.arm.name}: no roll is needed.")
        return Aim(True, False, entry)
    purpose = f"{what} on {state.name(strike.target)}"
    result = roll_d20(game, strike.attacker, purpose, strike.to_hit.value, strike.edge)
    natural = {20: "Critical! ", 1: "Fumble! "}.get(result.face, "")
    line = f"{natural}{strike.arm.name}: {result.text}"
    entry.add(line, private=f" against AC {strike.armor_class.value}")
    if result.face == 1:
        _fumble(game, strike, entry)
    return Aim(strike.hits(result.face, result.total), result.face == 20, entry)


def _spend_missile(game: Game, strike: Strike) -> None:
    shooter, arm = game.state.creature(strike.attacker), strike.arm
    loaded = WeaponTrait.LOADING not in arm.traits
    if isinstance(shooter, Character):
        spent = {"ammo": arm.ammo and arm.ammo - 1, "loaded": loaded}
        weapons = (
            replace(w, **spent) if w.id == key_number(arm.key) else w for w in shooter.weapons
        )
        game.edit(shooter.id, weapons=tuple(weapons))
    elif not loaded:
        game.edit(shooter.id, unloaded=shooter.unloaded | {key_number(arm.key)})


def _fumble(game: Game, strike: Strike, entry: EntryDraft) -> None:
    who, arm = strike.attacker, strike.arm
    name = game.state.name(who)
    impossible = {DISARMED: arm.natural, WOUNDS_SELF: not arm.damage}
    options = tuple(option for option in ANSWERS[Topic.FUMBLE] if not impossible.get(option.value))
    prompt = f"{name} fumbles. What happens?"
    mishap = game.choose(Choice(prompt=prompt, options=options, who=who, topic=Topic.FUMBLE))
    if mishap == DISARMED:
        drop_weapon(game, who, arm, game.state.combatant(who).place)
        entry.add(f"{name} drops the {arm.name.lower()}.")
    elif mishap == WOUNDS_SELF:
        hurt = game.roll(arm.damage, "damage to self", who)
        entry.add(f"{name} is wounded by it: {hurt}")
        harm(game, who, max(1, hurt.total), entry, strike.subdual)
    elif mishap == FALLS:
        entry.add(f"{name} falls prone.")
        add_condition(game, who, Condition.PRONE)
    elif mishap == OTHER:
        entry.add(game.ask_text(f"What befalls {name}?").strip() or "Something goes wrong.")


def land_strike(game: Game, strike: Strike, occasion: str = "") -> bool:
    """Whether it hit, even if the damage was then turned aside."""
    attacker, target = game.state.name(strike.attacker), game.state.name(strike.target)
    aim = roll_to_hit(game, strike, "attack", f"{occasion}{attacker} misses {target}")
    if not aim.hit:
        return False
    entry = aim.entry
    entry.headline = f"{occasion}{attacker} hits {target}"
    if strike.damage and not splinters(game, strike.target, entry):
        amount = _roll_damage(game, strike, strike.damage, aim)
        if not blocks(game, strike, amount, entry):
            entry.headline += f" for {amount}"
            harm(game, strike.target, amount, entry, strike.subdual)
            _remind(strike, entry)
    elif not strike.damage:
        _remind(strike, entry)
    return True


def _remind(strike: Strike, entry: EntryDraft) -> None:
    if strike.arm.note:
        entry.add(private=f"{strike.arm.name}: {strike.arm.note}")


def highest_damage(damage: Damage) -> int:
    return roll(damage.expression(), HighestRoller()).total


def dealt_chances(strike: Strike, damage: Damage, critical: bool) -> dict[int, Fraction]:
    """The chance of each amount that one damage roll could deal."""
    rolls = odds(damage.expression(critical))
    ways: dict[int, int] = {}
    for rolled, count in rolls.ways.items():
        ways[strike.dealt(rolled)] = ways.get(strike.dealt(rolled), 0) + count
    return {amount: Fraction(count, rolls.outcomes) for amount, count in ways.items()}


def mean(chances: dict[int, Fraction]) -> Fraction:
    return sum((amount * chance for amount, chance in chances.items()), Fraction())


def _roll_damage(game: Game, strike: Strike, damage: Damage, aim: Aim) -> int:
    if strike.automatic:
        highest = highest_damage(damage)
        aim.entry.add(f"Maximum damage: {damage.expression()} = {highest}")
        return strike.dealt(highest)
    amount = _roll_one_weapon(game, strike, damage, aim)
    second = strike.second_damage
    if second and _rerolls(game, strike, second, amount, aim.critical):
        return _roll_one_weapon(game, strike, second, aim, f"Re-rolled with the {second.weapon}: ")
    return amount


def _roll_one_weapon(game: Game, strike: Strike, damage: Damage, aim: Aim, lead: str = "") -> int:
    purpose = f"damage, {damage.weapon}"
    rolled = game.roll(damage.expression(aim.critical), purpose, strike.attacker)
    amount = strike.dealt(rolled.total)
    changed = f", {amount} to subdue" if strike.subdual else ", at least 1"
    aim.entry.add(f"{lead or 'Damage: '}{rolled}{changed if amount != rolled.total else ''}")
    return amount


def _rerolls(game: Game, strike: Strike, second: Damage, amount: int, critical: bool) -> bool:
    chances = dealt_chances(strike, second, critical)
    if amount >= max(chances):
        return False
    average = mean(chances)
    prompt = f"{amount} damage. Re-roll with the {second.weapon}, averaging {float(average):.3g}?"
    answer = game.choose(
        Choice(
            prompt=prompt, options=ANSWERS[Topic.REROLL], who=strike.attacker, topic=Topic.REROLL
        )
    )
    return answer == REROLL or (answer == IF_BETTER and average > amount)
