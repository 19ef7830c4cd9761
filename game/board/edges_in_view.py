"""The exact stretches of barriers, and of wall cells' faces, that are seen from close by."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from game.board.nodes import Ints, nodes_of
from game.board.segments import WALL_CELLS, Bools, Floats, Segments, spread
from game.board.terrain import DoorId, Ground, Terrain
from game.grid.cells import Cell

REACH = 1.25
"""How far across and down a cell looks from its centre, in cells."""
_BLOCK = 8
_MOST_PAIRS = 100_000
_SLIVER = 0.5
"""In lattice units."""


class Stretches(NamedTuple):
    """Parts of segments, each from one share of the way along to another."""

    segments: Ints
    starts: Floats
    ends: Floats


class _Block(NamedTuple):
    eyes: Ints
    """The cell that sees each stretch, by its place in reading order."""
    stretches: Stretches


class Edges:
    """A terrain's segments. `lines[i]` is (ax, ay, bx, by), and `owners` is as in `Segments`."""

    def __init__(self, terrain: Terrain) -> None:
        segments = Segments(terrain, nodes_of(terrain.grid))
        self.terrain, self.owners = terrain, segments.owners
        self.lines: Ints = segments.ends.reshape(-1, 2)[:, :: segments.order].reshape(-1, 4)
        self._opaque = segments.of_kind("wall", "door")[self.owners]
        self._doors = segments.of_kind("door")[self.owners]
        self._reach = np.round(REACH * np.array(terrain.grid.lattice_scale))
        self._low = np.minimum(self.lines[:, :2], self.lines[:, 2:]) - self._reach
        self._high = np.maximum(self.lines[:, :2], self.lines[:, 2:]) + self._reach
        self._wall_cells = np.full(len(self.lines), -1)
        self._near = lru_cache(None)(self._find_near)
        self._block = lru_cache(8192)(self._look_round)

    def seen_from(self, eyes: Bools, open_doors: frozenset[DoorId]) -> Stretches:
        """`eyes` is `[y, x]`. The stretches may overlap."""
        if eyes.all():
            count = len(self.lines)
            return Stretches(np.arange(count), np.zeros(count), np.ones(count))
        rows, columns = (np.arange(0, side, _BLOCK) for side in eyes.shape)
        any_eye = np.logical_or.reduceat(np.logical_or.reduceat(eyes, rows), columns, axis=1)
        blocks = [
            self._block(x, y, open_doors & self._near(x, y)[1])
            for y, x in (np.argwhere(any_eye) * _BLOCK).tolist()
            if len(self._near(x, y)[0])
        ]
        if not blocks:
            return Stretches(np.zeros(0, np.int64), np.zeros(0), np.zeros(0))
        chosen = eyes.ravel()[np.concatenate([block.eyes for block in blocks])]
        parts = zip(*(block.stretches for block in blocks), strict=True)
        return Stretches(*(np.concatenate(part)[chosen] for part in parts))

    def wall_cells(self, seen: Stretches) -> Bools:
        """`[y, x]`: those with a face among these stretches."""
        grid, cells = self.terrain.grid, self._wall_cells[seen.segments]
        found = np.zeros(grid.height * grid.width, np.bool_)
        found[cells[cells >= 0]] = True
        return found.reshape(grid.height, grid.width)

    def _cells(self, left: int, top: int) -> list[Cell]:
        grid = self.terrain.grid
        columns = range(left, min(left + _BLOCK, grid.width))
        return [Cell(x, y) for y in range(top, min(top + _BLOCK, grid.height)) for x in columns]

    def _find_near(self, left: int, top: int) -> tuple[Ints, frozenset[DoorId]]:
        """The segments that a block's cells might see, and the doors among them."""
        corners = Cell(left - 1, top - 1), Cell(left + _BLOCK, top + _BLOCK)
        low, high = map(self.terrain.grid.lattice_centre, corners)
        near = np.flatnonzero(((self._low <= high) & (self._high >= low)).all(axis=1))
        for segment in near[(self.owners[near] == WALL_CELLS) & (self._wall_cells[near] < 0)]:
            self._wall_cells[segment] = self._wall_behind(*self.lines[segment].tolist())
        return near, frozenset(self.owners[near[self._doors[near]]].tolist())

    def _wall_behind(self, ax: int, ay: int, bx: int, by: int) -> int:
        grid = self.terrain.grid
        (x, y), (dx, dy) = grid.to_point((ax + bx, ay + by)), grid.to_point((bx - ax, by - ay))
        sides = (grid.cell_at((x / 2 + dy * way, y / 2 - dx * way)) for way in (0.3, -0.3))
        cell = next(c for c in sides if c in grid and self.terrain.ground_at(c) == Ground.WALL)
        return cell.y * grid.width + cell.x

    def _look_round(self, left: int, top: int, open_doors: frozenset[DoorId]) -> _Block:
        grid, near = self.terrain.grid, self._near(left, top)[0]
        cells = [c for c in self._cells(left, top) if self.terrain.ground_at(c) != Ground.WALL]
        centres = np.array([*map(grid.lattice_centre, cells)], float).reshape(-1, 1, 2)
        eye, which = np.nonzero(
            ((self._low[near] <= centres) & (self._high[near] >= centres)).all(2)
        )
        segment = near[which]
        # From here on each row is one segment as one eye sees it, with the eye at the origin.
        a, b = (self.lines[segment, i : i + 2] - centres[eye, 0] for i in (0, 2))
        opaque = self._opaque[segment] & ~np.isin(self.owners[segment], list(open_doors))
        is_on = opaque & (_cross(a, b) == 0) & ((a * b).sum(axis=1) <= 0)
        box = [
            (reach + way * a[:, axis], reach + way * b[:, axis])
            for (axis, reach), way in product(enumerate(self._reach), (1, -1))
        ]
        starts, ends = _where_all_hold(box)
        # An eye on a wall is on neither side of it.
        kept = np.flatnonzero((starts < ends) & ~np.isin(eye, eye[is_on]))
        # Each row is set against its eye's others, so a crowd goes a few eyes at a time.
        batches = np.cumsum(np.bincount(eye[kept], minlength=1) ** 2) // _MOST_PAIRS
        found = []
        for rows in np.split(kept, np.flatnonzero(np.diff(batches[eye[kept]])) + 1):
            row, *shares = _unshadowed(
                eye[rows], a[rows], b[rows], opaque[rows], starts[rows], ends[rows]
            )
            found.append((rows[row], *shares))
        row, starts, ends = map(np.concatenate, zip(*found, strict=True))
        places = np.array([cell.y * grid.width + cell.x for cell in cells], np.int64)
        return _Block(places[eye[row]], Stretches(segment[row], starts, ends))


edges_of = lru_cache(maxsize=4)(Edges)


def _cross(a: Floats, b: Floats) -> Floats:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def _where_all_hold(limits: list[tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    """The part of each segment on which no limit, given by its values at the ends, is below 0."""
    at_a, at_b = (np.array(values) for values in zip(*limits, strict=True))
    zero = at_a / np.where(at_a == at_b, 1, at_a - at_b)
    starts = np.where(at_a >= 0, 0, np.where(at_b >= 0, zero, 1))
    ends = np.where(at_b >= 0, 1, np.where(at_a >= 0, zero, 0))
    return starts.max(axis=0), ends.min(axis=0)


def _unshadowed(
    eye: Ints, a: Floats, b: Floats, opaque: Bools, starts: Floats, ends: Floats
) -> tuple[Ints, Floats, Floats]:
    """What is left of each row outside the shadows that its eye's other rows cast."""
    casters = np.flatnonzero(opaque & (_cross(a, b) != 0))
    row, index = spread(eye[casters].searchsorted(eye), eye[casters].searchsorted(eye, "right") - 1)
    c, d, p, q = a[casters[index]], b[casters[index]], a[row], b[row]
    turn = np.sign(_cross(c, d))
    beyond = turn * _cross(p - c, d - c), turn * _cross(q - c, d - c)
    wedge = [(turn * _cross(c, p), turn * _cross(c, q)), (turn * _cross(p, d), turn * _cross(q, d))]
    dark_from, dark_to = _where_all_hold([beyond, *wedge])
    casts = (dark_from < dark_to) & ((beyond[0] > 0) | (beyond[1] > 0))
    # What lies out of reach counts as shadow too, so that each row has one at either end.
    rows = np.arange(len(eye))
    row, dark_from, dark_to = united(
        np.concatenate([row[casts], rows, rows]),
        np.concatenate([dark_from[casts], np.full(len(eye), -1.0), ends]),
        np.concatenate([dark_to[casts], starts, np.full(len(eye), 2.0)]),
    )
    lengths = np.hypot(*(b - a).T)[row[1:]] * (dark_from[1:] - dark_to[:-1])
    gaps = (row[1:] == row[:-1]) & (lengths > _SLIVER)
    return row[1:][gaps], dark_to[:-1][gaps], dark_from[1:][gaps]


def united(
    groups: Ints, starts: Floats, ends: Floats, gap: float = 0
) -> tuple[Ints, Floats, Floats]:
    """The union of each group's intervals, in order. Those within `gap` of each other are one.

    >>> groups, starts, ends = np.array([0, 0, 1]), np.array([2., 0, 1]), np.array([3., 2, 4])
    >>> [each.tolist() for each in united(groups, starts, ends)]
    [[0, 1], [0.0, 1.0], [3.0, 4.0]]
    """
    if not len(groups):
        return groups, starts, ends
    order = np.lexsort((starts, groups))
    groups, starts, ends = groups[order], starts[order], ends[order]
    apart = groups * (ends.max() - starts.min() + gap + 1)
    reached = np.maximum.accumulate(ends + apart)
    first = np.flatnonzero(np.r_[True, (starts + apart)[1:] > reached[:-1] + gap])
    return groups[first], starts[first], np.maximum.reduceat(ends, first)
