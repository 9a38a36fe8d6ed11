import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from dorms_desktop.campaign.bestiary import shipped_monster
from dorms_desktop.dice.rollers import RandomRoller
from dorms_desktop.forecast.tally import Tally
from dorms_desktop.rules.edits.library import Shelve
from dorms_desktop.rules.model.library import Encounter, Group
from dorms_desktop.ui.pages.encounters.how_many import HowManyDialog, numbers_to_try
from dorms_desktop.ui.pages.encounters.page import EncountersPage
from dorms_desktop.ui.panels.forecast.panel import rounds_columns
from dorms_desktop.ui.panels.forecast.watching import WatchDialog


def play(forecaster, batches=2):
    for _ in range(batches):
        forecaster.forecast.play_batch()
    forecaster.look()


@pytest.fixture
def page(show, session):
    dragons = Group(monster=shipped_monster("shipped-red-dragon"), count="3", place=0)
    session.run(Shelve((Encounter(id="lair", name="Lair", groups=(dragons,)),), "add"))
    page = show(EncountersPage(session), 1350, 610)
    page.prepared.shelf.show_record("lair")
    yield page.prepared


def test_the_forecast_shows_beside_the_encounter_and_changes_nothing(page, session):
    panel, revision = page.forecast, session.campaign.revision
    assert panel.verdict.text() == "Playing…"
    play(panel.forecaster, 1)
    assert panel.verdict.text() == "Playing…", "one fight is too few for a verdict"
    while panel.forecaster.forecast.tallies[0].runs < 30:
        play(panel.forecaster, 1)
    assert panel.verdict.text() == "Hopeless"
    assert [figure.text() for figure in panel.chances.values()] == ["0%", "100%", "100%"]
    assert [dies.text() for _, _, dies in panel.party.lines.values()] == ["100%"] * 4
    assert "Open locks" in panel.left_out.text()
    assert session.campaign.revision == revision


def test_an_edit_cancels_the_run_but_a_note_does_not(page):
    first = page.forecast.forecaster.forecast
    page.draft.set(("notes",), "Smoke.", "notes")
    page.draft.set(("name",), "Den", "name")
    assert page.forecast.forecaster.forecast is first and not first.is_over
    page.draft.set(("groups", 0, "count"), "1", "number")
    second = page.forecast.forecaster.forecast
    assert first.is_over and not second.is_over
    page.hide()
    assert second.is_over
    page.show()
    assert not page.forecast.forecaster.forecast.is_over


def test_an_empty_encounter_says_why_there_is_no_forecast(page):
    page.new_encounter()
    assert "no foes" in page.forecast.meaning.text()
    assert not page.how_many.isEnabled()


def test_a_click_on_a_column_takes_that_number_as_one_undo_step(page, session):
    page.how_many.click()
    dialog = page.findChild(HowManyDialog)
    play(dialog.forecaster, len(dialog.numbers))
    assert dialog.chart.columns[-1].above == "100%"
    at = dialog.chart.cell(dialog.numbers.index(8)).center().toPoint()
    QTest.mouseClick(dialog.chart, Qt.MouseButton.LeftButton, pos=at)
    assert session.campaign.library.record(Encounter, "lair").groups[0].count == "8"
    session.undo()
    assert page.draft.record.groups[0].count == "3"


@pytest.mark.parametrize("now", [0, 1, 6, 40, 900])
def test_the_numbers_tried_hold_the_present_one_and_fit_the_chart(now):
    assert max(1, now) in numbers_to_try(now) and len(numbers_to_try(now)) <= 18


def test_rare_long_fights_share_the_last_column():
    tally = Tally(runs=100)
    tally.rounds.update({2: 60, 3: 39, 50: 1})
    columns = rounds_columns(tally)
    assert [each.below for each in columns] == ["1", "2", "3", "4", "5", "6+"]
    assert [each.parts[0][0] for each in columns] == [0, 1, 39 / 60, 0, 0, 1 / 60]


def test_one_fight_is_watched(page, qtbot):
    play(page.forecast.forecaster)
    page.forecast.watch.click()
    dialog = page.findChild(WatchDialog)
    qtbot.waitUntil(lambda: not dialog.worker.busy)
    assert dialog.outcome.text().startswith("The party falls, in round")
    assert "Red dragon 1" in dialog.reader.text.toPlainText()


def test_how_it_is_going_follows_the_board_and_is_kept_from_the_players(gm):
    seen = gm.session.campaign.public_view()
    gm.press("Ctrl+G")
    forecaster = gm.table.forecast.panel.forecaster
    play(forecaster)
    assert gm.table.forecast.panel.watch.isEnabled()
    assert gm.session.campaign.public_view() == seen
    gm.table.go_on()
    assert forecaster.forecast.setups[0].state.fight.active == gm.named("Orc 1")


def test_the_monsters_play_up_to_the_next_player_in_steps_that_undo(gm):
    assert not gm.table.roster.monsters.isEnabled()
    gm.press("Space")
    before = gm.state
    gm.rolls(2, 2)  # Orc 1 spends its turn standing up. Orc 2 and the archer miss.
    gm.press("Shift+Space")
    assert gm.state.name(gm.state.fight.active) == "Sister Maud"
    steps = 0
    while gm.state != before:
        gm.session.undo()
        steps += 1
    assert steps >= 6


def test_the_monsters_stop_at_a_players_question(gm):
    gm.session.campaign.roller = RandomRoller(1)
    gm.session.real_dice = True
    gm.press("Space", "Shift+Space")
    assert gm.session.prompt.question.sides == 20


def test_the_board_marks_whom_a_monster_went_for_while_its_question_waits(gm):
    gm.turn_of(gm.named("Orc 2"))
    gm.selection.aim("wren")  # Who is out of its reach.
    gm.session.real_dice = True
    gm.press("Shift+Space")
    assert gm.selection.target == gm.session.prompt.run.command.target != "wren"
