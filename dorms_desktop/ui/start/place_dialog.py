"""Asks for a new campaign file's name. The folder is offered, and can be changed."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from dorms_desktop.campaign.file_names import free_path
from dorms_desktop.errors import DormsError
from dorms_desktop.folders import campaigns_folder
from dorms_desktop.storage.errors import explained
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.start.wording import short_path
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, field, label, row


def make_folder(folder: Path) -> None:
    with explained(folder, "created"):
        folder.mkdir(parents=True, exist_ok=True)


class PlaceDialog(Dialog):
    """`make` gets a path that is free and the name as typed. If it fails, the dialog says why."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        advice: str,
        verb: str,
        make: Callable[[Path, str], None],
        name: str = "",
        option: QWidget | None = None,
    ) -> None:
        super().__init__(parent, title)
        self._make, self._folder = make, campaigns_folder()
        self.name = field("Name", "The Sunken Keep", name)
        self.name.selectAll()
        self.place = ElidedLabel(role="muted")
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        change = button("Change folder…", self._choose_folder)
        self.go = default_button(verb, self._finish)
        layout = column(
            column(label(title, "title"), label(advice, "muted", wrap=True), spacing=2),
            column(label("Name", "caption"), self.name, spacing=4),
            column(label("Stored in", "caption"), row((self.place, 1), change), spacing=0),
            *([option] if option else []),
            self.problem,
            STRETCH,
            row(STRETCH, self.go, button("Cancel", self.reject)),
            spacing=em(0.8),
            margin=em(1.3),
        )
        self.setLayout(layout)
        self.setMinimumWidth(em(34))
        self.name.textChanged.connect(self._show_place)
        self._show_place()

    def set_folder(self, folder: Path) -> None:
        self._folder = folder
        self._show_place()

    def _choose_folder(self) -> None:
        start = self._folder if os.path.lexists(self._folder) else Path.home()
        if chosen := QFileDialog.getExistingDirectory(self, "Choose a folder", str(start)):
            self.set_folder(Path(chosen))

    def _show_place(self) -> None:
        name = self.name.text().strip()
        self.go.setEnabled(bool(name))
        self.place.setText(short_path(free_path(self._folder, name) if name else self._folder))
        self.problem.hide()

    def _finish(self) -> None:
        name = self.name.text().strip()
        try:
            make_folder(self._folder)
            self._make(free_path(self._folder, name), name)
        except DormsError as error:
            self.problem.setText(f"{error} Try another folder.")
            self.problem.show()
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        else:
            self.accept()
