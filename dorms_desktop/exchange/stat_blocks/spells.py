"""Spells on a page: each a name, then its level, range and duration in any order, then its text."""

import re
from collections.abc import Iterator

from msgspec import Struct, field

from dorms_desktop.exchange.columns import Field, field_of
from dorms_desktop.exchange.fields.spells import ORDINALS, SCHOOLS
from dorms_desktop.exchange.formats.markdown import unmarked
from dorms_desktop.exchange.limits import MAX_LINES, MAX_PROSE, MAX_RECORDS, check_count, check_size
from dorms_desktop.exchange.source import Form, Kind, Row, Source, source_of
from dorms_desktop.exchange.text import clean, one_line, quoted

_LABELS = (
    r"(?:spell )?(?:name|level)|spell|lvl|class(?:es)?|range|duration|casting time|components?"
    r"|area of effect|area|saving throw|save|school|targets?|effect|description|text"
)
_BARE = r"(?:level|range|duration)(?= (?:[0-9]|touch|self|instant|permanent|concentration))"
_LABEL = re.compile(rf"(?i)\b({_LABELS}) ?[:=\t]\s*|(?:^|(?<=[,;.:(|] )|(?<=\())({_BARE}) ")
_CLASS = (
    r"(?:magic[- ]?user|m-?u|cleric(?:al)?|wizard|mage|elf|druid|illusionist|priest|arcane|divine"
    r"|necromancer|sorcerer|warlock|bard|paladin|ranger)s?"
)
_RANK = rf"[0-9]{{1,2}}(?:st|nd|rd|th)?|(?:{ORDINALS})s?"
_LEVELS = re.compile(rf"(?i)(?:(?:{_CLASS}|{_RANK}|{SCHOOLS}|level|lvl|spells?|and|list)\b\W*+)++")
_TELLS = re.compile(rf"(?i)\b(?:{_CLASS}|level|lvl|cantrips?)\b")
_HAS_RANK = re.compile(rf"(?i)\b(?:{_RANK})\b")
_WITH_LEVELS = re.compile(
    r"(.{1,60}?)(?: \(([^()]{1,60})\)|(?:,| [-–—]) ([^.:]{1,60}))[.:\s–—-]*(.*)"
)
_MARKS = re.compile(r"[>\s]*(?:(#{1,6}) +|[-*•+] +|[0-9]{1,3}[.)] +(?=[*_A-Z]))?")
_RULED = re.compile(r"[-=_*|:~` ]*")
_LONGEST_NAME = 60
_LONGEST_FIGURES = 400


class _Line(Struct):
    """`depth` is a heading's. `name` and `text` stand before and after its `figures`."""

    number: int
    whole: str
    depth: int = 0
    name: str = ""
    figures: dict[str, str] = field(default_factory=dict)
    text: str = ""
    is_section: bool = False

    @property
    def is_title(self) -> bool:
        is_short = len(self.whole) <= _LONGEST_NAME and not self.whole.endswith((".", ",", ";"))
        return not self.figures and (is_short or self.depth > 0)


def _is_levels(text: str) -> bool:
    return len(text) < 100 and bool(_LEVELS.fullmatch(text) and _TELLS.search(text))


def _as_levels(text: str) -> dict[str, str]:
    text = re.sub(r"(?i)\blist\b", "", text)
    return {Field.SPELL_LEVEL if _HAS_RANK.search(text) else Field.CLASS: text}


def _lines(text: str) -> Iterator[_Line]:
    for number, raw in enumerate(text.split("\n"), 1):
        marks = _MARKS.match(raw)
        if marks is None or _RULED.fullmatch(raw):
            continue
        rest = clean(raw[marks.end() :])
        if rest.startswith("|") and rest.count("|") == 3:
            rest = ": ".join(cell.strip(" :*") for cell in rest.strip("|").split("|"))
        if whole := unmarked(rest).replace("\n", " ").strip():
            line = _Line(number, whole, len(marks[1] or ""))
            _take_apart(line)
            yield line


def _take_apart(line: _Line) -> None:
    whole = line.whole
    if _is_levels(whole.strip("():")):
        line.figures = _as_levels(whole.strip("():."))
        line.is_section = bool(line.depth or re.search(r"(?i)spells|list|cantrips", whole))
        return
    labels = list(_LABEL.finditer(whole[:_LONGEST_FIGURES]))
    lead = whole[: labels[0].start()].strip(" ,;.:(|–—-") if labels else whole
    found = _WITH_LEVELS.fullmatch(lead)
    if found and _is_levels(found[2] or found[3]) and _HAS_RANK.search(found[2] or found[3]):
        line.name, line.figures, line.text = found[1], _as_levels(found[2] or found[3]), found[4]
    elif labels and _is_levels(lead):
        line.figures = _as_levels(lead)
    elif (
        not labels
        or len(lead) > _LONGEST_NAME
        or ". " in lead
        or (lead and len(labels) == 1 and (labels[0][1] or "").lower() not in ("range", "level"))
    ):
        return
    else:
        line.name = lead
    for label, after in zip(labels, [*labels[1:], None], strict=False):
        word = label[1] or label[2]
        heading = field_of(word, Kind.SPELLS) or word.capitalize()
        value = whole[label.end() : after.start() if after else None]
        if heading == Field.TEXT:
            line.text = whole[label.end() :]
            line.figures[Field.TEXT] = ""
            return
        if after is None:
            value, *rest = re.split(r"(?<!\bvs)[.)][.:]? +(?=[A-Z])", value, maxsplit=1)
            line.text = " ".join(filter(None, (line.text, *rest)))
        value = value.strip(" ,;.|\t")
        value = value.removesuffix(")") if "(" not in value else value
        if heading == Field.NAME:
            line.name = value
        else:
            line.figures[heading] = value


class _Page:
    def __init__(self, lines: list[_Line], loose: bool) -> None:
        self.rows: list[Row] = []
        self.passed_over: list[str] = []
        self._section: dict[str, str] = {}
        self._texts: list[list[_Line]] = []
        self._is_open = False
        pairs = list(zip(lines, [*lines[1:], None], strict=False))
        titles = {x.number for x, after in pairs if x.is_title and not x.name and _leads(after)}
        depths = {x.depth for x in lines if x.depth and (x.number in titles or x.name)}
        if loose and not titles and not any(line.name for line in lines):
            deepest = max((x.depth for x in lines if not x.is_section), default=0)
            depths = {deepest} if deepest else set()
            is_list = not depths and all(x.is_title or x.figures for x in lines)
            titles = {x.number for x in lines if is_list and x.is_title}
        for line in lines:
            if line.is_section:
                self._take_section(line)
            elif line.name or line.number in titles or (line.depth in depths and line.is_title):
                self._start(line, line.name or line.whole.rstrip(":"))
            elif line.figures:
                self._take_figures(line)
            elif self._is_open and not 0 < line.depth < min(depths, default=0):
                self._texts[-1].append(_Line(line.number, line.whole))
            else:
                self._is_open = False
                self.passed_over.append(line.whole)
        for row, text in zip(self.rows, self._texts, strict=True):
            row.cells[Field.TEXT] = _joined(text)
            row.cells = {str(key): value for key, value in row.cells.items() if value}

    def _take_section(self, line: _Line) -> None:
        """Under "Cleric spells", "First level" keeps the class."""
        self._is_open = False
        classes = ", ".join(re.findall(rf"(?i)\b{_CLASS}\b", line.whole))
        rank = _HAS_RANK.search(line.whole)
        self._section[Field.SPELL_LEVEL] = rank[0] if rank else ""
        if classes:
            self._section[Field.CLASS] = re.sub(r"(?i)clerical", "Cleric", classes)

    def _start(self, line: _Line, name: str) -> None:
        check_count(len(self.rows) + 1, MAX_RECORDS, "records")
        cells = {Field.NAME.value: one_line(name), **self._section}
        self.rows.append(Row(f"Line {line.number}", cells, kind=Kind.SPELLS))
        self._texts.append([])
        self._is_open, self._given = True, set[str]()
        self._take_figures(line)

    def _take_figures(self, line: _Line) -> None:
        if not self._is_open:
            self._start(line, "")
            return
        cells = self.rows[-1].cells
        if self._given & line.figures.keys():  # Such as the range of its reverse.
            self._texts[-1].append(_Line(line.number, line.whole))
            return
        self._given |= line.figures.keys()
        if re.search(rf"(?i)\b{_CLASS}\b", line.figures.get(Field.SPELL_LEVEL, "")):
            cells.pop(Field.CLASS, None)
        cells |= line.figures
        if line.text:
            self._texts[-1].append(_Line(line.number, line.text))


def _leads(after: _Line | None) -> bool:
    return bool(after and after.figures and not after.name and not after.is_section)


def _joined(lines: list[_Line]) -> str:
    """A sentence that a PDF wrapped is one line again."""
    text = ""
    for before, line in zip([None, *lines], lines, strict=False):
        is_next = before is not None and line.number == before.number + 1
        goes_on = is_next and not text.endswith((".", ":", "!", "?"))
        text += (" " if goes_on else "\n") + line.whole
    return text.strip()


def read_spells(text: str, loose: bool = False) -> Source:
    """A `loose` reading is of a page known to hold spells, where a heading or a name will do."""
    check_size(len(text), MAX_PROSE, "text")
    check_count(text.count("\n"), MAX_LINES, "lines")
    page = _Page(list(_lines(text)), loose)
    source = source_of(Form.SPELLS, page.rows)
    if any(len(line) > _LONGEST_NAME for line in page.passed_over):
        first = quoted(max(page.passed_over, key=len))
        source.notices.append(f"Text that belongs to no spell ({first}) was passed over.")
    return source


def sure_spells(source: Source) -> int:
    """How many of its rows could be nothing else."""
    telling = {Field.RANGE, Field.DURATION, Field.SPELL_LEVEL}
    return sum(len(telling.intersection(row.cells)) > 1 for row in source.rows)
