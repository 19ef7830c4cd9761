"""Walls, windows, fences and railings that the map's art does not show."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import pygame

from game.board.terrain import Barrier, BarrierKind
from game.draw import shapes, theme
from game.draw.camera import Camera, Pixel
from game.draw.grid_lines import mat_rect
from game.draw.sprites import blank, kept
from game.draw.theme import Colour
from game.grid.grid import Grid, LatticePoint

_Segment: TypeAlias = tuple[LatticePoint, LatticePoint]


class _Look(NamedTuple):
    """Widths are in cells."""

    width: float
    colour: Colour
    core: Colour
    core_width: float
    posts: Colour | None = None


_EDGE = (30, 27, 28)
_SHADOW = (0, 0, 0, 80)
# From the lowest to the highest.
_LOOKS: dict[BarrierKind, _Look] = {
    "impassable": _Look(0.04, (150, 156, 168), (150, 156, 168), 0, posts=(196, 202, 212)),
    "cover": _Look(0.08, (140, 98, 56), (178, 132, 80), 0.03, posts=(190, 146, 92)),
    "window": _Look(0.12, (92, 150, 190), (206, 236, 252), 0.04),
    "wall": _Look(0.17, (116, 113, 112), (152, 148, 142), 0.09),
}


def draw_walls(
    surface: pygame.Surface, camera: Camera, grid: Grid, barriers: tuple[Barrier, ...]
) -> None:
    """Any door among the barriers is drawn as wall, with no seam to give it away."""
    area = mat_rect(camera, grid).inflate(camera.scale, camera.scale).clip(surface.get_clip())
    if barriers and area:
        surface.blit(_walls(area.size, camera.panned(-area.x, -area.y), grid, barriers), area)


@kept(megabytes=80)
def _walls(
    size: tuple[int, int], camera: Camera, grid: Grid, barriers: tuple[Barrier, ...]
) -> pygame.Surface:
    picture = blank(size)
    for kind, look in _LOOKS.items():
        own = [each for each in barriers if kind == ("wall" if each.kind == "door" else each.kind)]
        lines = [
            (camera.to_screen(grid.to_point(a)), camera.to_screen(grid.to_point(b)))
            for a, b in _joined(segment for each in own for segment in pairwise(each.points))
        ]
        solids = [
            [camera.to_screen(grid.to_point(point)) for point in points]
            for points in sorted(each.points[:-1] for each in own if each.solid)
        ]
        _draw_kind(picture, lines, solids, look, camera.scale)
    return picture


def _draw_kind(
    picture: pygame.Surface,
    lines: list[tuple[Pixel, Pixel]],
    solids: list[list[Pixel]],
    look: _Look,
    scale: float,
) -> None:
    width, edge = max(1, round(look.width * scale)), max(1, round(scale * 0.022))
    dx, dy = scale * 0.035, scale * 0.06
    dropped = [((ax + dx, ay + dy), (bx + dx, by + dy)) for (ax, ay), (bx, by) in lines]
    shapes.strokes(picture, dropped, _SHADOW, width + 2 * edge)
    shapes.strokes(picture, lines, _EDGE, width + 2 * edge)
    for outline in solids:
        shapes.polygon(picture, outline, theme.mix(look.colour, _EDGE, 0.3))
    shapes.strokes(picture, lines, look.colour, width)
    if look.core_width * scale >= 1:
        # Of the same parity as the width, so that it lies in the middle.
        core = width - 2 * round((look.width - look.core_width) * scale / 2)
        shapes.strokes(picture, lines, look.core, core)
    if look.posts:
        for a, b in lines:
            spans = max(1, round(2 * math.dist(a, b) / scale))
            posts = [pygame.Vector2(a).lerp(b, step / spans) for step in range(spans + 1)]
            dots = [((x, y), (x, y)) for x, y in posts]
            shapes.strokes(picture, dots, _EDGE, width + 4 * edge)
            shapes.strokes(picture, dots, look.posts, width + 2 * edge)


def _joined(segments: Iterable[_Segment]) -> list[_Segment]:
    """The segments in a fixed order, with those that continue one another made into one."""
    lines: dict[tuple[int, int, int], list[_Segment]] = defaultdict(list)
    for a, b in sorted((min(segment), max(segment)) for segment in segments):
        if common := math.gcd(b[0] - a[0], b[1] - a[1]):
            dx, dy = (b[0] - a[0]) // common, (b[1] - a[1]) // common
            line = lines[dx, dy, dx * a[1] - dy * a[0]]
            if line and a <= line[-1][1]:
                line[-1] = line[-1][0], max(b, line[-1][1])
            else:
                line.append((a, b))
    return sorted(segment for line in lines.values() for segment in line)
