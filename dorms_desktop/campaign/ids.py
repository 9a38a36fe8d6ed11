"""Ids for new records. The rules have no randomness, so callers bring their own."""

import os


def new_id() -> str:
    return os.urandom(8).hex()
