"""What waits without blocking: parting blows, morale checks, held actions and the end."""

from itertools import islice, zip_longest

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QScrollArea, QWidget

from dorms_desktop.dice.expression import DiceError
from dorms_desktop.rules.actions.attack import TakePartingBlows
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.mechanics.morale import CheckMorale
from dorms_desktop.rules.model.fight import Situation
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.views.waiting import Waiting, parting_odds, waiting
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.pages.table.actions.attack_cards import percent
from dorms_desktop.ui.pages.table.actions.form import tick_box
from dorms_desktop.ui.widgets.keys import is_enter
from dorms_desktop.ui.widgets.number_field import NumberField, all_read
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, row, wrappable
from dorms_desktop.ui.widgets.tab_order import FLOATING

TAKE_KEY, IGNORE_KEY = "Y", "I"
_MOST_LETTERS = 160
_MOST_CARDS = 40
_ROW_LINES = 12.6  # The width that two controls need side by side.
_GAP, _SCROLL_BAR = 4, 9
_LOG_LINES = 9  # Left uncovered: the field for rolls, and the last entry.


def _odds_text(state: State, blows: TakePartingBlows) -> str:
    try:
        struck, odds = parting_odds(state, blows)
    except DiceError:
        return "Too many outcomes to count"
    several = len({blow.target for blow in blows.blows}) > 1
    figures = [
        f"{percent(odds.hit)} {'any hit' if blows.blows[1:] else 'to hit'}",
        f"mean {float(odds.mean_damage):.1f}",
        *([] if odds.drop is None else [f"{percent(odds.drop)} to drop"]),
    ]
    at = f"At {state.name(struck)[:30]}: " if several or struck != blows.blows[0].target else ""
    return at + " · ".join(figure.replace(" ", "\N{NO-BREAK SPACE}") for figure in figures)


class _Lines(QLabel):
    """Wrapped text in a given width. Qt's own hints would try it at several others."""

    def __init__(self, scale: float) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setFont(font(scale))

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    minimumSizeHint = sizeHint


class _Card(QFrame):
    """Kept and reworded, since making widgets would be most of the cost of a move."""

    answered = Signal()
    reworded = Signal()

    def __init__(self, session: Session, parent: QWidget, keyed: bool) -> None:
        super().__init__(parent)
        self.setObjectName(FLOATING)
        self._item: Waiting | None = None
        self._session, self._keyed = session, keyed
        self.setProperty("role", "question")
        self._text, self.odds = _Lines(0.94), _Lines(0.86)
        self._take = button("", lambda: self.answer(True), "primary" if keyed else "")
        self._ignore = button("Ignore", lambda: self.answer(False), "quiet", key=IGNORE_KEY * keyed)
        buttons = row(self._take, self._ignore, STRETCH, spacing=4)
        self._modifier = NumberField("The GM's modifier to hit, or to morale")
        heading = row((self._text, 1), self._modifier, spacing=4)
        self.advantage = tick_box("Advantage", tip="Adds 1d4")
        self.disadvantage = tick_box("Disadvantage", tip="Subtracts 1d4")
        edges = row(self.advantage, self.disadvantage, STRETCH, spacing=6)
        self._layout = column(heading, self.odds, edges, buttons, spacing=4, margin=8)
        for box in (self.advantage, self.disadvantage):
            box.setFont(font(0.86))
            box.toggled.connect(self._situation_changed)
        self._modifier.valueChanged.connect(self._situation_changed)
        self._rows = edges, buttons
        self.setLayout(self._layout)

    def fold(self, narrow: bool) -> None:
        way = QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight
        for each in self._rows:
            each.setDirection(way)
        self._layout.activate()  # The panel measures the card before Qt would lay it out.

    def show_item(self, item: Waiting | None, situation: Situation) -> None:
        if item != self._item:
            self._item = None
            self._modifier.setValue(situation.modifier)
            self.advantage.setChecked(situation.advantage)
            self.disadvantage.setChecked(situation.disadvantage)
        self._item = item
        self.setVisible(item is not None)
        if item is None:
            return
        self._text.setText(wrappable(item.text, _MOST_LETTERS))
        self._modifier.setVisible(isinstance(item.take, TakePartingBlows | CheckMorale))
        for part in (self.odds, self.advantage, self.disadvantage):
            part.setVisible(isinstance(item.take, TakePartingBlows))
        self._show_odds()
        self._take.setText(item.verb + f"   {TAKE_KEY}" * self._keyed)
        self._ignore.setVisible(item.ignore is not None)

    def forget(self) -> None:
        self._item = None

    def situation(self) -> Situation:
        return Situation(
            advantage=self.advantage.isChecked(),
            disadvantage=self.disadvantage.isChecked(),
            modifier=self._modifier.value(),
        )

    def _command(self) -> Command | None:
        return self._item.taken(self.situation()) if self._item else None

    def _situation_changed(self) -> None:
        if self._item:
            self._show_odds()
            self.reworded.emit()

    def _show_odds(self) -> None:
        if isinstance(blows := self._command(), TakePartingBlows):
            self.odds.setText(_odds_text(self._session.state, blows))

    def answer(self, take: bool) -> None:
        if take and not all_read(self):
            return
        if self._item and (command := self._command() if take else self._item.ignore):
            self.answered.emit()
            self._session.run(command)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in one of its fields is for this roll, and not for the acting one's attack."""
        if is_enter(event) and any(
            x.hasFocus() for x in (self._modifier, self.advantage, self.disadvantage)
        ):
            self.answer(True)
        else:
            event.ignore()


class OffersPanel(QWidget):
    """It floats over the log's oldest lines, so that nothing moves as it comes and goes.

    The first card answers to the keys.
    """

    answered = Signal()

    def __init__(self, session: Session, log: QWidget) -> None:
        super().__init__(log)
        self._session, self._log = session, log
        self.setObjectName(FLOATING)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Spares painting the log.
        log.installEventFilter(self)
        self.items: list[Waiting] = []
        self._cards: list[_Card] = []
        self.setAccessibleName("Waiting for the GM")
        self.hide()
        session.changed.connect(self.refresh)

    def answer_first(self, take: bool) -> None:
        if self.items:
            self._cards[0].answer(take)

    def refresh(self) -> None:
        items = list(islice(waiting(self._session.state), _MOST_CARDS))
        # Odds follow hit points and conditions, which the items do not show.
        if items == self.items and not any(isinstance(x.take, TakePartingBlows) for x in items):
            return
        # What the GM has set goes with its item, which moves up as those above are answered.
        typed: dict[Waiting | None, Situation]
        typed = {x: card.situation() for x, card in zip(self.items, self._cards, strict=False)}
        self.items = items
        if not items:
            # The cards stay laid out, since the next are most often of the same kinds.
            self.hide()
            for card in self._cards:
                card.forget()
            return
        if not self._cards:
            self._content, area = QWidget(), QScrollArea()
            self._content.setObjectName("content")
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            area.setWidget(self._content)
            self.setLayout(column(area))
        while len(self._cards) < len(items):
            self._cards.append(_Card(self._session, self._content, keyed=not self._cards))
            self._cards[-1].answered.connect(self.answered)
            self._cards[-1].reworded.connect(self._fit)
        for card, item in zip_longest(self._cards, items):
            card.show_item(item, typed.get(item, Situation()))
        self._fit()
        self.show()

    def _fit(self) -> None:
        """In a small window it covers more of the log, to show the first card whole."""
        width, room = self._log.width(), self._log.height()
        height, most = self._stack_cards(width), room - em(_LOG_LINES)
        if height > (most if self.items[1:] else room):
            self._stack_cards(width - _SCROLL_BAR)
            height = min(room, max(most, self._cards[0].height() + _GAP))
        self.resize(width, height)

    def _stack_cards(self, width: int) -> int:
        """By hand, since a layout in a scroll area would wrap each text several times."""
        top, narrow = 0, width < em(_ROW_LINES)
        for card in self._cards[: len(self.items)]:
            card.fold(narrow)
            card.setGeometry(0, top, width, card.heightForWidth(width))
            top += card.height() + _GAP
        self._content.resize(width, top)
        return top

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(colors().window))

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize and self.items:
            self._fit()
        return False
