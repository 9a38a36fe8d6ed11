"""The characters that were deleted, any of whom can be brought back."""

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtWidgets import QListView, QWidget

from dorms_desktop.rules.edits.characters import RestoreCharacter
from dorms_desktop.rules.figures.descriptions import calling
from dorms_desktop.rules.model.clock import time_of_day
from dorms_desktop.rules.model.library import DeletedCharacter
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, label, row


class DeletedDialog(Dialog):
    brought_back = Signal(str)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "Deleted characters", kept=True)
        self._session = session
        self._deleted: list[DeletedCharacter] = []
        self.hint = label(role="muted", wrap=True)
        self._lines = QStringListModel(self)
        self.list = QListView()
        self.list.setAccessibleName("Deleted characters")
        self.list.setModel(self._lines)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.doubleClicked.connect(self._bring_back)
        self.bring_back = default_button("Bring back", self._bring_back)
        buttons = row(STRETCH, button("Close", self.reject), self.bring_back)
        self.setLayout(column(self.hint, (self.list, 1), buttons, margin=14))
        self.resize(em(28), em(20))

    def open(self) -> None:
        found = self._session.campaign.library.records(DeletedCharacter)
        self._deleted = sorted(found, key=lambda each: (-each.deleted_at, each.name.casefold()))
        self._lines.setStringList([_describe(each) for each in self._deleted])
        self.list.setCurrentIndex(self._lines.index(0))
        self.list.setFocus()
        self.bring_back.setEnabled(bool(found))
        self.hint.setText(
            "A character comes back as they were, and nothing that happened since is undone."
            if found
            else "Nobody has been deleted. A deleted character waits here for good."
        )
        super().open()

    def _bring_back(self) -> None:
        deleted = self._deleted[self.list.currentIndex().row()]
        self.accept()
        if self._session.run(RestoreCharacter(deleted)):
            self.brought_back.emit(deleted.id)


def _describe(deleted: DeletedCharacter) -> str:
    name, character = " ".join(deleted.name[:60].split()), deleted.character
    facts = filter(None, (calling(character), character.player[:40], f"{character.xp:,} XP"))
    return f"{name}\n{' · '.join(facts)} · deleted: {time_of_day(deleted.deleted_at)}"
