"""Where the map lies on the table, at true scale."""

import math
from typing import NamedTuple

from game.draw.primitives.camera import Camera, Pixel
from game.grid.cells import Point
from game.grid.grid import Grid


def period(grid: Grid) -> Point:
    """The shortest slides, across and down, after which every cell lies where another did."""
    if not grid.is_hex:
        return 1, 1
    return (math.sqrt(3), 1) if grid.is_flat else (1, math.sqrt(3))


class Placement(NamedTuple):
    grid: Grid
    steps: tuple[int, int] = (0, 0)
    """Whole periods from the middle of the map to the middle of the table."""

    @property
    def centre(self) -> Point:
        (width, height), (across, down) = self.grid.extent, period(self.grid)
        return width / 2 + self.steps[0] * across, height / 2 + self.steps[1] * down

    def near(self, point: Point) -> "Placement":
        """With the table's middle as near the point as whole steps allow, and over the map."""
        x, y = (
            round((min(size, max(0, at)) - size / 2) / step)
            for at, size, step in zip(point, self.grid.extent, period(self.grid), strict=True)
        )
        return Placement(self.grid, (x, y))

    def moved(self, across: int, down: int) -> "Placement":
        (x, y), (wide, tall) = self.centre, period(self.grid)
        return self.near((x + across * wide, y + down * tall))

    def camera(self, size: tuple[int, int], cell: Pixel, quarter_turns: int = 0) -> Camera:
        """`cell` is the pixels from one centre to the next, across the surface and down it."""
        camera = Camera(*cell, quarter_turns=quarter_turns)
        return camera.placing(self.centre, (size[0] / 2, size[1] / 2))

    def showing(self, points: list[Point], room: Point) -> "Placement":
        """With the points in the middle of so many cells, wasting none beyond the map's edge."""
        if not points:
            return self
        spans = zip(zip(*points, strict=True), self.grid.extent, room, strict=True)
        x, y = (
            size / 2
            if size <= shown
            else min(size - shown / 2, max(shown / 2, (min(values) + max(values)) / 2))
            for values, size, shown in spans
        )
        return self.near((x, y))
