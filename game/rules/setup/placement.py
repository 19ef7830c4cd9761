"""Finding room on the grid for figures that are joining a battle."""

import math
from collections.abc import Iterable

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.grid.cells import Cell
from game.grid.footprints import footprint, middle
from game.rules.spaces.registry import space_of

_ANYONE = StatBlock("", 1, 0)


def places_round(state: State, stats: StatBlock, at: Cell, count: int) -> list[Cell]:
    """The free places nearest to `at` by path. Fewer than `count` if there is no more room."""
    return Placer(state).round(stats, at, count)


class Placer:
    """Keeps track of the cells that are taken while several groups are placed."""

    def __init__(self, state: State) -> None:
        self._terrain = state.terrain
        self._grid = state.terrain.grid
        self._space = space_of(state)
        self._taken: set[Cell] = set()
        for figure in state.standing():
            self.take(figure.stats, figure.cell)

    def take(self, stats: StatBlock, at: Cell) -> None:
        self._taken.update(footprint(self._grid, at, stats.size))

    def has_footing(self, at: Cell) -> bool:
        return self.fits(_ANYONE, at)

    def fits(self, stats: StatBlock, at: Cell) -> bool:
        """Whether the terrain lets it stand there."""
        return not self._space.room_for(Figure(-1, stats, "", at, 1), at)

    def round(self, stats: StatBlock, at: Cell, count: int) -> list[Cell]:
        return self.first_free(stats, self._space.outwards(at), count)

    def within(self, stats: StatBlock, cells: Iterable[Cell], count: int) -> list[Cell]:
        grid = self._grid
        area = {cell for cell in cells if cell in grid}
        if not area:
            return []
        xs, ys = zip(*map(grid.centre, sorted(area)), strict=True)
        centre = math.fsum(xs) / len(area), math.fsum(ys) / len(area)

        def rank(at: Cell) -> tuple[bool, float, int, int]:
            gap = round(math.dist(middle(grid, at, stats.size), centre), 6)
            return self._terrain.ground_at(at).is_difficult, gap, at.y, at.x

        inside = (at for at in area if area.issuperset(footprint(grid, at, stats.size)))
        return self.first_free(stats, sorted(inside, key=rank), count)

    def first_free(self, stats: StatBlock, candidates: Iterable[Cell], count: int) -> list[Cell]:
        places: list[Cell] = []
        taken = set(self._taken)
        for at in candidates:
            if len(places) >= count:
                break
            cells = footprint(self._grid, at, stats.size)
            if taken.isdisjoint(cells) and self.fits(stats, at):
                places.append(at)
                taken.update(cells)
        return places
