"""The bundled fonts, for the screen and for paper. Without them a PDF can come out blank."""

from functools import cache

from PySide6.QtGui import QFontDatabase

from dorms_desktop.bundled import resource
from dorms_desktop.errors import DormsError

TEXT_FAMILY = "Inter"
TITLE_FAMILY = "Vollkorn"


@cache
def load_fonts() -> None:
    for path in sorted(resource("fonts").iterdir()):
        # Offscreen on Windows, Qt cannot open a path that has letters outside the code page.
        if QFontDatabase.addApplicationFontFromData(path.read_bytes()) < 0:
            raise DormsError(f"The font {path.name} cannot be loaded. Install the app again.")
