"""A field for notes, which hands back exactly what was typed or pasted."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit

from dorms_desktop.ui.widgets.keys import CampaignUndo

_PARAGRAPH_END = "\u2029"


class LongText(QPlainTextEdit):
    edited = Signal(str)

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self.text = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        CampaignUndo(self)
        self.textChanged.connect(self._typed)

    def _typed(self) -> None:
        # `toPlainText` would turn a no-break space into an ordinary one.
        self.text = self.document().toRawText().replace(_PARAGRAPH_END, "\n")
        self.edited.emit(self.text)

    def start_afresh(self) -> None:
        """Forgets the field's own undo history too, which belongs to another record."""
        self.text = ""
        with QSignalBlocker(self):
            self.clear()

    def show_text(self, text: str) -> None:
        """Emits nothing, and leaves the cursor and the scroll bar where they are."""
        if text != self.text:
            self.text = text
            position, scrolled = self.textCursor().position(), self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.setPlainText(text)
                cursor = self.textCursor()
                cursor.setPosition(min(position, self.document().characterCount() - 1))
                self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scrolled)
