"""Raised ground and water in Tiled maps, and heights in scenarios."""

import pytest

from game.board.terrain import Ground
from game.files.errors import FileError
from game.files.maps.open_map import open_map
from game.files.opening import open_file
from game.rules.spaces.registry import space_of
from tests.tiled_maps import objects, properties, thing, tmx


def patch(word, column, **settings):
    inside = properties(**settings) if settings else ""
    return thing(inside, type=word, x=16 * column, y=0, width=16, height=16)


def written(folder, *things):
    return tmx(folder, objects(*things), size=(4, 1), tile=(16, 16))


def test_raised_ground_keeps_what_lies_on_it(tmp_path):
    things = patch("difficult", 0), patch("raised", 0, height="10 ft"), patch("raised", 1)
    opened = open_map(written(tmp_path, *things, patch("raised", 2, height="7")))
    assert opened.terrain.height_array().tolist() == [[10, 5, 5, 0]]
    assert opened.terrain.ground[0] == Ground.DIFFICULT
    assert ["height = '7' is ignored" in warning for warning in opened.warnings] == [True]


def test_water_is_a_property_of_difficult_and_impassable_ground(tmp_path):
    things = patch("difficult", 0, water="true"), patch("impassable", 1, water="true")
    ground = open_map(written(tmp_path, *things, patch("water", 2))).terrain.ground
    assert list(ground) == [Ground.DIFFICULT_WATER, Ground.IMPASSABLE_WATER, 0, 0]


def scenario(folder, height, at):
    name = written(folder, patch("impassable", 3)).name
    (path := folder / "air.toml").write_text(
        f'map = "{name}"\n'
        '[[figure]]\nname = "Ada"\nside = "A"\nat = "A1"\nhp = 5\nac = 10\n'
        f'[[figure]]\nname = "Bat"\nside = "B"\nat = "{at}"\nhp = 5\nac = 10\n'
        f"fly = 40\nheight = {height}\n"
    )
    return open_file(path).scenario.setup


@pytest.mark.parametrize(("at", "feet"), [("A1", 20), ("D1", 25)])
def test_a_flyer_may_start_over_a_figure_or_a_pit(tmp_path, at, feet):
    state = scenario(tmp_path, 20, at)
    assert space_of(state).feet_between(*state.figures.values()) == feet


@pytest.mark.parametrize("height", [7, -5, 505, '"high"'])
def test_a_bad_height_is_named(tmp_path, height):
    with pytest.raises(FileError, match="height"):
        scenario(tmp_path, height, "B1")
