"""Square and hex geometry.

Three coordinate systems meet here:

- a `Cell` is Tiled's column and row;
- a `Point` is true space, in which neighbouring centres are 1 apart and hexes are regular;
- a `LatticePoint` is true space scaled so that every centre and corner is a whole number, which
  makes sight exact. On hexes one axis is stretched by the square root of 3, so measure lengths
  and angles on points.
"""

import math
from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet, Point

Layout: TypeAlias = Literal["square", "pointy-odd", "pointy-even", "flat-odd", "flat-even"]
"""For hexes, the second word is Tiled's stagger index: which rows or columns are shifted."""

LatticePoint: TypeAlias = tuple[int, int]

Axial: TypeAlias = tuple[int, int]
"""Coordinates in which a step is the same offset everywhere. On squares, the cell itself."""

HALF = 128
"""Lattice units in half a square."""

SQUARE_STEPS: tuple[Axial, ...] = (
    (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1),
)  # fmt: skip
HEX_STEPS: tuple[Axial, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

_SQUARE_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_POINTY_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_FLAT_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
_ACROSS = 2.0 * HALF
_ALONG = _ACROSS * math.sqrt(3)


class Grid(Struct, frozen=True, forbid_unknown_fields=True):
    layout: Layout
    width: int
    height: int

    @property
    def is_hex(self) -> bool:
        return self.layout != "square"

    @property
    def is_flat(self) -> bool:
        return self.layout[0] == "f"

    @property
    def steps(self) -> tuple[Axial, ...]:
        """The offsets to a cell's neighbours. On squares the four straight ones come first."""
        return HEX_STEPS if self.is_hex else SQUARE_STEPS

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order."""
        return (Cell(x, y) for y in range(self.height) for x in range(self.width))

    def shift(self, line: int) -> int:
        """1 if this row of pointy hexes, or column of flat ones, is shifted by half a cell."""
        return (line + (self.layout[-1] == "n")) & 1

    def to_axial(self, cell: Cell) -> Axial:
        x, y = cell
        if self.layout == "square":
            return x, y
        return (x, y - self._lean(x)) if self.is_flat else (x - self._lean(y), y)

    def from_axial(self, axial: Axial) -> Cell:
        q, r = axial
        if self.layout == "square":
            return Cell(q, r)
        return Cell(q, r + self._lean(q)) if self.is_flat else Cell(q + self._lean(r), r)

    def _lean(self, line: int) -> int:
        return (line + (self.layout[-1] == "n")) >> 1

    def moved(self, cell: Cell, offset: Axial) -> Cell:
        """The cell at this offset, which may be off the map."""
        q, r = self.to_axial(cell)
        return self.from_axial((q + offset[0], r + offset[1]))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The neighbours that are on the map."""
        q, r = self.to_axial(cell)
        return [
            near for dq, dr in self.steps if (near := self.from_axial((q + dq, r + dr))) in self
        ]

    def on_edge(self, cell: Cell) -> bool:
        return cell.x in (0, self.width - 1) or cell.y in (0, self.height - 1)

    def steps_between(self, a: Cell, b: Cell) -> int:
        """Steps from one cell to the other in the open, which is how reach is counted."""
        if self.layout == "square":
            return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
        (aq, ar), (bq, br) = self.to_axial(a), self.to_axial(b)
        return max(abs(aq - bq), abs(ar - br), abs(aq - bq + ar - br))

    def feet_between(self, a: Cell, b: Cell, diagonals: Diagonals = "5-10-5") -> Feet:
        """The distance in the open, which is how range is counted.

        >>> Grid("square", 9, 9).feet_between(Cell(0, 0), Cell(3, 3))
        20
        """
        if self.layout != "square" or diagonals == "5":
            return self.steps_between(a, b) * CELL_FEET
        across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
        return (across + down // 2 if across > down else down + across // 2) * CELL_FEET

    def feet_apart(self, a: Cell, b: Cell, diagonals: Diagonals, rise: Feet) -> Feet:
        """`feet_between`, with one of them so much higher.

        >>> Grid("square", 9, 9).feet_apart(Cell(0, 0), Cell(6, 1), "5-10-5", 20)
        40
        """
        if self.is_hex:
            axes = [self.steps_between(a, b), rise // CELL_FEET]
        else:
            axes = [abs(a[0] - b[0]), abs(a[1] - b[1]), rise // CELL_FEET]
        *_, second, longest = sorted(axes)
        return (longest + second // 2 * (self.is_hex or diagonals != "5")) * CELL_FEET

    def steps_apart(self, a: Cell, b: Cell, rise: Feet) -> int:
        """`steps_between`, with one of them so much higher."""
        return self.feet_apart(a, b, "5", rise) // CELL_FEET

    @property
    def lattice_scale(self) -> tuple[float, float]:
        """Lattice units in one cell's width of true space, across and down."""
        if not self.is_hex:
            return _ACROSS, _ACROSS
        return (_ALONG, _ACROSS) if self.is_flat else (_ACROSS, _ALONG)

    def to_lattice(self, point: Point) -> LatticePoint:
        across, down = self.lattice_scale
        return round(point[0] * across), round(point[1] * down)

    def to_point(self, lattice: LatticePoint) -> Point:
        across, down = self.lattice_scale
        return lattice[0] / across, lattice[1] / down

    def lattice_centre(self, cell: Cell) -> LatticePoint:
        x, y = cell
        if not self.is_hex:
            return (2 * x + 1) * HALF, (2 * y + 1) * HALF
        if self.is_flat:
            return (3 * x + 2) * HALF, (2 * y + 1 + self.shift(x)) * HALF
        return (2 * x + 1 + self.shift(y)) * HALF, (3 * y + 2) * HALF

    def lattice_outline(self, cell: Cell) -> tuple[LatticePoint, ...]:
        """The cell's corners, clockwise on the screen."""
        x, y = self.lattice_centre(cell)
        corners: tuple[LatticePoint, ...] = _SQUARE_CORNERS
        if self.is_hex:
            corners = _FLAT_CORNERS if self.is_flat else _POINTY_CORNERS
        return tuple((x + dx * HALF, y + dy * HALF) for dx, dy in corners)

    def centre(self, cell: Cell) -> Point:
        return self.to_point(self.lattice_centre(cell))

    def outline(self, cell: Cell) -> list[Point]:
        return [self.to_point(corner) for corner in self.lattice_outline(cell)]

    @property
    def extent(self) -> Point:
        """The size of the smallest rectangle from (0, 0) that holds every cell."""
        if not self.is_hex:
            return self.width, self.height
        if self.is_flat:
            return self.to_point(((3 * self.width + 1) * HALF, (2 * self.height + 1) * HALF))
        return self.to_point(((2 * self.width + 1) * HALF, (3 * self.height + 1) * HALF))

    def cell_at(self, point: Point) -> Cell:
        """The cell whose outline holds the point, which may be off the map."""
        if not self.is_hex:
            return Cell(math.floor(point[0]), math.floor(point[1]))
        pitch = math.sqrt(3) / 2
        x, y = (point[0] / pitch, point[1]) if self.is_flat else (point[0], point[1] / pitch)
        near = (Cell(math.floor(x) - dx, math.floor(y) - dy) for dx in (0, 1) for dy in (0, 1))
        return min(near, key=lambda cell: math.dist(self.centre(cell), point))
