"""Lists backups by date and contents, to open one as a copy."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView, QTableView, QWidget

from dorms_desktop.storage.backups import Backup, backups_folder, list_backups
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.start.backup_model import BackupModel
from dorms_desktop.ui.start.wording import day_text
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.item_models import make_plain
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, button, column, frame, label, row

_NONE_YET = "There are no backups yet. One is taken when a campaign opens, and after each fight."
_ADVICE = "A backup opens as a new file. The campaign that it came from stays as it is."


class RestoreDialog(Dialog):
    chosen = Signal(object)  # A Backup.

    def __init__(self, parent: QWidget, campaign_id: str | None) -> None:
        """Every campaign is on offer, since one whose file is lost can be reached no other way."""
        super().__init__(parent, "Restore from a backup")
        self._backups: dict[str, list[Backup]] = {}
        for backup in list_backups(backups_folder()):
            self._backups.setdefault(backup.version.campaign, []).append(backup)
        self.model = BackupModel(self)
        choices = [(self._title(backups), key) for key, backups in self._backups.items()]
        self.campaigns = Picker("Campaign", choices, letters=30)
        self.campaigns.set_value(campaign_id)
        self.table = self._build_table()
        self.go = default_button("Open as a copy", self._finish)
        listing = frame(column(self.table, margin=4), "card")
        self.advice = label(_ADVICE if choices else _NONE_YET, "muted", wrap=True)
        heading = row(label("Restore from a backup", "title"), STRETCH, self.campaigns)
        buttons = row(STRETCH, self.go, button("Cancel", self.reject))
        self.setLayout(column(heading, self.advice, (listing, 1), buttons, margin=em(1.3)))
        if choices:
            self.take_room(62, 28)
        else:
            self.setMinimumWidth(em(34))
            for part in (self.campaigns, listing, self.go):
                part.hide()
        self.campaigns.currentIndexChanged.connect(self._show_campaign)
        self.table.selectionModel().selectionChanged.connect(self._selected)
        self.table.doubleClicked.connect(self._finish)
        self._show_campaign()
        self.table.setFocus()

    def _title(self, backups: list[Backup]) -> str:
        contents = next(filter(None, map(self.model.contents, backups)), None)
        name = " ".join(contents.state.settings.name[:50].split()) if contents else "Unreadable"
        return f"{name} ({day_text(backups[0].taken)})"

    def _build_table(self) -> QTableView:
        table = make_plain(QTableView(), "Backups", self.model, 1.9)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        header = table.horizontalHeader()
        header.setStretchLastSection(True)
        for number, width in enumerate((10, 9.5, 13, 13.5)):
            table.setColumnWidth(number, em(width))
        return table

    def _show_campaign(self) -> None:
        self.model.reset_rows(self._backups.get(self.campaigns.value(), []))
        self.table.selectRow(0)
        self._selected()

    def _backup(self) -> Backup | None:
        selected = (self.model.rows[i.row()] for i in self.table.selectionModel().selectedRows())
        return next((backup for backup in selected if self.model.contents(backup)), None)

    def _selected(self) -> None:
        self.go.setEnabled(self._backup() is not None)

    def _finish(self) -> None:
        if backup := self._backup():
            self.accept()
            self.chosen.emit(backup)
