"""Before the first turn: an empty board, and a fight that has been set out."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from dorms_desktop.rules.encounter.aftermath import CloseFight
from dorms_desktop.rules.encounter.initiative import RollInitiative
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.form import Form
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, label, row


class IdleForm(Form):
    """`finished` leaves the empty board for the exploring screen."""

    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__(session, selection)
        advice = (
            "Drag characters and monsters from the list onto the board, or add them with Enter."
        )
        back = button("Back to exploring", self.finished.emit, key="Esc")
        title = label("No fight is on the board", "title")
        self.setLayout(
            column(title, label(advice, "muted", wrap=True), STRETCH, row(STRETCH, back))
        )

    def take_key(self, event: QKeyEvent) -> bool:
        if leaves := event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        return leaves

    def perform(self) -> None:
        from dorms_desktop.ui.pages.table.start_dialog import StartDialog

        StartDialog(self.session, self.window()).open()


class SetupForm(Form):
    def __init__(self, session: Session, selection: Selection) -> None:
        from dorms_desktop.ui.pages.table.start_dialog import SurpriseBoxes

        super().__init__(session, selection)
        self.surprise = SurpriseBoxes()
        roll = button("Roll initiative", self.perform, "primary", key="Space")
        advice = (
            "Drag characters and monsters from the list to where they stand. "
            "Right-click a token to hide it, give it cover or put it on a mount."
        )
        last = row(self.surprise, STRETCH, button("Clear the board", self._clear), roll)
        self.setLayout(
            column(label("Setting out", "title"), label(advice, "muted", wrap=True), STRETCH, last)
        )

    def _clear(self) -> None:
        self.session.run(CloseFight())

    def perform(self) -> None:
        self.session.run(RollInitiative(self.surprise.value()))
