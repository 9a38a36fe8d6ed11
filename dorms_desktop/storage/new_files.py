"""A new campaign file appears whole or not at all, and never in place of another file."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dorms_desktop.storage.connection import PATIENCE_SECONDS, connect
from dorms_desktop.storage.versions import new_token

_PARTIAL = ".dorms-partial"
_ABANDONED_SECONDS = 24 * 60 * 60
_PAGES_AT_ONCE = 256
_MOST_RESTARTS = 5


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file, which is gone afterwards unless `publish` has given it a name."""
    for abandoned in folder.glob(f".*{_PARTIAL}"):
        with suppress(OSError):
            if time.time() - abandoned.stat().st_mtime > _ABANDONED_SECONDS:
                abandoned.unlink()
    draft = folder / f".{new_token()}{_PARTIAL}"
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def filling(draft: Path) -> Iterator[sqlite3.Connection]:
    """A draft needs no safety until it is published. Windows renames only a closed file."""
    with closing(connect(draft)) as db:
        db.execute("PRAGMA journal_mode=MEMORY")
        db.execute("PRAGMA synchronous=OFF")
        yield db


def publish(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    _require_free(path)
    # SQLite would roll a dead namesake's journal back into the new file.
    for ending in ("-journal", "-wal"):
        path.with_name(path.name + ending).unlink(missing_ok=True)
    try:
        os.link(draft, path)
    except OSError:
        # The file systems of most USB sticks have no links.
        _require_free(path)
        draft.rename(path)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    _require_free(path)
    with draft_in(path.parent) as draft:
        with filling(draft) as db:
            yield db
        publish(draft, path)


class _Overtaken(Exception):
    """Writes keep sending a copy back to its start."""


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Copies a little at a time, so that a writer never waits for more than a moment."""
    restarts, last_left, moved_at = 0, None, time.monotonic()

    def watch(status: int, left: int, _total: int) -> None:
        nonlocal restarts, last_left, moved_at
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            # Python would otherwise wait for ever on a file that stays locked.
            if time.monotonic() - moved_at > PATIENCE_SECONDS:
                raise OSError(errno.EBUSY, "another program is using it")
            return
        restarts += last_left is not None and left >= last_left
        last_left, moved_at = left, time.monotonic()
        if left and restarts > _MOST_RESTARTS:
            raise _Overtaken

    try:
        source.backup(target, pages=_PAGES_AT_ONCE, progress=watch, sleep=0.01)
    except _Overtaken:
        source.backup(target, progress=watch, sleep=0.01)
