"""Shows the GM a map that is new to the game, and asks where the party comes in."""

from collections.abc import Callable, Mapping
from functools import partial

from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.overlays.exits import ExitMark
from game.draw.overlays.previews import Previews
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.files.maps.game_map import MapArt
from game.grid.cells import Cell
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top
from game.ui.kit.menu_item import Action

_HINT = "Click where the party arrives. The table shows nothing of this map until then."


class ArrivalDialog(Dialog):
    def __init__(
        self,
        state: State,
        art: MapArt,
        pictures: Mapping[str, bytes],
        usual: Cell | None,
        go: Callable[[Cell], object],
        line_up: Action | None,
    ) -> None:
        """`usual` is where the map itself has them arrive. `line_up` is for a bare picture."""
        self._state, self._usual, self._go = state, usual, go
        self._scene = Scene(art, state.terrain.grid, pictures, state.terrain)
        answers = [Answer("Line up the grid…", line_up)] * bool(line_up) + [Answer("Cancel")]
        if usual:
            answers.append(Answer(f"Arrive at {usual}", partial(go, usual), "primary"))
        self._answers = list(map(self.closing, answers))

    def draw(self, gui: Gui) -> None:
        state, grid = self._state, self._state.terrain.grid
        body = self.frame(gui, f"Take the party to {state.map.title}", gui.rect.size, self._answers)
        gui.text(cut_top(body, gui.px(22), gui.gap), _HINT, colour=theme.MUTED)
        body = body.clip(gui.rect)
        if body.width < 1 or body.height < 1:
            return
        surface = gui.surface.subsurface(body)
        camera = Camera.fitting(grid.extent, surface.get_rect())
        self._scene.draw_map(surface, camera, state)
        self._scene.draw_figures(surface, camera, state)
        at = self._usual
        if gui.pointer and body.collidepoint(gui.pointer):
            cell = grid.cell_at(camera.panned(*body.topleft).to_mat(gui.pointer))
            if cell in grid:
                gui.area(body, partial(self._leave, partial(self._go, at := cell)))
        if at:
            ExitMark(at, f"Arrive at {at}").draw(Previews(surface, camera, state, gui.scale))
