"""Labels, buttons and fields in the app's look. Whatever text they are given stays text."""

import html
import sys
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from dorms_desktop.ui.base.icons import put_icon
from dorms_desktop.ui.base.theme import font

STRETCH = None
_MOST_TOOLTIP = 1_500
_LONGEST_WORD = 30


def tooltip(text: str) -> str:
    """Qt guesses at rich text in a tooltip, so it is always given some, escaped."""
    shown = text if len(text) <= _MOST_TOOLTIP else f"{text[:_MOST_TOOLTIP]}…"
    return f"<p style='white-space:pre-wrap'>{html.escape(shown)}</p>" if text else ""


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def literal(text: str, most: int = 60) -> str:
    """For buttons, menus and tabs, which take `&` for a shortcut and never wrap."""
    return _shortened(" ".join(text.split()), most).replace("&", "&&")


def wrappable(text: str, most: int) -> str:
    """For a wrapping label, which grows with each line break and to fit its longest word."""
    return _shortened(" ".join(_shortened(word, _LONGEST_WORD) for word in text.split()), most)


def set_role(widget: QWidget, role: str) -> None:
    """Picks a look from the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        _restyle(widget)


def _restyle(widget: QWidget) -> None:
    """By an event, since `widget.style()` has PySide build all of QStyle's enums."""
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        QCoreApplication.sendEvent(widget, QEvent(QEvent.Type.Polish))
        widget.updateGeometry()
        widget.update()


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Roles: muted, accent, good, error, caption, figure and title."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text.upper() if role == "caption" else text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    if role == "caption":
        widget.setFont(font(0.82, bold=True))
    elif role in ("title", "figure"):
        widget.setFont(font(1.45, bold=True, title=role == "title"))
    return widget


def native_keys(text: str) -> str:
    """Qt takes Command for Ctrl on a Mac, so the app's own words must too."""
    if sys.platform != "darwin":
        return text
    return text.replace("Ctrl+", "⌘").replace("Ctrl", "⌘").replace("Alt+", "⌥")


def button(
    text: str,
    on_click: Callable[[], object] | None = None,
    role: str = "",
    icon_name: str = "",
    tip: str = "",
    key: str = "",
) -> QPushButton:
    """Roles: primary, quiet, tab and choice. With only an icon, `tip` also names it."""
    widget = QPushButton(f"{literal(text)}   {key}" if key else literal(text))
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setToolTip(tooltip(native_keys(tip)))
    if not text:
        widget.setAccessibleName(tip)
    if icon_name:
        put_icon(widget, icon_name)
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def action(
    parent: QWidget,
    text: str,
    on_trigger: Callable[[], object],
    *keys: str | QKeySequence.StandardKey,
) -> QAction:
    """`text` may hold a `&` shortcut mark, so pass names through `literal`."""
    result = QAction(text, parent)
    sequences = [
        [QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in keys
    ]
    result.setShortcuts(list(dict.fromkeys(each for several in sequences for each in several)))
    result.triggered.connect(lambda: on_trigger())
    return result


def field(name: str, placeholder: str = "", text: str = "") -> QLineEdit:
    widget = QLineEdit()
    widget.setMaxLength(2**31 - 1)  # Qt's own limit would silently cut text at 32,767.
    widget.setText(text)
    widget.setAccessibleName(name)
    widget.setPlaceholderText(placeholder)
    return widget


def announce(widget: QWidget, text: str) -> None:
    """Has a screen reader say it."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def mark_invalid(field: QWidget, problem: str) -> None:
    field.setProperty("invalid", bool(problem))
    field.setAccessibleDescription(problem)
    _restyle(field)


class Picker(QComboBox):
    """A drop-down of Python values, which Qt's item data would not hand back unchanged."""

    def __init__(self, name: str, choices: Iterable[tuple[str, Any]] = (), letters: int = 0):
        """With `letters`, it asks for that much width however long its choices are."""
        super().__init__()
        self._choices: list[tuple[str, Any]] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        policy = QComboBox.SizeAdjustPolicy
        self.setMinimumContentsLength(letters)
        self.setSizeAdjustPolicy(
            policy.AdjustToMinimumContentsLengthWithIcon if letters else policy.AdjustToContents
        )
        self.set_choices(choices)

    def set_choices(self, choices: Iterable[tuple[str, Any]]) -> None:
        """Keeps the chosen value if it is still there. Emits nothing."""
        fresh = list(choices)
        if fresh != self._choices:
            chosen = self.value()
            self._choices = fresh
            with QSignalBlocker(self):
                self.clear()
                self.addItems([" ".join(text[:120].splitlines()) for text, _ in fresh])
            self.set_value(chosen)

    def value(self) -> Any:
        index = self.currentIndex()
        return self._choices[index][1] if 0 <= index < len(self._choices) else None

    def set_value(self, value: Any) -> None:
        """Emits nothing, and ignores a value that is not on offer."""
        for index, (_, each) in enumerate(self._choices):
            if each == value:
                with QSignalBlocker(self):
                    self.setCurrentIndex(index)
                return

    def step(self) -> None:
        """Goes round to the next choice, as if the GM had picked it."""
        if self.count():
            self.setCurrentIndex((self.currentIndex() + 1) % self.count())
            self.activated.emit(self.currentIndex())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(600, self.view().sizeHintForColumn(0) + 24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _fill(layout: QBoxLayout, parts: Iterable[Part], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, stretch)
        else:
            layout.addLayout(item, stretch)


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    """A part is a widget or a layout, one of those paired with its stretch, or `STRETCH`."""
    layout = QHBoxLayout()
    _fill(layout, parts, spacing, margin)
    return layout


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, spacing, margin)
    return layout


def frame(layout: QLayout, role: str = "") -> QFrame:
    """Roles: panel, card, question and warning."""
    widget = QFrame()
    widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def tab_bar(name: str, titles: Iterable[str]) -> QTabBar:
    tabs = QTabBar(drawBase=False, usesScrollButtons=False)
    tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    tabs.setAccessibleName(name)
    for title in titles:
        tabs.addTab(title)
    return tabs


def scrolling(layout: QLayout) -> QScrollArea:
    content = QWidget()
    content.setObjectName("content")
    content.setLayout(layout)
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()
