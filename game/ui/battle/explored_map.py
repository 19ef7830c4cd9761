"""The map for a lone player in a dungeon, which is drawn from the same view as the table's."""

from collections.abc import Iterable, Sequence
from typing import Any

import pygame

from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.fog.layer import ON_THE_TABLE, FogLayer
from game.draw.overlays.flashes import Flash
from game.draw.overlays.measuring import FoggedPart
from game.draw.overlays.objectives import GroundMark
from game.draw.overlays.previews import Mark
from game.draw.primitives.camera import Camera
from game.grid.cells import Point
from game.rules.players.memory import Chronicle
from game.rules.players.view import PlayersView, players_view
from game.rules.visibility.fog_of_war import knows_door, walkable
from game.ui.battle.match import Match
from game.ui.battle.picking import door_at, figure_at
from game.ui.battle.power_preview import AreaMark


class _ExploredScene(Scene):
    is_for_players = True
    stretches = True


class ExploredMap:
    """The map as far as it is explored, in step with the playback. In other games it is idle."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._chronicle: Chronicle | None = None
        self._seen: tuple[State, PlayersView, FogLayer] | None = None
        self._scenes: tuple[Scene, Scene] | None = None

    def _look(self) -> tuple[State, PlayersView, FogLayer]:
        match, queue = self._match, self._match.happenings
        state = queue[0][0] if queue else match.state
        if self._seen is None or self._seen[0] is not state:
            self._chronicle = self._chronicle or Chronicle(match.battle)
            view = players_view(match.battle.rules, state, self._chronicle.memory(len(queue)))
            self._seen = state, view, FogLayer(ON_THE_TABLE, view.seen, view.known, view.glow)
        return self._seen

    def draw(self, whole: Scene, surface: pygame.Surface, camera: Camera, **options: Any) -> None:
        """In place of `whole.draw_map`, whose art it shares."""
        state, view, fog = self._look()
        if self._scenes is None or self._scenes[0] is not whole:
            # Set against the painted terrain, a disguised secret door would be marked as changed.
            art = self._match.saved.art_of(state)
            self._scenes = whole, _ExploredScene(art, whole.grid, {}, painter=whole.painter)
        self._scenes[1].draw_map(
            surface, camera, view.state, False, fog=fog, patches=view.patches, **options
        )

    def hides(self, point: Point) -> bool:
        """Whether the party knows of nothing there."""
        if not self._match.is_solo:
            return False
        state = self._look()[0]
        shown = self._match.shown(state)
        if (door := door_at(shown, point)) is not None and knows_door(state, door):
            return False
        cell = state.terrain.grid.cell_at(point)
        is_known = cell in state.terrain.grid and walkable(state)[cell.y, cell.x]
        return not (is_known or figure_at(shown, point))

    def marks(self, marks: Sequence[Mark]) -> Iterable[Mark]:
        """Without the parts whose edges would trace unexplored rooms."""
        if not self._match.is_solo:
            return marks
        view, whole = self._look()[1], (each for each in marks if not isinstance(each, FoggedPart))
        shaped = AreaMark | GroundMark | Flash
        return filter(None, (m.for_players(view) if isinstance(m, shaped) else m for m in whole))
