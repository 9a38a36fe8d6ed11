import pytest

from dorms_desktop.campaign.file_names import free_path


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("The Sunken Keep", "The Sunken Keep"),
        ('../a/b\\c: "d"?', "a b c d"),
        ("v1.2...", "v1.2"),
        ("Keep.dorms", "Keep"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("Conan", "Conan"),
        ("???", "Campaign"),
        ("竜" * 500, "竜" * 40),
    ],
    ids=range(9),
)
def test_a_name_becomes_a_file_name_that_every_system_accepts(tmp_path, name, stem):
    assert free_path(tmp_path, name) == tmp_path / f"{stem}.dorms"


def test_a_taken_name_gets_a_number(tmp_path):
    for name in ("Keep.dorms", "Keep 2.dorms"):
        (tmp_path / name).touch()
    assert free_path(tmp_path, "Keep").name == "Keep 3.dorms"
