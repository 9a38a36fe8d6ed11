"""One stat block, from its labelled fields to a row for each of its variants."""

import re
from collections.abc import Iterator

from dorms_desktop.exchange.columns import Field
from dorms_desktop.exchange.fields.figures import DICE, RANGE
from dorms_desktop.exchange.source import AcSystem, Kind, Remark, Row
from dorms_desktop.exchange.stat_blocks.labels import NUMBERED
from dorms_desktop.exchange.stat_blocks.names import Heading
from dorms_desktop.exchange.text import has_figure, plain, quoted, variant_name

UNNAMED = "Unnamed monster"
_ARMED = (Field.ATTACKS, Field.DAMAGE, Field.MISSILE_ATTACKS, Field.ACTIONS)
_LEVEL = re.compile(r"[,;] (?:Level |[FCTM]|MU)([0-9]{1,2})[,;]")
_TRAILING = re.compile(r"; ([^\n.]+)")  # Written like one more field.
_WORDS = r"(?!hps?\b|hd\b|hit |lair|wild|each|turns?\b|rounds?\b)[a-z]{2}[a-z'/ -]{1,24}?"
_ATTACK = (
    rf"\[?(?:[+-][0-9]{{1,2}} )?(?:[0-9] ?[×x]? ?)?(?:{_WORDS}(?: [+-][0-9]{{1,2}})?:? ?"
    rf"(?:\((?:{DICE}|{RANGE})[^()]*\)|(?<= ){DICE}(?:/{DICE})*(?: \+ [a-z]+)?)"
    rf"|(?<![0-9] )(?<![0-9]){DICE} {_WORDS})\]?"
)
_UNLABELLED = re.compile(
    r"(?:^|[,;|] ?|(?<=[0-9*'\")\]]) )"
    rf"({_ATTACK}(?:(?: ?[,/+&] ?| or | and | ){_ATTACK})*)(?=$|[,;.]| \|)",
    re.IGNORECASE,
)


class Block:
    """`asides` stood among its fields and belong to none. `notes` stood around it."""

    def __init__(self, line: int, heading: Heading, variants: list[str], fault: str = "") -> None:
        self.heading = heading
        self.fields: dict[str, list[str]] = {}
        self.notes = [heading.notes]
        self.asides: list[str] = []
        self.written = ""
        self._place = f"Line {line}"
        self._variants = variants
        self._fault = fault

    def rows(self) -> Iterator[Row]:
        sizes = (len(cells) for heading, cells in self.fields.items() if heading in NUMBERED)
        size = len(self._variants) or max(sizes, default=1)
        for index in range(size):
            cells, warnings = {Field.NAME.value: self.heading.name}, []
            for heading, values in self.fields.items():
                cells[heading] = values[index] if len(values) == size else " ".join(values)
                if 1 < len(values) != size:
                    cause = f"Its {len(values)} columns do not fit the block's {size}."
                    warnings.append(Remark(heading, cause))
            if size > 1 and len(self.fields.get(Field.NAME, ())) != size:
                own = self._variants[index] if self._variants else f"column {index + 1}"
                cells[Field.NAME] = variant_name(cells[Field.NAME], own)
            yield self._row(cells, warnings)

    def _row(self, cells: dict[str, str], warnings: list[Remark]) -> Row:
        heading, asides, notes = self.heading, list(self.asides), list(self.notes)
        if not cells[Field.NAME]:
            cells[Field.NAME] = UNNAMED
            warnings.append(Remark(Field.NAME, "No name stands before this block."))
        elif heading.guessed:
            cause = f"{quoted(heading.name)} was picked out of a sentence."
            warnings.append(Remark(Field.NAME, cause))
        if level := cells.pop(Field.LEVEL, ""):
            notes.append(f"Level {level}")
        if not cells.get(Field.HD):
            warnings += self._fill_hit_dice(cells, level)
        if cells.keys().isdisjoint(_ARMED) and not any("Hit:" in note for note in notes):
            warnings.append(self._fill_attacks(cells, asides))
        trailing = _TRAILING.match(notes[1]) if len(self.notes) > 1 else None
        unused = trailing[1] if trailing and trailing[1] not in cells.get(Field.ATTACKS, "") else ""
        for aside in filter(has_figure, (*asides, unused)):
            warnings.append(Remark("", f"{quoted(aside)} was not used, and is in the notes."))
        cells.setdefault(Field.COUNT.value, heading.count)
        texts = (cells.get(Field.NOTES, ""), notes[0], *asides, *notes[1:])
        trimmed = (text.lstrip(" \t\n.,;)]").rstrip() for text in texts)
        cells[Field.NOTES.value] = "\n".join(filter(None, trimmed))
        filled = {key: value for key, value in cells.items() if value}
        dialect = self._dialect(filled)
        return Row(self._place, filled, self._fault, tuple(warnings), Kind.MONSTERS, dialect)

    def _fill_hit_dice(self, cells: dict[str, str], listed: str) -> list[Remark]:
        """They may be in the name. A person is often listed with a class and level instead."""
        found = _LEVEL.search(f"; Level {listed}; {self.written}")
        level = self.heading.level or (found[1] if found else "")
        cells[Field.HD.value] = self.heading.hit_dice or level
        if self.heading.hit_dice or not level:
            return []
        return [Remark(Field.HD, f"None are given, so the level, {level}, stands for them.")]

    def _fill_attacks(self, cells: dict[str, str], asides: list[str]) -> Remark:
        """With no label, they trail after some figure, or stand among or just below the fields."""
        found: list[str] = []

        def without_attacks(text: str, start: int) -> str:
            text = plain(text)
            match = _UNLABELLED.search(text[:2_000], start)
            if match is None:
                return text
            found.append(match[1])
            return (text[: match.start()] + text[match.end() :]).strip(" |")

        for heading, text in cells.items():
            if heading in NUMBERED or heading in (Field.MOVE, "Saves", "Alignment"):
                cells[heading] = without_attacks(text, 1)
        asides[:] = [without_attacks(aside, 0) for aside in asides]
        below = self.notes[1].strip(" \n.,;").partition("\n")[0] if len(self.notes) > 1 else ""
        if not found and _UNLABELLED.fullmatch(plain(below[:2_000]).rstrip(".")):
            without_attacks(below, 0)
        cells[Field.ATTACKS.value] = attacks = ", ".join(found)
        cause = f"{quoted(attacks)} was taken for them." if attacks else "None were found."
        return Remark(Field.ATTACKS, cause)

    def _dialect(self, cells: dict[str, str]) -> AcSystem | None:
        """The game whose habits the block shows."""
        figure = re.match(r"[-−–]?[0-9]{1,2}", cells.get(Field.AC, ""))
        if figure is None:
            return None
        move, saves = cells.get(Field.MOVE, ""), cells.get("Saves", "")
        if figure[0].isdigit() and int(figure[0]) > 10:
            by_class = re.match(
                r"(?i)(?:[FCTM]U?|Fighter|Cleric|Thief|Magic-User):? ?\d|NM|Normal", saves
            )
            is_basic = by_class or re.search(r"#At |Save As", self.written)
            return AcSystem.BASIC_FANTASY if is_basic else AcSystem.ASCENDING
        if "Action dice" in cells or "Fort" in saves:
            return AcSystem.ASCENDING
        in_inches = re.match(r"[0-9]{1,2}(?:[\"”″,]|$)", move)
        is_advanced = cells.keys() & {"Frequency", "Size", "Magic resistance"}
        return AcSystem.ADND if in_inches or is_advanced else AcSystem.DESCENDING
