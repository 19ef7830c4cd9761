"""Rubbing out figures, markers, walls and painted ground."""

from itertools import pairwise
from typing import Literal

from game.board.terrain import Ground
from game.draw.primitives import regions, theme
from game.grid.cells import Point
from game.ui.kit.gui import Gui
from game.ui.screens.editor import overlay
from game.ui.screens.editor.model import barriers, markers, picking, roster
from game.ui.screens.editor.model.painting import trail, with_paint
from game.ui.screens.editor.tools.tool import Tool
from game.ui.screens.editor.widgets import Panel

_Target = Literal["lines", "figures", "markers", "ground"]


class Eraser(Tool):
    label, icon, key = "Erase", "eraser", "E"
    _target: _Target | None = None
    _last: Point = (0, 0)

    def hint(self) -> str:
        return "Click or drag over what should go. What turns red is what a click erases."

    def _target_at(self, point: Point) -> _Target:
        context = self.context
        cell = context.draft.grid.cell_at(point)
        if cell not in context.draft.grid or picking.barrier_at(
            context.terrain, point, context.reach
        ):
            return "lines"
        if not context.in_battle and roster.figure_at(context.state, cell):
            return "figures"
        if markers.marker_at(context.markers(), cell):
            return "markers"
        is_marked = context.terrain.ground_at(cell) or context.terrain.height_at(cell)
        return "ground" if is_marked else "lines"

    def _picks(self, point: Point) -> list[picking.Pick]:
        """The nearest segment, and any that lie on top of it, as where two rooms share a wall."""
        terrain = self.context.draft.terrain
        pick = picking.barrier_at(terrain, point, self.context.reach)
        if pick is None or picking.joint_at(terrain, pick.point, 1e-6):
            return [pick] if pick else []
        return picking.segments_near(terrain, pick.point, 1e-6) or [pick]

    def press(self, point: Point, clicks: int) -> bool:
        self._target, self._last = self._target_at(point), point
        self._rub(point)
        return True

    def drag(self, point: Point) -> None:
        for each in trail(self._last, point, self.context.reach)[1:]:
            self._rub(each)
        self._last = point

    def _rub(self, point: Point) -> None:
        context, draft = self.context, self.context.draft
        cell = draft.grid.cell_at(point)
        if self._target == "lines":
            context.preview(barriers.erase(draft.terrain, self._picks(point)))
        elif self._target == "ground" and cell in draft.grid:
            # What lies on raised ground goes first, and the ground itself at a second stroke.
            is_bare = not context.terrain.ground_at(cell)
            terrain = draft.terrain.with_heights({cell: 0}) if is_bare else draft.terrain
            context.preview(with_paint(terrain, {cell}, Ground.FLOOR, False))
        elif self._target == "markers" and (marker := markers.marker_at(context.markers(), cell)):
            context.preview(markers.swap(draft.terrain, marker, None))
        elif self._target == "figures" and (figure := roster.figure_at(draft.state, cell)):
            context.history.preview(draft.with_state(roster.remove(draft.state, figure)))

    def release(self, point: Point, dragged: bool) -> None:
        self.context.history.commit(self.context.draft)
        self.stop()

    def stop(self) -> None:
        self._target = None

    def draw(self, gui: Gui, point: Point | None) -> None:
        if point is None:
            return
        context, draft = self.context, self.context.draft
        if (self._target or self._target_at(point)) != "lines":
            cells, tint = [draft.grid.cell_at(point)], theme.faded(theme.BAD, 0.4)
            regions.region(gui.surface, context.camera, draft.grid, cells, tint, theme.BAD)
            return
        for pick in self._picks(point):
            barrier = draft.terrain.barriers[pick.barrier]
            segments = list(pairwise(map(context.pixel, barrier.points)))
            is_whole = barrier.solid or barriers.is_portal(barrier)
            doomed = segments if is_whole else [segments[pick.segment]]
            overlay.draw_lines(gui.surface, doomed, theme.BAD, gui.px(5))

    def options(self, panel: Panel) -> None:
        panel.note("A drag erases one kind of thing: the kind that it starts on, or else walls.")
