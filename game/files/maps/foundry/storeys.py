"""Picks one storey of a scene that has several, whose walls would otherwise lie on each other."""

import math
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from game.files.maps.foundry.scene import Scene, Wall, read_light, read_tile
from game.files.names import tidy_name
from game.grid.cells import CELL_FEET
from game.util.words import counted


def first_level(document: dict[str, Any], warnings: list[str]) -> dict[str, Any]:
    """A scene of version 14, with only the level that it opens on. What names none is on all."""
    levels = [each for each in _listed(document, "levels") if isinstance(each, dict)]
    if len(levels) < 2:
        return document
    wanted = document.get("initiallevel")
    level = next((each for each in levels if each.get("_id") == wanted), levels[0])
    name = tidy_name(str(level.get("name") or "")[:60]) or "Level"
    warnings.append(f"of its {len(levels)} levels, only '{name}' is opened")
    key = level.get("_id")
    kept = {
        kind: [each for each in document[kind] if key in (_listed(each, "levels") or [key])]
        for kind in ("walls", "lights", "tiles")
        if _listed(document, kind)
    }
    return document | kept | {"levels": [level]}


def ground_floor(scene: Scene, warnings: list[str]) -> Scene:
    """Without what the Levels and Wall Height modules put above or below the scene's picture."""
    ground = _elevation(scene.background_elevation, 0)
    headroom = ground + (scene.distance or CELL_FEET)
    spans = [_span(wall) for wall in scene.walls]
    walls = [
        wall
        for wall, (bottom, top) in zip(scene.walls, spans, strict=True)
        if bottom < headroom and top >= ground and not bottom < top == ground
    ]
    if len(walls) in (0, len(spans)):
        return scene
    left_out = counted(len(spans) - len(walls), "wall")
    warnings.append(f"only its ground floor is opened, without {left_out} above or below it")
    ceiling = min((bottom for bottom, _ in spans if bottom >= headroom), default=math.inf)
    floor = ground if any(top <= ground for _, top in spans) else -math.inf
    lights, tiles = (
        [
            each
            for each in given
            if not (thing := read(each)) or floor <= _elevation(thing.elevation, ground) < ceiling
        ]
        for given, read in ((scene.lights, read_light), (scene.tiles, read_tile))
    )
    return replace(scene, walls=walls, lights=lights, tiles=tiles)


def _span(wall: Wall) -> tuple[float, float]:
    return _elevation(wall.bottom, -math.inf), _elevation(wall.top, math.inf)


def _elevation(given: Any, unset: float) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(number := float(given)):
            return number
    return unset


def _listed(given: Any, key: str) -> list[Any]:
    value = given.get(key) if isinstance(given, dict) else None
    return value if isinstance(value, list) else []
