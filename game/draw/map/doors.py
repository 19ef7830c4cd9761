"""Doors, and with them every barrier that the game draws over the map's art."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Vector2

from game.board.terrain import Barrier, DoorId, Ground, Terrain
from game.draw.map.walls import draw_walls
from game.draw.primitives import icons, shapes, text, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import barrier_boxes
from game.draw.primitives.sprites import from_svg, kept
from game.grid.cells import Point, between

DOOR_REACH = 2.5
"""How many cells a door may swing from where it stands."""
_WIDEST_LEAF = 1.4
_SWING = 76
SECRET = (196, 160, 255)
_PASSAGE = (74, 68, 62)
_EDGE = 'stroke="#1e1611" stroke-width="2.5" stroke-linejoin="round"'


class DoorLine(NamedTuple):
    """Where a closed door lies, from its hinge to its latch."""

    hinge: Point
    latch: Point


def draw_barriers(
    surface: pygame.Surface, camera: Camera, terrain: Terrain, open_doors: frozenset[DoorId]
) -> None:
    """Draw the sketched barriers and all doors, with no sign of a shut secret one."""
    draw_walls(surface, camera, terrain, open_doors)
    for door_id in _doors_in_view(surface, camera, terrain):
        door, is_open = terrain.barriers[door_id], door_id in open_doors
        for line in door_lines(terrain, door_id):
            if door.secret and is_open:
                _draw_passage(surface, camera, terrain, door, line)
            if is_open or not door.secret:
                _draw_door(surface, camera, line, is_open, stone=door.secret)
            if door.locked and not (is_open or door.secret):
                _draw_sign(surface, camera, line, secret=False)


def draw_secret_signs(
    surface: pygame.Surface, camera: Camera, terrain: Terrain, open_doors: frozenset[DoorId]
) -> None:
    """For the GM, on each secret door that is shut."""
    for door_id in _doors_in_view(surface, camera, terrain):
        if terrain.barriers[door_id].secret and door_id not in open_doors:
            for line in door_lines(terrain, door_id):
                _draw_sign(surface, camera, line, secret=True)


def _doors_in_view(surface: pygame.Surface, camera: Camera, terrain: Terrain) -> list[DoorId]:
    near = barrier_boxes(terrain).near(camera.bounds(surface.get_clip()), DOOR_REACH)
    return [key for key in near if terrain.barriers[key].kind == "door"]


@lru_cache(1024)
def door_lines(terrain: Terrain, door_id: DoorId) -> tuple[DoorLine, ...]:
    """A thin door's own segments, or one line across a solid door from wall to wall."""
    door = terrain.barriers[door_id]
    points = [Vector2(terrain.grid.to_point(point)) for point in door.points]
    edges = [(a, b) for a, b in pairwise(points) if a != b]
    if door.solid and edges:
        centre = sum((a for a, _ in edges), Vector2()) / len(edges)
        spans = []
        for a, b in edges:
            way = (b - a).normalize().rotate(90)
            reaches = [(point - centre).dot(way) for point in points]
            spans.append((centre + way * min(reaches), centre + way * max(reaches)))
        if len(edges) == 6:
            # A wall of hexes may bend at the door.
            middles = [(a + b) / 2 for a, b in edges]
            spans += [(middles[index - 2], middle) for index, middle in enumerate(middles)]
        edges = [max(spans, key=lambda span: _fitness(terrain, door_id, centre, *span))]
    return tuple(DoorLine((a.x, a.y), (b.x, b.y)) for a, b in edges if a != b)


def open_leaves(line: DoorLine) -> list[DoorLine]:
    """Where its leaves are drawn when it stands open."""
    hinge, latch = Vector2(line.hinge), Vector2(line.latch)
    step = (latch - hinge) / (sections := _sections(line))
    leaves = []
    for start in (hinge + step * section for section in range(sections)):
        if step.length() > _WIDEST_LEAF:
            leaves += [(start, step.rotate(_SWING) / 2), (start + step, -step.rotate(-_SWING) / 2)]
        else:
            leaves.append((start, step.rotate(_SWING)))
    return [DoorLine((at.x, at.y), (at.x + way.x, at.y + way.y)) for at, way in leaves]


def _sections(line: DoorLine) -> int:
    return math.ceil(math.dist(*line) / (3 * _WIDEST_LEAF))


def _fitness(
    terrain: Terrain, door_id: DoorId, centre: Vector2, a: Vector2, b: Vector2
) -> tuple[float, ...]:
    """Best is a line with walls at both ends, then the longest, then one that runs to the right."""
    onward = round(b - a, 3)
    walls = sum(_is_wall(terrain, door_id, end.move_towards(centre, -0.3)) for end in (a, b))
    return walls, round(a.distance_to(b), 2), onward.x, onward.y


def _is_wall(terrain: Terrain, door_id: DoorId, point: Vector2) -> bool:
    cell = terrain.grid.cell_at((point.x, point.y))
    if cell in terrain.grid and terrain.ground_at(cell) in (Ground.WALL, Ground.WINDOW):
        return True
    owners, starts, ways = _wall_segments(terrain)
    offsets = np.array(point) - starts
    along = ((offsets * ways).sum(1) / (ways * ways).sum(1).clip(1e-9)).clip(0, 1)
    distances = np.hypot(*(offsets - ways * along[:, None]).T)
    return bool((distances[owners != door_id] < 0.32).any())


@lru_cache(2)
def _wall_segments(terrain: Terrain) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each segment's barrier, start and extent."""
    table = np.array(
        [
            (index, *terrain.grid.to_point(a), *terrain.grid.to_point(b))
            for index, barrier in enumerate(terrain.barriers)
            if barrier.kind in ("wall", "door", "window")
            for a, b in pairwise(barrier.points)
        ]
    )
    return table[:, 0], table[:, 1:3], table[:, 3:] - table[:, 1:3]


def _draw_passage(
    surface: pygame.Surface, camera: Camera, terrain: Terrain, door: Barrier, line: DoorLine
) -> None:
    """Floor, to cover the wall that the art shows here."""
    if door.sketched:
        return
    if door.solid:
        corners = [terrain.grid.to_point(point) for point in door.points[:-1]]
    else:
        hinge, latch = Vector2(line.hinge), Vector2(line.latch)
        side = (latch - hinge).normalize().rotate(90) * 0.22
        corners = [(x, y) for x, y in (hinge + side, latch + side, latch - side, hinge - side)]
    shapes.polygon(surface, [camera.to_screen(corner) for corner in corners], _PASSAGE)


def _draw_door(
    surface: pygame.Surface, camera: Camera, line: DoorLine, is_open: bool, *, stone: bool
) -> None:
    hinge, latch = Vector2(line.hinge), Vector2(line.latch)
    along = (latch - hinge).normalize()
    # The picture is designed along the x axis, and these are its axes on the screen.
    (ax, ay), (bx, by) = (
        round(Vector2(camera.to_screen((way.x, way.y))) - camera.origin, 2)
        for way in (along, along.rotate(90))
    )
    sections = _sections(line)
    length = round(hinge.distance_to(latch) / sections, 3)
    picture = _door_picture(length, (ax, ay, bx, by), is_open, stone)
    for section in range(sections):
        middle = hinge.lerp(latch, (section + 0.5) / sections)
        x, y = camera.to_screen((middle.x, middle.y))
        surface.blit(picture, picture.get_rect(center=(round(x), round(y))))


@kept(megabytes=24)
def _door_picture(
    length: float, axes: tuple[float, float, float, float], is_open: bool, stone: bool
) -> pygame.Surface:
    """Designed at 100 units a cell, with its middle at the origin."""
    half = length * 50
    double = length > _WIDEST_LEAF
    leaf = max(4, (half if double else 2 * half - 5) - 5)
    deep = leaf + 16 if is_open else 22
    ax, ay, bx, by = (each / 100 for each in axes)
    across = math.ceil(abs(ax) * (half + 16) + abs(bx) * deep)
    down = math.ceil(abs(ay) * (half + 16) + abs(by) * deep)

    def leaves(shape: str) -> str:
        one = f'<g transform="translate({5 - half} 0) rotate({_SWING * is_open})">{shape}</g>'
        return one + f'<g transform="scale(-1 1)">{one}</g>' * double

    posts = "".join(
        f'<rect x="{x - 6}" y="-13" width="12" height="26" rx="2.5" fill="#8f8a82" {_EDGE}/>'
        for x in (-half, half)
    )
    sill = f'<rect x="{-half}" y="-7" width="{2 * half}" height="14" opacity="0.2"/>'
    shadow = f'<rect y="-10" width="{leaf}" height="20" rx="3" opacity="0.33"/>'
    turned = f"matrix({ax} {ay} {bx} {by} 0 0)"
    drop = math.hypot(ax, ay)
    body = (
        f'<g transform="translate({3 * drop} {5 * drop}) {turned}">{leaves(shadow)}</g>'
        f'<g transform="{turned}">{sill}{leaves(_leaf(leaf, stone))}{posts}</g>'
    )
    return from_svg(body, (-across, -down, 2 * across, 2 * down), 2 * across)


def _leaf(length: float, stone: bool) -> str:
    body, light = ("#7b7774", "#a19c95") if stone else ("#a5672f", "#cf9250")
    slab = (
        f'<rect y="-9" width="{length}" height="18" rx="2" fill="{body}" {_EDGE}/>'
        f'<path d="M2 -5.5H{length - 2}" stroke="{light}" stroke-width="3.5"/>'
    )
    if stone:
        return slab
    planks = max(2, round(length / 17))
    joints = "".join(f"M{length * joint / planks} -8V8" for joint in range(1, planks))
    bands = "".join(
        f'<rect x="{length * share - 3.5}" y="-10.5" width="7" height="21" fill="#3b3b42"/>'
        f'<circle cx="{length * share}" r="1.7" fill="#b9bcc6"/>'
        for share in (0.2, 0.62)
    )
    knobs = "".join(
        f'<circle cx="{length * 0.83}" cy="{y}" r="4" fill="#f0c05a" {_EDGE}/>' for y in (-12, 12)
    )
    return f'{knobs}{slab}<path d="{joints}" stroke="#5c3517" stroke-width="1.5"/>{bands}'


def _draw_sign(surface: pygame.Surface, camera: Camera, line: DoorLine, *, secret: bool) -> None:
    centre, radius = camera.to_screen(between(*line, 0.5)), max(7, camera.scale * 0.18)
    colour = SECRET if secret else theme.ACCENT
    plate = pygame.Rect(0, 0, 2 * round(radius), 2 * round(radius))
    plate.center = round(centre[0]), round(centre[1])
    edge = max(1, round(radius / 8))
    shapes.panel(surface, plate, theme.INK, radius + 1, border=colour, border_width=edge)
    if secret:
        size = round(radius * 1.35)
        text.draw(surface, "S", plate.center, size, colour, bold=True, anchor="center")
    else:
        icons.draw_icon(surface, "lock", plate.center, 2 * round(radius * 0.65), colour)
