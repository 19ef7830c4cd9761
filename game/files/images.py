"""Reads picture files with Pillow, within limits on their size and on the work that they take."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS_A_SIDE = 20_000
MOST_PIXELS = 200_000_000
LARGEST_PICTURE = 500_000_000

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".avif", ".gif", ".bmp")

_FORMATS = ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP"]
_SUFFIXES = {b"\x89P": ".png", b"\xff\xd8": ".jpg", b"RI": ".webp", b"GI": ".gif", b"BM": ".bmp"}
_ORIENTATION = 0x0112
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


class DamagedPictureError(PictureError):
    """A picture of a known kind that cannot be read."""


def suffix_of(content: bytes) -> str:
    """The usual ending of a picture file's name, even if it is damaged. Empty for no picture."""
    is_avif = content[4:8] == b"ftyp" and b"avi" in content[8:32]
    return ".avif" if is_avif else _SUFFIXES.get(content[:2], "")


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
    if suffix_of(content) == ".png":
        return sum(map(content.count, (b"zTXt", b"iTXt", b"iCCP"))) > _MOST_NOTES
    return suffix_of(content) == ".jpg" and content.count(b"\xff\xda") > _MOST_SCANS


@contextmanager
def opened(content: bytes, strict: bool = False) -> Iterator["Image"]:
    """The picture, not yet decoded. Any fault, here or in using it, is raised as PictureError.

    Of an animation it is the first frame. Its pixels are as stored, whatever its EXIF data says.
    Unless `strict`, what remains of a damaged picture is decoded, as in a browser.
    """
    from PIL import Image, ImageFile  # Slow to import, and the start screen needs none of it.

    Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = MOST_PIXELS, True
    if _is_costly(content):
        raise PictureTooBigError("it unpacks to far more than its pixels need")
    try:
        with Image.open(_BoundedFile(content), formats=_FORMATS) as picture:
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
    except (OSError, SyntaxError, ValueError, IndexError, EOFError, RuntimeError):
        if suffix_of(content):
            raise DamagedPictureError("it is cut short or damaged") from None
        raise PictureError("it is not a PNG, JPEG, WebP, AVIF, GIF or BMP picture") from None


def size_of(content: bytes) -> tuple[int, int]:
    """By its header. Raises PictureError unless it is of a known kind and safe to decode."""
    with opened(content) as picture:
        return picture.size


def checked_size(content: bytes) -> tuple[int, int]:
    """Also looks for damage: by a PNG's checksums, or else by decoding. Raises PictureError."""
    is_png = suffix_of(content) == ".png"
    with opened(content, strict=not is_png) as picture:
        size = picture.size
        if is_png:
            picture.verify()
        else:
            picture.draft(None, (1, 1))
            picture.load()
    return size


def as_rgba(picture: "Image") -> "Image":
    """Whatever its mode. Pillow would clip 16-bit grey to 8 bits rather than scale it."""
    scaled = picture.point(lambda grey: grey / 256) if picture.mode == "I;16" else picture
    return scaled.convert("RGBA")


def is_turned(picture: "Image") -> bool:
    """Whether its EXIF data says to turn or mirror it, as that of a phone's photo often does."""
    # With none in its header, Pillow would decode a whole PNG to look for some.
    return "exif" in picture.info and picture.getexif().get(_ORIENTATION) in range(2, 9)


def turn_upright(picture: "Image") -> None:
    from PIL import ImageOps

    if is_turned(picture):
        # Pillow would write the other tags back, and fails on unsound ones.
        exif = picture.getexif()
        for tag in {*exif} - {_ORIENTATION}:
            del exif[tag]
        ImageOps.exif_transpose(picture, in_place=True)


def upright(content: bytes) -> bytes:
    """A picture file whose pixels are stored the right way up. One with a fault is left as it is.

    A map's art is always drawn as stored, since that is how Tiled draws it.
    """
    with suppress(PictureError), opened(content, strict=True) as picture:
        if is_turned(picture):
            turn_upright(picture)
            return encoded(picture, lossless=picture.format == "PNG")
    return content


def encoded(picture: "Image", lossless: bool = False) -> bytes:
    """As a JPEG, or a PNG if it has clear parts. As a PNG, a painted map is ten times the size."""
    pixels, file = as_rgba(picture), io.BytesIO()
    if lossless or pixels.getchannel("A").getextrema()[0] != 255:
        pixels.save(file, "PNG")
    else:
        pixels.convert("RGB").save(file, "JPEG", quality=85)
    return file.getvalue()
