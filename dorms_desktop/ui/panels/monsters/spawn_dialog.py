"""Edits one monster that is already in the fight. The bestiary is left alone."""

from pathlib import Path

from PySide6.QtWidgets import QLayout, QWidget

from dorms_desktop.dice.amounts import Quantity
from dorms_desktop.rules.edits.portraits import SetEmblem
from dorms_desktop.rules.edits.tokens import EditSpawn
from dorms_desktop.rules.model.monster import Spawn
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.rules.model.record import COUNT_BOUNDS, HIT_POINT_BOUNDS
from dorms_desktop.ui.base.emblems import creature_emblem
from dorms_desktop.ui.base.portraits import set_portrait
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import AmountField, CheckField, name_field
from dorms_desktop.ui.panels.monsters.form import MonsterForm
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.faces.portrait_button import PortraitButton
from dorms_desktop.ui.widgets.keys import add_undo_keys
from dorms_desktop.ui.widgets.number_field import HIT_POINTS, when_read
from dorms_desktop.ui.widgets.parts import STRETCH, column, label, row, tooltip


class SpawnDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget | None, spawn_id: str) -> None:
        super().__init__(parent, "Edit a monster in the fight")
        self._session, self._id = session, spawn_id
        self.draft = RecordDraft(session, self._load, self._edit, self)
        self.form = MonsterForm(self.draft, ("monster",), self._heading())
        self.form.hide_hit_points()
        note = ElidedLabel("Changes are kept as you type, for this one monster only.", "muted")
        done = default_button("Done", when_read(self, self.accept))
        self.setLayout(column((self.form, 1), row((note, 1), done), margin=12))
        add_undo_keys(self, session)
        self.draft.shown.connect(self._show)
        self.finished.connect(self.draft.finish_field)
        self.draft.open(spawn_id)
        self.take_room(52, 38)
        self.name.setFocus()

    def _heading(self) -> QLayout:
        self.portrait = PortraitButton(self._session, Side.FOES, 3.8)
        self.portrait.chosen.connect(self._set_portrait)
        self.portrait.emblem_chosen.connect(lambda x: self._session.run(SetEmblem((self._id,), x)))
        self.name = name_field(self.draft)
        self.hp = self._number("hp", "Hit points", HIT_POINTS)
        self.max_hp = self._number("max_hp", "Maximum hit points", (1, HIT_POINT_BOUNDS[1]))
        # On the way to a number, what is typed so far could kill the monster.
        self.hp.stores_on_pause = self.max_hp.stores_on_pause = False
        self.sundered = self._number("armor_damage", "Sundered armor", COUNT_BOUNDS)
        self.wounds = CheckField(self.draft, ("uses_wounds",), "Bleeds like a character", "wounds")
        self.wounds.setToolTip(tooltip("Follows the wound rules instead of dying at 0 hit points."))
        health = label("Hit points", "muted"), self.hp, label("of", "muted"), self.max_hp
        armor = label("Armor sundered by", "muted"), self.sundered
        state = row(*health, STRETCH, *armor, STRETCH, self.wounds, spacing=6)
        return row(self.portrait, (column(self.name, state, spacing=6), 1), spacing=10)

    def _number(self, key: str, name: str, takes: Quantity | tuple[int, int]) -> AmountField:
        return AmountField(self.draft, (key,), name, takes)

    def _load(self, spawn_id: str) -> Spawn | None:
        return self._session.state.spawns.get(spawn_id)

    def _edit(self, before: Spawn, spawn: Spawn, _what: str) -> EditSpawn:
        lowered = spawn.max_hp < before.max_hp
        return EditSpawn(
            who=spawn.id,
            name=spawn.name,
            hp=min(spawn.hp, spawn.max_hp) if lowered else spawn.hp,
            max_hp=spawn.max_hp,
            monster=spawn.monster,
            armor_damage=spawn.armor_damage,
            uses_wounds=spawn.uses_wounds,
        )

    def _set_portrait(self, path: Path | None) -> None:
        if path is None and self.draft.record.portrait is None:
            self.draft.set(("monster", "portrait"), None, "portrait")
        else:
            set_portrait(self._session, self._id, path)

    def _show(self) -> None:
        if spawn := self.draft.record:
            self.portrait.show_face(
                spawn.name, spawn.portrait or spawn.monster.portrait, creature_emblem(spawn)
            )
        else:
            self.reject()
