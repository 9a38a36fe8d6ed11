"""The names and folders that every build step shares."""

import os
import re
import runpy
import shutil
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
ICONS = BUILD / "icons"
RESOURCES = ROOT / "resources"
REQUIREMENTS = PACKAGING / "requirements.txt"
LICENCES = RESOURCES / "licences"
# Toolchains are slow to make and the same for every checkout.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dorms-desktop-build"

_package = runpy.run_path(str(ROOT / "dorms_desktop" / "__init__.py"))
VERSION: str = _package["__version__"]
VERSION_NUMBERS = (*map(int, re.findall(r"\d+", VERSION)[:3]), 0)  # Windows wants four.
APP_NAME: str = _package["APP_NAME"]
WINDOW_PROGRAM = "dorms-desktop"
CONSOLE_PROGRAM = "dorms"
# Linux supplies its own libraries. The portable build carries those that a desktop often lacks.
CARRIED_LIBRARIES = re.compile(
    r"lib(sqlite3|ffi|xcb-(cursor|icccm|image|keysyms|render-util|util))\.so"
)
# The checks work in folders with this name, since such paths are where programs go wrong.
AWKWARD_NAME = "Мои игры 龍"


def fresh_folder(path: Path) -> Path:
    if path.exists():
        shutil.rmtree(path)
    path.mkdir(parents=True)
    return path
