"""Distance, reach and cover between figures' whole spaces on one board."""

from functools import lru_cache
from itertools import product
from typing import TypeAlias

from game.board.board import Board
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet
from game.grid.footprints import Size, footprint, footprint_offsets

Stance: TypeAlias = tuple[Cell, Size]
"""Where a figure stands and how big it is, which is all that these measures depend on."""

_KEPT = 1 << 13


class Measures:
    """Remembers its answers, since most figures stand still while one takes its turn."""

    def __init__(self, board: Board) -> None:
        self._board, self._grid = board, board.grid
        self.feet_between = lru_cache(_KEPT)(self._feet_between)
        self.reaches = lru_cache(_KEPT)(self._reaches)
        self.cover = lru_cache(_KEPT)(self._cover)
        self.within_reach = lru_cache(_KEPT // 8)(self._within_reach)

    def _pairs(self, a: Stance, b: Stance) -> list[tuple[Cell, Cell]]:
        return list(product(footprint(self._grid, *a), footprint(self._grid, *b)))

    def _feet_between(self, a: Stance, b: Stance, diagonals: Diagonals) -> Feet:
        return min(self._grid.feet_between(*pair, diagonals) for pair in self._pairs(a, b))

    def _reaches(self, attacker: Stance, target: Stance, reach: Feet) -> bool:
        pairs = self._pairs(attacker, target)
        near = any(self._grid.steps_between(*pair) <= reach // CELL_FEET for pair in pairs)
        return near and any(self._board.sees(*pair) for pair in pairs)

    def _cover(self, attacker: Stance, target: Stance) -> Cover:
        return min(self._board.cover(*pair) for pair in self._pairs(attacker, target))

    def _within_reach(self, enemy: Stance, size: Size, reach: Feet) -> tuple[Cell, ...]:
        """Every position on the map at which the enemy would reach a figure of this size."""
        grid = self._grid
        near = set(footprint(grid, *enemy))
        for _ in range(reach // CELL_FEET):
            near |= {cell for inner in near for cell in grid.neighbours(inner)}
        offsets = footprint_offsets(grid.layout, size)
        return tuple(
            at
            for at in sorted({grid.moved(cell, (-q, -r)) for cell in near for q, r in offsets})
            if all(cell in grid for cell in footprint(grid, at, size))
            and self._reaches(enemy, (at, size), reach)
        )


measures_on = lru_cache(maxsize=16)(Measures)
