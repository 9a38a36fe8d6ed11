"""Giving someone on the board a mount from the bestiary."""

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.creature import Condition
from dorms_desktop.rules.game import Game
from dorms_desktop.rules.library import Group
from dorms_desktop.rules.monster import Monster
from dorms_desktop.rules.movement import Mount
from dorms_desktop.rules.roster import Join


class ArriveMounted(Command, frozen=True):
    """The GM's hand, as if they had ridden in: it costs the rider no move."""

    rider: str
    monster: Monster

    def apply(self, game: Game) -> str:
        state = game.state
        token, before = state.combatant(self.rider), set(state.combatants)
        if token.mount or token.rider:
            raise DormsError(f"{state.name(token.id)} cannot take another mount.")
        hidden = Condition.HIDDEN in state.conditions(token.id)
        group = Group(monster=self.monster, place=token.place, side=token.side, hidden=hidden)
        Join(groups=(group,)).apply(game)
        (mount,) = state.combatants.keys() - before
        return Mount(token.id, mount, free=True).apply(game)
