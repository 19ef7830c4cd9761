import struct

import pytest

from game.files.maps.open_map import open_map
from game.files.maps.picture_headers import read_header
from game.files.maps.pictures import Placement, grid_from_name, picture_map
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.tiled_maps import (
    plain,
)


@pytest.mark.parametrize(
    ("name", "size", "cells"),
    [
        ("crypt 22x30", None, (22, 30)),
        ("Keep [50 x 50]", None, (50, 50)),
        ("ford_1920x1080_32X18", None, (32, 18)),
        ("crypt 22×30", (3000, 2200), (30, 22)),
        ("crypt 1920x1080", None, None),
        ("crypt 70x70px", None, None),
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
        ("a 20ppi.png", (100, 60), (5, 3), 1),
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


@pytest.mark.parametrize(
    "chunk",
    [
        b"VP8 " + bytes(10) + struct.pack("<HH", 300, 200),
        b"VP8L" + bytes(5) + struct.pack("<I", 299 | 199 << 14),
        b"VP8X" + bytes(8) + (299).to_bytes(3, "little") + (199).to_bytes(3, "little"),
    ],
    ids=["lossy", "lossless", "extended"],
)
def test_each_kind_of_webp_gives_its_size(chunk):
    assert read_header(b"RIFF" + bytes(4) + b"WEBP" + chunk).size == (300, 200)
