"""The random tables that ship with the app, and the campaign's own.

An edit of a shipped table is stored in the campaign under the same id, and stands in for it.
"""

import re
from collections.abc import Iterable
from functools import cache

import msgspec
from msgspec.structs import replace

from dorms_desktop.bundled import resource
from dorms_desktop.campaign.bestiary import own_then_shipped
from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.spells import magic_items
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.edits.library import Shelve
from dorms_desktop.rules.model.random_table import RandomTable
from dorms_desktop.rules.random_tables.linking import Linker
from dorms_desktop.rules.random_tables.names import Names, name_key
from dorms_desktop.rules.random_tables.pieces import Drawable
from dorms_desktop.rules.random_tables.treasure import known_things

WILDS = ("forest", "hills", "plains", "swamp")
_CALL = re.compile(r"\[\[([^][]+)]]")
_DUNGEON_LEVELS = ("1", "2", "3", "4-5", "4-5", "6")


class _Shipped(msgspec.Struct, forbid_unknown_fields=True):
    tables: tuple[RandomTable, ...]


@cache
def _shipped_by_id() -> dict[str, RandomTable]:
    paths = sorted(resource("random_tables").glob("*.toml"))
    files = (msgspec.toml.decode(path.read_bytes(), type=_Shipped) for path in paths)
    return {table.id: table for file in files for table in file.tables}


def shipped_tables() -> tuple[RandomTable, ...]:
    return tuple(_shipped_by_id().values())


def shipped_table(table_id: str) -> RandomTable | None:
    return _shipped_by_id().get(table_id)


def dungeon_table_id(level: int) -> str:
    return f"shipped-dungeon-{_DUNGEON_LEVELS[min(max(level, 1), len(_DUNGEON_LEVELS)) - 1]}"


def wilds_table_id(kind: str) -> str:
    return f"shipped-wilds-{kind}"


def all_tables(campaign: Campaign) -> list[RandomTable]:
    """The campaign's own by name, and then the shipped ones."""
    own = campaign.library.records(RandomTable)
    own.sort(key=lambda table: (table.name.casefold(), table.id))
    edited = {table.id for table in own}
    return [*own, *(table for table in shipped_tables() if table.id not in edited)]


def find_table(campaign: Campaign, table_id: str) -> RandomTable | None:
    """A table of the campaign's own with a shipped one's name is rolled in its place."""
    own = campaign.library.record(RandomTable, table_id)
    shipped = None if own else shipped_table(table_id)
    return Names(all_tables(campaign)).tables.get(shipped.name) if shipped else own


def table_named(campaign: Campaign, name: str) -> RandomTable:
    tables = all_tables(campaign)
    exact = (table for table in tables if table.name.casefold() == name.strip().casefold())
    if table := next(exact, None) or Names(tables).tables.get(name):
        return table
    near = [f"“{table.name}”" for table in tables if name.casefold() in table.name.casefold()]
    hint = f", but there is {' and '.join(near[:3])}" if near else ""
    raise DormsError(f"No table is named “{name[:60]}”{hint}.")


def linker(campaign: Campaign, unsaved: Iterable[RandomTable] = ()) -> Linker:
    """`unsaved` tables stand in for those with their ids or names."""
    tables = {table.id: table for table in unsaved}
    for table in all_tables(campaign):
        tables.setdefault(table.id, table)
    return Linker(Names(tables.values(), own_then_shipped(campaign), item_names(campaign)))


def item_names(campaign: Campaign) -> list[str]:
    """Common gear is left out: the sack that a gnoll carries is no find."""
    tables = replace(campaign.state.tables, gear=())
    return list(known_things(tables, magic_items(campaign)))


def save_command(campaign: Campaign, table: RandomTable, label: str) -> Shelve:
    """A new name is also written into the rows that call it as [[name]]."""
    tables = all_tables(campaign)
    old = next((each.name for each in tables if each.id == table.id), table.name)
    # Rows that name a shipped table go on meaning that one.
    is_shared = any(x.id != table.id and name_key(x.name) == name_key(old) for x in tables)
    if old == table.name or is_shared or "]" in table.name or "[" in table.name:
        return Shelve((table,), label)

    def renamed(call: re.Match[str]) -> str:
        return f"[[{table.name}]]" if name_key(call[1]) == name_key(old) else call[0]

    callers = []
    for each in tables:
        rows = tuple(replace(row, text=_CALL.sub(renamed, row.text)) for row in each.rows)
        if rows != each.rows and each.id != table.id:
            callers.append(replace(each, rows=rows))
    return Shelve((table, *callers), label)


def drawable(campaign: Campaign, table: RandomTable) -> Drawable:
    """What a command needs to roll on it. Raises `DormsError`, naming the row, for a fault."""
    return linker(campaign, [table]).drawable(table)
