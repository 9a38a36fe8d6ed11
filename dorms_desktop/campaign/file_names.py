"""From what the GM calls a campaign to a file name that every system accepts."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

SUFFIX = ".dorms"
_MOST_BYTES = 120
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", re.IGNORECASE)


def paths_for(folder: Path, name: str) -> Iterator[Path]:
    """`Name.dorms`, `Name 2.dorms`, and so on without end."""
    stem = " ".join(_FORBIDDEN.sub(" ", name.removesuffix(SUFFIX)).split())
    stem = stem.encode(errors="ignore")[:_MOST_BYTES].decode(errors="ignore").strip(". ")
    if _WINDOWS_DEVICE.match(stem):
        stem = f"_{stem}"
    for number in count(1):
        yield folder / f"{stem or 'Campaign'}{f' {number}' if number > 1 else ''}{SUFFIX}"


def free_path(folder: Path, name: str) -> Path:
    return next(path for path in paths_for(folder, name) if not os.path.lexists(path))
