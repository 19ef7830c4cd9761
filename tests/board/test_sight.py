import math
from itertools import product

import pytest
from hypothesis import given

from game.board.board import board_for
from game.board.terrain import Barrier, Cover, Ground, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.board.random_maps import LAYOUTS, dice, examples
from tests.boards import line, terrain_from

SQUARES = Grid("square", 9, 9)


def cover_in(picture, layout="square", barriers=()):
    terrain, at = terrain_from(picture, layout, barriers)
    return board_for(terrain, terrain.doors_open_at_start()).cover(at["a"], at["b"])


def board_with(*barriers, grid=SQUARES):
    return board_for(Terrain(grid, bytes(grid.width * grid.height), barriers))


@pytest.mark.parametrize(
    ("picture", "cover"),
    [
        ("a...b", Cover.NONE),
        ("a.#.b", Cover.FULL),
        ("a.+.b", Cover.FULL),
        ("a./.b", Cover.NONE),
        ("a._~b", Cover.NONE),
        ("a.1.b", Cover.QUARTER),
        ("a.=.b", Cover.HALF),
        ("a.312b", Cover.THREE_QUARTERS),
        ("a3.1b", Cover.QUARTER),
        ("a..b3", Cover.NONE),
    ],
)
@pytest.mark.parametrize("layout", ["square", "pointy-odd", "pointy-even"])
def test_cover_is_the_highest_obstacle_more_than_5_ft_from_the_attacker(picture, cover, layout):
    assert cover_in(picture, layout) == cover


def test_the_targets_own_cell_gives_cover_unless_the_attacker_is_beside_it():
    board = board_for(terrain_from("..2")[0])
    assert board.cover(Cell(0, 0), Cell(2, 0)) == Cover.HALF
    assert board.cover(Cell(1, 0), Cell(2, 0)) == Cover.NONE
    assert board.cover(Cell(2, 0), Cell(0, 0)) == Cover.NONE


def test_looking_past_a_corner_gives_half_cover():
    assert cover_in("a#\n.b") == Cover.HALF


def test_sight_never_leaks_between_walls_that_meet_at_a_corner():
    assert cover_in("a#\n#b") == Cover.FULL


def test_a_line_that_touches_a_corner_on_each_side_is_blocked():
    assert cover_in("a#.\n...\n.#b") == Cover.FULL


def test_a_line_along_hex_edges_is_blocked_only_by_walls_on_both_sides():
    assert cover_in(".a.\n #..\n.b.", "pointy-odd") == Cover.HALF
    assert cover_in(".a.\n ##.\n.b.", "pointy-odd") == Cover.FULL


def test_a_low_obstacle_that_is_only_grazed_gives_no_cover():
    assert cover_in("a..\n..3\n..b") == Cover.NONE
    assert cover_in("a..\n..3\n.1b") == Cover.QUARTER


def test_an_arrow_slit_gives_three_quarters_and_no_more():
    jambs = line(SQUARES, "wall", (4, 0), (4, 4.48)), line(SQUARES, "wall", (4, 4.52), (4, 9))
    assert board_with(*jambs).cover(Cell(0, 4), Cell(4, 4)) == Cover.THREE_QUARTERS


def test_a_wall_that_hides_one_point_gives_a_quarter():
    wall = line(SQUARES, "wall", (4, 0), (4, 4.25))
    assert board_with(wall).cover(Cell(0, 4), Cell(4, 4)) == Cover.QUARTER


@pytest.mark.parametrize("kind", ["window", "cover"])
def test_a_thin_obstacle_gives_its_grade_unless_the_attacker_leans_over_it(kind):
    board = board_with(line(SQUARES, kind, (4, 0), (4, 9), cover=Cover.THREE_QUARTERS))
    assert [board.cover(Cell(x, 4), Cell(6, 4)) for x in range(5)] == [3, 3, 3, 0, 0]


def test_a_railing_does_not_block_sight():
    board = board_with(line(SQUARES, "impassable", (4, 0), (4, 9)))
    assert board.cover(Cell(0, 4), Cell(8, 4)) == Cover.NONE


def test_a_line_along_a_wall_is_clear_until_walls_branch_to_both_sides():
    along = line(SQUARES, "wall", (2, 2), (5, 5))
    left, right = line(SQUARES, "wall", (2, 2), (3, 1)), line(SQUARES, "wall", (5, 5), (4, 6))
    assert board_with(along, left).sees(Cell(0, 0), Cell(8, 8))
    assert not board_with(along, left, right).sees(Cell(0, 0), Cell(8, 8))


def test_a_cell_with_a_wall_through_its_centre_sees_one_side_only():
    view = board_with(line(SQUARES, "wall", (4.5, -1), (4.5, 10))).field_of_view(Cell(4, 4))
    assert view.tolist() == [[False] * 4 + [True] * 5] * 9


def test_walls_of_no_length_do_nothing():
    specks = Barrier("wall", ()), Barrier("door", ((384, 128),)), Barrier("wall", ((512, 128),) * 2)
    board = board_with(*specks)
    assert board.field_of_view(Cell(0, 0)).all()
    assert board.step(Cell(1, 0), Cell(2, 0), "medium", False, "5")


def test_walls_that_reach_far_beyond_the_map_still_count():
    far = 10**30
    solid = Barrier("wall", ((1024, -far), (far, 0), (1024, far), (1024, -far)), solid=True)
    board = board_with(solid, Barrier("wall", ((-far, -far), (far, -far))))
    assert board.field_of_view(Cell(0, 0)).tolist() == [[True] * 4 + [False] * 5] * 9
    assert [board.can_stand(Cell(x, 3)) for x in range(9)] == [True] * 4 + [False] * 5


def test_thousands_of_slivers_of_wall_cast_exact_shadows():
    slivers = [Barrier("wall", ((x, 256), (x + 1, 256))) for x in range(0, 4096, 3)]
    grid = Grid("square", 16, 60)
    board, origin = board_with(*slivers, *slivers[::2], grid=grid), Cell(8, 0)
    view = board.field_of_view(origin).ravel().tolist()
    assert view == [board.sees(origin, cell) for cell in grid.cells()]
    assert 0.5 < sum(view) / len(view) < 0.9


def test_sight_is_exact_across_the_largest_map():
    grid = Grid("square", 500, 500)
    ends = [Barrier("wall", ((64_000, 0), (64_000, y))) for y in (64_000, 64_001)]
    for wall, seen in zip(ends, (True, False), strict=True):
        board = board_with(wall, grid=grid)
        assert board.sees(Cell(0, 0), Cell(499, 499)) == seen
        assert board.field_of_view(Cell(0, 0))[499, 499] == seen


@pytest.mark.parametrize("layout", LAYOUTS)
@examples(10)
@given(dice)
def test_nothing_leaks_from_a_closed_room(layout, rng):
    grid = Grid(layout, 12, 12)
    unit, sides = rng.choice((1, 128, 128)), rng.choice((4, 7, 300))
    corners = []
    for turn in range(sides):
        radius, angle = rng.uniform(2, 4), math.tau * turn / sides
        point = grid.to_lattice((5 + radius * math.cos(angle), 5 + radius * math.sin(angle)))
        corners.append(tuple(round(each / unit) * unit for each in point))
    walls = [Barrier("wall", (corners[i - 1], corners[i])) for i in range(sides)]
    board = board_with(*walls, grid=grid)
    filled = board_with(Barrier("wall", (*corners, corners[0]), solid=True), grid=grid)
    outside = [cell for cell in grid.cells() if filled.can_stand(cell)]
    assert grid.cell_at((5, 5)) not in outside
    for cell in set(grid.cells()) - set(outside):
        view = board.field_of_view(cell)
        routes = board.routes(cell, "medium", odd=False, diagonals="5", blocked=(), limit=None)
        assert not any(view[y, x] for x, y in outside)
        assert routes.nearest(outside) is None


@pytest.mark.parametrize("layout", LAYOUTS[1:])
@examples(3)
@given(dice)
def test_turning_a_hex_position_never_changes_its_cover(layout, rng):
    grid, middle = Grid(layout, 11, 11), Cell(5, 5)
    places = [(q, r) for q, r in product(range(-4, 5), repeat=2) if abs(q + r) <= 4]
    dry = [ground for ground in Ground if not ground.is_water]
    things = {place: rng.choice([Ground.WALL, *dry]) for place in rng.sample(places, 16)}
    attackers, covers = rng.sample(places, 3), []

    def turned(place, turns):
        q, r = place
        return turned((-r, q + r), turns - 1) if turns else grid.moved(middle, place)

    for turns in range(6):
        ground = {turned(place, turns): kind for place, kind in things.items()}
        board = board_for(Terrain.open_floor(grid).with_ground(ground))
        pairs = product(attackers, places)
        covers.append([board.cover(turned(a, turns), turned(b, turns)) for a, b in pairs])
    assert covers == covers[:1] * 6
    assert len(set(covers[0])) > 2
