"""The harness for migrations: two made-up formats above the real one."""

import json
from contextlib import contextmanager
from unittest import mock

from dorms_desktop.storage import migrations, schema


def _change_each(kind, field, change):
    def rung(db):
        rows = db.execute("SELECT id, body FROM records WHERE kind = ?", (kind,)).fetchall()
        for record_id, body in rows:
            record = json.loads(body)
            record[field] = change(record[field])
            query = "UPDATE records SET body = ? WHERE kind = ? AND id = ?"
            db.execute(query, (json.dumps(record), kind, record_id))

    return rung


# Running one twice, or the two out of order, gives other figures.
ADD_ONE = _change_each("characters", "xp", lambda xp: xp + 1)
DOUBLE = _change_each("characters", "xp", lambda xp: xp * 2)


@contextmanager
def later_version(*rungs):
    """The app as it would be with these rungs added."""
    ladder = dict(enumerate(rungs, schema.FORMAT))
    with (
        mock.patch.dict(migrations.LADDER, ladder),
        mock.patch.object(schema, "FORMAT", schema.FORMAT + len(rungs)),
    ):
        yield
