"""The bar that sends the selected monsters into the fight."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from dorms_desktop.rules.figures.wording import names
from dorms_desktop.rules.model.positions import PLACES, Side, place_name
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.models.drag import FOES_PLACE, Recruits
from dorms_desktop.ui.panels.monsters.count_field import CountField
from dorms_desktop.ui.panels.monsters.finder import MonsterFinder
from dorms_desktop.ui.widgets.number_field import all_read
from dorms_desktop.ui.widgets.parts import STRETCH, Picker, button, label, row, tooltip

PLACE_CHOICES = tuple((place_name(place), place) for place in reversed(PLACES))
SIDE_CHOICES = (("Foe", Side.FOES), ("Ally", Side.PARTY))


class RecruitBar(QWidget):
    """Its count, side and hidden box also go with a drag from the list."""

    def __init__(self, session: Session, finder: MonsterFinder) -> None:
        super().__init__()
        self._session, self._finder = session, finder
        self.count = CountField(finder, 4)
        self.side = Picker("Side", (("Usual side", None), *SIDE_CHOICES))
        self.side.setToolTip(tooltip("Usually a foe, but a mount on the party's half is an ally."))
        self.place = Picker("Where", PLACE_CHOICES, letters=12)
        self.place.set_value(FOES_PLACE)
        self.hidden = QCheckBox("Hidden")
        self.add = button("Add to the fight", self._add, "primary")
        self.add.setToolTip(tooltip("Or drag from the list to the Table tab, and onto the board."))
        self.count.returnPressed.connect(self._add)
        self.count.textChanged.connect(self._set_drag_options)
        self.side.activated.connect(self._set_drag_options)
        self.hidden.toggled.connect(self._set_drag_options)
        options = self.count, self.side, (self.place, 6), self.hidden
        self.setLayout(row(label("How many", "muted"), *options, STRETCH, self.add))

    def _set_drag_options(self) -> None:
        self._finder.monsters.drag_options = Recruits(
            count=self.count.count, hidden=self.hidden.isChecked(), side=self.side.value()
        )

    def _add(self) -> None:
        session, finder = self._session, self._finder
        session.commit_drafts()
        if self.count.problem:
            session.refused.emit(self.count.problem)
        if self.count.problem or not all_read(self.window()):
            return
        recruits = replace(finder.monsters.drag_options, monsters=tuple(finder.selected()))
        before = session.state.spawns
        if recruits.monsters and session.run(recruits.joining(self.place.value())):
            joined = [who for who in session.state.spawns if who not in before]
            who = names(session.state, joined) or "Nobody"
            session.notice.emit(f"{who} joined {session.state.current_fight().name}.")
