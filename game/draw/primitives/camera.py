"""Where the mat lies on a surface."""

from dataclasses import dataclass, replace

import pygame

from game.grid.cells import Point

Pixel = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Camera:
    """A view of the mat, which is turned, then scaled, and its corner (0, 0) put at `origin`.

    The two scales are pixels a cell along the surface's own axes. They differ on a display
    whose pixels are not square.
    """

    scale_x: float
    scale_y: float
    origin: Pixel = (0.0, 0.0)
    quarter_turns: int = 0
    """Clockwise."""

    @property
    def scale(self) -> float:
        """One figure for line widths and the like."""
        return (self.scale_x + self.scale_y) / 2

    def to_screen(self, point: Point) -> Pixel:
        x, y = point
        for _ in range(self.quarter_turns % 4):
            x, y = -y, x
        return self.origin[0] + x * self.scale_x, self.origin[1] + y * self.scale_y

    def to_mat(self, pixel: Pixel) -> Point:
        x = (pixel[0] - self.origin[0]) / self.scale_x
        y = (pixel[1] - self.origin[1]) / self.scale_y
        for _ in range(self.quarter_turns % 4):
            x, y = y, -x
        return x, y

    def panned(self, dx: float, dy: float) -> "Camera":
        return replace(self, origin=(self.origin[0] + dx, self.origin[1] + dy))

    def placing(self, point: Point, pixel: Pixel) -> "Camera":
        """Panned so that a point of the mat lies at this pixel."""
        x, y = self.to_screen(point)
        return self.panned(pixel[0] - x, pixel[1] - y)

    def zoomed(self, factor: float, at: Pixel) -> "Camera":
        """Zoomed so that what lies at this pixel stays there."""
        scaled = replace(self, scale_x=self.scale_x * factor, scale_y=self.scale_y * factor)
        return scaled.placing(self.to_mat(at), at)

    def bounds(self, area: pygame.Rect) -> tuple[Point, Point]:
        """The top left and bottom right of the part of the mat that an area shows."""
        (ax, ay), (bx, by) = self.to_mat(area.topleft), self.to_mat(area.bottomright)
        return (min(ax, bx), min(ay, by)), (max(ax, bx), max(ay, by))

    def rect(self, a: Point, b: Point) -> pygame.Rect:
        """The pixels between two opposite corners."""
        (ax, ay), (bx, by) = self.to_screen(a), self.to_screen(b)
        rect = pygame.Rect(round(ax), round(ay), round(bx) - round(ax), round(by) - round(ay))
        rect.normalize()
        return rect

    @classmethod
    def fitting(cls, extent: Point, area: pygame.Rect) -> "Camera":
        """The whole mat, as large as it fits, in the middle of the area."""
        scale = max(1e-3, min(area.width / extent[0], area.height / extent[1]))
        return cls(scale, scale).placing((extent[0] / 2, extent[1] / 2), area.center)
