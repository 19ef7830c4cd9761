"""Steps that several maps share: raising walls, flooding ground and dressing a meadow."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.files.maps.painting.pieces import AROUND, RUT_ANGLES, joint_name
from game.files.maps.painting.plan import Cell, Place, Plan, block
from game.files.maps.painting.tiled_xml import WALL, WINDOW, Mark


def thin_walls(
    plan: Plan, style: str, runs: list[list[Cell]], gaps: dict[tuple[Cell, Cell], Mark]
) -> None:
    """Walls from corner to corner, with doors and windows in the gaps, as both art and lines."""
    edges = {edge for run in runs for a, b in pairwise(run) for edge in _edges(a, b)}
    for (start, end), mark in gaps.items():
        plan.line(mark, start, end)
        glazing = "window" if style == "house" else "sill"
        for a, b in _edges(start, end):
            edges.remove((a, b))
            name = glazing if mark == WINDOW else "threshold"
            plan.put("Openings", f"{name}-{'n' if a[1] == b[1] else 'w'}", a)
    for x, y in sorted({corner for edge in edges for corner in edge}):
        joined = [tuple(sorted([(x, y), (x + dx, y + dy)])) in edges for dx, dy in AROUND]
        plan.put("Masonry", joint_name(style, joined), (x, y))
    while edges:
        start, end = min(edges)
        dx, dy = end[0] - start[0], end[1] - start[1]
        end = start
        while (edge := (end, (end[0] + dx, end[1] + dy))) in edges:
            edges.remove(edge)
            end = edge[1]
        plan.line(WALL, start, end)


def _edges(a: Cell, b: Cell) -> list[tuple[Cell, Cell]]:
    return list(pairwise(block(*min(a, b), *max(a, b))))


def solid_walls(plan: Plan, walls: Sequence[Cell], solid: Sequence[Cell]) -> None:
    """Masonry that fills its cells, and is faced wherever the next cell is not solid."""
    floor = set(plan.cells).difference(solid)
    for x, y in walls:
        joined = [(x + dx, y + dy) not in floor for dx, dy in AROUND]
        plan.put("Masonry", joint_name("masonry", joined), (x, y))


def flood(plan: Plan, water: Sequence[Cell], deep: Sequence[Cell]) -> None:
    plan.brush("Shore", "waterline", water)
    plan.brush("Shallows", "shallows", water)
    plan.brush("Deep water", "deep-water", deep)


def meadow(plan: Plan) -> None:
    """Grass everywhere, with broad patches of sun and shade."""
    plan.brush("Grass", "grass", plan.cells)
    plan.scatter("Dapple", {"sunlight": 22, "shade": 16}, plan.cells, scale=2.5)


def ruts(plan: Plan, *road: Place) -> None:
    """Wheel tracks along a road that runs from left to right, with its corners rounded."""
    points = rounded(road)
    last = points[0]
    for point in (between(a, b, n / 8) for a, b in pairwise(points) for n in range(8)):
        if math.dist(last, point) >= 0.55:
            heading = math.degrees(math.atan2(point[1] - last[1], point[0] - last[0]))
            angle = RUT_ANGLES[sum(heading > a + RUT_ANGLES.step / 2 for a in RUT_ANGLES[:-1])]
            plan.drop("Ruts", f"ruts {angle}", between(last, point, 0.5))
            last = point


def rounded(corners: Sequence[Place]) -> list[Place]:
    """A smooth line from the first to the last, which cuts the corners between."""
    points = list(corners)
    for _ in range(3):
        cut = [between(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
        points = [points[0], *cut, points[-1]]
    return points


def between(a: Place, b: Place, share: float) -> Place:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def great_trees(plan: Plan, trees: list[list[Cell]]) -> None:
    """Each tree's crown spreads over a clump of solid cells."""
    for n, cells in enumerate(trees):
        plan.put("Props", "thicket", *cells)
        name = "great-crown" if len(cells) > 4 else "golden-crown" if n % 4 == 1 else "crown"
        plan.drop("Crowns", name, plan.middle(*cells))
