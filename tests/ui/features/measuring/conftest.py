import pygame
import pytest

from game.ui.features.measuring.feature import MeasuringFeature
from tests.battle_window import BattleWindow


@pytest.fixture
def play(monkeypatch):
    """Opens a window on a battle, with the measuring feature alone."""
    monkeypatch.setattr("game.ui.screens.battle.screen.FEATURES", (MeasuringFeature,))
    windows = []

    def open_window(battle, gm=False):
        window = BattleWindow.on(battle)
        window.match.gm = gm
        window.app.redraw()
        window.send()
        windows.append(window)
        return window

    yield open_window
    pygame.key.set_mods(0)
    for window in windows:
        window.close()
