"""The collision shapes that are drawn on tiles, as walls."""

import math
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pytmx import TiledObject

from game.files.maps.game_map import MapArt, Matrix, refuse_over
from game.files.maps.tiled.art import object_matrix, tile_matrix
from game.files.maps.tiled.contents import Contents
from game.files.maps.tiled.conventions import is_solid_shape
from game.files.maps.tiled.geometry import Pixel
from game.files.maps.tiled.shapes import outline
from game.files.maps.tiled.tile_data import TILE_BITS
from game.grid.cells import Cell, Point
from game.grid.grid import Axial, Grid

_Shapes = tuple[tuple[Point, ...], ...]

_FILLED = 0.45
"""Of a cell. Many tilesets give a wall its lower half."""
_LINE_WIDTH = 0.05
_ALONG_AN_EDGE = np.array([0.2, 0.5, 0.8])
_OUTWARDS = np.linspace(0, 0.97, 16)
_MOST_CORNERS = 400
"""Of one tile's shapes. Any more are left out."""
_FURTHEST = 12
"""Cells from the one that a tile is placed in."""


class Blocked(NamedTuple):
    """What a tile's shapes do to one cell."""

    step: Axial
    """From the cell that the tile is placed in."""
    is_filled: bool
    edges: int
    """A bit for each side of the cell's outline that a thin shape runs along."""


class Colliders:
    """A map's collision shapes. Each method raises FileError if they would take too long."""

    def __init__(self, contents: Contents, grid: Grid, art: MapArt) -> None:
        self._contents, self._grid, self._art = contents, grid, art
        self._work = self._corners = 0
        self._blocked, self._outlines = cache(self._measure), cache(self._read)

    def of_tile(self, gid: int) -> list[Blocked]:
        """For a tile in a layer, as it is flipped and turned there."""
        if not self._outlines(gid & TILE_BITS):
            return []
        (width, height), (across, down) = self._contents.geometry.cell, self._art.scale
        shapes = tuple(
            tuple(((x - width / 2) / across, (y - height / 2) / down) for x, y in shape)
            for shape in self._moved(gid, tile_matrix(self._contents, gid))
        )
        return self._blocked(shapes)

    def of_object(self, thing: TiledObject) -> list[list[Pixel]]:
        """In its layer's pixels."""
        if not self._outlines(thing.tile & TILE_BITS):
            return []
        shapes = self._moved(thing.tile, object_matrix(self._contents, thing))
        self._corners += sum(map(len, shapes))
        refuse_over(self._contents.path, self._corners, "corners")
        return shapes

    def _moved(self, gid: int, matrix: Matrix) -> list[list[Pixel]]:
        a, b, c, d, e, f = matrix
        shapes = self._outlines(gid & TILE_BITS)
        return [[(a * x + c * y + e, b * x + d * y + f) for x, y in shape] for shape in shapes]

    def _read(self, gid: int) -> list[list[Pixel]]:
        """In the tile's own pixels, and kept within its picture."""
        contents, shapes, corners = self._contents, [], 0
        width, height = (tile := contents.tile(gid)).sprite.size
        for thing in tile.colliders:
            if thing.tile or not is_solid_shape(contents.tags_of(thing)[0]):
                continue
            shape = outline(thing, contents)
            if len(shape) > 1 and (corners := corners + len(shape)) <= _MOST_CORNERS:
                shapes.append([(min(max(x, 0), width), min(max(y, 0), height)) for x, y in shape])
        return shapes

    def _measure(self, shapes: _Shapes) -> list[Blocked]:
        """The shapes are in true space, about the centre of the tile's cell."""
        grid, home = self._grid, Cell(0, 0)
        centre = np.array(grid.centre(home))
        corners = np.array(grid.outline(home)) - centre
        sides = np.roll(corners, -1, axis=0) - corners
        rim = corners[:, None] + sides[:, None] * _ALONG_AN_EDGE[:, None]
        rays = rim[:, :, None] * _OUTWARDS[:, None]
        points = np.clip(np.vstack(shapes), -_FURTHEST, _FURTHEST)
        low, high = points.min(axis=0), points.max(axis=0)
        first, last = grid.cell_at(tuple(centre + low)), grid.cell_at(tuple(centre + high))
        found = []
        for y in range(first.y - 1, last.y + 2):
            for x in range(first.x - 1, last.x + 2):
                middle = np.array(grid.centre(Cell(x, y))) - centre
                if (middle < low - 0.49).any() or (middle > high + 0.49).any():
                    continue
                self._work += 50 * len(shapes) + len(points)
                refuse_over(self._contents.path, self._work, "corners")
                held = np.logical_or.reduce([_holds(shape, middle + rays) for shape in shapes])
                share = (held * _OUTWARDS).mean() / _OUTWARDS.mean()
                is_filled = bool(held[0, 0, 0] or share >= _FILLED)
                edges = sum(1 << side for side in np.flatnonzero(held.any(axis=2).all(axis=1)))
                if is_filled or edges:
                    found.append(Blocked(grid.to_axial(Cell(x, y)), is_filled, int(edges)))
        return found


def _holds(shape: tuple[Point, ...], points: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether each point is within a closed shape, or on an open one."""
    (ax, ay), (bx, by) = np.array(list(pairwise(shape))).transpose(1, 2, 0)
    x, y, dx, dy = points[..., :1] - ax, points[..., 1:] - ay, bx - ax, by - ay
    if len(shape) > 3 and math.dist(shape[0], shape[-1]) < 1e-9:
        crosses = ((y < 0) != (y < dy)) & ((x * dy < y * dx) == (dy > 0))
        return np.asarray(crosses.sum(axis=-1) % 2 == 1)
    along = np.clip((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1e-12), 0, 1)
    return np.asarray((np.hypot(x - along * dx, y - along * dy) <= _LINE_WIDTH).any(axis=-1))
