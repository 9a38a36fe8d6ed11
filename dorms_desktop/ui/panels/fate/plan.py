"""Before the dice of dungeon fate: the level, who is below, and who gives points to whom."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from dorms_desktop.rules.downtime.fate import CERTAIN, DungeonFate, Gift, own_chance
from dorms_desktop.rules.engine.command import Command, Run
from dorms_desktop.rules.engine.game import DiceMode
from dorms_desktop.rules.model.expedition import Site
from dorms_desktop.rules.model.log import FateRolled
from dorms_desktop.rules.model.record import LEVEL_BOUNDS
from dorms_desktop.rules.model.state import State
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.panels.following import Following
from dorms_desktop.ui.widgets.grid.model import Cell, Grid
from dorms_desktop.ui.widgets.grid.view import GridView
from dorms_desktop.ui.widgets.number_field import NumberField, when_read
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, button, column, frame, label, row

_RULE = "Each has 50% to get out, and 10% more or less for each level above or below the dungeon's."


class FateSteps:
    """Knows a dungeon fate by its fact in the log, and its undo by that entry's row."""

    def __init__(self) -> None:
        self._rows: set[int] = set()

    def includes(self, change: Change) -> bool:
        rolled = {row.id for row in change.logged if isinstance(row.entry.fact, FateRolled)}
        taken_back = self._rows.intersection(change.withdrawn)
        self._rows = (self._rows - taken_back) | rolled
        return bool(rolled or taken_back)


class ChancesModel(Grid):
    def __init__(self, set_below: Callable[[str, bool], None]) -> None:
        super().__init__(("Still below", "Level", "Own", "Gifts", "Chance"))
        self._set_below = set_below
        self._ids: list[str] = []

    def show_plan(self, state: State, plan: DungeonFate) -> None:
        party, chances = state.party(), plan.chances(state)
        self._ids = [character.id for character in party]
        rows = []
        for character in party:
            chance = chances.get(character.id)
            own = own_chance(character.level, plan.dungeon_level)
            name = Cell(character.name, ticked=chance is not None)
            if chance is None:
                odds = (Cell(), Cell(), Cell("safe", tone="muted"))
            else:
                gifts = Cell(f"{chance - own:+d}" if chance != own else "", _gifts(state, plan))
                tone = "good" if chance >= CERTAIN else "danger" if chance <= 0 else ""
                odds = (Cell(f"{own}%"), gifts, Cell(f"{chance}%", tone=tone, bold=True))
            rows.append((name, Cell(str(character.level)), *odds))
        self.show_rows(rows)

    def edit(self, row: int, column: int, value: Any) -> bool:
        self._set_below(self._ids[row], value)
        return True


def _gifts(state: State, plan: DungeonFate) -> str:
    return "\n".join(
        f"{state.name(gift.giver)[:40]} gives {gift.points} to {state.name(gift.receiver)[:40]}."
        for gift in plan.gifts
    )


class FatePlanPanel(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "panel")
        self._safe: set[str] = set()
        self._site: Site | None = None
        self._plan = self._rolled = DungeonFate(1, ())
        self.level = NumberField("Dungeon level", (1, LEVEL_BOUNDS[1]), 1)
        self.level.valueChanged.connect(self.refresh)
        self.model = ChancesModel(self._set_below)
        self.view = GridView(session, self.model, "Who is still below", widest=10)
        self.view.setMinimumWidth(em(19.5))
        self.hint = label(role="muted", wrap=True)
        self.giver, self.receiver = Picker("Giver", letters=6), Picker("Receiver", letters=6)
        self.giver.currentIndexChanged.connect(self._show_gift)
        self.points = NumberField("Points to give", (1, 1), 1)
        self.give = button("Give", when_read(self, self._give))
        self.giving = frame(
            row((self.giver, 1), self.points, label("to"), (self.receiver, 1), self.give, spacing=4)
        )
        self.share = button(
            "Share out", when_read(self, self._share), tip="Spare points go to the worst chances."
        )
        self.take_back = button("Take back", lambda: self._adopt(replace(self._plan, gifts=())))
        self.roll = button(
            "Roll their fate", when_read(self, lambda: session.run(self._plan)), "primary"
        )
        self.type_in = button(
            "Use real dice", when_read(self, self._type_in), tip="Type each d100, d20 and d6."
        )
        self.setLayout(
            column(
                row(label("Dungeon level"), self.level, STRETCH),
                label(_RULE, "muted", wrap=True),
                (self.view, 1),
                row((self.hint, 1), self.share, self.take_back, spacing=4),
                self.giving,
                row((self.type_in, 1), (self.roll, 1), spacing=4),
                margin=10,
            )
        )
        self._steps = FateSteps()
        session.finishing.connect(self._remember)
        session.changed.connect(self._follow_roll)

    def _remember(self, command: Command) -> None:
        if isinstance(command, DungeonFate):
            self._rolled = command

    def _follow_roll(self, change: Change) -> None:
        """Whoever has met their fate is below no longer. An undo brings the plan back."""
        if self._steps.includes(change):
            rolled = set(self._rolled.who)
            self._safe = self._safe | rolled if change.logged else self._safe - rolled
            self._adopt(self._rolled)

    def refresh(self) -> None:
        state = self.session.state
        if (site := state.exploring.site) != self._site:
            self._site = site
            if site and site.underground:
                self._safe = set()
                self.level.setValue(site.level)
        below = tuple(c.id for c in state.party() if c.id not in self._safe)
        self._plan = DungeonFate(self.level.value(), below, self._plan.gifts).within_means(state)
        self.model.show_plan(state, self._plan)
        self.view.fit_columns()
        spare = {who: points for who in below if (points := self._plan.spare(state, who))}
        self.giver.set_choices((state.name(who), who) for who in spare)
        self._show_gift()
        can_give = bool(spare) and len(below) > 1
        self.giving.setVisible(can_give)
        self.share.setVisible(can_give)
        self.take_back.setVisible(bool(self._plan.gifts))
        self.hint.setText(self._advice(sum(spare.values()) if can_give else 0))
        for widget in (self.roll, self.type_in):
            widget.setEnabled(bool(below))

    def _advice(self, spare: int) -> str:
        if not self.session.state.party():
            return "Nobody is with the party. Make characters on the Characters page."
        if not self._plan.who:
            return "Tick those who are still below."
        return f"{spare} points above 100 to give." if spare else "No points above 100 to give."

    def _show_gift(self) -> None:
        state, giver = self.session.state, self.giver.value()
        chances = self._plan.chances(state)
        others = sorted((who for who in chances if who != giver), key=chances.__getitem__)
        self.receiver.set_choices((state.name(who), who) for who in others)
        if giver:
            spare = self._plan.spare(state, giver)
            self.points.takes = 1, spare
            self.points.setValue(spare)

    def _set_below(self, who: str, is_below: bool) -> None:
        self._safe = self._safe - {who} if is_below else self._safe | {who}
        self.refresh()

    def _adopt(self, plan: DungeonFate) -> None:
        self._plan = plan
        self.refresh()

    def _give(self) -> None:
        gift = Gift(self.giver.value(), self.receiver.value(), self.points.value())
        self._adopt(self._plan.giving(gift))

    def _share(self) -> None:
        self._adopt(self._plan.shared_out(self.session.state))

    def _type_in(self) -> None:
        self.session.run(Run(self._plan, dice=DiceMode.TYPED))
