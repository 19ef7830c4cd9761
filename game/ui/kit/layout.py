"""Dividing rectangles. All sizes are in pixels.

The `cut_` functions shrink the rect that they are given, by the strip and the gap after it.

>>> body = Rect(0, 0, 100, 100)
>>> cut_top(body, 20, gap=5), body
(Rect(0, 0, 100, 20), Rect(0, 25, 100, 75))
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from pygame import Rect


def cut_top(rect: Rect, height: int, gap: int = 0) -> Rect:
    strip = Rect(rect.left, rect.top, rect.width, min(height, rect.height))
    taken = min(height + gap, rect.height)
    rect.top += taken
    rect.height -= taken
    return strip


def cut_bottom(rect: Rect, height: int, gap: int = 0) -> Rect:
    height = min(height, rect.height)
    strip = Rect(rect.left, rect.bottom - height, rect.width, height)
    rect.height = max(0, rect.height - height - gap)
    return strip


def cut_left(rect: Rect, width: int, gap: int = 0) -> Rect:
    strip = Rect(rect.left, rect.top, min(width, rect.width), rect.height)
    taken = min(width + gap, rect.width)
    rect.left += taken
    rect.width -= taken
    return strip


def cut_right(rect: Rect, width: int, gap: int = 0) -> Rect:
    width = min(width, rect.width)
    strip = Rect(rect.right - width, rect.top, width, rect.height)
    rect.width = max(0, rect.width - width - gap)
    return strip


def columns(rect: Rect, shares: int | Sequence[float], gap: int = 0) -> list[Rect]:
    """So many equal columns, or columns in these proportions."""
    spans = _spans(rect.width, shares, gap)
    return [Rect(rect.left + start, rect.top, size, rect.height) for start, size in spans]


def rows(rect: Rect, shares: int | Sequence[float], gap: int = 0) -> list[Rect]:
    """So many equal rows, or rows in these proportions."""
    spans = _spans(rect.height, shares, gap)
    return [Rect(rect.left, rect.top + start, rect.width, size) for start, size in spans]


def _spans(length: int, shares: int | Sequence[float], gap: int) -> list[tuple[int, int]]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    room = length - gap * (len(weights) - 1)
    stops = [0, *(round(room * total / sum(weights)) for total in accumulate(weights))]
    return [(a + gap * index, b - a) for index, (a, b) in enumerate(pairwise(stops))]


def padded(rect: Rect, across: int, down: int | None = None) -> Rect:
    """A new rect, this far inside the given one."""
    down = across if down is None else down
    size = max(0, rect.width - 2 * across), max(0, rect.height - 2 * down)
    return Rect((rect.left + across, rect.top + down), size)


def centred(rect: Rect, width: int, height: int) -> Rect:
    """A new rect of this size in the middle of the given one."""
    return Rect(rect.centerx - width // 2, rect.centery - height // 2, width, height)
