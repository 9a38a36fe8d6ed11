"""What came of the last dungeon fate."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from dorms_desktop.rules.downtime.fate import DungeonFate
from dorms_desktop.rules.engine.command import Asked
from dorms_desktop.rules.model.log import Entry, EntryKind
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import colors
from dorms_desktop.ui.panels.fate.plan import FateSteps
from dorms_desktop.ui.panels.following import Following
from dorms_desktop.ui.widgets.parts import column, label

_MOST_LETTERS = 600
_BEFORE = (
    "For those still underground when the evening ends. Whoever fails the d100 rolls a d20 on"
    " the table, and a captive gets one d6 to escape. One undo takes it all back."
)


class EntryList(QTextBrowser):
    def __init__(self) -> None:
        self._entries: Sequence[Entry] = ()
        super().__init__()
        self.setAccessibleName("Outcomes")
        self.setProperty("role", "plain")
        self.document().setDocumentMargin(0)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.setHtml("".join(map(_html, entries)) or _line(_BEFORE, colors().muted))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self.show_entries(self._entries)
        super().changeEvent(event)


def _line(text: str, color: str, style: str = "") -> str:
    return f"<p style='margin:0; color:{color}; {style}'>{escape(text[:_MOST_LETTERS])}</p>"


def _html(entry: Entry) -> str:
    color = colors().accent_text if entry.kind is EntryKind.HEADING else colors().text
    headline = _line(entry.headline, color, "font-weight:600; margin-top:9px")
    return headline + "".join(_line(detail, colors().muted) for detail in entry.details)


class OutcomesPanel(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "panel")
        self._latest: list[Entry] = []
        self._steps = FateSteps()
        self.entries = EntryList()
        self.setLayout(column(label("Outcomes", "caption"), self.entries, spacing=4, margin=10))
        session.changed.connect(self._note)
        session.prompt_changed.connect(self.refresh)

    def _note(self, change: Change) -> None:
        if self._steps.includes(change):
            self._latest = [each.entry for each in change.logged]
            self.refresh()

    def refresh(self) -> None:
        asked = self.session.prompt
        if isinstance(asked, Asked) and isinstance(asked.run.command, DungeonFate):
            self.entries.show_entries(asked.so_far)
        else:
            self.entries.show_entries(self._latest)
