"""Widgets that each show and edit one value of a `RecordDraft`."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from dorms_desktop.errors import DormsError
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.paths import FieldPath
from dorms_desktop.ui.widgets.keys import CampaignUndo
from dorms_desktop.ui.widgets.number_field import NumberField
from dorms_desktop.ui.widgets.parts import Picker, column, mark_invalid, tooltip

_NOTHING = object()
_MOST_PROBLEMS = 3
_PARAGRAPH_END = "\u2029"


def read_name(text: str) -> str:
    if not text.strip():
        raise DormsError("This cannot be empty.")
    return text.strip()


class _Bound:
    """`missing` is shown where the path leads to nothing."""

    show_value: Callable[[Any], None]

    def _bind(self, draft: RecordDraft, path: FieldPath, name: str, missing: Any = None) -> None:
        self._draft, self._path, self._missing = draft, path, missing
        self._what = name if name[:2].isupper() else name[0].lower() + name[1:]
        draft.shown.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        try:
            value = self._draft.read(self._path)
        except LookupError:
            value = self._missing
        self.show_value(value)

    def _propose(self, value: Any) -> None:
        self._draft.propose(self._path, value, self._what)


class LineField(QLineEdit, _Bound):
    """Text that `read` refuses stays in the field, with a `problem`, and is not stored."""

    problem_changed = Signal()

    def __init__(
        self,
        draft: RecordDraft,
        path: FieldPath,
        name: str,
        read: Callable[[str], Any] = str,
        width: float = 0,
        tip: str = "",
    ) -> None:
        super().__init__()
        self.problem = ""
        self._read = read
        self._value = self._before = _NOTHING
        self.setMaxLength(2**31 - 1)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(tip))
        if width:
            self.setFixedWidth(em(width))
        CampaignUndo(self)
        self.textEdited.connect(self._typed)
        self.editingFinished.connect(self._finished)
        self._bind(draft, path, name, "")
        draft.opened.connect(self.drop_text)

    def _typed(self, text: str) -> None:
        try:
            self._value, problem = self._read(text), ""
        except DormsError as error:
            self._value, problem = self._before, str(error)
        self._set_problem(problem)
        self._propose(self._value)

    def _finished(self) -> None:
        self._draft.finish_field()
        self._before = self._value

    def drop_text(self) -> None:
        self._value = _NOTHING
        self._follow()

    def _set_problem(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            mark_invalid(self, problem)
            self.problem_changed.emit()

    def show_value(self, value: Any) -> None:
        if value != self._value:
            self._value = self._before = value
            self._set_problem("")
            self.setText(value)
            self.setCursorPosition(0)


def name_field(draft: RecordDraft, read: Callable[[str], str] = read_name) -> LineField:
    """The record's name, as the title of its form."""
    field = LineField(draft, ("name",), "Name", read)
    field.setFont(font(1.45, title=True))
    return field


class AmountField(NumberField, _Bound):
    """`options` are those of a `NumberField`. Its `value` is shown where the path leads nowhere."""

    def __init__(
        self, draft: RecordDraft, path: FieldPath, name: str, takes: Any, **options: Any
    ) -> None:
        super().__init__(name, takes, **options)
        self.stores_on_pause = True
        self.valueChanged.connect(self._propose)
        self.editingFinished.connect(draft.finish_field)
        draft.opened.connect(self._leave_record)
        self._bind(draft, path, name, self.value())

    def _leave_record(self) -> None:
        if self.problem:
            self._draft.session.refused.emit(
                f"{self.accessibleName()} is not saved. {self.problem}"
            )
        self.drop_text()

    def _propose(self, value: Any) -> None:
        self._draft.propose(self._path, value, self._what, self.stores_on_pause)
        if self.problem:
            self._draft.commit()  # A pause may have stored the start of what is now refused.


class NotesField(QPlainTextEdit, _Bound):
    """Stores exactly what was typed or pasted."""

    def __init__(self, draft: RecordDraft, path: FieldPath, name: str, hint: str) -> None:
        super().__init__()
        self.text = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(em(3.4))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        CampaignUndo(self)
        self.textChanged.connect(self._typed)
        draft.opened.connect(self._start_afresh)
        self._bind(draft, path, name, "")

    def _written(self) -> str:
        # `toPlainText` would turn a no-break space into an ordinary one.
        return self.document().toRawText().replace(_PARAGRAPH_END, "\n")

    def _typed(self) -> None:
        self.text = self._written()
        self._propose(self.text)

    def _start_afresh(self) -> None:
        """Forgets the field's own undo history too, which belongs to another record."""
        self.text = ""
        with QSignalBlocker(self):
            self.clear()

    def show_value(self, text: str) -> None:
        """Leaves the cursor and the scroll bar where they are."""
        if text != self.text:
            self.text = text
            position, scrolled = self.textCursor().position(), self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.setPlainText(text)
                cursor = self.textCursor()
                cursor.setPosition(min(position, self.document().characterCount() - 1))
                self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scrolled)


class CheckField(QCheckBox, _Bound):
    """Edits a flag or, given a `member`, whether that is in a set."""

    def __init__(
        self, draft: RecordDraft, path: FieldPath, text: str, what: str, member: object = None
    ) -> None:
        super().__init__(text)
        self._member = member
        self.clicked.connect(self._clicked)
        self._bind(draft, path, what, ())

    def _clicked(self, on: bool) -> None:
        value = on if self._member is None else self._draft.read(self._path) ^ {self._member}
        self._draft.set(self._path, value, self._what)

    def show_value(self, value: Any) -> None:
        self.setChecked(bool(value) if self._member is None else self._member in value)


class PickField(Picker, _Bound):
    """Stepping through its choices is one undo step."""

    def __init__(
        self,
        draft: RecordDraft,
        path: FieldPath,
        name: str,
        choices: Iterable[tuple[str, Any]] = (),
        letters: int = 0,
    ) -> None:
        super().__init__(name, choices, letters)
        self.activated.connect(self._picked)
        self._bind(draft, path, name)

    def _picked(self) -> None:
        self._draft.choose(self._path, self.value(), self._what)

    def show_value(self, value: Any) -> None:
        self.set_value(value)


def typed_fields(form: QWidget) -> list[LineField | AmountField]:
    return [*form.findChildren(LineField), *form.findChildren(AmountField)]


class Problems(QLabel):
    """Says what is wrong with the text in any field of `form`."""

    def __init__(self, form: QWidget) -> None:
        super().__init__()
        self._form = form
        self._watched: set[QWidget] = set()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "error")
        self.setWordWrap(True)
        self.hide()

    def watch_fields(self) -> None:
        """Call it again whenever the form has gained some."""
        for each in set(typed_fields(self._form)) - self._watched:
            self._watched.add(each)
            each.problem_changed.connect(self._show)

    def _show(self) -> None:
        refused = [each for each in typed_fields(self._form) if each.problem][:_MOST_PROBLEMS]
        self.setText("\n".join(f"{x.accessibleName()} is not saved. {x.problem}" for x in refused))
        self.setVisible(bool(refused))


class Rows(QWidget):
    """A widget for each item of a tuple. Spare ones are hidden, not destroyed under the cursor.

    A row has `refresh(item)`, which is called before its fields take their values.
    """

    grew = Signal()

    def __init__(self, draft: RecordDraft, path: FieldPath, make: Callable[[int], Any]) -> None:
        super().__init__()
        self.rows: list[Any] = []
        self._draft, self._path, self._make = draft, path, make
        self._count = 0
        self.column = column(spacing=6)
        self.setLayout(self.column)
        draft.shown.connect(self._show)

    def _show(self) -> None:
        items = () if self._draft.record is None else self._draft.read(self._path)
        if len(items) < self._count:
            # Items have moved up, and text that was refused belongs to another row.
            for field in typed_fields(self):
                field.drop_text()
        self._count, had = len(items), len(self.rows)
        for index in range(had, len(items)):
            self.rows.append(self._make(index))
            self.column.addWidget(self.rows[-1])
        for index, each in enumerate(self.rows):
            each.setVisible(index < len(items))
            if index < len(items):
                each.refresh(items[index])
        if len(items) > had:
            self.grew.emit()
