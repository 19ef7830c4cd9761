"""Raised ground: each level is lightened, with a bright lip, a rock face and a shadow below it."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.board.segments import Bools
from game.board.terrain import Ground, Terrain
from game.draw.map.grid_lines import visible_cells
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.sprites import blank
from game.draw.primitives.theme import faded
from game.grid.cells import Cell, Feet, between
from game.grid.grid import Grid

_LIP = (255, 246, 220)
_FACE = (122, 98, 74)
_CRACK = (58, 44, 34)
_TREAD = (196, 180, 152)
_SUNLIT = (*_LIP, 34)
_SHADOW_LAYERS = 6
_TICKS = (0.125, 0.375, 0.625, 0.875)
_LEAST_LETTERED = 22
"""Pixels a cell."""


class _Ledge(NamedTuple):
    """One side of a cell, in pixels."""

    start: Vector2
    end: Vector2
    outward: Vector2
    """Towards the lower ground, and one pixel long."""
    drop: Feet

    def moved(self, by: Vector2) -> tuple[Pixel, Pixel]:
        (ax, ay), (bx, by_) = self.start + by, self.end + by
        return (ax, ay), (bx, by_)


def draw_heights(
    surface: pygame.Surface, camera: Camera, terrain: Terrain, known: Bools | None = None
) -> None:
    """No ledge is drawn towards a cell that is not `known`, since there may be none."""
    if not terrain.heights:
        return
    grid, margin = terrain.grid, 2 * camera.scale
    near = visible_cells(camera, grid, surface.get_clip().inflate(margin, margin))
    raised = {cell: feet for cell in near if (feet := terrain.height_at(cell))}
    raised = {c: feet for c, feet in raised.items() if terrain.ground_at(c) != Ground.WALL}
    stairs = _slopes(terrain)
    for level in sorted(set(raised.values())):
        top = [cell for cell, feet in raised.items() if feet == level]
        ledges = [ledge for cell in top for ledge in _ledges(camera, terrain, cell, known)]
        above = [cell for cell, feet in raised.items() if feet >= level]
        _draw_level(surface, camera, grid, ledges, top, above)
    for cell in filter(stairs.__contains__, near):
        _draw_treads(surface, camera, grid, cell, stairs[cell])
    for cell, feet in raised.items() if camera.scale >= _LEAST_LETTERED else ():
        around = (c for near in grid.neighbours(cell) for c in grid.neighbours(near))
        earlier = (c for c in around if c[::-1] < cell[::-1])
        if cell not in stairs and not any(_is_level_with(terrain, c, feet) for c in earlier):
            x, y = camera.to_screen(grid.centre(cell))
            at, size = (x, y - camera.scale * 0.2), max(10, round(camera.scale * 0.2))
            shapes.pill(surface, f"+{feet} ft", at, size, _LIP, (*_CRACK, 225), slides=False)


def _is_level_with(terrain: Terrain, cell: Cell, feet: Feet) -> bool:
    is_plain = terrain.ground_at(cell) != Ground.WALL and cell not in _slopes(terrain)
    return is_plain and terrain.height_at(cell) == feet


def _ledges(camera: Camera, terrain: Terrain, cell: Cell, known: Bools | None) -> list[_Ledge]:
    grid, stairs, found = terrain.grid, _slopes(terrain), []
    centre, corners = grid.centre(cell), grid.outline(cell)
    for a, b in () if cell in stairs else pairwise([*corners, corners[0]]):
        middle = between(a, b, 0.5)
        other = grid.cell_at(between(centre, middle, 2))
        if other not in grid or other in stairs or terrain.ground_at(other) == Ground.WALL:
            continue
        drop = terrain.height_at(cell) - terrain.height_at(other)
        if drop > 0 and (known is None or known[other.y, other.x]):
            start, end, inside, rim = (Vector2(camera.to_screen(p)) for p in (a, b, centre, middle))
            found.append(_Ledge(start, end, (rim - inside).normalize(), drop))
    return found


def _draw_level(
    surface: pygame.Surface, camera: Camera, grid: Grid, ledges: list[_Ledge], top: list[Cell],
    above: list[Cell],
) -> None:  # fmt: skip
    """Faces and shadows are drawn across each edge, and then cut away from what is as high."""
    unit, area = camera.scale, surface.get_rect()
    layer = blank(area.size)
    for drop in sorted({ledge.drop for ledge in ledges}):
        alike, deep = [ledge for ledge in ledges if ledge.drop == drop], min(drop, 30) / 30
        for step in range(1, _SHADOW_LAYERS + 1):
            reach = unit * (0.2 + 0.28 * deep) * step / _SHADOW_LAYERS
            cast = [ledge.moved(Vector2(0.3, 0.55) * reach) for ledge in alike]
            shapes.strokes(layer, cast, faded(theme.BLACK, 0.12), 2 * reach)
        face = unit * (0.08 + 0.12 * deep)
        shapes.strokes(layer, [each.moved(Vector2()) for each in alike], _FACE, 2 * face)
        feet = ((each.start.lerp(each.end, t), each.outward) for each in alike for t in _TICKS)
        ticks = [((*at,), (*at + way * face * 0.9,)) for at, way in feet]
        shapes.strokes(layer, ticks, _CRACK, unit * 0.035)
    for cell in above:
        corners = [(round(x), round(y)) for x, y in map(camera.to_screen, grid.outline(cell))]
        pygame.draw.polygon(layer, _SUNLIT if cell in top else (0, 0, 0, 0), corners)
    surface.blit(layer)
    shapes.strokes(surface, [each.moved(Vector2()) for each in ledges], theme.INK, unit * 0.06)
    lips = [each.moved(each.outward * unit * -0.04) for each in ledges]
    shapes.strokes(surface, lips, faded(_LIP, 0.62), unit * 0.04)


@lru_cache(4)
def _slopes(terrain: Terrain) -> dict[Cell, tuple[float, float]]:
    """For each cell of stairs, the way in which its whole flight rises."""
    grid, slopes = terrain.grid, dict[Cell, tuple[float, float]]()
    for area in (area for area in terrain.areas if area.kind == "stairs"):
        way = Vector2()
        for cell in area.cells:
            for near in grid.neighbours(cell):
                rise = terrain.height_at(near) - terrain.height_at(cell)
                way += (Vector2(grid.centre(near)) - grid.centre(cell)) * rise
        if way.length() > 1e-6:
            x, y = way.normalize()
            square = (round(x / max(abs(x), abs(y)) * 0.51), round(y / max(abs(x), abs(y)) * 0.51))
            slopes |= dict.fromkeys(area.cells, (x, y) if grid.is_hex else square)
        else:
            slopes |= dict.fromkeys(area.cells, (0.0, -1.0))
    return slopes


def _draw_treads(
    surface: pygame.Surface, camera: Camera, grid: Grid, cell: Cell, slope: tuple[float, float]
) -> None:
    up, centre = Vector2(slope).normalize(), Vector2(grid.centre(cell))
    side = up.rotate(90) * (0.34 if grid.is_hex or all(slope) else 0.4)

    def treads(shift: float) -> list[tuple[Pixel, Pixel]]:
        middles = (centre + up * (part - 0.5 + shift) for part in _TICKS)
        return [
            (camera.to_screen((*at - side,)), camera.to_screen((*at + side,))) for at in middles
        ]

    shapes.strokes(surface, treads(-0.05), faded(theme.INK, 0.7), camera.scale * 0.2)
    shapes.strokes(surface, treads(0.01), faded(_TREAD, 0.8), camera.scale * 0.16)
