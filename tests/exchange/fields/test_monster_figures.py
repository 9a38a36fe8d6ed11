import pytest

from dorms_desktop.campaign.starting import starting_tables
from dorms_desktop.dice.notation import parse
from dorms_desktop.dice.odds import odds
from dorms_desktop.exchange.exporting import records_bytes
from dorms_desktop.exchange.fields.figures import range_dice
from dorms_desktop.exchange.source import Kind
from dorms_desktop.rules.model.monster import Monster


@pytest.mark.parametrize(
    ("cell", "system", "expected"),
    [
        ("13", None, 13),
        ("13.0", None, 13),
        ("１３", None, 13),
        ("6", "descending", 13),
        ("−2", "descending", 21),
        ("0", "adnd", 20),
        ("14 (11)", "basic-fantasy", 13),
        ("6 [13]", "adnd", 13),
        ("13 [6]", None, 13),
        ("9[10]", None, 10),
        ("6 (13)", None, 13),
        ("6/14", None, 14),
        ("10 (9)", "adnd", 10),
        ("5 [7]", "adnd", 15),
    ],
)
def test_armor_class(one, cell, system, expected):
    assert one(ac=system, AC=cell).record.armor_class == expected


def test_a_file_may_state_its_system(one):
    assert one(ac="descending", AAC="15").record.armor_class == 15
    assert one(**{"AC (descending)": "5"}).record.armor_class == 14
    assert one(AC="5", **{"AC system": "AD&D"}).record.armor_class == 15
    assert one(AC="4", AAC="15").remarks == ()
    assert "does not agree" in one(AC="2", AAC="15").remarks[0].cause


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("Name,AC,HD\nOrc,6,1\nOgre,5,4+1\n", ".csv"),
        ("Name,AC\nKnight,2\nOrc,13\nWolf,12\n", ".csv"),
        ("Name,AC,THAC0\nPeasant,10,20\n", ".csv"),
        ('[{"name": "Orc", "ac": 6}, {"name": "Slug", "ac": 10}]', ".json"),
    ],
)
def test_figures_that_look_descending_wait_for_a_system(read, text, suffix):
    result = read(text, suffix)
    assert (result.records, result.undecided) == ([], result.outcomes)
    assert len(read(text, suffix, ac="ascending").records) == len(result.outcomes)


def test_a_plainly_ascending_file_needs_no_system(read):
    result = read("Name,AC\nZombie,8\nOrc,13\nPeasant,10\n")
    assert [m.armor_class for m in result.records] == [8, 13, 10]
    assert [bool(each.remarks) for each in result.outcomes] == [True, False, False]
    assert read("Name,AC,THAC0\nOrc,13,19\n").records[0].armor_class == 13


@pytest.mark.parametrize("suffix", [".csv", ".json", ".xlsx"])
def test_an_export_needs_no_system(read, suffix):
    slug = Monster(id="", name="Slug", armor_class=3)
    data, _ = records_bytes([slug], Kind.MONSTERS, suffix, starting_tables(), 0)
    assert read(data, suffix).records == [slug]


def test_prose_for_an_ac_comes_in_flagged_but_a_slip_stays_out(one):
    prose = one(AC="Can always be hit")
    assert (prose.record.armor_class, prose.record.notes) == (10, "AC: Can always be hit")
    assert prose.remarks[0].field == "AC"
    for slip in ("abc", "#DIV/0!", "13.5", "500"):
        bad = one(AC=slip)
        assert bad.record is None
        assert bad.sentence(bad.remarks[0]) == f"Row 2 (Thing), AC: “{slip}” is not an armor class."


@pytest.mark.parametrize(
    ("thac0", "system", "bonus"),
    [
        ("17", "descending", 2),
        ("17", "adnd", 3),
        ("20 [-1]", "descending", -1),
        ("11 [+8]", "adnd", 8),
    ],
)
def test_thac0(one, thac0, system, bonus):
    assert one(ac=system, AC="5", THAC0=thac0).record.attack_bonus == bonus


@pytest.mark.parametrize(
    ("cell", "hit_dice", "hit_points", "is_flagged"),
    [
        ("2 + 1", "2+1", None, False),
        ("1–1", "1-1", None, False),
        ("½", "1/2", None, False),
        ("0.5", "1/2", None, False),
        ("3.0", "3", None, False),
        ("6+1** (28hp)", "6+1", 28, False),
        ("1/2 (1d4 hit points) *", "1/2", None, False),
        ("1 hp", "0", 1, False),
        ("1-4 hp", "1d4", None, False),
        ("3 to 7", "3", None, True),
        ("5-8", "5", None, True),
        ("1-Jan", "1-1", None, True),
        ("Jan-01", "1-1", None, True),
        ("2024-01-01", "1-1", None, True),
        ("01.01.2024", "1-1", None, True),
        ("45292", "1-1", None, True),
        ("2-Jan", "1/2", None, True),
        ("1/4/2025", "1/4", None, True),
        ("varies", "1", None, True),
    ],
)
def test_hit_dice(one, cell, hit_dice, hit_points, is_flagged):
    outcome = one(AC="12", HD=cell)
    assert (outcome.record.hit_dice, outcome.record.hit_points) == (hit_dice, hit_points)
    assert bool(outcome.remarks) == is_flagged


def test_a_date_that_could_be_two_hit_dice_is_not_guessed(one):
    outcome = one(AC="12", HD="3-Jan")
    assert outcome.record is None
    assert "3-1 or 1-3" in outcome.remarks[0].cause


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("1-3", "1d3"),
        ("2-7", "1d6+1"),
        ("2-8", "2d4"),
        ("2-4", "1d3+1"),
        ("3-18", "3d6"),
        ("4-14", "2d6+2"),
        ("1-6+1", "1d6+1"),
        ("d8", "1d8"),
        ("1D6 + 2", "1d6+2"),
        ("6-Jan", "1d6"),
        ("1 + poison", "1"),
        ("1d4 + 1 point of Strength", "1d4"),
        ("1d4 + 1d4/round", "1d4"),
    ],
)
def test_damage(one, written, dice):
    assert one(Attacks="bite", Damage=written).record.attacks[0].damage == dice


def test_dice_for_a_range_cover_exactly_that_range():
    for low in range(9):
        for high in range(low, 41):
            spread = odds(parse(range_dice(low, high)))
            assert (spread.lowest, spread.highest) == (low, high)


@pytest.mark.parametrize(
    ("attacks", "damage", "expected"),
    [
        ("1 bite, 2 claws", "1d4 claw, 2d6 bite", "1: 1 Bite 2d6, 1: 2 Claw 1d4"),
        ("six bites", "1d6", "1: 6 Bite 1d6"),
        ("seven bites", "1d6", "1: 7 Bite 1d6"),
        ("twelve tentacles", "1d4", "1: 12 Tentacle 1d4"),
        ("2 hooves", "1d6/1d6", "1: 2 Hoof 1d6"),
        ("1 bite or 1 breath", "1d6 or 3d6", "1: 1 Bite 1d6, 2: 1 Breath 3d6"),
        (
            "2 claws, 1 bite or breath, 1 tail",
            "1d4/2d8/-/1d6",
            "1: 2 Claw 1d4, 1: 1 Bite 2d8, 1: 1 Tail 1d6, 2: 1 Breath ",
        ),
        ("1 bite + hold", "1d4", "1: 1 Bite 1d4"),
        ("2 or 1", "1-3/1-3 or 2-8 (weapon)", "1: 2 Attack 1d3, 2: 1 Weapon 2d4"),
        ("1 claw or bite", "1d2 claw or bite", "1: 1 Claw 1d2, 2: 1 Bite 1d2"),
        ("longsword", "", "1: 1 Longsword 1d8"),
        ("none", "nil", ""),
    ],
)
def test_attacks_meet_their_damage(one, attacks, damage, expected):
    found = one(Attacks=attacks, Damage=damage).record.attacks
    assert ", ".join(f"{a.routine}: {a.count} {a.name} {a.damage}" for a in found) == expected


def test_the_d_of_a_row_of_saves_is_not_damage(one):
    assert one(Attacks="gaze", D="12", W="13").record.attacks[0].damage == ""


def test_damage_without_an_attack_is_kept_and_flagged(one):
    outcome = one(Attacks="1 bite", Damage="1d4 bite, 2d6 acid spray")
    assert "2d6 acid spray" in outcome.record.notes
    assert outcome.remarks[0].field == "Attacks"


@pytest.mark.parametrize(
    ("cell", "morale", "is_flagged"),
    [("8", 8, False), ("7 (9)", 7, True), ("Fearless (20)", 12, True), ("55%", 7, True)],
)
def test_morale(one, cell, morale, is_flagged):
    outcome = one(Morale=cell)
    assert (outcome.record.morale, bool(outcome.remarks)) == (morale, is_flagged)


@pytest.mark.parametrize("cell", ["2700", "2,700", "2.700", "2 700", "2.7E3", "11/2,700"])
def test_experience(one, cell):
    assert one(XP=cell).record.xp == 2700


@pytest.mark.parametrize(
    ("cell", "dice"),
    [
        ("Feb-16", "2d8"),
        ("Apr-40", "4d10"),
        ("2016-02-01", "2d8"),
        ("1940-04-01", "4d10"),
        ("01.03.2018", "3d6"),
        ("14702", "4d10"),
        ("2026-06-01", "1d6"),
        ("2026-02-12", "2d6"),
    ],
)
def test_damage_that_became_a_date(one, cell, dice):
    outcome = one(Attacks="bite", Damage=cell)
    assert (outcome.record.attacks[0].damage, len(outcome.remarks)) == (dice, 1)


@pytest.mark.parametrize(
    ("attacks", "damage", "expected", "is_flagged"),
    [
        ("2 claws (1d4) 1 bite (1d8) tail (2-8)", "", "2 1d4, 1 1d8, 1 2d4", False),
        ("Claw(1d3)Bite(1d10 + poison)", "", "1 1d3, 1 1d10", False),
        ("claw 1d3 bite 1d10", "", "1 1d3, 1 1d10", False),
        ("2 claws 1 bite", "1d4 1d8", "2 1d4, 1 1d8", False),
        ("bite (1d6 + 1d6 fire)", "", "1 1d6+1d6", False),
        ("bite (1d6+2 piercing plus 1-4 cold damage)", "", "1 1d6+2+1d4", False),
        ("bite 1d6 plus 1d4 acid", "", "1 1d6+1d4", False),
        ("bite", "3-18 (+1-4 acid)", "1 3d6+1d4", False),
        ("bite", "1d8 and 1d6 fire", "1 1d8+1d6", False),
        ("bite", "1d8+1d4", "1 1d8+1d4", False),
        ("bite (1d6 + 2d6 poison, save for none)", "", "1 1d6", True),
        ("bite (1d6 + 1d4 Strength)", "", "1 1d6", True),
        ("touch (1d6 + 2d4 turns of sleep)", "", "1 1d6", True),
        ("2 claws + hug", "1d4/1d4 + 2d8 hug", "2 1d4", True),
        ("2 claws/1 bite + hug", "1d4/1d4/1d6/2d8", "2 1d4, 1 1d6", True),
        ("2 claws, 1 bite plus squeeze", "1d4 claw, 1d6 bite, 2d8 squeeze", "2 1d4, 1 1d6", True),
        ("1 bite+constrict/1 tail", "1d4+2d4/1d8", "1 1d4, 1 1d8", True),
        ("1 bite + poison, 2 claws", "1d6 + poison, 1d3", "1 1d6, 2 1d3", False),
        ("2 claws or 1 bite", "1d4/1d4", "2 1d4, 1 1d4", False),
        ("2 claws + 1 bite", "1d4 + 1d8", "2 1d4, 1 1d8", False),
        ("3", "1d4/1d6", "1 1d4, 1 1d6", True),
    ],
)
def test_separators_extra_dice_and_riders(one, attacks, damage, expected, is_flagged):
    outcome = one(Attacks=attacks, Damage=damage)
    assert ", ".join(f"{a.count} {a.damage}" for a in outcome.record.attacks) == expected
    assert bool(outcome.remarks) == is_flagged


@pytest.mark.parametrize(
    ("cells", "scores"),
    [
        (["10", "15", "5"], [6, 9, 3]),
        (["Steady (11-12)", "10"], [7, 6]),
        (["50", "90%", "100", "8"], [7, 10, 12, 8]),
        (["7", "8", "9", "10", "12", "15"], [4, 5, 5, 6, 7, 9]),
        (["8"] * 12 + ["15"], [8] * 12 + [9]),
    ],
)
def test_a_file_has_one_morale_scale(read, cells, scores):
    result = read("Name,Morale\n" + "".join(f"Orc,{cell}\n" for cell in cells))
    assert [m.morale for m in result.records] == scores


@pytest.mark.parametrize(
    ("field", "cell", "flies"),
    [
        ("Special", "Keen eyes; flies (18)", True),
        ("Special", "Can fly at will", True),
        ("Special", "Infravision, Flight", True),
        ("Special", "Flightless, puts foes to flight", False),
        ("Special", "Flies into a rage; summons flies", False),
        ("Special", "cannot fly", False),
        ("Move", "walk 30, fly 0", False),
        ("Move", "6 (Fly 24)", True),
    ],
)
def test_flight(one, field, cell, flies):
    assert ("flying" in one(**{field: cell}).record.traits) == flies
