"""The table screen's panels, put together."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from dorms_desktop.rules.actions.declared_turn import EndTurn
from dorms_desktop.rules.model.character import Maneuver
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.board.view import Board
from dorms_desktop.ui.models.combatants import CombatantModel
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.panel import ActionPanel, Mode
from dorms_desktop.ui.pages.table.actions.strike_form import StrikeForm
from dorms_desktop.ui.pages.table.actions.turn_form import Tab, TurnForm
from dorms_desktop.ui.pages.table.log_panel import LogPanel
from dorms_desktop.ui.pages.table.monster_card import MonsterCard
from dorms_desktop.ui.pages.table.offers import OffersPanel
from dorms_desktop.ui.pages.table.quick_entry import QuickEntry
from dorms_desktop.ui.pages.table.roster_panel import RosterPanel
from dorms_desktop.ui.widgets.parts import column, frame
from dorms_desktop.ui.widgets.splitter import Splitter

if TYPE_CHECKING:
    from dorms_desktop.ui.pages.table.exploring.screen import ExploringScreen
    from dorms_desktop.ui.pages.table.fight_notes import FightNotes
    from dorms_desktop.ui.pages.table.forecasting import ForecastDialog

_TALL_MODES = (Mode.DECLARING, Mode.AFTERMATH)
_TALL_LINES, _USUAL_LINES = 20, 14.5


class TableScreen(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.model = CombatantModel(session)
        self.selection = selection = Selection(self.model)
        self.board = Board(session, self.model, selection)
        self.panel = ActionPanel(session, self.model, selection)
        self.roster = RosterPanel(session, self.model, selection, self.go_on)
        self.roster.forecast.clicked.connect(self.show_forecast)
        self.roster.monsters.clicked.connect(self.play_monsters)
        self.card, self.log_panel = MonsterCard(selection), LogPanel(session, selection)
        self.offers = OffersPanel(session, self.log_panel)
        self.quick_entry = QuickEntry(session, self.board)
        self._middle = Splitter(
            "table rows",
            (frame(column(self.board, margin=8), "panel"), em(23), 1),
            (self.panel, em(_USUAL_LINES), 0),
            orientation=Qt.Orientation.Vertical,
        )
        self._right = column(self.card, (self.log_panel, 1))
        right = frame(self._right)
        panes = (self.roster, em(14), 0), (self._middle, em(50), 1), (right, em(15.5), 0)
        self._fighting = Splitter("table", *panes)
        self._screens = column(self._fighting)
        self.setLayout(self._screens)
        self.is_exploring = self._setting_out = False
        self._notes_shown = ""
        self._usual_height: int | None = None

        for signal in (self.panel.settled, self.roster.settled):
            signal.connect(self.settle)
        self.roster.initiative.pressed.connect(self.settle)
        self.offers.answered.connect(self.settle)
        self.panel.mode_changed.connect(self._mode_changed)
        self._aim_as_asked()
        self.card.refresh()
        self.offers.refresh()
        self.setFocusProxy(self.board)
        session.changed.connect(self._follow)
        self._follow()

    @cached_property
    def exploring(self) -> ExploringScreen:
        from dorms_desktop.ui.pages.table.exploring.screen import ExploringScreen

        screen = ExploringScreen(self.session, self.start_fight, self.start_adding)
        screen.hide()
        self._screens.addWidget(screen)
        return screen

    @cached_property
    def notes(self) -> FightNotes:
        from dorms_desktop.ui.pages.table.fight_notes import FightNotes

        notes = FightNotes()
        self._right.insertWidget(0, notes)
        return notes

    @cached_property
    def forecast(self) -> ForecastDialog:
        from dorms_desktop.ui.pages.table.forecasting import ForecastDialog

        return ForecastDialog(self.session, self)

    def show_forecast(self) -> None:
        self.forecast.show()
        self.forecast.activateWindow()

    def play_monsters(self) -> None:
        from dorms_desktop.ui.pages.table.forecasting import play_monsters_turns

        play_monsters_turns(self.session)
        self._aim_as_asked()
        self.settle()

    def _aim_as_asked(self) -> None:
        """For a question about a blow that the GM did not aim just now."""
        prompt = self.session.prompt
        if prompt and (target := getattr(prompt.run.command, "target", None)):
            self.selection.aim(target)

    def _follow(self) -> None:
        fight = self.session.state.fight
        self._setting_out &= fight is None
        if (notes := fight.notes.strip() if fight else "") != self._notes_shown:
            self._notes_shown = notes
            self.notes.show_notes(notes)
        if (exploring := fight is None and not self._setting_out) != self.is_exploring:
            self.is_exploring = exploring
            self._change_screens()

    def _change_screens(self) -> None:
        """The one log panel goes along, so that an entry is laid out only once."""
        # PySide learns that a layout's item is gone only from `removeWidget`.
        for layout in (self._right, self.exploring.right):
            layout.removeWidget(self.log_panel)
        if self.is_exploring:
            self._fighting.hide()
            self.exploring.right.addWidget(self.log_panel, 1)
            self.exploring.show()
        else:
            self.exploring.hide()
            self._right.addWidget(self.log_panel, 1)
            self._fighting.show()
            self._screens.activate()
            self._mode_changed()
        self.setFocusProxy(self.exploring.marching if self.is_exploring else self.board)
        self.settle()

    def start_adding(self) -> None:
        """Between fights it brings up the empty board, until its form is finished with."""
        if self.is_exploring:
            self._setting_out = True
            self.panel.form.finished.connect(
                self.back_to_exploring, Qt.ConnectionType.UniqueConnection
            )
            self._follow()
        self.roster.start_adding()

    def back_to_exploring(self) -> None:
        self._setting_out = False
        self._follow()

    def showEvent(self, event: QShowEvent) -> None:
        self._mode_changed()
        self.roster.initiative.show_actor()

    def _mode_changed(self) -> None:
        """The grid and the aftermath borrow height from the board, and give it back."""
        if self.is_exploring:
            return
        room, height = self._middle.height(), self._middle.sizes()[1]
        if self.panel.mode in _TALL_MODES and self._usual_height is None:
            self._usual_height, height = height, max(height, min(em(_TALL_LINES), room * 11 // 20))
        elif self.panel.mode not in _TALL_MODES and self._usual_height is not None:
            height = self._usual_height
            self._usual_height = None
        self._middle.setSizes([room - self._middle.handleWidth() - height, height])
        self.settle()

    def settle(self) -> None:
        """Puts the keyboard where the next key is most likely meant to go."""
        if not self.isVisible():
            return
        if self.is_exploring:
            self.exploring.settle()
        elif self.session.prompt is not None:
            self.panel.prompt.take_focus()
        else:
            (self.panel.form if self.panel.mode is Mode.DECLARING else self.board).setFocus()

    def go_on(self) -> None:
        if self.panel.mode is Mode.BY_HAND:
            self.panel.leave_by_hand()
        if self.panel.mode in (Mode.TURN, Mode.LULL):
            self.session.run(EndTurn())
            self.settle()
        else:
            self.panel.form.perform()

    def start_fight(self) -> None:
        from dorms_desktop.ui.pages.table.start_dialog import StartDialog

        StartDialog(self.session, self).open()

    def open_tab(self, tab: Tab) -> None:
        self.panel.leave_by_hand()
        if isinstance(form := self.panel.form, TurnForm):
            form.open(tab)

    def open_maneuver(self, maneuver: Maneuver) -> None:
        self.open_tab(Tab.MANEUVER)
        if isinstance(turn := self.panel.form, TurnForm) and isinstance(turn.form, StrikeForm):
            turn.form.maneuver.set_value(maneuver)
            turn.refresh()
