"""The ways into a fight: a new one, one set out by hand, or a prepared encounter in one click."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from dorms_desktop.campaign.encounters import played_encounters, start_command
from dorms_desktop.rules.model.library import Encounter, PastFight
from dorms_desktop.storage.campaign_file import Change
from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    button,
    clear,
    column,
    frame,
    label,
    row,
    scrolling,
    tooltip,
)

_COLUMNS = 3
_MOST_ENCOUNTERS = 60
_KEYED = 9


class FightsPanel(QFrame):
    def __init__(
        self, session: Session, start: Callable[[], object], set_out: Callable[[], object]
    ) -> None:
        super().__init__()
        self._session = session
        self._encounters: list[Encounter] | None = None
        self.setProperty("role", "panel")
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        for number in range(_COLUMNS):
            self._grid.setColumnStretch(number, 1)
        self.start = button("Start a fight…", start, icon_name="swords", key="Enter")
        by_hand = button("Set out", set_out, tip="Drag them onto the board yourself", key="N")
        prepare = button("Prepare one", partial(session.show_page.emit, Page.ENCOUNTERS, ""))
        advice = label("A prepared encounter starts from here with one click.", "muted", wrap=True)
        self._none = frame(row((advice, 1), prepare))
        heading = row(label("Fights", "caption"), STRETCH, by_hand, self.start, spacing=6)
        listed = scrolling(column(self._none, self._grid, STRETCH, spacing=0))
        self.setLayout(column(heading, (listed, 1), margin=12))
        session.changed.connect(self._changed)

    def _changed(self, change: Change) -> None:
        if change.touches(Encounter, PastFight):
            self._encounters = None
            if self.isVisible():
                self.refresh()

    def refresh(self) -> None:
        if self._encounters is not None:
            return
        campaign = self._session.campaign
        stored = campaign.library.records(Encounter)
        played = played_encounters(campaign) if stored else {}
        stored.sort(key=lambda each: each.name.casefold())
        self._encounters = stored[:_MOST_ENCOUNTERS]
        clear(self._grid)
        self._none.setVisible(not stored)
        for number, encounter in enumerate(self._encounters):
            was = encounter.id in played
            icon = "check" if was else "swords"
            start = button(encounter.name, partial(self.start_prepared, number), "choice", icon)
            start.setText(f"{number + 1}   " * (number < _KEYED) + start.text() + " · played" * was)
            who = ", ".join(group.label for group in encounter.groups)
            start.setToolTip(tooltip(f"{encounter.name}{' (played)' * was}\n{who}"))
            start.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._grid.addWidget(start, *divmod(number, _COLUMNS))

    def start_prepared(self, number: int) -> None:
        for encounter in (self._encounters or [])[number : number + 1]:
            self._session.run(start_command(self._session.campaign, encounter))
