"""What takes the middle of the exploring screen for a while, until Esc."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QWidget

from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.widgets.keys import is_enter
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, label, row


class Sheet(NamedTuple):
    """`panel` is the module and name of what makes a widget from a session, when first shown."""

    title: str
    key: str
    panel: tuple[str, str]
    under_gauges: bool = True  # Otherwise it has the whole height.

    def build(self, session: Session) -> QWidget:
        module, name = self.panel
        widget: QWidget = getattr(import_module(f"dorms_desktop.ui.{module}"), name)(session)
        return widget


_HERE = "pages.table.exploring"
PLACES = Sheet("Go to a place", "G", (f"{_HERE}.places", "PlacesForm"))
TIME = Sheet("Time and timers", "P", (f"{_HERE}.more_time", "more_time"), under_gauges=False)
WHO_IS_HERE = Sheet("Who is here tonight", "E", (f"{_HERE}.who_is_here", "WhoIsHere"))
ENDING = Sheet("End the evening", "Shift+E", (f"{_HERE}.ending", "Ending"), under_gauges=False)
CARE = Sheet("Tend the hurt", "H", ("panels.care", "CarePanel"))
STASH = Sheet("Stash", "I", ("panels.treasure.stash", "StashPanel"), under_gauges=False)
AWARDS = Sheet("XP and levels", "U", ("panels.treasure.awards", "AwardsPanel"), under_gauges=False)
# These have buttons under the party, with these words.
PARTY_SHEETS = {CARE: "Tend", STASH: "Stash", AWARDS: "Levels"}
SHEETS = (PLACES, TIME, *PARTY_SHEETS, WHO_IS_HERE, ENDING)


class SheetForm(QWidget):
    """A sheet's panel may be one of these, to have a use for Enter and to close itself."""

    finished = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def reset(self) -> None:
        """It is being opened."""

    def perform(self) -> None:
        """What Enter does."""


class SheetFrame(QFrame):
    def __init__(self, session: Session, sheet: Sheet, close: Callable[[], object]) -> None:
        super().__init__()
        self.sheet, self.panel = sheet, sheet.build(session)
        self.setProperty("role", "panel")
        self.setAccessibleName(sheet.title)
        heading = row(
            label(sheet.title, "title"), STRETCH, button("Back", close, "quiet", key="Esc")
        )
        self.setLayout(column(heading, (self.panel, 1), margin=12))
        if isinstance(self.panel, SheetForm):
            self.panel.finished.connect(close)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An Enter that a field has used, perhaps to bring monsters, must not start their fight."""
        event.setAccepted(is_enter(event))
        if not is_enter(event) or event.isAutoRepeat() or self.isHidden():
            return
        if isinstance(focused := QApplication.focusWidget(), QPushButton):
            focused.click()
        elif isinstance(self.panel, SheetForm):
            self.panel.perform()
