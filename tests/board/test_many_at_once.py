"""The board's answers for arrays of nodes are its answers for single cells."""

import math
import random

import numpy as np

from game.board.board import board_for
from game.board.routes import Routes
from game.grid.cells import Cell
from tests.battles import on_every_layout
from tests.board.random_maps import random_map
from tests.boards import terrain_from

YARD = """
    ..#...
    .~#...
    ......
    ...#..
    ......
"""


def floor_of(layout):
    board = board_for(terrain_from(YARD, layout)[0])
    cells = list(filter(board.can_stand, board.grid.cells()))
    return board, cells, np.array(board.nodes.of_all(cells))


@on_every_layout
def test_cover_and_distance_between_many_cells(layout):
    board, cells, nodes = floor_of(layout)
    assert board.covers(nodes, nodes).tolist() == [
        [board.cover(a, b) for b in cells] for a in cells
    ]
    steps, diagonals = board.nodes.steps_apart(nodes, nodes)
    feet = [[board.grid.feet_between(a, b) for b in cells] for a in cells]
    assert (5 * (steps + diagonals // 2)).tolist() == feet


@on_every_layout
def test_the_feet_to_many_cells_are_infinite_out_of_reach(layout):
    board, cells, nodes = floor_of(layout)
    routes = board.routes(
        Cell(0, 0), "medium", odd=False, diagonals="5-10-5", blocked=[Cell(1, 0)], limit=10
    )
    reached = routes.reached()
    assert routes.feet_at(nodes).tolist() == [reached.get(cell, math.inf) for cell in cells]
    assert board.nodes.cells(routes.nodes_reached()) == list(reached)


def test_routes_end_where_they_are_told_to_stop():
    board = board_for(terrain_from("....", "square")[0])
    window = board.window(Cell(0, 0), "medium", "5", (), 30)
    window = window.stopping_at([Cell(2, 0)])
    assert list(Routes(window, False).reached().values()) == [0, 5, 10]


@on_every_layout
def test_sight_lines_agree_with_sight_between_each_pair(layout):
    rng = random.Random(layout)
    for _ in range(3):
        board = board_for(*random_map(rng, layout, side=9))
        cells = list(board.grid.cells())
        eyes, targets = ([cells[0], *rng.choices(cells, k=500)] for _ in range(2))
        lines = board.sight_lines(*(np.array(board.nodes.of_all(each)) for each in (eyes, targets)))
        assert lines.tolist() == list(map(board.sees, eyes, targets))
