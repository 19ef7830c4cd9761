"""Fog of war as a picture: soft where sight gives out, and sharp where a wall ends it.

Light is worked out in square blocks, each from the cells round it alone, so a step changes few.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.battle.model.state import State
from game.board.terrain import DoorId, Terrain
from game.draw.fog.rooms import Mask, Patch, Rooms, beside, rooms_of
from game.draw.map.grid_lines import mat_rect
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import cells_near
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.theme import Colour
from game.rules.visibility.fog_of_war import explored, in_sight

_Light: TypeAlias = NDArray[np.float32]

_FINENESSES = (10, 5, 2)
"""Samples across a cell. A door or a sketched wall is lit one sample deep beyond its line."""
_BLOCK = 80
"""Samples along a side."""
_MARGIN = 2
"""In cells: light from further off is too faint to show."""
REACH = _MARGIN + 1
"""How many cells off a change of sight or of a door can change the picture."""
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


@dataclass(frozen=True, eq=False)
class FogLayer:
    look: FogLook
    seen: Mask
    known: Mask

    @classmethod
    def over(cls, state: State, look: FogLook) -> "FogLayer":
        seen = in_sight(state)
        return cls(look, seen, explored(state, seen))


def _fineness(camera: Camera) -> int:
    return next((each for each in _FINENESSES if each <= camera.scale), _FINENESSES[-1])


def drawing_fog(
    surface: pygame.Surface,
    camera: Camera,
    terrain: Terrain,
    open_doors: frozenset[DoorId],
    fog: FogLayer,
) -> PaintJob[None]:
    area, fineness = mat_rect(camera, terrain.grid).clip(surface.get_clip()), _fineness(camera)
    if not area:
        return
    bounds = camera.bounds(area)
    if not fog.known[cells_near(terrain.grid, bounds, REACH)].any():
        cover = np.full((1, 1), round(255 * fog.look.unexplored), np.uint8)
        surface.blit(pygame.transform.scale(_shade(fog.look, cover), area.size), area)
        return
    left, top = (math.floor(end * fineness) - 1 for end in bounds[0])
    right, bottom = (math.ceil(end * fineness) + 2 for end in bounds[1])
    part = Rect(left, top, right - left, bottom - top)
    cover = np.empty((part.height, part.width), np.uint8)
    # Blocks start a cell outside the map, which is as far as any sample lies.
    starts = (
        range(low - (low + fineness) % _BLOCK, high, _BLOCK)
        for low, high in ((left, right), (top, bottom))
    )
    for x, y in product(*starts):
        side = _BLOCK // fineness + 2 * _MARGIN
        patch = Patch(x // fineness - _MARGIN, y // fineness - _MARGIN, side, side, fineness)
        block = yield from _covering(terrain, open_doors, patch, fog)
        shared = part.clip(x, y, _BLOCK, _BLOCK)
        cover[_within(shared.move(-left, -top))] = block[_within(shared.move(-x, -y))]
    if cover.any():
        # Smooth scaling runs from the middle of the first sample to the middle of the last.
        ends = (left + 0.5, top + 0.5), (right - 0.5, bottom - 0.5)
        place = camera.rect(*((x / fineness, y / fineness) for x, y in ends))
        shade = pygame.transform.rotate(_shade(fog.look, cover), -90 * camera.quarter_turns)
        picture = pygame.transform.smoothscale(shade, place.size)
        surface.blit(picture, area, area.move(-place.x, -place.y))


def _within(rect: Rect) -> tuple[slice, slice]:
    return np.s_[rect.top : rect.bottom, rect.left : rect.right]


def _covering(
    terrain: Terrain, open_doors: frozenset[DoorId], patch: Patch, fog: FogLayer
) -> PaintJob[NDArray[np.uint8]]:
    """How opaque the fog is over the block in the middle of a patch."""
    yield
    rooms = yield from rooms_of(terrain, open_doors, patch, fog.look)
    seen, known = (cells.ravel()[rooms.cells].tobytes() for cells in (fog.seen, fog.known))
    for cells in (seen, known):
        _light(rooms, cells)
        yield
    return _cover(rooms, seen, known, fog.look)


@lru_cache(256)
def _cover(rooms: Rooms, seen: bytes, known: bytes, look: FogLook) -> NDArray[np.uint8]:
    lit, familiar = _light(rooms, seen), _light(rooms, known)
    cover = look.unexplored - (look.unexplored - look.explored) * familiar - look.explored * lit
    return np.array((cover * 255).round().clip(0, 255), np.uint8)


@lru_cache(256)
def _light(rooms: Rooms, cells: bytes) -> _Light:
    """From 0 to 1 at each sample of the block, given which of the rooms' cells are lit."""
    if not any(cells):
        return np.zeros((_BLOCK, _BLOCK), np.float32)
    fineness, margin = rooms.patch.fineness, _MARGIN * rooms.patch.fineness
    light: _Light = np.frombuffer(cells + b"\0", np.bool_).astype(np.float32).take(rooms.owners)
    floor, pairs = rooms.owners >= 0, beside(rooms.patch)
    if not all(cells):
        # Blurred as heat spreads, with the walls as insulation.
        links = [
            (light[to], light[by], (floor[to] & floor[by]) / np.float32(3)) for to, by in pairs[::2]
        ]
        for _ in range(round(1.5 * (_BLUR * fineness) ** 2)):
            for here, there, conducts in links:
                flow = there - here
                flow *= conducts
                here += flow
                there -= flow
        light = ((light - _EDGE[0]) / (_EDGE[1] - _EDGE[0])).clip(0, 1)
        light = light * light * (3 - 2 * light)
    walls = rooms.walls
    _soak(light, rooms.patch, walls.painted, 3, cuts=(walls.cut_below, walls.cut_right))
    _soak(light, rooms.patch, walls.drawn, 3)
    # Deep enough for a door in the middle of a cell, and short of the wall's far face.
    _soak(light, rooms.patch, walls.solid, round(0.5 * fineness))
    _soak(light, rooms.patch, walls.solid, round(0.2 * fineness), fade=3.4 / fineness)
    least = light.copy()
    for to, by in pairs:
        np.minimum(least[to], light[by], out=least[to])
    np.copyto(light, least, where=walls.brink & ~walls.drawn)
    return light.reshape(_BLOCK + 2 * margin, -1)[margin:-margin, margin:-margin].copy()


def _soak(
    light: _Light, patch: Patch, walls: Mask, depth: int, fade: float = 0,
    cuts: tuple[Mask, Mask] | None = None,
) -> None:  # fmt: skip
    """Lights a wall from the floor beside it, this many samples deep and never over a cut."""
    if walls.any():
        pairs = beside(patch)
        soaks = [walls[to] for to, _ in pairs]
        if cuts:
            soaks = [each & ~cuts[way // 2][: each.size] for way, each in enumerate(soaks)]
        for _ in range(depth):
            for (to, by), soak in zip(pairs, soaks, strict=True):
                np.maximum(light[to], (light[by] - fade) * soak, out=light[to])


def _shade(look: FogLook, cover: NDArray[np.uint8]) -> pygame.Surface:
    shade = pygame.Surface(cover.shape[::-1], pygame.SRCALPHA)
    shade.fill(look.colour)
    pygame.surfarray.pixels_alpha(shade)[:] = cover.T
    return shade
