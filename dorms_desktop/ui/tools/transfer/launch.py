"""Opens the import, paste and export dialogs."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.tools.transfer.choosers import choose_sources
from dorms_desktop.ui.tools.transfer.export_dialog import ExportDialog
from dorms_desktop.ui.tools.transfer.import_dialog import ImportDialog
from dorms_desktop.ui.tools.transfer.paste_dialog import PasteDialog
from dorms_desktop.ui.tools.transfer.tables_dialog import TablesDialog


def choose_import(session: Session, parent: QWidget) -> ImportDialog | None:
    paths = choose_sources(parent)
    return import_files(session, parent, paths) if paths else None


def import_files(session: Session, parent: QWidget, paths: Sequence[Path]) -> ImportDialog:
    dialog = ImportDialog(session, parent.window(), paths)
    dialog.restored.connect(session.open_campaign)
    dialog.tables_found.connect(
        lambda found: _import_tables(session, dialog if dialog.isVisible() else parent, found)
    )
    dialog.open()
    return dialog


def _import_tables(session: Session, parent: QWidget, paths: list[Path]) -> None:
    dialog = TablesDialog(session, parent.window(), paths)
    dialog.accepted.connect(
        lambda: session.show_page.emit(Page.JOURNAL.value, dialog.results[0].table.id)
    )
    dialog.open()


def paste(session: Session, parent: QWidget) -> PasteDialog:
    dialog = PasteDialog(session, parent.window())
    dialog.open()
    return dialog


def export(session: Session, parent: QWidget) -> ExportDialog:
    dialog = ExportDialog(session, parent.window())
    dialog.open()
    return dialog
