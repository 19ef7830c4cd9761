import shutil

import pygame
import pytest

from game.files.band_files import bands_folder
from game.files.campaigns.adventures import read_adventure
from game.files.campaigns.campaign_files import read_campaign, user_campaigns
from game.files.campaigns.store import CampaignStore
from game.files.disk import make_folder
from game.files.saves import Seat
from game.files.units.armoury import load_armoury
from game.rules.commands import Concede
from game.ui.kit.screen import Screen
from game.ui.routes.opening import open_in_window
from game.ui.screens.campaign.camp import CampScreen
from game.ui.screens.campaign.screen import CampaignsScreen
from game.warbands.band import Unit
from tests.battle_window import BattleWindow
from tests.campaigns import CELLAR, small_band, write_adventure
from tests.stored_files import write_band

pytestmark = pytest.mark.usefixtures("without_art")


def opening(path):
    window = BattleWindow(Screen())
    open_in_window(window.app, path)
    window.send()
    return window


def founded(adventure):
    opened = read_adventure(adventure)
    return opening(CampaignStore.found("ratters", small_band(), opened, [b"", b""]).path)


@pytest.fixture
def window(tmp_path):
    with founded(write_adventure(tmp_path / "rats")) as window:
        yield window


def on_disk():
    return read_campaign(user_campaigns()[0]).campaign


def press(window, *labels):
    for label in labels:
        window.wait(1)
        window.click(label)


def finish(window, loser):
    window.screen.give(Concede(loser))
    window.settle()
    press(window, "Back to camp")


def fight(window, loser="rats"):
    press(window, "March", "Fight")
    finish(window, loser)


def test_an_adventure_is_played_to_its_end_across_a_restart_in_mid_battle(tmp_path):
    make_folder(bands_folder())
    write_band(bands_folder() / "ratters.toml", small_band())
    with opening(write_adventure(tmp_path / "rats")) as window:
        press(window, "Change…", "Ratters", "Choose", "Set out")
        assert window.shows("Something squeaks.")
        fight(window)
        assert window.shows("It squeaks no more.") and window.shows("Level 3, +")
        press(window, "Make camp", "March", "Fight")
        window.settle()
        window.key("Space")
        window.settle()
        left_at = window.state
        window.send(window.event(pygame.QUIT))
        assert not window.app.running
    shutil.rmtree(tmp_path / "rats")

    with BattleWindow(CampaignsScreen()) as window:
        assert window.shows("In battle 2 of 2")
        press(window, "Continue")
        window.click("Return to the battle")
        assert window.state == left_at
        window.match.set_seat("the band", Seat("rookie"))
        window.settle()
        press(window, "Back to camp", "Make camp")
        assert window.shows("The cellar is quiet.")
        assert (on_disk().results, on_disk().gold) == ((True, True), 1500)
        press(window, "Another adventure…", "Set out")
        assert window.shows("The broken cart")
    assert on_disk().members[0].unit.made.level == 3


def test_the_band_fights_from_where_it_was_formed_up_and_sees_no_ambush(tmp_path):
    with founded(write_adventure(tmp_path, cellar=CELLAR + "hidden = true")) as window:
        press(window, "March")
        forming = window.app.top
        assert {figure.side for figure in forming.state.figures.values()} == {"the band"}
        taken = {figure.at for figure in forming.state.figures.values()}
        free = next(cell for cell in on_disk().chapter.deploy if cell not in taken)
        spot = forming.map_view.camera.to_screen(forming.state.terrain.grid.centre(free))
        press(window, "Ash", tuple(map(round, spot)), "Fight")
        rat, ash, *_ = window.match.battle.states[0].figures.values()
        assert (rat.hidden, ash.at) == (True, free)


def test_leaving_a_finished_battle_keeps_its_result_for_later(window):
    press(window, "March", "Fight")
    window.screen.give(Concede("rats"))
    window.settle()
    press(window, "See the field", "Menu", "Leave the battle", "Hire…")
    assert isinstance(window.app.top, CampScreen)
    assert on_disk().gold == 500
    press(window, "Return to the battle")
    window.settle()
    press(window, "Back to camp")
    assert (on_disk().gold, len(on_disk().reports)) == (1500, 1)


def test_a_battle_that_cannot_be_saved_can_still_be_left(window):
    press(window, "March", "Fight")
    shutil.rmtree(user_campaigns()[0].parent)
    window.send(window.event(pygame.QUIT))
    assert window.shows("The battle was not saved")
    window.click("Go on unsaved")
    assert not window.app.running


def test_loot_is_given_and_sold_and_gear_is_bought(window):
    fight(window)
    press(window, "Make camp", "Give to…", "Ash")
    assert "plate-armour" in on_disk().members[0].unit.made.gear
    press(window, "Sell: 1,000 gp", "Sell")
    assert on_disk().gold == 2500
    press(window, "Birch", "Weapons", "Club", "Done")
    assert (on_disk().gold, on_disk().members[1].unit.made.gear[-1]) == (2499, "club")


def test_a_beaten_band_is_told_its_loss_and_hires_on_credit(window):
    press(window, "More for Orc 2", "Dismiss…", "Dismiss")
    fight(window, loser="the band")
    assert window.shows("Defeat") and window.shows("Gold lost 250 gp")
    credit = on_disk().credit
    press(window, "Make camp")
    assert window.shows(f"raised {credit} gp") and window.shows("Something squeaks.")
    assert window.shows(f"+{credit} to hire")
    press(window, "Hire…")
    window.type("wolf")
    cost = int(200 * on_disk().value_of(load_armoury(), Unit(hired="wolf")))
    assert f"{cost} gp" in window.texts() and window.shows("a point of match value")
    press(window, "Wolf", "Hire", "Done")
    assert window.shows("Wolf")
    assert (on_disk().credit, on_disk().gold) == (
        max(0, credit - cost),
        250 - max(0, cost - credit),
    )


def test_a_character_is_made_and_hired(window):
    press(window, "Hire…", "Mage", "Done", "Hire")
    assert on_disk().members[-1].unit.made.archetype == "mage"
    assert on_disk().gold < 300


def test_a_gm_may_play_the_enemy(window):
    press(window, "More", "A GM plays the enemy", "March", "Fight")
    assert (window.match.gm, window.match.people()) == (True, ["the band", "rats"])


def test_the_enemy_is_handed_to_a_friend_and_back_beside_march(window):
    press(window, "Enemy: Veteran", "Enemy: Person")
    assert on_disk().gm
    press(window, "Enemy: Person", "Enemy: Rookie")
    assert (on_disk().gm, window.app.settings.values.campaign_level) == (False, "rookie")
    press(window, "March", "Fight")
    assert window.match.seat("rats") == Seat("rookie")


def test_the_band_can_be_taken_to_a_skirmish(window):
    press(window, "More", "Take the band to a skirmish…")
    assert type(window.app.top).__name__ == "SkirmishScreen"
    assert window.shows("Ratters")


def test_opening_a_campaign_s_file_continues_it_but_not_twice(window):
    path = user_campaigns()[0]
    open_in_window(window.app, path)
    press(window, "Back")
    assert len(window.app.screens) == 1
    open_in_window(window.app, path)
    assert window.app.top.store.campaign == CampaignStore(path).campaign


def test_a_damaged_campaign_is_listed_with_its_problem_and_can_be_deleted(window):
    user_campaigns()[0].write_bytes(b"junk")
    window.app.push(CampaignsScreen())
    window.send()
    assert window.shows("Cannot be read") and window.shows("cut short")
    press(window, "Delete…", "Delete")
    assert user_campaigns() == [] and window.shows("Set out")
