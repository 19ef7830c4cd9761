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


@pytest.fixture
def without_art(monkeypatch):
    """For tests that never look at it, since painting a bundled map takes longer than the rest."""
    monkeypatch.setattr("game.draw.map.map_art.MapPainter.painting", lambda *_: iter(()))
