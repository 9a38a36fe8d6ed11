"""The head of the exploring screen: the place, over the time, the light and the next check."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from dorms_desktop.rules.downtime.exploring import GoTo, rest_left
from dorms_desktop.rules.downtime.light import burn_time, fuel_left
from dorms_desktop.rules.downtime.meetings import CallWanderers
from dorms_desktop.rules.figures.exploring import (
    check_interval,
    in_turns,
    last_light,
    needs_light,
    turn_rounds,
    until_check,
)
from dorms_desktop.rules.model.clock import Light, counted, day_hour_minute
from dorms_desktop.rules.model.expedition import DEPTH_BOUNDS, Site, Terrain
from dorms_desktop.rules.model.state import State
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.panels.time.wandering import spend_time, wanderers
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import button, column, label, row, set_role, tooltip

_MOST_PIPS = 24


class Pips(QWidget):
    """A bar in turns. It only repeats the words above it."""

    def __init__(self) -> None:
        super().__init__()
        self.shown = (0, 1, "")
        self.setFixedHeight(em(0.45))

    def sizeHint(self) -> QSize:
        return QSize(em(6), self.height())

    def show_pips(self, lit: int, count: int, color: str = "accent_text") -> None:
        """`color` names one of the theme's."""
        if count > _MOST_PIPS:
            lit, count = -(-lit * _MOST_PIPS // count), _MOST_PIPS
        if (lit, count, color) != self.shown:
            self.shown = lit, count, color
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        lit, count, color = self.shown
        gap = 4 if count <= _MOST_PIPS // 2 else 2
        pitch, theme = (self.width() + gap) / count, colors()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(getattr(theme, color)))
            for number in range(count):
                if number == lit:
                    painter.setBrush(QColor(theme.line))
                painter.drawRoundedRect(QRectF(number * pitch, 0, pitch - gap, self.height()), 2, 2)


class Gauge(QFrame):
    def __init__(self, caption: str, buttons: QLayout) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.figure, self.detail, self.pips = ElidedLabel(), ElidedLabel(role="muted"), Pips()
        self.figure.setFont(font(1.6, bold=True))
        self.detail.setFont(font(0.92))
        words = column(label(caption, "caption"), self.figure, self.detail, spacing=0)
        self.setLayout(column(words, self.pips, buttons, spacing=7, margin=10))

    def tell(self, figure: str, detail: str, tone: str = "") -> None:
        self.figure.setText(figure)
        self.detail.setText(detail)
        set_role(self.figure, tone)


def describe(site: Site) -> str:
    where = f"Dungeon level {site.level}" if site.underground else site.terrain.title()
    return f"{where} · safe" if site.safe else where


class Gauges(QFrame):
    def __init__(
        self,
        session: Session,
        go: Callable[[], object],
        more_time: Callable[[], object],
        light_up: Callable[[Light], object],
    ) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "panel")
        self.place, self.setting = ElidedLabel(), ElidedLabel(role="muted")
        self.place.setFont(font(2.0, title=True))
        self.up = button("", partial(self.climb, -1), "", "chevron-up", "Up a level (PgUp)")
        self.down = button("", partial(self.climb, 1), "", "chevron-down", "Down a level (PgDown)")
        self.go = button(
            "Go to…", go, icon_name="map-pin", tip="Go somewhere, or edit a place", key="G"
        )
        self.rest = button("Rest", self.rest_the_night, "tab", tip="Rest for 8 hours", key="R")
        more = button("More…", more_time, "tab", tip="Any span of time, and timers", key="P")
        self.lights = {
            light: button(light.title(), partial(light_up, light), "tab", key=key)
            for light, key in ((Light.TORCH, "T"), (Light.LANTERN, "O"))
        }
        tip = "Something wanders in now, with no check"
        self.call = button("Bring some now", self.call_wanderers, "tab", tip=tip, key="W")
        self.time = Gauge("Time", row(self.rest, more, spacing=5))
        self.light = Gauge("Light", row(*self.lights.values(), spacing=5))
        self.wandering = Gauge("Wandering monsters", row(self.call))
        title = column(self.place, self.setting, spacing=0)
        self.setLayout(
            column(
                row((title, 1), self.up, self.down, self.go, spacing=5),
                row((self.time, 1), (self.light, 1), (self.wandering, 1)),
                margin=12,
            )
        )

    def climb(self, by: int) -> None:
        site = self._session.state.exploring.site
        if site and site.underground and DEPTH_BOUNDS[0] <= site.level + by <= DEPTH_BOUNDS[1]:
            self._session.run(GoTo(replace(site, level=site.level + by)))

    def rest_the_night(self) -> None:
        spend_time(self._session, rest_left(self._session.state), rest=True)

    def call_wanderers(self) -> None:
        self._session.run(CallWanderers(wanderers(self._session)))

    def refresh(self) -> None:
        state = self._session.state
        site = state.exploring.site
        self.place.setText(site.name if site else "Between fights")
        self.setting.setText(
            describe(site) if site else "Go to a place, and its wandering monsters are rolled for."
        )
        for stairs in (self.up, self.down):
            stairs.setVisible(bool(site and site.underground))
        self.up.setEnabled(bool(site and site.level > DEPTH_BOUNDS[0]))
        self._show_time(state)
        self._show_light(state)
        self._show_wandering(state)

    def _show_time(self, state: State) -> None:
        day, hour, minute = day_hour_minute(state.clock.now)
        turns = state.exploring.spent // turn_rounds(state)
        here = f" · {counted(turns, 'turn')} here" if state.exploring.site else ""
        self.time.tell(f"{hour:02d}:{minute:02d}", f"Day {day:,}{here}")
        self.time.pips.show_pips(hour + 1, 24, "party")

    def _show_light(self, state: State) -> None:
        timer, turn = last_light(state), turn_rounds(state)
        torches, oil = fuel_left(state, Light.TORCH), fuel_left(state, Light.LANTERN)
        stock = f"{torches:,} torch{'es' * (torches != 1)}, {oil:,} oil"
        for light, widget in self.lights.items():
            burns = in_turns(state, burn_time(state, light))
            widget.setToolTip(tooltip(f"Light one for {burns}. In the packs: {stock}."))
        if timer is None or timer.light is None:
            words, tone = ("Dark", "error") if needs_light(state) else ("None lit", "muted")
            self.light.tell(words, f"Packs: {stock}", tone)
            self.light.pips.show_pips(0, state.tables.defaults.torch_turns)
            return
        left = timer.ends_at - state.clock.now
        low, turns = left <= turn, -(-left // turn)
        source = "Going out" if low else timer.light.title()
        self.light.tell(in_turns(state, left), f"{source} · {stock}", "error" if low else "accent")
        whole = 0 if timer.light is Light.SPELL else burn_time(state, timer.light) // turn
        self.light.pips.show_pips(turns, max(turns, whole), "danger" if low else "accent_text")

    def _show_wandering(self, state: State) -> None:
        site, left, turn = state.exploring.site, until_check(state), turn_rounds(state)
        defaults, interval = state.tables.defaults, check_interval(state) // turn
        self.call.setEnabled(site is not None)
        if left is None:
            why = "This place is safe" if site and site.safe else "Not rolled for"
            self.wandering.tell("None", why, "muted")
            self.wandering.pips.show_pips(0, 1)
            return
        odds = f"{defaults.wandering_up_to} in {defaults.wandering_die}"
        source = "the usual table"
        # Finding a table reads the bestiary, which a launch should not wait for.
        if site and (site.table or site.terrain is Terrain.TOWN):
            table = wanderers(self._session).table
            source = table.name if table else "no table to roll on"
        self.wandering.tell(f"Check in {in_turns(state, left)}", f"{odds} · {source}")
        self.wandering.pips.show_pips(interval - -(-left // turn), interval, "foes")
