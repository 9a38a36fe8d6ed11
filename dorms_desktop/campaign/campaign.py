"""The one gate for writes: an action is one transaction, one undo step and one change."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self, TypeVar

from dorms_desktop.campaign import pending
from dorms_desktop.dice.rollers import RandomRoller, Roller
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.engine.command import Asked, Command, Done, Forbidden, Run, perform
from dorms_desktop.rules.model.character import Character
from dorms_desktop.storage.campaign_file import CampaignFile, Change
from dorms_desktop.storage.errors import StorageError
from dorms_desktop.storage.records import Write, after_writes, differences
from dorms_desktop.storage.references import unplayable

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from concurrent.futures import Future

    from dorms_desktop.rules.model.log import Entry
    from dorms_desktop.rules.model.record import LibraryRecord
    from dorms_desktop.rules.views.public import PublicView
    from dorms_desktop.storage.backup_queue import BackupQueue
    from dorms_desktop.storage.backups import Backup

R = TypeVar("R", bound="LibraryRecord")


class Library(Protocol):
    def records(self, kind: type[R]) -> list[R]: ...

    def record(self, kind: type[R], record_id: str) -> R | None: ...


class Campaign:
    """`state` and `asked` change only once the file has. The rest is read on demand."""

    def __init__(self, file: CampaignFile, roller: Roller | None = None) -> None:
        self.file = file
        self.library: Library = file
        self.log = file.log
        self.id, self.path = file.id, file.path
        self.roller = roller or RandomRoller()
        self._backups: BackupQueue | None = None
        try:
            self.state = file.state()
            stored = file.pending()
        except DormsError:
            file.close()
            raise
        self.asked: Asked | None = None
        self.lost_question = ""  # What to tell the GM of one that could not be resumed.
        try:
            self.asked = pending.load(stored, self.state, self.roller) if stored else None
        except DormsError as error:
            self.lost_question = str(error)

    @classmethod
    def open(cls, path: Path, roller: Roller | None = None) -> Self:
        return cls(CampaignFile(path), roller)

    def close(self) -> None:
        """Lets a backup that is under way finish."""
        if self._backups:
            self._backups.close()
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def revision(self) -> int:
        """Rises with every write."""
        return self.file.revision

    def public_view(self) -> PublicView:
        from dorms_desktop.rules.views.public import public_view

        return public_view(self.state, self.newest_entries())

    def newest_entries(self, at_a_time: int = 50) -> Iterator[Entry]:
        before = None
        while rows := self.log(at_a_time, before):
            yield from (row.entry for row in reversed(rows))
            before = rows[0].id

    def execute(
        self, action: Command | Run, progress: Callable[[float], None] | None = None
    ) -> Change | Asked | Forbidden:
        """Starts a command, or carries on with the `Run` that answers the open question."""
        run = action if isinstance(action, Run) else Run(action)
        beside_question = self.asked is not None and run.command is not self.asked.run.command
        if beside_question and not run.command.aside:
            raise DormsError("Answer or cancel the open question first.")
        outcome = perform(self.state, run, self.roller)
        if isinstance(outcome, Done):
            return self._commit(outcome, beside_question, progress)
        if isinstance(outcome, Asked):
            self._writable().set_pending(pending.dump(outcome))
            self.asked = outcome
        return outcome

    def _commit(
        self, done: Done, keep_pending: bool, progress: Callable[[float], None] | None
    ) -> Change:
        writes = list(differences(self.state, done.state))
        if done.shelved:
            writes += self.file.differing(Write(*key, each) for key, each in done.shelved.items())
        if not writes and not done.entries:
            if not keep_pending:
                self.cancel()
            return Change(done.label, ())
        if cause := unplayable(done.state):
            raise DormsError(f"That cannot be stored: {cause}.")
        change = self._writable().commit(done.label, writes, done.entries, keep_pending, progress)
        self.state = done.state
        self.asked = self.asked if keep_pending else None
        return change

    def cancel(self) -> None:
        """Drops the open question, with the action that asked it."""
        if self.asked is not None:
            self._writable().set_pending(None)
            self.asked = None

    @property
    def undo_label(self) -> str | None:
        return self.file.step_label(redo=False)

    @property
    def redo_label(self) -> str | None:
        return self.file.step_label(redo=True)

    def undo(self) -> Change | None:
        return self._retrace(redo=False)

    def redo(self) -> Change | None:
        return self._retrace(redo=True)

    def _retrace(self, redo: bool) -> Change | None:
        change = self._writable().retrace(redo)
        if change is None:
            self.cancel()
        else:
            self.state, self.asked = after_writes(self.state, change.writes), None
        return change

    def amend_characters(
        self, change: Callable[[Character], Character], new: Sequence[LibraryRecord]
    ) -> None:
        """Outside undo: the history, what can be redone and an open question all stay.

        `new` records, which no step knows of, go into the library with it.
        """
        records: list[Character | LibraryRecord] = [
            *map(change, self.state.characters.values()),
            *new,
        ]
        writes = [Write(type(each), each.id, each) for each in records]
        self._writable().amend(Character, change, writes)
        self.state = after_writes(self.state, writes)

    def merge_last_two_steps(self) -> None:
        """For typing that was committed in parts. If it fails, they merely stay two."""
        with suppress(StorageError):
            self._writable().merge_last_two_steps()

    def _writable(self) -> CampaignFile:
        if self._backups:
            self._backups.before_write()
        return self.file

    def back_up(self, reason: str, hold_writes: bool = True) -> Future[Backup]:
        """Starts a backup on another thread, unless nothing has changed since the last one.

        `reason` is a few words for the Restore list, such as "before an import". With
        `hold_writes`, the next action waits for the backup, so that it is not in it. A failure
        is in the future that is returned; only a damaged file also stops later actions.
        """
        from dorms_desktop.storage.backup_queue import BackupQueue

        self._backups = self._backups or BackupQueue(self.file.guarded)
        return self._backups.add(reason, hold_writes)

    def save_copy(self, path: Path) -> bool:
        """Writes a new file, even if this one is gone. False if some of the past was lost."""
        from dorms_desktop.storage.rescue import save_copy

        if self._backups:
            self._backups.wait()
        return save_copy(self.file.guarded, self.state, path)

    def back_up_from_memory(self) -> None:
        """For when the file is lost: puts the campaign, as it stands here, among the backups."""
        from dorms_desktop.storage.backups import add_backup

        add_backup(self.file.path, self.file.guarded.version, "rescued", self.save_copy)
