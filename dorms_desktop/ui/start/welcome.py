"""The first window: a new campaign, a file, the sample, or one played lately."""

import os
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLabel, QLayout, QMainWindow

from dorms_desktop import APP_NAME, __version__
from dorms_desktop.ui.base.icons import icon_pixmap
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.start.file_actions import FileActions
from dorms_desktop.ui.start.recent import Recent, recent_campaigns
from dorms_desktop.ui.start.tile import Tile
from dorms_desktop.ui.start.wording import day_text, sentence_case, short_path
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    action,
    button,
    clear,
    column,
    frame,
    label,
    row,
    scrolling,
    tooltip,
)

_NOTHING_YET = (
    "Campaigns that you play will be listed here.\n\n"
    "New to the app? The sample starts in the middle of a fight."
)


class Welcome(QMainWindow):
    chosen = Signal(Path)
    dropped = Signal(Path)

    def __init__(self, actions: FileActions) -> None:
        super().__init__()
        self.setWindowTitle(APP_NAME)
        self.setAcceptDrops(True)
        self.new = Tile(
            "New campaign", "All it needs is a name", "plus", actions.new_campaign, "primary"
        )
        self.open = Tile(
            "Open a campaign",
            "Choose a .dorms file, or drop one here",
            "folder-open",
            actions.choose_file,
        )
        self.sample = Tile(
            "Try the sample", "A party of four, ambushed at a ford", "swords", actions.open_sample
        )
        self.restore = button("Restore from a backup…", actions.choose_backup, "quiet")
        self.recent: list[Tile] = []
        self._list = column(spacing=2)
        footer = row(label(f"Version {__version__}", "muted"), STRETCH, self.restore)
        tiles = self.new, self.open, self.sample
        start = frame(column(_masthead(), STRETCH, *tiles, STRETCH, footer, margin=em(1)), "panel")
        start.setFixedWidth(em(25))
        lately = column(label("Recent campaigns", "caption"), scrolling(self._list), margin=em(1))
        body = row(start, (frame(lately, "panel"), 1), margin=8)
        self.setCentralWidget(frame(body))
        self.addAction(action(self, "New campaign", self.new.click, "Ctrl+N"))
        self.addAction(action(self, "Open", self.open.click, "Ctrl+O"))
        self.addAction(action(self, "Quit", self.close, "Ctrl+Q"))
        self.list_recent()
        room = self.screen().availableGeometry()
        self.resize(QSize(em(54), em(31)).boundedTo(room.size() * 0.95))
        # Placed now, since a dialog that opens with it is centered on where it is said to be.
        self.move(room.center() - self.rect().center())
        self.new.setFocus()

    def list_recent(self) -> None:
        clear(self._list)
        self.recent = [self._tile(recent) for recent in recent_campaigns()]
        for tile in self.recent:
            self._list.addWidget(tile)
        if self.recent:
            self._list.addStretch(1)
        else:
            hint = label(_NOTHING_YET, "muted", wrap=True)
            hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._list.addWidget(hint)

    def _tile(self, recent: Recent) -> Tile:
        found = os.path.lexists(recent.path)
        when = day_text(datetime.fromtimestamp(recent.opened, UTC)) if found else "not found"
        line = f"{sentence_case(when)} · {short_path(recent.path, 2)}"
        opener = partial(self.chosen.emit, recent.path)
        tile = Tile(recent.name, line, "book-open" if found else "triangle-alert", opener, "quiet")
        tile.setToolTip(tooltip(str(recent.path)))
        return tile

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            event.acceptProposedAction()
            self.dropped.emit(path)


def _masthead() -> QLayout:
    emblem = QLabel()
    emblem.setPixmap(icon_pixmap("app", "", em(10)))
    emblem.setScaledContents(True)
    emblem.setFixedSize(em(5), em(5))
    name = label(APP_NAME)
    name.setFont(font(2.5, title=True))
    motto = label("The game master's table for Dorms and Dragons", "muted", wrap=True)
    for words in (name, motto):
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    layout = column(row(STRETCH, emblem, STRETCH), name, motto, spacing=2)
    layout.setContentsMargins(0, em(1), 0, 0)
    return layout


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
