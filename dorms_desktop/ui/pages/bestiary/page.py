"""The Bestiary page: monsters on one tab, and the library of spells on the other."""

from dorms_desktop.ui.base.record_pages import SPELL
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.pages.bestiary.monsters import MonstersTab
from dorms_desktop.ui.pages.bestiary.spells import SpellsTab
from dorms_desktop.ui.pages.bestiary.tab import BestiaryTab
from dorms_desktop.ui.panels.tabbed_page import TabbedPage
from dorms_desktop.ui.widgets.parts import column


class BestiaryPage(TabbedPage):
    def __init__(self, session: Session) -> None:
        kinds = {"Monsters": MonstersTab, "Spells": SpellsTab}
        super().__init__(session, "Monsters or spells", kinds)
        self.monsters = self.tab(MonstersTab)

    def show_record(self, record_id: str) -> None:
        if record_id.startswith(SPELL):
            self.turn_to(SpellsTab).show_record(record_id.removeprefix(SPELL))
        else:
            self.turn_to(MonstersTab).show_record(record_id)

    def _lay_out(self) -> None:
        self.setLayout(column(self._stack))

    def _show_tab(self, tab: BestiaryTab) -> None:
        had_keys = self.tabs.hasFocus()
        # Over the list alone, as the form beside it needs all the height.
        tab.above.insertWidget(0, self.tabs)
        super()._show_tab(tab)
        (self.tabs if had_keys else tab).setFocus()
