"""Paints a map's art.

The layers are first drawn together at the nearest *level*, one of a ladder of scales about a
factor of two apart at which cells are whole numbers of pixels, so that tiles meet exactly. Pieces
of the level are then scaled to the camera as *chunks*. Both are cached: a pan reuses chunks, and
a zoom reuses the level.
"""

import math
from typing import NamedTuple

import pygame

from game.draw.map.art_layers import LayerPainter, Scale
from game.draw.map.art_sprites import Sprites, clear_surface, unpremultiply
from game.draw.primitives.camera import Camera
from game.draw.primitives.paint_queue import PaintJob, finish
from game.draw.primitives.sprites import SurfaceCache
from game.files.images import MOST_PIXELS, suffix_of
from game.files.maps.game_map import MapArt, TileLayer
from game.grid.grid import Grid

PARCHMENT = (226, 214, 184)
_DARK = (22, 23, 27)
"""Where a map has art, but none in this place."""

_SHEET = 256
"""Pixels along a side of one cached square of a level."""
_LARGEST_CHUNK = 512
_LARGEST_PIXEL_ART = 48
"""Pixels a cell."""
_SHEET_PIXELS = 20_000_000
_CHUNK_PIXELS = 8_000_000


class _Axis(NamedTuple):
    """How a level is cut into chunks along one of the mat's axes."""

    zoom: float
    """Screen pixels for each of the level's."""
    start: float
    """The pixel of the level at the mat's edge."""
    span: int
    """The level's pixels in a chunk."""
    blends: bool
    """Whether pixels are enlarged by blending each with the next."""

    def edge(self, chunk: int) -> int:
        """Where a chunk begins, in screen pixels from the mat's edge."""
        # Blending runs from the centre of a pixel, not from its edge.
        lead = (self.zoom - 1) / 2 if self.blends else 0
        return math.floor((chunk * self.span - self.start) * self.zoom + lead + 0.5)

    def chunks(self, low: float, high: float) -> range:
        """The chunks that may lie between two distances from the mat's edge."""
        first, last = ((end / self.zoom + self.start) / self.span for end in (low - 2, high + 2))
        return range(math.floor(first - 1 / self.span), math.floor(last) + 1)


class MapPainter:
    def __init__(self, art: MapArt, grid: Grid) -> None:
        self._art, self._extent = art, grid.extent
        self._crisp = _is_pixel_art(art)
        self._layers = LayerPainter(art, "crisp" if self._crisp else "smooth")
        self._levels = _levels(art)
        self._ground = _ground(art)
        self._sheets = SurfaceCache(_SHEET_PIXELS)
        self._chunks = SurfaceCache(_CHUNK_PIXELS)

    def paint(self, surface: pygame.Surface, camera: Camera) -> None:
        """Fill the mat's rectangle, as far as it is within the surface's clip."""
        finish(self.painting(surface, camera))

    def painting(self, surface: pygame.Surface, camera: Camera) -> PaintJob[None]:
        # With the corner on a whole pixel, a chunk is the same wherever the mat is panned to.
        x, y = (math.floor(part + 0.5) for part in camera.origin)
        turn = Camera(1, 1, (x, y), camera.quarter_turns % 4)
        scale = camera.scale_x, camera.scale_y
        scale = scale[::-1] if turn.quarter_turns % 2 else scale
        clip = surface.get_clip()
        (left, top), (right, bottom) = turn.bounds(clip)
        left, right = max(left, 0), min(right, round(self._extent[0] * scale[0]))
        top, bottom = max(top, 0), min(bottom, round(self._extent[1] * scale[1]))
        if left >= right or top >= bottom:
            return
        shown = _on_screen(turn, left, top, right, bottom)
        if not self._art.layers:
            surface.fill(self._ground, shown)
            return
        level, across, down = self._cutting(scale)
        surface.set_clip(shown)
        try:
            for row in down.chunks(top, bottom):
                for column in across.chunks(left, right):
                    edges = across.edge(column), down.edge(row)
                    place = _on_screen(turn, *edges, across.edge(column + 1), down.edge(row + 1))
                    if place.colliderect(shown):
                        chunk = yield from self._chunk(level, across, down, column, row, turn)
                        surface.blit(chunk, place)
        finally:
            surface.set_clip(clip)

    def _cutting(self, scale: Scale) -> tuple[Scale, _Axis, _Axis]:
        """The coarsest level with enough detail for this many pixels a cell, and its chunks."""
        wanted = [scale[axis] / self._art.scale[axis] for axis in (0, 1)]
        enough = [each for each in self._levels if each[0] >= wanted[0] and each[1] >= wanted[1]]
        level = enough[-1] if enough else self._levels[0]
        axes = []
        for axis in (0, 1):
            zoom, span = wanted[axis] / level[axis], _SHEET
            while span > 1 and span * zoom > _LARGEST_CHUNK:
                span //= 2
            blends = not self._crisp and span * zoom >= span + 3
            axes.append(_Axis(zoom, self._art.origin[axis] * level[axis], span, blends))
        return level, axes[0], axes[1]

    def _chunk(
        self, level: Scale, across: _Axis, down: _Axis, column: int, row: int, turn: Camera
    ) -> PaintJob[pygame.Surface]:
        def make() -> PaintJob[pygame.Surface]:
            (x, left), (y, top) = (
                divmod(column * across.span, _SHEET),
                divmod(row * down.span, _SHEET),
            )
            sheet = yield from self._sheets.getting((level, x, y), lambda: self._sheet(level, x, y))
            yield
            part = sheet.subsurface(left, top, across.span + across.blends, down.span + down.blends)
            size = (
                across.edge(column + 1) - across.edge(column),
                down.edge(row + 1) - down.edge(row),
            )
            chunk, turns = _resized(part, size, (across.blends, down.blends)), turn.quarter_turns
            return pygame.transform.rotate(chunk, -90 * turns) if turns else chunk

        key = (level, across, down, column, row, turn.quarter_turns)
        return self._chunks.getting(key, make)

    def _sheet(self, level: Scale, x: int, y: int) -> PaintJob[pygame.Surface]:
        """A square of a level, with one more pixel of its neighbours to blend towards."""
        sheet = pygame.Surface((_SHEET + 1, _SHEET + 1), depth=32)
        sheet.fill(self._ground)
        yield from self._layers.drawing(sheet, (x * _SHEET, y * _SHEET), level)
        return sheet


def _on_screen(turn: Camera, left: float, top: float, right: float, bottom: float) -> pygame.Rect:
    (ax, ay), (bx, by) = turn.to_screen((left, top)), turn.to_screen((right, bottom))
    return pygame.Rect(min(ax, bx), min(ay, by), abs(bx - ax), abs(by - ay))


def _resized(
    part: pygame.Surface, size: tuple[int, int], blends: tuple[bool, bool]
) -> pygame.Surface:
    # Enlarging by a whole number and then shrinking keeps pixels sharp and all the same size.
    width, height = (
        own if blend else own * math.ceil(wanted / own)
        for own, wanted, blend in zip(part.size, size, blends, strict=True)
    )
    if (width, height) != part.size:
        part = pygame.transform.scale(part, (width, height))
    return part.copy() if part.size == size else pygame.transform.smoothscale(part, size)


def _drawn(art: MapArt) -> list[bytes]:
    """Its pictures, less those of the GM's pins."""
    return [art.pictures[key] for key in {s.picture for s in art.sprites} & art.pictures.keys()]


def _ground(art: MapArt) -> pygame.Color:
    plain = pygame.Color(_DARK if _drawn(art) else PARCHMENT)
    return plain.lerp(art.background[:3], art.background[3] / 255) if art.background else plain


def _is_pixel_art(art: MapArt) -> bool:
    has_photos = any(suffix_of(content) in (".jpg", ".webp", ".avif") for content in _drawn(art))
    return max(art.scale) * _finest(art) <= _LARGEST_PIXEL_ART and not has_photos


def _finest(art: MapArt) -> int:
    """1, or more if most sprites are drawn smaller than they are and so have detail to spare."""
    sizes = sorted(math.hypot(*stamp.matrix[:2]) for layer in art.layers for stamp in layer.stamps)
    usual = sizes[len(sizes) // 2] if sizes else 1
    return next((finest for finest in (8, 4, 2) if usual * finest < 1.5), 1)


def _levels(art: MapArt) -> list[Scale]:
    """From the finest to the coarsest."""
    steps = [_finest(art) / 2**halvings for halvings in range(16)]
    tiles = next((layer for layer in art.layers if isinstance(layer, TileLayer)), None)
    if tiles is None:
        return [(step, step) for step in steps if step == 1 or step * min(art.scale) >= 1]
    across = tiles.pitch[0] / (2 if tiles.layout.startswith("pointy") else 1)
    down = tiles.pitch[1] / (2 if tiles.layout.startswith("flat") else 1)
    levels = ((math.ceil(across * step) / across, math.ceil(down * step) / down) for step in steps)
    return list(dict.fromkeys(levels))


def art_as_tiled_draws_it(art: MapArt) -> pygame.Surface:
    """The art alone at its own size, on a transparent ground.

    Raises ValueError, with a message for the user, if that would be too large a picture.
    """
    left, top, width, height = art.canvas
    if width * height > 2 * MOST_PIXELS or max(width, height) > 65_535:
        raise ValueError(f"its art is {width} by {height} pixels, which is too big for one picture")
    picture, layers = clear_surface((width, height)), LayerPainter(art, "tiled")
    for y in range(0, height, 1024):
        for x in range(0, width, 1024):
            part = picture.subsurface(picture.get_rect().clip(x, y, 1024, 1024))
            finish(layers.drawing(part, (left + x, top + y), (1, 1)))
            unpremultiply(part)
    return picture


def sprite_pictures(art: MapArt) -> list[pygame.Surface]:
    """Each of the art's sprites at its own size, as an ordinary surface with alpha."""
    sprites = Sprites(art)
    return [unpremultiply(sprites.get(index).copy()) for index in range(len(art.sprites))]
