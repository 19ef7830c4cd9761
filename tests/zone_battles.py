"""An inn for tests of battles by zones."""

from msgspec.structs import replace

from game.board.terrain import Area
from game.board.zones import zones_of
from game.grid.cells import Cell
from game.rules.commands import Move
from game.rules.rounds.reordering import GiveTurn
from game.rules.setup.deployment import Placer
from game.rules.spaces.words import place_name
from tests.battles import Fight, figure, state_of
from tests.boards import terrain_from

PLAN = """
    . . . . . . # # # # # # # # # # # # # # # # # # #
    . . . . . . # . . . . . # . . . # . . . # . . . #
    . . . . . . / . . . . . / . . . = . . . # . . . #
    . . . . . . # . . . . . # . . . # . . . # . . . #
    . . . . . . # . . . . . # . . . # . . . # . . . #
    . . . . . . # . . . . . # # # # # # # # # # # # #
    . . . . . . # . . . . . + . . . # # # # # # # # #
    . . . . . . # . . . . . # . . . # # # # # # # # #
    . . . . . . # # # # # # # # # # # # # # # # # # #
"""
BOXES = {
    "Road": (0, 0, 2, 8),
    "Yard": (3, 0, 5, 8),
    "Hall": (7, 1, 11, 7),
    "Dining room": (13, 1, 15, 4),
    "Garden": (17, 1, 19, 4),
    "Store": (13, 6, 15, 7),
    "Loft": (21, 1, 23, 4),
}
FRONT_DOOR, DINING_DOOR, STORE_DOOR = range(3)


def box(left, top, right, bottom):
    return tuple(Cell(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


def inn(layout="square", **store_door):
    """Road, open to Yard, a door to Hall, a door to Dining room, a window to Garden.

    From the Hall, stairs lead to the Loft and a closed door to the Store.
    """
    terrain, _ = terrain_from(PLAN, layout)
    zones = (Area("zone", name, box(*corners)) for name, corners in BOXES.items())
    stairs = Area("stairs", "Ladder", (Cell(7, 7), Cell(21, 1)))
    *doors, last = terrain.barriers
    return replace(terrain, areas=(*zones, stairs), barriers=(*doors, replace(last, **store_door)))


def zone_fight(where, *, turn="A", terrain=None, **changes):
    """`where` gives the letters in each zone. The rest is as for `fight`."""
    terrain, places = terrain or inn(), {}
    state = replace(state_of(terrain, {}), space="zones")
    for zone in zones_of(terrain).all:
        for letter in where.get(zone.name, ""):
            new = figure(len(places), letter, "", **dict(changes.get(letter, {})))
            [places[letter]] = Placer(state).within(new.stats, zone.cells, 1)
            state = state.with_figures([replace(new, at=places[letter], status="standing")])
    state = replace(state_of(terrain, places, **changes), space="zones")
    return ZoneFight(state, sorted(places), turn)


class ZoneFight(Fight):
    def zone(self, letter):
        return place_name(self.state, self[letter].at)

    def spot(self, zone):
        zones = zones_of(self.state.terrain)
        return zones.middle(next(each for each in zones.all if each.name == zone))

    def ways(self):
        """The moves on offer, by the zone in which each ends."""
        paths = self.rules.safest_paths(self.known)
        return {place_name(self.state, at): Move(path) for at, path in paths.items()}

    def go(self, zone):
        """Says who had a free attack on the way."""
        return self.dare(self.ways()[zone])

    def give_turn(self, letter):
        self.roll(GiveTurn(self[letter].id))

    def engage(self, attackers, target, then=None):
        for letter in attackers:
            self.give_turn(letter)
            self.strike(target, 1)
        if then:
            self.give_turn(then)
