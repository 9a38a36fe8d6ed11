"""The File menu's entries that lead to other campaigns, copies and backups."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from dorms_desktop.ui.start.recent import recent_campaigns
from dorms_desktop.ui.widgets.parts import action, literal, tooltip

if TYPE_CHECKING:
    from dorms_desktop.ui.start.launcher import Launcher


class FileMenu(QObject):
    def __init__(self, launcher: Launcher, menu: QMenu) -> None:
        super().__init__(menu)
        self._launcher, self._menu = launcher, menu
        self._recent = QMenu("Open &recent", menu)
        self._recent.setToolTipsVisible(True)
        self._recent.aboutToShow.connect(self._list_recent)

    def fill(self) -> None:
        launcher, menu = self._launcher, self._menu
        _add(menu, "&New campaign…", lambda: launcher.errands.new_campaign(), "Ctrl+N")
        _add(menu, "&Open…", lambda: launcher.errands.choose_file(), "Ctrl+O")
        menu.addMenu(self._recent)
        _add(menu, "Open the sa&mple", lambda: launcher.errands.open_sample())
        _add(menu, "&Close campaign", launcher.show_welcome)
        menu.addSeparator()
        _add(menu, "Save a copy else&where…", lambda: launcher.errands.save_copy(), "Ctrl+Shift+S")
        _add(menu, "Res&tore from a backup…", lambda: launcher.errands.choose_backup())
        _add(menu, "Show in &folder", lambda: launcher.errands.show_in_folder())

    def _list_recent(self) -> None:
        window = self._launcher.window
        on_show = window.session.campaign.file.path if window else None
        others = [recent for recent in recent_campaigns() if recent.path != on_show]
        self._recent.clear()
        for number, recent in enumerate(others, 1):
            file = "" if recent.path.stem == recent.name else f" ({literal(recent.path.name)})"
            text = f"&{number}  {literal(recent.name)}{file}"
            entry = action(self._recent, text, partial(self._launcher.open, recent.path))
            entry.setToolTip(tooltip(str(recent.path)))
            self._recent.addAction(entry)
        if not others:
            self._recent.addAction("No other campaigns yet").setEnabled(False)


def _add(menu: QMenu, text: str, run: Callable[[], object], *keys: str) -> None:
    menu.addAction(action(menu, text, run, *keys))
