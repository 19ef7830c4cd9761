"""Worlds that differ only in a secret give the same frames. BATTLEMAT_SEEDS=50 tries more."""

import os
from functools import lru_cache

import pytest

from game.battle.model.events import HazardLaid, Healed, TraitUsed
from game.ui.features.actions.feature import ActionsFeature
from game.ui.features.key.feature import KeyFeature
from game.ui.features.objective import ObjectiveFeature
from game.ui.features.powers.feature import PowersFeature
from game.ui.features.table.feature import TableFeature
from game.ui.screens.battle import screen
from tests.ui.features.table.twin_worlds import SECRETS, SPACES, Film, World

SEEDS = range(int(os.environ.get("BATTLEMAT_SEEDS", "1")))
UNSEEN = {"monster": {Healed, HazardLaid, TraitUsed}}
"""What must have happened out of sight, or the twin has kept no secret."""


@pytest.fixture(autouse=True)
def _desks_that_lay_marks(desktops, monkeypatch):
    monkeypatch.setattr(
        screen,
        "FEATURES",
        (ObjectiveFeature, ActionsFeature, PowersFeature, KeyFeature, TableFeature),
    )
    # It would come between the pointer and the map.
    monkeypatch.setattr(ObjectiveFeature, "has_banner", False)
    # Drawing the laptop is most of the cost.
    monkeypatch.setattr(screen, "draw_field", lambda *_, **__: None)
    for panel in ("_draw_top_bar", "_draw_bottom_bar", "_draw_side"):
        monkeypatch.setattr(screen.BattleScreen, panel, lambda *_: None)


@lru_cache(1)
def without_a_secret(seed, space):
    return Film(World(seed, space)).scenes


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.random_play
def test_a_secret_changes_no_frame_of_the_table(seed, space, secret):
    plain = without_a_secret(seed, space)
    assert len({frame for _, frames in plain for frame in frames}) > 15
    film = Film(World(seed, space, secret))
    assert film.scenes == plain
    assert {type(event) for event in film.events} >= UNSEEN.get(secret, set())


def test_closing_in_by_zones_does_not_keep_clear_of_a_hidden_figure():
    assert Film(World(10, "zones", "figure")).scenes == without_a_secret(10, "zones")
