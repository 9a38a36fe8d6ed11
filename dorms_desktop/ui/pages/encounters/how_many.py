"""The danger of an encounter, against the number of one of its monsters."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from dorms_desktop.forecast.setups import Setup, encounter_setup, most_of
from dorms_desktop.forecast.tally import FEWEST_FOR_A_VERDICT
from dorms_desktop.forecast.wording import percent
from dorms_desktop.rules.mechanics.spawning import MAX_COMBATANTS
from dorms_desktop.rules.model.library import Encounter
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.panels.forecast.charts import Column, ColumnChooser
from dorms_desktop.ui.panels.forecast.forecaster import Forecaster
from dorms_desktop.ui.panels.forecast.panel import danger
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, button, column, label, row

_RUNS = 500


def numbers_to_try(now: int) -> list[int]:
    """Every one near the present number, and wider steps farther off."""
    near = range(max(1, now - 3), now + 4)
    far = (
        round(max(now, 4) * times) for times in (0.1, 0.25, 0.5, 0.75, 1.25, 1.5, 2, 2.5, 3, 4, 6)
    )
    return sorted({now or 1, *(n for n in (*near, *far) if 1 <= n <= MAX_COMBATANTS // 4)})


class HowManyDialog(Dialog):
    def __init__(self, parent: QWidget, draft: RecordDraft, thrifty: bool) -> None:
        super().__init__(parent, "How many?")
        self._draft, self._thrifty = draft, thrifty
        self._encounter: Encounter = draft.record
        groups = enumerate(self._encounter.groups)
        foes = [(each.label, index) for index, each in groups if each.side is Side.FOES]
        self.group = Picker("Which monster", foes, letters=20)
        self.chart = ColumnChooser("Chance of a death, by number", 16)
        self.reading, self.progress = ElidedLabel(), label(role="muted")
        self.numbers: list[int] = []
        key = label("■ A character dies", "accent"), label("■ The party falls", "error")
        self.setLayout(
            column(
                row(label("Vary"), self.group, STRETCH, *key, spacing=12),
                (self.chart, 1),
                self.reading,
                row((self.progress, 1), button("Cancel", self.reject)),
                spacing=10,
                margin=12,
            )
        )
        self.resize(em(46), em(26))
        self.forecaster = Forecaster(self, self._setups, _RUNS)
        self.forecaster.changed.connect(self._show)
        self.group.activated.connect(self.forecaster.refresh)
        self.chart.moved.connect(self._read)
        self.chart.picked.connect(self._take)
        self.chart.setFocus()

    def _with(self, number: int) -> Encounter:
        groups = list(self._encounter.groups)
        groups[self.group.value()] = replace(groups[self.group.value()], count=str(number))
        return replace(self._encounter, groups=tuple(groups))

    def _setups(self) -> list[Setup]:
        now = most_of(self._encounter.groups[self.group.value()])
        self.numbers = numbers_to_try(now)
        self.chart.current = self.numbers.index(now or 1)
        state = self._draft.session.state
        return [encounter_setup(state, self._with(n), None, self._thrifty) for n in self.numbers]

    def _show(self) -> None:
        forecast = self.forecaster.forecast
        self.chart.show_columns(
            [
                Column(str(number), percent(tally.any_death) * (tally.runs > 0), danger(tally))
                for number, tally in zip(self.numbers, forecast.tallies, strict=False)
            ]
        )
        runs = min((tally.runs for tally in forecast.tallies), default=0)
        hint = f"Click a column to take that number. Each is from {runs:,} fights."
        self.progress.setText(self.forecaster.refusal or hint)
        self._read()

    def _read(self) -> None:
        if not self.chart.columns:
            return
        tally = self.forecaster.forecast.tallies[self.chart.current]
        group = self._with(self.numbers[self.chart.current]).groups[self.group.value()]
        is_ready = tally.runs >= FEWEST_FOR_A_VERDICT
        figures = (
            f"{tally.verdict}. The party wins {percent(tally.party_wins)} and falls "
            f"{percent(tally.party_falls)}; a character dies {percent(tally.any_death)}."
        )
        self.reading.setText(f"{group.label}: {figures if is_ready else 'playing…'}")

    def _take(self) -> None:
        if self.chart.columns:
            number = str(self.numbers[self.chart.current])
            self._draft.set(("groups", self.group.value(), "count"), number, "number")
            self.accept()
