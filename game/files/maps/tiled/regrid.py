"""Gives a Tiled map another grid, and keeps all that is in it where it was on its picture."""

import math
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from game.files.maps.game_map import MapArt, Stamp, StampLayer
from game.files.maps.tiled.contents import Contents, Layer, points_of
from game.files.maps.tiled.from_art import grid_attributes
from game.files.maps.tiled.geometry import Pixel
from game.files.maps.tiled.marks import is_marks_group, number_text
from game.files.maps.tiled.normalise import LAYER_TAGS
from game.files.maps.tiled.read import TiledMap
from game.grid.grid import Grid

_CLOSE = 1e-4
"""In pixels. A file keeps only so many digits."""
_ROOM_FOR_TILES = 10_000
"""Left after the last tileset, which may grow."""


def regrid(root: Element, path: Path, old: TiledMap, grid: Grid, art: MapArt) -> bool:
    """Lays `grid` on the map as it lies on `art`. False if that is not the map's own art."""
    if (old.grid, old.art.scale, old.art.origin) == (grid, art.scale, art.origin):
        return True
    was, now = _only_picture(old.art), _only_picture(art)
    if was and now and old.art.sprites[was.sprite].size == art.sprites[now.sprite].size:
        size = art.sprites[now.sprite].size
        corners = [_corners(was, size), _corners(now, size)]
    elif not old.art.sprites and not art.sprites:
        corners = [((0, 0), old.art.scale)] * 2
    else:
        return old.grid == grid and bool(old.art.sprites) and not was
    attributes, placed = grid_attributes(grid, art)
    (near, far), (new_near, new_far) = (
        corners[0],
        [placed.to_pixel(art.to_point(c)) for c in corners[1]],
    )
    x, y = ((new_far[i] - new_near[i]) / (far[i] - near[i]) for i in (0, 1))
    is_stretched = any(abs((k - 1) * (far[i] - near[i])) > _CLOSE for i, k in enumerate((x, y)))
    scale = (x, y) if is_stretched else (1, 1)
    if is_stretched:
        _stretch(root, Contents(root, path), scale)
    for node in root:
        if node.tag in LAYER_TAGS and not is_marks_group(node):
            for axis, name in enumerate(("offsetx", "offsety")):
                _change(node, name, 1, new_near[axis] - near[axis] * scale[axis])
    root.attrib |= attributes
    return True


def _only_picture(art: MapArt) -> Stamp | None:
    stamps = [(layer, stamp) for layer in art.layers for stamp in layer.stamps]
    return stamps[0][1] if len(stamps) == 1 and isinstance(stamps[0][0], StampLayer) else None


def _corners(stamp: Stamp, size: tuple[int, int]) -> tuple[Pixel, Pixel]:
    """The top left and bottom right of the box round it."""
    a, b, c, d, e, f = stamp.matrix
    ends = [(x, y) for x in (0, size[0]) for y in (0, size[1])]
    xs, ys = [a * x + c * y + e for x, y in ends], [b * x + d * y + f for x, y in ends]
    return (min(xs), min(ys)), (max(xs), max(ys))


def _change(node: Element, name: str, factor: float, more: float = 0) -> None:
    old = float(node.get(name) or 0)
    if abs((new := old * factor + more) - old) > _CLOSE:
        node.set(name, number_text(new))


def _layer_nodes(parent: Element) -> Iterator[Element]:
    for node in parent:
        if node.tag in LAYER_TAGS:
            yield node
            yield from _layer_nodes(node)


def _stretch(root: Element, contents: Contents, scale: Pixel) -> None:
    nodes = list(_layer_nodes(root))
    for node in nodes:
        _change(node, "offsetx", scale[0])
        _change(node, "offsety", scale[1])
    tileset = Element("tileset", name="Pictures", columns="0", objectalignment="topleft")
    first = _free_gid(contents)
    for node, layer in zip((n for n in nodes if n.tag != "group"), contents.layers, strict=True):
        for child, thing in zip(node.findall("object"), layer.objects, strict=False):
            turn = math.radians(thing.rotation)
            cos, sin = math.cos(turn), math.sin(turn)
            along = (
                math.hypot(scale[0] * cos, scale[1] * sin),
                math.hypot(scale[0] * sin, scale[1] * cos),
            )
            _change(child, "x", scale[0])
            _change(child, "y", scale[1])
            for name, size, factor in zip(
                ("width", "height"), contents.box(thing)[2:], along, strict=True
            ):
                if size:
                    child.set(name, number_text(size * factor))
            points = (
                f"{number_text(x * along[0])},{number_text(y * along[1])}"
                for x, y in points_of(thing)
            )
            for shape in (each for each in child if each.get("points")):
                shape.set("points", " ".join(points))
        if layer.picture:
            _as_tile_object(node, layer, tileset, first, scale)
    if len(tileset):
        tileset.attrib = {"firstgid": str(first)} | tileset.attrib
        root.insert(list(root).index(nodes[0]), tileset)


def _free_gid(contents: Contents) -> int:
    if not contents.tilesets:
        return 1
    first, last = contents.tilesets[-1]
    on_sheet = last.width * last.height // (last.tilewidth * last.tileheight)
    return first + max([on_sheet, *contents.numbers_in(last)]) + _ROOM_FOR_TILES


def _as_tile_object(
    node: Element, layer: Layer, tileset: Element, first: int, scale: Pixel
) -> None:
    """Tiled cannot stretch an image layer, so it becomes an object layer that holds its picture."""
    assert layer.picture is not None
    number, size = len(tileset), layer.picture.size
    tile = SubElement(tileset, "tile", id=str(number))
    for image in node.findall("image"):
        node.remove(image)
        tile.append(image)
    for name, side in zip(("tilewidth", "tileheight"), size, strict=True):
        tileset.set(name, str(max(side, int(tileset.get(name, 0)))))
    node.tag = "objectgroup"
    place = {name: node.attrib.pop(name, "0") for name in "xy"}
    thing = SubElement(node, "object", {"gid": str(first + number), **place})
    for axis, (name, length) in enumerate((("x", "width"), ("y", "height"))):
        _change(thing, name, scale[axis])
        thing.set(length, number_text(size[axis] * scale[axis]))
