"""What a player proposes from a phone. It stands in front of the turn's form, for Enter."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPushButton,
    QWidget,
)

from dorms_desktop.dice.rollers import HighestRoller
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.actions.attack import Attack
from dorms_desktop.rules.actions.maneuvers import ON_A_HIT, TryManeuver
from dorms_desktop.rules.actions.use_power import UsePower
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.model.fight import Action
from dorms_desktop.rules.powers.casting import is_hostile
from dorms_desktop.rules.views.power_odds import power_odds
from dorms_desktop.rules.views.seat_turn import Proposal
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.attack_cards import AttackCards
from dorms_desktop.ui.pages.table.actions.form import Form
from dorms_desktop.ui.pages.table.actions.strike_form import StrikeForm
from dorms_desktop.ui.pages.table.actions.turn_form import Tab, TurnForm
from dorms_desktop.ui.panels.casting.figures import columns
from dorms_desktop.ui.panels.casting.lists import CaughtList, Line
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, row

_HINT = "Any other key or click plays on without it, and Esc brings it back."


class ProposalCard(QWidget):
    """`stepped_aside` is emitted whenever `is_due` may have changed by the GM's doing."""

    stepped_aside = Signal()

    def __init__(self, session: Session, selection: Selection, form: Callable[[], Form]) -> None:
        super().__init__()
        self._session, self._selection, self._form = session, selection, form
        self._aside = False
        self._selected: tuple[str, ...] = ()
        self.who, self.words = ElidedLabel(role="accent"), ElidedLabel()
        self.who.setFont(font(bold=True))
        self.words.setFont(font(1.45, title=True))
        self.cards = AttackCards(session)
        self.caught = CaughtList()
        self.caught.setAccessibleName("Who would be caught")
        self.caught.setMaximumWidth(em(20))
        self.caught.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Enter stays the card's.
        self._accept = button("", self.accept, "primary")
        decline = button("Decline", self.decline, key="N")
        self._adjust = button(
            "Adjust", self.adjust, tip="Opens the usual form, filled in as proposed", key="J"
        )
        buttons = row((ElidedLabel(_HINT, "muted"), 1), decline, self._adjust, self._accept)
        heading = column(self.who, self.words, spacing=0)
        odds = (self.cards, 100), (self.caught, 100)
        self.setLayout(column(heading, *odds, STRETCH, buttons, spacing=6))
        selection.changed.connect(self._selection_changed)

    @property
    def _proposal(self) -> Proposal | None:
        return self._session.players.proposal

    @property
    def _blow(self) -> Attack | TryManeuver | None:
        last = self._proposal.commands[-1:] if self._proposal else ()
        return next((each for each in last if isinstance(each, Attack | TryManeuver)), None)

    @property
    def is_due(self) -> bool:
        proposal = self._proposal
        return bool(proposal and not self._aside and proposal.who == self._selection.actor)

    def follow(self) -> None:
        """A new proposal never takes the place of a field that the GM is typing in."""
        focused = QApplication.focusWidget()
        is_field = isinstance(focused, QLineEdit | QAbstractSpinBox | QComboBox)
        self._aside = bool(focused and is_field and self._form().isAncestorOf(focused))
        self._selected = self._selection.ids
        self._fill()
        if (blow := self._blow) and self.is_due:
            self._selection.aim(blow.target)
        if self._proposal and not (self.is_due and self.parentWidget().isVisible()):  # type: ignore[union-attr]
            self._session.notice.emit(f"{self.who.text()}: {self._proposal.words}")

    def _fill(self) -> None:
        if proposal := self._proposal:
            self.who.setText(f"{self._session.state.name(proposal.who)} proposes")
            self.words.setText(proposal.words)
            self.setAccessibleName(f"{self.who.text()}: {proposal.words}")
            self._accept.setText(f"{'Accept' if proposal.commands else 'Fill it in'}   Enter")
            self._adjust.setVisible(bool(proposal.commands and proposal.targets))
            self.cards.setVisible(self._show_odds(proposal))
            self.caught.setVisible(self._show_caught(proposal))

    def _show_caught(self, proposal: Proposal) -> bool:
        """The player aimed without knowing of the hidden or the immune, so the GM is shown them."""
        state, use = self._session.state, proposal.commands[-1] if proposal.commands else None
        if not isinstance(use, UsePower):
            return False
        try:
            power, odds = use.usable(state).power, power_odds(state, use)
        except DormsError:
            return False
        figures, lines = columns(power), []
        for its in odds:
            name, warns = state.name(its.who), its.friend and is_hostile(power)
            if its.untouched:
                lines.append(Line(text=name, remark=its.untouched, dim=True))
            else:
                shown = tuple(word(its) for _, word in figures)
                lines.append(Line(text=name, ticked=warns or None, figures=shown, warns=warns))
        self.caught.titles = [title for title, _ in figures]
        self.caught.show_lines(lines)
        return bool(lines)

    def _show_odds(self, proposal: Proposal) -> bool:
        if (blow := self._blow) is None:
            return False
        game = Game(self._session.state, HighestRoller(), anyway=True)
        try:
            for move in proposal.commands[:-1]:
                move.apply(game)
            if isinstance(blow, Attack):
                plan, on_a_hit = blow.plan(game.state, proposal.who), ""
            else:
                plan, on_a_hit = blow.plan(game.state), ON_A_HIT[blow.maneuver]
        except DormsError:
            return False
        self.cards.show_plan(game.state, plan, on_a_hit, [])
        return True

    def _selection_changed(self) -> None:
        if self._selection.ids not in ((), self._selected):
            self.step_aside()
        elif self.is_due:
            self._fill()

    def step_aside(self) -> None:
        if self.is_due:
            self._aside = True
            self.stepped_aside.emit()

    def come_back(self) -> None:
        self._aside, self._selected = False, self._selection.ids
        self._fill()
        self.stepped_aside.emit()

    def take_key(self, name: str, text: str) -> bool:
        """Whether the key was one of its own. Another that types something passes it by."""
        if not self.isVisible():
            return False
        own = {"Return": self.accept, "Enter": self.accept, "N": self.decline, "J": self.adjust}
        if name in ("Return", "Enter") and isinstance(QApplication.focusWidget(), QPushButton):
            return False
        if name in own:
            own[name]()
        elif text:
            self.step_aside()
        return name in own

    def _settle(self, accepted: bool) -> Proposal | None:
        if proposal := self._proposal:
            self._session.players.proposal_settled.emit(proposal.who, accepted)
        return proposal

    def accept(self) -> None:
        if self._proposal and not self._proposal.commands:
            self.adjust()
        elif proposal := self._settle(accepted=True):
            for command in proposal.commands:
                if not self._session.run(command):
                    break

    def decline(self) -> None:
        self._settle(accepted=False)

    def adjust(self) -> None:
        turn, proposal, blow = self._form(), self._proposal, self._blow
        if not (isinstance(turn, TurnForm) and proposal and proposal.targets):
            return
        self._settle(accepted=True)
        if blow:
            self._selection.aim(blow.target)
            tab = Tab.ATTACK if isinstance(blow, Attack) else Tab.MANEUVER
        else:
            tab = Tab.CAST if proposal.action is Action.CAST else Tab.USE
        if turn.tab is not tab:
            turn.open(tab)
        form = turn.form
        if isinstance(form, StrikeForm) and isinstance(blow, Attack) and blow.weapon:
            form.choose_weapon(blow.weapon)
        elif isinstance(form, StrikeForm) and isinstance(blow, TryManeuver):
            form.maneuver.set_value(blow.maneuver)
        elif proposal.thing:
            turn.choose(proposal.thing, proposal.targets)
        turn.refresh()
