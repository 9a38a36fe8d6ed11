"""The window that F1 opens: the rules, with their contents and a search."""

from collections import Counter
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QResizeEvent, QTextCharFormat
from PySide6.QtWidgets import (
    QDialog,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QTextEdit,
    QWidget,
)

from dorms_desktop.bundled import resource
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.tools.help.sections import Match, Section, search, sections_of
from dorms_desktop.ui.tools.help.typesetting import selection, typeset
from dorms_desktop.ui.widgets.keys import LIST_KEYS, is_enter
from dorms_desktop.ui.widgets.parts import action, button, column, field, label, row

_INDENT = "\N{EM SPACE}"
_MOST_QUERY = 200


class _Page(QTextBrowser):
    """Keeps the same words at the top when a new width breaks the lines differently."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rules")
        self.setOpenLinks(False)
        self.setStyleSheet("QTextBrowser { padding: 0; }")

    def top_of(self, position: int) -> int:
        document = self.document()
        return int(document.documentLayout().blockBoundingRect(document.findBlock(position)).top())

    def scroll_to(self, position: int, lines_above: float = 0.6) -> None:
        # Asking for the size finishes the layout, which Qt otherwise does bit by bit.
        self.document().size()
        self.verticalScrollBar().setValue(position and self.top_of(position) - em(lines_above))

    def top_position(self) -> int:
        """Where the paragraph at the top of the view starts."""
        return self.cursorForPosition(QPoint(em(1.5), em(1))).block().position()

    def resizeEvent(self, event: QResizeEvent) -> None:
        position = self.top_position()
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scroll_to(position)


class RulesReference(QDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Rules")
        self._markdown = resource("rules.md").read_text(encoding="utf-8")
        self._colors = colors()
        self._sections: list[Section] = []
        self._matches: list[Match] = []
        self._current = 0
        self.query = field("Search the rules", "Search the rules")
        self.query.setClearButtonEnabled(True)
        self.query.setMaxLength(_MOST_QUERY)
        self.tally = label(role="muted")
        self._steppers = (
            button(
                "", lambda: self._step(-1), "quiet", "chevron-up", "Previous match (Shift+Enter)"
            ),
            button("", lambda: self._step(1), "quiet", "chevron-down", "Next match (Enter)"),
        )
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.setFixedWidth(em(16))
        self.page = _Page()
        search_bar = row((self.query, 1), self.tally, *self._steppers, spacing=6)
        self.setLayout(column(search_bar, row(self.contents, (self.page, 1)), margin=em(0.75)))
        self._set_text()
        self._search()
        self.query.textChanged.connect(self._search)
        self.contents.currentRowChanged.connect(self._open_row)
        self.contents.itemClicked.connect(lambda item: self._open_row(self.contents.row(item)))
        self.page.verticalScrollBar().valueChanged.connect(self._follow_scrolling)
        self.page.anchorClicked.connect(self._follow_link)
        keys = QKeySequence.StandardKey
        self.addAction(action(self, "Search", self._focus_search, keys.Find))
        self.addAction(action(self, "Next match", lambda: self._step(1), keys.FindNext))
        self.addAction(action(self, "Previous match", lambda: self._step(-1), keys.FindPrevious))
        room = self.screen().availableSize()
        self.resize(min(em(62), room.width()), min(em(38), room.height() - em(4)))

    def show_heading(self, heading: str) -> None:
        """An empty or unknown heading is the top."""
        self.query.clear()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        self._focus_search()
        rows = (row for row, section in enumerate(self._sections) if section.heading == heading)
        self._open_row(next(rows, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if is_enter(event):
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif key == Qt.Key.Key_Escape and self.query.text():
            self.query.clear()
        elif key in LIST_KEYS:
            self.page.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange and self._colors is not colors():
            self._colors = colors()
            position = self.page.top_position()
            self._set_text()
            self._list_contents()
            self._highlight()
            self.page.scroll_to(position)

    def _set_text(self) -> None:
        typeset(self.page.document(), self._markdown)
        self._sections = sections_of(self.page.document())

    def _focus_search(self) -> None:
        self.query.setFocus()
        self.query.selectAll()

    def _search(self) -> None:
        self._matches = search(self._sections, self.query.text())
        self._list_contents()
        self._show_match(next((i for i, m in enumerate(self._matches) if m.in_heading), 0))

    def _list_contents(self) -> None:
        """A search leaves the sections that match, each with its count."""
        counts = Counter(match.section for match in self._matches)
        with QSignalBlocker(self.contents):
            self.contents.clear()
            for index, section in enumerate(self._sections):
                if counts:
                    item = QListWidgetItem(f"{section.heading} ({counts[index]})")
                else:
                    item = QListWidgetItem(_INDENT * (section.level - 1) + section.heading)
                    item.setFont(font(bold=section.level == 1))
                    item.setForeground(
                        QColor(colors().muted if section.level == 3 else colors().text)
                    )
                self.contents.addItem(item)
                item.setHidden(bool(counts) and not counts[index])
        self._follow_scrolling()

    def _step(self, by: int) -> None:
        if self._matches:
            self._show_match((self._current + by) % len(self._matches))

    def _show_match(self, index: int) -> None:
        self._current, count = index, len(self._matches)
        nothing = "Nothing found" if self.query.text().strip() else ""
        self.tally.setText(f"{index + 1} of {count}" if count else nothing)
        for stepper in self._steppers:
            stepper.setEnabled(count > 1)
        self._highlight()
        if count:
            match = self._matches[index]
            self.page.scroll_to(match.start, 0.6 if match.in_heading else 5)
            self._mark_row(match.section)

    def _highlight(self) -> None:
        current, other = QTextCharFormat(), QTextCharFormat()
        current.setBackground(QColor(colors().accent))
        current.setForeground(QColor(colors().on_accent))
        other.setBackground(QColor(colors().hover))
        other.setFontUnderline(True)
        marks = []
        for index, match in enumerate(self._matches):
            mark: Any = QTextEdit.ExtraSelection()  # The binding's stubs leave out its fields.
            mark.cursor = selection(self.page.document(), match.start, match.length)
            mark.format = current if index == self._current else other
            marks.append(mark)
        self.page.setExtraSelections(marks)

    def _open_row(self, row: int) -> None:
        matches = (index for index, match in enumerate(self._matches) if match.section == row)
        if (first := next(matches, None)) is not None:
            self._show_match(first)
        elif row >= 0:
            self.page.scroll_to(self._sections[row].start)
            self._mark_row(row)

    def _follow_link(self, url: QUrl) -> None:
        for section in self._sections:
            if section.anchor == url.fragment():
                self.show_heading(section.heading)

    def _follow_scrolling(self) -> None:
        position = self.page.top_position()
        self._mark_row(sum(section.start <= position for section in self._sections[1:]))

    def _mark_row(self, row: int) -> None:
        if not self.contents.isRowHidden(row):
            with QSignalBlocker(self.contents):
                self.contents.setCurrentRow(row)
