"""The prepared encounters: a list, the form for the current one, and the buttons that start it."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from dorms_desktop.campaign.encounters import (
    played_encounters,
    reinforce_command,
    start_command,
    strength,
    up_to_date,
)
from dorms_desktop.errors import DormsError
from dorms_desktop.forecast.setups import Setup, encounter_setup
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.model.clock import time_of_day
from dorms_desktop.rules.model.library import Encounter, PastFight
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.storage.history import Change
from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.draft import shelving_draft
from dorms_desktop.ui.forms.fields import name_field
from dorms_desktop.ui.models.drag import Recruits
from dorms_desktop.ui.pages.encounters.form import EncounterForm
from dorms_desktop.ui.pages.encounters.how_many import HowManyDialog
from dorms_desktop.ui.panels.forecast.panel import ForecastPanel
from dorms_desktop.ui.panels.monsters.finder import MonsterFinder
from dorms_desktop.ui.panels.monsters.listing import name_order
from dorms_desktop.ui.panels.monsters.model import Column
from dorms_desktop.ui.panels.shelf import Shelf
from dorms_desktop.ui.panels.shelf_tab import ShelfTab
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.empty import form_or_empty
from dorms_desktop.ui.widgets.parts import action, button, column, frame, row, tooltip
from dorms_desktop.ui.widgets.splitter import Splitter
from dorms_desktop.ui.widgets.two_lines import Summary

_NONE_YET = (
    "An encounter is a fight made ready beforehand: who, how many and where.\n"
    "At the table it starts with one click."
)


def _summary(encounter: Encounter, played: bool) -> Summary:
    who = ", ".join(group.label for group in encounter.groups)
    return Summary(encounter.id, encounter.name, "Played · " * played + (who or "Nobody yet"))


class PreparedEncounters(ShelfTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.campaign.library.records(Encounter))
        self._played = played_encounters(session.campaign)
        # Made before the draft, so that its monsters follow a change before the form reads them.
        self.finder = MonsterFinder(session, (Column.NAME, Column.HIT_DICE, Column.ARMOR_CLASS))
        self.draft = shelving_draft(session, self._load, self)
        self.shelf = Shelf("encounter", self.new_encounter, self._unshelve)
        self.shelf.new.setToolTip(tooltip("Prepare an encounter"))
        duplicate = action(self, "Duplicate", self._duplicate)
        self.shelf.list.insertAction(self.shelf.delete_entry, duplicate)
        self.form = EncounterForm(self.draft, self.finder.monsters, self._heading(), self._footer())
        panel = frame(column(self.form, margin=12), "panel")
        first = button("New encounter", self.new_encounter, "primary")
        self._detail = form_or_empty(panel, _NONE_YET, first)
        self.how_many = button("How many?", self._how_many, tip="The danger, by their number")
        self.forecast = ForecastPanel(self._setup, self.how_many)
        lists = (self.shelf, em(15), 1), (self._picker(), em(23), 1)
        left = Splitter("encounter lists", *lists, orientation=Qt.Orientation.Vertical)
        right = frame(column(self.forecast, margin=12), "panel")
        panes = (left, em(17), 1), (self._detail, em(47), 1), (right, em(19), 1)
        self.setLayout(row(Splitter("encounter panes", *panes)))
        self.setFocusProxy(self.shelf)
        self.shelf.list.current_changed.connect(self._open_current)
        self.draft.shown.connect(self._show)
        self.draft.shown.connect(self.forecast.forecaster.refresh)
        session.changed.connect(self._follow)
        session.changed.connect(self.forecast.forecaster.refresh)
        self._fill_list()
        self._show()

    def _heading(self) -> QLayout:
        self.name = name_field(self.draft)
        self.name.returnPressed.connect(self.finder.search.setFocus)
        self.duplicate = button("Duplicate", self._duplicate, icon_name="copy")
        self.delete = button("Delete", self._unshelve, icon_name="trash-2")
        self.print = button("", self._print, icon_name="printer", tip="Print a roster")
        return row((self.name, 1), self.print, self.duplicate, self.delete, spacing=6)

    def _footer(self) -> QLayout:
        self.strength = ElidedLabel(role="muted")
        self.reinforce = button("Join the fight on the table", self._reinforce)
        self.reinforce.setToolTip(tooltip("Adds these monsters to it, as reinforcements."))
        self.start = button("Start", self._start, "primary")
        return row((self.strength, 1), self.reinforce, self.start, spacing=6)

    def _picker(self) -> QWidget:
        self.finder.search.setPlaceholderText("Search, or “2d4 goblins”")
        self.finder.chosen.connect(self._add_selected)
        self.finder.counted.connect(self._set_count)
        self.add = button("Add to the encounter", self._add_selected, icon_name="plus")
        return frame(column(self.finder.search, (self.finder, 1), self.add, margin=12), "panel")

    def _setup(self, thrifty: bool) -> Setup:
        if self.draft.record is None:
            raise DormsError("Prepare an encounter to see how deadly it is for tonight's party.")
        return encounter_setup(self._session.state, self.draft.record, None, thrifty)

    def _how_many(self) -> None:
        self._session.commit_drafts()
        HowManyDialog(self, self.draft, self.forecast.thrifty.isChecked()).open()

    def new_encounter(self) -> None:
        self._add(Encounter(id="", name="New encounter"))

    def _print(self) -> None:
        from dorms_desktop.ui.tools.print_preview.dialog import open_preview

        self._session.commit_drafts()
        open_preview(self._session, self.window(), self.shelf.list.current_id())

    def _set_count(self, count: str) -> None:
        self.finder.monsters.drag_options = Recruits(count=count or "1")

    def _add_selected(self) -> None:
        monsters = self.finder.selected()
        if monsters and not self.draft.record:
            self.new_encounter()
        self.form.add_monsters(replace(self.finder.monsters.drag_options, monsters=tuple(monsters)))
        self.finder.search.selectAll()

    def _start(self) -> None:
        session = self._session
        ended = session.state.current_fight().name[:60] if session.state.fighting else ""
        if self._play(start_command(session.campaign, self.draft.record)) and ended:
            session.notice.emit(f"{ended} is now among the past fights. Undo brings it back.")

    def _reinforce(self) -> None:
        self._play(reinforce_command(self._session.campaign, self.draft.record))

    def _play(self, command: Command) -> bool:
        """Goes to the table, also when the command is waiting there for real dice."""
        session = self._session
        if self.form.problems.text():
            session.refused.emit(self.form.problems.text())
            return False
        done = session.run(command)
        if done or session.prompt is not None:
            session.show_page.emit(Page.TABLE, "")
        return done

    def _load(self, encounter_id: str) -> Encounter | None:
        encounter = self._session.campaign.library.record(Encounter, encounter_id)
        return up_to_date(encounter, self.finder.monsters.find) if encounter else None

    def _follow(self, change: Change) -> None:
        self._take_in(change, Encounter)
        if change.touches(PastFight):
            self._played = played_encounters(self._session.campaign)
            self._show()
        if change.touches(Encounter, Monster, PastFight):
            self._fill_list()

    def _fill_list(self) -> None:
        rows = []
        for encounter in sorted(self._records.values(), key=lambda x: (name_order(x.name), x.id)):
            now = up_to_date(encounter, self.finder.monsters.find)
            summary = _summary(now, encounter.id in self._played)
            rows.append((summary, f"{summary.detail} {encounter.notes}"))
        self.shelf.set_rows(rows)

    def _show(self) -> None:
        encounter, state = self.draft.record, self._session.state
        self._detail.setCurrentIndex(0 if encounter else 1)
        if encounter:
            fight, past = state.fight, self._played.get(encounter.id)
            played = f"Played {time_of_day(past.ended_at)} · " if past else ""
            when = "On the table · " if fight and encounter.id in fight.encounters else played
            self.strength.setText(when + strength(encounter, self._session.state.tables))
            self.reinforce.setVisible(state.fight is not None and bool(encounter.groups))
            self.start.setText(
                "Start instead" if state.fighting else "Start again" if past else "Start"
            )
            ends = " The fight on the table goes among the past fights." if state.fighting else ""
            self.start.setToolTip(tooltip(f"Brings in the party and rolls initiative.{ends}"))
