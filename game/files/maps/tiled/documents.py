"""Tiled's files as XML trees, and the files that they refer to."""

import os
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.maps.json_file import read_json
from game.files.maps.tiled.from_json import as_xml

_JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json")
_DEEPEST = 100


def read_document(path: Path, tag: str) -> Element:
    """The root of a map, tileset or template, in its XML form whichever way it was saved."""
    root = _from_json(path, tag) if path.suffix.lower() in _JSON_SUFFIXES else _from_xml(path)
    if root.tag != tag:
        raise FileError(path, f"it is not a Tiled {tag}: it starts with <{root.tag}>")
    level = [root]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in node]
    if level:
        raise FileError(path, f"it is nested more than {_DEEPEST} deep")
    return root


def _from_xml(path: Path) -> Element:
    try:
        root: Element = ElementTree.fromstring(read_bytes(path))
    except ParseError as error:
        cause, _, place = str(error).partition(": ")
        raise FileError(path, f"it is not sound XML ({cause})", place) from None
    except DefusedXmlException:
        raise FileError(path, "it defines XML entities, which Tiled never does") from None
    except (LookupError, ValueError) as error:
        raise FileError(path, f"its text cannot be read ({error})", "line 1") from None
    return root


def _from_json(path: Path, tag: str) -> Element:
    try:
        return as_xml(read_json(path), tag)
    except ValueError as error:
        raise FileError(path, str(error)) from None
    except RecursionError:
        raise FileError(path, f"it is nested more than {_DEEPEST} deep") from None


def find_file(folder: Path, reference: str) -> Path | None:
    """The file referred to, as Windows would find it, or else its namesake in `folder`."""
    reference = reference.replace("\\", "/")
    for path in (folder / reference, folder / PureWindowsPath(reference).name):
        try:
            found = _in_any_case(path)
            if found.is_file():
                return found
        except (OSError, ValueError):
            continue
    return None


def _in_any_case(path: Path) -> Path:
    if path.exists():
        return path
    # As Tiled does, take "gone/../a.png" to be "a.png".
    whole = Path(os.path.normpath(path.absolute()))
    found = Path(whole.anchor)
    for part in whole.parts[1:]:
        if not (found / part).exists():
            alike = (near for near in sorted(found.iterdir()) if near.name.lower() == part.lower())
            part = next(alike, found / part).name
        found /= part
    return found
