"""Bursts, cones and lines: which cells each one catches. All of it is whole-number arithmetic."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import Annotated, Literal, TypeAlias

import numpy as np
from msgspec import Meta, Struct

from game.board.board import Board
from game.board.terrain import Ground
from game.grid.cells import CELL_FEET, MOST_HEIGHT, Cell, Diagonals, Feet, Point
from game.grid.footprints import BIG, Size, footprint, middle
from game.grid.grid import Axial, Grid

Shape: TypeAlias = Literal["burst", "cone", "line"]
Corner: TypeAlias = tuple[Literal[0, 1], Literal[0, 1]]
"""Of a square: across and down from its top left."""
CORNERS: tuple[Corner, ...] = ((0, 0), (1, 0), (0, 1), (1, 1))


class Template(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A burst, cone or line as it lies on the grid."""

    shape: Shape
    feet: Annotated[Feet, Meta(ge=0)]
    """A burst's radius, or the length of a cone or a line."""
    origin: Cell
    """A burst's middle. A cone or a line starts at this cell's edge, and leaves it out."""
    aim: Cell | None = None
    """Any other cell in the direction of a cone or a line, even one off the map."""
    corner: Corner | None = None
    """A burst is centred on this corner of the origin, and not on its middle."""
    around: Size = "medium"
    """A burst spreads from the whole space of a figure so big, standing at the origin."""
    height: Annotated[Feet, Meta(ge=0, le=MOST_HEIGHT)] = 0
    """Of the origin, if that is in the air."""
    both_ways: bool = False
    """A line runs so far to either side of its origin, and takes that in."""

    def centre(self, grid: Grid) -> Point:
        x, y = middle(grid, self.origin, self.around)
        return (x + self.corner[0] - 0.5, y + self.corner[1] - 0.5) if self.corner else (x, y)


def nearest_corner(grid: Grid, point: Point) -> Corner:
    """Of the cell that the point is in."""
    x, y = grid.centre(grid.cell_at(point))
    return CORNERS[(point[0] > x) + 2 * (point[1] > y)]


def wall_across(grid: Grid, feet: Feet, start: Cell, middle: Cell) -> Template:
    """A line so long, square to the way from `start` to its middle."""
    (x, y), (to_x, to_y) = grid.centre(start), grid.centre(middle)
    across = (y - to_y, to_x - x) if start != middle else (1, 0)
    aim = grid.cell_at((to_x + 8 * across[0], to_y + 8 * across[1]))
    return Template("line", (feet - CELL_FEET) // 2, middle, aim, both_ways=True)


@lru_cache(maxsize=64)
def cells_caught(
    board: Board, template: Template, diagonals: Diagonals = "5-10-5"
) -> frozenset[Cell]:
    """The cells of the shape that its origin sees. Pass the battle's rule for diagonals."""
    grid, origin, aim = board.grid, template.origin, template.aim
    if origin not in grid or board.terrain.ground_at(origin) == Ground.WALL:
        return frozenset()
    if template.corner:
        return _from_crossing(board, origin, template.corner, template.feet, diagonals)
    if template.around in BIG:
        under = footprint(grid, origin, template.around)
        bursts = (Template("burst", template.feet, cell) for cell in under)
        return frozenset().union(*(cells_caught(board, burst, diagonals) for burst in bursts))
    if template.shape == "burst":
        cells = _in_sight(board, origin, template.feet)
    elif aim is None or aim == origin:
        return frozenset()
    elif template.shape == "line":
        cells = _line(board, origin, aim, template.feet)
        if template.both_ways:
            behind = grid.moved(origin, _offset(grid, aim, origin))
            halves = (cells, _line(board, origin, behind, template.feet))
            lines = (
                [c for c in half if grid.feet_between(origin, c, diagonals) <= template.feet]
                for half in halves
            )
            return frozenset(chain(*(_unbroken(grid, [origin, *half]) for half in lines)))
    else:
        inside, way = _in_hex_cone if grid.is_hex else _in_square_cone, _offset(grid, origin, aim)
        near = _in_sight(board, origin, template.feet)
        cells = (cell for cell in near if inside(way, _offset(grid, origin, cell)))
    return frozenset(c for c in cells if grid.feet_between(origin, c, diagonals) <= template.feet)


def _unbroken(grid: Grid, line: list[Cell]) -> list[Cell]:
    """With a cell beside each diagonal step, so that no one slips through."""
    return line if grid.is_hex else [*line, *(Cell(a.x, b.y) for a, b in pairwise(line))]


def _from_crossing(
    board: Board, origin: Cell, corner: Corner, feet: Feet, diagonals: Diagonals
) -> frozenset[Cell]:
    """A square is caught if its far corner is. A wall along the crossing keeps it to one side."""
    x, y = origin.x + corner[0], origin.y + corner[1]
    beside = [Cell(x - left, y - up) for left, up in CORNERS]

    def feet_to(cell: Cell) -> Feet:
        return board.grid.feet_between(Cell(x, y), _far_corner(x, y, cell), diagonals)

    eyes = (cell for cell in beside if board.sees(origin, cell))
    seen = {cell for eye in eyes for cell in _in_sight(board, eye, feet)}
    return frozenset(cell for cell in seen if feet_to(cell) <= feet)


def _far_corner(x: int, y: int, cell: Cell) -> Cell:
    return Cell(cell.x + (cell.x >= x), cell.y + (cell.y >= y))


def carries_to(
    grid: Grid, template: Template, cell: Cell, rise: Feet, diagonals: Diagonals
) -> bool:
    """Whether it reaches so far above or below its origin, at one of the cells that it catches."""
    starts = footprint(grid, template.origin, template.around)
    if template.corner:
        x, y = template.origin.x + template.corner[0], template.origin.y + template.corner[1]
        starts, cell = (Cell(x, y),), _far_corner(x, y, cell)
    return any(grid.feet_apart(start, cell, diagonals, rise) <= template.feet for start in starts)


def _in_sight(board: Board, origin: Cell, feet: Feet) -> Iterator[Cell]:
    seen = board.field_of_view(origin, feet // CELL_FEET)
    return (Cell(x, y) for y, x in np.argwhere(seen).tolist())


def _offset(grid: Grid, origin: Cell, cell: Cell) -> Axial:
    (q, r), (to_q, to_r) = grid.to_axial(origin), grid.to_axial(cell)
    return to_q - q, to_r - r


def _clockwise(way: Axial, offset: Axial) -> int:
    """In proportion to how far the offset lies to the right of the way."""
    return way[0] * offset[1] - way[1] * offset[0]


def _in_square_cone(way: Axial, offset: Axial) -> bool:
    # The point of the cone is where the way leaves the origin's square: at way / scale.
    scale = 2 * max(abs(way[0]), abs(way[1]))
    x, y = offset[0] * scale - way[0], offset[1] * scale - way[1]
    return abs(_clockwise(way, (x, y))) <= way[0] * x + way[1] * y


def _in_hex_cone(way: Axial, offset: Axial) -> bool:
    # The way plus itself turned by 60 degrees points 30 degrees to that side. With just one edge
    # included, six cones tile the mat, so each has n cells at n steps.
    q, r = way
    left, right = (2 * q + r, r - q), (q - r, q + 2 * r)
    return _clockwise(left, offset) > 0 >= _clockwise(right, offset)


def _line(board: Board, origin: Cell, aim: Cell, feet: Feet) -> Iterator[Cell]:
    grid, cell = board.grid, origin
    # A line that squeezes through a doorway to its aim is not stopped by the jambs.
    sure = grid.steps_between(origin, aim) if board.sees(origin, aim) else 0
    for steps in range(1, feet // CELL_FEET + 1):
        cell = _next_in_line(board, origin, aim, cell)
        if board.sees(origin, cell):
            yield cell
        elif steps > sure:
            return


def _next_in_line(board: Board, origin: Cell, aim: Cell, cell: Cell) -> Cell:
    """The next cell out that is nearest the line. Of two, the one in sight, or the right."""
    grid = board.grid
    way, steps = _offset(grid, origin, aim), grid.steps_between(origin, cell) + 1

    def is_onward(near: Cell) -> bool:
        q, r = _offset(grid, origin, near)
        ahead = 2 * (q * way[0] + r * way[1]) + grid.is_hex * (q * way[1] + r * way[0])
        return ahead > 0 and grid.steps_between(origin, near) == steps

    def stray(near: Cell) -> tuple[int, bool, int]:
        right = _clockwise(way, _offset(grid, origin, near))
        return abs(right), not board.sees(origin, near), -right

    return min(filter(is_onward, (grid.moved(cell, step) for step in grid.steps)), key=stray)
