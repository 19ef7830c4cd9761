"""Lines between cells' centres, worked exactly on the grid's lattice."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from game.grid.cells import Cell
from game.grid.grid import Grid, LatticePoint

_Side: TypeAlias = tuple[LatticePoint, LatticePoint]


def _turn(a: LatticePoint, b: LatticePoint, c: LatticePoint) -> int:
    """Its sign says on which hand of the line from a to b the point c lies."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _touches(line: _Side, side: _Side) -> bool:
    """Running along a side is not crossing it."""
    hands = _turn(*line, side[0]), _turn(*line, side[1])
    return any(hands) and hands[0] * hands[1] <= 0 > _turn(*side, line[0]) * _turn(*side, line[1])


@lru_cache(maxsize=256)
def _outer_sides(grid: Grid, space: tuple[Cell, ...]) -> list[_Side]:
    outlines = [grid.lattice_outline(cell) for cell in space]
    sides = {(corners[i - 1], corner) for corners in outlines for i, corner in enumerate(corners)}
    return [(a, b) for a, b in sides if (b, a) not in sides]


@lru_cache(maxsize=1024)
def crosses_opposite_sides(grid: Grid, a: Cell, b: Cell, space: tuple[Cell, ...]) -> bool:
    """A corner belongs to both the sides that meet at it."""
    line = grid.lattice_centre(a), grid.lattice_centre(b)
    crossed = [side for side in _outer_sides(grid, space) if _touches(line, side)]
    headings = {(end[0] - start[0], end[1] - start[1]) for start, end in crossed}
    return any((-x, -y) in headings for x, y in headings)


def in_the_line(grid: Grid, a: Cell, b: Cell, centres: Mapping[Cell, LatticePoint]) -> Cell | None:
    """One of the cells that lies in the way, unless a line a hair to one side clears them all."""
    line = grid.lattice_centre(a), grid.lattice_centre(b)
    length = grid.steps_between(a, b)
    left = right = None
    # On hexes a line can clip the cells just outside the box that its ends span.
    across, down = (range(min(ends) - 1, max(ends) + 2) for ends in zip(a, b, strict=True))
    if not (boxed := [cell for cell in centres if cell[0] in across and cell[1] in down]):
        return None
    # Every cell is the same shape, so its corners lie as far to each hand of its centre.
    width = max(_turn(*line, corner) for corner in grid.lattice_outline(a))
    (ax, ay), (bx, by) = line
    for cell in boxed:
        x, y = centres[cell]
        aside = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        if -width <= aside <= width and _is_between(grid, a, cell, b, length):
            left = cell if -width <= aside < width else left
            right = cell if -width < aside <= width else right
    return left if right else None


def _is_between(grid: Grid, a: Cell, cell: Cell, b: Cell, length: int) -> bool:
    return 0 < grid.steps_between(a, cell) <= length >= grid.steps_between(cell, b) > 0
