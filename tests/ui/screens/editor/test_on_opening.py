import json

import pytest

from game.board.terrain import Ground
from game.files.maps.open_map import open_map
from game.files.opening import open_file
from game.grid.cells import Cell
from tests.tiled_maps import layer, tmx

ROOM = "2,2,2,2,2,2 2,0,0,0,0,2 2,0,3,0,0,2 2,0,0,0,0,2 2,2,2,2,2,2"
QUESTION = "Which layers are walls?"


@pytest.fixture
def house(tmp_path):
    floor = layer(" ".join(["1,1,1,1,1,1"] * 5), name="Base")
    return tmx(tmp_path / "maps", floor, layer(ROOM, name="Stone"), size=(6, 5))


def saved_and_reopened(window, user_folder):
    window.key("Ctrl+S")
    window.key("Enter")
    window.click("Back")
    (path,) = (user_folder / "scenarios").glob("*.toml")
    return window.open(open_file(path))


def test_the_likely_walls_are_shown_corrected_taken_and_remembered(window, house, user_folder):
    window.open(open_map(house))
    assert window.context.draft.terrain.ground.count(Ground.WALL) == 19
    assert not any(window.terrain.ground)
    window.click("Stone")
    assert not any(window.context.draft.terrain.ground)
    window.click("Stone")
    window.tap("C3")
    window.click("These are the walls")
    taken = window.terrain
    assert (taken.ground.count(Ground.WALL), taken.ground_at(Cell(2, 2))) == (18, Ground.FLOOR)
    assert not saved_and_reopened(window, user_folder).shows(QUESTION)
    assert window.terrain == taken


def test_no_walls_is_an_answer_too(window, house, user_folder):
    assert window.open(open_map(house)).shows(QUESTION)
    window.click("It has no walls")
    assert not any(window.context.draft.terrain.ground)
    saved_and_reopened(window, user_folder)
    assert window.app.top is window.app.screens[1]


def test_a_missing_picture_is_chosen_and_saved_with_the_map(window, picture, user_folder):
    scene = {"width": 600, "height": 400, "grid": 100, "img": "worlds/a/gone.webp"}
    path = picture.with_name("scene.json")
    path.write_text(json.dumps(scene | {"walls": [{"c": [300, 100, 300, 400]}]}))
    assert window.open(open_map(path)).shows("'gone.webp' is missing")
    window.click("Choose the picture…")
    window.enter("crypt.png")
    saved_and_reopened(window, user_folder)
    assert list(window.context.draft.art.pictures.values()) == [picture.read_bytes()]
    assert [wall.sketched for wall in window.terrain.barriers] == [False]
