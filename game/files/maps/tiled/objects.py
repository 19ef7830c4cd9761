"""Objects, with their templates worked in."""

from pathlib import Path
from typing import get_args
from xml.etree.ElementTree import Element

from game.files.errors import FileError
from game.files.maps.limits import refuse_over
from game.files.maps.tiled.documents import find_file, read_document
from game.files.maps.tiled.elements import NumberFields, ObjectFields, read_fields, read_tags
from game.files.maps.tiled.model import TILE_BITS, Contents, MapObject, Shape, Tags
from game.files.maps.tiled.tilesets import TilesetReader, blaming
from game.files.names import absence, tidy_name

_SHAPES: tuple[Shape, ...] = get_args(Shape)
_ROOM_FOR_TILES = 1 << 20


def _shape_of(node: Element, template: Element) -> list[Element]:
    return [child for source in (node, template) for child in source if child.tag in _SHAPES][:1]


class ObjectReader:
    def __init__(self, contents: Contents, tilesets: TilesetReader) -> None:
        self._contents = contents
        self._tilesets = tilesets
        self._templates: dict[str, Element] = {"": Element("object")}
        self._files: dict[Path, Element] = {}
        self._template_tags: dict[str, Tags] = {}

    def check_amount(self, nodes: list[Element]) -> None:
        """Before any is read, which is slow."""
        refuse_over(self._contents.path, len(nodes), "objects")
        corners = 0
        for node in nodes:
            shapes = _shape_of(node, self._template_of(node))
            corners += sum(shape.get("points", "").count(",") for shape in shapes)
            refuse_over(self._contents.path, corners, "corners")

    def _template_of(self, node: Element) -> Element:
        if (reference := node.get("template", "")) not in self._templates:
            self._templates[reference] = self._template(reference)
        return self._templates[reference]

    def read(self, node: Element, layer_place: str) -> MapObject:
        reference = node.get("template", "")
        template = self._template_of(node)
        if reference not in self._template_tags:
            self._template_tags[reference] = read_tags(template, f"template '{reference}'")
        merged = Element("object", template.attrib | node.attrib)
        merged.extend(_shape_of(node, template))
        name = tidy_name(merged.get("name", ""))
        place = f"{layer_place}, object {node.get('id', '')}".rstrip()
        place += f" '{name}'" if name else ""
        with blaming(self._contents.path, place):
            fields = read_fields(merged, ObjectFields)
            gid = read_fields(merged, NumberFields).gid if "gid" in merged.attrib else 0
        return MapObject(
            name=name,
            tags=(read_tags(node, place), self._template_tags[reference]),
            shape=next((shape for shape in _SHAPES if merged.find(shape) is not None), "rectangle"),
            at=(fields.x, fields.y),
            size=(fields.width, fields.height),
            rotation=fields.rotation,
            points=tuple((x - fields.x, y - fields.y) for x, y in fields.points),
            gid=gid if gid & TILE_BITS else 0,
            visible=fields.visible,
        )

    def _template(self, reference: str) -> Element:
        """A template's object, with its tile numbered as the map numbers it."""
        path = find_file(folder := self._contents.path.parent, reference)
        if path is None:
            self._contents.warnings.append(
                f"the template '{reference}' {absence(folder, reference)}, "
                "so its objects lack what it gave them"
            )
            return Element("object")
        if (key := path.resolve()) not in self._files:
            self._files[key] = self._read_template(path)
        return self._files[key]

    def _read_template(self, path: Path) -> Element:
        root = read_document(path, "template")
        node, tileset = root.find("object"), root.find("tileset")
        if node is None:
            raise FileError(path, "the template holds no object")
        if inner := node.get("template"):
            raise FileError(path, f"a template cannot itself use one ('{inner}')", "object")
        with blaming(path, "object"):
            read_fields(node, ObjectFields)
            gid = read_fields(node, NumberFields).gid
            if gid and tileset is not None:
                number = (gid & TILE_BITS) - read_fields(tileset, NumberFields).firstgid
                node.set("gid", str(gid & ~TILE_BITS | self._first_gid(tileset, path) + number))
        return node

    def _first_gid(self, node: Element, path: Path) -> int:
        """Where a template's tileset starts among the map's, which gain it if they lack it."""
        tileset, known = self._tilesets.tileset(node, path), self._contents.tilesets
        for first, other in known:
            if other is tileset:
                return first
        first = (known[-1][0] if known else 0) + _ROOM_FOR_TILES
        known.append((first, tileset))
        return first
