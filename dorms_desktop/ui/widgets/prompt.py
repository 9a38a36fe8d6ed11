"""Shows what waits for the GM: a choice, real dice, a line of text, or an objection."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QPushButton

from dorms_desktop.dice.expression import DiceError
from dorms_desktop.dice.typed import read_faces
from dorms_desktop.rules.engine.command import Asked, Forbidden
from dorms_desktop.rules.engine.questions import Choice, DiceWanted, TextWanted
from dorms_desktop.rules.model.log import Blow
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.widgets.keys import CampaignUndo, is_enter, latin
from dorms_desktop.ui.widgets.number_field import NumberField, all_read
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    button,
    clear,
    column,
    field,
    frame,
    label,
    literal,
    row,
    set_role,
    wrappable,
)

_MOST_REASONS = _MOST_SO_FAR = 4
_MOST_LETTERS = 200


class PromptPanel(QFrame):
    """Its owner shows it while `session.prompt` is set. Enter gives the first answer."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._keys: dict[str, Callable[[], object]] = {}
        self._default: Callable[[], object] = session.dismiss
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.question = label(wrap=True)
        self.question.setFont(font(1.15, bold=True))
        self.so_far = label(role="muted", wrap=True)
        self.problem = label(role="error", wrap=True)
        self.entry = field("Answer")
        CampaignUndo(self.entry)
        self.entry.textEdited.connect(self._letter_for_dice)
        self.always = QCheckBox()
        self.always.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.modifier = NumberField("The GM's modifier to the roll")
        self.modifier.installEventFilter(self)
        self._for_the_roll = frame(row(label("Modifier to the roll", "muted"), self.modifier))
        self._buttons = row(spacing=6)
        self._escape: Callable[[], object] = session.dismiss
        self._cancel = button("Cancel  Esc", lambda: self._escape(), "quiet")
        self.setLayout(
            column(
                self.so_far,
                self.question,
                self.problem,
                row(self.always, STRETCH, self._for_the_roll),
                STRETCH,
                row((self.entry, 1), self._buttons, STRETCH, self._cancel),
                spacing=6,
                margin=12,
            )
        )
        session.prompt_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        prompt = self._session.prompt
        if prompt is None:
            return
        clear(self._buttons)
        self._keys.clear()
        self._escape = self._session.dismiss
        self._cancel.setText("Cancel  Esc")
        self._cancel.setVisible(isinstance(prompt, Asked))
        self.entry.clear()
        self.always.setChecked(False)
        self.modifier.setValue(0)
        for part in (self.entry, self.always, self.problem, self.so_far, self._for_the_roll):
            part.hide()
        set_role(self, "warning" if isinstance(prompt, Forbidden) else "question")
        if isinstance(prompt, Forbidden):
            self._object(prompt)
        else:
            self._ask(prompt)
        self.setAccessibleName(self.question.text())
        self.take_focus()

    def take_focus(self) -> None:
        if self.isVisible():
            (self if self.entry.isHidden() else self.entry).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.take_focus()

    def _offer(self, text: str, hotkey: str, answer: Callable[[], object]) -> QPushButton:
        is_first = self._buttons.count() == 0
        if is_first:
            self._default = answer
        self._keys[hotkey] = answer
        widget = button("", answer, "primary" if is_first else "")
        widget.setText(f"{literal(text, 40)}   {hotkey}".strip())
        self._buttons.addWidget(widget)
        return widget

    def _object(self, prompt: Forbidden) -> None:
        reasons = [wrappable(reason, _MOST_LETTERS) for reason in prompt.reasons[:_MOST_REASONS]]
        if more := len(prompt.reasons) - len(reasons):
            reasons.append(f"And {more} more.")
        self.question.setText(" ".join(reasons))
        # Enter twice in a hurry must not overrule the rules.
        self._offer("Never mind", "Enter", self._session.dismiss)
        self._offer("Do it anyway", "D", partial(self._session.run, prompt.anyway()))

    def _ask(self, asked: Asked) -> None:
        question, run = asked.question, self._session.run
        if asked.so_far:
            *done, open_one = asked.so_far
            told = [entry.headline for entry in done[-_MOST_SO_FAR:]]
            if done and isinstance(done[-1].fact, Blow) and done[-1].fact.hit:
                told += done[-1].details[-1:]  # What came of it, which the board has yet to show.
            before = ["Before this: " + " · ".join(told)]
            lines = before * bool(done), open_one.details[-3:]
            shown = (wrappable(" · ".join(line), _MOST_LETTERS) for line in lines if line)
            self.so_far.setText("\n".join(shown))
            self.so_far.setVisible(bool(self.so_far.text()))
        # A name comes first, and what is asked of it last.
        wording = wrappable(question.prompt, len(question.prompt))[-_MOST_LETTERS:]
        self.question.setText(wording)
        if isinstance(question, Choice):
            for option in question.options:
                self._offer(option.label, option.hotkey, partial(self._choose, asked, option.value))
            self._for_the_roll.setVisible(question.leads_to_roll)
            if question.who and question.topic:
                name = literal(self._session.state.name(question.who), 30)
                self.always.setText(f"Always answer so for {name} (Shift with the key)")
                self.always.show()
        elif isinstance(question, TextWanted):
            self._show_entry("", em(60))
            self._offer("Record", "Enter", lambda: run(asked.choosing(self.entry.text())))
            # Putting off a description must not call off the healing that asked for it.
            self._escape = lambda: run(asked.choosing(""))
            self._cancel.setText("Later  Esc")
        else:
            dice = f"{question.count}d{question.sides}".removeprefix("1" * (question.count == 1))
            self.question.setText(f"Roll {dice} · {wording}")
            self._show_entry(dice if question.count == 1 else "each, or the total", em(9))
            self._offer("Use", "Enter", partial(self._use_dice, asked, question))
            self._offer("Roll for me", "R", lambda: run(asked.rolling()))
            self._offer("Roll all the rest", "A", lambda: run(asked.app_rolling_the_rest()))

    def _show_entry(self, placeholder: str, width: int) -> None:
        self.entry.setPlaceholderText(placeholder)
        self.entry.setMaximumWidth(width)
        self.entry.show()

    def _letter_for_dice(self, text: str) -> None:
        if text.upper() in ("R", "A") and text.upper() in self._keys:
            self._keys[text.upper()]()

    def _choose(self, asked: Asked, value: str) -> None:
        if all_read(self):
            self._session.run(asked.choosing(value, self.always.isChecked(), self.modifier.value()))

    def _use_dice(self, asked: Asked, wanted: DiceWanted) -> None:
        try:
            faces = read_faces(self.entry.text(), wanted.count, wanted.sides)
        except DiceError as error:
            self.problem.setText(str(error))
            self.problem.show()
            self.entry.selectAll()
        else:
            self._session.run(asked.rolling(faces))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A letter typed after the modifier is still an answer, unless it is the d of dice."""
        pressed = event.type() is QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.text().isalpha():
            if event.text() in "dD" and "D" not in self._keys:
                return False
            self.answer_key(event)
            return True
        return False

    def event(self, event: QEvent) -> bool:
        # While it has the keyboard, plain keys are answers and not the window's shortcuts.
        if event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            modified = event.modifiers() & (
                Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
            )
            if not modified and event.text():
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.answer_key(event)

    def answer_key(self, event: QKeyEvent) -> None:
        answer = self._default if is_enter(event) else self._keys.get(latin(event).text().upper())
        if event.key() == Qt.Key.Key_Escape:
            self._escape()
        elif answer is None:
            if event.text().isdigit() and not self.entry.isHidden():
                self.entry.setFocus()
                self.entry.insert(event.text())
        elif not event.isAutoRepeat():
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.always.setChecked(True)
            answer()
