"""The left of the exploring screen: the party, what can be done for it, and Pass a turn."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout

from dorms_desktop.rules.downtime.care import is_bleeding
from dorms_desktop.rules.figures.exploring import at_home, turn_rounds
from dorms_desktop.rules.figures.levels import due_a_level
from dorms_desktop.rules.figures.wording import names
from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.pages.table.exploring import sheets
from dorms_desktop.ui.pages.table.exploring.marching import MarchingList
from dorms_desktop.ui.panels.time.wandering import spend_time
from dorms_desktop.ui.widgets.flag import Flag
from dorms_desktop.ui.widgets.parts import button, column, frame, label, row, set_role

_NOBODY = "Make the party's characters, or drop a spreadsheet of them on this window."


class PartyPanel(QFrame):
    def __init__(self, session: Session, open_sheet: Callable[[sheets.Sheet], object]) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "panel")
        self.setMinimumWidth(em(11.5))
        self.list = MarchingList(session)
        make = button("Make characters", partial(session.show_page.emit, Page.CHARACTERS, ""))
        self._nobody = frame(column(label(_NOBODY, "muted", wrap=True), make))
        self.home, self.bleeding, self.earned = Flag("muted"), Flag("error"), Flag()
        self.buttons = {
            sheet: button(word, partial(open_sheet, sheet), "tab", tip=sheet.title, key=sheet.key)
            for sheet, word in sheets.PARTY_SHEETS.items()
        }
        cast = button("Cast", self.cast, "tab", tip="Cast a spell, or use an item", key="C")
        pairs = QGridLayout()
        pairs.setSpacing(5)
        for number, widget in enumerate((cast, *self.buttons.values())):
            pairs.addWidget(widget, *divmod(number, 2))
        here, ending = (partial(open_sheet, s) for s in (sheets.WHO_IS_HERE, sheets.ENDING))
        evening = row(
            (button("Who is here", here, "tab", tip="Choose tonight's party", key="E"), 1),
            button("End", ending, "tab", "moon", "End the evening (Shift+E)"),
            spacing=5,
        )
        self.turn = button("Pass a turn", self.pass_turn, "primary", key="Space")
        self.turn.setMinimumHeight(em(2.1))
        self.setLayout(
            column(
                label("Marching order", "caption"),
                self._nobody,
                (self.list, 1),
                self.home,
                self.bleeding,
                self.earned,
                pairs,
                evening,
                self.turn,
                spacing=5,
                margin=8,
            )
        )

    def cast(self) -> None:
        from dorms_desktop.ui.panels.casting.dialog import open_casting

        open_casting(self._session, self.window(), next(iter(self.list.chosen()), None))

    def pass_turn(self) -> None:
        spend_time(self._session, turn_rounds(self._session.state))

    def refresh(self) -> None:
        state = self._session.state
        self.list.refresh()
        self._nobody.setVisible(not state.characters)
        home = [one.id for one in at_home(state)]
        self.home.say(f"At home: {names(state, home, most=3)}" if home else "")
        hurt = [one.id for one in state.party_and_companions() if is_bleeding(state, one)]
        self.bleeding.say(f"Still bleeding: {names(state, hurt)}" if hurt else "")
        due = [one.id for one in due_a_level(state)]
        self.earned.say(f"Due a level: {names(state, due)}" if due else "")
        set_role(self.buttons[sheets.CARE], "primary" if hurt else "tab")
        self.turn.setEnabled(self._session.prompt is None and state.exploring.meeting is None)
