import json
import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF, Qt

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.dice.rollers import RandomRoller
from dorms_desktop.rules.actions.attack import Attack
from dorms_desktop.rules.actions.rolls import RollDice
from dorms_desktop.rules.downtime.fate import DungeonFate
from dorms_desktop.rules.downtime.light import LightUp
from dorms_desktop.rules.edits.tokens import SetHitPoints
from dorms_desktop.rules.encounter.aftermath import CloseFight
from dorms_desktop.rules.encounter.movement import Move
from dorms_desktop.rules.encounter.roster import Join
from dorms_desktop.rules.model.clock import Light
from dorms_desktop.rules.model.library import Group
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.positions import Position
from dorms_desktop.rules.views.public import PublicView
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.tools.player import panels
from dorms_desktop.ui.tools.player.panels import shown_order
from dorms_desktop.ui.tools.player.window import PlayerWindow


@pytest.fixture
def players(session, qtbot):
    window = PlayerWindow(session)
    qtbot.addWidget(window)
    window.present()
    return window


def catch_up(players):
    assert players.lag.isActive()
    players.lag.timeout.emit()


def test_a_burst_of_changes_is_shown_once_and_after_the_gms_window(
    players, session, monkeypatch, qtbot
):
    views = []
    monkeypatch.setattr(players.stage, "show_view", lambda view, _: views.append(view))
    players.lag.setInterval(0)
    for hp in (5, 4, 3):
        session.run(SetHitPoints("wren", hp))
    assert views == []
    qtbot.waitUntil(lambda: bool(views))
    (view,) = views
    assert [token.health.text for token in view.tokens if token.name == "Wren"] == ["3/9"]


def test_closing_drops_the_update_that_was_waiting(players, session):
    session.run(SetHitPoints("wren", 2))
    players.close()
    assert not players.lag.isActive()


def test_shows_the_fight_but_not_the_hidden_ogre(players):
    spoken = players.stage.accessibleDescription()
    assert spoken.startswith("Round 3\nBrannoc's turn")
    assert "Orc 1: badly hurt; Melee; prone" in spoken
    assert "Ogre" not in spoken
    assert "Ambush" not in spoken + players.windowTitle()


def test_secrets_change_no_pixel(players, session, dice):
    before = players.grab().toImage()
    ogre = next(spawn.id for spawn in session.state.spawns.values() if spawn.name == "Ogre")
    dice.waiting.extend([7] * 60)
    assert session.run(Move(((ogre, 0),), free=True))
    assert session.run(SetHitPoints(ogre, 3))
    for _ in range(60):
        assert session.run(RollDice("1d20", secret=True))
    catch_up(players)
    assert players.grab().toImage() == before


def test_open_roll_shows_and_undo_takes_it_back(players, session, dice):
    before = players.grab().toImage()
    dice.waiting.append(17)
    session.run(RollDice("1d20", secret=False))
    catch_up(players)
    assert players.stage.view.rolls[0][0] == "d20: 17"
    assert players.grab().toImage() != before
    session.undo()
    catch_up(players)
    assert players.grab().toImage() == before


def test_move_glides(players, session):
    stage, key = players.stage, "1:Wren"
    start = stage.cell_now(key).center().x()
    session.run(Move((("wren", -1),), free=True))
    catch_up(players)
    assert stage.cell_now(key).center().x() == start
    stage.glide.setCurrentTime(stage.glide.duration() // 2)
    assert stage.cells[key].center().x() > stage.cell_now(key).center().x() > start
    stage.glide.setCurrentTime(stage.glide.duration())
    assert stage.cell_now(key) == QRectF(stage.cells[key])


def test_thirty_in_melee_stay_apart_and_large(players, session):
    session.campaign.roller = RandomRoller(1)
    session.run(Join(groups=(Group(monster=Monster(id="k", name="Kobold"), count="30", place=0),)))
    catch_up(players)
    players.resize(1920, 1080)
    players.grab()
    cells = players.stage.cells.values()
    assert len(cells) == 37
    assert not any(one.intersects(other) for one, other in combinations(cells, 2))
    standing = (token.key for token in players.stage.view.tokens if not token.down)
    assert min(players.stage.cells[key].width() for key in standing) >= 60


def test_long_order_keeps_the_turn_in_sight():
    view = PublicView(order=tuple("abcdefgh"), active="h")
    assert shown_order(view, 5) == (["g", "h", "a", "b"], 4)


@pytest.mark.parametrize("key", [Qt.Key.Key_B, Qt.Key.Key_F10])
def test_one_key_blanks(players, qtbot, key):
    before = players.grab().toImage()
    qtbot.keyClick(players, key)
    assert players.stage.view is None
    assert players.grab().toImage().pixelColor(players.rect().center()) == Qt.GlobalColor.black
    qtbot.keyClick(players, key)
    assert players.grab().toImage() == before


def test_windowed_on_one_screen_until_f11(players, qtbot):
    assert not players.isFullScreen()
    qtbot.keyClick(players, Qt.Key.Key_F11)
    assert players.isFullScreen()
    qtbot.keyClick(players, Qt.Key.Key_Escape)
    assert players.isVisible()
    assert not players.isFullScreen()


def test_does_no_work_while_closed_and_catches_up(players, session, monkeypatch):
    players.close()
    with monkeypatch.context() as patch:
        patch.setattr(Campaign, "public_view", lambda *_: pytest.fail("worked while closed"))
        session.run(SetHitPoints("wren", 2))
        assert not players.lag.isActive()
    players.present()
    assert "Wren: 2/9" in players.stage.accessibleDescription()


def test_without_a_fight_it_names_the_campaign(empty, qtbot):
    window = PlayerWindow(Session(empty))
    qtbot.addWidget(window)
    window.present()
    window.grab()
    assert window.stage.accessibleDescription() == "Empty\nDay 1, 08:00"


LAUNCH = """
import pathlib, sys
from PySide6.QtWidgets import QApplication
from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.ui.tools.player.window import PlayerWindow
from dorms_desktop.ui.base.session import Session
app = QApplication(["test", "-platform", "offscreen:configfile=screens.json"])
window = PlayerWindow(Session(Campaign.open(pathlib.Path("Empty.dorms"))))
window.present()
app.processEvents()
on_screen = window.screen().geometry().contains(window.geometry().center())
print(window.screen().name(), window.isFullScreen(), on_screen)
window.close()
"""


def test_remembers_its_screen_and_comes_back_on_one_that_exists(empty, tmp_path):
    def launch(*names):
        screens = [
            {"name": name, "x": 1366 * index, "y": 0, "width": 1366, "height": 768}
            for index, name in enumerate(names)
        ]
        (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
        env = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[4])}
        command = [sys.executable, "-c", LAUNCH]
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True).strip()

    empty.close()
    assert launch("laptop", "tv") == "tv True True"
    assert launch("laptop") == "laptop False True"
    assert launch("laptop", "monitor", "tv") == "tv True True"


@pytest.fixture
def written(players, monkeypatch):
    """The lines painted around the board, once the window has caught up."""

    def paint():
        lines, write = [], panels.write

        def spy(painter, box, text, *style, **more):
            lines.append(text)
            return write(painter, box, text, *style, **more)

        monkeypatch.setattr(panels, "write", spy)
        catch_up(players)
        players.stage.grab()
        return lines

    return paint


def test_between_fights_there_is_room_for_every_fate(session, dice, written):
    session.run(CloseFight())
    dice.waiting.extend([1] * 4)
    session.run(DungeonFate(1, tuple(each.id for each in session.state.party())))
    assert sum(line.endswith(" gets out") for line in written()) == 4


def test_between_fights_it_shows_the_party_and_the_light(session, written):
    for command in (CloseFight(), LightUp(Light.TORCH)):
        session.run(command)
    assert {"Torch: 6 turns", "Brannoc", "17/22", "bleeding"} <= set(written())


def test_a_crowded_order_still_says_who_is_bleeding(session, written):
    session.campaign.roller = RandomRoller(1)
    session.run(Join(groups=(Group(monster=Monster(id="rat", name="Rat"), count="9"),)))
    assert "bleeding" in written()


def test_a_blow_flashes_once_and_ranges_show_from_whoever_acts(players, session, dice):
    stage = players.stage
    dice.waiting.extend((15, 2))
    session.run(Attack(("brannoc",), "m1.2"))
    catch_up(players)
    assert {key: flash.text for key, flash in stage.flashes.shown.items()} == {"1:Orc 2": "−4"}
    # The hidden ogre at Long has no mark on the ruler.
    assert stage.ruler(stage.view).ranges == {0: Position.MELEE, 2: Position.MEDIUM}
    session.run(Move((("wren", -1),), free=True))
    catch_up(players)
    assert stage.flashes.shown == {}
