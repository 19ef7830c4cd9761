"""Roofless buildings going back to grass: a temple, a hamlet, baths or a graveyard."""

from itertools import pairwise
from random import Random

from game.files.maps.generated.dressing import dab, sprinkle
from game.files.maps.generated.outdoors import Outdoors
from game.files.maps.generated.site import Box, Unsound, curve, opposite
from game.files.maps.generated.walking import Edge
from game.files.maps.painting.building import thin_walls
from game.files.maps.painting.plan import Cell, Plan

_SHELTER = (
    ("low-wall-n", "pale-rubble"),
    ("low-wall-e", "pale-rubble"),
    ("fallen-column-n", "broken-column"),
    ("fallen-column-e", "pale-rubble"),
    ("broken-column", "bush"),
    ("oak", "bush"),
)
_TOMBS = "sarcophagus-e sarcophagus-e robbed-tomb-e"


class Ruins(Outdoors):
    def __init__(self, random: Random, hexes: bool, scene: int) -> None:
        super().__init__(random, hexes, 1.6)
        self._floors: list[tuple[str, list[Cell]]] = []
        self._buildings: list[Box] = []
        self._mosaic = False
        scenes = (self._temple, self._hamlet, self._baths, self._graveyard, self._gatehouse)
        scenes[scene % len(scenes)]()
        self.bare |= {cell for cell in self.cells if self.to_road[cell] < 0.7}
        self.grow_woods(random.uniform(0.5, 0.85), "oak oak fir")
        self.copses(1)
        for shelter in random.sample(_SHELTER, 2):
            outside = set(self.midfield()) - self._paved()
            self.group(self.emptiest(outside), *shelter)
        self.finish()

    def _paved(self) -> set[Cell]:
        return {cell for _, cells in self._floors for cell in cells}

    def _pave(self, box: Box, floors: str) -> None:
        for each in dict.fromkeys((box, self.twin_box(box))):
            self._floors.append((self.random.choice(floors.split()), each.cells))
        self.clearings |= self.both(box.grown(1).cells)

    def _build(self, box: Box, floors: str, gates: str, breaches: int, gate: int = 2) -> None:
        """Walls round a box, with a gate in each side that is named, and some fallen lengths."""
        self._pave(box, floors)
        self._buildings += [box, self.twin_box(box)]
        left, top, right, bottom = box.left, box.top, box.right + 1, box.bottom + 1
        corners = {
            "n": [(x, top) for x in range(left, right + 1)],
            "s": [(x, bottom) for x in range(left, right + 1)],
            "w": [(left, y) for y in range(top, bottom + 1)],
            "e": [(right, y) for y in range(top, bottom + 1)],
        }
        sides = {way: list(pairwise(run)) for way, run in corners.items()}
        gone: list[Edge] = []
        for way in gates:
            start = (len(sides[way]) - gate) // 2
            gone += sides[way][start : len(sides[way]) - start]
        for way in self.random.sample([way for way in sides if way not in gates], breaches):
            length = self.random.choice((2, 3, 3, 4) if len(sides[way]) > 5 else (2,))
            start = self.random.randint(1, max(1, len(sides[way]) - length))
            gone += (breach := sides[way][start : start + length])
            self._heap(breach)
        gone += map(self._twin_edge, list(gone))
        standing = [edge for side in sides.values() for edge in side if edge not in gone]
        self.walls |= {*standing, *map(self._twin_edge, standing)}

    def _twin_edge(self, edge: Edge) -> Edge:
        (a, b), (c, d) = edge
        width, height = self.grid.width, self.grid.height
        return (width - c, height - d), (width - a, height - b)

    def _heap(self, breach: list[Edge]) -> None:
        """The stones of a fallen wall lie at its ends."""
        for (x, y), (other, _) in (breach[0], breach[-1]):
            either = [(x, y), (x - 1, y) if x == other else (x, y - 1)]
            self.earth |= self.both(self.strew("pale-rubble", either, 1))

    def _colonnade(self, cells: list[Cell]) -> None:
        for cell in cells:
            if self.random.random() < 0.4 or not self.place("column", cell):
                self.place("broken-column", cell)

    def _outbuilding(self, floors: str, contents: tuple[str, ...], tries: int = 60) -> None:
        for _ in range(tries):
            width, height = self.random.randint(3, 5), self.random.randint(3, 4)
            left = self.random.randint(1, self.grid.width - width - 1)
            top = self.random.randint(1, 3)
            box = Box(left, top, left + width - 1, top + height - 1)
            is_clear = all(self.is_free(c) and self.to_road[c] > 1.8 for c in box.cells)
            if is_clear and not any(box.grown(2).meets(other) for other in self._buildings):
                self._build(box, floors, "s", self.random.choice((1, 2)))
                for names in contents:
                    self.strew(names, box.corners, 1)
                self.bare |= self.both(box.cells)
                x, y = box.middle[0] - self.grid.width / 2, self.places[left, box.bottom][1]
                join = min(self.road, key=lambda place: abs(place[0] - x * 0.85))
                path = curve((x, y), (x, (y + join[1]) / 2), join)
                self.earth |= self.both([(left + width // 2, box.bottom + 1)])
                self.paths += [path, list(map(opposite, path))]
                return

    def _temple(self) -> None:
        self.objective_name, self._mosaic = "The sanctuary", True
        nave = self.central(self.random.choice((8, 10)), self.random.choice((7, 8)))
        self._build(nave, "flagstones", "we", 2, gate=4)
        self.settle_on_the_road()
        self._colonnade([(x, nave.top + 1) for x in range(nave.left + 1, nave.right, 2)])
        for y in (nave.top + 1, nave.bottom - 1):
            self.place("statue-e", (nave.left - 1, y))
        self.strew("urns urns chest", nave.corners, 1)
        self.bare |= set(self.objective.cells)
        self.strew("fallen-column-n", nave.cells, 1)
        self.bare |= set(nave.cells)
        self._outbuilding("cobbles flagstones", ("urns chest", "crates"))

    def _hamlet(self) -> None:
        self.objective_name = "The market"
        square = self.central(7, 5)
        self._pave(square, "cobbles")
        self.settle_on_the_road()
        self.strew("well", square.corners, 1)
        self.strew("trough-n", square.corners, 1)
        self.strew("wagon", self.beside(square.cells), 1)
        self.strew("barrels baggage hay", square.grown(-1).corners, 1)
        homes = (("barrels kegs round-table", "sacks urns"), ("woodpile hay round-table", "crates"))
        for contents in (*homes, homes[0]):
            self._outbuilding("planks cobbles flagstones flagstones", contents)
        if len(self._buildings) < 4:
            raise Unsound

    def _baths(self) -> None:
        self.objective_name = "The pool"
        court = self.central(10, self.random.choice((8, 9)))
        self._build(court, "flagstones", "we", 2, gate=4)
        self.ground["shallows"] = set(self.central(4, 2).cells)
        self.settle_on_the_road()
        self._colonnade([(x, court.top + 1) for x in range(court.left + 2, court.right - 1, 2)])
        self.strew("statue-n", [(court.left, court.top), (court.right, court.top)], 1)
        self.strew("urns", court.corners, 1)
        self.strew("bush", set(court.cells) - set(court.grown(-1).cells), 1)
        self.bare |= set(court.cells)
        self._outbuilding("cobbles flagstones", ("urns", "woodpile barrels"))

    def _graveyard(self) -> None:
        self.objective_name, self._mosaic = "The shrine", True
        shrine = self.central(6, 5)
        self._pave(shrine, "flagstones")
        self._buildings.append(shrine)
        self.settle_on_the_road()
        self._colonnade([(shrine.left, shrine.top), (shrine.right, shrine.top)])
        self.bare |= set(shrine.cells)
        self._outbuilding("flagstones cobbles", ("urns", "urns chest"))
        top = shrine.top - 3
        for x in range(shrine.left - 3, shrine.right + 4, 2):
            grave = Box(x, top, x, top + 1)
            is_apart = not any(grave.grown(1).meets(box) for box in self._buildings[1:])
            if is_apart and self.random.random() < 0.85 and self.place(_TOMBS, (x, top)):
                self.clearings |= self.both(grave.grown(1).cells)
                self.earth |= self.both(grave.cells[1:])
        for x in range(shrine.left - 3, shrine.right + 4):
            if x % 5 < 3 and (x, top - 2) not in self._paved():
                self.place("low-wall-n", (x, top - 2))

    def _gatehouse(self) -> None:
        self.objective_name = "The gate"
        gate = self.central(self.random.choice((4, 5)), 4)
        tower = Box(gate.left, gate.top - 3, gate.right, gate.top - 1)
        self._pave(gate._replace(left=gate.left - 1, right=gate.right + 1), "cobbles")
        self._build(tower, "flagstones", "s", 1)
        x = self.random.choice((tower.left + 1, tower.right))
        curtain = [((x, y), (x, y + 1)) for y in range(tower.top)]
        start = len(curtain) - 2
        self._heap(breach := curtain[start:])
        standing = [edge for edge in curtain if edge not in breach]
        self.walls |= {*standing, *map(self._twin_edge, standing)}
        self.clearings |= self.both(Box(x - 2, 0, x + 1, tower.top).cells)
        self.flank = x - self.grid.width / 2, self.places[x, start][1] + 0.5
        self.settle_on_the_road()
        self.strew("barrels kegs", tower.corners, 1)
        self.strew("pale-rubble", gate.corners, 1)
        self.place("statue-e", (gate.left - 1, gate.top - 1))
        self.bare |= self.both(tower.cells)
        self._outbuilding("cobbles planks", ("hay woodpile", "sacks"))

    def dress(self, plan: Plan) -> None:
        self.dress_land(plan, has_ruts=False, paving=self._floors)
        paved = self._paved() - self.ground["shallows"]
        if self._mosaic:
            plan.drop("Wear", "mosaic", self.on_map((0, 0)))
        self._overgrow(plan, paved)
        sprinkle(plan, "Wear", {"moss": 0.3}, paved)
        sprinkle(plan, "Wear", {"shade": 0.09}, paved, 1.7)
        dab(
            plan,
            "Wear",
            "grass",
            (plan.centre(c) for c in sorted(paved) if plan.random.random() < 0.05),
            0.5,
        )
        shares = {"tussock": 0.24, "cracks": 0.12, "chippings": 0.18, "bones": 0.025}
        sprinkle(plan, "Clutter", shares, paved)
        sprinkle(plan, "Clutter", {"chippings": 0.3}, self.beside(self._paved()))
        self.dress_growth(plan, paved)
        thin_walls(plan, "ruin", [list(edge) for edge in sorted(self.walls)], {})
        self.dress_crowns(plan)

    def _overgrow(self, plan: Plan, paved: set[Cell]) -> None:
        """Grass creeps over the edge of the paving wherever no wall holds it back."""
        outside = set(self.cells) - self._paved()
        for x, y in sorted(paved):
            for near, edge in (
                ((x, y - 1), ((x, y), (x + 1, y))),
                ((x - 1, y), ((x, y), (x, y + 1))),
                ((x, y + 1), ((x, y + 1), (x + 1, y + 1))),
                ((x + 1, y), ((x + 1, y), (x + 1, y + 1))),
            ):
                if near in outside and edge not in self.walls:
                    is_trodden = self.to_road[near] < 0.9 or near in self.earth
                    place = plan.on_bricks(((x + near[0] + 1) / 2, (y + near[1] + 1) / 2))
                    dab(plan, "Wear", "dirt" if is_trodden else "grass", [place], 0.62)
