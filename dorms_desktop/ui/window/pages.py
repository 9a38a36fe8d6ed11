"""The window's pages. Each is imported and built when first shown, to keep launch quick."""

from enum import StrEnum

from PySide6.QtWidgets import QWidget

from dorms_desktop.ui.session import Session


class Page(StrEnum):
    TABLE = "Table"
    CHARACTERS = "Characters"
    BESTIARY = "Bestiary"
    ENCOUNTERS = "Encounters"
    CAMPAIGN = "Campaign"


def build_page(page: Page, session: Session) -> QWidget:
    if page is Page.TABLE:
        from dorms_desktop.ui.table.page import TablePage

        return TablePage(session)
    if page is Page.CHARACTERS:
        from dorms_desktop.ui.sheet.page import CharactersPage

        return CharactersPage(session)
    if page is Page.BESTIARY:
        from dorms_desktop.ui.bestiary.page import BestiaryPage

        return BestiaryPage(session)
    if page is Page.ENCOUNTERS:
        from dorms_desktop.ui.encounters.page import EncountersPage

        return EncountersPage(session)
    from dorms_desktop.ui.campaign.page import CampaignPage

    return CampaignPage(session)
