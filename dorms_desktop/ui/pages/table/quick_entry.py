"""Typing -7, +3 or =12 over the board wounds, heals or sets hit points."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from dorms_desktop.dice.expression import DiceError
from dorms_desktop.dice.notation import read_dice
from dorms_desktop.dice.rollers import RandomRoller
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.actions.affect import Affect
from dorms_desktop.rules.edits.tokens import SetHitPoints
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.figures.wording import names
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.keys import is_enter
from dorms_desktop.ui.widgets.number_field import HIT_POINTS
from dorms_desktop.ui.widgets.parts import button, column, field, label, row, set_role

SIGNS = ("-", "−", "+", "=")
_HINT = "-7 or -2d6 wounds, +3 heals, =12 sets. Then Enter."


def _command(text: str, ids: tuple[str, ...], session: Session) -> Command:
    sign, amount = text[:1], text[1:].strip()
    if sign not in SIGNS or not amount:
        raise DiceError(_HINT)
    if sign != "=":
        read_dice(amount)
        return Affect(ids, healing=amount) if sign == "+" else Affect(ids, damage=amount)
    reading = HIT_POINTS.read(text, None, RandomRoller())
    if len(ids) > 1:
        raise DiceError("Hit points are set for one token at a time.")
    if reading.working:
        session.notice.emit(reading.working)
    return SetHitPoints(ids[0], int(reading.value))


class QuickEntry(QFrame):
    def __init__(self, session: Session, over: QWidget) -> None:
        super().__init__(over)
        self._session, self._over = session, over
        self._ids: tuple[str, ...] = ()
        self.setProperty("role", "question")
        self.who, self.hint = ElidedLabel(), label(wrap=True)
        self.who.setFont(font(1.1, bold=True))
        self.entry = field("Hit points lost or gained")
        self.entry.setFixedWidth(em(7))
        self.entry.installEventFilter(self)
        self.setLayout(
            column(
                row((self.who, 1), self.entry, button("OK", self._apply)),
                self.hint,
                spacing=4,
                margin=10,
            )
        )
        self.hide()

    def open(self, ids: tuple[str, ...], sign: str) -> None:
        self._ids = ids
        self.who.setText(names(self._session.state, ids))
        self.entry.setText(sign)
        self._tell(_HINT, "muted")
        self.show()
        self.entry.setFocus()

    def _tell(self, text: str, role: str) -> None:
        self.hint.setText(text)
        set_role(self.hint, role)
        self.resize(em(24), self.heightForWidth(em(24)))
        over = self._over
        self.move(over.width() - self.width() - em(), (over.height() - self.height()) // 2 + em())

    def _apply(self) -> None:
        try:
            command = _command(self.entry.text().strip(), self._ids, self._session)
        except DormsError as error:
            self._tell(str(error), "error")
        else:
            self._over.setFocus()
            self._session.run(command)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusOut:
            self.hide()
        elif event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if is_enter(event):
                self._apply()
                return True
            if event.key() == Qt.Key.Key_Escape:
                self._over.setFocus()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keeps the arrows from moving a token underneath."""
