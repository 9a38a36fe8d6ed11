"""Armor and shield, and the armor class that they give."""

from PySide6.QtWidgets import QCheckBox, QGridLayout

from dorms_desktop.rules.encounter.aftermath import RepairArmor, repair_cost
from dorms_desktop.rules.figures.abilities import may_wear_armor
from dorms_desktop.rules.figures.armor_class import armor_class, flanked_armor_class
from dorms_desktop.rules.mechanics.purse import coins_text
from dorms_desktop.rules.model.character import Armor, Character, Shield
from dorms_desktop.rules.model.record import BONUS_BOUNDS, COUNT_BOUNDS
from dorms_desktop.rules.model.terms import Rule, Total
from dorms_desktop.ui.base.theme import font
from dorms_desktop.ui.forms.fields import AmountField, CheckField
from dorms_desktop.ui.pages.characters.panel import CharacterDraft, Panel, with_unknown
from dorms_desktop.ui.widgets.captions import captioned, figure
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.number_field import when_read
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, button, column, frame, label, row
from dorms_desktop.ui.widgets.terms import Link, TermsLabel


def _losses(whole: Total, flanked: Total) -> list[Link]:
    """Only what differs, since the other terms stand right beside it."""
    links = [Link(f"AC {whole.value}", Rule.CONDITIONS)]
    for term in flanked.terms:
        if term not in whole.terms and term.counted:
            links.append(Link(f"{term} now counts", term.rule))
        elif not term.counted and any(t.counted and t.source == term.source for t in whole.terms):
            links.append(Link(f"loses {term.source} {term.amount:+d}", Rule.CONDITIONS))
    return links if links[1:] else [Link("nothing to lose", Rule.CONDITIONS)]


class ArmorPanel(Panel):
    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__(draft)
        self.armor_class = figure("Armor class", 2.2)
        self.terms = TermsLabel(draft.session, lines=2)
        self.flanked = figure("Armor class when flanked", 2.2)
        self.flanked_terms = TermsLabel(draft.session, lines=2)
        self.kind = Picker("Armor", letters=10)
        self.kind.activated.connect(self._wear)
        self.plus = AmountField(draft, ("armor", "plus"), "Armor's enchantment", BONUS_BOUNDS)
        self.sundered = AmountField(draft, ("armor_damage",), "Sunder damage", COUNT_BOUNDS)
        self.repair = button("Repair", when_read(self, self._repair))
        self.shield = QCheckBox("Shield")
        self.shield.clicked.connect(self._carry_shield)
        self.shield_plus = AmountField(
            draft, ("shield", "plus"), "Shield's enchantment", BONUS_BOUNDS
        )
        self.stowed = CheckField(draft, ("shield", "stowed"), "Stowed", "shield")
        self.flag = ElidedLabel(role="accent")
        self.flag.setFont(font(0.9))

        cards = row()
        for caption, value, terms, share in (
            ("Armor class", self.armor_class, self.terms, 3),
            ("Flanked", self.flanked, self.flanked_terms, 2),
        ):
            explained = row(value, (captioned(caption, terms), 1), spacing=10, margin=8)
            cards.addWidget(frame(explained, "card"), share)
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setHorizontalSpacing(8)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(3, 1)
        grid.addWidget(self.kind, 0, 0)
        grid.addWidget(self.shield, 1, 0)
        for place, control in enumerate((self.plus, self.shield_plus)):
            grid.addWidget(label("Magic", "muted"), place, 1)
            grid.addWidget(control, place, 2)
        grid.addLayout(row(label("Sundered", "muted"), self.sundered, self.repair, STRETCH), 0, 3)
        grid.addWidget(self.stowed, 1, 3)
        layout = column(cards, column(grid, self.flag, spacing=2))
        layout.setContentsMargins(12, 12, 12, 3)
        self.setLayout(layout)

    def refresh(self, character: Character) -> None:
        tables, worn = self.draft.tables, character.armor.kind if character.armor else ""
        whole, flanked = armor_class(character, tables), flanked_armor_class(character, tables)
        self.armor_class.setText(str(whole.value))
        self.terms.show_terms(whole.terms)
        self.flanked.setText(str(flanked.value))
        self.flanked_terms.show_links(_losses(whole, flanked))
        kinds = with_unknown((kind.name for kind in tables.armor), worn)
        self.kind.set_choices([("No armor", ""), *kinds])
        self.kind.set_value(worn)
        self.plus.setEnabled(bool(worn))
        self.sundered.setEnabled(bool(worn or character.armor_damage))
        self.repair.setHidden(not character.armor_damage)
        self.repair.setText(f"Repair, {coins_text(repair_cost(character, tables))}")
        self.shield.setChecked(character.shield is not None)
        self.shield_plus.setEnabled(character.shield is not None)
        self.stowed.setEnabled(character.shield is not None)
        if worn and tables.armor_kind(worn) is None:
            self.flag.setText(
                f"“{worn[:40]}” is not in the armor table. Add it on the Campaign page."
            )
        elif not may_wear_armor(character, tables):
            self.flag.setText(
                f"Not a {character.class_name}'s armor: double weight, and no DEX bonus."
            )
        else:
            self.flag.setText("")

    def _wear(self) -> None:
        kind, worn = self.kind.value(), self.draft.character.armor
        armor = Armor(kind=kind, plus=worn.plus if worn else 0) if kind else None
        self.draft.choose(("armor",), armor, "armor")

    def _carry_shield(self) -> None:
        self.draft.set(("shield",), Shield() if self.shield.isChecked() else None, "shield")

    def _repair(self) -> None:
        self.draft.session.run(RepairArmor(self.draft.id))
