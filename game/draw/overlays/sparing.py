"""Keeps the doors and walls that the game draws in sight under an overlay.

A move band ends where a wall or a shut door is, so its outline would lie exactly on them.
"""

from itertools import pairwise

import pygame

from game.board.terrain import DoorId, Terrain
from game.draw.map.doors import door_lines
from game.draw.map.walls import is_sketched_wall
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import barrier_boxes
from game.draw.primitives.sprites import blank
from game.grid.cells import Point

_THICKNESS = 0.24
"""Of a door or a wall with its edges, in cells."""


def spare_barriers(
    overlay: pygame.Surface, camera: Camera, terrain: Terrain, open_doors: frozenset[DoorId]
) -> None:
    """Rubs them out of it. A secret door is spared only where the wall round it is."""
    lines: list[tuple[Point, Point]] = []
    for key in barrier_boxes(terrain).near(camera.bounds(overlay.get_rect()), _THICKNESS):
        barrier = terrain.barriers[key]
        if is_sketched_wall(barrier, key in open_doors):
            lines += pairwise(map(terrain.grid.to_point, barrier.points))
        elif barrier.kind == "door" and not barrier.secret and key not in open_doors:
            lines += door_lines(terrain, key)
    if lines:
        mask = blank(overlay.size)
        segments = [(camera.to_screen(a), camera.to_screen(b)) for a, b in lines]
        shapes.strokes(mask, segments, theme.BLACK, _THICKNESS * camera.scale)
        overlay.blit(mask, special_flags=pygame.BLEND_RGBA_SUB)
