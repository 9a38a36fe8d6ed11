"""Character sheets as text, such as a generator prints or a player keeps in their notes."""

import re
from collections.abc import Iterator
from functools import partial

from dorms_desktop.exchange.columns import LISTS, Field, field_of
from dorms_desktop.exchange.formats.markdown import Data, Piece, Prose
from dorms_desktop.exchange.limits import MAX_RECORDS, check_count
from dorms_desktop.exchange.source import Form, Kind, Remark, Row, Source, source_of
from dorms_desktop.exchange.stat_blocks.tables import labelled, lists_records
from dorms_desktop.rules.model.creature import Ability

_SCORES = {Field(ability.value) for ability in Ability}
_SHORT = (
    "str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|agility|"
    "stamina|personality|luck|ac|armou?r class|max hp|hp|hit points|xp|level|gp|gold"
)
_LABEL = re.compile(
    rf"(?:^|(?<=[;,|\t])|(?<=[0-9)] )|(?<=  )|(?<=\. )) *+"
    rf"(?:(?P<short>(?i:{_SHORT}))(?: ?[:=] ?| (?=[0-9]))|(?P<long>\w[\w -]{{0,24}}?) ?:[ \t]*)"
)
_INITIALS = {"S": "STR", "I": "INT", "W": "WIS", "D": "DEX", "C": "CON", "Co": "CON", "Ch": "CHA"}
_BY_INITIALS = re.compile(r"\b(?:(?:[SIWD]|C[oh]?):? ?[0-9]{1,2}\b[,;]? ?){6}")
_TELLS = re.compile(
    r"\n\W*(?:Class|CLASS|class|Player)\W*[:|]|S(?:tr|TR)(?:ength|ENGTH)?\b|\nstr|Ch:? ?[0-9]"
)
_CLASS = r"(?P<class>[A-Za-z][A-Za-z -]{2,24}?)"
_TITLES = [
    re.compile(
        rf"(?P<name>.+?)(?:, | \(| [-–—] |: ){rest}\)?(?:, (?P<more>[a-z ]+))?", re.IGNORECASE
    )
    for rest in (
        rf"(?:level|lvl) (?P<level>[0-9]{{1,2}}) {_CLASS}",
        rf"(?P<level>[0-9]{{1,2}})(?:st|nd|rd|th)[ -]level {_CLASS}",
        rf"{_CLASS},? (?:level )?(?P<level>[0-9]{{1,2}})",
    )
]
_SUBTITLE = re.compile(r"(?:\A|(?<=\n\n))([^\n:,0-9]{2,30})(\n\n?)([^\n:]{4,45})(?=\n|\Z)")
_LONGEST_TITLE = 60
_LONGEST_LINE = 2_000

# A line's number, a label or none, and the text.
_Entry = tuple[int, str, str]


def read_sheets(pieces: list[Piece], title: str) -> Source | None:
    prose = [piece.text for piece in pieces if isinstance(piece, Prose)]
    if len(prose) == len(pieces) and not _TELLS.search("\n".join(("", *prose))):
        return None
    sheets = [_Sheet(1)]
    for line, label, text in (entry for piece in pieces for entry in _entries(piece)):
        if sheets[-1].ends_before(label):
            sheets.append(sheets[-1].next(line))
            check_count(len(sheets), MAX_RECORDS, "records")
        sheets[-1].take(label, text)
    rows = [sheet.row(title if len(sheets) == 1 else "") for sheet in sheets if sheet.is_one()]
    return source_of(Form.SHEETS, rows) if rows else None


def _entries(piece: Piece) -> Iterator[_Entry]:
    if isinstance(piece, Data):
        yield from ((piece.line, label, text) for label, text in piece.cells.items())
    elif isinstance(piece, Prose):
        lines = _SUBTITLE.sub(partial(_one_title, piece.titles), piece.text).split("\n")
        for index, line in enumerate(lines):
            line = _BY_INITIALS.sub(_spelled_out, line)
            names, below = line.split(), "".join(lines[index + 1 : index + 2])
            scores = re.findall(r"[0-9]+(?: ?\([^()]*\))?", below)
            if len(names) == len(scores) > 2 and all(_field(name) in _SCORES for name in names):
                line = ", ".join(map(" ".join, zip(names, scores, strict=True)))
                lines[index + 1] = ""
            yield from ((piece.line + index, *pair) for pair in _pairs(line.strip(" \t•")))
    elif not lists_records(piece) and (table := labelled(piece)):
        for label, cells in table.fields.items():
            aside = ", ".join(filter(None, cells[1:]))
            yield piece.lines[0].number, label, f"{cells[0]} ({aside})" if aside else cells[0]


def _name_and_class(line: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(line) for form in _TITLES)), None)


def _one_title(headings: set[str], match: re.Match[str]) -> str:
    """A name with its class and level below it. The lines keep their numbers."""
    name, gap, rank = match.groups()
    named = _name_and_class(f"{name}, {rank}")
    # "Fighter 2" could as well be "Torches 6", so the name must stand out.
    is_plain = "level" in rank.lower() or name in headings or match.start() == 0
    if named and is_plain and not _field(name) and not _field(named["class"]):
        return gap + named[0]
    return match[0]


def _spelled_out(scores: re.Match[str]) -> str:
    return re.sub("([A-Z][oh]?):? ?", lambda letter: f"{_INITIALS[letter[1]]} ", scores[0])


def _field(label: str) -> Field | None:
    return field_of(label, Kind.CHARACTERS) if label else None


def _pairs(line: str) -> Iterator[tuple[str, str]]:
    """A label that is not known counts only at the start of its line."""
    label, start = "", 0
    is_title = len(line) < _LONGEST_TITLE and _name_and_class(line)
    for match in _LABEL.finditer(line[:_LONGEST_LINE]):
        name, before = match["short"] or match["long"], line[: match.start()]
        if is_title and not before.strip() and not _field(name):
            break
        if before.count("(") > before.count(")") or (is_title and before and not label):
            continue
        if match["short"] or _field(name) or not before:
            if label or before.strip():
                yield label, line[start : match.start()].strip(" ,;|.\t")
            label, start = name, match.end()
    yield label, line[start:].strip()


class _Sheet:
    def __init__(self, line: int) -> None:
        self._place = f"Line {line}"
        self._cells: dict[str, str] = {}
        self._fields: set[Field | None] = set()
        self._prose: list[str] = []
        self._since_label = 0  # How many of those lines came after the last label.
        self._title = ""
        self._open = ""  # A label whose list goes on below it.

    def is_one(self) -> bool:
        has_class = Field.CLASS in self._fields and len(self._fields) > 2
        return has_class or len(self._fields & _SCORES) > 3

    def ends_before(self, label: str) -> bool:
        field = _field(label)
        is_single = field is not None and field not in (*LISTS, Field.NOTES)
        return is_single and field in self._fields and self.is_one()

    def next(self, line: int) -> "_Sheet":
        """What has no known label just before the next sheet opens that one."""
        sheet = _Sheet(line)
        if self._since_label and _is_title(self._prose[-1]):
            sheet.take("", self._prose.pop())
        last = next(reversed(self._cells))
        if not self._since_label and self._open == "\n" and _field(last) is None:
            sheet.take(last.removesuffix(" 2"), self._cells.pop(last))
        return sheet

    def take(self, label: str, text: str) -> None:
        if label:
            if not self._cells and self._prose:
                titles = [each for each in self._prose if _is_title(each)]
                self._title = titles[-1] if titles else ""
                self._prose = [each for each in self._prose if each is not self._title]
            heading, repeat = label, 1
            while heading in self._cells and repeat < 100:
                repeat += 1
                heading = f"{label} {repeat}"
            self._cells[heading] = "\n".join(filter(None, (self._cells.get(heading), text)))
            self._fields.add(_field(label))
            after_blank = self._open == "\0" and _field(label) is None
            self._open = heading if not text else "\n" if after_blank else ""
            self._since_label = 0
        elif not text:
            self._open = self._open if self._cells.get(self._open) == "" else "\0"
        elif self._open in self._cells:
            self._cells[self._open] = f"{self._cells[self._open]}\n{text}".strip()
        elif self._cells and _field(text) in LISTS and len(text) < 20:
            self.take(text, "")
        else:
            self._prose.append(text)
            self._since_label += 1

    def row(self, title: str) -> Row:
        cells = {_usual(label): text for label, text in self._cells.items() if text}
        named = _name_and_class(self._title)
        if named:
            cells = {"Class": named["class"], "Level": named["level"], **cells}
        if any(label.lower().startswith(("0-level", "zero-level")) for label in cells):
            cells.setdefault("Level", "0")
        warnings: tuple[Remark, ...] = ()
        prose = [self._title if "Name" in cells else named and named["more"], *self._prose]
        if not cells.setdefault("Name", (named["name"] if named else self._title) or title):
            cells["Name"] = "Unnamed character"
            warnings = (Remark(Field.NAME, "No name stands on this sheet."),)
        if notes := "\n".join(filter(None, (cells.get("Notes"), *prose))):
            cells["Notes"] = notes
        return Row(self._place, cells, "", warnings, Kind.CHARACTERS)


def _usual(label: str) -> str:
    """So that sheets share their columns. Lists may have several, and Agility tells the game."""
    field = _field(label)
    is_own = field is None or field in LISTS or label[-1].isdigit() or label.lower() == "agility"
    return label if is_own else str(field)


def _is_title(line: str) -> bool:
    return len(line) < _LONGEST_TITLE and line[-1] not in ".!?" and not _field(line)
