"""The Journal page: the GM's pages on one tab, and the random tables on the other."""

from dorms_desktop.rules.model.journal import JournalPage as PageRecord
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.pages.journal.pages import PagesTab
from dorms_desktop.ui.pages.journal.tables import TablesTab
from dorms_desktop.ui.panels.tabbed_page import TabbedPage


class JournalPage(TabbedPage):
    def __init__(self, session: Session) -> None:
        kinds = {"Pages": PagesTab, "Random tables": TablesTab}
        super().__init__(session, "Pages or random tables", kinds)
        self.pages = self.tab(PagesTab)

    def show_record(self, record_id: str) -> None:
        """Takes the id of a page or of a table."""
        is_page = self._session.campaign.library.record(PageRecord, record_id) is not None
        self.turn_to(PagesTab if is_page else TablesTab).shelf.show_record(record_id)

    def new_page(self) -> None:
        self.turn_to(PagesTab).new_page()

    def write_recap(self) -> None:
        self.turn_to(PagesTab).write_recap()

    def paste_tables(self) -> None:
        self.turn_to(TablesTab).paste()

    def import_tables(self) -> None:
        self.turn_to(TablesTab).choose_files()

    def current_id(self) -> str:
        """Of the page to print."""
        return self.pages.draft.id
