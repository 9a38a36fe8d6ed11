from datetime import date

import pytest

from dorms_desktop.campaign.journal.recap import fresh_recap, recap_command, recap_text
from dorms_desktop.campaign.journal.secrets import without_secrets
from dorms_desktop.rules.edits.tokens import SetHitPoints
from dorms_desktop.rules.encounter.aftermath import EndFight, ShareSpoils
from dorms_desktop.rules.model import story
from dorms_desktop.rules.model.character import Coins
from dorms_desktop.rules.model.journal import JournalPage
from dorms_desktop.rules.model.log import Entry

TODAY = date(2030, 1, 2)


def test_a_recap_tells_of_the_fight_the_death_and_the_shares_but_not_of_the_unseen(sample):
    first, second, third, *_ = sample.state.party()
    sample.execute(SetHitPoints("m1.1", 0))
    sample.execute(SetHitPoints(third.id, -10))
    sample.execute(EndFight())
    sample.execute(ShareSpoils((first.id, second.id), 100, Coins(gp=10)))
    sample.execute(ShareSpoils((first.id,), 7))
    page = recap_command(sample, TODAY).page
    assert page.name == "Recap, 2030-01-02"
    assert f"- **{third.name} died**.\n- **A fight** %%(Ambush at the ford)%%: 3 " in page.text
    assert "2 × Orc and Goblin archer." in page.text
    assert f"- {first.name}: 57 XP and 5 gp.\n- {second.name}: 50 XP and 5 gp." in page.text
    assert third.name in page.text.split("## What")[0]
    assert "Ogre" not in page.text


def test_the_next_recap_starts_where_the_last_ended_and_undo_takes_it_back(sample):
    sample.execute(EndFight())
    command = recap_command(sample, TODAY)
    sample.execute(command)
    assert fresh_recap(sample) == command.page
    again = recap_command(sample, TODAY).page
    assert (again.name, "Ambush" in again.text) == ("Recap, 2030-01-02 2", False)
    sample.undo()
    assert sample.library.record(JournalPage, command.page.id) is None
    assert "Ambush" in recap_command(sample).page.text


def test_every_fact_is_told_and_names_stay_text(empty):
    facts = [
        story.EveningBegan(("Ada", "*Bo%%")),
        story.Arrived("the Barrow"),
        story.Met("5 goblins"),
        story.FightEnded("Hall", 1, (story.Foes("Rat", 3, 3),)),
        story.LeftBehind("Ada", "captured"),
        story.TreasureFound(Coins(gp=1200), ("Longsword +1",)),
        story.LevelGained("Ada", 2),
    ]
    entries = [Entry(headline="", public=("x",), fact=fact) for fact in facts]
    entries.append(Entry(headline="", fact=story.Met("a spy")))
    assert recap_text(empty.state, entries).split("\n\n") == [
        "## Who came",
        r"Ada and \*Bo\%\%.",
        "## What happened",
        "- Came to the Barrow.\n- Met 5 goblins, and parted in peace.\n"
        "- **A fight** %%(Hall)%%: 1 round against 3 × Rat. Won.\n"
        "- **Ada was captured**.\n- %%Met a spy, and parted in peace.%%",
        "## Treasure",
        "- 1,200 gp and Longsword +1.",
        "## Levels",
        "- Ada reached level 2.",
        "## Where things stand",
        "It is Day 1, 08:00.\n",
    ]


def test_a_fight_named_after_its_foes_names_them_once(empty):
    fight = story.FightEnded(name="3 × Rat", rounds=2, foes=(story.Foes("Rat", 3, 3),))
    told = recap_text(empty.state, [Entry(headline="x", public=("x",), fact=fight)])
    assert "- **A fight**: 2 rounds against 3 × Rat. Won." in told


@pytest.mark.parametrize("name", ["The ogre's trap", "ogre%% ", "%ogre%", "ogre\\"])
@pytest.mark.parametrize(
    ("public", "shown"), [(("x",), ["- **A fight**: 2 rounds against Rat. Won."]), ((), [])]
)
def test_the_players_are_not_told_a_fights_name(empty, name, public, shown):
    fight = story.FightEnded(name=name, rounds=2, foes=(story.Foes("Rat", 1, 1),))
    told = recap_text(empty.state, [Entry(headline="x", public=public, fact=fight)])
    lines = without_secrets(told).splitlines()
    assert "ogre" in told and [line for line in lines if line.startswith("-")] == shown
    assert lines[-1] == "It is Day 1, 08:00."
