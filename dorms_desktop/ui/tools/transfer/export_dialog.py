"""Exports characters, monsters, spells or the whole campaign."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QRadioButton, QWidget

from dorms_desktop.campaign.transfer import export_job, own_names
from dorms_desktop.errors import DormsError
from dorms_desktop.exchange.source import Kind
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, button, column, label, row
from dorms_desktop.ui.widgets.save_chooser import choose_where_to_save
from dorms_desktop.ui.widgets.worker import Worker

_FORMATS = (("Excel workbook", ".xlsx"), ("CSV", ".csv"), ("JSON", ".json"))
_RECORDS = "One row each, to edit in a spreadsheet or import into another campaign."
_WHOLE = (
    "Everything but the undo history: tables, encounters, portraits, the fight and the log. "
    "Importing the file restores it as a new campaign."
)


class ExportDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget | None) -> None:
        super().__init__(parent, "Export")
        session.commit_drafts()
        self._session = session
        self.choices: dict[Kind | None, QRadioButton] = {}
        for kind in Kind:
            count = len(own_names(session.campaign, kind))
            name = "Characters" if kind is Kind.CHARACTERS else f"The campaign's own {kind}"
            self.choices[kind] = QRadioButton(f"{name} ({count:,})")
            self.choices[kind].setEnabled(count > 0)
        self.choices[None] = QRadioButton("The whole campaign")
        self.format = Picker("Format")
        self.about = label("", "muted", wrap=True)
        self.about.setMinimumHeight(em(3.2))
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.error = label("", "error", wrap=True)
        self.worker = Worker(self._fail)
        self.go = default_button("Export…", self._choose)
        layout = column(
            label("Export", "title"),
            column(*self.choices.values()),
            row(label("Format", "muted"), (self.format, 1)),
            self.about,
            self.error,
            STRETCH,
            row(self.worker, STRETCH, button("Cancel", self.reject), self.go),
            spacing=12,
            margin=16,
        )
        self.setLayout(layout)
        self.setMinimumWidth(em(27))
        self.error.hide()
        self.finished.connect(self.worker.cancel)
        for choice in self.choices.values():
            choice.toggled.connect(self._show_choice)
        next(choice for choice in self.choices.values() if choice.isEnabled()).setChecked(True)

    @property
    def kind(self) -> Kind | None:
        return next((kind for kind, choice in self.choices.items() if choice.isChecked()), None)

    def _show_choice(self, checked: bool) -> None:
        if checked:
            formats = _FORMATS if self.kind else _FORMATS[-1:]
            self.format.set_choices([(f"{name} ({end})", (name, end)) for name, end in formats])
            self.about.setText(_RECORDS if self.kind else _WHOLE)

    def _choose(self) -> None:
        stem = self._session.campaign.path.stem
        name = f"{stem} {self.kind}" if self.kind else stem
        kind, suffix = self.format.value()
        if path := choose_where_to_save(self, "Export", name, kind, suffix.lstrip(".")):
            self.export_to(path)

    def export_to(self, path: Path) -> None:
        def done(notices: list[str]) -> None:
            self._session.notice.emit(" ".join([f"Exported {path.name}.", *notices]))
            self.accept()

        self.error.hide()
        self.go.setEnabled(False)
        try:
            self.worker.start(export_job(self._session.campaign, self.kind, path), done)
        except DormsError as error:
            self._fail(str(error))

    def _fail(self, cause: str) -> None:
        self.error.setText(cause)
        self.error.show()
        self.go.setEnabled(True)
        self.adjustSize()
