"""A monster's short form. The page and the dialog that use it each add their own heading."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from dorms_desktop.dice.amounts import Quantity
from dorms_desktop.rules.actions.maneuvers import GIANT_FEINT_BONUS
from dorms_desktop.rules.actions.strike_plan import BLUNT_BONUS
from dorms_desktop.rules.figures.descriptions import armor_class_text
from dorms_desktop.rules.figures.hit_dice import (
    hit_point_dice,
    monster_attack_bonus,
    monster_save_bonus,
)
from dorms_desktop.rules.model.monster import Monster, MonsterTrait
from dorms_desktop.rules.model.record import (
    AMOUNT_BOUNDS,
    BONUS_BOUNDS,
    HIT_POINT_BOUNDS,
    MORALE_BOUNDS,
)
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import AmountField, CheckField, LineField, NotesField, Problems
from dorms_desktop.ui.forms.paths import FieldPath
from dorms_desktop.ui.panels.monsters.attacks import AttacksEditor
from dorms_desktop.ui.panels.monsters.powers import MonsterPowers
from dorms_desktop.ui.panels.monsters.readers import read_hit_dice
from dorms_desktop.ui.widgets.captions import captioned
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.folding import Folding
from dorms_desktop.ui.widgets.parts import STRETCH, column, frame, label, row, scrolling, tooltip
from dorms_desktop.ui.widgets.tab_order import tab_from_first, tab_stops

_TRAIT_EFFECTS = {
    MonsterTrait.MANY_LEGGED: "Cannot be tripped.",
    MonsterTrait.LEGLESS: "Cannot be tripped.",
    MonsterTrait.FLYING: "Cannot be tripped, and reaches a rider.",
    MonsterTrait.GIANT: f"Reaches a rider. A feint against it is at {GIANT_FEINT_BONUS:+d}.",
    MonsterTrait.SKELETON: f"Blunt weapons are at {BLUNT_BONUS:+d} to hit it.",
    MonsterTrait.PREDATOR: "Never fails a morale check.",
    MonsterTrait.PEACEFUL: "Never attacks.",
    MonsterTrait.MOUNT: "Is offered as a mount.",
}
_HIT_POINTS = Quantity(
    (1, HIT_POINT_BOUNDS[1]), no_dice="Dice go under Hit dice, to roll for each."
)
_TIPS = {
    "hit_points": "Leave it empty to roll for each one.",
    "attack_bonus": "Leave it empty to go by hit dice.",
    "morale": "It holds on a roll at or under this.",
    "xp": "For each one defeated.",
    "armor_class": "Ascending: 10 is unarmored. It includes its parts.",
    "armor_part": "How much of the AC is armor, to be sundered.",
    "shield_part": "How much of the AC is a shield, which blocks.",
    "dex_part": "How much of the AC is DEX.",
}


class MonsterForm(QWidget):
    """`path` leads to the monster inside the draft's record. `heading` never scrolls."""

    def __init__(self, draft: RecordDraft, path: FieldPath, heading: QLayout) -> None:
        super().__init__()
        self._draft, self._path = draft, path
        self._rolls_hit_points = True
        self.attacks = AttacksEditor(draft, path)
        self.powers = MonsterPowers(draft, path)
        self.specials = NotesField(
            draft, (*path, "specials"), "Special abilities", "In words, for you to rule on"
        )
        self.notes = NotesField(draft, (*path, "notes"), "Notes", "Looks, habits, treasure…")
        texts = row(
            column(label("Special abilities", "caption"), (self.specials, 1), spacing=4),
            column(label("Notes", "caption"), (self.notes, 1), spacing=4),
        )
        cards = row((self._figures(), 3), (self._armor(), 2))
        body = column(cards, self._traits(), self.attacks, self.powers, (texts, 1), spacing=10)
        self.problems = Problems(self)
        self.setLayout(column(heading, (scrolling(body), 1), self.problems))
        self.attacks.rows.grew.connect(self._take_in_fields)
        self.powers.list.grew.connect(self._take_in_fields)
        self._take_in_fields()
        draft.shown.connect(self._show)

    def _number(self, key: str, name: str, bounds: Any = BONUS_BOUNDS) -> AmountField:
        empty = "" if key in ("hit_points", "attack_bonus", "morale") else None
        word = "{:+}" if key.endswith(("_part", "_bonus")) else "{}"
        path = (*self._path, key)
        field = AmountField(
            self._draft, path, name, bounds, empty=empty, word=word, arrows=False, width=3.4
        )
        field.setToolTip(tooltip(_TIPS[key]))
        return field

    def _figures(self) -> QWidget:
        self.hit_dice = LineField(self._draft, (*self._path, "hit_dice"), "Hit dice", read_hit_dice)
        self.hit_dice.setToolTip(tooltip("Such as 3, 2+1, 1-1, 1/2 or 2d10+2."))
        self.hit_dice.setMinimumWidth(em(3.4))
        self.hit_points = self._number("hit_points", "Hit points", _HIT_POINTS)
        self.attack_bonus = self._number("attack_bonus", "Attack bonus")
        self.morale = self._number("morale", "Morale", MORALE_BOUNDS)
        self.xp = self._number("xp", "XP", AMOUNT_BOUNDS)
        self.derived = ElidedLabel(role="muted")
        fields = (
            ("Hit dice", self.hit_dice),
            ("HP", self.hit_points),
            ("To hit", self.attack_bonus),
            ("Morale", self.morale),
            ("XP", self.xp),
        )
        return _card(fields, self.derived)

    def _armor(self) -> QWidget:
        self.armor_class = self._number("armor_class", "AC")
        self.armor = self._number("armor_part", "Armor")
        self.shield = self._number("shield_part", "Shield")
        self.dex = self._number("dex_part", "DEX")
        self.armor_terms = ElidedLabel(role="muted")
        fields = (
            ("AC", self.armor_class),
            ("Armor", self.armor),
            ("Shield", self.shield),
            ("DEX", self.dex),
        )
        return _card(fields, self.armor_terms)

    def _traits(self) -> QWidget:
        path = (*self._path, "traits")
        self.traits = {
            trait: CheckField(self._draft, path, trait.capitalize(), "traits", trait)
            for trait in MonsterTrait
        }
        for trait, box in self.traits.items():
            box.setToolTip(tooltip(_TRAIT_EFFECTS[trait]))
        boxes, half = list(self.traits.values()), len(self.traits) // 2
        first, second = (row(*each, STRETCH, spacing=12) for each in (boxes[:half], boxes[half:]))
        first.setContentsMargins(0, 0, 6, 0)
        return Folding(first, second, (0, 1))

    def hide_hit_points(self) -> None:
        """For a monster on the board, whose hit points have been rolled."""
        self._rolls_hit_points = False
        if holder := self.hit_points.parentWidget():
            holder.hide()

    def _take_in_fields(self) -> None:
        self.problems.watch_fields()
        tab_from_first(tab_stops(self.layout()))

    def _show(self) -> None:
        if self._draft.record is None:
            return
        monster: Monster = self._draft.read(self._path)
        tables = self._draft.session.state.tables
        dice = hit_point_dice(monster, tables)
        self.hit_points.lineEdit().setPlaceholderText(str(dice))
        self.attack_bonus.lineEdit().setPlaceholderText(
            f"{monster_attack_bonus(monster, tables):+d}"
        )
        self.morale.lineEdit().setPlaceholderText(str(tables.defaults.monster_morale))
        rolled = self._rolls_hit_points and monster.hit_points is None
        saves = f"Saves at {monster_save_bonus(monster):+d}"
        self.derived.setText(f"{saves} · each rolls {dice} hit points" if rolled else saves)
        self.armor_terms.setText(armor_class_text(monster, tables))


def _card(fields: Sequence[tuple[str, QWidget]], summary: QWidget) -> QWidget:
    line = row(*((frame(captioned(caption, field)), 1) for caption, field in fields), spacing=6)
    return frame(column(line, summary, spacing=6, margin=8), "card")
