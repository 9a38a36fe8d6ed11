"""Buying from the tables, and the kit that a new character can afford."""

from collections.abc import Iterator

from msgspec.structs import replace

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.engine.game import Game, scratch_game
from dorms_desktop.rules.figures.abilities import may_carry_shield, may_wear_armor, may_wield
from dorms_desktop.rules.figures.armor_class import armor_class
from dorms_desktop.rules.figures.encumbrance import load
from dorms_desktop.rules.figures.things import belongings, in_words, name_of, price_of
from dorms_desktop.rules.mechanics.holdings import put
from dorms_desktop.rules.mechanics.purse import coins_text, from_copper, in_copper, pay
from dorms_desktop.rules.model.character import Armor, Character, Item, Shield, Weapon
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.model.tables import Tables, WeaponKind, WeaponTrait
from dorms_desktop.rules.model.treasure import Suit, Thing
from dorms_desktop.rules.random_tables.treasure import known_things, several

_NO_HAND_FOR_A_SHIELD = {WeaponTrait.TWO_HANDED, WeaponTrait.MISSILE}


def may_use(character: Character, thing: Thing, tables: Tables) -> bool:
    if isinstance(thing, Weapon):
        kind = tables.weapon(thing.kind)
        return kind is None or may_wield(character, kind, tables)
    if isinstance(thing, Suit):
        return may_wear_armor(replace(character, armor=Armor(kind=thing.kind)), tables)
    return not isinstance(thing, Shield) or may_carry_shield(character, tables)


class Buy(Command, frozen=True):
    """`name` is among the `known_things`, and `magic` as it is for them."""

    who: str
    name: str
    count: int = 1
    magic: tuple[Item, ...] = ()

    def apply(self, game: Game) -> str:
        buyer, tables = game.state.character(self.who).name, game.state.tables
        ware = known_things(tables, self.magic).get(self.name)
        if ware is None or price_of(ware, tables) is None:
            raise DormsError(f"{self.name[:60]} is not for sale.")
        bought = several(ware, self.count)
        price = from_copper(sum(price_of(one, tables) or 0 for one in bought), tables.defaults)
        purse = game.state.character(self.who).coins
        pay(game, self.who, price)
        what = name_of(ware) + f" × {self.count:,}" * (self.count > 1)
        is_paid = purse != game.state.character(self.who).coins
        entry = game.say(f"{buyer} buys {what} for {coins_text(price) if is_paid else 'nothing'}")
        for one in bought:
            if old := put(game, self.who, one):
                entry.add(f"{name_of(old)} goes to the stash.")
        return f"buy {what[:60]}"


def _kit_weapons(character: Character, names: tuple[str, ...], tables: Tables) -> list[WeaponKind]:
    """The one for melee comes first. A class that lists none gets the dearest that is modest."""
    weapons = [kind for kind in tables.weapons if kind.name in names]
    if not weapons:
        allowed = [kind for kind in tables.weapons if may_wield(character, kind, tables)]
        handy = [kind for kind in allowed if not kind.traits & _NO_HAND_FOR_A_SHIELD]
        weapons = sorted(handy or allowed, key=lambda kind: -kind.cost)[:1]
    return sorted(weapons, key=lambda kind: (WeaponTrait.MISSILE in kind.traits, -kind.cost))


class _Outfitting:
    """Buys a thing only if the purse and the back can bear it."""

    def __init__(self, state: State, character: Character, magic: tuple[Item, ...]) -> None:
        self.state, self.character, self.tables = state, character, state.tables
        self.known = known_things(state.tables, magic)

    def with_bought(self, one: Character, *wares: Thing) -> Character | None:
        game, rates = scratch_game(self.state), self.tables.defaults
        price = sum(price_of(ware, self.tables) or 0 for ware in wares)
        if price > in_copper(one.coins, rates):
            return None
        game.state.put(one)
        pay(game, one.id, from_copper(price, rates))
        for ware in wares:
            put(game, one.id, ware)
        after = game.state.character(one.id)
        carried = load(after, self.tables, self.state.settings.coin_weight)
        return None if carried.overloaded else after

    def buy(self, *wares: Thing) -> None:
        self.character = self.with_bought(self.character, *wares) or self.character

    def _defenses(self, shield: bool) -> Iterator[Character]:
        one = self.character
        suits = [Suit(kind=armor.name) for armor in self.tables.armor if one.armor is None]
        for suit in (None, *(suit for suit in suits if may_use(one, suit, self.tables))):
            for held in (None, Shield()) if shield and one.shield is None else (None,):
                if outfit := self.with_bought(one, *(each for each in (suit, held) if each)):
                    yield outfit

    def buy_the_best_defense(self, shield: bool) -> None:
        def merit(one: Character) -> tuple[int, bool, int]:
            left = in_copper(one.coins, self.tables.defaults)
            return armor_class(one, self.tables).value, one.shield is not None, left

        self.character = max(self._defenses(shield), key=merit, default=self.character)


def with_kit(state: State, character: Character, magic: tuple[Item, ...] = ()) -> Character:
    """A weapon, the class's gear, the common gear, the best AC, and then the other weapons."""
    tables, shop = state.tables, _Outfitting(state, character, magic)
    kind = tables.character_class(character.class_name)
    listed = kind.kit if kind else ()
    weapons = _kit_weapons(character, listed, tables)
    for weapon in weapons[:1]:
        shop.buy(shop.known[weapon.name])
    for gear in sorted(tables.gear, key=lambda gear: gear.name not in listed):
        if gear.name in listed or gear.common:
            shop.buy(*several(shop.known[gear.name], gear.lot))
    has_a_hand = not any(weapon.traits & _NO_HAND_FOR_A_SHIELD for weapon in weapons[:1])
    # Nobody casts behind a shield under that house rule, and a wizard has nothing else to do.
    only_casts = bool(kind and kind.casts and not kind.armor)
    shop.buy_the_best_defense(has_a_hand and not only_casts and may_carry_shield(character, tables))
    for weapon in weapons[1:]:
        shop.buy(shop.known[weapon.name])
    return shop.character


def kit_words(character: Character) -> list[str]:
    return list(map(in_words, belongings(character)))


class BuyKit(Command, frozen=True):
    who: str
    magic: tuple[Item, ...] = ()

    def apply(self, game: Game) -> str:
        before = game.state.character(self.who)
        after = with_kit(game.state, before, self.magic)
        if after == before:
            raise DormsError(f"{before.name} cannot pay for, or carry, any of the kit.")
        game.state.put(after)
        entry = game.say(f"{after.name} buys a kit, and has {coins_text(after.coins)} left")
        entry.add(f"{', '.join(kit_words(after))}.")
        return f"buy {after.name} a kit"
