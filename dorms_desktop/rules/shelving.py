"""Keeping monsters, encounters and portraits, and changing the campaign's settings."""

from typing import ClassVar

from dorms_desktop.dice.expression import DiceError
from dorms_desktop.dice.notation import parse_plain
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.hit_dice import parse_hit_dice
from dorms_desktop.rules.library import Encounter, LibraryRecord
from dorms_desktop.rules.monster import Monster
from dorms_desktop.rules.settings import Settings


def check_dice(text: str, what: str) -> None:
    try:
        parse_plain(text)
    except DiceError as error:
        raise DormsError(f"{what}: {error}") from error


def check_monster(monster: Monster) -> None:
    if not monster.name.strip():
        raise DormsError("A monster needs a name.")
    parse_hit_dice(monster.hit_dice)
    for attack in monster.attacks:
        if attack.damage:
            check_dice(attack.damage, f"Damage of {monster.name}'s {attack.name}")


def check_record(record: LibraryRecord) -> None:
    """What decoding cannot check: that dice kept as text can be rolled."""
    if isinstance(record, Monster):
        check_monster(record)
    elif isinstance(record, Encounter):
        if not record.name.strip():
            raise DormsError("An encounter needs a name.")
        for group in record.groups:
            check_dice(group.count, f"Number of {group.monster.name}")
            for monster in group.monsters:
                check_monster(monster)


class Shelve(Command, frozen=True):
    """Adds records, or replaces those with the same ids."""

    aside: ClassVar[bool] = True
    records: tuple[LibraryRecord, ...]
    label: str

    def apply(self, game: Game) -> str:
        for record in self.records:
            check_record(record)
            game.shelve(record)
        return self.label


class Unshelve(Command, frozen=True):
    """`updated` are records that change because these go, stored in the same step."""

    aside: ClassVar[bool] = True
    kind: type[LibraryRecord]
    ids: tuple[str, ...]
    label: str
    updated: tuple[LibraryRecord, ...] = ()

    def apply(self, game: Game) -> str:
        for record_id in self.ids:
            game.unshelve(self.kind, record_id)
        return Shelve(self.updated, self.label).apply(game)


class SaveSettings(Command, frozen=True):
    aside: ClassVar[bool] = True
    settings: Settings
    label: str

    def apply(self, game: Game) -> str:
        if not self.settings.name.strip():
            raise DormsError("A campaign needs a name.")
        game.state.settings = self.settings
        return self.label
