"""What each editable table and figure is called, and which values it takes."""

from enum import StrEnum
from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import inspect

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.model.record import COUNT_BOUNDS, Record
from dorms_desktop.rules.model.tables import Ratio, SlotRow, Tables


class Table(StrEnum):
    """The value is the attribute of `Tables` that holds it."""

    WEAPONS = "weapons"
    ARMOR = "armor"
    GEAR = "gear"
    CLASSES = "classes"
    MODIFIERS = "modifiers"
    SLOTS = "slots"
    MONSTER_XP = "monster_xp"
    FATES = "fates"
    DEFAULTS = "defaults"

    @property
    def label(self) -> str:
        others = {
            "modifiers": "Ability modifiers",
            "slots": "Spell slots",
            "monster_xp": "Monsters' XP",
            "defaults": "Other figures",
        }
        return others.get(self.value, self.value.title())

    def rows(self, tables: Tables) -> tuple[Any, ...]:
        """The single figures count as one row."""
        return (tables.defaults,) if self is Table.DEFAULTS else getattr(tables, self.value)


NAMED_TABLES = (Table.WEAPONS, Table.ARMOR, Table.GEAR, Table.CLASSES)


class Field(Record):
    name: str
    title: str
    meaning: str = ""


_COST = Field("cost", "Cost, gp")
_WEIGHT = Field("weight", "Weight, lb")
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")
FIELDS: dict[Table, tuple[Field, ...]] = {
    Table.WEAPONS: (
        Field("name", "Weapon"),
        Field("damage", "Damage", "Dice, such as 1d8 or 2d4+1."),
        Field("initiative", "Initiative", "Added to the wielder's d10."),
        Field("traits", "Traits", "A bow takes both hands, but is no two-handed weapon."),
        Field("range", "Range", "How far it is thrown or shot with no penalty."),
        _COST,
        _WEIGHT,
    ),
    Table.ARMOR: (
        Field("name", "Armor"),
        Field("category", "Kind", "Decides which classes may wear it."),
        Field("bonus", "AC", "Added to armor class."),
        Field("max_dex", "Max DEX", "The most that DEX may add to AC in it."),
        _COST,
        _WEIGHT,
    ),
    Table.GEAR: (
        Field("name", "Gear"),
        Field("cost", "Cost, gp", "For one."),
        Field("weight", "Weight, lb", "For one."),
        Field("lot", "Lot", "How many the shop offers at a time, and a kit holds."),
        Field("common", "In every kit", "A new character of any class buys it."),
    ),
    Table.MONSTER_XP: (
        Field("xp", "XP", "For a monster whose XP is left empty."),
        Field("with_bonus", "With a bonus", "For hit dice such as 2+1."),
    ),
    Table.CLASSES: (
        Field("name", "Class"),
        Field("hit_die", "Hit die", "Rolled once for each level."),
        Field("attack_bonus", "Attack per level", "The attack bonus, as a share of the level."),
        Field("armor", "Armor", "The kinds that it may wear."),
        Field("only_weapons", "Weapons", "With none ticked, any whose traits allow it."),
        Field("needed_traits", "Only if", "Traits that a weapon must have."),
        Field("barred_traits", "Never if", "Traits that a weapon must not have."),
        Field("shields", "Shield", "May carry a shield."),
        Field("casts", "Casts", "May cast spells."),
        Field("first_aid", "First aid", "Stops bleeding with no bandage, as a cleric does."),
        Field("spell_list", "Spell list", "Whose spells it learns. With none, anyone's."),
        Field("turns_undead", "Turns", "May turn undead, once a fight."),
        Field("level_2_xp", "Level 2 XP", "It doubles with each level after."),
        Field("kit", "Kit", "A new character's weapons and gear, besides the best armor."),
    ),
    Table.MODIFIERS: (
        Field("from_score", "From score", "The lowest score that has this modifier."),
        Field("modifier", "Modifier"),
    ),
    Table.SLOTS: tuple(
        Field(name, title, f"Slots for spells of the {name} level.")
        for name, title in zip(SlotRow.__struct_fields__, _ORDINALS, strict=True)
    ),
    Table.FATES: (Field("outcome", "Outcome"), Field("text", "What happens")),
    Table.DEFAULTS: (
        Field("turn_minutes", "Minutes in a turn", "The subdued are out for 1d4 turns."),
        Field("sp_per_gp", "Silver pieces to the gold", "For prices, change and shares."),
        Field("cp_per_sp", "Copper pieces to the silver", "For prices, change and shares."),
        Field("save_bonus", "Save bonus", "A share of a character's level."),
        Field("least_hit_points_per_level", "Least hit points per level", "After CON is added."),
        Field("pounds_per_strength", "Pounds per point of STR", "Any more is overloaded."),
        Field("shield_bonus", "Shield's AC", "Before any enchantment."),
        Field("shield_cost", "Shield's cost", "In gp."),
        Field("shield_weight", "Shield's weight", "In lb."),
        Field("block_die", "Shield's block die", "Blocks by rolling more than the damage."),
        Field("block_sizes_per_plus", "Block die sizes per plus", "For a magic shield, up to d12."),
        Field("splinter_difficulty", "Save to keep a shield", "d20 + save bonus must meet it."),
        Field("splinter_damage", "Damage from splinters", "On a natural 1 for that save."),
        Field("morale_dice", "Morale dice", "A creature holds at or under its morale."),
        Field("fearless_morale", "Morale that never fails", "This score, or any higher."),
        Field("predators_fearless", "Predators never fail morale", "Whatever their score."),
        Field("morale_at_first_loss", "Morale at the first loss", "Suggests a check for the side."),
        Field("morale_share_down", "Morale when this share is down", "0 never suggests it."),
        Field("monster_hit_die", "Monsters' hit die", "Where the entry lists none."),
        Field("monster_attack_bonus", "Monsters' attack bonus", "A share of their hit dice."),
        Field("monster_max_attack_bonus", "Monsters' highest attack bonus", "Unless listed."),
        Field("monster_morale", "Monsters' morale", "Where the entry lists none."),
        Field("half_move", "Half move", "Positions covered, under declared actions."),
        Field("full_move", "Full move", "Positions covered, under declared actions."),
        Field("jog", "Jog", "Positions covered, under declared actions."),
        Field("run", "Run", "Positions covered, under declared actions."),
        Field("escape_from", "A captive escapes on", "This or more on a d6, in dungeon fate."),
        Field("silver_cost", "Silver weapons cost", "So many times the usual price."),
        Field("turning_difficulty", "Turning: difficulty", "d20 + level + WIS must meet it."),
        Field("turning_per_hit_die", "Turning: more for each hit die", "Added to the difficulty."),
        Field("turning_dice", "Turning: hit dice turned", "The weakest first, and at least one."),
        Field("turning_rounds", "Turning: rounds of flight", "Then the undead come back."),
        Field("turning_margin", "Turning: levels to destroy", "Above the undead's hit dice."),
        Field("torch_turns", "A torch burns", "So many turns."),
        Field("lantern_turns", "A lantern burns", "So many turns, on one flask of oil."),
        Field("wandering_turns", "Wandering: turns between checks", "Underground."),
        Field(
            "wandering_turns_outdoors", "Wandering: turns between checks outdoors", "Or in town."
        ),
        Field("wandering_die", "Wandering: the die", "Rolled in the Box."),
        Field("wandering_up_to", "Wandering: something comes on", "This or less. 0 is never."),
        Field("distance_die", "Distance: the die", "Above the figure for Far, it is Long."),
        Field("close_up_to", "Distance: Close on", "This or less."),
        Field("medium_up_to", "Distance: Medium on", "This or less."),
        Field("far_up_to", "Distance: Far on", "This or less."),
        Field("reaction_dice", "Reaction dice", "The speaker's CHA is added."),
        Field("attacks_up_to", "Reaction: attacks on", "This or less."),
        Field("hostile_up_to", "Reaction: hostile on", "This or less."),
        Field("unsure_up_to", "Reaction: unsure on", "This or less."),
        Field("indifferent_up_to", "Reaction: indifferent on", "Any more is friendly."),
        Field("predator_up_to", "Reaction: a predator attacks on", "This or less."),
        Field("mindless_attack_up_to", "Reaction: the mindless attack on", "As do the undead."),
        Field("search_difficulty", "Searching: difficulty", "d20 + INT must meet it."),
        Field("search_turns", "Searching: turns taken", "0 takes no time."),
        Field("listen_difficulty", "Listening: difficulty", "d20 + WIS must meet it."),
        Field("listen_turns", "Listening: turns taken", "0 takes no time."),
        Field("force_difficulty", "Forcing a door: difficulty", "d20 + STR must meet it."),
        Field("force_turns", "Forcing a door: turns taken", "0 takes no time."),
        Field("xp_doubles_to", "XP doubles up to level", "Each later one costs as that one did."),
        Field("starting_gold", "A new character's gold", "In gp."),
        Field("starting_spells", "A new caster's spells", "How many of the first level it knows."),
        Field("selling_share", "Selling gives", "A share of the price. Gems fetch their worth."),
        Field("companion_share", "A companion's share", "Of a character's, when coins are split."),
        Field("coins_per_pound", "Coins to the pound", "If coins have weight."),
        Field("xp_per_gp", "XP for each gp", "If treasure brings XP."),
        Field("poor_up_to", "Treasure: poor up to", "Total hit dice of the defeated."),
        Field("modest_up_to", "Treasure: modest up to", "Total hit dice of the defeated."),
        Field("rich_up_to", "Treasure: rich up to", "Any more have splendid treasure."),
    ),
}


def title_of(table: Table, name: str) -> str:
    return next(field.title for field in FIELDS[table] if field.name == name)


@cache
def annotation_of(table: Table, name: str) -> Any:
    held = get_type_hints(Tables)[table.value]
    row = held if table is Table.DEFAULTS else get_args(held)[0]
    return next(f.type for f in msgspec.structs.fields(row) if f.name == name)


def checked(table: Table, name: str, value: object, what: str) -> Any:
    """`value` as the field stores it. `what` names the figure in a complaint."""
    annotation = annotation_of(table, name)
    try:
        return msgspec.convert(msgspec.to_builtins(value), annotation)
    except msgspec.ValidationError as error:
        raise DormsError(f"{what} {_demand(inspect.type_info(annotation), value)}.") from error


def _demand(kind: inspect.Type, value: object) -> str:
    if isinstance(kind, inspect.UnionType):
        return _demand(kind.types[0], value)
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        number = "whole number" if isinstance(kind, inspect.IntType) else "number"
        return f"must be a {number} from {kind.ge:,} to {kind.le:,}, not {value}"
    if isinstance(value, Ratio):
        return f"must be a fraction such as 3/4, over 1 to {COUNT_BOUNDS[1]:,}"
    return "cannot be blank" if value == "" else f"cannot be {str(value)[:40]}"
