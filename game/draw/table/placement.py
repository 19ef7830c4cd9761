"""True scale on the table: where the map lies, and the card and rulers that check it."""

import math
from typing import NamedTuple

import pygame
from pygame import Rect

from game.draw.primitives import shapes, text, theme
from game.draw.primitives.camera import Camera, Pixel
from game.files.settings import MM_PER_INCH
from game.grid.cells import Point
from game.grid.grid import Grid

CARD_MM = (85.60, 53.98)
_CARD_CORNER_MM = 3.18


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


def draw_gauge(surface: pygame.Surface, inch: Pixel) -> None:
    """All three start from one corner, which stays where it is as the scale changes."""
    surface.fill(theme.BACKDROP)
    corner = round(min(surface.size) * 0.12)
    across, down = (per_inch / MM_PER_INCH for per_inch in inch)
    card = Rect(corner, corner, round(CARD_MM[0] * across), round(CARD_MM[1] * down))
    shapes.panel(surface, card, theme.ACCENT, _CARD_CORNER_MM * across)
    size = max(8, round(card.height / 7))
    text.draw(surface, "Bank card", card.center, size, theme.INK, bold=True, anchor="center")
    for axis in (0, 1):
        _draw_ruler(surface, corner, axis, inch[axis], 8, "in", -corner / 4)
        _draw_ruler(surface, corner, axis, inch[axis] / 2.54, 2, "cm", corner / 4)


def _draw_ruler(
    surface: pygame.Surface, corner: int, axis: int, unit: float, parts: int, name: str, tick: float
) -> None:
    """Both scales share one line, beside the card, with their ticks to either side."""
    base, width = corner // 2, max(1, round(corner / 110))
    size = max(9, round(corner / 7.5))
    every = 1 if unit > 2.2 * size else 5

    def oriented(along: float, aside: float) -> Pixel:
        return (aside, along) if axis else (along, aside)

    surface.fill(theme.TEXT, Rect(oriented(corner, base), oriented(surface.size[axis], width)))
    for step in range(int((surface.size[axis] - corner) / unit * parts) + 1):
        whole, part = divmod(step, parts)
        at = round(corner + step * unit / parts)
        length = tick * (0.8 if part == 0 else 0.5 if 2 * part == parts else 0.3)
        mark = Rect(oriented(at - width // 2, base), oriented(width, length))
        mark.normalize()
        surface.fill(theme.TEXT, mark)
        if part == 0 and whole % every == 0:
            label = str(whole) if whole else name
            text.draw(surface, label, oriented(at, base + 1.35 * tick), size, anchor="center")
