"""The adapter round pytmx, which reads one XML element at a time so that a fault has a place.

Each element is first cut down to what pytmx copes with, and what comes back is checked against
the ranges here, so nothing else meets pytmx's objects or a number that makes no sense.
"""

import re
from typing import Annotated, Any, Literal, TypeAlias, TypeVar
from xml.etree.ElementTree import Element, SubElement

import msgspec
import pytmx
from msgspec import Meta, Struct

from game.files.maps.game_map import Colour, DrawOrder
from game.files.maps.tiled.model import Tags

_Pixels: TypeAlias = Annotated[float, Meta(ge=-1e7, le=1e7)]
_Side: TypeAlias = Annotated[int, Meta(ge=1, le=20_000)]
_Size: TypeAlias = Annotated[int, Meta(ge=0, le=20_000)]
_Number: TypeAlias = Annotated[int, Meta(ge=0, lt=2**32)]
_Line: TypeAlias = Annotated[int, Meta(ge=-(10**6), le=10**6)]


class MapFields(Struct):
    tilewidth: _Side
    tileheight: _Side
    width: _Number = 0
    height: _Number = 0
    infinite: bool = False
    renderorder: DrawOrder = "right-down"
    hexsidelength: _Size = 0
    staggeraxis: Literal["x", "y"] | None = None
    staggerindex: Literal["odd", "even"] | None = None
    backgroundcolor: str = ""


class TilesetFields(Struct):
    name: str | None = None
    tilewidth: _Size = 0
    tileheight: _Size = 0
    margin: _Size = 0
    spacing: _Size = 0
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"


class LayerFields(Struct):
    offset_x: _Pixels = 0
    offset_y: _Pixels = 0
    opacity: Annotated[float, Meta(ge=0, le=100)] = 1
    visible: bool = True
    tintcolor: str = ""
    draworder: str = "topdown"
    repeatx: bool = False
    repeaty: bool = False


class ObjectFields(Struct):
    x: _Pixels = 0
    y: _Pixels = 0
    width: _Pixels = 0
    height: _Pixels = 0
    rotation: _Pixels = 0
    visible: bool = True
    points: tuple[tuple[_Pixels, _Pixels], ...] = ()


class BlockFields(Struct):
    """A rectangle: a layer's or a chunk's cells, a tile's part of its picture, a picture's size."""

    x: _Line = 0
    y: _Line = 0
    width: _Number = 0
    height: _Number = 0


class NumberFields(Struct):
    """The numbers that name tiles."""

    firstgid: _Number = 1
    gid: _Number = 0
    id: _Number = 0
    tileid: _Number = 0


_Fields = TypeVar("_Fields", bound=Struct)

# pytmx would read these as whole numbers.
_RENAMED = {"offsetx": "offset_x", "offsety": "offset_y"}


def read_fields(node: Element, kind: type[_Fields]) -> _Fields:
    """An element's attributes. Raises ValueError, naming the attribute and quoting its value."""
    given = {_RENAMED.get(name, name): value for name, value in node.items()}
    plain = Element(
        node.tag, {name: given[name] for name in kind.__struct_fields__ if name in given}
    )
    plain.extend(Element(child.tag, points=child.get("points", "")) for child in _outlines(node))
    try:
        return _converted(plain, kind)
    except (ValueError, OverflowError, TypeError) as error:
        raise ValueError(_fault(plain, kind, error)) from None


def _outlines(node: Element) -> list[Element]:
    return node.findall("polygon") + node.findall("polyline")


def _converted(plain: Element, kind: type[_Fields]) -> _Fields:
    parsed: Any
    if kind is MapFields:
        parsed = pytmx.TiledMap().parse_xml(plain)
    elif kind is TilesetFields:
        parsed = pytmx.TiledTileset(pytmx.TiledMap(), plain)
    elif kind is ObjectFields:
        parsed = pytmx.TiledObject(None, plain, None)
    else:
        parsed = pytmx.TiledObjectGroup(None, plain, None)
    values = {name: getattr(parsed, name) for name in plain.attrib}
    if "points" in vars(parsed):
        values["points"] = parsed.points
    return msgspec.convert(values, kind, strict=False)


def _fault(plain: Element, kind: type[Struct], error: Exception) -> str:
    """pytmx does not say which attribute it could not read, so try each alone."""
    needed = {field.name: "1" for field in msgspec.structs.fields(kind) if field.required}
    for name, value in plain.items():
        try:
            _converted(Element(plain.tag, needed | {name: value}), kind)
        except (ValueError, OverflowError):
            return f"its {name.replace('_', '')} cannot be '{value[:40]}'"
    if missing := [name for name in needed if name not in plain.attrib]:
        return f"it has no {missing[0]}"
    points = [outline.get("points", "") for outline in plain]
    return f"its points cannot be '{points[0][:60]}'" if points else str(error)


def read_tags(node: Element, place: str, layer_name: str = "") -> Tags:
    """An element's class and properties. Every value is left as text, whatever its type."""
    holder = Element(node.tag)
    plain = SubElement(holder, "properties")
    for given in node.iterfind("properties/property"):
        if given.get("type") not in ("class", "list"):
            name, value = given.get("name", ""), given.get("value") or given.text or ""
            SubElement(plain, "property", name=name.strip().lower(), value=value)
    properties = {name: value or "" for name, value in pytmx.parse_properties(holder).items()}
    return Tags(place, node.get("class") or node.get("type") or "", properties, layer_name)


def read_colour(text: str | None) -> Colour | None:
    """`#AARRGGBB` or `#RRGGBB`, with or without the `#`. Raises ValueError."""
    if not text:
        return None
    if not re.fullmatch(r"#?(?:[0-9a-fA-F]{2}){3,4}", text):
        raise ValueError(f"'{text[:40]}' is not a colour")
    alpha, red, green, blue = bytes.fromhex(text.lstrip("#").rjust(8, "f"))
    return red, green, blue, alpha
