import pytest

from tests.battle_window import BattleWindow


@pytest.fixture
def open_on():
    windows = []

    def opened(*args, **kwargs):
        windows.append(BattleWindow.on(*args, **kwargs))
        return windows[-1]

    yield opened
    for window in windows:
        window.close()
