"""A still picture of the mat, for `battlemat render` and for thumbnails."""

from collections.abc import Mapping

import pygame

from game.battle.state import State
from game.draw.camera import Camera
from game.draw.chores import finish
from game.draw.scene import Scene
from game.draw.table.painter import TableFrame, TablePainter
from game.files.maps.game_map import MapArt
from game.rules.common.fog_of_war import fogged
from game.rules.common.players_memory import Memory
from game.rules.common.players_view import players_view
from game.rules.rule_sets import RULE_SETS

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
    if players:
        # A bare map has no one to see it.
        state = fogged(state) if state.figures else state
        view = players_view(RULE_SETS[state.rules], state, Memory.of(state))
        painter = TablePainter(art, state.terrain, pictures)
        finish(painter.painting(surface, TableFrame(view, camera, ppi, edges=False)))
    else:
        scene = Scene(art, grid, pictures)
        scene.draw_map(surface, camera, state)
        scene.draw_figures(surface, camera, state)
    return surface
