"""Ground that is not open floor: each patch is tinted and outlined, with a sign in every cell.

Difficult ground has one to three peaks by its ruggedness, cover has a shield filled by quarters,
water has one wave or three if it is deep, impassable ground is crossed out, and walls are hatched.
Over art the marks are light. On a blank mat they are all that there is to see, so they are inked
in, as with wet-erase pens.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.board.terrain import DoorId, Ground, Terrain
from game.draw.map.grid_lines import cell_corners, visible_cells
from game.draw.primitives import regions, shapes, theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.sprites import from_svg, kept, svg_colour
from game.draw.primitives.theme import Colour
from game.grid.cells import Cell
from game.grid.lines import cells_held


class _Pen(NamedTuple):
    light: Colour
    edge: Colour
    """The signs and the outline over art. No outline is as pale as a move band's."""
    ink: Colour
    wash: Colour
    """The lines and the fill on a blank mat."""


_DIFFICULT = _Pen(theme.WARNING, (214, 128, 30), (128, 78, 22), (219, 184, 122))
_COVER = _Pen((150, 208, 255), (48, 116, 214), (28, 84, 150), (176, 200, 208))
_IMPASSABLE = _Pen(theme.BAD, theme.BAD, (160, 38, 40), (224, 166, 146))
_WATER = _Pen((150, 226, 236), (40, 150, 176), (20, 96, 128), (170, 208, 214))
_WALL = _Pen((226, 222, 214), (190, 184, 172), (30, 27, 28), (116, 113, 112))
_FINEST_OUTLINES = 9
"""Pixels a cell."""
_DARK = svg_colour(theme.INK)
_HATCH = "".join(f"M{start - 100} 100L{start + 100} -100" for start in range(-150, 151, 25))
_CROSS = "M-15 -15L15 15M15 -15L-15 15"
_PEAKS = {
    Ground.DIFFICULT_EASY: ((0, 0),),
    Ground.DIFFICULT: ((-15, -11), (15, 11)),
    Ground.DIFFICULT_HARD: ((0, -18), (-19, 14), (19, 14)),
}
_SHIELD = "M0 -13Q6 -9.5 11 -9.5V-1Q11 9 0 14Q-11 9 -11 -1V-9.5Q-6 -9.5 0 -13Z"
_SHIELD_QUARTERS = (
    "M0 0V14Q-11 9 -11 0Z",
    "M0 0V14Q11 9 11 0Z",
    "M0 0V-13Q-6 -9.5 -11 -9.5V0Z",
)


def draw_ground_marks(
    surface: pygame.Surface,
    camera: Camera,
    terrain: Terrain,
    only: Collection[Cell] | None = None,
    *,
    open_doors: frozenset[DoorId] = frozenset(),
    inked: bool = False,
) -> None:
    """Mark every cell, or `only` these. A solid secret door is marked as wall until it is open."""
    grid = terrain.grid
    if only is not None and not only:
        return
    # The outline of a patch also runs where the list ends, which must be out of sight.
    near = visible_cells(camera, grid, surface.get_clip().inflate(camera.scale, camera.scale))
    cells = near if only is None else filter(only.__contains__, near)
    walled = _walled_cells(terrain, open_doors)
    corners = tuple((round(x, 2), round(y, 2)) for x, y in cell_corners(camera, grid))
    patches: dict[_Pen, set[Cell]] = defaultdict(set)
    for cell in cells:
        if ground := Ground.WALL if cell in walled else terrain.ground_at(cell):
            patches[_pen(ground)].add(cell)
            mark = _mark(ground, corners, round(camera.scale, 2), inked)
            x, y = camera.to_screen(grid.centre(cell))
            surface.blit(mark, (round(x) - mark.width // 2, round(y) - mark.height // 2))
    if camera.scale < _FINEST_OUTLINES:
        return
    for pen in filter(patches.get, (_WATER, _DIFFICULT, _COVER, _IMPASSABLE, _WALL)):
        lines = regions.edges_in_view(surface, camera, grid, frozenset(patches[pen]))
        width = (0.12 if pen is _WALL else 0.07) if inked else 0.045
        shapes.strokes(surface, lines, pen.ink if inked else pen.edge, width * camera.scale)


def _pen(ground: Ground) -> _Pen:
    if ground.is_water:
        return _WATER
    if ground.is_passable:
        return _COVER if ground.cover else _DIFFICULT
    return _WALL if ground == Ground.WALL else _IMPASSABLE


@lru_cache(4)
def _walled_cells(terrain: Terrain, open_doors: frozenset[DoorId]) -> frozenset[Cell]:
    return frozenset(
        Cell(int(x), int(y))
        for index, barrier in enumerate(terrain.barriers)
        if barrier.solid
        and (barrier.kind == "wall" or (barrier.secret and index not in open_doors))
        for y, x in zip(*cells_held(terrain.grid, barrier.points), strict=True)
    )


@kept(megabytes=24)
def _mark(ground: Ground, corners: tuple[Pixel, ...], scale: float, inked: bool) -> pygame.Surface:
    """Designed at 100 units a cell. Signs stay upright however the camera is turned."""
    width, height = (2 * round(max(abs(at[axis]) for at in corners)) + 2 for axis in (0, 1))
    unit = 100 / scale
    view = (-width / 2 * unit, -height / 2 * unit, width * unit, height * unit)
    picture = from_svg(_inked_cell(ground) if inked else _light_cell(ground), view, width)
    # Solid washes overlap a little, so that no mat shows between them. Tints would show a seam.
    size = unit * (1 + 2 / scale if inked else 1)
    outline = " ".join(f"{x * size},{y * size}" for x, y in corners)
    mask = from_svg(f'<polygon points="{outline}" fill="#fff"/>', view, width)
    picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _light_cell(ground: Ground) -> str:
    colour = svg_colour(_pen(ground).light)
    if ground == Ground.WALL:
        return _fill(_DARK, 0.45) + _edged_line(_HATCH, colour, 2.5, 0.45)
    if ground.is_water:
        sign = _edged_line(_waves(ground), colour, 3.8, 0.9)
    elif ground == Ground.IMPASSABLE:
        sign = _edged_line(_CROSS, colour, 5, 0.85)
    elif ground.cover:
        sign = (
            f'<g transform="translate(0 26) scale(1.15)"><path d="{_SHIELD}" fill="{_DARK}"'
            f' opacity="0.75"/>{_edged_line(_SHIELD, colour, 2, 1)}{_quarters(ground, colour)}</g>'
        )
    else:
        peaks = ground - Ground.FLOOR
        path = "".join(f"M{(peak - peaks / 2) * 19 + 3} 34l6.5 -10 6.5 10" for peak in range(peaks))
        sign = _edged_line(path, colour, 3.8, 0.95)
    return _fill(colour, 0.2) + sign


def _inked_cell(ground: Ground) -> str:
    pen = _pen(ground)
    ink = svg_colour(pen.ink)
    if ground == Ground.WALL:
        sign = _line(_HATCH, ink, 5, 0.7)
    elif ground.is_water:
        sign = _line(_waves(ground), ink, 5, 1)
    elif ground == Ground.IMPASSABLE:
        sign = f'<g transform="scale(1.3)">{_line(_CROSS, ink, 5, 1)}</g>'
    elif ground.cover:
        sign = (
            f'<g transform="scale(1.9)"><path d="{_SHIELD}" fill="#fff" opacity="0.7"/>'
            f"{_line(_SHIELD, ink, 2.6, 1)}{_quarters(ground, ink)}</g>"
        )
    else:
        sign = _line(
            "".join(f"M{x - 13} {y + 9}l13 -18 13 18" for x, y in _PEAKS[ground]), ink, 6, 1
        )
    return _fill(svg_colour(pen.wash), 1) + sign


def _waves(ground: Ground) -> str:
    rows = (0,) if ground.is_passable else (-18, 0, 18)
    return "".join(f"M-27 {y}q9 -11 18 0t18 0 18 0" for y in rows)


def _fill(colour: str, opacity: float) -> str:
    return f'<rect x="-200" y="-200" width="400" height="400" fill="{colour}" opacity="{opacity}"/>'


def _quarters(ground: Ground, colour: str) -> str:
    return f'<path d="{"".join(_SHIELD_QUARTERS[: ground.cover])}" fill="{colour}"/>'


def _line(path: str, colour: str, width: float, opacity: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke-linecap="round" stroke-linejoin="round"'
        f' stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>'
    )


def _edged_line(path: str, colour: str, width: float, opacity: float) -> str:
    """A stroke with a dark edge, which shows on light and dark art."""
    return _line(path, _DARK, width + 3.5, opacity * 0.65) + _line(path, colour, width, opacity)
