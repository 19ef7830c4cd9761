"""Walls, windows, fences and railings that the map's art does not show."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import pygame

from game.board.terrain import Barrier, BarrierKind, DoorId, Terrain
from game.draw.map.grid_lines import mat_rect
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.nearby import Boxes
from game.draw.primitives.sprites import blank
from game.draw.primitives.theme import Colour
from game.grid.cells import Point
from game.grid.grid import LatticePoint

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


class _Run(NamedTuple):
    """All the barriers of one kind."""

    look: _Look
    lines: list[list[Point]]
    line_boxes: Boxes
    solids: list[list[Point]]
    solid_boxes: Boxes


def is_sketched_wall(barrier: Barrier, is_open: bool) -> bool:
    """A shut secret door is drawn as wall, with no seam to give it away."""
    return barrier.sketched and (barrier.kind != "door" or (barrier.secret and not is_open))


def draw_walls(
    surface: pygame.Surface, camera: Camera, terrain: Terrain, open_doors: frozenset[DoorId]
) -> None:
    area = mat_rect(camera, terrain.grid).inflate(camera.scale, camera.scale)
    area = area.clip(surface.get_clip())
    found = frozenset(key for key in open_doors if terrain.barriers[key].secret)
    if not (area and (runs := _runs(terrain, found))):
        return
    bounds, margin = camera.bounds(area), 0.3 + 4 / camera.scale
    picture, place = blank(area.size), camera.panned(-area.x, -area.y).to_screen
    for run in runs:
        near = (run.lines[index] for index in run.line_boxes.near(bounds, margin))
        solids = [[*map(place, run.solids[i])] for i in run.solid_boxes.near(bounds, margin)]
        _draw_kind(picture, [(place(a), place(b)) for a, b in near], solids, run.look, camera.scale)
    surface.blit(picture, area)


@lru_cache(4)
def _runs(terrain: Terrain, open_doors: frozenset[DoorId]) -> list[_Run]:
    keyed, point = enumerate(terrain.barriers), terrain.grid.to_point
    walls = [each for key, each in keyed if is_sketched_wall(each, key in open_doors)]
    runs = []
    for kind, look in _LOOKS.items():
        if own := [w for w in walls if kind == ("wall" if w.kind == "door" else w.kind)]:
            joined = _joined(segment for each in own for segment in pairwise(each.points))
            lines = [[point(a), point(b)] for a, b in joined]
            outlines = sorted(each.points[:-1] for each in own if each.solid)
            solids = [[*map(point, outline)] for outline in outlines]
            runs.append(_Run(look, lines, Boxes(lines), solids, Boxes(solids)))
    return runs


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
