"""Characters and monsters on their way from a list to the board."""

from collections.abc import Iterable

import msgspec
from PySide6.QtCore import QMimeData

from dorms_desktop.rules.monster import Monster

RECRUITS_TYPE = "application/x-dorms-recruits"


class Recruits(msgspec.Struct, frozen=True):
    """`count` is how many of each monster, as a number or dice."""

    characters: tuple[str, ...] = ()
    monsters: tuple[Monster, ...] = ()
    count: str = "1"
    hidden: bool = False
    shared_initiative: bool = False


def recruits_data(characters: Iterable[str] = (), monsters: Iterable[Monster] = ()) -> QMimeData:
    return packed(Recruits(tuple(characters), tuple(monsters)))


def packed(recruits: Recruits) -> QMimeData:
    data = QMimeData()
    data.setData(RECRUITS_TYPE, msgspec.json.encode(recruits))
    return data


def unpacked(data: QMimeData) -> Recruits:
    return msgspec.json.decode(bytes(data.data(RECRUITS_TYPE).data()), type=Recruits)
