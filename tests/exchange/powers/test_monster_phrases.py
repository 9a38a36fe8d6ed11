import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dorms_desktop.rules.figures.power_words import monster_sentences, unplayed
from dorms_desktop.rules.model.harm import NO_DEFENSES

BITE = "Bite. On a hit: save with CON"
DIES = f"{BITE} or die (counts as poison)."
DRAIN = "lose as much maximum HP as the damage dealt."
UNDEAD = "Undead: ignores sleep, charm, fear, poison and paralysis."
PLAYED = {
    "Poison (save or die)": [DIES],
    "Poisonous bite: save vs. poison or die": [DIES],
    "Poison: save at +2 or take 2d6 damage": [f"{BITE} against 13 or take 2d6 poison damage."],
    "On a hit, save or be paralyzed for 1d6 turns": [f"{BITE} or be paralyzed for 1d6 turns."],
    "Paralysis": [f"{BITE} or be paralyzed for 2d4 rounds."],
    "Petrification (save or turn to stone)": [f"{BITE} or be petrified."],
    "Petrifying gaze": [
        "Gaze. Each opponent that starts its turn at Melee: "
        "save with CON or be petrified (counts as a gaze)."
    ],
    "Drains one level on a hit": [f"Bite. On a hit, living only: save with CON or {DRAIN}"],
    "Energy drain (no save)": [f"Bite. On a hit, living only: {DRAIN}"],
    "Regenerates 3 hp per round": ["Regains 3 HP a round."],
    "Regenerates 2 HP/round (fire stops it)": ["Regains 2 HP a round, but not those lost to fire."],
    "Breathes fire (3d6, save for half) twice a day": [
        "Fire breath. Everyone in a line out to Close, twice a day: "
        "take 3d6 fire damage; save with DEX for half."
    ],
    "Only harmed by silver or magic weapons": ["Harmed only by silver or magic."],
    "+1 or better weapon to hit": ["Harmed only by magic."],
    "Immune to non-silver, non-magical weapons": [
        "Harmed only by fire, cold, lightning, acid, poison, silver or magic."
    ],
    "Immune to poison": ["Ignores poison.", "Takes no damage from poison."],
    "Immune to sleep, charm, and hold spells": ["Ignores sleep, charm and paralysis."],
    "Half damage from cold; double damage from fire": [
        "Takes half damage from cold.",
        "Takes double damage from fire.",
    ],
    "Undead, only hit by silver or magic": [UNDEAD, "Harmed only by silver or magic."],
}
ONLY_TEXT = """\
Its bite is not poisonous.
Poison: none
Poison (only the females)
25% chance of poison
Poison kills it instantly
Killed by poison
Carries a vial of poison
Its blood cures poison
Flesh is poisonous if eaten
Weaknesses: poison, fire
+2 to saves against poison and paralysis
The queen has a poisonous bite (save or die)
Poison cloud (save or die)
Paralyzed by sunlight
Paralysis: immune
Petrified
Petrification
Turns to stone at dawn
Can cure petrification
Immune to energy drain
Drains blood 1d4 per round
Does not regenerate
Regenerates 1 hp per turn
Regenerates 1 hp per round while in water
Its master regenerates 3 hp per round
Can hold its breath for 10 minutes
Takes 2d6 damage from dragon breath
Rides a dragon that breathes fire for 6d6
Not immune to fire
Immune to fire while in lava
Its rider is immune to fire
Immune to all but fire and acid
Immune to normal weapons, including most magic ones
Only harmed by fire on a full moon
Poison (save or die); only at night
Poison (save or die), but only in spring
Immune to fire. Only while it sleeps.
Regenerates 3 hp/round, only in darkness
Paralysis, if it hits twice
Turns undead""".splitlines()


@pytest.fixture
def biter(one):
    return lambda **cells: one(**{"HD": "3", "Attacks": "bite (1d6)", **cells}).record


@pytest.mark.parametrize("text", PLAYED)
def test_a_usual_phrase_is_played_and_its_text_kept(biter, text):
    monster = biter(Specials=text)
    assert monster_sentences(monster) == PLAYED[text]
    assert (monster.specials, unplayed(monster)) == (text, "")


@pytest.mark.parametrize("text", ONLY_TEXT)
def test_a_doubtful_phrase_stays_text(biter, text):
    for monster in (biter(Specials=text), biter(Notes=text)):
        assert (monster.all_powers, monster.defenses) == ((), NO_DEFENSES)
    assert unplayed(biter(Specials=text)) == text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Flies; poison (save or die); immune to fire; hoards spoons", "Flies; hoards spoons"),
        ("Immune to sleep, webs", "Immune to sleep, webs"),
        ("Poison (save or die in 1 turn)", "Poison (save or die in 1 turn)"),
        ("Drains 2 levels on a hit", "Drains 2 levels on a hit"),
        ("Paralysis: For 2d4 turns (save negates). Elves shrug.", "Elves shrug."),
    ],
)
def test_what_is_not_played_is_left_to_the_gm(biter, text, left):
    monster = biter(Specials=text)
    assert monster_sentences(monster)
    assert unplayed(monster) == left


def test_a_power_sits_on_the_attack_that_the_text_names(biter):
    notes = "Anyone bitten must save vs. Petrify or be turned to stone."
    monster = biter(Attacks="bite (1d6), stone club (1d8)", Notes=notes)
    assert [len(attack.powers) for attack in monster.attacks] == [1, 0]


def test_later_sentences_settle_a_save_and_a_regeneration(biter):
    notes = (
        "Its bite is an energy drain. No saving throw is allowed. It regenerates 2 hp a round. "
        "Acid damage cannot be regenerated. At 0 hit points it is merely disabled for 1d6 rounds."
    )
    assert monster_sentences(biter(Attacks="bite (1d6 + energy drain)", Notes=notes)) == [
        f"Bite. On a hit, living only: {DRAIN}",
        "Regains 2 HP a round, but not those lost to acid, and rises from 0 in 1d6 rounds.",
    ]


ACTOR = {
    "name": "Asp",
    "type": "monster",
    "system": {"aac": 12, "hp": {"hd": "1d8"}},
    "items": [
        {"name": "Bite", "type": "weapon", "system": {"damage": "1d3"}},
        {"name": "Poison", "type": "ability", "system": {"description": "<p>Save or die.</p>"}},
    ],
}


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("Asp: AC 7 [12], HD 1, Att bite (1d3), ML 7. Poisonous bite (save or die).", ".txt"),
        (
            "## Asp\n**AC** 7 [12], **HD** 1, **Att** bite (1d3)\n\n- **Poison:** Save or die.",
            ".md",
        ),
        ("Name,HD,Attacks,Special\nAsp,1,bite (1d3),Poison (save or die)", ".csv"),
        ("name: Asp\nhd: 1\nattacks: bite (1d3)\nspecial: Poison (save or die)", ".yaml"),
        (
            '{"name": "Asp", "hd": 1, "attacks": "bite", "special": ["poison (save or die)"]}',
            ".json",
        ),
        (json.dumps(ACTOR), ".json"),
    ],
)
def test_from_every_form(read, text, suffix):
    (asp,) = read(text, suffix).records
    assert monster_sentences(asp) == [DIES]


WORDS = sorted({word for text in (*PLAYED, *ONLY_TEXT) for word in text.split()})


@settings(max_examples=200, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from([*PLAYED, *WORDS, ";", ",", ".", ":", "(", "0", "999d9"])))
def test_any_jumble_gives_a_sound_monster_with_its_text(biter, words):
    text = " ".join(("Odd.", *words))
    for monster in (biter(Specials=text[5:] or "Odd"), biter(Notes=text)):
        monster.check()
    assert monster.notes == text


@pytest.mark.parametrize(
    ("ac", "specials", "means"),
    [
        ("17 (m)", "", "magic"),
        ("15 (s)", "", "silver or magic"),
        ("17 (m)", "Harmed only by fire or magic", "fire or magic"),
    ],
)
def test_a_mark_on_the_ac_says_what_harms_it_unless_the_text_does(one, ac, specials, means):
    monster = one(AC=ac, HD="4", Special=specials).record
    assert list(monster_sentences(monster)) == [f"Harmed only by {means}."]


def test_a_breath_among_the_attacks_is_a_power(one):
    monster = one(AC="14", HD="4", Attacks="bite (1d6) or breath (4d6 fire)").record
    assert any("take 4d6 fire damage; save with DEX" in each for each in monster_sentences(monster))


@pytest.mark.parametrize(
    ("attacks", "special", "left"),
    [
        ("bite (1d6) or breath (4d6 fire)", "", ["Bite"]),
        ("breath (4d6 fire, save for half) or bite (1d6)", "", ["Bite"]),
        ("[2 × claw (1d4), bite (1d8)] or breath", "Breathes fire (4d6)", ["Claw", "Bite"]),
        ("bite (1d6) or fire breath (4d6)", "Breathes fire (4d6)", ["Bite"]),
        ("bite (1d6) or breath (2d6)", "Breathes fire (4d6)", ["Bite", "Breath"]),
        ("bite (1d6) or sleep breath", "Breathes fire (4d6)", ["Bite", "Sleep breath"]),
        ("bite (1d6) or breath (4d6 fire, melts armor)", "", ["Bite", "Breath"]),
        ("bite (1d6) or breath (4d6 fire) +7 to hit", "", ["Bite", "Breath"]),
        ("bite (1d6), breath (4d6 fire)", "", ["Bite", "Breath"]),
        ("breath (4d6 fire)", "", ["Breath"]),
    ],
)
def test_an_attack_that_is_only_the_breath_gives_way_to_the_power(one, attacks, special, left):
    monster = one(AC="14", HD="4", Attacks=attacks, Special=special).record
    assert [power.name for power in monster.powers] == ["Fire breath"]
    assert [attack.name for attack in monster.attacks] == left
