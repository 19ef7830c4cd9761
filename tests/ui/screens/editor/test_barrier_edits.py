import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.board.board import board_for
from game.board.terrain import Barrier, Terrain
from game.files.maps.welding import find_gaps
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.ui.screens.editor.model.barriers import add_portal, add_wall
from game.ui.screens.editor.model.picking import opening_at, segments_near

GRID = Grid("square", 15, 15)
MIDDLE = Cell(7, 7)


def round_point(radius, angle):
    return 7.5 + radius * math.cos(angle), 7.5 + radius * math.sin(angle)


def tower(radius, sides, turn=0.0):
    ring = [GRID.to_lattice(round_point(radius, turn + math.tau * i / sides)) for i in range(sides)]
    return Barrier("wall", (*ring, ring[0]))


def with_door(terrain, near):
    point = segments_near(terrain, near, 9)[0].point
    return add_portal(terrain, Barrier("door", opening_at(terrain, point)))


@settings(max_examples=40)
@given(st.integers(3, 60), st.floats(0, 6), st.floats(0, 6))
def test_a_door_in_any_slanting_or_curved_wall_leaves_no_leak(sides, turn, angle):
    walled = add_wall(Terrain.open_floor(GRID), tower(5, sides, turn))
    terrain = with_door(walled, round_point(5, angle))
    view = board_for(terrain).field_of_view(MIDDLE)
    assert not any(view[cell.y, cell.x] for cell in GRID.cells() if GRID.on_edge(cell))
    assert find_gaps(terrain) == ()
    (ax, ay), (bx, by) = map(GRID.to_point, terrain.barriers[-1].points)
    in_doorway = segments_near(terrain, ((ax + bx) / 2, (ay + by) / 2), 0.3)
    assert {terrain.barriers[pick.barrier].kind for pick in in_doorway} == {"door"}


@pytest.mark.parametrize(
    ("point", "ends"),
    [
        ((5.6, 3.05), ((6, 3), (6, 4))),  # Carelessly, beside a wall.
        ((3.2, 2.05), ((3, 2), (4, 2))),  # In a doorway, near its jamb.
        ((6.6, 4.03), ((6, 4), (7, 4))),  # Across a passage.
    ],
)
def test_a_click_puts_the_door_where_it_was_meant(point, ends):
    lines = [[(1, 2), (3, 2)], [(4, 2), (6, 2), (6, 6)], [(7, 2), (7, 6)]]
    walls = tuple(Barrier("wall", tuple(map(GRID.to_lattice, line))) for line in lines)
    assert tuple(map(GRID.to_point, opening_at(Terrain(GRID, bytes(225), walls), point))) == ends


def test_a_door_goes_through_both_faces_of_a_thick_wall():
    terrain = Terrain(GRID, bytes(225), (tower(5, 40), tower(5.2, 40)))
    terrain = with_door(terrain, (12.5, 7.5))
    assert not board_for(terrain).sees(MIDDLE, Cell(14, 7))
    assert board_for(terrain, frozenset(terrain.doors())).sees(MIDDLE, Cell(14, 7))
