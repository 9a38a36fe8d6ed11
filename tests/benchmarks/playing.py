"""Actions and drags in the real window: from the input event to stored and repainted."""

import gc
import sqlite3
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.dice.rollers import HighestRoller, RandomRoller
from dorms_desktop.rules.downtime.exploring import GoTo
from dorms_desktop.rules.downtime.light import LightUp
from dorms_desktop.rules.edits.tokens import SetHitPoints
from dorms_desktop.rules.encounter.aftermath import CloseFight
from dorms_desktop.rules.engine.command import Run
from dorms_desktop.rules.figures.exploring import last_light, turn_rounds
from dorms_desktop.rules.model.clock import Light
from dorms_desktop.rules.model.expedition import Site
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.panels.time.wandering import spend_time
from dorms_desktop.ui.start.application import Application
from dorms_desktop.ui.window.main_window import MainWindow
from dorms_desktop.ui.window.palette import Palette
from tests.benchmarks.figures import Row, p95, resident_mib

_BATCHES, _BATCH = 5, 60
_OGRE = "m1.4"
_LEFT, _PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
_application = cache(Application)


def _settle():
    """Twice: a new layout asks for its repaint only once it has been worked out."""
    QApplication.processEvents()
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _timed(act):
    began = time.perf_counter()
    act()
    _settle()
    return (time.perf_counter() - began) * 1000


@contextmanager
def _window(path):
    _application()
    with Campaign.open(Path(path), RandomRoller(1)) as campaign:
        window = MainWindow(Session(campaign))
        window.show()
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        yield window
        window.close()
        window.deleteLater()
        _settle()


def _play(window, rounds, times):
    """Each round is four actions, which leave the fight as it was."""
    board, file = window.table.board, window.session.campaign.file

    def press(name, key, modifiers=_PLAIN):
        revision = file.revision
        times[name].append(_timed(lambda: QTest.keyClick(board, key, modifiers)))
        assert file.revision > revision and window.session.prompt is None, name

    for _ in range(rounds):
        window.table.selection.select(["m1.2"])
        _settle()
        press("An attack", Qt.Key.Key_Return)
        press("An undo", Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        press("A move", Qt.Key.Key_Down)
        press("An undo", Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)


def _floor(window, path, rounds):
    """One bare commit, as durable as the app's, and one repaint of the whole window."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous=EXTRA")
        db.execute("CREATE TABLE IF NOT EXISTS counts AS SELECT 0 AS n")

        def commit_and_repaint():
            db.execute("UPDATE counts SET n = n + 1")
            window.repaint()

        return [_timed(commit_and_repaint) for _ in range(rounds)]


def action_rows(files):
    times, floor = defaultdict(lambda: defaultdict(list)), []
    for _ in range(_BATCHES):
        for kind in (30, 300, "sample", "ten years"):
            with _window(files.fresh(kind)) as window:
                _play(window, 2, defaultdict(list))
                for _ in range(_BATCH // 5):
                    _play(window, 5, times[kind])
                    if kind == 30:
                        floor += _floor(window, files.folder / "floor.db", 5)
    names = ("An attack", "A move", "An undo")
    for name in names:
        yield Row(f"{name} with 30, against the floor", p95(times[30][name]), p95(floor), "ms", 1.4)
    for name in names:
        many, few = p95(times[300][name]), p95(times[30][name])
        yield Row(f"{name} with 300, against 30", many, few, "ms", 3)
    old, sample = (p95(times[kind]["An attack"]) for kind in ("ten years", "sample"))
    yield Row("An attack in ten years, against the sample", old, sample, "ms", 1.3)


def varied_rows(files):
    """Each turn is a move and then Enter, so that no action is the same as the last."""
    times, floor = defaultdict(list), []
    for _ in range(_BATCHES):
        with _window(files.fresh(30)) as window:
            _play(window, 2, defaultdict(list))
            session, board = window.session, window.table.board
            for step in (Qt.Key.Key_Up, Qt.Key.Key_Down) * (_BATCH // 2):
                for key in (step, Qt.Key.Key_Return, Qt.Key.Key_Space):
                    revision = session.campaign.revision
                    taken = _timed(partial(QTest.keyClick, board, key))
                    if session.prompt is not None:
                        _timed(session.dismiss)
                    elif session.campaign.revision > revision:
                        times[key].append(taken)
                floor += _floor(window, files.folder / "floor.db", 1)
    moves = times[Qt.Key.Key_Up] + times[Qt.Key.Key_Down]
    for name, taken in (("Enter", times[Qt.Key.Key_Return]), ("A move", moves)):
        yield Row(f"{name} in varied play, against the floor", p95(taken), p95(floor), "ms", 1.4)


def players_rows(files):
    """With the players' window open in both, and 60 characters on the board."""
    times = defaultdict(list)
    for kind in ("portraits", "no portraits") * _BATCHES:
        with _window(files.fresh(kind)) as window:
            window.menus.show_players()
            QTest.qWaitForWindowExposed(window.menus.players)
            _settle()
            times[kind] += [_timed(window.table.go_on) for _ in range(_BATCH // 2)]
    measure = "Next turn with the players' window and 60 portraits, against none"
    yield Row(measure, median(times["portraits"]), median(times["no portraits"]), "ms", 1.2)


def search_rows(files):
    """From Ctrl+K to the listed results. A word that is nowhere makes it read everything."""
    with _window(files.fresh("ten years")) as window:
        times = defaultdict(list)
        _play(window, _BATCH, times)

        def find(text):
            palette = Palette(window.pages, window.menus.entries())
            palette.open()
            palette.search.setText(text)
            palette.look_inside()
            _settle()
            palette.reject()

        for what, text in (("a common word", "orc"), ("a word that is nowhere", "tarrasque")):
            samples = [_timed(partial(find, text)) for _ in range(_BATCHES * 2)]
            attack = median(times["An attack"])
            yield Row(
                f"Searching ten years for {what}, against an attack",
                median(samples),
                attack,
                "ms",
                10,
            )


def exploring_rows(files):
    """Underground, with a lantern lit. Every check is quiet, so that all 1,000 turns pass."""
    with _window(files.fresh("ten years")) as window:
        session, times = window.session, defaultdict(list)
        _play(window, _BATCH, times)
        session.run(CloseFight())
        for member in session.state.party():
            session.run(SetHitPoints(member.id, member.max_hp))
        session.run(GoTo(Site(id="mill", name="The Mill")))
        session.campaign.roller = HighestRoller()
        party, turn = window.table.exploring.marching, turn_rounds(session.state)
        for name, count, act in (
            ("A turn", 1, lambda: QTest.keyClick(party, Qt.Key.Key_Space)),
            ("1,000 turns", 1_000, lambda: spend_time(session, 1_000 * turn)),
        ):
            for _ in range(_BATCH):
                if not last_light(session.state):
                    session.run(Run(LightUp(Light.LANTERN), anyway=True))
                _settle()
                due = session.state.clock.now + count * turn
                times[name].append(_timed(act))
                assert session.state.clock.now == due, name
    attack = median(times["An attack"])
    for name, most in (("A turn", 1), ("1,000 turns", 10)):
        yield Row(
            f"{name} of exploring, against an attack", median(times[name]), attack, "ms", most
        )


def _drag_frames(window):
    board = window.table.board
    start = board.placement.cell(_OGRE).center()
    across = range(20, board.width() - 20, 7)
    path = [QPoint(x, board.height() * quarter // 4) for quarter in (1, 3) for x in across]
    QTest.mousePress(board, _LEFT, _PLAIN, start)
    frames = [_timed(lambda point=point: QTest.mouseMove(board, point)) for point in path]
    assert board.drop_place is not None
    QTest.mouseRelease(board, _LEFT, _PLAIN, start)
    return frames


def drag_rows(files):
    frames = defaultdict(list)
    for size in (30, 300) * _BATCHES:
        with _window(files.fresh(size)) as window:
            frames[size] += _drag_frames(window)
    yield Row(
        "A frame of a drag with 300, against 30", median(frames[300]), median(frames[30]), "ms", 2
    )


def memory_rows(files):
    """Without the undos too, so that history and log grow as they do in play."""
    with _window(files.fresh(30)) as window:
        figures = []
        for actions in (500, 4_500):
            for _ in range(actions // 10):
                _play(window, 1, defaultdict(list))
                for _ in range(6):
                    QTest.keyClick(
                        window.table.board, Qt.Key.Key_F, Qt.KeyboardModifier.ShiftModifier
                    )
                    _settle()
            gc.collect()
            figures.append(resident_mib())
    yield Row("Memory after 5,000 actions, against 500", figures[1], figures[0], "MiB", 1.1)
