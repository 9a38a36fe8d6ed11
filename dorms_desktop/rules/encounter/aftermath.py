"""The end of a fight, and what is settled before the board is cleared."""

from collections import Counter
from math import ceil

from dorms_desktop.errors import DormsError
from dorms_desktop.rules.encounter.turns import close_round
from dorms_desktop.rules.engine.command import Command, chosen
from dorms_desktop.rules.engine.game import Game
from dorms_desktop.rules.figures.damage_taken import defenses_of
from dorms_desktop.rules.figures.hit_dice import monster_xp, treasure_hit_dice
from dorms_desktop.rules.figures.status import health_tag, is_defeated
from dorms_desktop.rules.figures.wording import names
from dorms_desktop.rules.mechanics.hands import make_ready
from dorms_desktop.rules.mechanics.lost_weapons import destroy_weapon, pick_up, take_marker
from dorms_desktop.rules.mechanics.moments import expire
from dorms_desktop.rules.mechanics.numbering import introduce
from dorms_desktop.rules.mechanics.purse import coins_text, from_copper, in_copper, pay
from dorms_desktop.rules.mechanics.wounds import report, restore
from dorms_desktop.rules.model.character import Character, Coins
from dorms_desktop.rules.model.clock import counted
from dorms_desktop.rules.model.creature import Does
from dorms_desktop.rules.model.fight import Budget, Loss, Marker, Moment, Phase
from dorms_desktop.rules.model.library import PastFight
from dorms_desktop.rules.model.log import EntryKind
from dorms_desktop.rules.model.positions import Side
from dorms_desktop.rules.model.state import State
from dorms_desktop.rules.model.story import FightEnded, Foes
from dorms_desktop.rules.model.tables import Tables


def defeated(state: State) -> list[str]:
    """Foes who fell, fled, sleep or gave up."""
    return [spawn.id for spawn in state.spawns_on_board(Side.FOES) if is_defeated(state, spawn.id)]


def _removed_foes(state: State) -> list[Loss]:
    return [loss for loss in state.current_fight().removed if loss.side is Side.FOES]


def all_foes_defeated(state: State) -> bool:
    foes = [who for who, token in state.combatants.items() if token.side is Side.FOES]
    return bool(foes or _removed_foes(state)) and all(
        # A mount goes where its fleeing rider takes it.
        is_defeated(state, who) or is_defeated(state, state.combatants[who].rider or who)
        for who in foes
    )


def xp_earned(state: State) -> int:
    on_board = sum(monster_xp(state.spawns[who].monster, state.tables) for who in defeated(state))
    return on_board + sum(loss.xp for loss in _removed_foes(state))


def hit_dice_defeated(state: State) -> int:
    """What their treasure goes by."""
    on_board = sum(treasure_hit_dice(state.spawns[who]) for who in defeated(state))
    return ceil(round(on_board + sum(loss.hit_dice for loss in _removed_foes(state)), 6))


def summary(state: State) -> str:
    """A few sentences for the log, as things stand."""
    fight = state.current_fight()
    removed = len(_removed_foes(state))
    foes = len(state.spawns_on_board(Side.FOES)) + removed
    sentences = [
        f"{counted(fight.round, 'round')}.",
        f"{len(defeated(state)) + removed} of {counted(foes, 'foe')} defeated.",
    ]
    for who in fight.order:
        is_ours = who in state.characters or state.combatants[who].side is Side.PARTY
        if is_ours and (tag := health_tag(state, state.creature(who))):
            sentences.append(f"{state.name(who)} is {tag.word}.")
    return " ".join(sentences)


def repair_cost(character: Character, tables: Tables) -> Coins:
    kind = tables.armor_kind(character.armor.kind) if character.armor else None
    rates = tables.defaults
    copper = round((kind.cost if kind else 0) * rates.sp_per_gp * rates.cp_per_sp)
    return from_copper(copper // 2, rates)


def _end_fight(game: Game) -> None:
    state = game.state
    for foe in state.spawns_on_board(Side.FOES):
        # One that would rise again stays defeated.
        if foe.wakes_at and not foe.subdued and defenses_of(foe).regeneration:
            game.edit(foe.id, wakes_at=None)
    if state.current_fight().phase is Phase.DECLARING:
        game.edit_fight(round=state.current_fight().round - 1)
    else:
        close_round(game)
    expire(game, Moment.FIGHT_END)
    for who in state.current_fight().order:
        game.edit_combatant(who, budget=Budget(), declaration=None)
    game.edit_fight(phase=Phase.AFTERMATH, active=None, interrupted=(), offers=())
    game.say("The fight is over", kind=EntryKind.HEADING).fact = _as_it_ended(state)


def _as_it_ended(state: State) -> FightEnded:
    seen = [s for s in state.spawns_on_board(Side.FOES) if Does.UNSEEN not in state.status(s.id)]
    gone = Counter(loss.monster for loss in _removed_foes(state) if loss.monster)
    met = gone + Counter(spawn.monster.name for spawn in seen)
    beaten = gone + Counter(spawn.monster.name for spawn in seen if is_defeated(state, spawn.id))
    fight = state.current_fight()
    foes = tuple(Foes(name, count, beaten[name]) for name, count in met.items())
    return FightEnded(fight.name, fight.round, foes)


def close_fight(game: Game, text: str = "") -> None:
    """Weapons still lying about are gathered. Of the monsters, only companions are kept."""
    state = game.state
    if state.fighting:
        _end_fight(game)
    fight = state.current_fight()
    for marker in fight.markers:
        if marker.owner in state.characters:
            pick_up(game, marker)
    ours = [who for who in fight.order if state.is_with_party(state.creature(who))]
    introduce(game, ours)
    for who in fight.order:
        make_ready(game, who)
    if fight.phase is Phase.AFTERMATH:
        text = text.strip() or summary(state)
        if notes := fight.notes.strip():
            game.say(f"Notes of {fight.name}", secret=True).add(notes)
        game.say(f"Summary of {fight.name}", secret=True).add(text)
        record_id, now = f"fight{fight.number}", state.clock.now
        game.shelve(
            PastFight(
                id=record_id,
                name=fight.name,
                number=fight.number,
                ended_at=now,
                summary=text,
                encounters=fight.encounters,
                hit_dice=hit_dice_defeated(state),
            )
        )
    companions = {spawn.id: spawn for spawn in state.companions()}
    if staying := [who for who in companions if who in state.combatants]:
        game.say(f"Staying with the party: {names(state, staying, most=12)}", *staying)
    for who in state.stashed.purses:
        if who in state.spawns and state.spawns[who].dead:
            _inherit(game, who)
    state.fight, state.combatants, state.spawns = None, {}, companions


def _inherit(game: Game, who: str) -> None:
    """A dead companion is gone with the board, and its purse must not go too."""
    from dorms_desktop.rules.figures.things import STASH
    from dorms_desktop.rules.mechanics.holdings import add_coins, edit_stash

    purses = dict(game.state.stashed.purses)
    coins = purses.pop(who)
    edit_stash(game, purses=purses)
    add_coins(game, STASH, coins)
    if coins != Coins():
        game.say(f"{game.state.name(who)}'s {coins_text(coins)} goes to the stash")


class EndFight(Command, frozen=True):
    """Opens the aftermath."""

    def apply(self, game: Game) -> str:
        if not game.state.fighting:
            raise DormsError("No fight is under way.")
        _end_fight(game)
        return "end the fight"


class CloseFight(Command, frozen=True):
    """`spoils` are shared out first, in the same step."""

    summary: str = ""
    spoils: "ShareSpoils | None" = None

    def apply(self, game: Game) -> str:
        if self.spoils:
            self.spoils.apply(game)
        close_fight(game, self.summary)
        return "clear the board"


class LeaveWeapon(Command, frozen=True):
    marker: Marker

    def apply(self, game: Game) -> str:
        marker = self.marker
        take_marker(game, marker)
        if marker.owner in game.state.characters:
            destroy_weapon(game, marker.owner, marker.weapon)
        game.say(f"{game.state.name(marker.owner)}'s {marker.name} is left behind", marker.owner)
        return f"leave {marker.name}"


class Rouse(Command, frozen=True):
    who: str

    def apply(self, game: Game) -> str:
        creature = game.state.creature(self.who)
        if not creature.subdued:
            raise DormsError(f"{creature.name} has not been subdued.")
        restore(game, self.who, 1)
        report(game, self.who, game.say(f"{creature.name} is brought round", self.who))
        return f"wake {creature.name}"


class RepairArmor(Command, frozen=True):
    who: str

    def apply(self, game: Game) -> str:
        character = game.state.character(self.who)
        if not character.armor_damage:
            raise DormsError(f"{character.name}'s armor is whole.")
        cost = repair_cost(character, game.state.tables)
        pay(game, self.who, cost)
        game.edit(self.who, armor_damage=0)
        game.say(f"{character.name}'s armor is repaired for {coins_text(cost)}", self.who)
        return f"repair {character.name}'s armor"


class ShareSpoils(Command, frozen=True):
    who: tuple[str, ...]
    xp: int = 0
    coins: Coins = Coins()

    def apply(self, game: Game) -> str:
        from dorms_desktop.rules.mechanics.awards import award, count_treasure

        state = game.state
        award(game, chosen(self.who, "who gets a share"), self.xp, self.coins)
        count_treasure(game, in_copper(self.coins, state.tables.defaults))
        if state.fight:
            game.edit_fight(spoils_shared=True)
        return "share out XP and coins"
