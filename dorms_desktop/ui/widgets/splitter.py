"""A splitter that remembers where the GM left it."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from dorms_desktop.ui.preferences import preferences


class Splitter(QSplitter):
    def __init__(
        self,
        name: str,
        *panes: tuple[QWidget, int, int],
        orientation: Qt.Orientation = Qt.Orientation.Horizontal,
    ) -> None:
        """A pane is a widget, its first size and its stretch."""
        super().__init__(orientation)
        self._key = f"splitters/{name}"
        self.setChildrenCollapsible(False)
        self.setHandleWidth(8)
        for index, (widget, _, stretch) in enumerate(panes):
            self.addWidget(widget)
            self.setStretchFactor(index, stretch)
        self.setSizes([size for _, size, _ in panes])
        if isinstance(saved := preferences().value(self._key), QByteArray):
            self.restoreState(saved)
        self.splitterMoved.connect(self._remember)

    def _remember(self) -> None:
        preferences().setValue(self._key, self.saveState())
