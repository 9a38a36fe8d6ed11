"""Looks after the open campaign's file: takes its backups, and notices trouble early."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.model.library import PastFight
from dorms_desktop.storage.campaign_file import Change
from dorms_desktop.storage.errors import (
    ChangedElsewhere,
    DamagedFile,
    FileGone,
    FileReplaced,
    StorageError,
)
from dorms_desktop.ui.base.session import Session

if TYPE_CHECKING:
    from concurrent.futures import Future

    from dorms_desktop.storage.backups import Backup

_LOOK_EVERY_MS = 2_000
_SETTLE_MS = 400


class FileWatch(QObject):
    trouble = Signal(object)  # A StorageError that the GM must hear of.
    recovered = Signal()
    _found = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._campaign = session, session.campaign
        self._opened_at = self._campaign.revision
        self._fault: str | None = None
        self._told_of_damage = False
        self._paused = False
        self.in_trouble = False
        self._timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self._timer.timeout.connect(self.look)
        # Queued, since a backup fails on another thread, and a read may fail in mid-paint.
        self._found.connect(self._report_reading, Qt.ConnectionType.QueuedConnection)
        self._campaign.file.on_read_fault = self._found.emit
        session.write_failed.connect(self._report)
        session.changed.connect(self._changed)

    def start_after_paint(self, window: QWidget) -> None:
        """Nothing starts until `window` has been painted."""
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(_SETTLE_MS, self, self._begin)
        return False

    def _begin(self) -> None:
        if not self._paused:
            self._back_up("on opening")
            self._timer.start()
            self.look()

    def pause(self) -> None:
        self._paused = True
        self._timer.stop()

    def stop(self, back_up: bool = False) -> None:
        """Closes the campaign."""
        self.pause()
        fault = self._campaign.file.fault()
        if fault is not None:
            self._rescue(fault)
        elif back_up and self._campaign.revision != self._opened_at:
            self._campaign.back_up("on closing")
        self._campaign.close()

    def look(self) -> None:
        """Tells of each fault once. After that, only an action that fails brings it up again."""
        fault = self._campaign.file.fault()
        in_use = QGuiApplication.applicationState() is Qt.ApplicationState.ApplicationActive
        if isinstance(fault, ChangedElsewhere) and not in_use:
            return  # The GM is working in the other window.
        before, self._fault = self._fault, str(fault) if fault else None
        if fault is not None and self._fault != before:
            self._report(fault)
        elif fault is None and before is not None:
            self.in_trouble = False
            self.recovered.emit()
            self._session.notice.emit(f"{self._campaign.path.name} is being saved again.")

    def _report(self, error: StorageError) -> None:
        if self._paused:
            return
        if isinstance(error, ChangedElsewhere | FileGone | FileReplaced):
            self._fault = str(error)
        self.in_trouble = True
        self._rescue(error)
        self.trouble.emit(error)

    def _rescue(self, error: StorageError) -> None:
        """The latest actions may now exist only in this process, which could end at any time."""
        if isinstance(error, FileGone | FileReplaced | DamagedFile):
            with suppress(DormsError):
                self._campaign.back_up_from_memory()

    def _report_reading(self, error: BaseException) -> None:
        if not isinstance(error, StorageError):
            raise error
        if self._paused:
            return
        if self._campaign.file.fault() is not None:
            self.look()
        elif not isinstance(error, DamagedFile):
            self._session.refused.emit(str(error))
        elif not self._told_of_damage:
            self._told_of_damage = True
            self._report(error)

    def _changed(self, change: Change) -> None:
        if change.writes or change.logged:
            self.in_trouble = self._told_of_damage
        if any(write.kind is PastFight and write.record for write in change.writes):
            self._back_up("after a fight")

    def _back_up(self, reason: str) -> None:
        self._campaign.back_up(reason, hold_writes=False).add_done_callback(self._backed_up)

    def _backed_up(self, job: Future[Backup]) -> None:
        if error := job.exception():
            self._found.emit(error)
