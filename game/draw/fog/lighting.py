"""Light and darkness as a picture: the art is tinted by the light on it, and grey without any."""

from collections.abc import Iterable
from functools import lru_cache, partial

import numpy as np
import pygame

from game.board.terrain import DoorId, Terrain
from game.draw.fog.blocks import Samples, blur, middle_of, soak, stitched, stretched
from game.draw.fog.rooms import Patch, Rooms, rooms_of
from game.draw.map.grid_lines import mat_rect
from game.draw.primitives import shapes
from game.draw.primitives.camera import Camera
from game.draw.primitives.paint_queue import PaintJob
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.visibility.glow import FULL

_FINENESSES = (5, 2)
"""Samples across a cell. Light needs fewer than fog, which hides its spill over a wall."""
_BLUR = 0.5
"""In cells."""
_NIGHT = np.array([0.86, 0.96, 1.2], np.float32)
"""The hue of unlit ground."""
_DARKVISION = 0.72
"""How bright the art is to it."""
_IN_COLOUR = 0.32
"""The strength of light in which colours show in full."""
_AS_IT_IS = 127.5
"""The tint that changes nothing. It is doubled, so that a flame can be brighter than the art."""
_EXCESS = (190 * (1 - _AS_IT_IS / np.arange(256).clip(FULL))).astype(np.uint32) * 0x01010101
"""For each tint, a grey pixel: most of the share of white art that it would take past full red.

The rest leaves a flame a golden heart.
"""
_FLAME = (255, 196, 92)


def drawing_light(
    surface: pygame.Surface,
    camera: Camera,
    terrain: Terrain,
    open_doors: frozenset[DoorId],
    glow: Samples,
    unlit: float,
) -> PaintJob[None]:
    """`glow` is a `Glow`'s array, and `unlit` how bright the art is where no light falls."""
    area = mat_rect(camera, terrain.grid).clip(surface.get_clip())
    fineness = next((each for each in _FINENESSES if each <= camera.scale), _FINENESSES[-1])
    tinting = partial(_tinting, terrain, open_doors, glow.reshape(-1, 4), unlit)
    part, samples = yield from stitched(camera.bounds(area), fineness, tinting, 4)
    small = pygame.image.frombytes(samples.tobytes(), part.size, "BGRA")
    tint, shown = stretched(small, part, fineness, camera, area)
    if samples[..., 3].any():
        grey = pygame.Surface(area.size, pygame.SRCALPHA)
        # A copy, since `grayscale` shears a subsurface.
        grey.blit(pygame.transform.grayscale(surface.subsurface(area).copy()))
        alphas = pygame.Surface(area.size, pygame.SRCALPHA)
        alphas.fill((255, 255, 255, 0))
        alphas.blit(tint, (0, 0), shown, pygame.BLEND_RGBA_MAX)
        grey.blit(alphas, special_flags=pygame.BLEND_RGBA_MULT)
        surface.blit(grey, area)
        yield
    if (brightest := samples[..., :3].max(axis=2)).max() > FULL:
        excess = pygame.image.frombytes(_EXCESS.take(brightest).tobytes(), part.size, "BGRA")
        _hold_back(surface, area, *stretched(excess, part, fineness, camera, area))
        yield
    surface.blit(tint, area, shown, pygame.BLEND_RGB_MULT)
    surface.blit(surface.subsurface(area).copy(), area, special_flags=pygame.BLEND_RGB_ADD)


def _hold_back(
    surface: pygame.Surface, area: pygame.Rect, excess: pygame.Surface, shown: pygame.Rect
) -> None:
    """Darkens pale art beside a flame, where its red would clip and leave it lemon yellow.

    Each channel loses its square times the excess, so dark art barely changes.
    """
    loss = surface.subsurface(area).copy()
    loss.blit(surface, (0, 0), area, pygame.BLEND_RGB_MULT)
    loss.blit(excess, (0, 0), shown, pygame.BLEND_RGB_MULT)
    surface.blit(loss, area, special_flags=pygame.BLEND_RGB_SUB)


def _tinting(
    terrain: Terrain, open_doors: frozenset[DoorId], glow: Samples, unlit: float, patch: Patch
) -> PaintJob[Samples]:
    yield
    rooms = yield from rooms_of(terrain, open_doors, patch, unlit)
    channels = tuple(each.tobytes() for each in glow[rooms.cells].T)
    for cells in channels:
        _spread(rooms, cells)
        yield
    return _tint(rooms, channels, unlit)


@lru_cache(128)
def _tint(rooms: Rooms, channels: tuple[bytes, ...], unlit: float) -> Samples:
    """Blue, green and red to multiply the art by, and how grey it is."""
    *colours, darkvision = (_spread(rooms, cells) for cells in channels)
    strength = (np.maximum.reduce(colours) / FULL).clip(0, 1)
    tint = np.empty((*strength.shape, 4), np.uint8)
    for index, (colour, night) in enumerate(zip(colours, _NIGHT * unlit, strict=True)):
        # The night's blue gives way quickly, so that a flame's dim edge is still warm.
        without = night * (1 - strength)
        without += (max(_DARKVISION, unlit) - without) * darkvision
        tint[..., 2 - index] = (
            ((colour / FULL + without * (1 - strength)) * _AS_IT_IS).clip(0, 255).round()
        )
    tint[..., 3] = (1 - strength / _IN_COLOUR).clip(0, 1) * (140 + 115 * darkvision)
    return tint


@lru_cache(512)
def _spread(rooms: Rooms, cells: bytes) -> np.ndarray:
    """At each sample of the block, given a value for each of the rooms' cells."""
    patch, walls = rooms.patch, rooms.walls
    values = np.frombuffer(cells + b"\0", np.uint8).astype(np.float32).take(rooms.owners)
    if any(cells):
        blur(values, rooms, _BLUR)
        soak(values, patch, walls.painted, 2, cuts=(walls.cut_below, walls.cut_right))
        soak(values, patch, walls.drawn | walls.solid, round(0.6 * patch.fineness))
    return middle_of(values, patch).copy()


def draw_dropped(
    surface: pygame.Surface, camera: Camera, grid: Grid, cells: Iterable[Cell]
) -> None:
    for cell in cells:
        x, y = camera.to_screen(grid.centre(cell))
        shapes.badge(surface, (x, y), camera.scale * 0.24, "torch", _FLAME, camera.scale * 0.03)
