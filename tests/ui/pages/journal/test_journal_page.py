import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dorms_desktop.printing.page import Paper
from dorms_desktop.rules.edits.library import Shelve, Unshelve
from dorms_desktop.rules.encounter.aftermath import EndFight
from dorms_desktop.rules.model.journal import JournalPage
from dorms_desktop.rules.model.library import Encounter
from dorms_desktop.rules.model.random_table import RandomTable, TableRow
from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.pages.journal.tables import TablesTab
from dorms_desktop.ui.tools.print_preview.jobs import jobs

NOISES = RandomTable(id="t", name="Noises", rows=(TableRow("Drips"), TableRow("1d4 goblins")))
ENTER = Qt.Key.Key_Return


@pytest.fixture
def journal(window, session):
    """Without the sample's own pages."""
    ids = tuple(page.id for page in session.campaign.library.records(JournalPage))
    session.run(Unshelve(JournalPage, ids, "delete"))
    window.show_page(Page.JOURNAL)
    return window.page(Page.JOURNAL)


def write(session, text):
    session.run(Shelve((NOISES, JournalPage(id="p", name="Hall", text=text)), "add"))


def stored(session, kind):
    session.commit_drafts()
    return session.campaign.library.records(kind)


def test_a_link_is_completed_and_follows_a_rename(journal, session):
    tab = journal.pages
    tab.shelf.new.click()
    QTest.keyClicks(tab.name, "Ford")
    QTest.keyClick(tab.name, ENTER)
    QTest.keyClicks(tab.editor, "See [[ambu")
    QTest.keyClick(tab.editor.completer.popup(), ENTER)
    (page,) = stored(session, JournalPage)
    assert (page.name, page.text) == ("Ford", "See [[Ambush at the ford]]")
    encounter = session.campaign.library.record(Encounter, "ford")
    session.run(Shelve((replace(encounter, name="Toll"),), "rename"))
    assert tab.editor.toPlainText() == "See [[Toll]]"
    assert tab.reader.toPlainText().split() == ["See", "Toll", "Start"]


def test_one_click_rolls_a_table_and_one_more_fights_what_it_brings(journal, session, dice, window):
    write(session, "[[Noises]]")
    tab = journal.pages
    dice.waiting.extend([2, 3])
    tab.reader.anchorClicked.emit(QUrl("play:0"))
    assert tab.result.text.text() == "3 goblins"
    assert session.campaign.log(1)[0].entry.public == ()
    tab.result.share.click()
    assert session.campaign.log(1)[0].entry.public == ("3 goblins",)
    dice.waiting.extend([1] * 30)
    tab.result.fight.click()
    assert [spawn.monster.name for spawn in session.state.spawns_on_board()] == ["Goblin"] * 3
    assert window.current_page is Page.TABLE


def test_one_click_starts_an_encounter_or_makes_a_missing_page(journal, session, dice):
    write(session, "[[Attic]] [[Ambush at the ford]]")
    journal.pages.reader.anchorClicked.emit(QUrl("open:0"))
    pages = {page.name: page for page in stored(session, JournalPage)}
    assert pages["Hall"].links["attic"].id == pages["Attic"].id
    journal.show_record("p")
    dice.waiting.extend([1] * 40)
    journal.pages.reader.anchorClicked.emit(QUrl("play:1"))
    assert session.state.fight.number == 2


def test_copy_and_print_leave_out_what_was_marked_secret(journal, session):
    write(session, "A **door** to [[Noises]].\nA pit.\n" + "\nMore.\n" * 60)
    editor = journal.pages.editor
    assert editor.find("A pit.")
    journal.pages.secret.click()
    journal.pages.copy.click()
    data = QGuiApplication.clipboard().mimeData()
    assert data.text().startswith("# Hall\n\nA **door** to Noises.\n\nMore.")
    assert "pit" not in data.html()
    QGuiApplication.clipboard().clear()
    session.commit_drafts()
    sheets = next(job for job in jobs(session.campaign) if job.key == "p").lay_out(Paper.A4)
    lines = [text.line.strip() for sheet in sheets for text in sheet.texts]
    assert lines[2:6] == ["A", "door", "to Noises.", "More."]
    assert (len(sheets), lines.count("More.")) == (2, 60)
    assert all(sheet.body.contains(text.box) for sheet in sheets for text in sheet.texts[2:-1])


def test_the_recap_is_written_once_and_shown(journal, session):
    session.run(EndFight())
    journal.pages.recap.click()
    journal.pages.recap.click()
    assert len(stored(session, JournalPage)) == 1
    assert "A fight (Ambush at the ford): 3 rounds" in journal.pages.reader.toPlainText()


def test_a_table_is_typed_given_dice_mended_and_undone(journal, session):
    journal.tabs.setCurrentIndex(1)
    tab = journal.tab(TablesTab)
    form = tab.form
    tab.shelf.new.click()
    for at, text in enumerate(("Rain", "Fog", "Sun")):
        form.grid.edit(at, 1, text)
    QTest.keyClicks(form.dice, "d6")
    assert [row.span for row in stored(session, RandomTable)[0].rows] == ["1–2", "3–4", "5–6"]
    form.grid.edit(1, 0, "4")
    assert form.faults.text() == "Row 2 (“4 Fog”) follows a gap: no row has 3."
    refusals = []
    session.refused.connect(refusals.append)
    tab.roll.click()
    assert "Row 2" in refusals[0]
    session.undo()
    assert not form.faults.isVisible()


def test_renaming_a_table_keeps_its_callers_and_a_shipped_one_is_restored(journal, session):
    session.run(
        Shelve((NOISES, RandomTable(id="c", name="C", rows=(TableRow("[[noises]]"),))), "a")
    )
    journal.show_record("t")
    tab = journal.tab(TablesTab)
    tab.name.selectAll()
    QTest.keyClicks(tab.name, "Sounds")
    assert stored(session, RandomTable)[0].rows[0].text == "[[Sounds]]"
    journal.show_record("shipped-dungeon-1")
    assert not tab.delete.isEnabled()
    tab.form.grid.edit(0, 1, "Bats")
    tab.delete.click()
    assert tab.draft.record.rows[0].text.startswith("2d4 kobolds")


def test_a_paste_is_previewed_and_added(journal, session):
    journal.tabs.setCurrentIndex(1)
    QGuiApplication.clipboard().setText("Weather (d6)\n1-2 Rain\n4-6 Sun")
    dialog = journal.tab(TablesTab).paste()
    assert "Row 2 (“4–6 Sun”) follows a gap" in dialog.status.text()
    dialog.go.click()
    assert journal.tab(TablesTab).draft.record.name == "Weather"


def ask(qtbot, window, text):
    QTest.keyClick(window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    palette = QApplication.activeModalWidget()
    palette.search.setText(text)
    with qtbot.waitSignal(palette.destroyed):
        QTest.keyClick(palette.search, ENTER)
    QApplication.processEvents()
    with qtbot.waitActive(window):
        window.activateWindow()


def test_the_palette_rolls_in_secret_and_finds_text(window, session, dice, qtbot):
    write(session, "A quince tree")
    dice.waiting.append(1)
    ask(qtbot, window, "noises")
    entry = session.campaign.log(1)[0].entry
    assert (entry.headline, entry.public) == ("Drips", ())
    ask(qtbot, window, "quince")
    assert window.current_page is Page.JOURNAL
    assert window.page(Page.JOURNAL).pages.draft.id == "p"


def test_rows_are_typed_down_moved_pasted_and_removed_by_keys(journal, session, gm):
    journal.tabs.setCurrentIndex(1)
    journal.tab(TablesTab).shelf.new.click()
    gm.press("Return")
    for text in ("rain", "fog"):
        gm.type(text)
        gm.press("Return")
    QGuiApplication.clipboard().setText("sun\nhail")
    gm.press("Up", "Alt+Up", "Ctrl+V", "Down", "Del")
    assert [row.text for row in stored(session, RandomTable)[0].rows] == ["fog", "sun", "hail"]


def test_files_are_imported_and_ctrl_p_prints_the_page_shown(journal, session, gm, tmp_path):
    write(session, "Words")
    gm.menu("Print sheets and handouts…")
    preview = QApplication.activeModalWidget()
    assert preview.job.title == "Hall"
    preview.reject()
    (tmp_path / "Omens.csv").write_text("d2,Result\n1,Crows\n2,Smoke", encoding="utf-8")
    journal.tab(TablesTab).import_files([tmp_path / "Omens.csv"]).go.click()
    assert {table.name for table in stored(session, RandomTable)} == {"Noises", "Omens"}


def test_a_range_and_its_text_are_typed_into_one_new_row(journal, session, gm):
    session.run(Shelve((RandomTable(id="t", name="T", dice="d6"),), "add"))
    journal.show_record("t")
    journal.tab(TablesTab).form.start_typing()
    gm.press("Left")
    gm.type("1-4")
    gm.press("Tab")
    gm.type("rain")
    gm.press("Return")
    gm.type("sun")
    gm.press("Return")
    assert stored(session, RandomTable)[0].rows == (TableRow("rain", 1, 4), TableRow("sun", 5, 5))
