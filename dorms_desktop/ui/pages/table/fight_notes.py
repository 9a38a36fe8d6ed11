"""The notes of the encounter on the board, for the GM."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.widgets.parts import column, label

_LETTERS_A_LINE, _MOST_LINES = 32, 6


class FightNotes(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.text = QPlainTextEdit()
        self.text.setProperty("role", "plain")
        self.text.setAccessibleName("Notes of the encounter")
        self.text.setReadOnly(True)
        self.text.setFont(font(0.92))
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setMinimumHeight(1)
        self.setMinimumHeight(1)  # It gives way to what waits for an answer.
        self.text.document().setDocumentMargin(0)
        self.setLayout(column(label("Notes", "caption"), self.text, spacing=3, margin=10))

    def show_notes(self, notes: str) -> None:
        self.text.setPlainText(notes)
        lines = sum(1 + len(line) // _LETTERS_A_LINE for line in notes.splitlines())
        self.setMaximumHeight(em(2.6 + min(lines, _MOST_LINES)))
        self.setVisible(bool(notes))
