"""Shows the GM a map that is new to the game, and asks where the party comes in."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.overlays.exits import ExitMark
from game.draw.overlays.previews import Previews
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.files.maps.game_map import GameMap, MapArt
from game.files.maps.pictures import GridChoice, with_grid
from game.grid.cells import Cell
from game.ui.forms.picture_grids import GridChoices
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_right, cut_top
from game.ui.kit.menu_item import Action

_HINT = "Click where the party arrives. The table shows nothing of this map until then."


class BarePicture(NamedTuple):
    """A map whose grid the GM may change first."""

    opened: GameMap
    reopen: Callable[[GameMap], object]
    line_up: Action


class ArrivalDialog(Dialog):
    def __init__(
        self,
        state: State,
        art: MapArt,
        pictures: Mapping[str, bytes],
        usual: Cell | None,
        go: Callable[[Cell], object],
        bare: BarePicture | None,
    ) -> None:
        """`usual` is where the map itself has them arrive."""
        self._state, self._usual, self._go = state, usual, go
        self._scene = Scene(art, state.terrain.grid, pictures, state.terrain)
        self._bare, self._choices, answers = bare, None, [Answer("Cancel")]
        if bare:
            (content,), source = art.pictures.values(), bare.opened.source
            self._choices = GridChoices(content, source.stem if source else "")
            answers.insert(0, Answer("Line up the grid…", bare.line_up))
        if usual:
            answers.append(Answer(f"Arrive at {usual}", partial(go, usual), "primary"))
        self._answers = list(map(self.closing, answers))

    def wake_in(self) -> float | None:
        return self._choices.wake_in() if self._choices else None

    def update(self, seconds: float) -> None:
        if self._choices:
            self._choices.update()

    def _draw_choices(self, gui: Gui, row: Rect, bare: BarePicture, choices: GridChoices) -> None:
        def choose(choice: GridChoice) -> None:
            self._leave(partial(bare.reopen, with_grid(bare.opened, choice)))

        for choice in reversed(choices.found):
            place = cut_right(row, gui.button_width(choice.label), gui.px(4))
            is_shown = choice.grid == self._state.terrain.grid
            gui.button(place, choice.label, partial(choose, choice), selected=is_shown)
        words, colour = choices.verdict()
        gui.text(row, words, colour=colour)

    def draw(self, gui: Gui) -> None:
        state, grid = self._state, self._state.terrain.grid
        body = self.frame(gui, f"Take the party to {state.map.title}", gui.rect.size, self._answers)
        gui.text(cut_top(body, gui.px(22), gui.gap), _HINT, colour=theme.MUTED)
        if self._bare and self._choices:
            self._draw_choices(gui, cut_bottom(body, gui.row, gui.gap), self._bare, self._choices)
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
