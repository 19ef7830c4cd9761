"""Packs painted pieces into a sheet, and writes the Tiled tilesets that describe it."""

import xml.etree.ElementTree as ET
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pygame

from game.files.maps.painting.pieces import CELL, CELL_SIZES, Fit, PieceEntry, SheetEntry
from game.files.maps.painting.tiled_xml import Mark, child, xml_bytes
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.noise import Field

ANY_GRID: tuple[Fit, ...] = ("squares", "pointy", "flat", "loose")
BUILT_SQUARE: tuple[Fit, ...] = ("squares", "loose")
"""Such tiles are laid over hexes as objects."""
Painter: TypeAlias = Callable[[Canvas], None]


@dataclass(frozen=True)
class Piece:
    """One thing to paint, which is cut into a tile for each cell that it covers."""

    name: str
    paint: Painter
    mark: Mark | None = None
    variants: int = 1
    size: tuple[int, int] = (1, 1)
    turn: int = 0
    joins: tuple[str, str] | None = None
    """The name of its Tiled terrain set, and its `wangid` there."""
    light: int = 0
    """The radius in feet of the light that it sheds."""

    def facing(self, ways: str) -> list["Piece"]:
        """Copies turned so that the top of the picture is to the n, e, s or w."""
        across, down = self.size
        return [
            replace(
                self,
                name=f"{self.name}-{way}",
                turn=90 * "nesw".index(way),
                size=(down, across) if way in "ew" else self.size,
            )
            for way in ways
        ]


@dataclass(frozen=True)
class Sheet:
    """One picture of tiles. Maps store tile numbers, so only ever add pieces at the end."""

    name: str
    tile: int
    columns: int
    fits: tuple[Fit, ...]
    pieces: tuple[Piece, ...]
    on_corners: bool = False
    """Each tile is centred on the top left corner of its cell."""

    @cached_property
    def slots(self) -> dict[str, list[dict[tuple[int, int], int]]]:
        """For each variant of each piece, the tile number at each of its cells."""
        taken: set[int] = set()
        slots: dict[str, list[dict[tuple[int, int], int]]] = {}
        for piece in self.pieces:
            for _ in range(piece.variants):
                slot = next(s for s in self._places(piece) if taken.isdisjoint(s.values()))
                taken.update(slot.values())
                slots.setdefault(piece.name, []).append(slot)
        return slots

    def _places(self, piece: Piece) -> Iterator[dict[tuple[int, int], int]]:
        cells = list(product(range(piece.size[0]), range(piece.size[1])))
        for first in count():
            if first % self.columns + piece.size[0] <= self.columns:
                yield {(x, y): first + x + y * self.columns for x, y in cells}

    def _tiles(self) -> Iterator[tuple[int, Piece]]:
        for piece in self.pieces:
            for slot in self.slots[piece.name]:
                yield from ((number, piece) for number in slot.values())

    @cached_property
    def rows(self) -> int:
        return max(number for number, _ in self._tiles()) // self.columns + 1

    def file_name(self, fit: Fit) -> str:
        is_plain = fit == self.fits[0] and self.fits != ANY_GRID
        return f"{self.name}.tsx" if is_plain else f"{self.name}-{fit}.tsx"

    def entry(self) -> SheetEntry:
        files = {fit: self.file_name(fit) for fit in self.fits}
        return SheetEntry(self.tile, self.rows * self.columns, files, self.on_corners)

    def entry_of(self, piece: Piece) -> PieceEntry:
        variants = [sorted(slot.values()) for slot in self.slots[piece.name]]
        return PieceEntry(self.name, variants, piece.size, piece.mark)

    def write_picture(self, folder: Path) -> None:
        sheet = np.zeros((self.rows * self.tile, self.columns * self.tile, 4))
        for piece in self.pieces:
            for variant, slot in enumerate(self.slots[piece.name]):
                width, height = (self.tile + (cells - 1) * CELL for cells in piece.size)
                canvas = Canvas(width, height, f"{piece.name} {variant}", piece.turn)
                piece.paint(canvas)
                pixels = canvas.pixels()
                for cell, number in slot.items():
                    top, left = (n * self.tile for n in divmod(number, self.columns))
                    cut = self._cut(pixels, cell, piece.size)
                    sheet[top : top + self.tile, left : left + self.tile] = cut
        _save_png(sheet, folder / f"{self.name}.png")

    def _cut(self, pixels: Field, cell: tuple[int, int], size: tuple[int, int]) -> Field:
        """One cell's share of a piece. Only the piece's outer sides keep their margin."""
        x, y = cell
        margin = (self.tile - CELL) // 2
        cut = pixels[y * CELL : y * CELL + self.tile, x * CELL : x * CELL + self.tile].copy()
        for view, index, length in ((cut, y, size[1]), (cut.swapaxes(0, 1), x, size[0])):
            if index > 0:
                view[:margin] = 0
            if index < length - 1:
                view[margin + CELL :] = 0
        return cut

    def write_tileset(self, folder: Path, fit: Fit) -> None:
        path = folder / self.file_name(fit)
        root = ET.Element("tileset", version="1.8", name=path.stem)
        sizes = {"tilewidth": self.tile, "tileheight": self.tile, "columns": self.columns}
        sizes["tilecount"] = self.rows * self.columns
        root.attrib.update({key: str(value) for key, value in sizes.items()})
        if fit == "loose":
            root.set("objectalignment", "center")
        else:
            width, height = CELL_SIZES[fit]
            shift = CELL // 2 if self.on_corners else 0
            x, y = (width - self.tile) // 2 - shift, (self.tile - height) // 2 - shift
            child(root, "tileoffset", x=x, y=y)
        width, height = self.columns * self.tile, self.rows * self.tile
        child(root, "image", source=f"{self.name}.png", width=width, height=height)
        for number, piece in sorted(self._tiles(), key=lambda tile: tile[0]):
            mark = None if fit == "loose" else piece.mark
            if mark or piece.light:
                tile = child(root, "tile", id=number)
                if mark:
                    mark.apply(tile)
                if piece.light:
                    properties = child(tile, "properties")
                    child(properties, "property", name="light", type="int", value=piece.light)
        if fit != "loose":
            self._add_terrain_sets(root)
        path.write_bytes(xml_bytes(root))

    def _add_terrain_sets(self, root: ET.Element) -> None:
        joined = [(number, *piece.joins) for number, piece in self._tiles() if piece.joins]
        if not joined:
            return
        sets = child(root, "wangsets")
        for name in dict.fromkeys(name for _, name, _ in joined):
            kind = "edge" if self.on_corners else "mixed"
            terrain = child(sets, "wangset", name=name, type=kind, tile=-1)
            child(terrain, "wangcolor", name=name, color="#d08030", tile=-1, probability=1)
            for number, owner, sides in joined:
                if owner == name:
                    child(terrain, "wangtile", tileid=number, wangid=sides)


def _save_png(pixels: Field, path: Path) -> None:
    # Steps of 4 are too fine to see in textured paint, and halve the file.
    rounded = np.clip(np.round(pixels / 4) * 4, 0, 255).astype(np.uint8)
    rounded[rounded[..., 3] == 0] = 0
    height, width = rounded.shape[:2]
    pygame.image.save(pygame.image.frombytes(rounded.tobytes(), (width, height), "RGBA"), path)
