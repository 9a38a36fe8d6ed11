"""The campaign file: one SQLite database of JSON records, with its history and log."""
