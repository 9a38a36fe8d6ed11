"""The app as a process of its own, on a real X server, under the real mouse."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.sample import create_sample

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)
ORC_2 = "m1.2"


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{server.stdout.readline().decode().strip()}"
        server.terminate()


@pytest.fixture
def launch(display):
    environment = {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "tests.end_to_end.watched_app", ORC_2, *arguments]
        root = Path(__file__).parents[2]
        started.append(
            subprocess.Popen(command, env=environment, cwd=root, stdout=subprocess.PIPE, text=True)
        )
        return started[-1]

    start.environment = environment
    yield start
    for app in started:
        app.kill()
        app.communicate()


def sighting(app):
    """The place whose zone the token is painted in, its middle, and that of the foes' Far."""
    place, *points = map(int, app.stdout.readline().split())
    return place, points[:2], points[2:]


def test_a_token_dragged_by_the_mouse_is_there_after_a_restart(tmp_path, launch):
    path = tmp_path / "Ford.dorms"
    create_sample(path).close()
    app = launch(str(path))
    place, (x, y), (to_x, to_y) = sighting(app)
    assert place == 0

    gesture = (
        f"mousemove {x} {y} mousedown 1 mousemove {x + 40} {y} mousemove {to_x} {to_y} mouseup 1"
    )
    subprocess.run(["xdotool", *gesture.split()], env=launch.environment, check=True)
    assert sighting(app)[0] == 3
    app.kill()
    app.wait()

    assert sighting(launch())[0] == 3
    with Campaign.open(path) as campaign:
        assert campaign.undo_label == "move Orc 2"
