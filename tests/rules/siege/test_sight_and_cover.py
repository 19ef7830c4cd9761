import pytest

from game.battle.model.plans import Modifier
from game.board.terrain import Cover
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.commands import Strike
from tests.battles import ARCHER, PIKE, fight, on_squares_and_hexes
from tests.boards import line


@on_squares_and_hexes
@pytest.mark.parametrize("between", "#+")
def test_a_wall_or_a_closed_door_allows_no_attack(layout, between):
    battle = fight(f"A.{between}.b", layout, A=ARCHER)
    assert battle.refusal(Strike(1)).reason == "A cannot see b."


@on_squares_and_hexes
@pytest.mark.parametrize("between", "Bc_/~")
def test_figures_pits_open_doors_and_rough_ground_hide_nothing(layout, between):
    assert fight(f"A.{between}..z", layout, A=ARCHER).aim("z").cover == Cover.NONE


@on_squares_and_hexes
@pytest.mark.parametrize(("obstacle", "ac"), [("1", 16), ("2", 18), ("3", 20), ("=", 18)])
def test_each_quarter_of_cover_adds_2_to_armour_class(layout, obstacle, ac):
    assert fight(f"A..{obstacle}b", layout, A=ARCHER).aim("b").ac == ac


@on_squares_and_hexes
def test_only_the_highest_obstacle_counts(layout):
    plan = fight("A.121b", layout, A=ARCHER).aim("b")
    assert plan.modifiers == (Modifier("1/2 cover", 4, "ac"),)


@on_squares_and_hexes
def test_an_attacker_leans_over_an_obstacle_that_shields_it(layout):
    battle = fight("A2..b", layout, A=ARCHER, b=ARCHER)
    assert (battle.aim("b").cover, battle.aim("A", by="b").cover) == (Cover.NONE, Cover.HALF)


@on_squares_and_hexes
def test_the_targets_own_cell_covers_it_from_afar_but_not_from_beside_it(layout):
    assert fight("A.2b", layout, A=ARCHER, b={"at": Cell(2, 0)}).aim("b").cover == Cover.HALF
    assert fight("A2.b", layout, A=ARCHER, b={"at": Cell(1, 0)}).aim("b").cover == Cover.NONE


def test_looking_past_a_corner_gives_half_cover_even_in_melee():
    assert fight("A#\n.b").aim("b").ac == 18


def test_looking_along_the_side_of_a_wall_hex_gives_half_cover():
    assert fight("A#\n.b", "pointy-odd", A=ARCHER).aim("b").cover == Cover.HALF


def test_walls_that_touch_corner_to_corner_let_no_sight_through():
    battle = fight("A#\n#b")
    assert (battle.aim("b").name, battle.engaged_with("A")) == ("no sight", "")


@on_squares_and_hexes
def test_a_pike_does_not_reach_through_a_wall(layout):
    battle = fight("A#b", layout, A={"attacks": (PIKE,)})
    assert (battle.aim("b").name, battle.engaged_with("b")) == ("no sight", "")


def test_the_greater_of_a_walls_cover_and_an_obstacles_applies():
    wall = line(Grid("square", 5, 1), "wall", (4, 0), (4, 0.5))
    assert fight("A.1.b", barriers=[wall], A=ARCHER).aim("b").cover == Cover.HALF
    assert fight("A.3.b", barriers=[wall], A=ARCHER).aim("b").cover == Cover.THREE_QUARTERS


@on_squares_and_hexes
def test_cover_takes_the_shots_that_would_have_hit_without_it(layout):
    plan = fight("A..2b", layout, A=ARCHER).aim("b")
    assert [plan.chance(result) for result in ("hit", "cover", "stray")] == [0.3, 0.2, 0]
