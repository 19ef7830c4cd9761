"""Walks over a map that is still being laid out.

Dozens of layouts may be tried for one map, so this needs neither a `Terrain` nor compiled kernels.
It is never more lenient than the board, against which the tests check it.
"""

import heapq
from collections.abc import Collection, Iterable
from functools import cache
from itertools import combinations
from typing import TypeAlias

from game.files.maps.painting.plan import Cell
from game.grid import cells
from game.grid.footprints import Size, footprint
from game.grid.grid import Grid

Edge: TypeAlias = tuple[Cell, Cell]
"""One cell's length of thin wall, between two corners in order. A cell has its top left one."""


@cache
def neighbours(grid: Grid) -> dict[Cell, list[Cell]]:
    """Of each cell, in the order of `grid.steps`, on the map or off it."""
    return {cell: [grid.moved(cell, step) for step in grid.steps] for cell in grid.cells()}


@cache
def _footprints(grid: Grid, size: Size) -> dict[Cell, tuple[cells.Cell, ...]]:
    return {cell: footprint(grid, cell, size) for cell in grid.cells()}


class Walker:
    """A figure of one size, and the steps that it can take."""

    def __init__(
        self, grid: Grid, size: Size, floor: Collection[Cell], slow: set[Cell], walls: set[Edge]
    ) -> None:
        self._grid, self._floor, self._slow, self._walls = grid, floor, slow, walls
        self._posts = {corner for edge in walls for corner in edge}
        self._around = neighbours(grid)
        self.spaces = {at: own for at, own in _footprints(grid, size).items() if self._fits(own)}
        """The cells under it, wherever it can stand."""

    def _fits(self, own: tuple[Cell, ...]) -> bool:
        pairs = (pair for pair in combinations(own, 2) if pair[1] in self._around[pair[0]])
        return all(cell in self._floor for cell in own) and not (
            self._walls and any(self._is_barred(*pair) for pair in pairs)
        )

    def _is_barred(self, a: Cell, b: Cell) -> bool:
        x, y = corner = max(a[0], b[0]), max(a[1], b[1])
        if a[0] == b[0] or a[1] == b[1]:
            return (corner, (x + 1, y) if a[0] == b[0] else (x, y + 1)) in self._walls
        return corner in self._posts or not (
            self._grid.is_hex or ((a[0], b[1]) in self._floor and (b[0], a[1]) in self._floor)
        )

    def within(self, area: Collection[Cell]) -> list[Cell]:
        """Where it can stand wholly in an area."""
        spaces = ((at, self.spaces[at]) for at in area if at in self.spaces)
        return [at for at, own in spaces if all(cell in area for cell in own)]

    def walks(
        self, starts: Iterable[Cell], avoiding: Collection[Cell] = (), goals: Collection[Cell] = ()
    ) -> dict[Cell, tuple[float, Cell]]:
        """The feet to each place that it can reach, and the place before that on the way.

        The search ends at the first of the goals.
        """
        found: dict[Cell, tuple[float, Cell]] = {}
        queue = sorted((0.0, start, start) for start in starts)
        while queue:
            feet, at, last = heapq.heappop(queue)
            if at in found:
                continue
            found[at] = feet, last
            if at in goals:
                break
            for way, near in enumerate(self._around[at]):
                if near in found or not (own := self.spaces.get(near)):
                    continue
                if avoiding and any(cell in avoiding for cell in own):
                    continue
                is_diagonal = way > 3 and not self._grid.is_hex
                if (is_diagonal or self._walls) and any(map(self._is_barred, self.spaces[at], own)):
                    continue
                step = (7.5 if is_diagonal else 5) * (1 if self._slow.isdisjoint(own) else 2)
                heapq.heappush(queue, (feet + step, near, at))
        return found

    def way(
        self, start: Collection[Cell], goal: Collection[Cell], avoiding: Collection[Cell] = ()
    ) -> tuple[float, set[Cell]] | None:
        """The shortest from one area into another: its feet, and the cells that it covers."""
        ends = set(self.within(goal))
        walks = self.walks(self.within(start), avoiding, ends)
        if (at := next(reversed(walks), None)) is None or at not in ends:
            return None
        feet = walks[at][0]
        covered: set[Cell] = set(self.spaces[at])
        while at != walks[at][1]:
            at = walks[at][1]
            covered.update(self.spaces[at])
        return feet, covered
