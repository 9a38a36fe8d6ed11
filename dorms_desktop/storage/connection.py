"""How SQLite is opened and used, for a campaign and for its copies."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dorms_desktop.storage.errors import BadContents

PATIENCE_SECONDS = 3.0


def connect(path: Path) -> sqlite3.Connection:
    """Never creates the file. Read-write where allowed, since only then is a crash rolled back."""
    # An empty authority, because SQLite refuses the host that a Windows share would put there.
    address = path.resolve().as_uri().removeprefix("file://")
    uri = f"file://{address if address.startswith('/') else f'//{address}'}?mode=rw"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=PATIENCE_SECONDS)
    try:
        for pragma in ("trusted_schema=OFF", "foreign_keys=ON", "fullfsync=ON"):
            db.execute(f"PRAGMA {pragma}")
        db.execute("PRAGMA synchronous=EXTRA")
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection, write: bool = True) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def pragma_number(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def require_sound_pages(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise BadContents("some of its pages are garbled")
