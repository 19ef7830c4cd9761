"""What a map means to the referee, as plain data that is hashed, compared and saved."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, Literal, TypeAlias

import numpy as np
from msgspec import Meta, Struct, structs
from numpy.typing import NDArray

from game.board.markers import Markers
from game.grid.cells import CELL_FEET, MOST_HEIGHT, Cell, Feet
from game.grid.grid import Grid, LatticePoint

DoorId: TypeAlias = int
"""A door's index in `Terrain.barriers`."""

BarrierKind: TypeAlias = Literal["wall", "door", "window", "cover", "impassable"]
AreaKind: TypeAlias = Literal["zone", "deploy", "objective", "stairs", "bright", "dim", "dark"]

MOST_PATCH_MARGIN = 150


class Cover(IntEnum):
    """Cover in quarters."""

    NONE = 0
    QUARTER = 1
    HALF = 2
    THREE_QUARTERS = 3
    FULL = 4

    @property
    def fraction(self) -> float:
        return self / 4

    @property
    def label(self) -> str:
        return ("no", "1/4", "1/2", "3/4", "full")[self] + " cover"


class Ground(IntEnum):
    """What fills one cell. Saves store these numbers, so never change one."""

    FLOOR = 0
    DIFFICULT_EASY = 1
    DIFFICULT = 2
    DIFFICULT_HARD = 3
    COVER_QUARTER = 4
    COVER_HALF = 5
    COVER_THREE_QUARTERS = 6
    WINDOW = 7
    IMPASSABLE = 8
    WALL = 9
    DIFFICULT_WATER = 10
    IMPASSABLE_WATER = 11
    """Swimmers cross these two like floor."""

    @property
    def is_difficult(self) -> bool:
        return Ground.DIFFICULT_EASY <= self <= Ground.WINDOW or self == Ground.DIFFICULT_WATER

    @property
    def is_passable(self) -> bool:
        return self < Ground.IMPASSABLE or self == Ground.DIFFICULT_WATER

    @property
    def is_water(self) -> bool:
        return self in (Ground.DIFFICULT_WATER, Ground.IMPASSABLE_WATER)

    @property
    def cover(self) -> Cover:
        """Its grade as a low obstacle."""
        return _GROUND_COVER.get(self, Cover.NONE)


_GROUND_COVER = {
    Ground.COVER_QUARTER: Cover.QUARTER,
    Ground.COVER_HALF: Cover.HALF,
    Ground.COVER_THREE_QUARTERS: Cover.THREE_QUARTERS,
    Ground.WINDOW: Cover.HALF,
}


class Patch(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How the GM has adjusted the piece of the map's art that covers a secret door."""

    source: LatticePoint | None = None
    """From the door to where the art is copied from. None leaves that to the game."""
    margin: Annotated[int, Meta(ge=0, le=MOST_PATCH_MARGIN)] | None = None
    """How far it reaches beyond the door, in hundredths of a cell."""
    on: bool = True


class Barrier(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A line on the map at any angle: a wall, door, window, low fence or railing."""

    kind: BarrierKind
    points: tuple[LatticePoint, ...]
    """A polyline. A closed shape repeats its first point."""
    solid: bool = False
    """A closed shape that is filled: no one stands in it, unless it is an open door."""
    cover: Cover = Cover.HALF
    """The grade of a window or a fence."""
    open: bool = False
    """How a door stands when the battle starts."""
    locked: bool = False
    secret: bool = False
    sketched: bool = False
    """The map's art does not show it, so the game draws it. Doors are always drawn."""
    patch: Patch | None = None


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    """A named set of cells, such as a zone or an objective."""

    kind: AreaKind
    name: str
    cells: tuple[Cell, ...]


class Terrain(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """A map's grid, ground, barriers and named areas."""

    grid: Grid
    ground: bytes
    """One `Ground` a cell, in reading order."""
    barriers: tuple[Barrier, ...] = ()
    areas: tuple[Area, ...] = ()
    sketched: frozenset[Cell] = frozenset()
    """The cells whose ground the game marks in play, over the map's art."""
    heights: bytes = b""
    """How far each cell is raised, in steps of 5 ft. Empty if none is."""
    markers: Markers = Markers()

    def __post_init__(self) -> None:
        cells = self.grid.width * self.grid.height
        if len(self.ground) != cells or self.ground_array().max(initial=0) > max(Ground):
            raise ValueError(f"the ground must be {cells} numbers from 0 to {max(Ground):d}")
        highest = MOST_HEIGHT // CELL_FEET
        if self.heights and (len(self.heights) != cells or max(self.heights) > highest):
            raise ValueError(f"the heights must be {cells} numbers from 0 to {highest}")

    @classmethod
    def open_floor(cls, grid: Grid) -> "Terrain":
        return cls(grid, bytes(grid.width * grid.height))

    def ground_at(self, cell: Cell) -> Ground:
        return Ground(self.ground[cell.y * self.grid.width + cell.x])

    def ground_array(self) -> NDArray[np.uint8]:
        """The ground as a read-only array indexed `[y, x]`."""
        return np.frombuffer(self.ground, np.uint8).reshape(self.grid.height, self.grid.width)

    def with_ground(self, changes: Mapping[Cell, Ground]) -> "Terrain":
        ground = bytearray(self.ground)
        for cell, kind in changes.items():
            ground[cell.y * self.grid.width + cell.x] = kind
        return structs.replace(self, ground=bytes(ground))

    def height_at(self, cell: Cell) -> Feet:
        """0 off the map."""
        if not (self.heights and cell in self.grid):
            return 0
        return self.heights[cell[1] * self.grid.width + cell[0]] * CELL_FEET

    def height_array(self) -> NDArray[np.int64]:
        """In feet, indexed `[y, x]`."""
        steps = np.frombuffer(self.heights or bytes(len(self.ground)), np.uint8)
        return steps.reshape(self.grid.height, self.grid.width).astype(np.int64) * CELL_FEET

    def with_height_array(self, feet: NDArray[np.int64]) -> "Terrain":
        steps = (feet // CELL_FEET).astype(np.uint8)
        return structs.replace(self, heights=steps.tobytes() if steps.any() else b"")

    def with_heights(self, changes: Mapping[Cell, Feet]) -> "Terrain":
        feet = self.height_array()
        for (x, y), height in changes.items():
            feet[y, x] = height
        return self.with_height_array(feet)

    def stairs(self) -> frozenset[Cell]:
        """The cells of stairs and ramps, which join whatever levels lie round them."""
        return frozenset(c for area in self.areas if area.kind == "stairs" for c in area.cells)

    def doors(self) -> dict[DoorId, Barrier]:
        return {index: door for index, door in enumerate(self.barriers) if door.kind == "door"}

    def doors_open_at_start(self) -> frozenset[DoorId]:
        return frozenset(index for index, door in self.doors().items() if door.open)
