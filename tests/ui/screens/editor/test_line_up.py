import math
import threading

import pytest
from msgspec.structs import replace
from PIL import Image

from benchmarks.grid_pictures import Known
from game.board.terrain import Ground
from game.files.maps.open_map import open_map
from game.files.opening import open_scenario
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.commands import CoverArea
from game.rules.siege.pass_through_fire import plan_watch
from game.ui.forms import picture_grids
from game.ui.screens.editor.model.grid_alignment import GridAlignment
from game.ui.shell.background import BackgroundTask


def drag(window, *pixels):
    window.drag(*map(window.app.top.to_screen, pixels))


def test_the_grid_in_the_name_needs_only_confirming(window, picture):
    window.open(open_map(picture.rename(picture.with_name("crypt 15x10.png"))))
    window.key("Enter")
    assert window.terrain.grid == Grid("square", 15, 10)


@pytest.fixture
def lined(picture):
    """It has 15 by 10 squares drawn on it, and by its size 12 by 8."""
    known = Known(Image.open(picture).convert("RGB"), "square", (40, 40)).lined()
    picture.write_bytes(known.encoded("PNG"))
    return picture


def test_the_drawn_grid_comes_first_and_the_next_best_is_one_click_away(window, lined):
    window.open(open_map(lined))
    assert window.shows("It has 15 × 10 squares drawn on it.")
    window.click("30 × 20")
    window.key("Enter")
    assert window.terrain.grid == Grid("square", 30, 20)


def test_the_window_goes_on_while_the_grid_is_sought(window, lined, monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(BackgroundTask, "patience", 0)
    monkeypatch.setattr(picture_grids, "open_map", lambda path: may_finish.wait())
    for gives_up in (True, False):
        may_finish.clear()
        window.app.routes.open_file(lined)
        window.wait(1, frames=2)
        assert window.shows("Finding the grid…")
        if gives_up:
            window.key("Esc")
        else:
            monkeypatch.setattr(BackgroundTask, "patience", None)
        may_finish.set()
        window.wait(1)
        assert window.shows("Line up the grid") != gives_up


def test_a_scenario_that_is_moved_to_the_drawn_grid_stays_on_it(window, lined):
    figure = '[[figure]]\nname = "Orc"\nside = "orcs"\nhp = 9\nac = 10\nat = "F4"\n'
    (path := lined.with_suffix(".toml")).write_text(f'format = 1\nmap = "{lined.name}"\n{figure}')
    window.open(open_scenario(path)).key("Enter")
    assert window.terrain.grid == Grid("square", 12, 8)
    window.key("Ctrl+G")
    window.click("15 × 10")
    window.key("Enter")
    window.key("Ctrl+S")
    state = open_scenario(path).scenario.setup
    assert (state.terrain.grid, state.figures[0].cell) == (Grid("square", 15, 10), Cell(6, 4))


def test_typing_the_columns_gives_the_rows(window, picture):
    window.open(open_map(picture)).key("Tab")
    window.enter("24")
    assert (window.terrain.grid, window.context.draft.art.scale) == (
        Grid("square", 24, 16),
        (25, 25),
    )


def test_a_rough_drag_finds_a_grid_that_runs_from_edge_to_edge(window, picture):
    window.open(open_map(picture))
    drag(window, (201, 79), (319, 201))
    window.key("Enter")
    art = window.context.draft.art
    assert (art.scale, art.origin) == ((40, 40), (0, 0))


def test_shifting_and_stretching_lay_the_grid_on_two_crossings(window, picture):
    window.open(open_map(picture)).key("Tab")
    window.type("15")
    window.click("Shift")
    drag(window, (40, 40), (52, 50))
    window.click("Stretch")
    drag(window, (452, 290), (472, 302))
    window.key("Enter")
    art = window.context.draft.art
    assert art.scale == pytest.approx((42, 42), abs=0.15)
    assert art.to_pixel((1, 1)) == pytest.approx((52, 50), abs=1)


@pytest.mark.parametrize("start", [(x, y) for x in (203, 221, 240) for y in (110, 128, 147)])
@pytest.mark.parametrize("degrees", [0, 30, 60, 90])
def test_hexes_are_centred_on_both_ends_of_the_drag(picture, start, degrees):
    angle = math.radians(degrees)
    end = start[0] + 120 * math.cos(angle), start[1] + 120 * math.sin(angle)
    alignment = GridAlignment.of(open_map(picture).art, "pointy-odd").measured(start, end, 3)
    centres = [alignment.to_pixel(alignment.grid.centre(cell)) for cell in alignment.grid.cells()]
    assert alignment.grid.is_flat == (degrees in (30, 90))
    for pixel in (start, end):
        assert min(math.dist(pixel, centre) for centre in centres) < 1e-6


def test_work_stays_on_the_picture_when_the_grid_is_changed(window, picture):
    window.open(open_map(picture)).key("Tab")
    window.enter("6")
    window.key("W")
    window.stroke((1, 1), (4, 1))
    window.key("G")
    window.tap("B3")
    before = window.terrain
    window.click("Grid")
    window.key("Tab")
    window.enter("12")
    assert window.lines() == [("wall", [(2, 2), (8, 2)])]
    assert window.terrain.ground.count(Ground.DIFFICULT) == 4
    assert window.terrain.ground_at(Cell(3, 5)) == Ground.DIFFICULT
    window.key("Ctrl+Z")
    assert window.terrain == before


def test_a_blank_mat_is_asked_for_and_shrinks_without_losing_a_figure(window):
    window.open(None).click("Hex columns")
    window.key("Enter")
    assert window.terrain.grid == Grid("flat-odd", 24, 18)
    window.place("goblin", "X3")
    window.click("Grid")
    window.click("Columns")
    window.enter("10")
    assert window.roster() == [("Goblin", "Monsters", "J3")]


def test_an_ambusher_covers_the_same_part_of_the_picture_under_a_new_grid(window, picture):
    window.open(open_map(picture)).key("Tab")
    window.enter("6")
    window.place("goblin archer", "A1")
    state = window.context.state
    watch = plan_watch(state, CoverArea(Cell(3, 2), 0, figure=0))
    window.context.change(lambda _: state.with_figures([replace(state.figures[0], watch=watch)]))
    window.click("Grid")
    window.key("Tab")
    window.enter("18")
    watch = window.context.state.figures[0].watch
    assert (watch.centre, len(watch.cells), watch.ambush) == (Cell(10, 7), 9, True)
