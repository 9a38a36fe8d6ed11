"""Blanks the tables in ICU's data library that Qt never reads, so that they compress to nothing.

The library is over a quarter of the Linux download. Qt uses it to sort text, change case, convert
encodings and read time zones. Every entry keeps its place, and ICU reports a blank one as invalid.
"""

import struct
from itertools import pairwise
from pathlib import Path

# Word breaks, currencies, names of languages and regions, spelled numbers, transliteration, units.
_UNUSED = {b"brkitr", b"curr", b"lang", b"region", b"rbnf", b"translit", b"unit"}
_FORMAT_NAME, _FORMAT_NAME_AT = b"CmnD", 12


def blank_unused_tables(library: Path) -> None:
    """After a header comes a count, then the offsets of each table's name and of its bytes."""
    data = bytearray(library.read_bytes())
    header = data.index(_FORMAT_NAME) - _FORMAT_NAME_AT
    index = header + struct.unpack_from("=H", data, header)[0]
    (count,) = struct.unpack_from("=I", data, index)
    entries = struct.iter_unpack("=2I", data[index + 4 : index + 4 + 8 * count])
    for (name_at, start), (_, end) in pairwise(entries):
        name = bytes(data[index + name_at : data.index(0, index + name_at)])
        if name.split(b"/")[1] in _UNUSED:
            data[index + start : index + end] = bytes(end - start)
    library.write_bytes(data)
