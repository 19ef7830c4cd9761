"""Where figures fit on squares or hexes, how far apart and how high they are, and what they see."""

import heapq
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from typing import TypeAlias, cast

import numpy as np
from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.board.board import Board, GridRules, board_for
from game.board.segments import Bools
from game.board.templates import Corner, Template, carries_to, cells_caught, wall_across
from game.board.terrain import Cover
from game.board.travel import FLYING, Travel
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import BIG, Size, footprint, footprint_offsets, span
from game.grid.grid import Grid
from game.rules.spaces.hazards import clear_from, opaque_cells, underfoot
from game.rules.spaces.measures import cells_under, measures_on, rise_between

_Occupancy: TypeAlias = dict[Position, list[Figure]]

GRID_RULES: dict[str, GridRules] = {}
"""By the name of a rule set, each of which enters its own."""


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


class GridGeometry:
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

    def cover(self, attacker: Figure, target: Figure, reach: Feet | None = None) -> Cover:
        here, there = (attacker.at, attacker.stats.size), (target.at, target.stats.size)
        if (attacker.height or target.height) and any(map(self.is_aloft, (attacker, target))):
            return measures_on(self.board.travelled(FLYING)).cover(here, there, reach)
        return self._measures.cover(here, there, reach)

    def field_of_view(self, figure: Figure, sight: Feet | None) -> Bools:
        eyes = self.cells(figure)
        seen: Bools = reduce(np.logical_or, [_seen_from(self.board, eye, sight) for eye in eyes])
        if self.state.hazards and (fog := opaque_cells(self.state)):
            seen = seen & np.logical_or.reduce([clear_from(self.grid, fog, eye) for eye in eyes])
        return seen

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
