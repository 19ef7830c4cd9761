"""Laying a new grid under work that has been done, which stays where it is on the art."""

import dataclasses
import math

from msgspec.structs import replace

from game.battle.figure import Watch
from game.board.terrain import Barrier, Terrain
from game.files.maps.game_map import MapArt
from game.files.maps.welding import welded
from game.grid.cells import Cell
from game.grid.grid import Grid, LatticePoint
from game.rules.siege.pass_through_fire import CoverArea, plan_watch
from game.ui.editor.model import roster
from game.ui.editor.model.cutting import pieces
from game.ui.editor.model.draft import Draft, EditError
from game.ui.editor.model.painting import with_area
from game.ui.editor.model.picking import corner_at

_FOLLOWS_GRID = 0.2
"""What was snapped to a corner follows it this far."""


def regridded(draft: Draft, grid: Grid, art: MapArt) -> Draft:
    if (grid, art) == (draft.grid, draft.art):
        return draft
    old = draft.terrain
    sources = {
        cell: old.grid.cell_at(draft.art.to_point(art.to_pixel(grid.centre(cell))))
        for cell in grid.cells()
    }
    ground = bytes(old.ground_at(cell) if cell in old.grid else 0 for cell in sources.values())
    barriers = tuple(new for each in old.barriers for new in _carried(each, draft, grid, art))
    sketched = frozenset(cell for cell, source in sources.items() if source in old.sketched)
    terrain = Terrain(grid, ground, barriers, sketched=sketched)
    for area in old.areas:
        held = set(area.cells)
        cells = (cell for cell, source in sources.items() if source in held)
        terrain = with_area(terrain, area.kind, area.name, cells)
    new = dataclasses.replace(draft, art=art, by_hand=frozenset()).with_terrain(welded(terrain))
    return _with_figures_of(draft, new)


def _carried(barrier: Barrier, draft: Draft, grid: Grid, art: MapArt) -> list[Barrier]:
    def moved(joint: LatticePoint) -> LatticePoint:
        before = draft.grid.to_point(joint)
        point = art.to_point(draft.art.to_pixel(before))
        corner = corner_at(grid, point)
        was_snapped = corner_at(draft.grid, before) == joint
        follows = was_snapped and math.dist(grid.to_point(corner), point) < _FOLLOWS_GRID
        return corner if follows else grid.to_lattice(point)

    lines = pieces(barrier, [[moved(joint) for joint in barrier.points]])
    return [replace(line, solid=barrier.solid) for line in lines]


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
            if isinstance(watch := plan_watch(state, cover), Watch):
                state = state.with_figures([replace(now, watch=watch)])
    return new.with_state(state)


def _same_place(old: Draft, new: Draft, cell: Cell) -> Cell:
    """The cell that is at the same place on the art, or the nearest that there is."""
    x, y = new.grid.cell_at(new.art.to_point(old.art.to_pixel(old.grid.centre(cell))))
    return Cell(min(max(x, 0), new.grid.width - 1), min(max(y, 0), new.grid.height - 1))
