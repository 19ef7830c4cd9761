"""A survey of squares or hexes."""

from collections.abc import Collection, Sequence
from functools import cached_property, reduce
from typing import cast

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.ai.veteran.path_cache import Walker, path_cache_for
from game.ai.veteran.survey import NO_WAY, Bools
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import Allowance
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.board.nodes import Ints
from game.board.routes import Routes
from game.board.terrain import Cover, DoorId
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import BIG, span
from game.rules.odds.table import BANDS, Floats
from game.rules.rounds.objectives import heart_of
from game.rules.spaces.grid_space import GridSpace
from game.rules.spaces.measures import cells_under
from game.rules.visibility.light import (
    BRIGHT,
    DIM,
    darkvision,
    has_darkness,
    levels_of,
    levels_without,
    light_multiple,
    light_of,
)

_NARROW = 2
_ONE_WAY = 25
"""The most that a last step, or a door at the end, can add to a walk."""
_MOST_TARGETS = 8
"""It finds its way to this many of the nearest enemies."""
_COVER_BY_LIGHT = np.array([Cover.FULL, Cover.QUARTER, Cover.NONE], np.uint8)
"""About what the dark, dim light and bright light do to a shot."""


class GridSurvey:
    allows_charges, blows_engage = True, False

    def __init__(
        self, rules: RuleSet, view: State, enemies: Sequence[Figure], allies: Sequence[Figure],
        allowance: Allowance, threats: Collection[Position], beyond: Sequence[Position],
    ) -> None:  # fmt: skip
        """`beyond` are places that it can reach only by a charge or a run."""
        (me, turn), self._space = view.current(), GridSpace(view)
        self._view = view
        self._me, self._enemies, self._diagonals = me, enemies, view.house.diagonals
        self._board = board = self._space.board_under(me)
        self._path_cache, self._nodes = path_cache_for(board), board.nodes
        self._parts = board.nodes.footprint(me.stats.size)
        self._ours = cells_under(board.grid, [ally for ally in allies if not ally.is_helpless])
        self._big = [(row, e) for row, e in enumerate(enemies) if e.stats.size in BIG]
        walker, full = self._walker(me), allowance.full
        stops = [at for at in threats if at != me.at] if full >= CELL_FEET else []
        self._reach = reach = self._path_cache.reach(
            walker,
            turn.odd_diagonal,
            allowance,
            walker.within(self._space.held_against(me), full),
            walker.within(self._space.taken_from(me), full),
            frozenset(walker.within(stops, full)) if stops else None,
            tuple(beyond),
        )
        self.places: Sequence[Position] = reach.cells
        self.feet, self.exposed = reach.feet, reach.exposed
        self._columns = np.concatenate((reach.nodes, self._nodes.array([a.cell for a in allies])))
        self._rows = self._nodes.array([enemy.cell for enemy in enemies])
        self._steps, self.gap = self._measure()
        self._rise: Ints | None = None
        """The height between each enemy and each column, unless all are level."""
        if view.terrain.heights or any(f.height for f in (me, *enemies, *allies)):
            self._count_height(allies)
        self._floods: list[tuple[Routes, Floats]] = []
        self._bands: dict[Feet, Ints] = {}
        self._in_reach: dict[Feet, Bools] = {}

    def _walker(self, figure: Figure) -> Walker:
        return Walker(figure.cell, figure.stats.size, self._diagonals)

    def _under(self, figure: Figure) -> Ints:
        return self._nodes.array(self._space.cells(figure))

    def _measure(self) -> tuple[Ints, Floats]:
        """Between the nearest cells. Allies count as being the acting figure's size."""
        steps, cells = self._apart(self._rows)
        feet: Floats = np.multiply(cells, CELL_FEET, dtype=np.float64)
        for row, enemy in self._big:
            steps[row], cells = (each.min(0) for each in self._apart(self._under(enemy)))
            feet[row] = cells * CELL_FEET
        return steps, feet

    def _count_height(self, allies: Sequence[Figure]) -> None:
        self._ground = self._nodes.layer(self._board.terrain.height_array())
        own = np.max([self._ground[self._reach.nodes + part] for part in self._parts], 0)
        theirs = np.array([self._space.elevation(ally) for ally in allies], np.int64)
        self._elevations = np.concatenate((own.clip(self._me.height), theirs))
        self._rise = rise = np.zeros(self.gap.shape, np.int64)
        for row, enemy in enumerate(self._enemies):
            rise[row] = self._rise_from(enemy, np.array(self._space.elevation(enemy)))
        self._steps = np.maximum(self._steps, rise // CELL_FEET)
        half = np.minimum(self.gap, rise) // (2 * CELL_FEET) * CELL_FEET
        self.gap = np.maximum(self.gap, rise) + half * (self._diagonals != "5")

    def _rise_from(self, enemy: Figure, elevation: Ints) -> Ints:
        """By column, as `rise_between`."""
        mine, theirs = ((span(f.stats.size) - 1) * CELL_FEET for f in (self._me, enemy))
        above = elevation - self._elevations
        rise: Ints = np.maximum(above - mine, -above - theirs).clip(0)
        return rise

    def _apart(self, nodes: Ints) -> tuple[Ints, Ints]:
        dear, both = self._diagonals == "5-10-5", []
        for part in self._parts:
            steps, diagonals = self._nodes.steps_apart(nodes, self._columns + part)
            both.append((steps, steps + (diagonals >> 1) if dear else steps))
        if len(both) == 1:
            return both[0]
        return np.min([steps for steps, _ in both], 0), np.min([feet for _, feet in both], 0)

    def path(self, place: int) -> tuple[Position, ...]:
        if not place:
            return ()
        routes = self._reach.direct if self.exposed[place] else self._reach.safe
        return routes.path_to(cast(Cell, self.places[place]))

    # Its own way

    def _ways_to(self, goal: Figure | Collection[Cell]) -> Routes | None:
        size = self._me.stats.size
        if not isinstance(goal, Figure):
            starts = [heart_of(self._board.grid, goal), *sorted(goal)]
        elif self._board.can_stand(goal.cell, size):
            return self._path_cache.ways_from(Walker(goal.cell, size, self._diagonals))
        else:
            reach = max(CELL_FEET, self._me.stats.reach)
            starts = [*self._space.within_reach_of(goal, self._me, reach)]
        start = next((at for at in starts if self._board.can_stand(at, size)), None)
        return start and self._path_cache.ways_from(Walker(start, size, self._diagonals))

    @cached_property
    def approach(self) -> Floats:
        walks = self.gap + np.inf
        for row in self.gap[:, 0].argsort(kind="stable")[:_MOST_TARGETS].tolist():
            enemy = self._enemies[row]
            if not self._is_too_high(enemy) and (ways := self._ways_to(enemy)):
                walks[row] = ways.feet_at(self._columns)
                if self._rise is not None and (self._me.height or enemy.height):
                    walks[row] += (self._rise[row] - max(CELL_FEET, self._me.stats.reach)).clip(0)
        return np.where(walks < np.inf, walks, self.gap + NO_WAY)

    def _is_too_high(self, enemy: Figure) -> bool:
        me = self._me
        if not enemy.height or me.can_fly:
            return False
        reach = max(CELL_FEET, me.stats.reach)
        return not self._space.within_reach_of(enemy, replace(me, height=0), reach)

    def way_to(self, cells: Collection[Cell]) -> Floats:
        own, ground = self._reach.nodes, self._nodes.array(cells)
        steps = np.min([self._nodes.steps_apart(ground, own + p)[0] for p in self._parts], (0, 1))
        ways = self._ways_to(cells)
        walk = ways.feet_at(own) if ways else np.full(len(own), np.inf)
        walk = np.where(walk < np.inf, walk + CELL_FEET, steps * CELL_FEET + NO_WAY)
        return np.where(steps > 0, walk, 0)

    def way_to_ally(self, ally: Figure) -> Floats:
        own, ways = self._reach.nodes, self._ways_to(ally)
        walks = ways.feet_at(own) if ways else np.zeros(len(own))
        return np.where(walks < np.inf, walks, 0)

    def door_ahead(self, place: int, goal: Figure | Collection[Cell]) -> DoorId | None:
        at = cast(Cell, self.places[place])
        doors = self._board.shut_doors
        doors = doors and doors.intersection(self._space.doors_beside(replace(self._me, at=at)))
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
        return np.where(self._path_cache.touching.take(self._columns, 1), beside, 0)

    def least_walks(self) -> Sequence[float]:
        gaps, walks = self.gap.min(1).tolist(), self.approach.min(1).tolist()
        return [
            max(gap - CELL_FEET, walk - _ONE_WAY)
            if walk < NO_WAY
            and len(self._parts) == span(enemy.stats.size) == 1
            and self._rise is None
            and self._space.board_under(enemy) is self._board
            else gap - CELL_FEET
            for enemy, gap, walk in zip(self._enemies, gaps, walks, strict=True)
        ]

    def walks(self, row: int, limit: Feet) -> Floats:
        enemy = self._enemies[row]
        walker = self._walker(enemy)
        board = self._space.board_under(enemy)
        blocked = () if board.travel.flies else walker.within(self._ours, limit)
        cache = self._path_cache if board is self._board else path_cache_for(board)
        routes = cache.walks(walker, blocked, limit)
        feet = routes.feet_at(self._around)
        for part in self._nodes.footprint(walker.size)[1:] if walker.size in BIG else ():
            np.minimum(feet, routes.feet_at(self._around - part), out=feet)
        if self._rise is not None and not enemy.can_fly:
            rise = self._rise_from(enemy, self._ground[self._around].clip(enemy.height))
            feet[rise > enemy.stats.reach] = np.inf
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
        path = ways.nodes_to(self._columns.item(column))
        sides = self._path_cache.open_sides.take(path).tolist()
        last = next((step for step in reversed(range(len(sides))) if sides[step] <= _NARROW), None)
        if last is None:
            return None
        # On hexes a passage widens by one before the room begins.
        last += sides[last + 1 : last + 2] == [_NARROW + 1] and self._board.grid.is_hex
        return int(ways.feet_at(path[last : last + 1]).item())

    def way_of(self, row: int, column: int, limit: Feet) -> Sequence[Position]:
        ways = self._path_cache.ways_from(self._walker(self._enemies[row]))
        steps = ways.nodes_to(self._columns.item(column))[:-1]
        return self._nodes.cells(steps[ways.feet_at(steps) <= limit])

    # Shooting

    def bands(self, range_: Feet) -> Ints:
        if range_ not in self._bands:
            bands = np.maximum(self.gap - 1, 0).astype(np.int64) // range_
            self._bands[range_] = np.minimum(bands, BANDS - 1)
        return self._bands[range_]

    @cached_property
    def cover_from_shooters(self) -> NDArray[np.uint8]:
        covers = np.empty(self.gap.shape, np.uint8)
        covers.fill(Cover.FULL.value)
        armed = (enemy.stats.has_shot or enemy.stats.powers for enemy in self._enemies)
        if rows := [row for row, is_armed in enumerate(armed) if is_armed]:
            covers[rows] = self._board.covers(self._rows.take(rows), self._columns)
        for row, enemy in self._big:
            if row in rows:
                covers[row] = self._board.covers(self._under(enemy), self._columns).min(0)
        if has_darkness(self._view.terrain) and not light_of(self._me):
            for row in rows:
                enemy = self._enemies[row]
                levels = self._nodes.layer(levels_of(self._view, light_multiple(enemy)))
                lit = np.where(self.gap[row] <= darkvision(enemy), BRIGHT, levels[self._columns])
                covers[row] = np.maximum(covers[row], _COVER_BY_LIGHT[lit])
        return covers

    @cached_property
    def cover_for_enemies(self) -> NDArray[np.uint8]:
        covers = self._board.covers(self._reach.nodes, self._rows).T
        for row, enemy in self._big:
            covers[row] = self._board.covers(self._reach.nodes, self._under(enemy)).min(1)
        if has_darkness(self._view.terrain):
            covers = np.maximum(covers, _COVER_BY_LIGHT[self._light_on_enemies()])
        return covers

    def _light_on_enemies(self) -> Ints:
        """`[enemy, place]`: how well lit it would look, with any light that is carried there."""
        me, gap = self._me, self.gap[:, : len(self.places)]
        levels, radius = levels_without(self._view, me), light_of(me) * light_multiple(me)
        lit = np.array([levels.item(e.cell.y, e.cell.x) for e in self._enemies], np.int64)
        own = np.where(gap <= max(radius, darkvision(me)), BRIGHT, DIM * (gap <= 2 * radius))
        return np.maximum(lit[:, None], own)
