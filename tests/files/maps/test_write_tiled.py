import base64
import json
import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from msgspec import structs

from game.board.terrain import Area, Barrier, Cover, Ground, Terrain
from game.files.errors import FileError
from game.files.maps.game_map import blank_map
from game.files.maps.open_map import open_map
from game.files.maps.pictures import Placement, picture_map
from game.files.maps.write_tiled import write_tiled
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.tiled_maps import (
    HEX_LAYOUTS,
    TILESET,
    drawn,
    layer,
    objects,
    picture_corners,
    plain,
    tag,
    thing,
    tmx,
)

WEBP = base64.b64decode("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==")
"""One clear pixel."""


def busy_terrain(grid):
    dice = random.Random(3)
    ring = (*grid.lattice_outline(Cell(1, 1)), grid.lattice_outline(Cell(1, 1))[0])
    barriers = (
        Barrier("wall", ((3, 7), (401, 333), (20, 500)), sketched=True),
        Barrier("door", ring, solid=True, locked=True),
        Barrier("wall", ring, solid=True),
        Barrier("impassable", ring),
        Barrier("door", ((405, 333), (600, 333)), open=True, secret=True),
        Barrier("window", ((10, 10), (90, 10)), cover=Cover.THREE_QUARTERS),
    )
    areas = (
        Area("zone", 'Cellar <& "stairs">', (Cell(0, 0), Cell(1, 0), Cell(3, 2))),
        Area("deploy", "héros", (Cell(1, 0),)),
    )
    ground = bytes(dice.choice(list(Ground)) for _ in grid.cells())
    sketched = frozenset(cell for cell in grid.cells() if dice.random() < 0.5)
    return Terrain(grid, ground, barriers, areas, sketched)


def saved(path, game_map, terrain=None):
    write_tiled(path, replace(game_map, terrain=terrain or game_map.terrain))
    return open_map(path)


@pytest.fixture
def users_map(tmp_path):
    """A map in a folder of its own, with a wall tile, two doors and a zone."""
    doors = (thing(tag("polyline", points="0,0 0,2"), id=x, type="door", x=x, y=0) for x in (2, 4))
    zone = thing(id=9, type="zone", name="Hall", x=0, y=0, width=4, height=2)
    notes = tag("properties", tag("property", name="notes", type="file", value="notes.txt"))
    parts = notes, layer("1,0,0,0 0,0,0,0 0,0,0,0", name="walls"), objects(*doors, zone)
    path = tmx(
        tmp_path / "theirs", *parts, size=(4, 3), tileset=tag("tileset", firstgid=1, source="T.tsx")
    )
    (path.parent / "t.tsx").write_text(TILESET)
    return open_map(path)


@pytest.mark.parametrize("layout", ["square", *HEX_LAYOUTS])
def test_a_picture_comes_back_in_the_same_place_with_the_same_terrain(tmp_path, layout):
    grid = Grid(layout, 5, 4)
    game_map = picture_map(plain((120, 90)), grid, Placement((21.37, 19.2), (4.5, -3)))
    again = saved(tmp_path / "a.tmx", game_map, busy_terrain(grid))
    assert (again.terrain, again.warnings) == (busy_terrain(grid), ())
    assert picture_corners(again.art) == pytest.approx(picture_corners(game_map.art), abs=1e-5)


def test_a_blank_mat_is_saved_as_one_file(tmp_path):
    grid = Grid("flat-even", 5, 4)
    again = saved(tmp_path / "a.tmx", blank_map(grid), busy_terrain(grid))
    assert (again.terrain, again.art.layers) == (busy_terrain(grid), ())
    assert [path.name for path in tmp_path.iterdir()] == ["a.tmx"]


def test_a_picture_that_is_beside_the_map_already_becomes_its_image_layer(tmp_path):
    (tmp_path / "inn 4x3.png").write_bytes(plain((40, 30)))
    saved(tmp_path / "a.tmx", open_map(tmp_path / "inn 4x3.png"))
    image = ElementTree.parse(tmp_path / "a.tmx").find("imagelayer/image")
    assert image.get("source") == "inn 4x3.png"


def test_a_different_picture_is_never_replaced_and_the_same_one_is_not_copied_twice(tmp_path):
    (tmp_path / "a.png").write_bytes(b"precious")
    game_map = picture_map(plain((40, 30)), Grid("square", 4, 3), Placement((10, 10)))
    for _ in range(2):
        assert saved(tmp_path / "a.tmx", game_map).art.pictures == game_map.art.pictures
    assert (tmp_path / "a.png").read_bytes() == b"precious"
    assert {path.name for path in tmp_path.iterdir()} == {"a.tmx", "a.png", "a-2.png"}


def test_webp_is_saved_as_a_kind_that_every_tiled_reads(tmp_path):
    saved(tmp_path / "a.tmx", picture_map(WEBP, Grid("square", 1, 1), Placement((1, 1))))
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_tiled_map_saved_elsewhere_keeps_its_layers_and_finds_its_files(tmp_path, users_map):
    terrain = busy_terrain(users_map.terrain.grid)
    again = saved(tmp_path / "a.tmx", users_map, terrain)
    assert (again.terrain, again.art, again.warnings) == (terrain, users_map.art, ())
    root = ElementTree.parse(tmp_path / "a.tmx").getroot()
    assert root.find("tileset").get("source").lower() == "theirs/t.tsx"
    assert root.find("properties/property").get("value") == "theirs/notes.txt"
    assert len(root.find("objectgroup")) == 3
    ids = [node.get("id") for node in root.iter("object")]
    assert len(set(ids)) == len(ids) and max(map(int, ids)) < int(root.get("nextobjectid"))


def test_changing_one_of_the_users_doors_keeps_every_doors_number(tmp_path, users_map):
    first, second = users_map.terrain.barriers
    terrain = structs.replace(
        users_map.terrain, barriers=(structs.replace(first, locked=True), second)
    )
    assert saved(tmp_path / "a.tmx", users_map, terrain).terrain == terrain
    assert len(ElementTree.parse(tmp_path / "a.tmx").findall("group//object")) == 0


def test_saving_again_replaces_our_marks(tmp_path, users_map):
    path = tmp_path / "a.tmx"
    edited = saved(path, users_map, busy_terrain(users_map.terrain.grid))
    assert saved(path, edited, users_map.terrain).terrain == users_map.terrain
    root = ElementTree.parse(path)
    assert (len(root.findall("group")), root.findall("group//object")) == (1, [])


def test_what_is_painted_in_tiled_after_a_save_still_counts(tmp_path, users_map):
    path = tmp_path / "a.tmx"
    saved(path, users_map, users_map.terrain.with_ground({Cell(0, 0): Ground.FLOOR}))
    path.write_text(path.read_text().replace("1,0,0,0", "1,0,0,1"))
    assert open_map(path).terrain.ground[:4] == bytes([0, 0, 0, Ground.WALL])


def test_a_json_map_is_saved_with_its_properties(tmp_path):
    loot = {"name": "loot", "type": "class", "propertytype": "Loot", "value": {"gold": 5}}
    size = {"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2}
    (tmp_path / "a.tmj").write_text(json.dumps(size | {"layers": [], "properties": [loot]}))
    saved(tmp_path / "a.tmx", open_map(tmp_path / "a.tmj"))
    member = ElementTree.parse(tmp_path / "a.tmx").find(
        ".//property[@propertytype='Loot']//property"
    )
    assert member.attrib == {"name": "gold", "type": "int", "value": "5"}


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("<")])
def test_tile_art_is_saved_even_when_its_map_is_lost(tmp_path, spoil):
    source = tmx(tmp_path / "theirs", layer(f"{2 | 1 << 29},{3 | 1 << 31}"), size=(2, 1))
    game_map = open_map(source)
    spoil(source)
    saved(tmp_path / "a.tmx", game_map)
    assert drawn(tmp_path / "a.tmx") == "egji fhlk"


def test_a_map_saved_from_a_bundled_one_does_not_depend_on_it(tmp_path, users_map, monkeypatch):
    monkeypatch.setattr("game.files.folders.bundled", lambda _: (tmp_path / "theirs").resolve())
    saved(tmp_path / "a.tmx", users_map)
    (tmp_path / "theirs").rename(tmp_path / "upgraded")
    assert open_map(tmp_path / "a.tmx").art == users_map.art


def test_a_folder_that_is_not_there_is_a_file_error(tmp_path):
    with pytest.raises(FileError, match="cannot be written"):
        write_tiled(tmp_path / "gone" / "a.tmx", blank_map(Grid("square", 2, 2)))
