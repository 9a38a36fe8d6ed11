import pytest

from dorms_desktop.campaign.search import search
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.ui.pages.bestiary.page import BestiaryPage
from dorms_desktop.ui.pages.bestiary.spells import SpellsTab
from dorms_desktop.ui.tools.print_preview.dialog import PreviewDialog


@pytest.fixture
def tab(show, session):
    page = show(BestiaryPage(session), 1350, 610)
    page.show_record("spell:shipped-sleep")
    yield page.tab(SpellsTab)
    page.close()


def listed(tab):
    return [spell.name for spell in tab.finder.spells.rows]


def odos(session):
    return {known.written: known for known in session.state.characters["odo"].spellbook}


def test_search_and_filters(tab):
    tab.finder.by_class.setCurrentText("Cleric")
    assert "Sleep" not in listed(tab)
    tab.finder.by_level.setCurrentText("Level 2")
    assert {"Bless", "Hold person"} <= set(listed(tab))
    assert "Command" not in listed(tab)
    tab.finder.by_class.setCurrentText("Magic-User")
    assert "Hold person" not in listed(tab)
    tab.finder.show_all()
    tab.finder.search.setText("LIGHT")
    assert tab.name.text() == listed(tab)[0] == "Light"
    tab.finder.search.setText("asleep")
    assert "Sleep" in listed(tab)


def test_an_edit_reaches_those_who_know_it_and_is_restored(tab, session, retype):
    before = odos(session)["Sleep"]
    retype(tab.name, "Nap")
    session.commit_drafts()
    nap = odos(session)["Nap"]
    assert (nap.spell.powers[0].name, nap.prepared) == ("Nap", before.prepared)
    assert "Nap" in session.state.characters["odo"].spells
    assert tab.delete.text() == "Restore"
    tab.delete.click()
    assert odos(session)["Sleep"] == before
    assert (tab.name.text(), session.campaign.library.records(Spell)) == ("Sleep", [])
    session.undo()
    assert tab.name.text() == "Nap"


def test_a_new_spell_is_made_taught_found_and_deleted(tab, session):
    tab.finder.by_class.setCurrentText("Magic-User")
    tab.finder.search.setText("Goose bolt")
    tab.new.click()
    tab.form.powers.new_power().accept()
    tab.form.lists["Cleric"][0].click()
    (spell,) = session.campaign.library.records(Spell)
    assert spell.lists == ("Cleric", "Magic-User")
    assert [(each.name, each.spell) for each in spell.powers] == [("Goose bolt", True)]
    assert ("spells", spell.id) in [(h.kind, h.id) for h in search(session.campaign, "goose bolt")]
    tab.teach.menu().aboutToShow.emit()
    next(each for each in tab.teach.menu().actions() if each.text() == "Odo").trigger()
    assert tab.known_by.text() == "Known by Odo."
    tab.delete.click()
    assert session.campaign.library.records(Spell) == []
    assert odos(session)["Goose bolt"].spell == spell


def test_a_copy_leaves_the_shipped_one_alone(tab, session):
    assert not tab.delete.isEnabled()
    tab.duplicate.click()
    (copy,) = session.campaign.library.records(Spell)
    assert (copy.name, copy.powers[0].name) == ("Sleep copy", "Sleep copy")
    assert {"Sleep", "Sleep copy"} <= set(listed(tab))


def test_cards_are_printed_of_what_is_listed(tab):
    tab.finder.search.setText("fireball")
    tab.print_cards.click()
    preview = tab.window().findChild(PreviewDialog)
    (page,) = preview.view.pages
    assert "Fireball" in [text.line for text in page.texts]
    preview.close()
