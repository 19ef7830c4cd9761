"""Delaying and readying."""

import pytest
from msgspec.structs import replace

from game.battle.model.questions import Chosen
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn, Move, Strike
from game.rules.d20.readying import Ready, TakeReadied
from game.rules.d20.rounds import Delay
from game.rules.rounds.reordering import GiveTurn
from tests.battles import ARCHER, BOW, HIDDEN, cells, on_squares_and_hexes
from tests.d20_battles import FIRE, fight, pass_to, veteran


def order(battle):
    return " ".join(f"{battle.letters[slot.figure]}{slot.count}" for slot in battle.state.order)


def readied(picture, trigger, layout="square", **changes):
    """A has readied, and it is b's turn."""
    battle = fight(picture, layout, **changes)
    battle.roll(Ready(trigger))
    pass_to(battle, "b")
    return battle


@on_squares_and_hexes
def test_a_delay_moves_the_count_for_good(layout):
    battle = fight("A . B . c . d", layout)
    battle.roll(Delay(2))
    assert (battle.acting, order(battle)) == ("B", "B19 c18 A18 d17")
    assert battle.log == ["A delays, and now acts on count 18"]
    turns = [battle.roll(EndTurn()) and battle.acting for _ in range(6)]
    assert turns == list("cAdBcA")


def test_a_delay_is_for_a_turn_not_yet_begun_and_for_someone_still_to_act():
    battle = fight("A . B . c d", turn="B", d=HIDDEN)
    assert [battle.refusal(Delay(key)).name for key in (0, 1, 3)] == [
        "not later",
        "not later",
        "no figure",
    ]
    battle.walk("B1")
    assert battle.refusal(Delay(2)).name == "begun"


def test_a_delay_does_not_bring_a_second_attack_of_opportunity():
    battle = fight(". . b A c . .")
    battle.roll(Delay(1))
    assert battle.walk("B1 A1") == "A"
    pass_to(battle, "c")
    assert battle.walk("F1 G1") == ""


@on_squares_and_hexes
def test_a_readied_blow_meets_an_enemy_who_comes_within_reach_and_moves_the_count(layout):
    battle = readied("B A . . b", "reach", layout)
    assert battle.walk("D1 C1") == "A"
    assert (order(battle), battle.acting, battle["A"].poise.readied) == ("B19 A18 b18", "b", None)
    assert battle.log[0] == "A readies the sword for when an enemy comes within reach"
    assert "A takes its readied action, and now acts on count 18" in battle.log


def test_readying_is_a_standard_action_with_a_fitting_weapon():
    battle = fight("A . b")
    assert battle.refusal(Ready("sight")).reason == "That needs a ranged attack."
    battle.roll(Ready("reach"))
    assert battle.rules.attacks_left(battle.state) == []
    assert battle.rules.allowance(battle.state).full == 30


def test_a_readied_shot_waits_for_sight_or_for_the_first_range_increment():
    corner = "A . . . .\n# # # # .\n. . . b ."
    assert readied(corner, "sight", A=ARCHER).walk("E3") == ""
    assert readied(corner, "sight", A=ARCHER).walk("E3 E2 E1") == "A"
    battle = readied("A . . . . . b", "range", A={"attacks": (replace(BOW, range=15),)})
    assert [str(blow.at) for blow in battle.preview("F1 E1 D1 C1").free_attacks] == ["D1"]


def test_a_readied_attack_comes_before_a_power_and_may_stop_it():
    battle = readied("A . . b c", "power", A=ARCHER, b={"powers": (FIRE,), "hp": 2})
    battle.roll(UsePower(0, 0), 15, 4)
    assert (battle["b"].status, battle["A"].hp, battle.acting) == ("dying", 20, "c")


def test_it_may_keep_waiting_but_only_until_its_next_turn():
    battle = readied("A . . b", "reach")
    battle.roll(Move(cells("C1 B1")), Chosen(1))
    assert battle["A"].poise.readied
    battle.roll(EndTurn())
    assert (battle["A"].poise.readied, order(battle)) == (None, "A20 b19")


def test_a_hidden_figure_that_takes_its_readied_shot_is_revealed():
    battle = readied("A . . . b", "range", A=HIDDEN | {"attacks": (replace(BOW, range=15),)})
    assert not battle.preview("D1").free_attacks
    battle.roll(Move(cells("D1")), 1)
    assert not battle["A"].hidden


@on_squares_and_hexes
@pytest.mark.parametrize("deed", ["strike", "walk"])
def test_at_its_players_word_it_takes_one_action_and_the_other_turn_goes_on(layout, deed):
    battle = readied(". . A . . b", "word", layout, A=veteran(6))
    battle.walk("E1 D1")
    battle.roll(TakeReadied(0))
    assert (battle.acting, order(battle)) == ("A", "A19 b19")
    battle.strike("b", 1) if deed == "strike" else battle.walk("B1 A1")
    assert battle.rules.attacks_left(battle.state) == []
    battle.roll(EndTurn())
    assert (battle.acting, battle.state.turn.feet, battle.state.round) == ("b", 10, 1)
    assert battle.refusal(TakeReadied(0)).name == "not readied"


def test_one_who_is_felled_holds_nothing_ready():
    battle = readied("B A b", "word", A={"hp": 1})
    battle.roll(Strike(0), 15, 4)
    assert battle.refusal(TakeReadied(0)).name == "not readied"


def test_a_preview_counts_the_attack_of_opportunity_that_a_readied_shot_draws_as_spent():
    archer = {"attacks": (replace(BOW, range=15),)}
    battle = fight("A . . . . .\n. . . . b a", turn="a", a=archer, b={"side": "wolves"})
    battle.roll(Ready("range"))
    battle.roll(GiveTurn(battle["A"].id))
    way = "B1 C1 D1 E1"
    assert battle.spell(free.plan.attacker for free in battle.preview(way).free_attacks) == "a"
    battle.roll(Move(cells(way)), 1, 1)
    assert str(battle["A"].at) == "E1"
