"""Paints pages, on a screen, on a printer or into a PDF file."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QPagedPaintDevice,
    QPageLayout,
    QPainter,
    QPdfWriter,
    QPen,
)

from dorms_desktop.errors import DormsError
from dorms_desktop.printing.fonts import load_fonts
from dorms_desktop.printing.lettering import MAGNIFICATION, font
from dorms_desktop.printing.page import BLACK, GREY, Page, Picture, Shape, Text
from dorms_desktop.whole_file import write_whole


def start_qt() -> None:
    """Text cannot be measured without an application, which a script does not have."""
    if QGuiApplication.instance() is None:
        # The kind with widgets, since a program that prints first may open a window later.
        from PySide6.QtWidgets import QApplication

        if sys.platform == "win32":  # Offscreen, Qt does not look for the system's fonts there.
            windows = Path(os.environ.get("SYSTEMROOT", "C:/Windows"))
            os.environ.setdefault("QT_QPA_FONTDIR", str(windows / "Fonts"))
        QApplication(["dorms", "-platform", "offscreen"])
    load_fonts()


def paint_page(painter: QPainter, page: Page, onto: QRectF) -> None:
    """Centers the page on `onto`, as large as fits."""
    scale = min(onto.width() / page.size.width(), onto.height() / page.size.height())
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.translate(onto.center())
    painter.scale(scale, scale)
    painter.translate(-page.size.width() / 2, -page.size.height() / 2)
    for mark in page.marks:
        if isinstance(mark, Shape):
            painter.setPen(
                QPen(QColor(mark.ink), mark.weight) if mark.weight else Qt.PenStyle.NoPen
            )
            painter.setBrush(QColor(mark.fill) if mark.fill else Qt.BrushStyle.NoBrush)
            painter.drawPath(mark.path)
        elif isinstance(mark, Picture):
            painter.drawImage(mark.box, mark.image)
    painter.scale(1 / MAGNIFICATION, 1 / MAGNIFICATION)
    for text in page.texts:
        _paint_text(painter, text)
    painter.restore()


def _paint_text(painter: QPainter, text: Text) -> None:
    painter.setFont(font(text.style))
    painter.setPen(QColor(GREY if text.style.grey else BLACK))
    baseline = QPointF(text.box.left(), text.box.top() + text.style.size)
    painter.drawText(baseline * MAGNIFICATION, text.line)


def set_up(device: QPagedPaintDevice, page: Page) -> None:
    turned = QPageLayout.Orientation
    device.setPageSize(page.paper.size)
    device.setPageOrientation(turned.Landscape if page.landscape else turned.Portrait)
    device.setPageMargins(QMarginsF(), QPageLayout.Unit.Point)


def print_pages(device: QPagedPaintDevice, pages: Sequence[Page]) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise DormsError("The printer could not be started.")
    try:
        for index, page in enumerate(pages):
            if index and not device.newPage():
                raise DormsError(f"The printer stopped before page {index + 1}.")
            paint_page(painter, page, QRectF(0, 0, device.width(), device.height()))
    finally:
        finished = painter.end()
    if not finished:
        raise DormsError("The printer did not take the pages.")


def pdf_bytes(pages: Sequence[Page], title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Dorms Desktop")
    set_up(writer, pages[0])
    print_pages(writer, pages)
    return _with_true_spaces(bytes(buffer.data().data()))


def _with_true_spaces(pdf: bytes) -> bytes:
    """Qt's letter tables call the space a tab, which is what copying the text would give."""
    table = re.compile(rb"^<\w{4}> <\w{4}> \[[<>0-9A-F ]+\]$", re.MULTILINE)
    return table.sub(lambda row: row[0][:14] + row[0][14:].replace(b"<0009>", b"<0020>"), pdf)


def write_pdf(pages: Sequence[Page], path: Path, title: str) -> None:
    write_whole(path, pdf_bytes(pages, title))
