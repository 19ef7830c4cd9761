"""Keeps the doors and walls that the game draws in sight under an overlay.

A move band ends where a wall or a shut door is, so its outline would lie exactly on them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import pygame

from game.board.terrain import DoorId, Terrain
from game.draw import shapes, theme
from game.draw.camera import Camera
from game.draw.doors import door_lines, sketched_walls
from game.draw.sprites import blank, kept, with_alpha
from game.grid.cells import Cell

_THICKNESS = 0.24
"""Of a door or a wall with its edges, in cells."""


@contextmanager
def sparing_barriers(
    surface: pygame.Surface,
    camera: Camera,
    terrain: Terrain,
    open_doors: frozenset[DoorId],
    cells: set[Cell],
) -> Iterator[None]:
    """What is drawn meanwhile on these cells, one at least, passes under the barriers."""
    spots = [pygame.Rect(camera.to_screen(terrain.grid.centre(cell)), (1, 1)) for cell in cells]
    area = spots[0].unionall(spots).inflate(2 * camera.scale, 2 * camera.scale)
    area = area.clip(surface.get_clip())
    if not (area and terrain.barriers):
        yield
        return
    picture = with_alpha(surface.subsurface(area))
    mask = _mask(area.size, camera.panned(-area.x, -area.y), terrain, open_doors)
    picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    yield
    surface.blit(picture, area)


@kept(megabytes=48)
def _mask(
    size: tuple[int, int], camera: Camera, terrain: Terrain, open_doors: frozenset[DoorId]
) -> pygame.Surface:
    """A secret door is spared only where the wall round it is, so that nothing gives it away."""
    lines = [
        (terrain.grid.to_point(a), terrain.grid.to_point(b))
        for barrier in sketched_walls(terrain, open_doors)
        for a, b in pairwise(barrier.points)
    ]
    for door_id, door in terrain.doors().items():
        if not door.secret and door_id not in open_doors:
            lines += door_lines(terrain, door_id)
    mask = blank(size, theme.WHITE)
    segments = [(camera.to_screen(a), camera.to_screen(b)) for a, b in lines]
    shapes.strokes(mask, segments, theme.WHITE, _THICKNESS * camera.scale)
    return mask
