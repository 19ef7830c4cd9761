"""The editor's small forms: a name, and a blank mat's grid."""

from collections.abc import Callable
from typing import Any

from game.files.toml import values
from game.grid.grid import Grid, Layout
from game.ui.kit.form import Choice, Form, Number, Text
from game.ui.screens.editor.model.draft import EditError
from game.ui.screens.editor.model.grid_alignment import MOST_LINES

LAYOUTS: dict[Layout, str] = {
    "square": "Squares",
    "pointy-odd": "Hex rows",
    "pointy-even": "Hex rows, first indented",
    "flat-odd": "Hex columns",
    "flat-even": "Hex columns, first lowered",
}
_USUAL: tuple[Layout, ...] = ("square", "pointy-odd", "flat-odd")


def name_form(title: str, name: str, on_name: Callable[[str], str | None]) -> Form:
    """`on_name` refuses by returning the reason, or by raising it as an EditError."""

    def submit(typed: dict[str, Any]) -> str | None:
        try:
            return on_name(parsed("Name", values.name, typed["name"]))
        except EditError as error:
            return str(error)

    return Form(title, [Text("name", "Name", name)], submit)


def parsed(label: str, parse: Callable[[object], str], typed: str) -> str:
    try:
        return parse(typed)
    except ValueError as error:
        raise EditError(f"{label}: {error}.") from None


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
