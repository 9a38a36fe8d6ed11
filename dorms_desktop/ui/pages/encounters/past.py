"""Past fights and the rest of the log: choose, search, read and export."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from dorms_desktop.campaign.fight_logs import (
    LogBook,
    entries_by_fight,
    export_log,
    search_terms,
    under_headings,
)
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.model.clock import time_of_day
from dorms_desktop.rules.model.library import PastFight
from dorms_desktop.rules.model.log import Entry
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.panels.log_reader import LogReader
from dorms_desktop.ui.panels.searching import add_search_key, search_field
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import button, column, frame, row, tooltip
from dorms_desktop.ui.widgets.save_chooser import choose_where_to_save
from dorms_desktop.ui.widgets.splitter import Splitter
from dorms_desktop.ui.widgets.summaries import SummaryList
from dorms_desktop.ui.widgets.two_lines import Summary

WHOLE_LOG, OUTSIDE_FIGHTS, ON_THE_TABLE = "whole log", "outside fights", "on the table"
_SEARCH_PAUSE_MS = 150


class PastFights(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._book = LogBook(session.campaign)
        self._chapters: dict[str, tuple[Summary, int | None]] = {}
        self._found: list[Entry] | None = None
        self.search = search_field("Search every log")
        self.list = SummaryList("Fights")
        self.title, self.detail = ElidedLabel(), ElidedLabel(role="muted")
        self.title.setFont(font(1.45, title=True))
        self.only_matches = QCheckBox("Matches only")
        self.only_matches.setChecked(True)
        self.for_players = QCheckBox("As the players saw it")
        self.for_players.setToolTip(tooltip("Leaves out secret rolls and what was hidden."))
        self.export = button("Export as text…", self._choose_file)
        self.reader = LogReader()
        browser = frame(column(self.search, (self.list, 1), margin=12), "panel")
        top = row((self.title, 1), self.only_matches, self.for_players, self.export, spacing=12)
        page = frame(column(top, self.detail, (self.reader, 1), spacing=6, margin=12), "panel")
        self.setLayout(row(Splitter("past fights", (browser, em(18), 0), (page, em(60), 1))))
        self.setFocusProxy(self.search)
        add_search_key(self, self.search)
        self._pause = QTimer(self, singleShot=True, interval=_SEARCH_PAUSE_MS)
        self._pause.timeout.connect(self._refresh)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._refresh)
        self.list.current_changed.connect(self._show)
        self.only_matches.toggled.connect(self._show)
        self.for_players.toggled.connect(self._refresh)
        session.changed.connect(self._follow)

    def show_fight(self, chapter_id: str) -> None:
        self.search.clear()
        self._refresh()
        self.list.select(chapter_id)

    def export_to(self, path: Path) -> None:
        """Writes all of the current log, whatever page or search is showing."""
        try:
            export_log(path, self._entries(), self.for_players.isChecked())
        except DormsError as error:
            self._session.refused.emit(str(error))
        else:
            self._session.notice.emit(f"Exported to {path.name}.")

    def _choose_file(self) -> None:
        if path := choose_where_to_save(self, "Export the log", self.title.text(), "Text", "txt"):
            self.export_to(path)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _follow(self, change: Change) -> None:
        self._book.follow(change)
        if self.isVisible():
            self._refresh()

    def _read_chapters(self) -> None:
        """Fights come newest first, each with the number that its entries bear."""
        chapters: list[tuple[Summary, int | None]] = []
        past = self._session.campaign.library.records(PastFight)
        if fight := self._session.state.fight:
            chapters.append((Summary(ON_THE_TABLE, fight.name, "On the table now"), fight.number))
        for each in sorted(past, key=lambda each: each.number, reverse=True):
            detail = f"{time_of_day(each.ended_at)} · {each.summary}"
            chapters.append((Summary(each.id, each.name, detail), each.number))
        chapters[:0] = (
            (Summary(WHOLE_LOG, "The whole log", "Everything, in order"), None),
            (Summary(OUTSIDE_FIGHTS, "Outside fights", "Rests, rolls and the passing time"), None),
        )
        self._chapters = {summary.id: (summary, number) for summary, number in chapters}

    def _refresh(self) -> None:
        self._pause.stop()
        self._read_chapters()
        search, for_players = self.search.text(), self.for_players.isChecked()
        self._found = self._book.matching(search, for_players) if search.strip() else None
        counts = entries_by_fight(self._found or ())
        rows = []
        for summary, number in self._chapters.values():
            matches = counts.total() if summary.id == WHOLE_LOG else counts[number]
            if self._found is None:
                rows.append(summary)
            elif matches or summary.id == WHOLE_LOG:
                found = f"{matches:,} {'match' if matches == 1 else 'matches'}"
                rows.append(summary._replace(detail=f"{found} · {summary.detail}"))
        still_there = any(row.id == self.list.current_id() for row in rows)
        with QSignalBlocker(self.list):
            self.list.set_rows(rows)
            if not still_there:
                self.list.select(WHOLE_LOG)
        self._show()

    def _entries(self) -> list[Entry]:
        summary, number = self._chapters[self.list.current_id()]
        entries = self._book.entries()
        return entries if summary.id == WHOLE_LOG else [e for e in entries if e.fight == number]

    def _show(self) -> None:
        summary, _ = self._chapters[self.list.current_id()]
        entries = self._entries()
        self.title.setText(summary.title)
        self.detail.setText(summary.detail)
        self.export.setEnabled(bool(entries))
        self.only_matches.setVisible(self._found is not None)
        nothing = "Nothing here yet. Whatever happens at the table is written down."
        if self._found is not None and self.only_matches.isChecked():
            entries, nothing = under_headings(entries, self._found), "Nothing matches."
        terms = search_terms(self.search.text())
        self.reader.show_entries(entries, self.for_players.isChecked(), terms, nothing)
