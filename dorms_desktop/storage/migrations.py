"""The ladder by which a file of an older format climbs to the current one."""

import sqlite3
from collections.abc import Callable

from dorms_desktop.storage import history, schema
from dorms_desktop.storage.connection import pragma_number, transaction
from dorms_desktop.storage.rows import read_state
from dorms_desktop.storage.versions import advance, new_token, read_version

# The rung under key N takes format N to N + 1. It works on SQL and plain JSON, since the record
# classes move on, and it never calls `executescript`, which would end the transaction.
LADDER: dict[int, Callable[[sqlite3.Connection], None]] = {}


def migrate(db: sqlite3.Connection) -> None:
    """Every rung or none. Undo images and an open question are in the old shape, so they go."""
    with transaction(db):
        start = pragma_number(db, "user_version")
        if start >= schema.FORMAT:
            return  # Another process got there first.
        for rung in range(start, schema.FORMAT):
            LADDER[rung](db)
        history.forget_all(db)
        db.execute("UPDATE campaign SET pending = NULL")
        advance(db, read_version(db), new_token())
        db.execute(f"PRAGMA user_version={schema.FORMAT}")
        read_state(db)  # A file that would not open afterwards is better left as it was.
