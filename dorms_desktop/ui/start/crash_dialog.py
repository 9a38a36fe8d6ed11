"""The dialog that an unexpected error brings up."""

from PySide6.QtCore import QSize, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit

from dorms_desktop import APP_NAME
from dorms_desktop.ui.base.error_log import log_path
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.widgets.parts import STRETCH, button, column, label, row

_MOST_LINES = 2_000


class CrashDialog(QDialog):
    """It has no parent, since the window at fault may be about to go."""

    def __init__(self, logged: bool) -> None:
        super().__init__()
        self.setWindowTitle(f"{APP_NAME}: unexpected error")
        self.setModal(True)  # Otherwise a dialog that is already open would block it.
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setMaximumBlockCount(_MOST_LINES)
        self.details.setAccessibleName("Details of the error")
        self.copy_button = button("Copy details", self._copy)
        show_log = button("Open the log's folder", self._open_folder, tip=str(log_path()))
        show_log.setEnabled(logged)
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        advice = (
            "Your last action may not have taken effect. Everything before it is already saved. "
            f"If the window now misbehaves, close {APP_NAME} and open it again."
        )
        where = (
            f"When you report this, include the details below. They are also in {log_path().name}."
            if logged
            else "When you report this, include the details below. The log could not be written."
        )
        self.setLayout(
            column(
                label("Something went wrong", "title"),
                label(advice, wrap=True),
                label(where, "muted", wrap=True),
                (self.details, 1),
                row(self.copy_button, show_log, STRETCH, close),
                spacing=em(0.6),
                margin=em(),
            )
        )
        self.resize(QSize(em(42), em(26)).boundedTo(self.screen().availableSize() * 0.9))
        close.setFocus()

    def add(self, details: str) -> None:
        self.details.appendPlainText(details)
        self.details.moveCursor(QTextCursor.MoveOperation.End)  # The last line names the error.
        self.copy_button.setText("Copy details")

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())
        self.copy_button.setText("Copied")

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(log_path().parent))
