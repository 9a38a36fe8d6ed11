"""The players' window: which screen it is on, and when it follows the campaign."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QMouseEvent, QScreen
from PySide6.QtWidgets import QApplication, QWidget

from dorms_desktop.ui.base.portraits import portrait_pixmap
from dorms_desktop.ui.base.preferences import preferences
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.tools.player.stage import Stage
from dorms_desktop.ui.widgets.keys import latin
from dorms_desktop.ui.widgets.parts import column

_SCREEN = "players/screen"
# Long enough for the GM's own window to repaint first, and for a burst of changes to be one.
_LAG_MS = 120


def players_screen(screens: Sequence[QScreen], gm: QScreen, remembered: str) -> QScreen | None:
    """Never the GM's own, which it would cover. None if there is no other."""
    others = [screen for screen in screens if screen is not gm]
    known = (screen for screen in others if screen.name() == remembered)
    return next(known, next(iter(others), None))


class PlayerWindow(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._open = False
        self.stage = Stage(partial(portrait_pixmap, session))
        self.lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self.lag.timeout.connect(self._refresh)
        session.players.blank_changed.connect(self._refresh)
        self.setLayout(column(self.stage))
        self.setWindowTitle("Players (F11 full screen, B blanks)")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(em(36), em(20))

    def present(self) -> None:
        """Opens it, or brings it forward if it is open."""
        if self._open:
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
            self.raise_()
            return
        self._follow(on=True)
        self._take_a_screen()

    def _follow(self, on: bool) -> None:
        """While closed it is connected to nothing, and costs nothing."""
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        self._open = on
        if on:
            self._session.changed.connect(self._refresh_soon)
            app.screenRemoved.connect(self._screen_removed)
        else:
            self._session.changed.disconnect(self._refresh_soon)
            app.screenRemoved.disconnect(self._screen_removed)
        self._refresh()

    def _refresh_soon(self) -> None:
        if not self.lag.isActive():
            self.lag.start()

    def _refresh(self) -> None:
        self.lag.stop()
        showing = self._open and not self._session.players.blank
        view = self._session.campaign.public_view() if showing else None
        self.stage.show_view(view, self._session.flashes)

    def _take_a_screen(self) -> None:
        active = QApplication.activeWindow()
        gm = active.screen() if active and active is not self else QGuiApplication.primaryScreen()
        other = players_screen(QGuiApplication.screens(), gm, str(preferences().value(_SCREEN, "")))
        room = (other or gm).availableGeometry()
        frame = QRect()
        frame.setSize(QSize(em(60), em(34)).boundedTo(room.size() * 0.85))
        frame.moveCenter(room.center())
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(other or gm)
        self.setGeometry(frame)
        # On a screen of its own it leaves the keyboard with the GM.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, other is not None)
        if other is None:
            self.showNormal()
        else:
            self.showFullScreen()
            preferences().setValue(_SCREEN, other.name())

    def _screen_removed(self) -> None:
        """The system drops a full-screen window onto the GM's screen, where it would hide all."""
        if self.isFullScreen():
            QTimer.singleShot(0, self, self._move_if_open)

    def _move_if_open(self) -> None:
        if self._open:
            self._take_a_screen()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = latin(event).key()
        if event.isAutoRepeat():
            return
        if key in (Qt.Key.Key_B, Qt.Key.Key_F10):
            self._session.notice.emit(self._session.players.toggle_blank())
        elif key == Qt.Key.Key_F11 or (key == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._open:
            self._follow(on=False)
            # A stay on the only screen says nothing of which one the players look at.
            if len(QGuiApplication.screens()) > 1:
                preferences().setValue(_SCREEN, self.screen().name())
        super().closeEvent(event)
