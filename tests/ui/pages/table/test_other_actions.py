import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from dorms_desktop.rules.model.creature import Condition
from dorms_desktop.rules.model.fight import Degree, Situation
from dorms_desktop.rules.model.monster import Monster, MonsterAttack
from dorms_desktop.rules.model.positions import Position
from dorms_desktop.rules.model.tables import WeaponTrait
from dorms_desktop.ui.base.theme import colors
from dorms_desktop.ui.widgets.number_field import NumberField

ORC_1, ORC_2, GOBLIN, OGRE = "m1.1", "m1.2", "m1.3", "m1.4"
CTRL = Qt.KeyboardModifier.ControlModifier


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
    assert Condition.EVADING in gm.state.conditions("brannoc")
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


def test_conditions_and_cover_from_the_menu(gm):
    gm.click(ORC_2)
    gm.click(GOBLIN, CTRL)
    gm.menu("Asleep")
    gm.menu("Concealment: ¾")
    for who in (ORC_2, GOBLIN):
        assert Condition.ASLEEP in gm.state.conditions(who)
        assert gm.state.combatant(who).concealment is Degree.THREE_QUARTERS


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


def test_a_morale_check_failed_in_mid_turn_offers_flight(gm):
    gm.turn_of(GOBLIN)
    gm.press("Shift+R")
    assert gm.form.offers[0].label.startswith("Flee")


def test_an_empty_crossbow_opens_on_loading(gm):
    traits = frozenset({WeaponTrait.MISSILE, WeaponTrait.LOADING})
    bow = MonsterAttack(name="Crossbow", natural=False, traits=traits, range=Position.FAR)
    guard = gm.bring(Monster(id="g", name="Guard", hit_points=5, attacks=(bow,)), 1, place=3)
    gm.turn_of(guard)
    gm.rolls(2)
    gm.press("Return", "Space")
    gm.turn_of(guard)
    assert gm.form.offers[0].label == "Load the crossbow"


def test_a_move_into_a_melee_takes_aim_there_and_the_dead_sink(gm):
    gm.click(ORC_1)
    gm.type("-9")
    gm.press("Return", "I", "Esc", "Shift+Up", "Shift+Right")
    assert gm.selection.target == GOBLIN
    assert gm.table.model.index_of(ORC_1).row() == 7


def test_a_parting_blow_takes_the_gms_modifier_once(gm):
    gm.press("Down")
    modifier = gm.table.offers.findChild(NumberField)
    assert modifier.visibleRegion().boundingRect() == modifier.rect()
    modifier.setFocus()
    modifier.selectAll()
    gm.type("-30")
    hp = gm.hp("brannoc")
    gm.rolls(19, 19)
    gm.press("Return")
    assert gm.log().count("Parting blow") == 2
    assert gm.hp("brannoc") == hp and gm.board.hasFocus()
    gm.press("Ctrl+Z")
    assert modifier.value() == 0


def test_a_suggested_morale_check_takes_the_gms_modifier(gm):
    gm.rolls(15, 6)
    gm.press("Return")
    gm.table.offers.findChild(NumberField).setValue(12)
    gm.rolls(*[6] * 6)
    gm.press("Y")
    assert gm.log().count("stands firm") == 3


@pytest.mark.parametrize("width", [1366, 1100, 1000, 900])
def test_no_card_of_parting_blows_is_cut_as_its_odds_are_reworded(gm, width):
    gm.window.resize(width, 700)
    gm.press("Down")
    cards = [box.parentWidget() for box in gm.table.offers.findChildren(NumberField)]
    for modifier in (0, 30, -30):
        cards[0].findChild(NumberField).setValue(modifier)
        QApplication.processEvents()
        assert cards[0].visibleRegion().boundingRect() == cards[0].rect()
        assert cards[0].geometry().bottom() < cards[1].y()
        for card in cards:
            assert card.visibleRegion().boundingRect().width() in (0, card.width())
            for control in card.findChildren(QAbstractButton):
                assert control.width() >= control.sizeHint().width()
            for text in card.findChildren(QLabel):
                assert text.height() >= text.heightForWidth(text.width())


def test_nothing_of_the_log_shows_between_the_cards(gm):
    gm.window.resize(1366, 768)
    gm.press("Down")
    offers = gm.table.offers
    gap = offers.findChild(NumberField).parentWidget().height() + 1
    picture = gm.table.log_panel.grab().toImage()
    assert {picture.pixelColor(x, gap).name() for x in range(offers.width())} == {colors().window}


def test_tab_goes_through_the_cards_in_order(gm):
    gm.press("Down")
    first, second = gm.table.offers.findChildren(NumberField)
    first.setFocus()
    gm.press(*["Tab"] * 5)  # Two boxes and two buttons lie between.
    assert second.hasFocus()


def test_a_cards_modifier_and_advantage_stay_as_the_card_above_goes(gm):
    gm.rolls(15, 6)
    gm.press("Return", "Down")
    offers = gm.table.offers
    assert [item.verb for item in offers.items] == ["Check", "Strike"]
    morale, blow = (field.parentWidget() for field in offers.findChildren(NumberField))
    blow.findChild(NumberField).setValue(2)
    blow.advantage.click()
    gm.press("I")
    assert morale.situation() == Situation(advantage=True, modifier=2)  # It now shows the blow.
    gm.press("Ctrl+Z")
    assert (morale.situation(), blow.situation().modifier) == (Situation(), 2)


def test_the_note_of_a_refused_number_goes_with_its_card(gm):
    gm.press("Down")
    field = gm.table.offers.findChild(NumberField)
    field.enter("abc")
    field.settle()
    note = field.findChild(QLabel)
    assert note.isVisible()
    gm.table.offers.answer_first(False)
    assert not note.isVisible()
