"""Controls tied to one field of the draft. Showing a new value never moves their cursor."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from dorms_desktop.rules.record import BONUS_BOUNDS
from dorms_desktop.ui.sheet.draft import Draft
from dorms_desktop.ui.sheet.fields import Field
from dorms_desktop.ui.theme import em
from dorms_desktop.ui.widgets.parts import Picker, Spin
from dorms_desktop.ui.widgets.parts import field as line_field

_SPIN_EXTRA_HEIGHT = 3
_PARAGRAPH_END = "\u2029"


def show_text(line: QLineEdit, text: str) -> None:
    if line.text() != text:
        position = line.cursorPosition() if line.hasFocus() else 0
        line.setText(text)
        line.setCursorPosition(position)


def show_number(spin: QSpinBox | QDoubleSpinBox, value: Any) -> None:
    if spin.value() != value:
        with QSignalBlocker(spin):
            spin.setValue(value)


def with_unknown(names: Iterable[str], chosen: str) -> list[tuple[str, str]]:
    """A table's names for a picker, and the sheet's own if the table lacks it."""
    choices = [(name, name) for name in names]
    if chosen and (chosen, chosen) not in choices:
        choices.append((f"{chosen[:80]} (?)", chosen))
    return choices


class CampaignUndo(QObject):
    """Keeps a text field from swallowing Ctrl+Z, unless it is long text with its own history."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.installEventFilter(self)
        # A picture dropped on a field is for the sheet, and is not a line of text.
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


class _Tie(QObject):
    """Carries values between a field and the control that it is a child of."""

    def __init__(self, control: QWidget, draft: Draft, field: Field) -> None:
        super().__init__(control)
        self._draft, self._field = draft, field
        draft.updated.connect(self.refresh)

    def typed(self, value: Any) -> None:
        self._draft.edit(self._field, value)

    def ticked(self, value: bool) -> None:
        self.typed(value)
        self._draft.finish()

    def picked(self) -> None:
        if isinstance(picker := self.parent(), Picker):
            self.typed(picker.value())
            self._draft.commit()

    def refresh(self) -> None:
        control, value = self.parent(), self._field.get(self._draft.character)
        if isinstance(control, QLineEdit):
            show_text(control, value)
        elif isinstance(control, QSpinBox):
            show_number(control, value)
        elif isinstance(control, QCheckBox):
            control.setChecked(value)
        elif isinstance(control, Picker):
            control.set_value(value)


def line(draft: Draft, name: str, field: Field, placeholder: str = "") -> QLineEdit:
    control = line_field(name, placeholder)
    control.textEdited.connect(_Tie(control, draft, field).typed)
    CampaignUndo(control)
    return control


class NarrowSpin(Spin):
    """Qt would make room for the widest number that is allowed, and stand taller than a field."""

    def __init__(self, name: str, bounds: tuple[int, int], width: float, signed: bool = False):
        """`width` is in lines of text."""
        self._width = em(width)
        super().__init__(name, bounds, signed=signed)
        CampaignUndo(self)

    def sizeHint(self) -> QSize:
        return QSize(self._width, super().sizeHint().height() - _SPIN_EXTRA_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() is Qt.FocusReason.MouseFocusReason:
            # After the click has placed the cursor, so that typing replaces the number.
            QTimer.singleShot(0, self, self.selectAll)


def number(
    draft: Draft,
    name: str,
    field: Field,
    bounds: tuple[int, int],
    width: float = 3.6,
) -> Spin:
    control = NarrowSpin(name, bounds, width, signed=bounds == BONUS_BOUNDS)
    control.valueChanged.connect(_Tie(control, draft, field).typed)
    return control


def tick(draft: Draft, name: str, field: Field) -> QCheckBox:
    control = QCheckBox(name)
    control.clicked[bool].connect(_Tie(control, draft, field).ticked)  # type: ignore[index]
    return control


def pick(
    draft: Draft, name: str, field: Field, choices: Iterable[tuple[str, Any]] = (), letters: int = 6
) -> Picker:
    control = Picker(name, choices, letters)
    control.activated.connect(_Tie(control, draft, field).picked)
    return control


class LongText(QPlainTextEdit):
    def __init__(self, draft: Draft, name: str, field: Field, placeholder: str) -> None:
        super().__init__()
        self._draft, self._field = draft, field
        self._shown = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        CampaignUndo(self)
        self.textChanged.connect(self._typed)
        draft.switched.connect(self._start_afresh)
        draft.updated.connect(self._refresh)

    def _typed(self) -> None:
        # `toPlainText` would turn a no-break space into an ordinary one.
        self._shown = self.document().toRawText().replace(_PARAGRAPH_END, "\n")
        self._draft.edit(self._field, self._shown)

    def _start_afresh(self) -> None:
        self._shown = ""
        with QSignalBlocker(self):
            self.clear()

    def _refresh(self) -> None:
        text = self._field.get(self._draft.character)
        if text != self._shown:
            self._shown = text
            position, scrolled = self.textCursor().position(), self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.setPlainText(text)
                cursor = self.textCursor()
                cursor.setPosition(min(position, self.document().characterCount() - 1))
                self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scrolled)
