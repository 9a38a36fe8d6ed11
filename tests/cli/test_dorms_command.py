import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader

from dorms_desktop import __version__
from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.cli import main
from dorms_desktop.storage.backups import backups_folder, list_backups

ROOT = Path(__file__).parents[2]
FILES = ROOT / "tests" / "exchange" / "files"


@pytest.fixture
def dorms(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def listed(dorms):
    return lambda file, kind: json.loads(dorms("list", file, kind, "--json").out)


def process(*words, **options):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **options.pop("env", {})}
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        environment.pop(name, None)
    command = [sys.executable, "-m", "dorms_desktop.cli", *words]
    return subprocess.run(command, env=environment, stderr=subprocess.PIPE, **options)


def test_version(dorms):
    assert dorms("--version").out == f"dorms {__version__}\n"


def test_a_seed_repeats_a_roll(dorms):
    rolls = [json.loads(dorms("roll", "20d20", "--seed", n, "--json").out) for n in (7, 7, 8)]
    assert rolls[0] == rolls[1] != rolls[2]
    assert 20 <= rolls[0]["total"] <= 400


@pytest.mark.parametrize(
    ("words", "total"),
    [(["-1d1"], -1), (["-d1", "--seed", "-3"], -1), (["3d1", "-", "5"], -2), (["--", "-(2)"], -2)],
)
def test_a_roll_may_start_with_a_minus_or_come_in_pieces(dorms, words, total):
    assert json.loads(dorms("roll", "--json", *words).out)["total"] == total


def test_odds(dorms):
    odds = json.loads(dorms("odds", "3d6", "--json").out)
    assert (odds["min"], odds["max"], odds["mean"]) == (3, 18, 10.5)
    assert (odds["chances"]["3"], odds["chances"]["10"]) == ("1/216", "1/8")
    assert dorms("odds", "1d4").out.splitlines()[3].split() == ["2", "25.00%", "75.00%", "1/4"]


def test_a_new_campaign_is_empty_and_never_replaces_a_file(dorms, listed):
    dorms("new", "a.dorms")
    assert listed("a.dorms", "characters") == listed("a.dorms", "monsters") == []
    before = Path("a.dorms").read_bytes()
    dorms("new", "a.dorms", "--sample", status=1)
    assert Path("a.dorms").read_bytes() == before


def test_import_then_list(dorms, listed):
    dorms("new", "a.dorms")
    assert dorms("import", "a.dorms", FILES / "party.csv", "--as", "characters").err == ""
    dorms("import", "a.dorms", FILES / "monsters.csv", "--as", "monsters")
    party = [
        (c["name"], c["armor_class"], c["hit_points"]) for c in listed("a.dorms", "characters")
    ]
    assert party == [("Brannoc", 17, 22), ("Odo", 11, 6), ("Sister Maud", 16, 14), ("Wren", 14, 9)]
    assert [
        (m["armor_class"], m["hit_dice"], m["morale"]) for m in listed("a.dorms", "monsters")
    ] == [
        (13, "2+1", 8),
        (12, "1", 7),
        (14, "1-1", 5),
        (17, "5", 12),
    ]
    assert len(list_backups(backups_folder())) == 2
    with Campaign.open(Path("a.dorms")) as campaign:
        assert campaign.undo_label == "import 4 monsters"
        campaign.undo()
    assert listed("a.dorms", "monsters") == []


def test_a_bare_ac_requires_its_system(dorms, listed):
    dorms("new", "a.dorms")
    words = ("import", "a.dorms", FILES / "stat-blocks.txt", "--as", "monsters")
    error = dorms(*words, status=1).err
    assert "--ac" in error and "Crypt rats" in error
    assert listed("a.dorms", "monsters") == []
    dorms(*words, "--ac", "adnd")
    assert listed("a.dorms", "monsters")[0]["armor_class"] == 13


def test_bad_records_are_listed_and_change_the_status(dorms, listed):
    dorms("new", "a.dorms")
    Path("m.csv").write_text("Name,AC,HD\nOrc,13,1\nOgre,x,4\n")
    said = dorms("import", "a.dorms", "m.csv", "--as", "monsters", status=3)
    assert said.out == "Imported 1 monster, and left out 1.\n"
    assert said.err == "Left out: Row 3 (Ogre), AC: “x” is not an armor class.\n"
    assert [m["name"] for m in listed("a.dorms", "monsters")] == ["Orc"]


def test_every_sheet_of_the_kind_is_imported(dorms, listed):
    book = openpyxl.Workbook()
    for title, rows in {
        "A to M": [["Name", "HD"], ["Ape", 4]],
        "Party": [["Name", "Class"], ["Ann", "Thief"]],
        "N to Z": [["Name", "HD"], ["Yeti", 5]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("all.xlsx")
    dorms("new", "a.dorms")
    assert "“Party” was left out" in dorms("import", "a.dorms", "all.xlsx", "--as", "monsters").err
    assert [m["name"] for m in listed("a.dorms", "monsters")] == ["Ape", "Yeti"]


@pytest.mark.parametrize("out", ["out.csv", "out.XLSX", "out.json"])
def test_export_and_import_agree(dorms, listed, out):
    dorms("new", "a.dorms", "--sample")
    dorms("new", "b.dorms")
    for kind in ("characters", "monsters"):
        dorms("export", "a.dorms", "-o", out, "--as", kind)
        assert dorms("import", "b.dorms", out, "--as", kind).err == ""
        assert listed("b.dorms", kind) == listed("a.dorms", kind)


def test_a_whole_campaign_restores_and_can_be_imported_from(dorms, listed):
    dorms("new", "a.dorms", "--sample")
    dorms("export", "a.dorms", "-o", "a.json")
    dorms("new", "b.dorms", "--from", "a.json")
    dorms("check", "b.dorms")
    dorms("export", "b.dorms", "-o", "b.json")
    assert Path("b.json").read_bytes() == Path("a.json").read_bytes()
    dorms("new", "c.dorms")
    dorms("import", "c.dorms", "a.json", "--as", "characters")
    assert listed("c.dorms", "characters") == listed("a.dorms", "characters")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("", 2, "required"),
        ("roll 2d", 1, "sides"),
        ("import a.dorms junk.json", 2, "--as"),
        ("list gone.dorms monsters", 1, "gone.dorms"),
        ("check gone.dorms", 1, "gone.dorms"),
        ("check junk.json", 1, "junk.json"),
        ("export gone.dorms -o out.json", 1, "gone.dorms"),
        ("export a.dorms -o a.dorms --as monsters", 1, ".csv"),
        ("export a.dorms -o out.csv", 1, ".json"),
        ("export a.dorms -o gone/out.json", 1, "out.json"),
        ("export campaign.json -o campaign.json", 1, "for a campaign"),
        ("import gone.dorms junk.json --as monsters", 1, "gone.dorms"),
        ("import a.dorms gone.csv --as monsters", 1, "gone.csv"),
        ("import a.dorms . --as monsters", 1, "folder"),
        ("import a.dorms junk.json --as monsters", 1, "Name"),
        ("new b.dorms --from junk.json", 1, "whole campaign"),
        ("new gone/b.dorms", 1, "b.dorms"),
    ],
)
def test_an_error_is_one_sentence_and_changes_nothing(dorms, line, status, cause):
    def contents():
        return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}

    dorms("new", "a.dorms")
    Path("campaign.json").write_bytes(Path("a.dorms").read_bytes())
    Path("junk.json").write_text('[{"x": 1}]')
    before = contents()
    said = dorms(*line.split(), status=status)
    assert (said.out, said.err.count("\n")) == ("", 1)
    assert cause in said.err and "bug" not in said.err
    assert contents() == before


def test_printing_needs_no_display(dorms):
    dorms("new", "a.dorms", "--sample")
    done = process("print", "a.dorms", "-o", "a.pdf", "--character", "Wren", "--paper", "letter")
    assert (done.returncode, done.stderr) == (0, b"")
    (page,) = PdfReader("a.pdf").pages
    assert "Wren" in page.extract_text()
    assert page.mediabox.width == 612


def test_output_survives_an_ascii_console(dorms):
    dorms("new", "a.dorms")
    Path("m.csv").write_text("Name,AC,HD\n龍,20,9\n", encoding="utf-8")
    dorms("import", "a.dorms", "m.csv", "--as", "monsters")
    options = {"stdout": subprocess.PIPE, "env": {"PYTHONIOENCODING": "ascii"}}
    assert rb"\u9f8d" in process("list", "a.dorms", "monsters", **options).stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe in another way")
def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = process("odds", "50d20", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
