"""The terrain overlay: a light tint and a small sign in each cell that is not open floor.

Difficult ground has one to three peaks by its ruggedness, cover has a shield filled by quarters,
impassable ground is crossed out, and walls are hatched.
"""

from collections.abc import Iterable
from functools import lru_cache

import pygame

from game.board.terrain import DoorId, Ground, Terrain
from game.draw import theme
from game.draw.camera import Camera, Pixel
from game.draw.grid_lines import cell_corners, visible_cells
from game.draw.sprites import from_svg, kept, svg_colour
from game.files.maps.tiled.shapes import cells_held
from game.grid.cells import Cell

_DARK = svg_colour(theme.INK)
_COVER_BLUE = (150, 208, 255)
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
    only: Iterable[Cell] | None = None,
    *,
    open_doors: frozenset[DoorId] = frozenset(),
) -> None:
    """Mark every cell, or `only` these. A solid secret door is marked as wall until it is open."""
    grid = terrain.grid
    cells = visible_cells(camera, grid, surface.get_clip()) if only is None else only
    walled = _walled_cells(terrain, open_doors)
    corners = tuple((round(x, 2), round(y, 2)) for x, y in cell_corners(camera, grid))
    for cell in cells:
        if cell in grid and (ground := Ground.WALL if cell in walled else terrain.ground_at(cell)):
            mark = _mark(ground, corners, round(camera.scale, 2))
            x, y = camera.to_screen(grid.centre(cell))
            surface.blit(mark, (round(x) - mark.width // 2, round(y) - mark.height // 2))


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
def _mark(ground: Ground, corners: tuple[Pixel, ...], scale: float) -> pygame.Surface:
    """Designed at 100 units a cell. Signs stay upright however the camera is turned."""
    width, height = (2 * round(max(abs(at[axis]) for at in corners)) + 2 for axis in (0, 1))
    unit = 100 / scale
    view = (-width / 2 * unit, -height / 2 * unit, width * unit, height * unit)
    colour, sign = _sign(ground)
    tint = f'<rect x="-200" y="-200" width="400" height="400" fill="{colour}" opacity="0.14"/>'
    picture = from_svg(tint + sign, view, width)
    outline = " ".join(f"{x * unit * 0.95},{y * unit * 0.95}" for x, y in corners)
    mask = from_svg(f'<polygon points="{outline}" fill="#fff"/>', view, width)
    picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _sign(ground: Ground) -> tuple[str, str]:
    """The tint's colour, and the sign as SVG."""
    if ground == Ground.WALL:
        hatch = "".join(f"M{start - 100} 100L{start + 100} -100" for start in range(-150, 151, 25))
        return _DARK, _line(hatch, "#fff", 2.5, 0.4)
    if ground == Ground.IMPASSABLE:
        red = svg_colour(theme.BAD)
        return red, _line("M-15 -15L15 15M15 -15L-15 15", red, 5, 0.85)
    if ground.cover:
        blue = svg_colour(_COVER_BLUE)
        filled = "".join(_SHIELD_QUARTERS[: ground.cover])
        return blue, (
            f'<g transform="translate(0 26) scale(1.15)"><path d="{_SHIELD}" fill="{_DARK}"'
            f' opacity="0.75"/>{_line(_SHIELD, blue, 2, 1)}<path d="{filled}" fill="{blue}"/></g>'
        )
    peaks = ground - Ground.FLOOR
    path = "".join(f"M{(peak - peaks / 2) * 19 + 3} 34l6.5 -10 6.5 10" for peak in range(peaks))
    yellow = svg_colour(theme.WARNING)
    return yellow, _line(path, yellow, 3.8, 0.95)


def _line(path: str, colour: str, width: float, opacity: float) -> str:
    """A stroke with a dark edge, which shows on light and dark art."""
    line = f'<path d="{path}" fill="none" stroke-linecap="round" stroke-linejoin="round"'
    return (
        f'{line} stroke="{_DARK}" stroke-width="{width + 3.5}" opacity="{opacity * 0.65}"/>'
        f'{line} stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>'
    )
