"""Shut secret doors made to pass for the walls that they stand in."""

import math
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.board.edges_in_view import edges_of
from game.board.nodes import Ints
from game.board.segments import Bools, Floats
from game.board.terrain import Barrier, DoorId, Ground, Patch, Terrain
from game.grid.cells import Cell, Point
from game.grid.grid import HALF, Grid
from game.grid.lines import cells_held, distance_to_line

_TOUCHING = 0.1
_THIN_MARGIN, _SOLID_MARGIN = 0.3, 0.05
_FURTHEST_SOURCE = 6
_MOST_SOURCES = 40


class DoorPatch(NamedTuple):
    """A piece of the map's art that is copied over a secret door, in case the art shows it."""

    outline: tuple[Point, ...]
    solid: bool
    margin: float
    """How far it reaches beyond the outline, in cells."""
    sources: tuple[Point, ...]
    """The offsets that it may be copied from."""
    on_tiles: bool
    """It is needed on a map of tiles too, whose secret doors mostly look like walls already."""


@lru_cache(8)
def _secret(terrain: Terrain) -> frozenset[DoorId]:
    return frozenset(key for key, door in terrain.doors().items() if door.secret)


def shut_secret_doors(terrain: Terrain, open_doors: frozenset[DoorId]) -> list[DoorId]:
    return sorted(_secret(terrain) - open_doors)


def disguised(terrain: Terrain, open_doors: frozenset[DoorId], known: Bools) -> Terrain:
    """With walls for the shut secret doors, and wall cells for solid walls that fill whole cells.

    Every barrier keeps its index. `known` is `[y, x]`: the cells that have been seen.
    """
    doors = tuple(
        (key, _cells_behind(terrain, key, known)) for key in shut_secret_doors(terrain, open_doors)
    )
    return _disguised(terrain, doors)


@lru_cache(4)
def _disguised(terrain: Terrain, doors: tuple[tuple[DoorId, tuple[Cell, ...]], ...]) -> Terrain:
    grid, barriers, sketched = terrain.grid, list(terrain.barriers), set(terrain.sketched)
    walled: dict[Cell, Ground] = {}

    def wall_up(key: int, cells: tuple[Cell, ...], is_sketched: bool) -> None:
        barriers[key] = Barrier("wall", ())
        walled.update(dict.fromkeys(cells, Ground.WALL))
        (sketched.update if is_sketched else sketched.difference_update)(cells)

    for key, wall in enumerate(terrain.barriers):
        if wall.kind == "wall" and (cells := cells_filled(grid, wall)):
            wall_up(key, cells, wall.sketched)
    for key, behind in doors:
        door = terrain.barriers[key]
        if cells := behind or cells_filled(grid, door):
            near = {near for cell in cells for near in grid.neighbours(cell)} - set(cells)
            walls = {c for c in near if c in walled or terrain.ground_at(c) == Ground.WALL}
            wall_up(key, cells, not sketched.isdisjoint(walls) if walls else door.sketched)
        else:
            is_sketched = _wall_continued(terrain, door).sketched
            barriers[key] = Barrier("wall", door.points, door.solid, sketched=is_sketched)
    walled_up = terrain.with_ground(walled)
    return replace(walled_up, barriers=tuple(barriers), sketched=frozenset(sketched))


@lru_cache(1024)
def cells_filled(grid: Grid, barrier: Barrier) -> tuple[Cell, ...]:
    """Those that a solid barrier fills exactly. None if it cuts through any."""
    points = barrier.points
    if not (barrier.solid and points):
        return ()
    rows, columns = cells_held(grid, points)
    cells = tuple(map(Cell, columns.tolist(), rows.tolist()))
    if grid.is_hex:
        fills = len(cells) == 1 and set(points) == set(grid.lattice_outline(cells[0]))
    else:
        on_corners = not any(each % (2 * HALF) for point in points for each in point)
        fills = on_corners and all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(points))
    return cells if fills else ()


def _wall_continued(terrain: Terrain, door: Barrier) -> Barrier:
    """The wall that runs on straightest from a door's ends, or the door itself if none does."""
    edges, scale = edges_of(terrain), terrain.grid.lattice_scale * 2
    walls = np.array([each.kind == "wall" for each in terrain.barriers] + [False])[edges.owners]
    ax, ay, bx, by = (edges.lines[walls] / scale).T
    a, b = (terrain.grid.to_point(door.points[end]) for end in (0, -1))
    away = np.minimum(*(distance_to_line(end, (ax, ay), (bx, by)) for end in (a, b)))
    if not (away < _TOUCHING).any():
        return door
    straight = abs((bx - ax) * (b[0] - a[0]) + (by - ay) * (b[1] - a[1]))
    best = np.where(away < _TOUCHING, straight / np.hypot(bx - ax, by - ay), -1).argmax()
    return terrain.barriers[int(edges.owners[walls][best])]


def _cells_behind(terrain: Terrain, key: DoorId, known: Bools) -> tuple[Cell, ...]:
    """For a thin door between wall cells, the unseen cells that would complete that wall."""
    sides = _sides_among_wall_cells(terrain, key)
    for (cells, flanked), (opposite, opposite_flanked) in zip(sides, sides[::-1], strict=True):
        is_faced = any(known[c.y, c.x] for c in opposite) or cells == opposite
        is_behind = is_faced or (flanked and not opposite_flanked)
        if is_behind and not any(known[c.y, c.x] for c in cells):
            return cells
    return ()


@lru_cache(256)
def _sides_among_wall_cells(terrain: Terrain, key: DoorId) -> list[tuple[tuple[Cell, ...], bool]]:
    """The cells along each side of a thin door, and whether wall cells flank them."""
    grid, door = terrain.grid, terrain.barriers[key]
    a, b = (complex(*grid.to_point(door.points[end])) for end in (0, -1))
    if door.solid or a == b:
        return []
    way, steps, sides = (b - a) / abs(b - a), math.ceil(abs(b - a) - _TOUCHING) or 1, []

    def cell(point: complex) -> Cell:
        return grid.cell_at((point.real, point.imag))

    for aside in (0.2j * way, -0.2j * way):
        along = {cell(a + (b - a) * (step + 0.5) / steps + aside) for step in range(steps)}
        jambs = cell(a - 0.45 * way + aside), cell(b + 0.45 * way + aside)
        flanked = all(c in grid and terrain.ground_at(c) == Ground.WALL for c in jambs)
        sides.append((tuple(sorted(c for c in along if c in grid)), flanked))
    return sides if any(flanked for _, flanked in sides) else []


def usual_margin(door: Barrier) -> float:
    return _SOLID_MARGIN if door.solid else _THIN_MARGIN


@lru_cache(256)
def door_patch(terrain: Terrain, key: DoorId) -> DoorPatch | None:
    """None if the GM has taken it off."""
    grid, door = terrain.grid, terrain.barriers[key]
    patch = door.patch or Patch()
    if not patch.on:
        return None
    margin = usual_margin(door) if patch.margin is None else patch.margin / 100
    outline = tuple(map(grid.to_point, door.points))
    sources = (grid.to_point(patch.source),) if patch.source else _plain_wall(terrain, key, margin)
    on_tiles = door.patch is not None or (door.sketched and not door.solid)
    return DoorPatch(outline, door.solid, margin, sources, on_tiles)


def _plain_wall(terrain: Terrain, key: DoorId, margin: float) -> tuple[Point, ...]:
    """The nearest offsets at which a door would lie on a wall, clear of any door or window."""
    grid, door = terrain.grid, terrain.barriers[key]
    points = np.array([*map(grid.to_point, door.points)])
    if (extent := np.ptp(points, axis=0)).max() > 2 * _FURTHEST_SOURCE:
        return ((0.0, float(extent[1])) if extent.argmax() else (float(extent[0]), 0.0),)
    span = range(-_FURTHEST_SOURCE, _FURTHEST_SOURCE + 1)
    moved = (grid.centre(grid.moved(Cell(0, 0), step)) for step in product(span, span))
    offsets = np.array(list(moved)) - grid.centre(Cell(0, 0))
    way = points[-1] - points[0]
    if length := 0 if door.solid else float(np.hypot(*way)):
        quarters = np.arange(-4 * _FURTHEST_SOURCE, 4 * _FURTHEST_SOURCE + 1) / 4
        offsets = np.concatenate([offsets, quarters[:, None] * way / length])
        probes = points[0] + np.linspace(-margin / length, 1 + margin / length, 7)[:, None] * way
        beside = np.array([way, -way]) * (1 + margin / length)
    else:
        probes = (points[:: -(-len(points) // 8)] + points.mean(axis=0)) / 2
        beside = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]) * extent
    offsets = np.unique(offsets.round(4), axis=0)
    offsets = offsets[np.hypot(*offsets.T).argsort(kind="stable")]
    places = probes + offsets[:, None]
    plain = _on_plain_wall(terrain, places, door.solid).all(axis=1)
    if length and (unbranched := plain & ~_at_a_junction(terrain, places, way / length)).any():
        plain = unbranched
    return tuple(
        (x, y) for x, y in (offsets[plain] if plain.any() else beside)[:_MOST_SOURCES].tolist()
    )


def _lines_near(terrain: Terrain, places: Floats) -> tuple[Floats, Ints, Floats]:
    """The segments round these points, their owners, and how far each point is from each."""
    edges = edges_of(terrain)
    lines = edges.lines / (terrain.grid.lattice_scale * 2)
    low, high = np.minimum(lines[:, :2], lines[:, 2:]), np.maximum(lines[:, :2], lines[:, 2:])
    near = ((low <= places.max(axis=(0, 1))) & (high >= places.min(axis=(0, 1)))).all(axis=1)
    ax, ay, bx, by = lines[near].T
    away = distance_to_line((places[..., :1], places[..., 1:]), (ax, ay), (bx, by))
    return lines[near], edges.owners[near], away


def _on_plain_wall(terrain: Terrain, places: Floats, solid: bool) -> Bools:
    grid, (_, owners, away) = terrain.grid, _lines_near(terrain, places)
    kinds, on = (
        np.array([each.kind for each in terrain.barriers] + ["wall"])[owners],
        away < _TOUCHING,
    )
    found = on[..., kinds == "wall"].any(axis=2)
    if solid:
        whole = _disguised(terrain, ())
        cells = (grid.cell_at((x, y)) for x, y in places.reshape(-1, 2).tolist())
        found = np.reshape(
            [c in grid and whole.ground_at(c) == Ground.WALL for c in cells], found.shape
        )
    return np.asarray(found & ~on[..., np.isin(kinds, ("door", "window"))].any(axis=2))


def _at_a_junction(terrain: Terrain, places: Floats, way: Floats) -> Bools:
    """For each row of points, whether a wall branches off there, whose stub would be copied."""
    lines, _, away = _lines_near(terrain, places)
    along = lines[:, 2:] - lines[:, :2]
    branches = abs(along @ way) < 0.7 * np.hypot(*along.T)
    return np.asarray((away[..., branches] < _THIN_MARGIN).any(axis=(1, 2)))
