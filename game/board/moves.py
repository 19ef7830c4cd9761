"""Where a figure of one size may stand and step, with one set of doors open."""

from collections.abc import Iterator

import numpy as np

from game.board.doorways import Doorway, find_doorways
from game.board.nodes import Node, Nodes, ahead
from game.board.segments import Bools, Segments
from game.board.steps import Link, Masks, Steps
from game.board.terrain import DoorId
from game.grid.footprints import Size

NO_DOORS: frozenset[DoorId] = frozenset()


class MoveTables:
    """What movement needs of a terrain, whichever doors are open."""

    def __init__(self, segments: Segments, nodes: Nodes) -> None:
        self.nodes = nodes
        self.steps = steps = Steps(segments, nodes)
        self.doorways = find_doorways(segments, steps)
        self.ungated = steps.free.copy()
        for node, direction in steps.gates:
            self.ungated[node] &= 255 ^ 1 << direction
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


class Moves:
    """By a figure's own node: whether it `fits`, its `exits`, and which of those are `rough`."""

    def __init__(self, tables: MoveTables, open_doors: frozenset[DoorId], size: Size) -> None:
        self.nodes = tables.nodes
        self.footprint = self.nodes.footprint(size)
        steps = tables.steps
        self.fits: Bools = steps.standable.copy()
        for door, cells in steps.door_cells.items():
            if door not in open_doors:
                self.fits[list(cells)] = False
        self.exits: Masks = tables.ungated.copy()
        for door in open_doors:
            for node, direction in steps.links[door]:
                if steps.gates[node, direction] <= open_doors:
                    self.exits[node] |= steps.free[node] & 1 << direction
        self.rough: Masks = tables.rough.copy()
        if len(self.footprint) == 1:
            self._add_doorways(tables.doorways, open_doors)
        else:
            self._widen()

    def _add_doorways(
        self, doorways: dict[Link, list[Doorway]], open_doors: frozenset[DoorId]
    ) -> None:
        for (node, direction), ways in doorways.items():
            usable = [way.difficult for way in ways if way.doors <= open_doors]
            if usable and not self.exits[node] >> direction & 1:
                self.exits[node] |= 1 << direction
                self.rough[node] |= all(usable) << direction

    def _widen(self) -> None:
        """Turn the masks of one cell into those of the whole footprint."""
        offsets = self.nodes.offsets
        fits, exits, rough = self.fits.copy(), self.exits.copy(), np.zeros_like(self.rough)
        for part in self.footprint:
            inward = sum(1 << i for i, step in enumerate(offsets) if part + step in self.footprint)
            own = ahead(self.exits, part)
            fits &= ahead(self.fits, part) & (own & inward == inward)
            exits &= own
            rough |= ahead(self.rough, part) & 255 - inward
        for direction, offset in enumerate(offsets):
            exits &= ~((~ahead(fits, offset)).view(np.uint8) << direction)
        self.fits, self.exits, self.rough = fits, exits, rough
