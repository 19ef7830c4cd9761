"""The files that a map refers to, as seen from where it is being saved."""

import os
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element

from game.files.disk import holds, read_bytes, write_beside_others
from game.files.errors import FileError
from game.files.folders import is_bundled
from game.files.images import PictureError, encoded, opened, suffix_of
from game.files.maps.tiled.documents import find_file, read_document
from game.files.names import is_out_of_bounds

_REFERENCES = {"tileset": "source", "image": "source", "object": "template"}


class PictureFiles:
    """Keeps pictures beside a map, reusing a file that is the same and never replacing one."""

    def __init__(self, map_path: Path, original: Path | None) -> None:
        self.map_path = map_path
        self._original = original

    def name_for(self, content: bytes, stem: str = "") -> str:
        """The name of a file beside the map that holds this picture, written if need be."""
        content = self._for_tiled(content)
        if self._original and holds(self.map_path.with_name(self._original.name), content):
            return self._original.name
        name = (stem or self.map_path.stem) + suffix_of(content)
        return write_beside_others(self.map_path.with_name(name), content).name

    def _for_tiled(self, content: bytes) -> bytes:
        """Many builds of Tiled cannot read WebP or AVIF."""
        if suffix_of(content) not in (".webp", ".avif"):
            return content
        try:
            with opened(content, strict=True) as picture:
                return encoded(picture)
        except PictureError as error:
            raise FileError(self.map_path, f"its picture cannot be read: {error}") from None


def relink(root: Element, folder: Path, pictures: PictureFiles) -> None:
    """Make the references in a file from `folder` hold from the map's new place.

    Tilesets and pictures that ship with the game are copied, since an upgrade may change them.
    So are those on a share that the map is leaving, since it could not follow a link to them.
    """
    for node in list(root.iter()):
        is_file = node.tag in ("property", "item") and node.get("type") == "file"
        attribute = "value" if is_file else _REFERENCES.get(node.tag, "")
        reference = node.get(attribute)
        if not reference:
            continue
        found = find_file(folder, reference)
        if not found and is_out_of_bounds(folder, reference):
            continue
        is_copied = found and _cannot_be_linked(found, pictures.map_path)
        if found and is_copied and node.tag == "tileset":
            _embed(node, found, pictures)
        elif found and is_copied and node.tag == "image":
            node.set(attribute, pictures.name_for(read_bytes(found), found.stem))
        elif found or not (PureWindowsPath(reference).drive or "://" in reference):
            target = found or folder / reference.replace("\\", "/")
            node.set(attribute, _relative(target, pictures.map_path.parent))


def _cannot_be_linked(target: Path, map_path: Path) -> bool:
    is_shipped = is_bundled(target) and not is_bundled(map_path)
    return is_shipped or is_out_of_bounds(map_path.parent, str(target.resolve()))


def _embed(node: Element, path: Path, pictures: PictureFiles) -> None:
    tileset = read_document(path, "tileset")
    relink(tileset, path.parent, pictures)
    node.attrib = {"firstgid": node.get("firstgid", "1")} | tileset.attrib
    node.extend(tileset)


def _relative(target: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(target.resolve(), folder.resolve())).as_posix()
    except ValueError:  # They are on different drives.
        return target.absolute().as_posix()
