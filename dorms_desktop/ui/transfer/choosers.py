"""File choosers that open where the last import or export was."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from dorms_desktop.folders import campaigns_folder
from dorms_desktop.ui.preferences import preferences

_FOLDER = "transfer/folder"
_IMPORTABLE = "*.csv *.tsv *.xlsx *.xlsm *.json *.jsonl *.db *.txt *.md"


def _choose(chooser: QFileDialog, name: str = "") -> list[Path]:
    folders = (Path(str(preferences().value(_FOLDER) or campaigns_folder().parent)), Path.home())
    chooser.setDirectory(str(next(filter(Path.is_dir, folders), Path())))
    chooser.selectFile(name)
    paths = [Path(each) for each in chooser.selectedFiles()] if chooser.exec() else []
    chooser.deleteLater()
    if paths:
        preferences().setValue(_FOLDER, str(paths[0].parent))
    return paths


def choose_sources(parent: QWidget) -> list[Path]:
    chooser = QFileDialog(parent, "Import")
    chooser.setFileMode(QFileDialog.FileMode.ExistingFiles)
    chooser.setNameFilters([f"Spreadsheets, JSON and text ({_IMPORTABLE})", "All files (*)"])
    return _choose(chooser)


def choose_target(parent: QWidget, stem: str, kind: str, suffix: str) -> Path | None:
    chooser = QFileDialog(parent, "Export")
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setNameFilter(f"{kind} (*{suffix})")
    chooser.setDefaultSuffix(suffix)  # Added before the chooser asks about replacing a file.
    return next(iter(_choose(chooser, stem + suffix)), None)
