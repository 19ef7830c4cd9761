"""Revealing and hiding by the room and the rectangle."""

import pytest
from msgspec.structs import replace

from game.battle.model.fog import Fog, Veil
from game.board.markers import Markers, Note
from game.board.terrain import Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.ui.features.table.fog_shapes import cells_of, rectangle, room
from tests.battles import LAYOUTS, fight
from tests.table_window import TableWindow

ROOMS = """
    ###########
    #....#....#
    #.A..#..a.#
    #....#....#
    #....#....#
    ###########
"""


def veiled(window, veil):
    return cells_of(window.state.fog.array(window.state.terrain.grid) == veil)


@pytest.mark.parametrize("layout", LAYOUTS[:2])
def test_a_click_reveals_or_hides_the_room_that_was_shown_under_the_pointer(layout):
    with TableWindow.on(fight(ROOMS, layout)).open_table() as window:
        before, floor = window.picture(), {Cell(x, y) for x in range(6, 10) for y in range(1, 5)}
        window.key("V")
        window.hover("@H4")
        [mark] = window.screen.tool.marks(window.screen.point)
        window.click("@H4")
        assert floor <= veiled(window, Veil.REVEALED) == mark.changing
        assert min(x for x, _ in mark.cells) == 5
        assert len(window.table.showing.view.state.figures) == 2
        window.click("Hide")
        window.click("@H4")
        assert floor <= veiled(window, Veil.HIDDEN)
        assert window.table.showing.view.knows(Cell(5, 2)), "the party's side of the wall"
        window.key("Ctrl+Z")
        window.key("Ctrl+Z")
        assert window.picture() == before


def test_a_rectangle_is_dragged_and_on_open_ground_one_click_takes_it_back():
    with TableWindow.on(fight("A" + "." * 18 + "a" + "\n" + "\n".join(["." * 20] * 9))) as window:
        window.open_table(sight="30 ft").key("V")
        window.drag("@R8", "@M6", "@O5")
        box = {Cell(x, y) for x in range(14, 18) for y in range(4, 8)}
        assert veiled(window, Veil.REVEALED) == box
        window.click("Hide")
        window.click("@P6")
        assert veiled(window, Veil.HIDDEN) == box


@pytest.mark.parametrize("layout", LAYOUTS[1:])
def test_a_rectangle_of_hexes_has_no_gaps_and_holds_its_corners(layout):
    grid, a, b = Grid(layout, 12, 12), Cell(3, 2), Cell(7, 9)
    cells = cells_of(rectangle(grid, grid.centre(b), grid.centre(a)))
    assert {a, b} | {Cell(x, y) for x in range(4, 7) for y in range(3, 9)} <= cells
    assert all(2 <= x <= 8 and 1 <= y <= 10 for x, y in cells)


def test_with_no_walls_a_room_is_a_pins_cells_or_else_the_ground_nearby():
    bare, own = Terrain.open_floor(Grid("square", 30, 30)), (Cell(3, 3), Cell(4, 3))
    keyed = replace(bare, markers=Markers(notes=(Note(Cell(3, 3), "1", cells=own),)))
    assert cells_of(room(keyed, Fog(), Cell(4, 3), Veil.REVEALED)) == set(own)
    assert room(keyed, Fog(), Cell(20, 20), Veil.REVEALED).sum() == 13 * 13
    assert not room(keyed, Fog(), Cell(-1, 20), Veil.REVEALED).any()
