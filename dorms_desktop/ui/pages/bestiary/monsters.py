"""The tab of monsters: find one on the left, read or edit it on the right."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QLayout, QMenu, QStackedWidget, QWidget

from dorms_desktop.campaign.bestiary import find_monster, shipped_monster, unused_name
from dorms_desktop.campaign.encounters import delete_monsters_command, encounters_using
from dorms_desktop.campaign.ids import new_id
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.edits.library import Shelve
from dorms_desktop.rules.figures.wording import listed
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.library import Encounter
from dorms_desktop.rules.model.monster import Monster, MonsterAttack
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.rules.model.record import LibraryRecord
from dorms_desktop.ui.base.emblems import emblem_of
from dorms_desktop.ui.base.portraits import read_portrait
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.draft import shelving_draft
from dorms_desktop.ui.forms.fields import name_field
from dorms_desktop.ui.panels.monsters.filters import Filters
from dorms_desktop.ui.panels.monsters.finder import MonsterFinder
from dorms_desktop.ui.panels.monsters.form import MonsterForm
from dorms_desktop.ui.panels.monsters.listing import Source
from dorms_desktop.ui.panels.monsters.model import Column
from dorms_desktop.ui.panels.monsters.recruiting import RecruitBar
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.empty import empty_state
from dorms_desktop.ui.widgets.faces.portrait_button import PortraitButton
from dorms_desktop.ui.widgets.keys import add_delete_key
from dorms_desktop.ui.widgets.parts import STRETCH, action, button, column, frame, row, tooltip
from dorms_desktop.ui.widgets.splitter import Splitter

_COLUMNS = (Column.NAME, Column.HIT_DICE, Column.ARMOR_CLASS, Column.XP, Column.SOURCE)
_ORIGINS = {
    Source.SHIPPED: "Ships with the app. An edit makes this campaign's own version.",
    Source.EDITED: "This campaign's version of a shipped monster.",
    Source.OWN: "This campaign's own.",
}
_MOST_NAMED = 4


def _named(encounters: list[Encounter]) -> str:
    names = sorted(f"“{encounter.name[:60]}”" for encounter in encounters)
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names)


class MonstersTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.draft = shelving_draft(session, partial(find_monster, session.campaign), self)
        self.finder = MonsterFinder(session, _COLUMNS)
        self._model = self.finder.monsters
        browser = self._browser()
        self.form = MonsterForm(self.draft, (), self._heading())
        self.recruit = RecruitBar(session, self.finder)
        self._detail = QStackedWidget()
        self._detail.addWidget(frame(column((self.form, 1), self.recruit, margin=12), "panel"))
        show_all = button("Show all monsters", self._show_all)
        self._detail.addWidget(empty_state("No monster matches.", show_all))
        self.setLayout(row(Splitter("bestiary", (browser, em(29), 1), (self._detail, em(54), 2))))
        self.setFocusProxy(self.finder.search)
        self._add_shortcuts()
        self.finder.current_changed.connect(self._open_current)
        self.finder.selectionModel().selectionChanged.connect(self._refresh)
        self.finder.chosen.connect(self.recruit.count.setFocus)
        self._model.modelReset.connect(self._refresh)
        self.draft.shown.connect(self._refresh)
        session.changed.connect(self._refresh)
        self._open_current()

    def _browser(self) -> QWidget:
        self.filters = Filters(self._model)
        self.new = button("New", self.new_monster, icon_name="plus", tip="A monster of your own")
        self.tally = ElidedLabel(role="muted")
        self.paste = button("Paste stat blocks…", self._paste)
        self.import_ = button("Import…", self._import)
        top = row((self.finder.search, 1), self.new, spacing=6)
        bottom = row((self.tally, 1), self.paste, self.import_, spacing=6)
        self.above = row(STRETCH)
        body = column(top, self.filters, (self.finder, 1), bottom, margin=12)
        return frame(column(self.above, (body, 1), spacing=0), "panel")

    def _heading(self) -> QLayout:
        self.portrait = PortraitButton(self._session, Side.FOES, 3.8)
        self.portrait.chosen.connect(self.set_portrait)
        self.portrait.emblem_chosen.connect(lambda x: self.draft.set(("emblem",), x, "emblem"))
        self.name = name_field(self.draft)
        self.origin = ElidedLabel(role="muted")
        self.duplicate = button(
            "Duplicate", self._duplicate, icon_name="copy", tip="Start another from this one"
        )
        self.delete = button("Delete", self._delete, icon_name="trash-2")
        title = row((self.name, 1), self.duplicate, self.delete, spacing=6)
        return row(self.portrait, (column(title, self.origin, spacing=3), 1), spacing=10)

    def _add_shortcuts(self) -> None:
        self.addAction(action(self, "Search", self._focus_search, QKeySequence.StandardKey.Find))
        self._menu = QMenu(self)
        self._menu.addAction(action(self, "Add to the fight", self.recruit.add.click))
        self._menu.addAction(action(self, "Duplicate", self._duplicate))
        self._delete_entry = add_delete_key(self.finder, "Delete", self._delete)
        self._menu.addAction(self._delete_entry)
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
        name = unused_name(monster.name, {each.name for each in self._model.unfiltered()})
        monster = replace(monster, id=new_id(), name=name)
        if self._session.run(Shelve((monster,), f"add {name[:60]}")):
            self.show_record(monster.id)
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
        what = monsters[0].name[:60] if len(monsters) == 1 else counted(len(monsters), "monster")
        gone = [monster.id for monster in monsters if not shipped_monster(monster.id)]
        users = encounters_using(session.campaign, gone)
        ids, label = [monster.id for monster in monsters], "delete" if gone else "restore"
        if session.run(delete_monsters_command(session.campaign, ids, f"{label} {what}")):
            done = f"Deleted {what}." if gone else f"Restored {what} as shipped."
            kept = f" A copy stays in {_named(users)}." if users else ""
            session.notice.emit(f"{done}{kept} Undo takes this back.")

    def _paste(self) -> None:
        from dorms_desktop.ui.tools.transfer.launch import paste

        paste(self._session, self.window())

    def _import(self) -> None:
        from dorms_desktop.ui.tools.transfer.launch import choose_import

        choose_import(self._session, self.window())

    def _show_all(self) -> None:
        self.finder.search.clear()
        self.filters.clear()

    def _focus_search(self) -> None:
        self.finder.search.setFocus()
        self.finder.search.selectAll()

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
        shown, total = self._model.rowCount(), self._model.total
        self.tally.setText(
            f"{shown:,} of {total:,}" if shown < total else counted(total, "monster")
        )
        monster = self.draft.record
        listing = self._model.listing(monster.id) if monster else None
        self._detail.setCurrentIndex(0 if listing else 1)
        if listing is None:
            return
        self.portrait.show_face(
            monster.name, monster.portrait, emblem_of(monster.emblem, monster.name)
        )
        users = encounters_using(self._session.campaign, [monster.id])
        used = f" Used in {_named(users)}." if users else ""
        self.origin.setText(_ORIGINS[listing.source] + used)
        self._show_delete(self._deletable())

    def _show_delete(self, monsters: list[Monster]) -> None:
        restores = bool(monsters) and all(shipped_monster(monster.id) for monster in monsters)
        text = "Restore" if restores else "Delete"
        for control in (self.delete, self._delete_entry):
            control.setText(f"{text} {len(monsters):,}" if len(monsters) > 1 else text)
            control.setEnabled(bool(monsters))
        tip = "Go back to the shipped version." if restores else "Undo brings it back."
        self.delete.setToolTip(tooltip(tip if monsters else "Shipped monsters stay."))
