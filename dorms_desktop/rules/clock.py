"""Game time, counted in rounds from the start of the campaign."""

from dorms_desktop.rules.record import Name, Record

ROUNDS_PER_MINUTE = 10
ROUNDS_PER_HOUR = 60 * ROUNDS_PER_MINUTE
ROUNDS_PER_DAY = 24 * ROUNDS_PER_HOUR
REST_ROUNDS = 8 * ROUNDS_PER_HOUR
_DAWN = 8 * ROUNDS_PER_HOUR


class Timer(Record):
    name: Name
    ends_at: int


class Clock(Record, kw_only=True):
    now: int = _DAWN
    timers: tuple[Timer, ...] = ()
    fights: int = 0


def time_of_day(now: int) -> str:
    days, rest = divmod(now, ROUNDS_PER_DAY)
    hours, minutes = divmod(rest // ROUNDS_PER_MINUTE, 60)
    return f"Day {days + 1}, {hours:02d}:{minutes:02d}"


def duration(rounds: int) -> str:
    """Exact: in rounds up to ten minutes, as a fight counts them, and in larger units beyond."""
    if rounds < 10 * ROUNDS_PER_MINUTE:
        return counted(rounds, "round")
    parts = []
    units = (("day", ROUNDS_PER_DAY), ("hour", ROUNDS_PER_HOUR), ("minute", ROUNDS_PER_MINUTE))
    for unit, size in (*units, ("round", 1)):
        amount, rounds = divmod(rounds, size)
        if amount:
            parts.append(counted(amount, unit))
    return " ".join(parts)


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"
