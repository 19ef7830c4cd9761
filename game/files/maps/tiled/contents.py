"""A Tiled map as pytmx has parsed it, with what pytmx leaves undone. Lengths are in pixels."""

import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, cast
from xml.etree.ElementTree import Element

import numpy as np
import pytmx
from numpy.typing import NDArray
from pytmx import TiledObject, TiledTileset, convert_to_bool

from game.files.maps.game_map import WHITE, Colour, DrawOrder, Sprite
from game.files.maps.tiled.attributes import read_colour
from game.files.maps.tiled.geometry import Pixel
from game.files.maps.tiled.normalise import NormalMap
from game.files.maps.tiled.tile_data import NO_TILES, TILE_BITS

LayerKind: TypeAlias = Literal["tiles", "objects", "picture"]


class Tags(NamedTuple):
    """What a user wrote on a tile, object, layer or group."""

    place: str
    """For messages."""
    class_name: str
    properties: Mapping[str, str]
    """By name in lower case."""
    layer_name: str = ""
    object_name: str = ""


class Tile(NamedTuple):
    """What a gid stands for."""

    sprite: Sprite
    tileset: TiledTileset
    tags: Tags
    colliders: tuple[TiledObject, ...]
    """The shapes that are drawn on it in the collision editor."""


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
    gids: NDArray[np.uint32] = field(default_factory=lambda: NO_TILES[1])
    """Indexed `[row, column]`."""
    first: tuple[int, int] = (0, 0)
    """The column and row of `gids[0, 0]`."""
    objects: tuple[TiledObject, ...] = ()
    """A tile object's gid is its `tile`."""
    draws_top_down: bool = True
    picture: Sprite | None = None
    repeat: tuple[bool, bool] = (False, False)


class _Parser(pytmx.TiledMap):  # type: ignore[misc]
    def reload_images(self) -> None:
        """pytmx would cut up every sheet, though it held millions of tiles and none was used."""


class Contents:
    """A map's layers, objects and tiles. Making one raises FileError."""

    def __init__(self, root: Element, path: Path) -> None:
        self._normal = normal = NormalMap(root, path)
        self.tmx = tmx = _Parser(allow_duplicate_names=True).parse_xml(normal.document)
        self.path, self.geometry, self.tags = path, normal.geometry, _tags(tmx)
        self.pictures, self.warnings = normal.images.pictures, normal.warnings
        self.size: tuple[int, int] = tmx.width, tmx.height
        """In cells. An infinite map takes no notice of it."""
        self.infinite: bool = convert_to_bool(tmx.infinite)
        is_square = self.geometry.layout == "square"
        self.order: DrawOrder = tmx.renderorder if is_square else "right-down"
        self.background = read_colour(tmx.background_color)
        self.tilesets = [(first, tmx.tilesets[index]) for first, index in normal.first_gids]
        """In order of their first gids."""
        self._tiles: dict[int, Tile] = {}
        self._templates = {each.name: _tags(each) for each in next(tmx.objectgroups)}
        self.layers = list(self._layers())
        """From the bottom up, without the groups."""

    def _layers(self) -> Iterator[Layer]:
        groups = {0: Layer()}
        # pytmx lists layers by kind, and counts templates and collision shapes among them.
        for own in sorted((each for each in self.tmx.layers if each.id), key=lambda each: each.id):
            group = groups[int(own.Group)]
            tint = zip(group.tint, read_colour(own.tintcolor) or WHITE, strict=True)
            layer = groups[own.id] = Layer(
                own.name,
                tags=(_tags(own, own.name), *group.tags),
                offset=(group.offset[0] + own.x, group.offset[1] + own.y),
                opacity=group.opacity * min(float(own.opacity), 1),
                tint=cast(Colour, tuple(round(a * b / 255) for a, b in tint)),
                visible=group.visible and convert_to_bool(own.visible),
            )
            if isinstance(own, pytmx.TiledTileLayer):
                first, gids = self._normal.blocks[own.id]
                yield replace(layer, kind="tiles", first=first, gids=gids)
            elif isinstance(own, pytmx.TiledImageLayer):
                repeat = convert_to_bool(own.repeatx), convert_to_bool(own.repeaty)
                picture = None if own.source is None else _whole(vars(own))
                yield replace(layer, kind="picture", picture=picture, repeat=repeat)
            elif isinstance(own, pytmx.TiledObjectGroup):
                yield replace(layer, objects=tuple(own), draws_top_down=own.draworder != "index")

    def tags_of(self, thing: TiledObject) -> tuple[Tags, ...]:
        """An object's own, then its template's."""
        template = self._templates.get(thing.template)
        # A named point or text is a label or a place to start, whatever it is called.
        name = "" if thing.Shape in ("point", "text") else thing.name
        own = Tags(thing.Place, thing.Class, thing.properties, object_name=name)
        return (own, template) if template else (own,)

    def picture_at(self, reference: str) -> str:
        """The key in `pictures` of a file that a property names. Raises PictureError."""
        return self._normal.images.file(self.path, reference)[0]

    def source_of(self, thing: TiledObject) -> Element:
        """The element that an object was read from."""
        return self._normal.sources[int(thing.Source)]

    def tile(self, gid: int) -> Tile:
        """The tile, or a placeholder with a warning if the map lacks it."""
        if known := self._tiles.get(gid := gid & TILE_BITS):
            return known
        index = bisect.bisect_right(self.tilesets, gid, key=lambda entry: entry[0])
        first, tileset = self.tilesets[index - 1] if index else (0, self.tmx.tilesets[0])
        number = shown = gid - first
        for frame in self._details(tileset, number).get("frames", ()):
            shown = self.tmx.tiledgidmap[frame.gid] - tileset.firstgid
        if (sprite := self._sprite(tileset, shown)) is None:
            lacks = f"tileset '{tileset.name}' lacks" if index else "are in no tileset"
            self.warnings.append(f"it uses tiles that {lacks}, so placeholders are drawn")
            sprite = Sprite("", (tileset.tilewidth, tileset.tileheight))
        shapes = self._details(tileset, number).get("colliders")
        colliders = tuple(shapes) if isinstance(shapes, pytmx.TiledObjectGroup) else ()
        tile = Tile(sprite, tileset, self.tile_tags(tileset, number), colliders)
        return self._tiles.setdefault(gid, tile)

    def tile_tags(self, tileset: TiledTileset, number: int) -> Tags:
        details = self._details(tileset, number)
        return Tags(f"tileset '{tileset.name}', tile {number}", details.get("Class", ""), details)

    def numbers_in(self, tileset: TiledTileset) -> list[int]:
        """The tiles that a tileset says anything about."""
        numbers = (self.tmx.tiledgidmap[gid] - tileset.firstgid for gid in self.tmx.tile_properties)
        return [number for number in numbers if 0 <= number < 2**32]

    def _details(self, tileset: TiledTileset, number: int) -> dict[str, Any]:
        """A tile's properties, among which pytmx puts its picture, frames and `colliders`."""
        gids = self.tmx.map_gid(tileset.firstgid + number)
        return self.tmx.tile_properties.get(gids[0][0], {}) if gids else {}

    def _sprite(self, tileset: TiledTileset, number: int) -> Sprite | None:
        size = tileset.tilewidth, tileset.tileheight
        if tileset.source is None:
            details = self._details(tileset, number)
            return _part(_whole(details), details["Part"]) if "Part" in details else None
        if not tileset.source:
            return Sprite("", size, (number, 0))
        margin, (across, down) = tileset.margin, (side + tileset.spacing for side in size)
        columns = (tileset.width - margin + tileset.spacing) // across
        rows = (tileset.height - margin + tileset.spacing) // down
        if columns <= 0 or not 0 <= number < columns * rows:
            return None
        corner = (margin + number % columns * across, margin + number // columns * down)
        return Sprite(tileset.source, size, corner, read_colour(tileset.trans))

    def box(self, thing: TiledObject) -> tuple[float, float, float, float]:
        """An object's left, top, width and height, from its place and before it is turned."""
        if not thing.tile:
            return (0, 0, 0, 0) if points_of(thing) else (0, 0, thing.width, thing.height)
        tile = self.tile(thing.tile)
        width, height = thing.width or tile.sprite.size[0], thing.height or tile.sprite.size[1]
        side = tile.tileset.objectalignment.replace("unspecified", "bottomleft")
        across = 0 if "left" in side else 1 if "right" in side else 0.5
        down = 0 if "top" in side else 1 if "bottom" in side else 0.5
        return -across * width, -down * height, width, height


def points_of(thing: TiledObject) -> list[Pixel]:
    """A polygon's or a polyline's corners, from its place."""
    return [(x - thing.x, y - thing.y) for x, y in vars(thing).get("points", ())]


def _tags(element: pytmx.TiledElement, layer_name: str = "") -> Tags:
    return Tags(element.Place, element.Class, element.properties, layer_name)


def _whole(image: Mapping[str, Any]) -> Sprite:
    size = int(image["width"]), int(image["height"])
    return Sprite(image["source"], size, see_through=read_colour(image["trans"]))


def _part(whole: Sprite, rectangle: str) -> Sprite:
    left, top, wide, high = map(int, rectangle.split())
    x, y = min(max(left, 0), whole.size[0] - 1), min(max(top, 0), whole.size[1] - 1)
    width, height = whole.size[0] - x, whole.size[1] - y
    size = min(wide or width, width), min(high or height, height)
    return Sprite(whole.picture, size, (x, y), whole.see_through)
