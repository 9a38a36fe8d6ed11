"""Imports as commands, and exports as jobs that no longer need the open file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from dorms_desktop.campaign.archiving import archive_of, skipping_nothing
from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.ids import new_id
from dorms_desktop.campaign.spells import all_spells, with_spells_defined
from dorms_desktop.errors import DormsError
from dorms_desktop.exchange.archive import archive_bytes
from dorms_desktop.exchange.exact import Portable, at_time
from dorms_desktop.exchange.exporting import records_bytes
from dorms_desktop.exchange.importing import Outcome
from dorms_desktop.exchange.limits import Progress
from dorms_desktop.exchange.source import Kind
from dorms_desktop.rules.edits.characters import SaveCharacters
from dorms_desktop.rules.edits.library import Shelve
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.library import Encounter, Group
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.whole_file import write_whole

BACKUP_REASON = "before an import"

# Writes the file, on any thread, and returns what the GM should know of it.
ExportJob = Callable[[Progress], list[str]]


def import_command(
    campaign: Campaign, kind: Kind, outcomes: Sequence[Outcome], encounter_name: str = ""
) -> SaveCharacters | Shelve:
    """One undo step. Every record gets a new id, so none replaces another of the same name."""
    taken = [(replace(each.record, id=new_id()), each) for each in outcomes if each.record]
    label = f"import {taken[0][0].name if len(taken) == 1 else kind.counted(len(taken))}"
    if kind is Kind.CHARACTERS:
        spells, state = all_spells(campaign), campaign.state
        characters = (
            each if outcome.states_its_powers else with_spells_defined(each, spells, state.tables)
            for each, outcome in taken
            if isinstance(each, Character)
        )
        return SaveCharacters(tuple(at_time(each, state.clock.now) for each in characters), label)
    if kind is Kind.SPELLS:
        return Shelve(tuple(each for each, _ in taken if isinstance(each, Spell)), label)
    counted = [(each, outcome.count) for each, outcome in taken if isinstance(each, Monster)]
    monsters = tuple(monster for monster, _ in counted)
    if not encounter_name:
        return Shelve(monsters, label)
    groups = tuple(Group(monster=monster, count=count or "1") for monster, count in counted)
    return Shelve((*monsters, Encounter(id=new_id(), name=encounter_name, groups=groups)), label)


def _own_records(campaign: Campaign, kind: Kind) -> Sequence[Portable]:
    if kind is Kind.CHARACTERS:
        return list(campaign.state.characters.values())
    library = campaign.library
    return library.records(Spell) if kind is Kind.SPELLS else library.records(Monster)


def own_names(campaign: Campaign, kind: Kind) -> list[str]:
    return [record.name for record in _own_records(campaign, kind)]


def export_job(campaign: Campaign, kind: Kind | None, path: Path) -> ExportJob:
    """With no `kind`, the whole campaign. The path's suffix picks the format."""
    if kind is None:
        return _archive_job(campaign, path)
    with skipping_nothing(campaign.file):
        records = _own_records(campaign, kind)
    state, suffix = campaign.state, path.suffix.lower()

    def write(progress: Progress) -> list[str]:
        now = state.clock.now
        data, notices = records_bytes(records, kind, suffix, state.tables, now, progress)
        progress(1)
        write_whole(path, data)
        return notices

    return write


def _archive_job(campaign: Campaign, path: Path) -> ExportJob:
    if path.suffix.lower() != ".json":
        raise DormsError(
            "A whole campaign is exported as .json; "
            "a spreadsheet holds characters, monsters or spells."
        )
    archive = archive_of(campaign)

    def write(progress: Progress) -> list[str]:
        data = archive_bytes(archive)
        progress(1)
        write_whole(path, data)
        return []

    return write
