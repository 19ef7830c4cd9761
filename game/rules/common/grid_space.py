"""Squares and hexes as a `Space`: the board, with the figures that stand on it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import cast

from game.battle.commands import Refusal
from game.battle.figure import Figure, Position
from game.battle.space import Path, Stride, Way
from game.battle.state import State
from game.board.board import Board, board_for
from game.board.safe_routes import safe_routes
from game.board.terrain import Cover, DoorId
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import footprint, footprint_offsets


class GridSpace:
    def __init__(self, state: State) -> None:
        self.state = state
        self.grid = state.terrain.grid
        self.board = board_for(state.terrain, state.open_doors)

    def cells(self, figure: Figure, at: Position | None = None) -> tuple[Cell, ...]:
        return footprint(self.grid, cast(Cell, at or figure.at), figure.stats.size)

    def _pairs(self, a: Figure, b: Figure) -> list[tuple[Cell, Cell]]:
        return [(mine, theirs) for mine in self.cells(a) for theirs in self.cells(b)]

    def feet_between(self, a: Figure, b: Figure) -> Feet:
        diagonals = self.state.house.diagonals
        return min(self.grid.feet_between(*pair, diagonals) for pair in self._pairs(a, b))

    def range_band(self, attacker: Figure, target: Figure, ends: Sequence[Feet]) -> int | None:
        feet = self.feet_between(attacker, target)
        return next((band for band, end in enumerate(ends) if feet <= end), None)

    def reaches(self, attacker: Figure, target: Figure, reach: Feet) -> bool:
        return self._reaches(self.board, self.cells(attacker), self.cells(target), reach)

    def _reaches(
        self, board: Board, mine: Sequence[Cell], theirs: Sequence[Cell], reach: Feet
    ) -> bool:
        steps, between = reach // CELL_FEET, self.grid.steps_between
        near = any(between(a, b) <= steps for a in mine for b in theirs)
        return near and any(board.sees(a, b) for a in mine for b in theirs)

    def cover(self, attacker: Figure, target: Figure) -> Cover:
        return min(self.board.cover(*pair) for pair in self._pairs(attacker, target))

    def within_reach_of(self, enemy: Figure, mover: Figure, reach: Feet) -> Iterator[Cell]:
        return self._within_reach(self.board, enemy, mover, reach)

    def _within_reach(
        self, board: Board, enemy: Figure, mover: Figure, reach: Feet
    ) -> Iterator[Cell]:
        theirs = self.cells(enemy)
        near = set(theirs)
        for _ in range(reach // CELL_FEET):
            near |= {cell for inner in near for cell in self.grid.neighbours(inner)}
        offsets = footprint_offsets(self.grid.layout, mover.stats.size)
        for at in sorted({self.grid.moved(cell, (-q, -r)) for cell in near for q, r in offsets}):
            mine = self.cells(mover, at)
            if all(c in self.grid for c in mine) and self._reaches(board, theirs, mine, reach):
                yield at

    def stride(self, mover: Figure, to: Position, odd_diagonal: bool) -> Stride | Refusal:
        size, diagonals = mover.stats.size, self.state.house.diagonals
        on_map = isinstance(to, Cell) and to in self.grid
        if on_map and (
            step := self.board.step(mover.cell, cast(Cell, to), size, odd_diagonal, diagonals)
        ):
            return Stride(step.feet, step.odd)
        barred = Refusal("barred", f"There is no step from {mover.at} to {to}.")
        return self.room_for(mover, to) or barred

    def room_for(self, figure: Figure, at: Position) -> Refusal | None:
        if not isinstance(at, Cell) or at not in self.grid:
            return Refusal("off the map", f"{at} is off the map.")
        if self.board.can_stand(at, figure.stats.size):
            return None
        if self.board.can_stand(at):
            return Refusal("too big", f"{figure.name} is too big to stand at {at}.")
        return Refusal("no footing", f"No one can stand at {at}.")

    @cached_property
    def _occupancy(self) -> dict[Cell, list[Figure]]:
        occupancy: dict[Cell, list[Figure]] = {}
        for figure in self.state.standing():
            for cell in self.cells(figure):
                occupancy.setdefault(cell, []).append(figure)
        return occupancy

    def occupants(self, figure: Figure, at: Position) -> list[Figure]:
        found = {
            other.id: other
            for cell in self.cells(figure, at)
            for other in self._occupancy.get(cell, ())
            if other.id != figure.id
        }
        return list(found.values())

    def is_at_edge(self, figure: Figure) -> bool:
        return any(self.grid.on_edge(cell) for cell in self.cells(figure))

    def doors_beside(self, figure: Figure) -> Sequence[DoorId]:
        return self.board.doors_beside(self.cells(figure))

    def in_doorway(self, door: DoorId) -> Figure | None:
        # The fallen count too: one who is healed must have somewhere to stand.
        living = (f for f in self.state.figures.values() if f.is_living)
        return next((f for f in living if self.board.door_is_blocked(door, self.cells(f))), None)

    def _held_against(self, mover: Figure) -> list[Cell]:
        return [cell for enemy in self.state.enemies_of(mover) for cell in self.cells(enemy)]

    def paths(
        self,
        mover: Figure,
        odd_diagonal: bool,
        threats: Mapping[Position, int],
        *,
        limit: Feet | None,
        via: Sequence[Position] = (),
        goal: Position | None = None,
    ) -> Mapping[Position, Sequence[Path]]:
        stops = [*via, goal] if goal else via
        if any(self.room_for(mover, stop) for stop in stops):
            return {}
        routes = safe_routes(
            self.board,
            mover.cell,
            mover.stats.size,
            odd=odd_diagonal,
            diagonals=self.state.house.diagonals,
            blocked=self._held_against(mover),
            limit=limit,
            threats=cast(Mapping[Cell, int], threats),
            via=cast(Sequence[Cell], via),
            goal=cast(Cell | None, goal),
        )
        return {
            cell: [Path(route.path, route.feet, route.provoked.bit_count()) for route in front]
            for cell, front in routes.items()
        }

    def way_towards(
        self, mover: Figure, odd_diagonal: bool, enemies: Sequence[Figure], door_feet: Feet
    ) -> Way:
        terrain, size = self.state.terrain, mover.stats.size
        usable = frozenset(
            key for key, door in terrain.doors().items() if not door.locked and not door.secret
        )
        routes = self.board.routes(
            mover.cell,
            size,
            odd=odd_diagonal,
            diagonals=self.state.house.diagonals,
            blocked=self._held_against(mover),
            limit=None,
            through_doors=usable - self.state.open_doors,
            door_feet=door_feet,
        )
        opened = board_for(terrain, self.state.open_doors | usable)
        beside = [at for e in enemies for at in self._within_reach(opened, e, mover, CELL_FEET)]
        goal = (
            routes.nearest(at for at in beside if not self.occupants(mover, at))
            or routes.nearest(beside)
            or self._closest(mover, enemies, routes.reached())
        )
        steps = routes.path_to(goal)
        for index, (a, b) in enumerate(zip((mover.cell, *steps), steps, strict=False)):
            if doors := self.board.doors_in_way(a, b, size):
                return Way(steps[:index], doors[0])
        return Way(steps, self._door_hiding(mover, goal, enemies, usable))

    def _closest(
        self, mover: Figure, enemies: Sequence[Figure], reached: Mapping[Cell, Feet]
    ) -> Cell:
        theirs = [cell for enemy in enemies for cell in self.cells(enemy)]

        def gap(at: Cell) -> Feet:
            return min(self.grid.feet_between(a, b) for a in self.cells(mover, at) for b in theirs)

        free = (at for at in reached if not self.occupants(mover, at))
        return min(free, key=lambda at: (gap(at), reached[at]), default=mover.cell)

    def _door_hiding(
        self, mover: Figure, at: Cell, enemies: Sequence[Figure], usable: frozenset[DoorId]
    ) -> DoorId | None:
        """A closed door with an enemy right behind it, which no path would pass through."""
        mine, open_doors = self.cells(mover, at), self.state.open_doors
        for door in self.board.doors_beside(mine):
            if door in usable - open_doors:
                opened = board_for(self.state.terrain, open_doors | {door})
                if any(self._reaches(opened, mine, self.cells(e), CELL_FEET) for e in enemies):
                    return door
        return None
