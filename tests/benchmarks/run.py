"""Measures each figure beside its baseline, and prints the ratios as a Markdown table.

Arguments pick sections by name: those of `SECTIONS`. It needs a display.
"""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.benchmarks import (
    attack_speed,
    campaigns,
    dice_speed,
    forecast,
    importing,
    launching,
    phones,
    playing,
    powers,
)

SECTIONS = {
    "launch": launching.rows,
    "actions": playing.action_rows,
    "varied": playing.varied_rows,
    "players": playing.players_rows,
    "exploring": playing.exploring_rows,
    "search": playing.search_rows,
    "drag": playing.drag_rows,
    "attacks": attack_speed.rows,
    "powers": powers.rows,
    "forecast": forecast.rows,
    "dice": dice_speed.rows,
    "phones": phones.rows,
    "import": importing.rows,
    "memory": playing.memory_rows,
}


def main(names):
    if unknown := set(names) - SECTIONS.keys():
        sys.exit(f"There is no benchmark “{unknown.pop()}”. Choose from: {', '.join(SECTIONS)}.")
    print("| Measure | Figure | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DORMS_HOME"] = str(Path(folder) / "home")
        files = campaigns.Files(Path(folder))
        for name in names or SECTIONS:
            for row in SECTIONS[name](files):
                print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
