"""One line of the results, and the few statistics behind it."""

import statistics
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Row:
    """`most` is the highest ratio of `figure` to `baseline` that meets the target."""

    measure: str
    figure: float
    baseline: float
    unit: str
    most: float

    def __str__(self):
        ratio = self.figure / self.baseline
        amounts = (
            f"{amount:,.{2 if amount < 10 else 1}f} {self.unit}"
            for amount in (self.figure, self.baseline)
        )
        cells = (self.measure, *amounts, f"{ratio:.2f}", f"{self.most:g}")
        return f"| {' | '.join(cells)} | {'yes' if ratio <= self.most else 'no'} |"


def p95(samples):
    return statistics.quantiles(samples, n=20)[-1]


def resident_mib(process="self"):
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1024
