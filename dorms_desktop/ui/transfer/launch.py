"""Opens the import, paste and export dialogs."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dorms_desktop.ui.session import Session
from dorms_desktop.ui.transfer.choosers import choose_sources
from dorms_desktop.ui.transfer.export_dialog import ExportDialog
from dorms_desktop.ui.transfer.import_dialog import ImportDialog
from dorms_desktop.ui.transfer.paste_dialog import PasteDialog
from dorms_desktop.ui.window.main_window import MainWindow


def choose_import(session: Session, parent: QWidget) -> ImportDialog | None:
    paths = choose_sources(parent)
    return import_files(session, parent, paths) if paths else None


def import_files(session: Session, parent: QWidget, paths: Sequence[Path]) -> ImportDialog:
    window = parent.window()
    dialog = ImportDialog(session, window, paths)
    if isinstance(window, MainWindow):
        dialog.restored.connect(window.campaign_dropped)
    dialog.open()
    return dialog


def paste(session: Session, parent: QWidget) -> PasteDialog:
    dialog = PasteDialog(session, parent.window())
    dialog.open()
    return dialog


def export(session: Session, parent: QWidget) -> ExportDialog:
    dialog = ExportDialog(session, parent.window())
    dialog.open()
    return dialog
