from io import BytesIO
from itertools import combinations

import pytest
from pypdf import PdfReader

from dorms_desktop.printing.output import pdf_bytes, start_qt
from dorms_desktop.printing.page import Paper

POINTS = {"a4": (595, 842), "letter": (612, 792)}


@pytest.fixture(autouse=True)
def fonts(qapp):
    start_qt()


@pytest.fixture(params=Paper)
def paper(request):
    return request.param


@pytest.fixture(scope="session")
def assert_legible():
    def check(page):
        printable = page.body.adjusted(-1, -1, 1, 12)
        for text in page.texts:
            assert text.style.size >= 7
            assert printable.contains(text.box), text.line
        inked = [(text.box.adjusted(0.2, 1, -0.2, -1), text.line) for text in page.texts]
        for (one, first), (other, second) in combinations(inked, 2):
            assert not one.intersects(other), (first, second)

    return check


@pytest.fixture
def printed(assert_legible):
    """The words that a PDF reader finds on a page, which must be one legible sheet."""

    def read(page):
        assert_legible(page)
        (sheet,) = PdfReader(BytesIO(pdf_bytes([page], "Test"))).pages
        size = round(sheet.mediabox.width), round(sheet.mediabox.height)
        assert size == POINTS[page.paper][:: -1 if page.landscape else 1]
        return sheet.extract_text().replace("\n", " ")

    return read
