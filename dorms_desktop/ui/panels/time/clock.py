"""The campaign clock, and the ways to move it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTime
from PySide6.QtWidgets import QHBoxLayout

from dorms_desktop.dice.amounts import Quantity
from dorms_desktop.rules.downtime.exploring import rest_left
from dorms_desktop.rules.mechanics.passing_time import MAX_ROUNDS, SetClock, rest_needed
from dorms_desktop.rules.model import clock
from dorms_desktop.rules.model.state import State
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.panels.following import Following
from dorms_desktop.ui.panels.time.wandering import spend_time
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.number_field import NumberField, duration
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    button,
    column,
    field,
    frame,
    label,
    row,
    tooltip,
)

_AMOUNTS = (1, 99_999)


def rounds_in(state: State, unit: str) -> int:
    return clock.units(state.tables.defaults.turn_minutes)[unit]


class Span(QHBoxLayout):
    """A number and its unit of time."""

    def __init__(self, session: Session, name: str, amount: int, unit: str) -> None:
        super().__init__()
        self._session = session
        self.amount = NumberField(name, self._quantity, amount, 5)
        self.unit = Picker(f"{name}, unit", ((f"{each}s", each) for each in clock.units(1)))
        self.unit.set_value(unit)
        self.setSpacing(4)
        self.addWidget(self.amount)
        self.addWidget(self.unit)

    def _quantity(self) -> Quantity:
        return duration(_AMOUNTS, self.unit.value(), self._session.state.tables.defaults)

    def use(self, act: Callable[[int], object]) -> None:
        """Hands on the rounds, unless the number is refused."""
        if self.amount.settle():
            act(self.amount.value() * rounds_in(self._session.state, self.unit.value()))


class ClockPanel(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "panel")
        self.reading = label()
        self.reading.setFont(font(2.1, title=True))
        self.odd_rounds = ElidedLabel(role="muted")
        self.adjust = button("Set…", self._toggle_setter, "quiet", tip="Set the day and time")
        self.day = NumberField("Day", (1, MAX_ROUNDS // clock.ROUNDS_PER_DAY), 1, 5)
        self.time = field("Time of day", "14:30")
        self.time.setFixedWidth(em(4.4))
        self.set_clock = button("Set", self._set, tip="No time passes: only the reading changes.")
        self._setter = frame(row(label("Day"), self.day, self.time, STRETCH, self.set_clock))
        self._setter.hide()
        self.steps = {
            unit: button(f"+{unit.title()}", partial(self._step, unit)) for unit in clock.units(1)
        }
        self.span = Span(session, "How long", 30, "minute")
        self.pass_time = button("Let it pass", partial(self.span.use, self._pass))
        self.span.amount.lineEdit().returnPressed.connect(self.pass_time.click)
        self.rest_span = button(
            "Rest", partial(self.span.use, self._rest), tip="Rest the party for this long"
        )
        self.rest = button("Rest 8 hours", lambda: self._rest(rest_left(session.state)), "primary")
        self.rest.setToolTip(tooltip("Each full 8 hours restores 1 + CON hit points, at least 1."))
        self.rest_fully = button(
            "Rest until healed", lambda: self._rest(rest_needed(session.state))
        )
        self.setLayout(
            column(
                row(self.reading, (self.odd_rounds, 1), self.adjust),
                self._setter,
                row(*self.steps.values(), spacing=4),
                row(self.span, (self.pass_time, 1), self.rest_span, spacing=4),
                row((self.rest, 1), (self.rest_fully, 1), spacing=4),
                margin=10,
            )
        )

    def refresh(self) -> None:
        state = self.session.state
        now, needed = state.clock.now, rest_needed(state)
        self.reading.setText(clock.time_of_day(now))
        odd = now % clock.ROUNDS_PER_MINUTE
        self.odd_rounds.setText(f"and {clock.counted(odd, 'round')}" if odd else "")
        for unit, widget in self.steps.items():
            widget.setToolTip(tooltip(f"Let {clock.in_units(rounds_in(state, unit))} pass"))
        self.rest_fully.setEnabled(needed > 0)
        self.rest_fully.setToolTip(tooltip(clock.in_units(needed) or "Rest would heal nobody."))

    def _step(self, unit: str) -> None:
        self._pass(rounds_in(self.session.state, unit))

    def _pass(self, rounds: int) -> None:
        spend_time(self.session, rounds)

    def _rest(self, rounds: int) -> None:
        spend_time(self.session, rounds, rest=True)

    def _toggle_setter(self) -> None:
        day, hour, minute = clock.day_hour_minute(self.session.state.clock.now)
        self.day.setValue(day)
        self.time.setText(f"{hour:02d}:{minute:02d}")
        self._setter.setVisible(self._setter.isHidden())

    def _set(self) -> None:
        time = QTime.fromString(self.time.text().strip(), "H:mm")
        if not time.isValid():
            self.session.refused.emit("Type the time of day from 0:00 to 23:59.")
        elif self.day.settle() and self.session.run(
            SetClock(clock.reading(self.day.value(), time.hour(), time.minute()))
        ):
            self._setter.hide()
