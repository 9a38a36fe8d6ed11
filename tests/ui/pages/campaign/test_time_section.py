import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from dorms_desktop.rules.edits.characters import SaveCharacters
from dorms_desktop.rules.encounter.aftermath import CloseFight
from dorms_desktop.rules.encounter.roster import Join
from dorms_desktop.rules.model.library import Group
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.pages.campaign.fate import FateSection
from dorms_desktop.ui.pages.campaign.page import SECTIONS, CampaignPage
from dorms_desktop.ui.pages.campaign.time_and_rest import TimeSection
from tests.rules.table import horse

ODO = 1


@pytest.fixture
def section(open_section, session):
    session.run(CloseFight())
    return open_section("time")


@pytest.fixture
def calm(section):
    section.party.bandage_all.click()
    return section


def press(panel, name):
    buttons = panel.findChildren(QPushButton)
    [b for b in buttons if b.accessibleName() == name][-1].click()


def test_each_step_moves_the_clock(calm):
    readings = []
    for unit in ("minute", "turn", "hour", "day", "round"):
        calm.clock.steps[unit].click()
        readings.append(calm.clock.reading.text())
    assert readings[:4] == ["Day 1, 08:01", "Day 1, 08:11", "Day 1, 09:11", "Day 2, 09:11"]
    assert calm.clock.odd_rounds.text() == "and 4 rounds"


def test_a_typed_year_passes_as_one_undo_step(calm, session, type_keys):
    calm.clock.span.unit.set_value("day")
    calm.clock.span.amount.setFocus()
    calm.clock.span.amount.selectAll()
    type_keys("365")
    assert calm.clock.reading.text() == "Day 366, 08:00"
    session.undo()
    assert calm.clock.reading.text() == "Day 1, 08:00"


def test_the_countdown_follows_the_clock(section, cells, qtmodeltester):
    qtmodeltester.check(section.party.model)
    assert cells(section.party.model, ODO)[-1] == "bleeding · 9 rounds to -4, 48 to death"
    section.clock.steps["minute"].click()
    assert cells(section.party.model, ODO)[:2] == ["Odo", "-4/6"]
    assert section.party.danger.text() == "Odo will bleed to death in 38 rounds."


def test_it_warns_before_a_rest_would_kill_and_offers_the_bandages(section, session, question):
    section.clock.rest.click()
    assert question() == "Odo will bleed to death in 48 rounds."
    section.party.bandage_all.click()
    assert question() is None
    assert section.party.warning.isHidden()
    section.clock.rest.click()
    assert session.state.characters["odo"].hp == -2
    assert "Odo rests" in section.log.toPlainText()


def test_the_gm_may_let_someone_die(section, type_keys, cells):
    section.clock.steps["hour"].click()
    type_keys("d", enter=False)
    assert cells(section.party.model, 3)[::4] == ["Odo", "dead"]


def test_resting_until_healed_takes_as_long_as_the_slowest(calm, session):
    calm.clock.rest_fully.click()
    assert calm.clock.reading.text() == "Day 4, 08:00"
    assert all(c.hp == c.max_hp for c in session.state.party())
    assert not calm.clock.rest_fully.isEnabled()


def test_a_torch_burns_down_and_the_gm_is_told(calm):
    calm.timers.lights["torch"].click()
    press(calm.timers, "Let time pass until Torch (Brannoc) runs out")
    assert calm.clock.reading.text() == "Day 1, 09:00"
    assert "The last light goes out" in calm.log.toPlainText()
    assert calm.timers.none.isVisible()


def test_a_timer_of_ones_own_stays_text_and_can_be_stopped(calm, session, type_keys):
    calm.timers.name.setFocus()
    type_keys("<b>Tide")
    assert "<b>Tide will last 1 hour" in calm.log.toPlainText()
    press(calm.timers, "Stop <b>Tide")
    assert session.state.clock.timers == ()


def test_the_clock_can_be_set_without_time_passing(section):
    section.clock.adjust.click()
    section.clock.day.setValue(40)
    section.clock.time.setText("21:30")
    section.clock.set_clock.click()
    assert section.clock.reading.text() == "Day 40, 21:30"
    assert section.party.danger.text() == "Odo will bleed to death in 48 rounds."


def test_hit_points_can_be_typed_in(section, session, type_keys):
    section.party.view.setFocus()
    section.party.view.setCurrentIndex(section.party.model.index(ODO, 1))
    type_keys("4")
    assert session.state.characters["odo"].hp == 4


def test_a_huge_name_does_not_widen_any_section(open_section, session):
    odo = replace(session.state.characters["odo"], name="<i>Odo & " * 12_000, level=20)
    session.run(SaveCharacters((odo,), "rename"))
    for name in SECTIONS:
        assert open_section(name).minimumSizeHint().width() < 1350


def test_an_empty_campaign_says_what_to_do(qtbot, empty):
    page = CampaignPage(Session(empty))
    qtbot.addWidget(page)
    page.show()
    assert page.tab(TimeSection).party.nobody.isVisible()
    assert page.tab(TimeSection).care.buy.isHidden()
    page.show_record("fate")
    assert "Characters page" in page.tab(FateSection).plan.hint.text()
    assert not page.tab(FateSection).plan.roll.isEnabled()


def test_companions_are_in_the_party_table(session, dice, open_section, cells):
    dice.waiting.append(1)
    session.run(Join(groups=(Group(monster=horse(hit_points=9).monster, side=Side.PARTY),)))
    model = open_section("time").party.model
    assert cells(model, model.rowCount() - 1) == ["Horse", "9/9", "10", "+1", "companion"]
