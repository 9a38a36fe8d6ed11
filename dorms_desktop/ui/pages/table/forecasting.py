"""The forecast and its tactics, in a fight."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from dorms_desktop.dice.rollers import RandomRoller
from dorms_desktop.forecast.setups import board_setup
from dorms_desktop.forecast.tactics.tactics import Tactics
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.panels.forecast.panel import ForecastPanel
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.parts import column


class ForecastDialog(Dialog):
    """It may stay open, and follows the fight."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "How is it going?", kept=True)
        self.panel = ForecastPanel(lambda thrifty: board_setup(session.state, thrifty))
        self.setLayout(column(self.panel, margin=12))
        self.resize(em(21), min(em(38), parent.height() - em(2)))
        # Over the log, to leave the board in view.
        self.move(parent.mapToGlobal(QPoint(parent.width() - self.width(), 0)))
        session.changed.connect(self.panel.forecaster.refresh)


def play_monsters_turns(session: Session) -> None:
    """Up to a player's turn or question. Each step is an undo step of its own."""
    tactics, lots = Tactics(), RandomRoller()
    # While the whole party sleeps, no turn of theirs would ever come.
    last_round = session.state.current_fight().round + 1
    while command := tactics.monsters_command(session.state, lots):
        before = session.campaign.revision
        if session.state.current_fight().round > last_round or not session.run(command):
            return
        if session.campaign.revision == before:
            return
