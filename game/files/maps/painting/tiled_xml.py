"""The terrain words, and the little XML that maps and tilesets have in common."""

import xml.etree.ElementTree as ET
from collections.abc import Mapping
from dataclasses import dataclass

_KINDS = {str: "string", bool: "bool", int: "int"}


@dataclass(frozen=True)
class Mark:
    """What a tile or a shape means to the referee."""

    word: str
    properties: tuple[tuple[str, str | bool], ...] = ()

    def apply(self, element: ET.Element) -> None:
        element.set("type", self.word)
        add_properties(element, dict(self.properties))


WALL = Mark("wall")
WINDOW = Mark("window")
DOOR = Mark("door")
OPEN_DOOR = Mark("door", (("open", True),))
LOCKED_DOOR = Mark("door", (("locked", True),))
SECRET_DOOR = Mark("door", (("secret", True),))
FLOOR = Mark("floor")
IMPASSABLE = Mark("impassable")
EASY_GOING = Mark("difficult", (("ruggedness", "easy"),))
DIFFICULT = Mark("difficult", (("ruggedness", "average"),))
HARD_GOING = Mark("difficult", (("ruggedness", "hard"),))
SHALLOWS = Mark("difficult", (("ruggedness", "easy"), ("water", True)))
DEEP_WATER = Mark("impassable", (("water", True),))
LIGHT_COVER = Mark("cover", (("cover", "1/4"),))
HALF_COVER = Mark("cover", (("cover", "1/2"),))
HEAVY_COVER = Mark("cover", (("cover", "3/4"),))


def child(parent: ET.Element, tag: str, **attributes: object) -> ET.Element:
    return ET.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def add_properties(element: ET.Element, values: Mapping[str, str | int]) -> None:
    if not values:
        return
    properties = child(element, "properties")
    for name, value in values.items():
        kind = "file" if name == "picture" else _KINDS[type(value)]
        text = str(value).lower() if kind == "bool" else value
        child(properties, "property", name=name, type=kind, value=text)


def xml_bytes(root: ET.Element) -> bytes:
    ET.indent(root, " ")
    text: bytes = ET.tostring(root, "UTF-8", xml_declaration=True)
    return text + b"\n"
