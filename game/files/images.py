"""Reads picture files with Pillow, within limits on their size and on the work that they take."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS_A_SIDE = 20_000
MOST_PIXELS = 200_000_000
LARGEST_PICTURE = 500_000_000

_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp", "GIF": ".gif", "BMP": ".bmp"}
_SIGNATURES = (b"\x89PNG", b"\xff\xd8", b"RIFF", b"GIF8", b"BM")
_DAMAGED = "it is cut short or damaged"
_MOST = f"the most is {MOST_PIXELS_A_SIDE:,} a side and {MOST_PIXELS // 10**6} megapixels in all"
_MOST_READS = 200_000
_MOST_NOTES = 32
_MOST_SCANS = 1000

# What Pillow warns of, such as unsound EXIF data, is either harmless or refused here.
warnings.filterwarnings("ignore", module=r"PIL\.")


class PictureError(ValueError):
    """A picture that cannot be drawn. The message says why, and starts with 'it'."""


class PictureTooBigError(PictureError):
    """A picture that is past one of the limits."""


class Header(NamedTuple):
    """A picture's format, as the usual ending of its file's name, and its size in pixels."""

    suffix: str
    size: tuple[int, int]


class _BoundedFile(io.BytesIO):
    """Pillow reads a file's pieces in Python, which would take minutes if there were millions."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > _MOST_READS:
            raise PictureTooBigError("it is in too many pieces")
        return super().read(size)


@lru_cache(maxsize=1)
def _is_costly(content: bytes) -> bool:
    """Each packed note of a PNG may unpack to a megabyte, and each scan of a JPEG takes a pass."""
    if content.startswith(b"\x89PNG"):
        return sum(map(content.count, (b"zTXt", b"iTXt", b"iCCP"))) > _MOST_NOTES
    return content.startswith(b"\xff\xd8") and content.count(b"\xff\xda") > _MOST_SCANS


@contextmanager
def opened(content: bytes, strict: bool = False) -> Iterator["Image"]:
    """The picture, not yet decoded. Any fault, here or in using it, is raised as PictureError.

    Unless `strict`, what remains of a damaged picture is decoded, as in a browser.
    """
    from PIL import Image, ImageFile  # Slow to import, and the start screen needs none of it.

    Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = MOST_PIXELS, True
    if _is_costly(content):
        raise PictureTooBigError("it unpacks to far more than its pixels need")
    try:
        with Image.open(_BoundedFile(content), formats=list(_SUFFIXES)) as picture:
            width, height = picture.size
            if max(width, height) > MOST_PIXELS_A_SIDE or width * height > MOST_PIXELS:
                raise PictureTooBigError(f"it is {width} by {height} pixels, and {_MOST}")
            ImageFile.LOAD_TRUNCATED_IMAGES = not strict
            yield picture
    except PictureError:
        raise
    except Image.DecompressionBombError:
        problem = f"it is over {2 * MOST_PIXELS // 10**6} megapixels, and {_MOST}"
        raise PictureTooBigError(problem) from None
    except (OSError, SyntaxError, ValueError, IndexError, EOFError):
        unknown = "it is not a PNG, JPEG, WebP, GIF or BMP picture"
        raise PictureError(_DAMAGED if content.startswith(_SIGNATURES) else unknown) from None


def read_header(content: bytes) -> Header:
    """Raises PictureError unless this is a picture of a known kind that is safe to decode."""
    with opened(content) as picture:
        # A camera's JPEG may hold a second picture, and Pillow then calls it an MPO.
        return Header(_SUFFIXES.get(picture.format or "", ".jpg"), picture.size)


def checked_size(content: bytes) -> tuple[int, int]:
    """Also looks for damage: by a PNG's checksums, or else by decoding. Raises PictureError."""
    suffix, size = read_header(content)
    with opened(content, strict=suffix != ".png") as picture:
        if suffix == ".png":
            picture.verify()
        else:
            picture.draft(None, (1, 1))
            picture.load()
    return size


def as_rgba(picture: "Image") -> "Image":
    """Whatever its mode. Pillow would clip 16-bit grey to 8 bits rather than scale it."""
    scaled = picture.point(lambda grey: grey / 256) if picture.mode == "I;16" else picture
    return scaled.convert("RGBA")
