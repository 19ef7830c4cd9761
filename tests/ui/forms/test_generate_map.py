"""Generating a map in the window, for a match and for a GM."""

import pytest
from pygame import Rect

from game.battle.engine.history import Battle
from game.files.folders import user_folder
from game.files.maps.generated.maps import add_to_users_maps, generated_map
from game.files.maps.generated.recipe import Recipe
from game.files.opening import bundled_maps, open_file, state_of
from game.files.saves import SavedBattle, write_save
from game.rules.rule_sets import rules_of
from game.ui.forms import generate_map
from game.ui.forms.skirmish.map_panel import MapPanel
from game.ui.kit.screen import Screen
from game.ui.screens.skirmish.remembered_choices import last_map, stored_name
from game.ui.screens.start.screen import StartScreen
from tests.window import HALF_SIZE, Window

pytestmark = pytest.mark.usefixtures("without_art")


class Chooser(Screen):
    def __init__(self, panel):
        self._panel = panel

    def draw(self, gui):
        self._panel.draw_choice(gui, Rect(0, 0, gui.rect.width, gui.row), self.app)


@pytest.fixture
def window(monkeypatch):
    """Its dialog begins at Dungeon 1."""
    monkeypatch.setattr(generate_map, "fresh_seed", iter(range(1, 9)).__next__)
    monkeypatch.setattr(generate_map, "choice", lambda kinds: kinds[0])
    with Window(StartScreen(), HALF_SIZE) as window:
        yield window


def test_the_map_that_is_taken_is_saved_whole_and_remembered(window, tmp_path):
    panel = MapPanel(lambda: None)
    window.app.push(Chooser(panel))
    window.send()
    window.key("G")
    window.click("Dungeon")
    assert window.shows("Dungeon 2")
    window.key("Left")
    window.key("Enter")
    assert window.shows("Dungeon 1")
    assert panel.map == generated_map("dungeon", 1, False)
    assert last_map(stored_name(panel.path, bundled_maps()), lambda: None, []).map == panel.map

    first = state_of(panel.map)
    battle = SavedBattle("Match", Battle(rules_of(first), first), panel.map.art, {}, {})
    write_save(tmp_path / "match.battle", battle)
    saved = open_file(tmp_path / "match.battle")
    assert (saved.art, saved.battle.state.terrain) == (panel.map.art, panel.map.terrain)


def test_a_map_is_called_up_by_its_seed(window):
    taken = []
    window.app.push(generate_map.GenerateDialog("Take", taken.append))
    window.send()
    window.click("Seed…")
    window.type("2")
    window.key("Enter")
    window.click("Take")
    assert taken == [Recipe("dungeon", 2)]


def test_a_gm_adds_one_to_their_maps_and_never_loses_an_edited_one(window):
    window.click("Maps")
    window.key("G")
    window.click("Add to my maps")
    path = user_folder() / "scenarios" / "dungeon-1.tmx"
    assert window.app.top._current().path == path
    path.write_bytes(edited := path.read_bytes() + b"<!-- Mine -->")
    assert add_to_users_maps(Recipe("dungeon", 1)).name == "dungeon-1-2.tmx"
    assert path.read_bytes() == edited
