"""Ctrl+K: finds every action and anything in the campaign, and rolls dice and tables."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from dorms_desktop.dice.expression import DiceError, Number
from dorms_desktop.dice.labels import split_label
from dorms_desktop.dice.notation import parse_plain
from dorms_desktop.rules.actions.rolls import RollDice
from dorms_desktop.rules.mechanics.d20 import DIFFICULTY
from dorms_desktop.rules.model.character import Maneuver
from dorms_desktop.rules.model.fight import Situation
from dorms_desktop.rules.views.suggestions import defenses, other_actions
from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.theme import colors, em
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.item_models import Index, Role, RowTable
from dorms_desktop.ui.widgets.keys import LIST_KEYS
from dorms_desktop.ui.widgets.parts import column, field, label
from dorms_desktop.ui.window.menu_entries import MenuEntry
from dorms_desktop.ui.window.pages import Pages
from dorms_desktop.ui.window.palette_records import Found, Monsters, by_name, by_text, just_drawn

_MOST_FOUND = 200
_PAUSE_MS = 150
_CAMPAIGN_SECTIONS = {
    "time": "Time and rest: clock, timers, bandages",
    "rules": "House rules, and who rolls",
    "fate": "Dungeon fate",
    "tables": "Tables: weapons, armor, classes",
}


def _turn_actions(pages: Pages) -> Iterator[Found]:
    """What the action panel offers behind its tabs, and so is in no menu."""
    table, state = pages.table, pages.session.state
    if (who := table.selection.actor) is None:
        return

    def at_the_table(step: Callable[[], object]) -> None:
        pages.show_page(Page.TABLE)
        step()

    for maneuver in Maneuver:
        choose = partial(table.open_maneuver, maneuver)
        yield Found(maneuver.value.title(), "Maneuver", partial(at_the_table, choose))
    picked = next(iter(table.selection.ids), None)
    others = other_actions(state, who, picked, DIFFICULTY, Situation())
    for offer in (*defenses(state, who), *others):
        run = partial(pages.session.run, offer.command)
        yield Found(offer.label, "Action", partial(at_the_table, run))


def _everything(pages: Pages, entries: list[MenuEntry]) -> Iterator[Found]:
    session, show = pages.session, pages.show_page
    state = session.state

    def select(who: str) -> None:
        show(Page.TABLE)
        pages.table.selection.select([who])

    yield from just_drawn(pages)
    for who in state.fight.order if state.fight else ():
        yield Found(state.name(who), "Select the token", partial(select, who))
    for entry in entries:
        if entry.action.isEnabled():
            yield Found(entry.text, entry.key or entry.menu, entry.action.trigger)
    for section, text in _CAMPAIGN_SECTIONS.items():
        yield Found(text, "Campaign", partial(show, Page.CAMPAIGN, section))
    yield from by_name(pages)
    yield from _turn_actions(pages)


class FoundModel(RowTable):
    def __init__(self, parent: QObject) -> None:
        super().__init__(2, parent)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Role.DisplayRole:
            found = self.rows[index.row()]
            return found.kind if index.column() else found.text[:200]
        return QColor(colors().muted) if role == Role.ForegroundRole and index.column() else None


class Palette(Dialog):
    def __init__(self, pages: Pages, entries: list[MenuEntry]) -> None:
        super().__init__(pages.window(), "Find anything")
        self._pages = pages
        self._all = [
            (f"{x.text[:200]} {x.kind}".casefold(), x) for x in _everything(pages, entries)
        ]
        self._monsters = Monsters(pages)
        self.search = field(
            "Find anything", "An action, a name, any words in the campaign, or dice: 2d6+1"
        )
        self.search.installEventFilter(self)
        self.found = FoundModel(self)
        self.list = QTableView(showGrid=False, wordWrap=False)
        self.list.setAccessibleName("Results")
        self.list.setModel(self.found)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.list.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.list.verticalHeader().hide()
        self.list.verticalHeader().setDefaultSectionSize(em(1.7))
        header = self.list.horizontalHeader()
        header.hide()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, em(8))
        self.nothing = label("Nothing has those words.", "muted")
        self.setLayout(column(self.search, self.nothing, (self.list, 1), margin=10))
        self.resize(em(44), em(25))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.look_inside)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._take)
        self.list.clicked.connect(self._take)
        self._find()

    def _find(self) -> None:
        wanted = self.search.text().casefold().strip()
        words = wanted.split()
        rows = [found for text, found in self._all if all(word in text for word in words)]
        if wanted:
            rows += self._monsters.matching(wanted, _MOST_FOUND)
            rows.sort(
                key=lambda x: (
                    wanted not in (x.text.casefold(), x.name.casefold()),
                    not (
                        x.text.casefold().startswith(wanted) or x.name.casefold().startswith(wanted)
                    ),
                )
            )
        rolls, rows = list(self._rolls(self.search.text())), rows[:_MOST_FOUND]
        # With several words, an entry that has them all is likelier to be meant than a label.
        self.found.show_rows([*rows, *rolls] if words[1:] else [*rolls, *rows])
        self.list.setCurrentIndex(self.found.index(0, 0))
        self.nothing.hide()
        self._pause.start()

    def look_inside(self) -> None:
        """Once typing pauses, adds what holds the words below what is named by them."""
        self._pause.stop()
        listed, text = self.found.rows, self.search.text()
        # The window, and its campaign, may have been closed during the pause.
        if len(text.strip()) > 1 and self.isVisible() and self._pages.isVisible():
            known = {each.record for each in listed}
            more = [each for each in by_text(self._pages, text) if each.record not in known]
            self.found.show_rows([*listed, *more])
        if not self.list.currentIndex().isValid():
            self.list.setCurrentIndex(self.found.index(0, 0))
        self.nothing.setVisible(not self.found.rows)

    def _rolls(self, text: str) -> Iterator[Found]:
        try:
            notation, name = split_label(re.sub(r"(?i)^\s*roll", "", text))
            dice = parse_plain(notation)
        except DiceError:
            return
        if isinstance(dice, Number):
            return
        what = f"{dice} for {name}" if name else str(dice)
        for where, secret in ((" in the Box", True), (", and show the players", False)):
            roll = RollDice(str(dice), name=name, secret=secret)
            yield Found(f"Roll {what}{where}", "Dice", partial(_roll, self._pages, roll))

    def _take(self) -> None:
        if not self.found.rows:
            self.look_inside()
        if (index := self.list.currentIndex()).isValid():
            # Once this dialog has gone, so that the focus lands where the action puts it.
            QTimer.singleShot(0, self._pages, self.found.rows[index.row()].run)
            self.accept()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent)
        if pressed and isinstance(event, QKeyEvent) and event.key() in LIST_KEYS:
            return QApplication.sendEvent(self.list, event)
        return False


def _roll(pages: Pages, roll: RollDice) -> None:
    if pages.session.run(roll):
        entry = pages.session.campaign.log(1)[0].entry
        pages.session.notice.emit(" · ".join((entry.headline, *entry.details)))
