"""The tab of monsters: find one on the left, read or edit it on the right."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QMenu

from dorms_desktop.campaign.bestiary import find_monster, shipped_monster
from dorms_desktop.campaign.encounters import delete_monsters_command, encounters_using
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.edits.library import Shelve
from dorms_desktop.rules.figures.wording import listed
from dorms_desktop.rules.model.library import Encounter
from dorms_desktop.rules.model.monster import Monster, MonsterAttack
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.rules.model.record import LibraryRecord
from dorms_desktop.ui.base.emblems import emblem_of
from dorms_desktop.ui.base.portraits import read_portrait
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.forms.draft import shelving_draft
from dorms_desktop.ui.pages.bestiary.tab import BestiaryTab
from dorms_desktop.ui.panels.monsters.filters import Filters
from dorms_desktop.ui.panels.monsters.finder import MonsterFinder
from dorms_desktop.ui.panels.monsters.form import MonsterForm
from dorms_desktop.ui.panels.monsters.model import Column
from dorms_desktop.ui.panels.monsters.recruiting import RecruitBar
from dorms_desktop.ui.panels.shelf_tab import shelve_as_new
from dorms_desktop.ui.widgets.faces.portrait_button import PortraitButton
from dorms_desktop.ui.widgets.parts import action, button, row

_COLUMNS = (Column.NAME, Column.HIT_DICE, Column.ARMOR_CLASS, Column.XP, Column.SOURCE)
_MOST_NAMED = 4


def _titles(encounters: list[Encounter]) -> str:
    names = sorted(f"“{encounter.name[:60]}”" for encounter in encounters)
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names)


class MonstersTab(BestiaryTab):
    finder: MonsterFinder

    def __init__(self, session: Session) -> None:
        super().__init__(session, "monster")
        self.draft = shelving_draft(session, partial(find_monster, session.campaign), self)
        self.finder = MonsterFinder(session, _COLUMNS)
        self._model = self.finder.monsters
        self.filters = Filters(self._model)
        paste = button("Paste stat blocks…", self._paste)
        browser = self._browser(self.new_monster, self.filters, paste)
        self.form = MonsterForm(self.draft, (), self._heading())
        self.recruit = RecruitBar(session, self.finder)
        self._lay_out("bestiary", browser, self.form, self.recruit, self._show_all)
        self._add_menu()
        self.finder.current_changed.connect(self._open_current)
        self.finder.selectionModel().selectionChanged.connect(self._refresh)
        self.finder.chosen.connect(self.recruit.count.setFocus)
        self._model.modelReset.connect(self._refresh)
        self.draft.shown.connect(self._refresh)
        session.changed.connect(self._refresh)
        self._open_current()

    def _heading(self) -> QLayout:
        self.portrait = PortraitButton(self._session, Side.FOES, 3.8)
        self.portrait.chosen.connect(self.set_portrait)
        self.portrait.emblem_chosen.connect(lambda x: self.draft.set(("emblem",), x, "emblem"))
        return row(self.portrait, (self._title(self._duplicate, self._delete), 1), spacing=10)

    def _add_menu(self) -> None:
        self._menu = QMenu(self)
        self._menu.addAction(action(self, "Add to the fight", self.recruit.add.click))
        self._menu.addActions(self.finder.actions())
        self.finder.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.finder.customContextMenuRequested.connect(self._show_menu)

    def show_record(self, monster_id: str) -> None:
        if not self.finder.select(monster_id) and self._model.listing(monster_id):
            self._show_all()
            self.finder.select(monster_id)

    def new_monster(self) -> None:
        searched = "" if self._model.rowCount() else self.finder.search.text().strip()
        bite = MonsterAttack(name="Bite")
        self._add(Monster(id="", name=searched or "New monster", attacks=(bite,)))

    def set_portrait(self, path: Path | None) -> None:
        self.draft.finish_field()
        try:
            portrait = read_portrait(path) if path else None
        except DormsError as error:
            self._session.refused.emit(str(error))
            return
        monster = replace(self.draft.record, portrait=portrait.id if portrait else None)
        records: tuple[LibraryRecord, ...] = (monster, portrait) if portrait else (monster,)
        self._session.run(Shelve(records, f"portrait of {monster.name[:60]}"))

    def _duplicate(self) -> None:
        if original := self.draft.record:
            self._add(replace(original, name=f"{original.name} copy"))

    def _add(self, monster: Monster) -> None:
        if added := shelve_as_new(self._session, monster, self._model.unfiltered()):
            self.show_record(added)
            self.name.setFocus()
            self.name.selectAll()

    def _deletable(self) -> list[Monster]:
        return [each for each in self.finder.selected() if each is not shipped_monster(each.id)]

    def _delete(self) -> None:
        """For an edited shipped monster, this brings the shipped one back."""
        session = self._session
        session.commit_drafts()
        monsters = self._deletable()
        if not monsters:
            return
        what = self._named(monsters)
        gone = [monster.id for monster in monsters if not shipped_monster(monster.id)]
        users = encounters_using(session.campaign, gone)
        ids, label = [monster.id for monster in monsters], "delete" if gone else "restore"
        if session.run(delete_monsters_command(session.campaign, ids, f"{label} {what}")):
            done = f"Deleted {what}." if gone else f"Restored {what} as shipped."
            kept = f" A copy stays in {_titles(users)}." if users else ""
            session.notice.emit(f"{done}{kept} Undo takes this back.")

    def _paste(self) -> None:
        from dorms_desktop.ui.tools.transfer.launch import paste

        paste(self._session, self.window())

    def _show_all(self) -> None:
        self.finder.search.clear()
        self.filters.clear()

    def _show_menu(self, point: QPoint) -> None:
        if self.finder.indexAt(point).isValid():
            self._menu.popup(self.finder.viewport().mapToGlobal(point))

    def _open_current(self) -> None:
        self.draft.open(self.finder.current_id())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self._show_tally(self._model.total)
        monster = self.draft.record
        listing = self._model.listing(monster.id) if monster else None
        self._detail.setCurrentIndex(0 if listing else 1)
        if listing is None:
            return
        self.portrait.show_face(
            monster.name, monster.portrait, emblem_of(monster.emblem, monster.name)
        )
        users = encounters_using(self._session.campaign, [monster.id])
        self._show_origin(listing.source, f" Used in {_titles(users)}." if users else "")
        monsters = self._deletable()
        self._show_delete(len(monsters), all(shipped_monster(each.id) for each in monsters))
