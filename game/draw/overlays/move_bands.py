"""The two move bands: moves that leave an attack, and moves that take the whole turn."""

from dataclasses import dataclass
from functools import cached_property

import pygame

from game.battle.model.state import State
from game.draw.compositor.tile_cache import TILE, TileCache
from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import Bounds, Boxes
from game.draw.primitives.paint_queue import PaintJob, PaintQueue
from game.draw.primitives.sprites import blank
from game.draw.spaces.painter import CASING, Bands, BandShapes
from game.draw.spaces.registry import painter_of


class BandPainter:
    """Keeps the picture of the latest bands. The table's are bold outlines, with no tint."""

    def __init__(self, *, on_table: bool = False) -> None:
        self._on_table = on_table
        self._picture: _Picture | None = None
        self.tiles: TileCache[_Picture] = TileCache()

    def show(self, previews: Previews, bands: Bands, queue: PaintQueue | None) -> None:
        picture = _Picture(previews.state, bands, previews.unit, self._on_table)
        if self._picture is None or picture != self._picture:
            self._picture, self.tiles = picture, TileCache(stand_ins=not self._on_table)
        self.tiles.show(self._picture, previews.camera, previews.surface.get_clip(), queue)

    def draw(self, previews: Previews, bands: Bands, queue: PaintQueue | None = None) -> None:
        self.show(previews, bands, queue)
        self.tiles.draw(previews.surface, previews.camera)


@dataclass(frozen=True)
class _Picture:
    """The bands, as the `Subject` of a `TileCache`."""

    state: State
    bands: Bands
    unit: float
    on_table: bool

    @cached_property
    def _shapes(self) -> BandShapes:
        return painter_of(self.state).MoveBands(self.state, self.bands)

    @property
    def bounds(self) -> Bounds:
        return self._shapes.bounds

    def differs(self, earlier: "_Picture", camera: Camera) -> bool:
        return self != earlier

    def painting(self, camera: Camera) -> PaintJob[pygame.Surface | None]:
        tile, bands = blank(TILE.size), self.bands
        previews = Previews(tile, camera, self.state, self.unit)
        line = previews.line * (1.25 if self.on_table else 1)
        yield from self._shapes.painting(tile, camera, line, tinted=not self.on_table)
        for index in self._pips.near(camera.bounds(TILE), 1):
            pixel = previews.pixel(bands.figure, bands.risky[index])
            shapes.disc(tile, pixel, previews.line * 1.7, CASING)
            shapes.disc(tile, pixel, previews.line * 1.2, theme.BAD)
            yield
        previews.waypoints(bands.figure, bands.via)
        return tile if tile.get_bounding_rect() else None

    @cached_property
    def _pips(self) -> Boxes:
        unmoved = Previews(blank((0, 0)), Camera(1, 1), self.state, self.unit)
        return Boxes([unmoved.pixel(self.bands.figure, at)] for at in self.bands.risky)
