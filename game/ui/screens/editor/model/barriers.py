"""Edits to walls, doors and windows."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Literal, TypeAlias

from msgspec.structs import replace

from game.board.terrain import Barrier, Ground, Terrain
from game.files.maps.welding import Gap
from game.grid.cells import Cell, Point
from game.grid.grid import Grid, LatticePoint
from game.ui.screens.editor.model.picking import Pick, Span, segments_near

Form: TypeAlias = Literal["wall", "door", "open door", "window", "cover", "impassable"]

_OPENING_DEPTH = 0.3
"""Deep enough to go through both faces of a wall that was traced as two lines."""
_TOUCHING = 0.02
_STEEPEST = math.tan(math.radians(40))
_SLIVER = 0.01


def is_portal(barrier: Barrier) -> bool:
    return barrier.kind in ("door", "window")


def _with(terrain: Terrain, barriers: Iterable[Barrier]) -> Terrain:
    return replace(terrain, barriers=tuple(barriers))


def add_wall(terrain: Terrain, wall: Barrier) -> Terrain:
    """It goes round the doors and windows on its line, and carries on a wall that it follows."""
    parts = pieces(wall, [list(wall.points)])
    for portal in filter(is_portal, terrain.barriers):
        for span in pairwise(portal.points):
            if span[0] != span[1] and not portal.solid:
                parts = [left for part in parts for left in cut(terrain.grid, part, span, 0.1)]
    for part in parts:
        barriers = list(_jointed(terrain, part.points).barriers)
        last = barriers[-1] if barriers else None
        if last and last.points[-1] == part.points[0] and replace(last, points=part.points) == part:
            barriers[-1] = replace(last, points=last.points + part.points[1:])
        else:
            barriers.append(part)
        terrain = _with(terrain, barriers)
    return terrain


def _jointed(terrain: Terrain, points: Sequence[LatticePoint]) -> Terrain:
    """Slanting walls bent to pass exactly through these points, which rounding left beside them."""
    for x, y in points:
        near = segments_near(terrain, terrain.grid.to_point((x, y)), _TOUCHING)
        if near and not is_portal(wall := terrain.barriers[near[0].barrier]):
            after = near[0].segment + 1
            (ax, ay), (bx, by) = wall.points[after - 1 : after + 1]
            if (bx - ax) * (y - ay) != (by - ay) * (x - ax):
                bent = (*wall.points[:after], (x, y), *wall.points[after:])
                terrain = swap(terrain, near[0].barrier, replace(wall, points=bent))
    return terrain


def add_portal(terrain: Terrain, portal: Barrier) -> Terrain:
    """A straight door or window, in place of whatever ran along its line. It comes last."""
    span = portal.points[0], portal.points[-1]
    if span[0] == span[1]:
        return terrain
    left = (
        part for old in terrain.barriers for part in cut(terrain.grid, old, span, _OPENING_DEPTH)
    )
    terrain = _jointed(_with(terrain, left), span)
    return _with(terrain, (*terrain.barriers, portal))


def pierce(terrain: Terrain, cell: Cell, portal: Barrier) -> Terrain:
    """A door or window that fills a cell of solid wall."""
    if portal.kind == "window":
        return terrain.with_ground({cell: Ground.WINDOW})
    ring = terrain.grid.lattice_outline(cell)
    door = replace(portal, points=(*ring, ring[0]), solid=True)
    return _with(terrain.with_ground({cell: Ground.FLOOR}), (*terrain.barriers, door))


def swap(terrain: Terrain, index: int, *new: Barrier) -> Terrain:
    """With these barriers, or none, in place of one."""
    return _with(terrain, (*terrain.barriers[:index], *new, *terrain.barriers[index + 1 :]))


def erase(terrain: Terrain, picks: Iterable[Pick]) -> Terrain:
    """Without these segments. A door, a window or a solid shape goes whole."""
    gone = {pick[:2] for pick in picks}
    for index in sorted({index for index, _ in gone}, reverse=True):
        barrier = terrain.barriers[index]
        runs = [[barrier.points[0]]]
        for segment, point in enumerate(barrier.points[1:]):
            if (index, segment) in gone:
                runs.append([])
            runs[-1].append(point)
        left = [] if barrier.solid or is_portal(barrier) else pieces(barrier, runs)
        terrain = swap(terrain, index, *left)
    return terrain


def move_joint(terrain: Terrain, joint: LatticePoint, to: LatticePoint) -> Terrain:
    """Everything that meets at the joint moves, so no gap opens."""
    barriers = []
    for barrier in terrain.barriers:
        if joint not in barrier.points:
            barriers.append(barrier)
            continue
        moved = pieces(barrier, [[to if point == joint else point for point in barrier.points]])
        barriers += [replace(each, solid=barrier.solid and len(each.points) > 3) for each in moved]
    return _jointed(_with(terrain, barriers), [to])


def form_of(barrier: Barrier) -> Form:
    return "open door" if barrier.kind == "door" and barrier.open else barrier.kind


def in_form(barrier: Barrier, form: Form) -> Barrier:
    if form == "door" or form == "open door":
        is_open = form == "open door"
        return replace(barrier, kind="door", open=is_open, locked=barrier.locked and not is_open)
    return Barrier(form, barrier.points, barrier.solid, sketched=barrier.sketched)


def all_sketched(terrain: Terrain, sketched: bool) -> Terrain:
    return _with(terrain, (replace(barrier, sketched=sketched) for barrier in terrain.barriers))


def close_gaps(terrain: Terrain, gaps: Iterable[Gap]) -> Terrain:
    """A short wall across each, drawn in play if what it carries on is."""
    plugs = []
    for gap in gaps:
        near = segments_near(terrain, gap[0], _TOUCHING)
        sketched = any(terrain.barriers[pick.barrier].sketched for pick in near)
        plugs.append(Barrier("wall", tuple(map(terrain.grid.to_lattice, gap)), sketched=sketched))
    return _with(terrain, (*terrain.barriers, *plugs))


def outlines(grid: Grid, cells: Iterable[Cell]) -> list[tuple[LatticePoint, ...]]:
    """The closed lines round some hexes, along their edges."""
    edges = {e for ring in map(grid.lattice_outline, cells) for e in pairwise((*ring, ring[0]))}
    onward = {a: b for a, b in sorted(edges) if (b, a) not in edges}
    rings = []
    while onward:
        ring = [next(iter(onward))]
        while ring[-1] in onward:
            ring.append(onward.pop(ring[-1]))
        rings.append(tuple(ring))
    return rings


def pieces(barrier: Barrier, runs: list[list[LatticePoint]]) -> list[Barrier]:
    """The barrier along each run that has any length."""
    lines = [tuple(point for point, _ in groupby(run)) for run in runs]
    return [replace(barrier, points=line, solid=False) for line in lines if len(line) > 1]


def cut(grid: Grid, barrier: Barrier, opening: Span, depth: float) -> list[Barrier]:
    """What is left without the parts that run along the opening, within `depth` cells of it."""
    ends = grid.to_point(opening[0]), grid.to_point(opening[1])

    def jamb(point: LatticePoint) -> LatticePoint:
        """The opening's end beside a point, or the point itself if neither is."""
        distance, end = min((math.dist(grid.to_point(point), grid.to_point(e)), e) for e in opening)
        return end if distance <= 1.5 * depth else point

    runs = [[barrier.points[0]]]
    for a, b in pairwise(barrier.points):
        shares = _overlap(grid.to_point(a), grid.to_point(b), ends, depth)
        if shares is None:
            runs[-1].append(b)
            continue
        enters, leaves = (
            (round(a[0] + (b[0] - a[0]) * share), round(a[1] + (b[1] - a[1]) * share))
            for share in shares
        )
        runs[-1].append(enters)
        runs.append([leaves, b])
    if len(runs) == 1:
        return [barrier]
    kept = []
    for index, run in enumerate(runs):
        if len(set(run)) > 1:
            before = [jamb(run[0])] if index else []
            after = [jamb(run[-1])] if index < len(runs) - 1 else []
            kept.append(before + run + after)
    return pieces(barrier, kept)


def _overlap(
    a: Point, b: Point, ends: tuple[Point, Point], depth: float
) -> tuple[float, float] | None:
    """From what share of the way from `a` to `b`, to what share, the segment is in the opening."""
    start, end = complex(*ends[0]), complex(*ends[1])
    width = abs(end - start)
    # In the opening's own frame, real parts run along it and imaginary parts across it.
    near, far = ((complex(*point) - start) * width / (end - start) for point in (a, b))
    way = far - near
    if abs(way.imag) >= _STEEPEST * abs(way.real):
        return None
    low, high = sorted((-near.real / way.real, (width - near.real) / way.real))
    low, high = max(0, low), min(1, high)
    is_sliver = (high - low) * abs(way) < _SLIVER and (low, high) != (0, 1)
    if is_sliver or max(abs((near + way * share).imag) for share in (low, high)) > depth:
        return None
    return low, high
