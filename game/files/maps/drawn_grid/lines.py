"""Thin lines on a picture: where they run, and whether one lies along each side of a grid."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Shape: TypeAlias = Literal["square", "pointy", "flat"]
Pair: TypeAlias = tuple[float, float]
Floats: TypeAlias = NDArray[np.floating]

RUN = 4
"""Pixels that are averaged along a line, which joins up dots."""
_GAPS = (2, 4)
"""A line differs from what is this many pixels to either side of it."""
_REACH = max(_GAPS)
_FAINT = 2.0
"""In grey levels. Contrast well past this counts for little more, so that walls do not rule."""
_MOST_SIDES = 400
_MOST_SAMPLES = 40


class Reading(NamedTuple):
    """A grid that a picture may have, in its pixels."""

    shape: Shape
    pitch: Pair
    """From one column to the next, and from one row to the next."""
    offset: Pair
    """The top left corner of the rectangle round one of its cells."""
    confidence: float = 0.0
    """The confidences of a picture's readings add up to 1 at most."""

    def transposed(self) -> "Reading":
        other: dict[Shape, Shape] = {"square": "square", "pointy": "flat", "flat": "pointy"}
        return Reading(other[self.shape], self.pitch[::-1], self.offset[::-1], self.confidence)


def _darkness(values: Floats) -> Floats:
    """Along the last axis, less its ends: how much darker each value is than both its sides.

    It is negative if lighter than both, and 0 at a mere edge, such as that of a JPEG's block.
    """
    length = values.shape[-1] - 2 * _REACH
    on = values[..., _REACH:-_REACH]
    contrast = np.zeros_like(on)
    for gap in _GAPS:
        before, after = (values[..., _REACH + by :][..., :length] for by in (-gap, gap))
        contrast += np.clip(on, np.minimum(before, after), np.maximum(before, after)) - on
    softened: Floats = np.copysign(np.log1p(np.abs(contrast) / (_FAINT * len(_GAPS))), contrast)
    return softened


def upright_lines(grey: NDArray[np.uint8]) -> Floats:
    """How strongly a dark line runs down each column, for each `RUN` of rows."""
    height, width = grey.shape
    runs = grey[: height - height % RUN].reshape(-1, RUN, width).mean(axis=1, dtype=np.float32)
    return _darkness(np.pad(runs, ((0, 0), (_REACH, _REACH)), "edge"))


def sides(reading: Reading, size: Pair) -> Iterator[tuple[Floats, Floats]]:
    """For each way that cells' sides run, upright first: where some start, and the step to their
    ends. Hexes must be pointy."""
    pitch = np.array(reading.pitch)
    columns, rows = np.meshgrid(*(np.arange(-2, count + 2) for count in np.divide(size, pitch)))
    ways: list[tuple[Pair, Pair]] = [((0, 0), (0, 1)), ((0, 0), (1, 0))]
    if reading.shape != "square":
        columns = columns + rows % 2 / 2
        ways = [((0, 1 / 3), (0, 2 / 3)), ((0, 1 / 3), (0.5, -1 / 3)), ((0.5, 0), (0.5, 1 / 3))]
    corners = np.stack([columns.ravel(), rows.ravel()], axis=1)
    for start, step in ways:
        starts = (corners + start) * pitch + reading.offset
        ends = np.stack([starts, starts + step * pitch])
        inside = starts[((ends > _REACH) & (ends < np.subtract(size, _REACH))).all(axis=(0, 2))]
        # At random, since every so many would all be in a few columns.
        yield np.random.default_rng(0).permutation(inside)[:_MOST_SIDES], pitch * step


def lines_along(grey: NDArray[np.uint8], starts: Floats, step: Floats, slack: int = 0) -> Floats:
    """How strongly a dark line runs along each side, and at each pixel up to `slack` beside it."""
    length = math.hypot(*step)
    # From corner to corner, since some grids are only a dot at each.
    along = np.linspace(0, 1, min(_MOST_SAMPLES, math.ceil(length)), endpoint=False)
    aside = np.arange(-_REACH - slack, _REACH + slack + 1)[:, None] / length
    within = along * step[0] - aside * step[1], along * step[1] + aside * step[0]
    x, y = (
        (starts[:, axis, None, None] + within[axis]).astype(np.intp).clip(0, side - 1)
        for axis, side in enumerate(grey.shape[::-1])
    )
    return _darkness(grey[y, x].mean(axis=2, dtype=np.float32))
