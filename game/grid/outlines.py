"""The cells inside an outline."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Cell
from game.grid.grid import Grid, LatticePoint


def cells_held(
    grid: Grid, ring: tuple[LatticePoint, ...]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of the cells whose centres a closed outline holds.

    A centre on the outline belongs to the shape to its right or below, so that shapes which share
    an edge share no cell.
    """
    xs, ys = zip(*ring, strict=True)
    low, high = (grid.cell_at(grid.to_point((end(xs), end(ys)))) for end in (min, max))
    left, top = min(max(0, low.x - 1), grid.width), min(max(0, low.y - 1), grid.height)
    rows, columns = np.mgrid[
        top : max(top, min(grid.height, high.y + 2)), left : max(left, min(grid.width, high.x + 2))
    ]
    x, y = _centres(grid, columns, rows)
    inside = np.zeros(rows.shape, bool)
    if not inside.size:
        return rows[inside], columns[inside]
    tops, bottoms = y.min(axis=1), y.max(axis=1)
    for (x1, y1), (x2, y2) in pairwise(ring):
        if y1 != y2:
            near = slice(bottoms.searchsorted(min(y1, y2)), tops.searchsorted(max(y1, y2)))
            side = (x[near] - x1) * (y2 - y1) - (y[near] - y1) * (x2 - x1)
            inside[near] ^= ((y1 > y[near]) != (y2 > y[near])) & (side * np.sign(y2 - y1) < 0)
    return rows[inside], columns[inside]


def _centres(
    grid: Grid, columns: NDArray[np.intp], rows: NDArray[np.intp]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """`Grid.lattice_centre` for arrays. Centres repeat every two columns and every two rows."""
    block = np.array([[grid.lattice_centre(Cell(x, y)) for x in range(3)] for y in range(3)])
    across, down = (block[2, 2] - block[0, 0]).tolist()
    first = block[rows % 2, columns % 2]
    return first[..., 0] + columns // 2 * across, first[..., 1] + rows // 2 * down
