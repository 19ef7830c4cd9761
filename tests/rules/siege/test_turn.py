import pytest

from game.battle.model.plans import Allowance
from game.rules.commands import EndTurn, Move, Strike
from tests.battles import ARCHER, cells, fight, on_every_layout

FIELD = """
A.........
..........
..........
..........
.........b
"""


@on_every_layout
def test_a_full_move_is_the_figures_speed(layout):
    battle = fight(FIELD, layout)
    refusal = battle.refusal("B1 C1 D1 E1 F1 G1 H1")
    assert refusal.reason == "That takes 35 ft, and A has 30 ft left."
    battle.walk("B1 C1 D1 E1 F1 G1")
    assert str(battle["A"].at) == "G1"
    assert battle.rules.allowance(battle.state) == Allowance(0, None)


@on_every_layout
def test_a_half_move_leaves_an_attack_and_a_longer_one_does_not(layout):
    battle = fight(FIELD, layout, A=ARCHER)
    assert battle.preview("B1 C1 D1").may_attack
    assert not battle.preview("B1 C1 D1 E1").may_attack
    battle.walk("B1 C1 D1")
    assert battle.rules.check(battle.state, Strike(1)) is None
    battle.walk("E1")
    reason = "A has moved 20 ft, and may attack only after 15 ft or less."
    assert battle.refusal(Strike(1)).reason == reason


@pytest.mark.parametrize(
    ("speed", "half"), [(0, 0), (5, 5), (10, 10), (15, 10), (25, 10), (30, 15), (35, 15), (40, 20)]
)
def test_half_is_rounded_down_and_at_least_10_ft_but_never_more_than_the_speed(speed, half):
    battle = fight(FIELD, A={"speed": speed})
    assert battle.rules.allowance(battle.state) == Allowance(speed, half)


@on_every_layout
def test_the_half_move_may_come_after_the_attack(layout):
    battle = fight(FIELD, layout, A=ARCHER)
    battle.strike("b", 2)
    battle.walk("B1 C1")
    battle.walk("D1")
    assert battle.refusal("E1").name == "too far"


@on_every_layout
def test_no_one_moves_both_before_and_after_attacking(layout):
    battle = fight(FIELD, layout, A=ARCHER)
    battle.walk("B1")
    battle.strike("b", 2)
    assert battle.refusal("C1").name == "moved already"
    assert battle.rules.safest_paths(battle.state) == {}


@pytest.mark.parametrize(
    ("diagonals", "spent"), [("5-10-5", [5, 15, 20, 30]), ("5", [5, 10, 15, 20])]
)
def test_the_diagonal_count_runs_through_the_turn(diagonals, spent):
    battle = fight(FIELD, house={"diagonals": diagonals})
    for cell, feet in zip(["B2", "C3", "D4", "E5"], spent, strict=True):
        battle.walk(cell)
        assert battle.state.turn.feet == feet


def test_the_diagonal_count_outlasts_a_straight_step_but_not_the_turn():
    battle = fight(FIELD)
    battle.walk("B2 C2")
    assert battle.preview("D3").feet == 10
    battle.roll(EndTurn())
    battle.roll(EndTurn())
    assert battle.preview("D3").feet == 5


def test_every_step_on_hexes_is_5_ft():
    assert fight(FIELD, "pointy-odd").preview("A2 B3 B4 C5").feet == 20


@on_every_layout
def test_allies_and_the_fallen_are_passed_but_only_the_fallen_are_stood_on(layout):
    battle = fight("ABc.d.", layout, c={"status": "unconscious"})
    assert battle.refusal("B1").reason == "B is standing at B1."
    assert battle.refusal("B1 C1 D1 E1 F1").reason == "d is in the way at E1."
    battle.walk("B1 C1")
    assert battle["A"].at == battle["c"].at


@pytest.mark.parametrize("corner", "#_")
def test_no_one_cuts_the_corner_of_a_wall_or_a_pit(corner):
    battle = fight(f"A{corner}..\n...b")
    assert battle.refusal("B2").name == "barred"
    assert battle.refusal("B1").name == "no footing"


@on_every_layout
def test_a_path_is_single_steps_on_the_map(layout):
    battle = fight("A...b", layout)
    assert battle.refusal("C1").name == "barred"
    assert battle.refusal("A1").name == "barred"
    assert battle.refusal("A2").name == "off the map"
    assert battle.refusal(Move(("cellar",))).name == "off the map"
    assert battle.refusal(Move(())).name == "no path"


def test_a_move_that_is_too_far_can_still_be_measured():
    plan = fight(FIELD).preview("B1 C1 D1 E1 F1 G1 H1")
    assert (plan.feet, plan.path[-1:]) == (35, cells("H1"))


def test_a_helpless_figure_is_offered_nothing():
    battle = fight("A.b", A={"conditions": frozenset({"stunned"})})
    assert battle.refusal("B1").name == "helpless"
    assert battle.rules.safest_paths(battle.state) == {}
    assert battle.rules.attacks_left(battle.state) == []
