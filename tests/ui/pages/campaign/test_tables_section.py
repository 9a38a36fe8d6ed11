import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from dorms_desktop.campaign.starting import starting_tables
from dorms_desktop.rules.edits.characters import DeleteCharacter
from dorms_desktop.rules.edits.table_fields import FIELDS, Table
from dorms_desktop.rules.model.library import DeletedCharacter
from dorms_desktop.rules.model.positions import Position
from dorms_desktop.rules.model.tables import Ratio

WEAPONS, ARMOR, GEAR, CLASSES, MODIFIERS, SLOTS, MONSTER_XP, FATES, DEFAULTS = Table
DAGGER, CLUB, MACE, CHAIN = 0, 1, 5, 4


@pytest.fixture
def section(open_section):
    return open_section("tables")


def show_table(section, table):
    section.list.names.setCurrentRow(list(Table).index(table))
    return section.editors[table]


@pytest.fixture
def go_to(section, qtmodeltester):
    def go(table, row, field):
        editor = show_table(section, table)
        qtmodeltester.check(editor.model)
        number = [each.name for each in FIELDS[table]].index(field)
        place = (number, 1) if table is DEFAULTS else (row, number + (table is FATES))
        editor.view.setFocus()
        editor.view.setCurrentIndex(editor.model.index(*place))
        return editor

    return go


def click_option(qtbot, text):
    options = QApplication.focusWidget()
    (item,) = options.findItems(text, Qt.MatchFlag.MatchExactly)
    middle = options.visualItemRect(item).center()
    qtbot.mouseClick(options.viewport(), Qt.MouseButton.LeftButton, pos=middle)


@pytest.mark.parametrize("table", Table)
def test_opening_and_closing_any_editor_changes_nothing(section, session, type_keys, table):
    editor = show_table(section, table)
    editor.view.setFocus()
    rows = range(editor.model.rowCount()) if table is DEFAULTS else (1,)
    for index in (editor.model.index(r, c) for r in rows for c in range(12)):
        if index.flags() & Qt.ItemFlag.ItemIsEditable:
            editor.view.setCurrentIndex(index)
            type_keys("")
            assert QApplication.focusWidget() is not editor.view
            type_keys("")
    assert session.campaign.undo_label is None


@pytest.mark.parametrize(
    ("table", "row", "field", "typed", "stored"),
    [
        (WEAPONS, CLUB, "damage", "2d4+1", "2d4+1"),
        (WEAPONS, CLUB, "initiative", "-2", -2),
        (WEAPONS, CLUB, "cost", "0,5", 0.5),
        (ARMOR, CHAIN, "max_dex", "+3", 3),
        (CLASSES, 0, "attack_bonus", "2/3", Ratio(2, 3)),
        (MODIFIERS, 6, "modifier", "4", 4),
        (DEFAULTS, 0, "turn_minutes", "6", 6),
        (DEFAULTS, 0, "splinter_damage", "1d6", "1d6"),
    ],
)
def test_typing_over_a_cell(go_to, session, type_keys, table, row, field, typed, stored):
    editor = go_to(table, row, field)
    type_keys(typed)
    assert getattr(table.rows(session.state.tables)[row], field) == stored
    assert "Started as" in editor.view.currentIndex().data(Qt.ItemDataRole.ToolTipRole)


@pytest.mark.parametrize(
    ("table", "field", "option", "stored"),
    [
        (WEAPONS, "range", "Long", Position.LONG),
        (ARMOR, "category", "heavy", "heavy"),
        (CLASSES, "hit_die", "d10", 10),
        (FATES, "outcome", "lost", "lost"),
    ],
)
def test_one_click_picks_an_option(go_to, session, qtbot, type_keys, table, field, option, stored):
    go_to(table, 0, field)
    type_keys("")
    click_option(qtbot, option)
    assert getattr(table.rows(session.state.tables)[0], field) == stored


def test_several_traits_are_ticked_as_one_edit(go_to, session, qtbot, type_keys, cells):
    editor = go_to(WEAPONS, CLUB, "traits")
    type_keys("")
    for trait in ("blunt", "bow", "missile"):
        click_option(qtbot, trait)
    type_keys("")
    assert cells(editor.model, CLUB)[3:5] == ["missile, bow", "Far"]
    session.undo()
    assert session.state.tables == starting_tables()


def test_space_flips_a_yes_or_no(go_to, session, type_keys):
    go_to(CLASSES, 0, "casts")
    type_keys(" ", enter=False)
    assert session.state.tables.classes[0].casts


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("initiative", "150", "-99 to 99"),
        ("cost", "lots", "Type a number"),
        ("damage", "1-6", "1d6"),
    ],
)
def test_a_bad_figure_is_refused_with_its_cause(go_to, window, type_keys, field, typed, cause):
    go_to(WEAPONS, CLUB, field)
    type_keys(typed)
    assert cause in window.toast.message.text()
    assert window.session.state.tables == starting_tables()


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Tab])
def test_a_refused_edit_stays_open_to_be_mended(go_to, session, qtbot, type_keys, key):
    go_to(WEAPONS, CLUB, "damage")
    type_keys("2d4+", enter=False)
    qtbot.keyClick(QApplication.focusWidget(), key)
    QApplication.processEvents()
    type_keys("1")
    assert session.state.tables.weapons[CLUB].damage == "2d4+1"


def test_a_refused_edit_that_was_left_comes_back_until_escape(go_to, session, qtbot, type_keys):
    editor = go_to(WEAPONS, CLUB, "damage")
    type_keys("2d4+")
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Down)
    assert QApplication.focusWidget() is editor.view
    qtbot.keyClick(editor.view, Qt.Key.Key_Up)
    for shown in ("2d4+", starting_tables().weapons[CLUB].damage):
        type_keys("")
        assert QApplication.focusWidget().text() == shown
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    assert session.campaign.undo_label is None


@pytest.mark.parametrize(
    ("table", "field", "typed", "read"),
    [
        (ARMOR, "cost", "1,500", 1500),
        (ARMOR, "cost", ".25", 0.25),
        (ARMOR, "max_dex", " ", None),
        (CLASSES, "attack_bonus", "¾", Ratio(3, 4)),
        (CLASSES, "attack_bonus", "2", Ratio(2, 1)),
    ],
)
def test_figures_are_read_as_people_write_them(
    go_to, session, type_keys, table, field, typed, read
):
    row = len(table.rows(session.state.tables)) - 1
    go_to(table, row, field)
    type_keys("")
    type_keys(typed)
    assert getattr(table.rows(session.state.tables)[row], field) == read


def test_a_new_name_reaches_sheets_and_the_deleted(go_to, session, type_keys):
    session.run(DeleteCharacter("wren"))
    go_to(WEAPONS, DAGGER, "name")
    type_keys("Dirk")
    (wren,) = session.campaign.file.records(DeletedCharacter)
    assert wren.character.weapons[2].kind == "Dirk"
    assert session.state.characters["odo"].weapons[1].kind == "Dirk"


def test_a_half_typed_cell_is_kept_when_a_button_is_pressed(go_to, session, type_keys):
    editor = go_to(WEAPONS, CLUB, "damage")
    type_keys("1d12", enter=False)
    editor.duplicate.click()
    type_keys("Great club")
    assert session.state.tables.weapon("Great club").damage == "1d12"


def test_add_then_delete(go_to, session, type_keys, qtbot):
    editor = go_to(ARMOR, 0, "name")
    editor.add.click()
    type_keys("Hide")
    assert session.state.tables.armor[-1].name == "Hide"
    qtbot.keyClick(editor.view, Qt.Key.Key_Delete)
    assert session.state.tables == starting_tables()


def test_deleting_what_is_in_use_names_the_users(go_to, question, cells):
    editor = go_to(ARMOR, CHAIN, "name")
    assert cells(editor.model, CHAIN)[-1] == "Brannoc, Sister Maud"
    editor.delete.click()
    assert question() == "Chain mail is used by Brannoc and Sister Maud."


def test_bands_read_as_the_rules_print_them(section, cells):
    model = show_table(section, MODIFIERS).model
    scores = [cells(model, row)[-1] for row in (0, 1, 6)]
    assert scores == ["3 or less", "4 to 5", "18 or more"]


def test_reset_of_one_table_and_of_all(go_to, section, session, type_keys):
    go_to(WEAPONS, MACE, "name")
    type_keys("Flail")
    editor = go_to(DEFAULTS, 0, "run")
    type_keys("6")
    editor.reset.click()
    assert session.state.tables.defaults.run == 5
    assert section.list.names.item(0).text() == "Weapons · edited"
    section.list.reset_all.click()
    assert session.state.tables == starting_tables()
    assert session.state.characters["brannoc"].weapons[0].kind == "Mace"


def test_a_reset_keeps_ones_own_rows_in_use_on_enter(go_to, session, type_keys, question):
    for field, typed in (("name", "Flail"), ("damage", "2d4")):
        editor = go_to(WEAPONS, MACE, field)
        type_keys(typed)
    editor.reset.click()
    assert question() == "In use, and not in the starting tables: Flail (Brannoc)."
    type_keys("")
    assert session.state.tables.weapons[:-1] == starting_tables().weapons
    assert session.state.tables.weapon("Flail").damage == "2d4"
