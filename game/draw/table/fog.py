"""Fog of war as a picture: soft where sight gives out, and sharp where a wall ends it."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from game.battle.state import State
from game.draw.camera import Camera
from game.draw.grid_lines import mat_rect
from game.draw.table.rooms import BESIDE, Mask, Patch, Rooms, rooms_of
from game.draw.theme import Colour

_Light: TypeAlias = NDArray[np.float32]

_FINEST = 10
"""Samples across a cell. A thin wall is lit one sample deep beyond its line."""
_MOST_SAMPLES = 1_500_000
_PATCH_STEP = 8
_BLUR = 0.36
"""In cells."""
_EDGE = (0.36, 0.84)
"""The blurred light at which ground starts to show, and at which it is clear."""


class FogLook(NamedTuple):
    colour: Colour
    unexplored: float
    explored: float
    """How opaque it is over each."""


ON_THE_TABLE = FogLook((0, 0, 0), 1, 0.62)
FOR_THE_GM = FogLook((8, 12, 34), 0.56, 0.32)


class FogPainter:
    def __init__(self, look: FogLook) -> None:
        self._look = look
        self._shade: tuple[object, pygame.Surface] | None = None
        self._scaled: tuple[object, pygame.Surface, pygame.Rect] | None = None

    def draw(
        self, surface: pygame.Surface, camera: Camera, state: State, seen: Mask, known: Mask
    ) -> None:
        area = mat_rect(camera, state.terrain.grid).clip(surface.get_clip())
        if not area or seen.all():
            return
        patch = _patch(camera, area, state.terrain.grid.extent)
        key = state.terrain, state.open_doors, patch, seen.tobytes(), known.tobytes()
        if self._shade is None or self._shade[0] != key:
            rooms = rooms_of(state.terrain, state.open_doors, patch)
            self._shade = key, self._shaded(rooms, patch.fineness, seen, known)
        if self._scaled is None or self._scaled[0] != (key, camera, area):
            self._scaled = (key, camera, area), *_placed(self._shade[1], patch, camera, area)
        _, picture, place = self._scaled
        surface.blit(picture, area, area.move(-place.x, -place.y))

    def _shaded(self, rooms: Rooms, fineness: int, seen: Mask, known: Mask) -> pygame.Surface:
        look, lit = self._look, _light(rooms, fineness, seen)
        familiar = lit if np.array_equal(seen, known) else _light(rooms, fineness, known)
        cover = look.unexplored - (look.unexplored - look.explored) * familiar - look.explored * lit
        shade = pygame.Surface(cover.shape[::-1], pygame.SRCALPHA)
        shade.fill(look.colour)
        pygame.surfarray.pixels_alpha(shade)[:] = (cover.T * 255).round().clip(0, 255)
        return shade


def _patch(camera: Camera, area: pygame.Rect, extent: tuple[float, float]) -> Patch:
    """What the area shows and a little more, so that a small pan needs no new samples."""
    low, high = camera.bounds(area)
    left, top = (max(-1, math.floor((end - 2) / _PATCH_STEP) * _PATCH_STEP) for end in low)
    right, bottom = (
        min(math.ceil(most) + 1, math.ceil((end + 2) / _PATCH_STEP) * _PATCH_STEP)
        for end, most in zip(high, extent, strict=True)
    )
    width, height = right - left, bottom - top
    fineness = min(_FINEST, math.isqrt(_MOST_SAMPLES // (width * height)))
    return Patch(left, top, width, height, max(2, fineness))


def _light(rooms: Rooms, fineness: int, cells: Mask) -> _Light:
    """From 0 to 1 at each sample."""
    light: _Light = np.append(cells.ravel(), False).astype(np.float32)[rooms.owners]
    floor = rooms.owners >= 0
    # Blurred as heat spreads, with the walls as insulation.
    pairs = [(to, by, (floor[to] & floor[by]) / np.float32(3)) for to, by in BESIDE[::2]]
    for _ in range(round(1.5 * (_BLUR * fineness) ** 2)):
        for to, by, conducts in pairs:
            flow = (light[by] - light[to]) * conducts
            light[to] += flow
            light[by] -= flow
    light = ((light - _EDGE[0]) / (_EDGE[1] - _EDGE[0])).clip(0, 1)
    light = light * light * (3 - 2 * light)
    _soak(light, rooms.thin, 3)
    # Deep enough for a door in the middle of a cell, and short of the wall's far face.
    _soak(light, rooms.solid, round(0.5 * fineness))
    _soak(light, rooms.solid, round(0.2 * fineness), fade=3.4 / fineness)
    return light


def _soak(light: _Light, walls: Mask, depth: int, fade: float = 0) -> None:
    """Lights a wall from the floor beside it, this many samples deep."""
    if walls.any():
        for _ in range(depth):
            for to, by in BESIDE:
                np.maximum(light[to], (light[by] - fade) * walls[to], out=light[to])


def _placed(
    shade: pygame.Surface, patch: Patch, camera: Camera, area: pygame.Rect
) -> tuple[pygame.Surface, pygame.Rect]:
    """The part of the shade that covers the area, as the camera shows it, and where it goes."""
    rows, columns = patch.around(list(camera.bounds(area)))
    part = pygame.Rect(columns.start, rows.start, columns.stop - columns.start, 0)
    part = part.move_to(height=rows.stop - rows.start).clip(shade.get_rect())
    # Smooth scaling runs from the middle of the first sample to the middle of the last.
    (ax, ay), (bx, by) = (
        camera.to_screen((patch.left + x / patch.fineness, patch.top + y / patch.fineness))
        for x, y in ((part.left + 0.5, part.top + 0.5), (part.right - 0.5, part.bottom - 0.5))
    )
    place = pygame.Rect(round(ax), round(ay), round(bx) - round(ax), round(by) - round(ay))
    place.normalize()
    picture = pygame.transform.rotate(shade.subsurface(part), -90 * camera.quarter_turns)
    picture = pygame.transform.flip(picture, camera.flip_x, camera.flip_y)
    return pygame.transform.smoothscale(picture, place.size), place
