"""A button's menu of what the record allows just now."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QPushButton

from dorms_desktop.ui.widgets.parts import action


def drop_down(button: QPushButton, fill: Callable[[QMenu], None]) -> QMenu:
    """It is emptied and handed to `fill` each time that it opens."""
    menu = QMenu(button)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    button.setMenu(menu)
    return menu


def add_tick(menu: QMenu, text: str, is_on: bool, toggle: Callable[[], object]) -> None:
    entry = action(menu, text, toggle)
    entry.setCheckable(True)
    entry.setChecked(is_on)
    menu.addAction(entry)
