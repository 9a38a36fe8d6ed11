"""The window's pages. Each is imported and built when first shown, to keep launch quick."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.pages.table.page import TablePage
from dorms_desktop.ui.window.page_frame import PageFrame


def build_page(page: Page, session: Session) -> QWidget:
    """The page Bestiary is `BestiaryPage` in `pages/bestiary/page.py`, and so on."""
    module = import_module(f"dorms_desktop.ui.pages.{page.lower()}.page")
    widget: QWidget = getattr(module, f"{page}Page")(session)
    return widget


class Pages(QStackedWidget):
    turned = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.current = Page.TABLE
        self._frames: dict[Page, PageFrame] = {}
        session.show_page.connect(self.show_page)

    def page(self, page: Page) -> Any:
        if page not in self._frames:
            self._frames[page] = PageFrame(self, build_page(page, self.session))
        return self._frames[page].page

    @property
    def table(self) -> TablePage:
        table: TablePage = self.page(Page.TABLE)
        return table

    def show_page(self, page: str, record_id: str = "") -> None:
        self.session.commit_drafts()
        widget, self.current = self.page(Page(page)), Page(page)
        self.setCurrentWidget(self._frames[self.current])
        widget.setFocus()
        if isinstance(widget, TablePage):
            widget.settle()
        if record_id:
            widget.show_record(record_id)
        self.turned.emit()
