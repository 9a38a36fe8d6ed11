"""Starting a fight: who is in it, at what range, and who rolls for surprise."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QWidget

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.encounter.companions import usual_rider
from dorms_desktop.rules.encounter.roster import Entrant, StartEncounter
from dorms_desktop.rules.model.library import Group
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.rules.model.state import AnyCreature
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.models.drag import FOES_PLACE, PARTY_PLACE, Recruits
from dorms_desktop.ui.panels.monsters.finder import MonsterFinder
from dorms_desktop.ui.panels.monsters.model import Column
from dorms_desktop.ui.panels.monsters.readers import read_count
from dorms_desktop.ui.panels.monsters.recruiting import PLACE_CHOICES
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    button,
    column,
    field,
    label,
    literal,
    native_keys,
    row,
    scrolling,
)
from dorms_desktop.ui.widgets.tab_order import tab_from_first, tab_stops


def place_picker(name: str, place: int, letters: int = 15) -> Picker:
    picker = Picker(name, PLACE_CHOICES, letters)
    picker.set_value(place)
    return picker


class SurpriseBoxes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.boxes = {side: QCheckBox(f"the {side.value}") for side in Side}
        for side, box in self.boxes.items():
            box.setAccessibleName(f"Roll surprise for the {side.value}")
        self.setLayout(row(label("Roll surprise for", "muted"), *self.boxes.values()))

    def value(self) -> frozenset[Side]:
        return frozenset(side for side, box in self.boxes.items() if box.isChecked())


class MemberLine(QWidget):
    """A character or a companion."""

    def __init__(self, member: AnyCreature) -> None:
        super().__init__()
        self.member = member
        self._rider: MemberLine | None = None
        self.present = QCheckBox(literal(member.name, 28))
        self.present.setChecked(True)
        self.ridden = QCheckBox()
        self.ridden.setChecked(True)
        self.place = place_picker(f"Where {member.name[:60]} starts", PARTY_PLACE)
        self.setLayout(row((self.present, 1), self.ridden, self.place))
        self.ridden.hide()
        self.present.toggled.connect(self._refresh)
        self.ridden.toggled.connect(self._refresh)

    def carry(self, rider: "MemberLine") -> None:
        self._rider = rider
        self.ridden.setText(f"Ridden by {literal(rider.member.name, 16)}")
        self.ridden.show()
        rider.present.toggled.connect(self._refresh)
        rider.place.currentIndexChanged.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        rider, present = self._rider, self.present.isChecked()
        both_come = present and rider is not None and rider.present.isChecked()
        carrying = both_come and self.ridden.isChecked()
        self.ridden.setEnabled(both_come)
        self.place.setEnabled(present and not carrying)
        if rider and carrying:
            self.place.set_value(rider.place.value())

    def entrant(self) -> Entrant:
        return Entrant(self.member.id, self.place.value(), led=not self.ridden.isChecked())


class MonsterLine(QWidget):
    def __init__(self, monster: Monster, count: str) -> None:
        super().__init__()
        self._monster = monster
        self.count = field("How many, as a number or dice", "1", count)
        self.count.setFixedWidth(em(3.4))
        self.hidden = QCheckBox("Hidden")
        self.together = QCheckBox("One initiative")
        self.place = place_picker(f"Where {monster.name[:60]} starts", FOES_PLACE)
        self.remove = button("", role="quiet", icon_name="x", tip="Leave out")
        name = (ElidedLabel(monster.name), 1)
        self.setLayout(row(self.count, name, self.hidden, self.together, self.remove, self.place))

    def groups(self) -> tuple[Group, ...]:
        try:
            count = read_count(self.count.text().strip() or "1")
        except DormsError as error:
            self.count.setFocus()
            raise DormsError(f"How many of {self._monster.name[:60]}? {error}") from error
        hidden, together = self.hidden.isChecked(), self.together.isChecked()
        return Recruits((), (self._monster,), count, hidden, together).groups(self.place.value())


class StartDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "Start a fight")
        self._session, self._count = session, ""
        self.name = field("Name of the fight", f"Fight {session.state.clock.fights + 1}")
        self.characters = [MemberLine(member) for member in session.state.party()]
        self.companions = [MemberLine(member) for member in session.state.companions()]
        self.monsters: list[MonsterLine] = []
        self._lines = column(spacing=4)
        self._advice = label("Search on the right, then press Enter or double-click.", "muted")
        self.finder = MonsterFinder(session, (Column.NAME, Column.HIT_DICE, Column.ARMOR_CLASS))
        self.finder.search.setPlaceholderText("Search, or “6 goblins”")
        self.surprise = SurpriseBoxes()
        self.problem = label(role="error", wrap=True)
        if (fight := session.state.fight) and fight.under_way:
            self.problem.setText(f"This ends {fight.name[:60]}, which is still under way.")
        self.start = button("", partial(self._start, False), "primary")
        self.start.setText(native_keys("Roll initiative   Ctrl+Enter"))
        self.set_out = button("Set out first", partial(self._start, True), tip="Roll later")
        self._lay_out()
        self._pair_riders()
        session.refused.connect(self.problem.setText)
        self.finder.counted.connect(self._counted)
        self.finder.chosen.connect(self._chosen)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, partial(self._start, False))
        self.finder.search.setFocus()

    def _lay_out(self) -> None:
        nobody = [] if self.characters else [label("The party has no characters yet.", "muted")]
        party = label("The party", "caption"), *self.characters, *nobody
        companions = [label("Companions", "caption"), *self.companions] if self.companions else []
        monsters = label("Monsters", "caption"), self._advice, self._lines
        who = scrolling(column(*party, *companions, *monsters, STRETCH, spacing=5))
        left = column(row(label("Name", "muted"), self.name), (who, 1))
        right = column(self.finder.search, (self.finder, 1), button("Add", self._add))
        last = row(self.surprise, STRETCH, button("Cancel", self.reject), self.set_out, self.start)
        self.setLayout(
            column((row((left, 2), (right, 1), spacing=16), 1), self.problem, last, margin=14)
        )
        self.take_room(60, 32)

    def _pair_riders(self) -> None:
        state = self._session.state
        lines = {line.member.id: line for line in (*self.characters, *self.companions)}
        for mount in state.companions():
            if rider := usual_rider(state, mount):
                lines[mount.id].carry(lines[rider])

    def _counted(self, count: str) -> None:
        self._count = count

    def _chosen(self) -> None:
        """Enter in an empty search has nothing to add, and goes on once there are foes."""
        if not self.finder.search.hasFocus() or self.finder.search.text().strip():
            self._add()
        elif self.monsters:
            self._start(False)

    def _add(self) -> None:
        for monster in self.finder.selected():
            line = MonsterLine(monster, self._count or "1")
            line.remove.clicked.connect(partial(self._remove, line))
            self.monsters.append(line)
            self._lines.addWidget(line)
        self._advice.setVisible(not self.monsters)
        self.finder.search.clear()
        tab_from_first(tab_stops(self.layout()))

    def _remove(self, line: MonsterLine, *_: object) -> None:
        self.monsters.remove(line)
        line.hide()
        line.deleteLater()
        self._advice.setVisible(not self.monsters)

    def _start(self, set_out_only: bool) -> None:
        present = [
            line for line in (*self.characters, *self.companions) if line.present.isChecked()
        ]
        try:
            groups = tuple(group for line in self.monsters for group in line.groups())
            if not (groups or present or set_out_only):
                raise DormsError("A fight needs someone in it.")
        except DormsError as error:
            self.problem.setText(str(error))
            return
        command = StartEncounter(
            name=self.name.text(),
            entrants=tuple(line.entrant() for line in present),
            groups=groups,
            surprise=self.surprise.value(),
            set_out_only=set_out_only,
        )
        if self._session.run(command) or self._session.prompt is not None:
            self.accept()
