import pygame
import pytest

from game.ui.features.powers.feature import PowersFeature
from tests.battle_window import BattleWindow


@pytest.fixture
def play(monkeypatch):
    """Opens a window on a battle, with the powers feature alone."""
    monkeypatch.setattr("game.ui.screens.battle.screen.FEATURES", (PowersFeature,))
    windows = []

    def open_window(battle, gm=False, **seats):
        windows.append(window := BattleWindow.on(battle, **seats))
        window.match.gm = gm
        window.app.redraw()
        window.send()
        return window

    yield open_window
    pygame.key.set_mods(0)
    for window in windows:
        window.close()
