"""The attributes of Tiled's elements that are given to pytmx, with their bounds and defaults.

pytmx accepts any number, and does not say which attribute it could not read.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias, get_args
from xml.etree.ElementTree import Element, SubElement

import msgspec
from pytmx import convert_to_bool

from game.files.errors import FileError
from game.files.maps.game_map import Colour, DrawOrder

Attributes: TypeAlias = Mapping[str, tuple[Callable[[str], object], object]]
"""By name: what reads it or raises ValueError, and its default, which is None if it is needed."""


def _whole(number: float) -> int:
    if not number.is_integer():
        raise ValueError
    return int(number)


def _within(
    low: float, high: float, kind: Callable[[float], object] = _whole
) -> Callable[[str], object]:
    def read(text: str) -> object:
        if not low <= (number := float(text)) <= high:
            raise ValueError
        return kind(number)

    return read


def _one_of(*words: str) -> Callable[[str], str]:
    return lambda text: words[words.index(text)]


def _points(text: str) -> str:
    pairs = (point.split(",") for point in text.split())
    if not all(abs(float(x)) <= 1e7 and abs(float(y)) <= 1e7 for x, y in pairs):
        raise ValueError
    return text


_PIXELS = _within(-1e7, 1e7, float), 0
_SIZE = _within(0, 20_000), 0
_NUMBER = _within(0, 2**32 - 1), 0
_LINE = _within(-1e6, 1e6), 0
_YES = convert_to_bool, True
_NO = (lambda text: msgspec.convert(text, bool, strict=False)), False

BLOCK: Attributes = {"x": _LINE, "y": _LINE, "width": _NUMBER, "height": _NUMBER}
"""A layer's or a chunk's cells, a tile's part of its picture, or a picture's size."""
NUMBERS: Attributes = {"firstgid": (_NUMBER[0], 1), "id": _NUMBER, "tileid": _NUMBER}
MAP: Attributes = {
    **dict.fromkeys(("tilewidth", "tileheight"), (_within(1, 20_000), None)),
    **dict.fromkeys(("width", "height"), (_within(0, 2**32 - 1, int), 0)),
    "infinite": _NO,
    "orientation": (str, "orthogonal"),
    "renderorder": (_one_of(*get_args(DrawOrder)), "right-down"),
    "hexsidelength": _SIZE,
    "staggeraxis": (_one_of("x", "y"), "y"),
    "staggerindex": (_one_of("odd", "even"), "odd"),
    "backgroundcolor": (str, ""),
}
TILESET: Attributes = {
    "name": (str, ""),
    **dict.fromkeys(("tilewidth", "tileheight", "margin", "spacing"), _SIZE),
    "objectalignment": (str, "unspecified"),
    "tilerendersize": (str, "tile"),
    "fillmode": (str, "stretch"),
}
LAYER: Attributes = {
    "offsetx": _PIXELS,
    "offsety": _PIXELS,
    "opacity": (_within(0, 100, float), 1),
    "visible": _YES,
    "tintcolor": (str, ""),
    "draworder": (str, "topdown"),
    "repeatx": _NO,
    "repeaty": _NO,
}
OBJECT: Attributes = {
    **dict.fromkeys(("x", "y", "width", "height", "rotation"), _PIXELS),
    "visible": _YES,
    "opacity": LAYER["opacity"],
    "gid": _NUMBER,
}
OUTLINE: Attributes = {"points": (_points, "")}


def checked(node: Element, attributes: Attributes) -> dict[str, Any]:
    """Their values in this element. Raises ValueError, naming one and quoting its value."""
    values = {}
    for name, (read, default) in attributes.items():
        if (text := node.get(name)) is None and default is None:
            raise ValueError(f"it has no {name}")
        try:
            values[name] = default if text is None else read(text)
        except (ValueError, msgspec.ValidationError):
            raise ValueError(f"its {name} cannot be '{(text or '')[:40]}'") from None
    return values


def element(tag: str, values: Mapping[str, object], tagged: Element | None = None) -> Element:
    """An element for pytmx, with the class and the properties of `tagged`.

    Properties are named in lower case and left as text, so no attribute in capitals meets one.
    """
    made = Element(tag, {name: str(value) for name, value in values.items()})
    if tagged is not None:
        made.set("Class", tagged.get("class") or tagged.get("type") or "")
        properties = SubElement(made, "properties")
        for given in tagged.iterfind("properties/property"):
            if given.get("type") not in ("class", "list"):
                name, text = given.get("name", ""), given.get("value") or given.text or ""
                SubElement(properties, "property", name=name.strip().lower()).text = text
    return made


def read_colour(text: str | None) -> Colour | None:
    """`#AARRGGBB` or `#RRGGBB`, with or without the `#`. Raises ValueError."""
    if not text:
        return None
    if not re.fullmatch(r"#?(?:[0-9a-fA-F]{2}){3,4}", text):
        raise ValueError(f"'{text[:40]}' is not a colour")
    alpha, red, green, blue = bytes.fromhex(text.lstrip("#").rjust(8, "f"))
    return red, green, blue, alpha


@contextmanager
def blaming(path: Path, place: str) -> Iterator[None]:
    """Reports a bad value as a fault at this place in this file."""
    try:
        yield
    except ValueError as error:
        raise FileError(path, str(error), place) from None
