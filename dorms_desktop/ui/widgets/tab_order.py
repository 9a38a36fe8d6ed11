"""Tab order by layout. Qt's own is that of creation, which puts a new row after all else."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QTabWidget, QWidget


def tab_stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    """In reading order."""
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from tab_stops(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from tab_stops(part.widget())
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        for place in range(part.count()):
            yield from tab_stops(part.widget(place))
    elif isinstance(part, QSplitter):
        for place in range(part.count()):
            yield from tab_stops(part.widget(place))
    elif part is not None:
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield part
        yield from tab_stops(part.layout())


def tab_from_first(stops: Iterable[QWidget]) -> None:
    """The first keeps its place in the window's order, and the others follow it."""
    for earlier, later in pairwise(stops):
        QWidget.setTabOrder(earlier, later)


def tab_up_to_last(stops: Iterable[QWidget]) -> None:
    """The last keeps its place in the window's order, and the others lead up to it."""
    for later, earlier in pairwise(reversed(list(stops))):
        # Qt can only put a widget after another, so the two are swapped once they are adjacent.
        QWidget.setTabOrder(later, earlier)
        QWidget.setTabOrder(earlier, later)
