"""A map being laid out, and how it is written for Tiled. Places are measured in cells."""

import math
import xml.etree.ElementTree as ET
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random
from typing import TypeAlias

from game.files.maps.painting.pieces import BLOCK, CELL, CELL_SIZES, HEX_POINTS, Fit, TileIndex
from game.files.maps.painting.tiled_xml import Mark, add_properties, child

Cell: TypeAlias = tuple[int, int]
Place: TypeAlias = tuple[float, float]

_HEX_SIDE = HEX_POINTS // 2
_HEX_PITCH = (HEX_POINTS + _HEX_SIDE) / 2 / CELL


def block(left: int, top: int, right: int, bottom: int) -> list[Cell]:
    """The cells of a rectangle, both corners included."""
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


class Plan:
    """A map's layers, which stack in the order in which they are first used.

    What is built square, such as masonry, can be laid over pointy hexes too. Each cell then has
    a brick: a rectangle one row high, a quarter of a cell to one side of the hex.
    """

    def __init__(self, name: str, fit: Fit, size: tuple[int, int], index: TileIndex) -> None:
        self.name, self.fit, self._index = name, fit, index
        self.width, self.height = size
        self.cells = block(0, 0, self.width - 1, self.height - 1)
        self.random = Random(name)
        self._layers: dict[str, dict[Cell, int] | list[ET.Element]] = {}
        self._first_gids: dict[str, int] = {}
        self._next_gid = 1
        self.properties: dict[str, str | int] = {}

    def centre(self, cell: Cell) -> Place:
        x, y = cell
        if self.fit == "pointy":
            return x + 0.5 + y % 2 / 2, y * _HEX_PITCH + _HEX_SIDE / CELL
        if self.fit == "flat":
            return x * _HEX_PITCH + _HEX_SIDE / CELL, y + 0.5 + x % 2 / 2
        return x + 0.5, y + 0.5

    def on_bricks(self, place: Place) -> Place:
        """Where a place that is measured as on squares lies."""
        x, y = place
        if self.fit == "pointy":
            return x + 0.25, (y - 0.5) * _HEX_PITCH + _HEX_SIDE / CELL
        return place

    def middle(self, *cells: Cell) -> Place:
        xs, ys = zip(*map(self.centre, cells), strict=True)
        return sum(xs) / len(cells), sum(ys) / len(cells)

    def around(self, cell: Cell) -> list[Cell]:
        """A cell's neighbours, on the map or off it."""
        x, y = cell
        near = block(x - 1, y - 1, x + 1, y + 1)
        return [n for n in near if 0 < math.dist(self.centre(n), self.centre(cell)) < 1.5]

    def beside(self, cells: Sequence[Cell]) -> list[Cell]:
        """The other cells of the map that touch these."""
        near = {n for cell in cells for n in self.around(cell)}.difference(cells)
        return [cell for cell in self.cells if cell in near]

    def junctions(self, cells: Sequence[Cell]) -> list[Place]:
        """The corners at which three of these hexes meet."""
        chosen = set(cells)
        return [
            self.middle(a, b, c)
            for a in cells
            for b, c in combinations([n for n in self.around(a) if n in chosen and n > a], 2)
            if c in self.around(b)
        ]

    def put(self, layer: str, name: str, *cells: Cell) -> None:
        """Stamps a piece with its top left at each cell, going through its variants."""
        piece = self._index.pieces[name]
        variants, (across, down) = piece.variants, piece.size
        first = self.random.randrange(len(variants))
        for n, (x, y) in enumerate(cells):
            pick = self.random.randrange(len(variants)) if len(cells) > 8 else first + n
            covered = block(x, y, x + across - 1, y + down - 1)
            for cell, number in zip(covered, variants[pick % len(variants)], strict=True):
                self._lay(layer, name, cell, number)

    def furnish(self, layer: str, pieces: dict[str, list[Cell]]) -> None:
        for name, cells in pieces.items():
            self.put(layer, name, *cells)

    def pave(self, layer: str, name: str, cells: Iterable[Cell]) -> None:
        numbers = self._index.pieces[name].variants[0]
        for x, y in cells:
            self._lay(layer, name, (x, y), numbers[x % BLOCK + y % BLOCK * BLOCK])

    def _lay(self, layer: str, name: str, cell: Cell, number: int) -> None:
        piece = self._index.pieces[name]
        sheet = self._index.sheets[piece.sheet]
        if self.fit != "pointy" or (self.fit in sheet.files and piece.size[1] == 1):
            self._tiles(layer)[cell] = self._gid(name, self.fit, number)
            return
        shift = 0 if sheet.on_corners else 0.5
        place = self.on_bricks((cell[0] + shift, cell[1] + shift))
        size = {"width": sheet.tile, "height": f"{sheet.tile * _HEX_PITCH:g}"}
        gid = self._gid(name, "loose", number)
        self._object(f"{layer} on hexes", place, gid=gid, **size).set("y", f"{place[1] * CELL:g}")
        # Loose tiles mark nothing. Walls are too many for points, and are the caller's to mark.
        if piece.mark and self.fit in sheet.files:
            point = self._object("Lines", self.centre(cell))
            piece.mark.apply(point)
            child(point, "point")

    def brush(self, layer: str, name: str, cells: Sequence[Cell]) -> None:
        """Paints ground, then dabs between the outer cells and past the map's edge to round it."""
        self.put(layer, name, *cells)
        painted = set(cells)
        for cell in block(-1, -1, self.width, self.height):
            nearest = min(max(cell[0], 0), self.width - 1), min(max(cell[1], 0), self.height - 1)
            if cell != nearest and nearest in painted:
                painted.add(cell)
                if self.fit != "squares":
                    self.drop(f"{layer} edges", name, self.centre(cell))
        outer = [cell for cell in cells if not painted.issuperset(self.around(cell))]
        for a, b in combinations(outer, 2):
            if b in self.around(a):
                self.drop(f"{layer} edges", name, self.middle(a, b))

    def drop(self, layer: str, name: str, *places: Place, scale: float = 1) -> None:
        """Centres an unmarked piece on each place."""
        piece = self._index.pieces[name]
        size = round(self._index.sheets[piece.sheet].tile * scale)
        for x, y in places:
            gid = self._gid(name, "loose", self.random.choice(piece.variants)[0])
            self._object(layer, (x, y), gid=gid, width=size, height=size)

    def scatter(
        self, layer: str, counts: dict[str, int], cells: Sequence[Cell], scale: float = 1
    ) -> None:
        for name, count in counts.items():
            for cell in self.random.sample(cells, count):
                x, y = (value + self.random.uniform(-0.33, 0.33) for value in self.centre(cell))
                self.drop(layer, name, (x, y), scale=scale)

    def line(self, mark: Mark, *points: Place) -> None:
        """A thin wall, door or window, through points that are measured as on squares."""
        points = tuple(map(self.on_bricks, points))
        left, top = points[0]
        line = self._object("Lines", points[0])
        line.set("y", f"{top * CELL:g}")  # Bricks meet half way through a pixel.
        mark.apply(line)
        steps = (f"{round((x - left) * CELL)},{round((y - top) * CELL)}" for x, y in points)
        child(line, "polyline", points=" ".join(steps))

    def point(self, word: str, name: str, cell: Cell, **properties: str | int) -> None:
        """A light, a pin, a trap or an exit."""
        point = self._object("Lights and key", self.centre(cell), name=name, type=word)
        add_properties(point, properties)
        child(point, "point")

    def area(self, kind: str, name: str, first: Cell, last: Cell, **properties: str | int) -> None:
        """A rectangle round the centres of a block of cells."""
        xs, ys = zip(*map(self.centre, block(*first, *last)), strict=True)
        pad = 0.5 if self.fit == "squares" else 0.25
        width, height = (round((max(v) - min(v) + 2 * pad) * CELL) for v in (xs, ys))
        corner = min(xs) - pad, min(ys) - pad
        area = self._object("Areas", corner, name=name, type=kind, width=width, height=height)
        add_properties(area, properties)

    def _gid(self, name: str, fit: Fit, number: int) -> int:
        sheet = self._index.sheets[self._index.pieces[name].sheet]
        file_name = sheet.files[fit]
        if file_name not in self._first_gids:
            self._first_gids[file_name] = self._next_gid
            self._next_gid += sheet.count
        return self._first_gids[file_name] + number

    def _tiles(self, layer: str) -> dict[Cell, int]:
        tiles = self._layers.setdefault(layer, {})
        assert isinstance(tiles, dict), f"{layer} holds objects"
        return tiles

    def _object(self, layer: str, place: Place, **attributes: object) -> ET.Element:
        objects = self._layers.setdefault(layer, [])
        assert isinstance(objects, list), f"{layer} holds tiles"
        attributes |= {"x": round(place[0] * CELL), "y": round(place[1] * CELL)}
        objects.append(ET.Element("object", {k: str(v) for k, v in attributes.items()}))
        return objects[-1]

    def document(self, tiles: str) -> ET.Element:
        """The map for Tiled, which finds its tilesets in the folder `tiles`."""
        root = ET.Element("map", self._header())
        add_properties(root, self.properties)
        for file_name, first in self._first_gids.items():
            child(root, "tileset", firstgid=first, source=f"{tiles}/{file_name}")
        # Shapes go on top, where they are easy to pick in Tiled.
        names = sorted(self._layers, key=lambda name: name in ("Lines", "Areas", "Lights and key"))
        for number, name in enumerate(names, 1):
            content = self._layers[name]
            if isinstance(content, list):
                child(root, "objectgroup", id=number, name=name, draworder="index").extend(content)
                continue
            layer = child(root, "layer", id=number, name=name, width=self.width, height=self.height)
            rows = (
                ",".join(str(content.get((x, y), 0)) for x in range(self.width))
                for y in range(self.height)
            )
            child(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
        objects = list(root.iter("object"))
        for number, element in enumerate(objects, 1):
            element.attrib = {"id": str(number), **element.attrib}
        root.set("nextlayerid", str(len(names) + 1))
        root.set("nextobjectid", str(len(objects) + 1))
        return root

    def _header(self) -> dict[str, str]:
        header: dict[str, object] = {"version": "1.8", "orientation": "orthogonal"}
        header |= {"renderorder": "right-down", "width": self.width, "height": self.height}
        header["tilewidth"], header["tileheight"] = CELL_SIZES[self.fit]
        if self.fit != "squares":
            header |= {"orientation": "hexagonal", "hexsidelength": _HEX_SIDE}
            header |= {"staggeraxis": "y" if self.fit == "pointy" else "x", "staggerindex": "odd"}
        return {key: str(value) for key, value in header.items()}
