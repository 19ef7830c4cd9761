"""Where a scene's picture and grid lie on Foundry's canvas, in whose pixels everything is given."""

import math
from pathlib import Path
from typing import NamedTuple

from game.files.maps.foundry.scene import Scene
from game.files.maps.game_map import checked_grid
from game.files.names import tidy_name
from game.grid.cells import CELL_FEET, Point
from game.grid.grid import Grid, Layout

_HEX_ROW = math.sqrt(3) / 2
_FEET_IN = {
    **dict.fromkeys(("", "ft", "feet", "foot", "'"), 1.0),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), CELL_FEET / 1.5),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 3.0),
}
_PIECES = (1 / 5, 1 / 2, 2, 3, 4)
"""Of our squares along one of the scene's, for grids of 1, 2.5, 10, 15 and 20 ft."""
_GRIDLESS, _SQUARES = 0, 1
_FLAT_HEXES, _EVEN_HEXES = (4, 5), (3, 5)


class Canvas(NamedTuple):
    grid: Grid
    origin: Point
    """The pixel at the grid's top left."""
    scale: float
    """Pixels from one cell's centre to the next."""
    corner: Point
    size: Point
    """These two are of the picture."""
    unit: float
    """Feet, as the game will count them, in one of the scene's units."""

    def to_point(self, x: float, y: float) -> Point:
        return (x - self.origin[0]) / self.scale, (y - self.origin[1]) / self.scale


def canvas_of(path: Path, scene: Scene, size: Point, warnings: list[str]) -> Canvas:
    """The grid holds the cells whose centres are on the picture. Raises FileError."""
    is_hex = scene.grid_type > _SQUARES
    cell = scene.grid_size * (_HEX_ROW if is_hex and scene.has_old_hexes else 1)
    left, top = _padding(scene, size, cell)
    corner = left - scene.shiftx, top - scene.shifty
    scale = cell / _pieces(scene, warnings)
    layout: Layout = "square"
    if is_hex:
        layout, origin, (columns, rows) = _hexes(scene, corner, size, scale)
    else:
        start = corner if scene.grid_type == _GRIDLESS else (left, top)
        (x, columns), (y, rows) = (
            _run(corner[i], size[i], start[i] + scale / 2, scale) for i in (0, 1)
        )
        origin = start[0] + x * scale, start[1] + y * scale
    grid = checked_grid(path, layout, columns, rows)
    unit = CELL_FEET * cell / scale / (scene.distance or CELL_FEET)
    return Canvas(grid, origin, scale, corner, size, unit)


def _padding(scene: Scene, size: Point, cell: float) -> Point:
    """The margin to the left of the picture and above it, which is of whole cells."""
    is_flat, steps = scene.grid_type in _FLAT_HEXES, [cell, cell]
    is_staggered = scene.grid_type > _SQUARES
    if is_staggered and scene.has_old_hexes:
        steps, is_staggered = [scene.grid_size] * 2, False
    elif is_staggered:
        steps[not is_flat] *= _HEX_ROW
    # Foundry multiplies by the reciprocal, and dividing would sometimes give a cell less or more.
    counts = [math.ceil(scene.padding * size[i] * (1 / steps[i])) for i in (0, 1)]
    margin = [counts[i] * steps[i] for i in (0, 1)]
    if is_staggered and counts[not is_flat] % 2:
        margin[is_flat] += cell / 2
    return margin[0], margin[1]


def _pieces(scene: Scene, warnings: list[str]) -> float:
    """How many cells of 5 ft go along one of the scene's."""
    units = tidy_name(scene.units[:20]).strip(".").lower()
    pieces = scene.distance * _FEET_IN.get(units, 0) / CELL_FEET
    # Many games count in cells, and many scenes give no distance that means anything.
    if not pieces or (scene.distance == 1 and not units):
        pieces = math.inf if units.startswith(("mi", "km", "kilo")) else 1
    if scene.grid_type == _GRIDLESS:
        warnings.append("it has no grid, so squares of 5 ft are laid over it at its own scale")
        return pieces if _PIECES[0] <= pieces <= _PIECES[-1] else 1
    if scene.grid_type == _SQUARES and any(math.isclose(pieces, each) for each in _PIECES):
        return round(pieces, 6)
    if not 0.5 < pieces < 1.5:
        across = f"{scene.distance:g} {units or 'ft'}"
        warnings.append(f"its cells are {across} across, and are played as 5 ft")
    return 1


def _run(start: float, length: float, first: float, step: float) -> tuple[int, int]:
    """Of centres at `first` + n * `step`, the first n within a stretch, and their count."""
    low = math.ceil((start - first) / step + 1e-6)
    return low, max(1, math.ceil((start + length - first) / step - 1e-6) - low)


def _hexes(
    scene: Scene, corner: Point, size: Point, cell: float
) -> tuple[Layout, Point, tuple[int, int]]:
    """A line is a row of pointy hexes or a column of flat ones."""
    is_flat = scene.grid_type in _FLAT_HEXES
    along, across = (1, 0) if is_flat else (0, 1)
    line, lines = _run(corner[across], size[across], cell / _HEX_ROW / 2, cell * _HEX_ROW)
    half, halves = _run(corner[along], size[along], 0, cell / 2)
    # In an "odd" grid, line 0 has a centre on the canvas's edge, and in an "even" one line 1 has.
    starts_first = (half + line + (scene.grid_type in _EVEN_HEXES)) % 2 == 0
    x, y, count = (half - 1) * cell / 2, line * cell * _HEX_ROW, (halves + 1) // 2
    if is_flat:
        return "flat-odd" if starts_first else "flat-even", (y, x), (lines, count)
    return "pointy-odd" if starts_first else "pointy-even", (x, y), (count, lines)
