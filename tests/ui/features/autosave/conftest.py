import pytest

from game.files.campaigns.adventures import read_adventure
from game.files.campaigns.store import CampaignStore
from game.rules.commands import EndTurn
from game.ui.screens.campaign.battle import open_battle
from game.ui.screens.start import screen as start
from tests.campaigns import small_band, write_adventure
from tests.killable_window import KillableWindow
from tests.scenarios import png, scenario_file


@pytest.fixture
def window(monkeypatch):
    listed = start.entries
    monkeypatch.setattr(start, "entries", lambda kind: listed(kind) if kind == "saves" else [])
    with KillableWindow() as window:
        yield window


@pytest.fixture
def other(window):
    """A second copy of the program."""
    with KillableWindow() as other:
        yield other


@pytest.fixture
def duel(tmp_path):
    return scenario_file(tmp_path / "source")


@pytest.fixture
def store(tmp_path):
    adventure = read_adventure(write_adventure(tmp_path / "rats"))
    return CampaignStore.found(
        "rats", small_band(), adventure, [png("red")] * len(adventure.stages)
    )


@pytest.fixture
def campaigning(window, store):
    saved = store.battle(seed=1)
    saved.seats.clear()
    store.keep(saved)
    open_battle(window.app, store, lambda: None)
    window.match.give(EndTurn())
    return window
