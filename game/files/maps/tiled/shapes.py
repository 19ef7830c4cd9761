"""Objects' outlines, and the cells that they hold."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.files.maps.tiled.art import turned
from game.files.maps.tiled.model import Contents, MapObject, Pixel
from game.grid.cells import Cell
from game.grid.grid import HALF, Grid, LatticePoint

_STEPS_A_QUARTER = 6


def outline(thing: MapObject, contents: Contents) -> list[Pixel]:
    """An object's corners in its layer. A closed shape repeats the first; a point has one."""
    left, top, width, height = contents.box(thing)
    right, bottom = left + width, top + height
    points: list[Pixel]
    if thing.points:
        points = [*thing.points, *thing.points[: thing.shape == "polygon"]]
    elif thing.shape == "point" or not (width or height):
        points = [(0, 0)]
    elif not (width and height):
        points = [(left, top), (right, bottom)]
    elif thing.shape in ("ellipse", "capsule"):
        points = _rounded(width, height, thing.shape == "capsule")
    else:
        points = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    corners = (turned(point, thing.rotation) for point in points)
    return [(thing.at[0] + x, thing.at[1] + y) for x, y in corners]


def _rounded(width: float, height: float, is_capsule: bool) -> list[Pixel]:
    across, down = (min(width, height) / 2,) * 2 if is_capsule else (width / 2, height / 2)
    middles = [
        (width - across, height - down),
        (across, height - down),
        (across, down),
        (width - across, down),
    ]
    points = [
        (x + across * math.cos(angle), y + down * math.sin(angle))
        for quarter, (x, y) in enumerate(middles)
        for step in range(_STEPS_A_QUARTER + 1)
        for angle in [(quarter + step / _STEPS_A_QUARTER) * math.pi / 2]
    ]
    return [*points, points[0]]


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
    for (x1, y1), (x2, y2) in pairwise(ring):
        if y1 != y2:
            before = ((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1)) * np.sign(y2 - y1) < 0
            inside ^= ((y1 > y) != (y2 > y)) & before
    return rows[inside], columns[inside]


def _centres(
    grid: Grid, columns: NDArray[np.intp], rows: NDArray[np.intp]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """`Grid.lattice_centre` for arrays. Centres repeat every two columns and every two rows."""
    block = np.array([[grid.lattice_centre(Cell(x, y)) for x in range(3)] for y in range(3)])
    across, down = (block[2, 2] - block[0, 0]).tolist()
    first = block[rows % 2, columns % 2]
    return first[..., 0] + columns // 2 * across, first[..., 1] + rows // 2 * down


def lies_on_squares(grid: Grid, ring: tuple[LatticePoint, ...]) -> bool:
    """Whether an outline runs along the lines of a square grid."""
    on_corners = all(x % (2 * HALF) == y % (2 * HALF) == 0 for x, y in ring)
    return (
        not grid.is_hex
        and on_corners
        and all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(ring))
    )


def long_axis(grid: Grid, ring: tuple[LatticePoint, ...]) -> tuple[tuple[LatticePoint, ...], float]:
    """The line down the middle of a rectangle, and the rectangle's thickness in cells."""
    a, b, c, d = (grid.to_point(corner) for corner in ring[:4])
    if math.dist(a, b) > math.dist(b, c):
        a, b, c, d = d, a, b, c
    ends = (((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for p, q in ((a, b), (c, d)))
    return tuple(map(grid.to_lattice, ends)), math.dist(a, b)
