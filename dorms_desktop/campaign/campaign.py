"""The one gate for writes: an action is one transaction, one undo step and one change."""

from pathlib import Path
from typing import Self

from dorms_desktop.campaign import pending
from dorms_desktop.dice.rollers import RandomRoller, Roller
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.command import Asked, Command, Done, Forbidden, Run, perform
from dorms_desktop.storage.campaign_file import CampaignFile, Change
from dorms_desktop.storage.records import Write, after_writes, differences


class Campaign:
    """`state` and `asked` change only once the file has. Read the rest through `file`."""

    def __init__(self, file: CampaignFile, roller: Roller | None = None) -> None:
        self.file = file
        self.roller = roller or RandomRoller()
        self.state = file.state()
        stored = file.pending()
        self.asked = pending.load(stored) if stored else None

    @classmethod
    def open(cls, path: Path, roller: Roller | None = None) -> Self:
        return cls(CampaignFile(path), roller)

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def execute(self, action: Command | Run) -> Change | Asked | Forbidden:
        """Starts a command, or carries on with the `Run` that answers the open question."""
        run = action if isinstance(action, Run) else Run(action)
        beside_question = self.asked is not None and run.command is not self.asked.run.command
        if beside_question and not run.command.aside:
            raise DormsError("Answer or cancel the open question first.")
        outcome = perform(self.state, run, self.roller)
        if isinstance(outcome, Asked):
            self.file.set_pending(pending.dump(outcome))
            self.asked = outcome
        return self._commit(outcome, beside_question) if isinstance(outcome, Done) else outcome

    def _commit(self, done: Done, keep_pending: bool) -> Change:
        writes = list(differences(self.state, done.state))
        for (kind, record_id), record in done.shelved.items():
            if record != self.file.record(kind, record_id):
                writes.append(Write(kind, record_id, record))
        if not writes and not done.entries:
            if not keep_pending:
                self.cancel()
            return Change(done.label, ())
        change = self.file.commit(done.label, writes, done.entries, keep_pending)
        self.state = done.state
        self.asked = self.asked if keep_pending else None
        return change

    def cancel(self) -> None:
        """Drops the open question, with the action that asked it."""
        if self.asked is not None:
            self.file.set_pending(None)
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
        self.cancel()
        change = self.file.retrace(redo)
        if change is not None:
            self.state = after_writes(self.state, change.writes)
        return change
