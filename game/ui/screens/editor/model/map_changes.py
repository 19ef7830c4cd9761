"""Carrying edits over when the map changes under them: a new grid, or new tile meanings."""

import dataclasses
import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from game.battle.model.figure import CoveredArea
from game.board.marker_lists import Marker, cells_under, holding, listed, placed, placeless
from game.board.terrain import Barrier, Ground, Terrain
from game.files.maps.game_map import MapArt, Sprite, Stamp, TileLayer
from game.files.maps.tiled.read import TiledMap
from game.files.maps.tiled.terrain import Meanings
from game.files.maps.welding import welded
from game.grid.cells import Cell, Point
from game.grid.grid import Grid, LatticePoint
from game.rules.commands import CoverArea
from game.rules.rule_sets import rules_of
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.model.barriers import pieces
from game.ui.screens.editor.model.draft import Draft, EditError, differing_cells, differing_heights
from game.ui.screens.editor.model.painting import with_area
from game.ui.screens.editor.model.picking import corner_at

_FOLLOWS_GRID = 0.2
"""What was snapped to a corner follows it this far, unless it may be joined to a Tiled wall."""
_ROUNDING = 0.02
"""Cells. Two ways of carrying one point to a new grid may differ by this much."""
T = TypeVar("T")


def regridded(
    draft: Draft, grid: Grid, art: MapArt, own_terrain: Callable[[Grid, MapArt], Terrain]
) -> Draft:
    """`own_terrain` gives what the map's file marks under a grid.

    That is read afresh, and only the edits are carried over. Carried too, it would differ a little
    from the file, and be saved as copies that hide the user's own objects.
    """
    if (grid, art) == (draft.grid, draft.art):
        return draft
    old, was, now = draft.terrain, own_terrain(draft.grid, draft.art), own_terrain(grid, art)
    sources = {
        cell: old.grid.cell_at(draft.art.to_point(art.to_pixel(grid.centre(cell))))
        for cell in grid.cells()
    }
    painted = {
        cell: source
        for cell, source in sources.items()
        if source in old.grid and _paint(old, source) != _paint(was, source)
    }
    paints = {c: _paint(old, painted[c]) if c in painted else _paint(now, c) for c in sources}
    ground = bytes(kind for kind, _ in paints.values())
    sketched = frozenset(cell for cell, (_, is_sketched) in paints.items() if is_sketched)
    raised = differing_heights(was, old)
    terrain = Terrain(grid, ground, sketched=sketched, heights=now.heights).with_heights(
        {cell: raised[source] for cell, source in sources.items() if source in raised}
    )
    own_areas = {(area.kind, area.name): area.cells for area in now.areas}
    for area in old.areas:
        held = set(area.cells)
        own = own_areas.get((area.kind, area.name)) if area in was.areas else None
        cells = own or (cell for cell, source in sources.items() if source in held)
        terrain = with_area(terrain, area.kind, area.name, cells)
    terrain = _with_barriers_of(draft, terrain, art, was.barriers, now.barriers)
    new = dataclasses.replace(draft, art=art, by_hand=frozenset()).with_terrain(terrain)
    markers = _markers_of(draft, new, sources, listed(was.markers), listed(now.markers))
    new = new.with_terrain(replace(terrain, markers=holding(old.markers, markers)))
    return _with_figures_of(draft, new)


def _paint(terrain: Terrain, cell: Cell) -> tuple[Ground, bool]:
    return terrain.ground_at(cell), cell in terrain.sketched


def _with_barriers_of(
    draft: Draft, terrain: Terrain, art: MapArt, was: tuple[Barrier, ...], now: tuple[Barrier, ...]
) -> Terrain:
    """`was` and `now` are the file's own barriers, under the old grid and the new."""
    grid, reach = terrain.grid, 0 if was else _FOLLOWS_GRID

    def carried(barriers: Iterable[Barrier], but: set[Barrier]) -> list[Barrier]:
        others = (each for each in barriers if each not in but)
        return [new for each in others for new in _carried(each, draft, grid, art, reach)]

    erased = carried(was, set(draft.terrain.barriers))
    own = [each for each in now if not any(_is_alike(grid, each, gone) for gone in erased)]
    drawn = carried(draft.terrain.barriers, set(was))
    joined = welded(replace(terrain, barriers=(*own, *drawn))).barriers[len(own) :]
    return replace(terrain, barriers=(*own, *joined))


def _is_alike(grid: Grid, a: Barrier, b: Barrier) -> bool:
    pairs = zip(map(grid.to_point, a.points), map(grid.to_point, b.points), strict=True)
    is_same_sort = (a.kind, len(a.points)) == (b.kind, len(b.points))
    return is_same_sort and all(math.dist(*pair) <= _ROUNDING for pair in pairs)


def _carried(
    barrier: Barrier, draft: Draft, grid: Grid, art: MapArt, reach: float
) -> list[Barrier]:
    def moved(joint: LatticePoint) -> LatticePoint:
        before = draft.grid.to_point(joint)
        point = art.to_point(draft.art.to_pixel(before))
        corner = corner_at(grid, point)
        was_snapped = corner_at(draft.grid, before) == joint
        follows = was_snapped and math.dist(grid.to_point(corner), point) < reach
        return corner if follows else grid.to_lattice(point)

    lines = pieces(barrier, [[moved(joint) for joint in barrier.points]])
    return [replace(line, solid=barrier.solid) for line in lines]


def _markers_of(
    old: Draft, new: Draft, sources: dict[Cell, Cell], was: list[Marker], now: list[Marker]
) -> Iterator[Marker]:
    """`was` and `now` are the file's own, whose shapes say best which cells they cover."""
    covering: dict[Cell, list[Cell]] = {}
    for cell, source in sources.items():
        covering.setdefault(source, []).append(cell)
    unclaimed: dict[Marker, list[Marker]] = {}
    for marker in now:
        unclaimed.setdefault(placeless(marker), []).append(marker)
    for marker in listed(old.terrain.markers):
        cell, under = _same_place(old, new, marker.cell), cells_under(marker)
        alike = unclaimed.get(placeless(marker), []) if marker in was else []
        own = min(alike, key=lambda each: new.grid.steps_between(each.cell, cell), default=None)
        # Cells that are listed by name have not followed the grid.
        others = getattr(marker, "cells", ())
        if own and (not others or cells_under(own) != {own.cell, *others}):
            alike.remove(own)
            yield own
        else:
            cells = (each for source in under for each in covering.get(source, ()))
            yield placed(marker, cell, cells if others else ())


def _with_figures_of(old: Draft, new: Draft) -> Draft:
    """One that finds no room is kept all the same, for the GM to move."""
    state = replace(new.state, figures={})
    for figure in old.state.figures.values():
        moved = replace(figure, at=_same_place(old, new, figure.cell), watch=None)
        try:
            state = roster.put_near(state, moved)
        except EditError:
            state = roster.with_figures(state, [*state.figures.values(), moved])
    # Placed one by one, they lose sight of any commander who comes after them.
    pairs = zip(old.state.figures.values(), state.figures.values(), strict=True)
    ranked = (replace(now, leader=was.leader, commander=was.commander) for was, now in pairs)
    state = state.with_figures(ranked)
    for was, now in zip(old.state.figures.values(), state.figures.values(), strict=True):
        if was.watch and isinstance(was.watch.centre, Cell):
            cover = CoverArea(
                _same_place(old, new, was.watch.centre), was.watch.attack, figure=now.id
            )
            # One who can no longer shoot there has no ambush that a file would accept.
            if isinstance(watch := rules_of(state).plan_cover(state, cover), CoveredArea):
                state = state.with_figures([replace(now, watch=watch)])
    return new.with_state(state)


def _same_place(old: Draft, new: Draft, cell: Cell) -> Cell:
    """The cell that is at the same place on the art, or the nearest that there is."""
    x, y = new.grid.cell_at(new.art.to_point(old.art.to_pixel(old.grid.centre(cell))))
    return Cell(min(max(x, 0), new.grid.width - 1), min(max(y, 0), new.grid.height - 1))


def with_meanings(draft: Draft, tiled: TiledMap, meanings: Meanings) -> Draft:
    before, after = (tiled.game_map(each).terrain for each in (draft.meanings, meanings))
    now = draft.terrain
    by_hand = draft.by_hand.union(differing_cells(before, now))
    ground = after.with_ground({cell: now.ground_at(cell) for cell in by_hand}).ground
    barriers = _merged(before.barriers, after.barriers, now.barriers)
    areas = {(a.kind, a.name): a for a in _merged(before.areas, after.areas, now.areas)}
    terrain = Terrain(now.grid, ground, barriers, tuple(areas.values()), now.sketched)
    terrain = replace(terrain, heights=after.heights, markers=now.markers)
    terrain = terrain.with_heights(differing_heights(before, now))
    return dataclasses.replace(draft, meanings=meanings, by_hand=by_hand).with_terrain(terrain)


def _merged(before: tuple[T, ...], after: tuple[T, ...], now: tuple[T, ...]) -> tuple[T, ...]:
    """`now`, with what came between `before` and `after` and without what went."""
    went, known = set(before) - set(after), {*before, *now}
    return *(each for each in after if each not in known), *(e for e in now if e not in went)


def sprites_at(art: MapArt, centre: Point) -> list[Sprite]:
    """The tiles laid in the cell with this centre, and the objects over it, from the top down."""
    x, y = art.to_pixel(centre)
    found: list[Stamp] = []
    for layer in art.layers:
        if isinstance(layer, TileLayer):
            stamps, lefts, tops = layer.placed(layer.cell_array())
            across = (x - layer.origin[0] - lefts) / layer.pitch[0]
            down = (y - layer.origin[1] - tops) / layer.pitch[1]
            here = (across >= 0) & (across < 1) & (down >= 0) & (down < 1)
            found += [layer.stamps[index] for index in stamps[np.flatnonzero(here)]]
        else:
            found += [stamp for stamp in layer.stamps if _covers(art, stamp, x, y)]
    return [art.sprites[stamp.sprite] for stamp in reversed(found)]


def _covers(art: MapArt, stamp: Stamp, x: float, y: float) -> bool:
    (a, b, c, d, e, f), (width, height) = stamp.matrix, art.sprites[stamp.sprite].size
    if not (area := a * d - b * c):
        return False
    across, down = (d * (x - e) - c * (y - f)) / area, (a * (y - f) - b * (x - e)) / area
    return 0 <= across < width and 0 <= down < height
