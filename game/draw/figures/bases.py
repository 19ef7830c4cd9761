"""Where a figure's base lies on the mat, and how large it is."""

from collections.abc import Iterable
from functools import lru_cache

from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.board.templates import CORNERS
from game.grid.cells import Cell, Point
from game.grid.footprints import Size, footprint, middle, span
from game.grid.grid import Grid

_SQUARE_BASES: dict[Size, float] = {"tiny": 0.56, "small": 0.8, "medium": 0.9}
_TINY_APART = 0.48
_HEX_BASES: dict[Size, float] = {"large": 1.55, "huge": 2.55, "gargantuan": 3.3}


def base_width(grid: Grid, size: Size) -> float:
    """A token's diameter, in cells."""
    if size in _SQUARE_BASES:
        return _SQUARE_BASES[size]
    return _HEX_BASES[size] if grid.is_hex else span(size) - 0.15


_middle = lru_cache(4096)(middle)


def centre_of(state: State, figure: Figure) -> Point:
    x, y = _middle(state.terrain.grid, figure.cell, figure.stats.size)
    if figure.stats.size != "tiny":
        return x, y
    # In a corner, so that it shows beside whoever shares its cell.
    across, down = CORNERS[(figure.number or 0) % len(CORNERS)]
    return x + (across - 0.5) * _TINY_APART, y + (down - 0.5) * _TINY_APART


def cells_covered(grid: Grid, figure: Figure, places: Iterable[Position]) -> set[Cell]:
    cells = (at for at in places if isinstance(at, Cell))
    return {cell for at in cells for cell in footprint(grid, at, figure.stats.size)}
