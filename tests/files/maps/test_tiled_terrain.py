import pytest

from game.board.board import board_for
from game.board.terrain import Area, Barrier, Cover, Ground
from game.draw.map.map_art import sprite_pictures
from game.files.maps.game_map import UNMARKED_WALLS
from game.files.maps.open_map import open_map
from game.files.maps.tiled.contents import Contents
from game.files.maps.tiled.documents import read_document
from game.files.maps.tiled.read import read_tiled
from game.files.maps.tiled.terrain import Meanings
from game.grid.cells import Cell
from tests.tiled_maps import (
    HEX_LAYOUTS,
    TILESET,
    hexes,
    layer,
    letters,
    objects,
    properties,
    tag,
    thing,
    tmx,
)

MARKED = TILESET.replace(
    "</tileset>",
    tag("tile", id=1, type="wall")
    + tag("tile", properties(locked="true"), id=2, class_="door")
    + tag("tile", properties(terrain="floor"), id=3)
    + "</tileset>",
)
"""Gid 1 is unmarked, 2 a wall, 3 a locked door and 4 a floor."""


@pytest.fixture
def read(tmp_path):
    """Opens a map of cells 16 pixels wide."""

    def opened(*parts, size=(3, 1), **attributes):
        return open_map(
            tmx(tmp_path, *parts, size=size, tile=(16, 16), tileset=MARKED, **attributes)
        )

    return opened


def ground(game_map):
    rows = game_map.terrain.ground_array()
    return " ".join("".join(".edh123wx#"[kind] for kind in row) for row in rows)


def box(word, x, y, width, height, inside="", **attributes):
    return thing(inside, type=word, x=x, y=y, width=width, height=height, **attributes)


def line(word, points, shape="polyline", inside=""):
    return thing(inside + tag(shape, points=points), type=word, x=0, y=0)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        (" Walls ", "#"),
        ("COLLISION", "#"),
        ("pits", "x"),
        ("windows", "w"),
        ("difficult", "d"),
        ("cover", "2"),
        ("wallpaper", "."),
    ],
)
def test_a_layers_name_marks_its_tiles_even_when_it_is_hidden(read, name, wanted):
    assert ground(read(layer("1,0,0", name=name, visible=0))) == f"{wanted}.."


def test_a_tile_outranks_its_layer_and_a_layer_its_group(read):
    layers = layer("2,1,0", class_="difficult") + layer("0,0,1")
    assert ground(read(tag("group", layers, name="pits"))) == "#dx"


def test_properties_are_inherited_like_words(read):
    layers = layer("1,0,0", name="cover") + layer("0,1,0", properties(Cover="0.25"), name="cover")
    layers += layer("0,0,1", properties(terrain="difficult"))
    assert ground(read(tag("group", properties(cover="3/4", ruggedness="Hard") + layers))) == "31h"


def test_a_higher_tile_replaces_a_mark_only_if_it_is_marked_itself(read):
    game_map = read(layer("2,2,2"), layer("1,3,4"))
    assert ground(game_map) == "#.."
    outline = ((256, 0), (512, 0), (512, 256), (256, 256), (256, 0))
    assert game_map.terrain.barriers == (Barrier("door", outline, solid=True, locked=True),)


def test_a_wall_tile_over_a_door_tile_bricks_it_up(read):
    assert read(layer("3,0,0"), layer("2,0,0")).terrain.barriers == ()


def test_a_layer_that_is_merely_named_floor_clears_nothing(read):
    assert ground(read(layer("1,0,0", name="collision"), layer("1,1,1", name="Floor"))) == "#.."


def test_a_layers_offset_moves_its_marks(read):
    assert (
        ground(read(layer("2,0,2", offsetx=15), objects(box("pit", 0, 0, 16, 16), offsetx=32)))
        == ".#x"
    )


def test_a_wall_rectangle_on_the_grid_fills_cells_and_any_other_keeps_its_outline(read):
    game_map = read(objects(box("wall", 0, 0, 16, 16), box("wall", 40, 2, 8, 4, rotation=90)))
    assert ground(game_map) == "#.."
    outline = ((640, 32), (640, 160), (576, 160), (576, 32), (640, 32))
    assert game_map.terrain.barriers == (Barrier("wall", outline, solid=True),)


def test_a_tile_object_takes_its_tiles_word_and_stands_on_its_place(read):
    assert ground(read(objects(thing(gid=2, x=16, y=16, width=32, height=16)))) == ".##"


def test_an_object_outranks_its_template_and_a_template_its_tile(read, tmp_path):
    template = thing(properties(cover="1/4"), type="cover", gid=2, width=16, height=16)
    (tmp_path / "c.tx").write_text(tag("template", template))
    things = (
        thing(template="c.tx", x=0, y=16),
        thing(properties(cover="3/4"), template="c.tx", x=16, y=16),
        thing(template="c.tx", type="pit", x=32, y=16),
    )
    assert ground(read(objects(*things))) == "13x"


def test_lines_and_outlines_are_thin_barriers(read):
    things = (
        line("wall", "0,0 16,0 16,16", "polygon", properties(sketched="true")),
        line("cover", "32,0 32,16", inside=properties(cover="3/4")),
        line("door", "40,0 40,16", inside=properties(open="true", secret="1")),
        line("wall", "900,0 900,16"),
    )
    assert read(objects(*things)).terrain.barriers == (
        Barrier("wall", ((0, 0), (256, 0), (256, 256), (0, 0)), sketched=True),
        Barrier("cover", ((512, 0), (512, 256)), cover=Cover.THREE_QUARTERS),
        Barrier("door", ((640, 0), (640, 256)), open=True, secret=True),
    )


def test_a_round_wall_shuts_in_what_it_holds(read):
    board = board_for(read(objects(box("wall", 0, 0, 32, 16, tag("ellipse")))).terrain)
    assert board.sees(Cell(0, 0), Cell(1, 0))
    assert not board.sees(Cell(0, 0), Cell(2, 0))


def test_shapes_cover_the_cells_whose_centres_they_hold(read):
    things = (
        line("difficult", "0,0 60,0 0,60", "polygon"),
        box("cover", 50, 34, 12, 12, tag("ellipse")),
        thing(tag("point"), type="pit", x=33, y=33),
    )
    assert ground(read(objects(*things), size=(4, 3))) == "ddd. dd.. d.x2"


@pytest.mark.parametrize("layout", HEX_LAYOUTS)
def test_shapes_cover_hexes_by_their_centres_too(read, layout):
    game_map = read(objects(box("pit", 9, 9, 40, 30)), size=(6, 6), **hexes(layout, 8))
    grid = game_map.terrain.grid
    for cell in grid.cells():
        x, y = game_map.art.to_pixel(grid.centre(cell))
        is_pit = game_map.terrain.ground_at(cell) == Ground.IMPASSABLE
        assert is_pit == (9 < x < 49 and 9 < y < 39)


def test_a_patch_of_mud_does_not_breach_the_wall_or_door_that_it_laps(read):
    game_map = read(layer("1,2,3"), objects(box("difficult", 0, 0, 48, 16)))
    assert (ground(game_map), len(game_map.terrain.doors())) == ("d#.", 1)


def test_a_thin_door_rectangle_becomes_a_line_that_meets_the_walls(read):
    things = line("wall", "0,16 16,16"), line("wall", "32,16 48,16"), box("door", 16, 16, 16, 6)
    door = read(objects(*things), size=(3, 2)).terrain.barriers[2]
    assert (set(door.points), door.solid) == ({(256, 256), (512, 256)}, False)


def test_a_thin_door_rectangle_is_fitted_between_wall_tiles(read):
    door = read(layer("2,0,2"), objects(box("door", 17, 2, 14, 4))).terrain.barriers[0]
    assert set(door.points) == {(256, 64), (512, 64)}


def test_thick_door_and_window_rectangles_open_the_wall_tiles_under_them(read):
    game_map = read(
        layer("2,2,2"), objects(box("door", 0, 0, 16, 16), box("window", 32, 0, 16, 16))
    )
    assert ground(game_map) == ".#w"
    assert game_map.terrain.barriers[0].solid


def test_areas_are_named_by_their_objects_or_their_layer_or_else_numbered(read):
    label = thing(tag("text", "Here be dragons"), x=0, y=0, width=48, height=16)
    hall = box("", 32, 0, 16, 16, name="Hall"), box("", 0, 0, 16, 16, name="Hall")
    zones = objects(*hall, box("", 16, 0, 16, 16), label, name="Zones")
    assert read(zones, layer("0,1,1", name="goblins", class_="deploy")).terrain.areas == (
        Area("zone", "Hall", (Cell(0, 0), Cell(2, 0))),
        Area("zone", "Zone 1", (Cell(1, 0),)),
        Area("deploy", "goblins", (Cell(1, 0), Cell(2, 0))),
    )


@pytest.mark.parametrize(
    ("marked", "warning"),
    [
        (
            box("cover", 0, 0, 16, 16, properties(cover="2/3"), id=7),
            "object 7: cover = '2/3' is ignored",
        ),
        (box("door", 0, 0, 16, 16, properties(open="ajar")), "open = 'ajar' is ignored"),
        (box("", 0, 0, 16, 16, properties(terrain="wal")), "did you mean 'wall'?"),
        (box("cover", 0, 0, 4, 4), "holds no cell's centre"),
        (line("zone", "0,0 16,16"), "a line cannot be marked 'zone'"),
        (thing(template="lost.tx"), "the template 'lost.tx' is missing"),
    ],
)
def test_a_mark_that_cannot_be_used_is_named(read, marked, warning):
    (given,) = set(read(objects(marked)).warnings) - {UNMARKED_WALLS}
    assert warning in given


def test_a_class_that_is_not_ours_is_passed_over_in_silence(read):
    game_map = read(objects(box("spawn", 0, 0, 16, 16)))
    assert (ground(game_map), game_map.warnings) == ("...", ())


def test_a_gm_can_say_what_a_layer_or_a_tile_means(tmp_path):
    layers = layer("1,2,0", name="Rocks"), layer("0,0,3", name="pits", visible=0)
    tiled = read_tiled(tmx(tmp_path, *layers, size=(3, 1)))
    rocks, pits = tiled.layers()
    assert (rocks.name, rocks.word, pits.word) == ("Rocks", None, "impassable")
    assert [letters(each) for each in sprite_pictures(tiled.tile_art())] == [
        "ab cd",
        "ef gh",
        "ij kl",
    ]
    meanings = Meanings({rocks.key: "wall"}, {tiled.tiles()[1].key: "cover"})
    assert ground(tiled.game_map(meanings)) == "#2x"
    assert ground(tiled.game_map()) == "..x"


def test_pytmx_is_given_a_tiles_collision_shapes_and_they_are_no_layer(tmp_path):
    tiles = [tag("tile", objects(thing(x=x, width=2)), id=n) for n, x in enumerate((1, "unsound"))]
    path = tmx(tmp_path, layer(1), tileset=tag("tileset", "".join(tiles), firstgid=1))
    contents = Contents(read_document(path, "map"), path)
    ((_, (shape,)),) = contents.tmx.get_tile_colliders()
    assert (shape.x, shape.width, [each.name for each in contents.layers]) == (1, 2, ["L"])
