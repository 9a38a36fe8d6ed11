import pytest
from PySide6.QtGui import QImageReader

from dorms_desktop.bundled import resource
from frozen.draw_icons import draw_icons


@pytest.mark.parametrize(
    ("name", "sizes"), [("app.ico", {16, 32, 48, 256}), ("app.icns", {32, 128, 256, 512})]
)
def test_qt_reads_each_size_back_from_the_icon_files(qapp, tmp_path, name, sizes):
    draw_icons(resource("icons", "app.svg"), tmp_path)
    reader, found = QImageReader(str(tmp_path / name)), set()
    for index in range(reader.imageCount()):
        reader.jumpToImage(index)
        image = reader.read()
        assert image.pixelColor(0, 0).alpha() == 0
        assert image.pixelColor(image.rect().center()).alpha() == 255
        found.add(image.width())
    assert sizes <= found
