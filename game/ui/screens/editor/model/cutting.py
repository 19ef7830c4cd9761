"""Cutting an opening in a barrier, so that what is left still meets the opening's ends."""

import math
from itertools import groupby, pairwise

from msgspec.structs import replace

from game.board.terrain import Barrier
from game.grid.cells import Point
from game.grid.grid import Grid, LatticePoint
from game.ui.screens.editor.model.picking import Span

_STEEPEST = math.tan(math.radians(40))
_SLIVER = 0.01


def pieces(barrier: Barrier, runs: list[list[LatticePoint]]) -> list[Barrier]:
    """The barrier along each run that has any length."""
    lines = [tuple(point for point, _ in groupby(run)) for run in runs]
    return [replace(barrier, points=line, solid=False) for line in lines if len(line) > 1]


def cut(grid: Grid, barrier: Barrier, opening: Span, depth: float) -> list[Barrier]:
    """What is left without the parts that run along the opening, within `depth` cells of it."""
    ends = grid.to_point(opening[0]), grid.to_point(opening[1])

    def jamb(point: LatticePoint) -> LatticePoint:
        """The opening's end beside a point, or the point itself if neither is."""
        distance, end = min((math.dist(grid.to_point(point), grid.to_point(e)), e) for e in opening)
        return end if distance <= 1.5 * depth else point

    runs = [[barrier.points[0]]]
    for a, b in pairwise(barrier.points):
        shares = _overlap(grid.to_point(a), grid.to_point(b), ends, depth)
        if shares is None:
            runs[-1].append(b)
            continue
        enters, leaves = (
            (round(a[0] + (b[0] - a[0]) * share), round(a[1] + (b[1] - a[1]) * share))
            for share in shares
        )
        runs[-1].append(enters)
        runs.append([leaves, b])
    if len(runs) == 1:
        return [barrier]
    kept = []
    for index, run in enumerate(runs):
        if len(set(run)) > 1:
            before = [jamb(run[0])] if index else []
            after = [jamb(run[-1])] if index < len(runs) - 1 else []
            kept.append(before + run + after)
    return pieces(barrier, kept)


def _overlap(
    a: Point, b: Point, ends: tuple[Point, Point], depth: float
) -> tuple[float, float] | None:
    """From what share of the way from `a` to `b`, to what share, the segment is in the opening."""
    start, end = complex(*ends[0]), complex(*ends[1])
    width = abs(end - start)
    # In the opening's own frame, real parts run along it and imaginary parts across it.
    near, far = ((complex(*point) - start) * width / (end - start) for point in (a, b))
    way = far - near
    if abs(way.imag) >= _STEEPEST * abs(way.real):
        return None
    low, high = sorted((-near.real / way.real, (width - near.real) / way.real))
    low, high = max(0, low), min(1, high)
    is_sliver = (high - low) * abs(way) < _SLIVER and (low, high) != (0, 1)
    if is_sliver or max(abs((near + way * share).imag) for share in (low, high)) > depth:
        return None
    return low, high
