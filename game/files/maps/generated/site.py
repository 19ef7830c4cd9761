"""The layout of a generated map, whose two halves are kept alike in all that bears on a fight."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, product, starmap
from random import Random
from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from game.files.maps.generated.walking import Edge, Walker, neighbours
from game.files.maps.painting.building import between, rounded
from game.files.maps.painting.pieces import bundled_index
from game.files.maps.painting.plan import Cell, Place, Plan, block
from game.grid import cells as named
from game.grid.footprints import Size
from game.grid.grid import Grid

Surface: TypeAlias = Literal["solid", "chasm", "deep", "shallows", "marsh"]

NEAREST, FURTHEST = 50, 70
"""The walk between the two sides' areas, in feet."""
_LONGEST_WAY = 190
_MOST_POCKETS = 24


class Unsound(Exception):
    """A layout would make a poor fight, and another must be tried."""


class Box(NamedTuple):
    """A rectangle of cells, all four sides included."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def cells(self) -> list[Cell]:
        return block(*self)

    @property
    def corners(self) -> list[Cell]:
        """Clockwise from the top right."""
        left, top, right, bottom = self
        return [(right, top), (right, bottom), (left, bottom), (left, top)]

    @property
    def middle(self) -> Place:
        """As on squares."""
        return (self.left + self.right + 1) / 2, (self.top + self.bottom + 1) / 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


def box_at(name: str, cell: Cell) -> Box:
    """What a piece covers, with its top left in this cell."""
    across, down = bundled_index().pieces[name].size
    return Box(*cell, cell[0] + across - 1, cell[1] + down - 1)


def _word(name: str) -> str:
    mark = bundled_index().pieces[name].mark
    return mark.word if mark else ""


class Site(ABC):
    """A layout. Whatever is added to it is added at its twin too, half a turn round the middle.

    A `Place` is measured from the middle, so its twin is its negative. Layouts use only arithmetic
    that every system does alike, and sort a set before they draw from it.
    """

    objective_name = "The middle"
    filler = "oak fir"
    """Fills a cell that nobody can walk to."""

    def __init__(
        self, random: Random, hexes: bool, widths: Sequence[int], heights: Sequence[int]
    ) -> None:
        self.random = random
        # A half turn takes pointy hexes onto themselves only if the rows are even in number.
        height = 18 if hexes else random.choice(heights)
        self.grid = Grid("pointy-odd" if hexes else "square", random.choice(widths), height)
        self.whole = Box(0, 0, self.grid.width - 1, height - 1)
        self.cells = self.whole.cells
        self.across, self.down = (length / 2 for length in self.grid.extent)
        centres = ((cell, self.grid.centre(named.Cell(*cell))) for cell in self.cells)
        self.places = {
            cell: (round(x - self.across, 6), round(y - self.down, 6)) for cell, (x, y) in centres
        }
        self.mirrored = False
        """Twins are left and right of each other instead. Hexes do not allow it."""
        self.ground: dict[Surface, set[Cell]] = {each: set() for each in get_args(Surface)}
        self.walls: set[Edge] = set()
        self.props: list[tuple[str, Cell]] = []
        self.taken: dict[Cell, str] = {}
        """The prop on each cell."""
        self.bare: set[Cell] = set()
        """No prop goes here."""
        self.lanes: set[Cell] = set()
        """No prop that bars the way goes here."""
        self.home = self.objective = self.central(4, 4)

    @abstractmethod
    def dress(self, plan: Plan) -> None:
        """Paints it, and adds whatever has no bearing on a fight."""

    def twin(self, cell: Cell) -> Cell:
        x, y = cell
        return self.whole.right - x, y if self.mirrored else self.whole.bottom - y

    def twin_box(self, box: Box) -> Box:
        (a, b), (c, d) = self.twin((box.left, box.top)), self.twin((box.right, box.bottom))
        return Box(min(a, c), min(b, d), max(a, c), max(b, d))

    def both(self, cells: Iterable[Cell]) -> set[Cell]:
        """Those that are on the map, and their twins."""
        return {each for cell in cells if cell in self.places for each in (cell, self.twin(cell))}

    def central(self, width: int, height: int) -> Box:
        """A box that is its own twin, and so may be one cell wider or higher than is asked."""
        left, top = (self.grid.width - width) // 2, (self.grid.height - height) // 2
        return Box(left, top, self.whole.right - left, self.whole.bottom - top)

    def around(self, cell: Cell) -> list[Cell]:
        return [near for near in neighbours(self.grid)[cell] if near in self.places]

    def beside(self, cells: Collection[Cell]) -> list[Cell]:
        return sorted({near for cell in cells for near in self.around(cell)}.difference(cells))

    def cell_at(self, place: Place) -> Cell:
        return min(self.cells, key=lambda cell: apart(self.places[cell], place))

    def on_map(self, place: Place) -> Place:
        """The place as a `Plan` measures it."""
        return place[0] + self.across, place[1] + self.down

    def distances(self, *lines: Sequence[Place]) -> dict[Cell, float]:
        """From each cell to the nearest point of any of these, or of their twins."""
        x, y = np.array([*self.places.values()]).T[..., None] - np.concatenate(lines).T[:, None]
        own = dict(zip(self.cells, np.sqrt((x * x + y * y).min(axis=1)).tolist(), strict=True))
        return {cell: min(own[cell], own[self.twin(cell)]) for cell in self.cells}

    def noise(self, size: float) -> dict[Cell, float]:
        """Hills and hollows about `size` cells apart, mostly from -1 to 1, the same for twins."""
        spots, share = np.divmod(np.array([*map(self.on_map, self.places.values())]) / size, 1)
        (x, y), (s, t) = spots.T.astype(int), (share * share * (3 - 2 * share)).T
        columns, rows = range(x.max() + 2), range(y.max() + 2)
        heights = np.array([[self.random.uniform(-1, 1) for _ in rows] for _ in columns])
        above, below = (heights[x, row] * (1 - s) + heights[x + 1, row] * s for row in (y, y + 1))
        own = dict(zip(self.cells, (above * (1 - t) + below * t).tolist(), strict=True))
        return {cell: own[cell] + own[self.twin(cell)] for cell in self.cells}

    def patch(self, place: Place, radius: float, stretch: float = 1) -> set[Cell]:
        """A rough round of cells and its twin, `stretch` times as wide as it is high."""
        rough, (a, b) = self.noise(2.5), place
        return self.both(
            cell
            for cell, (x, y) in self.places.items()
            if apart(((x - a) / stretch, y), (0, b)) < radius + rough[cell] * 0.45
        )

    def shuffled(self, cells: Iterable[Cell]) -> list[Cell]:
        chosen = sorted(cells)
        self.random.shuffle(chosen)
        return chosen

    def is_free(self, cell: Cell) -> bool:
        """Whether it is plain floor that a prop may stand on."""
        is_plain = cell in self.places and not any(cell in each for each in self.ground.values())
        return is_plain and cell not in self.taken and cell not in self.bare

    def place(self, names: str, cell: Cell, twins: str = "", on: Collection[Cell] = ()) -> bool:
        """Puts one of `names` here and one of `twins` at its twin, if there is room.

        All must be alike in size and terrain. `on` are cells that they may cover though not free.
        """
        name, other = (self.random.choice(each.split()) for each in (names, twins or names))
        box = box_at(name, cell)
        twin = self.twin_box(box)
        has_room = all(self.is_free(c) or (c in on and c not in self.taken) for c in box.cells)
        is_in_the_way = _word(name) in ("wall", "impassable") and self.lanes & set(box.cells)
        if not has_room or is_in_the_way or (box != twin and box.meets(twin)):
            return False
        for each, piece in {twin: self.facing(other), box: name}.items():
            self.props.append((piece, (each.left, each.top)))
            self.taken |= dict.fromkeys(each.cells, piece)
        return True

    def centrepiece(self, name: str) -> None:
        size = box_at(name, (0, 0))
        box = self.central(size.width, size.height)
        self.place(name, (box.left, box.top))

    def facing(self, name: str) -> str:
        """The piece that faces as this one's twin should, if there is one."""
        stem, _, way = name.rpartition("-")
        turned = {"e": "w", "w": "e"} | ({} if self.mirrored else {"n": "s", "s": "n"})
        other = f"{stem}-{turned.get(way)}"
        return other if other in bundled_index().pieces else name

    def strew(self, names: str, cells: Iterable[Cell], pairs: int, twins: str = "") -> list[Cell]:
        """Places up to so many pairs among these cells, none against its twin, and says where."""
        placed: list[Cell] = []
        for cell in self.shuffled(cells):
            box = box_at(names.split()[0], cell)
            twin = self.twin_box(box)
            is_apart = twin == box or not twin.meets(box.grown(1))
            if len(placed) < pairs and is_apart and self.place(names, cell, twins):
                placed.append(cell)
        return placed

    def group(self, cell: Cell, *names: str) -> None:
        """The first of these props that has room here, with the rest against it."""
        rest = iter(names)
        if any(self.place(name, cell) for name in rest):
            for name in rest:
                self.strew(name, self.around(cell), 1)

    def emptiest(self, cells: Iterable[Cell]) -> Cell:
        """One that is far from anything to shelter behind, and from its own twin."""
        things = [self.places[c] for c in (*self.taken, *self.ground["solid"])]

        def room(cell: Cell) -> float:
            here = self.places[cell]
            return min(apart(here, there) for there in (*things, self.places[self.twin(cell)]))

        if not (free := self.shuffled(filter(self.is_free, cells))):
            raise Unsound
        return max(free[:14], key=room)

    def midfield(self) -> list[Cell]:
        """Where the sides will meet."""
        wide, high = self.across - 5, self.down - 2
        return [c for c, (x, y) in self.places.items() if abs(x) < wide and abs(y) < high]

    def floor(self) -> set[Cell]:
        """The cells that can be stood on."""
        barred = self.ground["solid"] | self.ground["chasm"] | self.ground["deep"]
        for cell, name in self.taken.items():
            is_barred = _word(name) in ("wall", "impassable")
            (barred.add if is_barred else barred.discard)(cell)
        return set(self.cells) - barred

    def walker(self, size: Size = "medium") -> Walker:
        slow = self.ground["shallows"] | self.ground["marsh"] | set(self.taken)
        slow -= {cell for cell, name in self.taken.items() if _word(name) == "floor"}
        return Walker(self.grid, size, self.floor(), slow, self.walls)

    def settle(self, row: int, within: Box | None = None) -> None:
        """Chooses the first side's area, about this row, and keeps all but its corners bare."""
        walker = self.walker()
        room = set((within or self.whole).cells).difference(self.taken, *self.ground.values())
        # With odd sides it has one middle cell, from which it grows evenly for a big band.
        for width, height in ((5, 7), (5, 5)):
            for right in (6, 7, 5, 8):
                top = row - height // 2
                self.home = Box(right - width + 1, top, right, top + height - 1)
                is_open = room.issuperset(self.home.cells)
                if (
                    is_open
                    and self._is_out_of_range()
                    and NEAREST + 5 <= self._walk(walker) <= FURTHEST - 5
                ):
                    self.bare |= self.both(set(self.home.cells) - set(self.home.corners))
                    self.lanes |= self.both(self.home.cells)
                    return
        raise Unsound

    def _is_out_of_range(self) -> bool:
        """Slow ground makes a walk long, but a match also needs its sides well apart."""
        near, far = (
            starmap(named.Cell, box.cells) for box in (self.home, self.twin_box(self.home))
        )
        return all(self.grid.feet_between(a, b) >= NEAREST - 5 for a, b in product(near, far))

    def _walk(self, walker: Walker) -> float:
        way = walker.way(set(self.home.cells), set(self.twin_box(self.home).cells))
        return way[0] if way else math.inf

    def keep_way_for_huge(self) -> None:
        """Raises Unsound."""
        self.lanes |= self.both(self._way(self.walker("huge")))

    def _way(self, walker: Walker, avoiding: Collection[Cell] = ()) -> set[Cell]:
        way = walker.way(set(self.home.cells), set(self.twin_box(self.home).cells), avoiding)
        if way is None or way[0] > _LONGEST_WAY:
            raise Unsound
        return way[1]

    def large_ways(self) -> set[Cell]:
        """The cells of three: the shortest, one right round it, and one more across the middle.

        Raises Unsound.
        """
        large = self.walker("large")
        first = self._way(large)
        ends = self.both(self.home.grown(1).cells)
        second = self._way(large, first - ends | set(self.objective.cells))
        middle = {cell for cell in first | second if abs(self.places[cell][0]) < 2}
        return first | second | self._way(large, middle)

    def finish(self) -> None:
        """Fills what nobody can reach, and checks the whole. Raises Unsound."""
        self.large_ways()
        self.keep_way_for_huge()
        reached = self.walker().walks(self.home.cells)
        pockets = sorted(self.floor().difference(reached))
        if len(pockets) > _MOST_POCKETS:
            raise Unsound
        self.props = [(n, c) for n, c in self.props if c not in pockets or box_at(n, c).cells[1:]]
        self.taken = {cell: name for name, at in self.props for cell in box_at(name, at).cells}
        if not all(self.place(self.filler, cell) for cell in pockets if cell <= self.twin(cell)):
            raise Unsound
        has_exit = any(self.grid.on_edge(named.Cell(*cell)) for cell in reached)
        has_objective = sum(cell in reached for cell in self.objective.cells) >= 8
        if not (has_exit and has_objective and NEAREST <= self._walk(self.walker()) <= FURTHEST):
            raise Unsound


def apart(a: Place, b: Place) -> float:
    """As `math.dist`, whose last digit differs between versions of Python."""
    return math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))


def opposite(place: Place) -> Place:
    return -place[0], -place[1]


def curve(*corners: Place) -> list[Place]:
    """Points about half a cell apart, along a smooth line past these."""
    points = [corners[0]]
    for a, b in pairwise(rounded(corners)):
        for n in range(1, 9):
            if apart(points[-1], point := between(a, b, n / 8)) >= 0.45:
                points.append(point)
    return points


def through_middle(*corners: Place) -> list[Place]:
    """A curve past these, through the middle, and out past their twins."""
    return curve(*corners, *map(opposite, reversed(corners)))
