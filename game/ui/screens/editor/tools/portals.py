"""Putting doors and windows in walls."""

from game.board.terrain import Barrier, BarrierKind, Ground
from game.draw.primitives import regions, theme
from game.grid.cells import Cell, Point
from game.grid.grid import LatticePoint
from game.ui.kit.gui import Gui
from game.ui.screens.editor import overlay
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import barriers, picking
from game.ui.screens.editor.panel import Panel
from game.ui.screens.editor.tools.selection import add_selection
from game.ui.screens.editor.tools.tool import Tool
from game.ui.screens.editor.tools.walls import add_drawing_options

_WALL_REACH = 0.35


class DoorTool(Tool):
    label, icon, key = "Door", "door", "D"
    kind: BarrierKind = "door"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._start: LatticePoint | None = None
        self._end: LatticePoint | None = None

    def hint(self) -> str:
        return f"Click a wall for a {self.kind} one cell wide, or drag along it for any width."

    def _portal_at(self, point: Point) -> int | None:
        terrain = self.context.terrain
        pick = picking.barrier_at(terrain, point, _WALL_REACH)
        return pick.barrier if pick and barriers.is_portal(terrain.barriers[pick.barrier]) else None

    def _solid_at(self, point: Point) -> Cell | None:
        terrain = self.context.terrain
        cell = terrain.grid.cell_at(point)
        return cell if cell in terrain.grid and terrain.ground_at(cell) == Ground.WALL else None

    def _span_at(self, point: Point) -> picking.Span | None:
        terrain = self.context.terrain
        if terrain.grid.cell_at(point) in terrain.grid or picking.barrier_at(
            terrain, point, _WALL_REACH
        ):
            return picking.opening_at(terrain, point)
        return None

    def press(self, point: Point, clicks: int) -> bool:
        self._start = self.context.snap(point)
        return True

    def drag(self, point: Point) -> None:
        self._end = self.context.snap(point)

    def release(self, point: Point, dragged: bool) -> None:
        context, start, end = self.context, self._start, self._end
        self.stop()
        if start and end and start != end:
            self._add((start, end))
        elif (index := self._portal_at(point)) is not None:
            context.choose(barrier=index)
        elif cell := self._solid_at(point):
            context.commit(barriers.pierce(context.terrain, cell, self._portal(())))
            context.choose(barrier=self._portal_at(context.draft.grid.centre(cell)))
        elif span := self._span_at(point):
            self._add(span)

    def _portal(self, points: tuple[LatticePoint, ...]) -> Barrier:
        return Barrier(self.kind, points, sketched=self.context.sketches)

    def _add(self, span: picking.Span) -> None:
        context = self.context
        context.commit(barriers.add_portal(context.terrain, self._portal(span)))
        context.choose(barrier=len(context.terrain.barriers) - 1)

    def stop(self) -> None:
        self._start = self._end = None

    def draw(self, gui: Gui, point: Point | None) -> None:
        context, colour = self.context, overlay.BARRIER_COLOURS[self.kind]
        if self._start and self._end:
            self._show(gui, (self._start, self._end))
        elif point is None or self._portal_at(point) is not None:
            return
        elif cell := self._solid_at(point):
            tint = theme.faded(colour, 0.4)
            regions.region(gui.surface, context.camera, context.draft.grid, [cell], tint, colour)
        elif span := self._span_at(point):
            self._show(gui, span)

    def _show(self, gui: Gui, span: picking.Span) -> None:
        a, b = map(self.context.pixel, span)
        overlay.draw_lines(gui.surface, [(a, b)], overlay.BARRIER_COLOURS[self.kind], gui.px(7))

    def options(self, panel: Panel) -> None:
        add_drawing_options(panel, self.context)
        add_selection(panel, self.context)


class WindowTool(DoorTool):
    label, icon, key = "Window", "window", "N"
    kind = "window"
