"""Pick a power, see who is caught and with what odds, and use it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from dorms_desktop.rules.actions.use_power import UsePower
from dorms_desktop.rules.figures.power_words import power_sentence
from dorms_desktop.rules.figures.spellbook import casts, may_learn, undefined_spells
from dorms_desktop.rules.figures.wording import names
from dorms_desktop.rules.model.fight import Action, Situation
from dorms_desktop.rules.model.positions import place_name
from dorms_desktop.rules.model.power_parts import Shape
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.rules.powers.casting import is_hostile
from dorms_desktop.rules.powers.usable import Usable, is_declared, spell_ways
from dorms_desktop.rules.views.power_choices import choices, left_words, slots_left
from dorms_desktop.rules.views.power_odds import TargetOdds, power_odds
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.panels.casting.figures import columns, summary, what_befell
from dorms_desktop.ui.panels.casting.lists import CaughtList, Line, LineList
from dorms_desktop.ui.panels.casting.plan import Plan
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.folding import Folding
from dorms_desktop.ui.widgets.number_field import NumberField, all_read
from dorms_desktop.ui.widgets.parts import (
    Picker,
    button,
    column,
    label,
    literal,
    row,
    set_role,
    tooltip,
    wrappable,
)

_DIGITS = "1234567890"
_MOST_LETTERS = 210
_ONLY_A_NAME = "This spell is only a name on the sheet, so say what it does."
_EDGE_KEYS = {"V": 1, "X": -1}
# A row of the list that is not a power: its words, and what picking it does.
Extra = tuple[str, Callable[[], object]]


class CastingPanel(QWidget):
    """`shown` follows each change of the `plan`. `settled` hands the keyboard back."""

    shown = Signal()
    settled = Signal()

    def __init__(self, session: Session, action: Action | None = None) -> None:
        super().__init__()
        self._session, self._action = session, action
        self.who = ""
        self.plan: Plan | None = None
        self.used: Plan | None = None  # Its results are shown, until another is set up.
        self.odds: list[TargetOdds] = []
        self.usables: list[Usable] = []
        self._extras: list[Extra] = []
        self._picked: Sequence[str] = ()
        self._borrowed: list[Spell] = []
        self._chosen: Usable | None = None
        self._touched = False
        self.slots, self.sentence = ElidedLabel(role="muted"), label(wrap=True)
        self.sentence.setMaximumHeight(em(2))
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.remark = ElidedLabel()
        for part in (self.slots, self.sentence):
            part.setFont(font(0.9))
        self.powers, self.caught = LineList("Spells, powers and items"), CaughtList()
        self.aim = Picker("Where it is aimed", letters=13)
        self.aim.setToolTip("Where it is aimed: click the board, or press T")
        edges = [("no edge", 0), ("advantage", 1), ("disadvantage", -1)]
        self.edge = Picker("Advantage on the save or the throw", edges, letters=6)
        self.edge.setToolTip("Advantage (V) or disadvantage (X) on each save, or on the throw")
        self.modifier = NumberField("The GM's modifier to each save, or to the throw")
        self.spare = button("Spare friends", partial(self.change, Plan.spare_friends), key="F")
        self.go = button("", self.perform, "primary")
        left = column(self.slots, (self.powers, 1), spacing=2)
        for each in (self.slots, self.powers):
            each.setFixedWidth(em(12.5))
        right = column(self.sentence, (self.caught, 1), spacing=0)
        rolling = row(self.aim, self.edge, self.modifier, self.go, spacing=5)
        last = Folding(row((self.remark, 1), self.spare), rolling)
        self.setLayout(column((row(left, (right, 1)), 1), last, spacing=3))
        self.powers.picked.connect(self.pick)
        self.powers.selectionModel().currentChanged.connect(self._steered)
        self.caught.picked.connect(self._tick)
        self.aim.activated.connect(lambda: self.change(Plan.aim_at, self.aim.value()))
        self.edge.activated.connect(self._show_plan)
        self.modifier.valueChanged.connect(self._show_plan)
        for picker in (self.aim, self.edge):
            picker.activated.connect(self.settled)

    def start(self, who: str, picked: Sequence[str] = (), first: Usable | None = None) -> None:
        """Forgets all that was chosen. `refresh` comes next."""
        self.who, self._picked, self._chosen = who, picked, first
        self.plan, self.used, self._borrowed, self._touched = None, None, [], False
        self.edge.set_value(0)
        self.modifier.setValue(0)

    def refresh(self, extras: Sequence[Extra] = ()) -> None:
        state, who = self._session.state, self.who
        if self.plan and self.plan.state is state:
            return
        self.usables = choices(state, who, self._action)
        character = state.characters.get(who)
        # On a turn these are filled in by hand instead.
        lines_only = undefined_spells(character) if character and not self._action else []
        spells = [*(Spell(id="", name=x, text=_ONLY_A_NAME) for x in lines_only), *self._borrowed]
        self.usables += [way for spell in spells for way in spell_ways(state, who, spell)]
        borrows = character and self._action is not Action.USE and casts(character, state.tables)
        self._extras = [*extras, *([("Another spell…", self._offer_library)] if borrows else [])]
        lines = list(map(_power_line, self.usables, (None, *self.usables)))
        lines += [{"text": text, "dim": True} for text, _ in self._extras]
        self.powers.show_lines([Line(key=_DIGITS[n : n + 1], **x) for n, x in enumerate(lines)])
        slots = slots_left(state, who) if self._action is not Action.USE else {}
        counts = "  ".join(f"L{level} {left}/{of}" for level, (left, of) in slots.items())
        self.slots.setText(counts if len(slots) > 3 else counts and f"Slots left  {counts}")
        self.slots.setAccessibleName(f"Slots left by level: {counts}")
        self.slots.setVisible(bool(slots))
        same = (each for each in self.usables if _is_same(each, self._chosen))
        usable = next(same, None)
        kept = self.plan if usable and self._touched else None
        # Outside a fight there is seldom anyone to harm.
        ranked = sorted(
            self.usables, key=lambda x: (x.left == 0, not state.fighting and is_hostile(x.power))
        )
        self._choose(usable or next(iter(ranked), None), kept)

    def _choose(self, usable: Usable | None, kept: Plan | None = None) -> None:
        self._chosen, self._touched = usable, kept is not None
        self.plan = Plan(self._session.state, self.who, usable, self._picked) if usable else None
        if self.plan and kept:
            self.plan.follow(kept)
        if usable:
            self.powers.show_current(self.usables.index(usable))
        self.caught.scrollToTop()
        self._show_plan()

    def pick(self, number: int) -> None:
        if number < len(self.usables):
            self.used = None
            self._choose(self.usables[number])
            return
        if self._chosen:
            self.powers.show_current(self.usables.index(self._chosen))
        for _, run in self._extras[number - len(self.usables) :][:1]:
            run()

    def pick_named(self, name: str) -> bool:
        found = next((each for each in self.usables if is_declared(each, name)), None)
        if found:
            self.pick(self.usables.index(found))
        return found is not None

    def pick_next(self) -> None:
        if self._chosen:
            self.pick((self.usables.index(self._chosen) + 1) % len(self.usables))

    def _steered(self) -> None:
        if self.powers.hasFocus():
            for usable in self.usables[max(0, self.powers.currentIndex().row()) :][:1]:
                if usable is not self._chosen:
                    self.pick(self.usables.index(usable))

    def _offer_library(self) -> None:
        from dorms_desktop.campaign.spells import all_spells

        state, menu = self._session.state, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        levels: dict[int, QMenu] = {}
        for spell in all_spells(self._session.campaign):
            if may_learn(state.character(self.who), spell, state.tables):
                if spell.level not in levels:
                    levels[spell.level] = menu.addMenu(f"Level &{spell.level}")
                levels[spell.level].addAction(literal(spell.name), partial(self.borrow, spell))
        menu.popup(self.powers.mapToGlobal(self.powers.rect().topRight()))

    def borrow(self, spell: Spell) -> None:
        """A spell of the library that is not in the caster's book."""
        if not self.pick_named(spell.name):
            self._borrowed.append(spell)
            self.used = None
            self.plan, self._chosen = None, spell_ways(self._session.state, self.who, spell)[0]
            self.refresh(self._extras[:-1])

    def change(self, edit: Callable[..., object], *arguments: object) -> None:
        """`edit` is a method of `Plan`."""
        if self.plan:
            edit(self.plan, *arguments)
            self._touched, self.used = True, None
            self._show_plan()

    def _tick(self, number: int) -> None:
        if self.plan and not self.used:
            self.change(Plan.toggle, self.plan.candidates[number])

    def command(self) -> UsePower | None:
        edge, modifier = self.edge.value(), self.modifier.value()
        situation = Situation(advantage=edge > 0, disadvantage=edge < 0, modifier=modifier)
        return self.plan.use(situation) if self.plan else None

    def _show_plan(self) -> None:
        plan, use = self.plan, self.command()
        self.go.setEnabled(use is not None)
        self.odds = power_odds(plan.state, use) if plan and use and not self.used else []
        power = plan.usable.power if plan and not self.used else None
        for part in (self.edge, self.modifier):
            part.setVisible(bool(power and (power.save or power.is_rider)))
        self.aim.setVisible(bool(power and plan and plan.place is not None))
        self.spare.setVisible(bool(self.endangered))
        if plan and use:
            sentence = power_sentence(plan.usable.power, plan.usable.level)
            self.sentence.setText(wrappable(sentence, _MOST_LETTERS))
            self.sentence.setToolTip(tooltip(sentence))
            self._show_caught(plan)
            self._show_aims(plan)
            self._show_remark(plan, use)
        else:
            self.sentence.setText("No spell, power or item to use.")
            self.remark.setText("")
            self.go.setText("Use   Enter")
            self.caught.show_lines([])
        self.shown.emit()

    @property
    def endangered(self) -> list[str]:
        """The friends whom it would harm."""
        hostile = self.plan and self.plan.hostile
        return [x.who for x in self.odds if hostile and x.friend and not x.untouched]

    def _show_caught(self, plan: Plan) -> None:
        if used := self.used:
            self.caught.titles = ()
            results = (
                (x, what_befell(used.state, plan.state, x))
                for x in used.listed
                if x in used.targets
            )
            self.caught.show_lines(
                [Line(text=used.state.name(x), remark=to, tip=to) for x, to in results]
            )
            return
        figures, odds = columns(plan.usable.power), {each.who: each for each in self.odds}
        self.caught.titles, lines = [title for title, _ in figures], []
        endangered = set(self.endangered)
        for who in plan.listed:
            name, its = plan.state.name(who), odds.get(who)
            if its is None:
                body = plan.state.creature(who)
                health = f"at {body.hp}/{body.max_hp}" * (body.hp < body.max_hp)
                tip = f"Not caught. {health}"
                lines.append(Line(text=name, ticked=False, remark=health, dim=True, tip=tip))
            elif why := its.untouched:
                tip = f"Unaffected: {why}."
                lines.append(Line(text=name, ticked=True, remark=why, dim=True, tip=tip))
            else:
                shown, warns = tuple(word(its) for _, word in figures), who in endangered
                told = ", ".join(f"{a} {b}" for a, b in zip(self.caught.titles, shown, strict=True))
                tip = "A friend is caught. " * warns + told
                lines.append(Line(text=name, ticked=True, figures=shown, warns=warns, tip=tip))
        self.caught.show_lines(lines)

    def _show_aims(self, plan: Plan) -> None:
        places = sorted({x for x in (plan.place, *(w.place for w in plan.ways)) if x is not None})
        words = (
            ["To the left", "To the right"]
            if plan.whom.shape is Shape.LINE
            else map(place_name, places)
        )
        self.aim.set_choices(zip(words, places, strict=False))
        self.aim.set_value(plan.place)

    def _show_remark(self, plan: Plan, use: UsePower) -> None:
        usable, state = plan.usable, plan.state
        text, role = summary(usable.power, self.odds, plan.hostile), "muted"
        if self.endangered:
            doomed = [x.who for x in self.odds if x.friend and x.finish]
            verb = "may kill" if doomed else "catches"
            text, role = f"It {verb} {names(state, doomed or self.endangered, 2)}.", "error"
        elif self.odds and all(each.untouched for each in self.odds):
            text, role = "It would have no effect.", "error"
        if problems := use.problems(state):
            # That the action is spent is the usual end of a turn, and no cause for alarm.
            token = state.combatants.get(self.who) if state.fighting else None
            text = " ".join(dict.fromkeys(problems))
            role = "muted" if token and token.budget.major_spent else "error"
            text = problems[0] if self.used else text
        self.remark.setText(text)
        set_role(self.remark, role)
        verb = "Cast" if usable.is_cast else "Read" if usable.is_read else "Use"
        verb = "Stow shield, cast" if use.stow else "Throw" if usable.power.is_rider else verb
        self.go.setText(f"{verb}   Enter")

    def perform(self) -> None:
        current = self.powers.currentIndex().row()
        if self.powers.hasFocus() and current >= len(self.usables):
            self.pick(current)
        elif all_read(self) and (use := self.command()):
            self.settled.emit()
            self._session.run(use)

    def take_key(self, event: QKeyEvent) -> bool:
        key = event.text().upper()
        if key and key in _DIGITS:
            self.pick(_DIGITS.index(key))
        elif key == "W":
            self.pick_next()
        elif key == "T":
            self.change(Plan.aim_next)
        elif key == "F" and self.endangered:
            self.change(Plan.spare_friends)
        elif key == "L":
            self.caught.setFocus(Qt.FocusReason.TabFocusReason)
        elif key in _EDGE_KEYS and not self.edge.isHidden():
            self.edge.set_value(0 if self.edge.value() == _EDGE_KEYS[key] else _EDGE_KEYS[key])
            self._show_plan()
        else:
            return False
        return True


def _is_same(usable: Usable, other: Usable | None) -> bool:
    return other is not None and (usable.key, usable.name) == (other.key, other.name)


def _power_line(usable: Usable, above: Usable | None) -> dict[str, Any]:
    """A second way to use the same thing stands under the first."""
    left, way = left_words(usable), usable.power.name
    tip = f"{left.capitalize()}. " * bool(left) + power_sentence(usable.power, usable.level)
    if above and (above.name, above.index) == (usable.name, usable.index) and way != usable.name:
        text, left = f"or {way[:1].lower()}{way[1:]}", ""
    else:
        text = usable.label
    return {"text": text, "remark": left, "dim": usable.left == 0, "tip": tip}
