"""A map as it is printed: fully lit, with no figures and no secrets, and its rock left white."""

from itertools import product

import numpy as np
import pygame

from game.battle.model.state import State
from game.board.nodes import Nodes, ahead
from game.board.terrain import Ground, Terrain
from game.draw.compositor.scene import Scene
from game.draw.compositor.tile_cache import TILE
from game.draw.fog.layer import FogLayer, FogLook
from game.draw.fog.rooms import Mask
from game.draw.map.grid_lines import mat_rect, visible_cells
from game.draw.map.map_art import MapPainter
from game.draw.paper.layout import Layout, lay_out
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.paint_queue import PaintJob
from game.files.maps.game_map import MapArt
from game.grid.grid import Grid
from game.rules.players.terrain import known_terrain
from game.rules.players.whole_map import whole_map
from game.rules.visibility.terrain_memory import marked

_ROCK = FogLook((44, 42, 46), 1, 0, 1)
_SAMPLES = 6
"""Across a cell, in looking for plain black."""
_BLACK, _PLAIN = 48, 12
_MOST_SAMPLED = 100_000


def finding_dark_cells(art: MapArt, painter: MapPainter, grid: Grid) -> PaintJob[Mask | None]:
    """`[y, x]`: those whose art is plain black or nearly. None on a blank mat."""
    if not art.sprites:
        return None
    if grid.width * grid.height > _MOST_SAMPLED:
        return np.zeros((grid.height, grid.width), np.bool_)
    camera = Camera(_SAMPLES, _SAMPLES)
    picture = pygame.Surface(mat_rect(camera, grid).size, 0, 32)
    yield from painter.painting(picture, camera)
    light = pygame.surfarray.array3d(picture).max(axis=2)
    xs, ys = (np.array([*map(grid.centre, grid.cells())]) * _SAMPLES).round().astype(int).T
    samples = np.array([light[xs + dx, ys + dy] for dx, dy in product(range(-2, 2), repeat=2)])
    dark: Mask = (samples.max(axis=0) < _BLACK) & (np.ptp(samples, axis=0) < _PLAIN)
    return dark.reshape(grid.height, grid.width)


class PrintedMap:
    """Making one draws nothing, and so may be left to a thread."""

    def __init__(
        self, state: State, art: MapArt, painter: MapPainter, painted: Terrain, dark: Mask | None
    ) -> None:
        """`painted` is the terrain that the art shows."""
        terrain, self.grid = marked(state.terrain, painted), state.terrain.grid
        known, self.has_secret_rooms = whole_map(state, dark)
        found = frozenset(key for key in state.open_doors if terrain.barriers[key].secret)
        shown, open_doors, self._patches = known_terrain(terrain, found, known, frozenset())
        self._state = State(state.rules, state.house, shown, (), {}, open_doors)
        self._scene = Scene(art, self.grid, {}, painter=painter)
        self._scene.is_for_players = True
        self._fog = None if dark is None or known.all() else FogLayer(_ROCK, known, known)
        # All but a rim of one cell, and any gap too narrow to be worth the ink that it saves.
        self._white = _grown(self.grid, ~_grown(self.grid, _grown(self.grid, known)))
        is_empty = False if dark is None else dark & (terrain.ground_array() == Ground.FLOOR)
        self._wanted = wanted if (wanted := known & ~np.asarray(is_empty)).any() else known

    def layout(self, paper: str) -> Layout:
        """Raises TooManyPagesError."""
        return lay_out(self.grid, self._wanted, paper)

    def painting(self, surface: pygame.Surface, camera: Camera) -> PaintJob[None]:
        """Covers the whole surface."""
        surface.fill(theme.WHITE)
        area = mat_rect(camera, self.grid).clip(surface.get_rect())
        mat = self._scene.mat(self._state, camera, False, self._fog, patches=self._patches)
        surface.set_clip(area)
        for y in range(area.top, area.bottom, TILE.height):
            for x in range(area.left, area.right, TILE.width):
                surface.blit((yield from mat.painting(camera.panned(-x, -y))), (x, y))
                yield
        surface.set_clip(None)
        for cell in visible_cells(camera, self.grid, area):
            if self._white[cell.y, cell.x]:
                outline = [*map(camera.to_screen, self.grid.outline(cell))]
                pygame.draw.polygon(surface, theme.WHITE, outline)


def _grown(grid: Grid, cells: Mask) -> Mask:
    """With their neighbours."""
    nodes = Nodes(grid)
    layer = nodes.layer(cells)
    grown: Mask = np.any([ahead(layer, offset) for offset in (0, *nodes.offsets)], axis=0)
    return grown[nodes.of_cells]
