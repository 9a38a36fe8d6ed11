"""The latest entries of the log. Scrolling to the top fetches earlier ones."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from dorms_desktop.rules.model.log import EntryKind
from dorms_desktop.storage.campaign_file import Change, LogRow
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.widgets.parts import tooltip

_PAGE = 30
_MOST_SHOWN = 150
_MOST_LETTERS = 2_000


class LogView(QTextEdit):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._starts: dict[int, int] = {}  # By log row, where its text begins.
        self._pinned = True
        self.setAccessibleName("Log")
        self.setProperty("role", "plain")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setPlaceholderText("Every action and every die is written here.")
        self.document().setDocumentMargin(0)
        self.reload()
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._keep_pinned)
        bar.actionTriggered.connect(self._scrolled)
        session.changed.connect(self._changed)

    def reload(self, count: int = _PAGE) -> None:
        self.clear()
        self._starts.clear()
        self._look = colors(), em()
        self._spaced, self._plain = QTextBlockFormat(), QTextBlockFormat()
        self._spaced.setTopMargin(em(0.6))
        self._headline, self._detail = QTextCharFormat(), QTextCharFormat()
        self._headline.setFont(font(0.96, bold=True))
        self._detail.setFont(font(0.9))
        self._detail.setForeground(QColor(colors().muted))
        self._append(self._session.campaign.log(count))

    def _append(self, rows: Sequence[LogRow]) -> None:
        theme, cursor = colors(), QTextCursor(self.document())
        headline, detail = self._headline, self._detail
        tints = {EntryKind.HEADING: theme.accent_text, EntryKind.RULING: theme.danger}
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        for row in rows:
            self._starts[row.id] = cursor.position()
            headline.setForeground(QColor(tints.get(row.entry.kind, theme.text)))
            if cursor.position():
                cursor.insertBlock(self._spaced)
            cursor.insertText(_shortened(row.entry.headline), headline)
            if row.entry.details:
                cursor.insertBlock(self._plain)
                detail.setToolTip(tooltip("\n".join(row.entry.workings)))
                lines = "\n".join(row.entry.details).replace(" AC ", " AC\u00a0")
                cursor.insertText(_shortened(lines), detail)
        cursor.endEditBlock()

    def _changed(self, change: Change) -> None:
        if not (change.logged or change.withdrawn):
            return
        self._pinned = True
        count = len(self._starts) + len(change.logged) - len(change.withdrawn)
        if count > _MOST_SHOWN or (change.withdrawn and count < _PAGE // 2):
            self.reload()
        elif change.withdrawn:
            cursor = QTextCursor(self.document())
            cursor.setPosition(min(self._starts.pop(row_id) for row_id in change.withdrawn))
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        else:
            self._append(change.logged)
        self._keep_pinned()

    def _keep_pinned(self) -> None:
        if self._pinned:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._pinned = bar.sliderPosition() >= bar.maximum()
        first = min(self._starts, default=None)
        if bar.sliderPosition() == 0 and self._session.campaign.log(1, before=first):
            height = self.document().size().height()
            self.reload(len(self._starts) + _PAGE)
            bar.setSliderPosition(round(self.document().size().height() - height))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # A new parent counts as a change of style too.
        restyled = event.type() is QEvent.Type.StyleChange
        if restyled and self._starts and self._look != (colors(), em()):
            self.reload()


def _shortened(text: str) -> str:
    """The whole of it is under Encounters, with the past fights."""
    return text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…"
