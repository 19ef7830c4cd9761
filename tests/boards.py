"""Maps for tests, drawn as a few lines of text."""

from game.board.terrain import Barrier, Ground, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid

GROUND = {
    ".": Ground.FLOOR,
    "+": Ground.FLOOR,
    "/": Ground.FLOOR,
    "#": Ground.WALL,
    "~": Ground.DIFFICULT,
    "1": Ground.COVER_QUARTER,
    "2": Ground.COVER_HALF,
    "3": Ground.COVER_THREE_QUARTERS,
    "=": Ground.WINDOW,
    "_": Ground.IMPASSABLE,
}


def terrain_from(text, layout="square", barriers=()):
    """The terrain in a picture, and the floor cells that letters name.

    `+` is a closed door tile and `/` an open one. The given barriers keep their indices, and
    door tiles follow them in reading order.
    """
    rows = ["".join(row.split()) for row in text.splitlines() if row.strip()]
    assert len({len(row) for row in rows}) == 1, "the rows differ in length"
    grid = Grid(layout, len(rows[0]), len(rows))
    marks = dict(zip(grid.cells(), "".join(rows), strict=True))
    ground = bytes(Ground.FLOOR if mark.isalpha() else GROUND[mark] for mark in marks.values())
    doors = [
        door_tile(grid, cell, open=mark == "/") for cell, mark in marks.items() if mark in "+/"
    ]
    named: dict[str, Cell] = {mark: cell for cell, mark in marks.items() if mark.isalpha()}
    return Terrain(grid, ground, (*barriers, *doors)), named


def door_tile(grid, cell, **flags):
    outline = grid.lattice_outline(cell)
    return Barrier("door", (*outline, outline[0]), solid=True, **flags)


def line(grid, kind, *points, **flags):
    """A barrier through points given in cells from the top left corner."""
    return Barrier(kind, tuple(grid.to_lattice(point) for point in points), **flags)
