"""Finding the wall, corner or cell edge that the pointer means. Distances are in cells."""

import math
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.board.terrain import Barrier, Terrain
from game.grid.cells import Point
from game.grid.grid import Grid, LatticePoint
from game.grid.lines import nearest_on_line

Span: TypeAlias = tuple[LatticePoint, LatticePoint]

_SHARP_TURN = math.radians(35)
_WALL_BIAS = 0.25
"""How much further off than the edge across a passage a wall may be, and still get the door."""


class Pick(NamedTuple):
    barrier: int
    segment: int
    point: Point
    """The nearest point of that segment."""


@lru_cache(4)
def _segments(grid: Grid, barriers: tuple[Barrier, ...]) -> NDArray[np.float64]:
    """Rows of barrier, segment, x1, y1, x2, y2."""
    rows = [
        (index, segment, *grid.to_point(a), *grid.to_point(b))
        for index, barrier in enumerate(barriers)
        for segment, (a, b) in enumerate(pairwise(barrier.points))
    ]
    return np.array(rows, float).reshape(-1, 6)


def segments_near(terrain: Terrain, point: Point, reach: float) -> list[Pick]:
    """The nearest first."""
    table = _segments(terrain.grid, terrain.barriers)
    _, _, x1, y1, x2, y2 = table.T
    xs, ys = nearest_on_line(point, (x1, y1), (x2, y2))
    distances = np.hypot(xs - point[0], ys - point[1])
    rows = sorted(np.flatnonzero(distances <= reach), key=lambda row: distances[row])
    return [Pick(int(table[r, 0]), int(table[r, 1]), (xs.item(r), ys.item(r))) for r in rows]


def barrier_at(terrain: Terrain, point: Point, reach: float) -> Pick | None:
    """The nearest line, or else a door that fills the cell."""
    if near := segments_near(terrain, point, reach):
        return near[0]
    grid = terrain.grid
    corners = set(grid.lattice_outline(grid.cell_at(point)))
    filling = (i for i, b in enumerate(terrain.barriers) if b.solid and set(b.points) == corners)
    return next((Pick(index, 0, point) for index in filling), None)


def joint_at(terrain: Terrain, point: Point, reach: float) -> LatticePoint | None:
    """The nearest end or bend of any barrier."""
    joints = [
        joint
        for pick in segments_near(terrain, point, reach)
        for joint in terrain.barriers[pick.barrier].points[pick.segment : pick.segment + 2]
    ]
    return _nearest(terrain.grid, joints, point, reach)


def _nearest(
    grid: Grid, choices: list[LatticePoint], point: Point, reach: float
) -> LatticePoint | None:
    distance, best = min(
        ((math.dist(grid.to_point(each), point), each) for each in choices),
        default=(math.inf, None),
    )
    return best if distance <= reach else None


def corner_at(grid: Grid, point: Point) -> LatticePoint:
    corners = grid.lattice_outline(grid.cell_at(point))
    return min(corners, key=lambda corner: math.dist(grid.to_point(corner), point))


def on_mat(grid: Grid, point: Point) -> Point:
    width, height = grid.extent
    return min(max(point[0], 0), width), min(max(point[1], 0), height)


def snapped(terrain: Terrain, point: Point, reach: float, to_grid: bool) -> LatticePoint:
    """A barrier's joint if one is in reach, or else a place on a wall or a corner of the grid."""
    grid, point = terrain.grid, on_mat(terrain.grid, point)
    if joint := joint_at(terrain, point, reach):
        return joint
    corner = corner_at(grid, point)
    wall = next(iter(segments_near(terrain, point, reach)), None)
    if wall is None:
        return corner if to_grid else grid.to_lattice(point)
    if to_grid and segments_near(terrain, grid.to_point(corner), 0.01):
        return corner
    return grid.to_lattice(wall.point)


def opening_at(terrain: Terrain, point: Point) -> Span:
    """Where a one-cell door goes: along the wall that is meant, or else on a cell's edge."""
    grid = terrain.grid
    corners = grid.lattice_outline(grid.cell_at(point))
    sides = [Barrier("wall", (min(edge), max(edge))) for edge in pairwise((*corners, corners[0]))]
    side = segments_near(replace(terrain, barriers=tuple(sides)), point, 1)[0]
    a, b = sides[side.barrier].points
    spans_passage = all(segments_near(terrain, grid.to_point(end), _WALL_BIAS) for end in (a, b))
    reach = math.dist(side.point, point) + _WALL_BIAS if spans_passage else 0.5
    for pick in segments_near(terrain, point, reach):
        wall = terrain.barriers[pick.barrier]
        # Past the end of a wall, the pointer means the doorway that was left there.
        loose_ends = {wall.points[0]} ^ {wall.points[-1]}
        if grid.to_lattice(pick.point) not in loose_ends:
            return _along(grid, wall, pick)
    return a, b


def _along(grid: Grid, barrier: Barrier, pick: Pick) -> Span:
    line, segment = _smooth_run([grid.to_point(each) for each in barrier.points], pick.segment)
    stops = [0, *accumulate(math.dist(a, b) for a, b in pairwise(line))]
    a, b = line[segment : segment + 2]
    start = stops[segment] + math.dist(a, pick.point) - 0.5
    axis = int(abs(a[1] - b[1]) > abs(a[0] - b[0]))
    if not grid.is_hex and abs(a[1 - axis] - b[1 - axis]) < 0.05 * abs(a[axis] - b[axis]):
        # A door that fills one cell's side is the easiest to walk through.
        to_middle = math.floor(pick.point[axis]) + 0.5 - pick.point[axis]
        start += to_middle if b[axis] > a[axis] else -to_middle
    start = max(0, min(start, stops[-1] - 1))
    xs, ys = (np.interp([start, start + 1], stops, part) for part in zip(*line, strict=True))
    first, last = map(grid.to_lattice, zip(xs.tolist(), ys.tolist(), strict=True))
    return first, last


def _smooth_run(line: list[Point], segment: int) -> tuple[list[Point], int]:
    """The stretch between sharp bends that holds a segment, and the segment's index in it."""
    if line[0] == line[-1]:
        # A ring has no ends, so open it on the far side.
        sides = len(line) - 1
        line = [line[(segment - sides // 2 + index) % sides] for index in range(sides + 1)]
        segment = sides // 2
    headings = [math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise(line)]
    bends = [
        index
        for index, (before, after) in enumerate(pairwise(headings), 1)
        if abs(math.remainder(after - before, math.tau)) > _SHARP_TURN
    ]
    first = max((bend for bend in bends if bend <= segment), default=0)
    last = min((bend for bend in bends if bend > segment), default=len(line) - 1)
    return line[first : last + 1], segment - first
