"""Zones as a `Space`. A figure has a spot to be drawn on, but only its zone counts."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import cast

import numpy as np

from game.battle.model.commands import Refusal
from game.battle.model.events import DoorMoved, EngagementsSet, Event, Shifted
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.space import Path, Provoking, Step, Stride, Way
from game.board.board import board_for
from game.board.segments import Bools
from game.board.templates import Corner, Template
from game.board.terrain import Cover, DoorId
from game.board.zone_links import ZoneId
from game.board.zones import Sightline, Zone, Zones, zones_of
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.footprints import footprint, middle
from game.rules.spaces.zone_spots import Spots
from game.rules.spaces.zone_ways import Trip, Ways, half_move, link_feet

MOST_ATTACKERS = 8
ZONE_FEET: Feet = 30
"""How much of a power's range it takes to carry one zone further."""

_NO_ZONE = Refusal("no zone", "That is in no zone.")
_NO_HEIGHT = Refusal("no height", "By zones, height is not counted.")


@lru_cache(maxsize=128)
def _zones_seen_from(zones: Zones, eye: ZoneId, open_doors: frozenset[DoorId]) -> Bools:
    """Whole zones, as the rules have it, with the doorways that open onto them."""
    seen = np.zeros((zones.grid.height, zones.grid.width), np.bool_)
    sees = board_for(zones.terrain, open_doors).sees
    for key in zones.sightlines(eye, open_doors):
        for cell in zones.all[key].cells:
            beside = (near for near in zones.grid.neighbours(cell) if not zones.at(near))
            for x, y in (cell, *(near for near in beside if sees(cell, near))):
                seen[y, x] = True
    return seen


class ZoneSpace:
    has_cells = False

    def __init__(self, state: State) -> None:
        self.state = state
        self.grid = state.terrain.grid
        self.zones = zones_of(state.terrain)
        self.spots = Spots(state, self.zones)
        self.ways = Ways(state, self.zones, self.spots)

    def zone(self, at: Position) -> Zone:
        return self.zones.nearest(cast(Cell, at))

    def _together(self, a: Position, b: Position) -> bool:
        return self.zone(a) is self.zone(b)

    def sightline(self, eye: Position, target: Position) -> Sightline | None:
        seen = self.zones.sightlines(self.zone(eye).id, self.state.open_doors)
        return seen.get(self.zone(target).id)

    def zones_apart(self, a: Figure, b: Figure) -> int | None:
        """By the openings that are seen through, if there is sight. None if nothing joins them."""
        if line := self.sightline(a.at, b.at):
            return line.links
        return self.zones.links_between(self.zone(a.at).id, self.zone(b.at).id)

    def cells(self, figure: Figure) -> Sequence[Cell]:
        return footprint(self.grid, figure.cell, figure.stats.size)

    # Range and cover

    def feet_between(self, a: Figure, b: Figure) -> Feet:
        """Good only for telling who is nearer."""
        if (links := self.zones_apart(a, b)) == 0:
            return CELL_FEET if self._are_paired(a, b) else 2 * CELL_FEET
        return ZONE_FEET * (links or len(self.zones.all))

    def elevation(self, figure: Figure) -> Feet:
        """Height is not counted: a flyer swoops as it fights, and so is met like anyone else."""
        return 0

    def is_aloft(self, figure: Figure) -> bool:
        return False

    def range_band(self, attacker: Figure, target: Figure, ends: Sequence[Feet]) -> int | None:
        links = self.zones_apart(attacker, target)
        return links if links is not None and links < len(ends) else None

    def cover(self, attacker: Figure, target: Figure, reach: Feet | None = None) -> Cover:
        line = self.sightline(attacker.at, target.at)
        return line.cover if line else Cover.FULL

    def field_of_view(self, figure: Figure, sight: Feet | None) -> Bools:
        return _zones_seen_from(self.zones, self.zone(figure.at).id, self.state.open_doors)

    def in_range(self, user: Figure, target: Figure, feet: Feet) -> bool:
        return feet > 0 and self._carries(user, target.at, feet)

    def _carries(self, user: Figure, to: Position, feet: Feet) -> bool:
        line = self.sightline(user.at, to)
        return line is not None and line.links <= feet // ZONE_FEET

    def template(
        self, user: Figure, power: Power, aim: Position, corner: Corner
    ) -> Template | Refusal:
        assert power.area is not None
        if not isinstance(aim, Cell) or (zone := self.zones.at(aim)) is None:
            return _NO_ZONE
        if power.area == "burst" and not power.range:
            return Template("burst", power.size, user.cell)
        if self.sightline(user.at, aim) is None:
            return Refusal("no sight", f"{user.name} cannot see into {zone.name}.")
        if not self._carries(user, aim, power.range or power.size):
            return Refusal("out of range", f"{power.name} does not reach {zone.name}.")
        return self.burst(power.size, aim, corner)

    def burst(self, feet: Feet, cell: Cell, corner: Corner) -> Template:
        return Template("burst", feet, cell)

    def area(self, template: Template) -> frozenset[Cell]:
        return self.neighbourhood(template.aim or template.origin)

    def catches(self, template: Template, figure: Figure) -> bool:
        return not self.area(template).isdisjoint(self.cells(figure))

    def neighbourhood(self, centre: Position) -> frozenset[Cell]:
        zone = self.zones.at(cast(Cell, centre))
        return zone.cells if zone else frozenset()

    def overlapping(self, figure: Figure, cells: Iterable[Cell]) -> Sequence[Position]:
        return [at for at in sorted(cells) if self.zones.fits(at, figure.stats.size)]

    # Engagements

    def _are_paired(self, a: Figure, b: Figure) -> bool:
        pairs = self.state.engagements
        return (a.id, b.id) in pairs or (b.id, a.id) in pairs

    def opponents(self, figure: Figure) -> list[Figure]:
        """Those locked in melee with it, whether or not they can strike."""
        enemies = self.state.enemies_of(figure) if self.state.engagements else ()
        return [e for e in enemies if self._are_paired(e, figure) and self.engages(e, figure)]

    def enemies_near(self, figure: Figure) -> list[Figure]:
        return self.state.enemies_of(figure)

    def engages(self, enemy: Figure, figure: Figure) -> bool:
        # A withdrawal's fly-bys are struck as if from where the turn began, broken off or not.
        turn = self.state.turn
        as_it_began = (
            turn is not None
            and turn.stepped
            and (turn.figure, turn.began_at) == (figure.id, figure.at)
            and enemy.id in turn.engaged_at_start
        )
        paired = as_it_began or self._are_paired(enemy, figure)
        return paired and self._together(enemy.at, figure.at)

    def enemies_in_reach(self, figure: Figure, reach: Feet) -> list[Figure]:
        return [e for e in self.state.enemies_of(figure) if self.reaches(figure, e, reach)]

    def reaches(self, attacker: Figure, target: Figure, reach: Feet) -> bool:
        return self._together(attacker.at, target.at) and not self.kept_off(attacker, target)

    def kept_off(self, attacker: Figure, target: Figure) -> str | None:
        """Why it cannot attack a figure in its own zone, if it cannot."""
        if target.hidden or self.engages(attacker, target):
            return None
        if len(self.opponents(target)) >= MOST_ATTACKERS:
            return f"{target.name} has eight attackers already."
        turn = self.state.turn
        mid_attack = turn is not None and turn.figure == attacker.id and bool(turn.attacks)
        if (mid_attack or not self.state.house.fighting_withdrawal) and self.opponents(attacker):
            return f"{attacker.name} is engaged, and cannot turn on a new enemy now."
        return None

    def provokes(
        self, enemy: Figure, mover: Figure, to: Position | None, height: Feet | None = None
    ) -> bool:
        return self.engages(enemy, mover)

    def closes_on(self, enemy: Figure, mover: Figure, to: Position) -> bool:
        return False

    def provoking(self, enemy: Figure, mover: Figure) -> Provoking:
        return Provoking(self.within_reach_of(enemy, mover, enemy.stats.reach), ())

    def within_reach_of(self, enemy: Figure, mover: Figure, reach: Feet) -> Iterable[Position]:
        return [mover.at] if self.engages(enemy, mover) else []

    def is_beyond(self, start: Position, end: Position, feet: Feet, safe: Feet) -> bool:
        return not self._together(start, end) or feet > half_move(self.state.current()[0])

    def _without(self, key: FigureId) -> frozenset[tuple[FigureId, FigureId]]:
        return frozenset(pair for pair in self.state.engagements if key not in pair)

    def closing_in(self, attacker: Figure, target: Figure) -> Sequence[Event]:
        """Turning on a new enemy breaks off from the old ones."""
        if self._are_paired(attacker, target):
            return ()
        engaged = EngagementsSet(self._without(attacker.id) | {(attacker.id, target.id)})
        spot = self.spots.beside(attacker, target)
        return [Shifted(attacker.id, spot), engaged] if spot and spot != attacker.at else [engaged]

    def stepping(self, mover: Figure, to: Position) -> Sequence[Event]:
        link, left = self.ways.link(mover, mover.cell, cast(Cell, to)), self._without(mover.id)
        doors = sorted(link.doors - self.state.open_doors) if link else []
        parting = [EngagementsSet(left)] if left != self.state.engagements else []
        return [*parting, *(DoorMoved(door, True, mover.id) for door in doors)]

    # Movement

    def half_move(self, figure: Figure, usual: Feet) -> Feet:
        return min(figure.speed, half_move(figure))

    def chore_feet(self, figure: Figure, usual: Feet) -> Feet:
        return half_move(figure)

    def stride(self, mover: Figure, to: Position, odd_diagonal: bool) -> Stride | Refusal:
        if refusal := self.room_for(mover, to):
            return refusal
        if to == mover.at:
            return Refusal("barred", f"{mover.name} is there already.")
        if self._together(mover.at, to):
            return Stride(self._breaking_off(mover), False)
        if link := self.ways.link(mover, mover.cell, cast(Cell, to)):
            return Stride(link_feet(mover, link), False)
        start, end = self.zone(mover.at).name, self.zone(to).name
        return Refusal("barred", f"There is no way from {start} straight to {end}.")

    def swoop(
        self, mover: Figure, to: Position, odd_diagonal: bool, rise: Feet
    ) -> Stride | Refusal:
        return _NO_HEIGHT

    def leap(self, mover: Figure, to: Position, odd_diagonal: bool) -> Stride | Refusal:
        return _NO_HEIGHT

    def _breaking_off(self, mover: Figure) -> Feet:
        """What a step inside the zone costs. Only a path's first can be out of a melee."""
        is_first = self.state.figures.get(mover.id, mover).at == mover.at
        return half_move(mover) if is_first and self.opponents(mover) else 0

    def straight_runs(
        self, mover: Figure, ends: Collection[Position]
    ) -> Iterable[tuple[Position, ...]]:
        return ()

    def ruggedness(self, mover: Figure, to: Position) -> int | None:
        return None

    def room_for(self, figure: Figure, at: Position) -> Refusal | None:
        if not isinstance(at, Cell) or self.zones.at(at) is None:
            return _NO_ZONE
        if self.zones.fits(at, figure.stats.size):
            return None
        if self.zones.fits(at, "medium"):
            return Refusal("too big", f"{figure.name} is too big to stand there.")
        return Refusal("no footing", "No one can stand there.")

    def occupants(self, figure: Figure, at: Position) -> list[Figure]:
        return self.spots.occupants(figure, cast(Cell, at))

    def in_the_way(self, mover: Figure, at: Position) -> list[Figure]:
        return [f for f in self.occupants(mover, at) if f.side != mover.side and not f.is_helpless]

    def room_near(self, figure: Figure) -> Position | None:
        return self.spots.nearest(figure, self.zone(figure.at), self.grid.centre(figure.cell))

    def outwards(self, start: Cell) -> Iterable[Cell]:
        zone, centre = self.zones.at(start), self.grid.centre
        floor = zone.floor if zone else ()
        return sorted(floor, key=lambda cell: round(math.dist(centre(cell), centre(start)), 6))

    def is_at_edge(self, figure: Figure) -> bool:
        return self.zone(figure.at).id in self.zones.at_edge

    def doors_beside(self, figure: Figure) -> Sequence[DoorId]:
        exits = self.zones.exits[self.zone(figure.at).id]
        return sorted({door for link in exits for door in link.doors})

    def in_doorway(self, door: DoorId) -> Figure | None:
        return None

    def paths(
        self,
        mover: Figure,
        odd_diagonal: bool,
        threats: Mapping[Position, int],
        *,
        limit: Feet | None,
        step_threats: Mapping[Step, int] | None = None,
        via: Sequence[Position] = (),
        goal: Position | None = None,
    ) -> Mapping[Position, Sequence[Path]]:
        """To the goal, or else to one spot in each zone: in its own, one to break off to."""
        trips = [Trip(0, 0, ())]
        for stop in (*via, goal) if goal else via:
            if self.room_for(mover, stop):
                return {}
            there = self.ways.onward(mover, trips, threats, limit).get(self.zone(stop).id, [])
            trips = [self._ending_at(mover, trip, cast(Cell, stop), threats) for trip in there]
        fronts = [trips]
        if goal is None:
            fronts = list(self.ways.onward(mover, trips, threats, limit).values())
            here = middle(self.grid, mover.cell, mover.stats.size)
            may_break_off = not via and self.opponents(mover)
            if may_break_off and (spot := self.spots.apart(mover, self.zone(mover.at), here)):
                fronts.append([self._ending_at(mover, trips[0], spot, threats)])
        found: dict[Position, list[Path]] = {}
        for feet, bits, steps in (trip for front in fronts for trip in front):
            if limit is None or feet <= limit:
                path = Path(steps, feet, bits.bit_count())
                found.setdefault((mover.at, *steps)[-1], []).append(path)
        return found

    def _ending_at(
        self, mover: Figure, trip: Trip, stop: Cell, threats: Mapping[Position, int]
    ) -> Trip:
        """The trip, on this spot of the zone where it ends."""
        before = trip.steps[:-1]
        if stop == (mover.at, *before)[-1]:
            return trip._replace(steps=before)
        if trip.steps:
            return trip._replace(steps=(*before, stop))
        return Trip(self._breaking_off(mover), threats.get(mover.at, 0), (stop,))

    def way_towards(
        self, mover: Figure, odd_diagonal: bool, enemies: Sequence[Figure], door_feet: Feet
    ) -> Way:
        reached = self.ways.onward(mover, [Trip(0, 0, ())], {}, None)
        theirs = {self.zone(enemy.at).id for enemy in enemies}

        def gap(zone: int) -> int:
            links = (self.zones.links_between(zone, other) for other in theirs)
            return min((n for n in links if n is not None), default=len(self.zones.all))

        best = min(reached, key=lambda zone: (gap(zone), reached[zone][0].feet, zone))
        return Way(reached[best][0].steps, None)
