"""Defending, and the other actions: a numbered button for each that applies just now."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy

from dorms_desktop.rules.engine.command import objections
from dorms_desktop.rules.mechanics.d20 import DIFFICULTY
from dorms_desktop.rules.views.suggestions import Offered, defenses, other_actions
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.form import DIGITS, Form, SituationBar
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.number_field import NumberField, all_read
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    button,
    column,
    label,
    literal,
    row,
    scrolling,
    set_role,
    tooltip,
)

_COLUMNS = 3


class ChoiceForm(Form):
    """Enter takes the first, which is the one declared or the most pressing."""

    def __init__(self, session: Session, selection: Selection, defending: bool) -> None:
        super().__init__(session, selection)
        self._defending = defending
        self.offers: list[Offered] = []
        self.buttons: list[QPushButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(5)
        for number in range(_COLUMNS):
            self._grid.setColumnStretch(number, 1)
        self.situation = SituationBar("Modifier")
        self.difficulty = NumberField("Difficulty", (1, 99), DIFFICULTY)
        self.hint = ElidedLabel(role="muted")
        checks = (self.situation, label("Difficulty", "muted"), self.difficulty)
        last = row(*(() if defending else checks), (self.hint, 1))
        self.setLayout(column((scrolling(column(self._grid, STRETCH)), 1), last, spacing=5))
        self.situation.changed.connect(self.refresh)
        self.difficulty.valueChanged.connect(self.refresh)

    def reset(self) -> None:
        self.situation.reset()
        self.difficulty.setValue(DIFFICULTY)

    def refresh(self) -> None:
        state, who = self.selection.state, self.selection.actor
        if who is None:
            return
        picked = next(iter(self.selection.ids), None)
        if self._defending:
            self.offers = defenses(state, who)
        else:
            check = self.difficulty.value(), self.situation.value()
            self.offers = other_actions(state, who, picked, *check)
        while (number := len(self.buttons)) < len(self.offers):
            self.buttons.append(button("", partial(self._take, number), "choice"))
            self.buttons[-1].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._grid.addWidget(self.buttons[-1], *divmod(number, _COLUMNS))
        for number, widget in enumerate(self.buttons):
            widget.setVisible(number < len(self.offers))
            for offer in self.offers[number : number + 1]:
                key = DIGITS[number : number + 1] if number else "Enter"
                text = literal(offer.label, 30)
                widget.setText(f"{key}   {text}" if number else f"{text}   {key}")
                widget.setAccessibleName(offer.label)
                widget.setToolTip(tooltip(f"{offer.label}\n{offer.tip}"))
        against = " ".join(objections(state, self.offers[0].command))
        self.hint.setText(against or self.offers[0].tip)
        set_role(self.buttons[0], "choice" if against else "primary")

    def _take(self, number: int) -> None:
        if number < len(self.offers) and all_read(self):
            self.finished.emit()
            self.session.run(self.offers[number].command)

    def perform(self) -> None:
        self._take(0)

    def take_key(self, event: QKeyEvent) -> bool:
        if event.text() and event.text() in DIGITS:
            self._take(DIGITS.index(event.text()))
            return True
        return not self._defending and self.situation.take_key(event)
