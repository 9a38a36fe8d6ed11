"""A list on the sheet: its table, and the line that adds to it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from dorms_desktop.dice.amounts import Quantity
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.pages.characters.adder import Adder
from dorms_desktop.ui.pages.characters.list_model import Column, ListModel
from dorms_desktop.ui.pages.characters.panel import CharacterDraft
from dorms_desktop.ui.widgets.empty import explain_if_empty
from dorms_desktop.ui.widgets.item_models import Index, Role, make_plain
from dorms_desktop.ui.widgets.keys import CampaignUndo, is_enter
from dorms_desktop.ui.widgets.number_field import NumberField
from dorms_desktop.ui.widgets.parts import button, column, field, row


class _LiveCells(QStyledItemDelegate):
    """Hands on each keystroke, so closing an editor has nothing left, or stale, to write."""

    def __init__(self, model: ListModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self._opened_with: Any = None
        self._cell = QPersistentModelIndex()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        spec = self._model.columns[index.column()]
        self._cell = QPersistentModelIndex(index)
        self._opened_with = index.data(Role.EditRole)
        editor: QLineEdit | NumberField
        if spec.kind is str:
            editor = field(spec.heading)
            editor.textEdited.connect(self._typed)
        else:
            takes = Quantity(spec.bounds, "lb" * (spec.kind is float), decimals=spec.kind is float)
            editor = NumberField(spec.heading, takes, self._opened_with, arrows=False)
            editor.valueChanged.connect(self._typed)
        editor.setParent(parent)
        CampaignUndo(editor)
        return editor

    def _typed(self, value: Any) -> None:
        self._model.setData(self._cell, value)

    def take_back(self) -> None:
        if self._cell.isValid() and self._cell.data(Role.EditRole) != self._opened_with:
            self._typed(self._opened_with)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        value = index.data(Role.EditRole)
        if isinstance(editor, QLineEdit) and editor.text() != value:
            self._opened_with = value
            editor.setText(value)
        elif isinstance(editor, NumberField) and editor.value() != value:
            self._opened_with = value
            editor.show_value(value)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        pass

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect)  # type: ignore[attr-defined]


class _Table(QTableView):
    def __init__(
        self, model: ListModel, name: str, when_empty: str, remove: Callable[[], None]
    ) -> None:
        super().__init__()
        self._when_empty, self._remove = when_empty, remove
        self._session = model.draft.session
        self._cells = _LiveCells(model, self)
        make_plain(self, name, model, 1.5)
        self.setItemDelegate(self._cells)
        trigger = QTableView.EditTrigger
        self.setEditTriggers(trigger.AllEditTriggers & ~trigger.CurrentChanged)
        self.setAlternatingRowColors(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(em(3))
        header = self.horizontalHeader()
        header.setHidden(len(model.columns) == 1)
        header.setFont(font(0.9))
        header.setMinimumSectionSize(em(2))
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, spec in enumerate(model.columns[1:], 1):
            header.resizeSection(place, em(spec.width))

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        if hint is QStyledItemDelegate.EndEditHint.RevertModelCache:
            self._cells.take_back()
        elif isinstance(editor, NumberField) and not editor.settle():
            if editor.hasFocus():
                return
            self._session.refused.emit(editor.problem)
        super().closeEditor(editor, hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() is QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._remove()
        elif is_enter(event):
            self.edit(self.currentIndex(), QTableView.EditTrigger.EditKeyPressed, event)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        explain_if_empty(self, self._when_empty)


class ListEditor(QWidget):
    chosen = Signal(bool)  # Whether any row is.

    def __init__(
        self,
        draft: CharacterDraft,
        key: str,
        one: str,
        when_empty: str,
        columns: tuple[Column, ...] = (Column("Name"),),
        make: Callable[[str], Any] = str,
    ) -> None:
        """`one` is an entry with its article, as in "a spell". `make` builds one from its name.

        It gives None for a name that it has put somewhere else.
        """
        super().__init__()
        self._draft, self._key, self._make = draft, key, make
        self._what = key.replace("_", " ")
        self.model = ListModel(draft, key, columns)
        self.table = _Table(self.model, self._what.capitalize(), when_empty, self._remove)
        self.adder = Adder(draft, f"Add {one}", self.add)
        self.remove = button("", self._remove, "quiet", "trash-2", "Remove the chosen rows (Del)")
        self.remove.setEnabled(False)
        self.chosen.connect(self.remove.setEnabled)
        self.table.selectionModel().selectionChanged.connect(self._offer_removal)
        self.model.modelReset.connect(self._offer_removal)
        self.tools = row((self.adder, 1), self.remove, spacing=4)
        self.setLayout(column((self.table, 1), self.tools, spacing=4))

    def _offer_removal(self) -> None:
        self.chosen.emit(self.table.selectionModel().hasSelection())

    def add(self, text: str) -> bool:
        entry = self._make(text)
        if entry is None or not self._draft.set(
            (self._key,), (*self.model.rows, entry), self._what
        ):
            return False
        self.table.scrollToBottom()
        return True

    def _remove(self) -> None:
        if gone := {index.row() for index in self.table.selectedIndexes()}:
            kept = tuple(each for at, each in enumerate(self.model.rows) if at not in gone)
            self._draft.set((self._key,), kept, self._what)
