import weakref

import msgspec
import pytest

from game.board.board import board_for
from game.board.terrain import Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.boards import terrain_from


def test_a_board_is_built_once_for_each_state_of_the_doors():
    terrain, at = terrain_from("a+b")
    closed, opened = board_for(terrain), board_for(terrain, frozenset({0}))
    assert [board.sees(at["a"], at["b"]) for board in (closed, opened)] == [False, True]
    assert board_for(terrain, frozenset()) is closed


def test_a_reloaded_terrain_has_its_own_board():
    terrain, _ = terrain_from("a+b")
    reloaded = msgspec.json.decode(msgspec.json.encode(terrain), type=Terrain)
    assert board_for(terrain).terrain is terrain
    assert board_for(reloaded).terrain is reloaded


def test_old_boards_are_let_go():
    first = weakref.ref(board_for(terrain_from("a+b")[0]))
    for width in range(1, 20):
        board_for(Terrain.open_floor(Grid("square", width, 1)))
    assert first() is None


def test_only_a_door_can_be_open():
    terrain, at = terrain_from("a#b")
    assert not board_for(terrain, frozenset({-1, 0, 7})).sees(at["a"], at["b"])


@pytest.mark.parametrize("off", [Cell(-1, 0), Cell(3, 0), Cell(0, 10**9)])
def test_cells_off_the_map_are_unseen_and_out_of_reach(off):
    board, on = board_for(terrain_from("./.")[0]), Cell(0, 0)
    rules = {"odd": False, "diagonals": "5", "blocked": [off], "limit": 10**12}
    assert not board.can_stand(off)
    assert not board.sees(on, off)
    assert not board.field_of_view(off).any()
    assert board.doors_beside([off]) == ()
    assert board.routes(on, "medium", **rules).reached().get(off) is None
    with pytest.raises(ValueError, match="off the map"):
        board.routes(off, "medium", **rules)
