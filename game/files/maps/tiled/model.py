"""A Tiled map once it has been read and checked. Lengths are in Tiled's pixels."""

import bisect
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.files.maps.game_map import WHITE, Colour, DrawOrder, Sprite
from game.files.maps.tiled.geometry import Geometry

FLIPPED_ACROSS = 1 << 31
FLIPPED_DOWN = 1 << 30
FLIPPED_DIAGONALLY = 1 << 29
"""On hexes, turned by 60 degrees."""
TURNED_120 = 1 << 28
TILE_BITS = TURNED_120 - 1

Pixel: TypeAlias = tuple[float, float]
Shape: TypeAlias = Literal[
    "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text"
]
LayerKind: TypeAlias = Literal["tiles", "objects", "picture"]


class Tags(NamedTuple):
    """What a user wrote on a tile, object, layer or group."""

    place: str
    """For messages."""
    class_name: str
    properties: Mapping[str, str]
    """By name in lower case."""
    layer_name: str = ""


class Tile(NamedTuple):
    sprite: Sprite
    tileset: "Tileset"
    tags: Tags


@dataclass
class Tileset:
    name: str
    tile_size: tuple[int, int]
    offset: Pixel = (0, 0)
    alignment: str = "bottomleft"
    fills_cell: bool = False
    keeps_shape: bool = False
    margin: int = 0
    spacing: int = 0
    sheet: Sprite | None = None
    """The picture that the tiles are cut from, unless each has its own."""
    sprites: dict[int, Sprite] = field(default_factory=dict)
    first_frames: dict[int, int] = field(default_factory=dict)
    tags: dict[int, Tags] = field(default_factory=dict)

    def sprite(self, number: int) -> Sprite | None:
        """None if there is no such tile."""
        number = self.first_frames.get(number, number)
        if self.sheet is None:
            return self.sprites.get(number)
        if not self.sheet.picture:
            return Sprite("", self.tile_size, (number, 0))
        across, down = (side + self.spacing for side in self.tile_size)
        columns = (self.sheet.size[0] - self.margin + self.spacing) // across
        rows = (self.sheet.size[1] - self.margin + self.spacing) // down
        if columns <= 0 or not 0 <= number < columns * rows:
            return None
        corner = (self.margin + number % columns * across, self.margin + number // columns * down)
        return Sprite(self.sheet.picture, self.tile_size, corner, self.sheet.see_through)


@dataclass(frozen=True)
class MapObject:
    name: str
    tags: tuple[Tags, ...]
    """Its own, then its template's."""
    shape: Shape
    at: Pixel
    size: Pixel
    rotation: float
    points: tuple[Pixel, ...]
    """A polygon's or polyline's, relative to `at`."""
    gid: int
    visible: bool


@dataclass(frozen=True)
class Layer:
    """A layer, with all that it inherits from its groups worked in."""

    name: str = ""
    kind: LayerKind = "objects"
    tags: tuple[Tags, ...] = ()
    """Its own, then its groups' from the inside out."""
    offset: Pixel = (0, 0)
    opacity: float = 1.0
    tint: Colour = WHITE
    visible: bool = True
    gids: NDArray[np.uint32] = field(default_factory=lambda: np.zeros((0, 0), np.uint32))
    """Indexed `[row, column]`."""
    first: tuple[int, int] = (0, 0)
    """The column and row of `gids[0, 0]`."""
    objects: tuple[MapObject, ...] = ()
    draws_top_down: bool = True
    picture: Sprite | None = None
    repeat: tuple[bool, bool] = (False, False)


@dataclass
class Contents:
    path: Path
    tags: Tags
    geometry: Geometry
    size: tuple[int, int]
    """In cells. An infinite map takes no notice of it."""
    infinite: bool
    order: DrawOrder
    background: Colour | None
    layers: list[Layer] = field(default_factory=list)
    """From the bottom up, without the groups."""
    tilesets: list[tuple[int, Tileset]] = field(default_factory=list)
    """In order of their first gids."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def tile(self, gid: int) -> Tile:
        """The tile, or a placeholder with a warning if the map lacks it."""
        gid &= TILE_BITS
        index = bisect.bisect_right(self.tilesets, gid, key=lambda entry: entry[0])
        first, tileset = self.tilesets[index - 1] if index else (0, Tileset("", self.geometry.cell))
        number = gid - first
        sprite = tileset.sprite(number)
        if sprite is None:
            lacks = f"tileset '{tileset.name}' lacks" if index else "are in no tileset"
            self.warnings.append(f"it uses tiles that {lacks}, so placeholders are drawn")
            sprite = Sprite("", tileset.tile_size)
        untagged = Tags(f"tileset '{tileset.name}', tile {number}", "", {})
        return Tile(sprite, tileset, tileset.tags.get(number, untagged))

    def box(self, thing: MapObject) -> tuple[float, float, float, float]:
        """An object's left, top, width and height, from its place and before it is turned."""
        if not thing.gid:
            return 0, 0, *thing.size
        tile = self.tile(thing.gid)
        width, height = thing.size[0] or tile.sprite.size[0], thing.size[1] or tile.sprite.size[1]
        side = tile.tileset.alignment
        across = 0 if "left" in side else 1 if "right" in side else 0.5
        down = 0 if "top" in side else 1 if "bottom" in side else 0.5
        return -across * width, -down * height, width, height
