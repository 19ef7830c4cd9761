"""Tiled's files as XML trees, and the files that they refer to."""

import contextlib
import re
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from game.files.decoding import WINDOWS, text_of
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.json_file import parse_json
from game.files.maps.formats import is_json
from game.files.maps.game_map import (
    DEEPEST,
    LARGEST_MAP_FILE,
    MOST_IN_XML,
    checked_grid,
    refuse_over,
)
from game.files.maps.tiled.from_json import as_xml
from game.files.names import file_at

_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,80}encoding=["']((?!(?i:utf))[\w-]{1,30})["']""")
_WORDS = frozenset((
    "orientation", "renderorder", "staggeraxis", "staggerindex", "encoding", "compression",
    "draworder", "objectalignment", "tilerendersize", "fillmode",
))  # fmt: skip
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_document(path: Path, tag: str, content: bytes | None = None) -> Element:
    """The root of a map, tileset or template, in its XML form whichever way it was saved.

    `content` is what the file held when it was read before.
    """
    content = read_bytes(path, LARGEST_MAP_FILE) if content is None else content
    root = _from_json(path, tag, content) if is_json(path, content) else _from_xml(path, content)
    if root.tag != tag:
        raise FileError(path, f"it is not a Tiled {tag}: it starts with <{root.tag[:40]}>")
    level = [root]
    for _ in range(DEEPEST):
        for node in level:
            node.attrib = dict(map(_plain, node.items()))
        level = [child for node in level for child in node]
    if level:
        raise _too_deep(path)
    return root


def _plain(attribute: tuple[str, str]) -> tuple[str, str]:
    name, value = attribute[0].lower(), xml_text(attribute[1])
    return name, value.strip().lower() if name in _WORDS else value


def xml_text(text: str) -> str:
    """Without the characters that XML cannot hold, though JSON and a text field can."""
    return _NOT_IN_XML.sub("", text)


def _too_deep(path: Path) -> FileError:
    return FileError(path, f"it is nested more than {DEEPEST} deep")


class _Builder(TreeBuilder):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._depth = path, 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self._depth += 1
        if self._depth > DEEPEST:
            raise _too_deep(self._path)
        return super().start(tag.lower(), attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.lower())


def _from_xml(path: Path, content: bytes) -> Element:
    try:
        text = _text(path, content)
        parser = DefusedXMLParser(target=_Builder(path))
        parser.feed(text if text.lstrip()[:5] != "<?xml" else text.lstrip())
        root: Element = parser.close()
    except ParseError as error:
        cause, _, place = str(error).partition(": ")
        raise FileError(path, f"it is not sound XML ({cause})", place) from None
    except DefusedXmlException:
        raise FileError(path, "it defines XML entities, which Tiled never does") from None
    except (LookupError, ValueError) as error:
        raise FileError(path, f"its text cannot be read ({error})", "line 1") from None
    return root


def code_page_of(content: bytes) -> str:
    """The code page that an XML file declares, or else Windows'."""
    # An editor that saves in another encoding leaves the claim to be UTF-8 as it was.
    declared = _DECLARED.match(content)
    return declared[1].decode() if declared else WINDOWS


def _text(path: Path, content: bytes) -> str:
    if any(content.count(sign) > most for sign, most in MOST_IN_XML.items()):
        raise FileError(path, "it holds too many values to be opened")
    try:
        text = text_of(path, content, code_page_of(content))
    except ValueError:
        raise FileError(path, f"its encoding, {code_page_of(content)}, is unknown") from None
    if "<!ATTLIST" in text:
        raise FileError(path, "it defines default attributes, which Tiled never does")
    refuse_over(path, text.count("<object "), "objects")
    return text


class _Size(msgspec.Struct):
    width: int
    height: int
    infinite: bool = False


def _from_json(path: Path, tag: str, content: bytes) -> Element:
    # msgspec can skip the tiles, so a map that is too wide is refused without reading them.
    with contextlib.suppress(ValueError, RecursionError, msgspec.MsgspecError):
        if not (size := msgspec.json.decode(content, type=_Size)).infinite:
            checked_grid(path, "square", size.width, size.height)
    try:
        return as_xml(parse_json(path, content), tag)
    except ValueError as error:
        raise FileError(path, str(error)) from None
    except RecursionError:
        raise _too_deep(path) from None


def find_file(folder: Path, reference: str) -> Path | None:
    """The file referred to, or else its namesake in `folder`."""
    return file_at(folder, reference) or file_at(folder, PureWindowsPath(reference).name)
