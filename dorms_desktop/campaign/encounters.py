"""Prepared encounters, which follow the bestiary's monsters until they are started.

A group holds a copy of its monster, which counts only once the bestiary no longer has that id.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from dorms_desktop.campaign.bestiary import find_monster
from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.rules.command import Command
from dorms_desktop.rules.library import Encounter, Group
from dorms_desktop.rules.monster import Monster
from dorms_desktop.rules.roster import Entrant, Join
from dorms_desktop.rules.shelving import Unshelve
from dorms_desktop.rules.staging import StartEncounter


def up_to_date(campaign: Campaign, encounter: Encounter) -> Encounter:
    """The encounter with its monsters as the bestiary has them now."""

    def latest(monster: Monster) -> Monster:
        return find_monster(campaign, monster.id) or monster

    def refreshed(group: Group) -> Group:
        mount = latest(group.mount) if group.mount else None
        return replace(group, monster=latest(group.monster), mount=mount)

    return replace(encounter, groups=tuple(map(refreshed, encounter.groups)))


def start_command(campaign: Campaign, encounter: Encounter) -> Command:
    """Brings in the whole party and rolls initiative. An earlier fight is filed away."""
    party = campaign.state.party()
    return StartEncounter(
        name=encounter.name,
        entrants=tuple(Entrant(member.id, encounter.party_place) for member in party),
        groups=up_to_date(campaign, encounter).groups,
        surprise=encounter.surprise,
        notes=encounter.notes,
    )


def reinforce_command(campaign: Campaign, encounter: Encounter) -> Command:
    """Adds the encounter's monsters to the fight on the board."""
    return Join(groups=up_to_date(campaign, encounter).groups)


def encounters_using(campaign: Campaign, monster_ids: Collection[str]) -> list[Encounter]:
    wanted = set(monster_ids)
    return [
        encounter
        for encounter in campaign.file.records(Encounter)
        if any(monster.id in wanted for group in encounter.groups for monster in group.monsters)
    ]


def delete_monsters_command(campaign: Campaign, monster_ids: Sequence[str], label: str) -> Command:
    """Encounters that use them keep them as they last were."""
    keepers = (up_to_date(campaign, each) for each in encounters_using(campaign, monster_ids))
    return Unshelve(Monster, tuple(monster_ids), label, updated=tuple(keepers))
