"""The sheet's spells: learning them, preparing them, and the way to the library."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from dorms_desktop.campaign.ids import new_id
from dorms_desktop.campaign.spells import all_spells, find_spell
from dorms_desktop.rules.edits.spellbook import (
    DefineSpell,
    ForgetSpell,
    LearnSpells,
    PrepareSpell,
    SetSpent,
)
from dorms_desktop.rules.figures.spellbook import book, casts, may_learn, spell_list
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.ui.base.record_pages import show_record
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.forms.menus import drop_down
from dorms_desktop.ui.pages.characters.adder import Adder
from dorms_desktop.ui.pages.characters.panel import CharacterDraft
from dorms_desktop.ui.pages.characters.spell_table import SpellTable, lines_of
from dorms_desktop.ui.widgets.keys import add_delete_key
from dorms_desktop.ui.widgets.parts import action, button, column, label, literal, row, wrappable

_MOST_ABOUT = 170
_HINTS = {
    True: "+ prepares a spell. Click its box to spend it. A night's rest gives it back.",
    False: "To prepare spells and count slots, switch on Track spells, on the Campaign page.",
}


class Spellbook(QWidget):
    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__()
        self._draft, self._session = draft, draft.session
        self.table = SpellTable()
        self.about = label(role="muted", wrap=True)
        self.about.setFont(font(0.88))
        # Fixed, so that the rows stay where they are as the choice moves.
        self.about.setFixedHeight(em(2.8))
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.adder = Adder(draft, "Add a spell", self._add_typed)
        self.adder.offer(lambda: [spell.name for spell in self._suitable()], picks_first=True)
        self.library = button("", None, "quiet", "book-open", "Choose from the library")
        drop_down(self.library, self._list_library)
        self.open = button("", self._open, "quiet", "pencil", "Edit or define the spell (Enter)")
        self.cards = button("", self._print, "quiet", "printer", "Print spell cards")
        self.remove = button("", self._forget, "quiet", "trash-2", "Forget the spell (Del)")
        tools = row((self.adder, 1), self.library, self.open, self.cards, self.remove, spacing=2)
        self.setLayout(column((self.table, 1), self.about, tools, spacing=4))
        add_delete_key(self.table, "Forget", self._forget)
        self.table.prepared.connect(partial(self._run, PrepareSpell))
        self.table.spent.connect(partial(self._run, SetSpent))
        self.table.opened.connect(self._open)
        self.table.selectionModel().currentChanged.connect(self._explain)
        draft.shown.connect(self._show)

    def _run(self, command: type[PrepareSpell | SetSpent], written: str, count: int) -> None:
        self._session.run(command(self._draft.id, written, count))

    def _show(self) -> None:
        state, character = self._session.state, self._draft.character
        self.table.show_lines(lines_of(character, state), state.settings.track_spells)
        self.cards.setEnabled(bool(book(character)))
        self._explain()

    def _explain(self) -> None:
        line = self.table.chosen
        hint = _HINTS[self._session.state.settings.track_spells] * bool(book(self._draft.character))
        self.about.setText(wrappable(line.about, _MOST_ABOUT) if line else hint)
        self.open.setEnabled(line is not None)
        self.remove.setEnabled(line is not None)

    def _suitable(self) -> list[Spell]:
        """One who is no caster is offered them all."""
        character, tables = self._draft.character, self._draft.tables
        is_caster = casts(character, tables)
        return [
            spell
            for spell in all_spells(self._session.campaign)
            if not is_caster or may_learn(character, spell, tables)
        ]

    def _list_library(self, menu: QMenu) -> None:
        own = spell_list(self._draft.character, self._draft.tables)
        known = {each.spell.id for each in book(self._draft.character)}
        unknown = (spell for spell in self._suitable() if spell.id not in known)
        spells = sorted(unknown, key=lambda each: (each.level_for(own), each.name))
        for level, members in groupby(spells, lambda each: each.level_for(own)):
            submenu = menu.addMenu(f"Level {level}")
            for spell in members:
                learn = partial(self._learn, spell)
                submenu.addAction(action(submenu, literal(spell.name), learn))
        if not spells:
            menu.addAction("Every spell is known").setEnabled(False)

    def _add_typed(self, text: str) -> None:
        """What is written after a spell's name, such as its dice, stays on the line."""
        if spell := find_spell(text, all_spells(self._session.campaign)):
            self._learn(spell, "" if text.casefold() == spell.name.casefold() else text)
        elif text not in (spells := self._draft.character.spells):
            self._draft.set(("spells",), (*spells, text), "spells")
            self.table.choose(text)

    def _learn(self, spell: Spell, written: str = "") -> None:
        def lines() -> list[str]:
            return [k.written for k in book(self._draft.character) if k.spell.id == spell.id]

        if not lines():
            self._session.run(LearnSpells(self._draft.id, (spell,), written))
        for line in lines():
            self.table.choose(line)

    def _forget(self) -> None:
        if (line := self.table.chosen) and line.written is not None:
            self._session.run(ForgetSpell(self._draft.id, line.written))

    def _open(self) -> None:
        """One that the library lacks is put there first."""
        if (line := self.table.chosen) is None or line.written is None:
            return
        session, who = self._session, self._draft.id
        library = all_spells(session.campaign)
        if line.known is None and (found := find_spell(line.written, library)):
            session.run(LearnSpells(who, (found,), line.written))
            return
        lists = tuple(filter(None, [spell_list(self._draft.character, self._draft.tables)]))
        spell = line.known.spell if line.known else Spell(id=new_id(), name=line.text, lists=lists)
        is_there = any(each.id == spell.id for each in library)
        if is_there or session.run(DefineSpell(who, line.written, spell)):
            show_record(session, "spells", spell.id)

    def _print(self) -> None:
        from dorms_desktop.ui.tools.print_preview.dialog import open_preview
        from dorms_desktop.ui.tools.print_preview.jobs import cards_key

        open_preview(self._session, self.window(), cards_key(self._draft.id))
