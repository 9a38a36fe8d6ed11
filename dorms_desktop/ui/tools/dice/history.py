"""The rolls made so far, newest first. They are read from the log, so they outlast a restart."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QObject

from dorms_desktop.rules.model.log import EntryKind
from dorms_desktop.storage.campaign_file import LogRow
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.widgets.item_models import Index, Role, RowTable
from dorms_desktop.ui.widgets.parts import tooltip

_LOG_ROWS_READ = 2_000
_MOST_LETTERS = 120


def rolls_among(rows: Iterable[LogRow]) -> list[LogRow]:
    return [row for row in rows if row.entry.kind is EntryKind.ROLL]


class HistoryModel(RowTable):
    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(1, parent)
        self.rows = rolls_among(session.campaign.log(_LOG_ROWS_READ))[::-1]
        session.changed.connect(self._changed)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        entry = self.rows[index.row()].entry
        if role == Role.DisplayRole:
            return entry.headline[-_MOST_LETTERS:]
        if role == Role.AccessibleDescriptionRole:
            return " ".join(entry.details)[:_MOST_LETTERS]
        if role == Role.ToolTipRole:
            return tooltip("\n".join((entry.headline, *entry.details, *entry.workings)))
        return None

    def _changed(self, change: Change) -> None:
        while self.rows and self.rows[0].id in change.withdrawn:
            self.place_row(0, None, None)
        for row in rolls_among(change.logged):
            self.place_row(None, 0, row)
