"""The tools that paint cells with a brush or a rectangle: their base, and the ground tool."""

from functools import partial

from pygame import Rect

from game.board.terrain import Ground, Terrain
from game.draw.map.ground import draw_ground_marks
from game.draw.map.map_art import PARCHMENT
from game.draw.primitives import regions, theme
from game.draw.primitives.camera import Camera
from game.grid.cells import Cell, Point
from game.grid.grid import Grid
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, padded
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model.painting import block_cells, brush_cells, trail, with_paint
from game.ui.screens.editor.tools.tool import Tool
from game.ui.screens.editor.widgets import Panel

_LARGEST_BRUSH = 9
_RUSHING = "Half speed. Under siege, a save to rush across is {}."
_LOW = "A low obstacle, and difficult to cross."
_MARKED = "Clear this when tracing what the art already shows."
_GROUNDS = {
    Ground.DIFFICULT_EASY: ("Difficult, easy", _RUSHING.format("easy")),
    Ground.DIFFICULT: ("Difficult", _RUSHING.format("average")),
    Ground.DIFFICULT_HARD: ("Difficult, hard", _RUSHING.format("hard")),
    Ground.COVER_QUARTER: ("1/4 cover", _LOW),
    Ground.COVER_HALF: ("1/2 cover", _LOW),
    Ground.COVER_THREE_QUARTERS: ("3/4 cover", _LOW),
    Ground.IMPASSABLE: ("Impassable", "Blocks movement but not sight, like a pit."),
    Ground.WALL: ("Solid wall", "Blocks movement and sight."),
    Ground.FLOOR: ("Open floor", "Clears whatever was painted."),
    Ground.DIFFICULT_WATER: ("Shallow water", "Half speed, except to swimmers."),
    Ground.IMPASSABLE_WATER: ("Deep water", "Only swimmers and flyers cross it."),
}


class CellTool(Tool):
    is_brush = True
    _size = 1
    _from: Point
    _cells: set[Cell]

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


class GroundTool(CellTool):
    label, icon, key = "Ground", "brush", "G"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._ground = Ground.DIFFICULT
        self._sketches = True
        # All ground is marked on a blank mat, and so is any that changes in a battle.
        self._may_go_unseen = not (context.in_battle or context.draft.is_blank)

    def hint(self) -> str:
        name, meaning = _GROUNDS[self._ground]
        stroke = "over cells" if self.is_brush else "a rectangle"
        return f"Drag {stroke} to paint. {name}: {meaning[0].lower()}{meaning[1:]}"

    def painted(self, cells: set[Cell]) -> Terrain:
        sketched = self._sketches and self._may_go_unseen
        return with_paint(self.context.terrain, cells, self._ground, sketched)

    def options(self, panel: Panel) -> None:
        self.add_brush_options(panel)
        for ground, key in zip(_GROUNDS, "1234567890U", strict=True):
            panel.add(partial(self._row, panel.gui, ground, key), panel.gui.px(34), 1)
        if self._may_go_unseen:
            switch = partial(setattr, self, "_sketches")
            panel.checkbox("Mark new ground in play", self._sketches, switch, _MARKED)

    def _row(self, gui: Gui, ground: Ground, key: str, rect: Rect) -> None:
        (name, meaning), take = _GROUNDS[ground], partial(setattr, self, "_ground", ground)
        gui.bind(key, take)
        chosen = ground == self._ground
        if gui.area(rect, take, label=name, tooltip=meaning) or chosen:
            gui.box(rect, theme.RAISED, theme.ACCENT if chosen else None)
        inside = padded(rect, gui.px(3))
        swatch = cut_left(inside, inside.height, gui.px(10))
        gui.box(swatch, PARCHMENT, radius=0)
        camera = Camera(swatch.width, swatch.width, swatch.topleft)
        with gui.clipped(swatch):
            cell = Terrain(Grid("square", 1, 1), bytes([ground]))
            draw_ground_marks(gui.surface, camera, cell, inked=True)
        gui.text(inside, name, colour=theme.ACCENT if chosen else theme.TEXT)
        gui.key_cap(padded(inside, gui.px(4), 0), key)
