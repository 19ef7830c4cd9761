"""A picture opens under the grid that is drawn on it."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from benchmarks.grid_pictures import Known
from game.files.maps.drawn_grid import picture
from game.files.maps.drawn_grid.find import find_grids
from game.files.maps.game_map import WHITE
from game.files.maps.open_map import open_map
from game.files.maps.pictures import grid_choices
from game.files.opening import open_scenario
from game.grid.cells import Cell
from game.grid.grid import Grid

MEADOW = Path(__file__).with_name("meadow.jpg")


def ground(layout="square", cell=40.0, origin=(0, 0), size=(600, 400)):
    """Mottled, with no lines yet."""
    blots = np.random.default_rng(1).integers(90, 150, (size[1] // 9, size[0] // 9, 3), np.uint8)
    return Known(Image.fromarray(blots).resize(size), layout, (cell, cell), origin)


@pytest.fixture
def opened(tmp_path):
    def save_and_open(known, name="map", kind="JPEG"):
        (path := tmp_path / f"{name}.{kind.lower()}").write_bytes(known.encoded(kind, 70))
        return open_map(path)

    return save_and_open


def test_the_meadow_has_the_squares_that_are_drawn_and_not_those_that_its_size_suggests():
    found = open_map(MEADOW)
    assert (found.terrain.grid, found.warnings) == (Grid("square", 30, 20), ())
    assert (found.art.scale, found.art.origin) == ((70, 70), (0, 0))


@pytest.mark.parametrize(
    ("layout", "stroke", "ink"),
    [
        ("square", "dotted", "black"),
        ("square", "crosses", "white"),
        ("pointy-odd", "solid", "white"),
        ("flat-even", "dashed", "black"),
    ],
)
def test_a_cropped_and_resized_grid_is_found_with_its_offset(opened, layout, stroke, ink):
    rng = random.Random(1)
    known = ground(layout).lined(stroke, ink=ink).cropped(rng).resized(rng)
    found = opened(known)
    assert known.is_found_in(found) and not found.warnings
    assert max(map(abs, found.art.origin)) <= known.scale[0] / 2


def test_the_measure_of_right_refuses_a_grid_that_is_shifted_drifts_or_is_too_fine(opened):
    found = opened(known := ground().lined(), "map 15x10")
    assert known.is_found_in(found)
    for wrong in ({"origin": (5, 0)}, {"scale": (40.4, 40)}, {"scale": (120, 120)}):
        assert not replace(known, **wrong).is_found_in(found)


@pytest.mark.parametrize(("layout", "tiles"), [("square", 2), ("square", 3), ("pointy-odd", 2)])
def test_floor_tiles_are_not_taken_for_the_grid(opened, layout, tiles):
    known = ground(layout, 50).tiled((0, 0, 450, 320), tiles).lined(opacity=0.3)
    assert known.is_found_in(opened(known))


def test_a_squashed_picture_has_squashed_cells(opened):
    known = replace(ground(), scale=(40, 35)).lined()
    assert known.is_found_in(opened(known))


def test_a_grid_that_stops_at_the_black_round_a_room_is_no_guess(opened):
    known = ground(origin=(13, 7)).lined()
    known.picture.paste("black", (293, 0, 600, 400))
    found = opened(known)
    assert known.is_found_in(found) and not found.warnings


@pytest.mark.parametrize(("ink", "paper"), [("black", WHITE), ("white", None)])
def test_lines_on_a_clear_ground_are_seen_and_dark_ones_get_paper(opened, ink, paper):
    known = replace(ground(), picture=Image.new("RGBA", (600, 400))).lined(ink=ink, opacity=1)
    found = opened(known, kind="PNG")
    assert known.is_found_in(found) and found.art.background == paper


@pytest.mark.parametrize(("colour", "width"), [("tan", 200), ("black", 500)])
def test_a_painting_with_clear_edges_gets_no_paper(opened, colour, width):
    known = replace(ground(), picture=Image.new("RGBA", (600, 400)))
    known.picture.paste(colour, (0, 0, width, 400))
    assert opened(known, "cave 15x10", "PNG").art.background is None


def test_a_dot_at_each_corner_is_a_grid(opened):
    known = ground(origin=(13, 7))
    for x, y in map(known.to_pixel, known.cells()):
        ImageDraw.Draw(known.picture).circle((x, y), 2, "black")
    assert known.is_found_in(opened(known))


@pytest.mark.parametrize(
    ("name", "layout"), [("Moor Hex 16x12", "pointy-odd"), ("Moor for TV 4x3", "square")]
)
def test_numbers_in_a_name_that_are_not_of_squares_yield_to_the_lines(opened, name, layout):
    known = ground(layout, size=(640, 480)).lined()
    assert known.is_found_in(opened(known, name))


@pytest.mark.parametrize("known", [ground(), ground().tiled((0, 0, 250, 200), 2)])
def test_a_picture_with_no_grid_drawn_on_it_is_a_guess(opened, known):
    (warning,) = opened(known).warnings
    assert warning.startswith("the grid is a guess")


def test_with_no_grid_drawn_a_floor_that_repeats_in_whole_cells_makes_the_guess(opened):
    found = opened(ground(cell=43, origin=(9, 20), size=(516, 387)).tiled((0, 0, 260, 250), 1))
    assert (found.terrain.grid, found.art.origin) == (Grid("square", 12, 9), (0, 0))
    assert found.warnings


@pytest.mark.parametrize("size", [(1, 1), (37, 37), (38, 900), (900, 41), (60, 60)])
def test_noise_of_any_shape_gives_no_sure_reading(size):
    noise = np.random.default_rng(2).integers(0, 256, size, np.uint8)
    assert sum(each.confidence for each in find_grids(noise)) < 0.3


def test_a_huge_picture_is_searched_shrunk(opened, monkeypatch):
    searched = []
    monkeypatch.setattr(picture, "_MOST_PIXELS", 60_000)
    monkeypatch.setattr(picture, "find_grids", lambda g: searched.append(g.size) or find_grids(g))
    known = ground(cell=53.3, origin=(20, -9)).lined()
    assert known.is_found_in(opened(known)) and searched == [60_000]


@pytest.mark.parametrize(
    ("name", "cell", "origin"),
    [
        ("cropped 40px", 40, (13, 7)),
        ("resized 150px", 40, (13, 7)),
        ("cropped 15x11", 40, (13, 7)),
        ("copy [2]", 40, (13, 7)),
        ("tiled 80px", 80, None),
        ("obeyed 12x8", 50, (0, 0)),
        ("hexed tower 12x8", 50, (0, 0)),
    ],
)
def test_a_name_and_the_lines_check_each_other(opened, name, cell, origin):
    found = opened(ground(origin=(13, 7)).lined(), name)
    assert found.art.scale == pytest.approx((cell, cell), abs=0.2) and not found.warnings
    assert origin is None or found.art.origin == pytest.approx(origin, abs=1)


def test_the_next_best_grids_follow_the_best():
    choices = grid_choices(ground(cell=50).lined().encoded("PNG"))
    assert [each.label for each in choices[:2]] == ["12 × 8 squares", "6 × 4 squares"]
    assert [each.is_sure for each in choices[:2]] == [True, False]


def scenario(folder, place, top="format = 1"):
    figure = f'[[figure]]\nname = "Orc"\nside = "orcs"\nhp = 9\nac = 10\nat = "{place}"'
    (folder / "raid.toml").write_text(f'{top}\nmap = "yard"\n{figure}')
    return open_scenario(folder / "raid.toml")


@pytest.mark.parametrize(("place", "width"), [("C4", 12), ("N4", 15)])
def test_a_scenario_keeps_the_grid_whose_cells_it_names(tmp_path, place, width):
    """By its size, this picture has 12 by 8 squares."""
    (tmp_path / "yard.png").write_bytes(ground().lined().encoded("PNG"))
    setup = scenario(tmp_path, place)
    assert (setup.scenario.setup.terrain.grid.width, setup.art.scale[0]) == (width, 600 / width)
    assert ["opens as 15 by 10" in each for each in setup.warnings] == [True] * (width == 12)


def test_a_scenario_that_was_typed_has_the_grid_that_is_drawn(tmp_path):
    (tmp_path / "yard.png").write_bytes(ground().lined().encoded("PNG"))
    setup = scenario(tmp_path, "C4", top="")
    assert (setup.scenario.setup.terrain.grid.width, setup.warnings) == (15, ())


def test_a_scenario_keeps_a_photo_the_way_up_that_its_figures_were_placed_on(tmp_path):
    (exif := Image.Exif())[0x0112] = 6
    ground().picture.save(tmp_path / "yard.jpg", exif=exif)
    assert open_map(tmp_path / "yard.jpg").terrain.grid == Grid("square", 8, 12)
    state = scenario(tmp_path, "C4").scenario.setup
    assert (state.terrain.grid, state.figures[0].cell) == (Grid("square", 12, 8), Cell(2, 3))
