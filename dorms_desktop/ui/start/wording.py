"""Dates and folders as a person would say them."""

from datetime import date, datetime
from pathlib import Path


def day_text(moment: datetime) -> str:
    day = moment.astimezone().date()
    near = {0: "today", 1: "yesterday"}
    return near.get((date.today() - day).days, f"{day.day} {day:%b %Y}")


def moment_text(moment: datetime) -> str:
    return f"{day_text(moment)} at {moment.astimezone():%H:%M}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def short_path(path: Path, kept: int = 3) -> str:
    """The end of a long path, which is the part that tells two apart."""
    parts = path.parts
    return str(path) if len(parts) <= kept + 1 else str(Path("…", *parts[-kept:]))
