"""What has just happened to a token, shown on it for a moment. Nothing waits for it."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from PySide6.QtCore import QLineF, QMargins, QObject, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPen, QRegion
from PySide6.QtWidgets import QWidget

from dorms_desktop.rules.model.log import Blow
from dorms_desktop.rules.model.state import State
from dorms_desktop.ui.base.theme import colors
from dorms_desktop.ui.widgets.faces.token_art import stamp_pill

_MILLISECONDS = 1_300
_SPILL = QMargins(12, 6, 12, 6)
_Within = Callable[[QRect], Iterable[tuple[str, QRect]]]


class Flash(Struct, frozen=True):
    """A `change` of hit points, or else `words`. `came_from` is the place that it has left."""

    change: int = 0
    words: str = ""
    came_from: int | None = None

    @property
    def text(self) -> str:
        return f"{self.change:+d}".replace("-", "−") if self.change else self.words


def blow_flashes(blows: Iterable[Blow]) -> dict[str, Flash]:
    """The blows of a routine, or of a crowd, add up."""
    found: dict[str, Flash] = {}
    for blow in blows:
        before = found.get(blow.target, Flash(words="miss"))
        found[blow.target] = Flash(
            before.change - blow.dealt, "no harm" if blow.hit else before.words
        )
    return found


def flashes_between(
    old: State, new: State, ids: Iterable[str], blows: Iterable[Blow]
) -> dict[str, Flash]:
    """A mount's shows on its rider."""
    found = {who: x for who, x in blow_flashes(blows).items() if who in new.combatants}
    for who in filter(lambda who: who in old.combatants and who in new.combatants, ids):
        change, left = new.creature(who).hp - old.creature(who).hp, old.combatants[who].place
        if left != new.combatants[who].place:
            found[who] = Flash(change, came_from=left)
        elif change and not (who in found and found[who].change):
            found[who] = Flash(change)
    return {new.combatants[who].rider or who: flash for who, flash in found.items()}


class Flashes(QObject):
    def __init__(
        self,
        board: QWidget,
        cell: Callable[[str], QRect | None],
        zones: Callable[[], dict[int, QRect]],
    ) -> None:
        super().__init__(board)
        self._board, self._cell, self._zones = board, cell, zones
        self.shown: dict[str, Flash] = {}
        self._area = QRect()
        self.timer = QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self.timer.timeout.connect(lambda: self.show({}))

    def show(self, flashes: dict[str, Flash]) -> None:
        """In place of any that are still showing."""
        self._board.update(self._area)
        self.shown, self._area = flashes, QRect()
        for who, flash in self.shown.items():
            if cell := self._cell(who):
                self._area |= cell + _SPILL
                if flash.came_from is not None:
                    start = self._zones()[flash.came_from].center().x()
                    self._area |= QRect(start, cell.top(), 1, cell.height()) + _SPILL
        if self.shown:
            self._board.update(self._area)
            self.timer.start()

    def paint(self, painter: QPainter, unit: float, within: _Within = lambda area: ()) -> None:
        """A trail passes behind the tokens `within` its way, lest they seem to have moved."""
        theme = colors()
        for who, flash in self.shown.items():
            if (cell := self._cell(who)) is None:
                continue
            middle = cell.top() + cell.height() * 0.34
            if flash.came_from is not None:
                start = self._zones()[flash.came_from].center().x()
                end = cell.left() if start < cell.left() else cell.right()
                dots = QPen(QColor(theme.accent_text), unit / 5, Qt.PenStyle.DotLine)
                dots.setCapStyle(Qt.PenCapStyle.RoundCap)
                painter.setPen(dots)
                clear = QRegion(self._area)
                for _, taken in within(QRect(min(start, end), round(middle), abs(end - start), 1)):
                    clear -= taken
                painter.setClipRegion(clear)
                painter.drawLine(QLineF(start, middle, end, middle))
                painter.setClipping(False)
            if flash.text:
                harmless = theme.good if flash.change else theme.muted
                fill = theme.danger if flash.change < 0 else harmless
                pixels = min(unit * (1.3 if flash.change else 0.9), cell.height() * 0.45)
                room = QRectF(cell.left() - 10, middle, cell.width() + 20, 0)
                stamp_pill(painter, room, flash.text, pixels, theme.panel, theme.panel, fill)
