"""The state that the editor's tools share: the draft, its history, the view and the selection."""

from collections.abc import Callable

import pygame
from msgspec.structs import replace

from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.board.marker_lists import Marker, listed
from game.board.terrain import Barrier, Terrain
from game.draw.compositor.scene import Scene
from game.draw.primitives.camera import Camera
from game.grid.cells import Point
from game.grid.grid import LatticePoint
from game.rules.visibility.light import has_darkness
from game.ui.kit.map_view import MapView
from game.ui.screens.editor.model import picking
from game.ui.screens.editor.model.draft import Draft, EditError, History
from game.ui.shell.app import App

_REACH = 9
_CLOSE_UP = 120


class EditorContext:
    def __init__(self, app: App, draft: Draft, *, in_battle: bool = False) -> None:
        self.app = app
        self.history = History(draft)
        self.in_battle = in_battle
        self.view = MapView(draft.grid.extent)
        self.area = pygame.Rect(0, 0, 1, 1)
        """The part of the window that the panels leave to the map."""
        self.snaps = True
        self.sketches = in_battle or draft.is_blank
        """Whether the game will draw the walls that are made next."""
        self._chosen_figure: FigureId | None = None
        self._chosen_barrier: int | None = None
        self._chosen_marker: Marker | None = None
        self._scene = draft.art, Scene(draft.art, draft.grid, draft.pictures)

    @property
    def draft(self) -> Draft:
        """With any drag that is under way."""
        return self.history.now

    @property
    def terrain(self) -> Terrain:
        """Without any drag that is under way, and so what an edit starts from."""
        return self.history.settled.terrain

    @property
    def state(self) -> State:
        return self.history.settled.state

    @property
    def camera(self) -> Camera:
        return self.view.camera

    @property
    def scene(self) -> Scene:
        draft, (art, scene) = self.draft, self._scene
        # A pin's picture is kept with the art, but changes nothing that is drawn.
        is_same = draft.art is art or replace(draft.art, pictures=art.pictures) == art
        if not is_same or draft.grid != scene.grid:
            self._scene = draft.art, Scene(draft.art, draft.grid, draft.pictures)
            self.view = MapView(draft.grid.extent)
        self._scene[1].pictures = draft.pictures
        return self._scene[1]

    def preview(self, terrain: Terrain) -> None:
        self.history.preview(self.history.settled.with_terrain(terrain))

    def commit(self, terrain: Terrain) -> None:
        self.history.commit(self.history.settled.with_terrain(terrain))

    def attempt(
        self, edit: Callable[[State], State], pictures: dict[str, bytes] | None = None
    ) -> str | None:
        """Change the figures or sides, or return why not."""
        draft = self.history.settled
        try:
            self.history.commit(draft.with_state(edit(draft.state)).with_pictures(pictures or {}))
        except EditError as error:
            return str(error)
        return None

    def change(
        self, edit: Callable[[State], State], pictures: dict[str, bytes] | None = None
    ) -> bool:
        """Change the figures or sides, or tell the user why not."""
        if refusal := self.attempt(edit, pictures):
            self.app.toast(refusal, "warning")
        return not refusal

    def choose(
        self,
        *,
        figure: FigureId | None = None,
        barrier: int | None = None,
        marker: Marker | None = None,
    ) -> None:
        self._chosen_figure, self._chosen_barrier, self._chosen_marker = figure, barrier, marker

    @property
    def has_selection(self) -> bool:
        return bool(self.figure or self.barrier or self.marker)

    @property
    def marker(self) -> Marker | None:
        """The selected light, pin, trap or exit."""
        chosen = self._chosen_marker
        return chosen if chosen and chosen in listed(self.draft.terrain.markers) else None

    def markers(self, *, all_lights: bool = False) -> list[Marker]:
        """Those that are shown. Lights are mere clutter on a map that is all bright."""
        terrain = self.draft.terrain
        is_lit = all_lights or has_darkness(terrain)
        return listed(terrain.markers if is_lit else replace(terrain.markers, lights=()))

    @property
    def figure(self) -> Figure | None:
        """The selected figure."""
        return None if self._chosen_figure is None else self.state.figures.get(self._chosen_figure)

    @property
    def barrier(self) -> tuple[int, Barrier] | None:
        """The selected barrier, with its index."""
        index, barriers = self._chosen_barrier, self.draft.terrain.barriers
        return None if index is None or index >= len(barriers) else (index, barriers[index])

    @property
    def reach(self) -> float:
        """How near the pointer must come to a line to mean it, in cells."""
        return min(0.45, _REACH * self.app.scale / self.camera.scale)

    def snap(self, point: Point, terrain: Terrain | None = None) -> LatticePoint:
        terrain = terrain or self.terrain
        if pygame.key.get_mods() & pygame.KMOD_SHIFT:
            return terrain.grid.to_lattice(picking.on_mat(terrain.grid, point))
        return picking.snapped(terrain, point, self.reach, self.snaps)

    def pixel(self, joint: LatticePoint) -> tuple[float, float]:
        return self.camera.to_screen(self.draft.grid.to_point(joint))

    def close_in(self, point: Point) -> None:
        self.view.zoom(0)  # Stops the view from fitting itself to the window again.
        scale = max(self.camera.scale, _CLOSE_UP * self.app.scale)
        self.view.camera = Camera(scale, scale).placing(point, self.area.center)
