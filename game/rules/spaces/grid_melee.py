"""Who reaches whom on squares or hexes, and which steps provoke."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from game.battle.model.events import Event
from game.battle.model.figure import Figure, Position
from game.battle.protocols.space import Provoking
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import BIG, span
from game.rules.spaces.grid_geometry import GridGeometry


class GridMelee(GridGeometry):
    def reaches(self, attacker: Figure, target: Figure, reach: Feet) -> bool:
        here: Any = attacker.at
        there: Any = target.at
        size, their_size, steps = attacker.stats.size, target.stats.size, reach // CELL_FEET
        near = -steps <= here[0] - there[0] <= steps and -steps <= here[1] - there[1] <= steps
        if not (near or size in BIG or their_size in BIG):
            return False
        rise = (attacker.height or target.height or self._is_raised) and self.rise(attacker, target)
        return self._measures.reaches((here, size), (there, their_size), reach, rise)

    def enemies_in_reach(self, figure: Figure, reach: Feet) -> list[Figure]:
        near = self._sifted(figure, reach // CELL_FEET)
        return [enemy for enemy in near if self.reaches(figure, enemy, reach)]

    def enemies_near(self, figure: Figure) -> Sequence[Figure]:
        return self._sifted(figure, 0)

    def _sifted(self, figure: Figure, steps: int) -> Sequence[Figure]:
        """The standing enemies whose spread may come within so many steps of its cells."""
        key = side, _, size, _ = figure.side, figure.at, figure.stats.size, steps
        if (known := self._near.get(key)) is not None:
            return known
        # No step changes the column or the row by more than one, even on hexes.
        at: Any = figure.at
        (x, y), near = at, []
        if size in BIG:
            steps += span(size) - 1
        for enemy in self.state.figures.values():
            if (
                enemy.side != side
                and enemy.status == "standing"
                and (enemy.alert or not enemy.group)
            ):
                at, most = enemy.at, enemy.stats.spread + steps
                if -most <= at[0] - x <= most and -most <= at[1] - y <= most:
                    near.append(enemy)
        self._near[key] = near
        return near

    def engages(self, enemy: Figure, figure: Figure) -> bool:
        return self.reaches(enemy, figure, enemy.stats.reach)

    def provokes(
        self, enemy: Figure, mover: Figure, to: Position | None, height: Feet | None = None
    ) -> bool:
        if not self.engages(enemy, mover):
            return False
        if to is not None and height is not None:
            there = replace(mover, at=to, height=height)
            return self.feet_between(enemy, there) >= self.feet_between(enemy, mover)
        return to is None or not self.closes_on(enemy, mover, to)

    def closes_on(self, enemy: Figure, mover: Figure, to: Position) -> bool:
        return self.feet_between(enemy, replace(mover, at=to)) < self.feet_between(enemy, mover)

    def provoking(self, enemy: Figure, mover: Figure) -> Provoking:
        if enemy.height or mover.height or self._is_raised:
            return self._provoking_by_steps(enemy, mover)
        stance, diagonals = (enemy.at, enemy.stats.size), self.state.house.diagonals
        return self._measures.provoking(
            stance, mover.stats.size, enemy.stats.reach, diagonals, mover.stats.shares_cells
        )

    def _provoking_by_steps(self, enemy: Figure, mover: Figure) -> Provoking:
        places, steps = [], []
        for at in self.within_reach_of(enemy, mover, enemy.stats.reach):
            there, around = replace(mover, at=at), self.grid.neighbours(at)
            onward = [(at, to) for to in around if not self.closes_on(enemy, there, to)]
            if len(onward) == len(around):
                places.append(at)
            else:
                steps += onward
        return Provoking(places, steps)

    def is_beyond(self, start: Position, end: Position, feet: Feet, safe: Feet) -> bool:
        return feet > safe

    def closing_in(self, attacker: Figure, target: Figure) -> Sequence[Event]:
        return ()

    def stepping(self, mover: Figure, to: Position) -> Sequence[Event]:
        return ()

    def within_reach_of(self, enemy: Figure, mover: Figure, reach: Feet) -> Sequence[Cell]:
        around = self._measures.within_reach((enemy.at, enemy.stats.size), mover.stats.size, reach)
        if enemy.height or mover.height or self._is_raised:
            return [at for at in around if self.reaches(enemy, replace(mover, at=at), reach)]
        return around
