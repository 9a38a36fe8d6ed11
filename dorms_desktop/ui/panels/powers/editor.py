"""A power as the lines of a sentence. A part that is not in use is only an entry in a menu."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from dorms_desktop.rules.figures.power_words import WHEN_WORDS
from dorms_desktop.rules.model import power_parts as parts
from dorms_desktop.rules.model.creature import Ability, Save
from dorms_desktop.rules.model.harm import PowerTag
from dorms_desktop.rules.model.hit_dice import parse_hit_dice
from dorms_desktop.rules.model.monster import Outcome, Power, Summon
from dorms_desktop.rules.model.positions import Position
from dorms_desktop.rules.model.power_parts import Among, Shape, When
from dorms_desktop.rules.model.record import BONUS_BOUNDS
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.forms.fields import LineField
from dorms_desktop.ui.forms.menus import drop_down
from dorms_desktop.ui.forms.paths import FieldPath, value_at
from dorms_desktop.ui.panels.powers.controls import Controls, Scratch, Word
from dorms_desktop.ui.panels.powers.outcomes import FIRST_OUTCOMES, growth_lines, outcome_lines
from dorms_desktop.ui.widgets.parts import STRETCH, action, button, clear, column, frame, label, row
from dorms_desktop.ui.widgets.tab_order import tab_stops

_PLAIN = Power(name="Power")
_CAPTION_WIDTH = 4.6
_SHAPES = (
    ("chosen targets", Shape.CHOSEN),
    ("the user", Shape.SELF),
    ("all in one place", Shape.BURST),
    ("all in a line", Shape.LINE),
    ("all around the user", Shape.AROUND),
)
_SET_OFF_BY = {
    **dict.fromkeys(parts.RIDERS, "the one hit"),
    When.OPPONENT_TURN: "that opponent",
    When.DAMAGED: "the attacker",
}
_AMONG = (("friend or foe", Among.ANYONE), ("allies", Among.ALLIES), ("opponents", Among.OPPONENTS))


class _Clause(NamedTuple):
    """A part that a power can do without. `offer` is its entry in the menu."""

    path: FieldPath
    caption: str
    offer: str
    first: Any
    words: Callable[[Controls], Sequence[Word]]


def _save(at: Controls) -> Sequence[Word]:
    save = at.within("save")
    return (
        "with",
        save.pick("ability", "Ability of the save", [("no ability", None), *Ability]),
        "against",
        save.number("difficulty", "Difficulty of the save", BONUS_BOUNDS),
        save.tick("half", "for half damage"),
        save.tick("repeats", "again each turn"),
    )


def _contest(at: Controls) -> Sequence[Word]:
    contest = at.within("whom", "contest")
    return (
        "if d20 + level +",
        contest.pick("ability", "Ability of the user's roll", Ability),
        "meets",
        contest.number("base", "Number to meet", BONUS_BOUNDS),
        "+",
        contest.number("per_hit_die", "More for each hit die", BONUS_BOUNDS),
        "× their HD",
    )


def _most_hit_dice(at: Controls) -> Sequence[Word]:
    def read(text: str) -> str:
        parse_hit_dice(text)
        return text.strip()

    field = LineField(at.draft, ("whom", "most_hit_dice"), "Most hit dice", read, 4.6)
    return "those of", field, "HD or less"


def _pool(at: Controls) -> Sequence[Word]:
    return (
        "the weakest first, up to",
        at.within("whom").dice("pool", "Hit dice in all"),
        "HD in all",
    )


def _only(at: Controls) -> Sequence[Word]:
    return "those who are", at.within("whom").pick("only", "Only those who are", parts.Only)


def _uses(at: Controls) -> Sequence[Word]:
    uses = at.within("uses")
    return uses.number("count", "Uses"), "a", uses.pick("per", "Uses come back each", parts.Per)


def _tags(at: Controls) -> Sequence[Word]:
    return at.some("tags", "Counts as", PowerTag), "so that those who ignore it are untouched"


def _spell(at: Controls) -> Sequence[Word]:
    return (at.tick("spell", "a spell: it takes a voice, and can be dispelled"),)


_LIMITS = (
    _Clause(("whom", "only"), "Only", "Only the undead, the living…", parts.Only.LIVING, _only),
    _Clause(("whom", "most_hit_dice"), "Only", "Only up to so many HD", "4", _most_hit_dice),
    _Clause(("whom", "pool"), "Only", "A total of HD, the weakest first", "2d8", _pool),
    _Clause(("whom", "contest"), "Only", "A roll by the user", parts.Contest(), _contest),
)
_SAVE = _Clause(("save",), "Save", "Save", Save(ability=Ability.CON), _save)
_USES = _Clause(("uses",), "Uses", "So many uses a day or a fight", parts.Uses(), _uses)
_TAGS = _Clause(("tags",), "Counts as", "Counts as poison, a gaze…", frozenset(), _tags)
_SPELL = _Clause(("spell",), "It is", "It is a spell", True, _spell)


def _can_last(power: Power) -> bool:
    timed = (Summon, parts.DrainScore)
    is_set = power.lasts or power.until_damaged
    return bool(is_set) or any(power.makes_last(x) or isinstance(x, timed) for x in power.does)


def _is_aimed(power: Power) -> bool:
    """Whether the user picks its targets, and not a trigger."""
    return power.whom.shape is not Shape.CHOSEN or power.when not in _SET_OFF_BY


class PowerEditor(QWidget):
    """`carrier` stands after "On a hit", to choose the attack. `of_spell` is for a spell's own."""

    rebuilt = Signal()

    def __init__(
        self, draft: Scratch, whens: Sequence[When], carrier: QWidget | None, of_spell: bool
    ) -> None:
        super().__init__()
        self._draft, self._at = draft, Controls(draft)
        self._whens, self._of_spell = whens, of_spell
        self._added: set[FieldPath] = set()
        self._rows: dict[FieldPath, QWidget] = {}
        self._lines = column(spacing=6)
        self.add_outcome = button("Effect", icon_name="plus", tip="Add something that it does")
        self.add_outcome.setMenu(QMenu(self.add_outcome))
        for text, outcome in FIRST_OUTCOMES.items():
            self.add_outcome.menu().addAction(action(self, text, partial(self._add, outcome)))
        self.add_save = button("Saving throw", partial(self._include, _SAVE), icon_name="plus")
        self.add_more = button("Limits and more", icon_name="plus")
        drop_down(self.add_more, self._offer_more)
        adders = row(self.add_outcome, self.add_save, self.add_more, STRETCH, spacing=6)
        adders.setContentsMargins(em(_CAPTION_WIDTH) + 12, 4, 0, 0)
        self.setLayout(column(*self._opening(carrier), self._lines, adders, spacing=6))
        draft.shown.connect(self._follow)
        self.start_from(draft.record)

    def _opening(self, carrier: QWidget | None) -> list[QWidget]:
        at, whom = self._at, self._at.within("whom")
        self.when = at.pick("when", "When", ())
        carried = [at.line("with", carrier, when=lambda p: p.is_rider)] if carrier else []
        self._when_row = self._row("When", [at.line(self.when, *carried)])
        self.shape = whom.pick("shape", "Whom", _SHAPES)
        count = at.line(
            "up to",
            whom.number("count", "Number of targets"),
            when=lambda p: p.whom.shape is Shape.CHOSEN and _is_aimed(p),
        )
        among = at.line(
            whom.pick("among", "Which side", _AMONG),
            when=lambda p: p.whom.shape is not Shape.SELF and _is_aimed(p),
        )
        reach = at.line(
            "within",
            whom.pick("range", "Range", [(each.label, each) for each in Position]),
            # On an item, which has no attack to ride on, it is how far the thing is thrown.
            when=lambda p: (
                p.whom.shape is not Shape.SELF and (_is_aimed(p) or not (p.is_rider and carrier))
            ),
        )
        self._whom_row = self._row("Whom", [at.line(self.shape, count, among, reach)])
        return [self._when_row, self._whom_row]

    def start_from(self, power: Power) -> None:
        self._added.clear()
        whens = dict.fromkeys((*self._whens, power.when))
        self.when.set_choices((WHEN_WORDS[each], each) for each in whens)
        self._when_row.setHidden(len(whens) == 1)
        self._change((), power)

    def _change(self, path: FieldPath, value: Any, then: FieldPath | None = None) -> None:
        """For a change that adds or removes lines. The keyboard goes to the line `then`."""
        clear(self._lines)
        self._rows.clear()
        self._draft.propose(path, value)
        power: Power = self._draft.record
        for clause in (*_LIMITS, _SAVE):
            self._place_clause(clause)
        for index, outcome in enumerate(power.does):
            lines = outcome_lines(self._at.within("does", index), outcome)
            remove = partial(self._remove_outcome, index)
            self._place(("does", index), self._row("And" if index else "Effect", lines, remove))
        self._place(("lasts",), self._span())
        for clause in self._last_clauses:
            self._place_clause(clause)
        self.add_save.setHidden(power.save is not None)
        self._follow()
        self.rebuilt.emit()
        if then is not None:
            first = next(tab_stops(self._rows.get(then)), self.add_outcome)
            first.setFocus()
            if isinstance(first, LineField):
                first.selectAll()

    @property
    def _last_clauses(self) -> tuple[_Clause, ...]:
        return (_TAGS,) if self._of_spell else (_USES, _TAGS, _SPELL)

    def _follow(self) -> None:
        power: Power = self._draft.record
        self.shape.set_choices(
            (_SET_OFF_BY.get(power.when, words) if shape is Shape.CHOSEN else words, shape)
            for words, shape in _SHAPES
        )
        self._whom_row.setHidden(power.when is When.ALWAYS)
        if span := self._rows.get(("lasts",)):
            span.setHidden(not _can_last(power))

    def _span(self) -> QWidget:
        at, span = self._at, self._at.within("lasts")
        units = [(f"{unit}s", unit) for unit in parts.Unit]
        grows, growth = growth_lines(span, "time")
        time = at.once(
            "lasts", span.dice("dice", "How long"), span.pick("unit", "Unit", units), grows
        )
        timed = at.part("lasts", "for a time", parts.Span(dice="2d4"))
        line = at.line(timed, time, at.tick("until_damaged", "until damaged"))
        return self._row("Lasts", [line, growth])

    def _place(self, path: FieldPath, line: QWidget) -> None:
        self._rows[path] = line
        self._lines.addWidget(line)
        line.show()

    def _place_clause(self, clause: _Clause) -> None:
        plain = value_at(_PLAIN, clause.path)
        if clause.path in self._added or self._draft.read(clause.path) != plain:
            line = self._at.line(*clause.words(self._at))
            remove = partial(self._exclude, clause.path, plain)
            self._place(clause.path, self._row(clause.caption, [line], remove))

    def _row(
        self, caption: str, lines: Sequence[QWidget], remove: Callable[[], None] | None = None
    ) -> QWidget:
        title = label(caption, "caption")
        title.setFixedSize(em(_CAPTION_WIDTH), em(1.7))
        lines[0].setMinimumHeight(em(1.7) if lines[0].sizeHint().height() < em(1.7) else 0)
        body = row(column(title, STRETCH), (column(*lines, spacing=6), 1), spacing=6, margin=6)
        if remove:
            body.addLayout(column(button("", remove, "quiet", "x", "Remove this line"), STRETCH))
        return frame(body, "card")

    def _offer_more(self, menu: QMenu) -> None:
        for clause in (*self._last_clauses, *_LIMITS):
            if clause.path not in self._rows:
                menu.addAction(action(menu, clause.offer, partial(self._include, clause)))

    def _include(self, clause: _Clause) -> None:
        self._added.add(clause.path)
        self._change(clause.path, clause.first, clause.path)

    def _exclude(self, path: FieldPath, plain: Any) -> None:
        self._added.discard(path)
        self._change(path, plain, ())

    def _add(self, outcome: Outcome) -> None:
        power: Power = self._draft.record
        if isinstance(outcome, parts.RunTimer) and not power.lasts:
            power = replace(power, lasts=parts.Span(dice="6", unit=parts.Unit.TURN))
        self._change((), replace(power, does=(*power.does, outcome)), ("does", len(power.does)))

    def _remove_outcome(self, index: int) -> None:
        power: Power = self._draft.record
        left = replace(power, does=power.does[:index] + power.does[index + 1 :])
        if not _can_last(timeless := replace(left, lasts=None, until_damaged=False)):
            left = timeless
        self._change((), left, ())
