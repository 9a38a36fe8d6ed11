"""One combatant's turn: who it is, what they have left, and a tab for each kind of action."""

from enum import StrEnum
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QStackedWidget

from dorms_desktop.rules.actions.affect import Affect
from dorms_desktop.rules.actions.attack import Attack
from dorms_desktop.rules.actions.maneuvers import TryManeuver
from dorms_desktop.rules.actions.minor import Draw, MinorAction, StowShield, TrySkill
from dorms_desktop.rules.encounter.declarations import describe
from dorms_desktop.rules.mechanics.budget import declaration_of, steps_left
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.fight import Action, Manner
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.powers.usable import is_declared, usable_powers
from dorms_desktop.rules.views.next_step import opening_action
from dorms_desktop.rules.views.suggestions import has_list
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.models.combatants import CombatantModel
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.form import Form
from dorms_desktop.ui.pages.table.actions.strike_form import StrikeForm
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.folding import Folding
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, label, row, tooltip


class Tab(StrEnum):
    """Each answers to its first letter."""

    ATTACK = "Attack"
    MANEUVER = "Maneuver"
    CAST = "Cast"
    USE = "Use item"
    DEFEND = "Defend"
    OTHER = "Other"


_TABS = {
    Action.ATTACK: Tab.ATTACK,
    Action.CAST: Tab.CAST,
    Action.USE: Tab.USE,
    Action.DEFEND: Tab.DEFEND,
    Action.OTHER: Tab.OTHER,
}
_POWER_TABS = {Tab.CAST: Action.CAST, Tab.USE: Action.USE}
# A tab, and whether it shows the form that is filled in by hand.
_Shown = tuple[Tab, bool]


def _is_minor(state: State, command: object) -> bool:
    """After one of these the turn goes back to where it opened, so that Enter attacks."""
    if isinstance(command, TrySkill):
        return command.manner is not Manner.HIDE
    if isinstance(command, Affect):
        return command.is_minor(state)
    return isinstance(command, Draw | StowShield | MinorAction)


class TurnForm(Form):
    def __init__(self, session: Session, model: CombatantModel, selection: Selection) -> None:
        super().__init__(session, selection)
        self._model = model
        self._forms: dict[_Shown, Form] = {}
        self._fresh: set[_Shown] = set()
        self._by_hand = self._asked_for = False
        self._opening: tuple[State, str, Tab] | None = None
        self.tab = self._opened_on = Tab.ATTACK
        self._reopen = False
        self.title = ElidedLabel()
        self.title.setFont(font(1.3, title=True))
        self.title.setMinimumWidth(em(5))
        self.declared = ElidedLabel(role="accent")
        self.major, self.movement = label(role="budget"), label(role="budget")
        for pill in (self.major, self.movement):
            pill.setFont(font(0.86, bold=True))
        self.tabs = {tab: button(tab.value, partial(self.open, tab), "tab") for tab in Tab}
        group = QButtonGroup(self)
        for tab, widget in self.tabs.items():
            widget.setCheckable(True)
            widget.setToolTip(f"{tab.value} ({tab.value[0]})")
            group.addButton(widget)
        self._stack = QStackedWidget()
        pills = column(STRETCH, row(self.major, self.movement, spacing=4), STRETCH, spacing=0)
        heading = Folding(row(self.title, pills, STRETCH), row(*self.tabs.values(), spacing=3))
        self.setLayout(column(heading, self.declared, (self._stack, 1), spacing=5))
        session.finishing.connect(self._finishing)

    @property
    def form(self) -> Form:
        if self._shown not in self._forms:
            self._forms[self._shown] = form = self._build(self.tab)
            form.finished.connect(self.finished)
            self._stack.addWidget(form)
        return self._forms[self._shown]

    @property
    def _shown(self) -> _Shown:
        return self.tab, self._by_hand

    def _build(self, tab: Tab) -> Form:
        session, selection = self.session, self.selection
        if tab in (Tab.ATTACK, Tab.MANEUVER):
            return StrikeForm(session, self._model, selection, tab is Tab.MANEUVER)
        if tab in (Tab.DEFEND, Tab.OTHER):
            from dorms_desktop.ui.pages.table.actions.choice_form import ChoiceForm

            return ChoiceForm(session, selection, tab is Tab.DEFEND)
        if self._by_hand:
            from dorms_desktop.ui.pages.table.actions.affect_form import AffectForm

            by_hand = AffectForm(session, selection, _POWER_TABS[tab])
            by_hand.back.clicked.connect(self._back_to_list)
            by_hand.kept.connect(lambda name, targets: self.form.choose(name, targets))
            return by_hand
        from dorms_desktop.ui.pages.table.actions.power_form import PowerForm

        powers = PowerForm(session, selection, _POWER_TABS[tab])
        powers.by_hand.connect(self._fill_in)
        return powers

    def open(self, tab: Tab) -> None:
        self._asked_for = True
        if tab is self.tab:
            self.form.again()
        else:
            self._turn_to(tab)
            self.refresh()

    def _turn_to(self, tab: Tab) -> None:
        """With nothing to list, or with a mere name declared, the form is filled in by hand."""
        state, who = self.selection.state, self.selection.actor or ""
        self.tab, self._by_hand = tab, False
        if action := _POWER_TABS.get(tab):
            declared, powers = declaration_of(state, who), usable_powers(state, who)
            if declared and declared.action is action and declared.what:
                self._by_hand = not any(is_declared(each, declared.what) for each in powers)
            else:
                self._by_hand = not has_list(state, who, action)

    def _fill_in(self, name: str) -> None:
        self._by_hand = True
        self.refresh()
        self.form.choose(name, ())

    def choose(self, name: str, targets: tuple[str, ...]) -> None:
        powers = usable_powers(self.selection.state, self.selection.actor or "")
        self._by_hand = not any(is_declared(each, name) for each in powers)
        self.refresh()
        self.form.choose(name, targets)

    def _back_to_list(self) -> None:
        self._by_hand = False
        self._fresh.discard(self._shown)
        self.refresh()
        self.finished.emit()

    def _opening_tab(self, state: State, who: str) -> Tab:
        """Worked out once for each state, since a monster's powers are weighed for it."""
        if not (self._opening and self._opening[0] is state and self._opening[1] == who):
            self._opening = state, who, _TABS[opening_action(state, who)]
        return self._opening[2]

    def reset(self) -> None:
        self._reopen = self._asked_for = False
        self._fresh.clear()
        if who := self.selection.actor:
            self._opened_on = self._opening_tab(self.selection.state, who)
            self._turn_to(self._opened_on)

    def _finishing(self, command: object) -> None:
        if isinstance(command, Attack | TryManeuver):
            if isinstance(form := self._forms.get(self._shown), StrikeForm):
                form.clear_choices()
            self.selection.expect_attack()
        elif self.tab in (Tab.OTHER, Tab.USE) and _is_minor(self.selection.state, command):
            self._reopen = True

    def refresh(self) -> None:
        state, who = self.selection.state, self.selection.actor
        if who is None:
            return
        # Such as a failed morale check, or a Hold that is fired, in the middle of the turn.
        opening = self._opening_tab(state, who)
        upset = opening is not self._opened_on
        if self._asked_for and {opening, self._opened_on} == {Tab.ATTACK, Tab.CAST}:
            upset = False  # A suggestion gives way to the GM's own choice.
        if self._reopen or (upset and not state.combatant(who).budget.major_spent):
            self.reset()
        if self.tab is Tab.CAST and self.selection.actors[1:] and not self._asked_for:
            self._turn_to(Tab.ATTACK)  # Only an attack is made as a crowd.
        form = self.form
        if self._shown not in self._fresh:
            self._fresh.add(self._shown)
            form.reset()
        form.refresh()
        self._stack.setCurrentWidget(form)
        self.tabs[self.tab].setChecked(True)
        name, others = state.name(who)[:40], len(self.selection.actors) - 1
        if others and self.tab is Tab.ATTACK:
            self.title.setText(f"{name} and {counted(others, 'other')}")
        else:
            own_turn = state.current_fight().active == who
            self.title.setText(f"{name}'s turn" if own_turn else f"{name}, out of turn")
        self._show_budget(state, who)

    def _show_budget(self, state: State, who: str) -> None:
        budget, declared = state.combatant(who).budget, declaration_of(state, who)
        steps = steps_left(state, who)
        can_act = not budget.major_spent or bool(budget.strikes_left)
        can_move = steps > 0 if declared else not budget.move_spent or budget.steps_in_hand > 0
        action = "Action" if declared else "Major"
        move = f"Move {steps}" if declared else "Move"
        for pill, left, text, spent in (
            (self.major, can_act, action, f"{action} spent"),
            (self.movement, can_move, move, "Move spent" if budget.move_spent else "No move"),
        ):
            pill.setText(text if left else spent)
            pill.setEnabled(left)
        trade = "" if declared or budget.major_spent else " The major action buys a second move."
        self.movement.setToolTip(tooltip(f"{counted(steps, 'position')} left this round.{trade}"))
        plan = f"Declared: {describe(state, declared)}" if declared else ""
        self.declared.setText("   ·   ".join(filter(None, (plan, self._powers_line(state, who)))))
        self.declared.setVisible(bool(self.declared.text()))

    def _powers_line(self, state: State, who: str) -> str:
        """What a monster could do in place of its attack."""
        powers = usable_powers(state, who) if who in state.spawns else []
        self.tabs[Tab.CAST].setText("Powers" if powers else Tab.CAST.value)
        if not powers or self.tab is Tab.CAST:
            return ""
        each = (x.label + ("" if x.left is None else f" ({x.left} left)") for x in powers)
        return f"Powers (C): {', '.join(each)}"

    def perform(self) -> None:
        self.form.perform()

    def take_key(self, event: QKeyEvent) -> bool:
        if event.text().upper() == "P" and self.selection.actor in self.selection.state.spawns:
            self.open(Tab.CAST)
            return True
        return self.form.take_key(event)
