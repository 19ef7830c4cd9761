"""A survey of zones, where the places are few enough to ask about one by one."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.ai.veteran.survey import NO_WAY, Bools
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import Allowance, MovePlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.board.nodes import Ints
from game.board.terrain import Cover, DoorId
from game.grid.cells import CELL_FEET, Cell, Feet
from game.rules.combat.sight import is_too_dark
from game.rules.commands import Move
from game.rules.odds.table import BANDS, Floats
from game.rules.spaces.zone_space import MOST_ATTACKERS, ZoneSpace
from game.rules.spaces.zone_ways import Trip, half_move


class ZoneSurvey:
    allows_charges, blows_engage = False, True

    def __init__(
        self, rules: RuleSet, view: State, enemies: Sequence[Figure], allies: Sequence[Figure],
        allowance: Allowance, threats: Collection[Position], beyond: Sequence[Position],
    ) -> None:  # fmt: skip
        self._enemies, self._space, self._me = enemies, ZoneSpace(view), view.current()[0]
        paths = rules.safest_paths(view).values() if allowance.full else ()
        plans = (rules.plan_move(view, Move(path)) for path in paths)
        moves = [MovePlan((), 0, (), True), *(p for p in plans if isinstance(p, MovePlan))]
        self._paths = [move.path for move in moves]
        self.places: Sequence[Position] = [(self._me.at, *path)[-1] for path in self._paths]
        self.feet = np.array([move.feet for move in moves], np.float64)
        self.exposed = np.array([bool(move.free_attacks) for move in moves])
        self._selves = [replace(self._me, at=at) for at in self.places]
        self._columns = [*self._selves, *allies]
        self._trips: dict[tuple[int, int], dict[int, list[Trip]]] = {}
        self.gap = self._table(self._space.feet_between, self._columns)
        self.approach = self._table(lambda e, f: self._walk(f, [e.at]) + CELL_FEET, self._columns)

    def _table(self, ask: Callable[[Figure, Figure], float], columns: Sequence[Figure]) -> Floats:
        answers = [[ask(enemy, figure) for figure in columns] for enemy in self._enemies]
        return np.array(answers, np.float64).reshape(len(self._enemies), len(columns))

    def _trip(self, walker: Figure, to: Position) -> Trip | None:
        key = walker.id, self._space.zone(walker.at).id
        if key not in self._trips:
            self._trips[key] = self._space.ways.onward(walker, [Trip(0, 0, ())], {}, None)
        return next(iter(self._trips[key].get(self._space.zone(to).id, ())), None)

    def _walk(self, walker: Figure, ends: Collection[Position]) -> float:
        trips = filter(None, (self._trip(walker, end) for end in ends))
        return min((trip.feet for trip in trips), default=NO_WAY)

    def path(self, place: int) -> tuple[Position, ...]:
        return self._paths[place]

    def least_walks(self) -> Sequence[float]:
        return [0] * len(self._enemies)

    def walks(self, row: int, limit: Feet) -> Floats:
        enemy = self._enemies[row]
        halves = np.array([self._walk(enemy, [each.at]) for each in self._columns]) // half_move(
            enemy
        )
        # Anyone in its zone is in reach, but it will sooner go on with the fight that it is in.
        walks: Floats = halves * (half_move(enemy) // CELL_FEET * CELL_FEET)
        walks[(walks == 0) & (self.gap[row] > CELL_FEET)] = CELL_FEET
        return np.where(halves <= 2, walks, np.inf)

    def room(self, strike_feet: Feet) -> Floats:
        return np.full(len(self.places), float(MOST_ATTACKERS))

    def bands(self, range_: Feet) -> Ints:
        def band(enemy: Figure, figure: Figure) -> int:
            links = self._space.zones_apart(enemy, figure)
            return BANDS - 1 if links is None else min(links, BANDS - 1)

        return self._table(band, self._columns).astype(np.int64)

    def _cover(self, shooter: Figure, target: Figure) -> Cover:
        is_lost = is_too_dark(self._space.state, shooter, target)
        return Cover.FULL if is_lost else self._space.cover(shooter, target)

    @cached_property
    def cover_from_shooters(self) -> NDArray[np.uint8]:
        return self._table(self._cover, self._columns).astype(np.uint8)

    @cached_property
    def cover_for_enemies(self) -> NDArray[np.uint8]:
        return self._table(lambda e, me: self._cover(me, e), self._selves).astype(np.uint8)

    def in_reach(self, reach: Feet) -> Bools:
        return self._table(lambda e, me: self._space.reaches(me, e, reach), self._selves) > 0

    def way_to(self, cells: Collection[Cell]) -> Floats:
        ends = {self._space.zone(cell).id: cell for cell in cells}.values()
        return np.array([self._walk(me, ends) for me in self._selves], np.float64)

    def way_to_ally(self, ally: Figure) -> Floats:
        walks = self.way_to([ally.cell])
        return np.where(walks < NO_WAY, walks, 0)

    def door_ahead(self, place: int, goal: Figure | Collection[Cell]) -> DoorId | None:
        """Doors between zones open as a figure goes through."""
        return None

    def gate(self, row: int, column: int) -> Feet | None:
        return None

    def way_of(self, row: int, column: int, limit: Feet) -> Sequence[Position]:
        trip = self._trip(self._enemies[row], self._columns[column].at)
        return trip.steps[:2] if trip else ()
