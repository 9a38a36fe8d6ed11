"""A new character in a minute. Everything comes rolled, and any of it can be typed over."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from dorms_desktop.campaign.ids import new_id
from dorms_desktop.campaign.newcomers import random_command, random_name
from dorms_desktop.campaign.spells import all_spells, shipped_items
from dorms_desktop.rules.downtime import newcomers
from dorms_desktop.rules.downtime.shopping import with_kit
from dorms_desktop.rules.figures.armor_class import armor_class
from dorms_desktop.rules.figures.encumbrance import load
from dorms_desktop.rules.figures.spellbook import slots
from dorms_desktop.rules.figures.things import belongings, in_words, price_of
from dorms_desktop.rules.mechanics.purse import coins_text
from dorms_desktop.rules.model.character import Character, Coins
from dorms_desktop.rules.model.creature import Ability
from dorms_desktop.rules.model.record import HIT_POINT_BOUNDS, SCORE_BOUNDS
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.panels.treasure.dialogs import open_shop
from dorms_desktop.ui.panels.treasure.lists import Line, LineList, money
from dorms_desktop.ui.widgets.captions import captioned
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.keys import is_enter
from dorms_desktop.ui.widgets.number_field import NumberField, all_read, coins
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, button, column, field, frame, label, row


def add_random(session: Session, player: str | None = None) -> str | None:
    """Returns the new id. With no `player`, it is for one whose character has died."""
    session.commit_drafts()
    if player is None:
        player = next(iter(newcomers.bereaved_players(session.state)), "")
    command = random_command(session.campaign, player)
    if not session.run(command):
        return None
    one, whose = command.character, f", for {player[:40]}" if player else ""
    session.notice.emit(f"{one.name} the {one.class_name} joins the party{whose}.")
    return one.id


class RollingUp(Dialog):
    """Nothing is stored until the character joins, which is one step to undo."""

    joined = Signal(str)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "Roll up a character")
        self._session, self._tables, self._id = session, session.state.tables, new_id()
        self._roller, self._all_spells = session.campaign.roller, all_spells(session.campaign)
        self._choices: list[Spell] = []
        self._picked: list[Spell] = []
        self._faces: dict[int, int] = {}  # By hit die, so that trying classes is no new roll.
        self._class_chosen = self._hp_typed = False
        self.name = field("Name", "Name", random_name(session.campaign))
        self.name.setFont(font(1.45, title=True))
        player = next(iter(newcomers.bereaved_players(session.state)), "")
        self.player = field("Player", text=player)
        self.problem = ElidedLabel(role="error")
        self.again = button("Roll again", self.roll, icon_name="dices", tip="Alt+R")
        self.again.setShortcut("Alt+R")
        head = row((self.name, 2), (captioned("Player", self.player), 1), spacing=12)
        scores, figures, below = self._scores(), self._figures(), self._spells_and_kit()
        self.shop = button("Go shopping instead", lambda: self._join(kit=False), tip="Alt+S")
        self.shop.setShortcut("Alt+S")
        self.take_kit = button(
            "Join with this kit", lambda: self._join(kit=True), "primary", key="Enter"
        )
        foot = row(
            (self.problem, 1),
            button("Cancel", self.reject, "quiet"),
            self.shop,
            self.take_kit,
        )
        self.setLayout(column(head, scores, figures, (below, 1), foot, spacing=10, margin=14))
        self.resize(em(46), em(38))
        session.refused.connect(self.problem.setText)
        self.roll()
        self.name.setFocus()
        self.name.selectAll()

    def _scores(self) -> QWidget:
        self.scores = {each: NumberField(each.value, SCORE_BOUNDS, 10) for each in Ability}
        self._modifiers = {each: label(role="muted") for each in Ability}
        cells = [
            captioned(a.value, row(self.scores[a], self._modifiers[a], STRETCH, spacing=4))
            for a in Ability
        ]
        for score in self.scores.values():
            score.valueChanged.connect(self._score_changed)
        again = column(STRETCH, self.again)
        return frame(row(*((cell, 1) for cell in cells), again, spacing=6, margin=10), "card")

    def _figures(self) -> QWidget:
        self.kind = Picker("Class", [(each.name, each) for each in self._tables.classes], 11)
        self.hit_points = NumberField("Hit points", (1, HIT_POINT_BOUNDS[1]), 1)
        self.gold = NumberField("Gold", coins("gp", self._tables.defaults), width=6, word="{} gp")
        self._suits, self._working = ElidedLabel(role="muted"), ElidedLabel(role="muted")
        self.kind.activated.connect(self._class_picked)
        self.hit_points.valueChanged.connect(self._hit_points_changed)
        self.gold.valueChanged.connect(self._show)
        dice = label(self._tables.defaults.starting_gold[:20], "muted")
        parts = (
            (captioned("Class", row(self.kind, (self._suits, 1))), 5),
            (captioned("Hit points", row(self.hit_points, (self._working, 1))), 4),
            captioned("Gold", row(self.gold, dice)),
        )
        return frame(row(*parts, spacing=12, margin=10), "card")

    def _spells_and_kit(self) -> QLayout:
        self.spells = LineList("Spells", 2)
        self.spells.lines.ticked.connect(self._toggle_spell)
        self._spell_caption = label("Spells", "caption")
        self._spell_box = frame(column(self._spell_caption, (self.spells, 1), margin=10), "card")
        self.kit, self.outcome = LineList("The kit", 2, "Nothing."), label(role="accent", wrap=True)
        self.kit.setSelectionMode(LineList.SelectionMode.NoSelection)
        kit = column(
            label("The kit that this gold buys", "caption"), (self.kit, 1), self.outcome, margin=10
        )
        return row((self._spell_box, 1), (frame(kit, "card"), 1), spacing=10)

    def roll(self) -> None:
        self._faces.clear()
        self._hp_typed = False
        for ability, score in newcomers.roll_scores(self._roller).items():
            self.scores[ability].show_value(score)
        self.gold.show_value(newcomers.roll_gold(self._tables, self._roller))
        self._score_changed()

    def _rolled(self) -> Character:
        hp = self.hit_points.value()
        return Character(
            id=self._id,
            name=self.name.text().strip(),
            player=self.player.text().strip(),
            class_name=self.kind.value().name,
            scores={ability: score.value() for ability, score in self.scores.items()},
            hp=hp,
            max_hp=hp,
            coins=Coins(gp=self.gold.value()),
        )

    def _score_changed(self) -> None:
        if not self._class_chosen:
            self.kind.set_value(newcomers.suited_class(self._rolled().scores, self._tables))
        self._follow_class()

    def _class_picked(self) -> None:
        self._class_chosen = True
        self._follow_class()

    def _hit_points_changed(self) -> None:
        self._hp_typed = True
        self._working.clear()

    def _follow_class(self) -> None:
        one, tables, die = self._rolled(), self._tables, self.kind.value().hit_die
        if not self._hp_typed:
            if die not in self._faces:
                self._faces[die] = self._roller.faces(1, die, "hit points")[0]
            self.hit_points.show_value(newcomers.first_hit_points(one, self._faces[die], tables))
            bonus = tables.modifier(one.score(Ability.CON))
            self._working.setText(f"d{die}: {self._faces[die]}" + f", CON {bonus:+d}" * bool(bonus))
        if (choices := newcomers.first_spells(one, self._all_spells, tables)) != self._choices:
            self._choices = choices
            self._picked = newcomers.pick_spells(choices, tables, self._roller)
        self._show()

    def _toggle_spell(self, spell_id: str) -> None:
        """The latest ticked is the one prepared."""
        others = [spell for spell in self._picked if spell.id != spell_id]
        ticked = [
            spell for spell in self._choices if spell.id == spell_id and spell not in self._picked
        ]
        self._picked = ticked + others
        self._show()

    def _show(self) -> None:
        state, one, tables = self._session.state, self._rolled(), self._tables
        for ability, shown in self._modifiers.items():
            shown.setText(f"{tables.modifier(one.score(ability)):+d}")
        ability = newcomers.leans_on(self.kind.value())
        self._suits.setText(f"leans on {ability.value}")
        prepared = self._picked[: slots(one, tables).get(1, 0)]
        self.spells.show_lines(
            [
                Line((s.name, "prepared" * (s in prepared)), s.id, s in self._picked, tip=s.text)
                for s in self._choices
            ]
        )
        self._spell_box.setVisible(bool(self._choices))
        self._spell_caption.setText(
            f"SPELLS: {len(self._picked)} OF {tables.defaults.starting_spells}"
        )
        ready = with_kit(state, replace(one, name="New"), shipped_items())
        carried = load(ready, tables, state.settings.coin_weight)
        self.kit.show_lines(
            [Line((in_words(x), money(price_of(x, tables), tables))) for x in belongings(ready)]
        )
        self.outcome.setText(
            f"AC {armor_class(ready, tables).value} · {carried.pounds:,.0f} of {carried.limit} lb"
            f" · {coins_text(ready.coins)} left"
        )

    def _join(self, kit: bool) -> None:
        if not all_read(self):
            return
        one = newcomers.with_spells(self._rolled(), self._picked, self._tables)
        if self._session.run(newcomers.JoinParty(one, kit, shipped_items())):
            self.joined.emit(one.id)
            self.accept()
            if not kit and (parent := self.parentWidget()):
                open_shop(self._session, parent, one.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            (focused if isinstance(focused, QPushButton) else self.take_kit).click()
