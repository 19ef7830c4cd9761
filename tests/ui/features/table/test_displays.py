"""Displays that come and go on macOS, where SDL lists them only as it starts."""

import pygame
import pytest

from tests.battles import fight
from tests.table_window import TableWindow

TV = 640, 360


@pytest.fixture
def attached(monkeypatch, desktops):
    """What is really plugged in. `desktops` follows it only when SDL's video is restarted."""
    real, quit_video = desktops.copy(), pygame.display.quit

    def restart():
        quit_video()
        desktops[:] = real

    monkeypatch.setattr(pygame.display, "quit", restart)
    monkeypatch.setattr("game.ui.shell.app.attached_displays", real.copy)
    monkeypatch.setattr(pygame.key, "get_focused", lambda: True)
    return real


def test_a_tv_that_is_plugged_in_later_is_offered(attached, desktops):
    attached.pop(), desktops.pop()
    with TableWindow.on(fight("A . a")) as window:
        size = window.app.window.size
        attached.append(TV)
        window.send()
        window.key("T")
        assert window.shows("2: 640 × 360") and window.shows("Full screen")
        assert window.app.window.size == size
        assert pygame.display.get_allow_screensaver()


def test_the_table_outlasts_another_display_but_not_its_own(attached):
    with TableWindow.on(fight("A . a")).open_table() as window:
        before = window.picture()
        attached.append((800, 600))
        window.send()
        assert window.picture() == before
        assert not pygame.display.get_allow_screensaver()
        del attached[1:]
        window.send()
        assert window.shows("The table's display has gone") and not window.app.side_windows
        assert pygame.display.get_allow_screensaver()
