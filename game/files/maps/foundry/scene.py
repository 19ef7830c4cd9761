"""A Foundry VTT scene as plain, bounded data, in one layout whichever version exported it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from game.files.json_file import converted
from game.files.maps.game_map import refuse_over

_Pixels: TypeAlias = Annotated[float, Meta(ge=-1e7, le=1e7)]
_Size: TypeAlias = Annotated[float, Meta(ge=1, le=1e6)]
_Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]


class Wall(Struct):
    c: tuple[_Pixels, _Pixels, _Pixels, _Pixels]
    move: int = 20
    sight: int = 20
    door: int = 0
    ds: int = 0
    bottom: Any = None
    top: Any = None
    """These two are elevations from the Wall Height module, which writes them in many ways."""


class Light(Struct):
    x: _Pixels
    y: _Pixels
    bright: _Pixels = 0
    dim: _Pixels = 0
    """Both are radii, in the scene's units."""
    color: str = ""
    hidden: bool = False
    negative: bool = False
    luminosity: float = 0
    elevation: Any = None


class Tile(Struct):
    """A picture laid over the background."""

    x: _Pixels
    y: _Pixels
    width: _Pixels
    height: _Pixels
    src: str = ""
    rotation: _Pixels = 0
    scalex: _Pixels = 1
    scaley: _Pixels = 1
    anchorx: _Pixels = 0.5
    anchory: _Pixels = 0.5
    sort: _Pixels = 0
    elevation: _Pixels = 0
    hidden: bool = False
    overhead: bool = False


class Scene(Struct):
    name: str = ""
    picture: str = ""
    width: _Size | None = None
    height: _Size | None = None
    padding: _Share = 0.25
    shiftx: _Pixels = 0
    shifty: _Pixels = 0
    grid_type: Annotated[int, Meta(ge=0, le=5)] = 1
    grid_size: _Size = 100
    distance: Annotated[float, Meta(ge=0, le=1e9)] = 5
    units: str = ""
    has_old_hexes: bool = False
    """It was made before version 10, so a hex is measured between corners and padded as a square
    is. Later versions keep such a scene that way."""
    has_anchors: bool = False
    """From version 14, a tile's place is that of its anchor and not of its corner."""
    darkness: _Share = 0
    token_vision: bool = True
    global_light: bool | None = None
    global_light_until: _Share = 1
    """The darkness at which the global light goes out."""
    foreground_elevation: _Pixels | None = None
    background_elevation: Any = None
    walls: list[Wall] = []
    lights: list[Any] = []
    tiles: list[Any] = []
    """These two are read one by one, so that a fault in them spoils no map."""


_SCENE = {
    "picture": ("background.src", "img", "levels.0.background.src"),
    "shiftx": ("background.offsetx", "shiftx"),
    "shifty": ("background.offsety", "shifty"),
    "grid_type": ("grid.type", "gridtype"),
    "grid_size": ("grid.size", "grid"),
    "distance": ("grid.distance", "griddistance"),
    "units": ("grid.units", "gridunits"),
    "has_old_hexes": ("flags.core.legacyhex",),
    "darkness": ("environment.darknesslevel", "darkness"),
    "token_vision": ("tokenvision",),
    "global_light": ("environment.globallight.enabled", "globallight"),
    "global_light_until": ("environment.globallight.darkness.max", "globallightthreshold"),
    "foreground_elevation": ("foregroundelevation", "levels.0.elevation.top"),
    "background_elevation": ("flags.levels.backgroundelevation", "levels.0.elevation.bottom"),
}
_WALL = {
    "sight": ("sight", "sense"),
    "bottom": ("flags.wall-height.bottom", "flags.wallheight.wallheightbottom"),
    "top": ("flags.wall-height.top", "flags.wallheight.wallheighttop"),
}
_LIGHT = {
    **{key: (f"config.{key}", key) for key in ("bright", "dim", "negative", "luminosity")},
    "color": ("config.color", "tintcolor"),
    "elevation": ("elevation", "flags.levels.rangebottom"),
}
_TILE = {
    "src": ("texture.src", "img"),
    **{key: (f"texture.{key}",) for key in ("scalex", "scaley", "anchorx", "anchory")},
    "sort": ("sort", "z"),
}
"""Where each field has been kept, from the latest version back."""


def read_scene(path: Path, document: dict[str, Any]) -> Scene:
    """Raises FileError."""
    fields = _gathered(document, Scene, _SCENE)
    if not isinstance(document.get("grid", {}), dict):
        fields["has_old_hexes"] = True
    fields["has_anchors"] = "levels" in document
    if isinstance(walls := fields.get("walls"), list):
        refuse_over(path, len(walls), "walls, doors and windows")
        fields["walls"] = [_gathered(wall, Wall, _WALL) for wall in walls]
    return converted(path, fields, Scene, "Foundry VTT scene")


def read_light(given: Any) -> Light | None:
    try:
        return msgspec.convert(_gathered(given, Light, _LIGHT), Light, strict=False)
    except (msgspec.ValidationError, UnicodeEncodeError):
        return None


def read_tile(given: Any) -> Tile | None:
    try:
        return msgspec.convert(_gathered(given, Tile, _TILE), Tile, strict=False)
    except (msgspec.ValidationError, UnicodeEncodeError):
        return None


def _gathered(
    given: Any, kind: type[Struct], homes: Mapping[str, tuple[str, ...]]
) -> dict[str, Any]:
    """The fields of `kind` that are given. Foundry writes null for what is not set."""
    return {
        name: value
        for name in kind.__struct_fields__
        for home in reversed(homes.get(name, (name,)))
        if (value := _at(given, home)) not in (None, "") and not isinstance(value, dict)
    }


def _at(value: Any, dotted: str) -> Any:
    for key in dotted.split("."):
        if key == "0" and isinstance(value, list) and value:
            value = value[0]
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value
