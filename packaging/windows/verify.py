"""Takes the Windows installer through a GM's whole use of it, in a clean Wine prefix."""

import shutil
import tempfile
import time
from pathlib import Path

from bundle import self_test
from environment import prepare
from project import APP_NAME, AWKWARD_NAME, BUILD, DIST, VERSION, WINDOW_PROGRAM
from steps import expect, output, say
from system_packages import TEST_TOOLS
from virtual_screen import screenshot, virtual_screen
from windows.build import INSTALLER_NAME, wrap
from windows.wine import Wine

_INSTALLER = DIST / INSTALLER_NAME
_BUNDLE = BUILD / "win32" / WINDOW_PROGRAM
_OLD_VERSION = "0.0.1"
_SECONDS_TO_PAINT = 6


def verify_exe() -> None:
    built = _INSTALLER.exists() and _BUNDLE.exists()
    expect(built, f"There is no {_INSTALLER}. Make it with `dev.py installer windows`.")
    prepare(*TEST_TOOLS)
    with tempfile.TemporaryDirectory() as scratch, virtual_screen() as display:
        say("Making a clean Wine prefix")
        wine = Wine(Path(scratch) / "prefix", {"DISPLAY": display})
        try:
            _Trial(wine, Path(scratch)).run()
        finally:
            wine.stop()
    say("The Windows installer passed")


class _Trial:
    def __init__(self, wine: Wine, scratch: Path) -> None:
        self.wine, self.scratch = wine, scratch
        self.drive = wine.prefix / "drive_c"
        self.folder = self.drive / AWKWARD_NAME / APP_NAME
        # The worst place that a GM could keep it.
        self.campaign = self.folder / f"{AWKWARD_NAME}.dorms"

    def run(self) -> None:
        self._install_then_move()
        self._upgrade()
        for platform in ("offscreen", "windows"):
            self_test(self.folder, ".exe", self.wine.output, platform)
        self._double_click()
        self._uninstall()

    def _install_then_move(self) -> None:
        say("Installing in the usual folder")
        self._silently(_INSTALLER)
        usual = list(self.drive.glob(f"users/*/AppData/Local/Programs/{APP_NAME}"))
        expect(usual, "Nothing was installed in the user's Programs folder.")
        self._expect_installed(usual[0], VERSION)

        say("Installing an older version, with a file of its own, in another folder")
        old = Path(shutil.copytree(_BUNDLE, self.scratch / "old"))
        (old / "_internal" / "stale.dll").write_text("from the older version", encoding="utf-8")
        wrap(old, self.scratch / "old.exe", _OLD_VERSION, compress=False)
        # NSIS takes the rest of the line as the folder, and would keep any quotes around it.
        self._silently(self.scratch / "old.exe", *f"/D=C:\\{AWKWARD_NAME}\\{APP_NAME}".split())
        self._expect_installed(self.folder, _OLD_VERSION, old)
        expect(not usual[0].exists(), "The copy in the usual folder was left behind.")

    def _upgrade(self) -> None:
        say("Upgrading")
        self.wine.output([self.folder / "dorms.exe", "new", self.campaign, "--sample"])
        before = self.campaign.read_bytes()
        self._silently(_INSTALLER)
        self._expect_installed(self.folder, VERSION)
        expect(self.campaign.read_bytes() == before, "The upgrade changed a campaign.")

    def _double_click(self) -> None:
        say("Opening a campaign as a double-click does")
        display = self.wine.variables["DISPLAY"]
        # Windows merges the user's file types with the machine's. Wine 8 reads only the latter.
        classes = [rf"{hive}\Software\Classes" for hive in ("HKCU", "HKLM")]
        self.wine.output(["reg", "copy", *classes, "/s", "/f"])
        with self.wine.start(["start", "/wait", self.campaign]):
            try:
                title = f".+ {APP_NAME}"  # Only an open campaign puts its name in front.
                search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", title]
                output(["timeout", "120", *search], self.wine.variables)
                time.sleep(_SECONDS_TO_PAINT)
                screenshot(display, BUILD / "windows.png")
                refused = self.wine.exit_code([_INSTALLER, "/S"]) != 0
                expect(refused, "The installer went ahead while the app was running.")
            finally:
                self.wine.stop()
        self._expect_installed(self.folder, VERSION)

    def _uninstall(self) -> None:
        say("Uninstalling")
        kept = self._users_files()
        expect(len(kept) > 1, "The app kept no settings or backups, so there is nothing to check.")
        self._silently(self.folder / "uninstall.exe")
        expect(self._users_files() == kept, "Uninstalling touched a campaign, backup or setting.")
        expect(_files(self.folder) == {self.campaign.name}, "Uninstalling left files behind.")
        expect(not self._shortcuts(), "The Start menu entry is still there.")
        registry = self._registry()
        expect("DormsDesktop" not in registry, "Uninstalling left entries in the registry.")

    def _silently(self, program: Path, *arguments: str) -> None:
        self.wine.output([program, "/S", *arguments])
        self.wine.wait()

    def _expect_installed(self, folder: Path, version: str, bundle: Path = _BUNDLE) -> None:
        odd = (_files(folder) - {self.campaign.name}) ^ {*_files(bundle), "uninstall.exe"}
        expect(not odd, f"These files are stale or missing in {folder}: {sorted(odd)}")
        expect(self._shortcuts(), "There is no Start menu entry.")
        registry = self._registry()
        for entry in (f'Name"="{APP_NAME}"', f'Version"="{version}"', 'Icon"='):
            expect(f'"Display{entry}' in registry, f"Installed apps lacks Display{entry}.")

    def _shortcuts(self) -> list[Path]:
        return list(self.drive.glob(f"users/*/AppData/**/Start Menu/Programs/{APP_NAME}.lnk"))

    def _registry(self) -> str:
        """Wine writes the user's part of it to this file when its last program ends."""
        self.wine.wait()
        return (self.wine.prefix / "user.reg").read_text(encoding="utf-8")

    def _users_files(self) -> dict[Path, bytes]:
        data = self.drive.glob("users/*/AppData/Local/dorms-desktop/**/*")
        return {path: path.read_bytes() for path in (self.campaign, *data) if path.is_file()}


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
