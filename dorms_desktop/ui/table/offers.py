"""What waits without blocking: parting blows, morale checks and held actions."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from PySide6.QtWidgets import QFrame

from dorms_desktop.rules.attack import Ignore, TakePartingBlows
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.declarations import describe
from dorms_desktop.rules.fight import MoraleDue, PartingBlow
from dorms_desktop.rules.morale import CheckMorale, who_checks
from dorms_desktop.rules.state import State
from dorms_desktop.rules.turns import FireHold, held_actions
from dorms_desktop.rules.wording import names
from dorms_desktop.ui.session import Session
from dorms_desktop.ui.theme import em, font
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    button,
    clear,
    column,
    frame,
    label,
    row,
    scrolling,
)

TAKE_KEY, IGNORE_KEY = "Y", "I"
_MOST_LETTERS = 160
_MOST_CARDS = 12


class Waiting(Struct, frozen=True):
    text: str
    verb: str
    take: Command
    ignore: Command | None = None


def waiting(state: State) -> Iterator[Waiting]:
    if state.fight is None:
        return
    offers = state.fight.offers
    blows = tuple(offer for offer in offers if isinstance(offer, PartingBlow))
    if len(blows) > 1:
        text = f"{names(state, [blow.attacker for blow in blows])} get parting blows."
        yield Waiting(text, "All strike", TakePartingBlows(blows), Ignore(blows))
    for offer in offers:
        if isinstance(offer, MoraleDue):
            text = f"Morale of the {offer.side.value}: {offer.reason}."
            check = CheckMorale(tuple(who_checks(state, offer.side)))
            yield Waiting(text, "Check", check, Ignore((offer,)))
        else:
            text = (
                f"{state.name(offer.attacker)} gets a parting blow at {state.name(offer.target)}."
            )
            yield Waiting(text, "Strike", TakePartingBlows((offer,)), Ignore((offer,)))
    for who, declared in held_actions(state).items():
        yield Waiting(f"{state.name(who)}: {describe(state, declared)}", "Act now", FireHold(who))


class OffersPanel(QFrame):
    """The first card answers to the keys."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.items: list[Waiting] = []
        self._cards = column(spacing=4)
        self.setLayout(column(scrolling(column(self._cards, STRETCH, spacing=0))))
        self.setAccessibleName("Waiting for the GM")
        self.hide()
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        items = list(waiting(self._session.state))[:_MOST_CARDS]
        if items == self.items:
            return
        self.items = items
        clear(self._cards)
        height = 0
        for item in items:
            card = self._card(item, keyed=item is items[0])
            self._cards.addWidget(card)
            height += card.heightForWidth(em(14)) + 4
        self.setFixedHeight(min(height, em(17)))
        self.setVisible(bool(items))

    def _card(self, item: Waiting, keyed: bool) -> QFrame:
        text = label(item.text[:_MOST_LETTERS], wrap=True)
        text.setFont(font(0.94))
        take = button(item.verb, partial(self._session.run, item.take), "primary" * keyed)
        take.setText(item.verb + f"   {TAKE_KEY}" * keyed)
        buttons = row(take, spacing=4)
        if item.ignore:
            ignore = button("", partial(self._session.run, item.ignore), "quiet")
            ignore.setText("Ignore" + f"   {IGNORE_KEY}" * keyed)
            buttons.addWidget(ignore)
        buttons.addStretch()
        return frame(column(text, buttons, spacing=4, margin=8), "question")
