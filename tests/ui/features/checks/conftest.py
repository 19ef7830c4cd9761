import pytest

from game.files.saves import Seat
from game.ui.features.checks.feature import ChecksFeature
from tests.battle_window import BattleWindow


@pytest.fixture
def table():
    """Opens a window on a battle, in which the named sides roll real dice."""
    opened = []

    def open_window(battle, *real_dice, gm=True):
        window = BattleWindow.on(battle, **{side: Seat(real_dice=True) for side in real_dice})
        opened.append(window)
        window.match.gm = gm
        if not any(isinstance(feature, ChecksFeature) for feature in window.screen.features):
            window.screen.features.append(ChecksFeature(window.screen))
        window.hover((1, 1))
        return window

    yield open_window
    for window in opened:
        window.close()
