"""Draws the app's SVG icon in the formats of the three systems: draw_icons.py SVG FOLDER."""

import struct
import sys
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_WINDOWS_SIZES = (16, 24, 32, 48, 64, 256)
_MACOS_KINDS = {32: b"ic11", 64: b"ic12", 128: b"ic07", 256: b"ic08", 512: b"ic09"}


def draw_icons(svg: Path, folder: Path) -> None:
    pngs = {size: _draw(svg, size, folder) for size in (*_WINDOWS_SIZES, *_MACOS_KINDS)}
    (folder / "app.ico").write_bytes(_ico(pngs))
    (folder / "app.icns").write_bytes(_icns(pngs))


def _draw(svg: Path, size: int, folder: Path) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter)
    path = folder / f"{size}.png"
    image.save(str(path))
    return path.read_bytes()


def _ico(pngs: dict[int, bytes]) -> bytes:
    """Qt's own writers put a single size in a file, which the system then scales badly."""
    index, images = struct.pack("<3H", 0, 1, len(_WINDOWS_SIZES)), b""
    start = len(index) + 16 * len(_WINDOWS_SIZES)
    for size in _WINDOWS_SIZES:
        side, png = size % 256, pngs[size]  # The format writes 256 as 0.
        index += struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, len(png), start + len(images))
        images += png
    return index + images


def _icns(pngs: dict[int, bytes]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", len(body) + 8) + body

    return chunk(b"icns", b"".join(chunk(kind, pngs[size]) for size, kind in _MACOS_KINDS.items()))


if __name__ == "__main__":
    draw_icons(Path(sys.argv[1]), Path(sys.argv[2]))
