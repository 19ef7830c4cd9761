"""A still picture of the mat, for `battlemat render` and for thumbnails."""

from collections.abc import Mapping

import pygame

from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.primitives.camera import Camera
from game.files.maps.game_map import MapArt
from game.grid.grid import Grid

USUAL_PPI = 64
LONGEST_USUAL_SIDE = 4096
MOST_PIXELS = 250_000_000
LONGEST_SIDE = 30_000


def canvas_for(grid: Grid, ppi: float | None) -> tuple[pygame.Surface, Camera]:
    """The map's rectangle. Raises ValueError, with a message, if it would be too large."""
    ppi = ppi or min(USUAL_PPI, LONGEST_USUAL_SIDE / max(grid.extent))
    width, height = (max(1, round(cells * ppi)) for cells in grid.extent)
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise ValueError(f"at {ppi:g} pixels an inch it would be {width}x{height}: use fewer")
    return pygame.Surface((width, height), 0, 32), Camera(ppi, ppi)


def picture_of(
    state: State, art: MapArt, pictures: Mapping[str, bytes], *, ppi: float | None = None
) -> pygame.Surface:
    """As the GM sees it. Raises ValueError as `canvas_for` does."""
    surface, camera = canvas_for(state.terrain.grid, ppi)
    scene = Scene(art, state.terrain.grid, pictures)
    scene.draw_map(surface, camera, state)
    scene.draw_figures(surface, camera, state)
    return surface
