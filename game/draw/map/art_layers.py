"""Draws any rectangle of a map's layers at one scale."""

import math
from collections.abc import Iterable
from itertools import product, repeat
from typing import Literal, TypeAlias
from weakref import WeakValueDictionary

import numpy as np
import pygame
from numpy.typing import NDArray

from game.draw.map import art_warp
from game.draw.map.art_sprites import Sprites, clear_surface
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.sprites import SurfaceCache
from game.files.maps.game_map import MapArt, Matrix, Stamp, StampLayer, TileLayer

Style: TypeAlias = Literal["tiled", "crisp", "smooth"]
"""Never blend pixels; blend them only to shrink; blend them always."""
Scale: TypeAlias = tuple[float, float]

_Edges: TypeAlias = tuple[int, int, int, int]
_Layer: TypeAlias = TileLayer | StampLayer
_Layout: TypeAlias = tuple[list[Matrix], NDArray[np.int64]]

_LARGEST_KEPT = 1024 * 1024
"""Pixels. A stamp that comes out larger is drawn afresh for each area, and only that much of it."""
_STRIP = 3_000
"""The pixels that are warped without a pause."""


class LayerPainter:
    """Draws the layers. No pixel's colour depends on the area asked for, so areas join exactly."""

    def __init__(self, art: MapArt, style: Style) -> None:
        self._art, self._style = art, style
        self._sprites = Sprites(art)
        self._made = SurfaceCache(80_000_000)
        self._cells = {
            index: layer.cell_array()
            for index, layer in enumerate(art.layers)
            if isinstance(layer, TileLayer)
        }
        self._ready: WeakValueDictionary[object, pygame.Surface] = WeakValueDictionary()
        """Tiles by their numbers, which is quicker than by what they are made of."""
        self._laid_out: dict[tuple[int, Scale], _Layout] = {}

    def drawing(
        self, surface: pygame.Surface, corner: tuple[int, int], scale: Scale
    ) -> PaintJob[None]:
        """Draw on a 32-bit surface whose top left is at `corner` of the art at this scale."""
        area = (*corner, corner[0] + surface.width, corner[1] + surface.height)
        for index, layer in enumerate(self._art.layers):
            if not layer.stamps:
                continue
            if (index, scale) not in self._laid_out:
                self._laid_out[index, scale] = yield from self._laying_out(layer, scale)
            if isinstance(layer, TileLayer):
                yield from self._tiles(surface, index, layer, scale, area)
            else:
                yield from self._stamps(surface, index, layer, scale, area)

    def _laying_out(self, layer: _Layer, scale: Scale) -> PaintJob[_Layout]:
        """The scaled matrix of each stamp in a layer, and the edges of what each covers."""
        shift = layer.origin if isinstance(layer, TileLayer) else (0, 0)
        matrices, edges = [], np.empty((4, len(layer.stamps)), np.int64).T
        for number, stamp in enumerate(layer.stamps):
            matrices.append(_scaled(stamp.matrix, shift, scale))
            edges[number] = art_warp.bounds(self._art.sprites[stamp.sprite].size, matrices[-1])
            yield
        return matrices, edges

    def _tiles(
        self, surface: pygame.Surface, index: int, layer: TileLayer, scale: Scale, area: _Edges
    ) -> PaintJob[None]:
        matrices, edges = self._laid_out[index, scale]
        pitch = np.multiply(layer.pitch, scale)
        left, top = np.maximum(0, (area[:2] - edges[:, 2:].max(axis=0)) // pitch).astype(int)
        right, bottom = np.maximum(0, (area[2:] - edges[:, :2].min(axis=0)) // pitch + 1).astype(
            int
        )
        if not (cells := self._cells[index][top:bottom, left:right]).any():
            return
        stamps, x, y = layer.placed(cells, (left, top))
        x, y = np.rint(x * scale[0]).astype(np.int64), np.rint(y * scale[1]).astype(np.int64)
        x, y = x + edges[stamps, 0] - area[0], y + edges[stamps, 1] - area[1]
        numbers, corners = stamps.tolist(), zip(x.tolist(), y.tolist(), strict=True)
        ready = {}
        for number in set(numbers):
            if (whole := self._ready.get((index, scale, number))) is None:
                yield
                whole = yield from self._whole(layer, layer.stamps[number], matrices[number])
            if whole:
                ready[number] = self._ready[index, scale, number] = whole
        yield
        if ready.keys() >= set(numbers):
            blits = zip(map(ready.__getitem__, numbers), corners, strict=True)
            surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)
        else:
            for number, corner in zip(numbers, corners, strict=True):
                yield from self._stamp(
                    surface, layer, layer.stamps[number], matrices[number], [corner]
                )

    def _stamps(
        self, surface: pygame.Surface, index: int, layer: StampLayer, scale: Scale, area: _Edges
    ) -> PaintJob[None]:
        matrices, edges = self._laid_out[index, scale]
        meets = (edges[:, :2] < area[2:]) & (edges[:, 2:] > area[:2]) | layer.repeat
        for number in np.flatnonzero(meets.all(axis=1)).tolist():
            stamp, matrix = layer.stamps[number], matrices[number]
            left, top, right, bottom = edges[number].tolist()
            width, height = self._art.sprites[stamp.sprite].size
            xs, ys = [left], [top]
            if layer.repeat[0]:
                xs = _repeats(matrix[4], abs(matrix[0]) * width, right - left, area[0], area[2])
            if layer.repeat[1]:
                ys = _repeats(matrix[5], abs(matrix[3]) * height, bottom - top, area[1], area[3])
            corners = product([x - area[0] for x in xs], [y - area[1] for y in ys])
            yield from self._stamp(surface, layer, stamp, matrix, corners)

    def _stamp(
        self,
        surface: pygame.Surface,
        layer: _Layer,
        stamp: Stamp,
        matrix: Matrix,
        corners: Iterable[tuple[int, int]],
    ) -> PaintJob[None]:
        """Draws it with its top left at each of these."""
        yield
        if whole := (yield from self._whole(layer, stamp, matrix)):
            surface.fblits(zip(repeat(whole), corners), pygame.BLEND_PREMULTIPLIED)
            return
        left, top, right, bottom = art_warp.bounds(self._art.sprites[stamp.sprite].size, matrix)
        for corner in corners:
            x, y = max(0, corner[0]), max(0, corner[1])
            width = min(surface.width, corner[0] + right - left) - x
            height = min(surface.height, corner[1] + bottom - top) - y
            if width > 0 and height > 0 and _has_area(matrix):
                moved = _scaled(matrix, (corner[0] - left, corner[1] - top), (1, 1))
                part = yield from self._warped(
                    layer, stamp, moved, pygame.Rect(x, y, width, height)
                )
                surface.blit(part, (x, y), special_flags=pygame.BLEND_PREMULTIPLIED)

    def _whole(
        self, layer: _Layer, stamp: Stamp, matrix: Matrix
    ) -> PaintJob[pygame.Surface | None]:
        """A whole stamp as drawn, unless it is empty or too large to be worth keeping."""
        own = self._art.sprites[stamp.sprite].size
        left, top, right, bottom = art_warp.bounds(own, matrix)
        size = right - left, bottom - top
        if matrix[:4] == (1, 0, 0, 1):
            return self._sprites.get(stamp.sprite, layer.tint, layer.opacity)
        too_large = size[0] * size[1] > _LARGEST_KEPT and not self._only_shrinks(own, matrix, size)
        if too_large or min(size) <= 0 or not _has_area(matrix):
            return None
        moved = _scaled(matrix, (-left, -top), (1, 1))
        if self._style != "tiled" and art_warp.is_upright(matrix) and not _is_hexes(layer):
            # Fractions of a pixel aside, all the copies of a barrel can share one surface.
            moved = art_warp.filling(own, matrix, size)
        key = (stamp.sprite, layer.tint, layer.opacity, _is_hexes(layer), moved)
        return (yield from self._made.getting(key, lambda: self._drawn(layer, stamp, moved, size)))

    def _only_shrinks(self, own: tuple[int, int], matrix: Matrix, size: tuple[int, int]) -> bool:
        width, height = own if matrix[0] else own[::-1]
        fits = size[0] <= width and size[1] <= height
        return self._style != "tiled" and art_warp.is_upright(matrix) and fits

    def _drawn(
        self, layer: _Layer, stamp: Stamp, matrix: Matrix, size: tuple[int, int]
    ) -> PaintJob[pygame.Surface]:
        sprite = self._sprites.get(stamp.sprite, layer.tint, layer.opacity)
        if self._only_shrinks(sprite.size, matrix, size):
            small = art_warp.shrunk(sprite, size if matrix[0] else (size[1], size[0]))
            drawn = art_warp.squared_up(small, matrix)
        else:
            drawn = yield from self._warped(layer, stamp, matrix, pygame.Rect((0, 0), size))
        if _is_hexes(layer) and self._style != "tiled":
            return art_warp.cover_seams(drawn, art_warp.sampled(sprite, matrix, drawn.get_rect()))
        return drawn

    def _warped(
        self, layer: _Layer, stamp: Stamp, matrix: Matrix, area: pygame.Rect
    ) -> PaintJob[pygame.Surface]:
        result, rows = clear_surface(area.size), max(1, _STRIP // area.width)
        for top in range(0, area.height, rows):
            strip = area.clip(area.x, area.y + top, area.width, rows)
            # Adding to nothing copies it exactly.
            result.blit(
                self._strip(layer, stamp, matrix, strip), (0, top), None, pygame.BLEND_RGBA_ADD
            )
            yield
        return result

    def _strip(
        self, layer: _Layer, stamp: Stamp, matrix: Matrix, area: pygame.Rect
    ) -> pygame.Surface:
        sprite = self._sprites.get(stamp.sprite, layer.tint, layer.opacity)
        a, b, c, d, e, f = matrix
        wide, high = math.hypot(a, b), math.hypot(c, d)
        if self._style == "tiled" or (self._style == "crisp" and min(wide, high) > 0.99):
            return art_warp.sampled(sprite, matrix, area)
        size = math.ceil(sprite.width * min(wide, 1)), math.ceil(sprite.height * min(high, 1))
        key = (stamp.sprite, layer.tint, layer.opacity, size)
        small = self._made.get(key, lambda: art_warp.shrunk(sprite, size))
        across, down = sprite.width / size[0], sprite.height / size[1]
        return art_warp.blended(small, (a * across, b * across, c * down, d * down, e, f), area)


def _scaled(matrix: Matrix, shift: tuple[float, float], scale: Scale) -> Matrix:
    (a, b, c, d, e, f), (x, y) = matrix, scale
    return a * x, b * y, c * x, d * y, (e + shift[0]) * x, (f + shift[1]) * y


def _has_area(matrix: Matrix) -> bool:
    return abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) > 1e-12


def _is_hexes(layer: _Layer) -> bool:
    return isinstance(layer, TileLayer) and layer.layout != "square"


def _repeats(start: float, period: float, length: int, low: int, high: int) -> list[int]:
    """Where copies of a stamp begin, so as to fill from `low` to `high` without a gap."""
    if length <= 0:
        return []
    step = min(max(period, 1), length)
    first, last = math.floor((low - length - start) / step), math.ceil((high - start) / step)
    return [math.floor(start + copy * step + 0.5) for copy in range(first, last + 1)]
