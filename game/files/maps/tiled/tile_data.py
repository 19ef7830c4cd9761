"""A tile layer's cells, in any of Tiled's encodings.

They go straight into arrays and not through pytmx, which lacks zstd, chunks and XML tiles, takes
a call for every cell, and inflates compressed data without limit.
"""

import base64
import zlib
from xml.etree.ElementTree import Element

import numpy as np
import zstandard
from numpy.typing import NDArray


def read_gids(data: Element, holder: Element, columns: int, rows: int) -> NDArray[np.uint32]:
    """The gids in `holder`, which is `data` or a chunk of it, indexed `[row, column]`.

    Raises ValueError.
    """
    encoding, text, count = data.get("encoding"), (holder.text or "").strip(), columns * rows
    if not text and not len(holder):
        return np.zeros((rows, columns), np.uint32)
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
