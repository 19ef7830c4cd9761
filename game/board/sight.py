"""Sight, cover and field of view over a terrain's segments."""

from collections.abc import Iterable

import numpy as np

from game.board import sight_kernels as kernels
from game.board.nodes import Ints, Nodes
from game.board.segments import WIDTH, Bools, Segments
from game.board.terrain import Cover, DoorId, Ground
from game.grid.cells import Cell, Feet

_GROUND_GRADES = np.array([ground.cover for ground in Ground], np.uint8)
_COVERS = tuple(Cover)
_WALL = int(Ground.WALL)
_ANY_RADIUS = 1 << 20
_BOOL = np.dtype(np.bool_)


class SightTables:
    """What sight needs of a terrain, whichever doors are open."""

    def __init__(self, segments: Segments, nodes: Nodes) -> None:
        terrain = segments.terrain
        self.segments = segments
        table = np.column_stack([segments.ends, segments.owners])
        self.lines = table.astype(np.float64)[segments.entries]
        self.opaque = segments.of_kind("wall", "door")
        nudged = segments.centres_on(self.opaque)
        self.shape = nudged.shape
        self.nudged = np.ascontiguousarray(np.column_stack([nudged, nudged.any(axis=1)]))
        grades = [min(barrier.cover, Cover.THREE_QUARTERS) for barrier in terrain.barriers]
        self.fences = np.array([*grades, 0], np.uint8) * segments.of_kind("window", "cover")
        ground = segments.mirrored(terrain.ground_array())
        self.solid = np.ascontiguousarray(ground == Ground.WALL)
        self.places = np.zeros((nodes.count, 2), np.int32)
        """Each node's row and column."""
        self.places[segments.nodes] = np.moveaxis(np.indices(ground.shape), 0, -1)
        self.ground = np.ascontiguousarray(_GROUND_GRADES[ground])


class Sight:
    """Sight with one set of doors open."""

    def __init__(
        self, tables: SightTables, open_doors: frozenset[DoorId], near_target: bool, over: bool
    ) -> None:
        """With `over`, it is sight from the air or into it, where low obstacles hide nothing."""
        self._tables, self._segments = tables, tables.segments
        self._grid, self._ground = self._segments.terrain.grid, self._segments.terrain.ground
        walls = tables.opaque.astype(np.uint8) * np.uint8(Cover.FULL)
        walls[list(open_doors)] = 0
        lines, columns, top, pitch, stagger, even = self._segments.rows
        shape = (lines, columns, top, pitch, stagger, even)
        fences, ground = tables.fences, tables.ground
        if over:
            fences, ground = np.zeros_like(fences), np.zeros_like(ground)
        self._low = fences, ground, near_target
        self._scene = (tables.lines, self._segments.starts, walls, tables.nudged, shape)
        self._for_sweep = *self._scene[:-1], *shape

    def sees(self, a: Cell, b: Cell) -> bool:
        if not (self._is_open(a) and self._is_open(b)):
            return a == b
        place = self._segments.place
        return bool(kernels.sees(*self._scene, *place(a), *place(b)))

    def sight_lines(self, eyes: Ints, targets: Ints) -> Bools:
        tables = self._tables
        return kernels.sight_lines(*self._scene, tables.solid, tables.places, eyes, targets)

    def cover(self, attacker: Cell, target: Cell) -> Cover:
        if attacker == target:
            return Cover.NONE
        if not (self._is_open(attacker) and self._is_open(target)):
            return Cover.FULL
        place, low = self._segments.place, self._low
        steps = self._grid.steps_between(attacker, target)
        return _COVERS[kernels.cover(*self._scene, *low, *place(attacker), *place(target), steps)]

    def covers(self, nodes: Nodes, attackers: Ints, targets: Ints) -> kernels.Grades:
        tables, (steps, _) = self._tables, nodes.steps_apart(attackers, targets)
        return kernels.covers(*self._scene, *self._low, tables.places, attackers, targets, steps)

    def field_of_view(self, origin: Cell, radius: int | None) -> Bools:
        # Looking round a room takes less time than a few calls, so this makes none to spare.
        seen, is_mirrored = np.zeros(self._tables.shape, _BOOL), self._segments.order < 0
        row, column = origin if is_mirrored else (origin[1], origin[0])
        if self._is_open(origin):
            if radius is None or radius > _ANY_RADIUS:
                radius = _ANY_RADIUS
            kernels.sweep.function()(*self._for_sweep, row, column, radius, seen)
        elif origin in self._grid:
            seen[row, column] = True
        return seen.T if is_mirrored else seen

    def lit(self, levels: kernels.Grades, lights: Iterable[tuple[Cell, Feet]]) -> kernels.Grades:
        segments, solid = self._segments, self._tables.solid
        row, column = segments.place(Cell(0, 1))  # Which of x and y each is.
        numbers = [n for cell, feet in lights for n in (cell[row], cell[column], feet)]
        levels = segments.mirrored(levels).copy()
        kernels.shine(*self._scene, solid, np.array(numbers, np.int64), levels)
        return segments.mirrored(levels)

    def doors_in_reach(self, cell: Cell) -> frozenset[DoorId]:
        """The doors that have a part in sight within 5 ft of a cell's centre."""
        if not self._is_open(cell):
            return frozenset()
        segments = self._segments
        row, column = segments.place(cell)
        centre = np.array([segments.rows.x(row, column), segments.rows.y(row)])
        scale = np.array([WIDTH, max(self._grid.lattice_scale)])
        found = set()
        for segment in segments.near(centre[0], centre[1], 1):
            door = int(segments.owners[segment])
            if door < 0 or segments.terrain.barriers[door].kind != "door":
                continue
            start, end = (segments.ends[segment].reshape(2, 2) - centre) / scale
            along = end - start
            inset = 1 / 8 / max(1.0, float(np.hypot(*along)))  # Keeps clear of the jambs.
            point = start + along * min(max(-start @ along / (along @ along), inset), 1 - inset)
            x, y = (centre + point * scale).tolist()
            if point @ point <= 1 and kernels.sees_point(*self._scene, row, column, x, y):
                found.add(door)
        return frozenset(found)

    def _is_open(self, cell: Cell) -> bool:
        x, y = cell
        width = self._grid.width
        on_map = 0 <= x < width and 0 <= y < self._grid.height
        return on_map and self._ground[y * width + x] != _WALL
