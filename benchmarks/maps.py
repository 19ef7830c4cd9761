"""Generated maps of any size and layout. The same seed always gives the same map."""

import random
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from game.board.terrain import Barrier, Ground, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid

_SCATTER = (
    # What, the cells of map to each patch of it, and the most cells in a patch.
    (Ground.DIFFICULT, 110, 14),
    (Ground.COVER_QUARTER, 200, 3),
    (Ground.COVER_HALF, 120, 3),
    (Ground.COVER_THREE_QUARTERS, 300, 2),
    (Ground.WALL, 70, 3),
)
_PLOT = 10
"""Each room has a plot about this many cells across."""
_LOOPS, _DOORS, _OPEN_DOORS, _FURNITURE = 0.4, 0.6, 0.5, 0.05


def open_ground(grid: Grid, seed: int) -> Terrain:
    """Open ground with rocks, low cover and difficult patches."""
    rng = random.Random(f"open {seed}")
    ground: dict[Cell, Ground] = {}
    for kind, rarity, most in _SCATTER:
        for _ in range(grid.width * grid.height // rarity):
            cell = Cell(rng.randrange(grid.width), rng.randrange(grid.height))
            for _ in range(rng.randint(1, most)):
                ground[cell] = kind
                cell = rng.choice(grid.neighbours(cell))
    return Terrain.open_floor(grid).with_ground(ground)


class _Room(NamedTuple):
    xs: range
    ys: range
    beyond: Cell
    """The corner of the next plot. Corridors turn on its row or column."""


def rooms(grid: Grid, seed: int) -> Terrain:
    """Furnished rooms, all joined by corridors. Most ways in have a door, and half stand open."""
    rng = random.Random(f"rooms {seed}")
    plots = {
        Cell(i, j): _Room(_within(rng, *xs), _within(rng, *ys), Cell(xs[1], ys[1]))
        for i, xs in enumerate(_plots(grid.width))
        for j, ys in enumerate(_plots(grid.height))
    }
    ground = {
        Cell(x, y): Ground.COVER_HALF if rng.random() < _FURNITURE else Ground.FLOOR
        for room in plots.values()
        for x, y in product(room.xs, room.ys)
    }
    doors = []
    for a, b in _joined(rng, list(plots)):
        way = _corridor(rng, plots[a], plots[b], across=a.y == b.y)
        ground |= dict.fromkeys(way, Ground.FLOOR)
        doors += [_door(rng, grid, end) for end in (way[0], way[-1]) if rng.random() < _DOORS]
    rock = bytes([Ground.WALL]) * (grid.width * grid.height)
    return Terrain(grid, rock, tuple(doors)).with_ground(ground)


KINDS: dict[str, Callable[[Grid, int], Terrain]] = {"open": open_ground, "rooms": rooms}


def _plots(length: int) -> Iterator[tuple[int, int]]:
    count = max(length // _PLOT, 1)
    return pairwise(length * index // count for index in range(count + 1))


def _within(rng: random.Random, start: int, end: int) -> range:
    """Leaves a wall on each side, and a line between plots for corridors."""
    return range(start + 2 + rng.randint(0, 1), end - 1 - rng.randint(0, 2))


def _joined(rng: random.Random, plots: list[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """Each plot joins the one to its left or the one above, and sometimes both."""
    for plot in plots:
        before = [c for c in (Cell(plot.x - 1, plot.y), Cell(plot.x, plot.y - 1)) if min(c) >= 0]
        if len(before) > 1 and rng.random() > _LOOPS:
            before = [rng.choice(before)]
        yield from ((other, plot) for other in before)


def _corridor(rng: random.Random, a: _Room, b: _Room, *, across: bool) -> list[Cell]:
    """From the wall of one room to that of the next, which is to its right or below it."""
    if not across:
        a, b = (_Room(room.ys, room.xs, Cell(*room.beyond[::-1])) for room in (a, b))
    leaves, arrives, turn = rng.choice(a.ys), rng.choice(b.ys), a.beyond.x
    way = [
        *(Cell(x, leaves) for x in range(a.xs.stop, turn)),
        *(Cell(turn, y) for y in range(min(leaves, arrives), max(leaves, arrives) + 1)),
        *(Cell(x, arrives) for x in range(turn + 1, b.xs.start)),
    ]
    return way if across else [Cell(y, x) for x, y in way]


def _door(rng: random.Random, grid: Grid, cell: Cell) -> Barrier:
    corners = grid.lattice_outline(cell)
    return Barrier("door", (*corners, corners[0]), solid=True, open=rng.random() < _OPEN_DOORS)
