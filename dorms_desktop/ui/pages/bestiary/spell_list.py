"""The library's spells as a table, under a search box and its filters."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView

from dorms_desktop.campaign.spells import all_spells, shipped_spells
from dorms_desktop.rules.figures.power_words import flavor, spell_rules
from dorms_desktop.rules.figures.spellbook import spell_lists
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.panels.monsters.listing import Source, folded
from dorms_desktop.ui.panels.searching import SearchTable
from dorms_desktop.ui.widgets.item_models import Heading, Index, RecordTable, Role
from dorms_desktop.ui.widgets.parts import Picker, tooltip

_WIDTHS = (3.2, 8.6, 4.4)


def shipped_spell(spell_id: str) -> Spell | None:
    return next((spell for spell in shipped_spells() if spell.id == spell_id), None)


def source_of(spell: Spell) -> Source:
    shipped = shipped_spell(spell.id)
    return Source.OWN if shipped is None else Source.SHIPPED if spell is shipped else Source.EDITED


def _whole_text(spell: Spell) -> str:
    rules = spell_rules(spell)
    return "\n".join(filter(None, (spell.name, *rules, flavor(spell, rules))))


class SpellModel(RecordTable):
    """Levels are those on `spell_list`, if one is chosen."""

    spell_list = ""

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        spell: Spell = self.rows[index.row()]
        if role == Role.DisplayRole:
            level, lists = spell.level_for(self.spell_list), ", ".join(spell.lists) or "Any"
            return (spell.name[:200], level, lists, source_of(spell).value)[index.column()]
        if role == Role.ToolTipRole:
            return tooltip(_whole_text(spell))
        return self.headings[index.column()].alignment if role == Role.TextAlignmentRole else None


class SpellList(SearchTable):
    """Its owner lays out `search` and the two filters."""

    moved = Signal()  # The current spell, the selection or the rows have changed.

    def __init__(self, session: Session) -> None:
        self.spells = SpellModel(("Name", Heading("Level", centred=True), "Class", "Source"))
        super().__init__("spell", self.spells)
        self._session = session
        self.by_class = Picker("Class", letters=6)
        self.by_level = Picker("Level", letters=6)
        self._filling = False
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, width in enumerate(_WIDTHS, 1):
            self.horizontalHeader().resizeSection(place, em(width))
        self.search.textChanged.connect(self._narrow)
        self.by_class.currentIndexChanged.connect(self._narrow)
        self.by_level.currentIndexChanged.connect(self._narrow)
        self.selectionModel().selectionChanged.connect(self._announce)
        self.selectionModel().currentRowChanged.connect(self._announce)
        session.changed.connect(self._follow)
        self._load()
        self._narrow()

    def _load(self) -> None:
        self.library = all_spells(self._session.campaign)
        lists = spell_lists(self._session.state.tables, self.library)
        levels = {n for spell in self.library for n in (spell.level, *spell.level_on.values())}
        self.by_class.set_choices([("Any class", ""), *((each, each) for each in lists)])
        self.by_level.set_choices([("Any level", 0), *((f"Level {n}", n) for n in sorted(levels))])

    def _follow(self, change: Change) -> None:
        if changed := change.ids(Spell):
            self._load()
            # The one being edited stays even if it no longer passes.
            self._fill(self.current_id(), stays=True)
            if change.undone and self.isVisible():
                self.select(next(iter(changed)))

    def _narrow(self) -> None:
        self._fill("" if self.search.text().strip() else self.current_id())

    def _fill(self, current: str, stays: bool = False) -> None:
        own, level = self.by_class.value(), self.by_level.value()
        words = folded(self.search.text()).split()

        def passes(spell: Spell) -> bool:
            levels = {spell.level_for(own)} if own else {spell.level, *spell.level_on.values()}
            text = folded(_whole_text(spell)) if words else ""
            is_found = all(word in text for word in words)
            return is_found and (not own or spell.is_on(own)) and level in (0, *levels)

        def order(spell: Spell) -> tuple[bool, bool, int, str]:
            name = folded(spell.name)
            is_elsewhere = not all(word in name for word in words)
            return name.split() != words, is_elsewhere, spell.level_for(own), name

        kept = (x for x in self.library if passes(x) or (stays and x.id == current))
        was = max(0, self.currentIndex().row()) if stays else 0
        self._filling, self.spells.spell_list = True, own
        self.spells.reset_rows(sorted(kept, key=order))
        self._filling = False
        if not self.select(current):
            self._select_row(min(was, len(self.spells.rows) - 1))
        self.moved.emit()

    def _announce(self) -> None:
        if not self._filling:
            self.moved.emit()

    def show_all(self) -> None:
        self.search.clear()
        self.by_class.setCurrentIndex(0)
        self.by_level.setCurrentIndex(0)
