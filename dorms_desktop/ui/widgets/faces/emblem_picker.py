"""All the emblems, to pick one for a character or a monster."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from dorms_desktop.ui.base.emblems import emblems
from dorms_desktop.ui.base.icons import icon_pixmap
from dorms_desktop.ui.base.theme import colors, em, font
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, field, row

_EMBLEM = Qt.ItemDataRole.UserRole


class EmblemPicker(Dialog):
    def __init__(self, parent: QWidget, picked: Callable[[str | None], object]) -> None:
        """`picked` gets None for the emblem that goes with the name or class."""
        super().__init__(parent, "Choose an emblem")
        self._picked = picked
        self.search = field("Find an emblem", "Find: wolf, knight, ghost…")
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setAccessibleName("Emblems")
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setIconSize(QSize(em(2.8), em(2.8)))
        self.list.setFont(font(0.9))
        buttons = (
            button("Go by the name", lambda: self._finish(None)),
            STRETCH,
            button("Cancel", self.reject),
            button("Choose", self._take, "primary"),
        )
        self.setLayout(column(self.search, (self.list, 1), row(*buttons), margin=12))
        self.resize(em(47), em(32))
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._take)
        self.list.itemActivated.connect(self._take)
        self._find("")

    def _find(self, text: str) -> None:
        self.list.clear()
        for emblem, names in sorted(emblems().items(), key=lambda each: each[1]):
            if name := next((name for name in names if text.casefold().strip() in name), None):
                glyph = QIcon(icon_pixmap(emblem, colors().text, em(5.6), "emblems"))
                item = QListWidgetItem(glyph, name.capitalize(), self.list)
                item.setData(_EMBLEM, emblem)
                item.setSizeHint(QSize(em(6.2), em(4.8)))
        self.list.setCurrentRow(0)

    def _take(self) -> None:
        if self.list.count():
            self._finish(self.list.currentItem().data(_EMBLEM))

    def _finish(self, emblem: str | None) -> None:
        self._picked(emblem)
        self.accept()
