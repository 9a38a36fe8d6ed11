"""What wanders in: who, how far off, who is surprised, how they take it, and how it ends."""

from msgspec.structs import replace

from dorms_desktop.dice.expression import Dice, plus
from dorms_desktop.dice.notation import parse_plain
from dorms_desktop.errors import DormsError
from dorms_desktop.rules.encounter.initiative import (
    SURPRISE_DIE,
    SURPRISED_UP_TO,
    RollInitiative,
    set_surprised,
)
from dorms_desktop.rules.encounter.roster import Entrant, StartFight
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.figures.abilities import modifier
from dorms_desktop.rules.figures.exploring import best_at, marching
from dorms_desktop.rules.figures.wording import listed, names
from dorms_desktop.rules.mechanics.spawning import MAX_COMBATANTS
from dorms_desktop.rules.model.creature import Ability
from dorms_desktop.rules.model.expedition import Attitude, Meeting, Reaction
from dorms_desktop.rules.model.log import EntryDraft
from dorms_desktop.rules.model.monster import Monster, MonsterTrait, Spawn
from dorms_desktop.rules.model.positions import Position, Side
from dorms_desktop.rules.model.record import Record
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.model.story import Met
from dorms_desktop.rules.model.tables import Defaults
from dorms_desktop.rules.random_tables.drawing import draw_with
from dorms_desktop.rules.random_tables.pieces import Drawable

_MELEE = 0


class Wanderers(Record):
    """The site's table, or else why it cannot be rolled. That must not stop the clock."""

    table: Drawable | None = None
    fault: str = "This place has no wandering table."


def distance_of(face: int, defaults: Defaults) -> Position:
    bands = (
        (defaults.close_up_to, Position.CLOSE),
        (defaults.medium_up_to, Position.MEDIUM),
        (defaults.far_up_to, Position.FAR),
    )
    return next((position for most, position in bands if face <= most), Position.LONG)


def attitude_of(total: int, monster: Monster, defaults: Defaults) -> tuple[Attitude, str]:
    """With the nature that made it attack, if any did."""
    bands = (
        (defaults.attacks_up_to, Attitude.ATTACKS),
        (defaults.hostile_up_to, Attitude.HOSTILE),
        (defaults.unsure_up_to, Attitude.UNSURE),
        (defaults.indifferent_up_to, Attitude.INDIFFERENT),
    )
    usual = next((attitude for most, attitude in bands if total <= most), Attitude.FRIENDLY)
    natures = (
        (monster.defenses.undead, "the undead attack", defaults.mindless_attack_up_to),
        (monster.defenses.mindless, "the mindless attack", defaults.mindless_attack_up_to),
        (MonsterTrait.PREDATOR in monster.traits, "a predator attacks", defaults.predator_up_to),
    )
    for applies, words, most in natures if usual is not Attitude.ATTACKS else ():
        if applies and total <= most:
            return Attitude.ATTACKS, f"{words} on {most} or less"
    return usual, ""


def _react(game: Game, monster: Monster, speaker: str | None) -> Reaction:
    state, defaults = game.state, game.state.tables.defaults
    one = state.creature(speaker) if speaker else best_at(state, Ability.CHA)
    bonus = modifier(one, Ability.CHA, state.tables) if one else 0
    roll = game.roll(plus(parse_plain(defaults.reaction_dice), bonus), "reaction", key="reaction")
    attitude, nature = attitude_of(roll.total, monster, defaults)
    speaks = f"{one.name} speaks" if one else ""
    return Reaction(attitude, "; ".join(filter(None, (str(roll), speaks, nature))))


def _roll_surprise(game: Game, who: list[str], side: str, entry: EntryDraft) -> list[int]:
    """Which of those named are surprised, counted from 0."""
    faces = [game.faces(1, SURPRISE_DIE, f"surprise of {x}", None, "surprise")[0] for x in who]
    entry.add(f"Surprise, {side}: d{SURPRISE_DIE} {' '.join(f'[{face}]' for face in faces)}")
    return [number for number, face in enumerate(faces) if face <= SURPRISED_UP_TO]


def _on_the_lookout(state: State) -> list[str]:
    """A ridden mount goes with its rider."""
    up = {one.id: one for one in marching(state) if not one.is_down}
    return [who for who, one in up.items() if not (isinstance(one, Spawn) and one.last_rider in up)]


def surprise_text(state: State, meeting: Meeting) -> str:
    ours = [one.id for one in marching(state) if one.id in meeting.surprised]
    theirs, count = len(meeting.foes_surprised), meeting.headcount
    foes = meeting.groups[0].monster.name if count == 1 else f"{theirs} of the {count}"
    sides = [names(state, ours, most=6)] * bool(ours) + [foes] * bool(theirs)
    return "; ".join(sides) or "Nobody"


def _roll_meeting(game: Game, table: Drawable, entry: EntryDraft) -> Meeting:
    """The table comes first, then distance, the party's surprise, the monsters' and reaction."""
    state, drawn = game.state, draw_with(game.roll, table)
    for line in drawn.rolls:
        entry.add(line)
    meeting = Meeting(text=drawn.text or "Nothing", groups=drawn.groups)
    if not drawn.groups:
        return meeting
    defaults = state.tables.defaults
    far = game.roll(Dice(1, defaults.distance_die), "distance", key="distance")
    distance = distance_of(far.total, defaults)
    entry.add(f"Distance: {far}, {distance.label}")
    party = _on_the_lookout(state)
    foes = [f"monster {n + 1}" for n in range(min(meeting.headcount, MAX_COMBATANTS))]
    ours = _roll_surprise(game, [*map(state.name, party)], "the party", entry)
    meeting = replace(
        meeting,
        distance=distance,
        surprised=tuple(party[number] for number in ours),
        foes_surprised=tuple(_roll_surprise(game, foes, "the monsters", entry)),
    )
    reaction = _react(game, drawn.groups[0].monster, None)
    entry.add(f"Surprised: {surprise_text(state, meeting)}")
    entry.add(f"Reaction: {reaction.attitude} ({reaction.workings})")
    return replace(meeting, reaction=reaction)


def bring_meeting(game: Game, wanderers: Wanderers) -> None:
    entry = game.say("", secret=True)
    if wanderers.table:
        meeting = _roll_meeting(game, wanderers.table, entry)
    else:
        meeting = Meeting(text=f"Something of your choosing. {wanderers.fault}")
    entry.headline = f"Wandering: {meeting.text}"
    game.state.expedition = replace(game.state.exploring, meeting=meeting)


def still_waiting(state: State) -> list[str]:
    meeting = state.exploring.meeting
    return [f"What wandered in is still waiting: {meeting.text[:120]}"] if meeting else []


def _waiting(state: State, monsters: bool = True) -> Meeting:
    meeting = state.exploring.meeting
    if meeting is None or (monsters and not meeting.groups):
        raise DormsError("No monsters have wandered in.")
    return meeting


def whom(meeting: Meeting) -> str:
    """As the players see them, without the GM's own words in the row."""
    return listed([group.label for group in meeting.groups])


class CallWanderers(Command, frozen=True):
    """With no check, as when the party makes a din. It replaces any that are waiting."""

    wanderers: Wanderers

    def apply(self, game: Game) -> str:
        if self.wanderers.table is None:
            raise DormsError(self.wanderers.fault)
        bring_meeting(game, self.wanderers)
        return "roll wandering monsters"


class Parley(Command, frozen=True):
    """Rolls the reaction again. With no `speaker`, the best at it speaks."""

    speaker: str | None = None

    def apply(self, game: Game) -> str:
        state, meeting = game.state, _waiting(game.state)
        reaction = _react(game, meeting.groups[0].monster, self.speaker)
        state.expedition = replace(state.exploring, meeting=replace(meeting, reaction=reaction))
        game.say(f"Reaction: {reaction.attitude}", secret=True).add(reaction.workings)
        return "roll their reaction"


class EndMeeting(Command, frozen=True):
    """One that was `talked` down is part of the story. Of any other the players learn nothing."""

    talked: bool = False

    def apply(self, game: Game) -> str:
        meeting = _waiting(game.state, monsters=self.talked)
        game.state.expedition = replace(game.state.exploring, meeting=None)
        if self.talked:
            game.say(f"The party parts in peace from {whom(meeting)}").fact = Met(whom(meeting))
            return "talk them down"
        game.say(f"Dismissed: {meeting.text}", secret=True)
        return "dismiss what wandered in"


class FightMeeting(Command, frozen=True):
    """The party starts at Melee, and surprise stands as it was rolled."""

    def apply(self, game: Game) -> str:
        state, meeting = game.state, _waiting(game.state)
        place = meeting.distance - Position.MELEE
        label = StartFight(
            name=whom(meeting),
            entrants=tuple(Entrant(one.id, _MELEE) for one in marching(state)),
            groups=tuple(replace(group, place=place) for group in meeting.groups),
            notes=meeting.text,
            set_out_only=True,
        ).apply(game)
        foes = [spawn.id for spawn in state.spawns_on_board(Side.FOES)]
        caught = [who for number, who in enumerate(foes) if number in meeting.foes_surprised]
        for who in (*meeting.surprised, *caught):
            if who in state.combatants:
                set_surprised(game, who, True)
        RollInitiative().apply(game)
        state.expedition = replace(state.exploring, meeting=None, pause=None)
        return label
