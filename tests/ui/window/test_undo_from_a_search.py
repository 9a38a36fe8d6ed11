"""A click on Delete leaves the keyboard in the search box."""

from dorms_desktop.ui.base.page import Page


def test_undo_brings_back_a_page_that_was_found_and_deleted(gm):
    gm.window.show_page(Page.JOURNAL)
    tab = gm.window.page(Page.JOURNAL).pages
    tab.new_page()
    page = tab.draft.record
    gm.press("Ctrl+F")
    gm.type("new page")
    tab.delete.click()
    assert gm.session.campaign.library.record(type(page), page.id) is None
    gm.press("Ctrl+Z")
    assert gm.session.campaign.library.record(type(page), page.id) == page


def test_a_deleted_monsters_neighbor_is_selected_and_undo_brings_it_back(gm):
    gm.window.show_page(Page.BESTIARY)
    tab = gm.window.page(Page.BESTIARY).monsters
    gm.type("troll")
    tab.duplicate.click()
    copy = tab.draft.record
    gm.press("Ctrl+F")
    tab.delete.click()
    (row,) = tab.finder.selectionModel().selectedRows()
    assert row.data() == tab.draft.record.name == "Troll"
    gm.press("Ctrl+Z")
    assert gm.session.campaign.library.record(type(copy), copy.id) == copy
