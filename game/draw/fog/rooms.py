"""The mat sampled finer than its cells, so that fog can follow walls that cut through them."""

import math
from collections import OrderedDict
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.board.secret_doors import cells_filled
from game.board.terrain import DoorId, Ground, Terrain
from game.draw.primitives.nearby import Bounds, barrier_boxes, cells_near
from game.draw.primitives.paint_queue import PaintJob
from game.grid.cells import Point
from game.grid.grid import Grid
from game.grid.lines import distance_to_line, is_inside

Mask: TypeAlias = NDArray[np.bool_]
_Floats: TypeAlias = NDArray[np.float64]

_MOST_KEPT = 320


class Patch(NamedTuple):
    """A rectangle of the mat in whole units of true space, with so many samples to a unit."""

    left: int
    top: int
    width: int
    height: int
    fineness: int

    @property
    def bounds(self) -> Bounds:
        return (self.left, self.top), (self.left + self.width, self.top + self.height)

    def samples(self) -> tuple[_Floats, _Floats]:
        """A row of x and a column of y."""
        xs = self.left + (np.arange(self.width * self.fineness) + 0.5) / self.fineness
        ys = self.top + (np.arange(self.height * self.fineness) + 0.5) / self.fineness
        return xs[None, :], ys[:, None]

    def around(self, points: list[Point]) -> tuple[slice, slice]:
        """The rows and columns of the samples near these points."""

        def span(values: tuple[float, ...], start: int) -> slice:
            low, high = (round((end(values) - start) * self.fineness) for end in (min, max))
            return slice(max(0, low - 2), max(0, high + 2))

        xs, ys = zip(*points, strict=True)
        return span(ys, self.top), span(xs, self.left)


class Walls(NamedTuple):
    """Masks of samples."""

    drawn: Mask
    """Along a closed door or a sketched wall, which the game draws over both sides of its line."""
    painted: Mask
    """Along a wall of the map's art, which may be of any thinness."""
    brink: Mask
    """So near a painted wall's line that their light would spill over it."""
    cut_below: Mask
    cut_right: Mask
    """The line of any wall or door runs between the sample and its neighbour."""
    solid: Mask


@dataclass(frozen=True, eq=False)
class Rooms:
    """The samples of a patch, in reading order."""

    patch: Patch
    cells: NDArray[np.intp]
    """The cells that light it, by their places in reading order."""
    owners: NDArray[np.int16]
    """Which of those cells each sample shares the light of. -1 where there is none."""
    walls: Walls


_kept: OrderedDict[object, Rooms] = OrderedDict()


def beside(patch: Patch) -> list[tuple[slice, slice]]:
    """Pairs of slices that set each sample against a neighbour."""
    pairs = [(slice(step, None), slice(-step)) for step in (patch.width * patch.fineness, 1)]
    return [each for pair in pairs for each in (pair, pair[::-1])]


@lru_cache(_MOST_KEPT)
def _barriers_in(terrain: Terrain, patch: Patch) -> list[int]:
    return barrier_boxes(terrain).near(patch.bounds, 1)


def rooms_of(
    terrain: Terrain, open_doors: frozenset[DoorId], patch: Patch, asker: object
) -> PaintJob[Rooms]:
    """Kept by what lies in the patch, since the table's terrain grows as the party explores.

    Askers share none, or how long the table takes would depend on what the GM's screen shows.
    """
    shut = tuple(terrain.barriers[k] for k in _barriers_in(terrain, patch) if k not in open_doors)
    ground = terrain.ground_array()[cells_near(terrain.grid, patch.bounds, 1)]
    key = asker, terrain.grid, patch, shut, (ground == Ground.WALL).tobytes()
    if key not in _kept:
        _kept[key] = yield from _surveying(terrain, open_doors, patch)
        if len(_kept) > _MOST_KEPT:
            _kept.popitem(last=False)
    _kept.move_to_end(key)
    return _kept[key]


def _surveying(terrain: Terrain, open_doors: frozenset[DoorId], patch: Patch) -> PaintJob[Rooms]:
    """A sample belongs to a cell whose centre it can be walked to from, so never across a wall."""
    nearest, offsets = _cells_at(terrain.grid, *patch.samples())
    yield
    walls = yield from _walls(terrain, open_doors, patch, nearest)
    open_floor = ~(walls.drawn | walls.painted | walls.solid)
    # The last column is nothing, or each row would run on into the next.
    for mask in (open_floor, *walls):
        mask[:, -1] = False
    free, present = open_floor.ravel(), np.bincount(nearest.ravel()) > 0
    cells = (present.cumsum() - 1).astype(np.int16)[nearest.ravel()]
    reached = free & (offsets.ravel() <= 0.72 / patch.fineness)
    links = [(to, by, free[to] & (cells[to] == cells[by])) for to, by in beside(patch)]
    for _ in range(patch.fineness):
        for to, by, linked in links:
            reached[to] |= reached[by] & linked
    yield
    owners = np.where(reached, cells, np.int16(-1))
    for _ in range(patch.fineness if (free & ~reached).any() else 0):
        for to, by in beside(patch):
            np.copyto(owners[to], owners[by], where=free[to] & (owners[to] < 0))
    return Rooms(patch, present.nonzero()[0], owners, Walls(*(mask.ravel() for mask in walls)))


def _cells_at(grid: Grid, x: _Floats, y: _Floats) -> tuple[NDArray[np.intp], _Floats]:
    """The nearest cell of the map to each point, and how far off its centre is."""
    along, across = (y, x) if grid.is_flat else (x, y)
    lines, places = (grid.width, grid.height) if grid.is_flat else (grid.height, grid.width)
    pitch, first = (math.sqrt(3) / 2, 1 / math.sqrt(3)) if grid.is_hex else (1, 0.5)
    found = []
    for ahead in (0, 1):
        line: Any = (np.floor((across - first) / pitch).astype(np.intp) + ahead).clip(0, lines - 1)
        shift = grid.shift(line) / 2 * grid.is_hex
        place = np.floor(along - shift).astype(np.intp).clip(0, places - 1)
        offset = np.hypot(along - place - shift - 0.5, across - first - line * pitch)
        cell = place * grid.width + line if grid.is_flat else line * grid.width + place
        found.append((cell, offset))
    (one, near), (other, far) = found
    return np.where(near <= far, one, other), np.minimum(near, far)


def _walls(
    terrain: Terrain, open_doors: frozenset[DoorId], patch: Patch, cells: NDArray[np.intp]
) -> PaintJob[Walls]:
    grid = terrain.grid
    wall_cells = terrain.ground_array() == Ground.WALL
    walls = Walls(*(np.zeros(cells.shape, np.bool_) for _ in Walls._fields))
    step = 1 / patch.fineness
    xs, ys = patch.samples()
    for key in _barriers_in(terrain, patch):
        barrier = terrain.barriers[key]
        if barrier.kind not in ("wall", "door") or key in open_doors:
            continue
        # A secret door that fills a cell must look just like the wall cells beside it.
        if filled := cells_filled(grid, barrier):
            wall_cells[[c.y for c in filled], [c.x for c in filled]] = True
            continue
        points = [grid.to_point(point) for point in barrier.points]
        if barrier.solid:
            rows, columns = patch.around(points)
            walls.solid[rows, columns] |= is_inside((xs[:, columns], ys[rows]), points)
        for a, b in pairwise(points):
            yield
            rows, columns = near = patch.around([a, b])
            x, y = xs[:, columns], ys[rows]
            away = distance_to_line((x, y), a, b) / step
            walls.cut_below[near] |= _crosses(a, b, (x, y), (x, y + step))
            walls.cut_right[near] |= _crosses(a, b, (x, y), (x + step, y))
            if barrier.kind == "door" or barrier.sketched:
                walls.drawn[near] |= away < 1.01
                continue
            walls.painted[near] |= away < 1.01
            walls.brink[near] |= away < np.where(walls.solid[near] & barrier.solid, 1.01, 0.45)
    return walls._replace(solid=walls.solid | wall_cells.ravel()[cells])


def _crosses(a: Point, b: Point, starts: Any, ends: Any) -> Any:
    """Whether each step touches the line from `a` to `b`."""

    def side(p: Any, q: Any, r: Any) -> Any:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    straddles = (side(a, b, starts) > 1e-9) != (side(a, b, ends) > 1e-9)
    return straddles & (side(starts, ends, a) * side(starts, ends, b) <= 1e-12)
