"""Reads a map's XML into `Contents`: its tilesets, and its layers with the groups flattened."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from game.files.errors import FileError
from game.files.maps.game_map import MOST_CELLS, WHITE, Colour, checked_grid
from game.files.maps.limits import refuse_over
from game.files.maps.tiled.elements import (
    BlockFields,
    LayerFields,
    MapFields,
    NumberFields,
    read_colour,
    read_fields,
    read_tags,
)
from game.files.maps.tiled.geometry import Geometry
from game.files.maps.tiled.model import TILE_BITS, Contents, Layer
from game.files.maps.tiled.objects import ObjectReader
from game.files.maps.tiled.tile_data import read_gids
from game.files.maps.tiled.tilesets import TilesetReader, blaming
from game.files.names import tidy_name
from game.grid.grid import Layout

LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")


def read_contents(root: Element, path: Path) -> Contents:
    """Raises FileError."""
    with blaming(path, "map"):
        fields = read_fields(root, MapFields)
        layout = _layout(root.get("orientation", "orthogonal"), fields, path)
        geometry = Geometry.of(layout, fields.tilewidth, fields.tileheight, fields.hexsidelength)
        if min(*geometry.cell, *geometry.pitch) < 1:
            raise ValueError(f"a hex cannot be {fields.tilewidth} by {fields.tileheight} pixels")
        if not fields.infinite:
            checked_grid(path, layout, fields.width, fields.height)
        contents = Contents(
            path,
            read_tags(root, "map"),
            geometry,
            (fields.width, fields.height),
            fields.infinite,
            fields.renderorder if layout == "square" else "right-down",
            read_colour(fields.backgroundcolor),
        )
    _LayerReader(contents).read(root)
    return contents


def _layout(orientation: str, fields: MapFields, path: Path) -> Layout:
    if orientation == "orthogonal":
        return "square"
    if orientation == "hexagonal":
        shape = "flat" if fields.staggeraxis == "x" else "pointy"
        return cast(Layout, f"{shape}-{fields.staggerindex or 'odd'}")
    kind = {"isometric": "isometric", "staggered": "isometric (staggered)"}.get(orientation)
    problem = f"it is an {kind} map" if kind else f"its orientation is '{orientation[:40]}'"
    raise FileError(path, f"{problem}, and only orthogonal and hexagonal maps can be played on")


class _LayerReader:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._tilesets = TilesetReader(contents)
        self._objects = ObjectReader(contents, self._tilesets)
        self._tile_count = self._different_tiles = 0

    def read(self, root: Element) -> None:
        contents = self._contents
        if not contents.infinite:
            filled = sum(bool((data.text or "").strip()) for data in root.iterfind(".//layer/data"))
            refuse_over(contents.path, filled * math.prod(contents.size), "tiles")
        for node in root.iterfind("tileset"):
            with blaming(contents.path, f"tileset '{node.get('source') or node.get('name')}'"):
                first = read_fields(node, NumberFields).firstgid
            contents.tilesets.append((first, self._tilesets.tileset(node, contents.path)))
        contents.tilesets.sort(key=lambda entry: entry[0])
        groups = (node for node in root if node.tag in LAYER_TAGS)
        self._objects.check_amount([node for group in groups for node in group.iter("object")])
        contents.layers.extend(self._layers(root, Layer()))

    def _layers(self, parent: Element, group: Layer) -> Iterator[Layer]:
        for node in parent:
            if node.tag in LAYER_TAGS:
                place = f"{'group' if node.tag == 'group' else 'layer'} '{node.get('name', '')}'"
                with blaming(self._contents.path, place):
                    layer = self._layer(node, group, place)
                yield from self._layers(node, layer) if node.tag == "group" else [layer]

    def _layer(self, node: Element, group: Layer, place: str) -> Layer:
        fields, name = read_fields(node, LayerFields), tidy_name(node.get("name", ""))
        tint = zip(group.tint, read_colour(fields.tintcolor) or WHITE, strict=True)
        layer = Layer(
            name,
            tags=(read_tags(node, place, name), *group.tags),
            offset=(group.offset[0] + fields.offset_x, group.offset[1] + fields.offset_y),
            opacity=group.opacity * min(fields.opacity, 1),
            tint=cast(Colour, tuple(round(a * b / 255) for a, b in tint)),
            visible=group.visible and fields.visible,
        )
        if node.tag == "layer":
            first, gids = self._tiles(node)
            return replace(layer, kind="tiles", first=first, gids=gids)
        if node.tag == "imagelayer":
            if "offsetx" not in node.attrib:  # Before Tiled 0.15 a picture had a place instead.
                old = read_fields(node, BlockFields)
                layer = replace(layer, offset=(layer.offset[0] + old.x, layer.offset[1] + old.y))
            picture = self._tilesets.picture(node, self._contents.path)
            repeat = fields.repeatx, fields.repeaty
            return replace(layer, kind="picture", picture=picture, repeat=repeat)
        objects = tuple(self._objects.read(child, place) for child in node.iterfind("object"))
        return replace(layer, objects=objects, draws_top_down=fields.draworder != "index")

    def _tiles(self, node: Element) -> tuple[tuple[int, int], NDArray[np.uint32]]:
        """The smallest block that holds a layer's tiles, and its first column and row."""
        data = node.find("data")
        if data is None:
            return (0, 0), Layer().gids
        parts = []
        for holder in data.findall("chunk") or [data]:
            block = read_fields(node if holder is data else holder, BlockFields)
            if holder is data and not (len(data) or (data.text or "").strip()):
                continue
            size = block.width or self._contents.size[0], block.height or self._contents.size[1]
            self._allow(*size)
            gids = read_gids(data, holder, *size)
            rows, columns = (np.flatnonzero((gids & TILE_BITS).any(axis=axis)) for axis in (1, 0))
            if len(rows):
                used = gids[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                parts.append((block.x + int(columns[0]), block.y + int(rows[0]), used))
        if not parts:
            return (0, 0), Layer().gids
        left, top = min(x for x, _, _ in parts), min(y for _, y, _ in parts)
        width = max(x + gids.shape[1] for x, _, gids in parts) - left
        height = max(y + gids.shape[0] for _, y, gids in parts) - top
        if len(parts) > 1:
            self._allow(width, height)
        whole = np.zeros((height, width), np.uint32)
        for x, y, gids in parts:
            whole[y - top :, x - left :][: gids.shape[0], : gids.shape[1]] = gids
        whole[whole & TILE_BITS == 0] = 0
        self._different_tiles += int(np.count_nonzero(np.diff(np.sort(whole, None))))
        refuse_over(self._contents.path, self._different_tiles, "different tiles")
        return (left, top), whole

    def _allow(self, columns: int, rows: int) -> None:
        if max(columns, rows) > MOST_CELLS:
            raise ValueError(
                f"it is {columns} by {rows} cells, and the most is {MOST_CELLS} a side"
            )
        self._tile_count += columns * rows
        refuse_over(self._contents.path, self._tile_count, "tiles")
