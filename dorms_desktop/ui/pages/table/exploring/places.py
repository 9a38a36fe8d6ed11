"""Choosing where the party goes: a place that it knows, or a new one."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from dorms_desktop.campaign.exploring import usual_table_id
from dorms_desktop.campaign.ids import new_id
from dorms_desktop.campaign.random_tables import all_tables, find_table
from dorms_desktop.rules.downtime.exploring import GoTo
from dorms_desktop.rules.edits.library import Unshelve
from dorms_desktop.rules.model.expedition import DEPTH_BOUNDS, Site, Terrain
from dorms_desktop.storage.campaign_file import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.pages.table.exploring.gauges import describe
from dorms_desktop.ui.pages.table.exploring.sheets import SheetForm
from dorms_desktop.ui.widgets.captions import captioned
from dorms_desktop.ui.widgets.keys import add_delete_key
from dorms_desktop.ui.widgets.number_field import NumberField, all_read
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, button, column, field, label, row
from dorms_desktop.ui.widgets.two_lines import Summary, SummaryModel, TwoLineList

_NEW = Site(id="", name="")


class PlacesForm(SheetForm):
    """Typing the name of a known place picks it, so one name is always one place."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sites: list[Site] = []
        self._editing = _NEW
        self._tables: list[tuple[str, str]] = []
        self._rows = SummaryModel(self)
        self.known = TwoLineList("Known places", self._rows)
        self.known.selectionModel().selectionChanged.connect(self._picked)
        self.known.doubleClicked.connect(self.perform)
        add_delete_key(self.known, "Forget", self._forget)
        self.name = field("Name of the place", "The Sunken Mill")
        self.name.textEdited.connect(self._typed)
        self.terrain = Picker("Kind of place", ((each.title(), each) for each in Terrain))
        self.terrain.activated.connect(self._terrain_picked)
        self.level = NumberField("Dungeon level", DEPTH_BOUNDS, 1)
        self.level.valueChanged.connect(self._show_usual_table)
        self.table = Picker("Wandering table", letters=16)
        self.safe = QCheckBox("Safe: nothing wanders in")
        self.forget = button("Forget", self._forget, "quiet", tip="Take it off this list (Del)")
        self.leave = button("Nowhere", self._leave, tip="Leave the place, and roll no more checks")
        fields = column(
            captioned("Name", self.name),
            row(captioned("Kind", self.terrain), captioned("Level", self.level), STRETCH),
            captioned("Wandering table", self.table),
            self.safe,
            STRETCH,
            row(self.leave, STRETCH, button("Go there", self.perform, "primary", key="Enter")),
        )
        self._none = label("Each place that the party goes to is kept here.", "muted", wrap=True)
        heading = row(label("Known places", "caption"), STRETCH, self.forget)
        self.setLayout(
            row(
                (fields, 3),
                (column(heading, self._none, (self.known, 1), spacing=2), 2),
                spacing=18,
            )
        )
        self.setFocusProxy(self.name)
        session.changed.connect(self._changed)

    def _changed(self, change: Change) -> None:
        if self.isVisible() and change.touches(Site):
            self.reset()

    def reset(self) -> None:
        campaign, here = self.session.campaign, self.session.state.exploring.site
        self._sites = sorted(campaign.library.records(Site), key=lambda s: s.name.casefold())
        self.known.clearSelection()
        self._rows.set_rows(
            [
                Summary(s.id, s.name, describe(s) + " · here" * bool(here and here.id == s.id))
                for s in self._sites
            ]
        )
        self._tables = [(table.name, table.id) for table in all_tables(campaign)]
        self._none.setVisible(not self._sites)
        self.leave.setVisible(here is not None)
        self.name.clear()
        self._show(_NEW)

    def _show(self, site: Site) -> None:
        self._editing = site
        self.terrain.set_value(site.terrain)
        self.level.setValue(site.level)
        self.safe.setChecked(site.safe)
        self._show_usual_table()
        self.table.set_value("")
        self.table.set_value(site.table)
        self.forget.setVisible(site is not _NEW)

    def _show_usual_table(self) -> None:
        site = replace(_NEW, terrain=self.terrain.value(), level=self.level.value())
        usual = find_table(self.session.campaign, usual_table_id(site))
        self.table.set_choices([(f"Usual: {usual.name if usual else 'none'}", ""), *self._tables])
        self.level.setEnabled(site.underground)

    def _terrain_picked(self) -> None:
        self.safe.setChecked(self.terrain.value() is Terrain.TOWN)
        self._show_usual_table()

    def _picked(self) -> None:
        for index in self.known.selectedIndexes():
            self.name.setText(self._sites[index.row()].name)
            self._show(self._sites[index.row()])

    def _named(self) -> Site | None:
        name = self.name.text().strip().casefold()
        return next((site for site in self._sites if site.name.casefold() == name), None)

    def _typed(self) -> None:
        """One that was picked from the list is being renamed."""
        if not self.known.selectedIndexes() and (site := self._named() or _NEW) != self._editing:
            self._show(site)

    def _forget(self) -> None:
        if (site := self._editing) is not _NEW:
            self.session.run(Unshelve(Site, (site.id,), f"forget {site.name[:60]}"))

    def _leave(self) -> None:
        if self.session.run(GoTo(None)):
            self.finished.emit()

    def perform(self) -> None:
        if not all_read(self):
            return
        terrain, namesake = self.terrain.value(), self._named()
        if namesake and self._editing not in (_NEW, namesake):
            self.session.refused.emit(f"Another place is already called {namesake.name[:60]}.")
            return
        if not self.name.text().strip():
            self.name.setText(f"The {terrain}")
            namesake = self._named()
        site = Site(
            id=(namesake or self._editing).id or new_id(),
            name=self.name.text().strip(),
            terrain=terrain,
            level=self.level.value(),
            safe=self.safe.isChecked(),
            table=self.table.value(),
        )
        if self.session.run(GoTo(site)):
            self.finished.emit()
