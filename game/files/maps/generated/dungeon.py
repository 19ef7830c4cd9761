"""A great hall between two guard rooms, with ways round it through the lesser rooms."""

from collections.abc import Iterable
from itertools import combinations, product
from random import Random

from game.files.maps.generated import dressing
from game.files.maps.generated.dressing import cells_of, sprinkle
from game.files.maps.generated.rooms import (
    ANTECHAMBER,
    DAMP,
    DEADLY,
    GUARD_ROOM,
    HALL,
    USES,
    Furnisher,
    Purpose,
)
from game.files.maps.generated.site import Box, Site, Unsound, box_at
from game.files.maps.painting.building import solid_walls
from game.files.maps.painting.plan import Cell, Place, Plan
from game.files.maps.painting.tiled_xml import OPEN_DOOR

_LONGEST_PASSAGE = 5


class Dungeon(Site):
    filler = "pillar"

    def __init__(self, random: Random, hexes: bool, scene: int) -> None:
        furnish_hall, sizes = (
            (self._colonnade, ((8, 6), (10, 6), (10, 6))),
            (self._rotunda, ((8, 8),)),
            (self._tomb, ((8, 6), (8, 5), (6, 6))),
            (self._pits, ((8, 8), (10, 8))),
            (self._cistern, ((8, 6), (10, 6))),
            (self._nave, ((8, 12), (6, 12), (8, 14))),
        )[scene % 6]
        size = random.choice(sizes)
        # There must be room for a way round the hall, or else through both of its ends.
        super().__init__(random, hexes, (24, 26, 26), (18,) if size[1] > 6 else (17, 18))
        self.mirrored = not hexes and random.random() < 0.35
        self._passages: list[Box] = []
        self._purposes: dict[Box, Purpose] = {}
        self._rugs: list[tuple[str, Cell]] = []
        self._mosaic = False
        self._hall = hall = self.central(*size)
        height = random.choice((5, 5, 6, 7))
        top = (self.grid.height - height) // 2 + random.choice((-2, -1, -1, 0, 1, 1, 2))
        right = min(hall.left - 2, random.choice((6, 7)))
        guard = Box(max(1, right - random.choice((4, 4, 5))), top, right, top + height - 1)
        self._rooms = [hall, guard, self.twin_box(guard)]
        lesser = self._add_rooms()
        self._join(guard)
        hollow = self.both(c for box in (*self._rooms, *self._passages) for c in box.cells)
        self.ground["solid"] = set(self.cells) - hollow
        self.settle(top + height // 2, guard)
        self.lanes |= self.both(self.large_ways()).difference(hall.cells)
        self._purposes[hall] = HALL._replace(floor=random.choice(("crypt-slabs", "flagstones")))
        furnish_hall(hall)
        self.keep_way_for_huge()
        self._furnish(guard, lesser)
        self._torches = self._hang_torches()
        self.finish()

    def _add_rooms(self) -> list[Box]:
        """Each starts small wherever there is rock, and grows until it meets another."""
        random, inside, added = self.random, self.whole.grown(-1), []

        def fits(box: Box) -> bool:
            twin, walled = self.twin_box(box), box.grown(1)
            is_inside = all(inside.meets(Box(*corner, *corner)) for corner in box.corners)
            others = self._rooms if twin == box else [*self._rooms, twin]
            return is_inside and not any(map(walled.meets, others))

        for x, y in self.shuffled(inside.cells):
            room = Box(x, y, x + 3, y + 2)
            if self.mirrored and room.grown(1).meets(self.twin_box(room)) and x < self.across:
                room = Box(x, y, max(x + 3, self.whole.right - x), y + 2)
            if not fits(room):
                continue
            widest, is_axial = random.randint(5, 7), room == self.twin_box(room)
            for side in random.choices(range(4), k=24):
                sides = list(room)
                sides[side] += 1 if side > 1 else -1
                wider = Box(*sides)
                if is_axial:
                    wider = wider._replace(right=self.whole.right - wider.left)
                if wider.width <= widest and wider.height <= 5 and fits(wider):
                    room = wider
            added.append(room)
            self._rooms += dict.fromkeys((room, self.twin_box(room)))
        return added

    def _join(self, guard: Box) -> None:
        """Passages between rooms that face each other, and one from each guard room to the edge."""
        joined: set[frozenset[Box]] = set()
        for a, b in combinations(self._rooms, 2):
            is_main = a == self._hall and b == guard
            if frozenset((a, b)) in joined:
                continue
            joined.add(frozenset(map(self.twin_box, (a, b))))
            passage = self._passage(a, b, self.random.choice((3, 4)) if is_main else 2)
            if is_main and not passage:
                raise Unsound
            is_wanted = is_main or a != self._hall or self.random.random() < 0.75
            if passage and is_wanted:
                self._dig(passage)
        y = self.random.randint(guard.top + 1, guard.bottom - 2)
        self._exit = Box(0, y, guard.left - 1, y + 1)
        self._dig(self._exit)

    def _passage(self, a: Box, b: Box, width: int) -> Box | None:
        left, right = max(a.left, b.left), min(a.right, b.right)
        top, bottom = max(a.top, b.top), min(a.bottom, b.bottom)
        if bottom - top + 1 >= width and left - right <= _LONGEST_PASSAGE + 1:
            y = self._along(top, bottom, width)
            if width > 2:  # The main way, which keeps to the hall's aisle as far as it can.
                y = max(top, min(self.central(0, width).top, bottom - width + 1))
            passage = Box(right + 1, y, left - 1, y + width - 1)
            flanked = passage._replace(top=y - 1, bottom=y + width)
        elif right - left + 1 >= width and top - bottom <= _LONGEST_PASSAGE + 1:
            x = self._along(left, right, width)
            passage = Box(x, bottom + 1, x + width - 1, top - 1)
            flanked = passage._replace(left=x - 1, right=x + width)
        else:
            return None
        return None if any(map(flanked.meets, (*self._rooms, *self._passages))) else passage

    def _along(self, first: int, last: int, width: int) -> int:
        """Where an opening starts in a wall: away from its ends, if there is room."""
        margin = last - first + 1 >= width + 2
        return self.random.randint(first + margin, last - width + 1 - margin)

    def _dig(self, passage: Box) -> None:
        self._passages += dict.fromkeys((passage, self.twin_box(passage)))
        left, top, right, bottom = passage
        ends = Box(left - 1, top, right + 1, bottom), Box(left, top - 1, right, bottom + 1)
        self.bare |= self.both(cell for box in ends for cell in box.cells)
        self.lanes |= self.both(cell for box in ends for cell in box.cells)

    def _furnish(self, guard: Box, lesser: list[Box]) -> None:
        random = self.random
        self._furnisher(guard, GUARD_ROOM, ANTECHAMBER).quarters()
        if self._exit.width >= 2:
            self.place("steps-w", (0, self._exit.top), on=self._exit.cells)
        uses = [*random.sample(USES[:3], 3), *random.sample(USES[3:], 3)]
        uses.insert(random.randint(1, 3), uses.pop())
        for n, room in enumerate(sorted(lesser, key=lambda room: -room.width * room.height)):
            arrange, one, other = uses[n % len(uses)]
            arrange(self._furnisher(room, one, other))

    def _furnisher(self, room: Box, one: Purpose, other: Purpose) -> Furnisher:
        one, other = self.random.sample((one, other), 2)
        other = one if room == self.twin_box(room) else other
        self._purposes |= {self.twin_box(room): other, room: one}
        return Furnisher(self, room, (one, other))

    def _pillars(self, columns: Iterable[int], rows: Iterable[int]) -> None:
        for cell in product(columns, rows):
            if self.random.random() < 0.15 or not self.place("pillar", cell):
                self.place("broken-column", cell)

    def _carpet(self, rug: str) -> None:
        size = box_at(rug, (0, 0))
        box = self.central(size.width, size.height)
        self._rugs.append((rug, (box.left, box.top)))

    def _colonnade(self, hall: Box) -> None:
        self.objective_name = "The great hall"
        inset, middle = hall.height > 6, self.grid.width // 2
        self._pillars((middle - 2, middle - 4), (hall.top + inset, hall.bottom - inset))
        self._carpet("dining-rug" if hall.height % 2 else "aisle-carpet")
        self.strew("brazier", hall.corners, 1)
        self.strew("urns", hall.corners, 1)

    def _rotunda(self, hall: Box) -> None:
        self.objective_name, self._mosaic = "The compass", True
        self.ground["solid"] |= self.both(c for c in hall.corners if c not in self.lanes)
        for x, y in hall.grown(-1).corners:
            statue = "statue-n" if y < self.grid.height / 2 else "statue-s"
            _ = self.place(statue, (x, y)) or self.place("broken-column", (x, y))
        self.strew("brazier", self.beside(hall.grown(-1).cells), 1)
        self.bare |= set(self.objective.cells)
        self.strew("fallen-column-n", hall.cells, 1)
        self.strew("urns", set(hall.cells) - set(hall.grown(-1).cells), 1)

    def _tomb(self, hall: Box) -> None:
        self.objective_name = "The royal tomb"
        tomb = self.central(2, 1)
        way = "ne"[tomb.height - 1]
        self._mosaic = way == "e"
        if not self._mosaic:
            self._carpet("dining-rug")
        self.place(f"sarcophagus-{way}", (tomb.left, tomb.top), f"robbed-tomb-{way}" * self._mosaic)
        for cell in hall.corners:
            _ = self.place("brazier", cell) or self.place("urns", cell)
        for y, way in ((hall.top, "n"), (hall.bottom, "s")):
            self.place(f"statue-{way}", (tomb.left - 1, y))

    def _pits(self, hall: Box) -> None:
        self.objective_name = "The pits"
        for y in (hall.top, hall.bottom - 1)[: 1 + self.mirrored]:
            spots = [(x, y) for x in range(hall.left + 1, hall.right - 1)]
            if not self.strew("spiked-pit", spots, 1):
                raise Unsound
        self._purposes[hall] = DEADLY
        self.strew("brazier", hall.corners, 1)
        for cell in self.strew("rubble", hall.corners, 1):
            self.strew("rubble", self.around(cell), 1)
        self.strew("broken-column", hall.grown(-2).corners, 2)

    def _cistern(self, hall: Box) -> None:
        self.objective_name = "The cistern"
        pool = self.central(hall.width - 4, min(4, hall.height - 4))
        self.ground["shallows"] = set(pool.cells)
        self._purposes[hall] = DAMP._replace(floor="flagstones")
        self._pillars([pool.left], (hall.top, hall.bottom))
        self.strew("urns", hall.corners, 1)
        self.strew("rubble", hall.corners, 1)

    def _nave(self, hall: Box) -> None:
        self.objective_name, self._mosaic = "The chapel", True
        x = self.grid.width // 2 - 1
        for y, way in ((hall.top, "n"), (hall.bottom, "s")):
            if self.place("altar-n", (x, y), "altar-n" if self.mirrored else "sarcophagus-n"):
                for beside in (x - 1, x + 2):
                    self.place(f"statue-{way}", (beside, y))
        self._pillars([self.grid.width // 2 - 2], (hall.top + 3, hall.bottom - 3))
        self.strew("brazier", hall.corners, 1)
        self.strew("urns", hall.corners, 1)

    def _hang_torches(self) -> list[tuple[Cell, str]]:
        """Each is in a cell, on its wall to the north or the south."""
        solid = self.ground["solid"]
        torches: list[tuple[Cell, str]] = []
        for x, y in self.shuffled(set(self.cells) - solid - set(self.taken)):
            way = "n" if (x, y - 1) in solid else "s" if (x, y + 1) in solid else ""
            lit = [cell for cell, _ in torches] + cells_of(self, "brazier") + [self.twin((x, y))]
            if way and all(abs(x - a) + abs(y - b) > 5 for a, b in lit):
                other = way if self.mirrored else "s" if way == "n" else "n"
                torches += [((x, y), way), (self.twin((x, y)), other)]
        return torches

    def dress(self, plan: Plan) -> None:
        solid = self.ground["solid"]
        floor = set(self.cells) - solid
        if self.grid.is_hex:
            # Masonry that is laid over hexes marks nothing, so rock lies under it.
            plan.put("Bedrock", "bedrock", *sorted(solid))
        beyond = [(x + dx, y) for x, y in floor for dx in (-1, 1) if (x + dx, y) not in self.places]
        floors = dict.fromkeys(sorted([*floor, *beyond * self.grid.is_hex]), "crypt-slabs")
        for room, purpose in self._purposes.items():
            floors |= dict.fromkeys(room.cells, purpose.floor)
        for cell, name in floors.items():
            plan.pave("Paving", name, [cell])
        for rug, cell in self._rugs:
            plan.put("Carpets", rug, cell)
        if self._mosaic:
            plan.drop("Wear", "mosaic", self.on_map((0, 0)))
        dressing.waters(plan, self, "moss")
        floor -= self.ground["shallows"]
        sprinkle(plan, "Wear", {"shade": 0.2}, floor, 1.8)
        sprinkle(plan, "Clutter", {"cracks": 0.07, "pebbles": 0.07, "bones": 0.01}, floor)
        for room, purpose in self._purposes.items():
            sprinkle(
                plan, "Clutter", purpose.clutter, floor.intersection(room.cells) - set(self.taken)
            )
            self._cobwebs(plan, room)
        dressing.fires(plan, self)
        for cell, way in self._torches:
            plan.drop("Light", f"firelight-{way}", self._on_wall(plan, cell, way, 0), scale=1.4)
        self._doors(plan)
        dressing.props(plan, self)
        walls = self.whole.grown(self.grid.is_hex).cells
        solid_walls(
            plan, [cell for cell in walls if cell not in floors or cell in solid], sorted(solid)
        )
        for cell, way in self._torches:
            plan.drop("Torches", "torch", self._on_wall(plan, cell, way, 0.1))

    def _on_wall(self, plan: Plan, cell: Cell, way: str, inset: float) -> Place:
        return plan.on_bricks((cell[0] + 0.5, cell[1] + (inset if way == "n" else 1 - inset)))

    def _cobwebs(self, plan: Plan, room: Box) -> None:
        for way, (x, y) in zip("eswn", room.corners, strict=True):
            if (x, y) not in self.lanes | self.ground["solid"] and plan.random.random() < 0.35:
                place = x + (0.64 if way in "es" else 0.36), y + (0.64 if way in "sw" else 0.36)
                plan.drop("Clutter", f"cobweb-{way}", plan.on_bricks(place))

    def _doors(self, plan: Plan) -> None:
        """A threshold where a passage enters a room. The hall's narrow ones have open doors."""
        for passage, room in product(self._passages, self._rooms):
            left, top, right, bottom = passage
            if not passage.grown(1).meets(room):
                continue
            if room.top <= top and bottom <= room.bottom:
                x = left if room.right < left else right + 1
                way, cells, end = "w", Box(x, top, x, bottom).cells, (x, bottom + 1)
            else:
                y = top if room.bottom < top else bottom + 1
                way, cells, end = "n", Box(left, y, right, y).cells, (right + 1, y)
            if len(cells) == 2 and room == self._hall:
                plan.line(OPEN_DOOR, cells[0], end)
            plan.put("Openings", f"threshold-{way}", *cells)
