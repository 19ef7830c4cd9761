"""Finds, bounds and keeps the pictures that a Tiled map's tilesets and image layers use."""

import base64
import math
from pathlib import Path
from xml.etree.ElementTree import Element

from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.images import (
    LARGEST_PICTURE,
    MOST_PIXELS,
    MOST_PIXELS_A_SIDE,
    PictureError,
    PictureTooBigError,
    checked_size,
    size_of,
    upright,
)
from game.files.maps.game_map import picture_key
from game.files.maps.tiled.attributes import BLOCK, checked, element, read_colour
from game.files.maps.tiled.documents import find_file
from game.files.names import absence

_MOST_PIXELS_TRIED = 100_000_000


class ImageReader:
    """Reads each picture of one map once, however often it is named."""

    def __init__(self, cell: tuple[int, int], warnings: list[str], turns: bool = False) -> None:
        """It `turns` photos upright for programs that do, as a browser does and Tiled does not."""
        self._turns = turns
        self.pictures: dict[str, bytes] = {}
        self._cell, self._warnings = cell, warnings
        self._files: dict[Path, tuple[str, tuple[int, int]]] = {}
        self._bytes = self._pixels = 0

    def image(self, owner: Element, path: Path) -> list[Element]:
        """The `<image>` of an element of the file at `path`, if it has one. Raises ValueError.

        It has its true size, and its source is its key in `pictures`, or empty for a placeholder.
        """
        node = owner.find("image")
        if node is None or not (node.get("source") or node.findtext("data")):
            return []
        reference, trans = node.get("source"), node.get("trans", "")
        name = f"the picture '{reference}'" if reference else "an embedded picture"
        try:
            key, size = self.file(path, reference) if reference else self._embedded(node)
            width, height = size
        except PictureTooBigError as error:
            raise ValueError(f"{name} is too big: {error}") from None
        except PictureError as error:
            self._warnings.append(f"{name} is drawn as a placeholder: {error}")
            said, key, trans = checked(node, BLOCK), "", ""
            width = min(said["width"] or self._cell[0], MOST_PIXELS_A_SIDE)
            height = min(said["height"] or self._cell[1], MOST_PIXELS_A_SIDE)
        read_colour(trans)
        return [element("image", {"source": key, "width": width, "height": height, "trans": trans})]

    def file(self, path: Path, reference: str) -> tuple[str, tuple[int, int]]:
        """The key and the size of a picture that the file at `path` names."""
        found = find_file(path.parent, reference)
        if found is None:
            raise PictureError(f"it {absence(path.parent, reference)}")
        return self.read(found)

    def read(self, found: Path) -> tuple[str, tuple[int, int]]:
        """The key and the size of the picture in a file. Raises PictureError."""
        if (found := found.resolve()) not in self._files:
            if found.stat().st_size > (room := LARGEST_PICTURE - self._bytes):
                raise PictureTooBigError(f"a map's pictures may fill {LARGEST_PICTURE // 10**6} MB")
            try:
                self._files[found] = self._kept(read_bytes(found, room))
            except FileError as error:
                raise PictureError(error.problem) from None
        return self._files[found]

    def _embedded(self, node: Element) -> tuple[str, tuple[int, int]]:
        try:
            content = base64.b64decode(node.findtext("data", ""))
        except ValueError:
            raise PictureError("it is not sound base64") from None
        return self._kept(content)

    def _kept(self, content: bytes) -> tuple[str, tuple[int, int]]:
        self._bytes += len(content)
        self._pixels += math.prod(size := size_of(content))
        if self._turns and self._pixels <= MOST_PIXELS:
            size = size_of(content := upright(content))
        # Looking for damage may take a whole decoding. Drawing survives what is not looked for.
        if self._pixels <= _MOST_PIXELS_TRIED:
            checked_size(content)
        self.pictures[key := picture_key(content)] = content
        return key, size
