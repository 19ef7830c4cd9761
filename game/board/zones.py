"""A map cut into zones: which zone a cell is in, and what is reached and seen from each."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from game.board.board import Board
from game.board.terrain import Cover, DoorId, Ground, Terrain
from game.board.zone_links import Link, ZoneId, find_links, find_stairs, midmost
from game.grid.cells import Cell
from game.grid.footprints import Size, footprint

FURTHEST_SIGHT = 2


class Zone(NamedTuple):
    """A named part of a map, within which distance is not measured."""

    id: ZoneId
    name: str
    cells: frozenset[Cell]
    floor: tuple[Cell, ...]
    """Where a figure can stand."""


class Sightline(NamedTuple):
    """How many links away a zone is seen, and behind what cover."""

    links: int
    cover: Cover


class Zones:
    """A terrain's zones, and the links between them."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.grid = terrain, terrain.grid
        self._shut = Board(terrain, frozenset())
        marked: dict[str, set[Cell]] = {}
        for area in terrain.areas:
            if area.kind == "zone":
                marked.setdefault(area.name, set()).update(c for c in area.cells if c in self.grid)
        # Where zones overlap the smaller has the ground, so a stage can be drawn over its hall.
        largest_first = sorted(enumerate(marked.values()), key=lambda zone: -len(zone[1]))
        self._ids = {cell: key for key, cells in largest_first for cell in cells}
        self.all = tuple(self._zone(key, *zone) for key, zone in enumerate(marked.items()))
        self.sightlines = lru_cache(256)(self._sightlines)
        self.spots = lru_cache(256)(self._spots)

    def _zone(self, key: ZoneId, name: str, marked: set[Cell]) -> Zone:
        cells = frozenset(cell for cell in marked if self._ids[cell] == key)
        return Zone(key, name, cells, tuple(filter(self._is_floor, sorted(cells))))

    def _is_floor(self, cell: Cell) -> bool:
        return self._shut.can_stand(cell) and self.terrain.ground_at(cell) != Ground.WINDOW

    def at(self, cell: Cell) -> Zone | None:
        key = self._ids.get(cell)
        return None if key is None else self.all[key]

    def nearest(self, cell: Cell) -> Zone:
        """The cell's own zone, if it is in one."""
        if cell not in self._ids:
            cell = min(self._ids, key=lambda other: (self.grid.steps_between(cell, other), other))
        return self.all[self._ids[cell]]

    def middle(self, zone: Zone) -> Cell:
        return midmost(self.grid, zone.floor or sorted(zone.cells))

    def _spots(self, key: ZoneId, size: Size) -> frozenset[Cell]:
        """Where a figure of this size stands wholly inside the zone."""
        floor = frozenset(self.all[key].floor)
        return frozenset(
            at
            for at in floor
            if floor.issuperset(footprint(self.grid, at, size)) and self._shut.can_stand(at, size)
        )

    def fits(self, at: Cell, size: Size) -> bool:
        return at in self._ids and at in self.spots(self._ids[at], size)

    @cached_property
    def links(self) -> tuple[Link, ...]:
        floor = {cell: zone.id for zone in self.all for cell in zone.floor}
        return (*find_links(self.terrain, floor), *find_stairs(self.terrain, self._ids))

    @cached_property
    def exits(self) -> tuple[tuple[Link, ...], ...]:
        """For each zone its links, turned to lead out of it."""
        both_ways = [*self.links, *(link.reversed() for link in self.links)]
        return tuple(tuple(w for w in both_ways if w.zones[0] == zone.id) for zone in self.all)

    @cached_property
    def at_edge(self) -> frozenset[ZoneId]:
        return frozenset(zone.id for zone in self.all if any(map(self.grid.on_edge, zone.floor)))

    def _sightlines(self, key: ZoneId, open_doors: frozenset[DoorId]) -> dict[ZoneId, Sightline]:
        """The zones in sight, each by the fewest openings and then the least cover."""
        seen = {key: Sightline(0, Cover.NONE)}
        for links in range(1, FURTHEST_SIGHT + 1):
            for zone, so_far in list(seen.items()):
                for link in self.exits[zone] if so_far.links == links - 1 else ():
                    if link.kind != "stairs" and link.doors <= open_doors:
                        cover = Cover.HALF if link.kind == "window" else Cover.NONE
                        line = Sightline(links, max(so_far.cover, cover))
                        seen[link.zones[1]] = min(line, seen.get(link.zones[1], line))
        return seen

    def links_between(self, start: ZoneId, end: ZoneId) -> int | None:
        """The fewest, shut or not."""
        reached = {start}
        for links in range(len(self.all)):
            if end in reached:
                return links
            reached |= {link.zones[1] for zone in reached for link in self.exits[zone]}
        return None


zones_of = lru_cache(maxsize=8)(Zones)


def zone_faults(terrain: Terrain) -> str | None:
    """Why no battle can be fought by zones on this map."""
    zones = zones_of(terrain).all
    if not zones:
        return "the map has no zones"
    bare = next((zone for zone in zones if not zone.floor), None)
    return None if bare is None else f"the zone '{bare.name}' has no floor to stand on"
