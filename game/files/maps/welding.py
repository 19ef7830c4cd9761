"""Wall ends that nearly meet: the tiny gaps are closed and the others are listed."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from game.board.terrain import Ground, Terrain
from game.grid.cells import Point
from game.grid.grid import LatticePoint

WALL_WELD = 0.1
"""Cells. A wider gap between two walls might be an arrow slit, so the GM decides."""
DOOR_WELD = 0.26
"""Cells. Doors and windows are meant to fill their openings."""
WIDEST_GAP = 0.4
"""Cells. Anything wider is a way through."""

_SEALING = ("wall", "door", "window")
_ENDS = (0, -1)

Gap: TypeAlias = tuple[Point, Point]
"""An end of a wall that nearly meets another wall, and the point that it misses."""


def welded(terrain: Terrain) -> Terrain:
    """The terrain with doors and windows fitted to their openings and tiny gaps walled up."""
    openings = [i for i, barrier in enumerate(terrain.barriers) if barrier.kind != "wall"]
    terrain = fitted(terrain, dict.fromkeys(openings, DOOR_WELD))
    barriers, walls = list(terrain.barriers), _Walls(terrain)
    joined: set[frozenset[LatticePoint]] = set()
    for index, end in _loose_ends(terrain):
        barrier = barriers[index]
        target = walls.missed(index, end, WALL_WELD) if barrier.kind == "wall" else None
        if target and (join := frozenset((barrier.points[end], target))) not in joined:
            joined.add(join)
            # Adding a step, where moving the end would do, cannot open a gap anywhere else.
            points = (*barrier.points, target) if end else (target, *barrier.points)
            barriers[index] = structs.replace(barrier, points=points)
    return structs.replace(terrain, barriers=tuple(barriers))


def fitted(terrain: Terrain, reaches: Mapping[int, float]) -> Terrain:
    """Move the ends of these barriers, by index, to any wall within so many cells of them."""
    if not reaches:
        return terrain
    barriers, walls = list(terrain.barriers), _Walls(terrain)
    for index, end in _loose_ends(terrain):
        if index in reaches and (target := walls.missed(index, end, reaches[index])):
            points = list(barriers[index].points)
            points[end] = target
            if points[0] != points[-1]:
                barriers[index] = structs.replace(barriers[index], points=tuple(points))
                walls.move_end(index, end, target)
    return structs.replace(terrain, barriers=tuple(barriers))


def find_gaps(terrain: Terrain) -> tuple[Gap, ...]:
    """Each end of a wall, door or window that nearly meets another, and the point it misses."""
    ends = list(_loose_ends(terrain))
    if not ends:
        return ()
    walls, grid = _Walls(terrain), terrain.grid
    gaps: dict[frozenset[LatticePoint], Gap] = {}
    for index, end in ends:
        if target := walls.missed(index, end, WIDEST_GAP):
            point = terrain.barriers[index].points[end]
            gaps.setdefault(
                frozenset((point, target)), (grid.to_point(point), grid.to_point(target))
            )
    return tuple(gaps.values())


def _loose_ends(terrain: Terrain) -> Iterator[tuple[int, int]]:
    """A barrier's index and 0 or -1, for each end that is within the map's edge."""
    right, bottom = terrain.grid.to_lattice(terrain.grid.extent)
    for index, barrier in enumerate(terrain.barriers):
        if barrier.kind in _SEALING and barrier.points[0] != barrier.points[-1]:
            for end in _ENDS:
                x, y = barrier.points[end]
                if 0 < x < right and 0 < y < bottom:
                    yield index, end


class _Walls:
    """Every segment that an end might meet, as rows of x1, y1, x2, y2 on the lattice."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._scale = np.array(terrain.grid.lattice_scale)
        self._rows: dict[int, range] = {}
        segments: list[tuple[int, ...]] = []
        for index, barrier in enumerate(terrain.barriers):
            if barrier.kind in _SEALING:
                self._rows[index] = range(len(segments), len(segments) + len(barrier.points) - 1)
                segments += [(*a, *b) for a, b in pairwise(barrier.points)]
        self._segments = np.array(segments, np.int64).reshape(-1, 4)
        self._low = np.minimum(self._segments[:, :2], self._segments[:, 2:]).T.copy()
        self._high = np.maximum(self._segments[:, :2], self._segments[:, 2:]).T.copy()

    def move_end(self, index: int, end: int, to: LatticePoint) -> None:
        row = self._rows[index][end]
        segment = self._segments[row].reshape(2, 2)
        segment[end] = to
        self._low[:, row], self._high[:, row] = segment.min(axis=0), segment.max(axis=0)

    def missed(self, index: int, end: int, reach: float) -> LatticePoint | None:
        """Where an end should go to meet the nearest wall, if it meets none and one is in reach."""
        barrier, grid = self._terrain.barriers[index], self._terrain.grid
        point = barrier.points[end]
        cell = grid.cell_at(grid.to_point(point))
        if cell in grid and self._terrain.ground_at(cell) == Ground.WALL:
            return None
        own = self._last_stretch(index, end, 3 * reach)
        others = self._near(point, reach, own)
        if not len(others):
            return None
        starts, steps = others[:, :2] / self._scale, (others[:, 2:] - others[:, :2]) / self._scale
        here = np.array(point) / self._scale
        lengths = np.maximum((steps * steps).sum(axis=1), 1e-12)
        along = np.clip(((here - starts) * steps).sum(axis=1) / lengths, 0, 1)
        feet = starts + along[:, None] * steps
        distances = np.hypot(*(feet - here).T)
        nearest = int(distances.argmin())
        if not 1e-9 < distances[nearest] <= reach:
            return None
        as_near = others[distances <= 1.5 * distances[nearest]]
        if any(_touches(self._segments[own], other) for other in as_near):
            return None  # It overshoots.
        return _landing(point, feet[nearest] * self._scale, others[nearest])

    def _last_stretch(self, index: int, end: int, length: float) -> list[int]:
        """The rows of a barrier's own segments that are this near its end, going along it."""
        rows = []
        for row in reversed(self._rows[index]) if end else self._rows[index]:
            rows.append(row)
            segment = self._segments[row]
            length -= math.hypot(*(segment[2:] - segment[:2]) / self._scale)
            if length < 0:
                break
        return rows

    def _near(self, point: LatticePoint, reach: float, own: list[int]) -> NDArray[np.int64]:
        (x, y), (across, down) = point, np.ceil(self._scale * reach).astype(int)
        near = (self._low[0] <= x + across) & (self._high[0] >= x - across)
        near &= (self._low[1] <= y + down) & (self._high[1] >= y - down)
        near[own] = False
        grid = self._terrain.grid
        cell = grid.cell_at(grid.to_point(point))
        edges = [
            (*a, *b)
            for other in grid.neighbours(cell)
            if self._terrain.ground_at(other) == Ground.WALL
            for ring in [grid.lattice_outline(other)]
            for a, b in pairwise((*ring, ring[0]))
        ]
        return np.vstack([self._segments[near], np.array(edges, np.int64).reshape(-1, 4)])


def _side(segment: list[int], x: int, y: int) -> int:
    x1, y1, x2, y2 = segment
    cross = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
    return (cross > 0) - (cross < 0)


def _touches(segments: NDArray[np.int64], other: NDArray[np.int64]) -> bool:
    b = other.tolist()
    return any(
        _side(a, *b[:2]) != _side(a, *b[2:]) and _side(b, *a[:2]) != _side(b, *a[2:])
        for a in segments.tolist()
    )


def _landing(
    point: LatticePoint, foot: NDArray[np.float64], row: NDArray[np.int64]
) -> LatticePoint:
    """A lattice point by `foot` that is on the segment, or just beyond it as seen from `point`."""
    segment = row.tolist()
    for corner in (segment[:2], segment[2:]):
        if math.dist(corner, foot) < 8:
            return corner[0], corner[1]
    x, y = round(foot[0]), round(foot[1])
    around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    beyond = [near for near in around if _side(segment, *near) != _side(segment, *point)]
    return min(beyond or around, key=lambda near: math.dist(near, foot))
