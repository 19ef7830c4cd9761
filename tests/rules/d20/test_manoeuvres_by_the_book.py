import pytest

from game.battle.model.dice import parse_dice
from game.battle.model.stats import Attack
from game.rules.commands import EndTurn, Move
from game.rules.d20.aid_another import AidAnother
from game.rules.d20.bull_rush import BullRush
from game.rules.d20.grapple import Grapple
from game.rules.d20.readying import Ready
from tests.battles import ARCHER, cells, fight, on_squares_and_hexes
from tests.brawls import (
    HIT,
    MISS,
    held,
    turn_of,
)
from tests.computer import computer_command
from tests.raised import uneven


def test_a_grapple_provokes_touches_and_wrestles_for_unarmed_damage():
    battle = fight("A a", rules="d20", A={"abilities": {"str": 14}})
    battle.roll(Grapple(battle["a"].id), MISS, 10, 10, 8, 3)
    assert held(battle) == ["Aa"] and battle["a"].hp == 15


def test_a_wound_from_the_attack_of_opportunity_foils_it_as_previewed():
    battle = fight("A a", rules="d20")
    [hold] = battle.rules.consequences(battle.state, Grapple(battle["a"].id))
    assert hold.chance == pytest.approx(0.5 * 0.55 * 0.475)
    battle.roll(Grapple(battle["a"].id), HIT, 1)
    assert not held(battle)


@on_squares_and_hexes
@pytest.mark.parametrize(
    ("die", "places"), [(5, "A1 B1"), (6, "A1 C1"), (10, "B1 D1"), (20, "C1 E1")]
)
def test_a_bull_rush_pushes_further_for_each_five_points_while_there_is_room(layout, die, places):
    battle = fight("A a . . . #", layout, rules="d20")
    battle.roll(BullRush(battle["a"].id), MISS, 5, die)
    assert (battle["A"].at, battle["a"].at) == cells(places)


def test_no_one_is_pushed_into_a_wall_or_another_figure():
    for battle in (fight("A a #", rules="d20"), fight("A a b", rules="d20")):
        assert battle.refusal(BullRush(battle["a"].id)).name == "no room"


def test_aid_adds_up_for_one_blow_at_that_foe():
    battle = fight("A B .\na C b", rules="d20")
    for _ in "AB":
        battle.roll(AidAnother(battle["C"].id, battle["a"].id), 7)
        battle.roll(EndTurn())
    assert (battle.aim("a").bonus, battle.aim("b").bonus) == (7, 3)
    battle.strike("a", MISS)
    assert battle.aim("a").bonus == 3


def test_aid_in_defence_meets_that_foes_next_blow():
    battle = fight("A B\na .", rules="d20")
    battle.roll(AidAnother(battle["B"].id, battle["a"].id, defence=True), 7)
    turn_of(battle, "a")
    assert battle.strike("B", MISS).plan.ac == 16 and battle.aim("B").ac == 14


def test_a_readied_shot_provokes_and_is_lost_if_the_shooter_falls():
    frail = ARCHER | {"hp": 1}
    battle = fight("b A" + " ." * 12 + " a B", rules="d20", A=frail)
    battle.roll(Ready("range"))
    turn_of(battle, "a")
    battle.roll(Move(cells("N1")), HIT, 8)
    assert not battle["A"].is_standing and battle["a"].hp == 20


def test_one_who_is_pushed_off_a_ledge_falls_as_previewed():
    battle = uneven("A a . .", up={20: "A1 B1"}, rules="d20")
    [push] = battle.rules.consequences(battle.state, BullRush(battle["a"].id))
    assert (push.words, push.damage) == ("to push it off a 20-ft ledge", 7)
    battle.roll(BullRush(battle["a"].id), MISS, 1, 20, 9)
    assert (battle["a"].at, battle["a"].hp) == (cells("C1")[0], 11)


@pytest.mark.parametrize(("friends_damage", "aids"), [("1d8", False), ("6d6", True)])
def test_the_veteran_aids_only_a_harder_hitter(friends_damage, aids):
    friend = {"attacks": (Attack("sword", 3, parse_dice(friends_damage)),)}
    battle = fight(
        "# # #\nA a #\nB # #",
        rules="d20",
        B=friend,
        a={"ac": 23, "hp": 200, "abilities": {"str": 60}},
    )
    assert isinstance(computer_command(battle, "veteran"), AidAnother) == aids
