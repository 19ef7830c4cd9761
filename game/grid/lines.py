"""The distance from a point to a line between two others, for one or for arrays of them."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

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
