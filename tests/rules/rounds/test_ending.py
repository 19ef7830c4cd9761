from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.battle.model.state import Outcome
from game.rules.commands import CallOff, Concede, EndTurn, Flee, Move, Surrender
from tests.battles import cells, fight, on_every_layout, on_squares_and_hexes

WOLF = {"side": "wolves"}


@on_squares_and_hexes
def test_the_last_side_standing_wins_and_nothing_more_is_played(layout):
    battle = fight("Ab", layout, b={"hp": 4})
    battle.strike("b", 15, 4)
    assert (battle.state.outcome, battle.state.acting) == (Outcome("heroes", "victory"), None)
    assert battle.refusal(EndTurn()).reason == "The battle is over."
    battle.undo()
    assert (battle.state.outcome, battle.acting) == (None, "A")


@on_squares_and_hexes
def test_a_fly_by_can_win_the_battle(layout):
    battle = fight("bA...", layout, A={"hp": 1})
    battle.roll(Move(cells("C1 D1 E1")), 15, 1)
    assert battle.state.outcome == Outcome("orcs", "victory")


@on_every_layout
def test_a_figure_flees_from_the_edge_for_5_ft(layout):
    battle = fight("....b\n.A...\n.....", layout, A={"speed": 10})
    assert battle.refusal(Flee()).name == "not at edge"
    battle.walk("A2")
    assert battle.dare(Flee()) == ""
    assert battle.state.outcome == Outcome("orcs", "flight")
    battle.undo()
    battle.walk("A1")
    assert battle.refusal(Flee()).name == "too far"


@on_squares_and_hexes
def test_one_who_flees_leaves_the_mat_and_the_rest_fight_on(layout):
    battle = fight("AB..c", layout)
    battle.dare(Flee())
    assert (battle.state.outcome, battle.acting) == (None, "B")
    assert battle.walk("A1") == ""


@on_squares_and_hexes
def test_one_cut_down_while_fleeing_does_not_get_away(layout):
    battle = fight("Ab", layout, A={"hp": 1})
    battle.roll(Flee(), 15, 1)
    assert (battle["A"].status, battle.state.outcome.how) == ("unconscious", "victory")


def test_a_side_may_concede_out_of_turn():
    battle = fight("A.bc")
    assert battle.refusal(Concede("elves")).name == "no side"
    battle.roll(Concede("orcs"))
    assert battle.state.outcome == Outcome("heroes", "concession")


def test_figures_may_surrender_one_by_one():
    battle = fight("AB.c")
    battle.roll(Surrender())
    assert (battle.state.outcome, battle.acting) == (None, "B")
    battle.roll(Surrender())
    assert battle.state.outcome == Outcome("orcs", "concession")


def test_the_gm_may_call_it_off():
    battle = fight("A.b")
    battle.roll(CallOff())
    assert battle.state.outcome == Outcome(None, "called off")


@on_squares_and_hexes
def test_with_three_sides_the_other_two_fight_on(layout):
    battle = fight("A.bc", layout, c=WOLF | {"hp": 1})
    battle.roll(Concede("heroes"))
    assert (battle.state.outcome, battle.acting) == (None, "b")
    assert battle.refusal(Concede("heroes")).name == "beaten"
    battle.strike("c", 15, 1)
    assert battle.state.outcome == Outcome("orcs", "victory")


def test_it_ends_if_the_mover_falls_and_then_the_last_of_its_side_as_its_turn_starts():
    fumes = Power("fumes", area="burst", size=10, trigger="aura", damage=parse_dice("4"))
    battle = fight("B a A . . . . .", A={"hp": 1}, B={"hp": 1}, a={"powers": (fumes,)})
    battle.roll(Move(cells("D1 E1 F1 G1 H1")), 15, 4)
    assert battle.state.outcome == Outcome("orcs", "victory")
