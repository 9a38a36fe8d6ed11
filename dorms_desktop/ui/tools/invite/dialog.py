"""Players > Invite: switches the phones on, and shows each seat and who is at it."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QStackedWidget, QWidget

from dorms_desktop.errors import DormsError
from dorms_desktop.phones.networks import Network, networks
from dorms_desktop.phones.server import SPECTATOR
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.ui.base.icons import app_icon
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em
from dorms_desktop.ui.tools.invite.host import Host
from dorms_desktop.ui.tools.invite.seat_panel import LINK, NOTES, SeatPanel
from dorms_desktop.ui.widgets.dialog import Dialog
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    Picker,
    action,
    button,
    column,
    frame,
    label,
    row,
    set_role,
)
from dorms_desktop.ui.widgets.two_lines import Summary, SummaryModel, TwoLineList

_PATIENCE_MS = 30_000
_PITCH = (
    "Each player scans a code, and gets the board, their own sheet, dice, and a way to declare "
    "in secret. There is nothing to install, and no internet or account is needed: the phones "
    "only have to be on the same network as this computer."
)
_CAUTION = "Nothing is encrypted, so use a network that you trust."
_NO_NETWORK = (
    "Phones cannot reach this address, which only this computer knows. Join a Wi-Fi network, or "
    "a phone's hotspot, and choose it above."
)
_PUBLIC = "This address can be reached from the internet, unless a firewall stops it."
_WHAT_TO_CHECK = (
    "Nobody has connected. Check that the phones are on this computer's network, and not on mobile "
    "data; that the firewall lets this app in, on port {port}; that it is not a guest Wi-Fi, which "
    "keeps devices apart (a phone's hotspot will do); and that no VPN is on, here or on the phones."
)


class InviteDialog(Dialog):
    """Closing it leaves the phones on."""

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent, "Invite the players' phones", kept=True)
        self._session = session
        self.host = host = Host(session, self)
        self._problem = ""
        self._found: list[Network] = []
        self.network = Picker("Network", letters=24)
        self.network.activated.connect(self._network_chosen)
        self.switch = button("", self._switch)
        self.blank = button("Blank", self._blank, tip="The phones and the player window (F10)")
        self.blank.setCheckable(True)
        self.addAction(action(self, "Blank", self._blank, "F10"))
        self.model = SummaryModel(self)
        self.seats = TwoLineList("Seats", self.model)
        self.seats.setFixedWidth(em(15))
        self.seats.selectionModel().currentChanged.connect(self._seat_chosen)
        self.panel = SeatPanel(host)
        self.advice = label(wrap=True)
        self._advice_box = frame(row(self.advice, margin=10), "question")
        self.patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self.patience.timeout.connect(self._refresh)
        self._body = QStackedWidget()
        self._body.addWidget(_pitch())
        self._body.addWidget(frame(row(self.seats, (self.panel, 1))))
        top = row(label("Network", "muted"), (self.network, 1), self.blank, self.switch)
        bottom = row(label(_CAUTION, "muted"), STRETCH, button("Close", self.close))
        self.setLayout(
            column(top, (self._body, 1), self._advice_box, bottom, spacing=12, margin=14)
        )
        self.take_room(55, 33)
        host.changed.connect(self._refresh)

    def present(self) -> None:
        """Opens on a note that is waiting, if there is one."""
        self._list_networks()
        self.show()
        self.activateWindow()
        self._refresh()
        unread = [n for n, seat in enumerate(self.model.rows) if self._unread(seat.id)]
        if unread:
            self.seats.setCurrentIndex(self.model.index(unread[0]))
            self.panel.setCurrentIndex(NOTES)
            self.panel.note.setFocus()
        else:
            (self.seats if self.host.server else self.switch).setFocus()

    def invite(self, address: str, port: int | None) -> list[tuple[str, str]]:
        """Switches on without showing anything. Returns each seat's name and link."""
        self.host.start(address, port)
        self.patience.start()
        return [(self.host.name(seat), self.host.link(seat)) for seat in self.host.seats()]

    def _unread(self, seat: str) -> int:
        return self.host.links.seats[seat].unread

    def _list_networks(self) -> None:
        """The one in use comes first, then the one used last if it is still there."""
        try:
            found = networks()
        except OSError as error:
            found, self._problem = [], f"The networks could not be listed: {error.strerror}."
        if (server := self.host.server) and all(x.address != server.address for x in found):
            found.append(Network(server.address, "in use"))
        if found == self._found and not server:
            return
        self._found = found
        self.network.set_choices((f"{x.address}  ·  {x.adapter}", x) for x in found)
        usable = (x for x in found if server or not x.is_loopback)
        last = (x for x in usable if x.address == self.host.links.address)
        self.network.set_value(next(last, next(iter(found), None)))

    def _switch(self) -> None:
        if self.host.server:
            self.host.stop()
        else:
            self._start()

    def _network_chosen(self) -> None:
        server = self.host.server
        if server and self.network.value().address != server.address:
            self._start()
        self._refresh()

    def _start(self) -> None:
        self._problem = ""
        self.patience.start()
        try:
            if network := self.network.value():
                self.host.start(network.address)
                self.panel.setCurrentIndex(LINK)
                self.seats.setFocus()
        except DormsError as error:
            self._problem = str(error)
            self._list_networks()
        self._refresh()

    def _blank(self) -> None:
        if self.host.server:
            self._session.players.toggle_blank()

    def _seat_chosen(self) -> None:
        if (index := self.seats.currentIndex()).isValid():
            self.panel.show_seat(self.model.rows[index.row()].id)

    def _summary(self, seat: str) -> Summary:
        count, declared = self.host.phones_at(seat), self._session.players.declared.get(seat)
        unread = self._unread(seat)
        parts = (
            "not connected" if not count else "connected" if count == 1 else f"{count} connected",
            "" if declared is None else "declared" if declared else "choosing",
            counted(unread, "note") if unread else "",
        )
        name = "Spectator or TV" if seat == SPECTATOR else self.host.name(seat)
        return Summary(seat, f"{'●' if count else '○'}  {name}", " · ".join(filter(None, parts)))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        on = self.host.server is not None
        self._body.setCurrentIndex(on)
        self.switch.setText("Switch off" if on else "Switch on")
        set_role(self.switch, "" if on else "primary")
        self.switch.setDefault(not on)
        self.blank.setVisible(on)
        self.blank.setChecked(self._session.players.blank)
        seats = self.host.seats() if on else []
        current = self.panel.seat if self.model.rows else None
        self.model.set_rows([self._summary(seat) for seat in seats])
        if on:
            self.seats.setCurrentIndex(
                self.model.index(seats.index(current) if current in seats else 0)
            )
            self._seat_chosen()
        self.advice.setText(self._advice())
        self._advice_box.setVisible(bool(self.advice.text()))

    def _advice(self) -> str:
        host, network = self.host, self.network.value()
        if self._problem or network is None:
            return self._problem
        if network.is_loopback and not host.anyone_came:
            return _NO_NETWORK
        waited = host.server and not (host.anyone_came or self.patience.isActive())
        parts = (
            _PUBLIC if network.is_public else "",
            host.news if host.server else "",
            _WHAT_TO_CHECK.format(port=host.links.port) if waited else "",
        )
        return " ".join(filter(None, parts))

    def changeEvent(self, event: QEvent) -> None:
        # The GM may be back from joining a network, and a note counts as read only in front.
        if event.type() is QEvent.Type.ActivationChange and self.isActiveWindow():
            self._list_networks()
            self._refresh()
        super().changeEvent(event)


def _pitch() -> QFrame:
    picture = QLabel()
    picture.setPixmap(app_icon().pixmap(em(5), em(5)))
    words = (
        label("Play from the phones", "title"),
        label(_PITCH, wrap=True),
        label("Nothing listens until you switch on.", "muted"),
    )
    for each in (picture, *words):
        each.setAlignment(Qt.AlignmentFlag.AlignCenter)
    layout = column(STRETCH, picture, *words, STRETCH, spacing=em(0.7))
    layout.setContentsMargins(em(8), 0, em(8), 0)
    return frame(layout, "card")
