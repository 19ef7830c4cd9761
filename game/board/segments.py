"""Every wall, door and fence of a terrain as lattice segments, indexed by where they lie.

Flat hexes are mirrored in the diagonal here, so that on every layout the centres lie in rows.
"""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from game.board.nodes import Ints, Nodes
from game.board.terrain import Barrier, BarrierKind, Ground, Terrain
from game.grid.cells import Cell
from game.grid.grid import HALF, Grid, LatticePoint

T = TypeVar("T")
Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]

WIDTH = 2 * HALF
"""Lattice units from one centre to the next in a row."""

FAR = 1 << 24
"""Barriers are cut off here, which keeps every cross product exact in a float."""

WALL_CELLS = -1
"""The owner of the outlines of wall cells. Every other owner is a barrier's index."""


class Rows(NamedTuple):
    """Where the centres lie."""

    lines: int
    columns: int
    top: int
    pitch: int
    stagger: int
    even: int

    def x(self, row: Any, column: Any) -> Any:
        return HALF + column * WIDTH + ((row + self.even) & 1) * self.stagger

    def y(self, row: Any) -> Any:
        return self.top + row * self.pitch


def _rows_of(grid: Grid) -> Rows:
    if not grid.is_hex:
        return Rows(grid.height, grid.width, HALF, WIDTH, 0, 0)
    lines, columns = (grid.width, grid.height) if grid.is_flat else (grid.height, grid.width)
    return Rows(lines, columns, WIDTH, 3 * HALF, HALF, grid.shift(0))


def spread(first: Ints, last: Ints) -> tuple[Ints, Ints]:
    """Every number of each inclusive range, as (which range, the number)."""
    counts = np.maximum(last - first + 1, 0)
    which = np.repeat(np.arange(len(counts)), counts)
    return which, np.arange(len(which)) + (first - np.cumsum(counts) + counts)[which]


class Segments:
    """A terrain's segments. `ends[i]` is (ax, ay, bx, by), and `owners[i]` is whose it is.

    Band `j` lies between the centres of rows `j - 1` and `j`, and is cut into buckets a cell wide.
    `entries[starts[j, c]:starts[j, c + 1]]` are the segments in one bucket.
    """

    def __init__(self, terrain: Terrain, nodes: Nodes) -> None:
        grid = terrain.grid
        self.terrain = terrain
        self.order = -1 if grid.is_flat else 1
        self.rows = _rows_of(grid)
        self.nodes = self.mirrored(nodes.of_cells)
        origin = Cell(0, 0)
        centres = [grid.lattice_centre(grid.moved(origin, step)) for step in grid.steps]
        self.strides = (np.array(centres) - grid.lattice_centre(origin))[:, :: self.order]
        lines = np.array(list(_barrier_lines(terrain)), np.int64).reshape(-1, 5)
        ends = lines[:, :4].reshape(-1, 2)[:, :: self.order].reshape(-1, 4)
        outlines = self._wall_outlines(nodes)
        self.ends: Ints = np.concatenate([ends, outlines])
        self.owners: Ints = np.concatenate([lines[:, 4], np.full(len(outlines), WALL_CELLS)])
        self._index()
        self._kept: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what follows from the lines alone, which walkers, flyers and swimmers all share."""
        if key not in self._kept:
            self._kept[key] = work_out()
        return cast(T, self._kept[key])

    def mirrored(self, array: NDArray[Any]) -> NDArray[Any]:
        """Turn `[y, x]` into `[row, column]`, or back."""
        return array.T if self.order < 0 else array

    def place(self, cell: Cell) -> tuple[int, int]:
        """A cell's row and column."""
        return (cell[0], cell[1]) if self.order < 0 else (cell[1], cell[0])

    def of_kind(self, *kinds: BarrierKind) -> Bools:
        """For each owner, whether it is one of these. The last is the wall cells."""
        return np.array([each.kind in kinds for each in self.terrain.barriers] + ["wall" in kinds])

    def near(self, x: float, y: float, cells: int) -> Ints:
        """The segments within this many cells of a point, and perhaps a few more."""
        band, column = int((y - self.rows.top) // self.rows.pitch) + 1, int(x // WIDTH)
        left, right = np.clip([column - cells - 1, column + cells + 1], 0, self.rows.columns + 1)
        bands = self.starts[max(band - cells - 1, 0) : max(band + cells + 2, 0)]
        return np.unique(self.entries[spread(bands[:, left], bands[:, right] - 1)[1]])

    def filled(self) -> tuple[Ints, Ints]:
        """The cells whose centres are inside solid barriers, as (barrier, node)."""
        rows = self.rows
        solid = np.array([barrier.solid for barrier in self.terrain.barriers] + [False])
        chosen = np.flatnonzero(solid[self.owners])
        heights = self.ends[chosen][:, 1::2]
        first, beyond = (-((rows.top - y) // rows.pitch) for y in (heights.min(1), heights.max(1)))
        which, row = spread(np.maximum(first, 0), np.minimum(beyond, rows.lines) - 1)
        ax, ay, bx, by = self.ends[chosen[which]].T
        crossing = ax - (ax - bx) * (rows.y(row) - ay) // (by - ay)
        column = np.clip(-((rows.x(row, 0) - crossing) // WIDTH), 0, rows.columns)
        owner = self.owners[chosen[which]]
        in_and_out = np.lexsort((column, row, owner))
        entering, leaving = in_and_out[::2], in_and_out[1::2]
        span, inside = spread(column[entering], column[leaving] - 1)
        return owner[entering][span], self.nodes[row[entering][span], inside]

    def _wall_outlines(self, nodes: Nodes) -> Ints:
        """The edges of wall cells, less those between two of them.

        Each runs so that the cross product of its ends is positive as seen from outside.
        """
        grid = self.terrain.grid
        wall = nodes.layer(self.terrain.ground_array() == Ground.WALL)
        row, column = np.nonzero(wall[self.nodes])
        centres = np.stack([self.rows.x(row, column), self.rows.y(row)] * 2, axis=1)
        corners = np.array(grid.lattice_outline(Cell(0, 0))) - grid.lattice_centre(Cell(0, 0))
        corners = corners[:: self.order, :: self.order]
        edges = []
        for a, b in zip(corners, np.roll(corners, 1, axis=0), strict=True):
            across = nodes.offsets[self.strides.tolist().index((a + b).tolist())]
            edges.append(centres[~wall[self.nodes[row, column] + across]] + [*a, *b])
        return np.concatenate(edges)

    def _index(self) -> None:
        rows = self.rows
        low, high = self.ends[:, 1::2].min(1), self.ends[:, 1::2].max(1)
        first, last = -((rows.top - low) // rows.pitch), (high - rows.top) // rows.pitch + 1
        segment, band = spread(np.maximum(first, 0), np.minimum(last, rows.lines))
        ax, ay, bx, by = self.ends[segment].T
        level = ay == by
        xs = [
            np.where(level, end, ax + (bx - ax) * (y - ay) / np.where(level, 1, by - ay))
            for end, y in (
                (ax, np.maximum(low[segment], rows.y(band - 1))),
                (bx, np.minimum(high[segment], rows.y(band))),
            )
        ]
        # A segment that only touches a bucket's side is left out: searches look a little wide.
        left = np.floor(np.minimum(*xs) / WIDTH).astype(np.int64)
        right = np.maximum(left, np.ceil(np.maximum(*xs) / WIDTH).astype(np.int64) - 1)
        which, column = spread(np.maximum(left, 0), np.minimum(right, rows.columns))
        across = rows.columns + 2
        self.buckets = band[which] * across + column
        by_bucket = np.argsort(self.buckets, kind="stable")
        self.buckets, self.entries = self.buckets[by_bucket], segment[which][by_bucket]
        counts = np.bincount(self.buckets, minlength=(rows.lines + 1) * across)
        self.starts = (np.cumsum(counts) - counts).reshape(-1, across)

    def beside_barriers(self, owners: Bools) -> tuple[Ints, Ints, Ints]:
        """(segment, row, column) for each cell from which a step along or down may meet it."""
        rows, theirs = self.rows, self.owners[self.entries]
        chosen = (theirs != WALL_CELLS) & owners[theirs]
        band, bucket = np.divmod(self.buckets[chosen], rows.columns + 2)
        last = np.where(band > 0, np.minimum(bucket + 1, rows.columns - 1), -1)
        which, column = spread(np.maximum(bucket - 2, 0), last)
        return self.entries[chosen][which], band[which] - 1, column

    def centres_on(self, owners: Bools) -> Bools:
        """`[row, column]`: whether a line of one of these owners runs through the centre."""
        segment, row, column = self.beside_barriers(owners)
        x, y = self.rows.x(row, column), self.rows.y(row)
        ax, ay, bx, by = (self.ends[segment] - np.stack([x, y, x, y], axis=1)).T
        on = (ax * by == ay * bx) & (ax * bx + ay * by <= 0)
        found = np.zeros(self.nodes.shape, np.bool_)
        found[row[on], column[on]] = True
        return found


def _barrier_lines(terrain: Terrain) -> Iterator[tuple[int, ...]]:
    for index, barrier in enumerate(terrain.barriers):
        for a, b in pairwise(_points_in_range(barrier)):
            if a != b:
                yield (*a, *b, index)


def _points_in_range(barrier: Barrier) -> tuple[LatticePoint, ...]:
    """The barrier's points, with whatever lies beyond `FAR` pressed flat against that limit."""
    points = barrier.points + barrier.points[:1] if barrier.solid else barrier.points
    if all(-FAR <= x <= FAR and -FAR <= y <= FAR for x, y in points):
        return points
    pressed = []
    for a, b in pairwise(points):
        cuts = {Fraction(0), Fraction(1)}
        for start, end in zip(a, b, strict=True):
            if start != end:
                cuts |= {Fraction(limit - start, end - start) for limit in (-FAR, FAR)}
        for cut in sorted(cut for cut in cuts if 0 <= cut <= 1):
            x, y = (max(-FAR, min(FAR, round(a[i] + cut * (b[i] - a[i])))) for i in (0, 1))
            pressed.append((x, y))
    return tuple(pressed)


def side(dx: Any, dy: Any, x: Any, y: Any) -> Any:
    """1, 0 or -1 for the side of a direction on which a point lies."""
    return np.sign(dx * y - dy * x)


def nudged_side(dx: Any, dy: Any, x: Any, y: Any) -> Any:
    """The side of a centre, which counts as nudged as it does for sight, so is never 0."""
    exact = side(dx, dy, x, y)
    return np.where(exact != 0, exact, _nudge(dx, dy))


def _nudge(dx: Any, dy: Any) -> Any:
    return np.where(dy != 0, -np.sign(dy), np.sign(dx))


def touches(ends: NDArray[Any], dx: Any, dy: Any, nudged: Any) -> Bools:
    """Whether the line from (0, 0) to (dx, dy) touches each segment.

    A line that is `nudged` is moved a hair, so it either crosses a segment or misses it.
    """
    px, py, qx, qy = np.moveaxis(ends, -1, 0)
    p, q = side(dx, dy, px, py), side(dx, dy, qx, qy)
    wall = qx - px, qy - py
    between = nudged_side(*wall, -px, -py) != nudged_side(*wall, dx - px, dy - py)
    away = -_nudge(dx, dy)
    crosses = between & (np.where(p != 0, p, away) != np.where(q != 0, q, away))
    along = px * dx + py * dy
    lies_along = (p == 0) & (q == 0) & (along > 0) & (along < dx * dx + dy * dy)
    touched: Bools = np.where(nudged, crosses, (between & (p * q <= 0)) | lies_along)
    return touched
