"""The bundled tiles by name, as `scripts.art` lists them in assets/tiles/pieces.json."""

from functools import cache
from typing import Literal, TypeAlias

import msgspec

from game.files.disk import read_bytes
from game.files.folders import bundled
from game.files.maps.painting.tiled_xml import Mark

CELL = 128
HEX_POINTS = 148
"""A hex is `CELL` across its flats and this across its points."""

Fit: TypeAlias = Literal["squares", "pointy", "flat", "loose"]
"""What a tileset centres its tiles on. Loose tiles are unmarked objects, placed anywhere."""

CELL_SIZES: dict[Fit, tuple[int, int]] = {
    "squares": (CELL, CELL),
    "pointy": (CELL, HEX_POINTS),
    "flat": (HEX_POINTS, CELL),
}
BLOCK = 5
"""A floor repeats after this many cells."""
RUT_ANGLES = range(-32, 33, 8)
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The order of a Tiled `wangid`: clockwise from the top, sides and corners in turn."""
INDEX_FILE = "pieces.json"


class SheetEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One picture of tiles."""

    tile: int
    count: int
    files: dict[Fit, str]
    on_corners: bool = False


class PieceEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One thing that can be painted, with a tile for each cell that it covers."""

    sheet: str
    variants: list[list[int]]
    """The tile numbers of each, in reading order."""
    size: tuple[int, int] = (1, 1)
    mark: Mark | None = None


class TileIndex(msgspec.Struct, frozen=True):
    sheets: dict[str, SheetEntry]
    pieces: dict[str, PieceEntry]


@cache
def bundled_index() -> TileIndex:
    """Raises FileError."""
    return msgspec.json.decode(read_bytes(bundled("assets") / "tiles" / INDEX_FILE), type=TileIndex)


def joint_name(style: str, joined: list[bool]) -> str:
    """The piece for a wall that goes on in these of the directions `AROUND`."""
    sides = [
        on and (n % 2 == 0 or (joined[n - 1] and joined[(n + 1) % 8]))
        for n, on in enumerate(joined)
    ]
    return f"{style} {','.join(str(int(side)) for side in sides)}"
