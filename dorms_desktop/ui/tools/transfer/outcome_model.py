"""The preview's rows: each record as it would come in, or why it would not."""

from typing import Any

from PySide6.QtGui import QColor, QIcon

from dorms_desktop.exchange.columns import Field
from dorms_desktop.exchange.exact import Portable, readable_cells
from dorms_desktop.exchange.importing import Outcome, Preview
from dorms_desktop.exchange.source import Kind
from dorms_desktop.exchange.text import one_line
from dorms_desktop.rules.figures.power_words import (
    defense_sentences,
    monster_sentences,
    spell_sentences,
)
from dorms_desktop.rules.model.harm import NO_DEFENSES
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.spell import Spell
from dorms_desktop.rules.model.tables import Tables
from dorms_desktop.ui.base.icons import icon_pixmap
from dorms_desktop.ui.base.theme import colors
from dorms_desktop.ui.widgets.item_models import Heading, Index, Role, RowTable
from dorms_desktop.ui.widgets.parts import tooltip

_POWERS = "Powers"
# Each column's field, and its width in lines of text. None takes a share of what is left.
_COLUMNS: dict[Kind, dict[str, float | None]] = {
    Kind.MONSTERS: {
        Field.NAME: None,
        Field.AC: 2.4,
        Field.HD: 4,
        Field.MORALE: 3.6,
        Field.ATTACKS: None,
        _POWERS: None,
    },
    Kind.SPELLS: {Field.NAME: 10, Field.SPELL_LEVEL: 5, Field.CLASS: 8, _POWERS: None},
    Kind.CHARACTERS: {
        Field.NAME: None,
        Field.CLASS: 6,
        Field.LEVEL: 3,
        Field.AC: 2.4,
        Field.HP: 2.6,
        Field.WEAPONS: None,
    },
}
_REMARKS = "Remarks"
_REMARK_COLUMNS: dict[str, float | None] = {Field.NAME: 9, _REMARKS: None}
_LEADING = {"Status": 6.6, "From": 5.6}
_MOST_LETTERS = 200


def has_powers(record: Portable) -> bool:
    if isinstance(record, Monster):
        return bool(record.all_powers) or record.defenses != NO_DEFENSES
    return isinstance(record, Spell) and bool(record.powers)


def played(record: Portable) -> list[str]:
    """A sentence for each thing that the app would play."""
    if isinstance(record, Monster):
        return monster_sentences(record)
    return spell_sentences(record) if isinstance(record, Spell) else []


def _in_brief(record: Portable) -> str:
    if not isinstance(record, Monster):
        return " ".join(played(record))
    names = ", ".join(dict.fromkeys(power.name for power in record.all_powers))
    return " ".join([f"{names}."] * bool(names) + defense_sentences(record.defenses))


def verdict(outcome: Outcome) -> tuple[str, str, str]:
    """Its wording, icon and color."""
    if outcome.undecided:
        return "Which AC?", "triangle-alert", colors().accent_text
    if outcome.record is None:
        return "Left out", "x", colors().danger
    if outcome.remarks:
        return "Check", "triangle-alert", colors().accent_text
    return "Ready", "check", colors().good


class OutcomeModel(RowTable):
    """The verdict and the place come first, then the kind's own columns."""

    rows: list[int]  # Of the source.

    def __init__(self, tables: Tables) -> None:
        super().__init__(0)
        self._tables = tables
        self._preview = Preview(Kind.MONSTERS, [], [])
        self._fields: list[str] = []
        self.widths: dict[str, float | None] = {}
        self._cells: dict[int, list[str]] = {}

    def show(self, preview: Preview, only_remarked: bool) -> None:
        self.beginResetModel()
        own = _REMARK_COLUMNS if only_remarked else _COLUMNS[preview.kind]
        if not any(
            has_powers(x) for each in preview.outcomes if (x := each.record or each.undecided)
        ):
            own = own if preview.kind is Kind.SPELLS else {k: own[k] for k in own if k != _POWERS}
        self._preview, self._fields, self._cells = preview, list(own), {}
        self.widths = {**_LEADING, **own}
        self.headings = [Heading(str(title)) for title in self.widths]
        numbered = enumerate(preview.outcomes)
        self.rows = [number for number, each in numbered if each.remarks or not only_remarked]
        self.endResetModel()

    def row_of(self, source_row: int | None) -> int:
        return self.rows.index(source_row) if source_row in self.rows else 0

    def outcome(self, row: int) -> Outcome:
        return self._preview.outcomes[self.rows[row]]

    def _texts(self, row: int) -> list[str]:
        if row not in self._cells:
            outcome = self.outcome(row)
            cells: dict[str, str | int] = {Field.NAME: outcome.name}
            if record := outcome.record or outcome.undecided:
                cells.update(readable_cells(record, self._tables).items())
                cells[_POWERS] = _in_brief(record)
            if outcome.undecided:
                cells[Field.AC] = f"{outcome.bare_ac}?"
            if record is None or _REMARKS in self._fields:
                cells[self._fields[-1]] = " ".join(map(str, outcome.remarks))
            if outcome.count:
                cells[Field.NAME] = f"{cells[Field.NAME]} ({outcome.count})"
            texts = (str(cells.get(field, ""))[:_MOST_LETTERS] for field in self._fields)
            self._cells[row] = [verdict(outcome)[0], outcome.place, *map(one_line, texts)]
        return self._cells[row]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = index.row(), index.column()
        if role == Role.DisplayRole:
            return self._texts(row)[column]
        if role == Role.ToolTipRole:
            remarks = "\n".join(map(str, self.outcome(row).remarks))
            return tooltip(self._texts(row)[column] if column else remarks)
        if role == Role.DecorationRole and column == 0:
            return QIcon(icon_pixmap(*verdict(self.outcome(row))[1:]))
        if role == Role.ForegroundRole and column < len(_LEADING):
            return QColor(colors().muted if column else verdict(self.outcome(row))[2])
        return None
