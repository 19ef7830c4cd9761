import pytest

from game.rules.commands import EndTurn, HoldFor, RollInitiative
from tests.battles import ARCHER, fight, on_squares_and_hexes

WOLF = {"side": "wolves"}


def rolled(picture, *dice, layout="square", **changes):
    battle = fight(picture, layout, turn=None, **changes)
    battle.roll(RollInitiative(), *dice)
    return battle


def turns(battle, count):
    """Who takes the next so many turns."""
    letters = ""
    for _ in range(count):
        letters += battle.acting
        battle.roll(EndTurn())
    return letters


def dex(score, **more):
    return {"abilities": {"dex": score}, **more}


@on_squares_and_hexes
def test_each_side_rolls_one_d20_and_each_figure_adds_its_modifier(layout):
    battle = rolled("AB.cd", 10, 11, layout=layout, B={"initiative": 3}, c={"initiative": -2})
    assert [slot.count for slot in battle.state.order] == [13, 11, 10, 9]
    assert turns(battle, 8) == "BdAcBdAc"
    assert battle.state.round == 3


@pytest.mark.parametrize(
    ("scores", "modifier"),
    [((1,), -4), ((2, 3), -3), ((4, 5), -2), ((6, 8), -1), ((9, 12), 0), ((13, 15), 1),
     ((16, 17), 2), ((18, 19), 3), ((20, 21), 4), ((22, 23), 5)],
)  # fmt: skip
def test_the_modifier_is_dexteritys_unless_one_is_given(scores, modifier):
    for score in scores:
        battle = rolled("A.b", 15, 1, A=dex(score), b=dex(18, initiative=0))
        assert [slot.count for slot in battle.state.order] == [15 + modifier, 1]


def test_a_tie_goes_to_the_higher_dexterity_modifier_with_no_roll():
    assert turns(rolled("A.b", 11, 10, b=dex(13)), 2) == "bA"


def test_a_higher_score_with_the_same_modifier_does_not_break_a_tie():
    assert turns(rolled("A.b", 10, 10, 6, 1, A=dex(13), b=dex(15)), 2) == "Ab"


def test_then_it_goes_to_a_d6_rolled_again_while_tied():
    assert turns(rolled("AB.cd", 10, 10, 3, 3, 5, 5, 2, 4), 4) == "cdAB"


def test_of_three_sides_only_those_still_tied_roll_again():
    assert turns(rolled("A.b.c", 7, 7, 7, 2, 5, 2, 1, 6, c=WOLF), 3) == "bcA"


def test_tied_allies_go_in_file_order_with_no_roll():
    assert turns(rolled("CBA.d", 12, 3), 4) == "ABCd"


def test_a_figure_may_hold_for_a_tied_ally_and_still_acts():
    battle = rolled("ABC.d", 12, 3)
    battle.roll(HoldFor(battle["C"].id))
    assert turns(battle, 4) == "CABd"


def test_no_one_holds_for_another_count_an_enemy_or_one_who_has_gone():
    battle = rolled("ABC.d", 12, 12, 6, 1, C={"initiative": -1})
    battle.roll(EndTurn())
    assert {battle.refusal(HoldFor(key)).name for key in (0, 1, 2, 3, 9)} == {"not tied"}


def test_holding_lets_no_ally_jump_an_enemy_that_won_the_tie():
    battle = rolled("AB.c", 10, 10, A=dex(16, initiative=0), c=dex(13, initiative=0))
    assert battle.refusal(HoldFor(1)).name == "not tied"


def test_a_figure_that_has_moved_or_attacked_cannot_hold():
    battle = rolled(".AB.c", 12, 3, A=ARCHER)
    battle.walk("A1")
    assert battle.refusal(HoldFor(1)).name == "begun"
    battle.undo()
    battle.strike("c", 2)
    assert battle.refusal(HoldFor(1)).name == "begun"


@on_squares_and_hexes
def test_a_surprised_side_loses_its_first_round(layout):
    assert turns(rolled("AB.c", 18, 3, layout=layout, surprised="heroes"), 4) == "cABc"


def test_with_everyone_surprised_the_fight_starts_in_round_2():
    assert rolled("A.b", 18, 3, surprised="heroes orcs").state.round == 2


def test_the_stunned_lose_their_turns_unless_no_one_could_take_one():
    stunned = {"conditions": frozenset({"stunned"})}
    assert turns(rolled("AB.c", 18, 3, A=stunned), 3) == "BcB"
    assert turns(rolled("A.b", 18, 3, A=stunned, b=stunned), 2) == "Ab"


def test_initiative_comes_first_comes_once_and_needs_two_sides():
    assert fight("A.b", turn=None).refusal(EndTurn()).name == "no turn"
    assert rolled("A.b", 9, 3).refusal(RollInitiative()).name == "rolled"
    assert fight("A.B", turn=None).refusal(RollInitiative()).name == "one side"
