"""What the GM has drawn on a map with the pen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import Literal, TypeAlias

from game.battle.model.data import Data
from game.grid.cells import Point, between
from game.grid.grid import Grid
from game.util.caching import remembers_last

Ink: TypeAlias = Literal["white", "yellow", "red", "blue", "black"]

DOTS = 200
"""To a cell. That is finer than a table's pixels."""
LONGEST_STROKE = 500
MOST_POINTS = 20_000
MOST_STROKES = 1000
"""These two are for each map."""
_WIDEST_BEND = 0.6
"""In cells, so that a corner stays one."""
_BEND = (0, 0.2, 0.4, 0.6, 0.8, 1)


class Stroke(Data):
    points: tuple[tuple[int, int], ...]
    """In `DOTS` from the mat's corner. One alone is a dot."""
    ink: Ink
    secret: bool = False
    """Only the GM sees it."""


def in_dots(point: Point) -> tuple[int, int]:
    return round(point[0] * DOTS), round(point[1] * DOTS)


@lru_cache(2 * MOST_STROKES)
def curve_of(stroke: Stroke) -> tuple[Point, ...]:
    """Its line on the mat, with each bend rounded. It has at least two points."""
    points = [(x / DOTS, y / DOTS) for x, y in stroke.points]
    bends = (_bend(a, b, c) for (a, b), (_, c) in pairwise(pairwise(points)))
    return points[0], *(point for bend in bends for point in bend), points[-1]


def _bend(before: Point, corner: Point, after: Point) -> Iterator[Point]:
    start, end = (
        between(corner, far, _WIDEST_BEND / max(2 * _WIDEST_BEND, dist(corner, far)))
        for far in (before, after)
    )
    return (between(between(start, corner, t), between(corner, end, t), t) for t in _BEND)


def sketch_fault(old: Sequence[Stroke], grid: Grid, new: Sequence[Stroke]) -> str | None:
    """Why a map could not hold the new strokes beside the old, if so."""
    strokes = *old, *new
    if len(strokes) > MOST_STROKES or sum(len(each.points) for each in strokes) > MOST_POINTS:
        return "this map holds no more drawing: erase some first"
    width, height = in_dots(grid.extent)
    for stroke in new:
        if not 0 < len(stroke.points) <= LONGEST_STROKE:
            return f"a stroke of the pen has 1 to {LONGEST_STROKE} points"
        if not all(0 <= x <= width and 0 <= y <= height for x, y in stroke.points):
            return "a stroke of the pen is off the map"
    return None


@remembers_last
def public(strokes: tuple[Stroke, ...], /) -> tuple[Stroke, ...]:
    return tuple(stroke for stroke in strokes if not stroke.secret)
