"""The log of a typical fight of a forecast, and of the worst."""

from PySide6.QtWidgets import QWidget

from dorms_desktop.forecast.playing import Fought, watch
from dorms_desktop.forecast.runner import Forecast
from dorms_desktop.forecast.wording import outcome
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.panels.log_reader import LogReader
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, label, row, tab_bar, wrappable
from dorms_desktop.ui.widgets.worker import Worker


class WatchDialog(Dialog):
    def __init__(self, parent: QWidget, forecast: Forecast) -> None:
        super().__init__(parent, "Watch one")
        (self._setup,), (tally,), self._seed = forecast.setups, forecast.tallies, forecast.seed
        self._runs = tally.typical_run, tally.worst_run
        self.tabs = tab_bar("Which fight", ("A typical fight", f"The worst of {tally.runs:,}"))
        self.outcome, self.reader = label(wrap=True), LogReader()
        self.worker = Worker(self.outcome.setText)
        foot = row(self.worker, STRETCH, button("Close", self.reject))
        body = row(self.tabs, STRETCH), self.outcome, (self.reader, 1), foot
        self.setLayout(column(*body, margin=12))
        self.resize(em(40), em(36))
        self.tabs.currentChanged.connect(self._play)
        self._play()

    def _play(self) -> None:
        setup, seed, run = self._setup, self._seed, self._runs[self.tabs.currentIndex()]
        self.worker.start(lambda _: watch(setup, seed, run), self._show)

    def _show(self, fought: Fought) -> None:
        self.outcome.setText(wrappable(outcome(self._setup, fought), 300))
        self.reader.show_entries(fought.entries, False, (), "")
