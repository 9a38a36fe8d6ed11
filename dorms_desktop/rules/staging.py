"""Putting a prepared encounter on the table."""

from dorms_desktop.rules.aftermath import close_fight
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.roster import StartFight


class StartEncounter(StartFight, frozen=True):
    """Takes the place of any fight on the board without asking, since one undo brings it back."""

    def apply(self, game: Game) -> str:
        if game.state.fight:
            close_fight(game)
        return super().apply(game)
