"""A page's Markdown while it is typed, with names offered after [[."""

import re
from itertools import islice

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QStandardItem,
    QStandardItemModel,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QCompleter

from dorms_desktop.campaign.journal.links import LINK, WORDS, Directory
from dorms_desktop.rules.model.journal import SECRET_MARK
from dorms_desktop.ui.base.theme import colors, em
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import NotesField
from dorms_desktop.ui.widgets.item_models import Role
from dorms_desktop.ui.widgets.keys import is_enter

_HINT = (
    "Write here, in Markdown.\n\n# A heading\n**Bold**, *italic*\n- A list\n"
    "> Words to read aloud\n\n"
    "[[ links a character, monster, encounter, table or page\n"
    "[[2d4 goblins]] starts a fight, and [[1d6]] rolls\n%%A secret%% is never printed or copied"
)
_BEING_TYPED = re.compile(r"\[\[((?:[0-9][0-9d+-]{0,8} )?)([^][|]{0,60})$")
_MARKS = re.compile(rf"\\.|{SECRET_MARK}")
_MOST_OFFERS = 30
_PICKING = (Qt.Key.Key_Tab, Qt.Key.Key_Escape)


def _units(text: str) -> int:
    """Qt counts a character such as an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _Highlighter(QSyntaxHighlighter):
    def _add(self, text: str, start: int, end: int, look: QTextCharFormat) -> None:
        at = _units(text[:start])
        merged = self.format(at)
        merged.merge(look)
        self.setFormat(at, _units(text[start:end]), merged)

    def highlightBlock(self, text: str) -> None:
        secret, link, heading = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        secret.setBackground(QColor(colors().foes_zone))
        link.setForeground(QColor(colors().accent_text))
        heading.setFontWeight(QFont.Weight.DemiBold)
        if text.startswith("#"):
            self._add(text, 0, len(text), heading)
        start = 0 if self.previousBlockState() == 1 else None
        for mark in (found for found in _MARKS.finditer(text) if found[0] == SECRET_MARK):
            if start is not None:
                self._add(text, start, mark.end(), secret)
            start = mark.start() if start is None else None
        if start is not None:
            self._add(text, start, len(text), secret)
        self.setCurrentBlockState(int(start is not None))
        for found in LINK.finditer(text):
            if found[1]:
                self._add(text, *found.span(), link)


class PageEditor(NotesField):
    def __init__(self, draft: RecordDraft, directory: Directory) -> None:
        super().__init__(draft, ("text",), "Text", _HINT)
        self._directory = directory
        self.highlighter = _Highlighter(self.document())
        self._offers = QStandardItemModel(self)
        self.completer = QCompleter(self._offers, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.activated[QModelIndex].connect(self._complete)  # type: ignore[index]

    def _typed(self) -> None:
        """Highlighting counts as a change to Qt."""
        if self._written() != self.text:
            super()._typed()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange and hasattr(self, "highlighter"):
            self.highlighter.rehighlight()
        super().changeEvent(event)

    def _link_so_far(self) -> re.Match[str] | None:
        cursor = self.textCursor()
        cursor.movePosition(cursor.MoveOperation.StartOfBlock, cursor.MoveMode.KeepAnchor)
        return _BEING_TYPED.search(cursor.selectedText()[-80:])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        offering = popup is not None and popup.isVisible()
        if offering and (is_enter(event) or event.key() in _PICKING):
            event.ignore()  # For the completer.
            return
        super().keyPressEvent(event)
        if event.text() or offering:
            self._offer()

    def focusNextPrevChild(self, forward: bool) -> bool:
        popup = self.completer.popup()
        return not (popup and popup.isVisible()) and super().focusNextPrevChild(forward)

    def _offer(self) -> None:
        typed, directory = self._link_so_far(), self._directory
        self._offers.clear()
        for kind, record_id in islice(directory.offers(typed[2]) if typed else (), _MOST_OFFERS):
            item = QStandardItem(f"{directory.names[kind, record_id][:60]}  ·  {WORDS[kind]}")
            item.setData(directory.spelling(kind, record_id), Role.UserRole)
            self._offers.appendRow(item)
        if popup := self.completer.popup():
            if not self._offers.rowCount():
                popup.hide()
                return
            popup.setAccessibleName("Names to link")
            popup.setStyleSheet("background: palette(base); border: 1px solid palette(link);")
            box = self.cursorRect().translated(self.viewport().pos())
            box.setWidth(em(21))
            self.completer.complete(box)
            popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _complete(self, index: QModelIndex) -> None:
        if typed := self._link_so_far():
            cursor = self.textCursor()
            end = cursor.position()
            closed = all(self.document().characterAt(end + ahead) == "]" for ahead in (0, 1))
            cursor.setPosition(end - _units(typed[2]))
            cursor.setPosition(end + 2 * closed, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(f"{index.data(Role.UserRole)}]]")
            self.setTextCursor(cursor)

    def start_link(self) -> None:
        self.setFocus()
        cursor = self.textCursor()
        cursor.insertText(f"[[{cursor.selectedText()}")
        self._offer()

    def toggle_secret(self) -> None:
        """Of the selection, or else of the paragraph."""
        self.setFocus()
        cursor = self.textCursor()
        if not cursor.hasSelection():
            cursor.movePosition(cursor.MoveOperation.StartOfBlock)
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
        text, start = cursor.selectedText(), cursor.selectionStart()
        bare = text.replace(SECRET_MARK, "")
        is_secret = text.strip().startswith(SECRET_MARK) and text.strip().endswith(SECRET_MARK)
        made = bare if is_secret else f"{SECRET_MARK}{bare}{SECRET_MARK}"
        cursor.insertText(made)
        if bare:
            cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        elif made:
            cursor.setPosition(start + len(SECRET_MARK))
        self.setTextCursor(cursor)
