import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.storage import backups, connection, new_files, opening
from dorms_desktop.storage.backup_contents import contents_of, newest_good_backup
from dorms_desktop.storage.backups import backups_folder, list_backups, restore, take_backup
from dorms_desktop.storage.check import check_file
from dorms_desktop.storage.errors import DamagedFile, StorageError
from dorms_desktop.storage.thinning import worth_keeping
from tests.storage.spoiling import add_monster, everything, garble_record, garble_table, sql


def reasons():
    return [backup.reason for backup in list_backups(backups_folder())]


def test_a_backup_is_taken_only_when_something_has_changed(sample):
    sample.back_up("on opening")
    sample.back_up("before an import")
    sample.execute(add_monster("Wolf"))
    sample.back_up("after a fight")
    sample.close()
    with Campaign.open(sample.file.path) as again:
        again.back_up("on opening")
    assert reasons() == ["after a fight", "on opening"]


def test_a_backup_before_an_import_does_not_hold_the_import(sample, tmp_path):
    before = everything(sample)
    job = sample.back_up("before an import")
    sample.execute(add_monster("Wolf"))
    restore(job.result().path, tmp_path / "Restored.dorms")
    with Campaign.open(tmp_path / "Restored.dorms") as restored:
        assert everything(restored) == before


def test_play_does_not_wait_for_a_backup(sample, monkeypatch):
    played = threading.Event()

    def slow_copy(source, target):
        assert played.wait(30)
        new_files.copy_pages(source, target)

    monkeypatch.setattr(backups, "copy_pages", slow_copy)
    job = sample.back_up("on opening", hold_writes=False)
    sample.execute(add_monster("Wolf"))
    played.set()
    contents = contents_of(job.result())
    assert (contents.last_action, contents.monsters) == ("add Wolf", 4)
    assert job.result().version == sample.file.guarded.version


def test_a_copy_that_writes_keep_overtaking_still_ends(sample, tmp_path, monkeypatch):
    class Busy(sqlite3.Connection):
        def backup(self, target, progress, **options):
            def write_between_steps(status, left, total):
                progress(status, left, total)
                if left:
                    sample.execute(add_monster(f"Wolf {sample.file.revision}"))

            super().backup(target, progress=write_between_steps, **options)

    monkeypatch.setattr(new_files, "_PAGES_AT_ONCE", 2)
    with (
        closing(sqlite3.connect(sample.file.path, factory=Busy)) as source,
        new_files.new_database(tmp_path / "Copy.dorms") as target,
    ):
        new_files.copy_pages(source, target)
    with Campaign.open(tmp_path / "Copy.dorms") as copy:
        assert everything(copy) == everything(sample)
        assert copy.undo_label.startswith("add Wolf")


def test_a_copy_gives_up_on_a_file_that_stays_locked(closed, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(new_files, "PATIENCE_SECONDS", -1)
    with (
        closing(connection.connect(closed)) as source,
        closing(connection.connect(closed)) as other,
        closing(sqlite3.connect(":memory:")) as target,
    ):
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(OSError, match="another program"):
            new_files.copy_pages(source, target)


def test_a_failed_backup_does_not_stop_play(sample, home):
    home.write_text("A file where the folder should be")
    job = sample.back_up("on opening")
    assert sample.execute(add_monster("Wolf")).label == "add Wolf"
    with pytest.raises(StorageError, match="could not be backed up"):
        job.result()


def test_damage_deep_in_a_large_file_is_not_backed_up_and_stops_writes(closed, monkeypatch):
    monkeypatch.setattr(opening, "_CHECKED_BYTES", 0)
    garble_table(closed, "log_by_fight")
    damaged = closed.read_bytes()
    with Campaign.open(closed) as campaign:
        campaign.back_up("before an import")
        for _ in range(2):
            with pytest.raises(DamagedFile):
                campaign.execute(add_monster("Wolf"))
    assert (reasons(), closed.read_bytes()) == ([], damaged)


def test_the_newest_good_backup_is_found_for_a_file_past_reading(sample, empty):
    taken = []
    for name in ("Wolf", "Bear", "Boar", "Rat"):
        sample.execute(add_monster(name))
        taken.append(sample.back_up(name).result())
    empty.back_up("another campaign").result()
    sample.close()
    sample.file.path.write_bytes(b"")
    taken[3].path.write_bytes(b"")
    garble_record(taken[2].path, "monsters", "wolf")
    assert newest_good_backup(sample.file.path) == taken[1]


def test_a_backup_that_was_cut_short_is_taken_again(sample):
    sample.back_up("first").result().path.write_bytes(b"")
    assert check_file(sample.back_up("second").result().path) == []


def test_thinning_spares_strangers_and_the_backups_of_a_copy(sample, tmp_path):
    twin = shutil.copyfile(sample.file.path, tmp_path / "Twin.dorms")
    stranger = take_backup(twin, "twin", backups_folder()).path.with_name("mine.dorms")
    stranger.touch()
    for number in range(13):
        sample.execute(add_monster(f"Wolf {number}"))
        sample.back_up(str(number)).result()
    assert reasons()[:10] == [str(number) for number in range(12, 2, -1)]
    assert len(reasons()) <= 12  # One more than these and the twin, if midnight has just passed.
    assert reasons()[-1] == "twin"
    assert stranger.exists()
    assert sql(twin, "SELECT id FROM campaign") == [(sample.file.id,)]


def test_ten_years_of_backups_thin_out_with_age():
    kept, day = set(), datetime(2020, 1, 1, tzinfo=UTC)
    while day.year < 2030:
        kept = worth_keeping({*kept, *(day + timedelta(hours=hour) for hour in (18, 20, 22))})
        day += timedelta(days=7)
    days = sorted({f"{time:%Y-%m-%d}" for time in kept})
    assert [day[:7] for day in days[:9]] == [f"{year}-12" for year in range(2020, 2029)]
    assert [day[5:7] for day in days[9:19]] == [f"{month:02}" for month in range(1, 11)]
    assert [day[5:] for day in days[19:]] == [
        *("11-14", "11-21", "11-28"),
        *("12-05", "12-12", "12-19", "12-26"),
    ]
    assert len(kept) == len(days) + 3 * 2  # The last three evenings keep all three.
