"""The journal's pages: a list, and the current one to read or to write."""

import re
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from dorms_desktop.campaign.bestiary import unused_name
from dorms_desktop.campaign.ids import new_id
from dorms_desktop.campaign.journal import links
from dorms_desktop.campaign.journal.links import Directory, Target
from dorms_desktop.campaign.journal.markup import page_html, plain_html, players_text
from dorms_desktop.campaign.journal.recap import fresh_recap, recap_command
from dorms_desktop.campaign.journal.secrets import has_open_secret, parts, without_secrets
from dorms_desktop.rules.actions.rolls import RollDice
from dorms_desktop.rules.edits.library import Shelve
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.model.journal import JournalPage
from dorms_desktop.rules.model.library import Encounter
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.record_pages import show_record
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import name_field
from dorms_desktop.ui.pages.journal.editor import PageEditor
from dorms_desktop.ui.pages.journal.reader import PageReader
from dorms_desktop.ui.pages.journal.result import ResultCard
from dorms_desktop.ui.panels.monsters.listing import name_order
from dorms_desktop.ui.panels.shelf import Shelf
from dorms_desktop.ui.panels.shelf_tab import ShelfTab
from dorms_desktop.ui.panels.table_rolls import band, roll_table, start_fight
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.empty import form_or_empty
from dorms_desktop.ui.widgets.parts import action, button, column, frame, label, row, set_role
from dorms_desktop.ui.widgets.splitter import Splitter
from dorms_desktop.ui.widgets.two_lines import Summary

_NONE_YET = (
    "A page for each room, place or person. Link an encounter or a table,\n"
    "and the page starts that fight or rolls that table in one click."
)
_OPEN_SECRET = "A %% is missing, so everything from the first one on counts as secret."
_SECRETS = "What is shaded is secret: the Copy and Print buttons leave it out."
_QUICK_LETTERS = 5_000
_PAUSE_MS = 300


@lru_cache(maxsize=4096)
def _first_words(text: str) -> str:
    lines = (line for line in without_secrets(text).split("\n") if not line.startswith("#"))
    return " ".join(re.sub(r"[][*_>`|\\]|^- ", "", next(filter(None, lines), "")[:200]).split())


class PagesTab(ShelfTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.campaign.library.records(JournalPage))
        self._directory = Directory(session.campaign)
        self._typeset: JournalPage | None = None
        # Before the draft, which reads the pages and the names that this keeps up to date.
        session.changed.connect(self._follow)
        self.draft = RecordDraft(session, self._load, self._save, self)
        self.recap = button("Write the evening's recap", self.write_recap, icon_name="book-open")
        self.shelf = Shelf("page", self.new_page, self._unshelve, self.recap)
        self.shelf.search.returnPressed.connect(self.shelf.list.setFocus)
        first = button("New page", self.new_page, "primary")
        self._detail = form_or_empty(self._form(), _NONE_YET, first)
        self.setLayout(row(Splitter("journal", (self.shelf, em(17), 0), (self._detail, em(60), 1))))
        self.setFocusProxy(self.shelf)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self.shelf.list.current_changed.connect(self._open_current)
        self.draft.opened.connect(self._opened)
        self.draft.shown.connect(self._show)
        session.changed.connect(self._list_again)
        self._list()
        self._show()

    def _form(self) -> QWidget:
        self.name = name_field(self.draft)
        self.edit = button("Edit", tip="Write on this page, or only read it (Ctrl+E)")
        self.edit.setCheckable(True)
        self.edit.toggled.connect(self._set_editing)
        self.copy = button("", self._copy, icon_name="copy", tip="Copy without secrets")
        self.print = button("", self._print, icon_name="printer", tip="Print without secrets")
        self.delete = button("Delete", self._unshelve, icon_name="trash-2")
        top = row((self.name, 1), self.edit, self.copy, self.print, self.delete, spacing=6)
        self.editor = PageEditor(self.draft, self._directory)
        self.link = button("Link", self.editor.start_link, tip="Or type [[ (Ctrl+Shift+L)")
        self.secret = button("Secret", self.editor.toggle_secret, tip="Or type %% (Ctrl+Shift+H)")
        hint = ElidedLabel("# heading   **bold**   - list   > read aloud", "muted")
        tools = row(self.link, self.secret, (hint, 1), spacing=6)
        self._writing = frame(column((self.editor, 1), tools))
        self._writing.hide()
        self._writing.addAction(action(self, "Link", self.editor.start_link, "Ctrl+Shift+L"))
        self._writing.addAction(action(self, "Secret", self.editor.toggle_secret, "Ctrl+Shift+H"))
        self.reader = PageReader()
        self.reader.setPlaceholderText("Nothing is written here yet.")
        self.reader.followed.connect(self._take)
        self.about_secrets = label(wrap=True)
        self.result = ResultCard(self._session)
        self.name.returnPressed.connect(self._write_on)
        middle = row((self._writing, 1), (self.reader, 1), spacing=14)
        form = frame(column(top, (middle, 1), self.about_secrets, self.result, margin=12), "panel")
        form.addAction(action(self, "Edit", self.edit.toggle, "Ctrl+E"))
        return form

    def _load(self, page_id: str) -> JournalPage | None:
        return self._directory.current(self._records[page_id]) if page_id in self._records else None

    def _save(self, before: Any, after: JournalPage, what: str) -> Command:
        return Shelve((self._directory.tied(after),), f"{what} of {after.name[:60]}")

    def _follow(self, change: Change) -> None:
        self._take_in(change, JournalPage)
        if self._directory.follow(change):
            self._typeset = None

    def _list_again(self, change: Change) -> None:
        if change.touches(JournalPage):
            self._list()

    def _list(self) -> None:
        pages = sorted(self._records.values(), key=lambda page: (name_order(page.name), page.id))
        self.shelf.set_rows(
            [(Summary(p.id, p.name, _first_words(p.text[:2000]) or "…"), p.text) for p in pages]
        )

    def _opened(self) -> None:
        self.result.hide()
        self.reader.verticalScrollBar().setValue(0)
        self._typeset = None

    def _show(self) -> None:
        page = self.draft.record
        self._detail.setCurrentIndex(0 if page else 1)
        if page and self._typeset and len(page.text) > _QUICK_LETTERS and self.editor.hasFocus():
            self._pause.start()
        else:
            self._read()

    def _read(self) -> None:
        if (page := self.draft.record) and page != self._typeset:
            self._typeset = page
            self.reader.show_page(*page_html(page, self._directory))
            is_open = has_open_secret(page.text)
            self.about_secrets.setText(_OPEN_SECRET if is_open else _SECRETS)
            set_role(self.about_secrets, "error" if is_open else "muted")
            self.about_secrets.setVisible(len(parts(page.text)) > 1)

    def _set_editing(self, editing: bool) -> None:
        self._writing.setVisible(editing)
        (self.editor if editing else self.reader).setFocus()

    def _write_on(self) -> None:
        self.edit.setChecked(True)
        self.editor.setFocus()

    def new_page(self) -> None:
        if self._add_named(unused_name("New page", {page.name for page in self._records.values()})):
            self.name.setFocus()
            self.name.selectAll()

    def _add_named(self, name: str) -> bool:
        """Pages that already name it are tied to it in the same step."""
        self._session.commit_drafts()
        page = JournalPage(id=new_id(), name=name)
        waiting = self._directory.waiting_for(page, self._records.values())
        done = self._session.run(Shelve((page, *waiting), f"add {name[:60]}"))
        if done:
            self.shelf.show_record(page.id)
            self._write_on()
        return done

    def write_recap(self) -> None:
        self._session.commit_drafts()
        campaign = self._session.campaign
        if page := fresh_recap(campaign):
            self._session.notice.emit("Nothing has happened since this recap.")
        elif self._session.run(command := recap_command(campaign)):
            page = command.page
        if page:
            self.shelf.show_record(page.id)

    def _copy(self) -> None:
        page, data = self.draft.record, QMimeData()
        text = f"# {page.name}\n\n{players_text(page, self._directory)}\n"
        data.setText(text)
        data.setHtml(plain_html(text))
        QGuiApplication.clipboard().setMimeData(data)
        self._session.notice.emit("Copied, without secrets.")

    def _print(self) -> None:
        from dorms_desktop.ui.tools.print_preview.dialog import open_preview

        open_preview(self._session, self.window(), self.draft.id)

    def _take(self, target: Target, play: bool) -> None:
        session, link = self._session, target.link
        if link is None:
            self._add_named(target.written)
        elif link.kind == links.DICE:
            if session.run(RollDice(link.id, secret=True)):
                entry = session.campaign.log(1)[0].entry
                session.notice.emit(" · ".join((entry.headline, *entry.details)))
        elif not play:
            show_record(session, link.kind, link.id)
        elif link.kind == links.TABLES:
            roll_table(session, link.id)
        elif target.count and (monsters := band(session, [(link.id, target.count)])):
            start_fight(session, monsters)
        elif encounter := session.campaign.library.record(Encounter, link.id):
            start_fight(session, encounter)
