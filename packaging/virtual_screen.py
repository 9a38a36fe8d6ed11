"""An X server that nobody sees, for the checks that need a real window."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from environment import program
from steps import expect, output, say

_GRAB = """
import sys
from PySide6.QtGui import QGuiApplication
sys.exit(not QGuiApplication([]).primaryScreen().grabWindow(0).save(sys.argv[1]))
"""


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Gives the value for DISPLAY. The server picks a free number, and prints it when ready."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().decode().strip() if server.stdout else ""
            expect(number, "Xvfb did not start.")
            yield f":{number}"
        finally:
            server.terminate()


def screenshot(display: str, path: Path) -> None:
    output([program("python"), "-c", _GRAB, path], {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"})
    say(f"Saved a screenshot: {path}")
