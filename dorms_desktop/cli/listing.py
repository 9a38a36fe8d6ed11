"""What `dorms list` says of each entry: the figures as played, and no ids or times."""

from msgspec.structs import asdict

from dorms_desktop.campaign.bestiary import shipped_monsters
from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.random_tables import shipped_tables
from dorms_desktop.campaign.spells import shipped_spells
from dorms_desktop.exchange.columns import Field
from dorms_desktop.exchange.fields.spells import spell_cells
from dorms_desktop.rules.figures.abilities import attack_bonus
from dorms_desktop.rules.figures.armor_class import armor_class
from dorms_desktop.rules.figures.arms import arms, enchanted, main_arm
from dorms_desktop.rules.figures.hit_dice import monster_attack_bonus, monster_morale, monster_xp
from dorms_desktop.rules.figures.levels import next_level_xp
from dorms_desktop.rules.figures.power_words import monster_sentences, spell_sentences, unplayed
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.creature import Ability
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.random_table import RandomTable
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.rules.model.tables import Tables

Listed = dict[str, object]

HEADINGS = {
    "characters": {
        "name": "Name",
        "class": "Class",
        "level": "Level",
        "armor_class": "AC",
        "hit_points": "HP",
        "max_hit_points": "Max",
        "in_hand": "In hand",
    },
    "monsters": {
        "name": "Name",
        "armor_class": "AC",
        "hit_dice": "HD",
        "attack_bonus": "To hit",
        "morale": "Morale",
        "xp": "XP",
    },
    "spells": {"name": "Name", "level": "Level", "class": "Class"},
    "tables": {"name": "Name", "dice": "Dice", "row_count": "Rows"},
}


def listed(campaign: Campaign, kind: str, shipped: bool) -> list[Listed]:
    """Entries that share a name are ordered by their figures, so that ids never show through."""
    tables = campaign.state.tables
    if kind == "characters":
        entries = [_character(each, tables) for each in campaign.state.characters.values()]
    elif kind == "tables":
        own = campaign.library.records(RandomTable)
        entries = list(map(_random_table, shipped_tables() if shipped else own))
    elif kind == "spells":
        spells = shipped_spells() if shipped else campaign.library.records(Spell)
        entries = [_spell(each) for each in spells]
    else:
        monsters = shipped_monsters() if shipped else campaign.library.records(Monster)
        entries = [_monster(each, tables) for each in monsters]
    return sorted(entries, key=lambda entry: (str(entry["name"]).casefold(), str(entry)))


def _character(character: Character, tables: Tables) -> Listed:
    armor = character.armor
    return {
        "name": character.name,
        "player": character.player,
        "class": character.class_name,
        "level": character.level,
        "armor_class": armor_class(character, tables).value,
        "hit_points": character.hp,
        "max_hit_points": character.max_hp,
        "attack_bonus": attack_bonus(character, tables),
        "scores": {ability.value: character.score(ability) for ability in Ability},
        "armor": enchanted(armor.kind, armor.plus) if armor else None,
        "shield": character.shield is not None,
        "weapons": [arm.name for arm in arms(character, tables)[:-1]],
        "in_hand": main_arm(character, tables).name,
        "gear": [{"name": item.name, "count": item.count} for item in character.gear],
        "xp": character.xp,
        "next_level_xp": next_level_xp(character, tables),
        "coins": asdict(character.coins),
        "notes": character.notes,
    }


def _spell(spell: Spell) -> Listed:
    return {
        "name": spell.name,
        "level": spell.level,
        "class": spell_cells(spell)[Field.CLASS],
        "text": spell.text,
        "powers": spell_sentences(spell),
        "unplayed": unplayed(spell),
    }


def _random_table(table: RandomTable) -> Listed:
    return {
        "name": table.name,
        "dice": table.dice,
        "row_count": len(table.rows),
        "rows": [{"low": row.low, "high": row.high, "text": row.text} for row in table.rows],
        "notes": table.notes,
    }


def _monster(monster: Monster, tables: Tables) -> Listed:
    return {
        "name": monster.name,
        "armor_class": monster.armor_class,
        "hit_dice": monster.hit_dice,
        "hit_points": monster.hit_points,
        "attack_bonus": monster_attack_bonus(monster, tables),
        "morale": monster_morale(monster, tables),
        "attacks": [
            {"name": a.name, "count": a.count, "damage": a.damage, "routine": a.routine}
            for a in monster.attacks
        ],
        "traits": sorted(monster.traits),
        "xp": monster_xp(monster, tables),
        "specials": monster.specials,
        "notes": monster.notes,
        "powers": monster_sentences(monster),
        "unplayed": unplayed(monster),
    }
