"""The cheapest way to every position that a figure can reach."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from game.board.jit import kernel
from game.board.moves import Moves, Tolls
from game.board.nodes import Ints, Node, Nodes
from game.board.steps import Masks, halves_for, is_diagonal
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet

SHIFT = 24
"""A label is its cost in halves, shifted by this, plus its diagonals: fewer look straighter."""
UNREACHED = 1 << 62
BLOCKED = -1
NO_LIMIT = 1 << 30


NO_SPOTS = np.zeros(0, np.int64)


@lru_cache(maxsize=16)
def _compass(nodes: Nodes, diagonals: Diagonals) -> Ints:
    """For each direction, its offset, its halves on open floor, and 1 if it is a diagonal."""
    grid = nodes.grid
    rows = [
        (offset, halves_for(grid, direction, diagonals), is_diagonal(grid, direction))
        for direction, offset in enumerate(nodes.offsets)
    ]
    return np.array(rows, np.int64)


class SearchArea:
    """The rows of the map that a move can reach. A spot is a node counted from their start."""

    def __init__(
        self, moves: Moves, start: Node, diagonals: Diagonals, blocked: Iterable[Cell],
        limit: Feet | None,
    ) -> None:  # fmt: skip
        self.nodes = nodes = moves.nodes
        steps = NO_LIMIT if limit is None or limit > NO_LIMIT else limit // CELL_FEET * (limit > 0)
        self.limit = across = 2 * steps + 1
        each_way = (steps + 1) * (nodes.stride + 1)
        self.first = first = start - each_way if start > each_way else 0
        self.band = band = slice(first, start + each_way + 1)
        self.exits, self.rough = moves.exits[band], moves.rough[band]
        self.ledges = moves.ledges
        self.size = size = len(self.exits)
        self.most_reached = size if size < across * across else across * across
        self.start = start - first
        self.compass = _compass(nodes, diagonals)
        self.blocked = self.spots(blocked, moves.footprint) if blocked else NO_SPOTS

    def spots(self, cells: Iterable[Cell], parts: Sequence[int] = (0,)) -> Ints:
        """Those that put one of a figure's parts on one of these cells."""
        spots, first, size = self.nodes.of_all(cells), self.first, self.size
        if size < self.nodes.count or len(parts) > 1:
            spots = [at for part in parts for n in spots if 0 <= (at := n - part - first) < size]
        return np.array(spots, np.int64)

    def stopping_at(self, cells: Iterable[Cell]) -> "SearchArea":
        """One in which routes may end on these cells, but not go on from them."""
        window = object.__new__(SearchArea)  # `copy` would take longer than the search.
        vars(window).update(vars(self), exits=self.exits.copy())
        window.exits[self.spots(cells)] = 0
        return window

    def spot(self, cell: Cell) -> int | None:
        node = self.nodes.of(cell)
        return None if node is None or not 0 <= node - self.first < self.size else node - self.first

    def cells(self, spots: Ints) -> list[Cell]:
        return self.nodes.cells(spots + self.first if self.first else spots)


class Routes:
    """A search's results, by where the figure's own cell stands. The start costs 0 ft."""

    def __init__(
        self, window: SearchArea, odd: bool, tolls: Tolls | None = None, goals: Iterable[Cell] = ()
    ) -> None:
        """`tolls` take the place of those for ledges alone."""
        self._window, tolls = window, tolls or window.ledges
        self._tolls = tolls.halves[window.band]
        self._goals = window.spots(goals) if goals else NO_SPOTS
        self._feet: NDArray[np.float64] | None = None
        self._labels, self._order = flood(
            window.exits, window.rough, self._tolls, tolls.most, window.compass,
            window.blocked, self._goals, window.start, int(odd), window.limit, window.most_reached,
        )  # fmt: skip

    def reached(self) -> dict[Cell, Feet]:
        """Every position in reach, cheapest first."""
        feet = (self._labels[self._order] >> SHIFT + 1) * CELL_FEET
        return dict(zip(self._window.cells(self._order), feet.tolist(), strict=True))

    def nodes_reached(self) -> Ints:
        """Cheapest first."""
        return self._order + self._window.first

    def feet_at(self, nodes: Ints) -> NDArray[np.float64]:
        """Infinite for those out of reach."""
        if self._feet is None:
            self._feet = _in_feet(self._labels)
        # A window's first and last spots are never in reach, so stand for all that lies outside.
        first = self._window.first
        return self._feet.take(nodes - first if first else nodes, None, None, "clip")

    def nearest(self, cells: Iterable[Cell]) -> Cell | None:
        """The cheapest of these to reach. Ties go to the straightest way, then to reading order."""
        return self._nearest(self._window.spots(cells))

    def nearest_goal(self) -> Cell | None:
        return self._nearest(self._goals)

    def _nearest(self, spots: Ints) -> Cell | None:
        best = self._window.cells(_cheapest(self._labels, spots))
        return min(best, key=itemgetter(1, 0), default=None)

    def path_to(self, cell: Cell) -> tuple[Cell, ...]:
        """The steps to a position, keeping close to the straight line. Empty if out of reach."""
        node = self._window.nodes.of(cell)
        return () if node is None else tuple(self._window.nodes.cells(self.nodes_to(node)))

    def nodes_to(self, node: Node) -> Ints:
        """`path_to`, by node."""
        window = self._window
        spot = node - window.first
        if not (0 <= spot < window.size and 0 <= self._labels.item(spot) < UNREACHED):
            return NO_SPOTS
        return _way_to(
            window.exits, window.rough, self._tolls, window.compass, self._labels,
            window.start, spot, window.first, window.nodes.stride,
        )  # fmt: skip


@kernel
def flood(
    exits: Masks, rough: Masks, tolls: NDArray[np.int32], most_toll: int, compass: Ints,
    blocked: Ints, goals: Ints, start: int, odd: int, limit: int, most_reached: int,
) -> tuple[Ints, Ints]:  # fmt: skip
    """Each spot's label, and the spots reached in order of cost, by a ring of buckets."""
    labels = np.full(len(exits), UNREACHED, np.int64)
    for spot in blocked:
        labels[spot] = BLOCKED
    ring = 8
    while ring <= 6 + most_toll:
        ring *= 2
    heads = np.full(ring, -1, np.int64)
    queued = np.empty((most_reached * len(compass) + 1, 2), np.int32)  # A spot and the next entry.
    order = np.empty(most_reached, np.int64)
    labels[start], heads[odd], queued[0, 0], queued[0, 1] = odd << SHIFT, 0, start, -1
    pushed, popped, reached, halves = 1, 0, 0, odd
    while popped < pushed:
        entry, heads[halves & ring - 1] = int(heads[halves & ring - 1]), -1
        while entry >= 0:
            spot, entry = int(queued[entry, 0]), int(queued[entry, 1])
            popped += 1
            label = int(labels[spot])
            if label >> SHIFT != halves:
                continue
            order[reached] = spot
            reached += 1
            ways, slow = int(exits[spot]), int(rough[spot])
            for direction in range(len(compass)):
                if not ways >> direction & 1:
                    continue
                cost = compass[direction, 1] << (slow >> direction & 1)
                if most_toll:
                    cost += tolls[spot, direction]
                near, offer = spot + compass[direction, 0], label + (cost << SHIFT)
                offer += compass[direction, 2]
                if offer < labels[near] and halves + cost <= limit:
                    if labels[near] >> SHIFT != halves + cost:
                        bucket = halves + cost & ring - 1
                        queued[pushed, 0], queued[pushed, 1] = near, heads[bucket]
                        heads[bucket] = pushed
                        pushed += 1
                    labels[near] = offer
        for goal in goals:
            if labels[goal] >> SHIFT == halves:
                return labels, order[:reached]
        halves += 1
    return labels, order[:reached]


@kernel
def _in_feet(labels: Ints) -> NDArray[np.float64]:
    feet = np.full(len(labels), np.inf)
    for spot in range(len(labels)):
        if 0 <= labels[spot] < UNREACHED:
            feet[spot] = (labels[spot] >> SHIFT + 1) * CELL_FEET
    return feet


@kernel
def _cheapest(labels: Ints, spots: Ints) -> Ints:
    """Those of the spots that share the least label, if any is reached."""
    least = UNREACHED - 1
    for spot in spots:
        if labels[spot] != BLOCKED:
            least = min(least, labels[spot])
    found, count = np.empty_like(spots), 0
    for spot in spots:
        if labels[spot] == least:
            found[count] = spot
            count += 1
    return found[:count]


@kernel
def _way_to(
    exits: Masks, rough: Masks, tolls: NDArray[np.int32], compass: Ints, labels: Ints,
    start: int, goal: int, first: int, stride: int,
) -> Ints:  # fmt: skip
    """The nodes of a cheapest path. Going back, each is the nearest to the line that will do."""
    start_r, start_q = divmod(start + first, stride)
    goal_r, goal_q = divmod(goal + first, stride)
    path, spot = np.empty(labels[goal] >> SHIFT + 1, np.int64), goal
    begins = len(path)
    while spot != start:
        begins -= 1
        path[begins], here = spot + first, spot
        least = UNREACHED
        for direction in range(len(compass)):
            back = here - int(compass[direction, 0])
            if labels[back] == BLOCKED or not exits[back] >> direction & 1:
                continue
            cost = compass[direction, 1] << (int(rough[back]) >> direction & 1)
            if len(tolls):
                cost += tolls[back, direction]
            if labels[back] + (cost << SHIFT) + compass[direction, 2] == labels[here]:
                r, q = divmod(back + first, stride)
                aside = abs((q - start_q) * (goal_r - start_r) - (r - start_r) * (goal_q - start_q))
                if aside < least:
                    least, spot = aside, back
    return path[begins:]
