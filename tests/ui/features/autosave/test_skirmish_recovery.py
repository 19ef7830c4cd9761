"""What comes before a battle outlives a kill."""

import pytest

from game.files.autosaves.store import all_autosaves, interrupted
from game.files.saves import Terms
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.campaign.battle import FormingUp
from game.ui.screens.skirmish.screen import SkirmishScreen, open_skirmish
from tests.campaigns import small_band
from tests.killable_window import CONTINUE

pytestmark = pytest.mark.usefixtures("without_art")


@pytest.fixture
def setting_up(window):
    """With a band that is in no file, and a person on each side."""
    open_skirmish(window.app, small_band())
    window.send()
    assert all_autosaves() == []
    window.app.top.total, window.app.top.terms = 33, Terms(blind=True)
    window.click("Person")
    return window


def test_the_set_up_comes_back_with_a_band_that_was_never_saved(setting_up):
    window, before = setting_up, setting_up.app.top.plan
    window.crash()
    window.click(CONTINUE)
    screen = window.app.top
    assert (screen.plan, screen.total, screen.terms) == (before, 33, Terms(blind=True))
    window.quit("Leave")
    assert not window.shows(CONTINUE) and all_autosaves()[0].fate == "discarded"


def test_a_blind_deployment_comes_back_behind_its_curtain_and_over_its_set_up(setting_up):
    window = setting_up
    window.press("Fight", "I am ready", "Place the rest for me", "Done")
    state, side = window.app.top.state, window.app.top.side
    window.crash()
    window.click("Not now")
    assert not window.shows(CONTINUE)
    window.drop(all_autosaves()[0].path)
    assert window.shows(f"Pass the laptop to {side}") and window.app.top.state == state
    assert isinstance(window.app.screens[-2], SkirmishScreen)
    window.press("I am ready", "Place the rest for me", "Fight")
    window.send()
    assert isinstance(window.app.top, BattleScreen)
    window.crash()
    assert [each.kind for each in interrupted()] == ["battle"]


def test_forming_up_comes_back_inside_its_campaign(window, store):
    window.drop(store.path)
    window.press("March", "Ash")
    state = window.app.top.state
    window.crash()
    window.click(CONTINUE)
    assert isinstance(window.app.top, FormingUp) and window.app.top.state == state
    window.press("Place the rest for me", "Fight")
    window.send()
    assert window.match.keep and interrupted() == []
