"""After a fight: tending the hurt, picking up weapons, sharing out, and a word for the log."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from dorms_desktop.dice.amounts import Quantity
from dorms_desktop.rules.downtime.stash import LootAndClose
from dorms_desktop.rules.encounter.aftermath import (
    CloseFight,
    LeaveWeapon,
    ShareSpoils,
    summary,
    xp_earned,
)
from dorms_desktop.rules.figures.wording import names
from dorms_desktop.rules.mechanics.lost_weapons import Retrieve
from dorms_desktop.rules.model.character import Coins
from dorms_desktop.rules.model.fight import Marker
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.aftermath_treasure import TreasureLine
from dorms_desktop.ui.pages.table.actions.form import Form
from dorms_desktop.ui.panels.care import CarePanel
from dorms_desktop.ui.panels.treasure.finding import run_built
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.folding import Folding
from dorms_desktop.ui.widgets.number_field import XP, NumberField, all_read, coins
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    button,
    clear,
    column,
    field,
    label,
    literal,
    row,
)

_MOST_WEAPONS = 2


class AftermathForm(Form):
    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__(session, selection)
        self._left_out: set[str] = set()
        self._number = 0
        self._was_shared: bool | None = None
        self._shared: ShareSpoils | None = None  # Offered again if it is undone.
        session.finishing.connect(self._finishing)
        self._markers: tuple[Marker, ...] = ()
        self.care = CarePanel(session)
        self.treasure = TreasureLine(session)
        self._weapons = row(spacing=5)
        self.amounts = {
            name: NumberField(name, partial(self._takes, name), width=width, word=f"{{}} {name}")
            for name, width in (("XP", 6.4), ("gp", 6.4), ("sp", 5), ("cp", 5))
        }
        spoils = row(label("Spoils", "muted"), *self.amounts.values(), spacing=5)
        self.sharers = button("Among")
        self.sharers.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._list_sharers, menu))
        self.share = button("Share out", self._share)
        self.shared = ElidedLabel(role="muted")
        sharing = row(
            label("among", "muted"), self.sharers, self.share, (self.shared, 1), spacing=5
        )
        self.summary = field("Summary for the log")
        self.clear_board = button("", self._clear, "primary")
        for spin in self.amounts.values():
            spin.valueChanged.connect(self._word_the_button)
        self._word_the_button()
        cast = button("Cast or use", self._cast, key="C")
        self.setLayout(
            column(
                row(label("Aftermath", "title"), STRETCH, self._weapons, cast),
                (self.care, 1),
                self.treasure,
                Folding(spoils, sharing, (0, 1)),
                row(label("For the log", "muted"), (self.summary, 1), self.clear_board),
                spacing=5,
            )
        )

    def _cast(self) -> None:
        from dorms_desktop.ui.panels.casting.dialog import open_casting

        open_casting(self.session, self.window(), on=next(iter(self.selection.ids), None))

    def take_key(self, event: QKeyEvent) -> bool:
        if casts := event.text().upper() in ("C", "U"):
            self._cast()
        return casts or self.treasure.take_key(event)

    def _takes(self, name: str) -> Quantity:
        return XP if name == "XP" else coins(name, self.session.state.tables.defaults)

    def reset(self) -> None:
        number = self.selection.state.current_fight().number
        if number != self._number:
            self._number, self._shared = number, None
            self._left_out.clear()
            self.summary.clear()
        self._was_shared = None

    def _has_spoils(self) -> bool:
        return any(spin.value() for spin in self.amounts.values()) and bool(self._sharing())

    def _word_the_button(self) -> None:
        verb = "Share out and clear" if self._has_spoils() else "Clear the board"
        self.clear_board.setText(f"{verb}   Enter")

    def _sharing(self) -> tuple[str, ...]:
        """Unless the GM says otherwise, those who fought and lived."""
        state = self.selection.state
        return tuple(
            member.id
            for member in state.party()
            if (member.id in state.combatants) != (member.id in self._left_out)
        )

    def _list_sharers(self, menu: QMenu) -> None:
        menu.clear()
        for member in self.selection.state.party():
            entry = menu.addAction(literal(member.name), partial(self._toggle, member.id))
            entry.setCheckable(True)
            entry.setChecked(member.id in self._sharing())

    def _toggle(self, who: str) -> None:
        self._left_out ^= {who}
        self.refresh()

    def refresh(self) -> None:
        state = self.selection.state
        fight = state.current_fight()
        if fight.spoils_shared != self._was_shared:
            self._was_shared = fight.spoils_shared
            due = self._shared or ShareSpoils((), xp_earned(state))
            self._show_amounts(ShareSpoils(()) if fight.spoils_shared else due)
        self._word_the_button()
        self.treasure.refresh()
        self.summary.setPlaceholderText(summary(state))
        self.sharers.setText(literal(names(state, self._sharing()) or "nobody", 24))
        self.shared.setText("Shared out." if fight.spoils_shared else "")
        lying = tuple(m for m in fight.markers if m.owner in state.characters)[:_MOST_WEAPONS]
        if lying != self._markers:
            self._markers = lying
            clear(self._weapons)
            for marker in lying:
                what = f"Pick up {state.name(marker.owner)[:14]}'s {marker.name[:14]}"
                self._weapons.addWidget(button(what, partial(self.session.run, Retrieve(marker))))
                leave = partial(self.session.run, LeaveWeapon(marker))
                self._weapons.addWidget(button("Leave it", leave, "quiet"))

    def _spoils(self) -> ShareSpoils:
        xp, gp, sp, cp = (spin.value() for spin in self.amounts.values())
        return ShareSpoils(self._sharing(), xp, Coins(gp=gp, sp=sp, cp=cp))

    def _share(self) -> None:
        if all_read(self):
            self.session.run(self._spoils())
            self.finished.emit()

    def _finishing(self, command: object) -> None:
        if isinstance(command, ShareSpoils):
            self._shared = command
            self._show_amounts(ShareSpoils(()))
        elif isinstance(command, CloseFight):
            self._shared = command.spoils
        elif isinstance(command, LootAndClose):
            self._shared = command.close.spoils

    def _show_amounts(self, spoils: ShareSpoils) -> None:
        amounts = spoils.xp, spoils.coins.gp, spoils.coins.sp, spoils.coins.cp
        for spin, amount in zip(self.amounts.values(), amounts, strict=True):
            spin.setValue(amount)

    def perform(self) -> None:
        if any(spin.hasFocus() for spin in self.amounts.values()):
            self._share()
        else:
            self._clear()

    def _clear(self) -> None:
        if all_read(self):
            spoils = self._spoils() if self._has_spoils() else None
            close = CloseFight(self.summary.text(), spoils)
            run_built(self.session, partial(self.treasure.closing, close))
