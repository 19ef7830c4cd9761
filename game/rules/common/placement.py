"""Finding room on the grid for figures that are joining a battle."""

import heapq
import math
from collections.abc import Iterable, Iterator

from game.battle.places import by_zones
from game.battle.state import State
from game.battle.stats import StatBlock
from game.board.board import board_for
from game.board.zones import zones_of
from game.grid.cells import Cell
from game.grid.footprints import footprint, middle


def places_round(state: State, stats: StatBlock, at: Cell, count: int) -> list[Cell]:
    """The free places nearest to `at` by path. Fewer than `count` if there is no more room."""
    return Placer(state).round(stats, at, count)


class Placer:
    """Keeps track of the cells that are taken while several groups are placed."""

    def __init__(self, state: State) -> None:
        self._terrain = state.terrain
        self._grid = state.terrain.grid
        self._board = board_for(state.terrain, state.open_doors)
        self._zones = zones_of(state.terrain) if by_zones(state) else None
        self._taken: set[Cell] = set()
        for figure in state.standing():
            self.take(figure.stats, figure.cell)

    def take(self, stats: StatBlock, at: Cell) -> None:
        self._taken.update(footprint(self._grid, at, stats.size))

    def has_footing(self, at: Cell) -> bool:
        if self._zones:
            return self._zones.fits(at, "medium")
        return at in self._grid and self._board.can_stand(at)

    def fits(self, stats: StatBlock, at: Cell) -> bool:
        """Whether the terrain lets it stand there."""
        if self._zones:
            return self._zones.fits(at, stats.size)
        return at in self._grid and self._board.can_stand(at, stats.size)

    def round(self, stats: StatBlock, at: Cell, count: int) -> list[Cell]:
        if self._zones is None:
            return self.first_free(stats, self._outwards(at), count)
        zone, centre = self._zones.at(at), self._grid.centre
        floor = zone.floor if zone else ()
        nearest = sorted(floor, key=lambda cell: round(math.dist(centre(cell), centre(at)), 6))
        return self.first_free(stats, nearest, count)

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

    def _outwards(self, start: Cell) -> Iterator[Cell]:
        """Cells by the cost of walking to them. It is lazy, since a crowd needs only a few."""
        queue = [(0, 0.0, start.y, start.x)] if self.has_footing(start) else []
        origin, seen = self._grid.centre(start), set()
        while queue:
            feet, _, y, x = heapq.heappop(queue)
            if (here := Cell(x, y)) in seen:
                continue
            seen.add(here)
            yield here
            for near in self._grid.neighbours(here):
                if near not in seen and (
                    step := self._board.step(here, near, "medium", False, "5")
                ):
                    gap = round(math.dist(origin, self._grid.centre(near)), 6)
                    heapq.heappush(queue, (feet + step.feet, gap, near.y, near.x))
