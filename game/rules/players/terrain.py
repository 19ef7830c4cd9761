"""The terrain as the players know it: the ground that they have seen, and the walls that face it.

It is built up from what is seen and put in a fixed order, so it is the same whatever lies beyond.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.board.edges_in_view import Edges, Stretches, edges_of, united
from game.board.markers import Exit, Markers
from game.board.nodes import Ints
from game.board.secret_doors import DoorPatch, disguised, door_patch, shut_secret_doors
from game.board.segments import Bools
from game.board.terrain import Barrier, BarrierKind, Cover, DoorId, Ground, Terrain
from game.grid.cells import Cell, Point
from game.grid.grid import Grid

_NUDGE = 1e-3
"""Keeps a point that lies half way between two of the lattice's from rounding by chance."""
_PATCH_REACH = 3


class KnownTerrain(NamedTuple):
    terrain: Terrain
    """Unknown ground is open floor. Its doors have numbers of their own."""
    open_doors: frozenset[DoorId]
    patches: tuple[DoorPatch, ...]


def known_terrain(
    terrain: Terrain, open_doors: frozenset[DoorId], known: Bools, manned: frozenset[Cell]
) -> KnownTerrain:
    """`manned` are the cells where the party stands, whose zones it knows even in the dark."""
    in_the_dark = frozenset(cell for cell in manned if not known[cell.y, cell.x])
    return _known_terrain(terrain, open_doors, known.tobytes(), in_the_dark)


@lru_cache(4)
def _known_terrain(
    truth: Terrain, open_doors: frozenset[DoorId], cells: bytes, manned: frozenset[Cell]
) -> KnownTerrain:
    grid = truth.grid
    known = np.frombuffer(cells, np.bool_).reshape(grid.height, grid.width)
    terrain = disguised(truth, open_doors, known)
    edges = edges_of(terrain)
    seen = edges.seen_from(known, open_doors)
    faced = edges.wall_cells(seen)
    walls = faced | _corners(grid, known, faced)
    ground = np.where(walls, np.uint8(Ground.WALL), terrain.ground_array() * known)
    barriers = _seen_barriers(edges, seen, open_doors)
    marked = (cell for cell in terrain.sketched if ground[cell.y, cell.x])

    def is_known(cell: Cell) -> bool:
        return cell in manned or (cell in grid and known[cell.y, cell.x])

    areas = (
        replace(area, cells=tuple(filter(is_known, area.cells)))
        for area in terrain.areas
        if area.kind in ("zone", "stairs")
    )
    # Only that there is a way: its name and its target may tell what lies beyond.
    ways = {way.cell for way in truth.markers.exits if not way.secret}
    exits = tuple(Exit(cell, "") for cell in sorted(ways) if known[cell.y, cell.x])
    secrets = (door_patch(truth, key) for key in _beside(truth, open_doors, known))
    return KnownTerrain(
        Terrain(
            grid, ground.tobytes(), barriers, tuple(area for area in areas if area.cells),
            frozenset(marked), markers=Markers(exits=exits),
        ).with_height_array(terrain.height_array() * (known & ~walls)),
        frozenset(key for key, barrier in enumerate(barriers) if barrier.open),
        tuple(filter(None, secrets)),
    )  # fmt: skip


def _beside(terrain: Terrain, open_doors: frozenset[DoorId], known: Bools) -> list[DoorId]:
    """The shut secret doors whose art may show."""

    def is_near(point: Point) -> bool:
        x, y = (max(0, each - _PATCH_REACH) for each in terrain.grid.cell_at(point))
        return bool(known[y : y + 2 * _PATCH_REACH + 1, x : x + 2 * _PATCH_REACH + 1].any())

    return [
        key
        for key in shut_secret_doors(terrain, open_doors)
        if any(map(is_near, map(terrain.grid.to_point, terrain.barriers[key].points)))
    ]


def _corners(grid: Grid, known: Bools, walls: Bools) -> Bools:
    """No one sees the square in a room's corner, so it is taken to be wall like those beside it."""
    corners = np.zeros_like(known)
    sides = (slice(1, None), slice(-1)), (slice(-1), slice(1, None))
    for (row, other_row), (column, other_column) in () if grid.is_hex else product(sides, sides):
        between = walls[row, other_column] & walls[other_row, column]
        corners[row, column] |= between & known[other_row, other_column]
    return corners & ~known


class _Lines(NamedTuple):
    """The straight lines that a terrain's thin barriers lie on, one for each look."""

    of_segments: Ints
    """-1 for the segments of barriers that are only ever known whole."""
    table: Ints
    """Rows of (look, dx, dy, offset). A point (x, y) is on one if x dy - y dx is its offset."""
    looks: Sequence[tuple[BarrierKind, Cover, bool]]


@lru_cache(4)
def _lines_of(edges: Edges) -> _Lines:
    every = [
        None if b.solid or b.kind == "door" else (b.kind, _grade(b), b.sketched)
        for b in edges.terrain.barriers
    ]
    looks = sorted(set(filter(None, every)))
    look = np.array([*(looks.index(each) if each else -1 for each in every), -1])[edges.owners]
    ax, ay, bx, by = edges.lines.T
    divisor = np.gcd(bx - ax, by - ay) * np.where(ax == bx, np.sign(by - ay), np.sign(bx - ax))
    dx, dy = (bx - ax) // divisor, (by - ay) // divisor
    rows = np.stack([look, dx, dy, ax * dy - ay * dx], axis=1)
    table, line = np.unique(rows, axis=0, return_inverse=True)
    return _Lines(np.where(look < 0, -1, line.ravel()), table, looks)


def _grade(barrier: Barrier) -> Cover:
    return barrier.cover if barrier.kind in ("window", "cover") else Cover.HALF


def _seen_barriers(
    edges: Edges, seen: Stretches, open_doors: frozenset[DoorId]
) -> tuple[Barrier, ...]:
    """Doors and solid shapes whole, and of the rest just the stretches, joined where they meet."""
    lines = _lines_of(edges)
    is_thin = lines.of_segments[seen.segments] >= 0
    # A lock does not show until it is tried.
    whole = (
        replace(edges.terrain.barriers[key], open=key in open_doors, locked=False, patch=None)
        for key in np.unique(edges.owners[seen.segments[~is_thin]]).tolist()
        if key >= 0
    )
    thin = _joined(edges, lines, Stretches._make(part[is_thin] for part in seen))
    return (*sorted(whole, key=lambda each: (each.points, each.kind)), *thin)


def _joined(edges: Edges, lines: _Lines, seen: Stretches) -> list[Barrier]:
    line = lines.of_segments[seen.segments]
    ways = lines.table[:, 1:3] / np.hypot(*lines.table[:, 1:3].T)[:, None]
    a, b = ((edges.lines[seen.segments, i : i + 2] * ways[line]).sum(axis=1) for i in (0, 2))
    reached = a + (b - a) * seen.starts, a + (b - a) * seen.ends
    line, starts, ends = united(line, np.minimum(*reached), np.maximum(*reached), gap=1)
    look, dx, dy, offset = lines.table[line].T
    foot = np.stack([dy, -dx], axis=1) * (offset / (dx * dx + dy * dy))[:, None]
    points = ((foot + ways[line] * at[:, None] + _NUDGE).round() for at in (starts, ends))
    rows = np.column_stack([look, *points]).astype(np.int64).tolist()
    return [_stretch(lines.looks[row[0]], *row[1:]) for row in rows if row[1:3] != row[3:]]


@lru_cache(8192)
def _stretch(look: tuple[BarrierKind, Cover, bool], ax: int, ay: int, bx: int, by: int) -> Barrier:
    return Barrier(look[0], ((ax, ay), (bx, by)), cover=look[1], sketched=look[2])
