"""Every character of the campaign: the party by name, then those who have left it."""

from bisect import bisect
from typing import Any

from PySide6.QtCore import QObject

from dorms_desktop.rules.figures.descriptions import absence, calling, listing_order
from dorms_desktop.rules.model.character import Character
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.widgets.item_models import Index, RecordTable, Role
from dorms_desktop.ui.widgets.parts import tooltip

_MOST_SINGLE_CHANGES = 50


class PartyModel(RecordTable):
    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(1, parent)
        self._session = session
        self.rows = sorted(session.state.characters.values(), key=listing_order)
        session.changed.connect(self._changed)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        character = self.rows[index.row()]
        if role == Role.DisplayRole:
            return character.name[:200]
        if role in (Role.AccessibleTextRole, Role.ToolTipRole):
            health = f"{character.hp} of {character.max_hp} hit points"
            facts = (character.name[:200], calling(character), health, absence(character))
            text = ", ".join(filter(None, facts))
            return tooltip(text) if role == Role.ToolTipRole else text
        return None

    def _changed(self, change: Change) -> None:
        changed, stored = change.ids(Character), self._session.state.characters
        if len(changed) > _MOST_SINGLE_CHANGES:
            self.reset_rows(sorted(stored.values(), key=listing_order))
            return
        for character_id in sorted(changed):
            place = None
            if character := stored.get(character_id):
                others = (each for each in self.rows if each.id != character_id)
                place = bisect(list(others), listing_order(character), key=listing_order)
            self.place_row(self.row_of(character_id), place, character)
