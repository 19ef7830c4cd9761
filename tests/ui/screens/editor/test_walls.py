import pygame
import pytest
from msgspec.structs import replace

from game.board.board import board_for
from game.board.terrain import Barrier, Ground
from game.files.maps.game_map import GameMap, MapArt, blank_map
from game.grid.cells import Cell
from game.grid.grid import Grid


def seen(window, cell):
    terrain = window.terrain
    return int(board_for(terrain, terrain.doors_open_at_start()).field_of_view(cell).sum())


def room(window):
    window.key("R")
    window.stroke((2.1, 1.9), (5.9, 5.1))


def test_clicks_draw_one_wall_through_the_nearest_corners(window):
    window.blank().key("W")
    window.tap((1.1, 0.9), (4.2, 1.1), (3.9, 3.2))
    window.key("Esc")
    window.stroke((6, 1), (6.1, 4.9))
    window.tap((8, 7))
    assert window.lines() == [("wall", [(1, 1), (4, 1), (4, 3)]), ("wall", [(6, 1), (6, 5)])]
    assert all(barrier.sketched for barrier in window.terrain.barriers)


def test_shift_places_a_point_off_the_grid(window):
    window.blank().key("W")
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    try:
        window.stroke((1.3, 1.4), (4.6, 1.4))
    finally:
        pygame.key.set_mods(0)
    assert window.lines()[0][1][1] == pytest.approx((4.6, 1.4), abs=0.02)


def test_a_click_on_a_wall_makes_a_door_that_undo_takes_back(window):
    room(window.blank())
    walled = window.terrain
    window.key("D")
    window.tap((3.3, 2.1))
    with_door = window.terrain
    assert window.lines()[-1] == ("door", [(3, 2), (4, 2)])
    assert seen(window, Cell(3, 2)) == 12
    window.click("Open")
    assert board_for(window.terrain, window.context.state.open_doors).sees(Cell(3, 2), Cell(3, 0))
    window.key("Ctrl+Z")
    window.key("Ctrl+Z")
    assert window.terrain == walled
    window.key("Ctrl+Shift+Z")
    assert window.terrain == with_door


def test_a_door_can_be_locked_and_secret_or_become_a_window(window):
    room(window.blank())
    window.key("D")
    window.stroke((6, 2), (6, 4))
    window.click("Locked")
    window.click("Secret")
    door = window.terrain.barriers[-1]
    assert (door.locked, door.secret) == (True, True)
    window.tap((6, 3), button=pygame.BUTTON_RIGHT)
    window.click("Window")
    assert window.terrain.barriers[-1] == Barrier("window", door.points, sketched=True)


def test_a_room_drawn_against_a_door_does_not_wall_it_up(window):
    room(window.blank())
    window.key("D")
    window.tap((6, 3.5))
    window.click("Open")
    window.key("R")
    window.stroke((6, 2), (9, 5))
    assert board_for(window.terrain, window.context.state.open_doors).sees(Cell(5, 3), Cell(6, 3))


def test_a_door_in_solid_wall_fills_its_cell(window):
    window.blank().key("G")
    window.click("Solid wall")
    window.stroke("D1", "D8")
    window.key("D")
    window.tap("D4")
    assert window.terrain.ground_at(Cell(3, 3)) == Ground.FLOOR
    assert not board_for(window.terrain).sees(Cell(2, 3), Cell(4, 3))
    assert board_for(window.terrain, frozenset({0})).sees(Cell(2, 3), Cell(4, 3))


@pytest.mark.parametrize("layout", ["pointy-odd", "flat-even"])
def test_a_room_on_hexes_follows_their_edges_and_stays_shut_with_a_door(window, layout):
    window.blank(layout).key("R")
    window.stroke("C3", "E5")
    window.key("D")
    (ax, ay), (bx, by) = window.lines()[0][1][:2]
    window.tap(((ax + bx) / 2, (ay + by) / 2))
    assert window.lines()[-1] == ("door", [(ax, ay), (bx, by)])
    view = board_for(window.terrain).field_of_view(Cell(3, 3))
    assert view.sum() == view[2:5, 2:5].sum() == 9


def test_dragging_a_joint_moves_all_that_meets_there(window):
    window.blank().key("W")
    window.stroke((1, 1), (4, 1))
    window.stroke((4, 5), (4, 1))
    window.key("V")
    window.stroke((4, 1), (5, 2), (6, 2))
    assert window.lines() == [("wall", [(1, 1), (6, 2)]), ("wall", [(4, 5), (6, 2)])]
    window.key("Ctrl+Z")
    assert window.lines()[0] == ("wall", [(1, 1), (4, 1)])


def test_the_eraser_takes_one_stretch_of_a_wall(window):
    room(window.blank())
    window.key("E")
    window.stroke((7, 3.5), (5, 3.5))
    assert window.lines() == [("wall", [(2, 2), (6, 2)]), ("wall", [(6, 5), (2, 5), (2, 2)])]


def test_gaps_are_closed_one_at_a_time_or_all_at_once(window):
    terrain = blank_map(Grid("square", 10, 8)).terrain
    lines = [
        [(2, 2), (4.35, 2)],
        [(4.65, 2), (7, 2), (7, 6), (4.65, 6)],
        [(4.35, 6), (2, 6), (2, 2)],
    ]
    walls = tuple(Barrier("wall", tuple(map(terrain.grid.to_lattice, line))) for line in lines)
    window.open(GameMap("Leaky", replace(terrain, barriers=walls), MapArt()))
    assert seen(window, Cell(4, 3)) > 20
    window.click("Gaps")
    assert window.shows("Gap 1 of 2")
    window.click("Close it")
    assert window.shows("Gap 1 of 1")
    window.key("Ctrl+Z")
    window.click("Close all")
    assert window.shows("There are no gaps")
    assert seen(window, Cell(4, 3)) == 20


def test_the_sight_check_lights_only_what_the_cell_sees(window):
    room(window.blank())
    window.key("S")

    def brightness():
        return [sum(window.app.surface.get_at(window.at(cell))[:3]) for cell in ("E4", "H4")]

    window.hover(window.at("C3"))
    inside, outside = brightness()
    assert inside > outside + 60
    window.hover(window.at("J3"))
    inside, outside = brightness()
    assert outside > inside + 60
