import base64
import contextlib
import json
import random
import re
import zlib

import pygame
import pytest
import zstandard

from game.draw.map.map_art import MapPainter
from game.draw.primitives.camera import Camera
from game.files.errors import FileError
from game.files.maps.open_map import open_map
from tests.soak.bombs import png
from tests.tiled_maps import (
    hexes,
    layer,
    objects,
    plain,
    tag,
    thing,
    tmx,
)


def refusal(path):
    with pytest.raises(FileError) as caught:
        open_map(path)
    return str(caught.value)


@pytest.mark.parametrize(
    ("part", "attributes", "message"),
    [
        ("", {"orientation": "isometric"}, "it is an isometric map"),
        ("", {"orientation": "staggered"}, "isometric (staggered) map"),
        ("", {"size": (1001, 5)}, "it is 1001 by 5 cells"),
        ("", {"tile": (0, 2)}, "map: its tilewidth cannot be '0'"),
        (layer(1, opacity="half"), {}, "layer 'L': its opacity cannot be 'half'"),
        (layer(1, tintcolor="red"), {}, "layer 'L': 'red' is not a colour"),
        (layer("1,2", width=3), {}, "layer 'L': it has only 2 tiles for its 3 by 1 cells"),
        (layer("x"), {}, "'x'"),
        (layer(1, width=90000, height=90000), {}, "layer 'L': it is 90000 by 90000 cells"),
        (objects(thing(id=4, x="nan")), {}, "layer 'O', object 4: its x cannot be 'nan'"),
        (objects(thing(tag("polygon", points="0,0 7"))), {}, "its points cannot be '0,0 7'"),
        ("<layer>", {}, "line 1, column"),
        ("<group>" * 200 + "</group>" * 200, {}, "nested more than 100 deep"),
    ],
    ids=range(13),
)
def test_a_bad_map_is_refused_with_the_place_and_the_value(tmp_path, part, attributes, message):
    assert message in refusal(tmx(tmp_path, part, **attributes))


def test_chunks_that_lie_too_far_apart_are_refused(tmp_path):
    chunks = "".join(tag("chunk", "1", x=at, y=at, width=1, height=1) for at in (0, 900_000))
    path = tmx(tmp_path, tag("layer", tag("data", chunks, encoding="csv")), infinite=1)
    assert "900001 by 900001 cells" in refusal(path)


@pytest.mark.parametrize(("name", "pack"), [("zlib", zlib.compress), ("zstd", zstandard.compress)])
def test_tiles_that_inflate_beyond_their_layer_are_refused(tmp_path, name, pack):
    text = base64.b64encode(pack(bytes(2_000_000))).decode()
    data = tag("data", text, encoding="base64", compression=name)
    assert "too many tiles" in refusal(tmx(tmp_path, tag("layer", data)))


def test_xml_entities_are_refused(tmp_path):
    path = tmp_path / "map.tmx"
    path.write_text('<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map class="&b;"/>')
    assert "entities" in refusal(path)


def test_a_template_that_uses_itself_is_refused(tmp_path):
    (tmp_path / "c.tx").write_text(tag("template", thing(template="c.tx")))
    assert "c.tx: object: a template cannot" in refusal(
        tmx(tmp_path, objects(thing(template="c.tx")))
    )


def test_a_fault_in_a_tileset_names_the_tilesets_file(tmp_path):
    (tmp_path / "t.tsx").write_text(tag("tileset", name="t", spacing=-4))
    path = tmx(tmp_path, tileset=tag("tileset", firstgid=1, source="t.tsx"))
    assert "t.tsx: tileset 't': its spacing cannot be '-4'" in refusal(path)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(20_001, 10), (15_000, 15_000)])
def test_a_huge_picture_is_refused_by_its_header(tmp_path, size):
    (tmp_path / "big.png").write_bytes(png(*size, b""))
    in_a_map = tmx(tmp_path, tag("imagelayer", tag("image", source="big.png")))
    for path in (tmp_path / "big.png", in_a_map):
        assert "{} by {} pixels".format(*size) in refusal(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.png", plain((9, 9))[:-20], "cut short or damaged"),
        ("a.png", plain((9, 9))[:-20] + b"!" + plain((9, 9))[-19:], "cut short or damaged"),
        ("a.jpg", plain((9, 9), kind="jpg")[:-9], "cut short or damaged"),
        ("a.webp", b"", "not a PNG, JPEG"),
        ("a.json", b'{"name": "a package"}', "it is not a map"),
        ("a.tmj", b'{"layers": [{"type": "group", "layers": 3}]}', "'layers' must be a list"),
        ("a.tmj", b"[" * 100_000, "nested too deeply"),
        ("a.tmx", b"<tileset/>", "a Tiled tileset, not a map"),
        ("a.uvtt", b'{"resolution": {"map_size": {"x": "wide", "y": 1}}}', "resolution.map_size.x"),
        ("a.uvtt", b'{"resolution": {"map_size": {"x": 1, "y": 5000}}}', "1 by 5000 cells"),
        (
            "a.uvtt",
            b'{"resolution": {"map_size": {"x": 1, "y": 1}}, "image": "AAAA"}',
            "image: it is not a PNG",
        ),
        ("a.txt", b"", "it is not a map"),
    ],
    ids=range(12),
)
def test_a_file_that_is_not_what_it_claims_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    assert message in refusal(tmp_path / name)


def test_no_mangled_value_raises_anything_but_a_file_error(tmp_path):
    door = thing(type="door", x=1, y=1, width=4, height=1, rotation=10)
    wall = thing(tag("polyline", points="0,0 3,3"), type="wall", x=1, y=0)
    parts = layer("1,2 3,4", name="walls", offsetx=1), objects(door, wall, thing(gid=2, width=3))
    ends = [{"x": 0.5, "y": 1}, {"x": 2, "y": 1}]
    size = {"width": 1, "height": 1}
    samples = {
        "a.tmx": tmx(tmp_path, *parts, size=(2, 2), **hexes("flat-odd", 1)).read_text(),
        "a.tmj": json.dumps(
            {"tilewidth": 2, "tileheight": 2, **size, "tilesets": [{"firstgid": 1, "tiles": []}]}
            | {"layers": [{"type": "tilelayer", "data": [1], **size, "properties": []}]}
        ),
        "a.uvtt": json.dumps(
            {"resolution": {"map_size": {"x": 3, "y": 3}}, "line_of_sight": [ends]}
            | {"portals": [{"bounds": ends}], "image": base64.b64encode(plain((6, 6))).decode()}
        ),
    }
    values = ["", "0", "-1", "nan", "1e308", "99999999999", "0.0001", "null", "[]", "{}", "77"]
    dice, surface, opened = random.Random(1), pygame.Surface((20, 20)), 0
    for name, text in list(samples.items()) * 120:
        place = dice.choice(list(re.finditer(r'(?<==")[^"]*|(?<=: )(\[[^\[\]]*\]|[\d.]+)', text)))
        (tmp_path / name).write_text(
            text[: place.start()] + dice.choice(values) + text[place.end() :]
        )
        with contextlib.suppress(FileError):
            game_map = open_map(tmp_path / name)
            MapPainter(game_map.art, game_map.terrain.grid).paint(surface, Camera(5, 5))
            opened += 1
    assert 50 < opened < 310
