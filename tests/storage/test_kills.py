import pytest

from tests.storage.kills import KILLS_PER_EVENING, Rehearsal, kill_and_examine


@pytest.fixture(scope="module")
def rehearsal(tmp_path_factory):
    return Rehearsal(tmp_path_factory.mktemp("rehearsal"), seed=0)


def test_the_evening_has_attacks_questions_and_an_import(rehearsal):
    assert any(asked for _, asked, *_ in rehearsal.shown)
    labels = " ".join(str(undo) for _, _, (undo, _), *_ in rehearsal.shown)
    assert "attack" in labels
    assert "import" in labels


@pytest.mark.parametrize("number", range(KILLS_PER_EVENING))
def test_a_killed_process_leaves_all_that_it_showed_and_no_half_action(rehearsal, number, tmp_path):
    kill_and_examine(rehearsal, number, tmp_path)
