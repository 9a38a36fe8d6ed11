import os

import pytest
from hypothesis import settings

from dorms_desktop.campaign.sample import create_sample
from dorms_desktop.campaign.starting import create_campaign
from dorms_desktop.dice.rollers import ScriptedRoller

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps backups and preferences out of the real user's folders."""
    monkeypatch.setenv("DORMS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def dice():
    """Add faces with `dice.waiting.extend(...)`."""
    return ScriptedRoller()


@pytest.fixture
def empty(tmp_path, dice):
    with create_campaign(tmp_path / "Empty.dorms", dice) as campaign:
        yield campaign


@pytest.fixture
def sample(tmp_path, dice):
    """Round 3 of the ambush, on Brannoc's turn."""
    with create_sample(tmp_path / "Sample.dorms", dice) as campaign:
        yield campaign
