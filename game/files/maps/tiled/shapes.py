"""Objects' outlines."""

import math
from itertools import pairwise

from pytmx import TiledObject

from game.files.maps.tiled.art import turned
from game.files.maps.tiled.contents import Contents, points_of
from game.files.maps.tiled.geometry import Pixel
from game.grid.grid import HALF, Grid, LatticePoint

_STEPS_A_QUARTER = 6


def outline(thing: TiledObject, contents: Contents) -> list[Pixel]:
    """An object's corners in its layer. A closed shape repeats the first; a point has one."""
    left, top, width, height = contents.box(thing)
    right, bottom = left + width, top + height
    if points := points_of(thing):
        points += points[: thing.Shape == "polygon"]
    elif thing.Shape == "point" or not (width or height):
        points = [(0, 0)]
    elif not (width and height):
        points = [(left, top), (right, bottom)]
    elif thing.Shape in ("ellipse", "capsule"):
        points = _rounded(width, height, thing.Shape == "capsule")
    else:
        points = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    corners = (turned(point, thing.rotation) for point in points)
    return [(thing.x + x, thing.y + y) for x, y in corners]


def fill_work(contents: Contents, grid: Grid) -> float:
    """About how many cells must be looked at to fill every shape, found without doing so."""
    (across, down), work = contents.geometry.pitch, 0.0
    for thing in (thing for layer in contents.layers for thing in layer.objects):
        corners = outline(thing, contents)
        if corners[0] == corners[-1]:
            xs, ys = zip(*corners, strict=True)
            rows = sum(min(grid.height, abs(a - b) / down) for a, b in pairwise(ys)) / 2
            work += rows * min(grid.width, (max(xs) - min(xs)) / across)
    return work


def _rounded(width: float, height: float, is_capsule: bool) -> list[Pixel]:
    across, down = (min(width, height) / 2,) * 2 if is_capsule else (width / 2, height / 2)
    middles = [
        (width - across, height - down),
        (across, height - down),
        (across, down),
        (width - across, down),
    ]
    points = [
        (x + across * math.cos(angle), y + down * math.sin(angle))
        for quarter, (x, y) in enumerate(middles)
        for step in range(_STEPS_A_QUARTER + 1)
        for angle in [(quarter + step / _STEPS_A_QUARTER) * math.pi / 2]
    ]
    return [*points, points[0]]


def lies_on_squares(grid: Grid, ring: tuple[LatticePoint, ...]) -> bool:
    """Whether an outline runs along the lines of a square grid."""
    on_corners = all(x % (2 * HALF) == y % (2 * HALF) == 0 for x, y in ring)
    return (
        not grid.is_hex
        and on_corners
        and all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(ring))
    )


def long_axis(grid: Grid, ring: tuple[LatticePoint, ...]) -> tuple[tuple[LatticePoint, ...], float]:
    """The line down the middle of a rectangle, and the rectangle's thickness in cells."""
    a, b, c, d = (grid.to_point(corner) for corner in ring[:4])
    if math.dist(a, b) > math.dist(b, c):
        a, b, c, d = d, a, b, c
    ends = (((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for p, q in ((a, b), (c, d)))
    return tuple(map(grid.to_lattice, ends)), math.dist(a, b)
