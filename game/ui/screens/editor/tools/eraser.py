"""Rubbing out figures, walls and painted ground."""

from itertools import pairwise
from typing import Literal

from game.board.terrain import Ground
from game.draw.primitives import regions, theme
from game.grid.cells import Point
from game.ui.kit.gui import Gui
from game.ui.screens.editor import overlay
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import barriers, picking, roster
from game.ui.screens.editor.model.painting import trail, with_paint
from game.ui.screens.editor.panel import Panel
from game.ui.screens.editor.tools.tool import Tool

_Target = Literal["lines", "figures", "ground"]


class Eraser(Tool):
    label, icon, key = "Erase", "eraser", "E"

    def __init__(self, bench: EditorContext) -> None:
        super().__init__(bench)
        self._target: _Target | None = None
        self._last: Point = (0, 0)

    def hint(self) -> str:
        return "Click or drag over what should go. What turns red is what a click erases."

    def _target_at(self, point: Point) -> _Target:
        bench = self.bench
        cell = bench.draft.grid.cell_at(point)
        if cell not in bench.draft.grid or picking.barrier_at(bench.terrain, point, bench.reach):
            return "lines"
        if not bench.in_battle and roster.figure_at(bench.state, cell):
            return "figures"
        return "ground" if bench.terrain.ground_at(cell) else "lines"

    def _picks(self, point: Point) -> list[picking.Pick]:
        """The nearest segment, and any that lie on top of it, as where two rooms share a wall."""
        terrain = self.bench.draft.terrain
        pick = picking.barrier_at(terrain, point, self.bench.reach)
        if pick is None or picking.joint_at(terrain, pick.point, 1e-6):
            return [pick] if pick else []
        return picking.segments_near(terrain, pick.point, 1e-6) or [pick]

    def press(self, point: Point, clicks: int) -> bool:
        self._target, self._last = self._target_at(point), point
        self._rub(point)
        return True

    def drag(self, point: Point) -> None:
        for each in trail(self._last, point, self.bench.reach)[1:]:
            self._rub(each)
        self._last = point

    def _rub(self, point: Point) -> None:
        bench, draft = self.bench, self.bench.draft
        cell = draft.grid.cell_at(point)
        if self._target == "lines":
            bench.preview(barriers.erase(draft.terrain, self._picks(point)))
        elif self._target == "ground" and cell in draft.grid:
            bench.preview(with_paint(draft.terrain, {cell}, Ground.FLOOR, False))
        elif self._target == "figures" and (figure := roster.figure_at(draft.state, cell)):
            bench.history.preview(draft.with_state(roster.remove(draft.state, figure)))

    def release(self, point: Point, dragged: bool) -> None:
        self.bench.history.commit(self.bench.draft)
        self.stop()

    def stop(self) -> None:
        self._target = None

    def draw(self, gui: Gui, point: Point | None) -> None:
        if point is None:
            return
        bench, draft = self.bench, self.bench.draft
        if (self._target or self._target_at(point)) != "lines":
            cells, tint = [draft.grid.cell_at(point)], theme.faded(theme.BAD, 0.4)
            regions.region(gui.surface, bench.camera, draft.grid, cells, tint, theme.BAD)
            return
        for pick in self._picks(point):
            barrier = draft.terrain.barriers[pick.barrier]
            segments = list(pairwise(map(bench.pixel, barrier.points)))
            is_whole = barrier.solid or barriers.is_portal(barrier)
            doomed = segments if is_whole else [segments[pick.segment]]
            overlay.draw_lines(gui.surface, doomed, theme.BAD, gui.px(5))

    def options(self, panel: Panel) -> None:
        panel.note("A drag erases one kind of thing: the kind that it starts on, or else walls.")
