"""The [[names]] in a page, and the records that they stand for."""

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.search import names_of
from dorms_desktop.dice.expression import DiceError, Number
from dorms_desktop.dice.notation import parse_plain
from dorms_desktop.rules.model.journal import JournalPage, Link
from dorms_desktop.rules.model.kinds import KIND_NAMES
from dorms_desktop.rules.random_tables.names import Index, name_key
from dorms_desktop.storage.history import Change

PAGES, ENCOUNTERS, TABLES = "journal_pages", "encounters", "random_tables"
CHARACTERS, MONSTERS, DICE = "characters", "monsters", "dice"
# What can be linked, and the word that picks it. Of several with one name, the first is meant.
WORDS = {
    ENCOUNTERS: "Encounter",
    PAGES: "Page",
    TABLES: "Table",
    CHARACTERS: "Character",
    MONSTERS: "Monster",
}
LINK = re.compile(r"\\.|\[\[([^][|\n]{1,300}?)(?:\\?\|([^][\n]{1,300}))?]]")
_KIND = re.compile(rf"({'|'.join(WORDS.values())}): *(.+)", re.IGNORECASE)
_COUNTED = re.compile(r"([0-9]{1,3}|[0-9]{0,2}d[0-9]{1,3}(?:[+-][0-9]{1,2})?) +(?:× +)?(.+)")


class Target(Struct, frozen=True):
    """`link` is None if nothing has the name. With a `count`, it is a band of monsters."""

    link: Link | None
    written: str
    words: str
    count: str = ""


def _key(written: str) -> str:
    return " ".join(written.casefold().split())


def _writable(name: str) -> str:
    return " ".join(re.sub(r"[][|\\]|%(?=%)", " ", name[:250]).split())


def _is_dice(text: str) -> bool:
    try:
        return not isinstance(parse_plain(text), Number)
    except DiceError:
        return False


class Directory:
    """The name of everything that can be linked."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._read()

    def _read(self) -> None:
        self.names = {(x.kind, x.id): x.name for x in names_of(self._campaign, WORDS)}
        self._indexes: dict[str, Index[Link]] = {}

    def follow(self, change: Change) -> bool:
        """Whether any name has come, gone or changed."""
        for write in change.writes:
            key = KIND_NAMES[write.kind], write.id
            if key[0] in WORDS and self.names.get(key) != getattr(write.record, "name", None):
                self._read()
                return True
        return False

    def _index(self, kind: str) -> Index[Link]:
        if kind not in self._indexes:
            named = ((n, Link(k, i, n)) for (k, i), n in self.names.items() if k == kind)
            self._indexes[kind] = Index(named, plurals=kind == MONSTERS)
        return self._indexes[kind]

    def find(self, written: str) -> Link | None:
        tries = [(kind, written) for kind in WORDS]
        if picked := _KIND.fullmatch(written):
            word = picked[1].title()
            tries += [(kind, picked[2]) for kind in WORDS if WORDS[kind] == word]
        if counted := _COUNTED.fullmatch(written):
            tries.append((MONSTERS, counted[2]))
        return next(filter(None, (self._index(kind).get(name) for kind, name in tries)), None)

    def spelling(self, kind: str, record_id: str) -> str:
        """What to write between the brackets."""
        name = _writable(self.names[kind, record_id])
        found = self.find(name)
        return name if found and found.kind == kind else f"{WORDS[kind]}: {name}"

    def offers(self, typed: str) -> Iterator[tuple[str, str]]:
        """The kinds and ids whose names hold every word, those that start so first."""
        start, words = typed.casefold().strip(), typed.casefold().split()
        order = list(WORDS)
        # Of two of a kind with one name, only the first can be linked.
        first = {(key[0], name.casefold()): key for key, name in reversed(self.names.items())}
        ranked = sorted(
            (not name.startswith(start), order.index(key[0]), name, key)
            for (_, name), key in first.items()
            if all(word in name for word in words)
        )
        return (each[-1] for each in ranked)

    def _link(self, page: JournalPage, written: str) -> Link | None:
        tied = page.links.get(_key(written))
        return tied if tied and (tied.kind, tied.id) in self.names else self.find(written)

    def target(self, page: JournalPage, written: str, shown: str | None = None) -> Target:
        written = written.strip()
        link, count = self._link(page, written), ""
        if link is None and _is_dice(written):
            link = Link(DICE, written)
        elif link and name_key(written) != name_key(link.name):
            counted, picked = _COUNTED.fullmatch(written), _KIND.fullmatch(written)
            if counted and link.kind == MONSTERS and _is_dice(f"1d1+{counted[1]}"):
                count = counted[1]
            written = picked[2] if picked else written
        return Target(link, written, (shown or written).strip(), count)

    def rewritten(self, page: JournalPage, write: Callable[[Target], str]) -> str:
        """The text with each link replaced."""
        return LINK.sub(lambda m: write(self.target(page, m[1], m[2])) if m[1] else m[0], page.text)

    def tied(self, page: JournalPage) -> JournalPage:
        """With each name that stands for something tied to it, for as long as it is in the text."""
        written = (found[1].strip() for found in LINK.finditer(page.text) if found[1])
        links = {_key(w): self._link(page, w) or page.links.get(_key(w)) for w in written}
        return replace(page, links={key: link for key, link in links.items() if link})

    def waiting_for(self, new: JournalPage, pages: Iterable[JournalPage]) -> Iterator[JournalPage]:
        """The pages with a link to nothing that would be to this one, tied to it."""
        for page in pages:
            written = (found[1].strip() for found in LINK.finditer(page.text) if found[1])
            keys = [_key(w) for w in written if name_key(w) == name_key(new.name)]
            if keys and self._link(page, keys[0]) is None:
                link = Link(PAGES, new.id, new.name)
                yield replace(page, links=page.links | dict.fromkeys(keys, link))

    def current(self, page: JournalPage) -> JournalPage:
        """With the names that its records have now."""
        renamed = {
            key: link
            for key, link in page.links.items()
            if self.names.get((link.kind, link.id), link.name) != link.name
        }
        if not renamed:
            return page
        links = {key: link for key, link in page.links.items() if key not in renamed}

        def respelled(found: re.Match[str]) -> str:
            old = renamed.get(_key(found[1] or ""))
            if old is None:
                return found[0]
            link = replace(old, name=self.names[old.kind, old.id])
            count = self.target(page, found[1]).count
            written = self.spelling(link.kind, link.id)
            written = f"{count} × {_writable(link.name)}" if count else written
            while links.setdefault(_key(written), link) != link:  # Two records with one name.
                written += "'"
            return f"[[{written}{found[0][2 + len(found[1]) :]}"

        return replace(page, text=LINK.sub(respelled, page.text), links=links)
