import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from dorms_desktop.rules.creature import Ability, Condition
from dorms_desktop.rules.fight import Degree, Phase
from dorms_desktop.rules.library import Group
from dorms_desktop.rules.monster import Monster, MonsterAttack, MonsterTrait
from dorms_desktop.rules.positions import Position, Side
from dorms_desktop.rules.roster import Join
from dorms_desktop.rules.tables import WeaponTrait
from tests.ui.game_master import LEFT, PLAIN

ORC_1, ORC_2, GOBLIN, OGRE = "m1.1", "m1.2", "m1.3", "m1.4"
CTRL = Qt.KeyboardModifier.ControlModifier


def bring(gm, monster, initiative, **group):
    gm.rolls(initiative)
    gm.session.run(Join(groups=(Group(monster=monster, **group),)))
    return gm.named(monster.name)


@pytest.mark.parametrize(("typed", "hp"), [("-7", 10), ("+3", 20), ("+30", 22), ("=4", 4)])
def test_typing_wounds_heals_or_sets(gm, typed, hp):
    gm.click("brannoc")
    gm.type(typed)
    gm.press("Return")
    assert gm.hp("brannoc") == hp
    assert gm.board.hasFocus()


@pytest.mark.parametrize("typed", ["-", "-x", "=", "=99999", "=1d6", "-1d0"])
def test_a_bad_amount_is_explained_and_stays_to_be_mended(gm, typed):
    gm.type(typed)
    gm.press("Return")
    entry = gm.table.quick_entry
    assert (entry.hint.property("role"), entry.entry.text(), gm.hp("brannoc")) == (
        "error",
        typed,
        17,
    )


def test_damage_with_a_save_for_half_on_many_is_one_step(gm):
    gm.click(ORC_2)
    gm.click(OGRE, CTRL)
    gm.press("E")
    gm.type("5")
    gm.form.fields.save.set_value(None)
    gm.rolls(15, 2)
    gm.press("Return")
    assert (gm.hp(ORC_2), gm.hp(OGRE)) == (6 - 2, 26 - 5)
    gm.press("Ctrl+Z")
    assert (gm.hp(ORC_2), gm.hp(OGRE)) == (6, 26)


def test_a_spell_needs_the_shield_stowed_and_its_effect_runs_out(gm):
    gm.turn_of("maud")
    gm.press("C")
    gm.form.what.setCurrentText("Bless")
    gm.form.fields.bonuses[3].setValue(1)
    gm.form.fields.rounds.setValue(1)
    assert "shield" in gm.form.problem.text()
    gm.push("Stow the shield")
    gm.click("brannoc")
    gm.press("Return")
    assert gm.table.model.armor_class("brannoc") == 18
    gm.press("Space")
    gm.turn_of(GOBLIN)
    assert gm.table.model.armor_class("brannoc") == 18
    gm.press("Space")
    assert gm.table.model.armor_class("brannoc") == 17


def test_a_spell_is_offered_as_it_was_last_cast(gm):
    gm.press("C", "C")
    gm.type("Scorch")
    gm.form.fields.damage.setText("1")
    gm.form.fields.save.set_value(Ability.DEX)
    gm.press("Return", "Esc", "Space", "C", "C")
    gm.type("Scorch")
    assert (gm.form.fields.damage.text(), gm.form.fields.save.value()) == ("1", Ability.DEX)


def test_a_remedy_comes_out_of_the_pack(gm):
    gm.turn_of("wren")
    gm.rolls(4)
    gm.press("U", "Return")
    assert gm.hp("wren") == 9
    assert gm.state.character("wren").gear[1].count == 0


def test_first_aid_is_the_first_offer_while_an_ally_bleeds(gm):
    gm.press("O", "Return")
    assert gm.state.creature("odo").bleeds_at is None


def test_the_prone_are_offered_to_stand(gm):
    gm.press("Space", "Return")
    assert Condition.PRONE not in gm.state.conditions(ORC_1)


def test_hiding_takes_the_gms_difficulty(gm):
    gm.turn_of("wren")
    gm.press("O")
    gm.form.difficulty.setValue(8)
    gm.rolls(6)
    gm.push("Hide")
    assert Condition.HIDDEN in gm.state.conditions("wren")


def test_evading_and_disengaging(gm):
    gm.press("D", "Return")
    assert gm.state.combatant("brannoc").evading
    gm.press("Ctrl+Z", "2")
    assert (gm.place("brannoc"), gm.table.offers.items) == (-1, [])


def test_parting_blows_wait_without_blocking(gm):
    gm.press("Down")
    assert gm.place("brannoc") == -1
    assert gm.table.offers.isVisible()
    gm.rolls(2, 3)
    gm.press("Y")
    assert gm.log().count("Parting blow") == 2
    assert not gm.table.offers.isVisible()
    gm.press("Ctrl+Z", "I")
    assert gm.state.fight.offers == ()


def test_morale_is_suggested_and_a_rally_gives_a_new_check(gm):
    gm.rolls(15, 6)
    gm.press("Return")
    gm.rolls(2, 2, 6, 6, 2, 2)
    gm.press("Y")
    assert Condition.FLEEING in gm.state.conditions(GOBLIN)
    gm.rolls(1, 1)
    gm.press("Space", "O")
    gm.push("Rally")
    assert Condition.FLEEING not in gm.state.conditions(GOBLIN)


def test_rider_and_mount_are_one_token_and_charge(gm):
    horse = Monster(id="h", name="Horse", hit_points=12, traits=frozenset({MonsterTrait.MOUNT}))
    mount = bring(gm, horse, 1, place=0, side=Side.PARTY)
    gm.carry(gm.spot("brannoc"), gm.spot(mount))
    QTest.mouseRelease(gm.board, LEFT, PLAIN, gm.spot(mount))
    assert gm.board.placement.cell(mount) is None
    assert gm.table.model.index_of(mount).row() == gm.table.model.index_of("brannoc").row() + 1
    assert gm.board.sprites.face("brannoc").mount == "Horse"
    gm.press("Space")
    gm.turn_of("brannoc")
    gm.drag("brannoc", 2)
    gm.click(GOBLIN)
    assert gm.place(mount) == 2
    assert "1d8 + 2 damage" in [phrase.text for phrase in gm.form.forecast.odds.phrases]


def test_a_set_weapon_stops_a_charge(gm):
    pike = MonsterAttack(name="Pike", natural=False, traits=frozenset({WeaponTrait.LONG}))
    guard = bring(gm, Monster(id="g", name="Guard", hit_points=5, attacks=(pike,)), 1, place=1)
    gm.turn_of(guard)
    gm.press("D")
    gm.push("Set against")
    gm.turn_of("brannoc")
    gm.press("Up")
    gm.click(guard)
    gm.rolls(19, 6)
    gm.press("Return", "N")
    assert (gm.hp("brannoc"), gm.hp(guard)) == (11, 5)


def test_a_routine_can_be_split_and_the_monsters_card_is_in_view(gm):
    attacks = (MonsterAttack(name="Claw", count=2, damage="1d4"),)
    bear = Monster(id="b", name="Bear", hit_points=9, attacks=attacks, specials="Hugs.", morale=9)
    gm.turn_of(bring(gm, bear, 1, place=0))
    card = gm.table.card
    assert (card.attacks.text(), card.specials.text()) == ("2 × Claw +1 (1d4)", "Hugs.")
    assert "morale 9" in card.figures.text() and card.isVisible()
    gm.rolls(2, 2)
    gm.click("maud")
    gm.press("B", "Return")
    gm.click("brannoc")
    gm.press("Return")
    assert "Bear misses Sister Maud" in gm.log() and "Bear misses Brannoc" in gm.log()


def test_conditions_and_cover_from_the_menu(gm):
    gm.click(ORC_2)
    gm.click(GOBLIN, CTRL)
    gm.menu("Asleep")
    gm.menu("Concealment: ¾")
    for who in (ORC_2, GOBLIN):
        assert Condition.ASLEEP in gm.state.conditions(who)
        assert gm.state.combatant(who).concealment is Degree.THREE_QUARTERS


def test_six_goblins_are_added_by_typing(gm):
    gm.press("N")
    gm.type("6 goblins")
    gm.rolls(*[4] * 6, *[3] * 6)
    gm.press("Return", "Return")
    goblins = [spawn.name for spawn in gm.state.spawns.values() if spawn.monster.name == "Goblin"]
    assert goblins == [f"Goblin {number}" for number in range(1, 7)]
    assert gm.board.hasFocus() and gm.table.roster.initiative.isVisible()


def test_the_log_rolls_dice_and_follows_undo(gm):
    before = gm.log()
    gm.rolls(3, 4)
    gm.type("/2d6+STR")
    gm.press("Return")
    assert "= 9" in gm.log().removeprefix(before)
    gm.press("Ctrl+Z")
    assert gm.log() == before


def test_scrolling_to_the_top_of_the_log_fetches_earlier_entries(gm):
    for _ in range(40):
        gm.press("Shift+F")
    log = gm.table.log_panel.log
    log.reload()
    assert "Ambush at the ford" not in gm.log()
    for _ in range(3):
        log.verticalScrollBar().triggerAction(log.verticalScrollBar().SliderAction.SliderToMinimum)
    assert gm.log().startswith("Ambush at the ford")


def test_the_aftermath(gm):
    gm.rolls(15, 6)
    gm.press("Return", "Ctrl+E")
    assert gm.state.fight.phase is Phase.AFTERMATH
    gm.form.care.rows["odo"].bandage.click()
    assert gm.state.creature("odo").bleeds_at is None
    assert gm.form.amounts["XP"].value() == 10
    gm.form.amounts["gp"].setValue(8)
    gm.form.share.click()
    wren = gm.state.character("wren")
    assert (wren.xp, wren.coins.gp) == (3100 + 2, 131 + 2)
    gm.form.summary.setText("The ford is ours.")
    gm.press("Return")
    assert gm.state.fight is None and "The ford is ours." in gm.log()
    assert gm.hp("brannoc") == 17


def test_clearing_the_board_first_shares_out_what_is_entered(gm):
    gm.rolls(15, 6)
    gm.press("Return", "Ctrl+E", "Return")
    assert (gm.state.fight, gm.state.character("wren").xp) == (None, 3100 + 10 // 4)
    gm.press("Ctrl+Z")
    assert (gm.form.amounts["XP"].value(), gm.state.character("wren").xp) == (10, 3100)
    gm.form.share.click()
    assert gm.form.amounts["XP"].value() == 0
    gm.press("Ctrl+Z")
    assert gm.form.amounts["XP"].value() == 10


def test_the_add_list_tells_the_campaigns_orc_from_the_shipped_one(gm):
    gm.press("N")
    gm.type("orc")
    monsters = gm.table.roster.recruits.finder.monsters
    assert [monsters.index(number, 0).data() for number in (0, 1)] == ["Orc (yours)", "Orc"]


def test_a_spell_with_dice_in_its_name_needs_no_typing_and_leaves_none_behind(gm):
    gm.turn_of("maud")
    gm.press("C")
    gm.push("Stow the shield")
    gm.click("brannoc")
    gm.rolls(3)
    gm.press("Return")
    assert gm.hp("brannoc") == 17 + 3 + 1
    gm.form.what.setCurrentText("Bless")
    assert gm.form.fields.healing.text() == ""


def test_putting_off_the_description_of_an_injury_keeps_the_healing(gm):
    gm.click("odo")
    for typed in ("=-8", "+5"):
        gm.type(typed)
        gm.press("Return")
    gm.press("Esc")
    assert (gm.hp("odo"), len(gm.state.character("odo").injuries)) == (-3, 1)


def test_an_effect_names_its_condition_and_passes_over_the_dead(gm):
    gm.click(ORC_1)
    gm.click(OGRE, CTRL)
    gm.press("E")
    gm.type("9")
    gm.form.fields.effect.setText("Slow")
    gm.form.fields.condition.set_value(Condition.STUNNED)
    gm.form.fields.rounds.setValue(2)
    gm.press("Return")
    assert gm.state.creature(ORC_1).effects == ()
    assert "Slow (stunned, 2 rounds)" in gm.table.model.remarks(OGRE)


def test_what_cannot_be_done_is_not_the_first_offer(gm):
    gm.turn_of("wren")
    gm.press("O")
    labels = [offer.label for offer in gm.form.offers]
    assert labels.index("Bandage Odo") > labels.index("Hide")


def test_the_fleeing_flee_with_enter(gm):
    gm.click(GOBLIN)
    gm.press("Shift+R")
    gm.turn_of(GOBLIN)
    gm.press("Return")
    assert gm.place(GOBLIN) == 4


def test_the_empty_table_says_who_still_bleeds(gm):
    gm.press("Ctrl+E", "Return")
    gm.push("Still bleeding: Odo")
    assert gm.window.current_page == "Campaign"


def test_using_bandages_is_first_aid(gm):
    gm.press("U")
    gm.form.what.setCurrentText("Bandages")
    gm.press("Return")
    assert gm.state.creature("odo").bleeds_at is None
    assert gm.state.character("brannoc").gear[2].count == 1


def test_one_click_shares_and_clears_while_coins_are_being_typed(gm):
    gm.press("Ctrl+E")
    gm.form.amounts["gp"].setFocus()
    gm.form.amounts["gp"].setValue(8)
    gm.form.clear_board.click()
    assert (gm.state.fight, gm.state.character("wren").coins.gp) == (None, 133)


def test_a_new_mount_comes_from_the_menu_and_costs_no_move(gm):
    gm.rolls(4, 4, 4, 1)
    gm.menu("Ride: A new warhorse")
    token = gm.state.combatant("brannoc")
    assert (gm.state.name(token.mount), token.budget.move_spent) == ("Warhorse", False)


def test_a_morale_check_failed_in_mid_turn_offers_flight(gm):
    gm.turn_of(GOBLIN)
    gm.press("Shift+R")
    assert gm.form.offers[0].label.startswith("Flee")


def test_an_empty_crossbow_opens_on_loading(gm):
    traits = frozenset({WeaponTrait.MISSILE, WeaponTrait.LOADING})
    bow = MonsterAttack(name="Crossbow", natural=False, traits=traits, range=Position.FAR)
    guard = bring(gm, Monster(id="g", name="Guard", hit_points=5, attacks=(bow,)), 1, place=3)
    gm.turn_of(guard)
    gm.rolls(2)
    gm.press("Return", "Space")
    gm.turn_of(guard)
    assert gm.form.offers[0].label == "Load the crossbow"


def test_a_crowd_moves_by_the_rules_and_its_turns_are_spent(gm):
    rat = Monster(id="rat", name="Rat", hit_points=2)
    gm.rolls(1)
    gm.session.run(Join(groups=(Group(monster=rat, count="4", shared_initiative=True),)))
    rats = [gm.named(f"Rat {number}") for number in range(1, 5)]
    gm.turn_of(rats[0])
    gm.press("G", "L")
    assert [gm.place(who) for who in rats] == [0] * 4
    assert gm.log().endswith("Rat 1 and 3 others move to Melee")
    gm.press("Space")
    assert gm.state.fight.round == 4


def test_one_who_has_acted_is_left_out_of_a_crowd(gm):
    gm.turn_of(ORC_2)
    gm.press("G")
    assert gm.attention.actors == (ORC_2,)


def test_a_move_into_a_melee_takes_aim_there_and_the_dead_sink(gm):
    gm.click(ORC_1)
    gm.type("-9")
    gm.press("Return", "I", "Esc", "Shift+Up", "Shift+Right")
    assert gm.attention.target == GOBLIN
    assert gm.table.model.index_of(ORC_1).row() == 7


def test_a_new_mount_does_not_give_away_a_hidden_rider(gm):
    gm.click(OGRE)
    gm.rolls(4, 4, 4, 1)
    gm.menu("Ride: A new warhorse")
    for who in (OGRE, gm.named("Warhorse")):
        assert Condition.HIDDEN in gm.state.conditions(who)
