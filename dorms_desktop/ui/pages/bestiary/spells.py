"""The tab of spells: find one on the left, read or edit it on the right."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from dorms_desktop.campaign.bestiary import unused_name
from dorms_desktop.campaign.ids import new_id
from dorms_desktop.rules.edits.spellbook import DropSpells, LearnSpells, SaveSpell
from dorms_desktop.rules.figures.spellbook import book, casts, may_learn
from dorms_desktop.rules.figures.wording import listed
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.forms.menus import drop_down
from dorms_desktop.ui.pages.bestiary.spell_form import SpellDraft, SpellForm
from dorms_desktop.ui.pages.bestiary.spell_list import SpellList, shipped_spell, source_of
from dorms_desktop.ui.pages.bestiary.tab import BestiaryTab
from dorms_desktop.ui.panels.monsters.listing import Source
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import action, button, literal, row


class SpellsTab(BestiaryTab):
    finder: SpellList

    def __init__(self, session: Session) -> None:
        super().__init__(session, "spell")
        self.draft = SpellDraft(session, self)
        self.finder = SpellList(session)
        tip = "Of the selected spells or, with only one selected, of all that are listed"
        self.print_cards = button("Print cards…", self._print, icon_name="printer", tip=tip)
        filters = row((self.finder.by_class, 1), (self.finder.by_level, 1), spacing=6)
        browser = self._browser(self.new_spell, filters, self.print_cards)
        self.form = SpellForm(self.draft, self._title(self._duplicate, self._delete))
        self.known_by = ElidedLabel(role="muted")
        self.teach = button("Add to a spellbook", icon_name="book-open")
        drop_down(self.teach, self._list_casters)
        foot = row((self.known_by, 1), self.teach)
        self._lay_out("spells", browser, self.form, foot, self.finder.show_all)
        self.finder.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.finder.moved.connect(self._open_current)
        self.draft.shown.connect(self._refresh)
        self._open_current()

    def show_record(self, spell_id: str) -> None:
        if not self.finder.select(spell_id):
            self.finder.show_all()
            self.finder.select(spell_id)

    def new_spell(self) -> None:
        """It is of the class and level that are being listed."""
        found = self.finder
        searched = "" if found.spells.rows else found.search.text().strip()
        lists = tuple(filter(None, [found.by_class.value()]))
        level = found.by_level.value() or 1
        self._add(Spell(id="", name=searched or "New spell", level=level, lists=lists))

    def _duplicate(self) -> None:
        self._session.commit_drafts()
        if original := self.draft.record:
            self._add(replace(original, name=f"{original.name} copy"), original)

    def _add(self, spell: Spell, original: Spell | None = None) -> None:
        name = unused_name(spell.name, {each.name for each in self.finder.library})
        spell = self.draft.settled(original or spell, replace(spell, id=new_id(), name=name))
        if self._session.run(SaveSpell(spell, f"add {name[:60]}")):
            self.show_record(spell.id)
            self.name.setFocus()
            self.name.selectAll()

    def _deletable(self) -> list[Spell]:
        return [each for each in self.finder.selected() if source_of(each) is not Source.SHIPPED]

    def _delete(self) -> None:
        """For an edited shipped spell, this brings the shipped one back."""
        session = self._session
        session.commit_drafts()
        if not (spells := self._deletable()):
            return
        originals = tuple(filter(None, (shipped_spell(spell.id) for spell in spells)))
        gone = [spell for spell in spells if not shipped_spell(spell.id)]
        what, ids = self._named(spells), tuple(spell.id for spell in spells)
        if session.run(DropSpells(ids, originals, f"{'delete' if gone else 'restore'} {what}")):
            done = f"Deleted {what}." if gone else f"Restored {what} as shipped."
            knowers = self._knowers(gone)
            kept = f" A copy stays with {listed(knowers)}." if knowers else ""
            session.notice.emit(f"{done}{kept} Undo takes this back.")

    def _knowers(self, spells: list[Spell]) -> list[str]:
        ids, everyone = {spell.id for spell in spells}, self._session.state.characters.values()
        return [c.name[:60] for c in everyone if any(k.spell.id in ids for k in book(c))]

    def _list_casters(self, menu: QMenu) -> None:
        state, spells = self._session.state, self.finder.selected()
        for each in state.characters.values():
            if casts(each, state.tables) and not each.dead:
                knows = {spell.id for spell in spells} <= {known.spell.id for known in book(each)}
                suits = all(may_learn(each, spell, state.tables) for spell in spells)
                note = " (knows it)" if knows else "" if suits else " (not for this class)"
                entry = action(menu, literal(each.name) + note, partial(self._teach, each))
                entry.setEnabled(not knows)
                menu.addAction(entry)
        if menu.isEmpty():
            menu.addAction("Nobody casts spells yet").setEnabled(False)

    def _teach(self, character: Character) -> None:
        self._session.commit_drafts()
        spells = self.finder.selected()
        if self._session.run(LearnSpells(character.id, tuple(spells))):
            self._session.notice.emit(f"{character.name[:60]} knows {self._named(spells)}.")

    def _print(self) -> None:
        from dorms_desktop.ui.tools.print_preview.dialog import open_preview

        self._session.commit_drafts()
        chosen = self.finder.selected()
        spells = chosen if len(chosen) > 1 else self.finder.spells.rows
        open_preview(self._session, self.window(), None, tuple(spells))

    def _open_current(self) -> None:
        self.draft.open(self.finder.current_id())
        self._refresh()

    def _refresh(self) -> None:
        self._show_tally(len(self.finder.library))
        self.print_cards.setEnabled(bool(self.finder.spells.rows))
        self._detail.setCurrentIndex(0 if self.draft.record else 1)
        if (spell := self.draft.record) is None:
            return
        self._show_origin(source_of(spell))
        knowers = self._knowers([spell])
        self.known_by.setText(f"Known by {listed(knowers)}." if knowers else "")
        spells = self._deletable()
        self._show_delete(len(spells), all(shipped_spell(each.id) for each in spells))
