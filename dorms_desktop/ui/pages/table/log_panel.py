"""The log, over a field that rolls dice."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from dorms_desktop.dice.expression import DiceError
from dorms_desktop.dice.notation import first_ability
from dorms_desktop.rules.actions.rolls import RollDice
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.form import tick_box
from dorms_desktop.ui.panels.log_view import LogView
from dorms_desktop.ui.widgets.keys import CampaignUndo, is_enter
from dorms_desktop.ui.widgets.parts import column, field, label


class LogPanel(QFrame):
    """The keyboard stays in the field after a roll, where the next letters fire no hotkeys."""

    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__()
        self._session, self._selection = session, selection
        self._awaits_dice = False
        self.setProperty("role", "panel")
        self.setMinimumWidth(em(10))
        self.log = LogView(session)
        self.roll = field("Dice to roll", "Roll: 2d6 reaction")
        CampaignUndo(self.roll)
        self.roll.setToolTip("Enter rolls, and Esc goes back to the board (/)")
        self.shared = tick_box(
            "Show the players", tip="Unticked, a roll is made in the Box. Ctrl+Enter shows one roll"
        )
        self.shared.setFont(font(0.9))
        parts = label("Log", "caption"), (self.log, 1), self.roll, self.shared
        self.setLayout(column(*parts, spacing=6, margin=10))
        session.prompt_changed.connect(self._prompt_changed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.roll.hasFocus() or self.shared.hasFocus()) or not is_enter(event):
            event.ignore()
        elif not event.isAutoRepeat():
            held = event.modifiers()
            shared = self.shared.isChecked() or bool(held & Qt.KeyboardModifier.ControlModifier)
            self._roll(secret=not shared or bool(held & Qt.KeyboardModifier.ShiftModifier))

    def _roll(self, secret: bool) -> None:
        from dorms_desktop.dice.labels import split_label

        try:
            dice, name = split_label(self.roll.text())
        except DiceError as error:
            self._session.refused.emit(str(error))
            return
        # Only a roll that names an ability belongs to someone.
        who = next(iter(self._selection.subjects), None) if first_ability(dice) else None
        if self._session.run(RollDice(dice, who, name, secret)):
            self.roll.selectAll()
        self._awaits_dice = self._session.prompt is not None

    def _prompt_changed(self) -> None:
        if self._awaits_dice and self._session.prompt is None:
            self._awaits_dice = False
            self.roll.setFocus()
            self.roll.selectAll()
