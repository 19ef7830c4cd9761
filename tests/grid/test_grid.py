import math
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.grid.cells import Cell, parse_cell
from game.grid.footprints import footprint
from game.grid.grid import Grid, Layout

GRIDS = [Grid(layout, 12, 12) for layout in get_args(Layout)]
cells = st.builds(Cell, st.integers(0, 11), st.integers(0, 11))


def test_cells_are_named_as_in_a_spreadsheet():
    assert [str(Cell(0, 0)), str(Cell(27, 3)), str(Cell(702, 9))] == ["A1", "AB4", "AAA10"]
    assert all(parse_cell(str(Cell(x, 4))) == (x, 4) for x in range(800))
    assert [parse_cell(bad) for bad in ("", "A0", "4A", "A-1", "Orc 2")] == [None] * 5


@given(st.sampled_from(GRIDS[1:]), cells)
def test_a_hex_has_six_neighbours_one_inch_away(grid, cell):
    near = {grid.moved(cell, step) for step in grid.steps}
    assert [math.dist(grid.centre(cell), grid.centre(n)) for n in near] == pytest.approx([1] * 6)
    assert {grid.feet_between(cell, n) for n in near} == {5}


@given(st.sampled_from(GRIDS), cells)
def test_a_cell_is_picked_right_up_to_its_corners(grid, cell):
    cx, cy = grid.centre(cell)
    for x, y in grid.outline(cell):
        assert grid.cell_at((cx + (x - cx) * 0.98, cy + (y - cy) * 0.98)) == cell
        assert 0 <= x <= grid.extent[0] and 0 <= y <= grid.extent[1]


def test_diagonals_cost_5_10_5_10_unless_the_house_rule_says_5():
    far = [Cell(n, n) for n in range(1, 5)]
    assert [GRIDS[0].feet_between(Cell(0, 0), cell) for cell in far] == [5, 15, 20, 30]
    assert [GRIDS[0].feet_between(Cell(0, 0), cell, "5") for cell in far] == [5, 10, 15, 20]


@given(st.sampled_from(GRIDS), cells)
def test_big_figures_stand_on_the_right_number_of_cells_from_their_first(grid, cell):
    sizes = "fine", "large", "huge", "gargantuan", "colossal"
    spaces = [footprint(grid, cell, size) for size in sizes]
    counts = [1, 3, 7, 12, 27] if grid.is_hex else [1, 4, 9, 16, 36]
    assert [len(set(s)) for s in spaces] == counts
    assert [max(grid.steps_between(a, b) for a in s for b in s) for s in spaces] == [0, 1, 2, 3, 5]
    assert all(min(s, key=lambda c: grid.lattice_centre(c)[::-1]) == cell for s in spaces)
