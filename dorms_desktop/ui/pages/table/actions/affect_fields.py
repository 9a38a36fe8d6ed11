"""The fields for what a spell, an item or the GM's hand does: damage, healing, save, effect."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from dorms_desktop.rules.actions.affect import Affect, Save
from dorms_desktop.rules.mechanics.d20 import DIFFICULTY
from dorms_desktop.rules.model.creature import Ability, Condition, Does, Effect, Modifiers
from dorms_desktop.rules.model.fight import Situation
from dorms_desktop.rules.model.harm import HarmKind
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.pages.table.actions.form import tick_box
from dorms_desktop.ui.widgets.folding import Folding
from dorms_desktop.ui.widgets.number_field import NumberField, duration
from dorms_desktop.ui.widgets.parts import Picker, column, field, label, row

_NO_SAVE = "no save"
_MOST_ROUNDS = 99_999


def _dice_field(name: str) -> QLineEdit:
    entry = field(name, "7 or 3d6")
    entry.setMinimumWidth(em(3.2))
    return entry


class AffectFields(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.damage, self.healing = _dice_field("Damage"), _dice_field("Healing")
        kinds = [(x.value, frozenset([x])) for x in HarmKind if x is not HarmKind.SPELL]
        self.kind = Picker("Kind of damage", [("no kind", frozenset()), *kinds], letters=5)
        self.kind.setToolTip("Defenses apply to damage of a kind, and to a spell's")
        self.subdual = tick_box("Subdual", tip="It knocks out, and stops at 0")
        saves = [(f"{each} save", each) for each in Ability]
        self.save = Picker("Save", [("No save", _NO_SAVE), ("Plain save", None), *saves])
        self.difficulty = NumberField(
            "Difficulty of the save", (1, 99), DIFFICULTY, 4.4, word="vs {}"
        )
        self.halves = Picker("A save gives", [("for half", True), ("for none", False)])
        edges = [("no edge", 0), ("advantage", 1), ("disadvantage", -1)]
        self.edge = Picker("Advantage on the save", edges, letters=6)
        self.save_modifier = NumberField("The GM's modifier to the save")
        self.effect = field("Name of the timed effect", "Name")
        conditions = [
            (each.value.title(), each) for each in Condition if Does.TACTICAL not in each.does
        ]
        self.condition = Picker("Condition", [("No condition", None), *conditions])
        self.rounds = NumberField(
            "Rounds that the effect lasts",
            lambda: duration((1, _MOST_ROUNDS), "round", session.state.tables.defaults),
            width=6.4,
            empty="no end",
            word="{} rds",
        )
        self.bonuses = [NumberField(f"Effect on {x}") for x in ("to-hit", "damage", "saves", "AC")]
        self.magic = tick_box("Magic", tip="Of several magic bonuses only the best counts")
        self._save_details = (self.difficulty, self.halves, self.save_modifier, self.edge)
        self._lay_out()
        for entry in (self.damage, self.healing, self.effect):
            entry.textEdited.connect(self.changed)
        for picker in (self.save, self.condition):
            picker.currentIndexChanged.connect(self.changed)
        self.changed.connect(self._enable)
        self.show_affect(Affect())

    def _lay_out(self) -> None:
        captions = [label(text, "muted") for text in ("Damage", "Effect")]
        for caption in captions:
            caption.setFixedWidth(em(3.5))
        healing = label("Heal", "muted"), (self.healing, 1)
        blows = row(captions[0], (self.damage, 1), self.kind, self.subdual, *healing, spacing=6)
        saving = row(self.save, *self._save_details, spacing=6)
        lasting = row(captions[1], (self.effect, 1), self.condition, self.rounds, spacing=6)
        bonuses = row(spacing=6)
        for text, spin in zip(("Hit", "Dmg", "Save", "AC"), self.bonuses, strict=True):
            bonuses.addWidget(label(text, "muted"))
            bonuses.addWidget(spin)
        bonuses.addWidget(self.magic, 1)
        self.setLayout(column(Folding(blows, saving), Folding(lasting, bonuses), spacing=6))

    def _enable(self) -> None:
        for part in self._save_details:
            part.setEnabled(self.save.value() != _NO_SAVE)

    def affect(self, usual_name: str) -> Affect:
        """Without targets. An effect with no name of its own takes `usual_name`."""
        to_hit, damage, saves, armor_class = (spin.value() for spin in self.bonuses)
        modifiers = Modifiers(to_hit=to_hit, damage=damage, saves=saves, armor_class=armor_class)
        condition, name, effect = self.condition.value(), self.effect.text().strip(), None
        if name or condition or self.rounds.value() or modifiers != Modifiers():
            name = name or (condition and condition.value) or usual_name or "an effect"
            magic = self.magic.isChecked()
            effect = Effect(name=name, modifiers=modifiers, magic=magic, condition=condition)
        return Affect(
            damage=self.damage.text().strip(),
            healing=self.healing.text().strip(),
            subdual=self.subdual.isChecked(),
            kinds=self.kind.value(),
            save=self._save(),
            effect=effect,
            rounds=self.rounds.value(),
        )

    def _save(self) -> Save | None:
        if self.save.value() == _NO_SAVE:
            return None
        edge, modifier = self.edge.value(), self.save_modifier.value()
        return Save(
            ability=self.save.value(),
            difficulty=self.difficulty.value(),
            halves=self.halves.value(),
            situation=Situation(advantage=edge > 0, disadvantage=edge < 0, modifier=modifier),
        )

    def show_affect(self, affect: Affect) -> None:
        save, effect = affect.save or Save(), affect.effect
        self.damage.setText(affect.damage)
        self.healing.setText(affect.healing)
        self.kind.set_value(affect.kinds)
        self.subdual.setChecked(affect.subdual)
        self.save.set_value(save.ability if affect.save else _NO_SAVE)
        self.difficulty.setValue(save.difficulty)
        self.halves.set_value(save.halves)
        self.edge.set_value(0)
        self.save_modifier.setValue(0)
        self.effect.setText(effect.name if effect else "")
        self.condition.set_value(effect and effect.condition)
        self.magic.setChecked(effect is None or effect.magic)
        self.rounds.setValue(affect.rounds)
        by = effect.modifiers if effect else Modifiers()
        amounts = by.to_hit, by.damage, by.saves, by.armor_class
        for spin, amount in zip(self.bonuses, amounts, strict=True):
            spin.setValue(amount)
        self._enable()
