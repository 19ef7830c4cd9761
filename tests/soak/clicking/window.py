"""The tests' window, with some clumsier gestures."""

from unittest.mock import patch

import pygame

from game.draw.primitives.camera import Pixel
from game.ui.features.table.table import Table
from tests.battle_window import BattleWindow


class ClumsyWindow(BattleWindow):  # type: ignore[misc]
    def key_in_mid_drag(self, start: Pixel, key: str, end: Pixel) -> None:
        self.hover(start)
        self.send(self._button(pygame.MOUSEBUTTONDOWN, pygame.BUTTON_LEFT))
        self.key(key)
        self.hover(end, held=pygame.BUTTON_LEFT)
        self.send(self._button(pygame.MOUSEBUTTONUP, pygame.BUTTON_LEFT))

    def keys_at_once(self, keys: list[str]) -> None:
        """Within one frame."""
        events: list[pygame.Event] = []
        with patch.object(self, "send", lambda *more: events.extend(more)):
            for key in keys:
                self.key(key)
        self.send(*events)

    def redraw(self) -> None:
        if table := self.app.services.get(Table):
            table.repaint()
        self.app.redraw()

    def linger(self, at: Pixel) -> None:
        self.hover(at)
        self.wait(0.5)

    def resize(self, size: tuple[int, int]) -> None:
        self.app.window.size = size
        self.send(self.event(pygame.WINDOWSIZECHANGED))

    def ask_to_close(self) -> None:
        self.send(self.event(pygame.QUIT))
