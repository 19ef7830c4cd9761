"""What a dungeon's rooms are for, and how each is furnished."""

from collections.abc import Callable
from typing import NamedTuple

from game.files.maps.generated.site import Box, Site


class Purpose(NamedTuple):
    """A room's floor and furniture. A field's pieces are the same terrain in every purpose."""

    floor: str
    clutter: dict[str, float]
    """The share of its cells that has each."""
    long: str = "sarcophagus sarcophagus robbed-tomb"
    bulky: str = "barrels"
    small: str = "urns"
    tall: str = "pillar"


_CRYPT = Purpose(
    "crypt-slabs", {"bones": 0.14, "candle": 0.06, "cracks": 0.1}, bulky="broken-column"
)
_MESS = Purpose(
    "planks", {"stool": 0.1, "spill": 0.08, "cards": 0.04, "bedroll": 0.08},
    "long-table", "barrels kegs", "sacks",
)  # fmt: skip
_STORE = Purpose(
    "cobbles", {"straw": 0.2, "spill": 0.06}, bulky="barrels kegs baggage woodpile", small="sacks"
)
_LIBRARY = Purpose(
    "planks", {"candle": 0.05, "stool": 0.05}, "long-table", "shelves-{}", "chest urns"
)
_SHRINE = Purpose("flagstones", {"candle": 0.12, "blood": 0.04}, "altar", tall="statue-{}")
_TREASURY = Purpose(
    "flagstones", {"coins": 0.22, "skeleton": 0.04}, "sarcophagus", small="chest", tall="statue-{}"
)
DAMP = Purpose("cobbles", {"puddle": 0.16, "moss": 0.3, "toadstools": 0.1})
DEADLY = Purpose("crypt-slabs", {"bones": 0.16, "blood": 0.1, "skeleton": 0.05, "lost-arms": 0.04})
_FALLEN = Purpose("crypt-slabs", {"chippings": 0.35, "cracks": 0.2, "moss": 0.15})
GUARD_ROOM = Purpose(
    "crypt-slabs",
    {"bedroll": 0.08, "straw": 0.1, "stool": 0.04},
    "long-table",
    "barrels kegs",
    "sacks",
)
ANTECHAMBER = Purpose(
    "flagstones", {"cracks": 0.1, "bones": 0.06, "lost-arms": 0.03}, bulky="broken-column baggage"
)
HALL = Purpose("crypt-slabs", {"blood": 0.02, "skeleton": 0.015})


class Furnisher:
    """Furnishes a room and its twin alike in terrain, each for a purpose of its own."""

    def __init__(self, site: Site, room: Box, purposes: tuple[Purpose, Purpose]) -> None:
        self._site, self._room, self._purposes = site, room, purposes
        left, top, right, bottom = room
        solid = site.ground["solid"]
        sides = {
            "n": [(x, top) for x in range(left, right + 1) if (x, top - 1) in solid],
            "s": [(x, bottom) for x in range(left, right + 1) if (x, bottom + 1) in solid],
            "w": [(left, y) for y in range(top, bottom + 1) if (left - 1, y) in solid],
            "e": [(right, y) for y in range(top, bottom + 1) if (right + 1, y) in solid],
        }
        self._sides = sides
        self._back = max("ns", key=lambda way: sum(map(site.is_free, sides[way])))
        """The longer unbroken wall of the top and the bottom."""

    def _put(self, field: str, cell: tuple[int, int], way: str = "n") -> bool:
        mine, theirs = (getattr(purpose, field).format(way) for purpose in self._purposes)
        if field == "long":
            mine, theirs = (" ".join(f"{n}-{way}" for n in e.split()) for e in (mine, theirs))
        return self._site.place(mine, cell, theirs)

    def corners(self, *fields: str) -> None:
        free = self._site.shuffled(filter(self._site.is_free, self._room.corners))
        for field, cell in zip(fields, free, strict=False):
            self._put(field, cell, "n" if cell[1] == self._room.top else "s")

    def quarters(self) -> None:
        """A few things against the walls of a room that must stay clear."""
        self.corners("bulky", "small", "bulky")
        for cell in self._site.shuffled(self._sides["w"])[:2]:
            self._put("bulky", cell, "w")

    def rows(self) -> None:
        """Tombs or tables, end on to a wall."""
        left, top, right, bottom = self._room
        if self._room.height < 4:
            for x in range(left + 1, right - 1, 3):
                self._put("long", (x, top if self._back == "n" else bottom))
        else:
            for x in range(left + 1, right, 2):
                self._put("long", (x, top if self._back == "n" else bottom - 1), "e")
        self.corners("small", "bulky", "small")

    def lined(self) -> None:
        """Stores or shelves along the walls."""
        self.corners("small", "small")
        for way in (self._back, self._site.random.choice("we")):
            for cell in self._sides[way]:
                if self._site.random.random() < 0.75:
                    self._put("bulky", cell, way)

    def focus(self) -> None:
        """An altar or a great tomb, between statues."""
        room = self._room
        x, y = room.left + (room.width - 2) // 2, room.top if self._back == "n" else room.bottom
        if self._put("long", (x, y)):
            for beside in (x - 1, x + 2):
                self._put("tall", (beside, y), self._back)
        self._site.strew("brazier", room.corners, 1)
        self.corners("small", "small")

    def pit(self) -> None:
        room = self._room
        spots = [
            (x, y) for x, y in room.cells if room.left < x < room.right - 1 and y < room.bottom
        ]
        self._site.strew("spiked-pit", spots, 1)
        self._site.strew("rubble", room.corners, 1)
        self.corners("small")

    def well(self) -> None:
        self._site.strew("well", self._room.grown(-1).cells or self._room.corners, 1)
        self._site.strew("trough-n", self._sides[self._back], 1)
        self.corners("bulky", "small")

    def collapse(self) -> None:
        site = self._site
        for corner in site.strew("rubble", self._room.corners, 2):
            site.strew("rubble", set(site.around(corner)) & set(self._room.cells), 2)
        site.strew("fallen-column-n", self._room.grown(-1).cells, 1)
        site.strew("broken-column", self._room.cells, 1)


USES: tuple[tuple[Callable[[Furnisher], None], Purpose, Purpose], ...] = (
    (Furnisher.rows, _CRYPT, _MESS),
    (Furnisher.lined, _STORE, _LIBRARY),
    (Furnisher.focus, _SHRINE, _TREASURY),
    (Furnisher.pit, DEADLY, _FALLEN),
    (Furnisher.well, DAMP, _STORE),
    (Furnisher.collapse, _FALLEN, DAMP),
)
"""A way to furnish a pair of rooms, and the two purposes that suit it. The best come first."""
