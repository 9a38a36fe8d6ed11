"""The bundled fonts, for the screen and for paper. Without them a PDF can come out blank."""

from functools import cache

from PySide6.QtGui import QFontDatabase

from dorms_desktop.bundled import resource

TEXT_FAMILY = "Inter"
TITLE_FAMILY = "Vollkorn"


@cache
def load_fonts() -> None:
    for path in sorted(resource("fonts").iterdir()):
        QFontDatabase.addApplicationFont(str(path))
