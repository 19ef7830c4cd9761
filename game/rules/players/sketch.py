"""As much of the GM's drawing as lies on ground that the players know."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from game.battle.model.sketch import MOST_STROKES, Stroke, curve_of, in_dots, public
from game.grid.cells import Point, between
from game.grid.grid import Grid
from game.rules.visibility.fog_of_war import Cells

_STEP = 0.1
"""In cells. A stroke is cut this near to the edge of what is known."""


def known_sketch(strokes: tuple[Stroke, ...], grid: Grid, known: Cells) -> tuple[Stroke, ...]:
    pieces: list[Stroke] = []
    for stroke in public(strokes):
        is_known = known.ravel()[_traced(stroke, grid)[1]]
        if is_known.all():
            pieces.append(stroke)
        elif is_known.any():
            pieces += _pieces(stroke, grid, is_known.tobytes())
    return tuple(pieces)


@lru_cache(MOST_STROKES)
def _traced(stroke: Stroke, grid: Grid) -> tuple[list[Point], NDArray[np.intp]]:
    """Points close together along it, and the cell of each, counted in reading order."""
    points = [*_along(curve_of(stroke))]
    xs, ys = np.array([*map(grid.cell_at, points)]).T
    return points, ys.clip(0, grid.height - 1) * grid.width + xs.clip(0, grid.width - 1)


def _along(curve: tuple[Point, ...]) -> Iterator[Point]:
    for a, b in pairwise(curve):
        steps = math.ceil(math.dist(a, b) / _STEP)
        yield from (between(a, b, step / steps) for step in range(steps))
    yield curve[-1]


@lru_cache(MOST_STROKES)
def _pieces(stroke: Stroke, grid: Grid, is_known: bytes) -> list[Stroke]:
    runs = groupby(zip(_traced(stroke, grid)[0], is_known, strict=True), lambda pair: pair[1])
    return [Stroke(tuple(in_dots(p) for p, _ in run), stroke.ink) for shown, run in runs if shown]
