"""Ranks the grids that may be drawn on a picture, from its pixels alone.

Floor tiles repeat as a grid does, so each candidate is judged by looking for a line along the
sides of its cells. A drawn grid has one on nearly all of them, whatever lies beneath.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.files.maps.drawn_grid.candidates import (
    FEWEST_CELLS,
    SMALLEST_CELL,
    Candidate,
    pointy_hexes,
    squares,
)
from game.files.maps.drawn_grid.lines import Reading, lines_along, sides, upright_lines

_FINENESS = 0.3
"""Every other line of a grid is a grid too, so a score rises by this power of the lines' count."""
_DECISIVENESS = 10
"""Confidence is shared out by this power of the scores."""
_SEEN = 0.15
"""The least strength that counts as a line."""
_LUCKY_LINES = 1.5
"""So many lines each way may lie on walls by chance, which tells against a coarse grid."""
_UNLINED, _LINED = 0.3, 0.65
"""The shares of sides with a line at which a grid is certainly not drawn, and certainly is."""
_PLAIN = 4
"""Grey levels within which a part of the picture is blank."""


class _Judged(NamedTuple):
    score: float
    share: float
    """Of the sides that have a line, in the way that has fewest, less what may be chance."""
    reading: Reading


def find_grids(grey: NDArray[np.uint8]) -> list[Reading]:
    """The likeliest first. `grey` is indexed `[y, x]`, and should be a few megapixels at most."""
    if min(grey.shape) <= FEWEST_CELLS * SMALLEST_CELL:
        return []
    turned = np.ascontiguousarray(grey.T)
    upright, level = upright_lines(grey), upright_lines(turned)
    found = [
        _judged(grey, each) for each in (*squares(upright, level), *pointy_hexes(grey, upright))
    ]
    flat = (_judged(turned, each) for each in pointy_hexes(turned, level))
    found += [each._replace(reading=each.reading.transposed()) for each in flat]
    ranked: list[_Judged] = []
    for each in sorted(found, reverse=True):
        if each.score > 0 and not any(_is_alike(each.reading, kept.reading) for kept in ranked):
            ranked.append(each)
    if not ranked:
        return []
    share = ranked[0].share / _share_painted(grey, max(ranked[0].reading.pitch))
    is_drawn = float(np.interp(share, (_UNLINED, _LINED), (0.01, 1)))
    weights = [(each.score / ranked[0].score) ** _DECISIVENESS for each in ranked]
    return [
        each.reading._replace(confidence=is_drawn * weight / sum(weights))
        for each, weight in zip(ranked, weights, strict=True)
    ]


def _judged(grey: NDArray[np.uint8], candidate: Candidate) -> _Judged:
    reading, ink = candidate
    strengths, shares = [], []
    for starts, step in sides(reading, grey.shape[::-1]):
        if len(starts) < 2:
            return _Judged(0, 0, reading)
        marks = ink * lines_along(grey, starts, step)[:, 0]
        votes = np.sign(marks) * (np.abs(marks) > _SEEN)
        strengths.append(max(0, float(marks.mean())))
        shares.append(max(0, float(votes.mean() - votes.std() / math.sqrt(len(votes)))))
    strength, share = (math.prod(each) ** (1 / len(each)) for each in (strengths, shares))
    lines = math.sqrt(grey.size / math.prod(reading.pitch))
    score = strength * share * (1 - _LUCKY_LINES / lines) * lines**_FINENESS
    return _Judged(score, min(shares) - _LUCKY_LINES / lines, reading)


def _is_alike(a: Reading, b: Reading) -> bool:
    return a.shape == b.shape and math.dist(a.pitch, b.pitch) < 0.015 * a.pitch[0]


def _share_painted(grey: NDArray[np.uint8], cell: float) -> float:
    """A dungeon's grid often stops at the blank round its rooms, which is not held against it."""
    side = math.ceil(cell)
    rows, columns = (length // side for length in grey.shape)
    blocks = grey[: rows * side, : columns * side].reshape(rows, side, columns, side)
    return max(0.4, float((np.ptp(blocks, axis=(1, 3)) > _PLAIN).mean()))
