"""The evening's recap: a journal page written from the facts in the log."""

import re
from collections.abc import Iterator
from datetime import date

from dorms_desktop.campaign.bestiary import unused_name
from dorms_desktop.campaign.campaign import Campaign
from dorms_desktop.campaign.ids import new_id
from dorms_desktop.rules.edits.journal import AddRecap
from dorms_desktop.rules.figures.wording import listed
from dorms_desktop.rules.mechanics.purse import added, coins_text
from dorms_desktop.rules.model import story
from dorms_desktop.rules.model.character import Coins
from dorms_desktop.rules.model.clock import counted, time_of_day
from dorms_desktop.rules.model.journal import SECRET_MARK, JournalPage
from dorms_desktop.rules.model.log import Entry
from dorms_desktop.rules.model.state import State

_LOG_PAGE = 2_000
_MARKUP = re.compile(r"[][\\*_`%|<#~&]")


def _literal(text: str) -> str:
    """A name must not turn into Markdown, a link or the end of a secret."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _evening(campaign: Campaign) -> tuple[list[Entry], str | None]:
    """The story since the evening began or the last recap, and that recap's page."""
    entries: list[Entry] = []
    for entry in campaign.newest_entries(_LOG_PAGE):
        if isinstance(entry.fact, story.Recapped):
            return entries[::-1], entry.fact.page
        if isinstance(entry.fact, story.StoryFact):
            entries.append(entry)
        if isinstance(entry.fact, story.EveningBegan):
            break
    return entries[::-1], None


def fresh_recap(campaign: Campaign) -> JournalPage | None:
    """The last recap, if nothing worth telling has happened since."""
    entries, page = _evening(campaign)
    return campaign.library.record(JournalPage, page) if page and not entries else None


def recap_command(campaign: Campaign, today: date | None = None) -> AddRecap:
    today = today or date.today()
    taken = {page.name for page in campaign.library.records(JournalPage)}
    name = unused_name(f"Recap, {today.isoformat()}", taken)
    text = recap_text(campaign.state, _evening(campaign)[0])
    return AddRecap(JournalPage(id=new_id(), name=name, text=text))


def recap_text(state: State, entries: list[Entry]) -> str:
    """What the log kept from the players is marked as secret."""
    began = entries[0].fact if entries else None
    if isinstance(began, story.EveningBegan):
        came = list(began.party)
    else:
        fallen = (e.fact for e in entries if isinstance(e.fact, story.Died))
        came = [each.name for each in state.party()]
        came += [each.name for each in fallen if each.who in state.characters]
    came += [name for e in entries if isinstance(e.fact, story.CameLate) for name in e.fact.party]
    sections = {
        "Who came": [listed([*map(_literal, dict.fromkeys(came))]) + "."] if came else [],
        "What happened": [_bullet(e, told) for e in entries if (told := _event(state, e))],
        "Treasure": [
            _bullet(entry, _haul(entry.fact))
            for entry in entries
            if isinstance(entry.fact, story.TreasureFound) and entry.fact != story.TreasureFound()
        ],
        "Shares": list(_shares(entries)),
        "Levels": [
            _bullet(entry, f"{_literal(entry.fact.name)} reached level {entry.fact.level}.")
            for entry in entries
            if isinstance(entry.fact, story.LevelGained)
        ],
        "Where things stand": [f"It is {time_of_day(state.clock.now)}."],
    }
    parts = (f"## {title}\n\n" + "\n".join(lines) for title, lines in sections.items() if lines)
    return "\n\n".join(parts) + "\n"


def _bullet(entry: Entry, text: str) -> str:
    return f"- {text if entry.public else _secret(text)}"


def _secret(text: str) -> str:
    """Secrets do not nest."""
    return SECRET_MARK + text.replace(SECRET_MARK, "") + SECRET_MARK


def _event(state: State, entry: Entry) -> str:
    match entry.fact:
        case story.Arrived(place):
            return f"Came to {_literal(place)}."
        case story.Met(whom):
            return f"Met {_literal(whom).rstrip('.')}, and parted in peace."
        case story.FightEnded() as fight:
            return _fight(fight)
        case story.Died(who, name):
            lives = who in state.characters and not state.characters[who].dead
            return f"**{_literal(name)} died**{', and lives again' if lives else ''}."
        case story.LeftBehind(name, whereabouts):
            return f"**{_literal(name)} was {whereabouts}**."
    return ""


def _fight(fight: story.FightEnded) -> str:
    kinds = [_literal(f.name if f.count == 1 else f"{f.count} × {f.name}") for f in fight.foes]
    met, beaten = sum(f.count for f in fight.foes), sum(f.defeated for f in fight.foes)
    against = f" against {listed(kinds)}" if kinds else ""
    # The name can betray a foe. A wandering band's fight is named after it, and needs none.
    name = _literal(fight.name)
    named = "" if name == listed(kinds) else " " + _secret(f"({name})")
    if beaten == met:
        outcome = " Won." if met else ""
    else:
        outcome = f" {beaten or 'None'} of {counted(met, 'foe')} defeated."
    return f"**A fight**{named}: {counted(fight.rounds, 'round')}{against}.{outcome}"


def _haul(found: story.TreasureFound) -> str:
    coins = [] if found.coins == Coins() else [coins_text(found.coins)]
    return listed([*coins, *map(_literal, found.items)]) + "."


def _shares(entries: list[Entry]) -> Iterator[str]:
    """Totals, with those who got the same on one line. The party knows what it was given."""
    totals: dict[str, tuple[int, Coins]] = {}
    for entry in entries:
        for share in entry.fact.shares if isinstance(entry.fact, story.Shared) else ():
            xp, coins = totals.get(share.name, (0, Coins()))
            totals[share.name] = xp + share.xp, added(coins, share.coins)
    alike: dict[tuple[int, Coins], list[str]] = {}
    for name, total in totals.items():
        alike.setdefault(total, []).append(_literal(name))
    for (xp, coins), names in alike.items():
        got = [f"{xp:,} XP"] * bool(xp) + [coins_text(coins)] * (coins != Coins())
        if got:
            yield f"- {listed(names)}: {listed(got)}{' each' if len(names) > 1 else ''}."
