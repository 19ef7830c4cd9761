"""Drawing walls, a line at a time or a room at a time."""

from functools import partial
from itertools import pairwise

from game.board.terrain import Barrier, BarrierKind
from game.draw.primitives import shapes, theme
from game.grid.cells import CELL_FEET, Point
from game.grid.grid import LatticePoint
from game.ui.kit.gui import Gui
from game.ui.screens.editor import overlay
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import barriers
from game.ui.screens.editor.model.painting import block_cells
from game.ui.screens.editor.panel import Button, Panel
from game.ui.screens.editor.tools.selection import FORMS, SKETCHED
from game.ui.screens.editor.tools.tool import Tool

_KINDS: tuple[BarrierKind, ...] = ("wall", "cover", "impassable")


def add_drawing_options(panel: Panel, context: EditorContext) -> None:
    free = "Wall ends catch the pointer either way. Hold Shift to place a point freely."
    panel.checkbox("Snap to the grid", context.snaps, partial(setattr, context, "snaps"), free)
    sketch = partial(setattr, context, "sketches")
    panel.checkbox("Draw new ones in play", context.sketches, sketch, SKETCHED)


class _WallDrawingTool(Tool):
    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._kind: BarrierKind = "wall"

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

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._start: Point | None = None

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
