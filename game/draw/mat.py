"""All that lies under the figures: art, ground marks, grid, barriers, zones and fog."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pygame

from game.board.terrain import DoorId, Terrain
from game.draw import theme
from game.draw.camera import Camera
from game.draw.chores import Work
from game.draw.doors import DOOR_REACH, draw_barriers
from game.draw.grid_lines import draw_grid_lines, mat_rect
from game.draw.ground import draw_ground_marks
from game.draw.map_art import MapPainter
from game.draw.nearby import Bounds, barrier_boxes, cells_near
from game.draw.pieces import PIECE, flat
from game.draw.table.fog import REACH, Shroud, drawing_fog
from game.draw.theme import Colour
from game.draw.zones import draw_zones
from game.grid.cells import Cell

_MARGIN = 3
"""Cells beyond the map's edge, for doors that swing out and the names of zones."""


class MatLook(NamedTuple):
    """What is not expected to change from one moment to the next."""

    terrain: Terrain
    marked: frozenset[Cell] | None
    """The cells whose ground is marked, or None for all."""
    inked: bool
    gm: bool
    zones: bool
    grid_lines: bool
    cell_names: bool
    cropped: bool
    """Black beyond the map's edge."""

    @property
    def backdrop(self) -> Colour:
        return theme.BLACK if self.cropped else theme.BACKDROP


@dataclass(frozen=True)
class Mat:
    """A mosaic's `Subject`."""

    art: MapPainter
    look: MatLook
    open_doors: frozenset[DoorId]
    fog: Shroud | None

    @property
    def bounds(self) -> Bounds:
        (width, height), margin = self.look.terrain.grid.extent, _MARGIN * (not self.look.cropped)
        return (-margin, -margin), (width + margin, height + margin)

    def differs(self, earlier: "Mat", camera: Camera) -> bool:
        terrain, bounds = self.look.terrain, camera.bounds(PIECE)
        if doors := self.open_doors ^ earlier.open_doors:
            near = barrier_boxes(terrain).near(bounds, max(REACH, DOOR_REACH))
            if self.look.zones or not doors.isdisjoint(near):
                return True
        now, then = self.fog, earlier.fog
        if now is None or then is None:
            return now is not then
        cells = cells_near(terrain.grid, bounds, REACH)
        return any(
            a[cells].tobytes() != b[cells].tobytes()
            for a, b in ((now.seen, then.seen), (now.known, then.known))
        )

    def painting(self, camera: Camera) -> Work[pygame.Surface]:
        look, terrain, fog = self.look, self.look.terrain, self.fog
        if look.cropped and fog and fog.look.unexplored == 1:
            cells = cells_near(terrain.grid, camera.bounds(PIECE), REACH)
            if not np.any(fog.known[cells]):
                return flat(look.backdrop)
        piece = flat(look.backdrop).copy()
        if look.cropped:
            piece.set_clip(mat_rect(camera, terrain.grid))
        yield from self.art.painting(piece, camera)
        draw_ground_marks(
            piece, camera, terrain, look.marked, open_doors=self.open_doors, inked=look.inked
        )
        yield
        if (look.grid_lines or look.cell_names) and not look.zones:
            draw_grid_lines(piece, camera, terrain.grid, names=look.cell_names)
        draw_barriers(piece, camera, terrain, self.open_doors, gm=look.gm)
        if look.zones:
            yield
            draw_zones(piece, camera, terrain, self.open_doors)
        if fog:
            yield from drawing_fog(piece, camera, terrain, self.open_doors, fog)
        return piece
