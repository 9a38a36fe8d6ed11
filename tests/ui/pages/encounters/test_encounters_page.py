import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDropEvent

from dorms_desktop.campaign.bestiary import shipped_monster
from dorms_desktop.dice.rollers import RandomRoller
from dorms_desktop.rules.edits.library import Shelve, Unshelve
from dorms_desktop.rules.encounter.aftermath import CloseFight
from dorms_desktop.rules.model.library import Encounter, Group, PastFight
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.ui.models.drag import recruits_data
from dorms_desktop.ui.pages.encounters.page import EncountersPage
from dorms_desktop.ui.widgets.two_lines import Summary, SummaryModel

GOBLIN, WOLF = shipped_monster("shipped-goblin"), shipped_monster("shipped-dire-wolf")


@pytest.fixture
def page(show, session):
    session.campaign.roller = RandomRoller(1)
    page = show(EncountersPage(session), 1350, 610)
    yield page.prepared


def stored(session, page):
    return session.campaign.file.record(Encounter, page.shelf.list.current_id())


def titles(page):
    return [row.title for row in page.shelf.list.summaries.rows]


def pick(picker, value):
    picker.setFocus()
    picker.set_value(value)
    picker.activated.emit(picker.currentIndex())


def test_the_list_model_passes_the_model_tester(qtmodeltester):
    model = SummaryModel()
    model.set_rows([Summary("a", "A", "x"), Summary("b", "B", "y")])
    qtmodeltester.check(model)
    model.set_rows([Summary("a", "A", "x"), Summary("b", "C", "y")])
    assert model.index(1).data() == "C"


def test_an_encounter_is_prepared_in_full(page, session, qtbot):
    page.shelf.new.click()
    qtbot.keyClicks(page.name, "Riders <b>")
    qtbot.keyClick(page.name, Qt.Key.Key_Return)
    qtbot.keyClicks(page.finder.search, "goblin")
    for _ in range(2):
        qtbot.keyClick(page.finder.search, Qt.Key.Key_Return)
    [group] = page.form.groups.rows[:1]
    assert group.count.text() == "2"
    group.count.setFocus()
    group.count.end(False)
    qtbot.keyClicks(group.count, "d4")
    pick(group.place, -4)
    pick(group.side, Side.PARTY)
    pick(group.mount, WOLF)
    group.hidden.click()
    group.shared.click()
    pick(page.form.party_place, 0)
    pick(page.form.surprise, frozenset(Side))
    qtbot.keyClicks(page.form.notes, "At dusk")
    session.commit_drafts()
    riders = Group(
        monster=GOBLIN,
        count="2d4",
        place=-4,
        side=Side.PARTY,
        hidden=True,
        mount=WOLF,
        shared_initiative=True,
    )
    assert stored(session, page) == Encounter(
        id=page.shelf.list.current_id(),
        name="Riders <b>",
        groups=(riders,),
        party_place=0,
        surprise=frozenset(Side),
        notes="At dusk",
    )


def test_a_monster_dropped_on_the_board_starts_there(page, session):
    board, data = page.form.board, recruits_data(monsters=[GOBLIN])
    point = QPointF(board.zones()[-3].center())
    button, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    board.dropEvent(QDropEvent(point, Qt.DropAction.CopyAction, data, button, keys))
    assert stored(session, page).groups[-1] == Group(monster=GOBLIN, place=-3)
    assert "Far, party's side: Goblin" in board.accessibleDescription()


def test_the_search_takes_a_count(page, session, qtbot):
    for typed in ("2 wolves", "3 wolves", "1d6 wolves", "0 wolves", "wolf"):
        qtbot.keyClicks(page.finder.search, typed)
        qtbot.keyClick(page.finder.search, Qt.Key.Key_Return)
    assert [group.label for group in stored(session, page).groups[3:]] == ["6 × Wolf", "1d6 × Wolf"]


def test_a_group_is_removed(page, session):
    page.form.groups.rows[0].remove.click()
    assert [g.monster.name for g in stored(session, page).groups] == ["Goblin archer", "Ogre"]
    assert page.strength.text() == "On the table · 2 foes · 130 XP"


def test_an_edit_in_the_bestiary_shows_at_once(page, session):
    orc = session.campaign.file.record(Monster, "ford-orc")
    session.run(Shelve((replace(orc, name="Uruk", armor_class=17),), "edit"))
    group = page.form.groups.rows[0]
    assert (group.name.text(), "AC 17" in group.figures.text()) == ("Uruk", True)
    assert page.shelf.list.summaries.rows[0].detail.startswith("2 × Uruk")
    session.run(Unshelve(Monster, ("ford-orc",), "delete"))
    assert "No longer in the bestiary" in group.figures.text()


def test_duplicate_delete_and_undo(page, session):
    page.duplicate.click()
    assert titles(page) == ["Ambush at the ford", "Ambush at the ford copy", "The barrow"]
    assert len(stored(session, page).groups) == 3
    for _ in range(3):
        page.delete.click()
    assert (titles(page), page.form.isVisible()) == ([], False)
    gone = session.campaign.undo_label.removeprefix("delete ")
    session.undo()
    assert (page.name.text(), page.form.isVisible()) == (gone, True)


def test_renaming_reorders_the_list_and_keeps_the_form(page, session, qtbot):
    page.shelf.new.click()
    qtbot.keyClicks(page.name, "A")
    page.draft.commit()
    qtbot.keyClicks(page.name, "bbey")
    session.commit_drafts()
    assert (titles(page)[:2], page.name.text()) == (["Abbey", "Ambush at the ford"], "Abbey")


def test_search_finds_by_monster_and_notes(page):
    page.shelf.new.click()
    for words, found in (("ogre CART", ["Ambush at the ford"]), ("dragon", [])):
        page.shelf.search.setText(words)
        assert titles(page) == found


def test_start_takes_what_was_just_typed_and_lands_on_the_table(page, session, qtbot):
    count = page.form.groups.rows[0].count
    count.selectAll()
    qtbot.keyClicks(count, "5")
    with qtbot.waitSignal(session.show_page) as shown, qtbot.waitSignal(session.notice) as told:
        page.start.click()
    assert shown.args == ["Table", ""]
    assert "Ambush at the ford is now among the past fights" in told.args[0]
    assert (len(session.state.spawns), session.state.fight.round) == (7, 1)
    assert session.state.fight.active is not None
    assert len(session.campaign.file.records(PastFight)) == 1


def test_start_refuses_while_a_number_is_unreadable(page, session, qtbot):
    qtbot.keyClicks(page.form.groups.rows[0].count, "?")
    with qtbot.waitSignal(session.refused):
        page.start.click()
    assert session.state.fight.round == 3


def test_start_with_real_dice_asks_at_the_table(page, session, qtbot):
    session.real_dice = True
    with qtbot.waitSignal(session.show_page):
        page.start.click()
    assert session.prompt is not None


def test_reinforcements_join_the_fight_on_the_table(page, session):
    page.reinforce.click()
    assert (len(session.state.spawns), session.state.fight.round) == (8, 3)


def test_the_window_opens_it_on_a_record(window, session):
    session.run(Shelve((Encounter(id="z", name="Zoo"),), "add"))
    session.show_page.emit("Encounters", "z")
    assert window.page("Encounters").prepared.name.text() == "Zoo"


def test_a_mount_is_chosen_by_typing_its_name(page, session, qtbot):
    page.shelf.new.click()
    qtbot.keyClicks(page.finder.search, "goblin")
    qtbot.keyClick(page.finder.search, Qt.Key.Key_Return)
    mount = page.form.groups.rows[0].mount
    mount.setFocus()
    qtbot.keyClicks(mount, "dire")
    assert stored(session, page).groups[0].mount == WOLF


def test_a_leader_is_named_here_and_the_bestiary_is_left_alone(page, session, qtbot):
    den = Encounter(id="den", name="Den", groups=(Group(monster=GOBLIN, count="3"),))
    session.run(Shelve((den,), "add"))
    page.shelf.show_record("den")
    line = page.form.groups.rows[0]
    line.lead.click()
    qtbot.keyClicks(line.leader, "Snag")
    line.leader_hp.setFocus()
    line.leader_hp.enter("11")
    page.start.click()
    foes = [(spawn.name, spawn.max_hp) for spawn in session.state.spawns.values()]
    assert foes[0] == ("Snag", 11) and [name for name, _ in foes[1:]] == ["Goblin 1", "Goblin 2"]
    assert not session.campaign.library.record(Monster, GOBLIN.id)
    line.no_leader.click()
    assert stored(session, page) == den


def test_one_that_has_been_played_says_so_until_that_is_undone(page, session):
    session.run(Shelve((Encounter(id="den", name="Den", notes="A pit."),), "add"))
    page.shelf.show_record("den")
    page.start.click()
    assert page.strength.text().startswith("On the table")
    session.run(CloseFight())
    assert page.strength.text().startswith("Played Day 1") and page.start.text() == "Start again"
    assert page.shelf.list.summaries.rows[titles(page).index("Den")].detail.startswith("Played")
    assert ("A pit.",) in [row.entry.details for row in session.campaign.log(5)]
    session.undo()
    session.undo()
    assert "Played" not in page.strength.text()
