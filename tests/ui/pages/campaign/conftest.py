import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.preferences import preferences
from dorms_desktop.ui.pages.campaign.page import SECTIONS
from dorms_desktop.ui.widgets.prompt import PromptPanel


@pytest.fixture
def window(open_window, session):
    """Opens on the campaign page, which spares building the table."""
    saved = preferences()
    saved.setValue("window/page", Page.CAMPAIGN.value)
    saved.setValue("window/campaign", session.campaign.file.id)
    return open_window(session)


@pytest.fixture
def open_section(window):
    def open_(name):
        window.show_page(Page.CAMPAIGN, name)
        return window.page(Page.CAMPAIGN).tab(SECTIONS[name][1])

    return open_


@pytest.fixture
def type_keys(qtbot):
    """Types wherever the keyboard is, and presses Enter."""

    def type_(text, enter=True):
        for letter in text:
            qtbot.keyClicks(QApplication.focusWidget(), letter)
        if enter:
            qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        QApplication.processEvents()

    return type_


@pytest.fixture
def question(window):
    """What the window asks or objects, or None."""

    def shown():
        panels = (panel for panel in window.findChildren(PromptPanel) if panel.isVisible())
        return next((panel.question.text() for panel in panels), None)

    return shown


@pytest.fixture
def cells():
    def read(model, row):
        return [model.index(row, column).data() for column in range(model.columnCount())]

    return read
