"""Where Tiled puts cells, in its pixels."""

import math
from typing import NamedTuple, TypeAlias

from game.files.maps.pictures import Placement
from game.grid.grid import Layout

Pixel: TypeAlias = tuple[float, float]


class Geometry(NamedTuple):
    """The layout and the measurements of a Tiled map's cells."""

    layout: Layout
    cell: tuple[int, int]
    """The size of the box round one cell."""
    pitch: tuple[int, int]
    """From one column to the next, and from one row to the next."""

    @classmethod
    def of(cls, layout: Layout, width: int, height: int, side: int) -> "Geometry":
        """From a map's `tilewidth`, `tileheight` and `hexsidelength`."""
        if layout == "square":
            return cls(layout, (width, height), (width, height))
        if layout.startswith("flat"):
            tip, down = (width - side) // 2, height // 2 * 2
            return cls(layout, (2 * tip + side, down), (tip + side, down))
        tip, across = (height - side) // 2, width // 2 * 2
        return cls(layout, (across, 2 * tip + side), (across, tip + side))

    def box(self, first: tuple[int, int], size: tuple[int, int]) -> tuple[int, int, int, int]:
        """The left, top, width and height of a block of cells."""
        (columns, rows), (across, down) = size, self.pitch
        width, height = (columns - 1) * across + self.cell[0], (rows - 1) * down + self.cell[1]
        if self.layout.startswith("pointy") and rows > 1:
            width += across // 2
        if self.layout.startswith("flat") and columns > 1:
            height += down // 2
        return first[0] * across, first[1] * down, width, height

    def placement(self, first: tuple[int, int] = (0, 0)) -> Placement:
        """Where a grid of regular cells lies, if its centres are Tiled's from this cell on."""
        x, y = (math.prod(pair) * 1.0 for pair in zip(first, self.pitch, strict=True))
        # A regular hex's centre is two thirds of a pitch from its tip.
        if self.layout.startswith("flat"):
            x += self.cell[0] / 2 - self.pitch[0] * 2 / 3
        elif self.layout.startswith("pointy"):
            y += self.cell[1] / 2 - self.pitch[1] * 2 / 3
        return Placement(self.pitch, (x, y))
