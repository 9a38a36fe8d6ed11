from math import inf

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPersistentModelIndex, Qt

from dorms_desktop.campaign.bestiary import shipped_monster, shipped_monsters
from dorms_desktop.rules.edits.library import Shelve
from dorms_desktop.rules.figures.descriptions import stat_line
from dorms_desktop.rules.model.monster import Monster, MonsterTrait
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.models.drag import Recruits, unpacked
from dorms_desktop.ui.panels.monsters.listing import MonsterFilter, Source
from dorms_desktop.ui.panels.monsters.model import Column, MonsterModel

OWN = MonsterFilter(sources=frozenset({Source.OWN}))


@pytest.fixture
def session(empty):
    return Session(empty)


@pytest.fixture
def model(session):
    return MonsterModel(session)


def shelve(session, *monsters):
    assert session.run(Shelve(monsters, "add"))


def named(name, **figures):
    return Monster(id=name, name=name, **figures)


def column(model, which=Column.NAME):
    return [model.index(row, which).data() for row in range(model.rowCount())]


def test_it_passes_the_model_tester_through_every_kind_of_change(model, session, qtmodeltester):
    model.set_filter(OWN)
    qtmodeltester.check(model)
    shelve(session, named("B"), named("D"), named("F"))
    shelve(session, Monster(id="B", name="E"), Monster(id="F", name="A"))
    assert column(model) == ["A", "D", "E"]
    model.sort(Column.NAME, Qt.SortOrder.DescendingOrder)
    session.undo()
    assert column(model) == ["F", "D", "B"]
    session.undo()
    assert column(model) == []


def test_hit_dice_sort_as_numbers(model, session):
    rising = ["1/4", "1/2", "1-1", "1", "1+1", "2", "2+1**", "3d10", "10"]
    shelve(session, *(named(chr(90 - n), hit_dice=dice) for n, dice in enumerate(rising)))
    model.set_filter(OWN)
    model.sort(Column.HIT_DICE)
    assert column(model, Column.HIT_DICE) == rising
    model.sort(Column.HIT_DICE, Qt.SortOrder.DescendingOrder)
    assert column(model, Column.HIT_DICE) == rising[::-1]


def test_names_and_xp_sort_as_a_reader_expects(model, session):
    shelve(session, named("rat 10", xp=90), named("Rat 2", xp=1000), named("Élan", xp=200))
    model.set_filter(OWN)
    assert column(model) == ["Élan", "Rat 2", "rat 10"]
    model.sort(Column.XP)
    assert column(model, Column.XP) == ["90", "200", "1,000"]


def test_search_puts_the_best_match_first(model):
    model.set_search(" GOBLIN ")
    assert column(model) == ["Goblin", "Goblin archer", "Hobgoblin", "Dire wolf"]


@pytest.mark.parametrize("search", ["elan", "ÉLAN", "vital él", "sting", "flying"])
def test_search_ignores_accents_and_reaches_beyond_the_name(model, session, search):
    shelve(session, named("Élan vital", notes="(Stings.)", traits=frozenset({MonsterTrait.FLYING})))
    model.set_filter(replace(OWN, search=search))
    assert column(model) == ["Élan vital"]


def test_search_takes_no_pattern_and_no_middle_of_a_note(model, session):
    shelve(session, named("Imp", notes="Uses force."))
    for search in ("orc", ".*", "["):
        model.set_filter(replace(OWN, search=search))
        assert column(model) == []


def test_filters_combine(model):
    model.set_filter(MonsterFilter(trait=MonsterTrait.MOUNT, hit_dice=(7, inf)))
    assert column(model) == ["Elephant", "Griffon"]
    model.set_filter(MonsterFilter(search="gob", hit_dice=(0, 0)))
    assert column(model) == ["Goblin", "Goblin archer"]


def test_an_edited_shipped_monster_keeps_its_one_row(model, session):
    shelve(session, replace(shipped_monster("shipped-orc"), armor_class=18))
    row = model.row_of("shipped-orc")
    assert model.rowCount() == len(shipped_monsters())
    assert (model.record_at(row).armor_class, column(model, Column.SOURCE)[row]) == (18, "Edited")
    session.undo()
    assert (model.record_at(row).armor_class, column(model, Column.SOURCE)[row]) == (13, "Shipped")


def test_a_renamed_row_moves_with_its_selection(model, session):
    shelve(session, named("Aa"))
    held = QPersistentModelIndex(model.index(0, 0))
    shelve(session, Monster(id="Aa", name="Zz"))
    assert (held.row(), held.data()) == (model.rowCount() - 1, "Zz")


def test_a_bulk_change_resets_once(model, session):
    signals = []
    model.modelReset.connect(lambda: signals.append("reset"))
    model.rowsInserted.connect(lambda: signals.append("insert"))
    shelve(session, *(named(f"M{n}") for n in range(500)))
    assert (signals, model.rowCount()) == (["reset"], len(shipped_monsters()) + 500)


def test_a_drag_carries_each_row_once(model):
    model.drag_options = Recruits(count="2d4")
    recruits = unpacked(model.mimeData([model.index(row, c) for row in (3, 1) for c in Column]))
    assert recruits == Recruits(monsters=(model.record_at(1), model.record_at(3)), count="2d4")


def test_a_tooltip_keeps_markup_as_text(model, session):
    shelve(session, named("<b>Bob"))
    tip = model.index(model.row_of("<b>Bob"), 0).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;Bob" in tip


def test_stat_line():
    line = "HD 6+1 · AC 16 · 2 × Claw 1d4 and Bite 2d4, or 6 × Tail spike 1d6"
    assert stat_line(shipped_monster("shipped-manticore")) == line
