"""Takes an open campaign's backups one after another, off the caller's thread."""

from concurrent.futures import Future, ThreadPoolExecutor

from dorms_desktop.storage.backups import Backup, backups_folder, take_backup
from dorms_desktop.storage.errors import DamagedFile
from dorms_desktop.storage.guarded import GuardedDatabase


class BackupQueue:
    def __init__(self, guarded: GuardedDatabase) -> None:
        self._guarded = guarded
        self._worker = ThreadPoolExecutor(1, "backup")
        self._jobs: list[tuple[Future[Backup], bool]] = []

    def add(self, reason: str, hold_writes: bool) -> Future[Backup]:
        job = self._worker.submit(take_backup, self._guarded.path, reason, backups_folder())
        self._jobs.append((job, hold_writes))
        return job

    def before_write(self) -> None:
        """Waits for the backups that must come first. Damage that one found stops the write."""
        while self._jobs and (self._jobs[0][0].done() or any(hold for _, hold in self._jobs)):
            job, _ = self._jobs[0]
            error = job.exception()
            if error is None:
                self._guarded.forget_trail_before(job.result().version)
            elif isinstance(error, DamagedFile):
                # It may only have caught a sync tool halfway through its work.
                self._guarded.require_sound()
            del self._jobs[0]

    def wait(self) -> None:
        for job, _ in self._jobs:
            job.exception()

    def close(self) -> None:
        self._worker.shutdown()
