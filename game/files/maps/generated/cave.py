"""A cavern of linked chambers, with a lake, a chasm, a stream or fire in it."""

from itertools import pairwise
from random import Random

from game.files.maps.generated import dressing
from game.files.maps.generated.dressing import cells_of, dab, sprinkle
from game.files.maps.generated.site import Box, Site, Unsound, curve, opposite, through_middle
from game.files.maps.painting.building import between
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

    def __init__(self, random: Random, hexes: bool, scene: int) -> None:
        super().__init__(random, hexes, (25, 26), (18,))
        self._start: Place = (5 - self.across, random.uniform(-2.6, 2.6))
        self._side: Place = (random.uniform(-3, 3), random.uniform(2.7, 3.3) - self.down)
        """The chamber at the top."""
        self._nook: Place = (
            random.uniform(3.2, 4.5) - self.across,
            (self.down - 3.3) * (1 if self._start[1] < 0 else -1),
        )
        self._hollow()
        scenes = (self._lake, self._chasm, self._stream, self._rifts, self._grove)
        scenes[scene % len(scenes)]()
        self.settle(self.cell_at(self._start)[1])
        self._lair()
        foot = self.beside(self.ground["solid"])
        for cell in self.strew("mushrooms", foot, 1):
            self.strew("mushrooms", set(foot).intersection(self.around(cell)), 1)
        self.strew("stalagmites", foot, 2)
        self.strew("scree", foot, 2)
        for shelter in random.sample(_SHELTER, 4):
            self.group(self.emptiest(self.midfield()), *shelter)
        self.finish()

    def _hollow(self) -> None:
        random, start, (x, y) = self.random, self._start, self._side
        mouth = curve((-self.across - 1, start[1] + random.uniform(-3, 3)), start)
        road = through_middle(start, (-3, start[1] * random.uniform(-0.4, 0.6)))
        bends = [
            (x + n * 4.5, y + random.uniform(-0.6, 2.4) * abs(n)) for n in (-1.4, -0.6, 0, 0.6, 1.4)
        ]
        flank = curve(start, *bends, opposite(start))
        rough, hollow = self.noise(2.5), set()
        for line, radius in (
            (road, 1.9),
            (flank, 1.5 if self.grid.is_hex else 1.7),
            (curve(start, self._nook), 1.3),
        ):
            far = self.distances(line)
            hollow |= {cell for cell in self.cells if far[cell] < radius + rough[cell] * 0.3}
            self.lanes |= {cell for cell in self.cells if far[cell] < radius - 0.3}
        hollow |= self.patch(start, 3.4) | self.patch(self._nook, 2.1, 1.2)
        hollow |= self.patch((0, 0), random.uniform(2, 3.2), 1.2)
        hollow |= self.patch(self._side, random.uniform(1.8, 2.6), 1.4)
        rim = self.noise(2.2)
        hollow = {c for c in hollow if abs(self.places[c][1]) < self.down - 1.5 + rim[c]}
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
        self.objective_name = "The lake"
        lean = self.random.uniform(-2, 2)
        lake = self.patch((lean * 0.4, -1.6), 2.9) | self.patch((lean, -3.2), 1.7, 1.3)
        lake &= set(self.whole.grown(-2).cells)
        self.ground["solid"] -= lake
        self._flood(lake - self.patch((0, 0), 1.7))

    def _stream(self) -> None:
        self.objective_name = "The ford"
        x, y = self._side
        far = self.distances(through_middle((x * 1.4, y - 2), (x + 1, y), (-x * 0.5, y * 0.45)))
        water = {cell for cell in self.whole.grown(-1).cells if far[cell] < 0.85}
        self.ground["solid"] -= water
        self._flood(water | self.patch((x * 1.2, y - 0.6), 1.2, 1.4))

    def _chasm(self) -> None:
        self.objective_name = "The crossing"
        x, y = self._side
        course = curve((x * -0.3, -2.6), (x * 0.8, y * 0.7), (x, y), (x * 1.3, 1.5 - self.down))
        far, inside = self.distances(course), set(self.whole.grown(-1).cells)
        gulf = {cell for cell in inside if far[cell] < 1.2 and abs(self.places[cell][1]) > 1.8}
        column, row = self.cell_at((x, y))
        span = Box(column - 1, row, column + 1, row + 1)
        landing = self.both(span._replace(left=column - 3, right=column + 3).cells)
        self.ground["solid"] -= gulf | landing
        self.ground["chasm"] = gulf - landing | self.both(span.cells)
        for top in (row, row + 1):
            self.place("bridge-n", (span.left, top), on=span.cells)
        self.bare |= landing

    def _rifts(self) -> None:
        self.objective_name = "The fire pits"
        spot = self.random.uniform(-4, 2), -4
        opened = self.patch((spot[0] + 0.5, -3), 2.3) & set(self.whole.grown(-1).cells)
        self.ground["solid"] -= opened
        self.lanes -= opened
        if not self.place("rift", self.cell_at(spot)):
            raise Unsound

    def _grove(self) -> None:
        self.objective_name = "The grove"
        far = self.distances([(0, 0)])
        self.strew("mushrooms", (cell for cell in self.cells if 2.1 < far[cell] < 3.1), 3)
        x, y = self._side
        self._flood(self.patch((x - 1, y - 0.5), 1.2) | self.patch((x + 0.8, y + 0.6), 1.1, 1.3))

    def _lair(self) -> None:
        """Somebody's camp at one end, and something's den at the other."""
        fire = self.cell_at(self._nook)
        self.lanes -= self.both([fire])
        if self.random.random() < 0.7 and self.place("campfire", fire, "brazier"):
            self.bare |= self.both(self.around(fire))
        nook = self.patch(self._nook, 3).intersection(self.beside(self.ground["solid"]))
        nook = {cell for cell in nook if self.places[cell][0] < 0}
        self.strew("baggage baggage barrels", nook, 2, "rocks stalagmites")
        self.strew("sacks chest", nook, 1, "chest urns")

    def dress(self, plan: Plan) -> None:
        gulf = sorted(self.ground["chasm"])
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
        plan.drop("Chasm edges", "chasm", *plan.junctions(gulf), scale=0.8)
        dressing.bays(plan, self, gulf, {"Brink edges": "brink", "Chasm edges": "chasm"})
        self._light(plan, floor)
        self._crags(plan)
        dressing.props(plan, self)

    def _crags(self, plan: Plan) -> None:
        """Rocks of all sizes heaped along the walls, in front of the dark of the solid rock."""
        solid, random = self.ground["solid"], plan.random
        face = self.beside(set(self.cells) - solid)
        deep = solid.difference(face)
        plan.brush("Bedrock", "bedrock", sorted(deep))
        plan.put("Rock face", "crag", *face)
        heap = []
        for cell in face:
            rock = [near for near in plan.around(cell) if near in solid or near not in self.places]
            heap.append(between(plan.centre(cell), plan.middle(cell, *rock), random.uniform(0, 2)))
            sides = (near for near in rock if near > cell and near in face)
            heap += [plan.middle(cell, near) for near in sides if random.random() < 0.6]
        for place in sorted(heap, key=lambda place: place[1]):
            dab(plan, "Rocks", "crag", [place], random.uniform(0.55, 1.05))
        backs = [(a, b) for a in face for b in plan.around(a) if b in deep or b not in self.places]
        dab(plan, "Rock tops", "bedrock", (plan.middle(a, *[b] * 9) for a, b in backs[::2]), 0.62)

    def _light(self, plan: Plan, floor: set[Cell]) -> None:
        dressing.fires(plan, self)
        dab(plan, "Light", "cold-light", map(plan.centre, cells_of(self, "mushrooms")), 0.8)
        dab(plan, "Light", "firelight", map(plan.centre, cells_of(self, "rift")[::2]), 1.2)
        mouth = [cell for cell in sorted(floor) if cell[0] == 0]
        plan.drop("Light", "sunlight", *(plan.middle(*pair) for pair in pairwise(mouth)), scale=2.6)
