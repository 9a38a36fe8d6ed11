"""The campaign page's sections. Each is built when first shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.pages.campaign.fate import FateSection
from dorms_desktop.ui.pages.campaign.house_rules import HouseRulesSection
from dorms_desktop.ui.pages.campaign.tables import TablesSection
from dorms_desktop.ui.pages.campaign.time_and_rest import TimeSection
from dorms_desktop.ui.panels.tabbed_page import TabbedPage

SECTIONS: dict[str, tuple[str, Callable[[Session], QWidget]]] = {
    "time": ("Time and rest", TimeSection),
    "rules": ("House rules", HouseRulesSection),
    "fate": ("Dungeon fate", FateSection),
    "tables": ("Tables", TablesSection),
}


class CampaignPage(TabbedPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Sections", dict(SECTIONS.values()))

    def show_record(self, name: str) -> None:
        """`name` is a key of `SECTIONS`."""
        if name in SECTIONS:
            self.tabs.setCurrentIndex(list(SECTIONS).index(name))
