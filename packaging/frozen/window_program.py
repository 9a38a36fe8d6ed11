"""What the frozen `dorms-desktop` starts."""

import os
import sys

from dorms_desktop.app import main

if sys.platform == "linux":
    # PyInstaller points these at the bundle. A file manager or PDF viewer that the app opens would
    # inherit them, and load the wrong Qt. This process has already found its own libraries.
    os.environ.pop("QT_PLUGIN_PATH", None)
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
