"""What the editor draws over the map: walls as lines, named areas and markers."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise

import pygame
from pygame import Rect

from game.battle.model.figure import Figure
from game.board.marker_lists import Marker, cells_under
from game.board.markers import Exit, Light, Note, Trap
from game.board.terrain import Area, AreaKind, Barrier, BarrierKind, Terrain
from game.draw.overlays.previews import Previews
from game.draw.primitives import regions, shapes, theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.theme import Colour
from game.grid.cells import Cell, Point, between
from game.grid.grid import Grid
from game.ui.kit.gui import Gui

BARRIER_COLOURS: dict[BarrierKind, Colour] = {
    "wall": (255, 226, 110),
    "door": theme.GOOD,
    "window": (120, 200, 255),
    "cover": (206, 168, 255),
    "impassable": theme.BAD,
}
AREA_LOOKS: dict[AreaKind, tuple[Colour, str]] = {
    "zone": ((206, 168, 255), "map"),
    "deploy": (theme.GOOD, "flag"),
    "objective": (theme.ACCENT, "target"),
    "stairs": (theme.WHITE, "stairs"),
    "bright": ((255, 240, 180), "eye"),
    "dim": ((170, 180, 220), "fog"),
    "dark": ((130, 130, 235), "eye-off"),
}
MARKER_LOOKS: dict[type[Marker], tuple[Colour, str]] = {
    Light: ((255, 196, 110), "torch"),
    Note: (theme.WHITE, "map-pin"),
    Trap: (theme.BAD, "warning"),
    Exit: ((120, 200, 255), "stairs"),
}
_SMALLEST_CELL_WITH_JOINTS = 18
_NUDGES = [(x, y) for y in (0, -1, 1) for x in (0, -0.5, 0.5, -1, 1)]


def draw_lines(
    surface: pygame.Surface, segments: Sequence[tuple[Pixel, Pixel]], colour: Colour, width: float
) -> None:
    """With a dark edge, which shows on any art."""
    shapes.strokes(surface, segments, theme.INK, round(width) + 2 * max(1, round(width / 3)))
    shapes.strokes(surface, segments, colour, width)


def draw_handle(gui: Gui, at: Pixel, colour: Colour = theme.WHITE, radius: float = 5) -> None:
    shapes.disc(gui.surface, at, gui.px(radius + 1.5), theme.INK)
    shapes.disc(gui.surface, at, gui.px(radius), colour)


def segments_of(
    camera: Camera, grid: Grid, barriers: Iterable[Barrier]
) -> list[tuple[Pixel, Pixel]]:
    return [
        segment
        for barrier in barriers
        for segment in pairwise(camera.to_screen(grid.to_point(each)) for each in barrier.points)
    ]


def draw_barrier_lines(gui: Gui, camera: Camera, terrain: Terrain) -> None:
    """Doors and windows get larger ends and windows are dashed, so colour is not the only sign."""
    grid = terrain.grid
    for kind, colour in BARRIER_COLOURS.items():
        barriers = [barrier for barrier in terrain.barriers if barrier.kind == kind]
        # A line would strike out the letter that marks a secret door.
        segments = segments_of(camera, grid, (each for each in barriers if not each.secret))
        draw_lines(gui.surface, segments, colour, gui.px(3))
        if camera.scale >= gui.px(_SMALLEST_CELL_WITH_JOINTS):
            for a, b in segments if kind not in ("wall", "door") else ():
                shapes.dashed_line(gui.surface, a, b, theme.INK, gui.px(1), gui.px(4))
            ends = {end for barrier in barriers for end in (barrier.points[0], barrier.points[-1])}
            for end in ends:
                at = camera.to_screen(grid.to_point(end))
                if gui.rect.collidepoint(at):
                    draw_handle(gui, at, colour, 2.5 if kind == "wall" else 3.5)


def draw_area(gui: Gui, camera: Camera, grid: Grid, area: Area) -> None:
    colour, _ = AREA_LOOKS[area.kind]
    regions.region(
        gui.surface, camera, grid, area.cells, theme.faded(colour, 0.2), colour, gui.px(2)
    )


def draw_markers(
    gui: Gui, camera: Camera, grid: Grid, markers: Iterable[Marker], taken: Collection[Cell]
) -> list[Rect]:
    """Returns their places. One in a figure's cell, in `taken`, or another's moves to a corner."""
    radius = min(gui.px(13), max(gui.px(8), camera.scale * 0.36))
    crowd, places = Counter(taken), []
    for marker in sorted(markers, key=lambda each: isinstance(each, Light)):
        (colour, icon), at = MARKER_LOOKS[type(marker)], grid.centre(marker.cell)
        if before := crowd[marker.cell]:
            corners = grid.outline(marker.cell)
            at = between(at, corners[(before - 1) % len(corners)], 0.8)
        crowd[marker.cell] += 1
        if isinstance(marker, Trap):
            tint = theme.faded(colour, 0.25)
            regions.region(gui.surface, camera, grid, cells_under(marker), tint, colour, gui.px(1))
        if not gui.rect.collidepoint(pixel := camera.to_screen(at)):
            continue
        if isinstance(marker, Note):
            size = round(radius * 1.15)
            place = shapes.pill(
                gui.surface, marker.number, pixel, size, theme.INK, colour, border=theme.INK,
                slides=False,
            )  # fmt: skip
        else:
            shapes.badge(gui.surface, pixel, radius, icon, colour, gui.px(1.5))
            place = _square(pixel, radius)
        places.append(place)
    return places


def _square(centre: Pixel, radius: float) -> Rect:
    return Rect(centre, (0, 0)).inflate(2 * radius, 2 * radius)


def _place_of(previews: Previews, figure: Figure) -> Rect:
    return _square(previews.pixel(figure), previews.radius(figure))


def draw_group_names(
    gui: Gui, previews: Previews, groups: Mapping[str, Sequence[Figure]], markers: Iterable[Rect]
) -> None:
    """Each beside one of its members, where it hides no marker and, if it can be, nothing else."""
    size, taken = gui.px(theme.SMALL), list(markers)
    figures = [_place_of(previews, figure) for figure in previews.state.standing()]
    for name, members in groups.items():
        label = Rect((0, 0), shapes.pill_size(name, size))
        bases = sorted((_place_of(previews, each) for each in members), key=lambda r: (r.y, r.x))
        tries = [
            *(label.move_to(midbottom=base.midtop) for base in bases),
            *(label.move_to(midtop=base.midbottom) for base in reversed(bases)),
            *(label.move_to(midleft=base.midright) for base in bases),
            *(label.move_to(midright=base.midleft) for base in bases),
        ]
        best = min(tries, key=lambda r: (r.collidelist(taken) >= 0, r.collidelist(figures) >= 0))
        taken.append(shapes.pill(gui.surface, name, best.center, size, slides=False))


def draw_area_names(gui: Gui, previews: Previews, areas: Iterable[Area]) -> None:
    """Each as near its usual place as it can be with no figure or other name over it."""
    taken = [_place_of(previews, figure) for figure in previews.state.standing()]
    size, step = gui.px(theme.SMALL), previews.camera.scale
    for area in areas:
        colour, icon = AREA_LOOKS[area.kind]
        usual = Rect(0, 0, gui.text_width(area.name, theme.SMALL, True) + 2.6 * size, 1.7 * size)
        usual.center = previews.camera.to_screen(_name_point(previews.grid, area))
        tries = (usual.move(x * step, y * step) for x, y in _NUDGES)
        at = next((each for each in tries if each.collidelist(taken) < 0), usual).center
        taken.append(shapes.pill(gui.surface, area.name, at, size, colour, icon=icon))


def _name_point(grid: Grid, area: Area) -> Point:
    # Figures gather in the middle of a zone, and the middle of two stairs is on neither.
    foot = [cell for cell in area.cells if cell.y == area.cells[-1].y]
    under = {"zone": foot, "stairs": area.cells[:1]}.get(area.kind, area.cells)
    xs, ys = zip(*map(grid.centre, under), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
