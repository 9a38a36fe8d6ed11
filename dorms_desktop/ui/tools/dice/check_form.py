"""What makes up a check or a saving throw."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dorms_desktop.rules.mechanics.d20 import DIFFICULTY
from dorms_desktop.rules.model.creature import Ability
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.widgets.captions import captioned, figure
from dorms_desktop.ui.widgets.number_field import NumberField
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, column, row
from dorms_desktop.ui.widgets.terms import TermsLabel

_DIFFICULTY_BOUNDS = (1, 99)


class CheckForm(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.ability = Picker("Ability", [*((a.value, a) for a in Ability), ("None", None)])
        self.ability.set_value(Ability.STR)
        self.kind = Picker("Check or save", [("Check", False), ("Save", True)])
        self.modifier = NumberField("Modifier")
        self.difficulty = NumberField("Difficulty", _DIFFICULTY_BOUNDS, DIFFICULTY)
        self.formula = figure("What is rolled", 1.15)
        self.terms = TermsLabel(session)
        self.terms.setAlignment(self.formula.alignment())
        for picker in (self.ability, self.kind):
            picker.currentIndexChanged.connect(self.changed)
        for spin in (self.modifier, self.difficulty):
            spin.valueChanged.connect(self.changed)
        choices = row(
            (captioned("Ability", self.ability), 1),
            (captioned("Roll", self.kind), 1),
            (captioned("Modifier", self.modifier), 1),
            (captioned("Difficulty", self.difficulty), 1),
        )
        layout = column(choices, row(self.formula, (self.terms, 1)), STRETCH, spacing=6)
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(layout)
