"""The cells that one click or drag of the fog brush takes."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from game.battle.model.fog import Fog, Veil
from game.board.rooms import is_outdoors, room_at
from game.board.terrain import Ground, Terrain
from game.grid.cells import Cell, Point
from game.grid.grid import Grid
from game.grid.lines import cells_held
from game.rules.spaces.hazards import centres
from game.rules.visibility.fog_of_war import Cells


def mask_of(grid: Grid, cells: Collection[Cell]) -> Cells:
    mask = np.zeros((grid.height, grid.width), np.bool_)
    mask[[cell.y for cell in cells], [cell.x for cell in cells]] = True
    return mask


def cells_of(mask: Cells) -> frozenset[Cell]:
    return frozenset(Cell(x, y) for y, x in np.argwhere(mask).tolist())


def rectangle(grid: Grid, a: Point, b: Point) -> Cells:
    """From the cell under one corner to that under the other. On hexes two sides are ragged."""
    corners = np.array([grid.centre(grid.cell_at(each)) for each in (a, b)])
    middles, slack = centres(grid).transpose(1, 2, 0), 0.01 + 0.5 * grid.is_hex
    within = (middles >= corners.min(axis=0) - slack) & (middles <= corners.max(axis=0) + slack)
    return np.asarray(within.all(axis=2))


@lru_cache(16)
def room(terrain: Terrain, fog: Fog, cell: Cell, veil: Veil) -> Cells:
    """The room with its walls and doors. Kept, so never to be changed.

    Where no walls bound it, it is what the GM has bounded: a patch that was painted otherwise,
    a pin's own cells or a zone.
    """
    grid = terrain.grid
    if cell not in grid:
        return mask_of(grid, ())
    floor: Collection[Cell] = room_at(terrain, cell)
    is_painted = fog.array(grid).item(cell.y, cell.x) in {Veil.REVEALED, Veil.HIDDEN} - {veil}
    zones = (area.cells for area in terrain.areas if area.kind == "zone")
    marked = (*(note.cells for note in terrain.markers.notes), *zones)
    own = next((cells for cells in marked if cell in cells), ())
    if (is_painted or own) and is_outdoors(terrain, cell):
        if is_painted:
            return _patch(grid, fog.veils, cell)
        floor = own
    solid = _solid(terrain)
    open_floor = (each for each in floor if not solid[each.y, each.x])
    rim = {near for each in open_floor for near in grid.neighbours(each) if solid[near.y, near.x]}
    if veil != Veil.REVEALED:
        # The next room keeps its side of a wall, and its door.
        beyond = {near for each in rim for near in grid.neighbours(each)}.difference(floor)
        rim -= {near for c in beyond if not solid[c.y, c.x] for near in grid.neighbours(c)}
    return mask_of(grid, rim.union(floor))


@lru_cache(2)
def _solid(terrain: Terrain) -> Cells:
    """The cells that a wall, a window or a door fills."""
    solid: Cells = np.isin(terrain.ground_array(), (Ground.WALL, Ground.WINDOW))
    for barrier in terrain.barriers:
        if barrier.solid and barrier.kind in ("wall", "door", "window"):
            solid[cells_held(terrain.grid, barrier.points)] = True
    return solid


@lru_cache(1)
def _patches_found(grid: Grid, veils: bytes) -> list[Cells]:
    return []


def _patch(grid: Grid, veils: bytes, cell: Cell) -> Cells:
    """The cells that join this one and have its veil. A large patch is slow, so each is kept."""
    found = _patches_found(grid, veils)
    if not any(patch[cell.y, cell.x] for patch in found):
        kinds = Fog(None, veils).array(grid)
        rest, joined = set(cells_of(kinds == kinds[cell.y, cell.x])) - {cell}, [cell]
        for each in joined:
            joined += (near := rest.intersection(grid.neighbours(each)))
            rest -= near
        found.append(mask_of(grid, joined))
    return next(patch for patch in found if patch[cell.y, cell.x])
