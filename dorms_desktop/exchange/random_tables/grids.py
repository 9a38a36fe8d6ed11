"""Turns rows of cells into the lines of one table or several."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from dorms_desktop.exchange.random_tables.lines import (
    RESULT_WORD,
    ROLL_WORD,
    Line,
    Role,
    read_lines,
    split_dice,
    unmarked,
)
from dorms_desktop.exchange.text import clean, quoted
from dorms_desktop.rules.random_tables.spans import read_span

Cells = list[str]

_LOW = re.compile(r"(?:roll |range )?(?:min(?:imum)?|low|from|start)\.?", re.IGNORECASE)
_HIGH = re.compile(r"(?:roll |range )?(?:max(?:imum)?|high|to|end)\.?", re.IGNORECASE)
_WEIGHT = re.compile(r"weight(?:ing)?|chances?|odds|frequency", re.IGNORECASE)
_COUNT = re.compile(
    r"(?:no\.?|number|#)(?: ?app\w*\.?| enc\w*\.?)?|count|qty|quantity|how many", re.I
)
_TABLE = re.compile(r"table(?: name)?", re.IGNORECASE)
_KNOWN = (ROLL_WORD, RESULT_WORD, _LOW, _HIGH, _WEIGHT, _COUNT, _TABLE)
_MONTHS = (
    "ja",
    "fe",
    "m[aä]r|mrz",
    "a[pv]",
    "ma[yi]",
    "jun",
    "jul",
    "au",
    "se",
    "o[ck]",
    "no",
    "de",
)
_NAMED_DATE = re.compile(r"([0-9]{1,2})[-. ]+([^\W\d]{3,4})\.?|([^\W\d]{3,4})[-. ]+([0-9]{1,2})")
_ISO_DATE = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})(?:[ T]00:00.*)?")
_DATE = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{2}|[0-9]{4})")
_NO_RANGE = ("", "-", "–", "—")


def _dated(cell: str) -> list[tuple[int, int]]:
    """The ranges that a spreadsheet could have turned into this date, likeliest first."""
    if named := _NAMED_DATE.fullmatch(cell):
        name, number = (named[2] or named[3]).lower(), int(named[1] or named[4]) or 100
        months = [month for month, start in enumerate(_MONTHS, 1) if re.match(start, name)]
        return [(min(month, number), max(month, number)) for month in months[:1]]
    if iso := _ISO_DATE.fullmatch(cell):
        year, *pair = map(int, iso.groups())
    elif date := _DATE.fullmatch(cell):
        *pair, year = map(int, date.groups())
    else:
        return []
    plain, with_year = (min(pair), max(pair)), (max(pair), year % 100 or 100)
    if min(pair) > 1:
        return [plain]
    return [with_year, plain] if 1900 < year < 2001 else [plain, with_year]


def _span(cell: str) -> str:
    """Without the dot of a list, or the decimals that a spreadsheet adds."""
    cell = re.sub(r"(?<=[0-9])(?:[.,]0+|[.:)%])$", "", cell.removeprefix("'"))
    return cell if read_span(cell) else ""


def _is_range(cell: str) -> bool:
    return bool(_span(cell) or _dated(cell))


def _is_dice(cell: str) -> bool:
    dice, rest = split_dice(cell)
    return bool(dice and (not rest or ROLL_WORD.fullmatch(rest))) or bool(ROLL_WORD.fullmatch(cell))


def _is_wide(cells: Cells) -> bool:
    return sum(map(bool, cells)) > 1


def _is_header(cells: Cells, below: Cells, after_row: bool) -> bool:
    over_ranges = [cell for cell, under in zip(cells, below, strict=True) if _is_range(under)]
    if over_ranges and _is_dice(over_ranges[0]) and next(filter(None, cells)) == over_ranges[0]:
        return True
    if any(map(_is_range, cells)):
        return False
    known = sum(any(word.fullmatch(cell) for word in _KNOWN) for cell in cells)
    return known > after_row or (not after_row and bool(over_ranges) and any(over_ranges))


class GridReader:
    """`notices` say what had to be guessed."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        width = max(map(len, rows), default=0)
        self._raw = [[clean(cell) for cell in row] for row in rows]
        self._rows = [[*map(unmarked, row), *[""] * (width - len(row))] for row in self._raw]
        self.notices: list[str] = []

    def lines(self) -> Iterator[Line]:
        rows = self._rows
        wide = [index for index, cells in enumerate(rows) if _is_wide(cells)]
        headers: list[int] = []
        for index, below in zip(wide, [*wide[1:], *wide[-1:]], strict=True):
            after_row = (
                index > 0 and _is_wide(rows[index - 1]) and any(map(_is_range, rows[index - 1]))
            )
            if _is_header(rows[index], rows[below], after_row):
                headers.append(index)
        for start, end in pairwise([-1, *headers, len(rows)]):
            filled = [index for index in range(start + 1, end) if _is_wide(rows[index])]
            first, last = (filled[0], filled[-1] + 1) if filled else (end, end)
            first = start + 1 if start >= 0 and filled else first
            yield from self._narrow(start + 1, first)
            if filled:
                header = rows[start] if start >= 0 else [""] * len(rows[first])
                yield from self._section(header, rows[first:last])
            yield from self._narrow(last, end)

    def _narrow(self, start: int, end: int) -> Iterator[Line]:
        for cells in self._raw[start:end]:
            yield from read_lines(" ".join(cells))

    def _section(self, header: Cells, rows: list[Cells]) -> Iterator[Line]:
        def headed(word: re.Pattern[str]) -> int | None:
            return next((at for at, cell in enumerate(header) if word.fullmatch(cell)), None)

        if (at := headed(_TABLE)) is not None:
            named: dict[str, list[Cells]] = {}
            name = ""
            for cells in filter(any, rows):
                name = cells[at] or name
                named.setdefault(name, []).append([*cells[:at], *cells[at + 1 :]])
            for name, its in named.items():
                yield Line(Role.TITLE, name, sure=True)
                yield from self._section([*header[:at], *header[at + 1 :]], its)
            return
        header, rows = list(header), [list(cells) for cells in rows]
        low, high, weight = headed(_LOW), headed(_HIGH), headed(_WEIGHT)
        if low is not None and high is not None:
            header[low], header[high] = "Roll", ""
            for cells in filter(_is_wide, rows):
                ends = (_span(cells[low]) or cells[low], _span(cells[high]) or cells[high])
                cells[low], cells[high] = "-".join(filter(None, ends)), ""
        elif weight is not None and not any(map(_is_dice, header)):
            weighed = [cells for cells in rows if _span(cells[weight]).isdecimal()]
            top = 0
            for cells in weighed:
                before, top = top, top + int(_span(cells[weight]))
                cells[weight] = f"{before + 1}-{top}" if top > before else "-"
            header[weight] = "Roll" if weighed else header[weight]
        yield from self._tables(header, rows)

    def _tables(self, header: Cells, rows: list[Cells]) -> Iterator[Line]:
        """Ranges belong to the columns after them, as when two tables stand side by side."""
        wide = list(filter(_is_wide, rows))
        used = [at for at in range(len(header)) if any(cells[at] for cells in wide)]
        ranges = [
            at for at in used if _holds_ranges(header[at], [c[at] for c in wide], at == used[0])
        ]
        runs = [list(run) for _, run in groupby(used, ranges.__contains__)]
        if not ranges:
            yield from self._table(header, rows, None, used, "")
            return
        if runs[0][0] not in ranges:
            runs = [runs[1], [at for at in used if at not in runs[1]]]
        for rolled, texts in zip(runs[::2], runs[1::2], strict=False):
            # Level 1, Level 2 and so on are a table each.
            stems = {re.sub("[0-9]+", "", header[at]) for at in texts}
            is_series = len(texts) > 1 and len(stems) == 1 and all(header[at] for at in texts)
            for at in rolled:
                for columns in [[each] for each in texts] if is_series else [texts]:
                    part = header[columns[0]] if is_series else header[at] * (len(rolled) > 1)
                    yield from self._table(header, rows, at, columns, part)
                    rows = wide

    def _table(
        self, header: Cells, rows: list[Cells], at: int | None, texts: list[int], part: str
    ) -> Iterator[Line]:
        counts = [each for each in texts if _COUNT.fullmatch(header[each]) and len(texts) > 1]
        texts = [each for each in texts if each not in counts]
        if len(texts) > 1 and (more := [quoted(header[x]) for x in texts[1:] if header[x]]):
            self.notices.append(f"These columns were added to each row's text: {', '.join(more)}.")
        if any(header):
            dice = "" if at is None else split_dice(header[at])[0]
            yield Line(Role.HEADING, header[texts[0]] if texts else "", dice=dice, whole=part)
        reached = 0
        for cells in rows:
            if not _is_wide(cells) and (at is None or not _is_range(cells[at])):
                if at is None and any(cells):
                    yield Line(Role.BULLET, "".join(cells), whole="".join(cells))
                else:
                    yield from read_lines("".join(cells))
                continue
            words = ", ".join(filter(None, (cells[each] for each in texts)))
            text = " ".join(filter(None, [*(cells[each] for each in counts[:1]), words]))
            if at is None:
                yield Line(Role.BULLET, text, whole=text)
            elif cells[at] not in _NO_RANGE or (text and not part and not cells[at]):
                span = _span(cells[at]) or self._undated(cells[at], reached)
                text = text if span else f"{cells[at]} {text}".strip()
                yield Line(Role.ROW, text, span, whole=text, sure=True)
                reached = (read_span(span) or (0, reached))[1]

    def _undated(self, cell: str, reached: int) -> str:
        options = _dated(cell)
        if not options:
            return ""
        low, high = next((each for each in options if each[0] == reached + 1), options[0])
        self.notices.append(f"A spreadsheet made {low}-{high} the date {quoted(cell)}.")
        return f"{low}-{high}"


def _holds_ranges(heading: str, cells: list[str], is_first: bool) -> bool:
    filled = [cell for cell in cells if cell not in _NO_RANGE]
    if sum(map(_is_range, filled)) * 2 <= len(filled):
        return False
    if _is_dice(heading):
        return True
    spans = [read_span(_span(cell)) or _dated(cell)[0] for cell in filled if _is_range(cell)]
    runs_on = len(spans) > 1 and all(a[1] + 1 == b[0] for a, b in pairwise(spans))
    return (is_first and runs_on) if _COUNT.fullmatch(heading) else (is_first or runs_on)
