"""One page with every key. Those that are in a menu are read from it."""

from collections import defaultdict

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.pages.table.actions.declare_form import ACTION_KEYS
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    button,
    column,
    label,
    native_keys,
    row,
    scrolling,
)
from dorms_desktop.ui.window.menu_entries import MenuEntry

_NOT_IN_MENUS = {
    "On the board": (
        ("Click", "Select a token, and make it the target"),
        ("Ctrl+click", "Select several, as does a box"),
        ("Arrows", "Move the selection, or who is acting"),
        ("Shift+arrows", "Move for free, as does Shift+drag"),
        ("Esc", "Back to whose turn it is"),
    ),
    "Attacking": (
        ("Enter", "Roll"),
        ("0 to 9", "Type the d20 from the table"),
        ("W", "Next weapon"),
        ("M", "Next maneuver"),
        ("L", "Close in on the target"),
        ("F, S", "Flank, subdue"),
        ("V, X", "Advantage, disadvantage"),
        ("R, B, Q", "Throw, one blow, charge bonus"),
    ),
    "Casting": (
        ("0 to 9, W", "Pick a spell or an item"),
        ("T", "Aim elsewhere"),
        ("L", "Choose who is caught"),
        ("F", "Spare friends"),
        ("V, X", "Sway the saves"),
        ("B", "By hand"),
        ("Enter", "Cast"),
    ),
    "Declaring": (
        *((key, action.value) for key, action in ACTION_KEYS.items()),
        ("H", "Hold"),
        ("0 to 9", "Choose a detail"),
        ("Enter", "Keep it, and go on"),
    ),
}
_COLUMNS = (
    ("Fight", "Attacking"),
    ("On the board", "Tokens"),
    ("Explore",),
    ("Declaring", "File", "Edit"),
    ("Casting", "View", "Players", "Help"),
)


def _section(title: str, keys: list[tuple[str, str]]) -> QLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(1)
    grid.setColumnStretch(1, 1)
    grid.setColumnMinimumWidth(0, em(5.2))
    for number, (key, text) in enumerate(keys):
        for place, part in enumerate((label(native_keys(key), "accent"), label(text, wrap=True))):
            part.setFont(font(0.93))
            part.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(part, number, place)
    return column(label(title, "caption"), grid, spacing=3)


class ShortcutsPage(Dialog):
    def __init__(self, window: QWidget, entries: list[MenuEntry]) -> None:
        super().__init__(window, "Keyboard shortcuts")
        self.keys = defaultdict(list, {title: list(keys) for title, keys in _NOT_IN_MENUS.items()})
        for entry in entries:
            if entry.key:
                self.keys[entry.menu].append((entry.key, entry.text))
        columns = [
            (column(*(_section(t, self.keys[t]) for t in titles), STRETCH, spacing=12), 1)
            for titles in _COLUMNS
        ]
        close = row(STRETCH, button("Close", self.accept))
        self.setLayout(column((scrolling(row(*columns, spacing=16)), 1), close, margin=14))
        self.resize(window.size().boundedTo(QSize(em(78), em(39))))
