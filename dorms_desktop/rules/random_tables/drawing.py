"""Rolling on a table."""

from collections.abc import Callable

from msgspec.structs import replace

from dorms_desktop.dice.expression import Dice, Expression, Roll
from dorms_desktop.dice.notation import parse_plain
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.model.character import Coins
from dorms_desktop.rules.model.library import Group
from dorms_desktop.rules.model.log import Drew, EntryKind
from dorms_desktop.rules.model.record import AMOUNT_BOUNDS, Record, clamp
from dorms_desktop.rules.random_tables.pieces import (
    Amount,
    AnyFind,
    Call,
    CoinFind,
    Drawable,
    LinkedTable,
    MonsterFind,
)

MOST_ROLLS = 1_000
MOST_NESTING = 50

# Rolls dice for the purpose given.
Rolling = Callable[[Expression, str], Roll]


class FoundItem(Record, kw_only=True):
    """`worth` is the price of one, where the row gives it."""

    name: str
    count: int = 1
    plus: int = 0
    worth: Coins | None = None


class Drawn(Record, kw_only=True):
    """Each group's `count` is a number. `rolls` show every die."""

    text: str
    groups: tuple[Group, ...] = ()
    coins: Coins = Coins()
    items: tuple[FoundItem, ...] = ()
    rolls: tuple[str, ...] = ()


class _Draw:
    def __init__(self, drawable: Drawable, roll: Rolling) -> None:
        self._tables = {table.id: table for table in drawable.tables}
        self._name, self._roll = drawable.name, roll
        self.monsters: dict[str, Group] = {}
        self.coins = {"gp": 0, "sp": 0, "cp": 0}
        self.items: list[FoundItem] = []
        self.rolls: list[str] = []

    def text(self, table: LinkedTable, depth: int = 0) -> str:
        if len(self.rolls) >= MOST_ROLLS or depth > MOST_NESTING:
            raise DormsError(
                f"One roll on “{self._name}” leads to more than {MOST_ROLLS:,} others, "
                f"or through more than {MOST_NESTING} tables."
            )
        dice = parse_plain(table.dice) if table.dice else Dice(1, len(table.rows))
        roll = self._roll(dice, table.name)
        self.rolls.append(f"{table.name}: {roll}")
        row = next(row for row in table.rows if row.low <= roll.total <= row.high)
        words: list[str] = []
        totals: dict[int, int] = {}
        for index, piece in enumerate(row.pieces):
            if isinstance(piece, Amount):
                totals[index] = self._total(piece.dice, table)
                words.append(piece.written or str(totals[index]))
            elif isinstance(piece, Call):
                inner, times = self._tables[piece.table], self._total(piece.times, table)
                words.append(", ".join(self.text(inner, depth + 1) for _ in range(times)) or "none")
            else:
                words.append(piece)
        for find in row.finds:
            self._keep(find, totals)
        return "".join(words).strip()

    def _total(self, dice: str, table: LinkedTable) -> int:
        """Nothing comes in numbers below none."""
        roll = self._roll(parse_plain(dice), f"{dice} in {table.name}")
        if not dice.isdecimal():
            self.rolls.append(str(roll))
        return max(0, roll.total)

    def _keep(self, find: AnyFind, totals: dict[int, int]) -> None:
        count = 1 if find.count is None else totals[find.count]
        if not count:
            return
        if isinstance(find, CoinFind):
            self.coins[find.coin] = clamp(self.coins[find.coin] + count, AMOUNT_BOUNDS)
        elif isinstance(find, MonsterFind):
            group = self.monsters.get(find.monster.id, Group(monster=find.monster, count="0"))
            self.monsters[find.monster.id] = replace(group, count=str(int(group.count) + count))
        else:
            price = None if find.worth is None else clamp(totals[find.worth], AMOUNT_BOUNDS)
            worth = None if price is None else Coins(**{find.coin: price})
            self.items.append(FoundItem(name=find.name, count=count, plus=find.plus, worth=worth))


def draw_with(roll: Rolling, drawable: Drawable) -> Drawn:
    """The table's own dice come first, then those in the row, from left to right.

    Logs nothing: the caller says what the result means.
    """
    result = _Draw(drawable, roll)
    return Drawn(
        text=result.text(drawable.tables[0]),
        groups=tuple(result.monsters.values()),
        coins=Coins(**result.coins),
        items=tuple(result.items),
        rolls=tuple(result.rolls),
    )


class DrawTable(Command, frozen=True):
    """Even of a roll that is not `secret`, the players see only the result."""

    table: Drawable
    secret: bool = True

    def apply(self, game: Game) -> str:
        drawn = draw_with(game.roll, self.table)
        entry = game.say(drawn.text or "Nothing", secret=self.secret, kind=EntryKind.ROLL)
        monsters = tuple((group.monster.id, int(group.count)) for group in drawn.groups)
        entry.fact = Drew(self.table.tables[0].id, monsters)
        for roll in drawn.rolls:
            entry.add(private=roll)
        return f"roll on {self.table.name}"


class ShowResult(Command, frozen=True):
    """Tells the players what a secret roll brought."""

    text: str

    def apply(self, game: Game) -> str:
        game.say(self.text, kind=EntryKind.ROLL)
        return "show the players"
