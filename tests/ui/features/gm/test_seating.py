import pytest

from game.files.saves import Seat
from game.ui.kit.screen import Screen
from game.ui.routes.opening import open_in_window
from tests.window import Window

MAP = '<map orientation="orthogonal" width="9" height="2" tilewidth="8" tileheight="8"/>'
AMBUSH = """map = "hall.tmx"
figure = [
  { unit = "fighter", side = "heroes", at = "A1" },
  { unit = "orc", side = "orcs", at = "I1", hidden = true },
]"""


@pytest.mark.parametrize(("gm", "orcs"), [(True, None), (False, "veteran")])
def test_an_ambush_is_not_sprung_before_the_gm_has_said_who_plays(tmp_path, gm, orcs):
    (tmp_path / "hall.tmx").write_text(MAP)
    (tmp_path / "ambush.toml").write_text(AMBUSH)
    with Window(Screen()) as window:
        open_in_window(window.app, tmp_path / "ambush.toml")
        window.send()
        window.click("Real dice for heroes")
        if not gm:
            window.click("I am the GM")
        window.key("Enter")
        match = window.app.top.match
        assert match.saved.seats == {"heroes": Seat(real_dice=True), "orcs": Seat(orcs)}
        assert match.gm == gm
