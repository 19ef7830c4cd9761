"""Turns a Tiled map's layers into `MapArt`."""

import math
from itertools import groupby

import numpy as np
from pytmx import TiledObject

from game.files.errors import FileError
from game.files.images import MOST_PIXELS, size_of
from game.files.maps.game_map import MapArt, Matrix, Sprite, Stamp, StampLayer, TileLayer
from game.files.maps.pictures import Placement
from game.files.maps.tiled.contents import Contents, Layer, Tags
from game.files.maps.tiled.geometry import Pixel
from game.files.maps.tiled.tile_data import (
    FLIPPED_ACROSS,
    FLIPPED_DIAGONALLY,
    FLIPPED_DOWN,
    TURNED_120,
)
from game.files.maps.tiled.words import is_secret

_CHUNK = 16
"""An infinite map grows by this many cells at a time."""
_MOST_RUNS = 500


def map_art(contents: Contents, placement: Placement) -> MapArt:
    maker = _LayerMaker(contents)
    made = (maker.layers(layer) for layer in contents.layers if layer.visible and layer.opacity)
    layers = tuple(layer for each in made for layer in each)
    pictures = pictures_of(contents, tuple(maker.sprites))
    pixels = sum(math.prod(size_of(content)) for content in pictures.values())
    if pixels > 2 * MOST_PIXELS:
        problem = f"its pictures come to {pixels // 10**6} megapixels"
        raise FileError(contents.path, f"{problem}, and the most is {2 * MOST_PIXELS // 10**6}")
    return MapArt(
        layers,
        tuple(maker.sprites),
        pictures,
        scale=placement.scale(contents.geometry.layout),
        origin=placement.offset,
        canvas=_canvas(contents),
        background=contents.background,
    )


def pictures_of(contents: Contents, sprites: tuple[Sprite, ...]) -> dict[str, bytes]:
    return {each.picture: contents.pictures[each.picture] for each in sprites if each.picture}


def turned(pixel: Pixel, degrees: float) -> Pixel:
    """Clockwise about (0, 0), and exactly so for quarter turns."""
    cos, sin = (round(part(math.radians(degrees)), 15) for part in (math.cos, math.sin))
    return pixel[0] * cos - pixel[1] * sin, pixel[0] * sin + pixel[1] * cos


def tile_block(contents: Contents, step: int = 1) -> tuple[tuple[int, int], tuple[int, int]] | None:
    """The first cell and the size of the block that holds every tile, in multiples of `step`."""
    layers = [layer for layer in contents.layers if layer.gids.size]
    if not layers:
        return None
    left, top = (min(layer.first[axis] for layer in layers) // step * step for axis in (0, 1))
    right, bottom = (
        math.ceil(max(layer.first[axis] + layer.gids.shape[1 - axis] for layer in layers) / step)
        for axis in (0, 1)
    )
    return (left, top), (right * step - left, bottom * step - top)


def _canvas(contents: Contents) -> tuple[int, int, int, int]:
    """What tmxrasterizer draws: the cells and image layers, plus the tile layers' offsets."""
    block = ((0, 0), contents.size)
    if contents.infinite:
        block = tile_block(contents, _CHUNK) or ((0, 0), (1, 1))
    x, y, width, height = contents.geometry.box(*block)
    left, right = _canvas_span(contents, 0, x, x + width)
    top, bottom = _canvas_span(contents, 1, y, y + height)
    return left, top, min(right - left, 2**30), min(bottom - top, 2**30)


def _canvas_span(contents: Contents, axis: int, low: int, high: int) -> tuple[int, int]:
    for layer in contents.layers:
        if layer.picture and not layer.repeat[axis]:
            low = min(low, math.floor(layer.offset[axis]))
            high = max(high, math.ceil(layer.offset[axis] + layer.picture.size[axis]))
    shifts = [0, *(layer.offset[axis] for layer in contents.layers if layer.kind == "tiles")]
    return low + math.floor(min(shifts)), high + math.ceil(max(shifts))


class _LayerMaker:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.sprites: dict[Sprite, int] = {}

    def layers(self, layer: Layer) -> list[TileLayer | StampLayer]:
        """Art has one opacity to a layer, so objects that differ in theirs make several."""
        if layer.gids.size:
            return [self._tiles(layer)]
        if layer.picture:
            runs = [(1.0, [Stamp(self._number(layer.picture), (1, 0, 0, 1, *layer.offset))])]
        else:
            runs = self._objects(layer)
        return [
            StampLayer(
                stamps=tuple(run), opacity=layer.opacity * own, tint=layer.tint, repeat=layer.repeat
            )
            for own, run in runs
        ]

    def _objects(self, layer: Layer) -> list[tuple[float, list[Stamp]]]:
        """Each run of objects that have one opacity, with that opacity."""
        contents = self._contents
        things = [t for t in layer.objects if t.tile and t.visible and float(t.opacity)]
        things = [t for t in things if not self._is_secret(layer, t.tile, *contents.tags_of(t))]
        if layer.draws_top_down:
            things.sort(key=lambda thing: thing.y)
        runs = [
            (own, list(run)) for own, run in groupby(things, lambda t: min(float(t.opacity), 1))
        ]
        if len(runs) > _MOST_RUNS:
            contents.warnings.append(
                f"{layer.tags[0].place}: its objects' opacities are too many to draw"
            )
            runs = [(1, things)]
        return [
            (own, [self._stamp(t.tile, object_matrix(contents, t, layer.offset)) for t in run])
            for own, run in runs
        ]

    def _is_secret(self, layer: Layer, gid: int, *own: Tags) -> bool:
        return is_secret((*own, self._contents.tile(gid).tags, *layer.tags))

    def _number(self, sprite: Sprite) -> int:
        return self.sprites.setdefault(sprite, len(self.sprites))

    def _tiles(self, layer: Layer) -> TileLayer:
        geometry = self._contents.geometry
        # Starting at an even column and row keeps the stagger of hexes as it is.
        column, row = layer.first
        gids = np.pad(layer.gids, ((row % 2, 0), (column % 2, 0)))
        x, y, _, _ = geometry.box((column - column % 2, row - row % 2), (1, 1))
        used = np.union1d(gids, np.zeros(1, np.uint32))
        if secrets := [gid for gid in used[1:].tolist() if self._is_secret(layer, gid)]:
            gids[np.isin(gids, secrets)], used = 0, used[~np.isin(used, secrets)]
        return TileLayer(
            stamps=tuple(
                self._stamp(gid, tile_matrix(self._contents, gid)) for gid in used[1:].tolist()
            ),
            opacity=layer.opacity,
            tint=layer.tint,
            layout=geometry.layout,
            columns=gids.shape[1],
            rows=gids.shape[0],
            origin=(x + layer.offset[0], y + layer.offset[1]),
            pitch=geometry.pitch,
            cells=TileLayer.packed(np.searchsorted(used, gids)),
            order=self._contents.order,
        )

    def _stamp(self, gid: int, matrix: Matrix) -> Stamp:
        return Stamp(self._number(self._contents.tile(gid).sprite), matrix)


def tile_matrix(contents: Contents, gid: int) -> Matrix:
    """From a tile's pixels to its cell's. Art stands on the cell's bottom left corner."""
    tile, cell = contents.tile(gid), contents.geometry.cell
    width, height = cell if tile.tileset.tilerendersize == "grid" else tile.sprite.size
    return _matrix(contents, gid, (0, cell[1] - height, width, height))


def object_matrix(contents: Contents, thing: TiledObject, offset: Pixel = (0, 0)) -> Matrix:
    """From the pixels of a tile object's tile to its layer's, moved by `offset`."""
    a, b, c, d, e, f = _matrix(contents, thing.tile, contents.box(thing))
    across, down, (x, y) = (turned(pair, thing.rotation) for pair in ((a, b), (c, d), (e, f)))
    return *across, *down, x + thing.x + offset[0], y + thing.y + offset[1]


def _matrix(contents: Contents, gid: int, box: tuple[float, float, float, float]) -> Matrix:
    """What draws a tile in a box, flipped and turned about the box's middle."""
    tile, (left, top, width, height) = contents.tile(gid), box
    own_width, own_height = tile.sprite.size
    wide, high = width / own_width, height / own_height
    if tile.tileset.fillmode == "preserve-aspect-fit":
        wide = high = min(wide, high)
    x = left + width / 2 + int(tile.tileset.offset[0]) * wide
    y = top + height / 2 + int(tile.tileset.offset[1]) * high
    mirrored, upended, degrees = bool(gid & FLIPPED_ACROSS), bool(gid & FLIPPED_DOWN), 0
    if contents.geometry.layout != "square":
        degrees = 60 * bool(gid & FLIPPED_DIAGONALLY) + 120 * bool(gid & TURNED_120)
    elif gid & FLIPPED_DIAGONALLY:
        mirrored, upended, degrees = upended, not mirrored, 90
        # A tile that is not square still stands on the box's bottom left corner.
        x, y = x + (height - width) / 2, y + (height - width) / 2
    a, b = turned((-wide if mirrored else wide, 0), degrees)
    c, d = turned((0, -high if upended else high), degrees)
    x, y = x - (a * own_width + c * own_height) / 2, y - (b * own_width + d * own_height) / 2
    return a, b, c, d, x, y
