"""Finding leaks: what a cell can see, and walls that nearly meet."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from game.board.board import board_for
from game.draw.primitives import regions, shapes, theme
from game.files.maps.welding import Gap, find_gaps
from game.grid.cells import CELL_FEET, Cell, Point
from game.ui.kit.gui import Gui
from game.ui.screens.editor import overlay
from game.ui.screens.editor.model.barriers import close_gaps
from game.ui.screens.editor.tools.tool import Tool
from game.ui.screens.editor.widgets import Button, Panel

gaps_in = lru_cache(4)(find_gaps)

_RING = 13


class SightTool(Tool):
    label, icon, key = "Sight", "eye", "S"
    _shuts_doors = False

    def hint(self) -> str:
        return "Point at a cell to light what it can see. Light outside a closed room is a leak."

    def seen_from(self, cell: Cell) -> list[Cell]:
        state = self.context.state
        board = board_for(state.terrain, frozenset() if self._shuts_doors else state.open_doors)
        return [Cell(x, y) for y, x in np.argwhere(board.field_of_view(cell)).tolist()]

    def draw(self, gui: Gui, point: Point | None) -> None:
        grid, camera = self.context.draft.grid, self.context.camera
        if point and (cell := grid.cell_at(point)) in grid:
            gui.box(gui.rect, theme.faded(theme.BLACK, 0.35), radius=0)
            light = theme.faded((255, 244, 200), 0.35)
            regions.region(
                gui.surface, camera, grid, self.seen_from(cell), light, theme.WHITE, gui.px(1)
            )
            eye = camera.to_screen(grid.centre(cell))
            overlay.draw_handle(gui, eye, theme.WHITE, 11)
            gui.icon("eye", eye, 16, theme.INK)

    def options(self, panel: Panel) -> None:
        shut = partial(setattr, self, "_shuts_doors")
        panel.checkbox("As if all doors were shut", self._shuts_doors, shut)


class GapTool(Tool):
    label, icon, key = "Gaps", "search", "K"
    _index = 0

    @property
    def _gaps(self) -> tuple[Gap, ...]:
        return gaps_in(self.context.terrain)

    def hint(self) -> str:
        if not self._gaps:
            return "No wall stops just short of another."
        return "Each ring is a wall that stops just short of another. Click one to look at it."

    def press(self, point: Point, clicks: int) -> bool:
        reach = 1.5 * _RING * self.context.app.scale / self.context.camera.scale
        near = [(math.dist(_middle(gap), point), index) for index, gap in enumerate(self._gaps)]
        if near and min(near)[0] <= reach:
            self._visit(min(near)[1])
        return False

    def _visit(self, index: int) -> None:
        if gaps := self._gaps:
            self._index = index % len(gaps)
            self.context.close_in(_middle(gaps[self._index]))
        else:
            self.context.view.fit()

    def _close(self, gaps: Sequence[Gap]) -> None:
        self.context.commit(close_gaps(self.context.terrain, gaps))
        self._visit(self._index)

    def draw(self, gui: Gui, point: Point | None) -> None:
        camera = self.context.camera
        for index, gap in enumerate(self._gaps):
            a, b = map(camera.to_screen, gap)
            at, radius = camera.to_screen(_middle(gap)), gui.px(_RING) + math.dist(a, b) / 2
            is_current = index == self._index % len(self._gaps)
            overlay.draw_lines(gui.surface, [(a, b)], theme.BAD, gui.px(3))
            shapes.ring(gui.surface, at, radius + gui.px(1), theme.INK, gui.px(5))
            shapes.ring(
                gui.surface, at, radius, theme.WHITE if is_current else theme.BAD, gui.px(3)
            )

    def options(self, panel: Panel) -> None:
        gaps = self._gaps
        if not gaps:
            panel.note("There are no gaps.", theme.GOOD)
            return
        index = self._index % len(gaps)
        cell = self.context.draft.grid.cell_at(_middle(gaps[index]))
        inches = max(1, round(math.dist(*gaps[index]) * CELL_FEET * 12))
        panel.note("Sight can leak through a gap. Leave any that is meant, like an arrow slit.")
        panel.heading(f"Gap {index + 1} of {len(gaps)}: {inches} in, at {cell}")
        panel.buttons(
            Button("Previous", partial(self._visit, index - 1), key=","),
            Button("Look", partial(self._visit, index), key="L"),
            Button("Next", partial(self._visit, index + 1), key="."),
        )
        panel.buttons(
            Button("Close it", partial(self._close, [gaps[index]]), key="Enter"),
            Button("Close all", partial(self._close, gaps), key="Shift+Enter"),
        )


def _middle(gap: Gap) -> Point:
    (ax, ay), (bx, by) = gap
    return (ax + bx) / 2, (ay + by) / 2
