"""Tells what kind of map a file is by its content, and what to do with one that is no map."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec

from game.files.errors import FileError
from game.files.images import PICTURE_SUFFIXES, suffix_of
from game.files.json_file import MOST_PARTS, parse_json

Format: TypeAlias = Literal["tiled", "uvtt", "foundry", "picture"]

_SUFFIXES: dict[Format, tuple[str, ...]] = {
    "tiled": (".tmx", ".tmj", ".json"),
    "uvtt": (".dd2vtt", ".uvtt", ".df2vtt"),
    "picture": PICTURE_SUFFIXES,
}
MAP_SUFFIXES = tuple(suffix for suffixes in _SUFFIXES.values() for suffix in suffixes)

_MAPS = "a Tiled map, a Universal VTT file, a Foundry VTT scene or a picture"
_A_SCENE = "in Foundry, right-click a scene in the sidebar and choose Export Data"
_A_PICTURE = "export it as a PNG or JPEG picture"
_A_UVTT = "export it as Universal VTT"
_TILESET = "a Tiled tileset, not a map: open a map that is painted with it"
_TEMPLATE = "a Tiled object template, not a map: open a map that uses it"
_WORLD = "a Tiled world, not a map: open one of the maps that it lists"
_PROJECT = "a Tiled project, not a map: open one of its .tmx or .tmj maps"
_LDTK = "from LDtk: turn on 'Save Tiled files' in the project's settings, and open one of those"
_DUNGEONDRAFT = f"Dungeondraft's own save: in Dungeondraft, {_A_UVTT}"
_SCRAWL = f"Dungeon Scrawl's own save: in Dungeon Scrawl, {_A_PICTURE}"
_ROLL20 = "a Roll20 export, whose pictures stay on Roll20: open the map's picture itself"
_PACKAGE = f"the manifest of a Foundry VTT module or world, not a scene: {_A_SCENE}"
_ACTOR = f"a Foundry VTT actor, not a scene: {_A_SCENE}"

_MAPS_BY_KEYS: dict[str, Format] = {
    "layers tilewidth": "tiled",
    "resolution": "uvtt",
    "line_of_sight": "uvtt",
    **dict.fromkeys(("walls grid", "walls gridtype", "walls width", "walls background"), "foundry"),
    **dict.fromkeys(("grid background", "grid img", "grid padding", "grid shiftx"), "foundry"),
}
_OTHERS_BY_KEYS = {
    "header world": _DUNGEONDRAFT,
    **dict.fromkeys(("__header__", "defs levels", "layerinstances"), _LDTK),
    **dict.fromkeys(("version state data", "layercontroller"), _SCRAWL),
    **dict.fromkeys(("schema_version", "campaign_title", "graphics paths"), _ROLL20),
    "ogmoversion": f"from Ogmo Editor: {_A_PICTURE}",
    "rects doors": f"from One Page Dungeon: {_A_PICTURE}",
    **dict.fromkeys(("tilewidth tilecount", "tilewidth image", "tilewidth tiles"), _TILESET),
    "type object": _TEMPLATE,
    **dict.fromkeys(("type maps", "type patterns", "onlyshowadjacentmaps"), _WORLD),
    **dict.fromkeys(("extensionspath", "automappingrulesfile"), _PROJECT),
    **dict.fromkeys(("title compatibility", "title manifest", "title packs"), _PACKAGE),
    **dict.fromkeys(("minimumcoreversion", "title coreversion"), _PACKAGE),
    "scenes actors": f"a Foundry VTT adventure: import it, then {_A_SCENE}",
    **dict.fromkeys(("prototypetoken", "token items", "system items"), _ACTOR),
    **dict.fromkeys(
        ("_stats", "_id name", "name flags"), f"from Foundry VTT, but is not a scene: {_A_SCENE}"
    ),
}
"""JSON files, by keys that they have at the top. The first that fits counts."""
_OTHERS_BY_TAG = {
    b"<tileset": _TILESET,
    b"<template": _TEMPLATE,
    b"<svg": f"an SVG drawing: {_A_PICTURE}",
    b"<html": "a web page, not the map on it: download the map itself",
    b"<root": "a Fantasy Grounds file: open the map's picture itself",
}
_OTHERS_BY_START = {
    b"%PDF": f"a PDF: find the map's page and {_A_PICTURE}",
    b"8BPS": f"a Photoshop file: {_A_PICTURE}",
    **dict.fromkeys((b"II*\0", b"MM\0*"), f"a TIFF: {_A_PICTURE}"),
    b"\x1aE\xdf\xa3": "a video: open the still picture that comes with it",
    b"!dungeonalchemist": f"Dungeon Alchemist's export for Roll20: {_A_UVTT} or for Foundry",
}
OTHERS_BY_SUFFIX = {
    ".dungeondraft_map": _DUNGEONDRAFT,
    ".ds": _SCRAWL,
    **dict.fromkeys((".ldtk", ".ldtkl"), _LDTK),
    ".world": _WORLD,
    ".tiled-project": _PROJECT,
    ".dam": f"Dungeon Alchemist's own save: {_A_UVTT} or for Foundry",
    ".wonderdraft_map": f"Wonderdraft's own save: {_A_PICTURE}",
    ".rpmap": f"a MapTool map: {_A_PICTURE}",
    **dict.fromkeys((".db", ".ldb"), f"a database, such as a Foundry VTT compendium: {_A_SCENE}"),
    **dict.fromkeys((".mp4", ".m4v"), _OTHERS_BY_START[b"\x1aE\xdf\xa3"]),
    **dict.fromkeys((".heic", ".heif"), f"a HEIC photo: {_A_PICTURE}"),
    ".zip": "a zip archive: unpack it, and open the map that is in it",
}
"""For files whose content is packed, or says too little."""

_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe \t\r\n"


class NotAMap(FileError):
    """A file that is of no kind that is known."""


def format_of(path: Path, content: bytes) -> Format:
    """A damaged file goes by its name, so that its reader says what is wrong. Raises FileError."""
    suffix, start = path.suffix.lower(), _start(content)
    named = next((kind for kind, suffixes in _SUFFIXES.items() if suffix in suffixes), None)
    other = OTHERS_BY_SUFFIX.get(suffix)
    if suffix_of(content) and (named or not content[:16].isascii() or content[:4] == b"GIF8"):
        return "picture"
    if start.startswith(b"<"):
        tags = sorted((start.find(tag), tag) for tag in (b"<map", *_OTHERS_BY_TAG) if tag in start)
        if tags and tags[0][1] == b"<map":
            return "tiled"
        other = _OTHERS_BY_TAG[tags[0][1]] if tags else other
    elif start.startswith((b"{", b"[")) and not (other and suffix == ".db"):
        keys = _keys(path, content, named) if named or start.startswith(b"{") else set()
        for wanted, kind in _MAPS_BY_KEYS.items():
            if keys.issuperset(wanted.split()):
                return kind
        fits = (what for each, what in _OTHERS_BY_KEYS.items() if keys.issuperset(each.split()))
        other = next(fits, other)
        if suffix == ".json" and "layers" not in keys:
            named = None
    else:
        other = next((w for b, w in _OTHERS_BY_START.items() if content.startswith(b)), other)
    if other:
        raise FileError(path, f"it is {other}")
    if named is None:
        raise NotAMap(path, f"it is not a map: open {_MAPS}")
    return named


def is_json(path: Path, content: bytes) -> bool:
    """Rather than XML, for a file of Tiled's."""
    sign = _start(content)[:1]
    return sign == b"{" or (
        sign != b"<" and path.suffix.lower() in (".tmj", ".tsj", ".tj", ".json")
    )


def _start(content: bytes) -> bytes:
    """In small letters, and much as it would be in ASCII."""
    return content[:8000].replace(b"\0", b"").lstrip(_BEFORE_TEXT).lower()


def _keys(path: Path, content: bytes, named: Format | None) -> set[str]:
    # msgspec skips the values, so that a file of tiles or with a picture in it is not read twice.
    if content.count(b":") <= MOST_PARTS:
        with suppress(ValueError, RecursionError, msgspec.MsgspecError):
            found = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
            return {key.strip().lower() for key in found}
    if named == "uvtt":
        return set()  # Its reader checks the picture's size before it parses anything so slowly.
    document = parse_json(path, content)
    return set(document) if isinstance(document, dict) else set()
