"""Weapons with their figures, and what is in each hand."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QStringListModel, Qt, QTimer
from PySide6.QtWidgets import QCompleter, QGridLayout, QLabel, QMenu, QSizePolicy, QWidget

from dorms_desktop.rules.edits.characters import hands_warning, with_weapon
from dorms_desktop.rules.figures.abilities import may_wield
from dorms_desktop.rules.figures.arms import enchanted, initiative_bonus, main_arm, weapon_key
from dorms_desktop.rules.figures.weapon_figures import WeaponLine, weapon_lines
from dorms_desktop.rules.mechanics.d20 import d20_formula
from dorms_desktop.rules.model.character import Character, Weapon
from dorms_desktop.rules.model.record import BONUS_BOUNDS, COUNT_BOUNDS
from dorms_desktop.rules.model.tables import WeaponTrait
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.forms.fields import AmountField, CheckField, PickField, Rows
from dorms_desktop.ui.forms.menus import drop_down
from dorms_desktop.ui.pages.characters.adder import Adder
from dorms_desktop.ui.pages.characters.panel import CharacterDraft, Panel, with_unknown
from dorms_desktop.ui.pages.characters.powers import edit_weapon
from dorms_desktop.ui.widgets.captions import captioned, figure
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.flag import Flag
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    action,
    button,
    column,
    label,
    literal,
    row,
    scrolling,
    wrappable,
)
from dorms_desktop.ui.widgets.terms import TermsLabel

_LAID_OUT_MS = 30
_KIND, _PLUS, _AMMO, _TO_HIT, _DAMAGE, _POWERS, _REMOVE = range(7)
_WIDTHS = (7.1, 3.7, 3.9, 8.6, 4.6, 1.4, 1.4)
_GAPS = (5, 5, 9, 4, 0, 0, 0)


def _columns() -> QGridLayout:
    """Every row has a grid of its own, so they line up by having the same widths."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    # The gaps are within the widths, since Qt drops the spacing beside an empty column.
    grid.setHorizontalSpacing(0)
    grid.setVerticalSpacing(0)
    for place, width in enumerate(_WIDTHS):
        grid.setColumnMinimumWidth(place, em(width))
    for place in (_KIND, _TO_HIT, _DAMAGE):
        grid.setColumnStretch(place, round(10 * _WIDTHS[place]))
    return grid


def _place(grid: QGridLayout, widget: QWidget, line: int, place: int, lines: int = 1) -> None:
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(policy.Policy.Ignored)
    widget.setSizePolicy(policy)
    cell = column(widget, STRETCH, spacing=0)
    cell.setContentsMargins(0, 0, _GAPS[place], 0)
    grid.addLayout(cell, line, place, lines, 1)


class Use:
    """The figures for one way of using a weapon."""

    def __init__(self, draft: CharacterDraft, grid: QGridLayout, line: int) -> None:
        self.to_hit, self.damage = figure("To hit", 1), figure("Damage", 1)
        self.to_hit_terms = TermsLabel(draft.session, 0.82, lines=2)
        self.damage_terms = TermsLabel(draft.session, 0.82, lines=2)
        self._cells = QWidget(), QWidget()
        self._cells[0].setLayout(column(self.to_hit, self.to_hit_terms, spacing=0))
        self._cells[1].setLayout(column(self.damage, self.damage_terms, spacing=0))
        _place(grid, self._cells[0], line, _TO_HIT, 2)
        _place(grid, self._cells[1], line, _DAMAGE, 2)

    def show(self, line: WeaponLine | None) -> None:
        for cell in self._cells:
            cell.setHidden(line is None)
        if line is not None:
            self.to_hit.setText(d20_formula(line.to_hit.value, 0))
            self.to_hit_terms.show_terms(line.to_hit.terms)
            self.damage.setText(wrappable(str(line.damage), 140))
            self.damage_terms.show_terms(line.damage_bonus.terms)


class WeaponRow(QWidget):
    def __init__(self, draft: CharacterDraft, index: int) -> None:
        super().__init__()
        self.draft, self._at = draft, ("weapons", index)
        at = self._at
        self.kind = PickField(draft, (*at, "kind"), "Weapon", letters=4)
        self.plus = AmountField(draft, (*at, "plus"), "Weapon's enchantment", BONUS_BOUNDS)
        self.ammo = AmountField(draft, (*at, "ammo"), "Ammunition", COUNT_BOUNDS, empty="–")
        self.ammo.setToolTip("Ammunition. Leave it empty to stop counting")
        self.remove = button("", self._remove, "quiet", "x", "Remove this weapon")
        self.powers = button(
            "", self._edit_powers, "quiet", "sparkle", "Silver, and powers on a hit"
        )
        self.loaded = CheckField(draft, (*at, "loaded"), "Loaded", "weapon")
        self.remark = ElidedLabel(role="muted")
        self.flag = ElidedLabel(role="accent")
        self.flag.setFont(font(0.82))
        grid = _columns()
        for place, control in ((_KIND, self.kind), (_PLUS, self.plus), (_AMMO, self.ammo)):
            _place(grid, control, 0, place)
        self.uses = Use(draft, grid, 0), Use(draft, grid, 2)
        _place(grid, self.powers, 0, _POWERS)
        _place(grid, self.remove, 0, _REMOVE)
        under = row(self.loaded, (self.remark, 1))
        under.setContentsMargins(em(0.5), 0, 0, 0)
        grid.addLayout(under, 2, _KIND, 1, 3)
        grid.addWidget(self.flag, 1, _KIND, 1, 3)
        self.setLayout(grid)

    def refresh(self, weapon: Weapon) -> None:
        tables, character = self.draft.tables, self.draft.character
        self.kind.set_choices(with_unknown((kind.name for kind in tables.weapons), weapon.kind))
        self.kind.set_value(weapon.kind)
        # Only those in hand bear on this weapon's figures, however long the list.
        wanted = {weapon.id, character.main_hand, character.off_hand}
        alone = replace(character, weapons=tuple(w for w in character.weapons if w.id in wanted))
        lines = [x for x in weapon_lines(alone, tables) if x.arm.key == weapon_key(weapon.id)]
        arm, thrown = lines[0].arm, lines[1] if len(lines) > 1 else None
        self.uses[0].show(lines[0])
        self.uses[1].show(thrown)
        self.ammo.setVisible(arm.is_missile or thrown is not None or weapon.ammo is not None)
        self.loaded.setVisible(WeaponTrait.LOADING in arm.traits)
        self.remark.setText(f"Thrown, to {arm.range.label}" if arm.range else "Thrown")
        self.remark.setVisible(thrown is not None)
        self.kind.setToolTip(", ".join(sorted(arm.traits - {WeaponTrait.BOW})))
        marks = [arm.note, "silver" * weapon.silver, *(power.name for power in weapon.powers)]
        flag = ", ".join(filter(None, marks))
        self.flag.setText(flag[:1].upper() + flag[1:])

    def _edit_powers(self) -> None:
        edit_weapon(self.draft, self, self._at[1])

    def _remove(self) -> None:
        self.draft.remove(self._at, "weapons")


class WeaponsPanel(Panel):
    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__(draft)
        self.main_hand = PickField(draft, ("main_hand",), "Main hand", letters=6)
        self.off_hand = PickField(draft, ("off_hand",), "Other hand", letters=6)
        self.initiative = figure("Initiative", 1.15)
        self.initiative_terms = TermsLabel(draft.session, 0.82, lines=2)
        self.flag = Flag()
        self.list = Rows(draft, ("weapons",), partial(WeaponRow, draft))
        self.list.column.setSpacing(0)
        self.rows = self.list.rows
        self.adder = Adder(draft, "Add a weapon", self._add_typed)
        self._names = QStringListModel(self)
        completer = QCompleter(self._names, self.adder)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.adder.setCompleter(completer)
        choose = button("Choose", icon_name="chevron-down", tip="Choose from the weapon table")
        self.menu = drop_down(choose, self._fill_menu)

        heads, bare = _columns(), _columns()
        for place, heading in enumerate(("Weapon", "Magic", "Ammo", "To hit", "Damage")):
            _place(heads, label(heading, "caption"), 0, place)
        _place(bare, QLabel("Bare hands", indent=em(0.4)), 0, _KIND)
        self.bare_hands = Use(draft, bare, 0)
        self.initiative_terms.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.initiative.setMinimumHeight(self.main_hand.sizeHint().height())
        initiative = row(self.initiative, (self.initiative_terms, 1))
        heads.setContentsMargins(0, 2, 0, 3)
        hands = row(
            (captioned("Main hand", self.main_hand), 3),
            (captioned("Other hand", self.off_hand), 3),
            (captioned("Initiative", initiative), 4),
        )
        add = row((self.adder, 1), choose, spacing=4)
        self._area = scrolling(column(heads, self.list, bare, STRETCH, spacing=1))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setMinimumSize(em(sum(_WIDTHS) + 0.6), em(9))
        self._area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(column(hands, (self._area, 1), self.flag, add, spacing=5, margin=12))

    def refresh(self, character: Character) -> None:
        tables = self.draft.tables
        held = [(enchanted(w.kind[:60], w.plus), w.id) for w in character.weapons]
        self.main_hand.set_choices([("Empty", None), *held])
        free = "Shield" if character.shield and not character.shield.stowed else "Empty"
        if main_arm(character, tables).takes_both_hands:
            free = "The same weapon"
        others = (choice for choice in held if choice[1] != character.main_hand)
        self.off_hand.set_choices([(free, None), *others])
        self.flag.say(hands_warning(character, tables))
        initiative = initiative_bonus(character, tables)
        self.initiative.setText(f"{initiative.value:+d}")
        self.initiative_terms.show_terms(initiative.terms)
        self.bare_hands.show(weapon_lines(replace(character, weapons=()), tables)[-1])
        if (names := [kind.name for kind in tables.weapons]) != self._names.stringList():
            self._names.setStringList(names)

    def _fill_menu(self, menu: QMenu) -> None:
        tables = self.draft.tables
        for kind in tables.weapons:
            facts = [kind.damage, *sorted(kind.traits - {WeaponTrait.BOW})]
            if not may_wield(self.draft.character, kind, tables):
                facts.append("not for this class")
            text = f"{literal(kind.name)}\t{literal(', '.join(facts), 80)}"
            menu.addAction(action(menu, text, partial(self._add, kind.name)))

    def _add_typed(self, text: str) -> None:
        names = (kind.name for kind in self.draft.tables.weapons)
        self._add(next((name for name in names if name.casefold() == text.casefold()), text))

    def _add(self, kind: str) -> None:
        step = f"give {self.draft.character.name} the {kind.lower()}"
        self.draft.apply(step, lambda character: with_weapon(character, kind))
        QTimer.singleShot(_LAID_OUT_MS, self, self._show_last_row)

    def _show_last_row(self) -> None:
        bar = self._area.verticalScrollBar()
        bar.setValue(bar.maximum())
