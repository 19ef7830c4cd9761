"""Which steps a terrain allows from each cell, the doors that they depend on, and their costs.

Searches count in halves of a 5-ft step, starting from 1 if the diagonal count is odd. A diagonal
is 3 halves and difficult ground doubles a step, so `halves // 2` steps have been paid for and
`halves % 2` is the diagonal count's parity. The lower count is never the worse one to go on from.
"""

from collections import defaultdict
from itertools import product
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.board.nodes import Ints, Node, Nodes, ahead
from game.board.segments import Bools, Segments, side, touches
from game.board.terrain import DoorId, Ground
from game.board.travel import Travel
from game.grid.cells import CELL_FEET, Diagonals, Feet
from game.grid.grid import Grid

Link: TypeAlias = tuple[Node, int]
"""A step, as the node it leaves and its index in `Grid.steps`."""

Masks: TypeAlias = NDArray[np.uint8]
"""For each node, one bit a direction."""

_PASSABLE = np.array([ground.is_passable for ground in Ground])
_DIFFICULT = np.array([ground.is_difficult for ground in Ground])


class Steps:
    """The ordinary steps from centre to centre, as they are with every door open."""

    def __init__(self, segments: Segments, nodes: Nodes, past_pits: bool, travel: Travel) -> None:
        self.nodes = nodes
        found = np.array([travel.finds(kind) for kind in Ground], np.uint8)
        ground = found[segments.terrain.ground_array()]
        passed = segments.of_kind("cover", "impassable") & travel.flies
        is_door = segments.of_kind("door")
        self.difficult: Bools = nodes.layer(_DIFFICULT[ground])
        self.standable: Bools = nodes.layer(_PASSABLE[ground])
        owner, inside = segments.filled()
        self.standable[inside[~(is_door | passed)[owner]]] = False
        self.door_cells: dict[DoorId, set[Node]] = defaultdict(set)
        for door, node in np.stack([owner, inside], axis=1)[is_door[owner]].tolist():
            self.door_cells[door].add(node)

        self.open_ground = self._open_ground(ground, past_pits)
        """The steps that no cell bars, whatever lines lie across them."""
        walls = _touched(segments, nodes, segments.of_kind("wall", "door"))
        railings = segments.of_kind("impassable") & ~passed
        pits = _touched(segments, nodes, railings, grazing=not past_pits)
        passed |= segments.of_kind("cover") & travel.burrows
        fences = _touched(segments, nodes, segments.of_kind("window", "cover") & ~passed)
        self.free = self.open_ground & ~masks_of(nodes, walls[~is_door[walls[:, 0]]])
        self.free &= ~masks_of(nodes, pits)
        self.fenced = masks_of(nodes, fences)

        self.links: dict[int, set[Link]] = defaultdict(set)
        """The steps that touch or enter each door and window."""
        openings = np.concatenate([walls, fences])
        openings = openings[segments.of_kind("door", "window")[openings[:, 0]]]
        for barrier, node, direction in openings.tolist():
            self.links[barrier].add((node, direction))
        for door, cells in self.door_cells.items():
            self.links[door].update(
                (node - offset, way) for node in cells for offset, way in nodes.directions.items()
            )
        self.gates: dict[Link, frozenset[DoorId]] = {}
        """The doors that must be open for a step."""
        for door in segments.terrain.doors():
            for link in self.links[door]:
                self.gates[link] = self.gates.get(link, frozenset()) | {door}

    def _open_ground(self, ground: NDArray[np.uint8], past_pits: bool) -> Masks:
        nodes = self.nodes
        leavable = nodes.layer(ground != Ground.WALL)
        passable = leavable if past_pits else nodes.layer(_PASSABLE[ground])
        masks = np.zeros(nodes.count, np.uint8)
        for direction, (q, r) in enumerate(nodes.grid.steps):
            allowed = leavable & ahead(self.standable, nodes.offsets[direction])
            if q and r and not nodes.grid.is_hex:
                allowed &= ahead(passable, q) & ahead(passable, r * nodes.stride)
            masks |= allowed.view(np.uint8) << direction
        return masks


def masks_of(nodes: Nodes, links: Ints) -> Masks:
    """From rows of (anything, node, direction)."""
    masks = np.zeros(nodes.count, np.uint8)
    np.bitwise_or.at(masks, links[:, 1], (1 << links[:, 2]).astype(np.uint8))
    return masks


def _touched(segments: Segments, nodes: Nodes, owners: Bools, *, grazing: bool = True) -> Ints:
    """Rows of (barrier, node, direction) for the steps that touch these owners' lines.

    Without `grazing`, a step is left out if a hair to one side would clear them all.
    """
    if not owners.any():
        return np.zeros((0, 3), np.int64)
    key = owners.tobytes(), grazing
    return segments.once(key, lambda: _find_touched(segments, nodes, owners, grazing))


def _find_touched(segments: Segments, nodes: Nodes, owners: Bools, grazing: bool) -> Ints:
    nudged = nodes.layer(segments.mirrored(segments.centres_on(owners)))
    segment, row, column = segments.beside_barriers(owners)
    x, y = segments.rows.x(row, column), segments.rows.y(row)
    lines, starts = segments.ends[segment] - np.stack([x, y, x, y], 1), segments.nodes[row, column]
    left, top = np.minimum(lines[:, :2], lines[:, 2:]).T
    right, bottom = np.maximum(lines[:, :2], lines[:, 2:]).T
    found = []
    for direction, (dx, dy) in enumerate(segments.strides.tolist()):
        if (dy, dx) > (0, 0):
            near = (left <= max(0, dx)) & (right >= min(0, dx)) & (top <= dy) & (bottom >= 0)
            ends, start = lines[near], starts[near]
            end = start + nodes.offsets[direction]
            hit = touches(ends, dx, dy, nudged[start] | nudged[end])
            if not grazing:
                turns = side(dx, dy, ends[:, ::2], ends[:, 1::2])
                one, other = (start[hit & (turns == hand).any(axis=1)] for hand in (1, -1))
                hit &= nudged[start] | nudged[end] | np.isin(start, np.intersect1d(one, other))
            owner = segments.owners[segment[near][hit]]
            for node, way in ((start, direction), (end, nodes.opposites[direction])):
                found.append(np.stack([owner, node[hit], np.full(len(owner), way)], axis=1))
    return np.concatenate(found)


N = TypeVar("N", int, Ints)


class Step(NamedTuple):
    """The cost of one step."""

    feet: Feet
    odd: bool
    """Whether the count of diagonals is odd after it."""
    difficult: bool


def is_diagonal(grid: Grid, direction: int) -> bool:
    return direction >= 4 and grid.layout == "square"


def halves_for(grid: Grid, direction: int, diagonals: Diagonals) -> int:
    """The cost of a step on open floor."""
    return 3 if diagonals == "5-10-5" and is_diagonal(grid, direction) else 2


def in_feet(halves: N) -> N:
    return halves // 2 * CELL_FEET


def _step(odd: bool, halves: int, difficult: bool) -> Step:
    total = odd + (halves << difficult)
    return Step(in_feet(total), bool(total & 1), difficult)


STEPS = {key: _step(*key) for key in product((False, True), (2, 3), (False, True))}
"""Every step there is: by the parity before it, its halves on open floor, and its difficulty."""
