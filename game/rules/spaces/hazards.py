"""What hazards do to the ground and to sight, for the spaces."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from game.battle.model.hazards import Hazard
from game.battle.model.state import State
from game.board.segments import Bools
from game.board.terrain import Ground, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.grid.lines import distance_to_line

_THICKNESS = 0.6
"""A line that comes so near to the middle of a cell of fog is lost in it."""


def underfoot(state: State) -> Terrain:
    """With webs and the like as difficult ground."""
    return _clogged(state.terrain, state.hazards) if state.hazards else state.terrain


@lru_cache(maxsize=8)
def _clogged(terrain: Terrain, hazards: tuple[Hazard, ...]) -> Terrain:
    cells = (cell for hazard in hazards if hazard.rules.difficult for cell in hazard.cells)
    floor = [cell for cell in cells if terrain.ground_at(cell) == Ground.FLOOR]
    return terrain.with_ground(dict.fromkeys(floor, Ground.DIFFICULT)) if floor else terrain


def opaque_cells(state: State) -> frozenset[Cell]:
    return frozenset().union(*(hazard.cells for hazard in state.hazards if hazard.rules.opaque))


def is_obscured(state: State, eyes: Iterable[Cell], cells: Iterable[Cell]) -> bool:
    """Whether fog lies on every line between them. Neighbours see each other in any fog."""
    if not (fog := opaque_cells(state)):
        return False
    grid, cells = state.terrain.grid, tuple(cells)
    return all(_is_lost(grid, fog, eye, cell) for eye in eyes for cell in cells)


@lru_cache(maxsize=4096)
def _is_lost(grid: Grid, fog: frozenset[Cell], eye: Cell, cell: Cell) -> bool:
    if grid.steps_between(eye, cell) <= 1:
        return False
    x, y = np.array([grid.centre(each) for each in fog]).T
    return bool(distance_to_line((x, y), grid.centre(eye), grid.centre(cell)).min() < _THICKNESS)


@lru_cache(maxsize=64)
def clear_from(grid: Grid, fog: frozenset[Cell], eye: Cell) -> Bools:
    """`[y, x]`: the cells that the fog does not hide. Its own near edge is among them."""
    x, y = centres(grid)
    (from_x, from_y), clear = grid.centre(eye), np.ones(x.shape, np.bool_)
    for cell in fog:
        at = grid.centre(cell)
        lost = distance_to_line(at, (from_x, from_y), (x, y)) < _THICKNESS
        lost[cell.y, cell.x] = False
        clear &= ~lost
    for near in (eye, *grid.neighbours(eye)):
        clear[near.y, near.x] = True
    return clear


@lru_cache(maxsize=2)
def centres(grid: Grid) -> np.ndarray:
    rows = [[grid.centre(Cell(x, y)) for x in range(grid.width)] for y in range(grid.height)]
    return np.array(rows).transpose(2, 0, 1)
