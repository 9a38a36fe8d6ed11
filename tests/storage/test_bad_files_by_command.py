import pytest

from dorms_desktop.cli import main
from tests.storage.spoiling import BAD_FILES


@pytest.fixture
def commands(tmp_path):
    def on(path):
        source, out = tmp_path / "wolves.csv", tmp_path / "out"
        source.write_text("Name,AC,HD\nWolf,12,2\n")
        return [
            ["check", str(path)],
            ["list", str(path), "characters"],
            ["export", str(path), "-o", f"{out}.json"],
            ["print", str(path), "-o", f"{out}.pdf"],
            ["import", str(path), str(source), "--as", "monsters", "--ac", "ascending"],
        ]

    return on


@pytest.mark.parametrize("fault", BAD_FILES)
def test_every_command_refuses_a_bad_file_and_leaves_it_as_it_was(closed, commands, capsys, fault):
    spoil, cause = BAD_FILES[fault]
    spoil(closed)
    before = closed.read_bytes()
    for command in commands(closed):
        assert main(command) == 1
        said = capsys.readouterr()
        assert cause in said.out + said.err
        assert len(said.err.splitlines()) == 1
    assert closed.read_bytes() == before


def test_no_command_creates_a_missing_campaign(tmp_path, commands, capsys):
    for command in commands(tmp_path / "Nowhere.dorms"):
        assert main(command) == 1
        assert "does not exist" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["wolves.csv"]
