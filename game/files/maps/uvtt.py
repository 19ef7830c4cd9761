"""Universal VTT exports: a picture with its walls, doors, windows and lights."""

import base64
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct, structs

from game.board.marker_lists import holding
from game.board.markers import MOST_RADIUS, Brightness, Light, Markers
from game.board.terrain import Barrier, Terrain
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.images import LARGEST_PICTURE, PictureTooBigError, size_of, upright
from game.files.json_file import converted, parse_json
from game.files.maps.doors import single_doors
from game.files.maps.game_map import GameMap, blank_map, checked_grid, refuse_over, usable_lights
from game.files.maps.lines import is_pillar, pieces_on
from game.files.maps.picture_search import absence_of, find_backdrop
from game.files.maps.pictures import Placement, picture_map, picture_size
from game.files.maps.tiled.attributes import read_colour
from game.files.maps.tiled.read_markers import colour_text
from game.files.maps.welding import welded
from game.files.names import tidy_name
from game.grid.cells import CELL_FEET, Cell
from game.grid.grid import Grid, LatticePoint

_Cells: TypeAlias = Annotated[float, Meta(ge=-1e9, le=1e9)]

_PICTURE_START = re.compile(rb'"image": *"(?:data:[^,"]{0,40},)?((?:[\w+/]{4}){1,50000})')
_FILE_NAME = re.compile(r"(?!data:).{1,2000}\.\w{2,5}(\?.{0,2000})?", re.DOTALL)
"""Base64 has no dots."""
_DARK, _DIM = 0.3, 0.65
"""Ambient light below these shares of white."""


class _Place(Struct):
    x: _Cells
    y: _Cells


class _Resolution(Struct):
    map_size: _Place
    map_origin: _Place = msgspec.field(default_factory=lambda: _Place(0, 0))


class _Portal(Struct):
    bounds: Annotated[list[_Place], Meta(min_length=2)]
    closed: bool | list[bool] = True
    """Some exporters give one for each of its leaves."""
    freestanding: bool = False


class _Light(Struct):
    position: _Place
    range: _Cells
    """Where its light ends, and so twice as far as it is bright."""
    color: str | None = None


class _Export(Struct):
    resolution: _Resolution
    image: str | None = None
    line_of_sight: list[list[_Place]] | None = None
    objects_line_of_sight: list[list[_Place]] | None = None
    portals: list[_Portal] | None = None
    software: str | None = None
    lights: Any = None
    environment: Any = None
    """These two are read apart, so that a fault in them spoils no map."""


def open_uvtt(path: Path, content: bytes, picture: Path | None = None) -> GameMap:
    """`picture` stands in for the one that it names. Raises FileError."""
    _check_picture_header(path, content)
    export = converted(path, parse_json(path, content), _Export, "Universal VTT file")
    size = export.resolution.map_size
    columns, rows = math.ceil(size.x - 0.01), math.ceil(size.y - 0.01)
    grid = checked_grid(path, "square", columns, rows, "resolution.map_size")
    _check_lines(export, path)
    bare = _bare_map(export, grid, path, picture)
    barriers = _barriers(export, grid, path, bare.lacks_picture)
    terrain = structs.replace(Terrain.open_floor(grid), barriers=barriers)
    warnings = list(bare.warnings)
    markers = holding(Markers(_brightness(export, warnings)), _lights(export, grid, warnings))
    terrain = structs.replace(welded(terrain), markers=markers)
    name = tidy_name(path.stem)
    return GameMap(name, terrain, bare.art, tuple(warnings), path, lacks_picture=bare.lacks_picture)


def _brightness(export: _Export, warnings: list[str]) -> Brightness:
    given = export.environment.get("ambient_light") if isinstance(export.environment, dict) else ""
    try:
        *colour, alpha = read_colour(str(given or "")) or (0, 0)
    except ValueError as error:
        warnings.append(f"its ambient light is ignored: {error}")
        return "bright"
    level = max(colour) / 255 if alpha else 1
    return "dark" if level < _DARK else "dim" if level < _DIM else "bright"


def _lights(export: _Export, grid: Grid, warnings: list[str]) -> list[Light]:
    """An export of part of a map lists the lights of the rest too."""
    origin, lights, unsound = export.resolution.map_origin, [], 0
    for given in export.lights if isinstance(export.lights, list) else ():
        try:
            light = msgspec.convert(given, _Light, strict=False)
            colour = colour_text(light.color) if light.color else ""
        except (msgspec.ValidationError, ValueError):
            unsound += 1
            continue
        x, y = light.position.x - origin.x, light.position.y - origin.y
        if light.range > 0 and 0 <= x <= grid.width and 0 <= y <= grid.height:
            cell = Cell(min(int(x), grid.width - 1), min(int(y), grid.height - 1))
            radius = min(math.ceil(light.range * CELL_FEET / 2), MOST_RADIUS)
            lights.append(Light(cell, radius, colour))
    return usable_lights(lights, unsound, warnings)


def _check_picture_header(path: Path, content: bytes) -> None:
    """Before the rest is parsed. Any other fault in the picture is found afterwards."""
    if start := _PICTURE_START.search(content):
        try:
            size_of(base64.b64decode(start[1]))
        except PictureTooBigError as error:
            raise FileError(path, str(error), "image") from None
        except ValueError:
            return


def _check_lines(export: _Export, path: Path) -> None:
    lines = [*(export.line_of_sight or ()), *(export.objects_line_of_sight or ())]
    lines += [portal.bounds for portal in export.portals or ()]
    refuse_over(path, len(lines), "walls, doors and windows")
    refuse_over(path, sum(map(len, lines)), "corners")


def _bare_map(export: _Export, grid: Grid, path: Path, picture: Path | None) -> GameMap:
    image = (export.image or "").strip()
    if image and not _FILE_NAME.fullmatch(image):
        try:
            content = base64.b64decode(image.rpartition(",")[2])
        except ValueError:
            raise FileError(path, "it is neither base64 nor a file's name", "image") from None
        width, height = picture_size(content, path, "image")
    elif found := picture or find_backdrop(path, image):
        try:
            content = upright(read_bytes(found, LARGEST_PICTURE))
            width, height = picture_size(content, found)
        except FileError as error:
            if picture:
                raise
            return _blank(
                grid, f"its picture '{tidy_name(found.name)}' is not used: {error.problem}"
            )
    else:
        why = absence_of(image) if image else "it holds no picture, so the mat is blank"
        return _blank(grid, why)
    # People shrink the picture and leave `pixels_per_grid` as it was, so measure it.
    size = export.resolution.map_size
    try:
        return picture_map(content, grid, Placement((width / size.x, height / size.y)))
    except FileError as error:
        raise FileError(path, error.problem, "resolution.map_size") from None


def _blank(grid: Grid, why: str) -> GameMap:
    return replace(blank_map(grid), warnings=(why,), lacks_picture=True)


def _barriers(export: _Export, grid: Grid, path: Path, unseen: bool) -> tuple[Barrier, ...]:
    origin = export.resolution.map_origin

    def on_map(line: list[_Place]) -> Iterator[tuple[LatticePoint, ...]]:
        return pieces_on([(place.x - origin.x, place.y - origin.y) for place in line], grid)

    barriers = [
        Barrier("wall", points, solid=is_object and is_pillar(points, grid), sketched=unseen)
        for is_object, lines in (
            (False, export.line_of_sight),
            (True, export.objects_line_of_sight),
        )
        for line in lines or ()
        for points in on_map(line)
    ]
    # Dungeondraft's `closed` means "blocks light", which every door does and no window.
    maker = export.software or ("dungeondraft" if path.suffix.lower() == ".dd2vtt" else "")
    has_windows = "dungeondraft" in maker.lower()
    for portal in export.portals or ():
        given = portal.closed
        is_closed = any(given or [True]) if isinstance(given, list) else given
        for points in on_map(portal.bounds):
            if has_windows and not is_closed and not portal.freestanding:
                barriers.append(Barrier("window", points, sketched=unseen))
            else:
                barriers.append(Barrier("door", points, open=not is_closed))
    return tuple(single_doors(barriers, grid))
