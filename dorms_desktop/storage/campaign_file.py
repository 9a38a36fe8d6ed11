"""Reads and writes one campaign file. Every write is one transaction."""

import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

import msgspec

from dorms_desktop.rules.log import Entry
from dorms_desktop.rules.record import Record
from dorms_desktop.rules.state import State
from dorms_desktop.storage import schema
from dorms_desktop.storage.errors import StorageError
from dorms_desktop.storage.records import (
    COLLECTIONS,
    KIND_NAMES,
    KINDS,
    SINGLES,
    Write,
    decode,
    differences,
    encode,
)

R = TypeVar("R", bound=Record)


class LogRow(msgspec.Struct, frozen=True):
    id: int
    entry: Entry


class Change(msgspec.Struct, frozen=True):
    """One undo step, done, undone or redone. `withdrawn` are ids of log rows taken back."""

    label: str
    writes: tuple[Write, ...]
    logged: tuple[LogRow, ...] = ()
    withdrawn: tuple[int, ...] = ()

    def ids(self, *kinds: type[Record]) -> set[str]:
        return {write.id for write in self.writes if write.kind in kinds}

    def touches(self, *kinds: type[Record]) -> bool:
        return any(write.kind in kinds for write in self.writes)


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)
    for pragma in ("synchronous=EXTRA", "foreign_keys=ON", "trusted_schema=OFF"):
        db.execute(f"PRAGMA {pragma}")
    return db


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._db = _connect(path)
            row = self._db.execute("SELECT id, revision FROM campaign").fetchone()
        except sqlite3.Error as error:
            raise StorageError(f"{path.name} cannot be opened: {error}.") from error
        self.id: str = row[0]
        self.revision: int = row[1]

    @classmethod
    def create(
        cls, path: Path, state: State, library: Iterable[Write] = (), log: Iterable[Entry] = ()
    ) -> Self:
        """A new file with no history. Never replaces one that exists."""
        try:
            path.touch(exist_ok=False)
        except OSError as error:
            raise StorageError(f"{path.name} cannot be created: {error.strerror}.") from error
        db = _connect(path)
        db.execute("BEGIN IMMEDIATE")
        db.execute(f"PRAGMA application_id={schema.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version={schema.FORMAT}")
        for statement in schema.STATEMENTS:
            db.execute(statement)
        db.execute("INSERT INTO campaign VALUES (?, 0, NULL)", (uuid.uuid4().hex,))
        for write in (*differences(None, state), *library):
            _store(db, write, encode(write.record) if write.record else None)
        for entry in log:
            _append_log(db, 0, entry)
        db.execute("COMMIT")
        db.close()
        return cls(path)

    def close(self) -> None:
        self._db.close()

    def state(self) -> State:
        singles = {name: self.record(kind, "") for kind, name in SINGLES.items()}
        collections = {name: dict(self._rows(kind)) for kind, name in COLLECTIONS.items()}
        return State(**singles, **collections)  # type: ignore[arg-type]

    def _rows(self, kind: type[R]) -> Iterator[tuple[str, R]]:
        query = "SELECT id, body FROM records WHERE kind = ? ORDER BY id"
        for record_id, body in self._db.execute(query, (KIND_NAMES[kind],)):
            yield record_id, decode(kind, body)

    def records(self, kind: type[R]) -> list[R]:
        return [record for _, record in self._rows(kind)]

    def record(self, kind: type[R], record_id: str) -> R | None:
        body = self._body(kind, record_id)
        return None if body is None else decode(kind, body)

    def _body(self, kind: type[Record], record_id: str) -> str | None:
        query = "SELECT body FROM records WHERE kind = ? AND id = ?"
        row = self._db.execute(query, (KIND_NAMES[kind], record_id)).fetchone()
        return row[0] if row else None

    def log(
        self, limit: int = -1, before: int | None = None, fight: int | None = None
    ) -> list[LogRow]:
        """The latest `limit` rows with ids below `before`, oldest first."""
        query, values = "SELECT id, body FROM log WHERE NOT undone", []
        for clause, value in ((" AND id < ?", before), (" AND fight = ?", fight)):
            if value is not None:
                query += clause
                values.append(value)
        rows = self._db.execute(f"{query} ORDER BY id DESC LIMIT ?", (*values, limit)).fetchall()
        return [LogRow(row_id, decode(Entry, body)) for row_id, body in reversed(rows)]

    def pending(self) -> str | None:
        text: str | None = self._db.execute("SELECT pending FROM campaign").fetchone()[0]
        return text

    def set_pending(self, text: str | None) -> None:
        with self._transaction() as db:
            db.execute("UPDATE campaign SET pending = ?", (text,))

    def _next_step(self, redo: bool) -> tuple[int, str] | None:
        query = f"SELECT id, label FROM steps WHERE undone = ? ORDER BY id {'' if redo else 'DESC'}"
        row: tuple[int, str] | None = self._db.execute(f"{query} LIMIT 1", (redo,)).fetchone()
        return row

    def step_label(self, redo: bool) -> str | None:
        step = self._next_step(redo)
        return step[1] if step else None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        db = self._db
        try:
            db.execute("BEGIN IMMEDIATE")
            query = "UPDATE campaign SET revision = revision + 1 WHERE revision = ?"
            if db.execute(query, (self.revision,)).rowcount != 1:
                raise StorageError(f"{self.path.name} was changed by another window or command.")
            yield db
            db.execute("COMMIT")
        except sqlite3.Error as error:
            raise StorageError(f"{self.path.name} could not be written: {error}.") from error
        finally:
            if db.in_transaction:
                db.execute("ROLLBACK")
        self.revision += 1

    def commit(
        self, label: str, writes: Sequence[Write], entries: Sequence[Entry], keep_pending: bool
    ) -> Change:
        bodies = [encode(write.record) if write.record else None for write in writes]
        with self._transaction() as db:
            db.execute("DELETE FROM log WHERE step IN (SELECT id FROM steps WHERE undone = 1)")
            db.execute("DELETE FROM steps WHERE undone = 1")
            befores = [self._body(write.kind, write.id) for write in writes]
            size = sum(len(body or "") for body in (*befores, *bodies))
            step = db.execute(
                "INSERT INTO steps (label, size) VALUES (?, ?)", (label, size)
            ).lastrowid
            for write, before, after in zip(writes, befores, bodies, strict=True):
                image = (step, KIND_NAMES[write.kind], write.id, before, after)
                db.execute("INSERT INTO images VALUES (?, ?, ?, ?, ?)", image)
                _store(db, write, after)
            logged = tuple(_append_log(db, step or 0, entry) for entry in entries)
            if not keep_pending:
                db.execute("UPDATE campaign SET pending = NULL")
        return Change(label, tuple(writes), logged)

    def retrace(self, redo: bool) -> Change | None:
        """Writes back one step's before images, or for a redo its after images."""
        found = self._next_step(redo)
        if found is None:
            return None
        step, label = found
        with self._transaction() as db:
            query = f"SELECT kind, id, {'after' if redo else 'before'} FROM images WHERE step = ?"
            writes = []
            for name, record_id, body in db.execute(query, (step,)).fetchall():
                writes.append(Write(KINDS[name], record_id, body and decode(KINDS[name], body)))
                _store(db, writes[-1], body)
            db.execute("UPDATE steps SET undone = ? WHERE id = ?", (not redo, step))
            db.execute("UPDATE log SET undone = ? WHERE step = ?", (not redo, step))
            rows = db.execute("SELECT id, body FROM log WHERE step = ? ORDER BY id", (step,))
            log = tuple(LogRow(row_id, decode(Entry, body)) for row_id, body in rows)
        if redo:
            return Change(label, tuple(writes), logged=log)
        return Change(label, tuple(writes), withdrawn=tuple(row.id for row in log))


def _store(db: sqlite3.Connection, write: Write, body: str | None) -> None:
    key = (KIND_NAMES[write.kind], write.id)
    if body is None:
        db.execute("DELETE FROM records WHERE kind = ? AND id = ?", key)
    else:
        name = getattr(write.record, "name", "")
        db.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", (*key, name, body))


def _append_log(db: sqlite3.Connection, step: int, entry: Entry) -> LogRow:
    query = "INSERT INTO log (step, fight, body) VALUES (?, ?, ?)"
    return LogRow(db.execute(query, (step, entry.fight, encode(entry))).lastrowid or 0, entry)
