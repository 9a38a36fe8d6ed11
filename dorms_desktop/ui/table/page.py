"""The table screen."""

from PySide6.QtWidgets import QWidget

from dorms_desktop.ui.session import Session


class TablePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
