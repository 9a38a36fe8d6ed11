"""Makes `.venv`, and keeps it in step with the pinned requirements."""

import hashlib
import importlib.util
import subprocess
import sys
from pathlib import Path

from project import REQUIREMENTS, ROOT, VERSION
from steps import run, say
from system_packages import QT_LIBRARIES, install_missing

VENV = ROOT / ".venv"
PYTHON_PACKAGE = f"python{sys.version_info.major}.{sys.version_info.minor}"
_STAMP = VENV / "installed.txt"


def program(name: str, venv: Path = VENV) -> Path:
    return venv / "Scripts" / f"{name}.exe" if sys.platform == "win32" else venv / "bin" / name


def pip_install(*arguments: str | Path) -> None:
    options = ["--quiet", "--disable-pip-version-check"]
    run([program("python"), "-m", "pip", "install", *options, *arguments])


def prepare(*system_packages: str, tools: bool = True) -> None:
    """Without `tools`, installs only what the app itself needs."""
    # Debian keeps the part of Python that puts pip into an environment in its own package.
    lacks_pip = importlib.util.find_spec("ensurepip") is None
    venv_packages = [f"{PYTHON_PACKAGE}-venv"] if lacks_pip else []
    install_missing(*venv_packages, *QT_LIBRARIES, *system_packages)

    app_only, with_tools = _fingerprint("app"), _fingerprint("tools")
    stamp = _STAMP.read_text(encoding="utf-8") if _STAMP.exists() else ""
    if program("python").exists() and stamp in (with_tools, with_tools if tools else app_only):
        return
    if not _has_working_pip():
        say(f"Making a Python environment in {VENV}")
        run([sys.executable, "-m", "venv", "--clear", VENV])
    say(f"Installing the app's libraries{' and the development tools' if tools else ''} in .venv")
    pip_install("--constraint", REQUIREMENTS, "--editable", ".[dev]" if tools else ".")
    _STAMP.write_text(with_tools if tools else app_only, encoding="utf-8")


def _fingerprint(scope: str) -> str:
    """Includes the checkout's path, which the installed commands have written into them."""
    inputs = REQUIREMENTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(inputs + bytes(ROOT) + f"{VERSION} {scope}".encode()).hexdigest()


def _has_working_pip() -> bool:
    """False also for an environment that is half made, was moved, or has lost its Python."""
    try:
        return subprocess.run([program("pip"), "--version"], capture_output=True).returncode == 0
    except OSError:
        return False
