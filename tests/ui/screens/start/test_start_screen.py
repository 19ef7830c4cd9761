import pygame
import pytest

from game.draw.primitives import theme
from game.files.band_files import bundled_bands
from game.rules.commands import CallOff
from game.ui.screens.bands.builder import Builder
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.start.screen import StartScreen
from tests.battle_window import BattleWindow
from tests.scenarios import DUEL, scenario_file
from tests.window import FULL_SIZE

pytestmark = pytest.mark.usefixtures("without_art")


def test_a_dropped_scenario_opens(tmp_path):
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.drop(scenario_file(tmp_path))
        assert window.match.saved.name == "Cellar door"


def test_a_scenario_whose_map_is_missing_gets_one_message(tmp_path):
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.drop(scenario_file(tmp_path, DUEL.replace("cellar.tmx", "attic.tmx")))
        assert window.shows("attic.tmx")
        window.key("Enter")
        assert isinstance(window.app.top, StartScreen)


def test_a_broken_scenario_of_the_users_is_listed_first_with_its_fault(user_folder):
    scenario_file(user_folder / "scenarios", DUEL.replace("speed", "sped"))
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        assert window.shows("did you mean 'speed'?")


def test_a_saved_battle_is_listed_and_continues():
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.click("Fight")
        window.key("Ctrl+S")
        window.key("Enter")
        state = window.state
        window.key("Esc")
        window.click("Leave the battle")
        window.click("Saved battles")
        window.click("Continue")
        assert isinstance(window.app.top, BattleScreen)
        assert window.state == state


@pytest.mark.parametrize(
    ("button", "screen"),
    [("Skirmish", "SkirmishScreen"), ("Campaign", "CampaignsScreen"), ("War bands", "BandPicker")],
)
def test_every_way_to_play_is_one_click_away(button, screen):
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.click(button)
        assert type(window.app.screens[1]).__name__ == screen


def test_a_gm_is_led_to_a_scenario_and_plays_its_monsters():
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.click("Maps")
        window.click("Run a game")
        window.click("A ready-made scenario")
        window.click("Run it as the GM")
        assert window.match.gm
        assert [seat.computer for seat in window.match.saved.seats.values()] == [None, None]
        assert window.shows("T opens the table screen")


@pytest.mark.parametrize(
    ("way", "words"), [("Your own map", "Open a map"), ("A blank mat", "Create")]
)
def test_a_gm_is_led_to_material_of_their_own(way, words):
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.click("Run a game")
        window.click(way)
        assert window.shows(words) and window.app.settings.values.role == "gm"


def test_a_look_at_running_a_game_does_not_show_a_player_the_secrets():
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.click("Run a game")
        window.key("Esc")
        assert window.shows("Real dice") and not window.shows("Run it as the GM")


def test_two_friends_find_both_sides_of_a_skirmish_theirs():
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.click("Skirmish")
        assert [each.seat.computer for each in window.app.top.plan.entrants] == [None, None]


def test_a_war_band_opens_by_its_name_in_the_builder():
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.drop(bundled_bands()[0].stem)
        assert isinstance(window.app.top, Builder)


def test_a_scenario_can_be_fought_under_the_other_rule_set():
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.click("d20")
        window.click("Fight")
        assert window.state.rules == "d20"
        assert all(figure.stats.d20 for figure in window.state.figures.values())


def test_a_screen_that_is_slow_to_open_says_so_first_and_drops_impatient_clicks(monkeypatch):
    shown = []

    def slow(_):
        shown.append("opened")
        pygame.event.post(window.event(pygame.MOUSEBUTTONDOWN, pos=(9, 9), button=1))

    with BattleWindow(StartScreen()) as window:
        middle = window.app.surface.get_rect().inflate(-580, -340)
        monkeypatch.setattr("game.ui.screens.skirmish.screen.open_skirmish", slow)
        monkeypatch.setattr(
            window.app, "present", lambda *_: shown.append(window.app.surface.get_at(middle.midtop))
        )
        window.key("S")
        assert shown[:2] == [pygame.Color(theme.RAISED), "opened"]
        assert not pygame.event.peek(pygame.MOUSEBUTTONDOWN)


def save_and_quit():
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.click("Fight")
        window.key("Ctrl+S")
        window.key("Enter")
        state = window.state
        window.app.quit()
    return state


def test_a_battle_that_was_saved_unfinished_is_offered_until_it_ends():
    state = save_and_quit()
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        assert window.shows("Tavern brawl is not finished")
        window.click("Continue where you left off")
        assert window.state == state
        window.match.give(CallOff())
        window.wait(3, 4)
        window.click("Leave")
        assert window.shows("Scenarios") and not window.shows("is not finished")


@pytest.mark.parametrize("deleted", [False, True])
def test_the_offer_goes_when_it_is_declined_or_the_save_is_gone(user_folder, deleted):
    save_and_quit()
    save = user_folder / "saves" / "Tavern brawl.battle"
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        save.unlink() if deleted else window.click("Not now")
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        assert not window.shows("is not finished") and save.exists() != deleted


def test_a_saved_battle_says_how_it_stands():
    standing = save_and_quit().standing()
    heroes = sum(figure.side == "heroes" for figure in standing)
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.click("Saved battles")
        window.app.top._thumbnails._worker.submit(print).result()
        window.hover("Maps")
        assert window.shows("Round 1 · Today at")
        assert window.shows(f"Heroes: {heroes} of 4 standing")


def test_the_drills_stay_one_click_away_after_the_first():
    with BattleWindow(StartScreen(), FULL_SIZE) as window:
        window.app.change_settings(drills_passed=("moving",))
        window.hover("Maps")
        window.click("Learn to play")
        assert not isinstance(window.app.top, StartScreen)
