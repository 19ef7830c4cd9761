"""The group of layers in which the editor's terrain is saved, over whatever the user marked.

It holds only the differences, so that what the user paints in Tiled afterwards still counts. Its
objects carry the ordinary terrain words, and three things that mean nothing outside it:

- an object of class `erase` takes away the user's barrier with the same outline, or if it has a
  `kind` property, the user's area of that kind and name, or a tile's light or trap in its cell;
- an object of class `change` gives its properties to the user's barrier with the same outline;
- a `position` property is a barrier's index in `Terrain.barriers`, by which doors are known.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import TypeAlias, get_args
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from game.board.marker_lists import listed, without
from game.board.terrain import AreaKind, Barrier, Ground, Terrain
from game.files.maps.game_map import MapArt
from game.files.maps.tiled.contents import Contents, Layer, Tags
from game.files.maps.tiled.geometry import Pixel
from game.files.maps.tiled.normalise import LAYER_TAGS
from game.files.maps.tiled.read_markers import BLANKS
from game.files.maps.tiled.terrain import TerrainMaker, barrier_of
from game.files.maps.tiled.words import (
    COVER_GROUND,
    GRADES,
    PLAIN_GROUND,
    RUGGEDNESS,
    WATER,
    read_mark,
)
from game.grid.cells import Cell
from game.grid.grid import LatticePoint

MARKS_PROPERTY = "battlemat marks"
"""On the group. Its value is the version of this format."""
_VERSION = 2


def is_ours(layer: Layer) -> bool:
    return any(MARKS_PROPERTY in tags.properties for tags in layer.tags)


def is_over_words_alone(contents: Contents) -> bool:
    """Marks of version 1 are differences from the terrain words, with no conventions read."""
    groups = (tags for layer in contents.layers for tags in layer.tags)
    return any(tags.properties.get(MARKS_PROPERTY) == "1" for tags in groups)


def with_marks(maker: TerrainMaker, contents: Contents) -> Terrain:
    """The terrain that `maker` has from the user's layers, changed as our layers say."""
    layers = [layer for layer in contents.layers if is_ours(layer)]
    if not layers:
        return maker.terrain()
    barriers = list(maker.take_barriers())
    secrets = {barrier.points for barrier in barriers if barrier.secret}
    placed: list[tuple[int, Barrier]] = []
    for layer in layers:
        others = []
        for thing in layer.objects:
            tags, line = contents.tags_of(thing)[0], maker.line(thing, layer)
            position, mark = tags.properties.get("position", ""), read_mark([tags], maker.warnings)
            if tags.class_name == "erase" and tags.properties.get("kind") in BLANKS:
                maker.erase_marker(tags.properties["kind"], line[0])
            elif tags.class_name == "erase" and "kind" in tags.properties:
                maker.erase_area(tags.properties["kind"], thing.name)
            elif tags.class_name == "erase":
                barriers = [barrier for barrier in barriers if barrier.points != line]
            elif tags.class_name == "change":
                if own := next((each for each in barriers if each.points == line), None):
                    index = int(position[:9]) if position.isdecimal() else barriers.index(own)
                    barriers.remove(own)
                    placed.append((index, _changed(own, tags, maker.warnings)))
            elif position.isdecimal() and mark and (barrier := barrier_of(mark, line)):
                placed.append((int(position[:9]), barrier))
                if line in secrets and barrier.kind == "door" and not barrier.secret:
                    maker.warnings.append(
                        f"{thing.Place}: this door is not secret, but it stands in for one that "
                        "is. To hide it, tick Secret in the editor"
                    )
            else:
                others.append(thing)
        maker.add(replace(layer, objects=tuple(others)), None, {})
    for index, barrier in sorted(placed, key=lambda entry: entry[0]):
        barriers.insert(index, barrier)
    terrain = maker.terrain()
    return structs.replace(terrain, barriers=(*barriers, *terrain.barriers))


def _changed(barrier: Barrier, tags: Tags, warnings: list[str]) -> Barrier:
    own = Tags("", barrier.kind, {k: _text(v) for k, v in _properties(barrier).items()})
    mark = read_mark([tags, own], warnings)
    return (mark and barrier_of(mark, barrier.points)) or barrier


Properties: TypeAlias = Mapping[str, str | int | bool]

_GRADE_NAMES = {grade: name for name, grade in GRADES.items()}
_GROUND_WORDS: dict[Ground, tuple[str, Properties]] = {
    **{ground: (word, {}) for word, ground in PLAIN_GROUND.items()},
    **{ground: ("difficult", {"ruggedness": name}) for name, ground in RUGGEDNESS.items()},
    **{ground: ("cover", {"cover": _GRADE_NAMES[grade]}) for grade, ground in COVER_GROUND.items()},
    **{ground: (word, {"water": True}) for word, ground in WATER.items()},
}
_LAYERS = {"Ground": "#e0a030", "Walls and doors": "#e04848", "Areas": "#4890e0"}
_OUR_PROPERTIES = frozenset(
    ("ruggedness", "cover", "fill", "sketched", "position", "kind", "open", "locked", "secret")
) | {"water", "height"}
_OUR_ATTRIBUTES = frozenset(("id", "type", "class", "x", "y", "width", "height"))
_OFFSETS = ("offsetx", "offsety")


def is_marks_group(node: Element) -> bool:
    marker = f"properties/property[@name='{MARKS_PROPERTY}']"
    return node.tag == "group" and node.find(marker) is not None


def take_marks(parent: Element) -> list[Element]:
    """Empties our group, wherever the user has moved it to, and returns the objects.

    What the user has added to it, named or given properties is theirs, and moves below it.
    """
    taken: list[Element] = []
    for group in parent.findall("group"):
        if not is_marks_group(group):
            taken += take_marks(group)
            continue
        theirs = Element("group", {"name": "Added in Tiled"})
        theirs.attrib |= {k: group.attrib.pop(k) for k in _OFFSETS if k in group.attrib}
        for layer in [each for each in group if each.tag in LAYER_TAGS]:
            if layer.tag != "objectgroup" or layer.get("name") not in _LAYERS:
                group.remove(layer)
                theirs.append(layer)
                continue
            moved = Element("objectgroup", {k: v for k, v in layer.items() if k != "id"})
            for node in layer.findall("object"):
                layer.remove(node)
                (taken if _is_only_a_mark(node) else moved).append(node)
            layer.attrib = {k: v for k, v in layer.items() if k not in _OFFSETS}
            theirs.extend([moved] if len(moved) else [])
        if len(theirs):
            parent.insert(list(parent).index(group), theirs)
    return taken


def _is_only_a_mark(node: Element) -> bool:
    """Whether it says nothing that the terrain does not."""
    word, properties = node.get("type") or node.get("class"), _properties_of(node)
    if word in ("erase", "change"):
        return True
    is_area = word in get_args(AreaKind)
    return (
        (is_area or "position" in properties or properties.get("fill") == "cells")
        and node.attrib.keys() <= _OUR_ATTRIBUTES | ({"name"} if is_area else set())
        and properties.keys() <= _OUR_PROPERTIES
    )


def _properties_of(node: Element) -> dict[str, str]:
    return {p.get("name", ""): p.get("value", "") for p in node.iterfind("properties/property")}


def _likeness(node: Element) -> tuple[object, ...]:
    """What two objects share if they mark the same thing, whichever program wrote them."""
    numbers = [node.get(name, "0") for name in ("x", "y", "width", "height")]
    numbers += [n for shape in node for n in re.split("[ ,]+", shape.get("points", "")) if n]
    return (
        node.get("type") or node.get("class"),
        node.get("name"),
        *sorted(pair for pair in _properties_of(node).items() if pair[0] != "position"),
        *(shape.tag for shape in node if shape.tag != "properties"),
        *(round(float(number), 2) for number in numbers),
    )


def _text(value: str | int | bool) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def properties_named(node: Element, name: str) -> list[Element]:
    """In any case, as they are read."""
    given = node.iterfind("properties/property")
    return [each for each in given if each.get("name", "").strip().lower() == name]


def set_properties(node: Element, properties: Properties) -> None:
    for name, value in properties.items():
        if (holder := node.find("properties")) is None:
            node.insert(0, holder := Element("properties"))
        kind = {} if isinstance(value, str) else {"type": type(value).__name__}
        for each in properties_named(node, name) or [SubElement(holder, "property", name=name)]:
            each.attrib |= {**kind, "value": _text(value)}


def number_text(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def put_marks(
    root: Element, base: Terrain, wanted: Terrain, art: MapArt, old: list[Element]
) -> None:
    """Fills our group with what turns `base`, the map's own terrain, into `wanted`.

    `art` is that map's. Each of the `old` objects that still serves is used again.
    """
    writer = _MarkWriter(base, wanted, art)
    marks = [list(each) for each in (writer.ground(), writer.barriers(), writer.areas())]
    group = next((node for node in root.iter("group") if is_marks_group(node)), None)
    if group is None and not any(marks):
        return
    if group is None:
        group = SubElement(root, "group", name="Battlemat")
        set_properties(group, {MARKS_PROPERTY: _VERSION})
    elif group not in root:
        # A group round it could move its objects, or give them a meaning.
        next(node for node in root.iter("group") if group in node).remove(group)
        root.append(group)
    spare: dict[tuple[object, ...], list[Element]] = {}
    for node in old:
        spare.setdefault(_likeness(node), []).append(node)
    for (name, colour), nodes in zip(_LAYERS.items(), marks, strict=True):
        layer = group.find(f"objectgroup[@name='{name}']")
        if layer is None:
            layer = SubElement(group, "objectgroup", name=name, color=colour)
        for node in nodes:
            same = spare.get(_likeness(node)) if spare else None
            layer.append(kept := same.pop(0) if same else node)
            for position in kept.iterfind("properties/property[@name='position']"):
                position.set("value", _properties_of(node).get("position", ""))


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
        heights = self._wanted.height_array()
        changed = heights != self._base.height_array()
        for feet in np.unique(heights[changed]).tolist():
            properties = {"height": feet, "fill": "cells"}
            yield from self._patches(changed & (heights == feet), "raised", properties)

    def barriers(self) -> Iterator[Element]:
        """One that is still there is never replaced by a copy, which Tiled's edits would miss."""
        kept = _kept(self._base.barriers, self._wanted.barriers)
        old, new = _by_outline(self._base.barriers), _by_outline(self._wanted.barriers)
        stay = {}
        for points, own in old.items():
            if [(b.kind, b.solid) for b in own] == [(b.kind, b.solid) for b in new.get(points, ())]:
                stay[points] = iter(own)
            else:
                yield self._shape("erase", {}, points, visible="0")
        for index, barrier in enumerate(self._wanted.barriers):
            if index in kept:
                continue
            if barrier.points in stay:
                changes = {**differences(next(stay[barrier.points]), barrier), "position": index}
                yield self._shape("change", changes, barrier.points, visible="0")
            else:
                properties = {**_properties(barrier), "position": index}
                yield self._shape(barrier.kind, properties, barrier.points, barrier.solid)

    def areas(self) -> Iterator[Element]:
        old, new = self._base.areas, self._wanted.areas
        pairs = enumerate(zip(old, new, strict=False))
        same = next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))
        for area in old[same:]:
            corner = (self._grid.lattice_centre(area.cells[0]),)
            yield self._shape("erase", {"kind": area.kind}, corner, name=area.name, visible="0")
        for marker in without(listed(self._base.markers), listed(self._wanted.markers)):
            centre, word = (self._grid.lattice_centre(marker.cell),), type(marker).__name__.lower()
            yield self._shape("erase", {"kind": word}, centre, visible="0")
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
        node = _object(word, properties, *pixels[0], more)
        if len(pixels) == 1:
            SubElement(node, "point")
            return node
        node.append(line_through(pixels, closed))
        return node


def line_through(pixels: list[Pixel], closed: bool) -> Element:
    """The shape for an object whose place is the first of them."""
    (left, top), corners = pixels[0], pixels[:-1] if closed else pixels
    text = " ".join(f"{number_text(x - left)},{number_text(y - top)}" for x, y in corners)
    return Element("polygon" if closed else "polyline", points=text)


def _object(word: str, properties: Properties, x: float, y: float, more: dict[str, str]) -> Element:
    node = Element("object", {**more, "type": word, "x": number_text(x), "y": number_text(y)})
    set_properties(node, properties)
    return node


def _settings(barrier: Barrier) -> Properties:
    """All that bear on its kind, even those that are off."""
    switches = ("open", "locked", "secret") * (barrier.kind == "door") + ("sketched",)
    settings: dict[str, str | bool] = {name: getattr(barrier, name) for name in switches}
    if barrier.solid:
        settings["fill"] = "solid"
    if barrier.kind in ("cover", "window") and barrier.cover in _GRADE_NAMES:
        settings["cover"] = _GRADE_NAMES[barrier.cover]
    return settings


def _properties(barrier: Barrier) -> Properties:
    return {name: value for name, value in _settings(barrier).items() if value}


def differences(old: Barrier, new: Barrier) -> Properties:
    """A switch that goes off is written as false, since a tile or a layer may have it on."""
    before = _settings(old)
    return {name: value for name, value in _settings(new).items() if before.get(name) != value}


def _by_outline(barriers: Iterable[Barrier]) -> dict[tuple[LatticePoint, ...], list[Barrier]]:
    sharing: dict[tuple[LatticePoint, ...], list[Barrier]] = {}
    for barrier in barriers:
        sharing.setdefault(barrier.points, []).append(barrier)
    return sharing


def _kept(old: tuple[Barrier, ...], new: tuple[Barrier, ...]) -> set[int]:
    """The indices in `new` of the barriers that can be left to `old`, being in the same order."""
    places = {barrier: index for index, barrier in enumerate(old)}
    was, now = _by_outline(old), _by_outline(new)
    kept, last = set(), -1
    for index, barrier in enumerate(new):
        # Marks go by outline, so barriers that share one are all marked.
        is_alone = was.get(barrier.points) == now[barrier.points] == [barrier]
        if is_alone and places[barrier] > last:
            kept.add(index)
            last = places[barrier]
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
