"""Reads random tables as they are pasted or opened, and shows what would be added."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QWidget

from dorms_desktop.campaign.table_import import Checked, add_command, checked
from dorms_desktop.campaign.transfer import BACKUP_REASON
from dorms_desktop.errors import DormsError
from dorms_desktop.exchange.random_tables.reading import read_file, read_text
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.grid.model import Cell, Grid
from dorms_desktop.ui.widgets.grid.view import GridView
from dorms_desktop.ui.widgets.parts import action, button, column, frame, label, row, set_role

_PAUSE_MS = 150
_MOST_UNASKED = 100_000
_MOST_SAID = 4
_EXAMPLE = "Cave noises (d6)\n1-2 Dripping water\n3-5 2d4 goblins\n6 Roll on Dungeon level 2"
_INVITATION = "Paste one table or several: from a PDF, a spreadsheet, Markdown or a plain list."


def _preview(results: list[Checked]) -> list[tuple[Cell, Cell]]:
    rows = []
    for each in results:
        table, tone = each.table, "danger" if each.faults else "accent_text"
        rows.append(
            (Cell(table.dice, tone=tone, bold=True), Cell(table.name, tone=tone, bold=True))
        )
        rows += [(Cell(line.span or "•", tone="muted"), Cell(line.text)) for line in table.rows]
    return rows


class TablesDialog(Dialog):
    """With `paths` it reads those files, and otherwise a paste."""

    def __init__(self, session: Session, parent: QWidget, paths: list[Path]) -> None:
        super().__init__(parent, "Import tables" if paths else "Paste tables")
        self._session, self._paths = session, paths
        self.results: list[Checked] = []
        self.text = QPlainTextEdit(tabChangesFocus=True, placeholderText=_EXAMPLE)
        self.text.setAccessibleName("Tables as text")
        self.grid = Grid(("Roll", "Result"))
        view = GridView(session, self.grid, "What would be added")
        view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        view.horizontalHeader().resizeSection(0, em(5))
        self.status = label(wrap=True)
        self.go = button("Add", self._add, "primary", tip="Ctrl+Enter")
        typed = frame(column(label("Text", "caption"), self.text))
        both = row((typed, 1), (column(label("As it was read", "caption"), view), 1), spacing=12)
        foot = row((self.status, 1), button("Cancel", self.reject), self.go)
        self.setLayout(column((both, 1), foot, margin=12))
        typed.setVisible(not paths)
        self.addAction(action(self, "Add", self._add, "Ctrl+Return"))
        self.resize(em(44 if paths else 62), em(32))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        copied = QGuiApplication.clipboard().text()
        if not paths and "\n" in copied.strip() and len(copied) < _MOST_UNASKED:
            self.text.setPlainText(copied)
            self.text.selectAll()
        self.text.textChanged.connect(self._pause.start)
        (self.go if paths else self.text).setFocus()
        self._read()

    def _read(self) -> None:
        self._pause.stop()
        self.results, said, role = [], [_INVITATION], "muted"
        text = self.text.toPlainText()
        try:
            if self._paths or text.strip():
                read = list(map(read_file, self._paths)) or [read_text(text, "Pasted table")]
                self.results = checked(self._session.campaign, [t for r in read for t in r.tables])
                said, role = self._remarks([notice for each in read for notice in each.notices])
        except DormsError as error:
            said, role = [str(error)], "error"
        self.grid.reset_rows(_preview(self.results))
        self.status.setText("\n".join(line[:240] for line in said))
        set_role(self.status, role)
        self.go.setEnabled(bool(self.results))
        self.go.setText(f"Add {counted(len(self.results), 'table')}" if self.results else "Add")

    def _remarks(self, notices: list[str]) -> tuple[list[str], str]:
        faults = [f"{x.table.name}: {fault}" for x in self.results for fault in x.faults]
        doubts = [f"{x.table.name}: {doubt}" for x in self.results for doubt in x.doubts]
        lines = [*faults, *doubts, *notices]
        said = lines[:_MOST_SAID]
        if more := len(lines) - len(said):
            said.append(f"And {more} more.")
        if faults:
            said.append("It can be added as it is, but is not rolled until it is mended.")
        return said, "error" if faults else "accent"

    def _add(self) -> None:
        if self._pause.isActive():
            self._read()
        if self.results and self._paths:
            self._session.campaign.back_up(BACKUP_REASON)
        if self.results and self._session.run(add_command([x.table for x in self.results])):
            self.accept()
