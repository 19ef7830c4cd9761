"""Rewrites Tiled's JSON formats as its XML ones, so that one reader and one writer serve both.

`Element.extend` is always given a list, since it turns any error from a generator into TypeError.
"""

from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, SubElement

_Json: TypeAlias = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_IMAGE_KEYS = {
    "image": "source",
    "imagewidth": "width",
    "imageheight": "height",
    "transparentcolor": "trans",
}
_SHAPES = ("ellipse", "point", "capsule")


def as_xml(document: Any, tag: str) -> Element:
    """A map, tileset or template. Raises ValueError if the JSON is something else."""
    needs = {"map": "layers", "tileset": "tilewidth", "template": "object"}[tag]
    if not isinstance(document, dict) or needs not in document:
        raise ValueError(f"it is not a Tiled {tag}: it has no '{needs}'")
    if tag == "tileset":
        return _tileset(document)
    root = _element(tag, document, "type")
    root.extend(
        [_tileset(part) for part in _each(document, "tilesets") + _one(document, "tileset")]
    )
    root.extend([_layer(part) for part in _each(document, "layers")])
    root.extend([_object(part) for part in _one(document, "object")])
    return root


def _each(source: _Json, key: str) -> list[_Json]:
    items = source.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ValueError(f"'{key}' must be a list of objects, not {str(items)[:40]}")
    return items


def _one(source: _Json, key: str) -> list[_Json]:
    return _each({key: [source[key]]}, key) if key in source else []


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    # Many programs write 32 as 32.0.
    is_whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer())
    return str(int(value) if is_whole else value)


def _element(tag: str, source: _Json, *leave: str) -> Element:
    """An element with the plain values as its attributes, and the properties."""
    node = Element(tag)
    for key, value in source.items():
        if isinstance(value, str | int | float) and key not in leave and key.isidentifier():
            node.set(key, _text(value))
    properties = source.get("properties")
    if isinstance(properties, dict):
        _add_members(node, properties)
    elif properties:
        SubElement(node, "properties").extend(
            [_property(part) for part in _each(source, "properties")]
        )
    return node


def _add_members(node: Element, members: _Json) -> None:
    """The members of a class, or properties as Tiled wrote them before 1.2."""
    kinds = {bool: "bool", int: "int", float: "float", dict: "class"}
    SubElement(node, "properties").extend(
        [
            _property({"name": name, "type": kinds.get(type(value), "string"), "value": value})
            for name, value in members.items()
        ]
    )


def _property(source: _Json, tag: str = "property") -> Element:
    node, value = _element(tag, source), source.get("value")
    if isinstance(value, bool):
        node.set("value", str(value).lower())
    elif isinstance(value, dict):
        _add_members(node, value)
    elif isinstance(value, list):
        node.extend([_property(item, "item") for item in value if isinstance(item, dict)])
    return node


def _pictured(tag: str, source: _Json, *leave: str) -> Element:
    node = _element(tag, source, *leave, *_IMAGE_KEYS)
    if source.get("image"):
        names = {name: _text(source[key]) for key, name in _IMAGE_KEYS.items() if key in source}
        SubElement(node, "image", names)
    return node


def _tileset(source: _Json) -> Element:
    node = _pictured("tileset", source, "type")
    for tag in ("tileoffset", "grid", "transformations"):
        node.extend([_element(tag, part) for part in _one(source, tag)])
    tiles = source.get("tiles")
    if isinstance(tiles, dict):  # Before Tiled 1.2 they were keyed by id.
        tiles = [tile | {"id": key} for key in tiles for tile in _one(tiles, key)]
    node.extend([_tile(part) for part in _each({"tiles": tiles}, "tiles")])
    for old in _one(source, "tileproperties"):
        node.extend([_tile({"id": key, "properties": old[key]}) for key in old])
    if wang_sets := _each(source, "wangsets"):
        SubElement(node, "wangsets").extend([_wang_set(part) for part in wang_sets])
    return node


def _tile(source: _Json) -> Element:
    node = _pictured("tile", source)
    node.extend([_layer(part | {"type": "objectgroup"}) for part in _one(source, "objectgroup")])
    if frames := _each(source, "animation"):
        SubElement(node, "animation").extend([_element("frame", frame) for frame in frames])
    return node


def _wang_set(source: _Json) -> Element:
    node = _element("wangset", source)
    node.extend([_element("wangcolor", colour) for colour in _each(source, "colors")])
    for tile in _each(source, "wangtiles"):
        SubElement(node, "wangtile", {key: _text(tile.get(key)) for key in ("tileid", "wangid")})
    return node


def _layer(source: _Json) -> Element:
    tag = _LAYER_TAGS.get(str(source.get("type")).strip().lower())
    if tag is None:
        raise ValueError(
            f"layer '{source.get('name')}' has the unknown type '{source.get('type')}'"
        )
    node = _pictured(tag, source, "type", "data", "encoding", "compression", "startx", "starty")
    node.extend([_layer(part) for part in _each(source, "layers")])
    node.extend([_object(part) for part in _each(source, "objects")])
    if tag == "layer":
        data = SubElement(node, "data", encoding=_text(source.get("encoding", "csv")))
        if source.get("compression"):
            data.set("compression", _text(source["compression"]))
        data.text = _text(source.get("data", ""))
        for part in _each(source, "chunks"):
            data.append(chunk := _element("chunk", part, "data"))
            chunk.text = _text(part.get("data", ""))
    return node


def _object(source: _Json) -> Element:
    node = _element("object", source, *_SHAPES)
    node.extend([Element(shape) for shape in _SHAPES if source.get(shape)])
    for shape in ("polygon", "polyline"):
        if corners := _each(source, shape):
            SubElement(node, shape, points=" ".join(f"{p.get('x')},{p.get('y')}" for p in corners))
    for words in _one(source, "text"):
        node.append(text := _element("text", words, "text"))
        text.text = _text(words.get("text", ""))
    return node
