"""The dialogs for one power and for defenses. Nothing is stored until they are accepted."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLayout, QListWidget, QListWidgetItem, QWidget

from dorms_desktop.campaign.spells import all_spells
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.figures.power_words import defense_sentences, power_sentence
from dorms_desktop.rules.model.harm import Defenses
from dorms_desktop.rules.model.monster import Power
from dorms_desktop.rules.model.power_parts import Uses, When
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.forms.fields import name_field, typed_fields
from dorms_desktop.ui.panels.powers.controls import Controls, Scratch
from dorms_desktop.ui.panels.powers.defenses import defense_lines
from dorms_desktop.ui.panels.powers.editor import PowerEditor
from dorms_desktop.ui.panels.powers.patterns import patterns
from dorms_desktop.ui.widgets.dialog import Dialog, default_button
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    button,
    column,
    frame,
    label,
    row,
    scrolling,
    wrappable,
)
from dorms_desktop.ui.widgets.tab_order import tab_from_first, tab_stops


class Setting(Struct, frozen=True, kw_only=True):
    """What the power's place allows. `carriers` name the attacks or weapons that it can ride on.

    With no `counts_uses`, slots or charges do the counting. A first power takes the `name`.
    """

    whens: tuple[When, ...]
    carriers: tuple[str, ...] = ()
    of_spell: bool = False
    counts_uses: bool = True
    name: str = ""


class _SentenceDialog(Dialog):
    """`keep` stores the value, and says whether it could."""

    def __init__(self, session: Session, parent: QWidget, value: object, title: str) -> None:
        super().__init__(parent, title)
        self.draft = Scratch(session, value, self)
        self.keep: Callable[[], bool] = lambda: True
        self.sentence = label(wrap=True)
        self.sentence.setFont(font(1.12))
        self.sentence.setAccessibleDescription("As a sentence")
        self.sentence.setMinimumHeight(em(2.5))
        self.problem = label(role="error", wrap=True)
        self.done_button = default_button("Done", self.accept)
        self.draft.shown.connect(self._say)

    def _reading(self) -> QWidget:
        return frame(column(self.sentence, margin=10), "question")

    def _buttons(self) -> QLayout:
        return row((self.problem, 1), button("Cancel", self.reject), self.done_button)

    def _words(self) -> str:
        raise NotImplementedError

    def _say(self) -> None:
        self.sentence.setText(wrappable(self._words(), 600))
        self.problem.clear()

    def accept(self) -> None:
        for field in typed_fields(self):
            if field.problem and field.isVisibleTo(self):
                self.problem.setText(wrappable(f"{field.accessibleName()}: {field.problem}", 300))
                field.setFocus()
                return
        try:
            self.draft.record.check()
        except DormsError as error:
            self.problem.setText(wrappable(str(error), 300))
            return
        if self.keep():
            super().accept()
        else:
            self.problem.setText("It could not be stored, so it is still here.")


class PowerDialog(_SentenceDialog):
    """With no `power`, it makes a new one, from a pattern or a spell."""

    def __init__(
        self, session: Session, parent: QWidget, setting: Setting, power: Power | None = None
    ) -> None:
        self._setting = setting
        self._patterns = [self._fitted(x) for x in patterns() if x.when in setting.whens]
        first = power or self._named(self._patterns[0])
        super().__init__(session, parent, first, "Edit a power" if power else "New power")
        self.name = name_field(self.draft)
        choices = [(name, index) for index, name in enumerate(setting.carriers)]
        self.carrier = Picker("Attack or weapon", choices, letters=14)
        carrier = self.carrier if choices else None
        self.editor = PowerEditor(self.draft, setting.whens, carrier, setting.of_spell)
        area = scrolling(column(self.editor, STRETCH))
        main = column(self.name, self._reading(), (area, 1), self._buttons(), spacing=10)
        side = [] if power else [self._starts(session)]
        self.setLayout(row(*side, (main, 1), spacing=12, margin=12))
        self.editor.rebuilt.connect(self._order_tabs)
        self._order_tabs()
        self.take_room(49 if power else 62, 35)
        (self.name if power else self.starts).setFocus()

    def _starts(self, session: Session) -> QWidget:
        self.starts = QListWidget()
        self.starts.setAccessibleName("Start from a pattern")
        for pattern in self._patterns:
            QListWidgetItem(pattern.name, self.starts).setSizeHint(QSize(0, em(1.5)))
        self.starts.setCurrentRow(0)
        self.starts.currentRowChanged.connect(self._start_from_pattern)
        spells = [(each.name, each) for each in all_spells(session.campaign)]
        choices = [("A spell…", None), *sorted(spells, key=lambda each: each[0].casefold())]
        self.spells = Picker("Start from a spell", choices, letters=8)
        self.spells.activated.connect(self._start_from_spell)
        self.spells.setEnabled(When.ACTION in self._setting.whens)
        side = frame(
            column(label("Start from", "caption"), (self.starts, 1), self.spells, spacing=4)
        )
        side.setFixedWidth(em(11))
        return side

    def _fitted(self, power: Power) -> Power:
        setting = self._setting
        uses = power.uses if setting.counts_uses else None
        return replace(power, uses=uses, spell=power.spell or setting.of_spell)

    def _named(self, power: Power) -> Power:
        return replace(power, name=self._setting.name or power.name)

    def _start_from_pattern(self, place: int) -> None:
        if place >= 0:
            self.spells.setCurrentIndex(0)
            self.editor.start_from(self._named(self._patterns[place]))

    def _start_from_spell(self) -> None:
        if spell := self.spells.value():
            self.starts.setCurrentRow(-1)
            self.editor.start_from(self._named(self._fitted(replace(spell.ways[0], uses=Uses()))))

    def _order_tabs(self) -> None:
        tab_from_first(tab_stops(self.layout()))

    def _words(self) -> str:
        return power_sentence(self.draft.record)


class DefensesDialog(_SentenceDialog):
    def __init__(self, session: Session, parent: QWidget, defenses: Defenses) -> None:
        super().__init__(session, parent, defenses, "Defenses")
        lines: Sequence[QWidget] = defense_lines(Controls(self.draft))
        body = frame(column(*lines, STRETCH, spacing=8, margin=10), "card")
        self.setLayout(column(self._reading(), (body, 1), self._buttons(), spacing=10, margin=12))
        tab_from_first(tab_stops(self.layout()))
        self.resize(em(38), em(27))
        self._say()

    def _words(self) -> str:
        return " ".join(defense_sentences(self.draft.record)) or "No defenses."
