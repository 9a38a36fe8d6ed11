"""Where the app keeps things on the user's machine."""

import os
from pathlib import Path

import platformdirs

from dorms_desktop import APP_NAME


def data_folder() -> Path:
    """Backups, preferences and the error log. `DORMS_HOME` moves it, for a portable install."""
    home = os.environ.get("DORMS_HOME")
    return Path(home) if home else platformdirs.user_data_path("dorms-desktop", appauthor=False)


def campaigns_folder() -> Path:
    home = os.environ.get("DORMS_HOME")
    return Path(home) / "campaigns" if home else platformdirs.user_documents_path() / APP_NAME
