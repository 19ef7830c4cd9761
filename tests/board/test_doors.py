import math
from itertools import pairwise

import pytest
from hypothesis import given
from msgspec.structs import replace

from game.board.board import board_for
from game.board.terrain import Terrain
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.grid.grid import Grid
from tests.board.random_maps import LAYOUTS, dice, examples
from tests.boards import line, terrain_from

RULES = {"odd": False, "diagonals": "5-10-5", "blocked": (), "limit": None}
FIRST = frozenset({0})
SQUARES = Grid("square", 6, 6)


def terrain_with(*barriers, grid=SQUARES):
    return Terrain(grid, bytes(grid.width * grid.height), barriers)


def doorway(*ys):
    """A wall down the middle of the map, with doors from each y to the next."""
    doors = [line(SQUARES, "door", (3, ys[i]), (3, ys[i + 1])) for i in range(len(ys) - 1)]
    above, below = (
        line(SQUARES, "wall", (3, 0), (3, ys[0])),
        line(SQUARES, "wall", (3, ys[-1]), (3, 6)),
    )
    return terrain_with(*doors, above, below)


def working(board, door=0):
    return {cell for cell in board.grid.cells() if door in board.doors_beside([cell])}


def test_a_door_tile_is_floor_when_open_and_is_paid_for_once():
    terrain, at = terrain_from("..#..\na.+.b\n..#..")
    closed, door = board_for(terrain), Cell(2, 1)
    assert not closed.can_stand(door)
    assert board_for(terrain, FIRST).can_stand(door)
    assert closed.doors_in_way(Cell(1, 1), door, "medium") == (0,)
    assert closed.doors_in_way(Cell(1, 0), door, "medium") == ()
    assert closed.routes(at["a"], "medium", **RULES).reached().get(at["b"]) is None
    for door_feet in (0, 5, 100):
        routes = closed.routes(at["a"], "medium", **RULES, through_doors=FIRST, door_feet=door_feet)
        assert routes.reached().get(at["b"]) == 20 + door_feet
        assert routes.path_to(at["b"]) == (Cell(1, 1), door, Cell(3, 1), at["b"])


def test_a_door_tile_is_worked_from_the_cells_around_it():
    terrain, _ = terrain_from("..#..\n..+..\n..#..")
    # A figure that the GM has put inside a closed door can open it too.
    around = {Cell(x, y) for x in (1, 3) for y in range(3)} | {Cell(2, 1)}
    assert working(board_for(terrain)) == around
    assert working(board_for(terrain, FIRST)) == around


@pytest.mark.parametrize("doors", [frozenset(), FIRST])
def test_a_thin_door_is_worked_from_both_sides(doors):
    assert working(board_for(doorway(2, 3), doors)) == {
        Cell(x, y) for x in (2, 3) for y in (1, 2, 3)
    }


def test_a_door_is_not_worked_through_a_wall():
    terrain = terrain_with(*doorway(2, 3).barriers, line(SQUARES, "wall", (0, 2), (3, 2)))
    assert board_for(terrain).doors_beside([Cell(2, 1)]) == ()


def test_a_door_cannot_close_on_a_figure():
    tile = board_for(terrain_from("./.")[0], FIRST)
    assert [tile.door_is_blocked(0, [Cell(x, 0)]) for x in range(3)] == [False, True, False]
    thin = board_for(doorway(2, 4), FIRST)
    ogres = [footprint(SQUARES, Cell(x, 2), "large") for x in (1, 2, 3)]
    assert [thin.door_is_blocked(0, cells) for cells in ogres] == [False, True, False]


def test_a_big_figure_needs_both_leaves_and_pays_for_each_once():
    board, start, goal = board_for(doorway(2, 3, 4)), Cell(0, 2), Cell(4, 2)
    assert board.doors_in_way(Cell(1, 2), Cell(2, 2), "large") == (0, 1)
    assert board.routes(start, "large", **RULES, through_doors=FIRST).reached().get(goal) is None
    both = frozenset({0, 1})
    assert board.routes(start, "large", **RULES, through_doors=both).reached().get(goal) == 30


@pytest.mark.parametrize("leaf", [0, 1])
def test_either_leaf_of_a_narrow_double_door_lets_a_figure_through(leaf):
    board = board_for(doorway(2, 2.5, 3), frozenset({leaf}))
    assert board.step(Cell(2, 2), Cell(3, 2), "medium", False, "5") == (5, False, False)


def test_two_doors_drawn_over_one_narrow_gap_must_both_be_open():
    terrain = doorway(2.1, 2.4)
    twice = terrain_with(terrain.barriers[0], *terrain.barriers)
    assert board_for(twice).doors_in_way(Cell(2, 2), Cell(3, 2), "medium") == (0, 1)


def test_a_secret_door_over_a_narrow_open_one_bars_no_more_than_the_wall_that_players_see():
    terrain = doorway(2.1, 2.4)
    for cover in (line(SQUARES, "wall", (3, 2), (3, 3)), replace(terrain.barriers[0], secret=True)):
        board = board_for(terrain_with(*terrain.barriers, cover), FIRST)
        assert board.step(Cell(2, 2), Cell(3, 2), "medium", False, "5") == (5, False, False)


@pytest.mark.parametrize("layout", LAYOUTS)
@examples(25)
@given(dice)
def test_every_opening_in_a_wall_can_be_passed_whatever_its_width_and_angle(layout, rng):
    grid, kind = Grid(layout, 9, 9), rng.choice(("door", "door", "window"))
    x, y = (rng.choice((4, 4.5, rng.uniform(3.5, 4.5))) for _ in range(2))
    angle = rng.choice((0, math.pi / 2, math.pi / 4, rng.uniform(0, math.pi)))
    half = rng.choice((0.05, 0.25, 0.5, rng.uniform(0.05, 1)))
    a, b, c, d = (
        (x + t * math.cos(angle), y + t * math.sin(angle)) for t in (-20, -half, half, 20)
    )
    opening, walls = line(grid, kind, b, c), (line(grid, "wall", a, b), line(grid, "wall", c, d))
    terrain = terrain_with(opening, *walls, grid=grid)
    start, goal = (
        grid.cell_at((x + t * math.sin(angle), y - t * math.cos(angle))) for t in (-2, 2)
    )
    closed, opened = board_for(terrain), board_for(terrain, frozenset(terrain.doors()))
    routes = opened.routes(start, "medium", **RULES)
    assert routes.reached().get(goal) is not None
    path = (start, *routes.path_to(goal))
    steps = list(pairwise(path))
    if kind == "window":
        assert any(opened.step(*step, "medium", False, "5").difficult for step in steps)
        return
    assert closed.routes(start, "medium", **RULES).reached().get(goal) is None
    through = closed.routes(start, "medium", **RULES, through_doors=FIRST)
    assert through.reached().get(goal) == routes.reached().get(goal) + 5
    barred = [step for step in steps if closed.doors_in_way(*step, "medium")]
    assert barred
    assert all(closed.doors_beside([cell]) == (0,) for step in barred for cell in step)
