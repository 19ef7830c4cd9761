"""Fog of war as a picture: soft where sight gives out, and sharp where a wall ends it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from game.battle.model.state import State
from game.board.terrain import DoorId, Terrain
from game.draw.fog.blocks import BLOCK, MARGIN, blur, middle_of, soak, stitched, stretched
from game.draw.fog.lighting import draw_dropped, drawing_light
from game.draw.fog.rooms import Mask, Patch, Rooms, beside, rooms_of
from game.draw.map.grid_lines import mat_rect
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import cells_near
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.theme import Colour
from game.rules.visibility.fog_of_war import explored, in_sight, on_show
from game.rules.visibility.glow import Glow, glow_for, players_glow

_Light: TypeAlias = NDArray[np.float32]

_FINENESSES = (10, 5, 2)
"""Samples across a cell. A door or a sketched wall is lit one sample deep beyond its line."""
REACH = MARGIN + 1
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
    unlit: float
    """How bright the art is where no light falls."""


ON_THE_TABLE = FogLook((0, 0, 0), 1, 0.62, 0.46)
FOR_THE_GM = FogLook((8, 12, 34), 0.56, 0.32, 0.56)
_THINNER = FOR_THE_GM._replace(unexplored=0.3, explored=0.16)
"""Or with the darkness under it, it would hide the map from the GM."""


@dataclass(frozen=True, eq=False)
class FogLayer:
    look: FogLook
    seen: Mask
    known: Mask
    glow: Glow | None = None

    @classmethod
    def over(cls, state: State, look: FogLook) -> "FogLayer":
        seen, glow = on_show(state, in_sight(state)), players_glow(state)
        look = _THINNER if glow and look is FOR_THE_GM else look
        return cls(look, seen, explored(state, seen), glow)

    @classmethod
    def of_light(cls, state: State, side: str | None) -> "FogLayer | None":
        """With no fog: only the light, as that side sees it. None on a map that is all bright."""
        glow = glow_for(state, [each for each in state.standing() if each.side == side])
        everywhere = np.ones(state.terrain.ground_array().shape, np.bool_)
        return glow and cls(_THINNER, everywhere, everywhere, glow)

    def differs(self, other: "FogLayer", cells: tuple[slice, slice]) -> bool:
        if self.look != other.look or (self.glow is None) != (other.glow is None):
            return True
        pairs: list[tuple[NDArray[Any], ...]] = [(self.seen, other.seen), (self.known, other.known)]
        if self.glow and other.glow:
            pairs.append((self.glow.array(self.seen), other.glow.array(self.seen)))
            rows, columns = cells
            for x, y in {*self.glow.dropped} ^ {*other.glow.dropped}:
                if rows.start <= y < rows.stop and columns.start <= x < columns.stop:
                    return True
        return any(a[cells].tobytes() != b[cells].tobytes() for a, b in pairs)


def _fineness(camera: Camera) -> int:
    return next((each for each in _FINENESSES if each <= camera.scale), _FINENESSES[-1])


def drawing_fog(
    surface: pygame.Surface,
    camera: Camera,
    terrain: Terrain,
    open_doors: frozenset[DoorId],
    fog: FogLayer,
    under: Iterable[None] = (),
) -> PaintJob[None]:
    """`under` paints whatever the fog covers and the light leaves alone."""
    area, fineness = mat_rect(camera, terrain.grid).clip(surface.get_clip()), _fineness(camera)
    if not area:
        return
    bounds = camera.bounds(area)
    is_unknown = not fog.known[cells_near(terrain.grid, bounds, REACH)].any()
    if fog.glow and not (is_unknown and fog.look.unexplored == 1):
        glow = fog.glow.array(fog.seen)
        yield from drawing_light(surface, camera, terrain, open_doors, glow, fog.look.unlit)
        draw_dropped(surface, camera, terrain.grid, fog.glow.dropped)
    yield from under
    if is_unknown:
        cover = np.full((1, 1), round(255 * fog.look.unexplored), np.uint8)
        surface.blit(pygame.transform.scale(_shade(fog.look, cover), area.size), area)
        return
    covering = partial(_covering, terrain, open_doors, fog)
    part, cover = yield from stitched(bounds, fineness, covering)
    if cover.any():
        picture, shown = stretched(_shade(fog.look, cover), part, fineness, camera, area)
        surface.blit(picture, area, shown)


def _covering(
    terrain: Terrain, open_doors: frozenset[DoorId], fog: FogLayer, patch: Patch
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
        return np.zeros((BLOCK, BLOCK), np.float32)
    fineness = rooms.patch.fineness
    light: _Light = np.frombuffer(cells + b"\0", np.bool_).astype(np.float32).take(rooms.owners)
    pairs = beside(rooms.patch)
    if not all(cells):
        blur(light, rooms, _BLUR)
        light = ((light - _EDGE[0]) / (_EDGE[1] - _EDGE[0])).clip(0, 1)
        light = light * light * (3 - 2 * light)
    walls = rooms.walls
    soak(light, rooms.patch, walls.painted, 3, cuts=(walls.cut_below, walls.cut_right))
    soak(light, rooms.patch, walls.drawn, 3)
    # Deep enough for a door in the middle of a cell, and short of the wall's far face.
    soak(light, rooms.patch, walls.solid, round(0.5 * fineness))
    soak(light, rooms.patch, walls.solid, round(0.2 * fineness), fade=3.4 / fineness)
    least = light.copy()
    for to, by in pairs:
        np.minimum(least[to], light[by], out=least[to])
    np.copyto(light, least, where=walls.brink & ~walls.drawn)
    return middle_of(light, rooms.patch).copy()


def _shade(look: FogLook, cover: NDArray[np.uint8]) -> pygame.Surface:
    shade = pygame.Surface(cover.shape[::-1], pygame.SRCALPHA)
    shade.fill(look.colour)
    pygame.surfarray.pixels_alpha(shade)[:] = cover.T
    return shade
