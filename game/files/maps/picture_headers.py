"""A picture's kind and size, and whether it is safe and sound to decode."""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

MOST_PIXELS_A_SIDE = 20_000
MOST_PIXELS = 200_000_000
LARGEST_PICTURE = 500_000_000

_DAMAGED = "it is cut short or damaged"
_BOMB = "it unpacks to far more than its pixels need"
_MOST_PARTS = 200_000
_MOST_SCANS = 1000
_MOST_NOTES = 32
"""Each may unpack to 8 MB."""
_HARMLESS = 1_500_000
"""Bytes of zlib data, which can stand for at most a thousand times as many."""
_PACKED = (b"IDAT", b"zTXt", b"iTXt", b"iCCP")
_PNG_CHANNELS = {2: 3, 4: 2, 6: 4}
_JPEG_MARKER = re.compile(b"\xff[^\xff\x00]")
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


@lru_cache(maxsize=1)
def safe_header(content: bytes) -> Header:
    """As `read_header`, but also looks past the header for what would keep a decoder busy.

    A map's picture is asked about when it is opened, and again when it is drawn.
    """
    header = read_header(content)
    if header.suffix == ".png":
        _refuse_png_bombs(content, header.size)
    elif header.suffix == ".jpg" and content.count(b"\xff\xda") > _MOST_SCANS:
        raise PictureTooBigError(_BOMB)
    return header


def checked_size(content: bytes) -> tuple[int, int]:
    """As `safe_header`, but also looks for damage."""
    header = safe_header(content)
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
        return Header(".gif", _gif_size(content))
    if content.startswith(b"BM"):
        width, height = struct.unpack_from("<HH" if content[14] == 12 else "<ii", content, 18)
        return Header(".bmp", (width, abs(height)))
    raise PictureError("it is not a PNG, JPEG, WebP, GIF or BMP picture")


def _jpeg_header(content: bytes) -> Header:
    at = 2
    for _ in range(_MOST_PARTS):
        if not (marker := _JPEG_MARKER.search(content, at, at + 2**16)):
            break
        if content[(at := marker.start()) + 1] in _JPEG_FRAMES:
            height, width, channels = struct.unpack_from(">HHB", content, at + 5)
            return Header(".jpg", (width, height), channels == 4)
        at += 2 + struct.unpack_from(">H", content, at + 2)[0]
    raise PictureError(_DAMAGED)


def _gif_size(content: bytes) -> tuple[int, int]:
    """That of its first frame, which is what is decoded, whatever the header says."""
    at, in_extension = 13 + (6 << (content[10] & 7) if content[10] & 0x80 else 0), False
    for _ in range(_MOST_PARTS):
        if in_extension:
            at, in_extension = at + 1 + content[at], content[at] > 0
        elif content[at] == ord(","):
            width, height = struct.unpack_from("<HH", content, at + 5)
            return width, height
        else:
            in_extension = content[at] == ord("!")
            at += 1 + in_extension
    raise PictureError(_DAMAGED)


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
        return _png_is_whole(content)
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


def _png_chunks(content: bytes) -> Iterator[tuple[bytes, memoryview, memoryview]]:
    """Each one's name, data and checksum."""
    at, view = 8, memoryview(content)
    for _ in range(_MOST_PARTS):
        if at + 12 > len(content):
            return
        length, name = struct.unpack_from(">I4s", content, at)
        end = at + 8 + length
        yield name, view[at + 8 : end], view[end : end + 4]
        if name == b"IEND":
            return
        at = end + 4
    raise PictureTooBigError(f"it is in more than {_MOST_PARTS:,} pieces")


def _png_is_whole(content: bytes) -> bool:
    name = b""
    for name, data, checksum in _png_chunks(content):
        # A decoder passes over a fault in a chunk whose name starts with a small letter.
        if not name[:1].islower() and zlib.crc32(data, zlib.crc32(name)).to_bytes(4) != checksum:
            return False
    return name == b"IEND"


def _refuse_png_bombs(content: bytes, size: tuple[int, int]) -> None:
    """libpng unpacks every note, and all of the pixel data even when the picture is full."""
    chunks = [(name, data) for name, data, _ in _png_chunks(content) if name in _PACKED]
    if sum(name != b"IDAT" for name, _ in chunks) > _MOST_NOTES:
        raise PictureTooBigError(_BOMB)
    pixels = [data for name, data in chunks if name == b"IDAT"]
    if sum(map(len, pixels)) <= _HARMLESS:
        return
    bits = content[24] * _PNG_CHANNELS.get(content[25], 1)
    room = (size[0] * bits // 8 + 8) * (size[1] + 8) + _HARMLESS
    unpacker, step = zlib.decompressobj(), 2**14
    for piece in (data[at : at + step] for data in pixels for at in range(0, len(data), step)):
        try:
            room -= len(unpacker.decompress(piece))
        except zlib.error:
            raise PictureError(_DAMAGED) from None
        if room < 0:
            raise PictureTooBigError(_BOMB)
        if unpacker.eof:
            return
