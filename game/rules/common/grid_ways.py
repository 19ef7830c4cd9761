"""The way to the nearest enemy on squares and hexes, through whatever doors will open."""

from collections.abc import Collection, Mapping, Sequence

from game.battle.figure import Figure
from game.battle.space import Way
from game.battle.state import State
from game.board.board import board_for
from game.board.terrain import DoorId
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import BIG, footprint, footprint_offsets
from game.rules.common.measures import Measures, cells_under, measures_on


def way_towards(
    state: State,
    mover: Figure,
    odd_diagonal: bool,
    enemies: Sequence[Figure],
    blocked: Sequence[Cell],
    door_feet: Feet,
) -> Way:
    board, size = board_for(state.terrain, state.open_doors), mover.stats.size
    shut = board.unlocked_doors - state.open_doors
    within_reach = _measures_opening(state, shut).within_reach
    beside = set().union(*[within_reach((e.at, e.stats.size), size, CELL_FEET) for e in enemies])
    crowded = _crowded(state, mover)
    routes = board.routes(
        mover.cell,
        size,
        odd=odd_diagonal,
        diagonals=state.house.diagonals,
        blocked=blocked,
        limit=None,
        through_doors=shut,
        door_feet=door_feet,
        goals=beside - crowded,
    )
    goal = routes.nearest_goal() or routes.nearest(beside)
    goal = goal or _closest(state, mover, enemies, routes.reached(), crowded)
    steps = routes.path_to(goal)
    if not shut:
        return Way(steps, None)
    if (clear := board.steps_allowed(mover.cell, steps, size)) < len(steps):
        doors = board.doors_in_way((mover.cell, *steps)[clear], steps[clear], size)
        return Way(steps[:clear], doors[0])
    return Way(steps, _door_hiding(state, mover, goal, enemies, shut))


def _measures_opening(state: State, doors: frozenset[DoorId]) -> Measures:
    return measures_on(board_for(state.terrain, state.open_doors | doors))


def _crowded(state: State, mover: Figure) -> set[Cell]:
    """The positions at which it would overlap another standing figure."""
    grid, size = state.terrain.grid, mover.stats.size
    others = [figure for figure in state.standing() if figure.id != mover.id]
    taken = set(cells_under(grid, others))
    if size not in BIG:
        return taken
    offsets = footprint_offsets(grid.layout, size)
    return {grid.moved(cell, (-q, -r)) for cell in taken for q, r in offsets}


def _closest(
    state: State,
    mover: Figure,
    enemies: Sequence[Figure],
    reached: Mapping[Cell, Feet],
    crowded: Collection[Cell],
) -> Cell:
    grid = state.terrain.grid
    theirs = cells_under(grid, enemies)

    def gap(at: Cell) -> Feet:
        mine = footprint(grid, at, mover.stats.size)
        return min(grid.feet_between(a, b) for a in mine for b in theirs)

    free = (at for at in reached if at not in crowded)
    return min(free, key=lambda at: (gap(at), reached[at]), default=mover.cell)


def _door_hiding(
    state: State, mover: Figure, at: Cell, enemies: Sequence[Figure], shut: frozenset[DoorId]
) -> DoorId | None:
    """A closed door with an enemy right behind it, which no path would pass through."""
    board, size = board_for(state.terrain, state.open_doors), mover.stats.size
    for door in measures_on(board).doors_beside(footprint(board.grid, at, size)):
        if door in shut:
            reaches = _measures_opening(state, frozenset({door})).reaches
            if any(reaches((at, size), (e.at, e.stats.size), CELL_FEET) for e in enemies):
                return door
    return None
