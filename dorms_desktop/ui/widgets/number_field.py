"""The one field for numbers. It takes sums, dice and units, and never alters what it refuses."""

from collections.abc import Callable
from typing import Any, ClassVar

from PySide6.QtCore import QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QHideEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLabel, QToolTip, QWidget

from dorms_desktop.dice.amounts import Quantity, figure
from dorms_desktop.dice.rollers import RandomRoller, Roller
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.model import clock
from dorms_desktop.rules.model.record import AMOUNT_BOUNDS, BONUS_BOUNDS, HIT_POINT_BOUNDS
from dorms_desktop.rules.model.tables import Defaults
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.keys import PASSING_FOCUS, CampaignUndo, is_enter
from dorms_desktop.ui.widgets.parts import announce, mark_invalid, tooltip

XP = Quantity(AMOUNT_BOUNDS, "XP")
# As on the board: -7 wounds, +3 heals, and =-2 sets.
HIT_POINTS = Quantity(HIT_POINT_BOUNDS, by_change=True)
_NOTE_MS = 5000


def coins(coin: str, rates: Defaults) -> Quantity:
    sizes = {"gp": rates.sp_per_gp * rates.cp_per_sp, "sp": rates.cp_per_sp, "cp": 1}
    return Quantity(AMOUNT_BOUNDS, coin, sizes)


def duration(bounds: tuple[int, int], unit: str, rates: Defaults) -> Quantity:
    """Counted in `unit`, such as "round"."""
    sizes = {f"{name}s": size for name, size in clock.units(rates.turn_minutes).items()}
    return Quantity(bounds, f"{unit}s", sizes)


class NumberField(QAbstractSpinBox):
    """`value()` follows the typing. While the text is refused, it is the value from before.

    Enter stops at a refused field. Whatever else acts on the value asks `all_read` first.
    """

    valueChanged = Signal(object)
    problem_changed = Signal()
    roller: ClassVar[Roller] = RandomRoller()

    def __init__(
        self,
        name: str,
        takes: Quantity | tuple[int, int] | Callable[[], Quantity] = BONUS_BOUNDS,
        value: float | None = 0,
        width: float = 3.9,
        empty: str | None = None,
        word: str = "",
        arrows: bool = True,
    ) -> None:
        """`takes` is a function where it changes with the campaign. `width` is in lines of text.

        With an `empty` placeholder it may be left empty, for None. `word` is as in "vs {}".
        """
        super().__init__()
        self.takes = takes
        self.problem = self.working = self._own_tip = ""
        self._width, self._optional = em(width), empty is not None
        self._word = word or ("{:+}" if takes == BONUS_BOUNDS else "{}")
        self._value: Any = None
        self._before: Any = None
        self._faces: _RolledOnce | None = None  # While text is being typed.
        self._note: _Note | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if not arrows:
            self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.lineEdit().setMaxLength(2**31 - 1)
        self.lineEdit().setPlaceholderText(empty or "")
        self.lineEdit().textEdited.connect(self._read)
        CampaignUndo(self)
        self._show(value)

    @property
    def quantity(self) -> Quantity:
        takes = self.takes() if callable(self.takes) else self.takes
        return takes if isinstance(takes, Quantity) else Quantity(takes)

    def value(self) -> Any:
        return self._value

    def setValue(self, value: float | None) -> None:
        was = self._value
        if value != was or self._faces:
            self._show(value)
        if value != was:
            self.valueChanged.emit(value)

    def show_value(self, value: float | None) -> None:
        """Emits nothing, and leaves the typing alone if that is where the value came from."""
        if value != self._value:
            self._show(value)

    def enter(self, text: str) -> None:
        """As if it had been typed."""
        self.lineEdit().setText(text)
        self._read(text)

    def settle(self) -> bool:
        """Ends the typing, or says why it cannot."""
        if self.problem:
            self._say(self.problem)
        elif self._faces:
            self.drop_text()
        return not self.problem

    def drop_text(self) -> None:
        """Shows the plain value again."""
        self._show(self._value)

    def _show(self, value: float | None) -> None:
        self._value = self._before = value
        self._faces = None
        shown = figure(value).replace(",", "") if isinstance(value, float) else value
        self.lineEdit().setText("" if value is None else self._word.format(shown))
        if self._note and self.problem:
            self._note.hide()
        self._set_problem("")

    def _read(self, text: str) -> None:
        # A die is rolled once, so typing its unit after it does not roll it again.
        self._faces = self._faces or _RolledOnce(self.roller)
        was, quantity = self._value, self.quantity
        text = text.strip().removeprefix(self._word.partition("{")[0].strip())
        self._value, self.working, problem = None, "", ""
        if text or not self._optional:
            try:
                reading = quantity.read(text, self._before, self._faces.again())
                self._value = (float if quantity.decimals else int)(reading.value)
                self.working = reading.working
            except DormsError as error:
                self._value, problem = self._before, str(error)
        self._set_problem(problem)
        self._say(self.working)
        if self._value != was:
            self.valueChanged.emit(self._value)

    def _set_problem(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            mark_invalid(self, problem)
            self.problem_changed.emit()

    def _say(self, text: str) -> None:
        """Under the field. A real tooltip would go as soon as the focus moved."""
        if text and self.isVisible():
            self._note = self._note or _Note(self)
            self._note.say(text, self)
        elif self._note:
            self._note.hide()

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        """Stops at the bounds. Below the least, a field that may be empty becomes so."""
        if self.settle():
            least, most = self.quantity.bounds
            if self._value is None:
                self.setValue(max(least, 0) if steps > 0 else None)
            elif self._optional and steps < 0 and self._value == least:
                self.setValue(None)
            else:
                self.setValue(max(least, min(most, self._value + steps)))
            self.selectAll()

    def sizeHint(self) -> QSize:
        return QSize(self._width, super().sizeHint().height() - 3)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def enterEvent(self, event: QEnterEvent) -> None:
        """Unless it has been given a tooltip, it says what it takes just now."""
        if self.toolTip() in ("", self._own_tip):
            tip = f"{self.accessibleName()}: {self.quantity.wanted()}. Sums and dice will do."
            self._own_tip = tooltip(tip)
            self.setToolTip(self._own_tip)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.problem:
            self.drop_text()
            self.selectAll()
        elif is_enter(event) and not self.settle():
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() is Qt.FocusReason.MouseFocusReason:
            # After the click has placed the cursor, so that typing replaces the number.
            QTimer.singleShot(0, self, self.selectAll)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in PASSING_FOCUS:
            self.settle()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._say("")
        super().hideEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page past it does not change it."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class _RolledOnce:
    def __init__(self, roller: Roller) -> None:
        self._roller = roller
        self._rolled: dict[tuple[int, int, int], tuple[int, ...]] = {}
        self._place = 0

    def again(self) -> "_RolledOnce":
        self._place = 0
        return self

    def faces(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        self._place += 1
        if (key := (self._place, count, sides)) not in self._rolled:
            self._rolled[key] = self._roller.faces(count, sides, purpose)
        return self._rolled[key]


class _Note(QLabel):
    def __init__(self, field: QWidget) -> None:
        super().__init__(field, Qt.WindowType.ToolTip | Qt.WindowType.WindowTransparentForInput)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "note")
        self.setWordWrap(True)
        self._timer = QTimer(self, singleShot=True, interval=_NOTE_MS)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str, field: QWidget) -> None:
        self.setText(text if len(text) < 240 else f"{text[:100]}…{text[-130:]}")
        self.setFont(QToolTip.font())
        self.ensurePolished()
        width = min(em(22), self.fontMetrics().horizontalAdvance(self.text()) + em(1.5))
        self.resize(width, self.heightForWidth(width))
        room, top = field.screen().availableGeometry(), field.mapToGlobal(QPoint())
        below = top.y() + field.height() + 2
        fits = below + self.height() < room.bottom()
        self.move(min(top.x(), room.right() - width), below if fits else top.y() - self.height())
        self.show()
        self._timer.start()
        announce(field, self.text())


def all_read(form: QWidget) -> bool:
    """Whether every number on show in `form` stands. If not, the GM is taken to the first."""
    for field in form.findChildren(NumberField):
        if field.isVisibleTo(form) and field.isEnabled() and not field.settle():
            field.setFocus()
            field.selectAll()
            return False
    return True


def when_read(form: QWidget, act: Callable[[], object]) -> Callable[[], object]:
    """For a button that acts on the numbers in `form`."""
    return lambda: all_read(form) and act()
