"""The cheapest way to every position that a figure can reach."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board.costs import halves_for, in_feet, is_diagonal
from game.board.jit import kernel
from game.board.moves import Moves
from game.board.nodes import Ints, Node, Nodes
from game.board.steps import Masks
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet

SHIFT = 24
"""A label is its cost in halves, shifted by this, plus its diagonals: fewer look straighter."""
UNREACHED = 1 << 62
BLOCKED = -1
NO_LIMIT = 1 << 30


class Tolls(NamedTuple):
    """The halves to add to each `[node, direction]` for opening doors, and the most of them."""

    halves: NDArray[np.int32]
    most: int


NO_TOLLS = Tolls(np.zeros((0, 8), np.int32), 0)
_NO_SPOTS = np.zeros(0, np.int64)


@lru_cache(maxsize=16)
def _compass(nodes: Nodes, diagonals: Diagonals) -> Ints:
    """For each direction, its offset, its halves on open floor, and 1 if it is a diagonal."""
    grid = nodes.grid
    rows = [
        (offset, halves_for(grid, direction, diagonals), is_diagonal(grid, direction))
        for direction, offset in enumerate(nodes.offsets)
    ]
    return np.array(rows, np.int64)


class Window:
    """The rows of the map that a move can reach. A spot is a node counted from their start."""

    def __init__(
        self, moves: Moves, start: Node, diagonals: Diagonals, blocked: Iterable[Cell],
        limit: Feet | None,
    ) -> None:  # fmt: skip
        self.nodes = nodes = moves.nodes
        steps = NO_LIMIT if limit is None else min(max(limit, 0) // CELL_FEET, NO_LIMIT)
        self.limit = 2 * steps + 1
        each_way = (steps + 1) * (nodes.stride + 1)
        self.first = max(start - each_way, 0)
        self.band = slice(self.first, start + each_way + 1)
        self.exits, self.rough = moves.exits[self.band], moves.rough[self.band]
        self.size = len(self.exits)
        self.most_reached = min(self.size, (2 * steps + 1) ** 2)
        self.start = start - self.first
        self.compass = _compass(nodes, diagonals)
        self.blocked = _NO_SPOTS
        if blocked:
            taken = nodes.of_all(blocked)
            spots = [node - part - self.first for node in taken for part in moves.footprint]
            self.blocked = np.array([spot for spot in spots if 0 <= spot < self.size], np.int64)

    def stop_at(self, cells: Iterable[Cell]) -> None:
        """Routes may end on these cells, but not go on from them."""
        self.exits = self.exits.copy()
        self.exits[[spot for cell in cells if (spot := self.spot(cell)) is not None]] = 0

    def spot(self, cell: Cell) -> int | None:
        node = self.nodes.of(cell)
        return None if node is None or not 0 <= node - self.first < self.size else node - self.first

    def cells(self, spots: Ints) -> list[Cell]:
        return self.nodes.cells(spots + self.first)


class Routes:
    """Positions are those of the figure's own cell. The start is reached for 0 ft."""

    def __init__(self, window: Window, odd: bool, tolls: Tolls) -> None:
        self._window = window
        self._tolls = tolls.halves[window.band] if tolls.most else NO_TOLLS.halves
        self._labels, self._order = flood(
            window.exits, window.rough, self._tolls, tolls.most, window.compass,
            window.blocked, window.start, int(odd), window.limit, window.most_reached,
        )  # fmt: skip

    def feet_to(self, cell: Cell) -> Feet | None:
        spot = self._reached_spot(cell)
        return None if spot is None else in_feet(self._labels.item(spot) >> SHIFT)

    def reached(self) -> dict[Cell, Feet]:
        """Every position in reach, cheapest first."""
        feet = (self._labels[self._order] >> SHIFT + 1) * CELL_FEET
        return dict(zip(self._window.cells(self._order), feet.tolist(), strict=True))

    def nodes_reached(self) -> Ints:
        """Cheapest first."""
        return self._order + self._window.first

    def feet_at(self, nodes: Ints) -> NDArray[np.float64]:
        """Infinite for those out of reach."""
        # A window's first and last spots are never reached, so they stand for all beyond it.
        labels = self._labels.take(nodes - self._window.first, mode="clip")
        feet = (labels >> SHIFT + 1) * float(CELL_FEET)
        feet[labels.view(np.uint64) >= UNREACHED] = np.inf
        return feet

    def nearest(self, cells: Iterable[Cell]) -> Cell | None:
        """The cheapest of these to reach. Ties go to the straightest way, then to reading order."""
        found = [
            (self._labels.item(spot), cell.y, cell)
            for cell in cells
            if (spot := self._reached_spot(cell)) is not None
        ]
        return min(found)[2] if found else None

    def path_to(self, cell: Cell) -> tuple[Cell, ...]:
        """The steps to a position, keeping close to the straight line. Empty if out of reach."""
        window, spot = self._window, self._reached_spot(cell)
        if spot is None:
            return ()
        start_r, start_q = divmod(window.start + window.first, window.nodes.stride)

        def from_start(spot: int) -> tuple[int, int]:
            r, q = divmod(spot + window.first, window.nodes.stride)
            return q - start_q, r - start_r

        def aside(spot: int) -> int:
            q, r = from_start(spot)
            return abs(q * goal_r - r * goal_q)

        goal_q, goal_r = from_start(spot)
        path = []
        while spot != window.start:
            path.append(spot)
            spot = min(self._before(spot), key=aside)
        return tuple(window.cells(np.array(path[::-1], np.int64)))

    def _before(self, spot: int) -> Iterable[int]:
        """The spots from which a cheapest path arrives here."""
        window, label = self._window, self._labels.item(spot)
        for direction, (offset, halves, diagonal) in enumerate(window.compass.tolist()):
            back = spot - offset
            if self._labels.item(back) != BLOCKED and window.exits.item(back) >> direction & 1:
                halves <<= window.rough.item(back) >> direction & 1
                halves += self._tolls.item(back, direction) if len(self._tolls) else 0
                if self._labels.item(back) + (halves << SHIFT) + diagonal == label:
                    yield back

    def _reached_spot(self, cell: Cell) -> int | None:
        spot = self._window.spot(cell)
        return spot if spot is not None and 0 <= self._labels.item(spot) < UNREACHED else None


@kernel
def flood(
    exits: Masks, rough: Masks, tolls: NDArray[np.int32], most_toll: int, compass: Ints,
    blocked: Ints, start: int, odd: int, limit: int, most_reached: int,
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
        halves += 1
    return labels, order[:reached]
