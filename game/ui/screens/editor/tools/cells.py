"""The base of the tools that paint cells, with a brush or as a rectangle."""

from functools import partial

from game.board.terrain import Terrain
from game.draw.primitives import regions, theme
from game.grid.cells import Cell, Point
from game.ui.kit.gui import Gui
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model.painting import block_cells, brush_cells, trail
from game.ui.screens.editor.panel import Panel
from game.ui.screens.editor.tools.tool import Tool

_LARGEST_BRUSH = 9


class CellTool(Tool):
    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self.is_brush = True
        self._size = 1
        self._from: Point = (0, 0)
        self._cells: set[Cell] = set()

    def painted(self, cells: set[Cell]) -> Terrain:
        """The terrain after a stroke over these cells."""
        raise NotImplementedError

    def press(self, point: Point, clicks: int) -> bool:
        self._from, self._cells = point, set()
        self.drag(point)
        return True

    def drag(self, point: Point) -> None:
        grid = self.context.draft.grid
        if self.is_brush:
            for each in trail(self._from, point, 0.3):
                self._cells |= brush_cells(grid, each, self._size)
            self._from = point
        else:
            self._cells = block_cells(grid, self._from, point)
        self.context.preview(self.painted(self._cells))

    def release(self, point: Point, dragged: bool) -> None:
        self.context.commit(self.context.draft.terrain)

    def draw(self, gui: Gui, point: Point | None) -> None:
        grid = self.context.draft.grid
        if point:
            cells = brush_cells(grid, point, self._size if self.is_brush else 1)
            tint = theme.faded(theme.WHITE, 0.15)
            regions.region(gui.surface, self.context.camera, grid, cells, tint, theme.WHITE)

    def _resize(self, size: int) -> None:
        self._size = min(_LARGEST_BRUSH, max(1, size))

    def add_brush_options(self, panel: Panel) -> None:
        gui, shapes_ = panel.gui, {True: "Brush", False: "Rectangle"}
        panel.segmented(shapes_, self.is_brush, partial(setattr, self, "is_brush"))
        if self.is_brush:
            gui.bind("[", partial(self._resize, self._size - 1), "Smaller brush")
            gui.bind("]", partial(self._resize, self._size + 1), "Larger brush")
            panel.labelled(
                "Brush size",
                lambda rect: gui.stepper(
                    rect, self._size, self._resize, low=1, high=_LARGEST_BRUSH
                ),
            )
