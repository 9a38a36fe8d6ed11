import pytest
from PySide6.QtWidgets import QFileDialog

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.starting import starting_state
from dorms_desktop.rules.edits.tokens import SetHitPoints
from dorms_desktop.rules.encounter.aftermath import CloseFight
from dorms_desktop.rules.model.log import Entry
from dorms_desktop.storage.campaign_file import CampaignFile
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.pages.encounters.page import EncountersPage
from dorms_desktop.ui.pages.encounters.past import OUTSIDE_FIGHTS, PastFights
from dorms_desktop.ui.panels.log_reader import PAGE


@pytest.fixture
def past(qtbot, session):
    session.run(CloseFight("We ran."))
    session.run(SetHitPoints("wren", 1))
    page = EncountersPage(session)
    qtbot.addWidget(page)
    page.show()
    page.show_record("fight1")
    yield page.tab(PastFights)


def text(past):
    return past.reader.text.toPlainText()


def search(past, words):
    past.search.setText(words)
    past.search.returnPressed.emit()
    return [row.title for row in past.list.summaries.rows]


def test_a_past_fight_reads_from_start_to_summary(past):
    assert past.title.text() == "Ambush at the ford"
    assert text(past).startswith("◆ Ambush at the ford")
    assert text(past).endswith("We ran.")


def test_the_log_outside_fights_is_readable_and_follows_undo(past, session):
    past.list.select(OUTSIDE_FIGHTS)
    assert text(past).startswith("Wren's hit points are set by hand")
    session.undo()
    assert (text(past), past.export.isEnabled()) == ("", False)


def test_search_runs_across_fights(past):
    assert search(past, "by hand") == ["The whole log", "Outside fights"]
    assert "by hand" in text(past)
    assert search(past, "orc 2 hits odo") == ["The whole log", "Ambush at the ford"]
    assert "◆ Round 2" in text(past)
    assert "Round 1" not in text(past)
    past.only_matches.click()
    assert "Round 1" in text(past)
    assert search(past, "(.*") == ["The whole log"]


def test_the_players_view_hides_the_ogre(past):
    assert "Ogre" in text(past)
    past.for_players.click()
    assert "Ogre" not in text(past)
    assert "Orc 2 hits Odo" in text(past)


def test_export_writes_the_whole_fight_whatever_the_search(past, tmp_path, monkeypatch):
    whole, path = text(past), tmp_path / "ford.txt"
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path)])
    search(past, "odo")
    past.export.click()
    assert path.read_text(encoding="utf-8") == f"{whole}\n"


def test_a_failed_export_is_reported(past, session, tmp_path, qtbot):
    with qtbot.waitSignal(session.refused) as refused:
        past.export_to(tmp_path / "missing" / "ford.txt")
    assert "ford.txt could not be written" in refused.args[0]


def test_a_long_log_comes_a_page_at_a_time(qtbot, tmp_path):
    log = [Entry(headline=f"Line {n}") for n in range(2 * PAGE + 1)]
    file = CampaignFile.create(tmp_path / "Long.dorms", starting_state("Long"), log=log)
    with Campaign(file) as campaign:
        past = PastFights(Session(campaign))
        qtbot.addWidget(past)
        past.show()
        assert text(past).splitlines() == [entry.headline for entry in log[:PAGE]]
        past.reader.last.click()
        assert (text(past), past.reader.later.isEnabled()) == (f"Line {2 * PAGE}", False)
        past.reader.earlier.click()
        assert text(past).startswith(f"Line {PAGE}\n")
