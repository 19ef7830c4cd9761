"""Finds where zones join: open borders, doors, windows, drops and stairs."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Literal, NamedTuple, TypeAlias

from game.board.board import Board
from game.board.terrain import DoorId, Ground, Terrain
from game.grid.cells import Cell
from game.grid.grid import Axial, Grid

ZoneId: TypeAlias = int
LinkKind: TypeAlias = Literal["open", "door", "window", "drop", "stairs"]
"""A drop, such as a railing or a chasm, is seen across but not crossed."""

_THICKEST = 2
"""How many cells of doorway, or of no zone, may lie between two zones that are joined."""


class Link(NamedTuple):
    """A way between two zones."""

    kind: LinkKind
    zones: tuple[ZoneId, ZoneId]
    ends: tuple[Cell, Cell]
    """A cell in each of the zones."""
    doors: frozenset[DoorId] = frozenset()
    """Those that stand in it."""
    name: str = ""

    def reversed(self) -> "Link":
        return self._replace(zones=self.zones[::-1], ends=self.ends[::-1])


def find_links(terrain: Terrain, floor: Mapping[Cell, ZoneId]) -> list[Link]:
    """One for each opening, from the lower zone to the higher."""
    finder, grid = _Finder(terrain, floor), terrain.grid
    crossings = defaultdict(list)
    for cell in floor:
        for step in grid.steps:
            if link := finder.crossing(cell, step):
                crossings[link.kind, link.zones, link.doors].append(link)
    links = [_midmost(grid, run) for alike in crossings.values() for run in _runs(grid, alike)]
    return [link for link in links if not any(_outdoes(other, link) for other in links)]


def find_stairs(terrain: Terrain, zone_at: Mapping[Cell, ZoneId]) -> Iterator[Link]:
    """Stairs of one name join every zone that they are marked in."""
    flights: dict[str, dict[ZoneId, list[Cell]]] = defaultdict(lambda: defaultdict(list))
    for area in terrain.areas:
        for cell in area.cells if area.kind == "stairs" else ():
            if cell in zone_at:
                flights[area.name][zone_at[cell]].append(cell)
    for name, parts in flights.items():
        feet = {zone: midmost(terrain.grid, cells) for zone, cells in parts.items()}
        for a, b in combinations(sorted(feet), 2):
            yield Link("stairs", (a, b), (feet[a], feet[b]), name=name)


def midmost(grid: Grid, cells: Sequence[Cell]) -> Cell:
    xs, ys = zip(*map(grid.centre, cells), strict=True)
    centre = math.fsum(xs) / len(cells), math.fsum(ys) / len(cells)
    return min(cells, key=lambda cell: (round(math.dist(grid.centre(cell), centre), 6), cell))


class _Finder:
    def __init__(self, terrain: Terrain, floor: Mapping[Cell, ZoneId]) -> None:
        # With no furniture or fences, a step is difficult only if it passes a window.
        self.kept = [key for key, line in enumerate(terrain.barriers) if line.kind != "cover"]
        barring = {kind for kind in Ground if kind == Ground.WINDOW or not kind.is_passable}
        ground = bytes(kind if kind in barring else Ground.FLOOR for kind in terrain.ground)
        bare = Terrain(terrain.grid, ground, tuple(terrain.barriers[key] for key in self.kept))
        self.shut, self.opened = Board(bare, frozenset()), Board(bare, frozenset(bare.doors()))
        self.grid, self.floor = terrain.grid, floor

    def crossing(self, start: Cell, step: Axial) -> Link | None:
        """The link, if any, that lies straight ahead."""
        run = [start, self.grid.moved(start, step)]
        while run[-1] not in self.floor and len(run) < _THICKEST + 2:
            run.append(self.grid.moved(run[-1], step))
        zones, ends = (self.floor[start], self.floor.get(run[-1], -1)), (start, run[-1])
        if zones[0] >= zones[1]:
            return None
        # Zones that meet only at a corner are not joined, but a door may stand on the slant.
        slanting = not self.grid.is_hex and all(step)
        if slanting and len(run) > 2:
            return None
        doors: set[DoorId] = set()
        window = False
        for a, b in pairwise(run):
            stride = self.opened.step(a, b, "medium", False, "5")
            if stride is None:
                return Link("drop", zones, ends) if not slanting and self.shut.sees(*ends) else None
            window |= stride.difficult
            doors.update(self.kept[key] for key in self.shut.doors_in_way(a, b, "medium"))
        kind: LinkKind = "window" if window else "door" if doors else "open"
        return None if slanting and kind == "open" else Link(kind, zones, ends, frozenset(doors))


def _runs(grid: Grid, crossings: list[Link]) -> Iterator[list[Link]]:
    """Crossings that lie side by side are one opening."""
    left = sorted(crossings, key=lambda link: link.ends)
    while left:
        run = [left.pop(0)]
        for link in run:
            beside = [near for near in left if grid.steps_between(link.ends[0], near.ends[0]) <= 1]
            left = [far for far in left if far not in beside]
            run += beside
        yield run


def _midmost(grid: Grid, run: list[Link]) -> Link:
    start = midmost(grid, [link.ends[0] for link in run])
    from_there = (link for link in run if link.ends[0] == start)
    return min(from_there, key=lambda link: round(math.dist(*map(grid.centre, link.ends)), 6))


def _outdoes(better: Link, link: Link) -> bool:
    if better.zones != link.zones:
        return False
    if link.kind == "drop":
        return better.kind == "open"
    return better.kind == link.kind == "door" and better.doors < link.doors
