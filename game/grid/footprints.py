"""The cells that a figure of each size stands on."""

from functools import cache, lru_cache
from typing import Literal, TypeAlias

from game.grid.cells import Cell, Point
from game.grid.grid import HEX_STEPS, Axial, Grid, Layout

Size: TypeAlias = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]

_SPANS: dict[Size, int] = {"large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}
BIG = frozenset(_SPANS)
"""The sizes that take up more than one cell."""
TINY: frozenset[Size] = frozenset({"fine", "diminutive", "tiny"})
"""The sizes that share a cell, and have no reach."""


def span(size: Size) -> int:
    """How many squares wide a figure is."""
    return _SPANS.get(size, 1)


@cache
def footprint_offsets(layout: Layout, size: Size) -> tuple[Axial, ...]:
    """Offsets from a figure's own cell: the highest on the screen, and of those the leftmost."""
    across = span(size)
    if layout == "square" or across == 1:
        return tuple((x, y) for y in range(across) for x in range(across))
    shape = {(0, 0)} if across % 2 else {(0, 0), (1, 0), (0, 1)}
    for _ring in range((across - 1) // 2):
        shape |= {(q + dq, r + dr) for q, r in shape for dq, dr in HEX_STEPS}
    grid = Grid(layout, 1, 1)
    ordered = sorted(shape, key=lambda axial: grid.lattice_centre(grid.from_axial(axial))[::-1])
    first_q, first_r = ordered[0]
    return tuple((q - first_q, r - first_r) for q, r in ordered)


def footprint(grid: Grid, at: Cell, size: Size) -> tuple[Cell, ...]:
    """The cells under a figure at `at`, that one first. Some may be off the map."""
    return _big_footprint(grid, at, size) if size in BIG else (at,)


@lru_cache(maxsize=8192)
def _big_footprint(grid: Grid, at: Cell, size: Size) -> tuple[Cell, ...]:
    return tuple(grid.moved(at, offset) for offset in footprint_offsets(grid.layout, size))


@lru_cache(maxsize=4096)
def middle(grid: Grid, at: Cell, size: Size) -> Point:
    """The centre of a figure's whole space."""
    centres = [grid.centre(cell) for cell in footprint(grid, at, size)]
    return sum(x for x, _ in centres) / len(centres), sum(y for _, y in centres) / len(centres)


def place_at(grid: Grid, point: Point, size: Size) -> Cell:
    """Where a figure of this size stands if its middle is as near the point as can be."""
    cell = grid.cell_at(point)
    x, y = middle(grid, cell, size)
    cx, cy = grid.centre(cell)
    return grid.cell_at((point[0] - x + cx, point[1] - y + cy))
