"""The table's picture of a whole map, for `battlemat render --players`."""

from collections.abc import Iterable, Mapping

import pygame

from game.battle.engine.history import Battle
from game.draw.compositor.scene import canvas_for
from game.draw.overlays.covered_areas import CoveredAreasMark
from game.draw.overlays.measuring import TemplateMark
from game.draw.overlays.objectives import battle_marks
from game.draw.primitives.paint_queue import finish
from game.draw.table.painter import TableFrame, TablePainter
from game.draw.table.public import overlay_for
from game.files.maps.game_map import MapArt
from game.files.saves import PlacedTemplate
from game.rules.players.memory import Chronicle, Memory
from game.rules.players.view import players_view
from game.rules.visibility.fog_of_war import fogged


def players_picture(
    battle: Battle,
    art: MapArt,
    pictures: Mapping[str, bytes],
    templates: Iterable[PlacedTemplate] = (),
    ppi: float | None = None,
) -> pygame.Surface:
    """Where the GM has yet to set the fog, the party sees without limit. Raises ValueError."""
    state = battle.state
    surface, camera = canvas_for(state.terrain.grid, ppi)
    if state.fog.is_untouched:
        # A bare map has no one to see it.
        state = fogged(state) if state.figures else state
        memory = Memory.of(state, battle.painted(state))
    else:
        memory = Chronicle(battle).memory()
    view = players_view(battle.rules, state, memory)
    here = (each for each in templates if each.map == state.map.file)
    lying = (TemplateMark(each.template, lying=True, shared=each.public) for each in here)
    overlay = overlay_for(view, [*battle_marks(state, {}), CoveredAreasMark(), *lying])
    frame = TableFrame(view, camera, camera.scale, edges=False, overlay=overlay)
    finish(TablePainter(art, state.terrain.grid, pictures).painting(surface, frame))
    return surface
