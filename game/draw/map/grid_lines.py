"""The grid's lines and its cells' names."""

import math
from itertools import pairwise

import pygame

from game.draw.primitives import text, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.sprites import blank, from_svg, kept, svg_colour
from game.grid.cells import Cell
from game.grid.grid import Grid

# Pixels a cell, below which lines would be a haze and names unreadable.
_FINEST_LINES = 9
_FINEST_NAMES = 28
# A dark line beside a light one shows on any art: each as its colour and its offset in widths.
_INKS = (((0, 0, 0, 72), -1), ((255, 255, 255, 40), 0))


def visible_cells(camera: Camera, grid: Grid, area: pygame.Rect) -> list[Cell]:
    """The cells that may show in an area of the surface, in reading order."""
    first, last = map(grid.cell_at, camera.bounds(area))
    across = range(max(0, first.x - 1), min(grid.width, last.x + 2))
    down = range(max(0, first.y - 1), min(grid.height, last.y + 2))
    return [Cell(x, y) for y in down for x in across]


def cell_corners(camera: Camera, grid: Grid) -> list[pygame.Vector2]:
    """Any cell's corners, in pixels from its centre."""
    centre = pygame.Vector2(camera.to_screen(grid.centre(Cell(0, 0))))
    return [camera.to_screen(corner) - centre for corner in grid.outline(Cell(0, 0))]


def mat_rect(camera: Camera, grid: Grid) -> pygame.Rect:
    """The pixels that the whole mat covers."""
    return camera.rect((0, 0), grid.extent)


def draw_grid_lines(
    surface: pygame.Surface, camera: Camera, grid: Grid, *, names: bool = False
) -> None:
    """Draw within the surface's clip. Lines and names are left out when cells are too small."""
    width = max(1, round(camera.scale / 70))
    area = mat_rect(camera, grid).inflate(2 * width, 2 * width).clip(surface.get_clip())
    if not area or camera.scale < _FINEST_LINES:
        return
    if grid.is_hex:
        _draw_hex_lines(surface, area, camera, grid, width)
    else:
        _draw_square_lines(surface, area, camera, grid, width)
    if names and camera.scale >= _FINEST_NAMES:
        _draw_names(surface, area, camera, grid)


def _draw_square_lines(
    surface: pygame.Surface, area: pygame.Rect, camera: Camera, grid: Grid, width: int
) -> None:
    (left, top), (right, bottom) = camera.bounds(area.inflate(4 * width, 4 * width))
    across = range(max(0, math.floor(left)), min(grid.width, math.ceil(right)) + 1)
    down = range(max(0, math.floor(top)), min(grid.height, math.ceil(bottom)) + 1)
    corners = [
        camera.to_screen(corner)
        for corner in (*((x, down.start) for x in across), *((across.start, y) for y in down))
    ]
    xs, ys = {round(x) for x, _ in corners}, {round(y) for _, y in corners}
    for colour, offset in _INKS:
        upright, level = blank((width, area.height)), blank((area.width, width))
        upright.fill(colour)
        level.fill(colour)
        surface.fblits([(upright, (x + offset * width, area.top)) for x in xs])
        surface.fblits([(level, (area.left, y + offset * width)) for y in ys])


def _draw_hex_lines(
    surface: pygame.Surface, area: pygame.Rect, camera: Camera, grid: Grid, width: int
) -> None:
    corners = cell_corners(camera, grid)
    edges = []
    for a, b in pairwise([*corners, corners[0]]):
        picture = _edge(round(b.x - a.x, 2), round(b.y - a.y, 2), width)
        edges.append((picture, (a + b - picture.size + (1, 1)) / 2, a + b))
    for cell in visible_cells(camera, grid, area):
        centre = camera.to_screen(grid.centre(cell))
        surface.fblits([(picture, (corner + centre) // 1) for picture, corner, _ in edges[:3]])
        # A neighbour draws each of the other three edges, if there is a neighbour.
        if grid.on_edge(cell):
            for picture, corner, step in edges[3:]:
                if (
                    grid.cell_at(camera.to_mat((centre[0] + step.x, centre[1] + step.y)))
                    not in grid
                ):
                    surface.blit(picture, (corner + centre) // 1)


@kept(megabytes=8)
def _edge(dx: float, dy: float, width: int) -> pygame.Surface:
    side = pygame.Vector2(dx, dy).normalize().rotate(90) * width
    if side.x + 2 * side.y < 0:
        side = -side
    body = ""
    for colour, offset in _INKS:
        x, y = side * (offset + 0.5) - (dx / 2, dy / 2)
        body += (
            f'<path d="M{x} {y}l{dx} {dy}" stroke="{svg_colour(colour)}"'
            f' stroke-width="{width}" opacity="{colour[3] / 255}"/>'
        )
    across, down = (round(abs(length) / 2) + width + 1 for length in (dx, dy))
    return from_svg(body, (-across, -down, 2 * across, 2 * down), 2 * across)


def _draw_names(surface: pygame.Surface, area: pygame.Rect, camera: Camera, grid: Grid) -> None:
    size = max(9, round(camera.scale * 0.17))
    for cell in visible_cells(camera, grid, area):
        x, y = camera.to_screen(grid.centre(cell))
        at = x, y - camera.scale_y * 0.32
        ink = theme.faded(theme.WHITE, 0.75)
        text.draw(surface, str(cell), at, size, ink, anchor="center", outline=theme.INK)
