"""Opens a Foundry VTT scene: its picture and tiles, grid, walls, doors and lights."""

import math
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.board.marker_lists import holding
from game.board.markers import MOST_RADIUS, Brightness, Light, Markers
from game.board.terrain import Area, Terrain
from game.files.errors import FileError
from game.files.images import PictureError, PictureTooBigError
from game.files.json_file import parse_json
from game.files.maps.foundry.canvas import Canvas, canvas_of
from game.files.maps.foundry.scene import Scene, Tile, read_light, read_scene, read_tile
from game.files.maps.foundry.storeys import first_level, ground_floor
from game.files.maps.foundry.walls import barriers_of
from game.files.maps.game_map import (
    GameMap,
    MapArt,
    Matrix,
    Sprite,
    Stamp,
    StampLayer,
    blank_map,
    usable_lights,
)
from game.files.maps.picture_search import absence_of, find_backdrop, find_picture, picture_name
from game.files.maps.tiled.image_reader import ImageReader
from game.files.maps.tiled.read_markers import colour_text
from game.files.maps.welding import welded
from game.files.names import tidy_name
from game.grid.cells import CELL_FEET, Cell
from game.util.words import counted

MOST_TILES = 5000
MOST_TILE_PICTURES = 500
MOST_DARK_LIGHTS = 50
_DIM = 0.4
"""Darkness from this level up."""


def open_foundry(path: Path, content: bytes, picture: Path | None = None) -> GameMap:
    """`picture` stands in for the one that the scene names. Raises FileError."""
    warnings: list[str] = []
    document = first_level(parse_json(path, content), warnings)
    scene = ground_floor(read_scene(path, document), warnings)
    images = ImageReader((1, 1), warnings, turns=True)
    backdrop = None
    if found := picture or find_backdrop(path, scene.picture):
        try:
            backdrop = Sprite(*images.read(found))
        except PictureError as error:
            if picture or isinstance(error, PictureTooBigError):
                raise FileError(found, str(error)) from None
            warnings.append(f"its picture '{tidy_name(found.name)}' is not used: {error}")
    if not (size := (scene.width and scene.height and (scene.width, scene.height))):
        if not backdrop:
            raise FileError(path, f"it gives no size, and {absence_of(scene.picture)}")
        size = backdrop.size
    canvas = canvas_of(path, scene, size, warnings)
    art = _art(canvas, backdrop, _tiles(path, scene, images, warnings), images.pictures)
    is_missing = not backdrop and bool(scene.picture or not art.layers)
    if is_missing and not found:
        warnings.insert(0, absence_of(scene.picture))
    barriers = barriers_of(scene.walls, canvas, warnings)
    if is_missing:
        barriers = [replace(each, sketched=each.kind != "door") for each in barriers]
    terrain = welded(replace(Terrain.open_floor(canvas.grid), barriers=tuple(barriers)))
    lights, dark = _lights(scene, canvas, warnings)
    areas = (Area("dark", "Darkness", dark),) if dark else ()
    markers = holding(Markers(_brightness(scene, bool(lights))), lights)
    terrain = replace(terrain, areas=areas, markers=markers)
    name = tidy_name(scene.name[:200]) or tidy_name(path.stem)
    return GameMap(name, terrain, art, tuple(warnings), path, lacks_picture=is_missing)


def _tiles(
    path: Path, scene: Scene, images: ImageReader, warnings: list[str]
) -> list[tuple[Tile, Sprite]]:
    """From the bottom up, without the roofs and what the players are not to see."""
    roof = scene.foreground_elevation or 4 * (scene.distance or CELL_FEET)
    tiles = [
        tile
        for tile in map(read_tile, scene.tiles[:MOST_TILES])
        if tile and tile.src and not (tile.hidden or tile.overhead or tile.elevation >= roof)
    ]
    sprites = {}
    for reference in list(dict.fromkeys(tile.src for tile in tiles))[:MOST_TILE_PICTURES]:
        if found := find_picture(path, reference):
            with suppress(PictureError):
                sprites[reference] = Sprite(*images.read(found))
    if lost := [tile.src for tile in tiles if tile.src not in sprites]:
        first = picture_name(lost[0])
        warnings.append(f"it is drawn without {counted(len(lost), 'tile')}, such as '{first}'")
    if len(scene.tiles) > MOST_TILES:
        warnings.append(f"only its first {MOST_TILES:,} tiles are used")
    tiles.sort(key=lambda tile: (tile.elevation, tile.sort))
    place = (lambda tile: tile) if scene.has_anchors else _anchored_at_middle
    return [(place(tile), sprites[tile.src]) for tile in tiles if tile.src in sprites]


def _anchored_at_middle(tile: Tile) -> Tile:
    """One whose place is that of its top left corner."""
    x, y = tile.x + abs(tile.width) / 2, tile.y + abs(tile.height) / 2
    return replace(tile, x=x, y=y, anchorx=0.5, anchory=0.5)


def _art(
    canvas: Canvas,
    backdrop: Sprite | None,
    tiles: list[tuple[Tile, Sprite]],
    pictures: dict[str, bytes],
) -> MapArt:
    """In the picture's own pixels, which Foundry stretches to the scene's size."""
    if not (backdrop or tiles):
        return blank_map(canvas.grid).art
    width, height = backdrop.size if backdrop else map(math.ceil, canvas.size)
    (left, top), wide, high = canvas.corner, width / canvas.size[0], height / canvas.size[1]
    sprites = list(dict.fromkeys(filter(None, (backdrop, *(sprite for _, sprite in tiles)))))
    stamps = []
    for tile, sprite in tiles:
        a, b, c, d, x, y = _tile_matrix(tile, sprite)
        matrix = a * wide, b * high, c * wide, d * high, (x - left) * wide, (y - top) * high
        if abs(a * d - b * c) > 1e-9 and max(map(abs, matrix)) < 1e9:
            stamps.append(Stamp(sprites.index(sprite), matrix))
    layers = [[Stamp(0, (1, 0, 0, 1, 0, 0))] * bool(backdrop), stamps]
    return MapArt(
        layers=tuple(StampLayer(stamps=tuple(each)) for each in layers if each),
        sprites=tuple(sprites),
        pictures={sprite.picture: pictures[sprite.picture] for sprite in sprites},
        scale=(canvas.scale * wide, canvas.scale * high),
        origin=((canvas.origin[0] - left) * wide, (canvas.origin[1] - top) * high),
        canvas=(0, 0, width, height),
    )


def _tile_matrix(tile: Tile, sprite: Sprite) -> Matrix:
    """A tile is scaled and turned about its anchor. Old versions flip it by a negative size."""
    (width, height), turn = sprite.size, math.radians(tile.rotation)
    wide, high = tile.width * tile.scalex / width, tile.height * tile.scaley / height
    a, b = wide * math.cos(turn), wide * math.sin(turn)
    c, d = -high * math.sin(turn), high * math.cos(turn)
    x, y = tile.anchorx * width, tile.anchory * height
    return a, b, c, d, tile.x - a * x - c * y, tile.y - b * x - d * y


def _brightness(scene: Scene, has_lights: bool) -> Brightness:
    """Foundry's darkness only tints. Without its global light, tokens see by lights alone."""
    is_lit = scene.global_light and scene.darkness <= scene.global_light_until
    # That light is off in a new scene, so a bright one with nothing lit is taken for daylight.
    is_meant = scene.darkness >= _DIM or (has_lights and scene.global_light is False)
    if scene.token_vision and is_meant and not is_lit:
        return "dark"
    return "dim" if scene.darkness >= _DIM else "bright"


def _lights(
    scene: Scene, canvas: Canvas, warnings: list[str]
) -> tuple[list[Light], tuple[Cell, ...]]:
    """Those that are lit, and the cells in those that shed darkness."""
    grid, lights, dark, unsound = canvas.grid, list[Light](), list[tuple[Cell, int]](), 0
    for light in map(read_light, scene.lights):
        unsound += light is None
        if light is None or light.hidden:
            continue
        if (cell := grid.cell_at(canvas.to_point(light.x, light.y))) not in grid:
            continue
        reach = max(abs(light.bright), abs(light.dim)) * canvas.unit
        if light.negative or min(light.bright, light.dim, light.luminosity) < 0:
            dark.append((cell, int(min(reach, MOST_RADIUS))))
        elif reach > 0:
            colour = ""
            with suppress(ValueError):
                colour = colour_text(light.color) if light.color else ""
            radius = min(max(light.bright * canvas.unit, reach / 2), MOST_RADIUS)
            lights.append(Light(cell, max(1, round(radius)), colour))
    cells = {
        near
        for cell, feet in dark[:MOST_DARK_LIGHTS]
        for steps in [feet // CELL_FEET]
        for x in range(cell.x - steps, cell.x + steps + 1)
        for y in range(cell.y - steps, cell.y + steps + 1)
        if (near := Cell(x, y)) in grid and grid.feet_between(cell, near) <= feet
    }
    in_order = tuple(sorted(cells, key=lambda cell: (cell.y, cell.x)))
    if len(dark) > MOST_DARK_LIGHTS:
        warnings.append(f"only its first {MOST_DARK_LIGHTS} sources of darkness are used")
    return usable_lights(lights, unsound, warnings), in_order
