"""Ways over squares and hexes: straight runs, and the way to the nearest enemy."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, cast

import numpy as np
from msgspec.structs import replace

from game.battle.protocols.space import Way
from game.board.board import Board
from game.board.terrain import DoorId, Ground, Terrain
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet
from game.grid.footprints import BIG, Size, footprint, footprint_offsets
from game.grid.grid import Grid
from game.rules.spaces.measures import Measures, Stance, measures_on, rise_between

_HAIR = 1e-4
_WAYS_KEPT = 2048


def straight_lines(grid: Grid, start: Cell, end: Cell) -> list[tuple[Cell, ...]]:
    """The steps along the line between two centres: both ways, where it runs between cells."""
    steps = grid.steps_between(start, end)
    (ax, ay), (bx, by) = grid.centre(start), grid.centre(end)
    parts = [step / steps for step in range(1, steps + 1)]
    lines = (
        tuple(
            grid.cell_at((ax + (bx - ax) * t + hair, ay + (by - ay) * t + 3 * hair)) for t in parts
        )
        for hair in (_HAIR, -_HAIR)
    )
    return list(dict.fromkeys(lines)) if steps else []


def ruggedness(ground: Ground) -> int | None:
    """0, 1 or 2 for easy, average or hard. None for what is not rushed, such as a window."""
    if not ground.is_difficult or ground == Ground.WINDOW:
        return None
    return {Ground.DIFFICULT_EASY: 0, Ground.DIFFICULT_WATER: 0, Ground.DIFFICULT_HARD: 2}.get(
        ground, 1
    )


@lru_cache(maxsize=8)
def as_rushed(terrain: Terrain) -> Terrain:
    """The terrain for one who crosses rough ground at full speed."""
    smoothed = [ground if ruggedness(ground) is None else Ground.FLOOR for ground in Ground]
    return replace(terrain, ground=np.array(smoothed, np.uint8)[terrain.ground_array()].tobytes())


class Chase(NamedTuple):
    """All that the way depends on, besides the board."""

    start: Cell
    size: Size
    odd_diagonal: bool
    diagonals: Diagonals
    door_feet: Feet
    quarry: tuple[Stance, ...]
    blocked: tuple[Cell, ...]
    """The cells that it cannot pass."""
    taken: tuple[Cell, ...]
    """Those that it can pass, but not stop on."""
    heights: tuple[Feet, ...] = ()
    """Of the quarry, if any may be too high or too low for its `reach`."""
    reach: Feet = CELL_FEET


@lru_cache(maxsize=8)
def ways_on(board: Board) -> Callable[[Chase], Way]:
    """Remembered, since a queue stands for rounds on end, and a fight's trials open alike."""
    return lru_cache(_WAYS_KEPT)(partial(_way, board))


def _way(board: Board, chase: Chase) -> Way:
    start, size, shut = chase.start, chase.size, board.shut_doors
    within_reach = _measures_opening(board, shut).within_reach
    around = [within_reach(enemy, size, CELL_FEET) for enemy in chase.quarry]
    for index, height in enumerate(chase.heights):
        rise = partial(rise_between, height, chase.quarry[index][1], b_size=size)
        around[index] = tuple(c for c in around[index] if rise(board.level(c, size)) <= chase.reach)
    beside = set().union(*around)
    crowded = _crowded(board.grid, chase)
    routes = board.routes(
        start,
        size,
        odd=chase.odd_diagonal,
        diagonals=chase.diagonals,
        blocked=chase.blocked,
        limit=None,
        through_doors=shut,
        door_feet=chase.door_feet,
        goals=beside - crowded,
    )
    goal = routes.nearest_goal() or routes.nearest(beside)
    goal = goal or _closest(board.grid, chase, routes.reached(), crowded)
    steps = routes.path_to(goal)
    if not shut:
        return Way(steps, None)
    if (clear := board.steps_allowed(start, steps, size)) < len(steps):
        doors = board.doors_in_way((start, *steps)[clear], steps[clear], size)
        return Way(steps[:clear], doors[0])
    return Way(steps, _door_hiding(board, goal, size, chase.quarry))


def _measures_opening(board: Board, doors: frozenset[DoorId]) -> Measures:
    return measures_on(board.opening(doors))


def _crowded(grid: Grid, chase: Chase) -> set[Cell]:
    """The positions at which it would overlap another standing figure."""
    taken = {*chase.blocked, *chase.taken}
    if chase.size not in BIG:
        return taken
    offsets = footprint_offsets(grid.layout, chase.size)
    return {grid.moved(cell, (-q, -r)) for cell in taken for q, r in offsets}


def _closest(
    grid: Grid, chase: Chase, reached: Mapping[Cell, Feet], crowded: Collection[Cell]
) -> Cell:
    theirs = [cell for at, size in chase.quarry for cell in footprint(grid, cast(Cell, at), size)]

    def gap(at: Cell) -> Feet:
        mine = footprint(grid, at, chase.size)
        return min(grid.feet_between(a, b) for a in mine for b in theirs)

    free = (at for at in reached if at not in crowded)
    return min(free, key=lambda at: (gap(at), reached[at]), default=chase.start)


def _door_hiding(board: Board, at: Cell, size: Size, quarry: Sequence[Stance]) -> DoorId | None:
    """A closed door with an enemy right behind it, which no path would pass through."""
    for door in measures_on(board).doors_beside(footprint(board.grid, at, size)):
        if door in board.shut_doors:
            reaches = _measures_opening(board, frozenset({door})).reaches
            if any(reaches((at, size), enemy, CELL_FEET) for enemy in quarry):
                return door
    return None
