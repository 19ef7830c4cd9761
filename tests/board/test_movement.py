from itertools import pairwise

import pytest

from game.board.board import board_for
from game.board.safe_routes import safe_routes
from game.board.terrain import Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.board.random_maps import LAYOUTS
from tests.boards import line, terrain_from

RULES = {"odd": False, "diagonals": "5-10-5", "blocked": (), "limit": None}
OPEN = board_for(Terrain.open_floor(Grid("square", 9, 9)))


def feet_in(picture, size="medium", layout="square", barriers=(), **rules):
    terrain, at = terrain_from(picture, layout, barriers)
    return board_for(terrain).routes(at["a"], size, **RULES | rules).reached().get(at["b"])


@pytest.mark.parametrize(
    ("rules", "feet"),
    [
        ({}, [5, 15, 20, 30]),
        ({"odd": True}, [10, 15, 25, 30]),
        ({"diagonals": "5"}, [5, 10, 15, 20]),
    ],
)
def test_diagonals_cost_5_10_5_10(rules, feet):
    routes = OPEN.routes(Cell(0, 0), "medium", **RULES | rules)
    assert [routes.reached().get(Cell(n, n)) for n in range(1, 5)] == feet


@pytest.mark.parametrize("layout", LAYOUTS)
def test_reach_in_the_open_is_the_distance(layout):
    grid, start = Grid(layout, 15, 14), Cell(6, 7)
    routes = board_for(Terrain.open_floor(grid)).routes(start, "tiny", **RULES | {"limit": 30})
    distances = {cell: grid.feet_between(start, cell) for cell in grid.cells()}
    assert routes.reached() == {cell: feet for cell, feet in distances.items() if feet <= 30}


@pytest.mark.parametrize("odd", [False, True])
def test_difficult_ground_costs_10_or_15_diagonally_and_keeps_the_count(odd):
    board = board_for(terrain_from(".~\n.~")[0])
    assert board.step(Cell(0, 0), Cell(1, 0), "medium", odd, "5-10-5") == (10, odd, True)
    assert board.step(Cell(0, 0), Cell(1, 1), "medium", odd, "5-10-5") == (15, odd, True)
    assert board.step(Cell(0, 0), Cell(1, 1), "medium", odd, "5") == (10, odd, True)


@pytest.mark.parametrize("corner", "#_+")
def test_no_one_cuts_a_corner(corner):
    assert feet_in(f"a{corner}\n.b") == 10


def test_only_neighbours_on_the_map_are_a_step_away():
    for cell in (Cell(0, 0), Cell(2, 0), Cell(-1, 0), Cell(8, 0)):
        assert OPEN.step(Cell(0, 0), cell, "medium", False, "5") is None


@pytest.mark.parametrize(
    ("kind", "feet"), [("wall", None), ("impassable", None), ("window", 15), ("cover", 15)]
)
@pytest.mark.parametrize("x", [1, 1.5, 1.8])
def test_thin_lines_bar_or_slow_a_step_once(kind, feet, x):
    assert feet_in("a.b", barriers=[line(OPEN.grid, kind, (x, 0), (x, 1))]) == feet


def test_no_part_of_a_figure_enters_an_enemys_cell():
    corridor = "a...b.\n......"
    assert feet_in(corridor, blocked=[Cell(2, 1)]) == 20
    assert feet_in(corridor, "large", blocked=[Cell(2, 1)]) is None


def test_a_big_figure_pays_for_the_worst_ground_it_enters():
    assert feet_in("a..b.\n..~..", "large") == 20


def test_a_big_figure_does_not_stand_astride_a_wall_or_off_the_map():
    terrain, _ = terrain_from("....\n....", barriers=[line(OPEN.grid, "wall", (2, 0), (2, 1))])
    fits = [board_for(terrain).can_stand(Cell(x, 0), "large") for x in range(4)]
    assert fits == [True, False, True, False]


def test_a_figure_put_in_a_pit_can_climb_out():
    board = board_for(terrain_from("_.")[0])
    assert board.routes(Cell(0, 0), "medium", **RULES).reached().get(Cell(1, 0)) == 5


@pytest.mark.parametrize("diagonals", ["5", "5-10-5"])
def test_paths_keep_to_the_straight_line(diagonals):
    start, rules = Cell(0, 4), RULES | {"diagonals": diagonals}
    for goal, rows in ((Cell(6, 4), [4] * 6), (Cell(6, 6), [4, 5, 5, 5, 6, 6])):
        safe = safe_routes(OPEN, start, "medium", **rules, threats={}, goal=goal)[goal][0].steps
        assert OPEN.routes(start, "medium", **rules).path_to(goal) == safe
        assert [cell.y for cell in safe] == rows


def test_the_nearest_cell_is_by_the_way_walked():
    terrain, at = terrain_from("b#a..c\n.#....\n......")
    routes = board_for(terrain).routes(at["a"], "medium", **RULES)
    assert routes.nearest([at["b"], at["c"], Cell(1, 0), Cell(-1, 0)]) == at["c"]


def threats_of(grid, enemies):
    threats = {}
    for bit, enemy in enumerate(enemies):
        for cell in grid.neighbours(enemy):
            threats[cell] = threats.get(cell, 0) | 1 << bit
    return threats


def test_a_longer_route_is_offered_only_if_it_is_safer():
    terrain, at = terrain_from("..e..\na...b\n.....")
    rules = RULES | {"blocked": [at["e"]], "threats": threats_of(terrain.grid, [at["e"]])}

    def front(**more):
        routes = safe_routes(board_for(terrain), at["a"], "medium", **rules | more)[at["b"]]
        return [(route.feet, route.provoked) for route in routes]

    assert front() == [(20, 1), (25, 0)]
    assert front(limit=20) == [(20, 1)]


def test_the_diagonal_count_runs_across_waypoints():
    via, goal = [Cell(1, 1)], Cell(2, 0)
    routes = safe_routes(OPEN, Cell(0, 0), "medium", **RULES, threats={}, via=via, goal=goal)
    assert routes == {goal: [((*via, goal), 15, 0)]}


def test_a_hundred_enemies_still_give_the_cheapest_route_and_safer_ones():
    board = board_for(Terrain.open_floor(Grid("square", 30, 30)))
    enemies = [Cell(x, y) for x in range(1, 30, 3) for y in range(1, 30, 3)]
    start, goal, rules = Cell(0, 0), Cell(29, 20), RULES | {"blocked": enemies}
    threats = threats_of(board.grid, enemies)
    front = safe_routes(board, start, "medium", **rules, threats=threats, goal=goal)[goal]
    assert front[0].feet == board.routes(start, "medium", **rules).reached().get(goal)
    assert front[-1].provoked == 10  # One enemy for each three columns.
    assert all(a.provoked > b.provoked for a, b in pairwise(front))
