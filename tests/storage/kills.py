"""Kills a playing process at seeded points, and examines each survivor.

For a long run: python -m tests.storage.kills 1000
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest import mock

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.sample import create_sample
from dorms_desktop.storage.backups import backups_folder, list_backups
from dorms_desktop.storage.check import check_file
from tests.storage.kill_player import EVENING, RUNGS, evening
from tests.storage.spoiling import add_monster, everything
from tests.storage.trial_ladder import later_version

KILLS_PER_EVENING = 25
AIMS = ("play", "import", "play", "backup", "migration", "play", "undo")


class Rehearsal:
    """An evening that nobody interrupts: what it shows after each deed, and the SQL of each."""

    def __init__(self, folder, seed):
        self.seed, self.start = seed, folder / "start.dorms"
        self.shown, self.statements = [], []
        create_sample(self.start).close()
        current = []

        def on_shown(campaign):
            self.statements.append(current[:])
            self.shown.append(everything(campaign))
            current.clear()

        with mock.patch.dict(os.environ, DORMS_HOME=str(folder)):
            path = shutil.copyfile(self.start, folder / "rehearsal.dorms")
            evening(path, seed, lambda text: current.append(text[:20]), on_shown)


def aim(rehearsal, number):
    """Half of the kills hold the child at a statement. The rest race it, often into a commit."""
    draw = random.Random(f"{rehearsal.seed}/{number}")
    kind = AIMS[number % len(AIMS)]
    deed = draw.choice([n for n, k in enumerate(EVENING) if k == kind and rehearsal.statements[n]])
    statements, hold = rehearsal.statements[deed], number % 2
    commits = [n for n, text in enumerate(statements) if text == "COMMIT"]
    at_commit = commits and not hold and draw.random() < 0.8
    statement = draw.choice(commits if at_commit else range(len(statements)))
    return deed, statement, hold, 0 if hold else draw.random() ** 2 * 0.004


def kill(path, seed, deed, statement, hold, delay):
    """Returns how many deeds the child had shown."""
    numbers = map(str, (seed, deed, statement, hold))
    command = [sys.executable, "-m", "tests.storage.kill_player", str(path), *numbers]
    pipe, root = subprocess.PIPE, Path(__file__).parents[2]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=root) as child:
        said = []
        for line in child.stdout:
            said.append(line.strip())
            if said[-1] == b"now":
                break
        deadline = time.perf_counter() + delay
        while time.perf_counter() < deadline:
            pass
        alive = child.poll() is None
        child.kill()
        said += child.stdout.read().split()
    assert alive and b"now" in said, "The child ended by itself."
    return said.count(b"shown")


def kill_and_examine(rehearsal, number, folder):
    """Returns what the kill struck, and whether it left a journal."""
    path = shutil.copyfile(rehearsal.start, folder / "victim.dorms")
    deed, *point = aim(rehearsal, number)
    with mock.patch.dict(os.environ, DORMS_HOME=str(folder / "home")), later_version(*RUNGS):
        shown = kill(path, rehearsal.seed, deed, *point)
        left_journal = path.with_name(f"{path.name}-journal").exists()
        assert shown in (deed, deed + 1)
        assert check_file(path) == []
        with Campaign.open(path) as survivor:
            # All that was shown, and the deed under way either whole or not at all.
            assert everything(survivor) in rehearsal.shown[max(0, shown - 1) : deed + 1]
            assert survivor.execute(add_monster("Survivor")).label == "add Survivor"
        for backup in list_backups(backups_folder()):
            assert check_file(backup.path) == []
            with Campaign.open(backup.path) as restored:
                assert everything(restored) in rehearsal.shown
    return EVENING[deed], left_journal


def main(count):
    struck, journals = Counter(), 0
    for first in range(0, count, KILLS_PER_EVENING):
        with tempfile.TemporaryDirectory() as stage:
            rehearsal = Rehearsal(Path(stage), seed=first // KILLS_PER_EVENING)
            for number in range(first, min(count, first + KILLS_PER_EVENING)):
                with tempfile.TemporaryDirectory() as folder:
                    kind, left_journal = kill_and_examine(rehearsal, number, Path(folder))
                struck[kind] += 1
                journals += left_journal
        print(f"{struck.total()} kills, all whole: {dict(struck)}; {journals} left a journal")


if __name__ == "__main__":
    main(int(sys.argv[1]))
