"""Measures and wraps text for paper. Lengths are in points, whatever the screen or printer."""

import re
from functools import lru_cache

from msgspec import Struct
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from dorms_desktop.printing.fonts import TEXT_FAMILY, TITLE_FAMILY

# Qt sizes a font in whole pixels, so text is set this many times too large and scaled down.
MAGNIFICATION = 10
SMALLEST = 7.0
# More than a page can hold, so the rest of a huge note need not be measured.
_MOST_LETTERS = 14_000
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Style(Struct, frozen=True):
    size: float = 9
    bold: bool = False
    title: bool = False
    grey: bool = False

    @property
    def leading(self) -> float:
        return self.size * 1.28


@lru_cache(maxsize=256)
def font(style: Style) -> QFont:
    result = QFont(TITLE_FAMILY if style.title else TEXT_FAMILY)
    result.setPixelSize(round(style.size * MAGNIFICATION))
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setWeight(QFont.Weight.DemiBold if style.bold or style.title else QFont.Weight.Normal)
    # A ligature or an alternate has no letter behind it in a PDF, and is lost to copy and search.
    for feature in ("liga", "clig", "calt"):
        result.setFeature(QFont.Tag(feature), 0)
    return result


def width(line: str, style: Style) -> float:
    return QFontMetricsF(font(style)).horizontalAdvance(line) / MAGNIFICATION


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


@lru_cache(maxsize=4096)
def wrap(text: str, style: Style, room: float) -> tuple[str, ...]:
    paragraphs = "\n".join(map(one_line, text.splitlines()))[:_MOST_LETTERS].split("\n")
    return tuple(line for each in paragraphs for line in _wrap(each, style, room))


def _wrap(paragraph: str, style: Style, room: float) -> list[str]:
    if width(paragraph, style) <= room:
        return [paragraph]
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(paragraph, font(style))
    layout.setTextOption(option)
    layout.beginLayout()
    units, lines = paragraph.encode("utf-16-le"), []  # Qt counts in these, not in characters.
    while (line := layout.createLine()).isValid():
        line.setLineWidth(room * MAGNIFICATION)
        start, length = 2 * line.textStart(), 2 * line.textLength()
        lines.append(units[start : start + length].decode("utf-16-le").strip())
    layout.endLayout()
    return lines


def trail_off(line: str, style: Style, room: float) -> str:
    """The line with an ellipsis, shortened to make room for it."""
    while line and width(f"{line}…", style) > room:
        line = line[:-1]
    return f"{line.rstrip()}…"


@lru_cache(maxsize=4096)
def has_glyph(letter: str) -> bool:
    """Whether the bundled fonts or any font of the system can draw it."""
    if letter.isascii():
        return True
    layout = QTextLayout(letter, font(Style()))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes())
