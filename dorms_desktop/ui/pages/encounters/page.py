"""The Encounters page: fights to come on one tab, and those gone by on the other."""

from dorms_desktop.rules.model.library import Encounter
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.pages.encounters.past import PastFights
from dorms_desktop.ui.pages.encounters.prepared import PreparedEncounters
from dorms_desktop.ui.panels.forecast.forecaster import warm_up
from dorms_desktop.ui.panels.tabbed_page import TabbedPage


class EncountersPage(TabbedPage):
    def __init__(self, session: Session) -> None:
        warm_up()
        kinds = {"Prepared": PreparedEncounters, "Past fights and log": PastFights}
        super().__init__(session, "Encounters or past fights", kinds)
        self.prepared = self.tab(PreparedEncounters)

    def show_record(self, record_id: str) -> None:
        """Takes the id of an encounter or of a past fight."""
        if self._session.campaign.library.record(Encounter, record_id):
            self.turn_to(PreparedEncounters).shelf.show_record(record_id)
        else:
            self.turn_to(PastFights).show_fight(record_id)

    def search_log(self, text: str) -> None:
        search = self.turn_to(PastFights).search
        search.setText(text)
        search.setFocus()
