"""A tile layer's cells, in any of Tiled's encodings.

They go straight into arrays and not through pytmx, which lacks zstd, chunks and XML tiles, takes
a call for every cell, and inflates compressed data without limit.
"""

import base64
import zlib
from pathlib import Path
from typing import TypeAlias
from xml.etree.ElementTree import Element

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.files.maps.game_map import MOST_CELLS, refuse_over
from game.files.maps.tiled.attributes import BLOCK, checked

FLIPPED_ACROSS = 1 << 31
FLIPPED_DOWN = 1 << 30
FLIPPED_DIAGONALLY = 1 << 29
"""On hexes, turned by 60 degrees."""
TURNED_120 = 1 << 28
TILE_BITS = TURNED_120 - 1

Block: TypeAlias = tuple[tuple[int, int], NDArray[np.uint32]]
"""A first column and row, and the gids from there on, indexed `[row, column]`."""
NO_TILES: Block = (0, 0), np.zeros((0, 0), np.uint32)


class TileReader:
    """Reads the tile layers of one map of this size, within the limits on them all together."""

    def __init__(self, path: Path, size: tuple[int, int]) -> None:
        self._path, self._size = path, size
        self._tile_count = self._different_tiles = 0

    def block(self, layer: Element) -> Block:
        """The smallest block that holds a layer's tiles. Raises ValueError or FileError."""
        data = layer.find("data")
        if data is None:
            return NO_TILES
        parts = []
        for holder in data.findall("chunk") or [data]:
            x, y, width, height = checked(layer if holder is data else holder, BLOCK).values()
            if not (len(holder) or (holder.text or "").strip()):
                continue
            self._allow(*(size := (width or self._size[0], height or self._size[1])))
            gids = _gids(data, holder, *size)
            rows, columns = (np.flatnonzero((gids & TILE_BITS).any(axis=axis)) for axis in (1, 0))
            if len(rows):
                used = gids[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                parts.append((x + int(columns[0]), y + int(rows[0]), used))
        if not parts:
            return NO_TILES
        left, top = min(x for x, _, _ in parts), min(y for _, y, _ in parts)
        width = max(x + gids.shape[1] for x, _, gids in parts) - left
        height = max(y + gids.shape[0] for _, y, gids in parts) - top
        if len(parts) > 1:
            self._allow(width, height)
        whole = np.zeros((height, width), np.uint32)
        for x, y, gids in parts:
            whole[y - top :, x - left :][: gids.shape[0], : gids.shape[1]] = gids
        whole[whole & TILE_BITS == 0] = 0
        self._different_tiles += int(np.count_nonzero(np.diff(np.sort(whole, None))))
        refuse_over(self._path, self._different_tiles, "different tiles")
        return (left, top), whole

    def _allow(self, columns: int, rows: int) -> None:
        if max(columns, rows) > MOST_CELLS:
            raise ValueError(
                f"it is {columns} by {rows} cells, and the most is {MOST_CELLS} a side"
            )
        self._tile_count += columns * rows
        refuse_over(self._path, self._tile_count, "tiles")


def _gids(data: Element, holder: Element, columns: int, rows: int) -> NDArray[np.uint32]:
    """Those in `holder`, which is `data` or a chunk of it."""
    encoding, text, count = data.get("encoding"), (holder.text or "").strip(), columns * rows
    if encoding == "base64":
        raw = _inflated(_decoded(text), data.get("compression"), 4 * count)
        gids = np.frombuffer(raw[: len(raw) // 4 * 4], "<u4")
    elif encoding == "csv":
        texts = text.rstrip(",").split(",", count)
        gids = _numbers(texts) if len(texts) <= count else np.zeros(count + 1, np.uint32)
    elif not encoding:
        gids = _numbers([tile.get("gid", "0") for tile in holder.iterfind("tile")])
    else:
        raise ValueError(f"its encoding '{encoding}' is unknown")
    if len(gids) != count:
        amount = "too many" if len(gids) > count else f"only {len(gids)}"
        raise ValueError(f"it has {amount} tiles for its {columns} by {rows} cells")
    return gids.reshape(rows, columns)


def _numbers(texts: list[str]) -> NDArray[np.uint32]:
    try:
        return np.array([int(text.removesuffix(".0")) for text in texts], np.uint32)
    except (ValueError, OverflowError) as error:
        raise ValueError(f"one of its tiles is not a tile's number ({error})") from None


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        raise ValueError("its tiles are not sound base64") from None


def _inflated(packed: bytes, compression: str | None, size: int) -> bytes:
    """At most one gid more than `size` bytes, so that a bomb is noticed and never unpacked."""
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(packed, size + 4)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(size + 4)
    except (zlib.error, zstandard.ZstdError):
        raise ValueError(f"its tiles are not sound {compression} data") from None
    if compression:
        raise ValueError(f"its compression '{compression}' is unknown")
    return packed
