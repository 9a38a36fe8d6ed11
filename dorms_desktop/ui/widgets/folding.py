"""Two groups of controls side by side, which go one above the other where they do not fit."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

_SPACING = 6


class Folding(QWidget):
    def __init__(self, first: QLayout, second: QLayout, stretch: tuple[int, int] = (1, 0)) -> None:
        super().__init__()
        self._groups = first, second
        self._box = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(_SPACING)
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        for group, share in zip(self._groups, stretch, strict=True):
            self._box.addLayout(group, share)

    def minimumSizeHint(self) -> QSize:
        width = max(group.minimumSize().width() for group in self._groups)
        return QSize(width, self._box.minimumSize().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            needed = sum(group.minimumSize().width() for group in self._groups) + _SPACING
            way = QBoxLayout.Direction
            self._box.setDirection(way.LeftToRight if needed <= self.width() else way.TopToBottom)
        return super().event(event)
