"""What lies under the pointer."""

import math
from itertools import pairwise

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.board.terrain import Barrier, DoorId
from game.draw.figures.tokens import base_width, centre_of
from game.draw.map.doors import DOOR_REACH, door_lines, open_leaves
from game.draw.primitives.nearby import barrier_boxes
from game.grid.cells import Point
from game.grid.footprints import BIG, TINY, footprint
from game.grid.grid import Grid
from game.grid.lines import distance_to_line

_DOOR_GRIP = 0.17


def figure_at(state: State, point: Point) -> Figure | None:
    """One who is standing, before one who has fallen. A tiny one, if the point is on its token."""
    grid = state.terrain.grid
    cell = grid.cell_at(point)
    there = (
        figure
        for figure in state.figures.values()
        if (figure.at == cell or figure.stats.size in BIG)
        and figure.is_on_mat
        and cell in footprint(grid, figure.cell, figure.stats.size)
    )

    def rank(figure: Figure) -> tuple[bool, float]:
        if figure.stats.size not in TINY:
            return figure.is_standing, 0
        return figure.is_standing, base_width(grid, figure.stats.size) / 2 - math.dist(
            point, centre_of(state, figure)
        )

    return max(there, key=rank, default=None)


def door_middle(grid: Grid, door: Barrier) -> Point:
    xs, ys = zip(*map(grid.to_point, door.points), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def door_at(state: State, point: Point) -> DoorId | None:
    """An open door that fills a cell is gripped by its edges, as its middle is floor.

    An open door is gripped by its leaf too, unless someone stands over that.
    """
    grid = state.terrain.grid
    near = barrier_boxes(state.terrain).near((point, point), DOOR_REACH)
    for key in (key for key in near if state.terrain.barriers[key].kind == "door"):
        door = state.terrain.barriers[key]
        shut_cell = door.solid and key not in state.open_doors
        if shut_cell and grid.cell_at(door_middle(grid, door)) == grid.cell_at(point):
            return key
        edges = list(pairwise(map(grid.to_point, door.points)))
        if key in state.open_doors and not ((over := figure_at(state, point)) and over.is_standing):
            edges += [leaf for line in door_lines(state.terrain, key) for leaf in open_leaves(line)]
        if any(distance_to_line(point, a, b) < _DOOR_GRIP for a, b in edges):
            return key
    return None
