"""Writes the editor's terrain as the group of layers that `marks` reads."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeAlias
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from numpy.typing import NDArray

from game.board.terrain import Barrier, Ground, Terrain
from game.files.maps.game_map import MapArt
from game.files.maps.tiled.marks import MARKS_PROPERTY
from game.files.maps.tiled.words import (
    COVER_GROUND,
    GRADES,
    PLAIN_GROUND,
    RUGGEDNESS,
)
from game.grid.cells import Cell
from game.grid.grid import LatticePoint

Properties: TypeAlias = Mapping[str, str | int | bool]

_GRADE_NAMES = {grade: name for name, grade in GRADES.items()}
_GROUND_WORDS: dict[Ground, tuple[str, Properties]] = {
    **{ground: (word, {}) for word, ground in PLAIN_GROUND.items()},
    **{ground: ("difficult", {"ruggedness": name}) for name, ground in RUGGEDNESS.items()},
    **{ground: ("cover", {"cover": _GRADE_NAMES[grade]}) for grade, ground in COVER_GROUND.items()},
}


def remove_marks(parent: Element) -> None:
    """Take our group out of a map's XML, wherever the user has moved it to."""
    for group in parent.findall("group"):
        if group.find(f"properties/property[@name='{MARKS_PROPERTY}']") is None:
            remove_marks(group)
        else:
            parent.remove(group)


def _add_properties(node: Element, properties: Properties) -> None:
    if properties:
        holder = SubElement(node, "properties")
        for name, value in properties.items():
            text = str(value).lower() if isinstance(value, bool) else str(value)
            kind = {} if isinstance(value, str) else {"type": type(value).__name__}
            SubElement(holder, "property", {"name": name, **kind, "value": text})


def number_text(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def marks_group(base: Terrain, wanted: Terrain, art: MapArt) -> Element:
    """The layers that turn `base`, a map's own terrain, into `wanted`. `art` is that map's."""
    writer = _MarkWriter(base, wanted, art)
    group = Element("group", name="Battlemat")
    _add_properties(group, {MARKS_PROPERTY: 1})
    for name, colour, objects in (
        ("Ground", "#e0a030", writer.ground()),
        ("Walls and doors", "#e04848", writer.barriers()),
        ("Areas", "#4890e0", writer.areas()),
    ):
        SubElement(group, "objectgroup", name=name, color=colour).extend(list(objects))
    return group


class _MarkWriter:
    def __init__(self, base: Terrain, wanted: Terrain, art: MapArt) -> None:
        self._base, self._wanted, self._art, self._grid = base, wanted, art, wanted.grid

    def ground(self) -> Iterator[Element]:
        ground = self._wanted.ground_array()
        sketched = self._mask(self._wanted.sketched)
        changed = ground != self._base.ground_array()
        changed |= sketched != self._mask(self._base.sketched)
        for kind, (word, properties) in _GROUND_WORDS.items():
            cells, plain = changed & (ground == kind), {**properties, "fill": "cells"}
            yield from self._patches(cells & ~sketched, word, plain)
            yield from self._patches(cells & sketched, word, {**plain, "sketched": True})

    def barriers(self) -> Iterator[Element]:
        kept = _kept(self._base.barriers, self._wanted.barriers)
        stays = {self._wanted.barriers[index].points for index in kept}
        for points in dict.fromkeys(barrier.points for barrier in self._base.barriers):
            if points not in stays:
                yield self._shape("erase", {}, points, visible="0")
        for index, barrier in enumerate(self._wanted.barriers):
            if index not in kept:
                properties = {**_properties(barrier), "position": index}
                yield self._shape(barrier.kind, properties, barrier.points, barrier.solid)

    def areas(self) -> Iterator[Element]:
        old, new = self._base.areas, self._wanted.areas
        pairs = enumerate(zip(old, new, strict=False))
        same = next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))
        for area in old[same:]:
            corner = (self._grid.lattice_centre(area.cells[0]),)
            yield self._shape("erase", {"kind": area.kind}, corner, name=area.name, visible="0")
        for area in new[same:]:
            yield from self._patches(self._mask(area.cells), area.kind, {}, name=area.name)

    def _mask(self, cells: Iterable[Cell]) -> NDArray[np.bool_]:
        held = np.zeros((self._grid.height, self._grid.width), bool)
        for cell in cells:
            held[cell.y, cell.x] = True
        return held

    def _patches(
        self, cells: NDArray[np.bool_], word: str, properties: Properties, **more: str
    ) -> Iterator[Element]:
        """Shapes that cover some cells: a polygon for each hex, or a few rectangles of squares."""
        grid = self._grid
        if grid.is_hex:
            for y, x in np.argwhere(cells).tolist():
                ring = grid.lattice_outline(Cell(x, y))
                yield self._shape(word, properties, (*ring, ring[0]), True, **more)
            return
        for left, top, right, bottom in _rectangles(cells):
            near, far = self._art.to_pixel((left, top)), self._art.to_pixel((right, bottom))
            node = _object(word, properties, *near, more)
            node.set("width", number_text(far[0] - near[0]))
            node.set("height", number_text(far[1] - near[1]))
            yield node

    def _shape(
        self,
        word: str,
        properties: Properties,
        points: tuple[LatticePoint, ...],
        closed: bool = False,
        **more: str,
    ) -> Element:
        pixels = [self._art.to_pixel(self._grid.to_point(point)) for point in points]
        left, top = pixels[0]
        node = _object(word, properties, left, top, more)
        if len(pixels) == 1:
            SubElement(node, "point")
            return node
        corners = pixels[:-1] if closed else pixels
        text = " ".join(f"{number_text(x - left)},{number_text(y - top)}" for x, y in corners)
        SubElement(node, "polygon" if closed else "polyline", points=text)
        return node


def _object(word: str, properties: Properties, x: float, y: float, more: dict[str, str]) -> Element:
    node = Element("object", {**more, "type": word, "x": number_text(x), "y": number_text(y)})
    _add_properties(node, properties)
    return node


def _properties(barrier: Barrier) -> Properties:
    switches = ("open", "locked", "secret", "sketched")
    properties: dict[str, str | bool] = {name: True for name in switches if getattr(barrier, name)}
    if barrier.solid:
        properties["fill"] = "solid"
    if barrier.kind in ("cover", "window") and barrier.cover in _GRADE_NAMES:
        properties["cover"] = _GRADE_NAMES[barrier.cover]
    return properties


def _kept(old: tuple[Barrier, ...], new: tuple[Barrier, ...]) -> set[int]:
    """The indices in `new` of the barriers that can be left to `old`, being in the same order."""
    sharing: dict[tuple[LatticePoint, ...], list[int]] = {}
    for index, barrier in enumerate(old):
        sharing.setdefault(barrier.points, []).append(index)
    kept, last = set(), -1
    for index, barrier in enumerate(new):
        # Erasing goes by outline, so barriers that share one are all written afresh.
        places = sharing.get(barrier.points, [])
        if len(places) == 1 and places[0] > last and old[places[0]] == barrier:
            kept.add(index)
            last = places[0]
    return kept


def _rectangles(cells: NDArray[np.bool_]) -> Iterator[tuple[int, int, int, int]]:
    """Left, top, right and bottom of rectangles that cover the cells, by stacking equal runs."""
    edges = np.diff(np.pad(cells, ((0, 0), (1, 1))).astype(np.int8))
    (rows, lefts), (_, rights) = np.nonzero(edges == 1), np.nonzero(edges == -1)
    runs = sorted(zip(lefts.tolist(), rights.tolist(), rows.tolist(), strict=True))
    for _, stack in groupby(enumerate(runs), lambda run: (*run[1][:2], run[1][2] - run[0])):
        rows_of = [run for _, run in stack]
        left, right, top = rows_of[0]
        yield left, top, right, top + len(rows_of)
