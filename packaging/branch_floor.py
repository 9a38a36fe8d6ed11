"""Fails if the tests take too few of the rules' branches: branch_floor.py COVERAGE.json."""

# coverage's own --fail-under mixes branches with lines, which flatters the figure.
import json
import sys
from pathlib import Path

LEAST_PERCENT = 95

if __name__ == "__main__":
    totals = json.loads(Path(sys.argv[1]).read_bytes())["totals"]
    percent = 100 * totals["covered_branches"] / totals["num_branches"]
    print(f"The tests take {percent:.1f}% of the rules' branches. The floor is {LEAST_PERCENT}%.")
    sys.exit(percent < LEAST_PERCENT)
