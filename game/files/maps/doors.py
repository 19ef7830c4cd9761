"""Makes one door of the several lines that an exporter may give for it."""

import math
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.board.terrain import Barrier
from game.grid.cells import Point
from game.grid.grid import Grid

_THICKEST = 0.45
"""Cells. Lines that are further apart are not the faces of one door."""
_SHORT = 0.6
"""Cells. A line this short is a door's edge or one leaf of it, and no door by itself."""
_TOUCHING = 0.12
_MOST_COMPARED = 2000


def single_doors(barriers: list[Barrier], grid: Grid) -> list[Barrier]:
    """With each door or window that is traced as an outline, or set in a frame, as one line.

    Each line would have to be opened by itself, and the far ones cannot be reached.
    """
    once = list({(b.kind, min(b.points, b.points[::-1])): b for b in barriers}.values())
    openings = [i for i, barrier in enumerate(once) if barrier.kind in ("door", "window")]
    if not 0 < len(openings) <= _MOST_COMPARED:
        return once
    for index in openings:
        once[index] = _flattened(once[index], grid)
    openings = [index for index in openings if len(once[index].points) == 2]
    ends = np.array([list(map(grid.to_point, once[i].points)) for i in openings]).reshape(-1, 2, 2)
    lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
    is_door = np.array([once[index].kind == "door" for index in openings])
    is_free, gone = np.ones(len(openings), bool), set[int]()
    for first in np.argsort(-lengths, kind="stable").tolist():
        if not is_free[first]:
            continue
        is_edge = (lengths < _SHORT) & (is_door == is_door[first])
        parts = _parts_of(first, ends, is_free, is_edge)
        is_free[parts] = False
        if len(parts) > 1:
            kept, *others = (openings[part] for part in parts)
            line = _middle_line(ends[parts].reshape(-1, 2), *ends[first])
            whole = _as_one([once[index] for index in (kept, *others)])
            once[kept] = replace(whole, points=tuple(map(grid.to_lattice, line)))
            gone.update(others)
    return [barrier for index, barrier in enumerate(once) if index not in gone]


def _flattened(opening: Barrier, grid: Grid) -> Barrier:
    """An outline that is given as one line, which doubles back, becomes its middle line."""
    corners = list(map(grid.to_point, opening.points))
    if len(corners) < 4 or math.dist(corners[0], corners[-1]) > _THICKEST:
        return opening
    start, end = np.array(max(pairwise(corners), key=lambda side: math.dist(*side)))
    _, across = _measured(np.array(corners), start, end)
    if np.ptp(across) > _THICKEST:
        return opening
    line = tuple(map(grid.to_lattice, _middle_line(np.array(corners), start, end)))
    return replace(opening, points=line) if line[0] != line[1] else opening


def _parts_of(
    first: int, ends: NDArray[np.float64], is_free: NDArray[np.bool_], is_edge: NDArray[np.bool_]
) -> list[int]:
    """The lines that lie along this one and overlap it, with the short ones that touch those."""
    along, across = _measured(ends, *ends[first])
    low, high = along.min(axis=1), along.max(axis=1)
    is_beside = is_free & (np.abs(across).max(axis=1) <= _THICKEST)
    is_part = np.arange(len(ends)) == first
    for _ in range(8):
        overlap = np.minimum(high, high[is_part].max()) - np.maximum(low, low[is_part].min())
        is_over = (overlap > _TOUCHING) & (overlap >= (high - low) / 3)
        is_new = is_beside & ~is_part & (is_over | (is_edge & (overlap >= -_TOUCHING)))
        if not is_new.any():
            break
        is_part |= is_new
    return [int(index) for index in np.flatnonzero(is_part)]


def _measured(
    points: NDArray[np.float64], start: NDArray[np.float64], end: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """How far each lies along a line from its start, and how far to one side."""
    x, y = (end - start) / math.dist(start, end)
    return (points - start) @ (x, y), (points - start) @ (-y, x)


def _middle_line(
    points: NDArray[np.float64], start: NDArray[np.float64], end: NDArray[np.float64]
) -> list[Point]:
    """From end to end of the points, parallel to a line. A knob or a hinge does not pull it."""
    along, across = _measured(points, start, end)
    x, y = (end - start) / math.dist(start, end)
    tips = across[(along <= along.min() + _TOUCHING) | (along >= along.max() - _TOUCHING)]
    aside = (tips.min() + tips.max()) / 2
    return [
        (float(start[0] + far * x - aside * y), float(start[1] + far * y + aside * x))
        for far in (along.min(), along.max())
    ]


def _as_one(parts: list[Barrier]) -> Barrier:
    """The part that stops the most, since a frame lets light through and its door does not."""
    return max(
        parts, key=lambda part: (part.kind == "door", not part.open, part.secret, part.locked)
    )
