import io
import zlib

import pytest
from PIL import Image

from game.draw.primitives.sprites import decoded_picture
from game.files.errors import FileError
from game.files.images import checked_size, size_of, suffix_of
from game.files.maps.open_map import open_map
from game.files.maps.pictures import Placement, grid_from_name, picture_map
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.soak.bombs import chunk, png
from tests.tiled_maps import (
    plain,
)


@pytest.mark.parametrize(
    ("name", "size", "cells"),
    [
        ("crypt 22x30", (2200, 3000), (22, 30)),
        ("Keep [50 x 50]", (3500, 3500), (50, 50)),
        ("ford_1920x1080_32X18", (1920, 1080), (32, 18)),
        ("crypt 22×30", (3000, 2200), (30, 22)),
        ("crypt 1920x1080", (19200, 10800), None),
        ("crypt 70x70px", (1400, 1400), None),
        ("thumb 200x100", (200, 100), None),
        ("crypt 22x30", (3000, 1000), None),
    ],
)
def test_a_name_gives_the_grid_only_if_its_numbers_can_be_cells(name, size, cells):
    assert grid_from_name(name, size) == (cells and Grid("square", *cells))


@pytest.mark.parametrize(
    ("name", "size", "cells", "warnings"),
    [
        ("a 4x3.JPG", (90, 66), (4, 3), 0),
        ("a 20ppi.png", (100, 60), (5, 3), 0),
        ("a 150px.png", (600, 450), (4, 3), 0),
        ("a [30].png", (600, 400), (30, 20), 0),
        ("a.png", (560, 700), (8, 10), 1),
    ],
)
def test_a_picture_opens_under_a_likely_grid_for_the_gm_to_confirm(
    tmp_path, name, size, cells, warnings
):
    (tmp_path / name).write_bytes(plain(size, kind=name[-3:]))
    game_map = open_map(tmp_path / name)
    assert game_map.terrain.grid == Grid("square", *cells)
    assert game_map.art.to_point(size) == pytest.approx(cells)
    assert (game_map.grid_guessed, len(game_map.warnings)) == (True, warnings)


def test_a_hex_grid_lies_where_it_is_placed():
    placement = Placement((20.5, 18), (3, -4))
    grid = placement.grid_over((116, 74), "pointy-odd")
    art = picture_map(plain((116, 74)), grid, placement).art
    assert grid == Grid("pointy-odd", 5, 4)
    assert art.to_pixel(grid.centre(Cell(2, 1))) == pytest.approx((3 + 3 * 20.5, -4 + 18 + 12))
    assert Placement.of(art, grid.layout).pitch == pytest.approx(placement.pitch)


def saved(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "suffix", "drawn"),
    [
        ("RGB", (200, 100, 0), "WEBP", {"quality": 100}, ".webp", (200, 100, 0, 255)),
        ("RGB", (200, 100, 0), "WEBP", {"lossless": True}, ".webp", (200, 100, 0, 255)),
        ("RGBA", (200, 100, 0, 90), "WEBP", {"quality": 100}, ".webp", (200, 100, 0, 90)),
        ("CMYK", (55, 155, 255, 0), "JPEG", {}, ".jpg", (200, 100, 0, 255)),
        ("I;16", 0x8000, "PNG", {}, ".png", (128, 128, 128, 255)),
        ("LA", (128, 90), "PNG", {}, ".png", (128, 128, 128, 90)),
        ("RGB", (200, 100, 0), "GIF", {}, ".gif", (200, 100, 0, 255)),
        ("RGB", (200, 100, 0), "BMP", {}, ".bmp", (200, 100, 0, 255)),
    ],
)
def test_each_kind_gives_its_size_and_colours(mode, colour, kind, options, suffix, drawn):
    content = saved(Image.new(mode, (20, 300), colour), kind, **options)
    assert (suffix_of(content), size_of(content)) == (suffix, (20, 300))
    assert checked_size(content) == (20, 300)
    assert tuple(decoded_picture(content).get_at((19, 299))) == pytest.approx(drawn, abs=3)


def test_damage_that_a_browser_passes_over_does_not_stop_a_picture_being_drawn():
    noted = png(1, 1, zlib.compress(b"\0\1\2\3\xff"), chunk(b"tEXt", b"a\0b")[:-4] + bytes(4))
    assert (checked_size(noted), decoded_picture(noted).get_at((0, 0))) == ((1, 1), (1, 2, 3, 255))
    cut_short = saved(Image.new("RGB", (99, 99), "white"), "JPEG")[:-9]
    assert decoded_picture(cut_short).get_at((0, 0)) == (255, 255, 255, 255)


def undecodable(kind):
    """Whole, and with a sound header."""
    if kind == "jpg":
        return plain((40, 40), kind="jpg").replace(b"\xff\xc4\x00\x1f\x00", b"\xff\xc4\x00\x1f\xee")
    return b"RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\x27\xc0\x09\0" + b"\xff" * 9


@pytest.mark.parametrize("kind", ["jpg", "webp"])
def test_a_picture_that_will_not_decode_is_refused_alone_and_named_in_a_map(tmp_path, kind):
    assert size_of(undecodable(kind)) == (40, 40)
    (tmp_path / f"a.{kind}").write_bytes(undecodable(kind))
    with pytest.raises(FileError, match="damaged"):
        open_map(tmp_path / f"a.{kind}")
    (tmp_path / "a.tmx").write_text(
        '<map orientation="orthogonal" width="2" height="2" tilewidth="20" tileheight="20">'
        f'<imagelayer><image source="a.{kind}"/></imagelayer></map>'
    )
    assert open_map(tmp_path / "a.tmx").warnings == (
        f"the picture 'a.{kind}' is drawn as a placeholder: it is cut short or damaged",
    )
