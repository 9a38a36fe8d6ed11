"""Shows that the app works when pip installs it away from the checkout."""

import sys
import tempfile
from pathlib import Path

from bundle import self_test
from environment import prepare, program
from project import AWKWARD_NAME, REQUIREMENTS, ROOT
from steps import output, say


def verify_wheel() -> None:
    prepare("git", tools=False)
    with tempfile.TemporaryDirectory() as scratch:
        away = Path(scratch)
        venv = away / AWKWARD_NAME
        output([sys.executable, "-m", "venv", venv])
        python = program("python", venv)
        output([python, "-m", "pip", "wheel", "--no-deps", ROOT], folder=away)
        for source in (next(away.glob("*.whl")), f"git+{ROOT.as_uri()}"):
            say(f"Installing {source}")
            pip_install: list[str | Path] = [python, "-m", "pip", "install", "--no-compile"]
            output([*pip_install, "--constraint", REQUIREMENTS, source], folder=away)
            self_test(python.parent, python.suffix)
            output([python, "-m", "pip", "uninstall", "--yes", "dorms-desktop"], folder=away)
