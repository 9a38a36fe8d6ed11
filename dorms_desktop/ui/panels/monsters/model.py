"""Shipped and own monsters as one table, which sorts and filters itself.

A proxy model would call into Python for every comparison, which is too slow for a big bestiary.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cache, cached_property
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt

from dorms_desktop.campaign.bestiary import shipped_monster, shipped_monsters
from dorms_desktop.rules.figures.descriptions import attacks_text, stat_line
from dorms_desktop.rules.figures.power_words import monster_sentences, unplayed
from dorms_desktop.rules.model.monster import Monster, MonsterTrait
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.models.drag import RECRUITS_TYPE, Recruits, packed
from dorms_desktop.ui.panels.monsters.listing import (
    Listing,
    MonsterFilter,
    Source,
    folded,
    hit_dice_order,
)
from dorms_desktop.ui.widgets.item_models import Heading, Index, RecordTable, Role
from dorms_desktop.ui.widgets.parts import tooltip

_MOST_ROW_SIGNALS = 20
_MOST_LETTERS = 200


class Column(IntEnum):
    NAME = 0
    HIT_DICE = 1
    ARMOR_CLASS = 2
    ATTACKS = 3
    XP = 4
    SOURCE = 5


_HEADINGS = [
    Heading(title, centred=title in ("HD", "AC", "XP"))
    for title in ("Name", "HD", "AC", "Attacks", "XP", "Source")
]
_VALUES: tuple[Callable[[Listing], str | int], ...] = (
    lambda listing: listing.monster.name,
    lambda listing: listing.monster.hit_dice,
    lambda listing: listing.monster.armor_class,
    lambda listing: attacks_text(listing.monster),
    lambda listing: listing.monster.xp,
    lambda listing: listing.source.value,
)


@cache
def _shipped_names() -> frozenset[str]:
    return frozenset(monster.name.casefold() for monster in shipped_monsters())


def _own(monster: Monster) -> Listing:
    return Listing(monster, Source.EDITED if shipped_monster(monster.id) else Source.OWN)


class MonsterModel(RecordTable):
    """In name order, a search puts the best matches first. A drag carries `drag_options`."""

    rows: list[Listing]

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(_HEADINGS, parent)
        self.filter = MonsterFilter()
        self.drag_options = Recruits()
        self.marks_namesakes = False  # For a view with no Source column.
        self._column, self._descending = Column.NAME, False
        self._all = {each.id: Listing(each, Source.SHIPPED) for each in shipped_monsters()}
        self._all |= {each.id: _own(each) for each in session.campaign.library.records(Monster)}
        self.rows = self._sorted(self._all.values())
        session.changed.connect(self._follow)

    @property
    def total(self) -> int:
        """How many there are without the filter."""
        return len(self._all)

    @cached_property
    def mounts(self) -> list[Monster]:
        """By name, whatever the filter."""
        mounts = (x for x in self._all.values() if MonsterTrait.MOUNT in x.monster.traits)
        return [each.monster for each in sorted(mounts, key=lambda listing: listing.order)]

    def unfiltered(self) -> list[Monster]:
        return [listing.monster for listing in self._all.values()]

    def record_at(self, row: int) -> Monster:
        return self.rows[row].monster

    def listing(self, monster_id: str) -> Listing | None:
        return self._all.get(monster_id)

    def find(self, monster_id: str) -> Monster | None:
        listing = self._all.get(monster_id)
        return listing.monster if listing else None

    def row_of(self, record_id: str) -> int | None:
        try:
            return self.rows.index(self._all[record_id])
        except (KeyError, ValueError):
            return None

    def has_name_starting(self, text: str) -> bool:
        start = folded(text).lstrip()
        return any(listing.name.startswith(start) for listing in self._all.values())

    def set_search(self, text: str) -> None:
        self.set_filter(replace(self.filter, search=text))

    def set_filter(self, wanted: MonsterFilter) -> None:
        if wanted != self.filter:
            self.filter = wanted
            self._reset()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        chosen = Column(max(0, column)), order is Qt.SortOrder.DescendingOrder
        if chosen != (self._column, self._descending):
            self._column, self._descending = chosen
            self._reset()

    def _reset(self) -> None:
        self.reset_rows(self._sorted(filter(self.filter.passes, self._all.values())))

    def _sorted(self, listings: Iterable[Listing]) -> list[Listing]:
        backwards = self._descending and self._column is Column.NAME
        rows = sorted(listings, key=lambda listing: listing.order, reverse=backwards)
        if self._column is Column.HIT_DICE:
            rows.sort(key=lambda x: hit_dice_order(x.monster.hit_dice), reverse=self._descending)
        elif self._column is not Column.NAME:
            rows.sort(key=_VALUES[self._column], reverse=self._descending)
        elif self.filter.search:
            rows.sort(key=self.filter.rank)
        return rows

    def _follow(self, change: Change) -> None:
        writes = [write for write in change.writes if write.kind is Monster]
        if writes:
            vars(self).pop("mounts", None)
        bulk = len(writes) > _MOST_ROW_SIGNALS
        for write in writes:
            row = None if bulk else self.row_of(write.id)
            if isinstance(write.record, Monster):
                self._all[write.id] = _own(write.record)
            elif shipped := shipped_monster(write.id):
                self._all[write.id] = Listing(shipped, Source.SHIPPED)
            else:
                self._all.pop(write.id, None)
            if not bulk:
                self._update_row(row, self._all.get(write.id))
        if bulk:
            self._reset()

    def _update_row(self, row: int | None, listing: Listing | None) -> None:
        """An edited row stays even if it no longer passes, so as not to vanish under the GM."""
        place = None
        if listing is not None and (row is not None or self.filter.passes(listing)):
            others = (each for at, each in enumerate(self.rows) if at != row)
            place = self._sorted([*others, listing]).index(listing)
        self.place_row(row, place, listing)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        listing = self.rows[index.row()]
        if role == Role.DisplayRole and index.column() == Column.NAME and self.marks_namesakes:
            name = listing.monster.name
            twin = listing.source is Source.OWN and name.casefold() in _shipped_names()
            return name[:_MOST_LETTERS] + " (yours)" * twin
        if role == Role.DisplayRole:
            value = _VALUES[index.column()](listing)
            return f"{value:,}" if isinstance(value, int) else value[:_MOST_LETTERS]
        if role == Role.ToolTipRole:
            monster = listing.monster
            powers = *monster_sentences(monster), unplayed(monster)
            lines = monster.name, stat_line(monster), *powers, monster.notes
            return tooltip("\n".join(filter(None, lines)))
        return _HEADINGS[index.column()].alignment if role == Role.TextAlignmentRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ROW_FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def supportedDragActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction

    def mimeTypes(self) -> list[str]:
        return [RECRUITS_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        rows = sorted({index.row() for index in indexes})
        return packed(replace(self.drag_options, monsters=tuple(map(self.record_at, rows))))


_ROW_FLAGS = (
    Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
)
