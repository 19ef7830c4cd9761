"""Saves a change to a user's wall, door or window in the Tiled object that they drew it as.

That object then stays the only word on it, so what they do to it in Tiled afterwards counts.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pytmx import TiledObject

from game.board.terrain import Barrier, Terrain
from game.files.maps.game_map import MapArt
from game.files.maps.tiled.geometry import Pixel
from game.files.maps.tiled.marks import (
    differences,
    line_through,
    number_text,
    properties_named,
    set_properties,
)
from game.files.maps.tiled.words import word_in
from game.grid.grid import Grid

_OPENINGS = ("door", "window")
_NEAR = 1
"""Cells. A new opening with no end this near an old one's is another, and not that one moved."""


class OwnObject(NamedTuple):
    """An object of the user's that is a barrier."""

    barrier: Barrier
    node: Element
    thing: TiledObject
    offset: Pixel
    """Its layer's."""


def edit_own_objects(objects: list[OwnObject], wanted: Terrain, art: MapArt) -> bool:
    """Makes each object the barrier that it has become in `wanted`. False if none has changed."""
    is_edited = False
    for own, new in _successors(objects, wanted):
        old = own.barrier
        # A box is a line for a door, but a block of cells for a wall.
        is_recast = new.kind != old.kind and own.thing.Shape != "polyline"
        if is_recast or (new.points, new.solid) != (old.points, old.solid):
            if own.thing.tile:
                continue  # Its shape is its picture's.
            _reshape(own, new, wanted.grid, art)
        if new.kind != old.kind:
            _set_word(own.node, new.kind)
        set_properties(own.node, differences(old, new))
        is_edited = True
    return is_edited


def _successors(objects: list[OwnObject], wanted: Terrain) -> Iterator[tuple[OwnObject, Barrier]]:
    """Each changed object, with the new barrier on its outline or else the opening nearest it."""
    before, after = {own.barrier for own in objects}, set(wanted.barriers)
    fresh = {barrier.points: barrier for barrier in wanted.barriers if barrier not in before}
    moved = []
    for own in (own for own in objects if own.barrier not in after):
        if new := fresh.pop(own.barrier.points, None):
            yield own, new
        elif own.barrier.kind in _OPENINGS:
            moved.append(own)
    for own in moved:
        alike = (new for new in fresh.values() if new.kind == own.barrier.kind)
        gaps = {new: _gaps(wanted.grid, own.barrier, new) for new in alike}
        if near := [new for new in gaps if min(gaps[new]) <= _NEAR]:
            yield own, fresh.pop(min(near, key=lambda new: sum(gaps[new])).points)


def _gaps(grid: Grid, old: Barrier, new: Barrier) -> list[float]:
    """From each of the old one's corners to the nearest of the new one's."""
    corners = list(map(grid.to_point, new.points))
    return [min(math.dist(grid.to_point(point), c) for c in corners) for point in old.points]


def _reshape(own: OwnObject, new: Barrier, grid: Grid, art: MapArt) -> None:
    node, (left, top) = own.node, own.offset
    on_map = (art.to_pixel(grid.to_point(point)) for point in new.points)
    pixels = [(x - left, y - top) for x, y in on_map]
    node.attrib |= {"x": number_text(pixels[0][0]), "y": number_text(pixels[0][1])}
    # Set to nothing and not left out, since a template may give them.
    node.attrib |= {
        name: "0" for name in ("width", "height", "rotation") if getattr(own.thing, name)
    }
    node[:] = [*node.findall("properties"), line_through(pixels, new.solid)]
    if new.solid:
        set_properties(node, {"fill": "solid"})


def _set_word(node: Element, word: str) -> None:
    """A class that is not a terrain word is the user's own, and stays."""
    key = "class" if node.get("class") else "type"
    if properties_named(node, "terrain") or not word_in(node.get(key) or word):
        set_properties(node, {"terrain": word})
    else:
        node.set(key, word)
