"""The kinds of picture that phones and browsers hand out, as maps, tokens and handouts."""

import io
from pathlib import Path

import pygame
import pytest
from PIL import Image

from game.draw.compositor.scene import picture_of
from game.draw.figures.tokens import portrait
from game.draw.table.handout import fitted
from game.files.errors import FileError
from game.files.images import PICTURE_SUFFIXES, size_of, upright
from game.files.maps.open_map import open_map
from game.files.maps.pictures import Placement, picture_map
from game.files.maps.write_tiled import write_tiled
from game.files.opening import open_scenario, state_of
from game.grid.grid import Grid
from game.ui.forms.figures.tokens import take_picture

_STORED_AS = {
    2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE", 6: "ROTATE_90",
    7: "TRANSVERSE", 8: "ROTATE_270",
}  # fmt: skip
_FORMATS = Image.registered_extensions()


def sketch():
    """Six cells by ten, with red in its top left corner."""
    picture = Image.new("RGB", (120, 200), "white")
    picture.paste("red", (0, 0, 40, 40))
    return picture


def file_of(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def photo(orientation=6, kind="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return file_of(sketch().transpose(Image.Transpose[_STORED_AS[orientation]]), kind, exif=exif)


def red_corner(surface):
    box = surface.get_rect().inflate(-20, -20)
    corners = ("topleft", "topright", "bottomleft", "bottomright")
    return [name for name in corners if pygame.Color(surface.get_at(getattr(box, name))).g < 60]


def drawn(game_map):
    return picture_of(state_of(game_map), game_map.art, {}, ppi=20)


def check_every_use(path: Path):
    game_map, taken = open_map(path), {}
    assert game_map.terrain.grid == Grid("square", 6, 10)
    write_tiled(saved := path.with_name("saved.tmx"), game_map)
    content = taken[take_picture(path, taken)]
    for surface in (
        drawn(game_map),
        drawn(open_map(saved)),
        portrait(content),
        fitted(content, (120, 200)),
    ):
        assert (surface.size, red_corner(surface)) == ((120, 200), ["topleft"])


@pytest.mark.parametrize(
    ("orientation", "suffix"),
    [*((each, ".jpg") for each in _STORED_AS), (6, ".png"), (8, ".webp"), (6, ".avif")],
)
def test_a_photo_is_the_way_up_that_its_tag_says(tmp_path, orientation, suffix):
    (path := tmp_path / f"sketch 6x10{suffix}").write_bytes(photo(orientation, _FORMATS[suffix]))
    check_every_use(path)


@pytest.mark.parametrize("suffix", PICTURE_SUFFIXES)
def test_every_kind_opens_and_an_animation_shows_its_first_frame(tmp_path, suffix):
    frames = {"save_all": True, "append_images": [Image.new("RGB", (120, 200), "blue")]}
    options = frames if suffix in (".png", ".webp", ".avif", ".gif") else {}
    path = tmp_path / f"sketch 6x10{suffix}"
    path.write_bytes(file_of(sketch(), _FORMATS[suffix], **options))
    check_every_use(path)


def test_art_that_was_stored_sideways_stays_under_its_walls(tmp_path):
    """A save holds such art as it is here, and the editor's scenarios hold it as this map."""
    stored = picture_map(photo(), Grid("square", 10, 6), Placement((20, 20)))
    write_tiled(tmp_path / "old.tmx", stored)
    assert (tmp_path / "old.jpg").read_bytes() == photo()
    for surface in (drawn(stored), drawn(open_map(tmp_path / "old.tmx"))):
        assert (surface.size, red_corner(surface)) == ((200, 120), ["bottomleft"])


def test_a_scenario_with_figures_on_the_sideways_photo_opens_whole(tmp_path):
    (tmp_path / "sketch 6x10.jpg").write_bytes(photo())
    text = 'map = "sketch 6x10.jpg"\n[[figure]]\nunit = "orc"\nside = "orcs"\nat = "J2"'
    (tmp_path / "old.toml").write_text(text)
    setup = open_scenario(tmp_path / "old.toml")
    assert str(setup.scenario.setup.figures[0].at) == "J2"
    assert red_corner(picture_of(state_of(setup), setup.art, {}, ppi=20)) == ["bottomleft"]


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_unsound_exif_data_spoils_no_picture():
    content = file_of(sketch(), "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\xff\xff")
    assert size_of(upright(content)) == portrait(content).size == (120, 200)


def test_a_cut_avif_is_called_damaged(tmp_path):
    (path := tmp_path / "cut.avif").write_bytes(file_of(sketch(), "AVIF")[:-40])
    with pytest.raises(FileError, match="cut short or damaged"):
        open_map(path)
