"""The painter for zones: their outlines and names, and the links between them."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from msgspec.structs import replace

from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.board.terrain import Cover, DoorId, Terrain
from game.board.zone_links import midmost
from game.board.zones import Zone, Zones, zones_of
from game.draw.primitives import regions, shapes, theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.icons import draw_icon
from game.draw.primitives.nearby import Bounds
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.theme import Colour, faded
from game.draw.spaces.painter import FAR_BAND, NEAR_BAND, Bands, Sighting
from game.grid.cells import Cell, Point, between
from game.grid.footprints import middle
from game.grid.grid import Grid, LatticePoint
from game.rules.spaces.zone_space import ZoneSpace

IS_LOCAL = False
STAIRS: Colour = (206, 176, 255)
_INSET = 0.3
_ICONS = {"open": "swap", "door": "door", "window": "window", "drop": "eye"}


def draw_grid(surface: pygame.Surface, camera: Camera, grid: Grid, names: bool) -> None:
    """Cells mean nothing here."""


def draw_places(
    surface: pygame.Surface, camera: Camera, terrain: Terrain, doors: frozenset[DoorId]
) -> None:
    zones, width = zones_of(terrain), max(1.5, camera.scale / 26)
    for zone in zones.all:
        draw_outline(surface, camera, zones, zone, faded(theme.WHITE, 0.5), width)
    draw_links(surface, camera, terrain, doors)
    for zone in zones.all:
        draw_signs(surface, camera, zones, zone)


def draw_outline(
    surface: pygame.Surface, camera: Camera, zones: Zones, zone: Zone, colour: Colour,
    width: float, *, dashed: bool = False,
) -> None:  # fmt: skip
    edges = [(camera.to_screen(a), camera.to_screen(b)) for a, b in _inset(zones.grid, zone.cells)]
    if dashed:
        edges = [(between(a, b, 0.2), between(a, b, 0.8)) for a, b in edges]
    if edges:
        shapes.strokes(surface, edges, faded(theme.INK, 0.35), width * 2)
        shapes.strokes(surface, edges, colour, width)


@lru_cache(maxsize=64)
def _inset(grid: Grid, cells: frozenset[Cell]) -> list[tuple[Point, Point]]:
    """The boundary drawn in a little, so that it is clear of walls and of its neighbours'."""
    edges = regions.boundary(grid, cells)
    inwards: dict[LatticePoint, list[pygame.Vector2]] = {}
    for a, b in edges:
        normal = (pygame.Vector2(b) - a).normalize().rotate(90)
        x, y = normal * _INSET + between(a, b, 0.5)
        for corner in (a, b):
            sign = 1 if grid.cell_at((x, y)) in cells else -1
            inwards.setdefault(grid.to_lattice(corner), []).append(normal * sign)

    def moved(corner: Point) -> Point:
        first, second, *more = inwards[grid.to_lattice(corner)]
        if more:  # Two parts of the zone touch here.
            return corner
        x, y = (first + second) * _INSET / (1 + first.dot(second)) + corner
        return x, y

    return [(moved(a), moved(b)) for a, b in edges]


def draw_signs(surface: pygame.Surface, camera: Camera, zones: Zones, zone: Zone) -> None:
    """The zone's name, and on each of its stairs where they lead."""
    beyond: dict[Cell, list[str]] = {}
    for link in zones.exits[zone.id]:
        if link.kind == "stairs":
            beyond.setdefault(link.ends[0], []).append(zones.all[link.zones[1]].name)
    for foot, names in beyond.items():
        shapes.pill(
            surface, f"to {', '.join(names)}", camera.to_screen(zones.grid.centre(foot)),
            _lettering(camera, 0.28), STAIRS, theme.BACKDROP, icon="stairs", border=STAIRS,
            slides=False,
        )  # fmt: skip
    if zone.cells:
        at = camera.to_screen(_name_place(zones, zone))
        shapes.pill(
            surface, zone.name, at, _lettering(camera, 0.36), fill=theme.BACKDROP, slides=False
        )


def draw_links(
    surface: pygame.Surface, camera: Camera, terrain: Terrain, open_doors: frozenset[DoorId]
) -> None:
    zones = zones_of(terrain)
    for link in zones.links:
        shut = [terrain.barriers[door] for door in link.doors - open_doors]
        a, b = (camera.to_screen(zones.grid.centre(end)) for end in link.ends)
        if link.kind == "stairs":
            shapes.dashed_line(surface, a, b, faded(STAIRS, 0.6), max(1.5, camera.scale / 26))
        elif not any(door.secret for door in shut):
            icon = "lock" if any(door.locked for door in shut) else _ICONS[link.kind]
            colour = theme.MUTED if shut else theme.TEXT
            _badge(surface, between(a, b, 0.5), max(9, camera.scale * 0.27), icon, colour)


def _lettering(camera: Camera, cells: float) -> int:
    return max(10, round(camera.scale * cells))


def _badge(surface: pygame.Surface, at: Pixel, radius: float, icon: str, colour: Colour) -> None:
    shapes.disc(surface, at, radius, faded(theme.BACKDROP, 0.9))
    shapes.ring(surface, at, radius, colour, max(1, radius / 9))
    draw_icon(surface, icon, at, round(radius * 1.3), colour)


def _name_place(zones: Zones, zone: Zone) -> Point:
    """In the top row, where few figures stand, unless the bottom one is clearer of links."""
    grid, ends = zones.grid, [link.ends[0] for link in zones.exits[zone.id]]

    def place(y: int) -> Point:
        row = sorted(cell for cell in zone.cells if cell.y == y)
        centre = between(grid.centre(row[0]), grid.centre(row[-1]), 0.5)
        return centre if grid.cell_at(centre) in row else grid.centre(midmost(grid, row))

    def room(point: Point) -> float:
        return min([3.5, *(math.dist(point, grid.centre(end)) for end in ends)])

    rows = [cell.y for cell in zone.cells]
    return max((place(min(rows)), place(max(rows))), key=room)


def route(state: State, figure: Figure, path: Sequence[Position]) -> list[Point]:
    """The line that a figure walks, by way of each door, window or stair."""
    space, size = ZoneSpace(state), figure.stats.size
    points = [middle(space.grid, figure.cell, size)]
    for to in path:
        assert isinstance(to, Cell)
        if link := space.ways.link(figure, figure.cell, to):
            points += map(space.grid.centre, link.ends)
        points.append(middle(space.grid, to, size))
        figure = replace(figure, at=to)
    return points


def engaged(state: State) -> list[tuple[Figure, Figure]]:
    space = ZoneSpace(state)
    return [(a, b) for a in state.standing() for b in space.opponents(a) if a.id < b.id]


def sighting(state: State, pairs: Sequence[tuple[Cell, Cell]]) -> Sighting:
    line = ZoneSpace(state).sightline(*pairs[0])
    return Sighting(pairs[0], line.cover if line else Cover.FULL, None)


def unseen(state: State, eyes: tuple[Cell, ...], view: Bounds) -> frozenset[Cell]:
    space = ZoneSpace(state)
    seen = space.zones.sightlines(space.zone(eyes[0]).id, state.open_doors)
    return frozenset(c for zone in space.zones.all if zone.id not in seen for c in zone.cells)


class MoveBands:
    """Each zone in reach, tinted and outlined."""

    def __init__(self, state: State, bands: Bands) -> None:
        self._space, self._bands = ZoneSpace(state), bands
        width, height = state.terrain.grid.extent
        self.bounds: Bounds = (-3, -3), (width + 3, height + 3)

    def painting(
        self, surface: pygame.Surface, camera: Camera, line: float, tinted: bool
    ) -> PaintJob[None]:
        space, bands = self._space, self._bands
        for at in bands.far:
            if (zone := space.zone(at)) is not space.zone(bands.figure.at):
                is_far = at not in bands.near
                colour, zones = FAR_BAND if is_far else NEAR_BAND, space.zones
                if tinted:
                    regions.region(surface, camera, space.grid, zone.cells, faded(colour, 0.08))
                draw_outline(surface, camera, zones, zone, colour, line, dashed=is_far)
                draw_signs(surface, camera, zones, zone)
                yield
