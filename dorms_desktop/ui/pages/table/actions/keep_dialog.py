"""Saves what was filled in by hand as a power of a monster, a character or an item, or a spell."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from dorms_desktop.campaign.bestiary import find_monster
from dorms_desktop.campaign.ids import new_id
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.actions.affect import Affect, Source
from dorms_desktop.rules.edits.keep_power import KeepPower, KeepSpell
from dorms_desktop.rules.figures.power_words import power_sentence, uses_words
from dorms_desktop.rules.model.monster import Power
from dorms_desktop.rules.model.positions import Position
from dorms_desktop.rules.model.power_parts import Per, Shape, Uses, Whom
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    button,
    column,
    field,
    label,
    row,
    set_role,
    wrappable,
)

_USES = (Uses(per=Per.FIGHT), Uses(), Uses(count=3))
_SPELL_LEVELS = range(1, 6)
_AREAS = (
    ("Everyone in one place", Shape.BURST),
    ("Everyone in a line", Shape.LINE),
    ("Everyone in range", Shape.AROUND),
    ("Its user", Shape.SELF),
)


class KeepDialog(Dialog):
    """What it is saved as is its `Uses`, None for at will, a spell's level or an item's name."""

    def __init__(self, session: Session, parent: QWidget, affect: Affect, who: str | None) -> None:
        super().__init__(parent, "Save as a power")
        self._session, self._affect, state = session, affect, session.state
        self.setMinimumWidth(em(27))
        named = (affect.use and affect.use.name) or (affect.effect and affect.effect.name)
        self.name = field("Name of the power", "Name", named or "")
        owners = [(state.name(each), each) for each in state.current_fight().order]
        self.owner, self.kind = Picker("Whose it is", owners, 16), Picker("Save it as", letters=16)
        self.owner.set_value(who)
        count = affect.as_power().whom.count
        chosen = "One target" if count == 1 else f"Up to {count} targets"
        self.shape = Picker("Whom it takes", [(chosen, Shape.CHOSEN), *_AREAS])
        self.range = Picker("Range", [(f"{x.label} range", x) for x in list(Position)[:-1]])
        self.range.set_value(Position.LONG)
        self.bestiary = QCheckBox("Also in the bestiary")
        self.bestiary.setChecked(True)
        self.sentence = label(wrap=True)
        self.sentence.setMinimumHeight(em(3))
        form = QFormLayout()
        for caption, part in (("Name", self.name), ("For", self.owner), ("As", self.kind)):
            form.addRow(label(caption, "muted"), part)
        form.addRow(label("On", "muted"), row((self.shape, 1), self.range))
        save = default_button("Save", self._save)
        last = row(self.bestiary, STRETCH, button("Cancel", self.reject), save)
        self.setLayout(column(form, self.sentence, last, margin=14))
        self.owner.activated.connect(self._offer_kinds)
        for picker in (self.kind, self.shape, self.range):
            picker.activated.connect(self._describe)
        self._offer_kinds()

    def _offer_kinds(self) -> None:
        character, use = self._session.state.characters.get(self.owner.value()), self._affect.use
        kinds: list[tuple[str, Uses | int | str | None]] = [("An ability, at will", None)]
        kinds += [(f"An ability, {uses_words(uses)}", uses) for uses in _USES]
        if character:
            kinds += [(f"A spell of level {level}", level) for level in _SPELL_LEVELS]
            kinds += [(f"What uses up one {x.name}", x.name) for x in character.gear]
        self.kind.set_choices(kinds)
        if use and (use.source is Source.SPELL or use.item is not None):
            self.kind.set_value(1 if use.source is Source.SPELL else use.name)
        self.bestiary.setVisible(character is None)
        self._describe()

    def _power(self) -> Power:
        power, kind, shape = self._affect.as_power(), self.kind.value(), self.shape.value()
        count = power.whom.count if shape is Shape.CHOSEN else 1
        return replace(
            power,
            name=self.name.text().strip(),
            whom=Whom(shape=shape, range=self.range.value(), count=count),
            uses=kind if isinstance(kind, Uses) else None,
        )

    def _describe(self) -> None:
        self._say(power_sentence(self._power()), "accent")

    def _say(self, text: str, role: str) -> None:
        self.sentence.setText(wrappable(text, 300))
        set_role(self.sentence, role)

    def _save(self) -> None:
        session, who, kind, power = (
            self._session,
            self.owner.value(),
            self.kind.value(),
            self._power(),
        )
        try:
            power.check()
        except DormsError as error:
            self._say(str(error), "error")
            return
        command: KeepPower | KeepSpell
        if isinstance(kind, int):
            command = KeepSpell(
                who, Spell(id=new_id(), name=power.name, level=kind, powers=(power,))
            )
        else:
            spawn = session.state.spawns.get(who) if self.bestiary.isChecked() else None
            entry = find_monster(session.campaign, spawn.monster.id) if spawn else None
            command = KeepPower(who, power, kind if isinstance(kind, str) else "", entry)
        if session.run(command):
            session.notice.emit(f"{session.state.name(who)} now has {power.name}.")
            self.accept()
