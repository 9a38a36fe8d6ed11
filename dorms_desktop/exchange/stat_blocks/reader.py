"""Turns a page of stat blocks into rows. Whatever is not a field stays with its block as notes."""

import re

from dorms_desktop.exchange.columns import Field
from dorms_desktop.exchange.limits import (
    MAX_LINES,
    MAX_PROSE,
    MAX_RECORDS,
    Progress,
    check_count,
    check_size,
)
from dorms_desktop.exchange.source import AcSystem, Form, Kind, Remark, Row, Source, source_of
from dorms_desktop.exchange.stat_blocks.names import Heading, read_heading
from dorms_desktop.exchange.stat_blocks.runs import CORE, VITALS, Run, find_runs
from dorms_desktop.exchange.text import clean, quoted

UNNAMED = "Unnamed monster"
_EMPHASIS = re.compile(r"(?<![\w*)])(\*{1,3}|__?)(?=[\w#])([^\n]{1,120}?)\1(?!\*)")
_LINE_MARKS = re.compile(
    r"^[ \t]*+(?:(?:#{1,6}|>|[-*•▶])[ \t]++)*+(?:[-=|:`]{3,}+$)?", re.MULTILINE
)
_LINE_WITH_AC = re.compile(r"(AC):? ?[-−–]?[0-9].*")
_FIGURE_FIRST = re.compile(r"(?<=[,;] )([0-9][0-9+]{0,4}) ?(HD|Hit Dic?e|hp)(?=[,;])")
_LEVEL = re.compile(r"[,;] (?:Level |[FCTM]|MU)([0-9]{1,2})[,;]")
_UNLABELLED_ATTACK = re.compile(
    r"(?<=[,;] )(?!hps? |hd )(?:[0-9] )?[a-z][a-z ]{2,24} \(?[0-9]*d[0-9]+(?:[+-][0-9]+)?\)?"
)
_TAGS = re.compile(r"</?(?:b|i|em|strong)>", re.IGNORECASE)
_LEADS_ON = re.compile(r"\b(?:has|have|with|is|are|as|of|an|and|to|at|against) $")
_HAS_FIGURE = re.compile(r"[\d½¼]")


def read_stat_blocks(text: str, progress: Progress) -> Source:
    check_size(len(text), MAX_PROSE, "stat blocks")
    check_count(text.count("\n"), MAX_LINES, "lines")
    check_count(len(_LINE_WITH_AC.findall(text)), MAX_RECORDS, "records")
    text = _without_markup(text)
    rows: list[Row] = []
    block: _Block | None = None
    position = counted_to = 0
    line = 1
    for run in find_runs(text):
        progress(run.end / len(text))
        if _is_block(text, run) and not (block and block.is_completed_by(text, run, position)):
            heading = read_heading(text[position : run.start])
            line += text.count("\n", counted_to, run.start)
            counted_to = run.start
            if block:
                block.notes.append(heading.before)
                rows.append(block.row())
                check_count(len(rows) + 1, MAX_RECORDS, "records")
            block = _Block(f"Line {line}", heading, "" if block else heading.before)
        elif block and block.is_completed_by(text, run, position):
            block.notes.append(text[position : run.start])
        else:
            continue
        block.take(text, run)
        position = run.end
    if block:
        block.notes.append(text[position:])
        rows.append(block.row())
    return source_of(Form.STAT_BLOCKS, rows)


def has_stat_block(text: str) -> bool:
    text = _without_markup(text)
    return any(_is_block(text, run) for run in find_runs(text))


def _without_markup(text: str) -> str:
    indent = "\n" * (len(text) - len(text.lstrip("\n")))
    text = _TAGS.sub("", re.sub(r"(?i)<br ?/?>", "\n", indent + clean(text)))
    text = _LINE_MARKS.sub("", _EMPHASIS.sub(r"\2", text.replace("\\*", "*")))
    text = _FIGURE_FIRST.sub(r"\2 \1", text)
    return "\n".join(line.strip(" \t|") for line in text.split("\n"))


def _is_block(text: str, run: Run) -> bool:
    core = CORE & run.fields.keys()
    if not any(_HAS_FIGURE.search(run.fields[heading]) for heading in VITALS & core):
        return False
    lead = text[max(0, run.start - 12) : run.start]
    if _LEADS_ON.search(lead):
        return len(core) >= 4
    return len(core) >= 2 or (Field.AC in core and lead.endswith(": "))


class _Block:
    def __init__(self, place: str, heading: Heading, preamble: str) -> None:
        self.notes = [preamble, heading.notes]
        self._place = place
        self._heading = heading
        self._fields: dict[str, str] = {}
        self._written = ""

    def is_completed_by(self, text: str, run: Run, position: int) -> bool:
        """Whether a run holds more fields of this block, cut off by a stray line."""
        is_near = run.start - position < 200 and "\n\n" not in text[position : run.start]
        opens_line = text[run.start - 1 : run.start] == "\n"
        is_new = self._fields.keys().isdisjoint(run.fields)
        return is_near and is_new and (opens_line or len(run.fields) > 1)

    def take(self, text: str, run: Run) -> None:
        self._fields |= run.fields
        self._written += text[run.start : run.end]
        self.notes += run.asides

    def row(self) -> Row:
        heading, warnings = self._heading, []
        cells = {Field.NAME.value: heading.name or UNNAMED, **self._fields}
        if not heading.name:
            warnings.append(Remark(Field.NAME, "No name stands before this block."))
        elif heading.guessed:
            cause = f"{quoted(heading.name)} was picked out of a sentence."
            warnings.append(Remark(Field.NAME, cause))
        warnings += self._fill_hit_dice(cells) + self._fill_attacks(cells)
        cells[Field.COUNT.value] = heading.count
        notes = (note.lstrip(" \t\n.,;)]").rstrip() for note in self.notes)
        cells[Field.NOTES.value] = "\n".join(filter(None, notes))
        filled = {key: value for key, value in cells.items() if value}
        return Row(self._place, filled, "", tuple(warnings), Kind.MONSTERS, self._dialect())

    def _fill_hit_dice(self, cells: dict[str, str]) -> list[Remark]:
        """A person is often listed with a class and level in their place."""
        if listed := cells.pop(Field.LEVEL, ""):
            self.notes.append(f"Level {listed}")
        found = _LEVEL.search(f"; Level {listed}; {self._written}")
        level = self._heading.level or (found and found[1])
        if cells.get(Field.HD) or not level:
            return []
        cells[Field.HD.value] = level
        return [Remark(Field.HD, f"None are given, so the level, {level}, stands for them.")]

    def _fill_attacks(self, cells: dict[str, str]) -> list[Remark]:
        if Field.ATTACKS in cells or Field.DAMAGE in cells:
            return []
        unlabelled = ", ".join(_UNLABELLED_ATTACK.findall(self._written))
        cells[Field.ATTACKS.value] = unlabelled
        cause = f"{quoted(unlabelled)} was taken for them." if unlabelled else "None were found."
        return [Remark(Field.ATTACKS, cause)]

    def _dialect(self) -> AcSystem | None:
        """The game whose habits the block shows."""
        figure = re.match(r"[-−–]?[0-9]{1,2}", self._fields.get(Field.AC, ""))
        if figure is None:
            return None
        move, saves = self._fields.get(Field.MOVE, ""), self._fields.get("Saves", "")
        if figure[0].isdigit() and int(figure[0]) > 10:
            by_class = re.match(
                r"(?i)(?:[FCTM]U?|Fighter|Cleric|Thief|Magic-User):? ?\d|NM|Normal", saves
            )
            is_basic = by_class or re.search(r"#At |Save As", self._written)
            return AcSystem.BASIC_FANTASY if is_basic else AcSystem.ASCENDING
        if "Action dice" in self._fields or "Fort" in saves:
            return AcSystem.ASCENDING
        in_inches = re.match(r"[0-9]{1,2}(?:[\"”″,]|$)", move)
        is_advanced = self._fields.keys() & {"Frequency", "Size", "Magic resistance"}
        return AcSystem.ADND if in_inches or is_advanced else AcSystem.DESCENDING
