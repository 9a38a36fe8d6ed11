"""What has wandered in, on one card."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from dorms_desktop.rules.downtime.meetings import (
    EndMeeting,
    FightMeeting,
    Parley,
    surprise_text,
    whom,
)
from dorms_desktop.rules.figures.descriptions import stat_line
from dorms_desktop.rules.figures.hit_dice import monster_morale
from dorms_desktop.rules.figures.power_words import monster_sentences, unplayed
from dorms_desktop.rules.model.expedition import Attitude, Meeting
from dorms_desktop.rules.model.monster import Monster
from dorms_desktop.rules.model.positions import FEET, Side
from dorms_desktop.rules.model.tables import Tables
from dorms_desktop.ui.base.emblems import emblem_of
from dorms_desktop.ui.base.portraits import portrait_pixmap
from dorms_desktop.ui.base.session import Session
from dorms_desktop.ui.base.theme import em, font
from dorms_desktop.ui.widgets.elided import ElidedLabel
from dorms_desktop.ui.widgets.faces.face import paint_face
from dorms_desktop.ui.widgets.keys import DELETE_KEY
from dorms_desktop.ui.widgets.parts import (
    STRETCH,
    button,
    column,
    frame,
    label,
    row,
    scrolling,
    set_role,
    wrappable,
)

_MOST_LETTERS = 600
_TONES = {Attitude.ATTACKS: "error", Attitude.HOSTILE: "error", Attitude.FRIENDLY: "accent"}


class _Face(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.monster: Monster | None = None
        self.setFixedSize(em(3.6), em(3.6))

    def paintEvent(self, event: QPaintEvent) -> None:
        if one := self.monster:
            picture = portrait_pixmap(self._session, one.portrait)
            emblem = emblem_of(one.emblem, one.name)
            with QPainter(self) as painter:
                paint_face(painter, QRectF(self.rect()), one.name, picture, emblem, Side.FOES)


def _figure(caption: str) -> tuple[QLayout, ElidedLabel, QLabel]:
    figure, detail = ElidedLabel(), label(role="muted", wrap=True)
    figure.setFont(font(1.35, bold=True))
    detail.setFont(font(0.9))
    return column(label(caption, "caption"), figure, detail, STRETCH, spacing=0), figure, detail


def _about(monster: Monster, tables: Tables) -> tuple[str, ...]:
    figures = f"{monster.name}: {stat_line(monster)} · morale {monster_morale(monster, tables)}"
    return figures, " ".join(monster_sentences(monster)), unplayed(monster), monster.notes


class MeetingCard(QFrame):
    """`speaker` gives whom the GM has chosen in the marching order, if anyone."""

    def __init__(self, session: Session, speaker: Callable[[], str | None]) -> None:
        super().__init__()
        self._session, self._speaker = session, speaker
        self._shown: Meeting | None = None
        self.setProperty("role", "question")
        self._face = _Face(session)
        self.title, self.text = ElidedLabel(), label(wrap=True)
        self.title.setFont(font(1.6, title=True))
        self.stats = label(role="muted", wrap=True)
        self.stats.setFont(font(0.92))
        far, self.distance, self._feet = _figure("Distance")
        caught, self.surprise, self.surprised = _figure("Surprised")
        mood, self.reaction, self.workings = _figure("Reaction")
        self._figures = frame(row((far, 2), (caught, 3), (mood, 3), spacing=12))
        self.fight = button("Fight", self.perform, "primary", key="Enter")
        self.talk = button(
            "Parley",
            self.parley,
            tip="Ask again: whoever is chosen speaks, or the best at it",
            key="A",
        )
        self.peace = button(
            "Talked down",
            self.talk_down,
            tip="They go their way, and the recap tells of it",
            key="Y",
        )
        self.dismiss = button(
            "Dismiss", self.drop, tip="The players never learn that anything came", key=DELETE_KEY
        )
        head = row(self._face, (column(self.title, self.text, spacing=0), 1), spacing=12)
        body = scrolling(column(head, self._figures, self.stats, STRETCH, spacing=9))
        buttons = row(self.dismiss, STRETCH, self.talk, self.peace, self.fight, spacing=6)
        self.setLayout(column((body, 1), buttons, margin=12))

    def show_meeting(self, meeting: Meeting) -> None:
        if meeting == self._shown:
            return
        self._shown, groups = meeting, meeting.groups
        self.title.setText(whom(meeting) or "Something happens")
        self.text.setText(wrappable(meeting.text, _MOST_LETTERS))
        self.setAccessibleName(f"Wandering: {self.text.text()}")
        self._face.monster = groups[0].monster if groups else None
        self._face.update()
        for part in (self._face, self._figures, self.stats, self.fight, self.talk, self.peace):
            part.setVisible(bool(groups))
        tables = self._session.state.tables
        lines = (line for group in groups for line in _about(group.monster, tables) if line)
        self.stats.setText("\n".join(wrappable(line, _MOST_LETTERS) for line in lines))
        if meeting.reaction:
            sides = ["ours"] * bool(meeting.surprised) + ["theirs"] * bool(meeting.foes_surprised)
            counts = (len(meeting.surprised), len(meeting.foes_surprised))
            tally = (f"{n} of {side}" for n, side in zip(filter(None, counts), sides, strict=True))
            self.distance.setText(meeting.distance.label)
            self._feet.setText(f"{FEET[meeting.distance]} ft")
            self.surprise.setText(", ".join(tally) or "Nobody")
            named = surprise_text(self._session.state, meeting) if sides else ""
            self.surprised.setText(wrappable(named, _MOST_LETTERS))
            self.reaction.setText(meeting.reaction.attitude.title())
            set_role(self.reaction, _TONES.get(meeting.reaction.attitude, ""))
            self.workings.setText(wrappable(meeting.reaction.workings, _MOST_LETTERS))

    def perform(self) -> None:
        self._session.run(FightMeeting() if self._shown and self._shown.groups else EndMeeting())

    def parley(self) -> None:
        self._session.run(Parley(self._speaker()))

    def talk_down(self) -> None:
        self._session.run(EndMeeting(talked=True))

    def drop(self) -> None:
        self._session.run(EndMeeting())
