"""Writes an export so that it is there whole or not at all, and never over a campaign."""

import os
from contextlib import suppress
from pathlib import Path

from dorms_desktop.errors import DormsError

_SQLITE_HEADER = b"SQLite format 3\0"


def write_whole(path: Path, content: bytes) -> None:
    """Whatever is at `path` stays as it was unless the whole new file takes its place."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(8).hex()}.part"
    try:
        _check_replaceable(target)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise DormsError(f"{path} could not be written: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _check_replaceable(target: Path) -> None:
    is_campaign = target.suffix.lower() == ".dorms"
    if target.is_file() and not is_campaign:
        with target.open("r+b") as file:  # Fails for a read-only file, as a plain write would.
            is_campaign = file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    elif target.exists() and not is_campaign:
        raise DormsError(f"{target} could not be written: it is a folder or a device.")
    if is_campaign:
        raise DormsError(f"{target.name} is for a campaign, so choose another name.")
