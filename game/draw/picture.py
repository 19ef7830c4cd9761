"""A still picture of the mat, for `battlemat render` and for thumbnails."""

from collections.abc import Mapping

import pygame

from game.battle.state import State
from game.battle.view import view
from game.draw.camera import Camera
from game.draw.scene import Scene
from game.files.maps.game_map import MapArt

USUAL_PPI = 64
LONGEST_USUAL_SIDE = 4096
MOST_PIXELS = 250_000_000
LONGEST_SIDE = 30_000


def picture_of(
    state: State,
    art: MapArt,
    pictures: Mapping[str, bytes],
    *,
    ppi: float | None = None,
    players: bool = False,
) -> pygame.Surface:
    """The map's rectangle. Raises ValueError, with a message, if it would be too large."""
    grid = state.terrain.grid
    ppi = ppi or min(USUAL_PPI, LONGEST_USUAL_SIDE / max(grid.extent))
    width, height = (max(1, round(cells * ppi)) for cells in grid.extent)
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise ValueError(f"at {ppi:g} pixels an inch it would be {width}x{height}: use fewer")
    surface, camera = pygame.Surface((width, height), 0, 32), Camera(ppi, ppi)
    shown = view(state, None) if players else state
    scene = Scene(art, grid, pictures)
    scene.draw_map(surface, camera, shown, gm=not players)
    scene.draw_figures(surface, camera, shown)
    return surface
