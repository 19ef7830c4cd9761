"""Lines as other programs draw them, made into lines on the lattice of a map."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from game.grid.cells import Point
from game.grid.grid import Grid, LatticePoint

Line = tuple[LatticePoint, ...]

_WIDEST_SOLID = 4
"""Cells. An object's outline that is any wider may be a cave or a tree top, with room inside."""


def is_ring(points: Sequence[LatticePoint]) -> bool:
    return len(points) > 3 and points[0] == points[-1]


def length_of(points: Line, grid: Grid) -> float:
    """In cells."""
    return sum(math.dist(grid.to_point(a), grid.to_point(b)) for a, b in pairwise(points))


def joined(segments: Iterable[Line]) -> list[Line]:
    """Segments put end to end wherever just two meet. One that is given twice counts once."""
    once = dict.fromkeys(min(segment, segment[::-1]) for segment in segments)
    others: dict[LatticePoint, list[LatticePoint]] = defaultdict(list)
    for a, b in once:
        others[a].append(b)
        others[b].append(a)
    lines, left = [], set(once)

    def onwards(line: list[LatticePoint]) -> list[LatticePoint]:
        while len(near := others[line[-1]]) == 2:
            following = near[near[0] == line[-2]]
            if (step := (min(line[-1], following), max(line[-1], following))) not in left:
                break
            left.remove(step)
            line.append(following)
        return line

    for segment in once:
        if segment in left:
            left.remove(segment)
            lines.append(tuple(onwards(onwards(list(segment))[::-1])[::-1]))
    return lines


def is_pillar(points: Line, grid: Grid, widest: float = _WIDEST_SOLID) -> bool:
    """Whether it is a closed outline with no room inside."""
    spans = [max(axis) - min(axis) for axis in zip(*points, strict=True)]
    return is_ring(points) and max(grid.to_point((spans[0], spans[1]))) <= widest


def pieces_on(line: list[Point], grid: Grid) -> Iterator[Line]:
    """The stretches of a line that lie on the map, without steps of no length."""
    piece: list[LatticePoint] = []
    for a, b in pairwise(line):
        ends = [grid.to_lattice(end) for end in _clipped(a, b, grid.extent)]
        if not ends or ends[0] == ends[1]:
            continue
        if piece and piece[-1] != ends[0]:
            yield tuple(piece)
            piece = []
        piece += ends[1:] if piece else ends
    if piece:
        yield tuple(piece)


def _clipped(a: Point, b: Point, extent: Point) -> list[Point]:
    """The ends of the part of a segment that is on the map, if there is one."""
    enters, leaves = 0.0, 1.0
    for start, end, limit in zip(a, b, extent, strict=True):
        if start != end:
            first, last = sorted((-start / (end - start), (limit - start) / (end - start)))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not 0 <= start <= limit:
            return []
    if enters > leaves:
        return []
    along = [(a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])) for t in (enters, leaves)]
    return [along[0], b if leaves == 1 else along[1]]
