"""The two move bands: moves that leave an attack, and moves that take the whole turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import pygame

from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.draw.compositor.tile_cache import TileCache
from game.draw.compositor.tiles import PIECE
from game.draw.map.zones import draw_outline, draw_signs
from game.draw.overlays.previews import CASING, FAR_BAND, NEAR_BAND, Previews, cells_covered
from game.draw.overlays.sparing import spare_barriers
from game.draw.primitives import regions, shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import Bounds, Boxes
from game.draw.primitives.paint_queue import PaintJob, PaintQueue
from game.draw.primitives.sprites import blank, kept
from game.draw.primitives.theme import Colour, faded
from game.grid.cells import Cell, between
from game.rules.spaces.words import by_zones
from game.rules.spaces.zone_space import ZoneSpace


@dataclass(frozen=True)
class Bands:
    figure: Figure
    near: tuple[Position, ...]
    far: tuple[Position, ...]
    via: tuple[Position, ...]
    risky: tuple[Position, ...] = ()
    """The places that cannot be reached without giving a free attack."""


class BandPainter:
    """Keeps the picture of the latest bands."""

    def __init__(self, *, stand_ins: bool = True) -> None:
        self._stand_ins = stand_ins
        self._picture: _Picture | None = None
        self.mosaic: TileCache[_Picture] = TileCache()

    def show(self, previews: Previews, bands: Bands, queue: PaintQueue | None) -> None:
        picture = _Picture(previews.state, bands, previews.unit)
        if self._picture is None or picture != self._picture:
            self._picture, self.mosaic = picture, TileCache(stand_ins=self._stand_ins)
        self.mosaic.show(self._picture, previews.camera, previews.surface.get_clip(), queue)

    def draw(self, previews: Previews, bands: Bands, queue: PaintQueue | None = None) -> None:
        self.show(previews, bands, queue)
        self.mosaic.draw(previews.surface, previews.camera)


@dataclass(frozen=True)
class _Picture:
    """A mosaic's `Subject`."""

    state: State
    bands: Bands
    unit: float

    @cached_property
    def bounds(self) -> Bounds:
        grid = self.state.terrain.grid
        if by_zones(self.state):
            return (-3, -3), (grid.extent[0] + 3, grid.extent[1] + 3)
        xs, ys = zip(*map(grid.centre, self._inner | self._outer), strict=True)
        return (min(xs) - 1.5, min(ys) - 1.5), (max(xs) + 1.5, max(ys) + 1.5)

    def differs(self, earlier: "_Picture", camera: Camera) -> bool:
        return self != earlier

    def painting(self, camera: Camera) -> PaintJob[pygame.Surface | None]:
        piece, bands = blank(PIECE.size), self.bands
        previews = Previews(piece, camera, self.state, self.unit)
        yield from self._zones(previews) if by_zones(self.state) else self._cells(previews)
        for index in self._pips.near(camera.bounds(PIECE), 1):
            pixel = previews.pixel(bands.figure, bands.risky[index])
            shapes.disc(piece, pixel, previews.line * 1.7, CASING)
            shapes.disc(piece, pixel, previews.line * 1.2, theme.BAD)
            yield
        previews.waypoints(bands.figure, bands.via)
        return piece if piece.get_bounding_rect() else None

    @cached_property
    def _pips(self) -> Boxes:
        unmoved = Previews(blank((0, 0)), Camera(1, 1), self.state, self.unit)
        return Boxes([unmoved.pixel(self.bands.figure, at)] for at in self.bands.risky)

    def _cells(self, previews: Previews) -> PaintJob[None]:
        if self._far_only - self._covered([self.bands.figure.at]):
            previews.region(self._far_only, faded(FAR_BAND, 0.14), None)
            yield
            _dashed_outline(previews, self._outer, FAR_BAND)
            yield
        previews.region(self._inner, faded(NEAR_BAND, 0.15), NEAR_BAND)
        yield
        spare_barriers(previews.surface, previews.camera, self.state.terrain, self.state.open_doors)

    def _zones(self, previews: Previews) -> PaintJob[None]:
        space, on, near = (
            ZoneSpace(self.state),
            (previews.surface, previews.camera),
            self.bands.near,
        )
        for at in self.bands.far:
            if (zone := space.zone(at)) is not space.zone(self.bands.figure.at):
                colour = NEAR_BAND if at in near else FAR_BAND
                previews.region(zone.cells, faded(colour, 0.08), None)
                draw_outline(*on, space.zones, zone, colour, previews.line, dashed=at not in near)
                draw_signs(*on, space.zones, zone)
                yield

    @cached_property
    def _inner(self) -> frozenset[Cell]:
        near = self.bands.near
        return self._without_holes(self._covered([self.bands.figure.at, *near] if near else []))

    @cached_property
    def _outer(self) -> frozenset[Cell]:
        return self._without_holes(self._covered([self.bands.figure.at, *self.bands.far]))

    @cached_property
    def _far_only(self) -> frozenset[Cell]:
        return self._outer - self._inner

    @cached_property
    def _taken(self) -> list[set[Cell]]:
        grid = self.state.terrain.grid
        return [cells_covered(grid, figure, [figure.at]) for figure in self.state.standing()]

    def _covered(self, places: Iterable[Position]) -> set[Cell]:
        return cells_covered(self.state.terrain.grid, self.bands.figure, places)

    def _without_holes(self, band: set[Cell]) -> frozenset[Cell]:
        """A figure well inside the band is no reason to draw a box round it."""
        grid, solid = self.state.terrain.grid, band.union(*self._taken)
        steps = grid.steps[: 6 if grid.is_hex else 4]

        def is_inside(cells: set[Cell]) -> bool:
            near = [grid.moved(cell, step) for cell in cells for step in steps]
            return not band.isdisjoint(near) and sum(cell not in solid for cell in near) <= 1

        return frozenset(band.union(*filter(is_inside, self._taken)))


def _dashed_outline(previews: Previews, cells: frozenset[Cell], colour: Colour) -> None:
    """So that the two bands differ by more than colour."""
    surface, camera, grid = previews.surface, previews.camera, previews.grid
    for a, b in regions.edges_in_view(surface, camera, grid, cells):
        way = round(b[0] - a[0]), round(b[1] - a[1])
        dashes = _dashed_edge(way, 1 if grid.is_hex else 2, colour, previews.line)
        x, y = between(a, b, 0.5)
        surface.blit(dashes, dashes.get_rect(center=(x // 1, y // 1)))


@kept(megabytes=8)
def _dashed_edge(way: tuple[int, int], dashes: int, colour: Colour, width: float) -> pygame.Surface:
    """One side of a cell, through the middle of a clear surface."""
    picture = blank((abs(way[0]) + round(4 * width), abs(way[1]) + round(4 * width)), theme.INK)
    x, y = picture.get_rect().center
    a, b = (x - way[0] / 2, y - way[1] / 2), (x + way[0] / 2, y + way[1] / 2)
    parts = (((index + 0.2) / dashes, (index + 0.8) / dashes) for index in range(dashes))
    strokes = [(between(a, b, start), between(a, b, end)) for start, end in parts]
    shapes.strokes(picture, strokes, CASING, width * 1.9)
    shapes.strokes(picture, strokes, colour, width)
    return picture
