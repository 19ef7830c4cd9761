"""The tool that raises ground, and joins its levels with stairs."""

from functools import partial
from typing import Literal

from game.board.terrain import Terrain
from game.board.travel import CLIFF
from game.grid.cells import CELL_FEET, MOST_HEIGHT, Cell
from game.ui.screens.editor.model.painting import with_stairs, without_stairs
from game.ui.screens.editor.tools.cells import CellTool
from game.ui.screens.editor.widgets import Panel

_Stroke = Literal["raise", "stairs", "flatten"]
_STROKES: dict[_Stroke, str] = {"raise": "Raise", "stairs": "Stairs", "flatten": "Flatten"}
_MEANINGS: dict[_Stroke, str] = {
    "raise": f"Its edge is a ledge, which takes a climb. One of {CLIFF} ft or more stops walkers.",
    "stairs": "Stairs or a ramp join the levels beside them, at no cost.",
    "flatten": "Brings the ground down to the floor, and takes away stairs.",
}


class HeightTool(CellTool):
    label, icon, key = "Height", "stairs", "H"
    is_brush = False
    _stroke: _Stroke = "raise"
    _feet = 2 * CELL_FEET

    def hint(self) -> str:
        return {
            "raise": f"Drag over the ground that stands {self._feet} ft above the floor.",
            "stairs": "Drag over the cells at the foot of a ledge to make them stairs.",
            "flatten": "Drag over the ground to flatten.",
        }[self._stroke]

    def painted(self, cells: set[Cell]) -> Terrain:
        terrain = self.context.terrain
        if self._stroke == "stairs":
            return with_stairs(terrain, cells)
        if self._stroke == "flatten":
            return without_stairs(terrain.with_heights(dict.fromkeys(cells, 0)), cells)
        return terrain.with_heights(dict.fromkeys(cells, self._feet))

    def options(self, panel: Panel) -> None:
        panel.segmented(_STROKES, self._stroke, partial(setattr, self, "_stroke"))
        if self._stroke == "raise":
            stepper = partial(
                panel.gui.stepper, value=self._feet, on_change=partial(setattr, self, "_feet"),
                low=CELL_FEET, high=MOST_HEIGHT, step=CELL_FEET, unit="ft",
            )  # fmt: skip
            panel.labelled("Height", stepper)
        self.add_brush_options(panel)
        panel.note(_MEANINGS[self._stroke])
