"""The tools that draw walls and rooms, and put doors and windows in them."""

from functools import partial
from itertools import pairwise

from game.board.terrain import Barrier, BarrierKind, Ground
from game.draw.primitives import regions, shapes, theme
from game.grid.cells import CELL_FEET, Cell, Point
from game.grid.grid import LatticePoint
from game.ui.kit.gui import Gui
from game.ui.screens.editor import overlay
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import barriers, picking
from game.ui.screens.editor.model.painting import block_cells
from game.ui.screens.editor.tools.selection import FORMS, SKETCHED, add_selection
from game.ui.screens.editor.tools.tool import Tool
from game.ui.screens.editor.widgets import Button, Panel

_KINDS: tuple[BarrierKind, ...] = ("wall", "cover", "impassable")
_WALL_REACH = 0.35


def add_drawing_options(panel: Panel, context: EditorContext) -> None:
    free = "Wall ends catch the pointer either way. Hold Shift to place a point freely."
    panel.checkbox("Snap to the grid", context.snaps, partial(setattr, context, "snaps"), free)
    sketch = partial(setattr, context, "sketches")
    panel.checkbox("Draw new ones in play", context.sketches, sketch, SKETCHED)


class _WallDrawingTool(Tool):
    _kind: BarrierKind = "wall"

    def _build(self, *lines: tuple[LatticePoint, ...]) -> None:
        terrain = self.context.terrain
        for line in lines:
            wall = Barrier(self._kind, line, sketched=self.context.sketches)
            terrain = barriers.add_wall(terrain, wall)
        self.context.commit(terrain)

    def _show(self, gui: Gui, *lines: tuple[LatticePoint, ...]) -> None:
        segments = [each for line in lines for each in pairwise(map(self.context.pixel, line))]
        overlay.draw_lines(gui.surface, segments, theme.WHITE, gui.px(3))

    def options(self, panel: Panel) -> None:
        context = self.context
        kinds = {kind: FORMS[kind] for kind in _KINDS}
        panel.dropdown(kinds, self._kind, partial(setattr, self, "_kind"))
        add_drawing_options(panel, context)
        if any(each.sketched != context.sketches for each in context.terrain.barriers):
            label = "Draw all walls in play" if context.sketches else "Draw no walls in play"
            every = partial(barriers.all_sketched, context.terrain, context.sketches)
            panel.buttons(Button(label, lambda: context.commit(every())))


class WallTool(_WallDrawingTool):
    label, icon, key = "Wall", "wall", "W"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._line: list[LatticePoint] = []

    def hint(self) -> str:
        if self._line:
            return "Click the next corner. Double-click, right-click or press Esc to finish."
        return "Click corner after corner, or drag one wall. Hold Shift to leave the grid."

    def press(self, point: Point, clicks: int) -> bool:
        if clicks == 2:
            self.stop()
        elif not self._line:
            self._line = [self.context.snap(point)]
        return True

    def release(self, point: Point, dragged: bool) -> None:
        end = self.context.snap(point)
        if not self._line or end == self._line[-1]:
            return
        self._build((self._line[-1], end))
        is_over = end == self._line[0] or (dragged and len(self._line) == 1)
        self._line = [] if is_over else [*self._line, end]

    def stop(self) -> None:
        self._line = []

    def put_down(self) -> bool:
        was_drawing = bool(self._line)
        self.stop()
        return was_drawing

    def draw(self, gui: Gui, point: Point | None) -> None:
        if self._line:
            gui.bind("Enter", self.stop)
        if point:
            end = self.context.snap(point)
            self._show(gui, (*self._line[-1:], end))
            overlay.draw_handle(gui, self.context.pixel(end))


class RoomTool(_WallDrawingTool):
    label, icon, key = "Room", "room", "R"
    _start: Point | None = None

    def hint(self) -> str:
        return "Drag from one corner of the room to the opposite one."

    @property
    def _follows_hexes(self) -> bool:
        """Straight walls would run through the middles of hexes."""
        return self.context.draft.grid.is_hex and self.context.snaps

    def _lines(self, start: Point, end: Point) -> list[tuple[LatticePoint, ...]]:
        grid = self.context.draft.grid
        if self._follows_hexes:
            return barriers.outlines(grid, block_cells(grid, start, end))
        (left, top), (right, bottom) = self.context.snap(start), self.context.snap(end)
        if left == right or top == bottom:
            return [((left, top), (right, bottom))]
        return [((left, top), (right, top), (right, bottom), (left, bottom), (left, top))]

    def press(self, point: Point, clicks: int) -> bool:
        self._start = point
        return True

    def release(self, point: Point, dragged: bool) -> None:
        if self._start and dragged:
            self._build(*self._lines(self._start, point))
        self.stop()

    def stop(self) -> None:
        self._start = None

    def draw(self, gui: Gui, point: Point | None) -> None:
        if point is None:
            return
        context = self.context
        self._show(gui, *self._lines(self._start or point, point))
        if self._follows_hexes:
            return
        end = context.snap(point)
        overlay.draw_handle(gui, context.pixel(end))
        if self._start:
            a, b = map(context.draft.grid.to_point, (context.snap(self._start), end))
            size = " × ".join(str(round(abs(b[i] - a[i]) * CELL_FEET)) for i in (0, 1)) + " ft"
            middle = context.camera.to_screen(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))
            shapes.pill(gui.surface, size, middle, gui.px(theme.SMALL))


class DoorTool(Tool):
    label, icon, key = "Door", "door", "D"
    kind: BarrierKind = "door"
    _start: LatticePoint | None = None
    _end: LatticePoint | None = None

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
