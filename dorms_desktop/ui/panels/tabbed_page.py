"""A page of tabs, each of which is built when first wanted."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtWidgets import QStackedWidget, QWidget

from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.widgets.parts import STRETCH, column, row, tab_bar

Tab = TypeVar("Tab", bound=QWidget)


class TabbedPage(QWidget):
    def __init__(
        self, session: Session, name: str, kinds: Mapping[str, Callable[[Session], QWidget]]
    ) -> None:
        """`kinds` has each tab's class under its title."""
        super().__init__()
        self._session = session
        self._kinds = list(kinds.values())
        self._built: dict[object, Any] = {}
        self._stack = QStackedWidget()
        self.tabs = tab_bar(name, kinds)
        self._lay_out()
        self._turned()
        self.tabs.currentChanged.connect(self._turned)

    def _lay_out(self) -> None:
        self.setLayout(column(row(self.tabs, STRETCH), (self._stack, 1), spacing=6))

    def tab(self, kind: Callable[[Session], Tab]) -> Tab:
        if kind not in self._built:
            self._built[kind] = kind(self._session)
            self._stack.addWidget(self._built[kind])
        tab: Tab = self._built[kind]
        return tab

    def turn_to(self, kind: Callable[[Session], Tab]) -> Tab:
        self.tabs.setCurrentIndex(self._kinds.index(kind))
        return self.tab(kind)

    def _turned(self) -> None:
        self._session.commit_drafts()
        self._show_tab(self.tab(self._kinds[self.tabs.currentIndex()]))

    def _show_tab(self, tab: Any) -> None:
        self._stack.setCurrentWidget(tab)
        if tab.focusProxy():  # It has a place where typing starts.
            self.setFocusProxy(tab)
