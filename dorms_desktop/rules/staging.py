"""Putting a prepared encounter on the table."""

from dorms_desktop.rules.roster import StartFight
from dorms_desktop.rules.state import State


class StartEncounter(StartFight, frozen=True):
    """Takes the place of any fight on the board without asking, since one undo brings it back."""

    def problems(self, state: State) -> list[str]:
        return []
