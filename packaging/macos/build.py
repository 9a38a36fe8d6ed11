"""Puts the .app in a disk image, beside a link to Applications to drag it onto."""

import platform
import shutil
import sys

from bundle import announce, build_bundle, dist_path, self_test
from project import APP_NAME, BUILD, LICENCES, VERSION, WINDOW_PROGRAM, fresh_folder
from steps import expect, run


def build_dmg() -> None:
    expect(sys.platform == "darwin", "The macOS installer can only be built on a Mac.")
    app = build_bundle().with_name(f"{APP_NAME}.app")
    self_test(app / "Contents" / "MacOS")

    volume = fresh_folder(BUILD / "dmg")
    run(["ditto", app, volume / app.name])  # It keeps the links and the ad hoc signature.
    shutil.copytree(LICENCES, volume / "Licences")
    (volume / "Applications").symlink_to("/Applications")
    dmg = dist_path(f"{WINDOW_PROGRAM}-{VERSION}-macos-{platform.machine()}.dmg")
    run(["hdiutil", "create", "-volname", APP_NAME, "-srcfolder", volume, "-format", "ULFO", dmg])
    announce(dmg)
