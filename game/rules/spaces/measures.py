"""Distance, reach and cover between figures' whole spaces on one board."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import compress, product, starmap
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from game.battle.model.figure import Figure, Position
from game.battle.protocols.space import Provoking
from game.board.board import Board
from game.board.nodes import Ints, Nodes
from game.board.segments import Bools
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet
from game.grid.footprints import BIG, Size, footprint, footprint_offsets, span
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


def rise_between(a: Feet, a_size: Size, b: Feet, b_size: Size) -> Feet:
    """The height between the nearest cells of two figures, each as tall as it is wide.

    >>> rise_between(0, "large", 15, "medium"), rise_between(0, "large", 5, "medium")
    (10, 0)
    """
    return max(0, a - b - (span(b_size) - 1) * CELL_FEET, b - a - (span(a_size) - 1) * CELL_FEET)


def are_level(a: Figure, b: Figure) -> bool:
    """Neither is wholly above the other, by their own heights."""
    return not rise_between(a.height, a.stats.size, b.height, b.stats.size)


class Measures:
    """Remembers its answers, since most figures stand still while one takes its turn."""

    def __init__(self, board: Board) -> None:
        self._board, self._grid = board, board.grid
        self.feet_between = lru_cache(_KEPT)(self._feet_between)
        self.reaches = lru_cache(_KEPT)(self._reaches)
        self.cover = lru_cache(_KEPT)(self._cover)
        self.sees_within = lru_cache(_KEPT)(self._sees_within)
        self.provoking = lru_cache(_KEPT // 32)(self._provoking)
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

    def _feet_between(self, a: Stance, b: Stance, diagonals: Diagonals, rise: Feet = 0) -> Feet:
        if rise:
            return self._least(self._grid.feet_apart, a, b, diagonals, rise)
        return self._least(self._grid.feet_between, a, b, diagonals)

    def _reaches(self, attacker: Stance, target: Stance, reach: Feet, rise: Feet = 0) -> bool:
        pairs, steps = self._pairs_within(attacker, target, reach), reach // CELL_FEET
        if rise:
            pairs = [pair for pair in pairs if self._grid.steps_apart(*pair, rise) <= steps]
        return any(starmap(self._board.sees, pairs))

    def _pairs_within(self, a: Stance, b: Stance, reach: Feet) -> list[tuple[Cell, Cell]]:
        pairs, steps = product(self._cells(a), self._cells(b)), reach // CELL_FEET
        return [pair for pair in pairs if self._grid.steps_between(*pair) <= steps]

    def _sees_within(
        self, a: Stance, b: Stance, feet: Feet, diagonals: Diagonals, rise: Feet
    ) -> bool:
        pairs, apart = product(self._cells(a), self._cells(b)), self._grid.feet_apart
        return any(apart(*p, diagonals, rise) <= feet and self._board.sees(*p) for p in pairs)

    def _cover(self, attacker: Stance, target: Stance, reach: Feet | None) -> Cover:
        if reach is not None and (pairs := self._pairs_within(attacker, target, reach)):
            return min(starmap(self._board.cover, pairs))
        return self._least(self._board.cover, attacker, target)

    def _provoking(
        self, enemy: Stance, size: Size, reach: Feet, diagonals: Diagonals, enters: bool
    ) -> Provoking:
        """A mover that `enters` an enemy's own cell can close on it from beside it too."""

        def feet(at: Cell) -> Feet:
            return self.feet_between(enemy, (at, size), diagonals)

        around = self.within_reach(enemy, size, reach)
        if reach <= (nearest := 0 if enters else CELL_FEET):
            return Provoking(around, ())
        outer = [at for at in around if feet(at) > nearest]
        steps = [
            (at, to) for at in outer for to in self._grid.neighbours(at) if feet(to) >= feet(at)
        ]
        return Provoking([at for at in around if at not in outer], steps)

    def _within_reach(self, enemy: Stance, size: Size, reach: Feet) -> tuple[Cell, ...]:
        """Every position on the map at which the enemy would reach a figure of this size."""
        places, eyes, targets, near = _around(self._board.nodes, enemy, size, reach)
        if not places:
            return ()
        lines = (self._board.sight_lines(eyes, targets) & near).reshape(len(places), -1)
        seen = np.logical_or.reduce(lines, axis=1)
        return tuple(compress(places, seen.tolist()))


@lru_cache(maxsize=_KEPT // 8)
def _around(
    nodes: Nodes, enemy: Stance, size: Size, reach: Feet
) -> tuple[list[Cell], Ints, Ints, Bools]:
    """The positions near enough, the lines to each of their cells, and which are short enough."""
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
    starts, ends = np.array(eyes, np.int64), np.array(targets, np.int64)
    short = nodes.steps_apart(ends, starts)[0].ravel() <= reach // CELL_FEET
    return list(spaces), np.tile(starts, len(ends)), ends.repeat(len(starts)), short


measures_on = lru_cache(maxsize=16)(Measures)
