"""Keys that mean the same on every screen."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.widgets.parts import action

# The focus will be back: another window or a menu has it for now.
PASSING_FOCUS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
# A search box hands these to the list under it.
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ROWS = ((16, "QWERTYUIOP"), (30, "ASDFGHJKL"), (44, "ZXCVBNM"))
_SCAN_CODES = {code: letter for first, row in _ROWS for code, letter in enumerate(row, first)}
_MAC_ROWS = (
    (0, "ASDFHGZXCV"),
    (11, "BQWERYT"),
    (31, "OU"),
    (34, "IP"),
    (37, "LJ"),
    (40, "K"),
    (45, "NM"),
)
_MAC_KEYS = {code: letter for first, row in _MAC_ROWS for code, letter in enumerate(row, first)}
# A Mac laptop has no key that deletes forward.
DELETE_KEY = "Backspace" if sys.platform == "darwin" else "Del"


class CampaignUndo(QObject):
    """Keeps a text field from swallowing Ctrl+Z, unless it is long text with its own history."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.installEventFilter(self)
        # A picture dropped on a field is for its form, and is not a line of text.
        for part in (widget, *widget.findChildren(QLineEdit)):
            part.setAcceptDrops(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is not QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        text = watched.document() if isinstance(watched, QPlainTextEdit) else None
        if event.matches(QKeySequence.StandardKey.Undo):
            return not (text and text.isUndoAvailable())
        if event.matches(QKeySequence.StandardKey.Redo):
            return not (text and text.isRedoAvailable())
        return False


def add_undo_keys(dialog: QWidget, session: Session) -> None:
    """The main window's shortcuts do not reach into a dialog."""
    dialog.addAction(action(dialog, "Undo", session.undo, QKeySequence.StandardKey.Undo))
    dialog.addAction(action(dialog, "Redo", session.redo, "Ctrl+Y", "Ctrl+Shift+Z"))


def add_delete_key(view: QWidget, text: str, delete: Callable[[], object]) -> QAction:
    # Qt's standard key for deleting includes Ctrl+D on X11, which here opens the dice.
    entry = action(view, text, delete, DELETE_KEY)
    entry.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    entry.setAutoRepeat(False)
    view.addAction(entry)
    return entry


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def latin(event: QKeyEvent) -> QKeyEvent:
    """A letter of another alphabet counts as the one in its place on an English keyboard."""
    text = event.text()
    if not text.isalpha() or text.isascii():
        return event
    if sys.platform == "darwin":
        letter = _MAC_KEYS.get(event.nativeVirtualKey())
    else:  # X11 and Wayland count from 8.
        letter = _SCAN_CODES.get(event.nativeScanCode() - 8 * (sys.platform != "win32"))
    if letter is None:
        return event
    text = letter if text.isupper() else letter.lower()
    return QKeyEvent(event.type(), ord(letter), event.modifiers(), text, event.isAutoRepeat())
