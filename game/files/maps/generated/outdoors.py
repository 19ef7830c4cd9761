"""What wilds and ruins share: a road from side to side, woods round the edge, and grass."""

from collections.abc import Sequence
from random import Random

from game.files.maps.generated import dressing
from game.files.maps.generated.dressing import cells_of, dab, sprinkle
from game.files.maps.generated.site import Box, Site, curve, opposite, through_middle
from game.files.maps.painting.building import great_trees, meadow, ruts
from game.files.maps.painting.plan import Cell, Place, Plan


class Outdoors(Site):
    """A site under the sky."""

    def __init__(self, random: Random, hexes: bool, slant: float, is_centred: bool = False) -> None:
        """The sides start up to `slant` cells above and below the middle.

        One that `is_centred` has a middle column, and two middle rows.
        """
        sizes = ((25,), (16, 18)) if is_centred else ((24, 25, 26), (16, 17, 18))
        super().__init__(random, hexes, *sizes)
        rise = random.uniform(0.4, 1) * slant * random.choice((-1, 1))
        self.start: Place = (5 - self.across, rise)
        entry = (-self.across - 1.5, rise + random.uniform(-3.5, 3.5))
        self.road = through_middle(entry, self.start, (-3.5, rise * random.uniform(-0.7, 1.1)))
        self.to_road = self.distances(self.road)
        self.lanes |= {cell for cell in self.cells if self.to_road[cell] < 1.7}
        self.flank: Place = (random.uniform(-2, 2), random.uniform(2.6, 3.4) - self.down)
        """Where the way round the top passes. The way round the bottom is its twin."""
        self.paths: list[list[Place]] = []
        self.earth: set[Cell] = set()
        self.woods: set[Cell] = set()
        self.clearings: set[Cell] = set()
        self._great_trees: list[list[Cell]] = []

    def flank_way(self) -> list[Place]:
        x, y = self.flank
        return curve(self.start, (x - 5, y), (x + 5, y), opposite(self.start))

    def settle_on_the_road(self) -> None:
        self.settle(self.cell_at(self.start)[1])

    def camp(self) -> None:
        """A camp off the road behind one side, and a well with a waggon behind the other."""
        x, y = self.start
        away = 1 if y < 0 else -1
        fire = self.cell_at((x - self.random.uniform(0.5, 2), away * (self.down - 3.6)))
        swap = self.random.random() < 0.5
        if not self.place("well" if swap else "campfire", fire, "campfire" if swap else "well"):
            return
        tent = Box(fire[0] - 1, fire[1] + 2 * away - (away < 0), fire[0], 0)
        if self.place("tent", (tent.left, tent.top)):
            self._swap_for_waggon(swap)
        self.bare |= self.both(self.around(fire))
        ring = self.beside([fire, *self.around(fire)])
        self.strew("baggage woodpile barrels", ring, 2, "hay woodpile barrels")
        self.earth |= self.both([fire, *self.around(fire)])
        self.clearings |= self.both([fire, *self.around(fire), *ring])
        path = curve(self.places[fire], (x + 1.5, (self.places[fire][1] + y) / 2), (x + 1, y))
        self.paths += [path, list(map(opposite, path))]

    def _swap_for_waggon(self, first: bool) -> None:
        """In place of one of the two tents just pitched, with as much cover."""
        _, (x, y) = self.props.pop(-1 if first else -2)
        self.props += [("wagon", (x, y)), ("crates", (x, y + 1)), ("crates", (x + 1, y + 1))]

    def grow_woods(self, depth: float, trees: str) -> None:
        """Thickest at the top, the bottom and the corners. `depth` is from 0 to 1."""
        rough, to_flank = self.noise(4), self.distances(self.flank_way())
        wide = 1.2 if self.grid.is_hex else 1.45
        self.lanes |= {cell for cell in self.cells if to_flank[cell] < wide}
        thick = {}
        for cell, (x, y) in self.places.items():
            x, y = x / self.across, y / self.down
            thick[cell] = y * y + x * x * x * x * 0.7 + rough[cell] * 0.36 + depth * 0.6 - 0.95
        free = (c for c in self.cells if self.is_free(c) and c not in self.clearings)
        self.woods |= {cell for cell in free if thick[cell] > 0 and self.to_road[cell] > 2.2}
        for cell in self.shuffled(self.woods):
            if thick[cell] > 0.1 and self.random.random() < 0.3:
                self.great_tree(cell)
        for cell in self.shuffled(self.woods):
            crowd = sum(near in self.taken for near in self.around(cell))
            is_rim = len(self.around(cell)) < len(self.grid.steps)
            if self.random.random() < (0.34 * (crowd < 3) if is_rim else 0.26 * (crowd < 2)):
                self.place(trees, cell)
        fringe = [cell for cell in self.beside(self.woods) if self.to_road[cell] > 1.6]
        self.strew("bush", set(fringe) - self.clearings, len(fringe) // 14)
        self.strew("bracken", self.woods, len(self.woods) // 14)

    def copses(self, pairs: int) -> None:
        """Great trees that stand out in the open, with undergrowth at their feet."""
        wide, high = self.across - 2, self.down - 2.5
        for cell in self.shuffled(set(self.cells) - self.clearings - self.woods):
            x, y = self.places[cell]
            is_open = all(map(self.is_free, self.around(cell))) and abs(x) < wide and abs(y) < high
            if pairs and is_open and self.great_tree(cell):
                pairs -= 1
                foot = [c for c in self.beside(self._great_trees[-2]) if c not in self.clearings]
                self.woods |= self.both(
                    self.strew("bush", foot, 1) + self.strew("bracken", foot, 2)
                )

    def great_tree(self, cell: Cell) -> bool:
        x, y = cell
        trunk = Box(x, y, x + 1, y + 1).cells
        if self.grid.is_hex:
            trunk = [cell, (x + 1, y), (x + y % 2, y + 1)]
        elif self.random.random() < 0.3:
            trunk = Box(x, y, x + 2, y + 2).cells
        if self.grid.is_hex and self.random.random() < 0.3:
            trunk = [cell, *self.around(cell)]
        twin = list(map(self.twin, trunk))
        has_room = all(self.is_free(c) and c not in self.lanes and c not in twin for c in trunk)
        if has_room:
            for each in trunk:
                self.place("thicket", each)
            self._great_trees += [trunk, twin]
            self.woods |= self.both(trunk)
        return has_room

    def dress_land(
        self, plan: Plan, has_ruts: bool = True, paving: Sequence[tuple[str, list[Cell]]] = ()
    ) -> None:
        meadow(plan)
        plan.brush("Woods", "leaf-litter", sorted(self.woods))
        fringe = [cell for cell in self.beside(self.woods) if plan.random.random() < 0.3]
        dab(plan, "Woods edges", "leaf-litter", map(plan.centre, fringe), 0.9)
        road = list(map(self.on_map, self.road))
        plan.brush("Earth", "dirt", sorted(self.earth))
        dab(plan, "Road", "dirt", road, 1.35 if has_ruts else 0.95)
        for path in self.paths:
            dab(plan, "Road", "dirt", map(self.on_map, path), 0.52)
        if has_ruts:
            ruts(plan, *road[::4])
        for floor, cells in paving:
            plan.pave("Paving", floor, cells)
        dressing.waters(plan, self)

    def dress_growth(self, plan: Plan, paved: set[Cell]) -> None:
        wet = self.ground["shallows"] | self.ground["deep"]
        dry = set(self.cells) - wet - self.ground["marsh"] - paved
        road = {cell for cell in dry if self.to_road[cell] < 0.9} | self.earth
        grass = dry - road - self.woods
        sprinkle(plan, "Wear", {"moss": 0.14, "shade": 0.12, "sunlight": 0.07}, self.woods, 1.3)
        sprinkle(plan, "Clutter", {"flowers": 0.05, "tussock": 0.2, "pebbles": 0.03}, grass)
        for bed in plan.random.sample(sorted(grass), 4):
            sprinkle(plan, "Clutter", {"flowers": 0.7}, grass.intersection(self.around(bed)))
        shares = {"twig": 0.14, "toadstools": 0.06, "tussock": 0.12, "fern": 0.14}
        sprinkle(plan, "Clutter", shares, self.woods)
        sprinkle(plan, "Clutter", {"pebbles": 0.16, "puddle": 0.05}, road - wet)
        shares = {"pebbles": 0.25, "rushes": 0.3}
        sprinkle(plan, "Clutter", shares, dry.intersection(self.beside(wet)))
        still = [cell for cell in self.ground["shallows"] if self.to_road[cell] > 2.5]
        sprinkle(plan, "Clutter", {"lilies": 0.14}, still)
        sprinkle(plan, "Clutter", {"rushes": 0.3}, self.ground["marsh"])
        for cell in cells_of(self, "hay", "wagon"):
            sprinkle(plan, "Clutter", {"straw": 0.3}, dry.intersection(self.around(cell)))
        dressing.round_camps(plan, self)
        dressing.fires(plan, self)
        dressing.props(plan, self)

    def dress_crowns(self, plan: Plan) -> None:
        trees = list(self._great_trees)
        plan.random.shuffle(trees)
        great_trees(plan, trees)
