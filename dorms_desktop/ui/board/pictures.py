"""Tokens' pictures, painted once for each look and size."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPixmap

from dorms_desktop.ui.base.icons import painting
from dorms_desktop.ui.base.theme import colors
from dorms_desktop.ui.widgets.faces.token_art import TokenFace, paint_token

_MOST_KEPT = 400


class TokenPictures:
    def __init__(self, portrait: Callable[[str], QPixmap | None]) -> None:
        self._portrait = portrait
        self._look = 1.0, colors()
        # A token that is targeted and let go, or a zone that fills and empties, looks as it did.
        self._painted = lru_cache(_MOST_KEPT)(self._paint)
        # Qt's own cache holds only a few full portraits, and decoding one takes milliseconds.
        self._thumbnail = lru_cache(_MOST_KEPT)(self._shrink)

    def use_look(self, pixel_ratio: float) -> None:
        if (pixel_ratio, colors()) != self._look:
            self._look = pixel_ratio, colors()
            self._painted.cache_clear()

    def picture(self, face: TokenFace, size: QSize) -> QPixmap:
        return self._painted(face, size.width(), size.height())

    def _shrink(self, portrait_id: str, side: int) -> QPixmap | None:
        whole, smooth = self._portrait(portrait_id), Qt.TransformationMode.SmoothTransformation
        cover = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        return None if whole is None else whole.scaled(side, side, cover, smooth)

    def _paint(self, face: TokenFace, width: int, height: int) -> QPixmap:
        ratio = self._look[0]
        # In few sizes, so that a zone which grows or shrinks decodes nothing anew.
        side = max(64, 1 << round(min(width, height) * ratio * 0.6).bit_length())
        portrait = self._thumbnail(face.portrait, side) if face.portrait else None
        with painting(QSize(width, height), ratio) as (pixmap, painter):
            paint_token(painter, QRectF(0, 0, width, height), face, portrait)
        return pixmap
