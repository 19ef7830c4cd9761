"""A picture's kind and size, and whether it is safe and sound to decode."""

import io
import struct
import zlib
from typing import NamedTuple

MOST_PIXELS_A_SIDE = 20_000
MOST_PIXELS = 200_000_000

_DAMAGED = "it is cut short or damaged"
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class PictureError(ValueError):
    """A picture that cannot be drawn. The message says why, and starts with 'it'."""


class PictureTooBigError(PictureError):
    pass


class Header(NamedTuple):
    suffix: str
    size: tuple[int, int]
    is_cmyk: bool = False


def read_header(content: bytes) -> Header:
    """Raises PictureError unless this is a picture of a known kind that is safe to decode."""
    try:
        header = _header(content)
    except (struct.error, IndexError):
        raise PictureError(_DAMAGED) from None
    width, height = header.size
    if max(width, height) > MOST_PIXELS_A_SIDE or width * height > MOST_PIXELS:
        raise PictureTooBigError(
            f"it is {width} by {height} pixels, and the most is {MOST_PIXELS_A_SIDE:,} a side "
            f"and {MOST_PIXELS // 10**6} megapixels in all"
        )
    if min(width, height) <= 0:
        raise PictureError(_DAMAGED)
    return header


def checked_size(content: bytes) -> tuple[int, int]:
    """As `read_header`, but also looks for damage."""
    header = read_header(content)
    if not _is_whole(header.suffix, content):
        raise PictureError(_DAMAGED)
    return header.size


def _header(content: bytes) -> Header:
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return Header(".png", struct.unpack_from(">II", content, 16))
    if content.startswith(b"\xff\xd8"):
        return _jpeg_header(content)
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return Header(".webp", _webp_size(content))
    if content.startswith(b"GIF8"):
        return Header(".gif", struct.unpack_from("<HH", content, 6))
    if content.startswith(b"BM"):
        width, height = struct.unpack_from("<HH" if content[14] == 12 else "<ii", content, 18)
        return Header(".bmp", (width, abs(height)))
    raise PictureError("it is not a PNG, JPEG, WebP, GIF or BMP picture")


def _jpeg_header(content: bytes) -> Header:
    at = 2
    while content[at] != 0xFF or content[at + 1] not in _JPEG_FRAMES:
        if content[at] != 0xFF or content[at + 1] == 0xFF:
            at += 1
        else:
            at += 2 + struct.unpack_from(">H", content, at + 2)[0]
    height, width, channels = struct.unpack_from(">HHB", content, at + 5)
    return Header(".jpg", (width, height), channels == 4)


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


def _is_whole(suffix: str, content: bytes) -> bool:
    if suffix == ".png":
        return _png_is_whole(memoryview(content))
    # A JPEG that is cut short decodes all the same, with the rest grey.
    return (suffix != ".jpg" or content.rfind(b"\xff\xd9") > 0) and _decodes(content)


def _decodes(content: bytes) -> bool:
    """The only test there is for the kinds of picture that carry no checksums."""
    import pygame  # Slow to import, and most maps are PNGs.

    try:
        pygame.image.load(io.BytesIO(content))
    except pygame.error:
        return False
    return True


def _png_is_whole(content: memoryview) -> bool:
    at = 8
    while at + 12 <= len(content):
        length, name = struct.unpack_from(">I4s", content, at)
        end = at + 8 + length
        # A decoder passes over a fault in a chunk whose name starts with a small letter.
        is_needed = not name[:1].islower()
        if is_needed and zlib.crc32(content[at + 4 : end]).to_bytes(4) != content[end : end + 4]:
            return False
        if name == b"IEND":
            return True
        at = end + 4
    return False
