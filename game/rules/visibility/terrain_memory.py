"""Changes to the terrain reach the players' memory only as far as they see them."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.battle.model.state import State
from game.board.edges_in_view import edges_of
from game.board.markers import Markers
from game.board.terrain import Barrier, DoorId, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid, LatticePoint
from game.grid.lines import cells_held, distance_to_line
from game.rules.visibility.fog_of_war import Cells, faces, in_sight, on_show

_ON_THE_LINE = 4
"""In lattice units."""


class Remembered(NamedTuple):
    terrain: Terrain
    open_doors: frozenset[DoorId]


@lru_cache(8)
def marked(terrain: Terrain, painted: Terrain) -> Terrain:
    """With the ground that the map's art does not show among its `sketched` cells."""
    if terrain.ground == painted.ground:
        return terrain
    changed = np.argwhere(painted.ground_array() != terrain.ground_array()).tolist()
    return replace(terrain, sketched=terrain.sketched.union(Cell(x, y) for y, x in changed))


def noticed(
    terrain: Terrain, open_doors: frozenset[DoorId], state: State, painted: Terrain
) -> Remembered:
    """What is remembered after a look round. The same objects, if nothing new is seen."""
    old, truth = Remembered(terrain, open_doors), marked(state.terrain, painted)
    if old == (new := Remembered(truth, state.open_doors)):
        return old
    seen = on_show(state, in_sight(state))
    return new if state.fog.rules is None else _noticed(old, new, seen.tobytes())


@lru_cache(4)
def _noticed(old: Remembered, new: Remembered, cells: bytes) -> Remembered:
    grid, terrain = new.terrain.grid, old.terrain
    seen = np.frombuffer(cells, np.bool_).reshape(grid.height, grid.width)
    if terrain.ground != new.terrain.ground or terrain.sketched != new.terrain.sketched:
        terrain = _with_ground_seen(terrain, new, seen)
    if terrain.heights != new.terrain.heights:
        heights = np.where(seen, new.terrain.height_array(), terrain.height_array())
        terrain = terrain.with_height_array(heights)
    was, now = _as_they_stand(old), _as_they_stand(new)
    before, after = _pieces(grid, was - now, now - was)
    gone, come = before - after, after - before
    gone_seen, come_seen = ({p for p in each if faces(grid, p, seen)} for each in (gone, come))
    if gone_seen or come_seen:
        # With all seen, memory is the truth again, which is the quickest to compare.
        whole = (gone_seen, come_seen) == (gone, come)
        kept = (was & now) | (before - gone_seen)
        barriers = tuple(sorted(kept | come_seen, key=lambda each: (each.points, each.kind)))
        terrain = replace(terrain, barriers=new.terrain.barriers if whole else barriers)
        open_doors = new.open_doors if whole else terrain.doors_open_at_start()
    else:
        open_doors = old.open_doors
    markers = _with_exits_seen(terrain.markers, new.terrain.markers, seen)
    terrain = replace(terrain, areas=new.terrain.areas, markers=markers)
    # The same object where it can be, since boards and pictures are kept by it.
    return Remembered(
        next(t for t in (old.terrain, new.terrain, terrain) if t == terrain), open_doors
    )


def _with_exits_seen(old: Markers, new: Markers, seen: Cells) -> Markers:
    exits = [way for way in new.exits if seen[way.cell.y, way.cell.x] or way in old.exits]
    exits += [way for way in old.exits if not (seen[way.cell.y, way.cell.x] or way in new.exits)]
    return replace(new, exits=tuple(exits))


def _with_ground_seen(terrain: Terrain, new: Remembered, seen: Cells) -> Terrain:
    """No one sees into a wall cell or a shut door, so those count as seen by their faces."""
    edges, truth = edges_of(new.terrain), new.terrain
    stretches, eyes = edges.seen_from(seen, new.open_doors), seen
    seen = seen | edges.wall_cells(stretches)
    for key in np.unique(edges.owners[stretches.segments]).tolist():
        if key >= 0 and (solid := truth.barriers[key]).solid and faces(truth.grid, solid, eyes):
            seen[cells_held(truth.grid, solid.points)] = True
    ground = np.where(seen, truth.ground_array(), terrain.ground_array())
    sketched = {c for c in terrain.sketched if not seen[c.y, c.x]}
    sketched |= {c for c in truth.sketched if seen[c.y, c.x]}
    return replace(terrain, ground=ground.tobytes(), sketched=frozenset(sketched))


@lru_cache(4)
def _as_they_stand(remembered: Remembered) -> frozenset[Barrier]:
    terrain, open_doors = remembered
    return frozenset(
        each if each.open == (key in open_doors) else replace(each, open=key in open_doors)
        for key, each in enumerate(terrain.barriers)
    )


def _pieces(
    grid: Grid, was: frozenset[Barrier], now: frozenset[Barrier]
) -> tuple[set[Barrier], set[Barrier]]:
    """Both, cut up alike so that a door comes with the gap that was made for it."""
    joints = {point for barrier in was | now for point in barrier.points}
    doorways = {
        frozenset(span) for b in was | now if b.kind == "door" for span in pairwise(b.points)
    }
    old, new = (
        {piece for barrier in each for piece in _cut(grid, barrier, joints, doorways)}
        for each in (was, now)
    )
    return old, new


def _cut(
    grid: Grid,
    barrier: Barrier,
    joints: Iterable[LatticePoint],
    doorways: set[frozenset[LatticePoint]],
) -> Iterator[Barrier]:
    """At the joints that lie on it, and then into lengths of about a cell."""
    if barrier.solid or barrier.kind == "door":
        yield barrier
        return
    points = np.array(sorted(joints))
    for ends in pairwise(barrier.points):
        low, high = sorted(ends)
        on_it = distance_to_line((points[:, 0], points[:, 1]), low, high) < _ON_THE_LINE
        stops = sorted(map(tuple, points[on_it].tolist()), key=lambda at: math.dist(low, at))
        for a, b in pairwise(stops):
            length = math.dist(grid.to_point(a), grid.to_point(b))
            parts = (
                1 if {a, b} in doorways else max(1, min(round(length), grid.width + grid.height))
            )
            for start, end in pairwise(np.linspace(a, b, parts + 1).round().astype(int).tolist()):
                yield replace(barrier, points=tuple(sorted((tuple(start), tuple(end)))))
