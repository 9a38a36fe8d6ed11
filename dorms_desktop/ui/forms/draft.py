"""A record while a form edits it: typing is previewed at once, and stored as one step a field."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.edits.library import Shelve
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.forms.paths import FieldPath, value_at, with_value

_PAUSE_MS = 700


@dataclass
class _Stay:
    """One stay in a field. Each pause stores its value on `start`, as part of the same step."""

    path: FieldPath
    start: Any
    revision: int | None = None


class RecordDraft(QObject):
    """Holds the values typed, never a whole record, so it cannot write back anything stale.

    `load` finds a record by id. `command` takes it before and after an edit, and the field's name.
    """

    opened = Signal()  # Another record, or none. `shown` follows.
    shown = Signal()
    last_call = Signal()  # For text that is not yet in any field, such as a half-added item.

    def __init__(
        self,
        session: Session,
        load: Callable[[str], Any],
        command: Callable[[Any, Any, str], Command],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.session = session
        self.id = ""
        self.record: Any = None
        self._load, self._command = load, command
        self._stored: Any = None
        self._typed: dict[FieldPath, tuple[Any, str]] = {}
        self._stay: _Stay | None = None
        self._committing = self._write_failed = False
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self.commit)
        session.about_to_act.connect(self._flush)
        session.changed.connect(self._reload)
        session.write_failed.connect(self._note_failure)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._focus_moved)

    def settled(self, before: Any, after: Any) -> Any:
        """`after`, with whatever the rules make of the edit."""
        return after

    def check(self, before: Any, after: Any) -> None:
        """Raises `DormsError` for an edit that must not be stored."""
        after.check()

    @property
    def problem(self) -> str:
        """Why what is typed cannot be stored yet."""
        try:
            if self._typed:
                self.check(self._stored, self.record)
        except DormsError as error:
            return str(error)
        return ""

    def open(self, record_id: str) -> None:
        if record_id != self.id:
            self._flush()
            self._typed.clear()
            self.record = self._stored = self._load(record_id) if record_id else None
            self.id = record_id if self.record is not None else ""
            self.opened.emit()
            self.shown.emit()

    def read(self, path: FieldPath) -> Any:
        """Raises `LookupError` if there is no record, or no such row in it."""
        return value_at(self.record, path)

    def propose(self, path: FieldPath, value: Any, what: str, on_pause: bool = True) -> None:
        """`what` names the field in the undo step."""
        if self._stored is None:
            return
        if self._stay is None or self._stay.path != path:
            self.finish_field()
            self._stay = _Stay(path, self._stored)
        self._typed[path] = value, what
        self._preview()
        if on_pause:
            self.pause.start()

    def choose(self, path: FieldPath, value: Any, what: str) -> bool:
        """Stores a choice at once. One that cannot be stored goes back to what it was."""
        self.propose(path, value, what)
        done = self.commit()
        if problem := self.problem:
            self.session.refused.emit(problem)
        if self._typed.pop(path, None):
            self._preview()
        return done

    def set(self, path: FieldPath, value: Any, what: str) -> bool:
        """A choice that is an undo step of its own. An empty path replaces the whole record."""
        self.finish_field()
        done = self.choose(path, value, what)
        self._stay = None
        return done

    def remove(self, path: FieldPath, what: str) -> None:
        """Takes the item that `path` ends at out of its tuple."""
        items = enumerate(self.read(path[:-1]))
        self.set(path[:-1], tuple(item for index, item in items if index != path[-1]), what)

    def finish_field(self) -> None:
        """What the record cannot hold gives way to what was there, with the reason."""
        if not self._committing:
            if problem := self.problem:
                self._typed.clear()
                self.session.refused.emit(problem)
            self.commit()
            self._stay = None

    def commit(self) -> bool:
        """What cannot be written to disk stays in the draft, to be tried again."""
        if self._committing or self.problem:
            return False
        self.pause.stop()
        self._committing, self._write_failed, done = True, False, True
        try:
            while self._typed and not self._write_failed:
                path, (value, what) = next(iter(self._typed.items()))
                done = self._store(path, value, what)
                if not self._write_failed:
                    self._typed.pop(path, None)
        finally:
            self._committing = False
        self._preview()
        return done

    def _store(self, path: FieldPath, value: Any, what: str) -> bool:
        stay = self._stay if self._stay and self._stay.path == path else _Stay(path, self._stored)
        after, campaign = with_value(stay.start, path, value), self.session.campaign
        if self.settled(stay.start, after) == self._stored:
            return True
        revision = campaign.revision
        done = self.session.run(self._command(stay.start, after, what))
        if campaign.revision != revision:
            if stay.revision == revision:
                campaign.merge_last_two_steps()
            stay.revision = campaign.revision
        return done

    def _note_failure(self) -> None:
        self._write_failed = True

    def _focus_moved(self) -> None:
        if self._stay:
            self.finish_field()

    def _flush(self) -> None:
        if not self._committing:
            self.finish_field()
            self.last_call.emit()

    def _reload(self) -> None:
        """After a change from elsewhere, typing survives only if its part was left alone."""
        before, self._stored = self._stored, self._load(self.id) if self.id else None
        if self._stored is None and before is not None:
            self._typed.clear()
            self.open("")
        elif self._stored is not None:
            if self._stored != before and not self._committing:
                self._stay = None
                for path in list(self._typed):
                    if value_at(before, path[:1]) != value_at(self._stored, path[:1]):
                        del self._typed[path]
            self._preview(always=True)

    def _preview(self, always: bool = False) -> None:
        record = self._stored
        for path, (value, _) in self._typed.items():
            start = (
                self._stay.start
                if self._stay and list(self._typed) == [self._stay.path]
                else record
            )
            record = self.settled(start, with_value(start, path, value))
        if always or record != self.record:
            self.record = record
            self.shown.emit()


def shelving_draft(session: Session, load: Callable[[str], Any], parent: QObject) -> RecordDraft:
    """For the records of the library, such as monsters and encounters."""

    def shelve(before: Any, after: Any, what: str) -> Command:
        return Shelve((after,), f"{what} of {after.name[:60]}")

    return RecordDraft(session, load, shelve, parent)
