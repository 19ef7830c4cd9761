"""Fog of war: the ground that the players have explored, and what the GM has shown or hidden."""

import zlib
from enum import IntEnum
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.battle.model.data import Data
from game.grid.cells import Feet
from game.grid.grid import Grid


class Veil(IntEnum):
    """What the players know of one cell. Saves store these numbers."""

    UNEXPLORED = 0
    EXPLORED = 1
    REVEALED = 2
    """By the GM: it is always in sight."""
    HIDDEN = 3
    """By the GM: it is never in sight."""


class FogRules(Data):
    eyes: Literal["nobody", "party", "acting"] = "party"
    """Whose sight lifts the fog. With "nobody", only the GM's brush does."""
    sight: Feet | None = None
    """How far they see on a bright map. On any other, the light decides."""


class Fog(Data):
    rules: FogRules | None = None
    """None while it is switched off."""
    veils: bytes = b""
    """One `Veil` a cell in reading order, or nothing while all is unexplored."""

    @property
    def is_untouched(self) -> bool:
        """The GM has switched it neither on nor off."""
        return self.rules is None and not self.veils

    def array(self, grid: Grid) -> NDArray[np.uint8]:
        """Read-only, indexed `[y, x]`."""
        veils = self.veils or bytes(grid.width * grid.height)
        return np.frombuffer(veils, np.uint8).reshape(grid.height, grid.width)

    def with_veil(self, grid: Grid, cells: bytes, veil: Veil) -> "Fog":
        veils = np.where(unpack_cells(grid, cells), np.uint8(veil), self.array(grid))
        return replace(self, veils=veils.tobytes())


def pack_cells(mask: NDArray[np.bool_]) -> bytes:
    """A set of cells, small enough to keep in an event."""
    return zlib.compress(np.packbits(mask).tobytes())


def unpack_cells(grid: Grid, packed: bytes) -> NDArray[np.bool_]:
    """Raises ValueError if they are not cells of this grid."""
    count = grid.width * grid.height
    size = -(-count // 8)
    try:
        bits = zlib.decompressobj().decompress(packed, size + 1)
    except zlib.error:
        bits = b""
    if len(bits) != size:
        raise ValueError("the fog does not fit the map")
    mask = np.unpackbits(np.frombuffer(bits, np.uint8), count=count)
    return mask.astype(np.bool_).reshape(grid.height, grid.width)
