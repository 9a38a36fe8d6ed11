"""The About dialog: the version, and the licence notices of all that comes with the app."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLabel, QListWidget, QPlainTextEdit, QWidget

from dorms_desktop import APP_NAME, __version__
from dorms_desktop.bundled import resource
from dorms_desktop.folders import data_folder
from dorms_desktop.ui.base.error_log import versions
from dorms_desktop.ui.base.icons import app_icon
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.parts import STRETCH, column, label, row

_FIRST_NOTICE = "Qt and PySide6"


def show_about(parent: QWidget | None) -> "AboutDialog":
    dialog = AboutDialog(parent)
    dialog.open()
    return dialog


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, f"About {APP_NAME}")
        self.parts = QListWidget()
        self.parts.setAccessibleName("Libraries, fonts and icons")
        names = (path.stem for path in resource("licences").glob("*.txt"))
        self.parts.addItems(sorted(names, key=lambda name: (name != _FIRST_NOTICE, name.lower())))
        self.parts.setFixedWidth(self.parts.sizeHintForColumn(0) + em(2))
        self.notice = QPlainTextEdit()
        self.notice.setAccessibleName("Licence notice")
        self.notice.setReadOnly(True)
        self.notice.setTabChangesFocus(True)
        typewriter = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        typewriter.setPointSizeF(font(0.92).pointSizeF())
        self.notice.setFont(typewriter)  # The notices are laid out in columns of 80.
        self.parts.currentTextChanged.connect(self._show_notice)
        self.parts.setCurrentRow(0)

        picture = QLabel()
        picture.setPixmap(app_icon().pixmap(em(4), em(4)))
        heading = column(
            label(f"{APP_NAME} {__version__}", "title"),
            label("A game master's table for the Dorms and Dragons rules."),
            spacing=2,
        )
        facts = f"{versions()}\nBackups, settings and the error log are in {data_folder()}"
        details = label(facts, "muted", wrap=True)
        details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = default_button("Close", self.accept)
        self.setLayout(
            column(
                row(picture, column(STRETCH, heading, STRETCH), STRETCH, spacing=em(0.8)),
                label("Made with", "caption"),
                (row(self.parts, self.notice), 1),
                row((details, 1), close),
                spacing=em(0.6),
                margin=em(),
            )
        )
        self.take_room(56, 36)

    def _show_notice(self, name: str) -> None:
        self.notice.setPlainText(resource("licences", f"{name}.txt").read_text(encoding="utf-8"))
