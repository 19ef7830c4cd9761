"""Open country: a road through the woods, and something on it that is worth fighting for."""

from random import Random

from game.files.maps.generated.dressing import dab, sprinkle
from game.files.maps.generated.outdoors import Outdoors
from game.files.maps.generated.site import curve, opposite, through_middle
from game.files.maps.painting.plan import Cell, Place, Plan

_SHELTER = (
    ("boulder", "rocks", "bush"),
    ("boulder", "rocks"),
    ("oak", "bush", "bracken"),
    ("log-n", "stump"),
    ("long-log-n", "bracken"),
    ("log-e", "bush"),
    ("bush", "bush", "bracken"),
)
_HALF_RING = ((0.92, 0.38), (0.6, 0.8), (0, 1), (-0.6, 0.8), (-0.92, 0.38))


class Wilds(Outdoors):
    def __init__(self, random: Random, hexes: bool, scene: int) -> None:
        scenes = (self._river, self._brook, self._fen, self._stones, self._crags, self._wreck)
        lay_out = scenes[scene % len(scenes)]
        super().__init__(random, hexes, 3.2, lay_out in (self._stones, self._wreck))
        self._trees = random.choice(("oak oak fir", "oak fir", "fir fir oak"))
        self._has_ruts = True
        self._stony: set[Cell] = set()
        self._strewn: dict[str, float] = {}
        """What lies about the objective."""
        lay_out()
        self.bare |= {cell for cell in self.cells if self.to_road[cell] < 0.9}
        if random.random() < 0.45:
            self.camp()
        self.grow_woods(random.uniform(0.55, 1), self._trees)
        self.copses(random.randint(1, 2))
        for shelter in random.sample(_SHELTER, 3):
            self.group(self.emptiest(self.midfield()), *shelter)
        self.finish()

    def _course(self) -> dict[Cell, float]:
        """How far each cell is from a stream that winds from the top to the bottom."""
        bend = self.random.uniform(1.5, 3.5) * self.random.choice((-1, 1))
        source = bend * self.random.uniform(-1, 1.6), -self.down - 1.5
        course = through_middle(source, (bend, -self.down * 0.5))
        self.flank = min(course, key=lambda place: abs(place[1] - self.flank[1]))
        way = self.flank_way()
        self.paths += [way, list(map(opposite, way))]
        return self.distances(course)

    def _river(self) -> None:
        self.objective_name = "The ford"
        far, rough = self._course(), self.noise(3)
        crossing = self.distances([self.flank])
        water = {cell for cell in self.cells if far[cell] < 1.7 + rough[cell] * 0.25}
        deep = {c for c in water if far[c] < 0.85 and self.to_road[c] > 1.9 and crossing[c] > 1.5}
        self.ground["deep"], self.ground["shallows"] = deep, water - deep
        self.settle_on_the_road()
        x, y = self.cell_at(self.flank)
        for cell in sorted(c for c in water if c[1] == y and abs(c[0] - x) < 4):
            self.place("stepping-stones", cell, on=water)
        self._reeds(4)
        if self.random.random() < 0.4:
            bank = [c for c in self.cells if 3.2 < far[c] < 4.2 and 1.4 < self.to_road[c] < 3.4]
            for cell in (cell for cell in bank if self.places[cell][0] < 0):
                if self.place("earthwork-e", cell):
                    self.earth |= self.both([cell])

    def _brook(self) -> None:
        self.objective_name = "The crossing"
        far = self._course()
        water = self.ground["shallows"] = {cell for cell in self.cells if far[cell] < 0.8}
        x, y = self.cell_at(self.flank)
        if water.isdisjoint([(x - 2, y), (x + 2, y)]):
            self.place("bridge-n", (x - 1, y), on=water)
        mire = self.patch((self.flank[0] * 1.3, self.flank[1] * 0.5), 1.5, 1.6) - water
        self.ground["marsh"] = {c for c in mire if self.to_road[c] > 1.6 and c not in self.taken}
        self.settle_on_the_road()
        self._reeds(4)

    def _fen(self) -> None:
        self.objective_name = "The causeway"
        x, y = self._off_the_road(4.2)
        mere = {cell for cell in self.patch((x, y), 2.1, 1.5) if self.to_road[cell] > 1.7}
        deep = {cell for cell in mere if mere.issuperset(self.around(cell))}
        self.ground["deep"], self.ground["shallows"] = deep, mere - deep
        mire = self.patch((x + self.random.choice((-3, 3)), y), 2.3, 1.6) - mere
        self.ground["marsh"] = {cell for cell in mire if self.to_road[cell] > 1.6}
        self.settle_on_the_road()
        self._reeds(7)

    def _reeds(self, pairs: int) -> None:
        wet = self.ground["marsh"] or self.beside(self.ground["shallows"] | self.ground["deep"])
        for cell in self.shuffled(c for c in wet if self.to_road[c] > 2)[:pairs]:
            self.place("reeds", cell, on=self.ground["marsh"])

    def _off_the_road(self, by: float) -> Place:
        """Above the middle, towards the corner that is further from the road."""
        return self.random.uniform(0.5, 3) * (1 if self.start[1] < 0 else -1), -by

    def _stones(self) -> None:
        self.objective_name, self._has_ruts = "The stones", False
        self.centrepiece("old-altar-e")
        self.settle_on_the_road()
        ring = [(3.7 * x, 3.7 * y) for x, y in _HALF_RING]
        for cell in map(self.cell_at, ring):
            if self.to_road[cell] > 0.9 and (
                self.place("boulder", cell) or self.place("rocks", cell)
            ):
                self.earth |= self.both([cell])
        self.earth |= self.patch((0, 0), 1.5)
        far = self.distances([(0, 0)])
        self.clearings |= {cell for cell in self.cells if far[cell] < 5.2}
        self.bare |= self.clearings
        self._strewn = {"bones": 0.2, "candle": 0.1}

    def _crags(self) -> None:
        self.objective_name = "The pass"
        self.settle_on_the_road()
        x, y = self._off_the_road(3.4)
        for place, radius in (((x, y), 1.2), ((x * -2.2, y * 1.7), 0.9)):
            tor = self.patch(place, radius, 1.7)
            for cell in sorted(tor):
                self.place("boulder", cell)
            foot = [cell for cell in self.beside(tor) if self.to_road[cell] > 1.2]
            self.strew("rocks", foot, 2)
            self.strew("scree", foot, 3)
            self._stony |= tor.intersection(self.taken)
        self._trees = "fir"
        self._strewn = {"pebbles": 0.4, "lost-arms": 0.06, "bones": 0.1}

    def _wreck(self) -> None:
        self.objective_name = "The wreck"
        self.centrepiece("overturned-cart")
        self.settle_on_the_road()
        near = self.central(6, 4).cells
        self.strew("spilt-sacks sacks", near, 1)
        self.strew("baggage barrels", near, 1)
        track = curve((0, 0), (self.flank[0] * 2, -3), (self.flank[0], -self.down - 1))
        self.paths += [track, list(map(opposite, track))] if self.random.random() < 0.5 else []
        self._strewn = {"straw": 0.4, "blood": 0.12, "wheel": 0.06, "lost-arms": 0.06}

    def dress(self, plan: Plan) -> None:
        self.dress_land(plan, self._has_ruts)
        dab(plan, "Wear", "shingle", map(plan.centre, sorted(self._stony)), 0.8)
        sprinkle(plan, "Wear", self._strewn, self.objective.cells)
        self.dress_growth(plan, set())
        self.dress_crowns(plan)
