"""A monster's attacks, each joined to the one above by "and" (one routine) or "or" (a choice)."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from dorms_desktop.rules.actions.strike_plan import BLUNT_BONUS, PIERCING_DIE
from dorms_desktop.rules.edits.attack_lists import (
    Attacks,
    joins_above,
    natural_attack,
    next_routine,
    rejoined,
    trait_toggled,
    weapon_attack,
)
from dorms_desktop.rules.figures.hit_dice import monster_attack_bonus
from dorms_desktop.rules.figures.power_words import in_order
from dorms_desktop.rules.model.harm import HarmKind
from dorms_desktop.rules.model.monster import ATTACK_COUNT_BOUNDS, MonsterAttack
from dorms_desktop.rules.model.positions import Position
from dorms_desktop.rules.model.record import BONUS_BOUNDS
from dorms_desktop.rules.model.tables import WeaponKind, WeaponTrait
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.draft import RecordDraft
from dorms_desktop.ui.forms.fields import AmountField, LineField, PickField, Rows, read_name
from dorms_desktop.ui.forms.menus import add_tick, drop_down
from dorms_desktop.ui.forms.paths import FieldPath
from dorms_desktop.ui.panels.monsters.readers import read_damage
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    action,
    button,
    column,
    frame,
    label,
    literal,
    row,
    tooltip,
)

_JOIN, _COUNT, _DAMAGE, _BONUS, _RANGE, _REMOVE = 3.8, 2.4, 5.0, 3.2, 5.8, 2.0
_HEADINGS = (
    ("", _JOIN),
    ("No.", _COUNT),
    ("Name", 0),
    ("Damage", _DAMAGE),
    ("To hit", _BONUS),
    ("Init.", _BONUS),
    ("Range", _RANGE),
    ("", _REMOVE),
)
_RANGES = (("None", None), *((position.label, position) for position in Position))
_SUPPLIES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 20, 24)
_TRAIT_EFFECTS = {
    WeaponTrait.BLUNT: f"{BLUNT_BONUS:+d} against armor and skeletons; can sunder",
    WeaponTrait.PIERCING: f"a critical adds {PIERCING_DIE}",
    WeaponTrait.LONG: "wins ties, reaches riders and from the second rank",
    WeaponTrait.TWO_HANDED: "loses initiative ties",
    WeaponTrait.THROWN: "for melee, or to throw",
    WeaponTrait.MISSILE: "only shoots",
    WeaponTrait.LOADING: "takes a major action to reload",
    WeaponTrait.BOW: "takes both hands",
}


class AttackRow(QWidget):
    def __init__(self, draft: RecordDraft, monster: FieldPath, index: int) -> None:
        super().__init__()
        self._draft, self._monster, self._index = draft, monster, index
        self._list = (*monster, "attacks")
        self._path = at = (*self._list, index)
        self.join = Picker("With the attack above", (("and", True), ("or", False)))
        self.join.setToolTip(tooltip("“and”: made in the same action. “or”: an alternative."))
        self.join.activated.connect(self._rejoin)
        first = self.join if index else QWidget()
        first.setFixedWidth(em(_JOIN))
        self.count = AmountField(
            draft,
            (*at, "count"),
            "Number of attacks",
            ATTACK_COUNT_BOUNDS,
            width=_COUNT,
            arrows=False,
        )
        self.name = LineField(draft, (*at, "name"), "Attack name", read_name)
        self.damage = LineField(draft, (*at, "damage"), "Damage", read_damage, width=_DAMAGE)
        self.damage.setPlaceholderText("none")
        self.bonus = AmountField(
            draft, (*at, "bonus"), "To hit", BONUS_BOUNDS, width=_BONUS, empty="", arrows=False
        )
        self.bonus.setToolTip(tooltip("Leave it empty for the monster's attack bonus."))
        self.initiative = AmountField(
            draft, (*at, "initiative"), "Initiative", BONUS_BOUNDS, width=_BONUS, arrows=False
        )
        self.range = PickField(draft, (*at, "range"), "Range", _RANGES)
        self.range.setFixedWidth(em(_RANGE))
        self.remove = button("", self._remove, "quiet", "x", "Remove this attack")
        self.remove.setFixedWidth(em(_REMOVE))
        self.traits = button("Traits", icon_name="chevron-down")
        self.traits.setAccessibleName("Traits of the attack")
        self.traits.setFixedWidth(em(_DAMAGE + 2 * _BONUS + _RANGE) + 3 * 6)
        drop_down(self.traits, self._fill_traits)
        self.note = LineField(draft, (*at, "note"), "Effect of a hit")
        self.note.setPlaceholderText("A note that a hit brings up, if any")
        figures = self.damage, self.bonus, self.initiative, self.range
        second = row((self.note, 1), self.traits, spacing=6)
        second.setContentsMargins(em(_JOIN) + 6, 0, em(_REMOVE) + 6, 0)
        top = row(first, self.count, (self.name, 1), *figures, self.remove, spacing=6)
        self.setLayout(row(frame(column(top, second, spacing=4, margin=6), "card")))

    def refresh(self, attack: MonsterAttack) -> None:
        monster = self._draft.read(self._monster)
        self.join.set_value(joins_above(monster.attacks, self._index))
        usual = monster_attack_bonus(monster, self._draft.session.state.tables)
        self.bonus.lineEdit().setPlaceholderText(f"{usual:+d}")
        traits = (trait for trait in WeaponTrait if trait in attack.traits)
        supply = [f"{attack.supply} a fight"] if attack.supply else []
        nature = "Natural" if attack.natural else "Weapon"
        words = ", ".join((nature, *in_order(attack.kinds), *supply, *traits))
        room = self.traits.width() - em(3)
        self.traits.setText(self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room))

    def _fill_traits(self, menu: QMenu) -> None:
        attack: MonsterAttack = self._draft.read(self._path)
        other_kind = replace(attack, natural=not attack.natural)
        self._offer(menu, "Natural: cannot be disarmed", attack.natural, other_kind)
        for trait in WeaponTrait:
            text = f"{trait.capitalize()}: {_TRAIT_EFFECTS[trait]}"
            self._offer(menu, text, trait in attack.traits, trait_toggled(attack, trait))
        menu.addSeparator()
        kinds = menu.addMenu("Kind of damage")
        for kind in HarmKind:
            toggled = replace(attack, kinds=attack.kinds ^ {kind})
            self._offer(kinds, kind.capitalize(), kind in attack.kinds, toggled)
        supplies = menu.addMenu("How many it has for a fight")
        for supply in dict.fromkeys((None, *_SUPPLIES, attack.supply)):
            text, chosen = str(supply or "No limit"), replace(attack, supply=supply)
            self._offer(supplies, text, supply == attack.supply, chosen)

    def _offer(self, menu: QMenu, text: str, is_on: bool, toggled: MonsterAttack) -> None:
        add_tick(menu, text, is_on, partial(self._draft.set, self._path, toggled, "attack"))

    def _rejoin(self) -> None:
        attacks = rejoined(self._draft.read(self._list), self._index, self.join.value())
        self._draft.set(self._list, attacks, "attack routine")

    def _remove(self) -> None:
        self._draft.remove(self._path, "attacks")


class AttacksEditor(QWidget):
    def __init__(self, draft: RecordDraft, monster: FieldPath) -> None:
        super().__init__()
        self._draft, self._path = draft, (*monster, "attacks")
        self.rows = Rows(draft, self._path, partial(AttackRow, draft, monster))
        self.add_natural = button("Natural attack", self._add_natural, icon_name="plus")
        self.add_weapon = button("Weapon", icon_name="plus", tip="Add one from the weapon table")
        drop_down(self.add_weapon, self._fill_weapons)
        self._none = label("No attacks: it can only strike bare-handed.", "muted")
        self._headings = _headings()
        title = row(label("Attacks", "caption"), STRETCH, self.add_natural, self.add_weapon)
        self.setLayout(column(title, self._none, self._headings, self.rows, spacing=4))
        draft.shown.connect(self._show)

    def _show(self) -> None:
        any_attack = self._draft.record is not None and bool(self._draft.read(self._path))
        self._none.setVisible(not any_attack)
        self._headings.setVisible(any_attack)

    def _fill_weapons(self, menu: QMenu) -> None:
        for kind in self._draft.session.state.tables.weapons:
            text = f"{literal(kind.name)}\t{literal(kind.damage)}"
            menu.addAction(action(menu, text, partial(self._add_weapon, kind)))

    def _add_weapon(self, kind: WeaponKind) -> None:
        self._add(weapon_attack(kind, next_routine(self._draft.read(self._path))))

    def _add_natural(self) -> None:
        self._add(natural_attack(self._draft.read(self._path)))

    def _add(self, attack: MonsterAttack) -> None:
        attacks: Attacks = self._draft.read(self._path)
        self._draft.set(self._path, (*attacks, attack), "attacks")
        for added in self.rows.rows[len(attacks) :][:1]:
            added.name.setFocus()
            added.name.selectAll()


def _headings() -> QWidget:
    layout = row(spacing=6)
    layout.setContentsMargins(6, 0, 6, 0)
    for text, width in _HEADINGS:
        heading = label(text, "caption")
        if width:
            heading.setFixedWidth(em(width))
        layout.addWidget(heading, 0 if width else 1)
    return frame(layout)
