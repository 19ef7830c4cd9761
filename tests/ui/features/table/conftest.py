import pygame
import pytest

from game.ui.features.table.feature import TableFeature
from game.ui.screens.battle import screen


@pytest.fixture(autouse=True)
def desktops(monkeypatch):
    """The displays' sizes: a laptop and a small TV."""
    sizes = [(1280, 720), (640, 360)]
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: sizes)
    monkeypatch.setattr(screen, "FEATURES", (TableFeature,))
    return sizes


@pytest.fixture
def with_desk(monkeypatch):
    """Gives the battle screen one more feature than the table's."""
    return lambda feature: monkeypatch.setattr(screen, "FEATURES", (TableFeature, feature))
