"""Attacks and maneuvers: weapon, target, what the app cannot know, and the roll."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QListView

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.actions.attack import Attack, AttackPlan
from dorms_desktop.rules.actions.engagement import AttackOptions
from dorms_desktop.rules.actions.maneuvers import ON_A_HIT, TryManeuver
from dorms_desktop.rules.actions.minor import StowShield
from dorms_desktop.rules.actions.strike_plan import Strike
from dorms_desktop.rules.encounter.movement import Move
from dorms_desktop.rules.figures.arms import Arm, arms
from dorms_desktop.rules.figures.wording import listed
from dorms_desktop.rules.mechanics.budget import declaration_of
from dorms_desktop.rules.model.character import Maneuver
from dorms_desktop.rules.model.positions import Position
from dorms_desktop.rules.model.tables import WeaponTrait
from dorms_desktop.rules.views.next_step import approach, attackers, close_in_else
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.models.combatants import CombatantModel
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.attack_cards import AttackCards
from dorms_desktop.ui.pages.table.actions.form import Form, SituationBar, tick_box
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.folding import Folding
from dorms_desktop.ui.widgets.number_field import NumberField, all_read
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    button,
    column,
    frame,
    label,
    literal,
    row,
    set_role,
)


def _arm_label(arm: Arm) -> str:
    count = f"{arm.count} × " if arm.count > 1 else ""
    state = "unloaded" if not arm.loaded else "" if arm.ammo is None else f"{arm.ammo} left"
    return f"{count}{arm.name} {arm.damage}{f' ({state})' if state else ''}"


class StrikeForm(Form):
    """With `maneuvers` it offers those in place of a blow."""

    def __init__(
        self, session: Session, model: CombatantModel, selection: Selection, maneuvers: bool
    ) -> None:
        super().__init__(session, selection)
        self._model, self._maneuvers = model, maneuvers
        self._chosen_weapon: str | None = None
        self._armed: str | None = None  # Whose weapons are listed: the actor's, or the mount's.
        self._closing: Move | None = None
        self._must_close = False
        self._better_weapon: str | None = None
        self._resetting = False
        self.maneuver = Picker("Maneuver", [(each.value.title(), each) for each in Maneuver])
        self.weapon = Picker("Weapon", letters=11)
        self.weapon.setToolTip("Weapon (W)")
        self.target = QComboBox()
        self.target.setAccessibleName("Target")
        self.target.setToolTip("Target: click a token, or press T")
        self.target.setSizeAdjustPolicy(self.weapon.sizeAdjustPolicy())
        self.target.setMinimumContentsLength(9)
        self.target.setMaxVisibleItems(20)
        self.target.setView(QListView(uniformItemSizes=True))  # Or each restyling measures all.
        self.target.setModel(model)
        ranges = [(f"{each.label} range", each) for each in Position]
        self.range = Picker("Range", [("Board's range", None), *ranges], letters=9)
        self.flank = tick_box("Flank", "F", "From the back or flank: +2, and no DEX or shield")
        self.subdue = tick_box("Subdue", "S", "Half damage, which knocks out")
        self.throw = tick_box("Throw", "R", "Throw it, although the target is in reach")
        self.single = tick_box("One blow", "B", "Keep the rest of the routine for other targets")
        self.charge = tick_box("Charge bonus", "Q", "The charge earns its bonus")
        self.situation = SituationBar("Hit")
        self.damage = NumberField("The GM's modifier to damage")
        self.counter = NumberField("The GM's modifier to the set weapon's blow")
        self._for_the_counter = frame(row(label("Set weapon", "muted"), self.counter))
        self.cards = AttackCards(session)
        self.d20 = NumberField("The d20 rolled at the table", (1, 20), None, 3, "d20", arrows=False)
        self.d20.installEventFilter(self)
        self.d20.setToolTip("Type the die's face and press Enter")
        self.remark = ElidedLabel()
        self.close_in = button("Close in", self._close_in, tip="Move toward the target", key="L")
        self.shield = button("Take up the shield", self._take_up_shield, tip="A minor action")
        self.roll = button("", self.perform, "primary")
        self._lay_out()
        self._listen()

    def _lay_out(self) -> None:
        aim = (self.weapon, 3), label("on", "muted"), (self.target, 2), (self.range, 2)
        boxes = row(self.flank, self.subdue, self.throw, self.single, self.charge)
        damage = [] if self._maneuvers else [label("Damage", "muted"), self.damage]
        rolling = row(STRETCH, label("Rolled", "muted"), self.d20, self.close_in, self.roll)
        self.setLayout(
            column(
                Folding(row(self.maneuver, *aim), boxes),
                (self.cards, 1),
                row((self.remark, 1), self.shield),
                Folding(row(self.situation, *damage, self._for_the_counter, STRETCH), rolling),
                spacing=5,
            )
        )
        (self.subdue if self._maneuvers else self.maneuver).hide()

    def _listen(self) -> None:
        for box in (self.flank, self.subdue, self.throw, self.single, self.charge):
            box.toggled.connect(self.refresh)
        self.situation.changed.connect(self.refresh)
        for spin in (self.damage, self.counter):
            spin.valueChanged.connect(self.refresh)
        self.weapon.activated.connect(self._weapon_chosen)
        self.target.activated.connect(lambda n: self.selection.aim(self._model.id_at(n)))
        for picker in (self.maneuver, self.range):
            picker.activated.connect(self.refresh)
        for combo in (self.maneuver, self.weapon, self.target, self.range):
            combo.activated.connect(self.finished)
            combo.installEventFilter(self)

    def reset(self) -> None:
        self._chosen_weapon = None
        self.clear_choices()

    def clear_choices(self) -> None:
        """All but the weapon, which an undo will want again."""
        self._resetting = True
        for box in (self.flank, self.subdue, self.throw, self.single):
            box.setChecked(False)
        self.charge.setChecked(True)
        self.situation.reset()
        self.damage.setValue(0)
        self.counter.setValue(0)
        self.range.set_value(None)
        self.d20.setValue(None)
        self._resetting = False

    def choose_weapon(self, key: str) -> None:
        self.weapon.set_value(key)
        self._weapon_chosen()

    def _weapon_chosen(self) -> None:
        self._chosen_weapon = self.weapon.value()
        self.refresh()

    def _command(self, target: str) -> Attack | TryManeuver:
        options = AttackOptions(
            situation=self.situation.value(),
            flank=self.flank.isChecked(),
            subdue=self.subdue.isChecked(),
            throw=self.throw.isChecked(),
            range=self.range.value(),
            charge=self.charge.isChecked(),
            damage_modifier=self.damage.value(),
            counter_modifier=self.counter.value(),
        )
        actors, weapon = self.selection.actors, self._chosen_weapon
        if self._maneuvers:
            return TryManeuver(actors[0], target, self.maneuver.value(), weapon, options)
        striking = attackers(self.selection.state, actors, target)
        if striking[0] != self._armed:
            weapon = None
        return Attack(striking, target, weapon, self.single.isChecked(), options)

    def refresh(self) -> None:
        state, who, target = self.selection.state, self.selection.actor, self.selection.target
        if who is None or self._resetting:
            return
        if target and not self._maneuvers:
            who = attackers(state, self.selection.actors, target)[0]
        if who != self._armed and state.combatant(who).rider:
            self._chosen_weapon = None
        self._armed = who
        everything = arms(state.creature(who), state.tables)
        self.weapon.set_choices((_arm_label(arm), arm.key) for arm in everything)
        usable = state.combatant(who).budget.strikes_left or [arm.key for arm in everything]
        if self._chosen_weapon not in usable:
            self._chosen_weapon = None
        with QSignalBlocker(self.target):
            self.target.setCurrentIndex(self._model.index_of(target).row())
        self._closing, self._must_close, self._better_weapon = None, False, None
        shield = state.characters[who].shield if who in state.characters else None
        self.shield.setVisible(
            bool(shield and shield.stowed and state.combatant(who).stowed_shield)
        )
        try:
            if target is None:
                raise DormsError("Nobody stands against them. Click a token, or end the fight.")
            command = self._command(target)
            plan = command.plan(state, who) if isinstance(command, Attack) else command.plan(state)
        except DormsError as error:
            self._show_choices(None)
            self.cards.show_nothing()
            self._say(str(error), "muted")
            return
        strike = plan.strikes[0]
        self._closing = approach(state, command, self.selection.crowd)
        self._must_close = close_in_else(state, command, self.selection.crowd) is not command
        others = []
        if isinstance(command, Attack):
            others = [command.plan(state, other) for other in command.attackers[1:]]
        problems = dict.fromkeys(problem for each in (plan, *others) for problem in each.problems)
        self.weapon.set_value(strike.arm.key)
        self._show_choices(plan, 1 + len(others))
        on_a_hit = ON_A_HIT[self.maneuver.value()] if self._maneuvers else ""
        self.cards.show_plan(state, plan, on_a_hit, others)
        if problems and not self._must_close:
            # That the action is spent is the usual end of a turn, and no cause for alarm.
            spent = state.combatant(who).budget.major_spent
            self._say(" ".join(problems), "muted" if spent else "error")
        else:
            blows = [each.arm.name for each in plan.strikes]
            routine = f"The whole routine: {listed(blows)}" if len(set(blows)) > 1 else ""
            notes = (*self._riders(plan), routine, *strike.notes, strike.arm.note)
            self._say(" · ".join(filter(None, notes)), "accent")
            if not self._maneuvers and all(each.cannot_harm for each in plan.strikes):
                self._say(self._what_would_harm(strike), "error")

    def _riders(self, plan: AttackPlan) -> list[str]:
        if self._maneuvers or not any(each.arm.powers for each in plan.strikes):
            return []
        from dorms_desktop.rules.views.attack_advice import rider_sentences

        return rider_sentences(self.selection.state, plan)

    def _what_would_harm(self, strike: Strike) -> str:
        """It is only suggested: the players have still to find it out."""
        from dorms_desktop.rules.views.attack_advice import arm_that_harms, power_that_harms

        state, who, target = self.selection.state, strike.attacker, strike.target
        lead = f"{strike.arm.name} cannot harm {state.name(target)}."
        if arm := arm_that_harms(state, who, target):
            self._better_weapon = arm.key
            return f"{lead} {arm.name} can: press W."
        if usable := power_that_harms(state, who, target):
            return f"{lead} {usable.name} can: press {'U' if usable.item else 'C'}."
        return f"{lead} Nor can anything else that {state.name(who)} has."

    def _say(self, text: str, role: str) -> None:
        self.remark.setText(text)
        if text:
            set_role(self.remark, role)

    def _show_choices(self, plan: AttackPlan | None, crowd: int = 1) -> None:
        strike = plan.strikes[0] if plan and not self._maneuvers else None
        self.throw.setVisible(
            strike is not None
            and WeaponTrait.THROWN in strike.arm.traits
            and (self.throw.isChecked() or not strike.ranged or self._must_close)
        )
        self.single.setVisible(bool(plan and (plan.strikes[1:] or plan.kept_back)))
        self.charge.setVisible(bool(strike and strike.charging and self._charge_can_earn(strike)))
        self._for_the_counter.setVisible(bool(plan and plan.counter))
        self.close_in.setVisible(self._closing is not None and not self._must_close)
        self.roll.setEnabled(plan is not None)
        verb = "Roll attack" if crowd == 1 else f"{crowd} attack"
        if strike and strike.attacker != self.selection.actor:
            verb = f"{literal(self.selection.state.name(strike.attacker), 16)} attacks"
        verb = f"Roll {self.maneuver.value().value}" if self._maneuvers else verb
        self.roll.setText(f"{'Close in' if self._must_close else verb}   Enter")

    def _charge_can_earn(self, strike: Strike) -> bool:
        state = self.selection.state
        return bool(
            state.combatant(strike.attacker).mount or declaration_of(state, strike.attacker)
        )

    def _take_up_shield(self) -> None:
        self.session.run(StowShield(self.selection.actor or "", stowed=False))

    def _close_in(self) -> None:
        if self._closing:
            self.session.run(self._closing)

    def perform(self) -> None:
        if not (target := self.selection.target) or not all_read(self):
            return
        blow, face = self._command(target), self.d20.value()
        # A die that has been typed in was rolled for the blow.
        if self._must_close and face is None:
            self.session.run(close_in_else(self.selection.state, blow, self.selection.crowd))
        else:
            self.finished.emit()
            self.d20.setValue(None)
            self.session.run(blow, face)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The table's keys keep their meaning in the d20's field, and in a closed drop-down."""
        if event.type() is not QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        text = event.text()
        its_own = not text.isalpha() and text != " " if watched is self.d20 else text == " "
        if text and text.isprintable() and not its_own:
            event.ignore()
            return True
        return False

    def again(self) -> None:
        if self._maneuvers:
            self.maneuver.step()

    def take_key(self, event: QKeyEvent) -> bool:
        key = event.text().upper()
        boxes = {"F": self.flank, "S": self.subdue, "R": self.throw, "B": self.single}
        box = {**boxes, "Q": self.charge}.get(key)
        if box and not box.isHidden():
            box.toggle()
        elif key == "W" and self._better_weapon:
            self.choose_weapon(self._better_weapon)
        elif key == "W":
            self.weapon.step()
        elif key == "L":
            self._close_in()
        elif key.isascii() and key.isdigit() and not self.d20.hasFocus():
            self.d20.enter(key)
            self.d20.setFocus(Qt.FocusReason.OtherFocusReason)
        elif event.key() == Qt.Key.Key_Escape and self.d20.text():
            self.d20.setValue(None)
            self.finished.emit()
        else:
            return self.situation.take_key(event)
        return True
