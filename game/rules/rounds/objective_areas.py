"""The ground that an objective is about."""

import math
from collections.abc import Collection
from functools import lru_cache

from game.battle.model.state import State
from game.board.board import board_for
from game.board.terrain import Area, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid

MIDDLE = "The middle"
_MIDDLE_RADIUS = 1.6


def cells_named(terrain: Terrain, name: str, kind: str | None = None) -> frozenset[Cell]:
    areas = (a for a in terrain.areas if a.name.casefold() == name.casefold())
    return frozenset(cell for area in areas if kind in (None, area.kind) for cell in area.cells)


def deployment_area(state: State, side: str) -> frozenset[Cell]:
    """The one with its name, or else with its number."""
    number = str(state.side_index(side) + 1)
    return cells_named(state.terrain, side, "deploy") or cells_named(
        state.terrain, number, "deploy"
    )


@lru_cache(maxsize=8)
def ground_to_hold(terrain: Terrain, name: str | None) -> Area:
    """The area named, or else the map's own objective, or else its middle."""
    if name is None:
        name = next((area.name for area in terrain.areas if area.kind == "objective"), None)
        if name is None:
            return Area("objective", MIDDLE, middle_of(terrain))
        return Area("objective", name, tuple(sorted(cells_named(terrain, name, "objective"))))
    return Area("objective", name, tuple(sorted(cells_named(terrain, name))))


def middle_of(terrain: Terrain) -> tuple[Cell, ...]:
    """The floor round the spot nearest to the centre where someone can stand."""
    grid, board = terrain.grid, board_for(terrain, terrain.doors_open_at_start())
    centre = grid.extent[0] / 2, grid.extent[1] / 2
    floor = {c: math.dist(grid.centre(c), centre) for c in grid.cells() if board.can_stand(c)}
    nearest = min(floor.values(), default=0)
    return tuple(cell for cell, gap in floor.items() if gap <= nearest + _MIDDLE_RADIUS)


def heart_of(grid: Grid, cells: Collection[Cell]) -> Cell:
    """The one nearest to their middle."""
    xs, ys = zip(*map(grid.centre, cells), strict=True)
    middle = math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)
    return min(sorted(cells), key=lambda cell: math.dist(grid.centre(cell), middle))


def goal_of(state: State, side: str) -> frozenset[Cell]:
    """Where it must break through to: the area named, or else the furthest enemy's home."""
    if state.objective and state.objective.area is not None:
        return cells_named(state.terrain, state.objective.area)
    grid, own = state.terrain.grid, deployment_area(state, side)
    homes = (deployment_area(state, other.name) for other in state.sides if other.name != side)
    start = grid.centre(heart_of(grid, own)) if own else (0, 0)
    return max(
        filter(None, homes),
        key=lambda home: math.dist(start, grid.centre(heart_of(grid, home))),
        default=frozenset(),
    )
