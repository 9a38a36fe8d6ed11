"""The head of the sheet: who this is, and how they stand."""

from pathlib import Path

from PySide6.QtCore import Signal

from dorms_desktop.rules.edits.characters import (
    ReturnToParty,
    RollHitPoints,
    SetWhereabouts,
    level_offer,
)
from dorms_desktop.rules.edits.portraits import SetEmblem
from dorms_desktop.rules.figures.levels import has_earned_a_level, next_level_xp
from dorms_desktop.rules.figures.status import tags
from dorms_desktop.rules.model.character import Character, Whereabouts
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.rules.model.record import LEVEL_BOUNDS
from dorms_desktop.ui.base.emblems import creature_emblem
from dorms_desktop.ui.base.portraits import set_portrait
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.fields import AmountField, LineField, PickField, name_field
from dorms_desktop.ui.pages.characters.panel import CharacterDraft, Panel, with_unknown
from dorms_desktop.ui.panels.treasure.dialogs import open_shop
from dorms_desktop.ui.widgets.captions import captioned
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.faces.portrait_button import PortraitButton
from dorms_desktop.ui.widgets.number_field import XP, when_read
from dorms_desktop.ui.widgets.parts import (
    Picker,
    button,
    column,
    label,
    literal,
    row,
    set_role,
    tooltip,
)

_FIRST_STEPS = "Enter moves to the next step. Alt+R rolls the abilities, and Alt+P the hit points."


class IdentityPanel(Panel):
    replacement_wanted = Signal(str)  # For this player.

    def __init__(self, draft: CharacterDraft) -> None:
        super().__init__(draft)
        self.portrait = PortraitButton(draft.session, Side.PARTY, 4.6)
        self.portrait.chosen.connect(self.set_portrait)
        self.portrait.emblem_chosen.connect(lambda x: draft.session.run(SetEmblem((draft.id,), x)))
        self.name = name_field(draft, str)
        self.name.setPlaceholderText("Name")
        self.name.setMinimumWidth(em(9))
        self.player = LineField(draft, ("player",), "Player")
        self.player.setMinimumWidth(em(5))
        self.class_name = PickField(draft, ("class_name",), "Class", letters=8)
        self.level = AmountField(draft, ("level",), "Level", LEVEL_BOUNDS, width=3.2)
        self.level_up = button("Level up", when_read(self, self._level_up))
        self.xp = AmountField(draft, ("xp",), "XP", XP, width=5.6)
        self.next_level = label(role="muted")
        self.shop = button("Shop…", lambda: open_shop(draft.session, self.window(), draft.id))
        self.replacement = button(
            "",
            lambda: self.replacement_wanted.emit(draft.character.player.strip()),
            icon_name="dices",
            tip="A random character, ready to play",
        )
        self.whereabouts = Picker("Whereabouts", [(w.value.capitalize(), w) for w in Whereabouts])
        self.whereabouts.activated.connect(self._send_away)
        self.standing = ElidedLabel()
        self.bring_back = button("Bring back to the party", self._bring_back, "primary")
        self.bring_back.hide()
        self.cast = button(
            "Cast or use…", self._cast, tip="A spell, a power or an item (Ctrl+Shift+C)"
        )
        fields = row(
            (self.name, 5),
            (captioned("Player", self.player), 2),
            captioned("Class", self.class_name),
            captioned("Level", row(self.level, self.level_up, spacing=4)),
            captioned("XP", row(self.xp, self.next_level, spacing=5)),
            spacing=10,
        )
        offers = self.replacement, self.bring_back, self.cast, self.shop
        lines = column(fields, row((self.standing, 1), *offers, self.whereabouts), spacing=5)
        self.setLayout(row(self.portrait, (lines, 1), spacing=12, margin=10))

    def refresh(self, character: Character) -> None:
        self.portrait.show_face(character.name, character.portrait, creature_emblem(character))
        classes = (kind.name for kind in self.draft.tables.classes)
        no_class = [] if character.class_name else [("No class", "")]
        self.class_name.set_choices([*with_unknown(classes, character.class_name), *no_class])
        self.whereabouts.set_value(character.whereabouts)
        self.bring_back.setHidden(character.in_party)
        has_magic = (
            character.spellbook
            or character.powers
            or any(x.powers or x.heals for x in character.gear)
        )
        self.cast.setVisible(bool(has_magic) and not character.dead)
        self.shop.setHidden(character.dead)
        self.replacement.setVisible(character.dead)
        self.replacement.setText(
            literal(f"New character for {character.player[:16] or 'the player'}")
        )
        self._show_level(character)
        text, role = self._standing(character)
        self.standing.setText(text)
        set_role(self.standing, role)

    def _show_level(self, character: Character) -> None:
        tables = self.draft.tables
        needed = next_level_xp(character, tables)
        self.next_level.setText("" if needed is None else f"of {needed:,}")
        self.next_level.setToolTip(tooltip(f"The XP for level {character.level + 1}"))
        offer = "" if needed is None else f": {level_offer(character, tables)}"
        self.level_up.setToolTip(tooltip(f"Gain a level{offer}"))
        set_role(self.level_up, "primary" if has_earned_a_level(character, tables) else "")

    def _standing(self, character: Character) -> tuple[str, str]:
        state = self.draft.session.state
        if problem := self.draft.problem:
            return problem, "error"
        said = [str(tag) for tag in tags(state, character.id)] if character.id else []
        if character.whereabouts is not Whereabouts.WITH_PARTY:
            said.insert(0, character.whereabouts.value)
        if character.bandaged and not character.dead:
            said.append("bandaged")
        if state.tables.character_class(character.class_name) is None:
            known = f"“{character.class_name[:40]}” is not in the class table"
            said.append(f"{known if character.class_name else 'no class'}, so no attack bonus")
        if has_earned_a_level(character, state.tables):
            offer = level_offer(character, state.tables)
            said.append(f"level {character.level + 1} is earned: {offer}")
        if said:
            text = "; ".join(said)
            return text[0].upper() + text[1:], "accent"
        if not character.scores or (character.max_hp == 1 and not character.weapons):
            return _FIRST_STEPS, "muted"
        health = "Unhurt" if character.hp >= character.max_hp else "Wounded"
        return f"{health}{', in the fight' if character.id in state.combatants else ''}", "muted"

    def set_portrait(self, path: Path | None) -> None:
        set_portrait(self.draft.session, self.draft.id, path)

    def _cast(self) -> None:
        from dorms_desktop.ui.panels.casting.dialog import open_casting

        open_casting(self.draft.session, self.window(), self.draft.id)

    def _level_up(self) -> None:
        self.draft.session.run(RollHitPoints(self.draft.id, new_level=True))

    def _send_away(self) -> None:
        chosen = self.whereabouts.value()
        if chosen is not self.draft.character.whereabouts:
            self.draft.session.run(SetWhereabouts(self.draft.id, chosen))
            self.whereabouts.set_value(self.draft.character.whereabouts)

    def _bring_back(self) -> None:
        self.draft.session.run(ReturnToParty(self.draft.id))
