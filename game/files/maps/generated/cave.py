"""A cavern of linked chambers, with a lake, a chasm, a stream or fire in it."""

from itertools import pairwise
from random import Random

from game.files.maps.generated import dressing
from game.files.maps.generated.dressing import cells_of, dab, sprinkle
from game.files.maps.generated.site import Site, Unsound, curve, opposite, through_middle
from game.files.maps.painting.building import rock_walls
from game.files.maps.painting.plan import Cell, Place, Plan

_SHELTER = (
    ("rock-column", "stalagmites"),
    ("stalagmites", "stalagmites"),
    ("rocks", "scree"),
    ("rock-column", "stalagmites", "scree"),
    ("stalagmites", "rocks"),
)


class Cave(Site):
    filler = "rock-column"

    def __init__(self, random: Random, hexes: bool) -> None:
        super().__init__(random, hexes, (25, 26))
        self._start: Place = (5.3 - self.across, random.uniform(-2.6, 2.6))
        self._side: Place = (random.uniform(-3, 3), random.uniform(2.7, 3.3) - self.down)
        """The chamber at the top."""
        self._nook: Place = (
            random.uniform(3.2, 4.5) - self.across,
            (self.down - 3.3) * (1 if self._start[1] < 0 else -1),
        )
        self._hollow()
        scene = random.choice((self._lake, self._chasm, self._stream, self._rifts, self._grove))
        scene()
        self.settle(self.cell_at(self._start)[1])
        self._lair()
        foot = self.beside(self.ground["solid"])
        for cell in self.strew("mushrooms", foot, 2):
            self.strew("mushrooms", set(foot).intersection(self.around(cell)), 1)
        self.strew("stalagmites", foot, 2)
        self.strew("scree", foot, 2)
        for shelter in random.sample(_SHELTER, 3):
            self.group(self.emptiest(self.midfield()), *shelter)
        self.finish()

    def _hollow(self) -> None:
        random, start, (x, y) = self.random, self._start, self._side
        mouth = curve((-self.across - 1, start[1] + random.uniform(-3, 3)), start)
        road = through_middle(start, (-3, start[1] * random.uniform(-0.4, 0.6)))
        flank = curve(start, (x - 6, y - 0.4), (x + 6, y - 0.4), opposite(start))
        rough, hollow = self.noise(2.5), set()
        for line, radius in ((road, 1.9), (flank, 1.45), (curve(start, self._nook), 1.3)):
            far = self.distances(line)
            hollow |= {cell for cell in self.cells if far[cell] < radius + rough[cell] * 0.3}
            self.lanes |= {cell for cell in self.cells if far[cell] < radius - 0.3}
        hollow |= self.patch(start, 3.4) | self.patch(self._nook, 2.1, 1.2)
        hollow |= self.patch((0, 0), random.uniform(2.2, 3.6), 1.3)
        hollow |= self.patch(self._side, random.uniform(1.8, 2.6), 1.4)
        hollow &= set(self.whole.grown(-1).cells)
        far = self.distances(mouth)
        hollow |= {cell for cell in self.cells if far[cell] < 1.3}
        self.ground["solid"] = set(self.cells) - hollow
        # Crannies too tight for a Large figure would only be hidden by the crags round them.
        spaces = self.walker("large").spaces.values()
        self.ground["solid"] = set(self.cells) - self.both(c for own in spaces for c in own)

    def _flood(self, water: set[Cell]) -> None:
        water = water - self.ground["solid"]
        shore = self.beside(set(self.cells) - water - self.ground["solid"])
        self.ground["deep"] = water - set(shore) - self.lanes
        self.ground["shallows"] = water - self.ground["deep"]

    def _lake(self) -> None:
        self.objective_name = "The lake shore"
        x, y = self._side
        lake = self.patch((x, y + 1.4), 2, 1.5) & set(self.whole.grown(-1).cells)
        self.ground["solid"] -= lake
        self.lanes -= {cell for cell in lake if 2.2 < abs(self.places[cell][1]) < -y - 0.5}
        self._flood(lake)

    def _stream(self) -> None:
        self.objective_name = "The ford"
        x, y = self._side
        far = self.distances(through_middle((x * 1.4, y - 2), (x + 1, y), (-x * 0.5, y * 0.45)))
        water = {cell for cell in self.whole.grown(-1).cells if far[cell] < 0.85}
        self.ground["solid"] -= water
        self._flood(water | self.patch((x * 1.2, y - 0.6), 1.2, 1.4))

    def _chasm(self) -> None:
        self.objective_name = "The rock bridge"
        x, y = self._side
        far = self.distances(curve((x * 0.3, -2.7), (x * 0.9, y * 0.7), (x * 0.8, y + 1.7)))
        gulf = {cell for cell in self.cells if far[cell] < 1.05 and abs(self.places[cell][1]) > 1.8}
        self.ground["solid"] -= gulf | (set(self.beside(gulf)) & set(self.whole.grown(-1).cells))
        self.ground["chasm"] = gulf
        for cell in self.shuffled(gulf):
            left, right = (cell[0] - 1, cell[1]), (cell[0] + 3, cell[1])
            is_deep = (cell[0] + 1, cell[1]) in gulf and 2.6 < abs(self.places[cell][1]) < 4.2
            if is_deep and self.is_free(left) and self.is_free(right) and not self.props:
                self.place("bridge-n", cell, on=gulf)
                self.bare |= self.both((left, right))

    def _rifts(self) -> None:
        self.objective_name = "The fire pits"
        spot = self.random.uniform(-4, 2), -4
        opened = self.patch((spot[0] + 0.5, -3), 2.3) & set(self.whole.grown(-1).cells)
        self.ground["solid"] -= opened
        self.lanes -= opened
        if not self.place("rift", self.cell_at(spot)):
            raise Unsound

    def _grove(self) -> None:
        self.objective_name = "The mushroom ring"
        far = self.distances([(0, 0)])
        self.strew("mushrooms", (cell for cell in self.cells if 2.1 < far[cell] < 3.1), 4)
        self._flood(self.patch(self._side, 1.1, 1.5))

    def _lair(self) -> None:
        """Somebody's camp at one end, and something's den at the other."""
        fire = self.cell_at(self._nook)
        self.lanes -= self.both([fire])
        if self.random.random() < 0.7 and self.place("campfire", fire, "brazier"):
            self.bare |= self.both(self.around(fire))
        nook = self.patch(self._nook, 3).intersection(self.beside(self.ground["solid"]))
        nook = {cell for cell in nook if self.places[cell][0] < 0}
        self.strew("baggage barrels woodpile", nook, 2, "rocks stalagmites")
        self.strew("sacks chest", nook, 1, "chest urns")

    def dress(self, plan: Plan) -> None:
        solid, gulf = self.ground["solid"], sorted(self.ground["chasm"])
        water = self.ground["shallows"] | self.ground["deep"]
        floor = self.floor() - water - set(gulf)
        plan.brush("Cave floor", "cave-floor", plan.cells)
        for fire in cells_of(self, "campfire"):
            dab(plan, "Wear", "dirt", map(plan.centre, [fire, *self.around(fire)]), 1.2)
        sprinkle(plan, "Wear", {"shade": 0.18}, floor, 2)
        damp = self.beside([*water, *cells_of(self, "mushrooms")])
        sprinkle(plan, "Wear", {"moss": 0.35}, floor.intersection(damp))
        dressing.waters(plan, self, "cave-floor")
        dab(plan, "Gloom", "shade", map(plan.centre, sorted(water)), 1.3)
        shares = {"pebbles": 0.2, "bones": 0.02, "puddle": 0.02, "toadstools": 0.03}
        sprinkle(plan, "Clutter", shares, floor)
        den = [c for c in self.patch(self._nook, 2.2) & floor if self.places[c][0] > 0]
        sprinkle(plan, "Clutter", {"bones": 0.4, "skeleton": 0.1, "coins": 0.1, "blood": 0.1}, den)
        sprinkle(plan, "Clutter", {"skeleton": 0.006, "lost-arms": 0.006}, floor)
        dressing.round_camps(plan, self)
        plan.brush("Brink", "brink", gulf)
        plan.brush("Chasm", "chasm", gulf)
        plan.drop("Chasm edges", "chasm", *plan.junctions(gulf))
        self._light(plan, floor)
        rock_walls(plan, sorted(solid))
        dressing.props(plan, self)

    def _light(self, plan: Plan, floor: set[Cell]) -> None:
        dressing.fires(plan, self)
        dab(plan, "Light", "cold-light", map(plan.centre, cells_of(self, "mushrooms")), 0.8)
        dab(plan, "Light", "firelight", map(plan.centre, cells_of(self, "rift")[::2]), 1.2)
        mouth = [cell for cell in sorted(floor) if cell[0] == 0]
        plan.drop("Light", "sunlight", *(plan.middle(*pair) for pair in pairwise(mouth)), scale=2.6)
