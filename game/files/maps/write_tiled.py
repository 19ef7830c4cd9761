"""Saves any map as a .tmx."""

from itertools import count
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.files.errors import FileError
from game.files.maps.game_map import GameMap
from game.files.maps.limits import refuse_over
from game.files.maps.open_map import TILED_SUFFIXES
from game.files.maps.tiled.contents import LAYER_TAGS
from game.files.maps.tiled.documents import read_document, xml_text
from game.files.maps.tiled.from_art import art_as_map
from game.files.maps.tiled.links import PictureFiles, relink
from game.files.maps.tiled.read import TiledMap
from game.files.maps.tiled.write_marks import marks_group, remove_marks
from game.files.user_files import write_user_file


def write_tiled(path: Path, game_map: GameMap) -> None:
    """Save a map so that Tiled opens it and `open_map` reads it back. Raises FileError.

    To save edits, pass `dataclasses.replace(game_map, terrain=edited)`. The terrain comes back
    equal, given areas with distinct names and some cells, listed in reading order.

    If `game_map.source` is a Tiled map with the same grid, its layers, tilesets and properties are
    kept, and the edits go in a group named Battlemat, which replaces any earlier one. Any other
    art is written out as layers, with its pictures beside `path`.

    Whatever is at `path` is replaced, so ask first. No other file ever is.
    """
    if path.suffix.lower() != ".tmx":
        raise FileError(path, "the name of a Tiled map must end in .tmx")
    pictures = PictureFiles(path, game_map.source)
    root = _original(game_map, pictures)
    if root is None:
        root = art_as_map(game_map.art, game_map.terrain.grid, pictures)
    base = TiledMap(root, path)
    root.append(marks_group(base.game_map().terrain, game_map.terrain, base.art))
    _number(root, [node for tag in LAYER_TAGS for node in _placed(root, tag)], "nextlayerid")
    _number(root, objects := _placed(root, "object"), "nextobjectid")
    # It is better refused now, while the work is still in the window, than when it is opened.
    refuse_over(path, len(objects), "objects")
    refuse_over(path, len(game_map.terrain.barriers), "walls, doors and windows")
    ElementTree.indent(root, " ")
    text = xml_text(ElementTree.tostring(root, "unicode"))
    write_user_file(path, f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode())


def _original(game_map: GameMap, pictures: PictureFiles) -> Element | None:
    """The Tiled map that this came from, made ready for its new place, if it still fits."""
    source, art = game_map.source, game_map.art
    if source is None or source.suffix.lower() not in TILED_SUFFIXES or not source.is_file():
        return None
    try:
        root = read_document(source, "map")
        old = TiledMap(root, source)
    except FileError:
        # It has been damaged since it was opened. That is no reason to lose the GM's edits,
        # but neither may it be replaced by a map that lacks its layers.
        if source.resolve() == pictures.map_path.resolve():
            raise
        return None
    if (old.grid, old.art.scale, old.art.origin) != (game_map.terrain.grid, art.scale, art.origin):
        return None
    remove_marks(root)
    relink(root, source.parent, pictures)
    return root


def _placed(root: Element, tag: str) -> list[Element]:
    """The elements with this tag among the map's layers, and not within its tilesets."""
    return [node for layer in root if layer.tag in LAYER_TAGS for node in layer.iter(tag)]


def _number(root: Element, nodes: list[Element], counter: str) -> None:
    """Give an id to each element that lacks one. Properties refer to ids, so none is reused."""

    def number(text: str | None) -> int:
        return int(text[:9]) if text and text.isdecimal() else 0

    highest = max((number(node.get("id")) for node in nodes), default=0)
    fresh = count(max(highest + 1, number(root.get(counter))))
    for node in nodes:
        if not node.get("id"):
            node.attrib = {"id": str(next(fresh))} | {k: v for k, v in node.items() if k != "id"}
    root.set(counter, str(next(fresh)))
