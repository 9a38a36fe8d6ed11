"""Finds the dice, coins, monsters, items and other tables in the text of a row."""

import re
from itertools import islice

from msgspec.structs import replace

from dorms_desktop.rules.figures.plurals import singular
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.random_table import RandomTable
from dorms_desktop.rules.random_tables.names import WORD, Names
from dorms_desktop.rules.random_tables.pieces import (
    Amount,
    AnyFind,
    Call,
    CoinFind,
    ItemFind,
    MonsterFind,
    Piece,
)

_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {"a": 1, "an": 1, "a pair of": 2, "a dozen": 12, "once": 1, "twice": 2} | {
    word: number for number, word in enumerate(_COUNTING.split(), 1)
}
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9])"
_DIE = r"[0-9]{0,9}d(?:[0-9]{1,9}|%)(?:k[hl]?[0-9]{1,4})?"
# A dash with spaces around it is punctuation.
_DICE = rf"{_DIE}(?:(?: ?[+×x*] ?|[-−–])(?:{_DIE}|{_NUMBER}))*"
_ROLL = rf"(?:\({_DICE}\) ?[×x*] ?{_NUMBER}|{_DICE})(?:(?![^\W_])|(?=[gsc]p\b))"
_AMOUNT = re.compile(
    rf"""(?:\[\[?|\{{)(?:/r(?:oll)?\ )?(?P<boxed>{_ROLL.replace(" ", "[ ]")})(?:]]?|}})
      | (?P<dice>{_ROLL.replace(" ", "[ ]")})
      | (?P<low>[0-9]{{1,3}})[-–](?P<high>[0-9]{{1,3}})\b
      | (?P<number>{_NUMBER})(?![.,][0-9])(?:(?![^\W_])|(?=(?:[gsc]p|x)\b))
      | (?P<word>a\ pair\ of|a\ dozen|an?|{_COUNTING.replace(" ", "|")})(?=\ )""",
    re.IGNORECASE | re.VERBOSE,
)
_START = re.compile(r"`[^`]+`|\[\[?|\{|\(|[^\W_]+")
_BOXED = re.compile(r"\[\[([^][]{1,200})]]|\[([^][]{1,200})]|\{([^{}]{1,200})}")
_ROLL_ON = re.compile(
    rf"(?:re-?)?(?:roll|see)(?: (?:(once|twice)|(\w+|{_DICE}) times|again))?"
    r"(?: (?:on|from))?(?: the)?(?: table)?:? [\[{“\"]*",
    re.IGNORECASE,
)
_AFTER_CALL = re.compile(r"[]}”\"]*(?: (?:sub-?)?table\b)?(?: (once|twice)\b)?", re.IGNORECASE)
_TIMES = re.compile(r" ?(?:[×x] ?)?")
_COIN = re.compile(
    r" ?(?:([gsc])p\b|(?=gold|silver|copper)([gsc])[a-z]+"
    r"(?: (?:pieces?|coins?)\b|(?= ?(?:[.,;)]|$|and\b|each\b))))",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(r" ?\((?=[^()]{1,20}\))|,? [×x] ?|[,:] (?=[0-9d+]+$)", re.IGNORECASE)
_PLUS = re.compile(r",? ?\+([1-9])\b")
_PLUS_BEFORE = re.compile(r"\+([1-9]) $")
_PRICED = re.compile(r",? ?(?:\(|\(?\b(?:each )?(?:worth|valued at) )$", re.IGNORECASE)
_NOT_FOUND = re.compile(r"\b(?:costs?|for|pays?|demands?|toll of|reward of|bounty of) $", re.I)
_LINKING = "and|or|with|plus|by|carrying|holding|containing|guarding|riding"
_CLAUSE = re.compile(rf"^|[,;:.!?+&(] ?|\b(?:{_LINKING}) ", re.IGNORECASE)
_CLAUSE_START = re.compile(rf"(?:{_CLAUSE.pattern})$", re.IGNORECASE)
_CLAUSE_END = re.compile(rf" ?(?:$|[,;.!?+&)]|(?:{_LINKING})\b)", re.IGNORECASE)
_ADJECTIVES = re.compile(
    rf" ?(?:[×x] )?(?:(?!(?:{_LINKING}|of|in|on|to|from|the|an?|feet|ft|dead|slain)\b)"
    r"(?:[^\W\d_]+(?<![^s]s)|\+[1-9])[ -]){0,2}",
    re.IGNORECASE,
)
_ONLY_A_SIGN = re.compile(
    r"['’]s?\s|-\w|\s(?:track|print|footprint|spoor|dropping|corpse|carcass|bone|skull|statue|lair"
    r"|nest|den|egg|hide|pelt|skin|howl|hole|trap|tooth|head|meat|room|post)s?\b",
    re.IGNORECASE,
)
_MOST_WORDS = 12
_LOOK_BACK = 24


def _dice(text: str) -> str:
    return text.replace(",", "")


def _range_dice(low: int, high: int) -> str:
    """Old books write 2-8 for 2d4, and 2-5 for 1d4+1."""
    if low and high % low == 0 and high // low > 2:
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}{low - 1:+d}"


class RowText:
    """`unknown` lists the names in double brackets that nothing bears."""

    def __init__(self, text: str, names: Names, owner: RandomTable) -> None:
        self.pieces: list[Piece] = []
        self.finds: list[AnyFind] = []
        self.called: list[RandomTable] = []
        self.unknown: list[str] = []
        self._text, self._names, self._owner = text, names, owner
        self._taken = 0
        # The latest amount that counts nothing yet: its piece, and where it starts and ends.
        self._amount: tuple[int, int, int] | None = None
        at = 0
        while start := _START.search(text, at):
            at = self._read(start) or start.end()
        self._take(len(text), len(text))

    def _take(self, start: int, end: int, piece: Piece = "") -> int:
        self.pieces += filter(None, (self._text[self._taken : start], piece))
        self._taken = end
        return end

    def _before(self, pattern: re.Pattern[str], at: int) -> re.Match[str] | None:
        return pattern.search(self._text, max(0, at - _LOOK_BACK), at)

    def _read(self, start: re.Match[str]) -> int | None:
        """Where what it has recognized ends, or None."""
        at = start.start()
        if start[0].startswith("`"):
            return self._take(at, start.end(), start[0].strip("`"))
        if start[0][0].isalnum() and (end := self._roll_on(at) or self._named(at)):
            return end
        return self._number(at) or self._boxed(at)

    def _words(self, at: int) -> list[re.Match[str]]:
        return list(islice(WORD.finditer(self._text, at), _MOST_WORDS))

    def _number(self, at: int, counts: bool = False) -> int | None:
        found = _AMOUNT.match(self._text, at)
        if found is None or re.search(r"(?:\+|[0-9][.,/])$", self._text[max(0, at - 2) : at]):
            return None
        if found["dice"] and found[0][0] == "D" and not self._before(_CLAUSE_START, at):
            return None  # Room D4.
        if dice := found["boxed"] or found["dice"]:
            amount = Amount(_dice(dice))
        elif found["low"]:
            low, high, words = int(found["low"]), int(found["high"]), self._words(found.end())
            counts |= bool(words and any(self._names.monsters.leading([w[0] for w in words])))
            if low >= high or not (counts or _COIN.match(self._text, found.end())):
                return found.end()
            amount = Amount(_range_dice(low, high))
        else:
            number = _dice(found["number"] or str(_NUMBER_WORDS[found["word"].casefold()]))
            amount = Amount(number, found[0])
        self._take(at, found.end(), amount)
        if coin := None if found["word"] else _COIN.match(self._text, found.end()):
            self._coins(at, (coin[1] or coin[2]).lower() + "p")
            return coin.end()
        self._amount = len(self.pieces) - 1, at, found.end()
        return found.end()

    def _coins(self, at: int, coin: str) -> None:
        """A price is no heap of coins: it makes goods of what stands before it."""
        piece, counted, self._amount = len(self.pieces) - 1, self._amount, None
        priced = self._before(_PRICED, at)
        if priced is None:
            if not self._before(_NOT_FOUND, at):
                self.finds.append(CoinFind(count=piece, coin=coin))
            return
        clause = list(_CLAUSE.finditer(self._text, 0, priced.start()))
        start, count = (clause[-1].end() if clause else 0), None
        if counted and counted[1] >= start:
            count, start = counted[0], counted[2]
        name = self._text[start : priced.start()].strip()
        last = self.finds[-1] if self.finds else None
        if isinstance(last, MonsterFind) and last.monster.name.casefold() in name.casefold():
            self.finds.append(CoinFind(count=piece, coin=coin))
        elif isinstance(last, ItemFind) and last.name.casefold() in name.casefold():
            self.finds[-1] = replace(last, worth=piece, coin=coin)
        elif name:
            if count is not None and not re.search(r"\beach\b", self._text[priced.start() :]):
                count = None  # One price for the lot.
            name = singular(name) if count is not None else name
            name = name[0].upper() + name[1:]
            self.finds.append(ItemFind(count=count, name=name, worth=piece, coin=coin))

    def _count(self, at: int, gap: re.Pattern[str] = _ADJECTIVES) -> int | None:
        """The piece that says how many there are of what is named here."""
        if self._amount and gap.fullmatch(self._text, self._amount[2], at):
            return self._amount[0]
        return None

    def _call(self, table: RandomTable, start: int, end: int, times: str = "") -> int:
        count = None if times else self._count(start, _TIMES)
        if count is not None and isinstance(amount := self.pieces[count], Amount):
            del self.pieces[count:]
            times, self._taken = amount.dice, start
        self._amount = None
        self.called.append(table)
        return self._take(start, end, Call(table.id, times or "1"))

    def _roll_on(self, at: int) -> int | None:
        lead = _ROLL_ON.match(self._text, at)
        if lead is None:
            return None
        words = self._words(lead.end())
        spelled = [word[0] for word in words]
        found = next(self._names.tables.leading(spelled), None) if words else None
        if found is None and "table" in lead[0].casefold():  # A table named "Table B".
            named = next(self._names.tables.leading(["table", *spelled]), None)
            found = (named[0] - 1, named[1]) if named and named[0] > 1 else None
        if found is None:
            return None
        end = words[found[0] - 1].end()
        end += self._text.startswith(")", end) and "(" in found[1].name
        if lead[0][:3].casefold() == "see" and not self._before(_CLAUSE_START, at):
            return None
        tail = _AFTER_CALL.match(self._text, end)
        times = lead[1] or lead[2] or (tail and tail[1]) or "1"
        times = str(_NUMBER_WORDS.get(times.casefold(), times))
        if not re.fullmatch(f"{_DICE}|{_NUMBER}", times, re.IGNORECASE):
            times = "1"
        return self._call(found[1], at, tail.end() if tail else end, _dice(times))

    def _boxed(self, at: int) -> int | None:
        boxed = _BOXED.match(self._text, at)
        if boxed is None:
            return None
        name, names = (boxed[1] or boxed[2] or boxed[3]).strip(), self._names
        if table := names.tables.get(name):
            return self._call(table, at, boxed.end())
        if thing := names.monsters.get(name) or names.items.get(name):
            self._take(at, boxed.end(), name)
            return self._find(thing, self._count(at), at, boxed.end())
        if boxed[1]:
            self.unknown.append(name)
            return boxed.end()
        return None

    def _named(self, at: int) -> int | None:
        """The longest name wins, and of equals the monster, so "Goblins" may list 2d4 goblins."""
        words, names = self._words(at), self._names
        spelled = [word[0] for word in words]
        found: list[tuple[int, Monster | str | RandomTable]] = [
            *names.monsters.leading(spelled),
            *names.items.leading(spelled),
            *names.tables.leading(spelled),
        ]
        for length, thing in sorted(found, key=lambda each: -each[0]):
            end = words[length - 1].end()
            name = thing if isinstance(thing, str) else thing.name
            end += self._text.startswith(")", end) and "(" in name
            if re.search("[,;.]", self._text[at:end]) and not re.search("[,;.]", name):
                continue
            if isinstance(thing, RandomTable):
                tail = _AFTER_CALL.match(self._text, end)
                end = tail.end() if tail else end
                if self._is_call(thing, at, end):
                    return self._call(thing, at, end)
                continue
            count = self._count(at)
            stands_out = self._before(_CLAUSE_START, at) or self._before(_PLUS_BEFORE, at)
            if _ONLY_A_SIGN.match(self._text, end) or not (count is not None or stands_out):
                return end
            if count is not None and self._is_adjective(end):
                continue
            return self._find(thing, count, at, end)
        return None

    def _is_adjective(self, end: int) -> bool:
        """As "goblin" is in "3 goblin skeletons"."""
        words = self._words(end) if re.match(r" \w", self._text[end : end + 2]) else []
        return bool(words) and any(self._names.monsters.leading([word[0] for word in words]))

    def _is_call(self, table: RandomTable, at: int, end: int) -> bool:
        """A bare name must stand alone, so that "The Forest is haunted" rolls on no Forest."""
        if not self._text[:at].strip() and not self._text[end:].strip(" ."):
            return True
        if table.id == self._owner.id or not _CLAUSE_END.match(self._text, end):
            return False
        is_capital = not self._text[at].islower()
        count = self._count(at, _TIMES)
        if count is not None and isinstance(amount := self.pieces[count], Amount):
            return is_capital or not amount.written.isalpha()
        return is_capital and self._before(_CLAUSE_START, at) is not None

    def _find(self, thing: Monster | str, count: int | None, at: int, end: int) -> int:
        self._amount = None
        if isinstance(thing, str):
            after = _PLUS.match(self._text, end)
            plus = after or self._before(_PLUS_BEFORE, at)
            self.finds.append(ItemFind(count=count, name=thing, plus=int(plus[1]) if plus else 0))
            return after.end() if after else end
        lead = _COUNT_AFTER.match(self._text, end) if count is None else None
        amount = _AMOUNT.match(self._text, lead.end()) if lead else None
        if amount and not amount["word"] and _CLAUSE_END.match(self._text, amount.end()):
            end = self._number(amount.start(), counts=True) or end
            count, self._amount = self._amount[0] if self._amount else None, None
        self.finds.append(MonsterFind(count=count, monster=thing))
        return end
