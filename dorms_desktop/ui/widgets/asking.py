"""Asks for one value in a small dialog, without blocking the event loop."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from dorms_desktop.dice.amounts import Quantity
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.number_field import NumberField, when_read
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, field, label, row, wrappable


def _ask(
    parent: QWidget, question: str, editor: QLineEdit | NumberField, done: Callable[[], object]
) -> None:
    dialog = Dialog(parent, wrappable(question, 80))
    dialog.setMinimumWidth(em(20))
    okay = default_button("OK", when_read(dialog, dialog.accept))
    buttons = row(STRETCH, button("Cancel", dialog.reject), okay)
    dialog.setLayout(column(label(wrappable(question, 200), wrap=True), editor, buttons, margin=14))
    dialog.accepted.connect(done)
    editor.setFocus()
    editor.selectAll()
    dialog.open()


def ask_text(parent: QWidget, question: str, text: str, take: Callable[[str], object]) -> None:
    editor = field(question, text=text)
    _ask(parent, question, editor, lambda: take(editor.text()))


def ask_number(
    parent: QWidget,
    question: str,
    value: int,
    bounds: Quantity | tuple[int, int],
    take: Callable[[int], object],
) -> None:
    editor = NumberField(question, bounds, value)
    _ask(parent, question, editor, lambda: take(editor.value()))
