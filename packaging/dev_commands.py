"""The commands of dev.py."""

import shutil
import subprocess
import sys
from pathlib import Path

from environment import prepare, program
from project import ROOT, WINDOW_PROGRAM
from steps import StepFailed, exit_code
from system_packages import TEST_TOOLS

USAGE = """\
usage: python packaging/dev.py COMMAND

  run [FILE]          open the app
  test [ARGUMENTS]    run the tests; arguments go to pytest
  bench [ARGUMENTS]   run the benchmarks

Each command first sets up what it needs in .venv. On Debian and Ubuntu it also installs
missing system packages, and says so first."""


def main(arguments: list[str]) -> int:
    try:
        return _dispatch(arguments)
    except (StepFailed, OSError, subprocess.TimeoutExpired) as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _dispatch(arguments: list[str]) -> int:
    match arguments:
        case ["run", *rest]:
            prepare(tools=False)
            return exit_code([program(WINDOW_PROGRAM), *rest], folder=Path.cwd())
        case ["test", *rest]:
            prepare(*TEST_TOOLS)
            return exit_code([program("python"), "-m", "pytest", "-n", "auto", *rest])
        case ["bench", *rest]:
            prepare(*TEST_TOOLS)
            return _bench(rest)
        case ["-h" | "--help"]:
            print(USAGE)
        case _:
            print(USAGE, file=sys.stderr)
            return 2
    return 0


def _bench(arguments: list[str]) -> int:
    command = [program("python"), ROOT / "tests" / "benchmarks" / "run.py"]
    if not shutil.which("xvfb-run"):
        return exit_code([*command, *arguments])
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24"]
    return exit_code([*screen, *command, *arguments], {"QT_QPA_PLATFORM": "xcb"})
