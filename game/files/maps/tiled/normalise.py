"""Rewrites a Tiled map as one checked document that pytmx can parse.

Tilesets and templates are brought in from their files, and layers out of their groups. What pytmx
has no attribute for is added in capitals, such as the `Place` that a message names.
"""

import contextlib
import math
from pathlib import Path
from typing import Any, cast
from xml.etree.ElementTree import Element, SubElement

from game.files.errors import FileError, did_you_mean, quoted
from game.files.maps.game_map import checked_grid, refuse_over
from game.files.maps.tiled.attributes import (
    BLOCK,
    LAYER,
    MAP,
    NUMBERS,
    OBJECT,
    OUTLINE,
    TILESET,
    blaming,
    checked,
    element,
    read_colour,
)  # fmt: skip
from game.files.maps.tiled.documents import find_file, read_document
from game.files.maps.tiled.geometry import Geometry
from game.files.maps.tiled.image_reader import ImageReader
from game.files.maps.tiled.tile_data import TILE_BITS, Block, TileReader
from game.files.names import absence, tidy_name
from game.grid.grid import Layout

LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")

_SHAPES = ("rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text")
_NO_TEMPLATE = Element("object")
_ROOM_FOR_TILES = 1 << 20
_WORDS = {
    "tilerendersize": ("tile", "grid"),
    "fillmode": ("stretch", "preserve-aspect-fit"),
    "objectalignment": (
        "unspecified", "topleft", "top", "topright", "left", "center", "right",
        "bottomleft", "bottom", "bottomright",
    ),
}  # fmt: skip


class NormalMap:
    """The `document`, and what is kept beside it. Making one raises FileError."""

    def __init__(self, root: Element, path: Path) -> None:
        self._path = path
        with blaming(path, "map"):
            values = checked(root, MAP)
            self.geometry, size = _geometry(values, path), (values["width"], values["height"])
            if not values["infinite"]:
                checked_grid(path, self.geometry.layout, *size)
                filled = [(data.text or "").strip() for data in root.iterfind(".//layer/data")]
                refuse_over(path, sum(map(bool, filled)) * math.prod(size), "tiles")
            read_colour(values["backgroundcolor"])
        self.document = element("map", values | {"Place": "map"}, root)
        self.warnings: list[str] = []
        self.images = ImageReader(self.geometry.cell, self.warnings)
        self.blocks: dict[int, Block] = {}
        """Each tile layer's cells, by its id."""
        self.sources: list[Element] = []
        """The element of `root` that each object was made from, by the object's `Source`."""
        self.first_gids: list[tuple[int, int]] = []
        """In order, each with the index of its tileset in the document, which holds each once."""
        self._tiles, self._tileset_count, self._layer_count = TileReader(path, size), 0, 0
        self._tileset_files: dict[Path, int] = {}
        self._template_files: dict[Path, Element] = {}
        self._templates = {"": _NO_TEMPLATE}
        self._template_group = SubElement(self.document, "objectgroup", id="0")
        self._add_tileset(Element("tileset"), path)  # For the tiles that are in no other.
        for node in root.iterfind("tileset"):
            with blaming(path, f"tileset '{node.get('source') or node.get('name')}'"):
                first = checked(node, NUMBERS)["firstgid"]
            self.first_gids.append((first, self._tileset(node, path)))
        self.first_gids.sort(key=lambda entry: entry[0])
        self._count(placed(root, "object"))
        self._add_layers(root, 0)

    def _tileset(self, node: Element, path: Path) -> int:
        """The index of the tileset that an element of the file at `path` holds or refers to."""
        if not (reference := node.get("source")):
            return self._add_tileset(node, path)
        if (found := find_file(path.parent, reference)) is None:
            self.warnings.append(
                f"the tileset '{reference}' {absence(path.parent, reference)}, so its tiles are "
                "drawn as placeholders and mark no terrain"
            )
            index = self._add_tileset(Element("tileset", name=reference), path)
            SubElement(self.document[-1], "image", source="", width="0", height="0")
            return index
        if (key := found.resolve()) not in self._tileset_files:
            self._tileset_files[key] = self._add_tileset(read_document(found, "tileset"), found)
        return self._tileset_files[key]

    def _add_tileset(self, node: Element, path: Path) -> int:
        place, index = f"tileset '{node.get('name', '')}'", self._tileset_count
        self._tileset_count += 1
        with blaming(path, place):
            values = checked(node, TILESET)
            self.warnings += [
                f"{place}: {key} = {quoted(word)} is ignored{did_you_mean(word, known)}"
                for key, known in _WORDS.items()
                if (word := values[key]) not in known
            ]
            for name, side in zip(("tilewidth", "tileheight"), self.geometry.cell, strict=True):
                values[name] = values[name] or side
            # pytmx files all tiles under one run of numbers, in which tilesets must not overlap.
            made = element("tileset", values | {"firstgid": (index << 32) + 1})
            for offset in node.findall("tileoffset")[:1]:
                made.append(element("tileoffset", checked(offset, BLOCK)))
            made.extend(self.images.image(node, path))
        tiles: dict[str | None, Element] = {}
        for given in node.iterfind("tile"):
            with blaming(path, tile_place := f"{place}, tile {given.get('id')}"):
                tile = self._tile(given, path, tile_place)
            # Old JSON gives a tile's picture in one list and its properties in another.
            if (first := tiles.setdefault(tile.get("id"), tile)) is not tile:
                first.attrib |= tile.attrib
                first.extend(tile)
        made.extend(tiles.values())
        self.document.append(made)
        return index

    def _tile(self, node: Element, path: Path, place: str) -> Element:
        made = element("tile", {"id": checked(node, NUMBERS)["id"]}, node)
        for frame in node.findall("animation/frame")[:1]:
            values = {"tileid": checked(frame, NUMBERS)["tileid"], "duration": 0}
            SubElement(made, "animation").append(element("frame", values))
        if image := self.images.image(node, path):
            made.set("Part", " ".join(map(str, checked(node, BLOCK).values())))
            made.extend(image)
        if shapes := node.findall("objectgroup/object"):
            with contextlib.suppress(FileError):  # An unsound collision shape spoils no map.
                colliders = [self._object(shape, _NO_TEMPLATE, place) for shape in shapes]
                SubElement(made, "objectgroup", id="0").extend(colliders)
        return made

    def _add_layers(self, parent: Element, group: int) -> None:
        """Each one's id counts from 1 in the order of drawing, and `Group` is its group's."""
        for node in (node for node in parent if node.tag in LAYER_TAGS):
            self._layer_count = number = self._layer_count + 1
            place = f"{'group' if node.tag == 'group' else 'layer'} '{node.get('name', '')}'"
            with blaming(self._path, place):
                made = self._layer(node, number, place)
            made.set("Group", str(group))
            self.document.append(made)
            if node.tag == "group":
                self._add_layers(node, number)

    def _layer(self, node: Element, number: int, place: str) -> Element:
        values = checked(node, LAYER)
        read_colour(values["tintcolor"])
        # pytmx reads offsets as whole numbers, and a place as any.
        x, y = values.pop("offsetx"), values.pop("offsety")
        if node.tag == "imagelayer" and "offsetx" not in node.attrib:
            old = checked(node, BLOCK)  # Before Tiled 0.15 a picture had a place instead.
            x, y = x + old["x"], y + old["y"]
        name = tidy_name(node.get("name", ""))
        values |= {"id": number, "name": name, "x": x, "y": y, "width": 1, "Place": place}
        made = element(node.tag, values, node)
        if node.tag == "layer":
            self.blocks[number] = self._tiles.block(node)
            SubElement(made, "data", encoding="csv").text = "0"
        elif node.tag == "imagelayer":
            made.extend(self.images.image(node, self._path) or [Element("image")])
            made.attrib |= made[-1].attrib
        else:
            things = node.iterfind("object")
            made.extend([self._object(thing, self._template_of(thing), place) for thing in things])
        return made

    def _count(self, things: list[Element]) -> None:
        """Bounds the objects before any is read, which is slow."""
        refuse_over(self._path, len(things), "objects")
        corners = 0
        for node in things:
            corners += _shape_of(node, self._template_of(node)).get("points", "").count(",")
            refuse_over(self._path, corners, "corners")

    def _object(self, node: Element, template: Element, place: str) -> Element:
        """With its template's attributes and shape, but only its own class and properties."""
        merged, shape = Element("object", template.attrib | node.attrib), _shape_of(node, template)
        name = tidy_name(merged.get("name", ""))
        place = f"{place}, object {node.get('id', '')}".rstrip() + (f" '{name}'" if name else "")
        with blaming(self._path, place):
            values, outline = checked(merged, OBJECT), checked(shape, OUTLINE)
        # pytmx would renumber a `gid`, and mix the tile's properties with the object's.
        gid = values.pop("gid")
        values |= {"tile": gid if gid & TILE_BITS else 0, "template": node.get("template", "")}
        made = element("object", values | {"name": name, "Shape": shape.tag, "Place": place}, node)
        made.set("Source", str(len(self.sources)))
        self.sources.append(node)
        made.append(Element(shape.tag, outline))
        return made

    def _template_of(self, node: Element) -> Element:
        """Its template's object, with the tile numbered as the map numbers it."""
        if (reference := node.get("template", "")) not in self._templates:
            template, folder = _NO_TEMPLATE, self._path.parent
            if (path := find_file(folder, reference)) is None:
                self.warnings.append(
                    f"the template '{reference}' {absence(folder, reference)}, "
                    "so its objects lack what it gave them"
                )
            else:
                if (key := path.resolve()) not in self._template_files:
                    self._template_files[key] = self._read_template(path)
                template = self._template_files[key]
            self._templates[reference] = template
            values = {"name": reference, "Place": f"template '{reference}'"}
            self._template_group.append(element("object", values, template))
        return self._templates[reference]

    def _read_template(self, path: Path) -> Element:
        root = read_document(path, "template")
        node, tileset = root.find("object"), root.find("tileset")
        if node is None:
            raise FileError(path, "the template holds no object")
        if inner := node.get("template"):
            raise FileError(path, f"a template cannot itself use one ('{inner}')", "object")
        with blaming(path, "object"):
            checked(_shape_of(node), OUTLINE)
            if (gid := checked(node, OBJECT)["gid"]) and tileset is not None:
                number = (gid & TILE_BITS) - checked(tileset, NUMBERS)["firstgid"]
                node.set("gid", str(gid & ~TILE_BITS | self._first_gid(tileset, path) + number))
        return node

    def _first_gid(self, node: Element, path: Path) -> int:
        """Where a template's tileset starts among the map's, which gain it if they lack it."""
        index, known = self._tileset(node, path), self.first_gids
        if all(index != other for _, other in known):
            known.append(((known[-1][0] if known else 0) + _ROOM_FOR_TILES, index))
        return next(first for first, other in known if other == index)


def placed(root: Element, tag: str) -> list[Element]:
    """The elements with this tag among a map's layers, and not within its tilesets."""
    return [node for layer in root if layer.tag in LAYER_TAGS for node in layer.iter(tag)]


def _shape_of(*sources: Element) -> Element:
    shapes = (child for source in sources for child in source if child.tag in _SHAPES)
    return next(shapes, Element("rectangle"))


def _geometry(values: dict[str, Any], path: Path) -> Geometry:
    orientation, width, height = values["orientation"], values["tilewidth"], values["tileheight"]
    if orientation not in ("orthogonal", "hexagonal"):
        kind = {"isometric": "isometric", "staggered": "isometric (staggered)"}.get(orientation)
        problem = f"it is an {kind} map" if kind else f"its orientation is '{orientation[:40]}'"
        raise FileError(path, f"{problem}, and only orthogonal and hexagonal maps can be played on")
    hexes = f"{'flat' if values['staggeraxis'] == 'x' else 'pointy'}-{values['staggerindex']}"
    layout = "square" if orientation == "orthogonal" else cast(Layout, hexes)
    geometry = Geometry.of(layout, width, height, values["hexsidelength"])
    if min(*geometry.cell, *geometry.pitch) < 1:
        raise ValueError(f"a hex cannot be {width} by {height} pixels")
    return geometry
