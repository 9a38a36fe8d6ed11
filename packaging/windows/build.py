"""Makes the Windows installer: natively on Windows, and through Wine on Linux."""

import os
import shutil
import sys
from pathlib import Path

from bundle import announce, build_bundle, dist_path, freeze, self_test
from project import APP_NAME, BUILD, ICONS, VERSION, VERSION_NUMBERS, WINDOW_PROGRAM
from steps import StepFailed, output, say
from system_packages import install_missing
from windows.toolchain import WINDOWS_PYTHON, prepare_toolchain

INSTALLER_NAME = f"{WINDOW_PROGRAM}-{VERSION}-setup.exe"
_MOST_MEGABYTES = 35


def build_exe() -> None:
    _makensis()  # Better to hear now that it is missing than after the freeze.
    bundle = build_bundle() if sys.platform == "win32" else _build_under_wine()
    say("Packing the installer")
    installer = dist_path(INSTALLER_NAME)
    wrap(bundle, installer, VERSION)
    announce(installer, _MOST_MEGABYTES)


def wrap(bundle: Path, installer: Path, version: str, compress: bool = True) -> None:
    settings = {
        "NAME": APP_NAME,
        "VERSION": version,
        "VERSION_NUMBERS": ".".join(map(str, VERSION_NUMBERS)),
        "FILES": bundle / "*",
        "KILOBYTES": sum(path.stat().st_size for path in bundle.rglob("*")) // 1024,
        "ICON": ICONS / "app.ico",
        "OUTPUT": installer,
        "COMPRESS": "auto" if compress else "off",
        # NSIS for Windows makes only 32-bit installers, and a 64-bit Wine cannot run those.
        "TARGET": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
    }
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    script = Path(__file__).with_name("installer.nsi")
    output([_makensis(), "-V2", "-WX", *defines, script], {"LC_ALL": "C.UTF-8"})


def _build_under_wine() -> Path:
    wine = prepare_toolchain()
    bundle = freeze(WINDOWS_PYTHON, BUILD / "win32", wine.output)
    del wine.variables["WINEPATH"]  # The frozen app must not lean on the toolchain's libraries.
    self_test(bundle, ".exe", wine.output)
    return bundle


def _makensis() -> str:
    install_missing("nsis")
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "")) / "NSIS"
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise StepFailed("NSIS is needed to make the installer. On Windows: winget install NSIS.NSIS")
