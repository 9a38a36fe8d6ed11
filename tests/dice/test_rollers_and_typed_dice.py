from collections import Counter

import pytest

from dorms_desktop.dice.expression import DiceError, roll
from dorms_desktop.dice.notation import parse
from dorms_desktop.dice.rollers import HighestRoller, RandomRoller
from dorms_desktop.dice.typed import read_faces


def test_a_seed_repeats_its_rolls():
    first, again, other = (RandomRoller(seed).faces(20, 20, "") for seed in (5, 5, 6))
    assert first == again != other


def test_random_dice_are_fair():
    seen = Counter(RandomRoller(1).faces(20_000, 20, ""))
    assert sorted(seen) == list(range(1, 21))
    # Chi-squared with 19 degrees of freedom passes 43.8 once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in seen.values()) < 43.8


def test_the_highest_roller_gives_the_maximum():
    assert roll(parse("2d6+1d4+1"), HighestRoller()).total == 17


@pytest.mark.parametrize(
    ("text", "count", "sides", "faces"),
    [
        (" 17 ", 1, 20, (17,)),
        ("3 4", 2, 6, (3, 4)),
        ("3, 4+5", 3, 6, (3, 4, 5)),
        ("11", 3, 6, (11,)),
        ("00", 1, 100, (100,)),
        ("0 7", 2, 10, (10, 7)),
    ],
)
def test_real_dice_are_read_as_faces_or_their_total(text, count, sides, faces):
    assert read_faces(text, count, sides) == faces


@pytest.mark.parametrize(
    ("text", "count", "cause"),
    [
        ("", 1, "Type the number"),
        ("six", 1, "Type the number"),
        ("-2", 1, "Type the number"),
        ("7", 1, "shows 1 to 6, not 7"),
        ("0", 1, "shows 1 to 6, not 0"),
        ("1 2", 1, "one number"),
        ("1 2", 3, "3 faces or their total"),
        ("19", 3, "comes to 3 to 18, not 19"),
    ],
)
def test_what_the_dice_cannot_show_is_refused(text, count, cause):
    with pytest.raises(DiceError, match=cause):
        read_faces(text, count, 6)
