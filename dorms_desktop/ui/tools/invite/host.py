"""Keeps the phones in step with the session, on the interface's thread and between its events."""

from collections import deque
from contextlib import suppress

import msgspec
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from dorms_desktop.errors import DormsError
from dorms_desktop.phones import limits
from dorms_desktop.phones.desk import Desk
from dorms_desktop.phones.links import Links
from dorms_desktop.phones.requests import AnyRequest, Note, Reply, read_request
from dorms_desktop.phones.server import SPECTATOR, Phone, PortTaken, Server
from dorms_desktop.rules.encounter.turns import takes_turns
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.fight import Phase
from dorms_desktop.storage.errors import StorageError
from dorms_desktop.ui.base.emblems import emblem_of
from dorms_desktop.ui.base.session import Session

# A new step would end the chance to redo, so one from a phone waits this long after an undo.
_REDO_GRACE_MS = 5_000
# Long enough for the GM's own window to be drawn first, and for a burst of changes to be one.
_LAG_MS = 5
_NOT_STORED = "The GM's computer could not store that."
_LINKS_LOST = "The links from last time could not be read, so everyone has a new one."


class Host(QObject):
    """`changed` is for what the GM is shown: the seats, who is there, and the notes."""

    changed = Signal()
    _woken = Signal()

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self.links = Links(session.campaign.id)
        self.desk = Desk(session, self.links, emblem_of)
        self.server: Server | None = None
        self.anyone_came = False
        self.news = ""
        self._admitted: dict[bytes, str] = {}
        self._held: deque[tuple[Phone, AnyRequest]] = deque(maxlen=limits.MOST_SOCKETS)
        self._told: object = None
        self._lag = QTimer(
            self, singleShot=True, interval=_LAG_MS, timerType=Qt.TimerType.PreciseTimer
        )
        self._lag.timeout.connect(self._work)
        # The lag is counted from two turns of the event loop later: a layout's, then its repaint's.
        self._idle = QTimer(self, singleShot=True, interval=0)
        drawn = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(drawn.start)
        drawn.timeout.connect(self._start_lag)
        self.grace = QTimer(self, singleShot=True)
        self.grace.timeout.connect(self._release)
        self._woken.connect(self._stir, Qt.ConnectionType.QueuedConnection)
        players = session.players
        for signal in (session.prompt_changed, players.blank_changed):
            signal.connect(self._stir)
        session.changed.connect(self._follow_history)
        session.about_to_play.connect(self._catch_up)
        players.proposal_settled.connect(self._settle)

    def seats(self) -> list[str]:
        """The party, then the other characters, then the spectator. Each has a link."""
        characters = self._session.state.characters.values()
        ordered = sorted(characters, key=lambda x: (not x.in_party, x.name.casefold(), x.id))
        seats = [*(each.id for each in ordered), SPECTATOR]
        if self.links.provide(seats) and self.server:
            self._save()
        return seats

    def _tokens(self) -> dict[bytes, str]:
        return {self.links.seats[seat].token.encode(): seat for seat in self.seats()}

    def name(self, seat: str) -> str:
        return "Spectator" if seat == SPECTATOR else self._session.state.name(seat)

    def link(self, seat: str) -> str:
        return f"http://{self.server.host}/#{self.links.seats[seat].token}" if self.server else ""

    def phones_at(self, seat: str) -> int:
        return self.server.present.get(seat, 0) if self.server else 0

    def start(self, address: str, port: int | None = None) -> None:
        """With no `port`, the one used last, or else any. Raises `DormsError`."""
        self.stop()
        links, self._admitted = self.links, self._tokens()
        wanted = links.port if port is None else port
        try:
            server = Server(address, wanted, self._admitted, self._woken.emit)
        except PortTaken:
            if port is not None:
                raise
            server = Server(address, 0, self._admitted, self._woken.emit)
        news = _LINKS_LOST if links.were_lost else ""
        if links.address and (links.address, links.port) != (address, server.port):
            news = "The address has changed since last time, so the players must scan again."
        self.server, self.anyone_came = server, False
        links.address, links.port, links.were_lost = address, server.port, False
        self._save()
        self.news = news
        self._refresh()
        self.changed.emit()

    def stop(self) -> None:
        if server := self.server:
            self.server = None
            server.stop()
            self._held.clear()
            self.grace.stop()
            self.desk = Desk(self._session, self.links, emblem_of)
            self._tell_the_gm()

    def withdraw(self, seat: str) -> None:
        self.links.withdraw(seat)
        self.desk.settle(seat, accepted=True)
        self._refresh()
        self._save()
        self.changed.emit()

    def send_note(self, seat: str, text: str) -> None:
        self.links.add_note(seat, text, from_gm=True)
        self._notes_changed()

    def mark_read(self, seat: str) -> None:
        if self.links.seats[seat].unread:
            self.links.seats[seat].unread = 0
            self._notes_changed()

    def _notes_changed(self) -> None:
        self._save()
        self._refresh()
        self.changed.emit()

    def _save(self) -> None:
        try:
            self.links.save()
        except DormsError as error:
            lasting = "What has changed of the links and notes holds only until the app is closed."
            self._session.refused.emit(f"{error} {lasting}")

    def _stir(self) -> None:
        if self.server and not self._lag.isActive():
            self._idle.start()

    def _start_lag(self) -> None:
        if not self._lag.isActive():
            self._lag.start()

    def _follow_history(self) -> None:
        if self.server:
            undone = self._session.campaign.redo_label is not None
            self.desk.follow_history(undone)
            if undone:
                self.grace.start(_REDO_GRACE_MS)
            elif self.grace.isActive():
                self.grace.start(0)
            self._stir()

    def _settle(self, who: str, accepted: bool) -> None:
        self.desk.settle(who, accepted)
        self._tell_the_gm()
        self._stir()

    def _work(self) -> None:
        """One request at a time, so that the GM's keys and clicks always come between two."""
        if not self.grace.isActive():
            self.desk.restore()
        self._refresh()
        if self.server and self.server.heard:
            self._read(*self.server.heard.popleft())
            self._stir()

    def _catch_up(self) -> None:
        """A declaration that came before the GM begins the round counts, however narrowly."""
        server = self.server
        if server and self._session.prompt is None and (server.heard or self.grace.isActive()):
            self._release()
            for _ in range(len(server.heard)):
                self._refresh()
                self._read(*server.heard.popleft())

    def _release(self) -> None:
        self.grace.stop()
        self.desk.restore()
        while self._held:
            self._refresh()
            self._answer(*self._held.popleft())

    def _read(self, phone: Phone, data: bytes) -> None:
        try:
            request = read_request(data)
        except DormsError as error:
            self._reply(phone, Reply(str(error)))
            return
        if self.grace.isActive() and self.desk.writes(request):
            self._held.append((phone, request))
        else:
            self._answer(phone, request)

    def _answer(self, phone: Phone, request: AnyRequest) -> None:
        if self.server is None or not self.server.admits(phone):
            return
        try:
            reply = self.desk.take(phone.seat, request)
        except DormsError as error:
            # Its own words would name a path on the GM's machine.
            reply = Reply(_NOT_STORED if isinstance(error, StorageError) else str(error))
        if isinstance(request, Note) and not reply.problem:
            self._notes_changed()
            # Not the words, since the players can often see the GM's screen.
            self._session.notice.emit(f"{self.name(phone.seat)[:60]} has sent a note (F8).")
        self._refresh()
        self._reply(phone, reply)

    def _reply(self, phone: Phone, reply: Reply) -> None:
        if self.server:
            self.server.reply(phone, msgspec.json.encode(reply))

    def _refresh(self) -> None:
        if (server := self.server) is None:
            return
        if (admitted := self._tokens()) != self._admitted:
            self._admitted = admitted
            server.admit(admitted)
        self.desk.blank, self.desk.flashes = self._session.players.blank, self._session.flashes
        self.anyone_came = self.anyone_came or bool(server.present)
        with suppress(StorageError):  # The window reports a file that cannot be read.
            server.show(self.desk.views(server.present))
        self._tell_the_gm()

    def _tell_the_gm(self) -> None:
        players, state = self._session.players, self._session.state
        present = self.server.present if self.server else {}
        declaring = state.fight is not None and state.fight.phase is Phase.DECLARING
        declared = {
            who: done
            for who in (state.characters if declaring else ())
            if who in state.combatants and takes_turns(state, who)
            if (done := self.desk.has_declared(who)) or who in present
        }
        unread = sum(self.links.seats[seat].unread for seat in self._admitted.values())
        parts = (
            f"{sum(declared.values())} of {len(declared)} declared"
            if declared
            else counted(sum(present.values()), "phone"),
            counted(unread, "note") if unread else "",
            "blank" if players.blank else "",
        )
        summary = " · ".join(filter(None, parts)) if self.server else ""
        if (summary, declared) != (players.summary, players.declared):
            players.summary, players.declared = summary, declared
            players.phones_changed.emit()
        if self.desk.proposal != players.proposal:
            players.proposal = self.desk.proposal
            players.proposal_changed.emit()
        told = (
            summary,
            declared,
            present,
            [(x.id, x.name, x.in_party) for x in state.characters.values()],
        )
        if told != self._told:
            self._told = told
            self.changed.emit()
