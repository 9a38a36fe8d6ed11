"""Freezes the app into one folder with PyInstaller, and proves that the result works."""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from environment import PYTHON_PACKAGE, prepare, program
from linux.icu_data import blank_unused_tables
from project import (
    AWKWARD_NAME,
    BUILD,
    CONSOLE_PROGRAM,
    DIST,
    ICONS,
    LICENCES,
    PACKAGING,
    RESOURCES,
    WINDOW_PROGRAM,
    fresh_folder,
)
from steps import Command, Variables, expect, output, run, say

# Runs a program of the target system, natively or through Wine, and returns what it printed.
Runner = Callable[[Command, Variables, Path], str]


def build_bundle() -> Path:
    """For the system that this runs on."""
    # Debian's own Python is one static program, and PyInstaller needs it as a library.
    prepare("binutils", *([f"lib{PYTHON_PACKAGE}"] if sys.base_prefix == "/usr" else []))
    folder = freeze(program("python"), BUILD / sys.platform)
    if sys.platform == "linux":
        _slim_for_linux(folder)
    self_test(folder, ".exe" if sys.platform == "win32" else "")
    return folder


def _slim_for_linux(folder: Path) -> None:
    pythons = [*folder.rglob("libpython3*"), *folder.rglob("lib-dynload/*.so")]
    run(["strip", "--strip-unneeded", *pythons])
    blank_unused_tables(next(folder.rglob("libicudata.so.*")))
    # Each program holds all the Python code. Linux has no separate kind for a console, so one file
    # serves as both, and the copy would only add to the download.
    (folder / CONSOLE_PROGRAM).unlink()
    (folder / CONSOLE_PROGRAM).hardlink_to(folder / WINDOW_PROGRAM)


def freeze(python: Path, work: Path, runner: Runner = output) -> Path:
    say("Freezing the app")
    draw = PACKAGING / "frozen" / "draw_icons.py"
    run([program("python"), draw, RESOURCES / "icons" / "app.svg", fresh_folder(ICONS)])
    places: Command = ["--distpath", fresh_folder(work), "--workpath", work / "analysis"]
    runner([python, "-m", "PyInstaller", *places, PACKAGING / "frozen" / "dorms.spec"], {}, work)
    folder = work / WINDOW_PROGRAM
    shutil.copytree(LICENCES, folder / "licences")
    return folder


def self_test(
    folder: Path, suffix: str = "", runner: Runner = output, platform: str = "offscreen"
) -> None:
    """Runs both programs in `folder`, far from the checkout and from the user's own data."""
    say(f"Self-testing {folder} ({platform})")
    with tempfile.TemporaryDirectory() as scratch:
        home = fresh_folder(Path(scratch) / AWKWARD_NAME)
        variables = {"QT_QPA_PLATFORM": platform, "DORMS_HOME": str(home)}
        runner([folder / f"{WINDOW_PROGRAM}{suffix}", "--self-test"], variables, home)

        # Each of these loads a library or plugin that only its own feature needs.
        dorms, campaign = folder / f"{CONSOLE_PROGRAM}{suffix}", f"{AWKWARD_NAME}.dorms"
        for arguments in (
            ["new", campaign, "--sample"],
            ["print", campaign, "-o", "party.pdf"],
            ["export", campaign, "-o", "party.xlsx", "--as", "characters"],
            ["import", campaign, "party.xlsx", "--as", "characters"],
            ["check", campaign],
        ):
            runner([dorms, *arguments], variables, home)
        expect(b"/FontFile" in (home / "party.pdf").read_bytes(), "The printed PDF has no text.")


def dist_path(name: str) -> Path:
    DIST.mkdir(exist_ok=True)
    (DIST / name).unlink(missing_ok=True)
    return DIST / name


def announce(installer: Path, most_megabytes: int | None = None) -> None:
    megabytes = installer.stat().st_size / 1e6
    say(f"Made {installer} ({megabytes:.1f} MB)")
    fits = most_megabytes is None or megabytes <= most_megabytes
    expect(fits, f"{installer.name} is over its limit of {most_megabytes} MB.")
