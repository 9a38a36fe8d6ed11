"""The bar across the top: page tabs, what is going on, and the tools used most."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QTabBar

from dorms_desktop.rules.model.clock import time_of_day
from dorms_desktop.rules.model.fight import Phase
from dorms_desktop.rules.model.state import State
from dorms_desktop.ui.base.icons import put_icon
from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import button, literal, native_keys, row, tooltip
from dorms_desktop.ui.window.menus import Menus
from dorms_desktop.ui.window.pages import Pages

_UNDO_LINES = 12.5
_ROOMY_LINES = 74


def headline(state: State) -> str:
    fight = state.fight
    if fight is None:
        return f"{state.settings.name[:60]} · {time_of_day(state.clock.now)}"
    stages = {Phase.SETUP: "Setting out", Phase.AFTERMATH: "Aftermath"}
    return f"{fight.name[:60]} · {stages.get(fight.phase, f'Round {fight.round}')}"


class Header(QFrame):
    def __init__(self, pages: Pages, menus: Menus) -> None:
        super().__init__()
        self._pages = pages
        self._session = session = pages.session
        self.setProperty("role", "bar")
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Pages")
        self.tabs.setDrawBase(False)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setFont(font(1.05, bold=True))
        self.tabs.setAcceptDrops(True)
        self.tabs.setChangeCurrentOnDrag(True)
        for number, page in enumerate(Page, 1):
            self.tabs.setTabToolTip(self.tabs.addTab(page.value), native_keys(f"Ctrl+{number}"))
        self.tabs.currentChanged.connect(lambda index: pages.show_page(list(Page)[index]))
        pages.turned.connect(self._show_tab)
        self.title = ElidedLabel()
        self.title.mode = Qt.TextElideMode.ElideMiddle  # The round is at its end.
        self.title.setFont(font(1.45, title=True))
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.undo = button("Undo", session.undo, icon_name="undo-2")
        self.undo.setFixedWidth(em(_UNDO_LINES))
        self.redo = button("", session.redo, icon_name="redo-2", tip="Redo")
        self._tools = {
            text: button(text, show, icon_name=icon, tip=tip)
            for text, show, icon, tip in (
                ("Dice", menus.show_dice, "dices", "Dice (Ctrl+D)"),
                ("Players", menus.show_players, "monitor", "Player window (F9)"),
                ("Print", menus.show_print, "printer", "Print (Ctrl+P)"),
            )
        }
        for text, tool in self._tools.items():
            tool.setAccessibleName(text)
        self._roomy = True
        tools = self._tools.values()
        self.phones: QPushButton | None = None
        self._row = layout = row(
            self.tabs, (self.title, 1), self.undo, self.redo, *tools, spacing=6
        )
        layout.setContentsMargins(8, 0, 8, 2)
        self.setLayout(layout)
        self._menus = menus
        session.changed.connect(self._refresh)
        session.prompt_changed.connect(self._refresh)
        session.players.phones_changed.connect(self._show_phones)
        self._refresh()

    def _show_phones(self) -> None:
        summary = self._session.players.summary
        if self.phones is None:
            self.phones = button(summary, self._menus.show_invite, icon_name="phone")
            self._row.insertWidget(self._row.indexOf(self.undo), self.phones)
        self.phones.setAccessibleName(f"Phones: {summary}")
        self.phones.setToolTip(tooltip(f"Phones: {summary} (F8)"))
        self.phones.setVisible(bool(summary))
        self._word_the_tools()

    def _word_the_tools(self) -> None:
        """While the phones are on, their news takes the room of the other buttons' words."""
        summary = self._session.players.summary
        words = {tool: "" if summary else text for text, tool in self._tools.items()}
        for tool, text in (words | ({self.phones: summary} if self.phones else {})).items():
            if tool.text() != (shown := text if self._roomy else ""):
                tool.setText(shown)
                put_icon(tool, tool.property("icon_name"))

    def _show_tab(self) -> None:
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(Page).index(self._pages.current))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A narrow window, or a large font, leaves the buttons only their icons."""
        roomy = self.width() >= em(_ROOMY_LINES)
        # Fixed both ways, or each new wording would lay out the whole window again.
        self.undo.setFixedSize(em(_UNDO_LINES if roomy else 2.8), self.undo.sizeHint().height())
        if roomy != self._roomy:
            self._roomy = roomy
            self._refresh()
            self._word_the_tools()
            put_icon(self.undo, "undo-2")

    def _refresh(self) -> None:
        self.title.setText(headline(self._session.state))
        undo, redo = self._menus.refresh_history()
        elide = Qt.TextElideMode.ElideRight
        short = self.undo.fontMetrics().elidedText(undo, elide, em(_UNDO_LINES - 3))
        self.undo.setText(literal(short) if self._roomy else "")
        self.undo.setAccessibleName(undo)
        self.undo.setToolTip(tooltip(undo + native_keys(" (Ctrl+Z)")))
        self.redo.setToolTip(tooltip(redo + native_keys(" (Ctrl+Y)")))
        self.undo.setEnabled(self._menus.undo.isEnabled())
        self.redo.setEnabled(self._menus.redo.isEnabled())
