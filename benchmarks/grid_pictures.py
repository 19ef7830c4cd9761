"""Pictures whose grids are known: drawn, cropped and resized by seed, and what counts as right."""

import io
import math
import random
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, get_args

from PIL import Image, ImageDraw

from game.files.maps.game_map import GameMap
from game.grid.cells import Cell, Point
from game.grid.grid import Grid, Layout

Stroke = Literal["solid", "dashed", "dotted", "crosses"]
STROKES: tuple[Stroke, ...] = get_args(Stroke)
_TOLERANCE = 0.1
"""In cells."""
_SMALLEST_CELL = 24
_FINER = 3
"""Lines are drawn this many times too large and shrunk, to smooth them."""


@dataclass(frozen=True)
class Known:
    """A picture, and where its grid truly is. `scale` and `origin` are as in `MapArt`."""

    picture: Image.Image
    layout: Layout
    scale: Point
    origin: Point = (0, 0)

    def to_pixel(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale[0], self.origin[1] + point[1] * self.scale[1]

    def cells(self) -> list[Cell]:
        """All that touch the picture, and a few more."""
        xs, ys = (
            range(math.floor(-start / side * 1.16) - 2, math.ceil((end - start) / side * 1.16) + 1)
            for start, end, side in zip(self.origin, self.picture.size, self.scale, strict=True)
        )
        return [Cell(x, y) for y in ys for x in xs]

    def is_found_in(self, found: GameMap) -> bool:
        """The cells have the same shape and size, and none is over a tenth of a cell out."""
        grid, true, (width, height) = found.terrain.grid, Grid(self.layout, 1, 1), self.picture.size
        if grid.layout[0] != self.layout[0] or math.dist(found.art.scale, self.scale) > (
            _TOLERANCE * self.scale[0]
        ):
            return False
        for x, y in (self.to_pixel(true.centre(cell)) for cell in self.cells()):
            # Centres just off the picture count too, since their cells' edges are on it.
            if (
                abs(x - width / 2) <= (width + self.scale[0] * 1.01) / 2
                and abs(y - height / 2) <= (height + self.scale[1] * 1.01) / 2
            ):
                point = found.art.to_point((x, y))
                if math.dist(point, grid.centre(grid.cell_at(point))) > _TOLERANCE:
                    return False
        return True

    def cropped(self, rng: random.Random) -> "Known":
        """To 50-95% of each side. Neither the cut's start nor its length is near whole cells."""

        def cut(axis: int) -> tuple[int, int]:
            side = self.picture.size[axis]
            while True:
                length = round(side * rng.uniform(0.5, 0.95))
                start = rng.randrange(side - length)
                spans = length, start - self.origin[axis]
                if all(abs(math.remainder(each / self.scale[axis], 1)) > 0.15 for each in spans):
                    return start, start + length

        (left, right), (top, bottom) = cut(0), cut(1)
        origin = self.origin[0] - left, self.origin[1] - top
        return replace(self, picture=self.picture.crop((left, top, right, bottom)), origin=origin)

    def resized(self, rng: random.Random) -> "Known":
        """To 35-130%, but to no less than 24 pixels a cell."""
        factor = rng.uniform(max(0.35, _SMALLEST_CELL / self.scale[0]), 1.3)
        width, height = (round(side * factor) for side in self.picture.size)
        how = rng.choice([Image.Resampling.LANCZOS, Image.Resampling.BICUBIC])
        across, down = width / self.picture.width, height / self.picture.height
        scale, origin = ((x * across, y * down) for x, y in (self.scale, self.origin))
        return Known(self.picture.resize((width, height), how), self.layout, scale, origin)

    def lined(
        self, stroke: Stroke = "solid", width: float = 1.5, opacity: float = 0.4, ink: str = "black"
    ) -> "Known":
        """With its grid drawn on it. `width` is in pixels."""
        mask = Image.new("L", (self.picture.width * _FINER, self.picture.height * _FINER))
        draw, grid = ImageDraw.Draw(mask), Grid(self.layout, 1, 1)
        dots = max(4, round(self.scale[0] / width / (5 if grid.is_hex else 3)))
        spans = {
            "solid": [(0.0, 1.0)],
            "dashed": [(0, 0.15), (0.35, 0.65), (0.85, 1)],
            "dotted": [((each + 0.3) / dots, (each + 0.7) / dots) for each in range(dots)],
            "crosses": [(0, 0.2), (0.8, 1)],
        }[stroke]
        for cell in self.cells():
            ring = [self.to_pixel(corner) for corner in grid.outline(cell)]
            for (ax, ay), (bx, by) in pairwise(ring[: len(ring) // 2 + 1]):
                for span in spans:
                    ends = [(ax + (bx - ax) * t, ay + (by - ay) * t) for t in span]
                    line = [(x * _FINER, y * _FINER) for x, y in ends]
                    draw.line(line, round(255 * opacity), round(width * _FINER))
        picture = self.picture.copy()
        picture.paste(ink, mask=mask.reduce(_FINER))
        return replace(self, picture=picture)

    def tiled(self, box: tuple[int, int, int, int], across: int) -> "Known":
        """With a floor of this many tiles to a cell, within the box."""
        tile = self.scale[0] / across, self.scale[1] / across
        floor = Known(self.picture, "square", tile, self.origin).lined(opacity=0.45)
        picture = self.picture.copy()
        picture.paste(floor.picture.crop(box), box)
        return replace(self, picture=picture)

    def encoded(self, kind: str, quality: int = 85) -> bytes:
        self.picture.save(file := io.BytesIO(), kind, quality=quality, method=0, compress_level=1)
        return file.getvalue()
