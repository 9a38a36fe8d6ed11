"""The time between fights: the clock, the timers, the party, its care and what has happened."""

from PySide6.QtWidgets import QWidget

from dorms_desktop.ui.campaign.care import CarePanel
from dorms_desktop.ui.campaign.clock import ClockPanel
from dorms_desktop.ui.campaign.entries import EntryList
from dorms_desktop.ui.campaign.following import Following
from dorms_desktop.ui.campaign.party import PartyPanel
from dorms_desktop.ui.campaign.timers import TimersPanel
from dorms_desktop.ui.session import Session
from dorms_desktop.ui.widgets.parts import column, frame, label, row

_LATEST = 20


class LatelyPanel(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "panel")
        self.entries = EntryList("Lately", "What happens as time passes will be told here.")
        self.setLayout(column(label("Lately", "caption"), self.entries, spacing=4, margin=10))
        self.entries.verticalScrollBar().rangeChanged.connect(self._show_latest)

    def refresh(self) -> None:
        self.entries.show_entries([each.entry for each in self.session.campaign.file.log(_LATEST)])
        self._show_latest()

    def _show_latest(self) -> None:
        bar = self.entries.verticalScrollBar()
        bar.setValue(bar.maximum())


class TimeSection(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.clock = ClockPanel(session)
        self.timers = TimersPanel(session)
        self.party = PartyPanel(session)
        self.care = CarePanel(session)
        self.lately = LatelyPanel(session)
        care = frame(column(label("Care", "caption"), (self.care, 1), margin=10), "panel")
        self.setLayout(
            row(
                column(self.clock, (self.timers, 1)),
                (column((self.party, 1), (care, 1)), 3),
                (self.lately, 1),
            )
        )
