"""A picture's kind and size, read without decoding it."""

import struct
from typing import NamedTuple

MOST_PIXELS_A_SIDE = 20_000
MOST_PIXELS = 200_000_000

_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class PictureError(ValueError):
    """A picture that cannot be drawn. The message says why, and starts with 'it'."""


class PictureTooBigError(PictureError):
    pass


class Header(NamedTuple):
    suffix: str
    size: tuple[int, int]


def read_header(content: bytes) -> Header:
    """Raises PictureError unless this is a picture of a known kind that is safe to decode."""
    try:
        header = _header(content)
    except (struct.error, IndexError):
        raise PictureError("it is cut short or damaged") from None
    width, height = header.size
    if max(width, height) > MOST_PIXELS_A_SIDE or width * height > MOST_PIXELS:
        raise PictureTooBigError(
            f"it is {width} by {height} pixels, and the most is {MOST_PIXELS_A_SIDE:,} a side "
            f"and {MOST_PIXELS // 10**6} megapixels in all"
        )
    if min(width, height) <= 0 or _is_cut_short(header.suffix, content):
        raise PictureError("it is cut short or damaged")
    return header


def _header(content: bytes) -> Header:
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return Header(".png", struct.unpack_from(">II", content, 16))
    if content.startswith(b"\xff\xd8"):
        return Header(".jpg", _jpeg_size(content))
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return Header(".webp", _webp_size(content))
    if content.startswith(b"GIF8"):
        return Header(".gif", struct.unpack_from("<HH", content, 6))
    if content.startswith(b"BM"):
        width, height = struct.unpack_from("<HH" if content[14] == 12 else "<ii", content, 18)
        return Header(".bmp", (width, abs(height)))
    raise PictureError("it is not a PNG, JPEG, WebP, GIF or BMP picture")


def _jpeg_size(content: bytes) -> tuple[int, int]:
    at = 2
    while content[at] != 0xFF or content[at + 1] not in _JPEG_FRAMES:
        if content[at] != 0xFF or content[at + 1] == 0xFF:
            at += 1
        else:
            at += 2 + struct.unpack_from(">H", content, at + 2)[0]
    height, width = struct.unpack_from(">HH", content, at + 5)
    return width, height


def _webp_size(content: bytes) -> tuple[int, int]:
    if content[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", content, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if content[12:16] == b"VP8X":
        width, height = (
            int.from_bytes(side, "little") for side in (content[24:27], content[27:30])
        )
        return width + 1, height + 1
    width, height = struct.unpack_from("<HH", content, 26)
    return width & 0x3FFF, height & 0x3FFF


def _is_cut_short(suffix: str, content: bytes) -> bool:
    if suffix == ".webp":
        return len(content) < 8 + int.from_bytes(content[4:8], "little")
    ending = {".png": b"IEND", ".jpg": b"\xff\xd9"}.get(suffix, b"")
    return content.rfind(ending) < 0
