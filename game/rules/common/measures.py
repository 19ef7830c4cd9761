"""Distance, reach and cover between figures' whole spaces on one board."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import compress, product, starmap
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from game.battle.figure import Figure, Position
from game.board.board import Board
from game.board.nodes import Ints, Nodes
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet
from game.grid.footprints import BIG, Size, footprint, footprint_offsets
from game.grid.grid import Grid

Stance: TypeAlias = tuple[Position, Size]
"""Where a figure stands and how big it is, which is all that these measures depend on."""

T = TypeVar("T", bound=int)

_KEPT = 1 << 13


def cells_under(grid: Grid, figures: Iterable[Figure]) -> list[Cell]:
    cells: list[Any] = []
    for figure in figures:
        size = figure.stats.size
        cells += footprint(grid, figure.cell, size) if size in BIG else (figure.at,)
    return cells


class Measures:
    """Remembers its answers, since most figures stand still while one takes its turn."""

    def __init__(self, board: Board) -> None:
        self._board, self._grid = board, board.grid
        self.feet_between = lru_cache(_KEPT)(self._feet_between)
        self.reaches = lru_cache(_KEPT)(self._reaches)
        self.cover = lru_cache(_KEPT)(self._cover)
        self.within_reach = lru_cache(_KEPT // 8)(self._within_reach)
        self.step = lru_cache(_KEPT)(board.step)
        self.doors_beside = lru_cache(_KEPT // 8)(board.doors_beside)

    def _cells(self, stance: Stance) -> tuple[Cell, ...]:
        return footprint(self._grid, cast(Cell, stance[0]), stance[1])

    def _least(self, measure: Callable[..., T], a: Stance, b: Stance, *more: object) -> T:
        """Over each pair of their cells."""
        if a[1] not in BIG and b[1] not in BIG:
            return measure(a[0], b[0], *more)
        return min(measure(*pair, *more) for pair in product(self._cells(a), self._cells(b)))

    def _feet_between(self, a: Stance, b: Stance, diagonals: Diagonals) -> Feet:
        return self._least(self._grid.feet_between, a, b, diagonals)

    def _reaches(self, attacker: Stance, target: Stance, reach: Feet) -> bool:
        if self._least(self._grid.steps_between, attacker, target) > reach // CELL_FEET:
            return False
        return any(starmap(self._board.sees, product(self._cells(attacker), self._cells(target))))

    def _cover(self, attacker: Stance, target: Stance) -> Cover:
        return self._least(self._board.cover, attacker, target)

    def _within_reach(self, enemy: Stance, size: Size, reach: Feet) -> tuple[Cell, ...]:
        """Every position on the map at which the enemy would reach a figure of this size."""
        places, eyes, targets = _around(self._board.nodes, enemy, size, reach)
        if not places:
            return ()
        lines = self._board.sight_lines(eyes, targets).reshape(len(places), -1)
        seen = np.logical_or.reduce(lines, axis=1)
        return tuple(compress(places, seen.tolist()))


@lru_cache(maxsize=_KEPT // 8)
def _around(nodes: Nodes, enemy: Stance, size: Size, reach: Feet) -> tuple[list[Cell], Ints, Ints]:
    """The positions near enough, whatever the doors, and the lines to each of their cells."""
    grid = nodes.grid
    own = footprint(grid, cast(Cell, enemy[0]), enemy[1])
    near, ring = set(own), set(own)
    for _ in range(reach // CELL_FEET):
        ring = {cell for inner in ring for cell in grid.neighbours(inner)} - near
        near |= ring
    offsets = footprint_offsets(grid.layout, size)
    if size in BIG:
        near = {grid.moved(cell, (-q, -r)) for cell in near for q, r in offsets}
    spaces = {at: nodes.of_all(footprint(grid, at, size)) for at in sorted(near)}
    spaces = {at: under for at, under in spaces.items() if len(under) == len(offsets)}
    eyes, targets = nodes.of_all(own), [node for under in spaces.values() for node in under]
    return (
        list(spaces),
        np.array(eyes * len(targets), np.int64),
        np.array(targets, np.int64).repeat(len(eyes)),
    )


measures_on = lru_cache(maxsize=16)(Measures)
