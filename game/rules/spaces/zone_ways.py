"""Ways from zone to zone, and what they cost in the mover's own feet."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.board.zone_links import Link, ZoneId
from game.board.zones import Zones
from game.grid.cells import Cell, Feet
from game.rules.spaces.zone_spots import Spots


class Trip(NamedTuple):
    feet: Feet
    threats: int
    """A bit for each enemy that gets a free attack on the way."""
    steps: tuple[Cell, ...]


def half_move(figure: Figure) -> Feet:
    """Two of these fit into any speed, and three into none."""
    return max(1, figure.speed // 2)


def link_feet(figure: Figure, link: Link) -> Feet:
    return max(2, figure.speed) if link.kind == "window" else half_move(figure)


class Ways:
    def __init__(self, state: State, zones: Zones, spots: Spots) -> None:
        self.state, self.zones, self.spots = state, zones, spots

    def _is_passable(self, mover: Figure, link: Link) -> bool:
        shut = (self.state.terrain.barriers[key] for key in link.doors - self.state.open_doors)
        is_crossed = link.kind != "drop" or mover.can_fly or mover.stats.climb > 0
        return is_crossed and not any(door.locked or door.secret for door in shut)

    def link(self, mover: Figure, start: Cell, end: Cell) -> Link | None:
        """The easiest from one spot's zone into the other's, and of those the most direct."""
        centre, goal = self.zones.grid.centre, self.zones.nearest(end).id

        def bother(link: Link) -> tuple[bool, int, float]:
            near, far = map(centre, link.ends)
            walk = round(math.dist(centre(start), near) + math.dist(far, centre(end)), 6)
            return link.kind == "window", len(link.doors - self.state.open_doors), walk

        exits = self.zones.exits[self.zones.nearest(start).id]
        usable = (way for way in exits if way.zones[1] == goal and self._is_passable(mover, way))
        return min(usable, key=bother, default=None)

    def _arrival(self, mover: Figure, link: Link) -> Cell | None:
        """Well inside, so as not to block the picture of the way in."""
        zone, centre = self.zones.all[link.zones[1]], self.zones.grid.centre
        (x, y), (mid_x, mid_y) = centre(link.ends[1]), centre(self.zones.middle(zone))
        return self.spots.apart(mover, zone, ((x + mid_x) / 2, (y + mid_y) / 2))

    def onward(
        self,
        mover: Figure,
        so_far: Sequence[Trip],
        threats: Mapping[Position, int],
        limit: Feet | None,
    ) -> dict[ZoneId, list[Trip]]:
        """For each zone, the trips that no other beats in both feet and threats, cheapest first."""
        fronts: dict[ZoneId, list[Trip]] = {}
        queue = sorted(so_far)
        while queue:
            trip = queue.pop(0)
            here = (mover.cell, *trip.steps)[-1]
            front = fronts.setdefault(zone := self.zones.nearest(here).id, [])
            if any(not other.threats & ~trip.threats for other in front):
                continue
            front.append(trip)
            for beyond in sorted({link.zones[1] for link in self.zones.exits[zone]}):
                if any(not other.threats for other in fronts.get(beyond, ())):
                    continue
                link = self.link(mover, here, self.zones.middle(self.zones.all[beyond]))
                feet = trip.feet + link_feet(mover, link) if link else 0
                if link and (limit is None or feet <= limit) and (to := self._arrival(mover, link)):
                    bits = trip.threats | threats.get(here, 0) | threats.get(to, 0)
                    queue.append(Trip(feet, bits, (*trip.steps, to)))
            queue.sort(key=lambda each: (each.feet, each.threats.bit_count(), len(each.steps)))
        return fronts
