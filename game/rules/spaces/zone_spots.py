"""Where in its zone a figure is stood. The rules take no notice, but the eye does."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.board.zones import Zone, Zones
from game.grid.cells import Cell, Point
from game.grid.footprints import footprint, middle

_ELBOW_ROOM = 1.5
"""How many cells further a figure goes to keep clear of each neighbour or obstacle."""


class Spots:
    def __init__(self, state: State, zones: Zones) -> None:
        self.state, self.zones, self.grid = state, zones, zones.grid

    def _under(self, figure: Figure, at: Cell | None = None) -> tuple[Cell, ...]:
        return footprint(self.grid, at or figure.cell, figure.stats.size)

    @cached_property
    def _holders(self) -> dict[Cell, list[Figure]]:
        holders: dict[Cell, list[Figure]] = {}
        for figure in self.state.figures.values():
            for cell in self._under(figure) if figure.is_on_mat else ():
                holders.setdefault(cell, []).append(figure)
        return holders

    def _others_on(self, figure: Figure, cells: Iterable[Cell]) -> list[Figure]:
        found = {other.id: other for cell in cells for other in self._holders.get(cell, ())}
        return [other for other in found.values() if other.id != figure.id]

    def occupants(self, figure: Figure, at: Cell) -> list[Figure]:
        return [f for f in self._others_on(figure, self._under(figure, at)) if f.is_standing]

    def _neighbours(self, figure: Figure, at: Cell) -> list[Figure]:
        ring = (near for cell in self._under(figure, at) for near in self.grid.neighbours(cell))
        # To keep clear of a hidden figure would be to point it out.
        return [f for f in self._others_on(figure, ring) if f.is_standing and not f.hidden]

    def _is_cluttered(self, figure: Figure, at: Cell) -> bool:
        cells, ground_at = self._under(figure, at), self.state.terrain.ground_at
        return any(ground_at(c).is_difficult for c in cells) or bool(self._others_on(figure, cells))

    def _best(
        self, figure: Figure, zone: Zone, near: Point, fault: Callable[[Cell], float]
    ) -> Cell | None:
        """The free spot with the least sum of distance and fault, which is never negative."""
        size, best, least = figure.stats.size, None, math.inf
        spots = self.zones.spots(zone.id, size)
        for gap, at in sorted(
            (round(math.dist(middle(self.grid, at, size), near), 6), at) for at in spots
        ):
            if gap >= least:
                break
            if not self.occupants(figure, at) and (score := gap + fault(at)) < least:
                best, least = at, score
        return best

    def nearest(self, figure: Figure, zone: Zone, near: Point) -> Cell | None:
        return self._best(figure, zone, near, lambda at: 0)

    def apart(self, figure: Figure, zone: Zone, near: Point) -> Cell | None:
        """A new spot, clear of enemies so that it does not look engaged."""

        def fault(at: Cell) -> float:
            if at == figure.at:
                return math.inf
            crowd = sum(1 if f.side == figure.side else 6 for f in self._neighbours(figure, at))
            hemmed = any(near not in zone.cells for near in self.grid.neighbours(at))
            return _ELBOW_ROOM * (crowd + hemmed + 3 * self._is_cluttered(figure, at))

        return self._best(figure, zone, near, fault)

    def beside(self, figure: Figure, target: Figure) -> Cell | None:
        """Next to the target if there is room, and on the side that the figure comes from."""
        size, centre = figure.stats.size, middle(self.grid, target.cell, target.stats.size)
        start, theirs = middle(self.grid, figure.cell, size), self._under(target)

        def fault(at: Cell) -> float:
            steps = min(
                self.grid.steps_between(a, b) for a in self._under(figure, at) for b in theirs
            )
            foes = sum(f.side != figure.side for f in self._neighbours(figure, at))
            walk = math.dist(middle(self.grid, at, size), start)
            return 8 * abs(steps - 1) + 3 * self._is_cluttered(figure, at) + foes + walk / 3

        return self._best(figure, self.zones.nearest(target.cell), centre, fault)
