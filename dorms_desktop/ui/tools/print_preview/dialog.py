"""The dialog in which the GM picks what to print, sees it, and prints or saves it."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QLocale, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from dorms_desktop.errors import DormsError
from dorms_desktop.printing.output import write_pdf
from dorms_desktop.printing.page import Paper, brief
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.ui.base.preferences import preferences
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.tools.print_preview.jobs import CHOSEN_SPELLS, Job, jobs
from dorms_desktop.ui.tools.print_preview.pages_view import PagesView
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.parts import (
    Picker,
    action,
    button,
    column,
    frame,
    label,
    row,
    set_role,
    tooltip,
)
from dorms_desktop.ui.widgets.save_chooser import choose_where_to_save

_LETTER_LANDS = {"US", "CA", "MX", "PR", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "DO", "SV", "NI"}


def open_preview(
    session: Session, parent: QWidget, key: str | None, spells: Sequence[Spell] = ()
) -> "PreviewDialog":
    """Opens on the cards of `spells`, or the job of a character or an encounter, or the party."""
    session.commit_drafts()
    dialog = PreviewDialog(session, parent, CHOSEN_SPELLS if spells else key, spells)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.show()
    return dialog


def usual_paper(locale: QLocale) -> Paper:
    land = QLocale.territoryToCode(locale.territory())
    return Paper.LETTER if land in _LETTER_LANDS else Paper.A4


class PreviewDialog(Dialog):
    def __init__(
        self, session: Session, parent: QWidget, key: str | None, spells: Sequence[Spell]
    ) -> None:
        super().__init__(parent, "Print")
        self._session, self._spells = session, spells
        self._jobs: dict[int, Job] = {}
        self.choices = QListWidget()
        self.choices.setAccessibleName("What to print")
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.paper = Picker("Paper", [("A4", Paper.A4), ("Letter", Paper.LETTER)])
        self.paper.set_value(usual_paper(QLocale()))
        self.paper.set_value(preferences().value("print/paper"))
        self.zoom = QCheckBox("&Zoom in")
        self.view = PagesView()
        self.notices = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notices.setAccessibleName("What does not fit")
        self.notices.setFixedHeight(em(4.6))
        self._warning = frame(
            column(label("Not everything fits", "caption"), self.notices, spacing=4, margin=8),
            "question",
        )
        self.status = label(role="muted", wrap=True)
        self.save_button = button("Save as PDF…", self.save, tip="Save as PDF (Ctrl+S)")
        self.print_button = button("Print…", self.print_out, "primary", tip="Print (Ctrl+P)")
        self._assemble()
        self.choices.currentRowChanged.connect(self._lay_out)
        self.paper.currentIndexChanged.connect(self._change_paper)
        self.zoom.toggled.connect(self.view.set_zoomed)
        self.view.zoom_asked.connect(self.zoom.toggle)
        session.changed.connect(self._follow_campaign)
        self.choose(key or (":party" if session.state.party() else ":blank"))

    def _assemble(self) -> None:
        side = frame(column(self.choices, row(label("Paper"), (self.paper, 1), self.zoom)))
        side.setFixedWidth(max(em(15), side.minimumSizeHint().width()))
        close = button("Close", self.reject)
        buttons = row((self.status, 1), close, self.save_button, self.print_button)
        main = column((self.view, 1), self._warning, buttons)
        self.setLayout(row(side, (main, 1), spacing=12, margin=12))
        self.print_button.setDefault(True)
        keys = QKeySequence.StandardKey
        self.addAction(action(self, "Print", self.print_button.click, keys.Print))
        self.addAction(action(self, "Save as PDF", self.save_button.click, keys.Save))
        self.take_room(66, 60)

    @property
    def job(self) -> Job:
        return self._jobs[self.choices.currentRow()]

    def choose(self, key: str) -> None:
        """Lists the campaign's jobs afresh, and shows the one with this key or else the first."""
        with QSignalBlocker(self.choices):
            self.choices.clear()
            self._jobs.clear()
            offered = jobs(self._session.campaign, self._spells)
            for group, members in groupby(offered, lambda job: job.group):
                heading = QListWidgetItem(group.upper(), self.choices)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFont(font(0.82, bold=True))
                heading.setSizeHint(QSize(0, em(2.2 if self._jobs else 1.5)))
                heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
                for job in members:
                    self._jobs[self.choices.count()] = job
                    QListWidgetItem(brief(job.title, 80), self.choices).setToolTip(
                        tooltip(job.title)
                    )
            rows = (index for index, job in self._jobs.items() if job.key == key)
            self.choices.setCurrentRow(next(rows, min(self._jobs)))
        self._lay_out()

    def _follow_campaign(self) -> None:
        self.choose(self.job.key)

    def _change_paper(self) -> None:
        preferences().setValue("print/paper", self.paper.value().value)
        self._lay_out()

    def _lay_out(self) -> None:
        if self.choices.currentRow() not in self._jobs:
            return
        try:
            self.view.show_pages(self.job.lay_out(self.paper.value()))
        except DormsError as error:
            self.view.show_pages([], str(error))
        pages = self.view.pages
        notices = [notice for page in pages for notice in page.notices()]
        self.notices.setPlainText("\n".join(notices))
        self._warning.setVisible(bool(notices))
        self.save_button.setEnabled(bool(pages))
        self.print_button.setEnabled(bool(pages))
        self._say(counted(len(pages), "page") if pages else "")

    def _say(self, text: str, role: str = "muted") -> None:
        self.status.setText(text)
        set_role(self.status, role)

    def _attempt(self, step: Callable[[], str]) -> None:
        try:
            if outcome := step():
                self._say(outcome, "accent")
        except DormsError as error:
            self._say(str(error), "error")

    def print_out(self) -> None:
        from dorms_desktop.ui.tools.print_preview.printer import ask_and_print, has_printer

        if has_printer():
            self._attempt(lambda: ask_and_print(self, self.view.pages, brief(self.job.title)))
        else:
            self._say("This computer has no printer. Save a PDF, to print elsewhere.", "accent")
            self.save("No printer is set up: save as PDF")

    def save(self, title: str = "Save as PDF") -> None:
        if path := choose_where_to_save(self, title, self.job.title, "PDF", "pdf"):
            self._attempt(lambda: self._write(path))

    def _write(self, path: Path) -> str:
        write_pdf(self.view.pages, path, brief(self.job.title))
        return f"Saved {path.name}."
