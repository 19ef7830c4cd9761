"""Saves lights, pins, traps and exits as ordinary objects, each edited where it is ever after.

One that comes with a tile cannot be moved or removed without its art, so `marks` erases it.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import asdict

from game.board.marker_lists import Marker, cells_under, listed, moved, placeless, spread, without
from game.board.markers import Markers, Note
from game.files.disk import write_beside_others
from game.files.images import suffix_of
from game.files.maps.tiled.geometry import Pixel
from game.files.maps.tiled.marks import number_text, properties_named, set_properties
from game.files.maps.tiled.read import KEY_LAYER, TiledMap
from game.files.maps.tiled.read_markers import ALSO_NAMED, BLANKS
from game.files.maps.tiled.terrain import OwnMarker
from game.grid.cells import Cell, Point

_WORDS = {type(blank): word for word, blank in BLANKS.items()}
_TYPES = {"picture": "file", "colour": "color"}


class _Change(NamedTuple):
    own: OwnMarker
    new: Marker | None


def put_markers(
    root: Element, base: TiledMap, wanted: Markers, pictures: Mapping[str, bytes]
) -> bool:
    """Edits `root`, which `base` was read from. False if it needs no change."""
    writer, before = _Writer(root, base, pictures), base.own_markers()
    is_relit = base.brightness([]) != wanted.light
    if is_relit:
        set_properties(root, {"light": wanted.light})
    gone = without((own.marker for own in before), listed(wanted))
    fresh = without(listed(wanted), (own.marker for own in before))
    changes = list(_changes([own for own in before if own.node is not None], gone, fresh))
    for own, new in changes:
        writer.change(own, new)
    for marker in fresh:
        writer.add(marker)
    return bool(is_relit or changes or fresh)


def _changes(
    objects: list[OwnMarker], gone: list[Marker], fresh: list[Marker]
) -> Iterator[_Change]:
    """What has become of each changed object. Its successor is taken out of `fresh`."""
    changed = []
    for own in objects:
        if own.marker in gone:
            gone.remove(own.marker)
            changed.append(own)
    for least in (4, 2, 1):
        for own in list(changed):
            alike = [new for new in fresh if _likeness(own, new) >= least]
            if alike:
                fresh.remove(new := min(alike, key=lambda new: _apart(own.marker.cell, new.cell)))
                changed.remove(own)
                yield _Change(own, new)
    yield from (_Change(own, None) for own in changed if not own.is_art)


def _likeness(own: OwnMarker, new: Marker) -> int:
    old = own.marker
    if type(old) is not type(new) or (own.is_art and cells_under(old) != cells_under(new)):
        return 0
    label = "number" if isinstance(old, Note) else "name"
    is_namesake = getattr(old, label, None) == getattr(new, label, "")
    return 4 * (placeless(old) == placeless(new)) + 2 * (old.cell == new.cell) + is_namesake


def _apart(a: Cell, b: Cell) -> int:
    return abs(a.x - b.x) + abs(a.y - b.y)


class _Writer:
    def __init__(self, root: Element, base: TiledMap, pictures: Mapping[str, bytes]) -> None:
        self._root, self._base, self._pictures = root, base, pictures

    def add(self, marker: Marker) -> None:
        layer = self._root.find(f"objectgroup[@name='{KEY_LAYER}']")
        if layer is None:
            layer = SubElement(self._root, "objectgroup", name=KEY_LAYER, color="#e0c040")
        word = _WORDS[type(marker)]
        node = SubElement(layer, "object", type=word)
        self._describe(node, BLANKS[word], marker)
        x, y = (float(layer.get(name) or 0) for name in ("offsetx", "offsety"))
        self._shape(node, marker, (x, y))

    def change(self, own: OwnMarker, new: Marker | None) -> None:
        node, old, grid = own.node, own.marker, self._base.grid
        assert node is not None
        if new is None:
            next(each for each in self._root.iter("objectgroup") if node in each).remove(node)
            return
        self._describe(node, old, new)
        if (old.cell, cells_under(old)) == (new.cell, cells_under(new)):
            return
        is_shifted = cells_under(moved(old, grid, new.cell)) == cells_under(new)
        if is_shifted and not properties_named(node, "cells"):
            start, end = (self._base.art.to_pixel(grid.centre(each.cell)) for each in (old, new))
            for name, a, b in zip("xy", start, end, strict=True):
                node.set(name, number_text(float(node.get(name) or 0) + b - a))
        else:
            self._shape(node, new, own.offset)

    def _describe(self, node: Element, old: Marker, new: Marker) -> None:
        before = asdict(old)
        for name, value in asdict(new).items():
            if name in ("cell", "cells") or value == before[name]:
                continue
            if name == "name" and value and not properties_named(node, name):
                node.set(name, value)
            elif name == "picture" and value:
                content, path = self._pictures.get(value), self._base.path
                if content:
                    beside = path.with_name(f"{path.stem}-picture{suffix_of(content)}")
                    _set(node, name, write_beside_others(beside, content).name)
            else:
                _set(node, name, value if isinstance(value, int) else str(value or ""))

    def _shape(self, node: Element, marker: Marker, offset: Pixel) -> None:
        """A rectangle if it covers one, or else a point that lists any other cells."""
        grid, cells = self._base.grid, cells_under(marker)
        (left, *_, right), (top, *_, bottom) = (sorted(a * 2) for a in zip(*cells, strict=True))
        is_block = not grid.is_hex and 1 < len(cells) == (right - left + 1) * (bottom - top + 1)
        is_block = is_block and spread(marker, cells) == marker
        corners: list[Point] = [grid.centre(marker.cell)] * 2
        (x, y), far = map(
            self._base.art.to_pixel, [(left, top), (right + 1, bottom + 1)] if is_block else corners
        )
        node.attrib |= {"x": number_text(x - offset[0]), "y": number_text(y - offset[1])}
        for name, length in (("width", far[0] - x), ("height", far[1] - y), ("rotation", 0)):
            # Set to nothing and not left out, since a template may give them.
            if length or name in node.attrib or "template" in node.attrib:
                node.set(name, number_text(length))
        if "gid" in node.attrib or "template" in node.attrib:
            node.attrib |= {"gid": "0"}
            set_properties(node, {"terrain": _WORDS[type(marker)]})
        names = "" if is_block else " ".join(map(str, getattr(marker, "cells", ())))
        if names or properties_named(node, "cells"):
            _set(node, "cells", names)
        node[:] = [*node.findall("properties"), *[Element("point")] * (not is_block)]


def _set(node: Element, name: str, value: str | int) -> None:
    """Afresh, since Tiled keeps a text of several lines inside its element."""
    spelt = ALSO_NAMED.get(name, name)
    spelt = spelt if properties_named(node, spelt) else name
    for holder in node.findall("properties"):
        holder[:] = [each for each in holder if each not in properties_named(node, spelt)]
    set_properties(node, {spelt: value})
    if name in _TYPES:
        properties_named(node, spelt)[0].set("type", _TYPES[name])
