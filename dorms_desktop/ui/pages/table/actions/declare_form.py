"""Declaring actions before a round: a letter for the action, then a digit for each detail."""

import html
from functools import partial
from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTableView,
    QWidget,
)

from dorms_desktop.rules.encounter.declarations import BeginRound
from dorms_desktop.rules.model.fight import Action
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.models.declarations import Column, DeclarationModel, Edit, declaring, holding
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.form import DIGITS, Form
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.keys import is_enter, latin
from dorms_desktop.ui.widgets.parts import button, column, label, literal, row

ACTION_KEYS = {
    "A": Action.ATTACK,
    "L": Action.CLOSE,
    "F": Action.FIRE,
    "C": Action.CAST,
    "M": Action.MOVE,
    "D": Action.DEFEND,
    "U": Action.USE,
    "O": Action.OTHER,
}
_HOLD_KEY = "H"
_MOST_IN_MENU = 40
_Key, _Select = Qt.Key, QItemSelectionModel.SelectionFlag
_STEERING = (_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End)


class DeclarationGrid(QTableView):
    """What is chosen goes to every selected row."""

    moved = Signal()

    def __init__(self, model: DeclarationModel) -> None:
        super().__init__()
        self.declarations = model
        self.setModel(model)
        self.setAccessibleName("Declared actions")
        self.setProperty("role", "grid")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(em())
        self.verticalHeader().setDefaultSectionSize(em(1.4))
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionsClickable(False)
        self.clicked.connect(self._offer_menu)
        model.modelReset.connect(self.go_to_top)
        self.selectionModel().currentChanged.connect(self.moved)

    def rows(self) -> list[int]:
        chosen = sorted(index.row() for index in self.selectionModel().selectedRows())
        return chosen or [self.currentIndex().row()] * self.currentIndex().isValid()

    def select_rows(self, rows: list[int]) -> None:
        ranges = QItemSelection()
        for index in (self.declarations.index(number, Column.ACTION) for number in rows):
            ranges.select(index, index)
        if rows:
            self.setCurrentIndex(self.declarations.index(rows[0], Column.ACTION))
        self.selectionModel().select(ranges, _Select.ClearAndSelect | _Select.Rows)
        self.setFocus()

    def go_to_top(self) -> None:
        if self.declarations.ids:
            self.setCurrentIndex(self.declarations.index(0, Column.ACTION))

    def _go_to(self, column: int) -> None:
        there = self.currentIndex().siblingAtColumn(column)
        self.selectionModel().setCurrentIndex(there, _Select.NoUpdate)
        self.moved.emit()

    def choose(self, edit: Edit, column: int) -> None:
        if self.declarations.edit(self.rows(), edit):
            self._move_on(column)

    def _move_on(self, column: int) -> None:
        """To the next detail that has a choice in it, or else to the next combatant."""
        model, here = self.declarations, self.currentIndex().row()
        for detail in (Column.HOW, Column.WHAT):
            if detail > column and (model.choices(here, detail) or model.takes_text(here, detail)):
                self._go_to(detail)
                return
        self.select_rows([min(self.rows()[-1] + 1, model.rowCount() - 1)])

    def _offer_menu(self, index: QModelIndex) -> None:
        if index.column() == Column.WHO:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        choices = self.declarations.choices(index.row(), index.column())
        for text, edit in choices[:_MOST_IN_MENU]:
            menu.addAction(literal(text), partial(self.choose, edit, index.column()))
        if self.declarations.takes_text(index.row(), index.column()):
            text = "Type a trigger…" if index.column() == Column.HOLD else "Type it…"
            menu.addAction(text, lambda: self.edit(index))
        if menu.actions():
            menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def selectionCommand(self, index: Any, event: Any = None) -> QItemSelectionModel.SelectionFlag:
        """Going along a row, or clicking one of its cells, keeps the other rows selected."""
        along = isinstance(event, QKeyEvent) and event.key() in (_Key.Key_Left, _Key.Key_Right)
        clicked = isinstance(event, QMouseEvent) and not event.modifiers() and index.column() > 0
        if (along or clicked) and self.selectionModel().isSelected(index):
            return _Select.NoUpdate
        return super().selectionCommand(index, event)

    def dataChanged(self, *change: Any) -> None:
        """Qt would refill an open editor, and so let a phone's declaration wipe the GM's typing."""
        if self.state() is QTableView.State.EditingState:
            self.viewport().update()
        else:
            super().dataChanged(*change)

    def commitData(self, editor: QWidget) -> None:
        first, *others = self.currentIndex().row(), *self.rows()
        super().commitData(editor)
        if (plan := self.declarations.declared(first)) and len(others) > 1:
            self.declarations.edit(others, lambda who, old: plan)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint is QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self._move_on(self.currentIndex().column())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, model, key = self.currentIndex(), self.declarations, latin(event).text().upper()
        if self.state() is QTableView.State.EditingState:
            return
        if event.key() in _STEERING or event.matches(QKeySequence.StandardKey.SelectAll):
            super().keyPressEvent(event)
        elif not here.isValid():
            event.ignore()
        elif is_enter(event):
            self._move_on(Column.HOLD if here.column() <= Column.ACTION else here.column())
        elif event.key() in (_Key.Key_Delete, _Key.Key_Backspace):
            self.choose(lambda who, old: None, Column.HOLD)
        elif key and key in DIGITS:
            for _, edit in model.choices(here.row(), here.column())[DIGITS.index(key) :][:1]:
                self.choose(edit, here.column())
        elif key.isalpha() and model.takes_text(here.row(), here.column()):
            self.edit(here)
            if isinstance(editor := self.indexWidget(here), QLineEdit):
                editor.setText(event.text())
        elif key in ACTION_KEYS:
            self.choose(declaring(ACTION_KEYS[key]), Column.ACTION)
        elif key == _HOLD_KEY and model.edit(self.rows(), holding(True)):
            self._go_to(Column.HOLD)
        else:
            event.ignore()


class DeclareForm(Form):
    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__(session, selection)
        self.model = DeclarationModel(session)
        self.grid = DeclarationGrid(self.model)
        self._selection: tuple[str, ...] = ()
        self.title = label()
        self.title.setFont(font(1.3, title=True))
        self.problem = ElidedLabel(role="error")
        self.hint = label(wrap=True)
        self.hint.setTextFormat(Qt.TextFormat.RichText)
        self.hint.setFont(font(0.92))
        self.hint.setFixedHeight(em(2))
        begin = button("Begin the round", self.perform, "primary", key="Space")
        sides = [
            button(text, partial(self._select_side, side), tip="Selects their rows")
            for text, side in (("All the foes", Side.FOES), ("The party", Side.PARTY))
        ]
        heading = row(self.title, (self.problem, 1), *sides, begin)
        self.setLayout(column(heading, (self.grid, 1), self.hint, spacing=3))
        self.setFocusProxy(self.grid)
        self.grid.moved.connect(self._show_hint)
        self.grid.go_to_top()

    def _select_side(self, side: Side) -> None:
        tokens = self.selection.state.combatants
        self.grid.select_rows(
            [n for n, who in enumerate(self.model.ids) if tokens[who].side is side]
        )

    def refresh(self) -> None:
        self.title.setText(f"Declare for round {self.selection.state.current_fight().round}")
        if self.selection.ids != self._selection:
            self._selection = chosen = self.selection.ids
            self.grid.select_rows([n for n, who in enumerate(self.model.ids) if who in chosen])
        self._show_hint()

    def _show_hint(self) -> None:
        here, model = self.grid.currentIndex(), self.model
        if not here.isValid() or here.column() <= Column.ACTION:
            keys = [(key, action.value) for key, action in ACTION_KEYS.items()]
            keys += [(_HOLD_KEY, "Hold"), ("Enter", "keep"), ("G", "select all alike")]
        else:
            choices = model.choices(here.row(), here.column())
            keys = [
                (key, text if len(text) <= 32 else f"{text[:31]}…")
                for key, (text, _) in zip(DIGITS, choices, strict=False)
            ]
            if model.takes_text(here.row(), here.column()):
                keys.append(("Type", "a trigger" if here.column() == Column.HOLD else "a name"))
            keys.append(("Enter", "keep"))
        accent = colors().accent_text
        pairs = (
            f'<b style="color:{accent}">{key}</b>&nbsp;{html.escape(text).replace(" ", "&nbsp;")}'
            for key, text in keys
        )
        problems = " ".join(model.problems(here.row())) if here.isValid() else ""
        self.problem.setText(problems)
        self.hint.setText(" &nbsp; ".join(pairs))

    def take_key(self, event: QKeyEvent) -> bool:
        if event.text().upper() != "G" or not self.grid.rows():
            return False
        self.selection.select([self.model.ids[self.grid.currentIndex().row()]])
        self.selection.select_alike()
        return True

    def perform(self) -> None:
        self.session.run(BeginRound())
