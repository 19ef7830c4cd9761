"""Sets of cells, tinted and outlined round their outside."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise

import pygame

from game.draw.primitives import theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.nearby import Boxes, cells_near
from game.draw.primitives.shapes import bounds, strokes
from game.draw.primitives.sprites import blank, kept
from game.draw.primitives.theme import Colour
from game.grid.cells import Cell, Point
from game.grid.grid import Grid


@lru_cache(32)
def boundary(grid: Grid, cells: frozenset[Cell]) -> tuple[tuple[Point, Point], ...]:
    """The edges that have one of these cells on just one side."""
    outlines = (grid.lattice_outline(cell) for cell in cells)
    edges = {edge for corners in outlines for edge in pairwise([*corners, corners[0]])}
    return tuple(
        (grid.to_point(a), grid.to_point(b)) for a, b in sorted(edges) if (b, a) not in edges
    )


@lru_cache(32)
def _edge_boxes(grid: Grid, cells: frozenset[Cell]) -> Boxes:
    return Boxes(boundary(grid, cells))


def edges_in_view(
    surface: pygame.Surface, camera: Camera, grid: Grid, cells: frozenset[Cell]
) -> list[tuple[Pixel, Pixel]]:
    """As much of the boundary as a line along it may show of."""
    edges, margin = boundary(grid, cells), 0.2 + 8 / camera.scale
    near = _edge_boxes(grid, cells).near(camera.bounds(surface.get_clip()), margin)
    return [(camera.to_screen(edges[i][0]), camera.to_screen(edges[i][1])) for i in near]


def region(
    surface: pygame.Surface,
    camera: Camera,
    grid: Grid,
    cells: Iterable[Cell],
    fill: Colour | None,
    outline: Colour | None = None,
    width: float | None = None,
) -> None:
    """Tint a set of cells and outline its boundary. The width defaults to suit the zoom."""
    chosen = frozenset(cells)
    if not chosen:
        return
    width = width or max(1.5, camera.scale / 28)
    corners = [camera.to_screen(corner) for corner in _edge_boxes(grid, chosen).whole]
    box = bounds(corners, width).clip(surface.get_clip())
    if box:
        view = camera.panned(-box.x, -box.y)
        surface.blit(_region(box.size, view, grid, chosen, fill, outline, width), box)


def cased(
    surface: pygame.Surface,
    camera: Camera,
    grid: Grid,
    cells: Collection[Cell],
    fill: Colour | None,
    edge: Colour | None,
    line: float,
) -> None:
    """A region whose edge is cased in ink, so that it shows on any art."""
    region(surface, camera, grid, cells, fill, edge and theme.faded(theme.INK, 0.5), line * 1.8)
    if edge:
        region(surface, camera, grid, cells, None, edge, line * 0.8)


@kept(megabytes=48)
def _region(
    size: tuple[int, int],
    camera: Camera,
    grid: Grid,
    cells: frozenset[Cell],
    fill: Colour | None,
    outline: Colour | None,
    width: float,
) -> pygame.Surface:
    picture = blank(size, outline or theme.BLACK)
    if fill:
        rows, columns = cells_near(grid, camera.bounds(picture.get_rect()), 0.1)
        for cell in cells:
            if columns.start <= cell.x < columns.stop and rows.start <= cell.y < rows.stop:
                corners = [(x // 1, y // 1) for x, y in map(camera.to_screen, grid.outline(cell))]
                pygame.draw.polygon(picture, fill, corners)
    if outline:
        strokes(picture, edges_in_view(picture, camera, grid, cells), outline, width)
    return picture
