"""How a map is cut into pages. Lengths are in the pixels of a page, of which a cell has `DPI`."""

import math
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.grid.cells import Cell
from game.grid.grid import Grid
from game.util.words import counted

DPI = 200
PAPERS = {"a4": (1654, 2339), "letter": (1700, 2200)}
MARGIN = DPI // 4
"""Left bare, since a home printer cannot reach it."""
GUTTER = DPI // 10
"""Round the map, for the trim marks."""
FOOTER = 84
OVERLAP = DPI // 5
MOST_PAGES = 200

_WALL = 0.3
"""How much is printed beyond the floor, in cells."""
_SHIFTS = (0.5, 0.25, 0.75, 0, 1)
"""Shares of the spare room to put before the map, the best first."""
_USE_LETTER = "BZ CA CL CO CR DO GT MX NI PA PH PR SV US VE"

Place: TypeAlias = tuple[int, int]
"""A page's row and column."""


class TooManyPagesError(ValueError):
    def __init__(self, grid: Grid) -> None:
        super().__init__(
            f"at an inch a cell, its {grid.width} by {grid.height} cells would take more than "
            f"{MOST_PAGES} pages, which is the most"
        )


@dataclass(frozen=True)
class Layout:
    paper: str
    is_landscape: bool
    corner: tuple[int, int]
    """Where on the map the first row and column begin."""
    places: tuple[Place, ...]
    """Of the pages that are printed, in reading order."""

    def __str__(self) -> str:
        return f"{counted(len(self.places), 'page')} of {self.paper.title()}, {self.orientation}"

    @property
    def orientation(self) -> str:
        return "landscape" if self.is_landscape else "portrait"

    @property
    def size(self) -> tuple[int, int]:
        short, long = PAPERS[self.paper]
        return (long, short) if self.is_landscape else (short, long)

    @property
    def window(self) -> Rect:
        """The part of a page that shows the map."""
        edge, (width, height) = MARGIN + GUTTER, self.size
        return Rect(edge, edge, width - 2 * edge, height - 2 * edge - FOOTER)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        rows, columns = zip(*self.places, strict=True)
        return max(rows) + 1, max(columns) + 1

    def part(self, place: Place) -> Rect:
        """The part of the map that a page shows."""
        (x, y), (width, height) = self.corner, self.window.size
        left, top = x + place[1] * (width - OVERLAP), y + place[0] * (height - OVERLAP)
        return Rect(left, top, width, height)

    def number(self, place: Place) -> int | None:
        return self.places.index(place) + 1 if place in self.places else None


def usual_paper() -> str:
    """That of the user's country."""
    countries = (each["country"] for each in pygame.system.get_pref_locales())
    return "letter" if next(filter(None, countries), "") in _USE_LETTER.split() else "a4"


def lay_out(grid: Grid, wanted: NDArray[np.bool_], paper: str) -> Layout:
    """The fewest pages that hold the `wanted` cells. Raises TooManyPagesError."""
    if wanted.sum() > MOST_PAGES * math.prod(PAPERS[paper]) / DPI**2:
        raise TooManyPagesError(grid)
    cells = (Cell(x, y) for y, x in np.argwhere(wanted).tolist())
    centres = np.array([*map(grid.centre, cells)])
    reach = np.ptp(grid.outline(Cell(0, 0)), axis=0) / 2 + _WALL
    corners = [centres + reach * way for way in product((-1, 1), repeat=2)]
    points = (np.concatenate(corners).clip(0, grid.extent) * DPI).round().astype(np.int64)
    layouts = (
        _covering(points, Layout(paper, is_landscape, (0, 0), ()), shift)
        for shift in product(_SHIFTS, repeat=2)
        for is_landscape in (False, True)
    )
    best = min(layouts, key=lambda each: len(each.places))
    if len(best.places) > MOST_PAGES:
        raise TooManyPagesError(grid)
    return best


def _covering(points: NDArray[np.int64], bare: Layout, shift: tuple[float, ...]) -> Layout:
    step, low = np.array(bare.window.size) - OVERLAP, points.min(axis=0)
    span = points.max(axis=0) - low
    counts = np.maximum(1, -(-(span - OVERLAP) // step))
    corner = low - ((counts * step + OVERLAP - span) * shift).astype(np.int64)
    columns, rows = ((points - corner - OVERLAP // 2) // step).clip(0, counts - 1).T
    across = int(counts[0])
    places = tuple(divmod(each, across) for each in np.unique(rows * across + columns).tolist())
    return Layout(bare.paper, bare.is_landscape, (int(corner[0]), int(corner[1])), places)
