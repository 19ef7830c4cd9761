"""A whole map in a box, with whatever stands or is marked on it."""

from collections.abc import Iterable

from pygame import Rect

from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.files.maps.game_map import GameMap
from game.files.opening import state_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import padded


class MapPicture:
    def __init__(self, game_map: GameMap) -> None:
        self.map, self._bare = game_map, state_of(game_map)
        self._scene = Scene(game_map.art, game_map.terrain.grid, {}, game_map.terrain)

    def draw(
        self, gui: Gui, box: Rect, state: State | None = None, marks: Iterable[Mark] = ()
    ) -> None:
        gui.box(box, theme.BACKDROP, theme.BORDER)
        rect, state = padded(box, gui.px(4)).clip(gui.rect), state or self._bare
        if rect.width < 1 or rect.height < 1:
            return
        surface, (across, down) = gui.surface.subsurface(rect), self.map.terrain.grid.extent
        scale = min(rect.width / across, rect.height / down)
        camera = Camera(scale, scale).placing((across / 2, down / 2), surface.get_rect().center)
        self._scene.draw_map(surface, camera, state, False, grid_lines=False)
        previews = Previews(surface, camera, state, gui.scale)
        for mark in marks:
            mark.draw(previews)
        self._scene.draw_figures(surface, camera, state)
