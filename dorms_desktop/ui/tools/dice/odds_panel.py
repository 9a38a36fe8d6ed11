"""The odds of the roll in hand, and the chance to reach a target."""

import math

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from dorms_desktop.dice.notation import MAX_NUMBER
from dorms_desktop.dice.odds import odds
from dorms_desktop.rules.model.record import clamp
from dorms_desktop.ui.base.theme import font
from dorms_desktop.ui.tools.dice.chart import Chart
from dorms_desktop.ui.tools.dice.spread import Request, Spread, percent
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.number_field import NumberField
from dorms_desktop.ui.widgets.parts import column, label, row
from dorms_desktop.ui.widgets.worker import Worker

_TARGET_BOUNDS = (-MAX_NUMBER, MAX_NUMBER)
_PATIENCE_MS = 200


class OddsPanel(QFrame):
    target_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._target_is_set = self._fixed = False
        self._wanted: Request | None = None
        self._worker = Worker(self._arrived)
        # Most odds come at once, and a message in between would only flicker.
        self._slow = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._slow.timeout.connect(self._say_working)
        self.chart = Chart()
        self.chart.target_picked.connect(self._pick)
        self.summary = ElidedLabel(role="muted")
        self.target = NumberField("Target", _TARGET_BOUNDS, width=4.6)
        self.target.valueChanged.connect(self._aimed)
        self.chance = label()
        self.chance.setFont(font(1.15, bold=True))
        reach = row(self.chance, label("to reach", "muted"), self.target, spacing=6)
        head = row(label("Odds", "caption"), (self.summary, 1), self._worker, reach)
        self.setLayout(column(head, (self.chart, 1), spacing=4, margin=10))

    def show_odds(self, request: Request, target: int | None = None) -> None:
        """Without a `target`, the GM's own stays while the roll can both reach and miss it."""
        self._fixed = target is not None
        if target is not None:
            self.target.show_value(target)
        if request != self._wanted:
            self._wanted = request
            self._worker.start(lambda _: Spread(odds(*request)), self._arrived)
            self._slow.start()
        elif self.chart.spread:
            self._draw(self.chart.spread)

    def show_nothing(self, why: str) -> None:
        self._wanted = None
        self._worker.cancel()
        self._arrived(why)

    def _say_working(self) -> None:
        self._arrived("Working out the exact odds…")

    def _arrived(self, result: Spread | str) -> None:
        self._slow.stop()
        if isinstance(result, str):
            self.chart.show_message(result)
            self.summary.setText("")
            self.chance.setText("–")
            return
        stays = self._target_is_set and result.lowest < self.target.value() <= result.highest
        if not (self._fixed or stays):
            self._target_is_set = False
            self.target.show_value(clamp(math.ceil(result.mean), _TARGET_BOUNDS))
        self._draw(result)

    def _draw(self, spread: Spread) -> None:
        mean = f"{spread.mean:,.2f}".rstrip("0").rstrip(".")
        self.summary.setText(f"{spread.lowest:,} to {spread.highest:,}, average {mean}")
        self.chance.setText(percent(spread.at_least(self.target.value())))
        self.chart.show_spread(spread, self.target.value())

    def _pick(self, total: int) -> None:
        self.target.setValue(clamp(total, _TARGET_BOUNDS))

    def _aimed(self, target: int) -> None:
        self._target_is_set = True
        if self.chart.spread:
            self._draw(self.chart.spread)
        self.target_chosen.emit(target)
