"""Tilesets, and the pictures that they and image layers use."""

import base64
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element

from game.files.disk import read_bytes
from game.files.errors import FileError, did_you_mean, quoted
from game.files.maps.game_map import Sprite, picture_key
from game.files.maps.picture_headers import (
    LARGEST_PICTURE,
    MOST_PIXELS_A_SIDE,
    PictureError,
    PictureTooBigError,
    checked_size,
    read_header,
    safe_header,
)
from game.files.maps.tiled.documents import find_file, read_document
from game.files.maps.tiled.elements import (
    BlockFields,
    NumberFields,
    TilesetFields,
    read_colour,
    read_fields,
    read_tags,
)
from game.files.maps.tiled.model import Contents, Tileset
from game.files.names import absence

_MOST_PIXELS_TRIED = 100_000_000
_WORDS = {
    "tilerendersize": ("tile", "grid"),
    "fillmode": ("stretch", "preserve-aspect-fit"),
    "objectalignment": (
        "unspecified", "topleft", "top", "topright", "left", "center", "right",
        "bottomleft", "bottom", "bottomright",
    ),
}  # fmt: skip


@contextmanager
def blaming(path: Path, place: str) -> Iterator[None]:
    """Report a bad value as a fault at this place in this file."""
    try:
        yield
    except ValueError as error:
        raise FileError(path, str(error), place) from None


def _unknown_words(fields: TilesetFields, place: str) -> list[str]:
    return [
        f"{place}: {key} = {quoted(word)} is ignored{did_you_mean(word, known)}"
        for key, known in _WORDS.items()
        if (word := getattr(fields, key)) not in known
    ]


class TilesetReader:
    """Reads each tileset and picture of one map once, however often it is named."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._tilesets: dict[Path, Tileset] = {}
        self._pictures: dict[Path, tuple[str, tuple[int, int]]] = {}
        self._bytes = self._pixels = 0

    def tileset(self, node: Element, path: Path) -> Tileset:
        """The tileset that an element of the file at `path` holds or refers to."""
        reference = node.get("source")
        if not reference:
            return self._read(node, path)
        found = find_file(path.parent, reference)
        if found is None:
            self._contents.warnings.append(
                f"the tileset '{reference}' {absence(path.parent, reference)}, so its tiles are "
                "drawn as placeholders and mark no terrain"
            )
            cell = self._contents.geometry.cell
            return Tileset(reference, cell, sheet=Sprite("", cell))
        key = found.resolve()
        if key not in self._tilesets:
            self._tilesets[key] = self._read(read_document(found, "tileset"), found)
        return self._tilesets[key]

    def _read(self, node: Element, path: Path) -> Tileset:
        place = f"tileset '{node.get('name', '')}'"
        with blaming(path, place):
            fields, cell = read_fields(node, TilesetFields), self._contents.geometry.cell
            self._contents.warnings += _unknown_words(fields, place)
            offset = node.find("tileoffset")
            shift = BlockFields() if offset is None else read_fields(offset, BlockFields)
            tileset = Tileset(
                fields.name or "",
                (fields.tilewidth or cell[0], fields.tileheight or cell[1]),
                offset=(shift.x, shift.y),
                alignment=fields.objectalignment.replace("unspecified", "bottomleft"),
                fills_cell=fields.tilerendersize == "grid",
                keeps_shape=fields.fillmode == "preserve-aspect-fit",
                margin=fields.margin,
                spacing=fields.spacing,
                sheet=self.picture(node, path),
            )
        for tile in node.iterfind("tile"):
            tile_place = f"{place}, tile {tile.get('id')}"
            with blaming(path, tile_place):
                self._read_tile(tile, path, tileset, tile_place)
        return tileset

    def _read_tile(self, node: Element, path: Path, tileset: Tileset, place: str) -> None:
        number = read_fields(node, NumberFields).id
        tileset.tags[number] = read_tags(node, place)
        if (frame := node.find("animation/frame")) is not None:
            tileset.first_frames[number] = read_fields(frame, NumberFields).tileid
        if whole := self.picture(node, path):
            part = read_fields(node, BlockFields)
            x, y = min(max(part.x, 0), whole.size[0] - 1), min(max(part.y, 0), whole.size[1] - 1)
            width, height = whole.size[0] - x, whole.size[1] - y
            size = min(part.width or width, width), min(part.height or height, height)
            tileset.sprites[number] = Sprite(whole.picture, size, (x, y), whole.see_through)

    def picture(self, owner: Element, path: Path) -> Sprite | None:
        """The whole of the picture that an element has, if it has one. Raises ValueError."""
        node = owner.find("image")
        if node is None or not (node.get("source") or node.findtext("data")):
            return None
        reference = node.get("source")
        name = f"the picture '{reference}'" if reference else "an embedded picture"
        try:
            key, size = self._file(path, reference) if reference else self._embedded(node)
        except PictureTooBigError as error:
            raise ValueError(f"{name} is too big: {error}") from None
        except PictureError as error:
            self._contents.warnings.append(f"{name} is drawn as a placeholder: {error}")
            said, cell = read_fields(node, BlockFields), self._contents.geometry.cell
            width, height = said.width or cell[0], said.height or cell[1]
            return Sprite("", (min(width, MOST_PIXELS_A_SIDE), min(height, MOST_PIXELS_A_SIDE)))
        return Sprite(key, size, see_through=read_colour(node.get("trans")))

    def _file(self, path: Path, reference: str) -> tuple[str, tuple[int, int]]:
        found = find_file(path.parent, reference)
        if found is None:
            raise PictureError(f"it {absence(path.parent, reference)}")
        if (found := found.resolve()) not in self._pictures:
            if found.stat().st_size > (room := LARGEST_PICTURE - self._bytes):
                raise PictureTooBigError(f"a map's pictures may fill {LARGEST_PICTURE // 10**6} MB")
            try:
                self._pictures[found] = self._kept(read_bytes(found, room))
            except FileError as error:
                raise PictureError(error.problem) from None
        return self._pictures[found]

    def _embedded(self, node: Element) -> tuple[str, tuple[int, int]]:
        try:
            content = base64.b64decode(node.findtext("data", ""))
        except ValueError:
            raise PictureError("it is not sound base64") from None
        return self._kept(content)

    def _kept(self, content: bytes) -> tuple[str, tuple[int, int]]:
        self._bytes += len(content)
        self._pixels += math.prod(read_header(content).size)
        # Looking for damage may take a whole decoding. Drawing survives what is not looked for.
        is_small = self._pixels <= _MOST_PIXELS_TRIED
        size = checked_size(content) if is_small else safe_header(content).size
        key = picture_key(content)
        self._contents.pictures[key] = content
        return key, size
