"""Opens a Tiled map, and tells an editor what its layers and tiles are."""

import math
from collections import Counter
from pathlib import Path
from typing import NamedTuple, get_args
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from msgspec.structs import replace

from game.board.marker_lists import holding
from game.board.markers import Brightness, Markers
from game.board.terrain import Terrain
from game.files.errors import FileError
from game.files.maps.game_map import (
    MOST_CELLS,
    UNMARKED_WALLS,
    GameMap,
    MapArt,
    checked_grid,
    refuse_over,
)
from game.files.maps.tiled.art import map_art, pictures_of, tile_block
from game.files.maps.tiled.contents import Contents, LayerKind
from game.files.maps.tiled.documents import read_document
from game.files.maps.tiled.marks import is_ours, is_over_words_alone, with_marks
from game.files.maps.tiled.own_objects import OwnObject
from game.files.maps.tiled.shapes import fill_work
from game.files.maps.tiled.terrain import Meanings, OwnMarker, TerrainMaker
from game.files.maps.tiled.tile_data import TILE_BITS
from game.files.maps.tiled.unmarked import has_walls, has_walls_among_its_floor, likely_layers
from game.files.maps.tiled.words import Word, read_mark
from game.files.names import tidy_name
from game.files.toml.values import one_of

KEY_LAYER = "Lights and key"
"""Where the editor puts new lights, pins, traps and exits."""
_MOST_WARNINGS = 20
_BRIGHTNESSES: tuple[Brightness, ...] = get_args(Brightness)


class LayerInfo(NamedTuple):
    """A layer as the editor lists it."""

    key: int
    name: str
    kind: LayerKind
    visible: bool
    word: Word | None
    """What the file says that it means."""


class TileInfo(NamedTuple):
    """A tile as the editor lists it."""

    key: int
    name: str
    uses: int
    word: Word | None
    """What the file says that it means, wherever it is placed."""


class TiledMap:
    """A map that has been read once, and whose terrain can be worked out again at little cost."""

    def __init__(self, root: Element, path: Path, conventions: bool = True) -> None:
        """Without `conventions`, only terrain words mark anything."""
        self._contents = contents = Contents(root, path)
        self.path = path
        self._first, size = _playing_area(contents)
        self.grid = checked_grid(path, contents.geometry.layout, *size)
        refuse_over(path, fill_work(contents, self.grid), "cells under shapes")
        self.art = map_art(contents, contents.geometry.placement(self._first))
        self._conventions = conventions and not is_over_words_alone(contents)
        self._are_conventions_tried = False

    def game_map(self, meanings: Meanings | None = None) -> GameMap:
        """The map, with `meanings` in place of what those layers and tiles are marked as."""
        contents, maker = self._contents, self._own_layers(meanings or Meanings())
        terrain, art = with_marks(maker, contents), self.art
        markers = Markers(self.brightness(maker.warnings))
        terrain = replace(terrain, markers=holding(markers, (m.marker for m in maker.markers())))
        if pinned := maker.marker_reader.pictures:
            art = replace(art, pictures=art.pictures | pinned)
        warnings = list(dict.fromkeys(contents.warnings + maker.warnings))
        if len(warnings) > _MOST_WARNINGS + 1:
            warnings[_MOST_WARNINGS:] = [f"and {len(warnings) - _MOST_WARNINGS} more warnings"]
        warnings += [UNMARKED_WALLS] * (meanings is None and self._seems_unmarked(terrain))
        name = tidy_name(contents.tags.properties.get("name", "")) or tidy_name(contents.path.stem)
        return GameMap(name, terrain, art, tuple(warnings), contents.path)

    def _seems_unmarked(self, terrain: Terrain) -> bool:
        """One that has been through the editor is as the GM wants it."""
        contents = self._contents
        if has_walls(terrain) or any(map(is_ours, contents.layers)) or not self.layers():
            return False
        return bool(terrain.doors() or self.likely_walls() or has_walls_among_its_floor(contents))

    def likely_walls(self) -> list[int]:
        """The keys of the unmarked layers that look like walls, the likeliest first."""
        return likely_layers(self._contents)

    def brightness(self, warnings: list[str]) -> Brightness:
        given = self._contents.tags.properties.get("light", "").strip()
        try:
            return one_of(given or "bright", _BRIGHTNESSES)
        except ValueError as error:
            warnings.append(f"map: light = '{tidy_name(given[:40])}' is ignored: {error}")
            return "bright"

    def own_markers(self) -> list[OwnMarker]:
        return self._own_layers(Meanings()).markers()

    def _own_layers(self, meanings: Meanings) -> TerrainMaker:
        """Conventions are a guess, so they never get a map refused or leave it with no floor."""
        if self._conventions and not self._are_conventions_tried:
            self._are_conventions_tried = True
            try:
                self._conventions = (maker := self._made(Meanings())).is_playable()
                if self._conventions and meanings == Meanings():
                    return maker
            except FileError:
                self._conventions = False
                self._contents.warnings.append("it has too many collision shapes to use as walls")
        return self._made(meanings)

    def _made(self, meanings: Meanings) -> TerrainMaker:
        maker = TerrainMaker(self._contents, self.grid, self._first, self.art, self._conventions)
        for key, layer in enumerate(self._contents.layers):
            if not is_ours(layer):
                maker.add(layer, meanings.layers.get(key), meanings.tiles)
        return maker

    def own_objects(self) -> list[OwnObject]:
        """The user's objects that are walls, doors or windows."""
        maker = self._own_layers(Meanings())
        barriers = maker.terrain().barriers
        return [
            OwnObject(barriers[index], self._contents.source_of(thing), thing, layer.offset)
            for index, (thing, layer) in maker.drawn_as.items()
        ]

    def layers(self) -> list[LayerInfo]:
        """The user's tile and object layers, from the bottom up."""
        return [
            LayerInfo(key, layer.name, layer.kind, layer.visible, mark.word if mark else None)
            for key, layer in enumerate(self._contents.layers)
            if layer.kind != "picture" and not is_ours(layer) and layer.name != KEY_LAYER
            for mark in [read_mark(layer.tags, [], self._conventions)]
        ]

    def tiles(self) -> list[TileInfo]:
        """The tiles that the map uses, hidden layers included, in their tilesets' order."""
        uses: Counter[int] = Counter()
        for layer in self._contents.layers:
            gids, counts = np.unique(layer.gids & TILE_BITS, return_counts=True)
            uses.update(dict(zip(gids.tolist(), counts.tolist(), strict=True)))
            uses.update(thing.tile & TILE_BITS for thing in layer.objects)
        return [
            TileInfo(gid, tags.place, uses[gid], mark.word if mark else None)
            for gid in sorted(uses.keys() - {0})
            for tags in [self._contents.tile(gid).tags]
            for mark in [read_mark([tags], [], self._conventions)]
        ]

    def tile_art(self) -> MapArt:
        """Art whose sprites are `tiles()` in order, for `draw.map_art.sprite_pictures`."""
        sprites = tuple(self._contents.tile(tile.key).sprite for tile in self.tiles())
        return MapArt(sprites=sprites, pictures=pictures_of(self._contents, sprites))


def read_tiled(path: Path, content: bytes | None = None, conventions: bool = True) -> TiledMap:
    """Read a .tmx or .tmj. Raises FileError.

    For "layer 2 and tile 17 are walls", with the keys that `layers()` and `tiles()` give:
    `read_tiled(path).game_map(Meanings(layers={2: "wall"}, tiles={17: "wall"}))`.
    """
    return TiledMap(read_document(path, "map", content), path, conventions)


def read_part(path: Path, tag: str) -> tuple[str, tuple[str, ...]]:
    """The name and the warnings of a tileset or a template, as a map that used it would find."""
    root = Element("map", width="1", height="1", tilewidth="1", tileheight="1")
    if tag == "tileset":
        SubElement(root, "tileset", firstgid="1", source=path.name)
    else:
        SubElement(SubElement(root, "objectgroup"), "object", template=path.name)
    contents = Contents(root, path)
    things = [thing for layer in contents.layers for thing in layer.objects]
    tiles = [
        contents.tile_tags(tileset, number)
        for _, tileset in contents.tilesets
        for number in contents.numbers_in(tileset)
    ]
    for tags in (*tiles, *(contents.tags_of(thing)[1] for thing in things)):
        read_mark([tags], contents.warnings)
    name = things[0].name if things else contents.tilesets[0][1].name
    return name or path.stem, tuple(dict.fromkeys(contents.warnings))


def _playing_area(contents: Contents) -> tuple[tuple[int, int], tuple[int, int]]:
    """The Tiled cell that is A1, and the columns and rows from there on."""
    if not contents.infinite:
        return (0, 0), contents.size
    first, size = tile_block(contents) or _picture_block(contents)
    ends = first[0] + size[0], first[1] + size[1]
    # Tiled's (0, 0) stays A1 if it can. Moving by an even number keeps the stagger of hexes.
    step = 1 if contents.geometry.layout == "square" else 2
    left, top = (
        0 if start >= 0 and end <= MOST_CELLS else start // step * step
        for start, end in zip(first, ends, strict=True)
    )
    return (left, top), (ends[0] - left, ends[1] - top)


def _picture_block(contents: Contents) -> tuple[tuple[int, int], tuple[int, int]]:
    """The cells under the first image layer, or failing that the size that the map gives."""
    for layer in contents.layers:
        if layer.picture:
            (x, y), (across, down) = layer.offset, contents.geometry.pitch
            left, top = math.floor(x / across), math.floor(y / down)
            width, height = layer.picture.size
            size = math.ceil((x + width) / across) - left, math.ceil((y + height) / down) - top
            return (left, top), size
    return (0, 0), contents.size
