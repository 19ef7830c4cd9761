"""Maps that are one picture with a grid laid over it."""

import math
import re
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import structs

from game.board.terrain import Terrain
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.images import LARGEST_PICTURE, PictureError, checked_size, size_of, upright
from game.files.maps.drawn_grid.lines import Reading, Shape
from game.files.maps.drawn_grid.picture import grids_drawn_on
from game.files.maps.game_map import (
    MOST_CELLS,
    WHITE,
    GameMap,
    MapArt,
    Sprite,
    Stamp,
    StampLayer,
    checked_grid,
    picture_key,
)
from game.files.maps.line_art import is_line_art
from game.files.names import tidy_name
from game.grid.grid import Grid, Layout

_CELL_COUNTS = re.compile(r"(?<!\d)(\d{1,4})[ _]*[x×][ _]*(\d{1,4})(?!\d|[ _]*px)", re.IGNORECASE)
_PIXELS_A_CELL = re.compile(r"(?<![\dx×])(\d{2,3})[ _-]*(?:ppi|dpi|ppg|pps|px)", re.IGNORECASE)
_COLUMNS = re.compile(r"\[ *([5-9]|[1-9]\d\d?) *\]")
"""A smaller number in brackets is that of a copy or a floor."""
_SCREEN_SHAPES = ((4, 3), (16, 9), (16, 10), (21, 9))
_MOST_NAMED_CELLS = 250
"""Larger numbers in a name are pixels."""
_SMALLEST_CELL = 8
_USUAL_CELLS = (140, 70, 100, 150, 200, 256, 128, 72, 300, 50, 64, 96, 48, 32, 16)
"""Pixels a cell that map makers export at, the likeliest first."""
_FEWEST_USUAL = 8
_HEX_ROW = math.sqrt(3) / 2
_LAYOUTS: dict[Shape, Layout] = {"square": "square", "pointy": "pointy-odd", "flat": "flat-odd"}
_OTHER_STAGGER: dict[Layout, Layout] = {
    "pointy-odd": "pointy-even", "pointy-even": "pointy-odd",
    "flat-odd": "flat-even", "flat-even": "flat-odd",
}  # fmt: skip

_SURE, _LIKELY = 0.5, 0.3
"""The confidence at which a reading needs no warning, and at which it beats a guess by size."""
_WHOLE_ODDS, _USUAL_ODDS = 2.0, 1.5
"""How much likelier a reading is for whole cells from edge to edge, and for a usual size."""
_CLOSE = 0.025
"""In cells."""
_MOST_CHOICES = 4
_FEWEST_OFFERED = 4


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

    def from_corner(self, layout: Layout) -> tuple[Layout, "Placement"]:
        """The same lines, counted from the cell nearest to the picture's corner."""
        steps = list(self.pitch)
        if layout != "square":
            # Half a cell along the stagger, or one line across it, gives the other stagger.
            steps[layout.startswith("flat")] /= 2
        moves = [round(self.offset[i] / steps[i]) for i in (0, 1)]
        x, y = (self.offset[i] - moves[i] * steps[i] for i in (0, 1))
        layout = _OTHER_STAGGER.get(layout, "square") if sum(moves) % 2 else layout
        return layout, Placement(self.pitch, (x, y))


class GridChoice(NamedTuple):
    """A grid that a picture may have, and what it is known from."""

    grid: Grid
    placement: Placement
    source: Literal["name", "lines", "size"]
    confidence: float

    @property
    def is_sure(self) -> bool:
        return self.confidence >= _SURE

    @property
    def label(self) -> str:
        return (
            f"{self.grid.width} × {self.grid.height} {'hexes' if self.grid.is_hex else 'squares'}"
        )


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


def grid_choices(content: bytes, name: str = "") -> list[GridChoice]:
    """A picture's likeliest grids, best first. Slow for a new picture. Raises PictureError."""
    size = size_of(content)
    drawn = _weighed(grids_drawn_on(content), size)
    named = _by_name(name, size)
    if named and drawn and drawn[0].is_sure and _may_mean(named, name, drawn[0].grid.is_hex):
        first = drawn[0]
    elif named:
        first = named if _is_exact(named, name, size) else _checked(named, drawn)
    else:
        first = drawn[0] if drawn and drawn[0].confidence >= _LIKELY else _guessed(drawn, size)
    drawn = [each for each in drawn if min(each.grid.extent) >= _FEWEST_OFFERED]
    # Whole cells of a usual size are worth a look even on a picture that shows no lines.
    others = [*filter(None, [named]), *drawn[: _MOST_CHOICES - 1], _by_size(size), *drawn]
    choices: dict[str, GridChoice] = {}
    for each in (first, *others):
        if each.source != "size" or not first.is_sure:
            choices.setdefault(each.label, each)
    return list(choices.values())[:_MOST_CHOICES]


def _weighed(readings: tuple[Reading, ...], size: tuple[int, int]) -> list[GridChoice]:
    """The best first, with their confidence shared out afresh by how maps are usually exported."""
    choices = []
    for shape, pitch, offset, odds in readings:
        layout, placement = Placement(pitch, offset).from_corner(_LAYOUTS[shape])
        grid = placement.grid_over(size, layout)
        filled = Placement(pitch).grid_over(size, layout)
        whole = _filling(filled, size)
        ends = (placement.offset[i] + pitch[i] * size[i] / whole.pitch[i] - size[i] for i in (0, 1))
        if shape == "square" and max(map(abs, (*placement.offset, *ends))) < _CLOSE * pitch[0]:
            grid, placement, odds = filled, whole, odds * _WHOLE_ODDS
        elif shape == "square" and odds < _LIKELY and _is_whole(pitch, size):
            # Floors repeat with the cells, though their lines need not be on the cells' sides.
            grid, placement = filled, whole
        if any(abs(placement.scale(layout)[0] - usual) < 0.2 for usual in _USUAL_CELLS):
            odds *= _USUAL_ODDS
        choices.append(GridChoice(grid, placement, "lines", odds))
    share = sum(each.confidence for each in readings) / (sum(c.confidence for c in choices) or 1)
    choices = [each._replace(confidence=each.confidence * share) for each in choices]
    return sorted(choices, key=lambda each: -each.confidence)


def _checked(named: GridChoice, drawn: list[GridChoice]) -> GridChoice:
    """The size of cell that a name gives, unless the picture has plainly been resized since.

    Lines of that size say where the cells start, since it may have been cropped.
    """
    if not drawn or drawn[0].confidence < _LIKELY:
        return named
    cell = named.placement.pitch[0]
    cells = [each.placement.scale(each.grid.layout)[0] for each in drawn]
    tiles = max(cell / cells[0], cells[0] / cell)
    if abs(tiles / round(tiles) - 1) > _CLOSE:
        return drawn[0] if drawn[0].is_sure else named
    alike = (each for each, side in zip(drawn, cells, strict=True) if abs(side / cell - 1) < _CLOSE)
    return next(alike, named)._replace(confidence=1)


def _guessed(drawn: list[GridChoice], size: tuple[int, int]) -> GridChoice:
    """For a picture that shows no grid: whole cells, of a usual size or else of its floors'."""
    by_size = _by_size(size)
    whole = (
        each
        for each in drawn
        if each.placement == _filling(each.grid, size) and max(each.grid.extent) >= _FEWEST_USUAL
    )
    return by_size if by_size.placement.pitch[0] in _USUAL_CELLS else next(whole, by_size)


def _is_whole(pitch: tuple[float, float], size: tuple[int, int]) -> bool:
    return all(abs(math.remainder(size[i] / pitch[i], 1)) < _CLOSE for i in (0, 1))


def _filling(grid: Grid, size: tuple[int, int]) -> Placement:
    return Placement((size[0] / grid.width, size[1] / grid.height))


def _squares(pitch: float, size: tuple[int, int]) -> tuple[Grid, Placement]:
    placement = Placement((pitch, pitch))
    return placement.grid_over(size, "square"), placement


def _by_name(name: str, size: tuple[int, int]) -> GridChoice | None:
    if grid := grid_from_name(name, size):
        return GridChoice(grid, _filling(grid, size), "name", 1)
    pitches = [size[0] / int(match[1]) for match in _COLUMNS.finditer(name)]
    pitches += [int(match[1]) for match in _PIXELS_A_CELL.finditer(name)]
    fitting = (pitch for pitch in pitches if _SMALLEST_CELL <= pitch <= min(size) / 2)
    return next((GridChoice(*_squares(pitch, size), "name", 1) for pitch in fitting), None)


def _is_exact(named: GridChoice, name: str, size: tuple[int, int]) -> bool:
    """Columns and rows that make true squares are obeyed, so that renaming mends any grid."""
    return bool(grid_from_name(name, size)) and math.isclose(*named.placement.pitch, rel_tol=0.01)


def _may_mean(named: GridChoice, name: str, is_hex: bool) -> bool:
    """Whether the name leaves room for another drawn grid: it speaks of the hexes that are drawn,
    or its numbers may be only the shape of a screen."""
    counts = named.grid.width, named.grid.height
    is_a_shape = bool(_CELL_COUNTS.search(name)) and counts in _SCREEN_SHAPES
    return is_a_shape or (is_hex and "hex" in name.lower())


def _by_size(size: tuple[int, int]) -> GridChoice:
    whole = (
        pitch
        for pitch in _USUAL_CELLS
        if all(side % pitch == 0 and _FEWEST_USUAL <= side // pitch <= 100 for side in size)
    )
    return GridChoice(*_squares(next(whole, max(_SMALLEST_CELL, max(size) / 30)), size), "size", 0)


def open_picture(path: Path) -> GameMap:
    """The picture under its likeliest grid."""
    content = upright(read_bytes(path, LARGEST_PICTURE))
    size = picture_size(content, path, checked=False)
    choice = _by_name(path.stem, size)
    if not (choice and _is_exact(choice, path.stem, size)) or _may_mean(choice, path.stem, True):
        try:
            choice = grid_choices(content, path.stem)[0]
        except PictureError as error:
            raise FileError(path, str(error)) from None
    return _opened(path, content, choice)


def open_picture_unseen(path: Path) -> GameMap:
    """Under the grid that its name or its size gives, whatever is drawn on it or its EXIF says.

    Scenarios name cells of this grid, so it is part of their format and must never change.
    """
    content = read_bytes(path, LARGEST_PICTURE)
    size = picture_size(content, path, checked=False)
    return _opened(path, content, _by_name(_COLUMNS.sub("[]", path.stem), size) or _by_size(size))


def _opened(path: Path, content: bytes, choice: GridChoice) -> GameMap:
    doubt = (
        f"the grid is a guess, {choice.label.replace('×', 'by')}: line it up in the editor, or "
        f"put the right size in the file's name, as in '{path.stem} 22x30'"
    )
    made = picture_map(content, choice.grid, choice.placement, path)
    if is_line_art(content):
        made = replace(made, art=structs.replace(made.art, background=WHITE))
    name, warnings = title_of(tidy_name(path.stem)), () if choice.is_sure else (doubt,)
    return replace(made, name=name, source=path, warnings=warnings, grid_guessed=True)


def with_grid(bare: GameMap, choice: GridChoice) -> GameMap:
    """A picture that has been opened, under another of its grids."""
    scale, origin = choice.placement.scale(choice.grid.layout), choice.placement.offset
    art = structs.replace(bare.art, scale=scale, origin=origin)
    return replace(bare, terrain=Terrain.open_floor(choice.grid), art=art)


def title_of(stem: str) -> str:
    """A file's name without the measurements in it.

    >>> title_of("crypt 22x30"), title_of("Old_Keep [50 x 50] (70ppi)"), title_of("22x30")
    ('Crypt', 'Old Keep', '22x30')
    """
    bare = _PIXELS_A_CELL.sub("", _CELL_COUNTS.sub("", _COLUMNS.sub("", stem))).replace("_", " ")
    title = " ".join(re.sub(r"[\[(][ ,-]*[\])]", "", bare).split()).strip(" ,-") or stem
    return title[:1].upper() + title[1:]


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
