"""All that lies under the figures: art, ground marks, grid, barriers, zones and fog."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
import pygame

from game.battle.model.sketch import Stroke
from game.board.secret_doors import DoorPatch
from game.board.terrain import DoorId, Terrain
from game.draw.compositor.tile_cache import TILE, flat
from game.draw.fog.layer import REACH, FogLayer, drawing_fog
from game.draw.fog.rooms import Mask
from game.draw.map.coverings import SPILL, Covered, boxes_of, drawing_covering
from game.draw.map.door_patches import bounds_of, draw_patch_outline, drawing_patch
from game.draw.map.doors import DOOR_REACH, SECRET, draw_barriers, draw_secret_signs
from game.draw.map.grid_lines import mat_rect
from game.draw.map.ground import draw_ground_marks
from game.draw.map.heights import draw_heights
from game.draw.map.map_art import MapPainter
from game.draw.map.sketch import changed_boxes, drawing_sketch, spill
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import Bounds, Boxes, cells_near
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.theme import Colour
from game.draw.spaces.painter import SpacePainter
from game.grid.cells import Cell, Point

_MARGIN = 3
"""Cells beyond the map's edge, for doors that swing out and the names of zones."""


class MatLook(NamedTuple):
    """What seldom changes from one moment to the next."""

    terrain: Terrain
    marked: frozenset[Cell] | None
    """The cells whose ground is marked, or None for all."""
    inked: bool
    gm: bool
    space: SpacePainter
    grid_lines: bool
    cell_names: bool
    cropped: bool
    """Black beyond the map's edge."""
    patches: tuple[DoorPatch, ...]

    @property
    def backdrop(self) -> Colour:
        return theme.BLACK if self.cropped else theme.BACKDROP


@dataclass(frozen=True)
class Mat:
    """The map at one moment, as the `Subject` of a `TileCache`."""

    art: MapPainter
    look: MatLook
    open_doors: frozenset[DoorId]
    fog: FogLayer | None
    covered: tuple[Covered, ...] = ()
    sketch: tuple[Stroke, ...] = ()

    @property
    def _terrain(self) -> "_Terrain":
        return self.look.terrain, self.open_doors, self.look.patches

    @property
    def bounds(self) -> Bounds:
        (width, height), margin = self.look.terrain.grid.extent, _MARGIN * (not self.look.cropped)
        return (-margin, -margin), (width + margin, height + margin)

    def differs(self, earlier: "Mat", camera: Camera) -> bool:
        terrain, bounds = self.look.terrain, camera.bounds(TILE)
        boxes, ground = _changes(self._terrain, earlier._terrain)
        if not self.look.space.IS_LOCAL and self._terrain != earlier._terrain:
            return True
        if boxes.near(bounds, max(REACH, DOOR_REACH)):
            return True
        if ground is not None and ground[cells_near(terrain.grid, bounds, REACH)].any():
            return True
        changed = {*self.covered} ^ {*earlier.covered}
        if any(boxes_of(terrain.grid, each.cells).near(bounds, SPILL) for each in changed):
            return True
        if (self.sketch or earlier.sketch) and (
            changed_boxes(self.sketch, earlier.sketch).near(bounds, spill(camera))
        ):
            return True
        now, then = self.fog, earlier.fog
        if now is None or then is None:
            return now is not then
        return now.differs(then, cells_near(terrain.grid, bounds, REACH))

    def painting(self, camera: Camera) -> PaintJob[pygame.Surface]:
        look, terrain, fog = self.look, self.look.terrain, self.fog
        if look.cropped and fog and fog.look.unexplored == 1:
            cells = cells_near(terrain.grid, camera.bounds(TILE), REACH)
            if not np.any(fog.known[cells]):
                return flat(look.backdrop)
        tile = flat(look.backdrop).copy()
        if look.cropped:
            tile.set_clip(mat_rect(camera, terrain.grid))
        yield from self.art.painting(tile, camera)
        for patch in look.patches:
            yield from drawing_patch(tile, camera, self.art, patch)
        draw_ground_marks(
            tile, camera, terrain, look.marked, open_doors=self.open_doors, inked=look.inked
        )
        yield
        draw_heights(tile, camera, terrain, fog.known if fog and look.cropped else None)
        if look.grid_lines or look.cell_names:
            look.space.draw_grid(tile, camera, terrain.grid, look.cell_names)
        for covered in self.covered:
            yield from drawing_covering(tile, camera, terrain.grid, covered)
        draw_barriers(tile, camera, terrain, self.open_doors)
        yield
        look.space.draw_places(tile, camera, terrain, self.open_doors)
        sketching = drawing_sketch(tile, camera, self.sketch) if self.sketch else ()
        if fog:
            under = sketching if look.cropped else ()
            yield from drawing_fog(tile, camera, terrain, self.open_doors, fog, under)
        if not (fog and look.cropped):
            yield from sketching
        if look.gm:  # Over the darkness, which would hide them.
            for patch in look.patches:
                draw_patch_outline(tile, camera, patch, SECRET)
            draw_secret_signs(tile, camera, terrain, self.open_doors)
        return tile


_Terrain: TypeAlias = tuple[Terrain, frozenset[DoorId], tuple[DoorPatch, ...]]


@lru_cache(8)
def _changes(now: _Terrain, then: _Terrain) -> tuple[Boxes, Mask | None]:
    """Where barriers and patches differ, and the cells whose ground does."""
    (new, new_doors, new_patches), (old, old_doors, old_patches) = now, then
    outlines: list[Sequence[Point]] = [*map(bounds_of, {*new_patches} ^ {*old_patches})]
    if new is old:
        barriers, ground = {new.barriers[key] for key in new_doors ^ old_doors}, None
    else:
        opened = {new.barriers[k] for k in new_doors} ^ {old.barriers[k] for k in old_doors}
        barriers = opened | ({*new.barriers} ^ {*old.barriers})
        ground = new.ground_array() != old.ground_array()
        cells = new.sketched ^ old.sketched
        if (new.heights or old.heights) and (new.heights, new.areas) != (old.heights, old.areas):
            ground |= new.height_array() != old.height_array()
            cells |= new.stairs() | old.stairs()
        for x, y in cells:
            ground[y, x] = True
    outlines += ([*map(new.grid.to_point, each.points)] for each in barriers)
    return Boxes(outlines), ground
