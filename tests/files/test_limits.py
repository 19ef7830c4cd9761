import base64
import os
import struct
import zlib
from pathlib import Path

import pytest

from game.files import images, json_file, save_archive
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.images import PictureTooBigError, opened, size_of
from game.files.maps import game_map
from game.files.maps.game_map import MOST_CELLS
from game.files.maps.open_map import open_map
from game.files.maps.write_tiled import write_tiled
from game.files.opening import open_file, open_scenario
from game.files.scenarios.drafts import MOST_FIGURES
from game.files.toml import toml_text
from tests.scenarios import DUEL, scenario_file
from tests.soak.bombs import BOMBS, chunk, full_layer, png, tmx, written, zeros, zipped
from tests.tiled_maps import plain


@pytest.mark.parametrize(
    ("bomb", "message"),
    [
        ("XML entities", "defines XML entities"),
        ("XML default attributes", "defines default attributes"),
        ("TOML nested 50,000 deep", "nested more than 20 deep"),
        ("TOML key of 50,000 parts", "line 1: it is nested more than 20 deep"),
        ("1,000 full layers", "more than 64,000,000 tiles"),
        ("a million door tiles", "more than 20,000 walls, doors and windows"),
        ("500 zones, each the whole map", "more than 100,000,000 cells under shapes"),
        ("400,000 objects", "more than 300,000 objects"),
        ("long template, used 10,000 times", "more than 2,000,000 corners"),
        ("PNG with 7 GB of text", "a.png: it unpacks to far more than its pixels need"),
        ("9999999d6", "at most 100 dice"),
        ("150,000 figures", "over 200,000 values"),
    ],
)
def test_a_bomb_is_refused(tmp_path, bomb, message):
    with pytest.raises(FileError, match=message):
        open_file(BOMBS[bomb](tmp_path))


@pytest.mark.parametrize(
    ("things", "most", "name"),
    [
        ("cells in named areas", 40, "hall.tmx"),
        ("different tiles", 2, "hall.tmx"),
        ("objects", 2, "field.tmj"),
        ("walls, doors and windows", 3, "crypt.uvtt"),
        ("corners", 10, "crypt.uvtt"),
    ],
)
def test_a_map_with_too_much_of_anything_is_refused(monkeypatch, things, most, name):
    monkeypatch.setitem(game_map.MOST, things, most)
    with pytest.raises(FileError, match=f"more than {most} {things}"):
        open_map(Path(__file__).parents[2] / "tests/soak/seeds" / name)


def test_a_map_that_could_not_be_opened_again_is_not_saved(monkeypatch, tmp_path):
    crypt = open_map(Path(__file__).parents[2] / "tests/soak/seeds/crypt.uvtt")
    monkeypatch.setitem(game_map.MOST, "objects", 3)
    with pytest.raises(FileError, match="more than 3 objects"):
        write_tiled(tmp_path / "a.tmx", crypt)
    assert not (tmp_path / "a.tmx").exists()


def test_pixel_data_far_beyond_a_pictures_size_is_never_unpacked():
    # Anything that read on would meet the unsound end.
    pixels = zeros(2000)[:-6] + b"\xff" * 6
    with opened(png(99, 99, pixels), strict=True) as picture:
        assert picture.tobytes() == bytes(99 * 99 * 4)


def test_a_picture_in_millions_of_pieces_is_refused(monkeypatch):
    monkeypatch.setattr(images, "_MOST_READS", 100)
    with pytest.raises(PictureTooBigError, match="too many pieces"):
        size_of(png(1, 1, b"", chunk(b"none") * 100))


def test_an_exports_picture_and_a_json_maps_size_are_judged_before_the_rest_is_parsed(tmp_path):
    image = base64.b64encode(png(30_000, 9, b"")).decode()
    with pytest.raises(FileError, match="image: it is 30000 by 9 pixels"):
        open_map(written("a.uvtt", f'{{"image": "{image}", unsound', tmp_path))
    with pytest.raises(FileError, match="3000 by 9 cells"):
        open_map(written("a.tmj", '{"width": 3000, "height": 9}', tmp_path))


def test_a_large_sound_picture_is_not_taken_for_a_bomb(tmp_path):
    pixels = zlib.compress(bytes(900 * (1 + 900 * 4)), 0)
    assert open_map(written("a 9x9.png", png(900, 900, pixels), tmp_path)).art.canvas[2] == 900


def test_a_gif_is_judged_by_its_frame_and_not_by_its_claim():
    start = b"GIF89a" + struct.pack("<HHBBB", 1, 1, 0, 0, 0) + b"!\xfe\2,,\0,\0\0\0\0"
    assert size_of(start + struct.pack("<HH", 30, 20) + b"\0\2") == (30, 20)
    with pytest.raises(PictureTooBigError):
        size_of(start + struct.pack("<HH", 60_000, 60_000) + b"\0\2")


def test_a_jpeg_of_endless_scans_is_refused(tmp_path):
    with pytest.raises(FileError, match="unpacks to far more"):
        open_map(written("a.jpg", plain((9, 9), kind="jpg") + b"\xff\xda" * 1001, tmp_path))


@pytest.mark.parametrize("name", ["battle.json", "pictures/a"])
def test_a_save_that_packs_impossibly_well_is_refused(tmp_path, name):
    with pytest.raises(FileError, match="unpacks to far more"):
        open_file(zipped({"battle.json": b"{}", name: b"," * 4_000_000}, tmp_path))


def test_a_huge_file_is_refused_unread(tmp_path):
    path = scenario_file(tmp_path, DUEL + 'picture = "floor.png"')
    os.truncate(tmp_path / "floor.png", 30_000_001)
    with pytest.raises(FileError, match=r"floor\.png: it is over the limit of 30 MB"):
        open_scenario(path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no pipes among its files")
def test_a_pipe_is_never_waited_for(tmp_path):
    path = scenario_file(tmp_path)
    (pipe := tmp_path / "floor.png").unlink()
    os.mkfifo(pipe)
    assert "'floor.png' is drawn as a placeholder" in open_scenario(path).warnings[0]
    for read in (read_bytes, open_file, open_map):
        with pytest.raises(FileError, match="a device or a pipe"):
            read(pipe)


def test_five_hundred_figures_stand_on_a_map_of_five_hundred_cells_a_side(tmp_path):
    tmx(full_layer("", 500), tmp_path, 500)
    army = '[[figure]]\nunit = "orc"\nside = "a"\nat = "SF500"\ncount = 500'
    state = open_scenario(written("a.toml", f'map = "map"\n{army}', tmp_path)).scenario.setup
    assert len({figure.at for figure in state.figures.values()}) == 500


def test_the_manual_gives_the_limits_that_hold():
    page = (Path(__file__).parents[2] / "docs/files.md").read_text("utf-8")
    sizes = (
        game_map.LARGEST_MAP_FILE, images.LARGEST_PICTURE, toml_text.LARGEST_FILE,
        save_archive.LARGEST_BATTLE,
    )  # fmt: skip
    counts = (
        MOST_CELLS, images.MOST_PIXELS_A_SIDE, toml_text.MOST_VALUES,
        *game_map.MOST_IN_XML.values(), json_file.MOST_NUMBERS, json_file.MOST_PARTS,
    )  # fmt: skip
    said = [f"{size // 10**6} MB" for size in sizes] + [f"{count:,}" for count in counts]
    said += [f"{most:,} {things}" for things, most in game_map.MOST.items()]
    said += [f"{MOST_FIGURES:,} figures", f"{images.MOST_PIXELS // 10**6} megapixels"]
    assert [words for words in said if words not in page] == []
