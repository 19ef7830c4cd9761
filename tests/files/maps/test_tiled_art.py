import base64
import gzip
import json
import struct
import zlib

import msgspec
import pytest
import zstandard

from game.draw.map.map_art import art_as_tiled_draws_it
from game.files.maps.game_map import MapArt
from game.files.maps.open_map import open_map
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.tiled_maps import (
    COLOURS,
    HEX_LAYOUTS,
    SHEET,
    TILESET,
    drawn,
    hexes,
    layer,
    letters,
    objects,
    picture,
    properties,
    tag,
    thing,
    tmx,
)

ACROSS, DOWN, DIAGONAL, TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
GIDS = struct.pack("<4I", 1, 2, 3, 4)


def collection(folder, rows, tile=None, inside="", **attributes):
    (folder / "one.png").write_bytes(picture(rows))
    only = tag("tile", tag("image", source="one.png"), id=0, **(tile or {}))
    return tag("tileset", inside + only, firstgid=1, **attributes)


def base64_data(content, **attributes):
    return tag("data", base64.b64encode(content).decode(), encoding="base64", **attributes)


@pytest.mark.parametrize(
    "data",
    [
        tag("data", "\n1,2,\n3,4\n", encoding="csv"),
        tag("data", "".join(tag("tile", gid=gid) for gid in (1, 2, 3, 4))),
        base64_data(GIDS),
        base64_data(zlib.compress(GIDS), compression="zlib"),
        base64_data(gzip.compress(GIDS, mtime=0), compression="gzip"),
        base64_data(zstandard.compress(GIDS), compression="zstd"),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
def test_every_encoding_gives_the_same_tiles(tmp_path, data):
    assert drawn(tmx(tmp_path, tag("layer", data, width=2, height=2), size=(2, 2))) == SHEET


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [
        (ACROSS, "ba dc"),
        (DOWN, "cd ab"),
        (ACROSS | DOWN, "dc ba"),
        (DIAGONAL, "ac bd"),
        (DIAGONAL | ACROSS, "ca db"),
        (DIAGONAL | DOWN, "bd ac"),
        (DIAGONAL | ACROSS | DOWN, "db ca"),
    ],
)
def test_tiles_are_flipped_as_their_flags_say(tmp_path, flags, wanted):
    assert drawn(tmx(tmp_path, layer(1 | flags))) == wanted


def test_a_tall_tile_laid_on_its_side_keeps_to_the_bottom_left(tmp_path):
    tileset = collection(tmp_path, "a b c")
    path = tmx(tmp_path, layer(1 | DIAGONAL), tile=(3, 3), tileset=tileset)
    assert drawn(path) == "... ... abc"


@pytest.mark.parametrize(
    ("flags", "top_goes_to"),
    [(0, (20, 6)), (DIAGONAL, (32, 13)), (TURN_120, (32, 27)), (DIAGONAL | TURN_120, (20, 34))],
)
def test_hex_tiles_turn_by_sixths(tmp_path, flags, top_goes_to):
    rows = ["." * 40] * 3 + ["." * 17 + "a" * 6 + "." * 17] * 6 + ["." * 40] * 31
    tileset = collection(tmp_path, " ".join(rows))
    path = tmx(tmp_path, layer(1 | flags), tile=(40, 40), tileset=tileset, **hexes("flat-odd", 20))
    centre = art_as_tiled_draws_it(open_map(path).art).get_bounding_rect().center
    assert centre == pytest.approx(top_goes_to, abs=1)


@pytest.mark.parametrize(
    ("order", "wanted"),
    [("right-down", "im ko"), ("left-down", "ij kl"), ("right-up", "cg ko"), ("left-up", "cd kl")],
)
def test_the_render_order_decides_which_big_tile_is_on_top(tmp_path, order, wanted):
    path = tmx(tmp_path, layer("1,2 3,4"), size=(2, 2), tile=(1, 1), renderorder=order)
    assert drawn(path) == wanted


@pytest.mark.parametrize(
    ("layout", "wanted"),
    [
        ("pointy-odd", "abef. cdgh. .ijmn .klop"),
        ("pointy-even", ".abef .cdgh ijmn. klop."),
        ("flat-odd", "ab.. cdef ijgh klmn ..op"),
        ("flat-even", "..ef abgh cdmn ijop kl.."),
    ],
)
def test_hexes_are_staggered_as_the_map_says(tmp_path, layout, wanted):
    assert drawn(tmx(tmp_path, layer("1,2 3,4"), size=(2, 2), **hexes(layout, 2))) == wanted


def test_flat_hexes_are_drawn_from_the_top_of_the_screen_down(tmp_path):
    path = tmx(tmp_path, layer("1,2,3"), size=(3, 1), **hexes("flat-odd", 0))
    assert drawn(path) == "abij cefl .gh."


@pytest.mark.parametrize("layout", HEX_LAYOUTS)
def test_irregular_hex_art_is_stretched_so_that_its_centres_are_the_grids(tmp_path, layout):
    game_map = open_map(tmx(tmp_path, size=(4, 4), tile=(19, 20), **hexes(layout, 9)))
    grid = game_map.terrain.grid
    assert grid == Grid(layout, 4, 4)
    for cell in grid.cells():
        if grid.is_flat:
            pixel = cell.x * 14 + 9.5, cell.y * 20 + grid.shift(cell.x) * 10 + 10
        else:
            pixel = cell.x * 18 + grid.shift(cell.y) * 9 + 9, cell.y * 14 + 9.5
        assert game_map.art.to_point(pixel) == pytest.approx(grid.centre(cell))


def test_margins_spacing_and_a_see_through_colour_are_cut_away(tmp_path):
    (tmp_path / "s.png").write_bytes(picture("ppppppp pabpefp pcdpghp ppppppp"))
    image = tag("image", source="s.png", trans=bytes(COLOURS["h"][:3]).hex())
    tileset = tag("tileset", image, firstgid=1, tilewidth=2, tileheight=2, margin=1, spacing=1)
    assert drawn(tmx(tmp_path, layer(2), tileset=tileset)) == "ef g."


def test_a_tile_may_be_part_of_a_picture_and_have_an_offset(tmp_path):
    part = {"x": 2, "y": 1, "width": 2, "height": 1}
    tileset = collection(tmp_path, SHEET, part, tag("tileoffset", x=1, y=-1))
    assert drawn(tmx(tmp_path, layer(1), tile=(3, 2), tileset=tileset)) == ".gh ..."


@pytest.mark.parametrize(
    ("fill", "wanted"),
    [("stretch", "aabb aabb aabb aabb"), ("preserve-aspect-fit", ".... aabb aabb ....")],
)
def test_tiles_may_be_drawn_at_the_size_of_the_grid(tmp_path, fill, wanted):
    tileset = collection(tmp_path, "ab", tilerendersize="grid", fillmode=fill)
    assert drawn(tmx(tmp_path, layer(1), tile=(4, 4), tileset=tileset)) == wanted


def test_an_animated_tile_shows_its_first_frame(tmp_path):
    frames = tag("tile", tag("animation", tag("frame", tileid=3) + tag("frame", tileid=1)), id=0)
    tileset = TILESET.replace("</tileset>", frames + "</tileset>")
    assert drawn(tmx(tmp_path, layer(1), tileset=tileset)) == "mn op"


def test_a_picture_may_be_held_in_the_map_itself(tmp_path):
    image = tag("image", base64_data(picture("po nm")), format="png")
    assert drawn(tmx(tmp_path, tag("imagelayer", image))) == "po nm"


def test_layers_are_drawn_in_order_and_a_hidden_group_hides_its_own(tmp_path):
    under = objects(thing(gid=3, x=0, y=2), thing(gid=3, x=2, y=2))
    hidden = tag("group", layer("4,4"), visible=0)
    assert drawn(tmx(tmp_path, under, layer("1,0"), hidden, size=(2, 1))) == "abij cdkl"


def test_offsets_add_up_through_groups_and_widen_the_canvas(tmp_path):
    assert drawn(tmx(tmp_path, tag("group", layer(1, offsetx=0.7), offsetx=1))) == "..ab ..cd"


def test_an_object_layers_offset_does_not_widen_the_canvas(tmp_path):
    assert drawn(tmx(tmp_path, objects(thing(gid=1, x=0, y=2), offsetx=1))) == ".a .c"


def test_a_flipped_tile_half_a_pixel_along_is_sampled_as_tiled_samples_it(tmp_path):
    tileset = collection(tmp_path, "abcd")
    assert (
        drawn(tmx(tmp_path, layer(1 | ACROSS, offsetx=0.5), tile=(4, 1), tileset=tileset))
        == ".cbaa"
    )


def test_tint_and_opacity_multiply_through_groups(tmp_path):
    inner = layer(4, tintcolor="#80ff8000")
    path = tmx(tmp_path, tag("group", inner, opacity=0.5, tintcolor="#80ffff"))
    colour = art_as_tiled_draws_it(open_map(path).art).get_at((1, 1))
    assert tuple(colour) == pytest.approx((128, 128, 0, 64), abs=4)


def test_see_through_layers_blend_properly_on_a_clear_ground(tmp_path):
    path = tmx(tmp_path, layer(1, opacity=0.5), layer(4, opacity=0.5))
    colour = art_as_tiled_draws_it(open_map(path).art).get_at((0, 0))
    assert tuple(colour) == pytest.approx((15, 175, 200, 192), abs=4)


@pytest.mark.parametrize(
    ("alignment", "corner"),
    [
        ("topleft", (2, 2)), ("top", (1, 2)), ("topright", (0, 2)),
        ("left", (2, 1)), ("center", (1, 1)), ("right", (0, 1)),
        ("bottomleft", (2, 0)), ("bottom", (1, 0)), ("bottomright", (0, 0)),
        ("unspecified", (2, 0)),
    ],
)  # fmt: skip
def test_a_tile_object_hangs_from_the_point_that_its_tileset_says(tmp_path, alignment, corner):
    tileset = collection(tmp_path, "ab cd", objectalignment=alignment)
    path = tmx(tmp_path, objects(thing(gid=1, x=2, y=2)), size=(2, 2), tileset=tileset)
    assert art_as_tiled_draws_it(open_map(path).art).get_bounding_rect() == (*corner, 2, 2)


def test_a_tile_object_is_stretched_and_then_turned_about_its_place(tmp_path):
    turned = thing(gid=1, x=0, y=0, width=4, height=2, rotation=90)
    assert drawn(tmx(tmp_path, objects(turned), size=(1, 2))) == "ca ca db db"


@pytest.mark.parametrize(("order", "wanted"), [("topdown", "ef ab cd"), ("index", "ef gh cd")])
def test_objects_are_drawn_by_height_or_as_listed(tmp_path, order, wanted):
    things = thing(gid=1, x=0, y=3), thing(gid=2, x=0, y=2), thing(gid=3, x=0, y=3, visible=0)
    assert drawn(tmx(tmp_path, objects(*things, draworder=order), tile=(2, 3))) == wanted


def test_an_image_layer_widens_the_canvas_only_where_it_does_not_repeat(tmp_path):
    (tmp_path / "i.png").write_bytes(picture("abc"))
    image = tag("imagelayer", tag("image", source="i.png"), offsetx=1, offsety=-1, repeatx=1)
    assert drawn(tmx(tmp_path, image, tile=(5, 1))) == "cabca ....."


def test_an_infinite_map_is_played_on_its_tiles_but_drawn_in_whole_chunks(tmp_path):
    chunks = tag("chunk", "0,1", x=-2, y=-1, width=2, height=1)
    chunks += tag("chunk", "2", x=3, y=1, width=1, height=1)
    walls = tag("layer", tag("data", chunks, encoding="csv"), name="walls")
    game_map = open_map(tmx(tmp_path, walls, infinite=1))
    assert game_map.terrain.grid == Grid("square", 5, 3)
    assert game_map.terrain.ground_array().nonzero()[1].tolist() == [0, 4]
    assert game_map.art.canvas == (-32, -32, 64, 64)
    assert game_map.art.to_point((-2, -2)) == (0, 0)


def test_an_infinite_map_keeps_tileds_first_cell_as_a1_if_it_can(tmp_path):
    chunk = tag("chunk", "1", x=3, y=1, width=1, height=1)
    walls = tag("layer", tag("data", chunk, encoding="csv"), name="walls")
    assert not open_map(tmx(tmp_path, walls, infinite=1)).terrain.ground_at(Cell(3, 1)).is_passable


def test_a_json_map_with_json_tilesets_and_templates_is_read(tmp_path):
    (tmp_path / "t.png").write_bytes(picture(SHEET))
    tiles = [{"id": 1, "properties": [{"name": "terrain", "type": "string", "value": "wall"}]}]
    files = {
        "t.tsj": {"tilewidth": 2, "tileheight": 2, "image": "t.png", "tiles": tiles},
        "crate.tj": {"tileset": {"firstgid": 1, "source": "t.tsj"}, "object": {"gid": 4}},
        "map.tmj": {
            "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "infinite": False,
            "tilesets": [{"firstgid": 11, "source": "t.tsj"}],
            "layers": [
                {"type": "tilelayer", "width": 2, "height": 1, "data": [12, 0], "visible": True},
                {"type": "objectgroup", "objects": [{"template": "crate.tj", "x": 2, "y": 2}]},
            ],
        },
    }  # fmt: skip
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    assert drawn(tmp_path / "map.tmj") == "efmn ghop"
    assert open_map(tmp_path / "map.tmj").terrain.ground == bytes([9, 0])


def test_a_template_may_use_a_tileset_that_the_map_lacks(tmp_path):
    (tmp_path / "t.tsx").write_text(TILESET)
    template = tag("tileset", firstgid=5, source="t.tsx") + thing(gid=6 | ACROSS)
    (tmp_path / "c.tx").write_text(tag("template", template))
    assert drawn(tmx(tmp_path, objects(thing(template="c.tx", x=0, y=2)), tileset="")) == "fe hg"


@pytest.mark.parametrize(
    "source", ["Art\\Tiles.PNG", "gone/../art/tiles.png", "C:\\Maps\\near.png"]
)
def test_paths_written_on_windows_are_followed(tmp_path, source):
    (tmp_path / "art").mkdir()
    for name in ("art/tiles.png", "near.png"):
        (tmp_path / name).write_bytes(picture("po nm"))
    assert drawn(tmx(tmp_path, layer(1), tileset=TILESET.replace("t.png", source))) == "po nm"


def test_properties_of_any_type_or_name_do_no_harm(tmp_path):
    odd = tag("property", properties(terrain="wall"), name="terrain", type="class")
    odd += tag("property", tag("item", value=1), name="loot", type="list")
    odd += "".join(
        tag("property", name=name, type="int") for name in ("width", "points", "visible")
    )
    odd = tag("properties", odd)
    path = tmx(tmp_path, odd, layer(1, odd), objects(odd, thing(odd, x=1, y=1)))
    assert drawn(path) == "ab cd"
    assert open_map(path).terrain.ground == bytes(1)


@pytest.mark.parametrize(
    ("tileset", "named"),
    [
        (tag("tileset", firstgid=1, source="lost.tsx"), "the tileset 'lost.tsx' is missing"),
        (
            TILESET.replace("t.png", "lost.png"),
            "'lost.png' is drawn as a placeholder: it is missing",
        ),
        (
            TILESET.replace("t.png", "map.tmx"),
            "'map.tmx' is drawn as a placeholder: it is not a PNG",
        ),
        (TILESET.replace('tilewidth="2"', 'tilewidth="9"'), "tiles that tileset 't' lacks"),
        ("", "tiles that are in no tileset"),
    ],
)
def test_what_is_missing_is_named_and_drawn_as_a_placeholder(tmp_path, tileset, named):
    path = tmx(tmp_path, layer(1), tileset=tileset)
    (warning,) = open_map(path).warnings
    assert named in warning
    assert drawn(path) == "?? ??"


def test_art_holds_only_the_pictures_that_it_shows(tmp_path):
    (tmp_path / "i.png").write_bytes(picture("a"))
    hidden = tag("imagelayer", tag("image", source="i.png"), visible=0)
    assert list(open_map(tmx(tmp_path, layer(1), hidden)).art.pictures.values()) == [picture(SHEET)]


def test_art_comes_back_from_json_as_it_was(tmp_path):
    art = open_map(tmx(tmp_path, layer(1, tintcolor="#ff0000"), objects(thing(gid=2)))).art
    assert msgspec.json.decode(msgspec.json.encode(art), type=MapArt) == art


STORED = """{"layers": [
  {"kind": "tiles", "stamps": [{"sprite": 0, "matrix": [1, 0, 0, 1, 0, 0]}], "layout": "square",
   "columns": 2, "rows": 1, "origin": [0, 0], "pitch": [2, 2], "cells": "eJxjYGBgYARiAAAMAAI="},
  {"kind": "stamps", "stamps": [{"sprite": 0, "matrix": [-1, 0, 0, 1, 2, 0]}]}],
 "sprites": [{"picture": "key", "size": [2, 2], "corner": [2, 0]}],
 "scale": [2, 2], "canvas": [0, 0, 4, 2]}"""


def test_art_stored_in_the_first_format_is_still_drawn():
    art = msgspec.json.decode(STORED, type=MapArt)
    art = msgspec.structs.replace(art, pictures={"key": picture(SHEET)})
    assert letters(art_as_tiled_draws_it(art)) == "feef hggh"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"sprite": 0', '"sprite": 1'),
        ('"rows": 1', '"rows": 2'),
        ("eJxj", "AAAA"),
        ('"scale": [2', '"scale": [0'),
    ],
)
def test_damaged_stored_art_is_refused_when_it_is_read(old, new):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(STORED.replace(old, new), type=MapArt)
