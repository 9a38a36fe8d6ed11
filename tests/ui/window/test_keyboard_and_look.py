from collections import Counter

import pytest
from PySide6.QtWidgets import QApplication

from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.start.self_test import run_self_test
from dorms_desktop.ui.window.palette import Palette
from dorms_desktop.ui.window.shortcuts import ShortcutsPage


@pytest.fixture
def find(gm, qtbot):
    def by_palette(text):
        gm.press("Ctrl+K")
        palette = gm.window.findChildren(Palette)[-1]
        qtbot.waitUntil(lambda: QApplication.focusWidget() is palette.search)
        gm.type(text)
        return palette

    return by_palette


@pytest.mark.parametrize("what", ["encounter", "monster"])
def test_the_palette_makes_a_new_record_and_asks_its_name(gm, find, qtbot, what):
    find(f"new {what}")
    gm.press("Return")
    qtbot.waitUntil(lambda: gm.window.current_page is not Page.TABLE)
    assert gm.window.focusWidget().selectedText() == f"New {what}"


def test_the_palette_rolls_dice(gm, find, qtmodeltester):
    qtmodeltester.check(find("2d6+1").found)
    gm.rolls(3, 4)
    gm.press("Return")
    assert "2d6 + 1: 8" in gm.log()


def test_the_palette_rolls_with_a_label_and_in_the_box(gm, find):
    find("2d6 Reaction")
    gm.rolls(3, 4)
    gm.press("Return")
    entry = gm.session.campaign.log(1)[0].entry
    assert (entry.headline, entry.public) == ("Reaction: 7", ())


def test_the_palette_runs_actions_from_submenus(gm, find):
    find("put at far party")
    gm.press("Return")
    assert gm.place("brannoc") == -3


def test_the_palette_finds_what_is_behind_the_action_panels_tabs(gm, find):
    find("stow")
    gm.press("Return")
    assert gm.state.character("brannoc").shield.stowed


def test_the_palette_opens_a_maneuver_ready_to_roll(gm, find):
    find("sunder")
    gm.press("Return")
    assert gm.form.roll.text().startswith("Roll sunder")


@pytest.mark.parametrize(
    ("text", "page"),
    [("wren character", Page.CHARACTERS), ("troll", Page.BESTIARY), ("fate", Page.CAMPAIGN)],
)
def test_the_palette_finds_records(gm, find, text, page):
    find(text)
    gm.press("Return")
    assert gm.window.current_page is page


def test_the_palette_says_when_nothing_matches(gm, find):
    palette = find("zzzz")
    gm.press("Return")
    assert palette.nothing.isVisible()


def test_no_key_has_two_meanings_and_each_is_on_the_help_page(gm):
    entries = [entry for entry in gm.window.menus.entries() if entry.key]
    for off_screen in (("Explore",), ("Fight", "Tokens")):
        uses = Counter(entry.key for entry in entries if entry.menu not in off_screen)
        assert [key for key, count in uses.items() if count > 1] == []
    keys = Counter(entry.key for entry in entries)
    shown = {
        key
        for section in ShortcutsPage(gm.window, gm.window.menus.entries()).keys.values()
        for key, _ in section
    }
    assert {"Space", "Ctrl+K", "Ctrl+Z", "F1", "-", "Arrows", "0 to 9, W"} | keys.keys() <= shown


@pytest.mark.parametrize("page", Page)
def test_every_page_fits_a_small_laptop(window, page):
    window.show_page(page)
    QApplication.processEvents()
    assert window.size().toTuple() == (1366, 690)
    assert window.page(page).size() == window.page(page).parentWidget().size(), "it scrolls"


def test_the_self_test_passes_and_fails_when_a_step_has_no_effect(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("sys.excepthook", None)
    assert run_self_test() == 0
    monkeypatch.setenv("DORMS_HOME", str(tmp_path / "second"))
    monkeypatch.setattr("dorms_desktop.ui.base.session.Session.undo", lambda self: None)
    assert run_self_test() == 1
    assert "FAILED undo" in capsys.readouterr().out


def test_the_palette_does_not_take_a_search_for_an_undo(gm, find):
    gm.press("Shift+Down")
    assert not [row for row in find("brannoc").found.rows if row.text.startswith("Undo")]
