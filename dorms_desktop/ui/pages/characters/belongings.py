"""The tabs for gear, magic, spells and talents."""

import re
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu

from dorms_desktop.campaign.items import item_names, working_item
from dorms_desktop.dice.amounts import Quantity
from dorms_desktop.dice.rollers import RandomRoller
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.downtime.care import with_bandage
from dorms_desktop.rules.edits.tokens import EndEffect
from dorms_desktop.rules.figures.encumbrance import load
from dorms_desktop.rules.model.character import Character, Item, MagicItem, Maneuver
from dorms_desktop.rules.model.record import BONUS_BOUNDS, COUNT_BOUNDS, WEIGHT_BOUNDS
from dorms_desktop.rules.model.terms import Rule
from dorms_desktop.ui.forms.fields import AmountField
from dorms_desktop.ui.forms.menus import drop_down
from dorms_desktop.ui.pages.characters.list_editor import ListEditor
from dorms_desktop.ui.pages.characters.list_model import Column
from dorms_desktop.ui.pages.characters.panel import CharacterDraft, TabbedPanel
from dorms_desktop.ui.pages.characters.powers import edit_item, edit_own, item_words, uses_left
from dorms_desktop.ui.pages.characters.spellbook import Spellbook
from dorms_desktop.ui.widgets.captions import figure
from dorms_desktop.ui.widgets.number_field import coins
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    action,
    button,
    column,
    label,
    literal,
    row,
    set_role,
)
from dorms_desktop.ui.widgets.terms import Link, TermsLabel

_WEIGHT = re.compile(r" ((?:[0-9]+ (?=0|[0-9]/|[½¼¾]))?[0-9.,/½¼¾]+) ?(?:lbs?\.?|pounds?)$", re.I)
_COUNT = re.compile(r" [x×] ?([0-9][0-9,]*?),?$", re.I)
_POUNDS = Quantity(WEIGHT_BOUNDS, decimals=True)
_GEAR = (
    Column("Item", ("name",), explain=item_words),
    Column("Count", ("count",), int, COUNT_BOUNDS, 2.9, "How many"),
    Column("lb each", ("weight",), float, WEIGHT_BOUNDS, 3.5, "The weight of one"),
    Column(
        "Does",
        ("heals",),
        width=4.3,
        tip="For a remedy: the dice of one dose, such as 1d6+1",
        aside=uses_left,
    ),
)
_MAGIC = (
    Column("Item", ("name",)),
    Column("Worn", ("worn",), bool, width=2.6, tip="Only what is worn counts"),
    Column("AC", ("modifiers", "armor_class"), int, BONUS_BOUNDS, 2.2, "Bonus to armor class"),
    Column("Hit", ("modifiers", "to_hit"), int, BONUS_BOUNDS, 2.2, "Bonus to hit"),
    Column("Dmg", ("modifiers", "damage"), int, BONUS_BOUNDS, 2.4, "Bonus to damage"),
    Column("Save", ("modifiers", "saves"), int, BONUS_BOUNDS, 2.5, "Bonus to saves"),
)


def read_item(text: str) -> Item:
    """A count and a weight may follow the name, as in "Torches x6 1 lb"."""
    name, count, weight = text, 1, 0.0
    with suppress(DormsError):  # What cannot be read stays in the name, in plain sight.
        if found := _WEIGHT.search(name):
            weight = float(_POUNDS.read(found[1], None, RandomRoller()).value)
            name = name[: found.start()]
        if found := _COUNT.search(name):
            count = int(Quantity(COUNT_BOUNDS).read(found[1], None, RandomRoller()).value)
            name = name[: found.start()]
    return Item(name=name.rstrip(" ,") or text, count=count, weight=weight)


class BelongingsPanel(TabbedPanel):
    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__(draft, "Belongings and skills")
        self._build_gear()
        self._build_magic()
        self.spells = Spellbook(draft)
        self.add_tab(column(self.spells))
        self._build_talents()

    def _build_gear(self) -> None:
        draft = self.draft
        self.gear = ListEditor(
            draft,
            "gear",
            "gear",
            "An empty pack. Type an item below, such as “Torches x6 1 lb” or “Scroll of sleep”.",
            _GEAR,
            lambda text: working_item(draft.session.campaign, read_item(text)),
        )
        self.gear.adder.offer(lambda: item_names(draft.session.campaign, self.gear.adder.text()))
        tip = "What the chosen item does: its powers and charges"
        self.item_powers = button("", self.edit_item, "quiet", "sparkle", tip)
        self.item_powers.setEnabled(False)
        self.gear.chosen.connect(self.item_powers.setEnabled)
        self.gear.tools.insertWidget(1, self.item_powers)
        tip = "Add a bandage to the pack, for free. To pay for some, buy them under Care."
        self.add_bandage = button("Bandage", self._add_bandage, icon_name="plus", tip=tip)
        self.gear.tools.insertWidget(1, self.add_bandage)
        self.coins = {
            coin: AmountField(draft, ("coins", coin), name, partial(self._coins, coin))
            for coin, name in (("gp", "Gold"), ("sp", "Silver"), ("cp", "Copper"))
        }
        purse = row(spacing=5)
        for coin, control in self.coins.items():
            purse.addWidget(label(coin, "caption"))
            purse.addWidget(control, 3 if coin == "gp" else 2)
        self.load = figure("Load", 1)
        self.load_terms = TermsLabel(draft.session, 0.82, lines=1)
        carried = column(row(label("Load", "caption"), (self.load, 1)), self.load_terms, spacing=0)
        self.add_tab(column((self.gear, 1), purse, carried, spacing=6))

    def _coins(self, coin: str) -> Quantity:
        return coins(coin, self.draft.tables.defaults)

    def _build_magic(self) -> None:
        self.magic_items = ListEditor(
            self.draft,
            "magic_items",
            "a magic item",
            "Type a ring or a cloak below, then give it its bonuses. Only the best counts. "
            "Potions, scrolls and wands go to Gear.",
            _MAGIC,
            self._worn_or_packed,
        )
        self.end_effect = button("End a timed effect", icon_name="clock")
        drop_down(self.end_effect, self._list_effects)
        tip = "A gift or a curse of the character's own, and what their weapons do on a hit"
        self.powers = button("Powers", partial(edit_own, self.draft, self), "", "sparkle", tip)
        buttons = row(self.powers, self.end_effect, STRETCH, spacing=6)
        self.add_tab(column((self.magic_items, 1), buttons, spacing=6))

    def _worn_or_packed(self, text: str) -> MagicItem | None:
        """A wand among the things worn would be a name that does nothing."""
        session = self.draft.session
        item = working_item(session.campaign, read_item(text))
        if not (item.powers or item.heals):
            return MagicItem(name=text)
        if self.gear.add(text):
            session.notice.emit(f"{item.name[:60]} is under Gear, ready to use.")
        return None

    def _build_talents(self) -> None:
        draft = self.draft
        self.talents = ListEditor(draft, "talents", "a talent", "No talents. Type one below.")
        self.maneuvers = {
            each: AmountField(draft, ("maneuver_bonuses", each), f"Bonus to {each}", BONUS_BOUNDS)
            for each in Maneuver
        }
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, (maneuver, control) in enumerate(self.maneuvers.items()):
            line, pair = divmod(place, 2)
            grid.addWidget(label(maneuver.value.capitalize(), "muted"), line, 3 * pair)
            grid.addWidget(control, line, 3 * pair + 1)
            grid.setColumnStretch(3 * pair + 2, 1)
        heading = label("Maneuver bonuses", "caption")
        self.add_tab(column((self.talents, 1), heading, grid, spacing=6))

    def refresh(self, character: Character) -> None:
        self.name_tabs(
            ("Gear", 0),
            ("Magic", len(character.magic_items)),
            ("Spells", len(character.spells)),
            ("Talents", len(character.talents)),
        )
        self.powers.setText(f"Powers {len(character.powers) or ''}".strip())
        self.end_effect.setVisible(bool(character.effects))
        carried = load(character, self.draft.tables, self.draft.session.state.settings.coin_weight)
        over = ", overloaded" if carried.overloaded else ""
        self.load.setText(f"{carried.pounds:,.10g} of {carried.limit:,} lb{over}")
        set_role(self.load, "error" if over else "")
        parts = sorted(carried.parts, key=lambda part: -part[1])
        self.load_terms.show_links(
            Link(f"{name[:60].lower()} {lb:,.7g}", Rule.ABILITIES) for name, lb in parts
        )

    def edit_item(self) -> None:
        if rows := self.gear.table.selectionModel().selectedRows():
            edit_item(self.draft, self, rows[0].row())

    def _add_bandage(self) -> None:
        self.draft.apply(f"give {self.draft.character.name} a bandage", with_bandage)

    def _list_effects(self, menu: QMenu) -> None:
        for effect in self.draft.character.effects:
            end = partial(self.draft.session.run, EndEffect(self.draft.id, effect.name))
            menu.addAction(action(menu, literal(effect.name), end))
