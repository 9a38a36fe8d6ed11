"""A one-off spell or item, or the GM's own hand, filled in for any number of targets."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from dorms_desktop.rules.actions.affect import Affect, Source, Use
from dorms_desktop.rules.actions.first_aid import FirstAid
from dorms_desktop.rules.actions.minor import StowShield
from dorms_desktop.rules.figures.arms import why_shield_idle
from dorms_desktop.rules.figures.wording import names
from dorms_desktop.rules.mechanics.budget import declaration_of
from dorms_desktop.rules.mechanics.pack import is_bandage
from dorms_desktop.rules.model.fight import Action
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.rules.views.suggestions import bleeding_allies, has_list, things_for
from dorms_desktop.ui.base.old_definitions import old_definition
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.models.selection import Selection
from dorms_desktop.ui.pages.table.actions.affect_fields import AffectFields
from dorms_desktop.ui.pages.table.actions.form import Form, tick_box
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.number_field import all_read
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    button,
    column,
    label,
    literal,
    row,
    set_role,
)

_MOST_IN_MENU = 40
_NOTHING_FILLED_IN = "Fill in what it does. As it is, it only spends the action."


class AffectForm(Form):
    """`action` is Cast Spell or Use Item; None is the GM's hand, which spends nobody's action."""

    kept = Signal(str, tuple)  # The name that it was saved under, and its targets.

    def __init__(self, session: Session, selection: Selection, action: Action | None) -> None:
        super().__init__(session, selection)
        self._action = action
        self._filled_in = False
        self.what = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.what.setAccessibleName("Spell" if action is Action.CAST else "Item")
        self.what.setFixedWidth(em(13))
        if entry := self.what.lineEdit():
            entry.setPlaceholderText(self.what.accessibleName())
        kinds = (Source.ITEM, Source.POTION, Source.SCROLL)
        self.source = Picker("Kind of item", [(kind.value.title(), kind) for kind in kinds])
        self.spend = tick_box("Use one up", tip="Takes one out of the pack")
        self.targets = button("Targets", tip="Click tokens with Ctrl, or drag a box round them")
        self.targets.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._list_targets, menu))
        self.fields = AffectFields(session)
        self.problem = ElidedLabel(role="error")
        self.stow = button("Stow the shield", self._stow, tip="A minor action")
        self.back = button("Back to the list", role="quiet")
        self.keep = button("Save as a power…", self._keep, tip="Next time it is one pick")
        verb = {Action.CAST: "Cast", Action.USE: "Use", None: "Apply"}[action]
        self.go = button("", self.perform, "primary")
        self.go.setText(f"{verb}   Enter")
        title = label("Damage, save or effect")
        title.setFont(font(1.3, title=True))
        first: list[QWidget] = [self.what if action else title]
        if action is Action.USE:
            first += [self.source, self.spend]
        last = row((self.problem, 1), self.stow, self.keep, self.go)
        if action is None:
            last.insertWidget(1, button("Close Esc", self.finished.emit, "quiet"))
        heading = row(*first, label("on", "muted"), self.targets, STRETCH, self.back)
        self.setLayout(column(heading, self.fields, STRETCH, last, spacing=6))
        self.what.currentTextChanged.connect(self._named)
        self.fields.changed.connect(self.refresh)

    def reset(self) -> None:
        state, who = self.selection.state, self.selection.actor
        self.fields.show_affect(Affect())
        if self._action is None or who is None:
            return
        declared = declaration_of(state, who)
        self.what.clear()
        self.what.addItems(things_for(state, who, self._action, defined=False))
        if declared and declared.action is self._action and declared.what:
            self.what.setCurrentText(declared.what)
        self._named()

    def choose(self, name: str, targets: tuple[str, ...]) -> None:
        self.what.setCurrentText(name)
        if targets:
            self.selection.select(targets)
        if not name:
            self.again()

    def _keep(self) -> None:
        from dorms_desktop.ui.pages.table.actions.keep_dialog import KeepDialog

        if all_read(self):
            affect = self._command()
            dialog = KeepDialog(self.session, self, affect, self.selection.actor)
            dialog.accepted.connect(self.back.click)
            dialog.accepted.connect(lambda: self.kept.emit(dialog.name.text(), affect.targets))
            dialog.open()

    def _item_index(self) -> int | None:
        character = self.selection.state.characters.get(self.selection.actor or "")
        gear = character.gear if character and self._action is Action.USE else ()
        return next((n for n, x in enumerate(gear) if x.name == self.what.currentText()), None)

    def _named(self) -> None:
        name, index = self.what.currentText(), self._item_index()
        kind = next(
            (k for k in (Source.POTION, Source.SCROLL) if k in name.casefold()), Source.ITEM
        )
        self.source.set_value(kind)
        self.spend.setChecked(index is not None and kind is not Source.ITEM)
        self.spend.setEnabled(index is not None)
        known = old_definition(name)
        # What the GM typed before naming the spell stays.
        if known or self._filled_in:
            self.fields.show_affect(known or Affect())
        self._filled_in = known is not None
        self.refresh()

    def _command(self) -> Affect:
        selection, name = self.selection, self.what.currentText().strip()
        affect, use = self.fields.affect(name), None
        if self._action and selection.actor:
            source = Source.SPELL if self._action is Action.CAST else self.source.value()
            item = self._item_index() if self.spend.isChecked() else None
            use = Use(who=selection.actor, source=source, name=name, item=item)
        harmful = affect.damage or affect.save or (affect.effect and affect.effect.condition)
        usual = selection.target if harmful and self._action else selection.actor
        does_something = harmful or affect.healing or affect.effect
        targets = selection.ids or ((usual,) if usual and does_something else ())
        return replace(affect, targets=targets, use=use)

    def _bandaging(self) -> FirstAid | None:
        """Bandages have a rule of their own, which needs nothing filled in."""
        state, who = self.selection.state, self.selection.actor
        using = self._action is Action.USE and is_bandage(self.what.currentText())
        if not using or who is None:
            return None
        return FirstAid((*self.selection.ids, *bleeding_allies(state, who), who)[0], who)

    def refresh(self) -> None:
        state, aid = self.selection.state, self._bandaging()
        command = aid or self._command()
        targets = (command.patient,) if isinstance(command, FirstAid) else command.targets
        self.fields.setEnabled(aid is None)
        self.targets.setText(literal(names(state, targets, 3) or "Choose targets…", 44))
        problems = " ".join(command.problems(state))
        is_filled_in = bool(self.fields.affect("").as_power().does)
        blank = self._action and not aid and not is_filled_in and not self.fields.affect("").save
        self.keep.setEnabled(is_filled_in)
        who = self.selection.actor
        self.back.setVisible(bool(who and self._action and has_list(state, who, self._action)))
        hint = _NOTHING_FILLED_IN if blank else ""
        if isinstance(command, Affect) and command.is_minor(state):
            hint = "A minor action, unless you fill in harm, healing or magic."
        self.problem.setText(problems or hint)
        set_role(self.problem, "error" if problems else "accent")
        caster = state.characters.get(self.selection.actor or "")
        shielded = caster and not why_shield_idle(caster, state.tables)
        self.stow.setVisible(bool(self._action is Action.CAST and shielded and problems))

    def _stow(self) -> None:
        self.session.run(StowShield(self.selection.actor or ""))

    def _list_targets(self, menu: QMenu) -> None:
        selection, state = self.selection, self.selection.state
        order = [who for who in state.current_fight().order if not state.creature(who).dead]
        menu.clear()
        for text, side in (("All the &foes", Side.FOES), ("The whole &party", Side.PARTY)):
            members = [who for who in order if state.combatants[who].side is side]
            menu.addAction(text, partial(selection.select, members))
        menu.addSeparator()
        for who in order[:_MOST_IN_MENU]:
            entry = menu.addAction(literal(state.name(who)), partial(selection.toggle, who))
            entry.setCheckable(True)
            entry.setChecked(who in selection.ids)

    def again(self) -> None:
        (self.what if self._action else self.fields.damage).setFocus(Qt.FocusReason.TabFocusReason)

    def perform(self) -> None:
        if not all_read(self):
            return
        command = self._command()
        self._filled_in |= bool(command.use and command.use.name)
        if self.session.run(self._bandaging() or command) or self.session.prompt is not None:
            self.finished.emit()
