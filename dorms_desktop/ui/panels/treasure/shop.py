"""The shop: one character buys from the campaign's tables, and sells."""

from collections.abc import Iterator
from operator import itemgetter

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QPushButton

from dorms_desktop.campaign.spells import shipped_items
from dorms_desktop.rules.downtime.shopping import Buy, BuyKit, may_use
from dorms_desktop.rules.figures.armor_class import armor_class
from dorms_desktop.rules.figures.descriptions import calling, listing_order
from dorms_desktop.rules.figures.encumbrance import load
from dorms_desktop.rules.figures.plurals import possible_singulars
from dorms_desktop.rules.figures.things import piles, price_of, things
from dorms_desktop.rules.mechanics.purse import coins_text, in_copper
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.record import COUNT_BOUNDS
from dorms_desktop.rules.model.tables import Tables
from dorms_desktop.rules.random_tables.treasure import known_things
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.panels.following import Following
from dorms_desktop.ui.panels.treasure.lists import Line, LineList, card, money, thing_line
from dorms_desktop.ui.panels.treasure.selling import sell
from dorms_desktop.ui.widgets.captions import figure
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.keys import LIST_KEYS, CampaignUndo, is_enter
from dorms_desktop.ui.widgets.number_field import NumberField, all_read
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    button,
    column,
    field,
    label,
    row,
    set_role,
)


def _stock(tables: Tables, silver: bool) -> Iterator[tuple[str, str, float, int]]:
    """Each ware's name, what it does, its weight and its lot."""
    for weapon in tables.weapons:
        name = f"Silver {weapon.name.lower()}" if silver else weapon.name
        yield name, weapon.damage, weapon.weight, 1
    for armor in tables.armor:
        yield armor.name, f"AC {armor.bonus:+d}", armor.weight, 1
    yield "Shield", f"AC {tables.defaults.shield_bonus:+d}", tables.defaults.shield_weight, 1
    for gear in tables.gear:
        yield gear.name, "", gear.weight, gear.lot


class ShopPanel(Following):
    def __init__(self, session: Session, who: str = "") -> None:
        super().__init__(session)
        self.buyer = Picker("Who is shopping", letters=16)
        self._list_buyers()
        self.buyer.set_value(who)
        self.purse, self.standing = figure("Purse", 1.2), ElidedLabel(role="muted")
        self.search = field("Search the shop", "Type a name, or “3 torches”, and press Enter")
        CampaignUndo(self.search)
        self.silver = QCheckBox("Silver weapons")
        self.wares = LineList("For sale", ("For sale", "", "lb", "Price"), "Nothing has that name.")
        self.pack = LineList("Their things", ("Has", "Sells for"), "Nothing yet.")
        self.count = NumberField("How many", (1, COUNT_BOUNDS[1]), None, 5.6, empty="as listed")
        self.buy = button("Buy", self._buy, "primary", tip="Enter, or a double click")
        self.sell = button("Sell", self._sell)
        self.kit = button("Buy the class's kit", self._buy_kit, tip="As far as the purse goes")
        buying = row(label("How many", "muted"), self.count, STRETCH, self.kit, self.buy)
        self.setLayout(
            column(
                row(self.buyer, self.purse, (self.standing, 1), spacing=14),
                (
                    row(
                        (card(row((self.search, 1), self.silver), (self.wares, 1), buying), 3),
                        (card((self.pack, 1), row(STRETCH, self.sell)), 2),
                    ),
                    1,
                ),
            )
        )
        self.setFocusProxy(self.search)
        self.pack.take_drops(self.wares)
        self.pack.dropped.connect(self._buy)
        self.wares.chosen.connect(self._buy)
        self.pack.chosen.connect(self._sell)
        self.buyer.activated.connect(self.refresh)
        self.silver.toggled.connect(self.refresh)
        self.search.textChanged.connect(self._searched)

    def _list_buyers(self) -> None:
        living = (one for one in self.session.state.characters.values() if not one.dead)
        named = (
            (f"{one.name}, {calling(one)}", one.id) for one in sorted(living, key=listing_order)
        )
        self.buyer.set_choices(named)

    @property
    def _character(self) -> Character | None:
        return self.session.state.characters.get(self.buyer.value())

    def _sought(self) -> tuple[int | None, str]:
        text = self.search.text().strip().casefold()
        number, _, rest = text.partition(" ")
        return (
            (int(number), rest.strip()) if number.isdecimal() and len(number) < 9 else (None, text)
        )

    def _searched(self) -> None:
        self.refresh()
        self.wares.go_to(0)

    def _ware_lines(self, one: Character) -> list[Line]:
        tables, (count, sought) = self.session.state.tables, self._sought()
        known, lines = known_things(tables), []
        forms = [sought, *possible_singulars(sought)]
        is_silver = self.silver.isChecked() or sought.startswith("silver")
        for name, does, weight, lot in _stock(tables, is_silver):
            if not any(form in name.casefold() for form in forms):
                continue
            lot = lot if count is None else count
            price = (price_of(known[name], tables) or 0) * lot
            allowed = may_use(one, known[name], tables)
            is_dear = price > in_copper(one.coins, tables.defaults)
            does = does if allowed else f"not for a {one.class_name[:20]}"
            cells = name + f" × {lot}" * (lot != 1), does, f"{weight * lot:g}", money(price, tables)
            # Enter buys the first, so “oil” is the lamp's and not the dearer kind.
            fit = name.casefold() not in forms, not name.casefold().startswith(sought)
            rank = *fit, not allowed, price if sought else 0
            lines.append((rank, Line(cells, name, dim=is_dear or not allowed)))
        return [line for _, line in sorted(lines, key=itemgetter(0))]

    def refresh(self) -> None:
        self._list_buyers()
        state, one = self.session.state, self._character
        held = things(state, one.id)[len(piles(one.coins)) :] if one else []
        self.wares.hint = "Nothing has that name." if one else "There is nobody to shop for."
        self.wares.show_lines(self._ware_lines(one) if one else [])
        self.pack.show_lines([thing_line(thing, state.tables, priced=True) for thing in held])
        self.buy.setEnabled(bool(self.wares.lines.rows))
        self.sell.setEnabled(bool(held))
        self.kit.setVisible(one is not None and not held)
        self.purse.setText(coins_text(one.coins) if one else "")
        self.standing.clear()
        if one:
            carried = load(one, state.tables, state.settings.coin_weight)
            over = ", overloaded" * carried.overloaded
            weight = f"{carried.pounds:,.10g} of {carried.limit:,} lb{over}"
            self.standing.setText(f"AC {armor_class(one, state.tables).value} · {weight}")
            set_role(self.standing, "error" if over else "muted")

    def _buy(self) -> None:
        one, name = self._character, self.wares.key
        if one and name and all_read(self):
            gear, typed = self.session.state.tables.gear_kind(name), self._sought()[0]
            count = self.count.value() or ((gear.lot if gear else 1) if typed is None else typed)
            if self.session.run(Buy(one.id, name, count, shipped_items())) or self.session.prompt:
                self.count.setValue(None)
                self.search.selectAll()

    def _buy_kit(self) -> None:
        if one := self._character:
            self.session.run(BuyKit(one.id, shipped_items()))
            self.search.setFocus()

    def _sell(self) -> None:
        if (one := self._character) and self.pack.at >= 0 and all_read(self):
            count = self.count.value()
            self.count.setValue(None)
            sell(self, self.session, one.id, self.pack.at + len(piles(one.coins)), count)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in LIST_KEYS and focused is self.search:
            self.wares.keyPressEvent(event)
        elif is_enter(event) and not event.isAutoRepeat():
            if isinstance(focused, QPushButton):
                focused.click()
            elif focused is not self.search or self.search.text().strip() or self.wares.at > 0:
                self._buy()
        elif focused is self.wares and event.text().isalnum():
            self.search.setFocus()
            self.search.setText(event.text())
        else:
            event.ignore()
