"""Where a figure of one size may stand and step, with one set of doors open."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board.doorways import Doorway, find_doorways
from game.board.nodes import Ints, Node, Nodes, ahead
from game.board.segments import Bools, Segments
from game.board.steps import Link, Masks, Steps, masks_of
from game.board.terrain import DoorId
from game.board.travel import CLIFF, Travel
from game.grid.cells import CELL_FEET
from game.grid.footprints import Size

NO_DOORS: frozenset[DoorId] = frozenset()


class Tolls(NamedTuple):
    """The halves to add to each `[node, direction]` for doors or ledges, and the most of them."""

    halves: NDArray[np.int32]
    most: int


NO_TOLLS = Tolls(np.zeros((0, 8), np.int32), 0)


def _table(rows: Iterable[tuple[int, ...]], columns: int) -> Ints:
    return np.array(list(rows), np.int64).reshape(-1, columns)


class MoveTables:
    """What movement needs of a terrain, whichever doors are open."""

    def __init__(self, segments: Segments, nodes: Nodes, steps: Steps) -> None:
        self.nodes, self.steps, self.terrain = nodes, steps, segments.terrain
        self.doorways = find_doorways(segments, steps)
        ways = [(link, way) for link, each in self.doorways.items() for way in each]
        # As tables, so that moving one door among hundreds takes no loop over them.
        self.door_cells = _table(((d, n) for d, on in steps.door_cells.items() for n in on), 2)
        """Rows of (door, node)."""
        self.gates = _table(((d, *link) for link, doors in steps.gates.items() for d in doors), 3)
        """Rows of (door, node, direction)."""
        self.passages = _table(((way.difficult, *link) for link, way in ways), 3)
        """Rows of (whether it is difficult, node, direction), for the doorways."""
        self.passage_doors = _table(((d, n) for n, (_, w) in enumerate(ways) for d in w.doors), 2)
        """Rows of (door, passage)."""
        self.barriers = len(segments.terrain.barriers)
        self.rough = steps.fenced.copy()
        for direction, offset in enumerate(nodes.offsets):
            self.rough |= ahead(steps.difficult, offset).view(np.uint8) << direction

    def ways(self, link: Link) -> list[Doorway]:
        """The ways in which a figure of one cell can make a step."""
        node, direction = link
        ways = self.doorways.get(link, [])
        if self.steps.free[node] >> direction & 1:
            return [Doorway(self.steps.gates.get(link, NO_DOORS), False), *ways]
        return ways

    def links_within(self, cells: list[Node]) -> Iterator[Link]:
        for node in cells:
            for direction, offset in enumerate(self.nodes.offsets):
                if node + offset in cells:
                    yield node, direction

    def closes_on(self, door: DoorId, cells: list[Node]) -> bool:
        if not self.steps.door_cells.get(door, NO_DOORS).isdisjoint(cells):
            return True
        return any(door in self.steps.gates.get(link, ()) for link in self.links_within(cells))

    def doors_needed(self, link: Link, size: Size) -> list[frozenset[DoorId]]:
        """Each set of doors that allows a step when open: none if more than doors bar it."""
        node, direction = link
        under = [node + offset for offset in self.nodes.footprint(size)]
        if len(under) == 1:
            return [way.doors for way in self.ways(link)]
        links = [(cell, direction) for cell in under]
        links += self.links_within([cell + self.nodes.offsets[direction] for cell in under])
        if not all(self.steps.free[cell] >> way & 1 for cell, way in links):
            return []
        return [NO_DOORS.union(*(self.steps.gates.get(each, NO_DOORS) for each in links))]


def _behind(closed: Bools, table: Ints) -> Ints:
    """The rows that begin with a closed door."""
    rows: Ints = table[closed[table[:, 0]]]
    return rows


class Moves:
    """A figure's steps, by its own node: whether it `fits`, its `exits`, and which are `rough`."""

    def __init__(
        self, tables: MoveTables, open_doors: frozenset[DoorId], size: Size, slowest_cell: bool,
        travel: Travel,
    ) -> None:  # fmt: skip
        self.nodes = tables.nodes
        self.footprint = self.nodes.footprint(size)
        closed = np.ones(tables.barriers, np.bool_)
        closed[list(open_doors)] = False
        self.fits: Bools = tables.steps.standable.copy()
        self.fits[_behind(closed, tables.door_cells)[:, 1]] = False
        self.exits: Masks = tables.steps.free & ~masks_of(self.nodes, _behind(closed, tables.gates))
        self.rough: Masks = tables.rough.copy()
        if len(self.footprint) == 1:
            shut = _behind(closed, tables.passage_doors)[:, 1]
            self._add_passages(np.delete(tables.passages, shut, axis=0))
        else:
            self._widen(slowest_cell)
        self.ledges = self._price_ledges(tables, travel) if tables.terrain.heights else NO_TOLLS

    def _price_ledges(self, tables: MoveTables, travel: Travel) -> Tolls:
        """A figure stands on the highest ground under it. Cliffs are taken out of its exits."""
        nodes, terrain = self.nodes, tables.terrain
        heights, stairs = nodes.layer(terrain.height_array()), np.zeros(nodes.count, np.bool_)
        stairs[nodes.of_all(terrain.stairs())] = True
        level = np.max([ahead(heights, part) for part in self.footprint], 0).clip(travel.height)
        stairs = np.any([ahead(stairs, part) for part in self.footprint], 0)
        rise = np.array([ahead(level, offset) for offset in nodes.offsets]) - level
        rise *= ~(stairs | np.array([ahead(stairs, offset) for offset in nodes.offsets]))
        halves = np.zeros((nodes.count, 8), np.int32)
        halves[:, : len(rise)] = (travel.ledge_feet(rise) // CELL_FEET * 2).T
        self.rough &= ~np.packbits(rise != 0, axis=0, bitorder="little")[0]
        if not travel.scales_cliffs:
            self.exits &= ~np.packbits(abs(rise) >= CLIFF, axis=0, bitorder="little")[0]
        return Tolls(halves, int(halves.max()))

    def _add_passages(self, passages: Ints) -> None:
        gained = masks_of(self.nodes, passages) & ~self.exits
        self.exits |= gained
        self.rough |= gained & ~masks_of(self.nodes, passages[passages[:, 0] == 0])

    def _widen(self, slowest_cell: bool) -> None:
        """Turn the masks of one cell into those of the whole footprint."""
        offsets = self.nodes.offsets
        fits, exits, rough = self.fits.copy(), self.exits.copy(), np.zeros_like(self.rough)
        for part in self.footprint:
            inward = sum(1 << i for i, step in enumerate(offsets) if part + step in self.footprint)
            own = ahead(self.exits, part)
            fits &= ahead(self.fits, part) & (own & inward == inward)
            exits &= own
            rough |= ahead(self.rough, part) & (255 if slowest_cell else 255 - inward)
        for direction, offset in enumerate(offsets):
            exits &= ~((~ahead(fits, offset)).view(np.uint8) << direction)
        self.fits, self.exits, self.rough = fits, exits, rough
