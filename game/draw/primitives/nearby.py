"""Which of a map's cells, lines and barriers lie near a part of it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeAlias

import numpy as np

from game.board.terrain import Terrain
from game.grid.cells import Point
from game.grid.grid import Grid

Bounds: TypeAlias = tuple[Point, Point]
"""The top left and bottom right of a part of the mat."""


class Boxes:
    """The bounds of some shapes."""

    def __init__(self, outlines: Iterable[Sequence[Point]], to_a_cell: Point = (1, 1)) -> None:
        """`to_a_cell` is how many of the outlines' units make a cell, across and down."""
        shapes = [outline or [(0, 0)] for outline in outlines]
        numbers = chain.from_iterable(chain.from_iterable(shapes))
        points = np.fromiter(numbers, float).reshape(-1, 2) / to_a_cell
        starts = np.cumsum([0, *map(len, shapes)])[:-1]
        self._edges = np.minimum.reduceat(np.hstack([points, -points]), starts).T.copy()

    @property
    def whole(self) -> Bounds:
        left, top, right, bottom = self._edges.min(axis=1).tolist()
        return (left, top), (-right, -bottom)

    def near(self, bounds: Bounds, margin: float) -> list[int]:
        """Their places in the list, in order."""
        (left, top), (right, bottom) = bounds
        limits = np.array([[right], [bottom], [-left], [-top]]) + margin
        found: list[int] = (self._edges <= limits).all(axis=0).nonzero()[0].tolist()
        return found


@lru_cache(4)
def barrier_boxes(terrain: Terrain) -> Boxes:
    return Boxes((each.points for each in terrain.barriers), terrain.grid.lattice_scale)


def cells_near(grid: Grid, bounds: Bounds, margin: float) -> tuple[slice, slice]:
    """Rows and columns that hold every cell within the margin."""
    (left, top), (right, bottom) = bounds
    first = grid.cell_at((left - margin, top - margin))
    last, ragged = grid.cell_at((right + margin, bottom + margin)), int(grid.is_hex)
    return (
        slice(max(0, first.y - ragged), max(0, last.y + 1 + ragged)),
        slice(max(0, first.x - ragged), max(0, last.x + 1 + ragged)),
    )
