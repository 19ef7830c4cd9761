"""A survey of squares or hexes."""

from collections.abc import Collection, Sequence
from copy import copy
from functools import cached_property, lru_cache, reduce
from typing import cast

import numpy as np
from numpy.typing import NDArray

from game.ai.veteran.survey import NO_WAY, Bools
from game.ai.veteran.yard import BANDS, Floats
from game.battle.figure import Figure, Position
from game.battle.plans import Allowance
from game.battle.state import State
from game.board.board import Board, board_for
from game.board.nodes import Ints, ahead
from game.board.routes import NO_TOLLS, Routes
from game.board.steps import Masks
from game.board.terrain import Cover, DoorId
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet
from game.grid.footprints import Size, span
from game.rules.common.doors import DOOR_FEET
from game.rules.common.grid_space import GridSpace
from game.rules.common.objective_areas import heart_of

_NARROW = 2
_ONE_WAY = 25
"""The most that a last step, or a door at the end, can add to a walk."""
_MOST_QUARRIES = 8
"""It finds its way to this many of the nearest enemies."""


@lru_cache(maxsize=4)
def _usable_doors(board: Board) -> frozenset[DoorId]:
    doors = board.terrain.doors().items()
    return frozenset(key for key, door in doors if not door.locked) - board.open_doors


@lru_cache(maxsize=16)
def _ways_from(board: Board, start: Cell, size: Size, diagonals: Diagonals) -> Routes:
    return board.routes(
        start, size, odd=False, diagonals=diagonals, blocked=(), limit=None,
        through_doors=_usable_doors(board), door_feet=DOOR_FEET,
    )  # fmt: skip


@lru_cache(maxsize=4)
def _touching(board: Board) -> Bools:
    """`[direction, node]`: no wall lies between, though a corner may bar the step."""
    offsets, exits = board.nodes.offsets, board.exits("medium")
    free = np.unpackbits(exits[None], axis=0, count=len(offsets), bitorder="little").view(bool)
    touching = free.copy()
    for first, out in enumerate(offsets[:4] if len(offsets) == 8 else ()):
        for second, on in enumerate(offsets[:4]):
            if out + on in offsets[4:]:
                touching[offsets.index(out + on)] |= free[first] & ahead(free[second], out)
    return touching


@lru_cache(maxsize=4)
def _open_sides(board: Board) -> Masks:
    """By node: its ways out, with the doors open."""
    opened = board_for(board.terrain, board.open_doors | _usable_doors(board))
    sides: Masks = np.unpackbits(opened.exits("medium")[None], axis=0).sum(0, np.uint8)
    return sides


class GridSurvey:
    allows_charges = True

    def __init__(
        self, view: State, enemies: Sequence[Figure], allies: Sequence[Figure],
        allowance: Allowance, threats: Collection[Position], beyond: Sequence[Position],
    ) -> None:  # fmt: skip
        """`beyond` are places that it can reach only by a charge or a run."""
        self._view, self._enemies, self._allies = view, enemies, allies
        self._me, self._space = view.current()[0], GridSpace(view)
        self._board, self._diagonals = self._space.board, view.house.diagonals
        self._nodes = nodes = self._board.nodes
        self._parts = nodes.footprint(self._me.stats.size)
        own = self._find_places(allowance, threats, cast(Sequence[Cell], beyond))
        self.places: Sequence[Position] = nodes.cells(own)
        self._columns = np.concatenate((own, self._nodes_of([ally.cell for ally in allies])))
        self._rows = self._nodes_of([enemy.cell for enemy in enemies])
        self._steps, self.gap = self._measure()
        self._ours = [cell for ally in allies for cell in self._space.cells(ally)]
        self._floods: list[tuple[Routes, Floats]] = []
        self._bands: dict[Feet, Ints] = {}
        self._in_reach: dict[Feet, Bools] = {}

    def _nodes_of(self, cells: Collection[Cell]) -> Ints:
        return np.array(self._nodes.of_all(cells), np.int64)

    def _find_places(
        self, allowance: Allowance, threats: Collection[Position], beyond: Sequence[Cell]
    ) -> Ints:
        me, turn = self._view.current()
        if allowance.full < CELL_FEET:
            self.feet = np.array([0, *(np.inf for _ in beyond)], np.float64)
            self.exposed = np.zeros(len(self.feet), bool)
            return self._nodes_of([me.cell, *beyond])
        theirs = [cell for enemy in self._enemies for cell in self._space.cells(enemy)]
        window = self._board.window(me.cell, me.stats.size, self._diagonals, theirs, allowance.full)
        self._direct = self._safe = Routes(window, turn.odd_diagonal, NO_TOLLS)
        reached = self._direct.nodes_reached()
        taken = self._nodes.of_all(c for ally in self._allies for c in self._space.cells(ally))
        crowded = np.array([node - part for node in taken for part in self._parts], np.int64)
        free = (reached != crowded[:, None]).all(0)
        free[0] = True
        own = np.concatenate((reached[free], self._nodes_of(beyond)))
        self.feet = self._direct.feet_at(own)
        self.exposed = np.zeros(len(own), bool)
        if stops := [cast(Cell, at) for at in threats if at != me.at]:
            window = copy(window)
            window.stop_at(stops)
            self._safe = Routes(window, turn.odd_diagonal, NO_TOLLS)
            round_about, spare = self._safe.feet_at(own), allowance.with_attack or 0
            self.exposed = np.isinf(round_about) | (round_about > spare) & (self.feet <= spare)
            self.feet = np.where(self.exposed, self.feet, round_about)
        self.feet[len(own) - len(beyond) :] = np.inf
        return own

    def _under(self, figure: Figure) -> Ints:
        return self._nodes_of(self._space.cells(figure))

    def _measure(self) -> tuple[Ints, Floats]:
        """Between the nearest cells. Allies count as being the acting figure's size."""
        steps, cells = self._apart(self._rows)
        feet: Floats = np.multiply(cells, CELL_FEET, dtype=np.float64)
        for row, enemy in enumerate(self._enemies):
            if span(enemy.stats.size) > 1:
                steps[row], cells = (each.min(0) for each in self._apart(self._under(enemy)))
                feet[row] = cells * CELL_FEET
        return steps, feet

    def _apart(self, nodes: Ints) -> tuple[Ints, Ints]:
        pairs = [self._nodes.steps_apart(nodes, self._columns + part) for part in self._parts]
        dear = self._diagonals == "5-10-5"
        both = [(steps, steps + diagonals // 2 if dear else steps) for steps, diagonals in pairs]
        if len(both) == 1:
            return both[0]
        return np.min([steps for steps, _ in both], 0), np.min([feet for _, feet in both], 0)

    def path(self, place: int) -> tuple[Position, ...]:
        if not place:
            return ()
        routes = self._direct if self.exposed[place] else self._safe
        return routes.path_to(cast(Cell, self.places[place]))

    # Its own way

    def _ways_to(self, goal: Figure | Collection[Cell]) -> Routes | None:
        size = self._me.stats.size
        if not isinstance(goal, Figure):
            starts = [heart_of(self._board.grid, goal), *sorted(goal)]
        elif self._board.can_stand(goal.cell, size):
            starts = [goal.cell]
        else:
            reach = max(CELL_FEET, self._me.stats.reach)
            starts = [*self._space.within_reach_of(goal, self._me, reach)]
        start = next((at for at in starts if self._board.can_stand(at, size)), None)
        return start and _ways_from(self._board, start, size, self._diagonals)

    @cached_property
    def approach(self) -> Floats:
        approach = self.gap + NO_WAY
        nearest = range(len(self._enemies))
        for row in sorted(nearest, key=self.gap[:, 0].__getitem__)[:_MOST_QUARRIES]:
            if ways := self._ways_to(self._enemies[row]):
                walk = ways.feet_at(self._columns)
                np.copyto(approach[row], walk, where=walk < np.inf)
        return approach

    def way_to(self, cells: Collection[Cell]) -> Floats:
        own, ground = self._columns[: len(self.places)], self._nodes_of(cells)
        steps = np.min([self._nodes.steps_apart(ground, own + p)[0] for p in self._parts], (0, 1))
        ways = self._ways_to(cells)
        walk = ways.feet_at(own) if ways else np.full(len(own), np.inf)
        walk = np.where(walk < np.inf, walk + CELL_FEET, steps * CELL_FEET + NO_WAY)
        return np.where(steps > 0, walk, 0)

    def way_to_ally(self, ally: Figure) -> Floats:
        own, ways = self._columns[: len(self.places)], self._ways_to(ally)
        walks = ways.feet_at(own) if ways else np.zeros(len(own))
        return np.where(walks < np.inf, walks, 0)

    def door_ahead(self, place: int, goal: Figure | Collection[Cell]) -> DoorId | None:
        at = cast(Cell, self.places[place])
        doors = _usable_doors(self._board)
        doors = doors and doors.intersection(
            self._board.doors_beside(self._space.cells(self._me, at))
        )
        if not doors or not (ways := self._ways_to(goal)):
            return None
        from_goal = (*self._nodes.cells(ways.nodes_reached()[:1]), *ways.path_to(at))
        onward = from_goal[-2] if len(from_goal) > 1 else at
        barring = self._board.doors_in_way(at, onward, self._me.stats.size)
        return next((door for door in barring if door in doors), None)

    def in_reach(self, reach: Feet) -> Bools:
        if reach in self._in_reach:
            return self._in_reach[reach]
        near = self._in_reach[reach] = self._steps[:, : len(self.places)] <= reach // CELL_FEET
        for row, place in zip(*(each.tolist() for each in near.nonzero()), strict=True):
            around = self._space.within_reach_of(self._enemies[row], self._me, reach)
            near[row, place] = self.places[place] in around
        return near

    # The enemies' ways

    @cached_property
    def _around(self) -> Ints:
        """`[direction, column]`: its neighbours, or a node off the map for those behind a wall."""
        beside = np.array(self._nodes.offsets)[:, None] + self._columns
        return np.where(_touching(self._board).take(self._columns, 1), beside, 0)

    def least_walks(self) -> Sequence[float]:
        gaps, walks = self.gap.min(1).tolist(), self.approach.min(1).tolist()
        return [
            max(gap - CELL_FEET, walk - _ONE_WAY)
            if walk < NO_WAY and len(self._parts) == span(enemy.stats.size) == 1
            else gap - CELL_FEET
            for enemy, gap, walk in zip(self._enemies, gaps, walks, strict=True)
        ]

    def walks(self, row: int, limit: Feet) -> Floats:
        enemy = self._enemies[row]
        routes = self._board.routes(
            enemy.cell, enemy.stats.size, odd=False, diagonals=self._diagonals,
            blocked=self._ours, limit=limit, through_doors=_usable_doors(self._board),
        )  # fmt: skip
        feet = routes.feet_at(self._around)
        for part in self._nodes.footprint(enemy.stats.size)[1:]:
            np.minimum(feet, routes.feet_at(self._around - part), out=feet)
        self._floods.append((routes, feet))
        walks: Floats = np.minimum.reduce(feet)
        if further := enemy.stats.reach - CELL_FEET + CELL_FEET * (len(self._parts) > 1) // 2:
            walks = np.maximum(walks - further, 0)
        return walks

    def room(self, strike_feet: Feet) -> Floats:
        beside = reduce(np.minimum, (feet for _, feet in self._floods))
        onto = reduce(np.minimum, (routes.feet_at(self._columns) for routes, _ in self._floods))
        # Those further off than the place itself could be reached only through it.
        room: Floats = (beside <= np.minimum(onto, strike_feet)).sum(0) * len(self._parts)
        return room[: len(self.places)]

    def gate(self, row: int, column: int) -> Feet | None:
        ways = self._ways_to(self._enemies[row])
        if ways is None or len(self._parts) > 1:
            return None
        path = self._nodes_of(
            ways.path_to(self._nodes.cells(self._columns[column : column + 1])[0])
        )
        sides = _open_sides(self._board).take(path).tolist()
        last = next((step for step in reversed(range(len(sides))) if sides[step] <= _NARROW), None)
        if last is None:
            return None
        # On hexes a passage widens by one before the room begins.
        last += sides[last + 1 : last + 2] == [_NARROW + 1] and self._board.grid.is_hex
        return int(ways.feet_at(path[last : last + 1]).item())

    def way_of(self, row: int, column: int, limit: Feet) -> Sequence[Position]:
        enemy = self._enemies[row]
        ways = _ways_from(self._board, enemy.cell, enemy.stats.size, self._diagonals)
        steps = ways.path_to(self._nodes.cells(self._columns[column : column + 1])[0])[:-1]
        return steps[: int(np.sum(ways.feet_at(self._nodes_of(steps)) <= limit))]

    # Shooting

    def bands(self, range_: Feet) -> Ints:
        if range_ not in self._bands:
            bands = np.maximum(self.gap - 1, 0).astype(np.int64) // range_
            self._bands[range_] = np.minimum(bands, BANDS - 1)
        return self._bands[range_]

    @cached_property
    def cover_from_shooters(self) -> NDArray[np.uint8]:
        covers = np.full(self.gap.shape, Cover.FULL, np.uint8)
        shooters = enumerate(self._enemies)
        if rows := [row for row, e in shooters if any(a.range for a in e.stats.attacks)]:
            covers[rows] = self._board.covers(self._rows[rows], self._columns)
        for row in rows:
            if span((enemy := self._enemies[row]).stats.size) > 1:
                covers[row] = self._board.covers(self._under(enemy), self._columns).min(0)
        return covers

    @cached_property
    def cover_for_enemies(self) -> NDArray[np.uint8]:
        own = self._columns[: len(self.places)]
        covers = self._board.covers(own, self._rows).T
        for row, enemy in enumerate(self._enemies):
            if span(enemy.stats.size) > 1:
                covers[row] = self._board.covers(own, self._under(enemy)).min(1)
        return covers
