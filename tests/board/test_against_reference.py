import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given

from game.board.board import board_for
from game.board.safe_routes import safe_routes
from game.board.terrain import Ground, Terrain
from game.grid.cells import Cell
from game.grid.footprints import footprint
from tests.board.random_maps import LAYOUTS, dice, examples, random_map
from tests.board.reference import Reference, brute_force

pytestmark = pytest.mark.parametrize("layout", LAYOUTS)

SIZES = ("medium", "medium", "large", "huge", "gargantuan", "colossal")


@examples(15)
@given(dice)
def test_sight_and_cover_match_exact_geometry(layout, rng):
    terrain, doors = random_map(rng, layout)
    board, exact = board_for(terrain, doors), Reference(terrain, doors)
    cells = list(terrain.grid.cells())
    for a, b in product(rng.sample(cells, 2), cells):
        assert board.sees(a, b) == board.sees(b, a) == exact.sees(a, b), (a, b)
        assert board.cover(a, b) == exact.cover(a, b), (a, b)


@examples(20)
@given(dice)
def test_field_of_view_is_what_the_origin_sees_and_the_same_both_ways(layout, rng):
    board = board_for(*random_map(rng, layout, side=11))
    grid = board.grid
    views = {cell: board.field_of_view(cell) for cell in grid.cells()}
    for a in rng.sample(list(views), 8):
        radius = rng.randint(0, 6)
        near = board.field_of_view(a, radius)
        for b in views:
            assert views[a][b.y, b.x] == views[b][a.y, a.x] == board.sees(a, b), (a, b)
            assert near[b.y, b.x] == (board.sees(a, b) and grid.steps_between(a, b) <= radius)


@examples(8)
@given(dice)
def test_light_is_bright_then_dim_as_far_as_it_sees(layout, rng):
    board = board_for(*random_map(rng, layout, side=11))
    grid = board.grid
    lights = [(cell, rng.randint(1, 22)) for cell in rng.choices(list(grid.cells()), k=3)]
    dark = np.zeros((grid.height, grid.width), np.uint8)
    levels = board.lit(dark, [*lights, (Cell(-1, 40), 300)])
    for cell in grid.cells():
        seen = [(grid.feet_between(at, cell), feet) for at, feet in lights if board.sees(at, cell)]
        wanted = max([0, *((away <= feet) + (away <= 2 * feet) for away, feet in seen)])
        assert levels[cell.y, cell.x] == wanted, cell
    assert not dark.any()


@examples(12)
@given(dice)
def test_standing_and_steps_match_exact_geometry(layout, rng):
    size, diagonals = rng.choice(SIZES), rng.choice(("5", "5-10-5"))
    terrain, doors = random_map(rng, layout, clutter=1 if size == "medium" else 0.4)
    board, exact = board_for(terrain, doors), Reference(terrain, doors)
    allowed_anyway = 0
    for a in terrain.grid.cells():
        assert board.can_stand(a, size) == exact.can_stand(a, size), a
        for b in terrain.grid.neighbours(a) if exact.can_stand(a, size) else ():
            odd = rng.random() < 0.5
            step, ordinary = (each.step(a, b, size, odd, diagonals) for each in (board, exact))
            if step and not ordinary and size == "medium":
                allowed_anyway += 1
            else:
                assert step == ordinary, (a, b)
    # Only a narrow opening adds a step: one, both ways.
    openings = len(doors) + sum(barrier.kind == "window" for barrier in terrain.barriers)
    assert allowed_anyway <= 2 * openings


def random_move(rng, layout):
    size = rng.choice(SIZES[:4])
    board = board_for(*random_map(rng, layout, side=8, clutter=0.6 if size == "medium" else 0.2))
    cells = list(board.grid.cells())
    start = rng.choice([cell for cell in cells if board.can_stand(cell, size)] or cells)
    rules = {
        "odd": rng.random() < 0.5,
        "diagonals": rng.choice(("5", "5-10-5", "5-10-5")),
        "blocked": rng.sample(cells, 2),
        "limit": rng.choice((None, 0, 10, 25, 32, 60)),
    }
    return board, start, size, rules


def walk(board, start, path, size, rules, threats):
    """The feet that a path costs and how many it provokes, if it is legal."""
    feet, odd, mask = 0, rules["odd"], 0
    for a, b in zip((start, *path), path, strict=False):
        assert set(rules["blocked"]).isdisjoint(footprint(board.grid, b, size))
        cost, odd, _ = board.step(a, b, size, odd, rules["diagonals"])
        feet, mask = feet + cost, mask | threats.get(a, 0)
    return feet, mask.bit_count()


@examples(20)
@given(dice)
def test_routes_are_the_cheapest_that_steps_allow(layout, rng):
    board, start, size, rules = random_move(rng, layout)
    routes = board.routes(start, size, **rules)
    every = brute_force(board, start, size, **rules, threats={})
    cheapest = {cell: min(found)[0] for cell, found in every.items()}
    assert routes.reached() == cheapest
    everywhere = routes.feet_at(board.nodes.of_cells).ravel().tolist()
    assert everywhere == [cheapest.get(cell, math.inf) for cell in board.grid.cells()]
    for cell, feet in cheapest.items():
        path = routes.path_to(cell)
        assert (start, *path)[-1] == cell
        assert walk(board, start, path, size, rules, {}) == (feet, 0)


@examples(15)
@given(dice)
def test_safe_routes_are_the_exact_front_of_feet_and_free_attacks(layout, rng):
    board, start, size, rules = random_move(rng, layout)
    cells, threats = list(board.grid.cells()), {}
    bits = [1 << bit for bit in rng.sample((0, 1, 2, 61, 62, 63, 64, 130), 4)]
    for bit in bits:
        for cell in board.grid.neighbours(rng.choice(cells)):
            threats[cell] = threats.get(cell, 0) | bit
    via = rng.choices(cells, k=rng.choice((0, 0, 1, 2)))
    expected = {}
    for cell, found in brute_force(board, start, size, **rules, threats=threats, via=via).items():
        for feet, count in sorted((feet, mask.bit_count()) for feet, mask in found):
            if cell not in expected or count < expected[cell][-1][1]:
                expected.setdefault(cell, []).append((feet, count))

    for goal in (None, *rng.sample(cells, 4)):
        asked = {"threats": threats, "via": via, "goal": goal}
        fronts = safe_routes(board, start, size, **rules, **asked)
        assert {
            cell: [(route.feet, route.provoked) for route in front]
            for cell, front in fronts.items()
        } == {cell: front for cell, front in expected.items() if goal in (None, cell)}
        for cell, front in fronts.items():
            for path, feet, provoked in front:
                assert walk(board, start, path, size, rules, threats) == (feet, provoked)
                rest = (start, *path)
                for stop in via:
                    rest = rest[rest.index(stop) :]
                assert rest[-1] == cell


@examples(12)
@given(dice)
def test_opening_the_doors_in_the_way_allows_a_step_and_they_are_in_reach(layout, rng):
    size = rng.choice(SIZES[:4])
    terrain, doors = random_map(rng, layout, kinds=("wall", "door", "door"), clutter=0.8)
    board, all_open = board_for(terrain, doors), board_for(terrain, frozenset(terrain.doors()))
    for a in (cell for cell in board.grid.cells() if board.can_stand(cell, size)):
        for b in board.grid.neighbours(a):
            in_way = board.doors_in_way(a, b, size)
            now, ever = (each.step(a, b, size, False, "5") for each in (board, all_open))
            assert bool(in_way) == bool(ever and not now)
            if in_way:
                assert board_for(terrain, doors | set(in_way)).step(a, b, size, False, "5")
            if len(in_way) == 1:
                assert in_way[0] in board.doors_beside(footprint(board.grid, a, size))


@examples(6)
@given(dice)
def test_a_big_map_of_scattered_walls_keeps_view_and_sight_equal(layout, rng):
    terrain, doors = random_map(rng, layout, side=50, clutter=0.5)
    ground = bytes(Ground.WALL * (rng.random() < 0.02) for _ in terrain.ground)
    board = board_for(Terrain(terrain.grid, ground, terrain.barriers), doors)
    cells = list(board.grid.cells())
    origin = rng.choice(cells)
    view = board.field_of_view(origin)
    assert view.ravel().tolist() == [board.sees(origin, cell) for cell in cells]
