"""Squares and hexes as a `Space`: the board, with the figures that stand on it."""

import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeAlias, cast

import numpy as np
from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.events import Event
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.space import Path, Provoking, Step, Stride, Way
from game.board.board import Board, GridRules, board_for
from game.board.safe_routes import safe_routes
from game.board.segments import Bools
from game.board.steps import STEPS
from game.board.templates import Corner, Template, carries_to, cells_caught, wall_across
from game.board.terrain import Cover, DoorId
from game.board.travel import FLYING, Travel
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import BIG, Size, footprint, footprint_offsets, span
from game.grid.grid import Grid
from game.rules.spaces import grid_ways
from game.rules.spaces.grid_ways import Chase, ways_on
from game.rules.spaces.hazards import clear_from, opaque_cells, underfoot
from game.rules.spaces.measures import cells_under, measures_on, rise_between

_Occupancy: TypeAlias = dict[Position, list[Figure]]

GRID_RULES: dict[str, GridRules] = {}
"""By the name of a rule set, each of which enters its own."""

_STRIDES = {step: Stride(step.feet, step.odd) for step in STEPS.values()}


def board_of(state: State) -> Board:
    """As its rule set reads the terrain."""
    return board_for(underfoot(state), state.open_doors, GRID_RULES[state.rules])


def _occupancy(grid: Grid, figures: Mapping[FigureId, Figure]) -> _Occupancy:
    occupancy: _Occupancy = {}
    for figure in figures.values():
        if figure.status == "standing":
            size = figure.stats.size
            for cell in footprint(grid, figure.cell, size) if size in BIG else (figure.at,):
                occupancy.setdefault(cell, []).append(figure)
    return occupancy


@lru_cache(maxsize=128)
def _seen_from(board: Board, cell: Cell, sight: Feet | None) -> Bools:
    if sight is None:
        return board.field_of_view(cell)
    seen = board.field_of_view(cell, sight // CELL_FEET).copy()
    for y, x in np.argwhere(seen).tolist():
        seen[y, x] = board.grid.feet_between(cell, Cell(x, y)) <= sight
    return seen


class GridSpace:
    has_cells = True

    def __init__(self, state: State) -> None:
        self.state = state
        self.grid = state.terrain.grid
        self.board = board_of(state)
        self._measures = measures_on(self.board)
        self._near: dict[tuple[str, Position, Size, int], Sequence[Figure]] = {}
        self._is_raised = bool(state.terrain.heights)
        turn = state.turn
        self._rusher = turn.figure if turn and turn.rush else None

    def serves(self, state: State) -> bool:
        """Whether it would give all the same answers in this other state, as it mostly would."""
        own, turn = self.state, state.turn
        return (
            state.figures is own.figures
            and state.open_doors is own.open_doors
            and state.terrain is own.terrain
            and state.hazards is own.hazards
            and state.house is own.house
            and state.space == own.space
            and state.rules == own.rules
            and self._rusher == (turn.figure if turn and turn.rush else None)
        )

    def cells(self, figure: Figure, at: Position | None = None) -> tuple[Cell, ...]:
        return footprint(self.grid, cast(Cell, at or figure.at), figure.stats.size)

    def feet_between(self, a: Figure, b: Figure) -> Feet:
        here, there = (a.at, a.stats.size), (b.at, b.stats.size)
        rise = (a.height or b.height or self._is_raised) and self.rise(a, b)
        return self._measures.feet_between(here, there, self.state.house.diagonals, rise)

    def ground_under(self, figure: Figure) -> Feet:
        return self.board.level(figure.cell, figure.stats.size) if self._is_raised else 0

    def elevation(self, figure: Figure) -> Feet:
        return max(figure.height, self.ground_under(figure))

    def is_aloft(self, figure: Figure) -> bool:
        if figure.height and figure.height > self.ground_under(figure):
            return True
        if not (figure.stats.fly and figure.flies):
            return False
        on_foot = self.board.travelled(Travel(swims=figure.stats.swim > 0))
        return not on_foot.can_stand(figure.cell, figure.stats.size)

    def rise(self, a: Figure, b: Figure) -> Feet:
        """The height between their nearest cells."""
        return rise_between(self.elevation(a), a.stats.size, self.elevation(b), b.stats.size)

    def range_band(self, attacker: Figure, target: Figure, ends: Sequence[Feet]) -> int | None:
        feet = self.feet_between(attacker, target)
        for band, end in enumerate(ends):
            if feet <= end:
                return band
        return None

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

    def half_move(self, figure: Figure, usual: Feet) -> Feet:
        return usual

    def chore_feet(self, figure: Figure, usual: Feet) -> Feet:
        return usual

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

    def in_range(self, user: Figure, target: Figure, feet: Feet) -> bool:
        here, there = (user.at, user.stats.size), (target.at, target.stats.size)
        rise = (user.height or target.height or self._is_raised) and self.rise(user, target)
        return self._measures.sees_within(here, there, feet, self.state.house.diagonals, rise)

    def template(
        self, user: Figure, power: Power, aim: Position, corner: Corner
    ) -> Template | Refusal:
        assert power.area is not None
        if not isinstance(aim, Cell) or aim not in self.grid:
            return Refusal("off the map", f"{aim} is off the map.")
        mine = sorted(self.cells(user), key=lambda cell: self.grid.feet_between(cell, aim))
        if power.area == "wall":
            spot = self.template(user, replace(power, area="burst"), aim, corner)
            wall = wall_across(self.grid, power.size, mine[0], aim)
            return spot if isinstance(spot, Refusal) else wall
        if power.area != "burst":
            own = Refusal("no aim", f"Aim {power.name} away from {user.name}.")
            spread = Template(power.area, power.size, mine[0], aim, height=user.height)
            return own if aim in mine else spread
        if not power.range:
            return Template(
                "burst", power.size, user.cell, around=user.stats.size, height=user.height
            )
        if not any(self.board.sees(cell, aim) for cell in mine):
            return Refusal("no sight", f"{user.name} cannot see {aim}.")
        burst = self.burst(power.size, aim, corner)
        rise = rise_between(self.elevation(user), user.stats.size, self._middle(burst), "medium")
        feet = self.grid.feet_apart(mine[0], aim, self.state.house.diagonals, rise)
        reason = f"{aim} is {feet} ft away, and {power.name} reaches {power.range} ft."
        return Refusal("out of range", reason) if feet > power.range else burst

    def burst(self, feet: Feet, cell: Cell, corner: Corner) -> Template:
        """Aimed at a flyer's cell, it bursts at the flyer's height."""
        on_crossing = self.board.rules.bursts_from_crossings and not self.grid.is_hex
        height = min((f.height for f in self._occupied.get(cell, ()) if not f.hidden), default=0)
        return Template("burst", feet, cell, corner=corner if on_crossing else None, height=height)

    def _middle(self, template: Template) -> Feet:
        """The elevation of its origin."""
        return max(template.height, self.board.level(template.origin, template.around))

    def catches(self, template: Template, figure: Figure) -> bool:
        cells = self.area(template).intersection(self.cells(figure))
        if not (cells and (template.height or figure.height or self._is_raised)):
            return bool(cells)
        middle, diagonals = self._middle(template), self.state.house.diagonals
        rise = rise_between(middle, template.around, self.elevation(figure), figure.stats.size)
        return not rise or any(carries_to(self.grid, template, c, rise, diagonals) for c in cells)

    def area(self, template: Template) -> frozenset[Cell]:
        return cells_caught(self.board, template, self.state.house.diagonals)

    def neighbourhood(self, centre: Position) -> frozenset[Cell]:
        if not isinstance(centre, Cell) or centre not in self.grid:
            return frozenset()
        return frozenset((centre, *self.grid.neighbours(centre)))

    def overlapping(self, figure: Figure, cells: Iterable[Cell]) -> Sequence[Position]:
        offsets = footprint_offsets(self.grid.layout, figure.stats.size)
        if len(offsets) > 1:
            cells = {self.grid.moved(cell, (-q, -r)) for cell in cells for q, r in offsets}
        return [
            at for at in sorted(cells) if self.board_under(figure).can_stand(at, figure.stats.size)
        ]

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

    def board_under(self, mover: Figure) -> Board:
        """As it is to one who gets about as this figure does."""
        stats = mover.stats
        if not (stats.fly or stats.swim or stats.burrow or self._is_raised):
            return self.board
        travel = FLYING if mover.flies else Travel(False, stats.swim > 0, stats.burrow > 0)
        if self._is_raised:
            height = min(mover.height, self._highest) * travel.flies
            # Those who are fast enough for any ledge share a board.
            speed = min(mover.speed, 2 * self._highest + CELL_FEET)
            travel = travel._replace(climbs=stats.climb > 0, height=height, speed=speed)
        return self.board.travelled(travel)

    @cached_property
    def _highest(self) -> Feet:
        return int(self.state.terrain.height_array().max())

    def _underfoot(self, mover: Figure) -> Board:
        """The board that prices its steps, which is smoother while it rushes."""
        board = self.board_under(mover)
        if mover.id != self._rusher:
            return board
        smooth = grid_ways.as_rushed(self.board.terrain)
        return board_for(smooth, self.state.open_doors, board.rules).travelled(board.travel)

    def cover(self, attacker: Figure, target: Figure, reach: Feet | None = None) -> Cover:
        here, there = (attacker.at, attacker.stats.size), (target.at, target.stats.size)
        if (attacker.height or target.height) and any(map(self.is_aloft, (attacker, target))):
            return measures_on(self.board.travelled(FLYING)).cover(here, there, reach)
        return self._measures.cover(here, there, reach)

    def field_of_view(self, figure: Figure, sight: Feet | None) -> Bools:
        seen: Bools = np.logical_or.reduce(
            [_seen_from(self.board, c, sight) for c in self.cells(figure)]
        )
        if self.state.hazards and (fog := opaque_cells(self.state)):
            eyes = self.cells(figure)
            seen &= np.logical_or.reduce([clear_from(self.grid, fog, eye) for eye in eyes])
        return seen

    def within_reach_of(self, enemy: Figure, mover: Figure, reach: Feet) -> Sequence[Cell]:
        around = self._measures.within_reach((enemy.at, enemy.stats.size), mover.stats.size, reach)
        if enemy.height or mover.height or self._is_raised:
            return [at for at in around if self.reaches(enemy, replace(mover, at=at), reach)]
        return around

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

    def room_for(self, figure: Figure, at: Position) -> Refusal | None:
        if not isinstance(at, Cell) or at not in self.grid:
            return Refusal("off the map", f"{at} is off the map.")
        if (board := self.board_under(figure)).can_stand(at, figure.stats.size):
            return None
        if board.can_stand(at):
            return Refusal("too big", f"{figure.name} is too big to stand at {at}.")
        return Refusal("no footing", f"No one can stand at {at}.")

    def occupants(self, figure: Figure, at: Position) -> list[Figure]:
        others = self._overlapped(figure, at)
        return others and [
            other
            for other in others
            if not (other.stats.shares_cells or self._is_over(other, figure))
            if not (figure.height and self._is_over(replace(figure, at=at), other))
        ]

    def _is_over(self, upper: Figure, lower: Figure) -> bool:
        """Whether there is room beneath the one for the other."""
        if not upper.height:
            return False
        floor = max(lower.height, self.ground_under(upper))
        return upper.height >= floor + span(lower.stats.size) * CELL_FEET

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

    @cached_property
    def _occupied(self) -> _Occupancy:
        return _occupancy(self.grid, self.state.figures)

    def _overlapped(self, figure: Figure, at: Position) -> list[Figure]:
        if figure.stats.shares_cells:
            return []
        taken = self._occupied
        if at not in taken and figure.stats.size not in BIG:
            return []
        if figure.stats.size not in BIG:
            return [other for other in taken[at] if other.id != figure.id]
        found = {
            other.id: other for cell in self.cells(figure, at) for other in taken.get(cell, ())
        }
        found.pop(figure.id, None)
        return list(found.values())

    def room_near(self, figure: Figure) -> Position | None:
        taken = set(cells_under(self.grid, (f for f in self.state.standing() if f.id != figure.id)))
        around = self.outwards(figure.cell)
        free = (at for at in around if taken.isdisjoint(self.cells(figure, at)))
        return next((at for at in free if not self.room_for(figure, at)), None)

    def outwards(self, start: Cell) -> Iterator[Cell]:
        """Cells by the cost of walking to them, or from over a pit or water, of flying.

        It is lazy, since a crowd needs only a few.
        """
        usual = board_for(self.state.terrain, self.state.open_doors)
        usual = usual if usual.can_stand(start) else usual.travelled(FLYING)
        queue = [(0, 0.0, start.y, start.x)] if usual.can_stand(start) else []
        origin, seen = self.grid.centre(start), set()
        while queue:
            feet, _, y, x = heapq.heappop(queue)
            if (here := Cell(x, y)) in seen:
                continue
            seen.add(here)
            yield here
            for near in self.grid.neighbours(here):
                if near not in seen and (step := usual.step(here, near, "medium", False, "5")):
                    gap = round(math.dist(origin, self.grid.centre(near)), 6)
                    heapq.heappush(queue, (feet + step.feet, gap, near.y, near.x))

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
