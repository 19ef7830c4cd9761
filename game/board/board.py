"""A terrain with some of its doors open: the one place that rules ask about space."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.board.markers import Markers
from game.board.moves import NO_DOORS, Moves, MoveTables, Tolls
from game.board.nodes import Ints, Node, nodes_of
from game.board.routes import Routes, SearchArea
from game.board.segments import Bools, Segments
from game.board.sight import Sight, SightTables
from game.board.steps import STEPS, Link, Masks, Step, Steps, halves_for, in_feet
from game.board.terrain import Cover, DoorId, Terrain
from game.board.travel import WALKING, Travel
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet
from game.grid.footprints import BIG, Size, footprint, span


class GridRules(NamedTuple):
    """The points on which rule sets read the same squares or hexes differently."""

    past_pits: bool = False
    """A step may cut the corner of an impassable cell, though never of a wall."""
    slowest_cell: bool = False
    """A big figure pays for the worst ground that it occupies, and not only for what it enters."""
    low_cover_near_target: bool = False
    """A low obstacle counts near the target, and not wherever the attacker cannot lean over it."""
    bursts_from_crossings: bool = False
    """On squares, a burst is centred where grid lines cross."""


USUAL = GridRules()


_BOARDS_KEPT = 16
_PAIRS_KEPT = 1 << 13


class _Tables:
    """All that depends on the terrain alone, built when first needed."""

    def __init__(self, terrain: Terrain) -> None:
        doors = terrain.doors()
        self.doors = frozenset(doors)
        self.unlocked = frozenset(key for key, d in doors.items() if not (d.locked or d.secret))
        self.nodes = nodes_of(terrain.grid)
        self.segments = Segments(terrain, self.nodes)
        self.steps = cache(partial(Steps, self.segments, self.nodes))
        """By whether they may cut the corners of pits, and for whom."""
        self.moves = cache(partial(MoveTables, self.segments, self.nodes))

    @cached_property
    def sight(self) -> SightTables:
        return SightTables(self.segments, self.nodes)


_tables_for = lru_cache(maxsize=4)(_Tables)


_boards: dict[tuple[int, frozenset[DoorId], GridRules], "Board"] = {}


def board_for(
    terrain: Terrain, open_doors: frozenset[DoorId] = NO_DOORS, rules: GridRules = USUAL
) -> "Board":
    """The board for a terrain with these doors open and all others closed."""
    # By identity, or a reloaded terrain would be compared wall by wall on every call. A board
    # keeps its terrain alive, so the id stays its own.
    key = id(terrain), open_doors, rules
    board = _boards.get(key)
    if board is None:
        board = _boards[key] = Board(terrain, open_doors, rules)
        for oldest in list(_boards)[:-_BOARDS_KEPT]:
            _boards.pop(oldest, None)
    return board


class Board:
    """Sight, cover and movement over one terrain, with one set of doors open.

    Its `travel` says for whom: a flyer's has no pits, and its low obstacles give no cover.
    """

    def __init__(
        self,
        terrain: Terrain,
        open_doors: frozenset[DoorId],
        rules: GridRules = USUAL,
        travel: Travel = WALKING,
    ) -> None:
        self.terrain, self.grid, self.open_doors = terrain, terrain.grid, open_doors
        self.rules, self.travel = rules, travel
        # Pins, traps and lights come and go without changing what anyone can see past or cross.
        self._tables = _tables_for(replace(terrain, markers=Markers()))
        self.nodes = self._tables.nodes
        self.shut_doors = self._tables.unlocked - open_doors
        """The closed ones that anyone can find and open."""
        self._open = open_doors & self._tables.doors
        self._sight = Sight(
            self._tables.sight, self._open, rules.low_cover_near_target, travel.flies
        )
        self._sees = lru_cache(_PAIRS_KEPT)(self._sight.sees)
        self._cover = lru_cache(_PAIRS_KEPT)(self._sight.cover)
        self._doors_in_reach = lru_cache(1024)(self._sight.doors_in_reach)
        self._travelled = lru_cache(_BOARDS_KEPT * 2)(partial(Board, terrain, open_doors, rules))
        self._moves_by_size: dict[Size, Moves] = {}
        self._last_tolls: dict[int, tuple[tuple[frozenset[DoorId], Feet], Moves, Tolls]] = {}

    def opening(self, doors: frozenset[DoorId]) -> "Board":
        """The same with these doors open too."""
        return board_for(self.terrain, self.open_doors | doors, self.rules).travelled(self.travel)

    def travelled(self, travel: Travel) -> "Board":
        """The same for one who gets about like this."""
        return self if travel == self.travel else self._travelled(travel)

    @property
    def steps(self) -> Steps:
        return self._tables.steps(self.rules.past_pits, Travel(*self.travel[:3]))

    @property
    def _move_tables(self) -> MoveTables:
        return self._tables.moves(self.steps)

    def sees(self, a: Cell, b: Cell) -> bool:
        """The same both ways. Wall cells and cells off the map see only themselves."""
        return self._sees(a, b) if a < b else self._sees(b, a)

    def sight_lines(self, eyes: Ints, targets: Ints) -> Bools:
        """`sees`, from each of these nodes to the one at the same index among those."""
        return self._sight.sight_lines(eyes, targets)

    def cover(self, attacker: Cell, target: Cell) -> Cover:
        """The greater of what walls hide and the low obstacles in the way; full with no sight."""
        return self._cover(attacker, target)

    def covers(self, attackers: Ints, targets: Ints) -> Masks:
        """`[attacker, target]`: `cover` in quarters, between nodes where figures can stand."""
        return self._sight.covers(self.nodes, attackers, targets)

    def exits(self, size: Size) -> Masks:
        """By node, a bit for each direction in which a figure may step."""
        return self._moves(size).exits

    def field_of_view(self, origin: Cell, radius: int | None = None) -> Bools:
        """`[y, x]`: the cells that the origin sees, no more than `radius` steps away."""
        return self._sight.field_of_view(origin, radius)

    def lit(self, levels: Masks, lights: Iterable[tuple[Cell, Feet]]) -> Masks:
        """`[y, x]`: these levels, raised to 2 within a light's radius and 1 within twice that."""
        return self._sight.lit(levels, lights)

    def can_stand(self, at: Cell, size: Size = "medium") -> bool:
        node = self.nodes.of(at)
        return node is not None and self._moves(size).fits.item(node)

    def level(self, at: Cell, size: Size) -> Feet:
        """The height of the highest ground under a figure."""
        if size in BIG and self.terrain.heights:
            return max(map(self.terrain.height_at, footprint(self.grid, at, size)))
        return self.terrain.height_at(at)

    def step(self, a: Cell, b: Cell, size: Size, odd: bool, diagonals: Diagonals) -> Step | None:
        """None if `b` is no neighbour or terrain bars the way. `odd` is the diagonals' parity."""
        link = self._link(a, b)
        if link is None:
            return None
        (node, direction), moves = link, self._moves(size)
        if not moves.exits.item(node) >> direction & 1:
            return None
        difficult = moves.rough.item(node) >> direction & 1 == 1
        step = STEPS[odd, halves_for(self.grid, direction, diagonals), difficult]
        if moves.ledges.most and (toll := moves.ledges.halves.item(node, direction)):
            return step._replace(feet=step.feet + in_feet(toll))
        return step

    def doors_in_way(self, a: Cell, b: Cell, size: Size) -> tuple[DoorId, ...]:
        """The fewest closed doors to open for a step. None if opening doors would not allow it."""
        link = self._link(a, b)
        return () if link is None else self._to_open(link, size, self._tables.doors)

    def steps_allowed(self, start: Cell, path: Sequence[Cell], size: Size) -> int:
        """How many steps of a route come before the first that a closed door bars."""
        exits, directions = self._moves(size).exits, self.nodes.directions
        for index, (a, b) in enumerate(pairwise(self.nodes.of_all((start, *path)))):
            if not exits.item(a) >> directions[b - a] & 1:
                return index
        return len(path)

    def doors_beside(self, cells: Iterable[Cell]) -> tuple[DoorId, ...]:
        """The doors, open or closed, that a figure on these cells can work."""
        if not self._tables.doors:
            return ()
        cells, tables = list(cells), self._move_tables
        doors = set(NO_DOORS.union(*map(self._doors_in_reach, cells)))
        under = self.nodes.of_all(cells)
        links = [(node, way) for node in under for way in range(len(self.nodes.offsets))]
        if len(under) > 1:  # A door may bar a big figure by lying between the cells ahead of it.
            exits, offsets = self._moves("medium").exits, self.nodes.offsets
            ahead = {node + offsets[way] for node, way in links if exits.item(node) >> way & 1}
            links += tables.links_within(list(ahead))
        for link in links:
            for way in tables.ways(link):
                closed = way.doors - self._open
                if len(closed) <= 1:
                    doors |= closed or way.doors
        return tuple(sorted(doors))

    def door_is_blocked(self, door: DoorId, cells: Collection[Cell]) -> bool:
        """Whether the door would close on a figure that stands on these cells."""
        return self._move_tables.closes_on(door, self.nodes.of_all(cells))

    def routes(
        self,
        start: Cell,
        size: Size,
        *,
        odd: bool,
        diagonals: Diagonals,
        blocked: Iterable[Cell],
        limit: Feet | None,
        through_doors: frozenset[DoorId] = NO_DOORS,
        door_feet: Feet = 5,
        goals: Iterable[Cell] = (),
    ) -> Routes:
        """The cheapest ways from `start` on which no part of the figure enters a `blocked` cell.

        Closed doors in `through_doors` are passed for `door_feet` each, rounded up to 5 ft. The
        search goes no further than the nearest of any `goals`.
        """
        moves, tolls = self._moves(size), None
        if through_doors and (doors := (through_doors & self._tables.doors) - self._open):
            moves, tolls = self._moves_through(doors, size, door_feet)
        window = SearchArea(moves, self._start(start), diagonals, blocked, limit)
        return Routes(window, odd, tolls, goals)

    def window(
        self, start: Cell, size: Size, diagonals: Diagonals, blocked: Iterable[Cell],
        limit: Feet | None,
    ) -> SearchArea:  # fmt: skip
        """The arrays that a search for routes runs on."""
        return SearchArea(self._moves(size), self._start(start), diagonals, blocked, limit)

    def _start(self, cell: Cell) -> Node:
        node = self.nodes.of(cell)
        if node is None:
            raise ValueError(f"a move cannot start off the map, at column {cell.x}, row {cell.y}")
        return node

    def _moves(self, size: Size) -> Moves:
        moves = self._moves_by_size.get(size)
        if moves is None:
            moves = self._moves_by_size[size] = self._moves_with(self._open, size)
        return moves

    def _moves_with(self, open_doors: frozenset[DoorId], size: Size) -> Moves:
        return Moves(self._move_tables, open_doors, size, self.rules.slowest_cell, self.travel)

    def _link(self, a: Cell, b: Cell) -> Link | None:
        nodes = self.nodes
        start, end = nodes.of(a), nodes.of(b)
        if start is None or end is None:
            return None
        direction = nodes.directions.get(end - start)
        return None if direction is None else (start, direction)

    def _to_open(self, link: Link, size: Size, usable: frozenset[DoorId]) -> tuple[DoorId, ...]:
        closed = [doors - self._open for doors in self._move_tables.doors_needed(link, size)]
        return tuple(sorted(min((each for each in closed if each <= usable), key=len, default=())))

    def _moves_through(
        self, doors: frozenset[DoorId], size: Size, door_feet: Feet
    ) -> tuple[Moves, Tolls]:
        last = self._last_tolls.get(span(size))
        if last and last[0] == (doors, door_feet):
            return last[1:]
        tables, moves = self._move_tables, self._moves_with(self._open | doors, size)
        gained = moves.exits & ~self._moves(size).exits
        halves, most = np.zeros((self.nodes.count, 8), np.int32), moves.ledges.most
        if most:
            halves += moves.ledges.halves
        for node in np.flatnonzero(gained).tolist():
            under = [node + part for part in moves.footprint]
            for direction in range(8):
                if gained.item(node) >> direction & 1:
                    # A figure that stands in a doorway has paid for that door already.
                    needed = self._to_open((node, direction), size, doors)
                    unpaid = sum(not tables.closes_on(door, under) for door in needed)
                    halves[node, direction] += unpaid * 2 * -(-door_feet // CELL_FEET)
                    most = max(most, halves.item(node, direction))
        self._last_tolls[span(size)] = (doors, door_feet), moves, Tolls(halves, most)
        return moves, Tolls(halves, most)
