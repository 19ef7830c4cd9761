"""Cells, their spreadsheet names, and the units that distances are given in."""

import re
from typing import Literal, NamedTuple, TypeAlias

Feet: TypeAlias = int
CELL_FEET: Feet = 5
MOST_HEIGHT: Feet = 500
"""Above the floor, for a figure or for raised ground."""

Diagonals: TypeAlias = Literal["5-10-5", "5"]

Point: TypeAlias = tuple[float, float]
"""A place on the mat, in cells (so in inches on the table) from its top left corner."""

_NAME = re.compile(r"([A-Z]{1,4})([1-9][0-9]{0,5})")


class Cell(NamedTuple):
    """A square or hex, by Tiled's column and row."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"


def column_name(x: int) -> str:
    """
    >>> column_name(0), column_name(27)
    ('A', 'AB')
    """
    name = ""
    while x >= 0:
        x, letter = divmod(x, 26)
        name = chr(ord("A") + letter) + name
        x -= 1
    return name


def parse_cell(name: str) -> Cell | None:
    """The cell with this name in any letter case, or None if it names none.

    >>> parse_cell(" ab4 ")
    Cell(x=27, y=3)
    """
    match = _NAME.fullmatch(name.strip().upper())
    if not match:
        return None
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return Cell(column - 1, int(match[2]) - 1)


def between(a: Point, b: Point, part: float) -> Point:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part
