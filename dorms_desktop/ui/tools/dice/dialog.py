"""The dice dialog, which stays open beside the table."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QTabWidget, QWidget

from dorms_desktop.dice.expression import DiceError
from dorms_desktop.dice.labels import split_label
from dorms_desktop.dice.notation import first_ability, parse
from dorms_desktop.rules.actions.rolls import RollCheck, RollDice, with_edge
from dorms_desktop.rules.engine.command import Run
from dorms_desktop.rules.engine.game import DiceMode
from dorms_desktop.rules.figures.abilities import modifiers
from dorms_desktop.rules.mechanics.d20 import EDGE_DIE, check_bonus, edge_of
from dorms_desktop.rules.model.fight import Situation
from dorms_desktop.rules.model.log import Rolled
from dorms_desktop.rules.model.settings import SavedRoll
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.tools.dice.check_form import CheckForm
from dorms_desktop.ui.tools.dice.history import HistoryModel, rolls_among
from dorms_desktop.ui.tools.dice.odds_panel import OddsPanel
from dorms_desktop.ui.tools.dice.result import ResultCard
from dorms_desktop.ui.tools.dice.roll_list import RollList
from dorms_desktop.ui.tools.dice.saved import SavedRolls
from dorms_desktop.ui.tools.dice.tray import Tray
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.flag import Flag
from dorms_desktop.ui.widgets.keys import add_undo_keys, is_enter
from dorms_desktop.ui.widgets.number_field import all_read
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, button, column, frame, label, row
from dorms_desktop.ui.widgets.prompt import PromptPanel

_WHOLE_PARTY = "*"


class DiceDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent, "Dice", kept=True)
        self._session = session
        self._taken_up: SavedRoll | None = None
        self._recalled = -1
        sides = row((self._roller(), 5), (self._lists(), 2), spacing=14, margin=14)
        self.setLayout(sides)
        self.take_room(54, 34)
        add_undo_keys(self, session)
        session.changed.connect(self._changed)
        session.prompt_changed.connect(self._show_prompt)
        session.refused.connect(self._refused)
        self.card.show_rolls([each.entry for each in self.history.rows[:1]])

    def _roller(self) -> QWidget:
        self.tray, self.check = Tray(), CheckForm(self._session)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Kind of roll")
        self.tabs.addTab(self.tray, "Dice")
        self.tabs.addTab(self.check, "Check or save")
        self.problem = Flag("error")
        self.who = Picker("Who rolls", letters=10)
        self.advantage, self.disadvantage = QCheckBox("&Advantage"), QCheckBox("&Disadvantage")
        self.in_the_box, self.real_dice = QCheckBox("In the &Box"), QCheckBox("&Real dice")
        self.advantage.setToolTip(f"Adds 1d{EDGE_DIE}")
        self.disadvantage.setToolTip(f"Subtracts 1d{EDGE_DIE}")
        self.in_the_box.setChecked(True)
        self.in_the_box.setToolTip("Only the GM sees the roll. Untick it to show the players")
        self.real_dice.setToolTip("Type in what the dice on the table show")
        self.roll = button("Roll", self._roll, "primary", key="Enter")
        self.card, self.odds = ResultCard(), OddsPanel()
        self.prompt = PromptPanel(self._session)
        self._lower = QStackedWidget()
        self._lower.addWidget(self.odds)
        self._lower.addWidget(self.prompt)

        self.tray.thrown.connect(self._roll)
        self.tray.changed.connect(self._preview)
        self.check.changed.connect(self._preview)
        self.who.currentIndexChanged.connect(self._preview)
        self.advantage.toggled.connect(self._preview)
        self.disadvantage.toggled.connect(self._preview)
        self.tabs.currentChanged.connect(self._list_rollers)
        self.odds.target_chosen.connect(self._aimed)
        ways = row(self.advantage, self.disadvantage, self.in_the_box, self.real_dice, STRETCH)
        ways.setSpacing(16)
        go = row(label("Rolled by", "muted"), (self.who, 1), STRETCH, self.roll)
        return frame(
            column(self.tabs, self.problem, ways, go, self.card, (self._lower, 1), spacing=10)
        )

    def _lists(self) -> QWidget:
        self.saved = SavedRolls(self._session, self._notation_to_save)
        self.saved.list.taken.connect(self._take_saved)
        self.saved.list.thrown.connect(self._throw_saved)
        self.history = HistoryModel(self._session, self)
        self.past = RollList("History", self.history, "Every roll is listed here.")
        self.past.taken.connect(self._take_past)
        self.past.thrown.connect(self._throw_past)
        past = column(label("History", "caption"), (self.past, 1), spacing=4)
        return frame(column((self.saved, 2), (past, 3), spacing=14))

    @property
    def _is_check(self) -> bool:
        return self.tabs.currentWidget() is self.check

    def _list_rollers(self) -> None:
        state = self._session.state
        party = state.party()
        rollers = [(each.name, each.id) for each in (*party, *state.spawns.values())]
        if not self._is_check:
            self.who.set_choices([("The GM", None), *rollers])
        else:
            everyone = [("The whole party", _WHOLE_PARTY)] if len(party) > 1 else []
            self.who.set_choices([*rollers[: len(party)], *everyone, *rollers[len(party) :]])
        self._preview()

    def _check_command(self) -> RollCheck:
        who, form = self.who.value(), self.check
        party = tuple(each.id for each in self._session.state.party())
        situation = Situation(
            advantage=self.advantage.isChecked(),
            disadvantage=self.disadvantage.isChecked(),
            modifier=form.modifier.value(),
        )
        return RollCheck(
            who=party if who == _WHOLE_PARTY else (who,) if who else (),
            ability=form.ability.value(),
            is_save=form.kind.value(),
            difficulty=form.difficulty.value(),
            situation=situation,
            secret=self.in_the_box.isChecked(),
        )

    def _dice_command(self) -> RollDice:
        """Raises `DiceError` for a line that cannot be rolled."""
        line, who, saved = self.tray.notation.text(), self.who.value(), self._taken_up
        text, name = split_label(line)
        if who is None and (named := first_ability(text)):
            raise DiceError(
                f"Choose who rolls, to take {named[0]} from.", line.index(text) + named[1]
            )
        if saved and saved.expression == text and not name:
            name = saved.name
        edge = edge_of(self.advantage.isChecked(), self.disadvantage.isChecked())
        return RollDice(text, who, name, secret=self.in_the_box.isChecked(), edge=edge)

    def _preview(self) -> None:
        self.problem.say()
        if self._is_check:
            self._preview_check(self._check_command())
            return
        try:
            roll = self._dice_command()
        except DiceError as error:
            self.odds.show_nothing(str(error))
        else:
            state = self._session.state
            abilities = modifiers(state.creature(roll.who), state.tables) if roll.who else None
            self.odds.show_odds((with_edge(parse(roll.expression), roll.edge), abilities))

    def _preview_check(self, check: RollCheck) -> None:
        if len(check.who) != 1:
            self.check.formula.setText("Each rolls their own d20" if check.who else "")
            self.check.terms.show_terms(())
            self.odds.show_nothing(
                "Choose one character to see the odds."
                if check.who
                else "A check needs a character. Add one on the Characters page."
            )
            return
        state, who = self._session.state, check.who[0]
        formula = check.formula(state, who)
        self.check.formula.setText(str(formula))
        bonus = check_bonus(state, who, check.ability, check.is_save, check.situation)
        self.check.terms.show_terms(bonus.terms)
        self.odds.show_odds((formula, None), check.difficulty)

    def _aimed(self, target: int) -> None:
        least, most = self.check.difficulty.quantity.bounds
        if self._is_check and least <= target <= most:
            self.check.difficulty.setValue(target)

    def _roll(self) -> None:
        self.problem.say()
        if not all_read(self):
            return
        try:
            command = self._check_command() if self._is_check else self._dice_command()
        except DiceError as error:
            self._point_at(error)
            return
        self._recalled = -1
        self.tray.notation.selectAll()
        is_typed = self.real_dice.isChecked()
        self._session.run(Run(command, dice=DiceMode.TYPED) if is_typed else command)

    def _point_at(self, error: DiceError) -> None:
        self.problem.say(str(error))
        line = self.tray.notation
        line.setFocus()
        if error.position is not None:
            rest = line.text()[error.position :]
            line.setCursorPosition(error.position)
            line.cursorForward(True, len(word[0]) if (word := re.match(r"\w+|.", rest)) else 0)

    def _notation_to_save(self) -> str | None:
        if self._is_check:
            if len(self._check_command().who) == 1:
                return self.check.formula.text()
            self.problem.say("Choose one character to save their roll.")
            return None
        try:
            text, _ = split_label(self.tray.notation.text())
        except DiceError as error:
            self._point_at(error)
            return None
        return text.strip()

    def _take_up(self, notation: str) -> None:
        self.tabs.setCurrentWidget(self.tray)
        self.tray.notation.setText(notation)

    def _take_saved(self, place: int) -> None:
        self._taken_up = self.saved.rolls[place]
        self._take_up(self._taken_up.expression)

    def _throw_saved(self, place: int) -> None:
        self._take_saved(place)
        self._roll()

    def _take_past(self, place: int) -> bool:
        fact = self.history.rows[place].entry.fact
        if notation := fact.notation if isinstance(fact, Rolled) else None:
            # The line holds whatever d4 was rolled with it.
            self.advantage.setChecked(False)
            self.disadvantage.setChecked(False)
            self._take_up(notation)
        return notation is not None

    def _throw_past(self, place: int) -> None:
        if self._take_past(place):
            self._roll()

    def _recall(self, step: int) -> None:
        place = self._recalled + step
        while 0 <= place < len(self.history.rows):
            if self._take_past(place):
                self._recalled = place
                return
            place += step

    def _changed(self, change: Change) -> None:
        if fresh := rolls_among(change.logged):
            self.card.show_rolls([each.entry for each in fresh])
            self.past.scrollToTop()
        elif change.withdrawn:
            self.card.show_rolls([each.entry for each in self.history.rows[:1]])
        if change.writes and self.isVisible():
            self._list_rollers()

    def _refused(self, reason: str) -> None:
        if self.isActiveWindow():
            self.problem.say(reason)

    def _show_prompt(self) -> None:
        was_asking = self._lower.currentWidget() is self.prompt
        self._lower.setCurrentWidget(self.prompt if self._session.prompt else self.odds)
        if self._session.prompt:
            self.prompt.take_focus()
        elif was_asking:
            self._focus_on_the_roll()

    def _focus_on_the_roll(self) -> None:
        (self.roll if self._is_check else self.tray.notation).setFocus()
        self.tray.notation.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._list_rollers()
        self._focus_on_the_roll()
        self._show_prompt()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if is_enter(event):
            if not event.isAutoRepeat():
                self._roll()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.tray.notation.hasFocus():
            self._recall(1 if key == Qt.Key.Key_Up else -1)
        else:
            super().keyPressEvent(event)
