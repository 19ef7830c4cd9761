"""A practice fight from the start screen."""

import threading

import pytest

from game.files.band_files import bundled_bands, read_band
from game.files.saves import Seat
from game.files.settings import PracticeSettings, SettingsFile
from game.files.units.armoury import bundled_armoury
from game.ui.screens.practice.screen import PracticeScreen
from game.ui.screens.practice.setup import PracticeSetup, RememberedPractice
from game.ui.screens.start.screen import StartScreen
from game.ui.shell.background import BackgroundTask
from game.warbands.match_value import value_left
from tests.battle_window import BattleWindow
from tests.boards import terrain_from

pytestmark = pytest.mark.usefixtures("without_art")


@pytest.fixture(autouse=True)
def fixed_seed(monkeypatch):
    for module in ("setup", "screen"):
        monkeypatch.setattr(f"game.ui.screens.practice.{module}.new_seed", lambda: 1)


def test_two_clicks_start_an_even_fight_with_everyone_deployed():
    with BattleWindow(StartScreen()) as window:
        window.click("Practice")
        window.click("Fight")
        match, first = window.match, window.match.battle.states[0]
        assert [match.seat(side.name) for side in first.sides] == [Seat(), Seat("veteran")]
        assert first.standing() == list(first.figures.values()) and match.state.round == 1
        ours, theirs = (
            [f for f in first.standing() if f.side == side.name] for side in first.sides
        )
        ours, theirs = (value_left(side, first.rules, first.house) for side in (ours, theirs))
        assert theirs == pytest.approx(ours, rel=0.15)


def test_the_choices_are_remembered_and_a_band_that_is_gone_gives_way(tmp_path):
    last = RememberedPractice(PracticeSettings(band=str(tmp_path / "gone.toml"), rules="d20"))
    screen = PracticeScreen(last)
    assert "gone.toml" in last.notes[0]
    with BattleWindow(screen) as window:
        even = screen.plan.entrants[1].band.budget
        window.click("Hard")
        hard = screen.plan.entrants[1].band.budget
        assert hard > even
        worth = screen.plan.valuer.text(screen.plan.value(screen.plan.entrants[1]))
        assert window.shows(f"match value {worth}")
        for label in ("Veteran", "Less", "Back"):
            window.click(label)
    assert SettingsFile().values.practice == PracticeSettings(
        "lantern-fellowship", "ruins", "d20", "last-band-standing", "veteran", "custom", hard - 1
    )


def test_the_window_works_while_a_band_is_raised_and_fight_waits_for_the_last_choice(monkeypatch):
    let, set_out = threading.Event(), PracticeSetup.set_out
    monkeypatch.setattr(BackgroundTask, "patience", 0)
    monkeypatch.setattr(PracticeSetup, "set_out", lambda setup: let.wait() and set_out(setup))
    screen = PracticeScreen(RememberedPractice(PracticeSettings(odds="custom", value=2)))
    with BattleWindow(screen) as window:
        for label in ("Veteran", "More", "Fight"):
            window.click(label)
        assert window.app.top is screen and window.shows("Raising a band…")
        monkeypatch.setattr(BackgroundTask, "patience", None)
        let.set()
        window.wait(0.2)
        assert window.match.seat(screen.plan.sides[1]) == Seat("veteran")
        assert screen.plan.entrants[1].band.budget == 3


def test_no_big_enemy_is_sent_where_it_cannot_get_through():
    def sizes(middle):
        rows = [f". . . . . . {cell} . . . . . ." for cell in middle]
        path = next(path for path in bundled_bands() if path.stem == "lantern-fellowship")
        terrain, _ = terrain_from("\n".join(rows), "square", ())
        setup = PracticeSetup(
            bundled_armoury(), read_band(path), path, terrain, "siege", "last-band-standing",
            "rookie", "custom", 20, 0,
        )  # fmt: skip
        return {figure.stats.size for figure in setup.set_out()[1].standing()}

    assert "large" in sizes("........")
    assert sizes("###.####") <= {"small", "medium"}
