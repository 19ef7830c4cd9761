"""Squares and hexes as a `Space`: their geometry and melee, and here the steps and paths."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure, Position
from game.battle.protocols.space import Path, Step, Stride, Way
from game.board.board import Board, board_for
from game.board.safe_routes import safe_routes
from game.board.steps import STEPS
from game.board.terrain import DoorId
from game.board.travel import Travel
from game.grid.cells import CELL_FEET, Cell, Feet
from game.rules.spaces import grid_ways
from game.rules.spaces.grid_melee import GridMelee
from game.rules.spaces.grid_ways import Chase, ways_on
from game.rules.spaces.measures import cells_under

_STRIDES = {step: Stride(step.feet, step.odd) for step in STEPS.values()}


class GridSpace(GridMelee):
    def half_move(self, figure: Figure, usual: Feet) -> Feet:
        return usual

    def chore_feet(self, figure: Figure, usual: Feet) -> Feet:
        return usual

    def straight_runs(
        self, mover: Figure, ends: Collection[Position]
    ) -> Iterator[tuple[Position, ...]]:
        around = [at for at in ends if isinstance(at, Cell)]
        for end in sorted(around, key=lambda at: self.grid.feet_between(mover.cell, at)):
            for line in grid_ways.straight_lines(self.grid, mover.cell, end):
                if not any(at in around for at in (mover.at, *line[:-1])):
                    yield line

    def ruggedness(self, mover: Figure, to: Position) -> int | None:
        entered = set(self.cells(mover, to)) - set(self.cells(mover))
        grounds = map(
            self.board_under(mover).travel.finds, map(self.board.terrain.ground_at, entered)
        )
        grades = map(grid_ways.ruggedness, grounds)
        return max((grade for grade in grades if grade is not None), default=None)

    def _underfoot(self, mover: Figure) -> Board:
        """The board that prices its steps, which is smoother while it rushes."""
        board = self.board_under(mover)
        if mover.id != self._rusher:
            return board
        smooth = grid_ways.as_rushed(self.board.terrain)
        return board_for(smooth, self.state.open_doors, board.rules).travelled(board.travel)

    def stride(self, mover: Figure, to: Position, odd_diagonal: bool) -> Stride | Refusal:
        here, size, diagonals = mover.cell, mover.stats.size, self.state.house.diagonals
        board = self._underfoot(mover)
        step_on = self._measures.step if board is self.board else board.step
        if isinstance(to, Cell) and (step := step_on(here, to, size, odd_diagonal, diagonals)):
            return _STRIDES.get(step) or Stride(step.feet, step.odd)
        barred = Refusal("barred", f"There is no step from {mover.at} to {to}.")
        return self.room_for(mover, to) or barred

    def swoop(
        self, mover: Figure, to: Position, odd_diagonal: bool, rise: Feet
    ) -> Stride | Refusal:
        """Climbing costs double, and so does coming down with no wings. Aslant is a diagonal."""
        dear = rise > 0 or not mover.can_fly
        if to == mover.at:
            return _STRIDES[STEPS[odd_diagonal, 2, dear]]
        diagonals, board = self.state.house.diagonals, self._underfoot(mover)
        level = isinstance(to, Cell) and board.step(mover.cell, to, mover.stats.size, False, "5")
        if not level:
            return self.stride(mover, to, odd_diagonal)
        halves = 3 if diagonals == "5-10-5" or self.grid.is_hex else 2
        step = STEPS[odd_diagonal, halves, dear or level.difficult]
        return Stride(step.feet + level.feet - STEPS[False, 2, level.difficult].feet, step.odd)

    def leap(self, mover: Figure, to: Position, odd_diagonal: bool) -> Stride | Refusal:
        no_ledge = Refusal("no ledge", f"There is no ledge between {mover.at} and {to}.")
        if not (self._is_raised and isinstance(to, Cell)):
            return no_ledge
        there = replace(mover, at=to, height=0)
        drop, stairs = self.elevation(mover) - self.elevation(there), self.state.terrain.stairs()
        if drop <= 0 or not stairs.isdisjoint((*self.cells(mover), *self.cells(there))):
            return no_ledge
        air = self.board.travelled(Travel(flies=True, height=self._highest))
        step = air.step(mover.cell, to, mover.stats.size, odd_diagonal, self.state.house.diagonals)
        return self.room_for(mover, to) or (Stride(step.feet, step.odd, drop) if step else no_ledge)

    def in_the_way(self, mover: Figure, at: Position) -> list[Figure]:
        others = self._overlapped(mover, at)
        return others and self._barring(mover, others)

    def _barring(self, mover: Figure, others: Iterable[Figure]) -> list[Figure]:
        """Those that it cannot pass. A flyer passes anyone, and anyone passes a swarm."""
        if mover.stats.fly and mover.flies:
            return []
        return [
            f
            for f in others
            if f.side != mover.side and not f.is_helpless and "swarm" not in f.stats.traits
            if not (f.height and self._is_over(f, mover))
        ]

    def is_at_edge(self, figure: Figure) -> bool:
        return any(self.grid.on_edge(cell) for cell in self.cells(figure))

    def doors_beside(self, figure: Figure) -> Sequence[DoorId]:
        return self._measures.doors_beside(self.cells(figure))

    def in_doorway(self, door: DoorId) -> Figure | None:
        # The fallen count too: one who is healed must have somewhere to stand.
        living = (f for f in self.state.figures.values() if f.is_living)
        return next((f for f in living if self.board.door_is_blocked(door, self.cells(f))), None)

    def held_against(self, mover: Figure) -> list[Cell]:
        """The cells that it cannot pass through."""
        enemies = () if mover.stats.shares_cells else self.state.enemies_of(mover, waiting=True)
        return cells_under(self.grid, self._barring(mover, enemies))

    def taken_from(self, mover: Figure) -> list[Cell]:
        """The cells that it can pass through, but not stop on."""
        others = () if mover.stats.shares_cells else self.state.standing()
        flies = mover.stats.fly and mover.flies
        passed = (
            f
            for f in others
            if f.id != mover.id and (f.side == mover.side or f.is_helpless or flies or f.height)
        )
        return cells_under(self.grid, [f for f in passed if not f.stats.shares_cells])

    def paths(
        self,
        mover: Figure,
        odd_diagonal: bool,
        threats: Mapping[Position, int],
        *,
        limit: Feet | None,
        step_threats: Mapping[Step, int] | None = None,
        via: Sequence[Position] = (),
        goal: Position | None = None,
    ) -> Mapping[Position, Sequence[Path]]:
        stops = [*via, goal] if goal else via
        if any(self.room_for(mover, stop) for stop in stops):
            return {}
        routes = safe_routes(
            self._underfoot(mover),
            mover.cell,
            mover.stats.size,
            odd=odd_diagonal,
            diagonals=self.state.house.diagonals,
            blocked=self.held_against(mover),
            limit=limit,
            threats=cast(Mapping[Cell, int], threats),
            step_threats=cast(Mapping[tuple[Cell, Cell], int] | None, step_threats),
            via=cast(Sequence[Cell], via),
            goal=cast(Cell | None, goal),
        )
        return cast(Mapping[Position, Sequence[Path]], routes)

    def way_towards(
        self, mover: Figure, odd_diagonal: bool, enemies: Sequence[Figure], door_feet: Feet
    ) -> Way:
        chase = Chase(
            mover.cell,
            mover.stats.size,
            odd_diagonal,
            self.state.house.diagonals,
            door_feet,
            tuple([(enemy.at, enemy.stats.size) for enemy in enemies]),
            tuple(self.held_against(mover)),
            tuple(self.taken_from(mover)),
        )
        if self._is_raised or any(enemy.height for enemy in enemies):
            # A flyer can come level with anyone.
            heights = () if mover.can_fly else tuple(map(self.elevation, enemies))
            chase = chase._replace(heights=heights, reach=max(CELL_FEET, mover.stats.reach))
        return ways_on(self.board_under(mover))(chase)
