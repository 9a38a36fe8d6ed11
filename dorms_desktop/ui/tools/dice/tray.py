"""The buttons for single dice, and the line in which any roll can be written."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from dorms_desktop.dice.expression import Dice, DiceError, Number, Operation, plus
from dorms_desktop.dice.notation import MAX_DICE, MAX_SIDES, MAX_TERMS, parse
from dorms_desktop.rules.model.record import HIT_POINT_BOUNDS
from dorms_desktop.rules.model.tables import DIE_SIZES
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.widgets.keys import CampaignUndo
from dorms_desktop.ui.widgets.number_field import NumberField, when_read
from dorms_desktop.ui.widgets.parts import button, column, field, label, row, tooltip

SIDES = (*DIE_SIZES, 20, 100)
_NOTATION = f"""2d6+1, d%, (1d8+2)×3, 3d6/2 (rounds down)
4d6kh3 keeps the highest three, and 2d20kl1 the lowest one
1d2+STR takes the modifier of whoever rolls
At most {MAX_DICE:,} dice, {MAX_SIDES:,} sides and {MAX_TERMS} terms"""


class Tray(QWidget):
    changed = Signal()
    thrown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.notation = field("Roll", "Type a roll, such as 4d6kh3 or 1d8+STR", "d20")
        self.notation.setFont(font(1.3))
        self.notation.setToolTip(tooltip(_NOTATION))
        CampaignUndo(self.notation)
        self.notation.textChanged.connect(self.changed)
        self.count = NumberField("Number of dice", (1, MAX_DICE), 1)
        self.modifier = NumberField("Modifier", HIT_POINT_BOUNDS, word="{:+}")
        self.count.valueChanged.connect(self._restate)
        self.modifier.valueChanged.connect(self._restate)
        self.dice = {}
        for sides in SIDES:
            tip = "Click to roll. Shift+click adds the dice to the line instead"
            die = self.dice[sides] = button(
                f"d{sides}", when_read(self, partial(self._throw, sides)), tip=tip
            )
            die.setMinimumSize(die.sizeHint().width(), em(2.1))
            die.setFont(font(bold=True))
        amounts = row(
            label("Count", "muted"), self.count, label("Modifier", "muted"), self.modifier
        )
        line = row((self.notation, 1), amounts)
        layout = column(line, row(*((die, 1) for die in self.dice.values()), spacing=5))
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)

    def _written(self, sides: int) -> str:
        return str(plus(Dice(self.count.value(), sides), self.modifier.value()))

    def _throw(self, sides: int) -> None:
        so_far = self.notation.text().strip()
        if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            more = str(Dice(self.count.value(), sides))
            self.notation.setText(f"{so_far} + {more}" if so_far else more)
        else:
            self.notation.setText(self._written(sides))
            self.thrown.emit()

    def _restate(self) -> None:
        """Count and modifier rewrite a line that a button could have written, and no other."""
        try:
            roll = parse(self.notation.text())
        except DiceError:
            return
        if isinstance(roll, Operation) and roll.sign in "+-" and isinstance(roll.right, Number):
            roll = roll.left
        if isinstance(roll, Dice) and roll.keep is None:
            self.notation.setText(self._written(roll.sides))
