"""Edits to walls, doors and windows."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from msgspec.structs import replace

from game.board.terrain import Barrier, Ground, Terrain
from game.files.maps.game_map import Gap
from game.grid.cells import Cell
from game.grid.grid import Grid, LatticePoint
from game.ui.screens.editor.model.cutting import cut, pieces
from game.ui.screens.editor.model.picking import Pick, segments_near

Form: TypeAlias = Literal["wall", "door", "open door", "window", "cover", "impassable"]

_OPENING_DEPTH = 0.3
"""Deep enough to go through both faces of a wall that was traced as two lines."""
_TOUCHING = 0.02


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
