"""The six scores with their saves, and hit points."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton

from dorms_desktop.rules.edits.characters import RollAbilities, RollHitPoints, hit_point_dice
from dorms_desktop.rules.figures.abilities import SCORE_DICE, modifier, save
from dorms_desktop.rules.model.character import AVERAGE_SCORE, Character
from dorms_desktop.rules.model.creature import Ability
from dorms_desktop.rules.model.record import HIT_POINT_BOUNDS, SCORE_BOUNDS
from dorms_desktop.ui.base.theme import font
from dorms_desktop.ui.forms.fields import AmountField
from dorms_desktop.ui.pages.characters.panel import CharacterDraft, Panel
from dorms_desktop.ui.widgets.captions import captioned, figure
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.number_field import HIT_POINTS
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    action,
    button,
    column,
    label,
    row,
    set_role,
    tooltip,
)
from dorms_desktop.ui.widgets.terms import TermsLabel


def _press_on(roll: QPushButton, keys: str) -> None:
    """A button's own shortcut waits for an animation, and the next keys would go astray."""
    press = action(roll, roll.text(), roll.click, keys)
    press.setAutoRepeat(False)
    roll.addAction(press)


class AbilitiesPanel(Panel):
    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__(draft)
        self.roll = button(f"Roll {SCORE_DICE}", self._roll, tip="Roll all six, in order (Alt+R)")
        _press_on(self.roll, "Alt+R")
        self.scores = {
            a: AmountField(draft, ("scores", a), a.value, SCORE_BOUNDS, value=AVERAGE_SCORE)
            for a in Ability
        }
        self.modifiers = {a: figure(f"{a.value} modifier", 1.15) for a in Ability}
        self.saves = {a: figure(f"{a.value} save", 1.15) for a in Ability}
        self.save_terms = TermsLabel(draft.session)
        grid = QGridLayout()
        grid.setVerticalSpacing(8)
        centre = Qt.AlignmentFlag.AlignCenter
        for place, heading in enumerate(("Score", "Mod", "Save"), 1):
            grid.addWidget(label(heading, "caption"), 0, place, centre)
        for place, ability in enumerate(Ability, 1):
            name = label(ability.value)
            name.setFont(font(bold=True))
            grid.addWidget(name, place, 0)
            grid.addWidget(self.scores[ability], place, 1)
            grid.addWidget(self.modifiers[ability], place, 2, centre)
            grid.addWidget(self.saves[ability], place, 3, centre)
        head = row(label("Abilities", "caption"), STRETCH, self.roll)
        self.setLayout(column(head, grid, self.save_terms, STRETCH, margin=12))

    def refresh(self, character: Character) -> None:
        tables = self.draft.tables
        for ability in Ability:
            saving = save(character, ability, tables)
            self.modifiers[ability].setText(f"{modifier(character, ability, tables):+d}")
            self.saves[ability].setText(f"{saving.value:+d}")
            self.saves[ability].setToolTip(tooltip(f"{ability.value} save: {str(saving) or '+0'}"))
        self.save_terms.show_terms(save(character, None, tables).terms)
        set_role(self.roll, "" if character.scores else "primary")

    def _roll(self) -> None:
        self.draft.session.run(RollAbilities(self.draft.id))


class HitPointsPanel(Panel):
    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__(draft)
        self.roll = button("Roll", self._roll, tip="Roll the hit points of every level (Alt+P)")
        _press_on(self.roll, "Alt+P")
        self.hp = AmountField(draft, ("hp",), "Hit points", HIT_POINTS)
        self.max_hp = AmountField(
            draft, ("max_hp",), "Maximum hit points", (1, HIT_POINT_BOUNDS[1])
        )
        for control in (self.hp, self.max_hp):
            control.setFont(font(1.45, bold=True))
        self.dice = ElidedLabel(role="muted")
        self.dice.setFont(font(0.9))
        head = row(label("Hit points", "caption"), STRETCH, self.roll)
        figures = row((captioned("Now", self.hp), 1), (captioned("Maximum", self.max_hp), 1))
        self.setLayout(column(head, figures, self.dice, spacing=6, margin=12))

    def refresh(self, character: Character) -> None:
        dice = hit_point_dice(character, self.draft.tables)
        self.dice.setText(f"{dice} for each level" if dice else "The class gives the hit die")
        set_role(self.roll, "primary" if character.scores and character.max_hp == 1 else "")

    def _roll(self) -> None:
        self.draft.session.run(RollHitPoints(self.draft.id))
