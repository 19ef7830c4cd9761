"""A grid being lined up on a picture. Places are in the art's pixels."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from game.files.images import PictureError, size_of
from game.files.maps.game_map import MapArt, TileLayer
from game.files.maps.pictures import GridChoice, Placement
from game.grid.cells import Cell, Point
from game.grid.grid import Grid, Layout
from game.ui.screens.editor.model.picking import corner_at

Pair: TypeAlias = tuple[float, float]

MOST_LINES = 300
_STEADY_HAND = 0.07
"""How far from a corner a careful drag may end, in cells."""


def is_one_picture(art: MapArt) -> bool:
    stamps = [stamp for layer in art.layers for stamp in layer.stamps]
    is_laid_out = any(isinstance(layer, TileLayer) and layer.stamps for layer in art.layers)
    return len(stamps) == 1 and not is_laid_out


def whole_picture(art: MapArt) -> tuple[bytes, Pair]:
    """The file of art that `is_one_picture`, and its size. Empty if it is cut, turned or lost."""
    stamp = next(stamp for layer in art.layers for stamp in layer.stamps)
    (a, b, c, d, _, _), sprite = stamp.matrix, art.sprites[stamp.sprite]
    content = art.pictures.get(sprite.picture, b"")
    with suppress(PictureError):
        if min(a, d) > 0 and b == c == 0 and size_of(content) == sprite.size:
            return content, sprite.size
    return b"", sprite.size


@dataclass(frozen=True)
class GridAlignment:
    corner: Pair
    """The picture's top left."""
    size: Pair
    layout: Layout
    scale: Pair
    origin: Pair
    """As in `MapArt`."""
    pin: Pair
    """What stays put while the grid is stretched."""

    @classmethod
    def of(cls, art: MapArt, layout: Layout) -> "GridAlignment":
        stamp = next(stamp for layer in art.layers for stamp in layer.stamps)
        (a, b, c, d, e, f), (width, height) = stamp.matrix, art.sprites[stamp.sprite].size
        corners = [(x, y) for x in (0, width) for y in (0, height)]
        xs, ys = [a * x + c * y + e for x, y in corners], [b * x + d * y + f for x, y in corners]
        size = max(xs) - min(xs), max(ys) - min(ys)
        return cls((min(xs), min(ys)), size, layout, art.scale, art.origin, art.origin)

    @property
    def pitch(self) -> Pair:
        return Placement.of(MapArt(scale=self.scale), self.layout).pitch

    @property
    def _placement(self) -> Placement:
        (x, y), (left, top) = self.origin, self.corner
        return Placement(self.pitch, (x - left, y - top))

    @property
    def grid(self) -> Grid:
        return self._placement.grid_over((round(self.size[0]), round(self.size[1])), self.layout)

    def chosen(self, choice: GridChoice, size: Pair) -> "GridAlignment":
        """`size` is the picture's own, which the art may have stretched."""
        (across, down), (x, y) = choice.placement.scale(choice.grid.layout), choice.placement.offset
        wide, tall = self.size[0] / size[0], self.size[1] / size[1]
        origin = self.corner[0] + x * wide, self.corner[1] + y * tall
        scale = across * wide, down * tall
        return replace(self, layout=choice.grid.layout, scale=scale, origin=origin, pin=origin)

    def has_lines_of(self, other: "GridAlignment") -> bool:
        apart = math.dist((*self.scale, *self.origin), (*other.scale, *other.origin))
        return self.layout == other.layout and apart < 0.01

    def to_pixel(self, point: Point) -> Pair:
        return self.origin[0] + point[0] * self.scale[0], self.origin[1] + point[1] * self.scale[1]

    def crossing_near(self, pixel: Pair) -> Pair:
        x, y = ((pixel[axis] - self.origin[axis]) / self.scale[axis] for axis in (0, 1))
        return self.to_pixel(self.grid.to_point(corner_at(self.grid, (x, y))))

    def shifted(self, dx: float, dy: float) -> "GridAlignment":
        origin, pin = ((x + dx, y + dy) for x, y in (self.origin, self.pin))
        return replace(self, origin=origin, pin=pin)._tidied()

    def scaled(self, across: float, down: float) -> "GridAlignment":
        """Grown about the pin, unless that would make the cells absurd."""
        scale = self.scale[0] * across, self.scale[1] * down
        if not all(max(2, self.size[i] / MOST_LINES) <= scale[i] <= self.size[i] for i in (0, 1)):
            return self
        (x, y), (pin_x, pin_y) = self.origin, self.pin
        origin = pin_x + (x - pin_x) * across, pin_y + (y - pin_y) * down
        return replace(self, scale=scale, origin=origin)._tidied()

    def stretched(self, crossing: Pair, to: Pair, keep_shape: bool) -> "GridAlignment":
        """Grown about the pin so that a crossing comes as near as it can to a place."""
        old, new = ([end[axis] - self.pin[axis] for axis in (0, 1)] for end in (crossing, to))
        if math.hypot(*old) < self.scale[0] / 4:
            return self
        if keep_shape:
            factor = (old[0] * new[0] + old[1] * new[1]) / (old[0] ** 2 + old[1] ** 2)
            return self.scaled(factor, factor)
        return self.scaled(
            *(new[i] / old[i] if abs(old[i]) > self.scale[i] / 4 else 1 for i in (0, 1))
        )

    def filled(self, columns: int, rows: int | None = None) -> "GridAlignment":
        """So many cells from edge to edge. With no rows given, the cells are regular."""
        width, height = Grid(self.layout, columns, rows or 1).extent
        scale = self.size[0] / width, self.size[1] / height if rows else self.size[0] / width
        return replace(self, scale=scale, origin=self.corner, pin=self.corner)

    def measured(self, a: Pair, b: Pair, cells: int) -> "GridAlignment":
        """From a drag over a block of squares, or between the middles of hexes in a line."""
        dx, dy = abs(b[0] - a[0]), abs(b[1] - a[1])
        if self.layout == "square":
            # A drag along one side measures as well as one across the block.
            side = ((dx + dy) / 2 if min(dx, dy) > 0.8 * max(dx, dy) else max(dx, dy)) / cells
            layout: Layout = "square"
            origin = a
        else:
            side = math.hypot(dx, dy) / cells
            layout = (
                "flat-odd" if round(math.degrees(math.atan2(dy, dx)) / 30) % 2 else "pointy-odd"
            )
            x, y = Grid(layout, 1, 1).centre(Cell(0, 0))
            origin = a[0] - x * side, a[1] - y * side
        if not max(2, max(self.size) / MOST_LINES) <= side <= min(self.size):
            return self
        rough = replace(self, layout=layout, scale=(side, side), origin=origin, pin=a)._tidied()
        return rough._edge_to_edge(a, b) if layout == "square" else rough

    def _edge_to_edge(self, a: Pair, b: Pair) -> "GridAlignment":
        """Most pictures are a whole number of squares, so take such a grid if the drag fits it."""
        usual = self.size[0] / self.scale[0]
        fits = []
        for columns in range(max(1, math.floor(usual * 0.95)), math.ceil(usual * 1.05) + 1):
            exact = self.filled(columns)
            side = exact.scale[0]
            miss = max(math.dist(end, exact.crossing_near(end)) for end in (a, b)) / side
            if miss < _STEADY_HAND and abs(math.remainder(self.size[1] / side, 1)) < 0.03:
                fits.append((miss, columns))
        return self.filled(min(fits)[1]) if fits else self

    def _tidied(self) -> "GridAlignment":
        """The same lines, counted from the cell nearest to the picture's corner."""
        layout, (_, (x, y)) = self._placement.from_corner(self.layout)
        return replace(self, layout=layout, origin=(self.corner[0] + x, self.corner[1] + y))
