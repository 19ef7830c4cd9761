"""Maps that are one picture with a grid laid over it."""

import math
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.board.terrain import Terrain
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.images import LARGEST_PICTURE, PictureError, checked_size, size_of
from game.files.maps.game_map import (
    MOST_CELLS,
    GameMap,
    MapArt,
    Sprite,
    Stamp,
    StampLayer,
    checked_grid,
    picture_key,
)
from game.files.names import tidy_name
from game.grid.grid import Grid, Layout

_CELL_COUNTS = re.compile(r"(?<!\d)(\d{1,4})[ _]*[x×][ _]*(\d{1,4})(?!\d|[ _]*px)", re.IGNORECASE)
_PIXELS_A_CELL = re.compile(r"(?<![\dx×])(\d{2,3})[ _-]*(?:ppi|dpi|ppg|pps|px)", re.IGNORECASE)
_MOST_NAMED_CELLS = 250
"""Larger numbers in a name are pixels."""
_SMALLEST_CELL = 8
_USUAL_CELLS = (140, 70, 100, 150, 200, 256, 128, 72, 300, 50, 64, 96, 48, 32, 16)
"""Pixels a cell that map makers export at, the likeliest first."""
_HEX_ROW = math.sqrt(3) / 2


class Placement(NamedTuple):
    """Where a grid lies on a picture, in the picture's pixels. Fractions are allowed."""

    pitch: tuple[float, float]
    """From one column to the next, and from one row to the next.

    Rows of regular pointy hexes, and columns of flat ones, are 0.866 of the other pitch apart.
    """
    offset: tuple[float, float] = (0.0, 0.0)
    """The top left corner of the rectangle that holds the grid, which may be off the picture."""

    def scale(self, layout: Layout) -> tuple[float, float]:
        """Pixels in one unit of true space."""
        across, down = _true_pitch(layout)
        return self.pitch[0] / across, self.pitch[1] / down

    @classmethod
    def of(cls, art: MapArt, layout: Layout) -> "Placement":
        """Where a map's grid lies on its art."""
        across, down = _true_pitch(layout)
        return cls((art.scale[0] * across, art.scale[1] * down), art.origin)

    def grid_over(self, size: tuple[int, int], layout: Layout) -> Grid:
        """The grid that covers a picture of this size, less any last line that is mostly off it."""
        columns, rows = (
            min(
                MOST_CELLS,
                max(1, round((size[axis] - self.offset[axis]) / self.pitch[axis] - lost)),
            )
            for axis, lost in enumerate(_stagger_loss(layout))
        )
        return Grid(layout, columns, rows)


def _true_pitch(layout: Layout) -> tuple[float, float]:
    return _HEX_ROW if layout.startswith("flat") else 1, _HEX_ROW if "pointy" in layout else 1


def _stagger_loss(layout: Layout) -> tuple[float, float]:
    """How much longer than its columns and rows a grid is, in pitches."""
    if layout == "square":
        return 0, 0
    return (1 / 3, 1 / 2) if layout.startswith("flat") else (1 / 2, 1 / 3)


def grid_from_name(name: str, size: tuple[int, int]) -> Grid | None:
    """The square grid that a file's name gives, if it gives one.

    Numbers that cannot be the cells of a picture of this size are passed over, and ones
    written height first are turned round.

    >>> grid_from_name("crypt 22x30.jpg", (2200, 3000))
    Grid(layout='square', width=22, height=30)
    """
    for match in _CELL_COUNTS.finditer(name):
        width, height = int(match[1]), int(match[2])
        if min(width, height) < 2 or max(width, height) > _MOST_NAMED_CELLS:
            continue
        for columns, rows in ((width, height), (height, width)):
            across, down = size[0] / columns, size[1] / rows
            if min(across, down) >= _SMALLEST_CELL and math.isclose(across, down, rel_tol=0.1):
                return Grid("square", columns, rows)
    return None


def open_picture(path: Path) -> GameMap:
    """The picture under the square grid that its name, or failing that its size, suggests."""
    content = read_bytes(path, LARGEST_PICTURE)
    size = picture_size(content, path, checked=False)
    if grid := grid_from_name(path.stem, size):
        placement = Placement((size[0] / grid.width, size[1] / grid.height))
        warnings = []
    else:
        pitch = _likely_pitch(path.stem, size)
        placement = Placement((pitch, pitch))
        grid = placement.grid_over(size, "square")
        warnings = [
            f"the grid is a guess, {grid.width} by {grid.height} squares: line it up in the "
            f"editor, or put the right size in the file's name, as in '{path.stem} 22x30'"
        ]
    made = picture_map(content, grid, placement, path)
    name = title_of(tidy_name(path.stem))
    return replace(made, name=name, source=path, warnings=tuple(warnings), grid_guessed=True)


def title_of(stem: str) -> str:
    """A file's name without the measurements in it.

    >>> title_of("crypt 22x30"), title_of("Old_Keep [50 x 50] (70ppi)"), title_of("22x30")
    ('Crypt', 'Old Keep', '22x30')
    """
    bare = _PIXELS_A_CELL.sub("", _CELL_COUNTS.sub("", stem)).replace("_", " ")
    title = " ".join(re.sub(r"[\[(][ ,-]*[\])]", "", bare).split()).strip(" ,-") or stem
    return title[:1].upper() + title[1:]


def _likely_pitch(name: str, size: tuple[int, int]) -> float:
    named = [int(match[1]) for match in _PIXELS_A_CELL.finditer(name)]
    whole = [
        pitch
        for pitch in _USUAL_CELLS
        if all(side % pitch == 0 and 8 <= side // pitch <= 100 for side in size)
    ]
    likely = [pitch for pitch in named if _SMALLEST_CELL <= pitch <= min(size) / 2] + whole
    return likely[0] if likely else max(_SMALLEST_CELL, max(size) / 30)


def picture_size(
    content: bytes, path: Path, place: str = "", checked: bool = True
) -> tuple[int, int]:
    """By its header alone, unless it is to be `checked` for damage, which is slow."""
    try:
        return checked_size(content) if checked else size_of(content)
    except PictureError as error:
        raise FileError(path, str(error), place) from None


def picture_map(
    content: bytes, grid: Grid, placement: Placement, path: Path = Path("the picture")
) -> GameMap:
    """Open floor over a picture. Raises FileError, naming `path`."""
    size = picture_size(content, path)
    checked_grid(path, grid.layout, grid.width, grid.height)
    if not all(0.01 <= pitch <= 20_000 for pitch in placement.pitch):
        raise FileError(path, "a cell cannot be {:g} by {:g} pixels".format(*placement.pitch))
    key = picture_key(content)
    art = MapArt(
        layers=(StampLayer(stamps=(Stamp(0, (1, 0, 0, 1, 0, 0)),)),),
        sprites=(Sprite(key, size),),
        pictures={key: content},
        scale=placement.scale(grid.layout),
        origin=placement.offset,
        canvas=(0, 0, *size),
    )
    return GameMap("Map", Terrain.open_floor(grid), art)
