"""Points against lines and outlines: how near they are, and whether they are inside."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Cell, Point
from game.grid.grid import Grid, LatticePoint

_Floats: TypeAlias = NDArray[np.float64]
Points: TypeAlias = tuple[float | _Floats, float | _Floats]
"""An x and a y, which broadcast against each other and against the other points."""


def nearest_on_line(point: Points, a: Points, b: Points) -> tuple[_Floats, _Floats]:
    """The nearest place to `point` between `a` and `b`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / np.maximum(dx * dx + dy * dy, 1e-12)
    along = along.clip(0, 1)
    return a[0] + along * dx, a[1] + along * dy


def distance_to_line(point: Points, a: Points, b: Points) -> _Floats:
    """Past an end, it is the distance to that end.

    >>> distance_to_line((np.array([2, 7, -4]), 4), (0, 0), (4, 0)).round(2).tolist()
    [4.0, 5.0, 5.66]
    >>> float(distance_to_line((4, 5), (1, 1), (1, 1)))
    5.0
    """
    x, y = nearest_on_line(point, a, b)
    return np.hypot(point[0] - x, point[1] - y)


def is_inside(point: tuple[_Floats, _Floats], outline: Sequence[Point]) -> NDArray[np.bool_]:
    """Whether a closed outline holds each point."""
    x, y = point
    inside = np.zeros(np.broadcast(x, y).shape, np.bool_)
    for (ax, ay), (bx, by) in pairwise(outline):
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return inside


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
