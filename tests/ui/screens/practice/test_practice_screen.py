"""A practice fight from the start screen."""

import threading
from itertools import count

import pytest

from game.battle.model.objectives import MATCH_VALUE, UNIT_VALUE
from game.files.band_files import bundled_bands, read_band
from game.files.maps.game_map import GameMap, MapArt, blank_map
from game.files.saves import Seat
from game.files.settings import PracticeSettings, SettingsFile
from game.files.units.armoury import bundled_armoury
from game.grid.grid import Grid
from game.rules.commands import Concede
from game.ui.screens.practice.screen import PracticeScreen
from game.ui.screens.practice.setup import PracticeSetup, RememberedPractice
from game.ui.screens.start.screen import StartScreen
from game.ui.shell.background import BackgroundTask
from game.warbands.band import band_value
from game.warbands.difficulty import RATIOS
from tests.battle_window import BattleWindow
from tests.boards import terrain_from

pytestmark = pytest.mark.usefixtures("without_art")


@pytest.fixture(autouse=True)
def fixed_seed(monkeypatch):
    for module in ("setup", "screen"):
        monkeypatch.setattr(f"game.ui.screens.practice.{module}.new_seed", lambda: 1)
    monkeypatch.setattr("game.ui.screens.practice.setup.fresh_seed", count(2).__next__)


def odds_of(plan):
    ours, theirs = map(plan.value, plan.entrants)
    return float(theirs / ours)


def test_the_first_fight_is_even_on_a_new_map_and_a_loss_makes_the_next_one_easier():
    with BattleWindow(StartScreen()) as window:
        window.click("Practice")
        screen = window.app.top
        window.click("Fight")
        assert window.shows("All deployed")
        window.key("Enter")
        match, first = window.match, window.match.battle.states[0]
        assert [match.seat(side.name) for side in first.sides] == [Seat(), Seat("veteran")]
        assert first.standing() == list(first.figures.values()) and match.state.round == 1
        assert odds_of(screen.plan) == pytest.approx(RATIOS["even"], rel=0.02)
        assert first.map.title == "Wilds 2"
        window.screen.give(Concede(first.sides[0].name))
        window.settle()
        window.click("Next fight")
        window.wait(0.1)
        assert odds_of(screen.plan) < 0.98 * RATIOS["even"]
        assert (screen.plan.map_title, screen.plan.sides[1]) != ("Wilds 2", first.sides[1].name)
        window.key("R")
        assert window.shows("Wilds 2 Siege Veteran") and window.shows("0 won, 1 lost")


def test_the_choices_are_remembered_and_a_band_that_is_gone_gives_way(tmp_path):
    stored = PracticeSettings(str(tmp_path / "gone.toml"), "ruins", "d20", "last-band-standing")
    screen = PracticeScreen(last := RememberedPractice(stored))
    assert "gone.toml" in last.notes[0]
    with BattleWindow(screen) as window:
        window.click("Hard")
        assert odds_of(screen.plan) == pytest.approx(RATIOS["hard"], rel=0.02)
        hard = screen.plan.entrants[1].band.budget
        worth = screen.plan.valuer.text(screen.plan.value(screen.plan.entrants[1]))
        assert window.shows(f"match value {worth}")
        for label in ("Veteran", "Less", "Back"):
            window.click(label)
    assert SettingsFile().values.practice == PracticeSettings(
        "lantern-fellowship", "ruins", "d20", "last-band-standing", "veteran", "custom", hard - 1,
        MATCH_VALUE,
    )  # fmt: skip


def test_a_value_that_was_stored_without_its_measure_is_a_unit_value():
    last = RememberedPractice(PracticeSettings(odds="custom", value=12))
    plan, _ = last.setup(blank_map(Grid("square", 20, 12)), 1500).set_out()
    assert band_value(plan.entrants[1].band, plan.armoury, UNIT_VALUE) == 12


def test_the_window_works_while_a_band_is_raised_and_fight_waits_for_the_last_choice(monkeypatch):
    let, set_out = threading.Event(), PracticeSetup.set_out
    monkeypatch.setattr(BackgroundTask, "patience", 0)
    monkeypatch.setattr(PracticeSetup, "set_out", lambda setup: let.wait() and set_out(setup))
    screen = PracticeScreen(
        RememberedPractice(PracticeSettings(map="ruins", odds="custom", value=2))
    )
    with BattleWindow(screen) as window:
        for label in ("Veteran", "More", "Fight"):
            window.click(label)
        assert window.app.top is screen and window.shows("Raising a band…")
        monkeypatch.setattr(BackgroundTask, "patience", None)
        let.set()
        window.wait(0.2)
        window.key("Enter")
        assert window.match.seat(screen.plan.sides[1]) == Seat("veteran")
        assert screen.plan.entrants[1].band.budget == 3


def test_no_big_enemy_is_sent_where_it_cannot_get_through():
    def sizes(middle):
        rows = [f". . . . . . {cell} . . . . . ." for cell in middle]
        path = next(path for path in bundled_bands() if path.stem == "lantern-fellowship")
        terrain, _ = terrain_from("\n".join(rows), "square", ())
        band, game_map = read_band(path), GameMap("Gap", terrain, MapArt())
        setups = (
            PracticeSetup(bundled_armoury(), band, path, game_map, "siege", n) for n in (0, 1)
        )
        return {figure.stats.size for each in setups for figure in each.set_out()[1].standing()}

    assert sizes("........") & {"large", "huge"}
    assert sizes("###.####") <= {"small", "medium"}
