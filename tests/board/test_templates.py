import math
from collections import Counter

import msgspec
import pytest

from game.board.board import board_for
from game.board.templates import Template, cells_caught
from game.board.terrain import Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.battles import LAYOUTS, on_every_layout
from tests.boards import line, terrain_from

MIDDLE = Cell(9, 9)
OPEN = {layout: board_for(Terrain.open_floor(Grid(layout, 19, 19))) for layout in LAYOUTS}


def aims(grid):
    return [cell for cell in grid.cells() if 0 < grid.steps_between(MIDDLE, cell) <= 5]


def check(shape, feet, picture, layout="square", diagonals="5-10-5"):
    """`O` is the origin and `x` is caught. The aim is `A` if it is caught and `a` if not."""
    terrain, named = terrain_from(picture, layout)
    marks = zip(terrain.grid.cells(), "".join(picture.split()), strict=True)
    wanted = {cell for cell, mark in marks if mark in ("xAO" if shape == "burst" else "xA")}
    template = Template(shape, feet, named["O"], named.get("A") or named.get("a"))
    assert cells_caught(board_for(terrain), template, diagonals) == wanted


def test_a_burst_is_measured_as_range_is():
    check("burst", 10, ".xxx.. \n xxxxx. \n xxOxx. \n xxxxx. \n .xxx..")
    check("burst", 10, "xxxxx. \n xxxxx. \n xxOxx. \n xxxxx. \n xxxxx.", diagonals="5")


@pytest.mark.parametrize("layout", LAYOUTS[1:])
def test_a_burst_on_hexes_is_whole_rings(layout):
    sizes = [len(cells_caught(OPEN[layout], Template("burst", ft, MIDDLE))) for ft in (0, 5, 20)]
    assert sizes == [1, 7, 61]


def test_a_cone_on_squares_starts_at_a_side_or_a_corner():
    check("cone", 15, "..... \n ..xx. \n Oxxxa \n ..xx. \n .....")
    check("cone", 15, "O.... \n .xxx. \n .xA.. \n .x... \n .....")


def test_a_cone_on_hexes_is_a_triangle():
    picture = """
        O . . . .
         x A x . .
        . x x . .
         . x . . .
    """
    check("cone", 15, picture, "pointy-odd")


@pytest.mark.parametrize("layout", LAYOUTS[1:])
def test_a_cone_on_hexes_is_as_wide_as_it_is_far_wherever_it_points(layout):
    board = OPEN[layout]
    for aim in aims(board.grid):
        caught = cells_caught(board, Template("cone", 30, MIDDLE, aim))
        rings = Counter(board.grid.steps_between(MIDDLE, cell) for cell in caught)
        assert rings == {steps: steps for steps in range(1, 7)}


def test_a_line_runs_past_its_aim_and_pays_for_diagonals():
    check("line", 20, "OxAxx. \n ......")
    check("line", 20, "O.... \n .A... \n ..x.. \n ...x. \n .....")
    check("line", 25, "O..... \n .xA... \n ...xx. \n ......")


@on_every_layout
def test_a_line_is_one_cell_wide_and_unbroken(layout):
    board, grid = OPEN[layout], OPEN[layout].grid
    for aim in aims(grid):
        caught = cells_caught(board, Template("line", 40, MIDDLE, aim), "5")
        cells = [MIDDLE, *sorted(caught, key=lambda cell: grid.steps_between(MIDDLE, cell))]
        assert [grid.steps_between(MIDDLE, cell) for cell in cells] == list(range(9))
        assert all(map(lambda a, b: grid.steps_between(a, b) == 1, cells, cells[1:]))
        start, way = complex(*grid.centre(MIDDLE)), complex(*grid.centre(aim))
        way = (way - start) / abs(way - start)
        assert all(abs(((complex(*grid.centre(c)) - start) / way).imag) < 0.501 for c in cells)


@on_every_layout
@pytest.mark.parametrize("shape", ["cone", "line"])
def test_turning_the_aim_turns_the_shape(layout, shape):
    board, grid = OPEN[layout], OPEN[layout].grid
    angle, pivot = math.tau / (6 if grid.is_hex else 4), complex(*grid.centre(MIDDLE))

    def turned(cell):
        at = pivot + (complex(*grid.centre(cell)) - pivot) * math.e ** (angle * 1j)
        return grid.cell_at((at.real, at.imag))

    for aim in aims(grid):
        caught = cells_caught(board, Template(shape, 35, MIDDLE, aim))
        assert aim in caught
        assert MIDDLE not in caught
        assert caught & set(grid.neighbours(MIDDLE))
        after = cells_caught(board, Template(shape, 35, MIDDLE, turned(aim)))
        assert after == set(map(turned, caught))


def test_walls_stop_every_shape_and_low_things_do_not():
    check("burst", 20, "xx#.. \n Ox#.. \n xx#..")
    check("cone", 20, "..x#. \n OxA#. \n ..x#.")
    check("line", 30, "Oxx#.a.")
    terrain, named = terrain_from("O2=_A")
    template = Template("line", 20, named["O"], named["A"])
    assert len(cells_caught(board_for(terrain), template)) == 4


@on_every_layout
def test_a_door_stops_it_only_while_closed(layout):
    terrain, named = terrain_from("##### \n ##### \n O.+.A \n ##### \n #####", layout)
    template = Template("line", 20, named["O"], named["A"])
    assert cells_caught(board_for(terrain), template) == {Cell(1, 2)}
    assert named["A"] in cells_caught(board_for(terrain, frozenset({0})), template)


def test_a_line_reaches_an_aim_that_is_seen_through_a_narrow_gap():
    grid = Grid("square", 5, 3)
    walls = line(grid, "wall", (1, 0), (1, 0.6)), line(grid, "wall", (1, 0.9), (1, 3))
    board = board_for(Terrain(grid, bytes(15), walls))
    caught = cells_caught(board, Template("line", 25, Cell(0, 0), Cell(4, 2)))
    assert Cell(4, 2) in caught
    assert Cell(1, 1) not in caught


def test_nothing_is_caught_from_a_wall_from_off_the_map_or_with_no_aim():
    board = board_for(terrain_from("#..")[0])
    for template in (
        Template("burst", 10, Cell(0, 0)),
        Template("burst", 10, Cell(-1, 0)),
        Template("cone", 10, Cell(1, 0)),
        Template("line", 10, Cell(1, 0), Cell(1, 0)),
    ):
        assert cells_caught(board, template) == frozenset()
    assert cells_caught(board, Template("line", 10**9, Cell(1, 0), Cell(9, 0))) == {Cell(2, 0)}


def test_a_template_can_be_stored():
    template = Template("cone", 15, Cell(1, 2), Cell(-3, 4))
    stored = b'{"shape":"cone","feet":15,"origin":[1,2],"aim":[-3,4]}'
    assert msgspec.json.encode(template) == stored
    assert msgspec.json.decode(stored, type=Template) == template
