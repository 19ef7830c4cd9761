import pygame
import pytest
from PIL import Image, ImageDraw

from game.battle.model.stats import Crop
from game.draw.compositor.scene import picture_of
from game.files.errors import FileError
from game.files.opening import open_file
from game.ui.forms.figures.crop import CropDialog
from game.ui.kit.screen import Screen
from game.ui.screens.editor.screen import open_editor
from tests.window import HALF_SIZE, Window

HEAD, BOOTS = (230, 170, 130), (200, 0, 200)
SCENARIO = """map = "mat 4x4.png"

[[figure]]
name = "Pat"
side = "heroes"
at = "B2"
hp = 9
ac = 12
picture = "pat.png"
"""


@pytest.fixture
def scenario(tmp_path):
    portrait = Image.new("RGB", (300, 600), (200, 215, 230))
    ImageDraw.Draw(portrait).ellipse((100, 14, 200, 114), HEAD)
    ImageDraw.Draw(portrait).rectangle((0, 400, 300, 600), BOOTS)
    portrait.save(tmp_path / "pat.png")
    Image.new("RGB", (80, 80)).save(tmp_path / "mat 4x4.png")
    (tmp_path / "token.toml").write_text(SCENARIO)
    return tmp_path / "token.toml"


def shown(path, colour):
    """The box round this colour in a picture of the scenario, at 100 pixels a cell."""
    setup = open_file(path)
    picture = picture_of(setup.scenario.setup, setup.art, setup.pictures, ppi=100)
    boxes = pygame.mask.from_threshold(picture, colour, (12, 12, 12)).get_bounding_rects()
    return max(boxes, key=lambda box: box.width * box.height, default=pygame.Rect())


def test_a_tall_portrait_keeps_its_whole_head(scenario):
    head = shown(scenario, HEAD)
    assert head.width == pytest.approx(head.height, abs=1)
    assert head.height == pytest.approx(90 * 0.816 / 3, abs=2)
    assert not shown(scenario, BOOTS)


def test_a_crop_is_dragged_in_the_window_and_saved_with_the_figure(scenario):
    with Window(Screen(), HALF_SIZE) as window:
        open_editor(window.app, open_file(scenario), print)
        window.send()
        window.click(window.app.top.context.camera.to_screen((1.5, 1.5)))
        window.click("Edit…")
        window.click("Crop…")
        dialog, (x, y) = window.app.top, window.find("The picture")
        assert isinstance(dialog, CropDialog)
        window.drag((x, y - 50), (x, y), (x, y + 50))
        assert dialog.crop == Crop(50, 75, 100)
        window.drag((x + 50, y + 50), (x + 25, y + 50))
        assert dialog.crop == Crop(50, 75, 50)
        window.wheel("The picture", 2)
        window.key("Down")
        window.click("Done")
        window.click("Done")
        window.key("Ctrl+S")
    assert "crop = { x = 50, y = 76, size = 40 }" in scenario.read_text()
    assert shown(scenario, BOOTS).width > 70
    assert not shown(scenario, HEAD)
    assert not open_file(scenario).scenario.setup.figures[0].stats.custom


@pytest.mark.parametrize("crop", ["{ size = 0 }", "{ x = 101 }", "{ z = 1 }", '"top"'])
def test_a_bad_crop_is_named(scenario, crop):
    scenario.write_text(f"{SCENARIO}crop = {crop}\n")
    with pytest.raises(FileError, match="crop"):
        open_file(scenario)
