"""The editors that open in a table's cell, one for each kind of value."""

from typing import Any

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from dorms_desktop.dice.amounts import Quantity
from dorms_desktop.ui.widgets.number_field import NumberField
from dorms_desktop.ui.widgets.parts import field

Choices = tuple[tuple[str, Any], ...]


class Typed(Struct, frozen=True):
    """Its value is text, for the model to read."""

    hint: str = ""

    def open(self, name: str, value: str) -> QWidget:
        widget = field(name, self.hint, value)
        widget.selectAll()
        return widget


class Number(Struct, frozen=True):
    takes: Quantity
    word: str = "{}"
    empty: str | None = None

    def open(self, name: str, value: Any) -> QWidget:
        widget = NumberField(name, self.takes, value, empty=self.empty, word=self.word)
        widget.selectAll()
        return widget


class OneOf(Struct, frozen=True):
    choices: Choices

    def open(self, name: str, value: Any) -> QWidget:
        widget = OptionList(name, self.choices)
        values = [each for _, each in self.choices]
        widget.setCurrentRow(values.index(value) if value in values else 0)
        return widget


class SeveralOf(Struct, frozen=True):
    choices: Choices

    def open(self, name: str, value: Any) -> QWidget:
        return Checklist(name, self.choices, value)


Editor = Typed | Number | OneOf | SeveralOf


class OptionList(QListWidget):
    """Lies open over the table, so that choosing takes no further click."""

    def __init__(self, name: str, choices: Choices) -> None:
        super().__init__()
        self._values = [value for _, value in choices]
        self.setAccessibleName(name)
        self.setStyleSheet(
            "QListWidget { background: palette(base); border: 1px solid palette(link); }"
        )
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addItems([text[:60] for text, _ in choices])

    def value(self) -> Any:
        return self._values[self.currentRow()]


class Checklist(OptionList):
    def __init__(self, name: str, choices: Choices, ticked: Any) -> None:
        super().__init__(name, choices)
        for number, value in enumerate(self._values):
            self._tick(self.item(number), value in ticked)
        self.setCurrentRow(0)

    @staticmethod
    def _tick(item: QListWidgetItem, on: bool) -> None:
        item.setCheckState(Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)

    def value(self) -> tuple[Any, ...]:
        return tuple(
            value
            for number, value in enumerate(self._values)
            if self.item(number).checkState() is Qt.CheckState.Checked
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The whole line is the target, not the small box alone."""
        if item := self.itemAt(event.position().toPoint()):
            self._tick(item, item.checkState() is not Qt.CheckState.Checked)


def value_in(editor: QWidget) -> Any:
    if isinstance(editor, QLineEdit):
        return editor.text()
    assert isinstance(editor, NumberField | OptionList)
    return editor.value()
