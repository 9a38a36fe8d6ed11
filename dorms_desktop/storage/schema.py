"""The tables of the campaign file."""

APPLICATION_ID = 0x446F726D  # "Dorm"
FORMAT = 1

STATEMENTS = (
    """CREATE TABLE campaign (
        id TEXT NOT NULL,
        revision INTEGER NOT NULL,
        pending TEXT
    )""",
    """CREATE TABLE records (
        kind TEXT NOT NULL,
        id TEXT NOT NULL,
        name TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (kind, id)
    )""",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        label TEXT NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0,
        size INTEGER NOT NULL
    )""",
    "CREATE INDEX steps_by_state ON steps (undone, id)",
    """CREATE TABLE images (
        step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
        kind TEXT NOT NULL,
        id TEXT NOT NULL,
        before TEXT,
        after TEXT
    )""",
    "CREATE INDEX images_by_step ON images (step)",
    """CREATE TABLE log (
        id INTEGER PRIMARY KEY,
        step INTEGER NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0,
        fight INTEGER,
        body TEXT NOT NULL
    )""",
    "CREATE INDEX log_by_step ON log (step)",
    "CREATE INDEX log_by_fight ON log (fight)",
)
