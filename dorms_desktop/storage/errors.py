"""What can go wrong with a campaign file, in words for the GM."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dorms_desktop.errors import DormsError


class StorageError(DormsError):
    """The file could not be read or written. Nothing in it has changed."""


class DamagedFile(StorageError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path.name} is damaged: {cause}.")


class NewerFormat(StorageError):
    """The file is whole, as far as anyone knows, but this version cannot read it."""


class ChangedElsewhere(StorageError):
    """Another writer has carried on from this one's work, so opening the file again loses none."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} was changed by another window or command.")


class FileReplaced(StorageError):
    """What is at the path now lacks some of this writer's work."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} was replaced by another version, perhaps by a sync tool.")


class FileGone(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} was moved or deleted, or its drive was removed.")


class ReadOnlyFile(StorageError):
    def __init__(self, path: Path) -> None:
        what = "its folder" if os.access(path, os.W_OK) else "the file"
        super().__init__(f"{path.name} cannot be changed: {what} is read-only.")


class BadContents(Exception):
    """Raised where the file's name is not known. `explained` makes it a `DamagedFile`."""


def is_writable(path: Path) -> bool:
    """The folder counts too, since each transaction puts a journal beside the file."""
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


_FULL = "the disk is full"
_IN_USE = "another program is using it"
_NO_RIGHT = "permission was denied"
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_BUSY: _IN_USE,
    sqlite3.SQLITE_LOCKED: _IN_USE,
    sqlite3.SQLITE_PERM: _NO_RIGHT,
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is out of reach",
    sqlite3.SQLITE_IOERR: "the disk is full, failing or disconnected",
    sqlite3.SQLITE_NOMEM: "there is not enough memory",
    sqlite3.SQLITE_TOOBIG: "an entry is too large",
}
_SYSTEM_CAUSES = {
    errno.ENOSPC: _FULL,
    errno.EACCES: _NO_RIGHT,
    errno.EPERM: _NO_RIGHT,
    errno.EROFS: "the drive is read-only",
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder does not exist",
    errno.EEXIST: "a file of that name already exists",
    errno.ENAMETOOLONG: "the name is too long",
}


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    """Turns a fault into a `StorageError` that says why `path` could not be `verb`."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # Our bug, and no fault of the file's.
    except BadContents as error:
        raise DamagedFile(path, str(error)) from error
    except UnicodeDecodeError as error:
        raise DamagedFile(path, "some of its text is garbled") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code not in _SQLITE_CAUSES:
            detail = " ".join(str(error).split())[:80]
            raise DamagedFile(path, f"part of it cannot be read ({detail})") from error
        refused = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
        if refused and os.access(path, os.R_OK) and not is_writable(path):
            raise ReadOnlyFile(path) from error
        raise StorageError(f"{path.name} could not be {verb}: {_SQLITE_CAUSES[code]}.") from error
    except OSError as error:
        cause = _SYSTEM_CAUSES.get(error.errno or 0) or str(error.strerror or error).lower()
        raise StorageError(f"{path.name} could not be {verb}: {cause}.") from error
