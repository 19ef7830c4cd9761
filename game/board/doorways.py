"""Steps through doors and windows that no line from centre to centre passes."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

from game.board.nodes import Ints
from game.board.segments import WIDTH, Floats, Segments, nudged_side, side, touches
from game.board.steps import Link, Steps
from game.board.terrain import DoorId

_PLACES = (4, 2, 6, 1, 7)
"""Where to try passing, in eighths of the way along an opening."""


class Doorway(NamedTuple):
    """What a step through a door or a window depends on."""

    doors: frozenset[DoorId]
    """Those that must be open."""
    difficult: bool


def find_doorways(segments: Segments, steps: Steps) -> dict[Link, list[Doorway]]:
    finder = _Finder(segments, steps)
    found = defaultdict(list)
    for barrier, face in finder.openings_without_a_step().items():
        if passage := finder.passage(barrier, face):
            (node, direction), doorway = passage
            found[node, direction].append(doorway)
            other = node + steps.nodes.offsets[direction]
            found[other, steps.nodes.opposites[direction]].append(doorway)
    return dict(found)


class _Finder:
    def __init__(self, segments: Segments, steps: Steps) -> None:
        self.segments, self.steps = segments, steps
        self.walls = segments.of_kind("wall", "impassable")
        self.doors = segments.of_kind("door")
        self.secret = np.zeros_like(self.doors)
        self.secret[[key for key, door in segments.terrain.doors().items() if door.secret]] = True
        self.scale = np.array([WIDTH, max(segments.terrain.grid.lattice_scale)])

    def openings_without_a_step(self) -> dict[int, Ints]:
        """The doors and windows that no ordinary step crosses, each with its longest segment."""
        segments, steps = self.segments, self.steps
        chosen = np.flatnonzero(segments.of_kind("door", "window")[segments.owners])
        ends, owners = segments.ends[chosen], segments.owners[chosen]
        lengths = np.hypot(*((ends[:, 2:] - ends[:, :2]) / self.scale).T)
        order = np.lexsort((-lengths, owners))
        barriers, first = np.unique(owners[order], return_index=True)
        faces = ends[order[first]]
        links = [
            (index, node, node + steps.nodes.offsets[direction])
            for index, barrier in enumerate(barriers.tolist())
            for node, direction in steps.links[barrier]
            if steps.standable.item(node)
            and steps.free.item(node) >> direction & 1
            and steps.gates.get((node, direction), frozenset()) <= {barrier}
        ]
        table = np.array(links, np.int64).reshape(-1, 3)
        cells = steps.nodes.cells(table[:, 1:].ravel())
        row, column = np.array([*map(segments.place, cells)], int).reshape(-1, 2).T
        x, y = segments.rows.x(row, column), segments.rows.y(row)
        sides = _sides(faces[table[:, 0].repeat(2)].T, x, y)
        crossed = {*barriers[table[sides[::2] != sides[1::2], 0]].tolist(), *steps.door_cells}
        pairs = zip(barriers.tolist(), faces, strict=True)
        return {barrier: face for barrier, face in pairs if barrier not in crossed}

    def passage(self, barrier: int, face: Ints) -> tuple[Link, Doorway] | None:
        """The step to allow through an opening, if it has floor on both sides."""
        steps = self.steps
        for eighths in _PLACES:
            point = face[:2] + (face[2:] - face[:2]) * eighths / 8
            find = partial(self._passages_at, barrier, face, point)
            for (node, direction), doorway in self.segments.once((barrier, eighths), find):
                has_floor = steps.standable[[node, node + steps.nodes.offsets[direction]]].all()
                if has_floor and steps.open_ground[node] >> direction & 1:
                    return (node, direction), doorway
        return None

    def _passages_at(self, barrier: int, face: Ints, point: Floats) -> list[tuple[Link, Doorway]]:
        """Neighbours on the two sides that each have a clear way to this point, nearest first."""
        segments, steps, rows = self.segments, self.steps, self.segments.rows
        row, column = int((point[1] - rows.top) // rows.pitch), int(point[0] // WIDTH)
        around = np.mgrid[row - 1 : row + 3, column - 2 : column + 3].reshape(2, -1)
        on_map = ((around.T >= 0) & ((rows.lines, rows.columns) > around.T)).all(axis=1)
        lines, columns = around[:, on_map]
        x, y, nodes = rows.x(lines, columns), rows.y(lines), segments.nodes[lines, columns]
        near = segments.near(point[0], point[1], 3)
        owners = segments.owners[near]
        px, py, qx, qy = (segments.ends[near] - np.tile(point, 2)).T
        dx, dy = point[0] - x, point[1] - y
        ends = segments.ends[near] - np.stack([x, y, x, y], axis=1)[:, None]
        met = touches(ends, dx[:, None], dy[:, None], True) & (side(px, py, qx, qy) != 0)
        # Another secret door counts as the wall that a view has for it, or the two would differ.
        walls = self.walls[owners] | (self.secret[owners] & (owners != barrier))
        clear = ~(met & walls).any(axis=1)
        sides, distance = _sides(face, x, y), np.hypot(dx / self.scale[0], dy / self.scale[1])
        near_side, far_side = (np.flatnonzero(clear & (sides * n > 0)).tolist() for n in (1, -1))
        nodes = nodes.tolist()
        pairs = [
            (distance[a] + distance[b], a, b, direction)
            for a in near_side
            for b in far_side
            if (direction := steps.nodes.directions.get(nodes[b] - nodes[a])) is not None
        ]
        # A door that lies over this one shuts the way too.
        over = (side(px, py, qx, qy) == 0) & (px * qx + py * qy < 0)
        is_door, passages = self.doors[owners] & ~walls, []
        for _, a, b, direction in sorted(pairs):
            doors = frozenset(owners[(met[a] | met[b] | over) & is_door].tolist())
            passages.append(((nodes[a], direction), Doorway(doors, not self.doors[barrier])))
        return passages


def _sides(face: Ints, x: Ints, y: Ints) -> Ints:
    sides: Ints = nudged_side(face[2] - face[0], face[3] - face[1], x - face[0], y - face[1])
    return sides
