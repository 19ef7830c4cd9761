"""The tool that darkens a map, places its lights and paints areas of another brightness."""

from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace

from game.board.markers import Brightness, Light
from game.board.terrain import Terrain
from game.draw.primitives import regions, theme
from game.grid.cells import Cell, Point
from game.rules.visibility import light
from game.ui.kit.gui import Gui
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model.markers import marker_at
from game.ui.screens.editor.model.painting import with_brightness
from game.ui.screens.editor.tools.cells import CellTool
from game.ui.screens.editor.tools.markers import change, light_rows
from game.ui.screens.editor.tools.select import SelectTool
from game.ui.screens.editor.tools.selection import add_selection
from game.ui.screens.editor.widgets import Panel

_LEVELS: dict[Brightness, str] = {"bright": "Bright", "dim": "Dim", "dark": "Dark"}
_PAINTS: dict[Brightness | None, str] = {None: "Clear"}
_PAINTS.update(_LEVELS.items())
_SHADES = {light.DIM: 0.38, light.DARK: 0.7}


class _Brush(CellTool):
    is_brush = False
    level: Brightness | None = "dark"

    def painted(self, cells: set[Cell]) -> Terrain:
        return with_brightness(self.context.terrain, cells, self.level)


@lru_cache(4)
def _cells_at(levels: bytes, width: int, level: int) -> frozenset[Cell]:
    places = np.flatnonzero(np.frombuffer(levels, np.uint8) == level).tolist()
    return frozenset(Cell(place % width, place // width) for place in places)


class LightTool(SelectTool):
    label, icon, key = "Light", "torch", "L"
    shows_areas = tuple(_LEVELS)

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._brush, self._paints = _Brush(context), False
        self._next = Light(Cell(0, 0))

    def hint(self) -> str:
        if not self._paints:
            return "Click to place a light, or drag one. It is dim to twice as far as it is bright."
        level = self._brush.level
        return f"Drag over the cells that are {level or 'as bright as the rest of the map'}."

    def press(self, point: Point, clicks: int) -> bool:
        context, cell = self.context, self.context.draft.grid.cell_at(point)
        if self._paints:
            return self._brush.press(point, clicks)
        context.choose(marker=marker_at(context.terrain.markers.lights, cell))
        if context.marker is None and cell in context.draft.grid:
            change(context, None, replace(self._next, cell=cell))
        return self.grab(point, 1)

    def drag(self, point: Point) -> None:
        (self._brush.drag if self._paints else super().drag)(point)

    def release(self, point: Point, dragged: bool) -> None:
        (self._brush.release if self._paints else super().release)(point, dragged)

    def draw_under(self, gui: Gui) -> None:
        draft, camera = self.context.draft, self.context.camera
        if light.has_darkness(draft.terrain):
            levels = light.levels_of(draft.state).tobytes()
            for level, strength in _SHADES.items():
                cells, shade = _cells_at(levels, draft.grid.width, level), (6, 8, 22)
                regions.region(gui.surface, camera, draft.grid, cells, theme.faded(shade, strength))

    def draw(self, gui: Gui, point: Point | None) -> None:
        if self._paints:
            self._brush.draw(gui, point)

    def options(self, panel: Panel) -> None:
        context = self.context
        panel.note("The whole map is")
        panel.segmented(_LEVELS, context.terrain.markers.light, self._set_brightness)
        panel.segmented({False: "Place lights", True: "Paint areas"}, self._paints, self._set_mode)
        if self._paints:
            panel.segmented(_PAINTS, self._brush.level, partial(setattr, self._brush, "level"))
            self._brush.add_brush_options(panel)
            return
        if not light.has_darkness(context.terrain):
            panel.note("Lights count only where the map is dim or dark.")
        if isinstance(chosen := context.marker, Light):
            self._next = chosen
            add_selection(panel, context)
        else:
            light_rows(panel, self._next, partial(setattr, self, "_next"))

    def _set_mode(self, paints: bool) -> None:
        self._paints = paints
        self.context.choose()

    def _set_brightness(self, level: Brightness) -> None:
        terrain = self.context.terrain
        self.context.commit(replace(terrain, markers=replace(terrain.markers, light=level)))
