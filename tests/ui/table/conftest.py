import pygame
import pytest

from game.ui.battle import screen
from game.ui.table.desk import TableDesk


@pytest.fixture(autouse=True)
def desktops(monkeypatch):
    """The displays' sizes: a laptop and a small TV."""
    sizes = [(1280, 720), (640, 360)]
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: sizes)
    monkeypatch.setattr(screen, "DESKS", (TableDesk,))
    return sizes


@pytest.fixture
def with_desk(monkeypatch):
    """Gives the battle screen one more desk than the table's."""
    return lambda desk: monkeypatch.setattr(screen, "DESKS", (TableDesk, desk))
