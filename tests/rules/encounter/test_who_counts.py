"""Who counts as defeated, and who as already being with the party."""

import pytest
from msgspec.structs import replace

from dorms_desktop.rules.edits.tokens import SetCondition, SetHitPoints
from dorms_desktop.rules.encounter.aftermath import EndFight, all_foes_defeated, summary, xp_earned
from dorms_desktop.rules.encounter.roster import Entrant, Join, Leave, StartEncounter
from dorms_desktop.rules.mechanics.morale import CheckMorale
from dorms_desktop.rules.model.creature import Condition
from dorms_desktop.rules.model.library import Group
from dorms_desktop.rules.model.positions import Side
from tests.rules.table import Table, fight, foe, hero, horse


@pytest.mark.parametrize(
    "defeat",
    [
        SetHitPoints("Ogre", 0),
        *(
            SetCondition(("Ogre",), condition)
            for condition in (Condition.ASLEEP, Condition.SURRENDERED, Condition.FLEEING)
        ),
    ],
)
def test_the_defeated_count_on_the_board_or_off_it(defeat):
    table = fight(hero(), foe(name="Ogre", xp=125)).do(defeat)
    assert (all_foes_defeated(table.state), xp_earned(table.state)) == (True, 125)
    assert all_foes_defeated(table.do(Leave(("Ogre",))).state)
    assert xp_earned(table.do(EndFight()).state) == 125
    assert "1 of 1 foe defeated" in summary(table.state)


def test_one_removed_on_its_feet_earns_nothing():
    table = fight(hero(), foe(xp=10)).do(Leave(("Orc",)))
    assert (all_foes_defeated(table.state), xp_earned(table.state)) == (False, 0)


@pytest.mark.parametrize("tidy", [False, True])
def test_half_of_nine_goblins_is_five_however_they_were_lost(tidy):
    goblins = [f"G{n}" for n in range(9)]
    table = fight(hero(), *(foe(name=name) for name in goblins))
    for who in goblins[:3]:
        table.do(SetHitPoints(who, 0))
        if tidy:
            table.do(Leave((who,)))
    table.do(SetCondition(("G3",), Condition.ASLEEP))
    assert [offer.first_loss for offer in table.fight.offers] == [True]
    table.do(CheckMorale(("G4",)), 6, 6)
    assert [offer.reason for offer in table.fight.offers] == ["half of them down"]


GUARDS = Group(
    monster=foe(name="Guard", hit_points=5).monster,
    count="2",
    side=Side.PARTY,
    mount=horse(hit_points=9).monster,
)


def start(table, encounter="escort"):
    entrants = tuple(Entrant(each.id) for each in table.state.party_and_companions())
    table.do(StartEncounter("", entrants, (GUARDS,), set_out_only=True, encounter=encounter))
    return sorted(each.monster.name for each in table.state.companions())


def test_an_encounter_started_twice_brings_one_set_of_allies():
    table = Table(hero())
    assert start(table) == start(table) == ["Guard", "Guard", "Horse", "Horse"]
    assert len(table.fight.order) == 5
    assert start(table, "another").count("Guard") == 4


def test_allies_who_joined_as_reinforcements_are_not_brought_again():
    table = Table(hero()).do(Join(groups=(replace(GUARDS, count="1"),), encounter="escort"))
    assert start(table) == ["Guard", "Guard", "Horse", "Horse"]
