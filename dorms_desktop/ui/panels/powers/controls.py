"""The controls that stand between the words of a power's sentence."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from dorms_desktop.dice.notation import parse_plain, refuse_range
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.figures.power_words import in_order
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import AmountField, CheckField, LineField, PickField
from dorms_desktop.ui.forms.menus import add_tick, drop_down
from dorms_desktop.ui.forms.paths import FieldPath, value_at, with_value
from dorms_desktop.ui.widgets.parts import STRETCH, button, label, literal, row

FEW = (1, 99)
Word = str | QWidget


class Scratch(RecordDraft):
    """A value that a dialog edits, and that is stored only when the dialog is accepted."""

    def __init__(self, session: Session, value: Any, parent: QObject) -> None:
        super().__init__(session, lambda _: None, lambda *_: NotImplemented, parent)
        self.record = value

    def read(self, path: FieldPath) -> Any:
        try:
            return value_at(self.record, path)
        except AttributeError:  # Asked by a field on its way out, whose outcome has been removed.
            raise LookupError(path) from None

    def propose(self, path: FieldPath, value: Any, what: str = "", on_pause: bool = True) -> None:
        self.record = with_value(self.record, path, value)
        self.shown.emit()

    def commit(self) -> bool:
        return True


class Phrase(QWidget):
    """Words and controls on one line. With `when`, it shows only while that holds of the record."""

    def __init__(
        self, draft: RecordDraft, *words: Word, when: Callable[[Any], object] | None = None
    ) -> None:
        super().__init__()
        self._draft, self._when = draft, when
        parts = [label(word) if isinstance(word, str) else word for word in words]
        is_open = any(isinstance(part, LineField) and part.maximumWidth() > 999 for part in parts)
        line = row(*parts, *([] if is_open else [STRETCH]), spacing=6)
        for part in parts[1:]:
            if isinstance(part, CheckField):  # Else it seems to belong to the word before it.
                line.insertSpacing(line.indexOf(part), 10)
        self.setLayout(line)
        if when:
            draft.shown.connect(self._follow)
            if not when(draft.record):
                self.hide()

    def _follow(self) -> None:
        if self._when and self.parentWidget():
            self.setVisible(bool(self._when(self._draft.record)))


class SetField(QWidget):
    """Some members of an enum, ticked in a menu. One that is `needed` keeps its last."""

    def __init__(
        self,
        draft: RecordDraft,
        path: FieldPath,
        name: str,
        members: Iterable[StrEnum],
        empty: str = "choose",
        needed: bool = False,
    ) -> None:
        super().__init__()
        self._draft, self._path, self._name = draft, path, name
        self._members, self._empty, self._needed = list(members), empty, needed
        self.button = button(empty, icon_name="chevron-down")
        self.button.setAccessibleName(name)
        drop_down(self.button, self._fill)
        self.setLayout(row(self.button))
        draft.shown.connect(self._follow)
        self._follow()

    def _chosen(self) -> frozenset[StrEnum]:
        try:
            return frozenset(self._draft.read(self._path))
        except LookupError:
            return frozenset()

    def _follow(self) -> None:
        words = ", ".join(in_order(self._chosen())) or self._empty
        self.button.setText(literal(words, 44))
        self.button.setAccessibleDescription(words)

    def _fill(self, menu: QMenu) -> None:
        for member in self._members:
            is_on = member in self._chosen()
            add_tick(menu, member.capitalize(), is_on, partial(self.toggle, member))

    def toggle(self, member: StrEnum) -> None:
        if (chosen := self._chosen() ^ {member}) or not self._needed:
            self._draft.set(self._path, chosen, self._name)


class PartField(CheckField):
    """Ticks a part into being, as `first`, or out of it."""

    def __init__(self, draft: RecordDraft, path: FieldPath, text: str, first: Any) -> None:
        super().__init__(draft, path, text, text)
        self._first = first

    def _clicked(self, on: bool) -> None:
        self._draft.set(self._path, self._first if on else None, self._what)

    def show_value(self, value: Any) -> None:
        self.setChecked(value not in (None, ()))


def _read_dice(needed: bool, text: str) -> str:
    if text.strip():
        refuse_range(text)
        parse_plain(text)
    elif needed:
        raise DormsError("Write a number or dice, such as 3 or 2d4.")
    return text.strip()


class Controls:
    """Makes the controls for the keys of the part that `path` leads to."""

    def __init__(self, draft: RecordDraft, path: FieldPath = ()) -> None:
        self.draft, self.path = draft, path

    def within(self, *keys: str | int) -> "Controls":
        return Controls(self.draft, (*self.path, *keys))

    def value(self, *keys: str) -> Any:
        try:
            return self.draft.read((*self.path, *keys))
        except LookupError:
            return None

    def line(self, *words: Word, when: Callable[[Any], object] | None = None) -> Phrase:
        return Phrase(self.draft, *words, when=when)

    def once(self, key: str, *words: Word) -> Phrase:
        """Shows while that part is there."""
        return self.line(*words, when=lambda _: self.value(key) is not None)

    def dice(self, key: str, name: str, empty: str = "") -> LineField:
        """With an `empty` placeholder, it may be left empty."""
        read, width = partial(_read_dice, not empty), 8.5 if empty else 4.6
        field = LineField(self.draft, (*self.path, key), name, read, width)
        field.setPlaceholderText(empty)
        return field

    def number(self, key: str, name: str, takes: Any = FEW, word: str = "{}") -> AmountField:
        return AmountField(self.draft, (*self.path, key), name, takes, word=word, width=3.4)

    def pick(self, key: str, name: str, choices: Iterable[Any], letters: int = 0) -> PickField:
        """A choice is a word and its value, or a member of an enum."""
        pairs = [each if isinstance(each, tuple) else (str(each), each) for each in choices]
        return PickField(self.draft, (*self.path, key), name, pairs, letters)

    def tick(self, key: str, text: str) -> CheckField:
        return CheckField(self.draft, (*self.path, key), text, text)

    def part(self, key: str, text: str, first: Any) -> PartField:
        return PartField(self.draft, (*self.path, key), text, first)

    def some(self, key: str, name: str, members: Iterable[StrEnum], **options: Any) -> SetField:
        return SetField(self.draft, (*self.path, key), name, members, **options)
