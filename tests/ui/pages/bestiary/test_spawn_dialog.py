import pytest
from PySide6.QtCore import Qt

from dorms_desktop.rules.encounter.roster import Leave
from dorms_desktop.rules.figures.armor_class import armor_class
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.ui.panels.monsters.spawn_dialog import SpawnDialog

ORC = "m1.2"


@pytest.fixture
def dialog(show, session):
    dialog = SpawnDialog(session, None, ORC)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)  # The test closes it again.
    return show(dialog)


def test_it_changes_that_one_monster_only(dialog, session, retype):
    retype(dialog.name, "Grukk")
    retype(dialog.form.armor_class, "16")
    retype(dialog.sundered, "1")
    retype(dialog.form.attacks.rows.rows[0].damage, "2d6")
    dialog.wounds.click()
    state = session.state
    orc = state.spawns[ORC]
    assert (orc.name, orc.monster.attacks[0].damage, orc.uses_wounds) == ("Grukk", "2d6", True)
    assert armor_class(orc, state.tables).value == 15
    assert state.spawns["m1.1"].monster == session.campaign.file.record(Monster, "ford-orc")
    assert state.spawns["m1.1"].monster.armor_class == 12


def test_hit_points_wait_until_the_number_is_finished(dialog, session, retype):
    retype(dialog.name, "Grukk")
    retype(dialog.hp, "20")
    assert not dialog.draft.pause.isActive()
    dialog.reject()
    assert (session.state.spawns[ORC].hp, session.state.spawns[ORC].max_hp) == (20, 20)


def test_a_lower_maximum_takes_hit_points_with_it(dialog, session, retype):
    retype(dialog.max_hp, "4")
    session.commit_drafts()
    assert (session.state.spawns[ORC].hp, dialog.hp.text(), dialog.max_hp.text()) == (4, "4", "4")


def test_enter_stores_and_closes(dialog, session, retype, qtbot):
    retype(dialog.hp, "2")
    qtbot.keyClick(dialog.hp, Qt.Key.Key_Return)
    assert (session.state.spawns[ORC].hp, dialog.isVisible()) == (2, False)


def test_it_closes_when_the_monster_is_gone(dialog, session):
    session.run(Leave((ORC,)))
    assert not dialog.isVisible()
