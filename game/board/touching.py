"""Whether steps touch segments, many at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.board.segments import Bools


def side(dx: Any, dy: Any, x: Any, y: Any) -> Any:
    """1, 0 or -1 for the side of a direction on which a point lies."""
    return np.sign(dx * y - dy * x)


def nudged_side(dx: Any, dy: Any, x: Any, y: Any) -> Any:
    """The side of a centre, which counts as nudged as it does for sight, so is never 0."""
    exact = side(dx, dy, x, y)
    return np.where(exact != 0, exact, _nudge(dx, dy))


def _nudge(dx: Any, dy: Any) -> Any:
    return np.where(dy != 0, -np.sign(dy), np.sign(dx))


def touches(ends: NDArray[Any], dx: Any, dy: Any, nudged: Any) -> Bools:
    """Whether the line from (0, 0) to (dx, dy) touches each segment.

    A line that is `nudged` is moved a hair, so it either crosses a segment or misses it.
    """
    px, py, qx, qy = np.moveaxis(ends, -1, 0)
    p, q = side(dx, dy, px, py), side(dx, dy, qx, qy)
    wall = qx - px, qy - py
    between = nudged_side(*wall, -px, -py) != nudged_side(*wall, dx - px, dy - py)
    away = -_nudge(dx, dy)
    crosses = between & (np.where(p != 0, p, away) != np.where(q != 0, q, away))
    along = px * dx + py * dy
    lies_along = (p == 0) & (q == 0) & (along > 0) & (along < dx * dx + dy * dy)
    touched: Bools = np.where(nudged, crosses, (between & (p * q <= 0)) | lies_along)
    return touched
