import pytest

from game.ai.veteran.path_cache import PathCache, Walker
from game.board.board import board_for
from game.board.terrain import Terrain
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.grid.grid import Grid
from tests.battles import on_every_layout


@on_every_layout
@pytest.mark.parametrize("size", ["medium", "large", "huge", "gargantuan"])
def test_sifting_keeps_every_cell_that_a_walk_could_tread_on_and_drops_the_far_ones(layout, size):
    grid = Grid(layout, 20, 20)
    for start in (Cell(8, 8), Cell(9, 9)):
        walker = Walker(start, size, "5")
        reached = PathCache(board_for(Terrain.open_floor(grid))).walks(walker, (), 15).reached()
        trodden = {cell for at in reached for cell in footprint(grid, at, size)}
        kept = set(walker.within(grid.cells(), 15))
        assert trodden <= kept
        assert Cell(0, 0) not in kept
