"""The room round a cell, for pins, groups of monsters and revealing the map.

Walls, windows and doors, open or shut, bound a room. So does a gap of one or two cells, which
parts a cave into chambers and passages. Pillars, pits and furniture bound nothing.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, pairwise, takewhile

import numpy as np
from msgspec.structs import replace

from game.board.markers import Note
from game.board.nodes import Node, Nodes
from game.board.segments import Segments
from game.board.steps import Steps
from game.board.terrain import Barrier, Ground, Terrain
from game.board.travel import FLYING
from game.grid.cells import Cell, between
from game.grid.grid import Grid

_LARGEST_HALL, _LARGEST_CAVE, _LONGEST_PASSAGE, _LARGEST_NOOK = 900, 100, 60, 6
"""In cells. The first two leave out those along the walls."""
_HALL_FILLS = 0.7
"""Of the box round it, as a round hall does and a sprawling cave does not."""
_OPEN_EDGE = 12
"""Cells along the map's edge. Any fewer are only a way in."""
_NEARBY = 6
"""Steps. Where there is more space than one room, the room is what lies this near."""
_WIDEST_PILLAR = 2


def room_at(terrain: Terrain, cell: Cell) -> frozenset[Cell]:
    """Its floor. A wall or a door that fills its cell is a room of that cell alone."""
    if cell not in terrain.grid:
        return frozenset()
    return _floor_plan(terrain.grid, terrain.ground, terrain.barriers).room_at(cell)


def is_outdoors(terrain: Terrain, cell: Cell) -> bool:
    """Whether it is in a space that runs off the map."""
    plan = _floor_plan(terrain.grid, terrain.ground, terrain.barriers)
    return cell in terrain.grid and plan.is_outdoors(cell)


def cells_of_note(terrain: Terrain, note: Note) -> frozenset[Cell]:
    """Those that it is about."""
    return frozenset(note.cells) or room_at(terrain, note.cell)


def note_at(terrain: Terrain, cell: Cell) -> Note | None:
    """The nearest of the pins that are about this cell."""
    notes = (note for note in terrain.markers.notes if cell in cells_of_note(terrain, note))
    return min(notes, key=lambda note: terrain.grid.feet_between(note.cell, cell), default=None)


class _FloorPlan:
    def __init__(self, grid: Grid, ground: bytes, barriers: tuple[Barrier, ...]) -> None:
        terrain = Terrain(grid, ground)
        kinds = terrain.ground_array()
        self._solid = (kinds == Ground.WALL) | (kinds == Ground.WINDOW)
        bounds = self._solid.copy()
        lines = [b for b in barriers if b.kind in ("wall", "door", "window")]
        walls = tuple(replace(b, kind="wall") for b in lines if not _is_pillar(grid, b))
        # A stub of wall between two doors is no pillar.
        held = {cell for wall in walls for cell in _cells_touched(grid, wall)}
        for x, y in _pillars(grid, {Cell(x, y) for y, x in np.argwhere(bounds).tolist()}, held):
            bounds[y, x] = False
        bare = Terrain(grid, (bounds * Ground.WALL).astype(np.uint8).tobytes(), walls)
        self._nodes = nodes = Nodes(grid)
        steps = Steps(Segments(bare, nodes), nodes, False, FLYING)
        self._exits = (steps.free * steps.standable).tobytes()
        self._walled_edge = {cell for wall in walls for cell in _cells_on_rim(grid, wall)}
        self._all_ways = (1 << len(nodes.offsets)) - 1
        self.room_at = lru_cache(1024)(self._room_at)

    def _room_at(self, cell: Cell) -> frozenset[Cell]:
        start = self._nodes.of_all([cell])[0]
        passage = self._whole(start, self._is_narrow, _LONGEST_PASSAGE)
        is_nook = passage is not None and len(passage) <= _LARGEST_NOOK
        room = passage if self._is_narrow(start) else None
        if is_nook or not self._is_narrow(start):
            beside = self._with_neighbours(self._with_neighbours(room)) if room else {start}
            middles = filter(self._is_clear, sorted(beside) if room else self._around(start))
            if (middle := next(middles, None)) is not None:
                chamber = self._chamber(middle)
                room = chamber if chamber is None or start in chamber else room
        if room is None:
            near = self._spread(start, lambda _: True)
            room = {node for node, _ in takewhile(lambda each: each[1] <= _NEARBY, near)}
        return frozenset(c for c in self._cells(room) if not self._solid[c.y, c.x]) | {cell}

    def is_outdoors(self, cell: Cell) -> bool:
        middles = filter(self._is_clear, self._around(self._nodes.of_all([cell])[0]))
        if (middle := next(middles, None)) is None:
            return False
        clear = islice(self._spread(middle, self._is_clear), 4 * _LARGEST_HALL)
        floor = self._with_neighbours({node for node, _ in clear})
        return len(floor) > 4 * _LARGEST_HALL or self._is_open(floor)

    def _is_open(self, floor: set[Node]) -> bool:
        edge = set(filter(self._nodes.grid.on_edge, self._cells(floor)))
        return len(edge - self._walled_edge) >= _OPEN_EDGE

    def _cells(self, nodes: set[Node]) -> list[Cell]:
        return self._nodes.cells(np.array([*nodes], np.int64))

    def _chamber(self, middle: Node) -> set[Node] | None:
        """The clear floor, the cells along its walls, and the nooks that lead nowhere else."""
        if (clear := self._whole(middle, self._is_clear, _LARGEST_HALL)) is None:
            return None
        room = self._with_neighbours(clear)
        if len(clear) > _LARGEST_CAVE:
            box = (np.ptp(self._cells(clear), axis=0) + 1).prod()
            if len(clear) < _HALL_FILLS * box or self._is_open(room):
                return None
        for mouth in filter(self._is_narrow, self._with_neighbours(room) - room):
            nook = self._whole(mouth, self._is_narrow, _LARGEST_NOOK)
            if nook and self._with_neighbours(nook) <= room | nook:
                room |= nook
        return room

    def _around(self, node: Node) -> list[Node]:
        """It, then the cells that are a step from it."""
        exits = self._exits[node]
        steps = enumerate(self._nodes.offsets)
        return [node, *(node + offset for way, offset in steps if exits >> way & 1)]

    def _with_neighbours(self, nodes: set[Node]) -> set[Node]:
        return {near for node in nodes for near in self._around(node)}

    def _is_clear(self, node: Node) -> bool:
        return self._exits[node] == self._all_ways

    def _is_narrow(self, node: Node) -> bool:
        return not any(map(self._is_clear, self._around(node)))

    def _whole(self, start: Node, holds: Callable[[Node], bool], most: int) -> set[Node] | None:
        """All that join the start and pass the test, unless they are too many."""
        found = {node for node, _ in islice(self._spread(start, holds), most + 1)}
        return found if len(found) <= most else None

    def _spread(self, start: Node, holds: Callable[[Node], bool]) -> Iterator[tuple[Node, int]]:
        """Each with its steps from the start, the nearest first."""
        queue, seen = [(start, 0)], {start}
        for node, steps in queue:
            yield node, steps
            fresh = [near for near in self._around(node) if near not in seen and holds(near)]
            seen.update(fresh)
            queue += [(near, steps + 1) for near in fresh]


_floor_plan = lru_cache(2)(_FloorPlan)


def _pillars(grid: Grid, walls: set[Cell], held: set[Cell]) -> Iterator[Cell]:
    """The cells of each small block of wall that stands alone."""
    while walls:
        block = [walls.pop()]
        for cell in block:
            joined = walls.intersection(grid.neighbours(cell))
            walls -= joined
            block += joined
        is_small = all(max(axis) - min(axis) < _WIDEST_PILLAR for axis in zip(*block, strict=True))
        if is_small and held.isdisjoint(block) and not any(map(grid.on_edge, block)):
            yield from block


def _cells_touched(grid: Grid, barrier: Barrier) -> Iterator[Cell]:
    """By its ends, or by its corners if it is filled."""
    points = barrier.points if barrier.solid else barrier.points[:1] + barrier.points[-1:]
    for x, y in map(grid.to_point, points):
        yield from (grid.cell_at((x + dx, y + dy)) for dx in (-0.1, 0.1) for dy in (-0.1, 0.1))


def _cells_on_rim(grid: Grid, barrier: Barrier) -> Iterator[Cell]:
    """Those beside the stretches of it that run along the map's edge."""
    for a, b in pairwise(map(grid.to_point, barrier.points)):
        axes = zip(a, b, grid.extent, strict=True)
        if any(max(p, q) < 0.7 or min(p, q) > far - 0.7 for p, q, far in axes):
            steps = min(math.ceil(2 * math.dist(a, b)) + 1, 4 * (grid.width + grid.height))
            for x, y in (grid.cell_at(between(a, b, step / steps)) for step in range(steps)):
                yield Cell(min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1))


def _is_pillar(grid: Grid, barrier: Barrier) -> bool:
    points = barrier.points
    if barrier.kind != "wall" or len(points) < 4 or points[0] != points[-1]:
        return False
    axes = zip(*map(grid.to_point, points), strict=True)
    width: float = max(max(axis) - min(axis) for axis in axes)
    return width <= _WIDEST_PILLAR - (not barrier.solid) / 2
