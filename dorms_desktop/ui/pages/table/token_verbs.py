"""The Tokens menu: what the GM can do to the selection or, with none, to whoever is acting."""

from collections.abc import Iterator
from functools import partial

from dorms_desktop.rules.edits.tokens import (
    AFFLICTIONS,
    EndEffect,
    SetCondition,
    SetCover,
    SetSide,
    SetStandingAnswer,
    SetSurprised,
)
from dorms_desktop.rules.encounter.initiative import Reorder, SetInitiative
from dorms_desktop.rules.encounter.movement import Dismount, Mount, Move, mounts_for
from dorms_desktop.rules.encounter.roster import ArriveMounted, Leave
from dorms_desktop.rules.engine.command import Command
from dorms_desktop.rules.engine.standing_answers import ANSWERS, TITLES
from dorms_desktop.rules.figures.wording import names
from dorms_desktop.rules.mechanics.morale import CheckMorale
from dorms_desktop.rules.model.creature import Condition, Effect, Topic
from dorms_desktop.rules.model.fight import Degree
from dorms_desktop.rules.model.monster import MonsterTrait
from dorms_desktop.rules.model.positions import PLACES, Side, place_name
from dorms_desktop.rules.model.record import BONUS_BOUNDS
from dorms_desktop.rules.views.targets import standing_opponents
from dorms_desktop.ui.base.page import Page
from dorms_desktop.ui.pages.table.screen import TableScreen
from dorms_desktop.ui.pages.table.verbs import Entry, Submenu, Verb
from dorms_desktop.ui.widgets.asking import ask_number
from dorms_desktop.ui.widgets.keys import DELETE_KEY
from dorms_desktop.ui.widgets.number_field import duration

_CONDITION_KEYS = {
    Condition.PRONE: "Shift+P",
    Condition.STUNNED: "Shift+S",
    Condition.ASLEEP: "Shift+Z",
    Condition.FLANKED: "Shift+F",
    Condition.HIDDEN: "Shift+H",
    Condition.FLEEING: "Shift+R",
    Condition.FRIGHTENED: "",
    Condition.SURRENDERED: "",
}
_MOST_IN_MENU = 20
_MOST_RIDEABLE = 8
_MOST_ROUNDS = 99_999


class TokenVerbs:
    def __init__(self, page: TableScreen) -> None:
        self._page, self._state = page, page.session.state
        self._ids = page.selection.subjects

    def _do(self, text: str, command: Command, key: str = "", on: bool | None = None) -> Verb:
        return Verb(text, partial(self._page.session.run, command), key, bool(self._ids), on)

    def entries(self) -> Iterator[Entry]:
        page, state, ids = self._page, self._state, self._ids
        some, fighting = bool(ids), bool(ids) and state.fighting
        for text, sign in (("Wound…", "-"), ("Heal…", "+"), ("Set hit points…", "=")):
            yield Verb(text, partial(page.quick_entry.open, ids, sign), sign, some)
        yield Verb("Damage, save or effect…", page.panel.open_by_hand, "E", bool(state.fight))
        yield Verb("Act now, out of turn", page.selection.act_now, "K", fighting)
        yield None
        for condition, key in _CONDITION_KEYS.items():
            has = some and all(condition in state.conditions(who) for who in ids)
            yield self._do(condition.value.title(), SetCondition(ids, condition, not has), key, has)
        surprised = some and all(Condition.SURPRISED in state.conditions(who) for who in ids)
        yield self._do("Surprised", SetSurprised(ids, not surprised), on=surprised)
        if some:
            yield from self._submenus()
        yield None
        yield Verb("Set initiative…", self._set_initiative, "Shift+I", fighting)
        yield Verb("Check morale…", self._check_morale, "Shift+M", some)
        yield Verb("Open the sheet…", self._edit, "F2", some)
        yield Verb("Choose a portrait…", self._choose_portrait, enabled=some)
        yield Verb("Choose an emblem…", self._choose_emblem, enabled=some)
        yield self._do("Remove from the fight", Leave(ids), DELETE_KEY)

    def for_the_keyboard(self) -> Iterator[Entry]:
        """What the mouse does by dragging and clicking, and so is not in a token's own menu."""
        fighting = bool(self._ids) and self._state.fighting
        yield Verb("Earlier in the order", partial(self._reorder, -1), "Ctrl+PgUp", fighting)
        yield Verb("Later in the order", partial(self._reorder, 1), "Ctrl+PgDown", fighting)
        selection, on_board = self._page.selection, bool(self._state.combatants)
        for text, step, key in (("next", 1, "PgDown"), ("previous", -1, "PgUp")):
            yield Verb(f"Select the {text}", partial(selection.select_next, step), key, on_board)
        extend = partial(selection.select_next, 1, extend=True)
        yield Verb("Select the next as well", extend, "Shift+PgDown", on_board)
        yield Verb("Select all alike", selection.select_alike, "G", bool(self._ids))

    def _submenus(self) -> Iterator[Entry]:
        yield Submenu("More conditions", self._afflictions)
        yield Submenu("Condition for a time", self._timed_conditions)
        yield Submenu("Cover", partial(self._degrees, False))
        yield Submenu("Concealment", partial(self._degrees, True))
        yield Submenu("End an effect", self._effects)
        yield None
        yield Submenu("Put at", self._places)
        yield Submenu("Side", self._sides)
        yield Submenu("Ride", self._mounts)
        yield Submenu("Standing answers", self._answers)

    def _afflictions(self) -> Iterator[Verb]:
        state, ids = self._state, self._ids
        for condition in AFFLICTIONS:
            has = all(condition in state.conditions(who) for who in ids)
            if has or condition is not Condition.SWALLOWED:
                yield self._do(
                    condition.value.title(), SetCondition(ids, condition, not has), on=has
                )
                continue
            here = state.combatant(ids[0]).place
            near = (
                x for x in standing_opponents(state, ids[0]) if state.combatants[x].place == here
            )
            for by in list(near)[:_MOST_RIDEABLE] or [""]:
                text = f"Swallowed by {state.name(by)}" if by else "Swallowed"
                yield self._do(text, SetCondition(ids, condition, by=by or None), on=False)

    def _timed_conditions(self) -> Iterator[Verb]:
        for condition in (*_CONDITION_KEYS, *AFFLICTIONS):
            if condition not in (Condition.SWALLOWED, Condition.SURRENDERED):
                yield Verb(f"{condition.value.title()}…", partial(self._set_for_a_time, condition))

    def _set_for_a_time(self, condition: Condition) -> None:
        from dorms_desktop.rules.actions.affect import Affect

        page, ids, effect = self._page, self._ids, Effect(name=condition.value, condition=condition)
        ask_number(
            page,
            f"{condition.value.title()} for how many rounds? Or type “2d4” or “3 turns”.",
            1,
            duration((1, _MOST_ROUNDS), "round", self._state.tables.defaults),
            lambda rounds: page.session.run(Affect(ids, effect=effect, rounds=rounds)),
        )

    def _degrees(self, concealment: bool) -> Iterator[Verb]:
        token = self._state.combatant(self._ids[0])
        now = token.concealment if concealment else token.cover
        for degree in Degree:
            text = degree.label if degree else "None"
            yield self._do(text, SetCover(self._ids, degree, concealment), on=degree is now)

    def _effects(self) -> Iterator[Verb]:
        for who in self._ids[:_MOST_IN_MENU]:
            for effect in self._state.creature(who).effects:
                yield self._do(
                    f"{effect.name}, on {self._state.name(who)}", EndEffect(who, effect.name)
                )

    def _places(self) -> Iterator[Verb]:
        for place in reversed(PLACES):
            move = Move(tuple((who, place) for who in self._ids), free=True)
            yield self._do(place_name(place), move)

    def _sides(self) -> Iterator[Verb]:
        token = self._state.combatant(self._ids[0])
        for side in Side:
            yield self._do(
                f"With the {side.value}", SetSide(self._ids, side), on=token.side is side
            )

    def _mounts(self) -> Iterator[Verb]:
        from dorms_desktop.campaign.bestiary import shipped_monsters

        token = self._state.combatant(self._ids[0])
        if token.mount or token.rider:
            yield self._do("Dismount", Dismount(token.rider or token.id))
            return
        for mount in mounts_for(self._state, token.id)[:_MOST_RIDEABLE]:
            yield self._do(self._state.name(mount), Mount(token.id, mount))
        for monster in shipped_monsters():
            if MonsterTrait.MOUNT in monster.traits:
                yield self._do(f"A new {monster.name.lower()}", ArriveMounted(token.id, monster))

    def _answers(self) -> Iterator[Verb]:
        standing = self._state.creature(self._ids[0]).standing_answers
        for topic in Topic:
            options = [(None, "Ask"), *((each.value, each.label) for each in ANSWERS[topic])]
            for value, text in options:
                command = SetStandingAnswer(self._ids, topic, value)
                yield self._do(f"{TITLES[topic]}: {text}", command, on=standing.get(topic) == value)

    def _set_initiative(self) -> None:
        page, ids = self._page, self._ids
        now = self._state.combatant(ids[0]).initiative or 0
        title = f"Initiative of {names(self._state, ids)}"
        ask_number(
            page, title, now, BONUS_BOUNDS, lambda n: page.session.run(SetInitiative(ids, n))
        )

    def _reorder(self, step: int) -> None:
        order, who = self._state.current_fight().order, self._ids[0]
        to = order.index(who) + step
        if 0 <= to < len(order):
            after = order[to] if step > 0 else order[to - 1] if to else None
            self._page.session.run(Reorder(who, after))

    def _check_morale(self) -> None:
        page, ids = self._page, self._ids
        title = f"Modifier to the morale of {names(self._state, ids)}"
        ask_number(page, title, 0, BONUS_BOUNDS, lambda n: page.session.run(CheckMorale(ids, n)))

    def _edit(self) -> None:
        page, who = self._page, self._ids[0]
        if who in self._state.characters:
            page.session.show_page.emit(Page.CHARACTERS, who)
        else:
            from dorms_desktop.ui.panels.monsters.spawn_dialog import SpawnDialog

            SpawnDialog(page.session, page, who).open()

    def _choose_portrait(self) -> None:
        from dorms_desktop.ui.base.portraits import choose_picture, set_portrait

        if path := choose_picture(self._page):
            set_portrait(self._page.session, self._ids[0], path)

    def _choose_emblem(self) -> None:
        from dorms_desktop.rules.edits.portraits import SetEmblem
        from dorms_desktop.ui.widgets.faces.emblem_picker import EmblemPicker

        run, ids = self._page.session.run, self._ids
        EmblemPicker(self._page, lambda emblem: run(SetEmblem(ids, emblem))).open()
