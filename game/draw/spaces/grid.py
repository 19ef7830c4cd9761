"""The painter for squares and hexes."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from msgspec.structs import replace

from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.board.board import Board, board_for
from game.board.terrain import DoorId, Terrain
from game.draw.figures.tokens import cells_covered, centre_of
from game.draw.map.doors import door_lines
from game.draw.map.grid_lines import draw_grid_lines
from game.draw.map.walls import is_sketched_wall
from game.draw.primitives import regions, shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import Bounds, barrier_boxes
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.sprites import blank, kept
from game.draw.primitives.theme import Colour, faded
from game.draw.spaces.painter import CASING, FAR_BAND, NEAR_BAND, Bands, Sighting
from game.grid.cells import Cell, Point, between
from game.grid.grid import Grid

IS_LOCAL = True
_HEM = 0.17
"""In cells."""
_THICKNESS = 0.24
"""Of a door or a wall with its edges, in cells."""


def draw_grid(surface: pygame.Surface, camera: Camera, grid: Grid, names: bool) -> None:
    draw_grid_lines(surface, camera, grid, names=names)


def draw_places(
    surface: pygame.Surface, camera: Camera, terrain: Terrain, doors: frozenset[DoorId]
) -> None:
    """The grid says it all."""


def route(state: State, figure: Figure, path: Sequence[Position]) -> list[Point]:
    return [centre_of(state, replace(figure, at=at)) for at in (figure.at, *path)]


def engaged(state: State) -> list[tuple[Figure, Figure]]:
    return []


def sighting(state: State, pairs: Sequence[tuple[Cell, Cell]]) -> Sighting:
    board, grid = board_for(state.terrain, state.open_doors), state.terrain.grid
    best = min(pairs, key=lambda pair: (board.cover(*pair), math.dist(*map(grid.centre, pair))))
    feet = min(grid.feet_between(*pair, state.house.diagonals) for pair in pairs)
    return Sighting(best, board.cover(*best), feet)


def unseen(state: State, eyes: tuple[Cell, ...], view: Bounds) -> frozenset[Cell]:
    corners = map(state.terrain.grid.cell_at, view)
    return _unseen(board_for(state.terrain, state.open_doors), eyes, *corners)


@lru_cache(maxsize=4)
def _unseen(board: Board, eyes: tuple[Cell, ...], first: Cell, last: Cell) -> frozenset[Cell]:
    """Only in and around the block from `first` to `last`, since a map can be huge."""
    seen = np.logical_or.reduce([board.field_of_view(eye) for eye in eyes])
    left, top = max(0, first.x - 1), max(0, first.y - 1)
    block = seen[top : max(0, last.y + 2), left : max(0, last.x + 2)]
    return frozenset(Cell(left + x, top + y) for y, x in np.argwhere(~block).tolist())


class MoveBands:
    """The cells in reach. The far band is dashed, so that the two differ by more than colour."""

    def __init__(self, state: State, bands: Bands) -> None:
        grid, figure = state.terrain.grid, bands.figure
        self._state, self._grid = state, grid
        self._taken = [cells_covered(grid, each, [each.at]) for each in state.standing()]
        near = [figure.at, *bands.near] if bands.near else []
        self._inner = self._without_holes(cells_covered(grid, figure, near))
        self._outer = self._without_holes(cells_covered(grid, figure, [figure.at, *bands.far]))
        self._far_only = self._outer - self._inner
        self._has_far = bool(self._far_only - cells_covered(grid, figure, [figure.at]))
        xs, ys = zip(*map(grid.centre, self._inner | self._outer), strict=True)
        self.bounds = (min(xs) - 1.5, min(ys) - 1.5), (max(xs) + 1.5, max(ys) + 1.5)

    def painting(
        self, surface: pygame.Surface, camera: Camera, line: float, tinted: bool
    ) -> PaintJob[None]:
        grid = self._grid
        if self._has_far:
            if tinted:
                regions.region(surface, camera, grid, self._far_only, faded(FAR_BAND, 0.14))
            else:
                _draw_hem(surface, camera, grid, self._outer, self._far_only, FAR_BAND)
            yield
            for a, b in regions.edges_in_view(surface, camera, grid, self._outer):
                way = round(b[0] - a[0]), round(b[1] - a[1])
                dashes = _dashed_edge(way, 1 if grid.is_hex else 2, FAR_BAND, line)
                x, y = between(a, b, 0.5)
                surface.blit(dashes, dashes.get_rect(center=(x // 1, y // 1)))
            yield
        if not tinted:
            _draw_hem(surface, camera, grid, self._inner, self._inner, NEAR_BAND)
            yield
        tint = faded(NEAR_BAND, 0.15) if tinted else None
        regions.cased(surface, camera, grid, self._inner, tint, NEAR_BAND, line)
        yield
        erase_barriers(surface, camera, self._state.terrain, self._state.open_doors)

    def _without_holes(self, band: set[Cell]) -> frozenset[Cell]:
        """A figure well inside the band is no reason to draw a box round it."""
        grid, solid = self._grid, band.union(*self._taken)
        steps = grid.steps[: 6 if grid.is_hex else 4]

        def is_inside(cells: set[Cell]) -> bool:
            near = [grid.moved(cell, step) for cell in cells for step in steps]
            return not band.isdisjoint(near) and sum(cell not in solid for cell in near) <= 1

        return frozenset(band.union(*filter(is_inside, self._taken)))


def _draw_hem(
    surface: pygame.Surface,
    camera: Camera,
    grid: Grid,
    band: frozenset[Cell],
    cells: frozenset[Cell],
    colour: Colour,
) -> None:
    """A strip along a band's edge, on these cells only, which shows which side is in reach."""
    if edges := regions.edges_in_view(surface, camera, grid, band):
        hem, mask = blank(surface.size, colour), blank(surface.size)
        shapes.strokes(hem, edges, colour, 2 * _HEM * camera.scale)
        regions.region(mask, camera, grid, cells, faded(theme.WHITE, 0.34))
        hem.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
        surface.blit(hem)


@kept(megabytes=8)
def _dashed_edge(way: tuple[int, int], dashes: int, colour: Colour, width: float) -> pygame.Surface:
    """One side of a cell, through the middle of a clear surface."""
    picture = blank((abs(way[0]) + round(4 * width), abs(way[1]) + round(4 * width)), theme.INK)
    x, y = picture.get_rect().center
    a, b = (x - way[0] / 2, y - way[1] / 2), (x + way[0] / 2, y + way[1] / 2)
    parts = (((index + 0.2) / dashes, (index + 0.8) / dashes) for index in range(dashes))
    strokes = [(between(a, b, start), between(a, b, end)) for start, end in parts]
    shapes.strokes(picture, strokes, CASING, width * 1.9)
    shapes.strokes(picture, strokes, colour, width)
    return picture


def erase_barriers(
    overlay: pygame.Surface, camera: Camera, terrain: Terrain, open_doors: frozenset[DoorId]
) -> None:
    """A band's outline would hide them. A secret door is erased only where its wall is."""
    lines: list[tuple[Point, Point]] = []
    for key in barrier_boxes(terrain).near(camera.bounds(overlay.get_rect()), _THICKNESS):
        barrier = terrain.barriers[key]
        if is_sketched_wall(barrier, key in open_doors):
            lines += pairwise(map(terrain.grid.to_point, barrier.points))
        elif barrier.kind == "door" and not barrier.secret and key not in open_doors:
            lines += door_lines(terrain, key)
    if lines:
        mask = blank(overlay.size)
        segments = [(camera.to_screen(a), camera.to_screen(b)) for a, b in lines]
        shapes.strokes(mask, segments, theme.BLACK, _THICKNESS * camera.scale)
        overlay.blit(mask, special_flags=pygame.BLEND_RGBA_SUB)
