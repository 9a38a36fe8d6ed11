"""The commands that bring treasure: rolled by hit dice, prepared with an encounter, or typed."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.random_tables import all_tables, find_table
from dorms_desktop.campaign.spells import magic_items
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.figures.arms import enchanted
from dorms_desktop.rules.model.character import Item
from dorms_desktop.rules.model.library import Encounter
from dorms_desktop.rules.model.random_table import RandomTable, TableRow
from dorms_desktop.rules.model.tables import Defaults
from dorms_desktop.rules.random_tables.linking import Linker
from dorms_desktop.rules.random_tables.names import WORD, Names
from dorms_desktop.rules.random_tables.pieces import (
    Amount,
    Call,
    CoinFind,
    Drawable,
    ItemFind,
    LinkedRow,
    LinkedTable,
)
from dorms_desktop.rules.random_tables.row_text import RowText
from dorms_desktop.rules.random_tables.treasure import FindTreasure, known_things

# What is in brackets stays whole, and so do 1,000 and "a comb, worth 5 gp" and "Dagger, +1".
_PART = re.compile(
    r"(?:\[\[.*?]]|\([^()\n]*\)|`[^`\n]*`|(?<=\d),(?=\d{3}\b)"
    r"|,(?= ?(?:(?:each )?worth|valued at|\+\d *(?:$|[,;\n])))|(?!\. | and | & )[^,;\n])+"
    r"|\. | and | & ",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"(?:nothing|none|empty|no treasure)\b|\W*$", re.IGNORECASE)
_PRICED = re.compile(r"\bworth\b|\bvalued at\b|\([^()]*\b[gsc]p\b", re.IGNORECASE)


def grade(hit_dice: int, rates: Defaults) -> str:
    limits = (
        ("poor", rates.poor_up_to),
        ("modest", rates.modest_up_to),
        ("rich", rates.rich_up_to),
    )
    return next((name for name, most in limits if hit_dice <= most), "splendid")


def _as_item(row: LinkedRow) -> LinkedRow:
    """A row that names nothing known is a thing all the same, such as "2 brass keys"."""
    if row.finds or not row.pieces or any(isinstance(piece, Call) for piece in row.pieces):
        return row
    count = 0 if isinstance(row.pieces[0], Amount) and len(row.pieces) > 1 else None
    if count is not None and not str(row.pieces[1]).startswith(" "):
        count = None  # A 10-foot ladder.
    words = (p.written or p.dice if isinstance(p, Amount) else p for p in row.pieces[count == 0 :])
    name = "".join(map(str, words)).strip(" .×")
    if _NOTHING.match(name):
        return row
    return replace(row, finds=(ItemFind(count=count, name=name[0].upper() + name[1:]),))


def _as_treasure(table: LinkedTable) -> LinkedTable:
    """A lone row takes no die."""
    dice = table.dice or ("1" if len(table.rows) == 1 else "")
    return replace(table, dice=dice, rows=tuple(map(_as_item, table.rows)))


class _Reader:
    """Knows no monsters, so that a goblin idol is a thing."""

    def __init__(self, campaign: Campaign) -> None:
        self._magic = magic_items(campaign)
        known, tables = known_things(campaign.state.tables, self._magic), all_tables(campaign)
        self._linker = Linker(Names(tables, (), known))
        self._for_goods = Linker(Names(tables))
        self._gear = {gear.name for gear in campaign.state.tables.gear}
        self._gear -= {item.name for item in self._magic}
        self._with_and = [name for name in known if " and " in name]

    def table(self, table: RandomTable, linker: Linker | None = None) -> Drawable:
        linked = (linker or self._linker).drawable(table).tables
        return Drawable(tuple(map(_as_treasure, linked)))

    def _parts(self, text: str) -> Iterator[str]:
        for name in self._with_and:
            whole = name.replace(" and ", "\N{NO-BREAK SPACE}and\N{NO-BREAK SPACE}")
            text = re.sub(re.escape(name), whole.replace("\\", r"\\"), text, flags=re.IGNORECASE)
        for part in _PART.findall(text):
            part = re.sub(r"^(?:[-*•] |and\b|& )", "", " ".join(part.split())).strip(" .&")
            yield from [part] if part else ()

    def text(self, text: str) -> Iterator[Drawable]:
        for part in self._parts(text):
            table = RandomTable(id="", name=part[:60], rows=(TableRow(part),))
            row = self._linker.rows(table)[0]
            if row.unknown:
                raise DormsError(f"No table or item is named “{row.unknown[0][:60]}”.")
            # A jeweled dagger with a price keeps its whole name, and is there to be sold.
            is_goods = _PRICED.search(part) and not re.search(r"(?<!\d)\+\d", part)
            yield self.table(table, self._for_goods if is_goods or self._only_like(row) else None)

    def _only_like(self, row: RowText) -> bool:
        """Whether it merely has the name of some gear in it, as a rope ladder has."""
        words = "".join(piece for piece in row.pieces if isinstance(piece, str))
        gear = [f for f in row.finds if isinstance(f, ItemFind) and f.name in self._gear]
        return any(len(WORD.findall(words)) > len(WORD.findall(find.name)) for find in gear)

    def command(self, tables: Iterable[Drawable], encounters: tuple[str, ...] = ()) -> FindTreasure:
        tables = tuple(tables)
        rows = (row for drawable in tables for table in drawable.tables for row in table.rows)
        named = {find.name for row in rows for find in row.finds if isinstance(find, ItemFind)}
        magic: tuple[Item, ...] = tuple(item for item in self._magic if item.name in named)
        return FindTreasure(tables, magic, encounters)


def roll_command(campaign: Campaign, hit_dice: int, lair: bool) -> FindTreasure:
    richness = grade(hit_dice, campaign.state.tables.defaults)
    name = f"shipped-{'lair' if lair else 'carried'}-{richness}"
    reader = _Reader(campaign)
    return reader.command(map(reader.table, filter(None, [find_table(campaign, name)])))


def typed_command(campaign: Campaign, text: str) -> FindTreasure:
    """Such as "2d6 × 10 gp, a potion of healing, Longsword +1, a comb worth 50 gp, [[Gems]]"."""
    reader = _Reader(campaign)
    return reader.command(reader.text(text))


def prepared_command(campaign: Campaign, encounters: Sequence[Encounter]) -> FindTreasure:
    command = typed_command(campaign, "\n".join(each.treasure for each in encounters))
    return replace(command, encounters=tuple(each.id for each in encounters))


def waiting_treasure(campaign: Campaign, ids: Iterable[str] | None = None) -> list[Encounter]:
    """The encounters, of those given or of all, with treasure that has not been taken."""
    library, looted = campaign.library, campaign.state.stashed.looted
    found = (
        library.records(Encounter) if ids is None else (library.record(Encounter, x) for x in ids)
    )
    return [each for each in found if each and each.treasure.strip() and each.id not in looted]


def reading(campaign: Campaign, text: str) -> list[str]:
    """How each part of typed treasure is understood, for the GM to check."""
    command = typed_command(campaign, text)
    known = known_things(campaign.state.tables, command.magic)
    parts = []
    for drawable in command.tables:
        row, names = drawable.tables[0].rows[0], {t.id: t.name for t in drawable.tables}
        dice = {at: piece.dice for at, piece in enumerate(row.pieces) if isinstance(piece, Amount)}
        parts += [f"a roll on {names[p.table]}" for p in row.pieces if isinstance(p, Call)]
        for find in row.finds:
            count = "1" if find.count is None else dice[find.count]
            if isinstance(find, CoinFind):
                parts.append(f"{count} {find.coin}")
            elif isinstance(find, ItemFind):
                note = "" if find.name in known else " (plain)"
                if find.worth is not None:
                    note = f" (sells for {dice[find.worth]} {find.coin})"
                times = "" if count == "1" else f"{count} × "
                parts.append(times + enchanted(find.name, find.plus) + note)
    return parts
