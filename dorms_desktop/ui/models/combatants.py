"""The fight's combatants in initiative order: the model behind the list and the board."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, Qt, Signal

from dorms_desktop.rules.encounter.initiative import Reorder
from dorms_desktop.rules.figures.armor_class import armor_class
from dorms_desktop.rules.figures.status import Tag, tags
from dorms_desktop.rules.model.character import Character
from dorms_desktop.rules.model.fight import Combatant
from dorms_desktop.rules.model.monster import Spawn
from dorms_desktop.rules.model.positions import place_name
from dorms_desktop.rules.model.settings import Settings
from dorms_desktop.rules.model.state import AnyCreature, State
from dorms_desktop.rules.model.tables import Tables
from dorms_desktop.storage.campaign_file import Change
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.widgets.item_models import ROOT, Index, Role
from dorms_desktop.ui.widgets.parts import tooltip

_ROW_TYPE = "application/x-dorms-combatant"
_MOST_ROW_SIGNALS = 20
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class Row(Struct, frozen=True):
    """What the screen says of one combatant."""

    creature: AnyCreature
    token: Combatant
    tags: tuple[Tag, ...]
    active: bool

    @property
    def health(self) -> float:
        return max(0, self.creature.hp) / self.creature.max_hp


def _order(state: State) -> tuple[str, ...]:
    """A mount has no turn while it is ridden, so it is under its rider. The dead come last."""
    tokens = [state.combatants[who] for who in state.fight.order] if state.fight else []
    tokens.sort(key=lambda token: state.creature(token.id).dead)
    return tuple(who for x in tokens if not x.rider for who in (x.id, x.mount) if who)


class CombatantModel(QAbstractListModel):
    """`rows_differ` has the ids that came, went or changed. `refreshed` then ends every change."""

    about_to_refresh = Signal()
    rows_differ = Signal(object)
    refreshed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._ids = list(_order(session.state))
        self._rows = {who: self._read(who) for who in self._ids}
        self._places = {who: index for index, who in enumerate(self._ids)}
        self.state = session.state
        session.changed.connect(self._changed)

    def row(self, who: str) -> Row:
        return self._rows[who]

    def id_at(self, number: int) -> str:
        return self._ids[number]

    def index_of(self, who: str | None) -> QModelIndex:
        return self.index(self._places.get(who or "", -1))

    def _read(self, who: str) -> Row:
        state = self._session.state
        token, creature = state.combatants[who], state.creature(who)
        return Row(creature, token, tuple(tags(state, who)), state.current_fight().active == who)

    def _suspects(self, change: Change, old: State, new: State) -> set[str]:
        """Tags count down and name others, so any change may reword them."""
        suspects = change.ids(Combatant, Character, Spawn)
        suspects.update(
            who for who, row in self._rows.items() if row.tags and not row.creature.dead
        )
        for fight in filter(None, (old.fight, new.fight)):
            suspects.update(marker.owner for marker in fight.markers)
            suspects.add(fight.active or "")
        suspects.update(
            [token.rider for who in suspects if (token := new.combatants.get(who)) and token.rider]
        )
        return suspects

    def _changed(self, change: Change) -> None:
        old, new = self.state, self._session.state
        order = _order(new)
        self.about_to_refresh.emit()
        everything = change.touches(Tables, Settings)
        suspects = set(order) if everything else self._suspects(change, old, new)
        fresh = {who: self._read(who) for who in suspects if who in new.combatants}
        differing = {who for who, row in fresh.items() if everything or self._rows.get(who) != row}
        self._rows.update(fresh)
        self.state = new
        gone = set()
        if list(order) != self._ids:
            gone = self._rows.keys() - new.combatants.keys()
            self._rearrange(order, gone)
            for who in gone:
                del self._rows[who]
        self._announce(differing)
        self.rows_differ.emit(differing | gone)
        self.refreshed.emit()

    def _announce(self, differing: Iterable[str]) -> None:
        numbers = sorted(self._places[who] for who in differing)
        bulk = len(numbers) > _MOST_ROW_SIGNALS
        for first, last in (
            [(numbers[0], numbers[-1])] if bulk else zip(numbers, numbers, strict=True)
        ):
            self.dataChanged.emit(self.index(first), self.index(last))

    def _rearrange(self, order: Sequence[str], gone: set[str]) -> None:
        newcomers = [who for who in order if who not in self._places]
        if len(gone) + len(newcomers) > _MOST_ROW_SIGNALS:
            self.beginResetModel()
            self._set_ids(order)
            self.endResetModel()
            return
        for who in gone:
            number = self._places[who]
            self.beginRemoveRows(ROOT, number, number)
            self._set_ids([*self._ids[:number], *self._ids[number + 1 :]])
            self.endRemoveRows()
        if newcomers:
            self.beginInsertRows(ROOT, len(self._ids), len(order) - 1)
            self._set_ids([*self._ids, *newcomers])
            self.endInsertRows()
        if self._ids != list(order):
            self.layoutAboutToBeChanged.emit()
            before = self.persistentIndexList()
            held = [self._ids[index.row()] for index in before]
            self._set_ids(order)
            self.changePersistentIndexList(before, [self.index_of(who) for who in held])
            self.layoutChanged.emit()

    def _set_ids(self, ids: Sequence[str]) -> None:
        self._ids = list(ids)
        self._places = {who: index for index, who in enumerate(ids)}

    def armor_class(self, who: str) -> int:
        return armor_class(self._rows[who].creature, self.state.tables).value

    def remarks(self, who: str) -> list[str]:
        """Conditions with their countdowns, and who rides what."""
        row = self._rows[who]
        bonds = (("on", row.token.mount), ("carries", row.token.rider))
        riding = [
            f"{word} {self._rows[to].creature.name}" for word, to in bonds if to in self._rows
        ]
        return [*(f"{x.word} ({x.detail})" if x.detail else x.word for x in row.tags), *riding]

    def description(self, who: str) -> list[str]:
        """All that the board shows, for a tooltip or a screen reader."""
        row = self._rows[who]
        creature, token = row.creature, row.token
        turn = ", whose turn it is" if row.active else ""
        initiative = "" if token.initiative is None else f", initiative {token.initiative}"
        return [
            f"{creature.name[:200]}{turn}",
            f"Of the {token.side.value}{initiative}, at {place_name(token.place)}",
            f"{creature.hp} of {creature.max_hp} hit points, AC {self.armor_class(who)}",
            *self.remarks(who),
            *self._range_from_the_turn(who),
        ]

    def _range_from_the_turn(self, who: str) -> list[str]:
        state = self.state
        active = state.fight.active if state.fight else None
        if active is None or active == who or who not in state.combatants:
            return []
        return [f"{state.range(who, active).label} range from {state.name(active)}"]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._ids)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and index.isValid():
            return " ".join(self._rows[self._ids[index.row()]].creature.name[:120].splitlines())
        if role in (Role.ToolTipRole, Role.AccessibleTextRole) and index.isValid():
            lines = self.description(self._ids[index.row()])
            return tooltip("\n".join(lines)) if role == Role.ToolTipRole else ". ".join(lines)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled

    def mimeTypes(self) -> list[str]:
        return [_ROW_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_ROW_TYPE, self._ids[indexes[0].row()].encode())
        return data

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        who = bytes(data.data(_ROW_TYPE).data()).decode()
        above = self._ids if row < 0 else self._ids[:row]
        if who in self._places:
            after = (self._rows[above[-1]].token.rider or above[-1]) if above else None
            self._session.run(Reorder(self._rows[who].token.rider or who, after))
        # The order follows the campaign, so the view has nothing left to move or remove.
        return False
