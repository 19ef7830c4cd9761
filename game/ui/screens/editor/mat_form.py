"""Asking for a blank mat's grid."""

from collections.abc import Callable
from typing import Any

from game.grid.grid import Grid, Layout
from game.ui.kit.form import Choice, Form, Number
from game.ui.screens.editor.model.grid_alignment import MOST_LINES

LAYOUTS: dict[Layout, str] = {
    "square": "Squares",
    "pointy-odd": "Hex rows",
    "pointy-even": "Hex rows, first indented",
    "flat-odd": "Hex columns",
    "flat-even": "Hex columns, first lowered",
}
_USUAL: tuple[Layout, ...] = ("square", "pointy-odd", "flat-odd")


def mat_form(title: str, submit: str, grid: Grid, on_grid: Callable[[Grid], object]) -> Form:
    def done(typed: dict[str, Any]) -> None:
        on_grid(Grid(**typed))

    layouts = {layout: LAYOUTS[layout] for layout in (*_USUAL, grid.layout)}
    fields = (
        Choice("layout", "Grid", layouts, grid.layout),
        Number("width", "Columns", grid.width, 1, MOST_LINES),
        Number("height", "Rows", grid.height, 1, MOST_LINES),
    )
    return Form(title, fields, done, submit=submit, message="One cell is 5 ft.")
