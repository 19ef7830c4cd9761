"""A map as the game holds it, whatever file it came from.

`MapArt` and its parts are stored in saves, so a field is never renamed or given a new meaning,
and a new one needs a default. They know nothing of Tiled: each flip, offset and alignment has
been worked into a matrix, so a later change in how maps are read cannot move a saved battle's art.
"""

import hashlib
import math
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.board.marker_lists import MOST_OF_A_KIND
from game.board.markers import Light
from game.board.terrain import Terrain
from game.files.errors import FileError
from game.grid.cells import Point
from game.grid.grid import Grid, Layout

LARGEST_MAP_FILE = 300_000_000
DEEPEST = 100
MOST_IN_XML = {b",": 20_000_000, b"<": 3_000_000, b"=": 5_000_000}
"""Numbers, tags and attributes, by the signs that they can be counted by."""

MOST = {
    "tiles": 64_000_000,
    "different tiles": 300_000,
    # The editor writes an object for each hex that is painted.
    "objects": 300_000,
    "corners": 2_000_000,
    "walls, doors and windows": 20_000,
    "cells in named areas": 1_500_000,
    "cells under shapes": 100_000_000,
}
MOST_CELLS = 1000
"""Along either side of a map."""

UNMARKED_WALLS = "it seems to have walls that are not marked: open it in the editor to say which"
"""A warning that the editor asks about, and that a scenario has answered."""

_Byte: TypeAlias = Annotated[int, Meta(ge=0, le=255)]
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**30)]
_Span: TypeAlias = Annotated[int, Meta(ge=1, le=20_000)]
_Lines: TypeAlias = Annotated[int, Meta(ge=1, le=2 * MOST_CELLS)]
_Number: TypeAlias = Annotated[float, Meta(ge=-1e15, le=1e15)]
_Length: TypeAlias = Annotated[float, Meta(ge=1e-3, le=1e9)]

Colour: TypeAlias = tuple[_Byte, _Byte, _Byte, _Byte]
"""Red, green, blue and alpha."""
WHITE: Colour = (255, 255, 255, 255)

Matrix: TypeAlias = tuple[_Number, _Number, _Number, _Number, _Number, _Number]
"""(a, b, c, d, e, f) takes (x, y) to (ax + cy + e, bx + dy + f), as in SVG."""

DrawOrder: TypeAlias = Literal["right-down", "right-up", "left-down", "left-up"]


def refuse_over(path: Path, count: float, things: str) -> None:
    if count > MOST[things]:
        raise FileError(path, f"it has more than {MOST[things]:,} {things}, which is the most")


class _Stored(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Sprite(_Stored, frozen=True):
    """A rectangle cut from a picture. One whose picture is missing is drawn as a placeholder."""

    picture: str
    """A key of `MapArt.pictures`."""
    size: tuple[_Span, _Span]
    corner: tuple[_Count, _Count] = (0, 0)
    """Placeholders that differ in this differ in colour."""
    see_through: Colour | None = None
    """Pixels of this colour are transparent."""


class Stamp(_Stored, frozen=True):
    """A sprite, and where it is drawn."""

    sprite: _Count
    """An index into `MapArt.sprites`."""
    matrix: Matrix
    """From the sprite's pixels to the art's."""


class _Layer(_Stored, frozen=True, kw_only=True, tag_field="kind"):
    stamps: tuple[Stamp, ...]
    opacity: Annotated[float, Meta(ge=0, le=1)] = 1.0
    tint: Colour = WHITE


class StampLayer(_Layer, frozen=True, kw_only=True, tag="stamps"):
    """Pictures placed freely, drawn in order."""

    repeat: tuple[bool, bool] = (False, False)
    """Whether each stamp is repeated without end, across and down."""


class TileLayer(_Layer, frozen=True, kw_only=True, tag="tiles"):
    """Stamps laid out in cells. Each stamp's matrix is relative to its cell's corner."""

    layout: Layout
    columns: _Lines
    rows: _Lines
    origin: tuple[_Number, _Number]
    """The corner of the first cell, before any stagger."""
    pitch: tuple[_Length, _Length]
    """Pixels from one column to the next, and from one row to the next."""
    cells: bytes
    """Little-endian uint32s in reading order, zlib-compressed: 0, or 1 + an index of `stamps`."""
    order: DrawOrder = "right-down"

    def __post_init__(self) -> None:
        if self.cell_array().max() > len(self.stamps):
            raise ValueError("a cell names a stamp that the layer lacks")

    @staticmethod
    def packed(cells: NDArray[np.integer]) -> bytes:
        return zlib.compress(cells.astype("<u4").tobytes(), 3)

    def cell_array(self) -> NDArray[np.uint32]:
        """The cells, indexed `[row, column]`."""
        try:
            raw = zlib.decompressobj().decompress(self.cells, 4 * self.rows * self.columns)
        except zlib.error:
            raise ValueError("a layer's cells are damaged") from None
        return np.frombuffer(raw, "<u4").reshape(self.rows, self.columns)

    def placed(
        self, cells: NDArray[np.uint32], first: tuple[int, int] = (0, 0)
    ) -> tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.float64]]:
        """Each filled cell's stamp index, and its corner's x and y from `origin`, as drawn.

        `cells` is `cell_array()`, or the part of it that starts at the column and row `first`.
        """
        rows, columns = np.nonzero(cells)
        stamps = cells[rows, columns].astype(np.intp) - 1
        x, y = (columns + first[0]).astype(float), (rows + first[1]).astype(float)
        even = self.layout.endswith("even")
        if self.layout.startswith("pointy"):
            x += (y + even) % 2 / 2
        elif self.layout.startswith("flat"):
            y += (x + even) % 2 / 2
        order = np.lexsort((-x if "left" in self.order else x, -y if "up" in self.order else y))
        return stamps[order], x[order] * self.pitch[0], y[order] * self.pitch[1]


class MapArt(_Stored, frozen=True):
    """All that is needed to draw a map. `MapArt()` is a blank mat.

    It stays valid without its `pictures`, so a save can keep those apart and put them back.
    """

    layers: tuple[TileLayer | StampLayer, ...] = ()
    """From the bottom up."""
    sprites: tuple[Sprite, ...] = ()
    pictures: dict[str, bytes] = {}
    """Picture files as they were on disk, by `picture_key`."""
    scale: tuple[_Length, _Length] = (64.0, 64.0)
    """The art's pixels in one unit of true space, across and down."""
    origin: tuple[_Number, _Number] = (0.0, 0.0)
    """The pixel of the art that lies at (0, 0) of true space."""
    canvas: tuple[int, int, _Count, _Count] = (0, 0, 1, 1)
    """Left, top, width and height of the art as a picture of its own, in its pixels."""
    background: Colour | None = None
    version: Literal[1] = 1

    def __post_init__(self) -> None:
        if any(s.sprite >= len(self.sprites) for layer in self.layers for s in layer.stamps):
            raise ValueError("a stamp names a sprite that the art lacks")

    def to_point(self, pixel: tuple[float, float]) -> Point:
        """Where a pixel of the art lies in true space."""
        (x, y), (across, down) = self.origin, self.scale
        return (pixel[0] - x) / across, (pixel[1] - y) / down

    def to_pixel(self, point: Point) -> tuple[float, float]:
        (x, y), (across, down) = self.origin, self.scale
        return x + point[0] * across, y + point[1] * down


@dataclass(frozen=True)
class GameMap:
    """A map's terrain and art, and what was noticed in opening it."""

    name: str
    terrain: Terrain
    art: MapArt
    warnings: tuple[str, ...] = ()
    source: Path | None = None
    grid_guessed: bool = False
    """The map is a bare picture, so the GM should confirm its grid or line it up."""
    lacks_picture: bool = False
    """The picture that it is drawn on was not found, so the GM may choose one for `open_map`."""


def blank_map(grid: Grid) -> GameMap:
    art = MapArt()
    width, height = art.to_pixel(grid.extent)
    canvas = (0, 0, math.ceil(width), math.ceil(height))
    return GameMap("Blank mat", Terrain.open_floor(grid), MapArt(canvas=canvas))


def picture_key(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def checked_grid(path: Path, layout: Layout, width: int, height: int, place: str = "") -> Grid:
    """The grid, unless it is empty or too big to play on."""
    if not (0 < width <= MOST_CELLS and 0 < height <= MOST_CELLS):
        problem = f"it is {width} by {height} cells, and a side must be from 1 to {MOST_CELLS}"
        raise FileError(path, problem, place)
    return Grid(layout, width, height)


def usable_lights(lights: list[Light], unsound: int, warnings: list[str]) -> list[Light]:
    """As many as a map may hold. It warns of the rest, and of those that could not be read."""
    if unsound:
        warnings.append(f"{unsound} of its lights cannot be read")
    if len(lights) > MOST_OF_A_KIND:
        warnings.append(f"only its first {MOST_OF_A_KIND:,} lights are used")
    return lights[:MOST_OF_A_KIND]
