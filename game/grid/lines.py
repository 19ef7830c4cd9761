"""The distance from a point to a line between two others, for one or for arrays of them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Point

_Floats: TypeAlias = NDArray[np.float64]
Points: TypeAlias = tuple[float | _Floats, float | _Floats]
"""An x and a y, which broadcast against each other and against the other points."""


def nearest_on_line(point: Points, a: Points, b: Points) -> tuple[_Floats, _Floats]:
    """The nearest place to `point` between `a` and `b`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / np.maximum(dx * dx + dy * dy, 1e-12)
    along = along.clip(0, 1)
    return a[0] + along * dx, a[1] + along * dy


def distance_to_line(point: Points, a: Points, b: Points) -> _Floats:
    """Past an end, it is the distance to that end.

    >>> distance_to_line((np.array([2, 7, -4]), 4), (0, 0), (4, 0)).round(2).tolist()
    [4.0, 5.0, 5.66]
    >>> float(distance_to_line((4, 5), (1, 1), (1, 1)))
    5.0
    """
    x, y = nearest_on_line(point, a, b)
    return np.hypot(point[0] - x, point[1] - y)


def is_inside(point: tuple[_Floats, _Floats], outline: Sequence[Point]) -> NDArray[np.bool_]:
    """Whether a closed outline holds each point."""
    x, y = point
    inside = np.zeros(np.broadcast(x, y).shape, np.bool_)
    for (ax, ay), (bx, by) in pairwise(outline):
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return inside
