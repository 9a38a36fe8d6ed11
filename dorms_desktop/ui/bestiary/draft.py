"""A record while a form edits it: typing is previewed at once, and stored as one step a field."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from dorms_desktop.rules.shelving import Shelve
from dorms_desktop.ui.session import Session

# The way to a value inside a record, such as ("attacks", 0, "damage").
FieldPath = tuple[str | int, ...]
PAUSE_MS = 700


def _read(holder: Any, path: FieldPath) -> Any:
    if holder is None:
        raise LookupError(path)
    for step in path:
        holder = holder[step] if isinstance(step, int) else getattr(holder, step)
    return holder


def _written(holder: Any, path: FieldPath, value: Any) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return (*holder[:step], _written(holder[step], rest, value), *holder[step + 1 :])
    return replace(holder, **{step: _written(getattr(holder, step), rest, value)})


class RecordDraft(QObject):
    """`load` finds a record by id. `store` takes one with its undo label, and says if it could."""

    opened = Signal()  # Another record, or none. `shown` follows.
    shown = Signal()

    def __init__(
        self,
        session: Session,
        load: Callable[[str], Any],
        store: Callable[[Any, str], bool],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.session = session
        self.record: Any = None
        self._load, self._store = load, store
        self._id = ""
        self._stored: Any = None
        self._typed: dict[FieldPath, tuple[Any, str]] = {}
        self._last_stored: tuple[FieldPath, int] | None = None
        self._committing = False
        self.pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self.pause.timeout.connect(self.commit)
        session.about_to_act.connect(self.commit)
        session.changed.connect(self._reload)

    def open(self, record_id: str) -> None:
        if record_id != self._id:
            self.finish_field()
            self._id = record_id
            self._typed.clear()
            self.opened.emit()
            self._reload()

    def read(self, path: FieldPath) -> Any:
        """Raises `LookupError` if there is no record, or no such row in it."""
        return _read(self.record, path)

    def stored(self, path: FieldPath) -> Any:
        return _read(self._stored, path)

    def propose(self, path: FieldPath, value: Any, what: str, on_pause: bool = True) -> None:
        """`what` names the field in the undo step."""
        if self._stored is None:
            return
        self._typed[path] = value, what
        self._preview()
        if on_pause:
            self.pause.start()

    def withdraw(self, path: FieldPath) -> None:
        if self._typed.pop(path, None):
            self._preview()

    def set(self, path: FieldPath, value: Any, what: str) -> None:
        """Stores a choice at once. One that cannot be written goes back to what it was."""
        self.finish_field()
        self.propose(path, value, what)
        self.finish_field()
        self.withdraw(path)

    def finish_field(self) -> None:
        self.commit()
        self._last_stored = None

    def commit(self) -> None:
        """What cannot be written stays in the draft, to be tried again."""
        if self._committing:
            return
        self.pause.stop()
        self._committing = True
        try:
            while self._typed:
                path, (value, what) = next(iter(self._typed.items()))
                if not self._commit_field(path, value, what):
                    break
                self._typed.pop(path, None)
        finally:
            self._committing = False
        self._preview()

    def _commit_field(self, path: FieldPath, value: Any, what: str) -> bool:
        if (record := _written(self._stored, path, value)) == self._stored:
            return True
        campaign = self.session.campaign
        before = campaign.file.revision
        if not self._store(record, f"{what} of {record.name[:60]}"):
            return False
        if self._last_stored == (path, before) and campaign.file.revision != before:
            campaign.merge_last_two_steps()
        self._last_stored = path, campaign.file.revision
        return True

    def _reload(self) -> None:
        self._stored = self._load(self._id) if self._id else None
        for path in list(self._typed):
            try:
                self.stored(path)
            except LookupError:
                del self._typed[path]
        self._preview(always=True)

    def _preview(self, always: bool = False) -> None:
        record = self._stored
        for path, (value, _) in self._typed.items():
            record = _written(record, path, value)
        if always or record != self.record:
            self.record = record
            self.shown.emit()


def shelving_draft(session: Session, load: Callable[[str], Any], parent: QObject) -> RecordDraft:
    """For the records that the campaign keeps on its shelves: monsters and encounters."""
    return RecordDraft(
        session, load, lambda record, label: session.run(Shelve((record,), label)), parent
    )
