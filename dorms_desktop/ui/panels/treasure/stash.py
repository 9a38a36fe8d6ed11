"""The party's stash: things go from it to a character and back, and its coins are split."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton

from dorms_desktop.rules.downtime import stash
from dorms_desktop.rules.figures.encumbrance import load
from dorms_desktop.rules.figures.things import STASH, things, worth_of
from dorms_desktop.rules.mechanics.purse import coins_text
from dorms_desktop.rules.model.character import Coins
from dorms_desktop.rules.model.record import AMOUNT_BOUNDS
from dorms_desktop.rules.model.treasure import Pile
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.panels.following import Following
from dorms_desktop.ui.panels.treasure.finding import FindingBar
from dorms_desktop.ui.panels.treasure.lists import Line, LineList, card, money, thing_line
from dorms_desktop.ui.panels.treasure.selling import sell
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.keys import add_delete_key, is_enter, latin
from dorms_desktop.ui.widgets.number_field import NumberField, all_read
from dorms_desktop.ui.widgets.parts import button, column, label, row, set_role

_DIGITS = "123456789"
_HINT = "Drag a thing to someone, or press their number."


class StashPanel(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._toggled: set[str] = set()
        self.finding = FindingBar(session)
        self.stash = LineList("The stash", 2, "The stash is empty. Type or roll treasure above.")
        self.party = LineList("The party", 2, "Nobody is here.")
        self.pack = LineList("Their things", 2, "Nothing.")
        self.count = NumberField("How many", (1, AMOUNT_BOUNDS[1]), None, 4.6, empty="all")
        self.give = button("Give", self._give, tip="To the one who is chosen in the party (Enter)")
        self.sell = button("Sell", self._sell, tip="The coins stay in the stash")
        self.discard = button("", self._discard, "quiet", "trash-2", "Spend or leave behind (Del)")
        self.sell_goods = button("", lambda: session.run(stash.SellGoods()))
        self.split = button(
            "Split the coins", self._split, "primary", tip="Among those ticked", key="S"
        )
        self.take_back = button("To the stash", self._take_back)
        self.whose, self.load = ElidedLabel(role="caption"), ElidedLabel(role="muted")
        self.whose.setFont(label(role="caption").font())
        self.note = ElidedLabel(_HINT, "muted")
        tools = row((self.give, 1), (self.sell, 1), self.discard, spacing=4)
        lists = row(
            (card(label("Stash", "caption"), (self.stash, 1), tools), 7),
            (
                card(label("Party and shares", "caption"), (self.party, 1), self.split),
                7,
            ),
            (card(self.whose, (self.pack, 1), row((self.load, 1), self.take_back)), 6),
            spacing=6,
        )
        foot = row(label("How many", "muted"), self.count, (self.note, 1), self.sell_goods)
        self.setLayout(column(self.finding, (lists, 1), foot))
        self.setFocusProxy(self.stash)
        self.stash.take_drops(self.pack)
        self.pack.take_drops(self.stash)
        self.party.take_drops(self.stash, self.pack, onto_a_row=True)
        self.stash.dropped.connect(self._take_back)
        self.pack.dropped.connect(self._give)
        self.party.dropped.connect(self._hand_to_row)
        self.stash.chosen.connect(self._give)
        self.pack.chosen.connect(self._take_back)
        self.stash.moved_to.connect(self._enable)
        self.party.moved_to.connect(self._show_pack)
        self.party.lines.ticked.connect(self._toggle)
        add_delete_key(self.stash, "Spend or leave behind", self._discard)

    def _sharers(self) -> tuple[str, ...]:
        state = self.session.state
        ids = (one.id for one in state.party_and_companions())
        return tuple(x for x in ids if stash.expects_a_share(state, x) != (x in self._toggled))

    def _toggle(self, who: str) -> None:
        self._toggled ^= {who}
        self.refresh()

    def refresh(self) -> None:
        state = self.session.state
        held, due = things(state, STASH), stash.shares(state, self._sharers())
        self.stash.show_lines([thing_line(thing, state.tables) for thing in held])
        lines = []
        for number, one in enumerate(state.party_and_companions(), 1):
            share = due.get(one.id, Coins())
            name = f"{number}. {one.name}" if number <= len(_DIGITS) else one.name
            cells = name, coins_text(share) if share != Coins() else ""
            lines.append(Line(cells, one.id, one.id in due))
        lines += (
            Line((one.name, "dead"), one.id, dim=True) for one in stash.fallen_with_things(state)
        )
        self.party.show_lines(lines)
        self.split.setEnabled(any(share != Coins() for share in due.values()))
        worth = sum(worth_of(held[at], state.tables.defaults) for at in stash.goods(state))
        self.sell_goods.setText(f"Sell the goods: {money(worth, state.tables)}   G")
        self.sell_goods.setVisible(worth > 0)
        self._show_pack()

    def _show_pack(self) -> None:
        state, who = self.session.state, self.party.key
        one = (state.characters.get(who) or state.spawns.get(who)) if who else None
        held = things(state, one.id) if one else []
        self.pack.show_lines([thing_line(thing, state.tables) for thing in held])
        self.whose.setText(f"{one.name[:60]} has".upper() if one else "")
        self.load.clear()
        if one and one.id in state.characters:
            carried = load(state.character(one.id), state.tables, state.settings.coin_weight)
            over = "Over: " * carried.overloaded
            self.load.setText(f"{over}{carried.pounds:,.0f}/{carried.limit:,} lb")
            set_role(self.load, "error" if over else "muted")
        self._enable()

    def _enable(self) -> None:
        held, at = things(self.session.state, STASH), self.stash.at
        thing = held[at] if 0 <= at < len(held) else None
        self.give.setEnabled(thing is not None and self.party.key is not None)
        self.sell.setEnabled(thing is not None and not isinstance(thing, Pile))
        self.discard.setEnabled(thing is not None)
        self.take_back.setEnabled(self.pack.at >= 0)

    def _how_many(self) -> int | None:
        """A number serves once, so that the next thing goes whole."""
        count: int | None = self.count.value()
        self.count.setValue(None)
        return count

    def _hand(self, source: LineList, taker: str | None) -> None:
        giver = STASH if source is self.stash else self.party.key
        is_a_move = giver is not None and taker is not None and giver != taker
        if is_a_move and source.at >= 0 and all_read(self):
            self.session.run(stash.Hand(str(giver), source.at, str(taker), self._how_many()))

    def _hand_to_row(self, source: LineList, at: int) -> None:
        if at < len(self.party.lines.rows):
            self._hand(source, self.party.lines.rows[at].key)
            if source is self.stash:
                self.party.go_to(at)

    def gift(self, data: QMimeData) -> Callable[[str], object] | None:
        """What hands a thing that is being dragged from here to someone."""
        source = next((each for each in (self.stash, self.pack) if each.began(data)), None)
        return partial(self._hand, source) if source else None

    def _give(self) -> None:
        self._hand(self.stash, self.party.key)

    def _take_back(self) -> None:
        self._hand(self.pack, STASH)

    def _sell(self) -> None:
        if all_read(self):
            sell(self, self.session, STASH, self.stash.at, self._how_many())

    def _discard(self) -> None:
        if self.stash.at >= 0 and all_read(self):
            self.session.run(stash.Discard(self.stash.at, self._how_many()))

    def _split(self) -> None:
        self.session.run(stash.SplitCoins(self._sharers()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, focused = latin(event).text().upper(), self.focusWidget()
        if event.isAutoRepeat() or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif text and text in _DIGITS[: len(self.session.state.party_and_companions())]:
            self._hand_to_row(self.pack if focused is self.pack else self.stash, int(text) - 1)
        elif text == "S":
            self.split.click()
        elif text == "G" and self.sell_goods.isVisible():
            self.sell_goods.click()
        elif is_enter(event) and isinstance(focused, QPushButton):
            focused.click()
        elif is_enter(event) and (self.stash.enter_chooses or self.count.hasFocus()):
            self.stash.setFocus()
        else:
            event.ignore()
