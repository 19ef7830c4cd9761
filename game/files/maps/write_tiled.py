"""Saves any map as a .tmx."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from game.board.marker_lists import markers_fault
from game.board.terrain import Terrain
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.maps.formats import format_of, is_json
from game.files.maps.game_map import LARGEST_MAP_FILE, GameMap, MapArt, blank_map, refuse_over
from game.files.maps.tiled.documents import read_document
from game.files.maps.tiled.from_art import art_as_map
from game.files.maps.tiled.links import PictureFiles, relink
from game.files.maps.tiled.marks import put_marks, take_marks
from game.files.maps.tiled.normalise import LAYER_TAGS, placed
from game.files.maps.tiled.own_objects import edit_own_objects
from game.files.maps.tiled.read import TiledMap
from game.files.maps.tiled.regrid import regrid
from game.files.maps.tiled.write_markers import put_markers
from game.files.maps.tiled.xml_source import XmlSource
from game.files.user_files import write_user_file
from game.grid.grid import Grid


def write_tiled(path: Path, game_map: GameMap, original: bytes | None = None) -> None:
    """Save a map so that Tiled opens it and `open_map` reads it back. Raises FileError.

    To save edits, pass `dataclasses.replace(game_map, terrain=edited)`. The terrain comes back
    equal, given areas with distinct names and some cells, listed in reading order, and
    markers in the order that `holding` gives.

    If `game_map.source` is a Tiled map, its text is edited: a changed door or pin is changed in its
    own object, other changes go in a group named Battlemat, and a new grid moves its layers.
    `original` is what that file held when it was opened. Any other art is written out as layers,
    with its pictures beside `path`.

    Whatever is at `path` is replaced, so ask first. No other file ever is.
    """
    if path.suffix.lower() != ".tmx":
        raise FileError(path, "the name of a Tiled map must end in .tmx")
    if fault := markers_fault(game_map.terrain.markers, game_map.terrain.grid):
        raise FileError(path, fault)
    pictures = PictureFiles(path, game_map.source)
    root, text, old_marks = _edited(game_map, original, pictures) or _fresh(game_map, pictures)
    if old_marks is not None:
        base = TiledMap(root, path)
        if edit_own_objects(base.own_objects(), game_map.terrain, base.art):
            base = TiledMap(root, path)
        # A pin that is given a number frees its old one, which another may then be read with.
        for _ in range(2):
            if not put_markers(root, base, game_map.terrain.markers, game_map.art.pictures):
                break
            base = TiledMap(root, path)
        put_marks(root, base.game_map().terrain, game_map.terrain, base.art, old_marks)
        layers = [node for tag in LAYER_TAGS for node in placed(root, tag)]
        _number(root, text, layers, "nextlayerid")
        _number(root, text, objects := placed(root, "object"), "nextobjectid")
        # It is better refused now, while the work is still in the window, than when it is opened.
        refuse_over(path, len(objects), "objects")
        refuse_over(path, len(game_map.terrain.barriers), "walls, doors and windows")
    write_user_file(path, text.edited())


def tiled_content(path: Path | None) -> bytes | None:
    """What a Tiled map's file holds now. None for another kind of map, or an unreadable file."""
    content = None
    with suppress(FileError):
        content = read_bytes(path, LARGEST_MAP_FILE) if path else None
        if path and content and format_of(path, content) != "tiled":
            return None
    return content


def own_terrain(source: Path | None, content: bytes | None, grid: Grid, art: MapArt) -> Terrain:
    """What the user's own layers of a Tiled map mark, once it is saved with this grid.

    It is bare if there is no such map, or none with this art.
    """
    if source and content:
        with suppress(FileError):
            root = read_document(source, "map", content)
            old = TiledMap(root, source)
            take_marks(root)
            if regrid(root, source, old, grid, art):
                return TiledMap(root, source).game_map().terrain
    return blank_map(grid).terrain


class _Document(NamedTuple):
    root: Element
    text: XmlSource
    old_marks: list[Element] | None
    """Those taken out of it, or None if it has the right terrain as it stands."""


def _fresh(game_map: GameMap, pictures: PictureFiles) -> _Document:
    root = art_as_map(game_map.art, game_map.terrain.grid, pictures)
    return _Document(root, XmlSource(root), [])


def _edited(game_map: GameMap, content: bytes | None, pictures: PictureFiles) -> _Document | None:
    """The Tiled map that this came from, made ready for its new place, if it has the same art."""
    source, path = game_map.source, pictures.map_path
    if source is None or (content := content or tiled_content(source)) is None:
        return None
    try:
        root = read_document(source, "map", content)
        old = TiledMap(root, source)
    except FileError:
        # It has been damaged since it was opened. That is no reason to lose the GM's edits,
        # but neither may it be replaced by a map that lacks its layers.
        if source.resolve() == path.resolve():
            raise
        return None
    text = XmlSource(root, b"" if is_json(source, content) else content)
    art = game_map.art
    is_same = (old.art.scale, old.art.origin) == (art.scale, art.origin)
    marks = None if is_same and old.game_map().terrain == game_map.terrain else take_marks(root)
    if not regrid(root, source, old, game_map.terrain.grid, art):
        return None
    if source.parent.resolve() != path.parent.resolve():
        relink(root, source.parent, pictures)
    return _Document(root, text, marks)


def _number(root: Element, source: XmlSource, nodes: list[Element], counter: str) -> None:
    """Give an id to each new element. Properties refer to ids, so none is reused."""

    def number(text: str | None) -> int:
        return int(text[:9]) if text and text.isdecimal() else 0

    highest = max((number(node.get("id")) for node in nodes), default=0)
    fresh = count(max(highest + 1, number(root.get(counter))))
    for node in nodes:
        if not node.get("id") and not source.holds(node):
            node.attrib = {"id": str(next(fresh))} | {k: v for k, v in node.items() if k != "id"}
    if nodes:
        root.set(counter, str(next(fresh)))
