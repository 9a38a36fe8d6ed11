"""Dungeon fate: what becomes of those still underground when the evening ends."""

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.character import Whereabouts
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.log import EntryDraft, EntryKind
from dorms_desktop.rules.record import Record
from dorms_desktop.rules.roster import Leave
from dorms_desktop.rules.state import State
from dorms_desktop.rules.tables import Fate
from dorms_desktop.rules.wounds import kill

CERTAIN = 100


def own_chance(level: int, dungeon_level: int) -> int:
    """In percent. It may be above 100 or below 0."""
    return 50 + 10 * (level - dungeon_level)


def surplus(level: int, dungeon_level: int) -> int:
    return max(0, own_chance(level, dungeon_level) - CERTAIN)


class Gift(Record):
    giver: str
    receiver: str
    points: int


class DungeonFate(Command, frozen=True):
    dungeon_level: int
    who: tuple[str, ...]
    gifts: tuple[Gift, ...] = ()

    def chances(self, state: State) -> dict[str, int]:
        chances = {w: own_chance(state.character(w).level, self.dungeon_level) for w in self.who}
        for gift in self.gifts:
            if gift.points < 0 or gift.giver not in chances or gift.receiver not in chances:
                raise DormsError("Points can only pass between those who are still below.")
            chances[gift.giver] -= gift.points
            chances[gift.receiver] += gift.points
        return chances

    def problems(self, state: State) -> list[str]:
        return [
            f"{state.name(who)} has only {spare} points above 100 to give."
            for who in self.who
            if sum(gift.points for gift in self.gifts if gift.giver == who)
            > (spare := surplus(state.character(who).level, self.dungeon_level))
        ]

    def apply(self, game: Game) -> str:
        state = game.state
        if not self.who:
            raise DormsError("Choose who is still below.")
        chances = self.chances(state)
        game.forbid(self.problems(state))
        heading = game.say(f"Dungeon fate, level {self.dungeon_level}", kind=EntryKind.HEADING)
        for gift in self.gifts:
            heading.add(
                f"{state.name(gift.giver)} gives {gift.points} to {state.name(gift.receiver)}."
            )
        gone = []
        for who, chance in chances.items():
            entry = game.say(f"{state.name(who)} gets out")
            roll = game.roll("d100", "getting out", who)
            entry.add(f"{roll} against {chance}%")
            if roll.total > chance and _meet_fate(game, who, entry) and who in state.combatants:
                gone.append(who)
        if gone:
            Leave(tuple(gone)).apply(game)
        return "dungeon fate"


def _meet_fate(game: Game, who: str, entry: EntryDraft) -> bool:
    """Whether the character leaves the party."""
    tables, name = game.state.tables, game.state.name(who)
    roll = game.roll("d20", "fate", who)
    row = tables.fates[roll.total - 1]
    entry.add(f"{roll}: {row.text}")
    if row.outcome is Fate.RETURNS:
        entry.headline = f"{name} returns after all"
        return False
    if row.outcome is Fate.DEAD:
        entry.headline = f"{name} is dead"
        kill(game, who)
        return False
    if row.outcome is Fate.CAPTURED:
        escape = game.roll("1d6", "escape", who)
        entry.add(f"Escape: {escape}, needing {tables.defaults.escape_from}")
        if escape.total >= tables.defaults.escape_from:
            entry.headline = f"{name} is captured, and escapes"
            return False
    whereabouts = Whereabouts.CAPTURED if row.outcome is Fate.CAPTURED else Whereabouts.LOST
    entry.headline = f"{name} is {whereabouts.value}"
    game.edit(who, whereabouts=whereabouts)
    return True
