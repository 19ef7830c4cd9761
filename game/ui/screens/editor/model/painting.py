"""Edits to cells: the shapes that a brush covers, and named areas."""

import math
from collections.abc import Iterable
from itertools import count
from typing import get_args

from msgspec.structs import replace

from game.board.markers import Brightness
from game.board.terrain import Area, AreaKind, Ground, Terrain
from game.files.toml.values import folded
from game.grid.cells import Cell, Point
from game.grid.grid import Grid
from game.ui.screens.editor.model.draft import EditError


def brush_cells(grid: Grid, point: Point, size: int) -> set[Cell]:
    """A square `size` cells wide, or a hex with `size - 1` rings round it."""
    if grid.is_hex:
        middle, span = grid.cell_at(point), range(-size, size + 1)
        near = (Cell(middle.x + dx, middle.y + dy) for dx in span for dy in span)
        return {cell for cell in near if cell in grid and grid.steps_between(middle, cell) < size}
    left, top = (math.floor(part - (size - 1) / 2) for part in point)
    block = (Cell(left + dx, top + dy) for dx in range(size) for dy in range(size))
    return {cell for cell in block if cell in grid}


def block_cells(grid: Grid, a: Point, b: Point) -> set[Cell]:
    """The columns and rows from one point's cell to the other's."""
    (left, right), (top, bottom) = map(sorted, zip(grid.cell_at(a), grid.cell_at(b), strict=True))
    return {
        Cell(x, y)
        for x in range(max(0, left), min(grid.width, right + 1))
        for y in range(max(0, top), min(grid.height, bottom + 1))
    }


def trail(a: Point, b: Point, step: float) -> list[Point]:
    """Points from `a` to `b`, so that a quick stroke leaves no holes."""
    steps = max(1, math.ceil(math.dist(a, b) / step))
    shares = (index / steps for index in range(steps + 1))
    return [(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share) for share in shares]


def with_paint(terrain: Terrain, cells: set[Cell], ground: Ground, sketched: bool) -> Terrain:
    """`sketched` is whether the game will mark these cells in play."""
    marked = terrain.sketched | cells if sketched and ground else terrain.sketched - cells
    return replace(terrain.with_ground(dict.fromkeys(cells, ground)), sketched=marked)


def with_area(terrain: Terrain, kind: AreaKind, name: str, cells: Iterable[Cell]) -> Terrain:
    """The area so named has just these cells. With none, there is no such area."""
    area = Area(kind, name, tuple(sorted(set(cells), key=lambda cell: cell[::-1])))
    areas = {(each.kind, each.name): each for each in (*terrain.areas, area)}
    return replace(terrain, areas=tuple(each for each in areas.values() if each.cells))


def with_stairs(terrain: Terrain, cells: set[Cell]) -> Terrain:
    """They are part of any flight that they touch, and otherwise a new one."""
    near = cells.union(*map(terrain.grid.neighbours, cells))
    flights = (a for a in terrain.areas if a.kind == "stairs" and not near.isdisjoint(a.cells))
    flight = next(flights, Area("stairs", fresh_area_name(terrain, "stairs", ()), ()))
    return with_area(terrain, "stairs", flight.name, cells.union(flight.cells))


def without_stairs(terrain: Terrain, cells: set[Cell]) -> Terrain:
    for area in terrain.areas:
        if area.kind == "stairs":
            terrain = with_area(terrain, "stairs", area.name, set(area.cells) - cells)
    return terrain


def with_brightness(terrain: Terrain, cells: set[Cell], level: Brightness | None) -> Terrain:
    """With None, they are as the rest of the map is."""
    for area in terrain.areas:
        if area.kind in get_args(Brightness) and area.kind != level:
            terrain = with_area(terrain, area.kind, area.name, set(area.cells) - cells)
    if level is None:
        return terrain
    own = (area for area in terrain.areas if area.kind == level)
    area = next(own, Area(level, level.title(), ()))
    return with_area(terrain, level, area.name, cells.union(area.cells))


def _is_taken(areas: Iterable[Area], kind: AreaKind, name: str) -> bool:
    return any(area.kind == kind and folded(area.name) == folded(name) for area in areas)


def fresh_area_name(terrain: Terrain, kind: AreaKind, sides: Iterable[str]) -> str:
    """A deployment area is named for the first side that has none, which is how it is found."""
    for number, side in enumerate(sides if kind == "deploy" else (), 1):
        if not any(_is_taken(terrain.areas, kind, name) for name in (side, str(number))):
            return side
    names = (f"{kind.title()} {number}" for number in count(1))
    return next(name for name in names if not _is_taken(terrain.areas, kind, name))


def rename_area(terrain: Terrain, area: Area, name: str) -> Terrain:
    if _is_taken((other for other in terrain.areas if other != area), area.kind, name):
        raise EditError(f"Another area is already called {name}.")
    areas = (replace(each, name=name) if each == area else each for each in terrain.areas)
    return replace(terrain, areas=tuple(areas))
