"""Casting or using an item where it is nobody's turn: between fights, and in the aftermath."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from dorms_desktop.rules.actions.use_power import UsePower
from dorms_desktop.rules.downtime.care import patients
from dorms_desktop.rules.figures.spellbook import casts
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.powers.usable import Usable, usable_powers
from dorms_desktop.rules.views.power_choices import cures
from dorms_desktop.storage.campaign_file import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.panels.casting.panel import CastingPanel
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.keys import add_undo_keys, is_enter, latin
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    button,
    column,
    label,
    row,
    set_role,
    wrappable,
)
from dorms_desktop.ui.widgets.prompt import PromptPanel

_MOST_LETTERS = 420


def _users(state: State, wanted: str | None) -> list[str]:
    """Those who are awake and have something left come first."""

    def has_something(who: str) -> bool:
        character = state.characters.get(who)
        return bool(usable_powers(state, who) or (character and casts(character, state.tables)))

    def rank(who: str) -> tuple[bool, bool]:
        ready = [each for each in usable_powers(state, who) if each.left != 0]
        return state.creature(who).is_down, not any(each.is_cast for each in ready)

    present = [each.id for each in state.party_and_companions() if has_something(each.id)]
    return list(dict.fromkeys((*filter(None, [wanted]), *sorted(present, key=rank))))


class CastingDialog(Dialog):
    """Stays open, since one cure is seldom the last."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        who: str | None,
        on: str | None,
        first: Usable | None,
    ) -> None:
        super().__init__(parent, "Cast or use an item")
        self._session, self._on = session, (on,) if on else ()
        state = session.state
        self.who = Picker("Who", [(state.name(x), x) for x in _users(state, who)], letters=16)
        self.who.setToolTip("Who casts it or uses it (C)")
        self.panel, self.prompt = CastingPanel(session), PromptPanel(session)
        self.outcome = label(wrap=True)
        self.outcome.setMinimumHeight(em(2.2))
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._stack = QStackedLayout()
        self._stack.addWidget(self.panel)
        self._stack.addWidget(self.prompt)
        heading = row(
            label("Who", "muted"), self.who, STRETCH, button("Close Esc", self.reject, "quiet")
        )
        self.setLayout(column(heading, (self._stack, 1), self.outcome, margin=14))
        self.resize(em(46), em(23))
        add_undo_keys(self, session)
        self.who.activated.connect(lambda: self._start(None))
        self.panel.settled.connect(self.panel.powers.setFocus)
        session.changed.connect(self._changed)
        session.finishing.connect(self._finishing)
        session.prompt_changed.connect(self._prompt_changed)
        session.refused.connect(self._refused)
        self._start(first)
        self._prompt_changed()

    def _start(self, first: Usable | None) -> None:
        if who := self.who.value():
            self.panel.start(who, self._on, first)
            self.panel.refresh()
            self.panel.powers.setFocus()

    def _finishing(self, command: object) -> None:
        """The next use is aimed afresh, at whoever needs it most by then."""
        if isinstance(command, UsePower) and self.panel.plan:
            self._on = ()
            self.panel.start(command.who, (), self.panel.plan.usable)

    def _changed(self, change: Change) -> None:
        if all(each.id != self.panel.who for each in self._session.state.creatures()):
            self.reject()
            return
        self.panel.refresh()
        entries = (row.entry for row in change.logged)
        told = " ".join(f"{each.headline}. {' · '.join(each.details)}" for each in entries)
        self._tell(f"Undone: {change.label}" if change.undone else told, "accent")

    def _refused(self, reason: str) -> None:
        self._tell(reason, "error")

    def _tell(self, text: str, role: str) -> None:
        self.outcome.setText(wrappable(text, _MOST_LETTERS))
        set_role(self.outcome, role)

    def _prompt_changed(self) -> None:
        asking = self._session.prompt is not None
        self._stack.setCurrentWidget(self.prompt if asking else self.panel)
        self.who.setEnabled(not asking)
        (self.prompt.take_focus if asking else self.panel.powers.setFocus)()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if self._session.prompt is not None:
            self.prompt.answer_key(event)
        elif is_enter(event):
            if not event.isAutoRepeat():
                (focused.click if isinstance(focused, QPushButton) else self.panel.perform)()
        elif latin(event).text().upper() == "C":
            self.who.step()
        elif not self.panel.take_key(latin(event)):
            super().keyPressEvent(event)


def open_casting(
    session: Session,
    parent: QWidget,
    who: str | None = None,
    on: str | None = None,
    first: Usable | None = None,
) -> None:
    """It opens on `who`, with `first` chosen and aimed `on` someone; or else on a cure in need."""
    session.commit_drafts()
    state = session.state
    for patient in [] if first else [on] if on else [each.id for each in patients(state)]:
        if found := [each for each in cures(state, patient) if who in (None, each[0])]:
            who, first = found[0]
            break
    if _users(session.state, who):
        CastingDialog(session, parent, who, on, first).open()
    else:
        session.notice.emit("Nobody in the party has a spell, a power or a magic item.")
