"""Which backups to keep: many recent ones, and fewer the older they get."""

from collections.abc import Iterable
from datetime import datetime

LATEST = 10
# A period as `strftime` names it, and how many such periods keep their last backup. Only periods
# with a backup count, so a campaign that rests for a year loses none.
_PERIODS = (("%Y-%j", 7), ("%G-%V", 5), ("%Y-%m", 12), ("%Y", None))


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    newest_first = sorted(times, reverse=True)
    kept = set(newest_first[:LATEST])
    for period, count in _PERIODS:
        last_of: dict[str, datetime] = {}
        for time in newest_first:
            last_of.setdefault(time.strftime(period), time)
        kept.update(list(last_of.values())[:count])
    return kept
